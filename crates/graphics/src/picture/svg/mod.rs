//! SVG files. `usvg` simplifies them to groups, paths and glyphs; the modules here decide what it may reach and how
//! much work it may be given, for it cannot be stopped once it runs.

mod clean;
mod expansion;
mod fonts;
mod references;
mod source;
mod viewport;

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use crms_base::{Problem, Result};
use crms_text::Font;
use rustc_hash::FxHashMap;
use usvg::roxmltree::Document;
use usvg::{FontKey, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

pub use self::clean::clean_svg;
use self::fonts::BuiltInFonts;
use self::references::References;
use self::source::Source;
use self::viewport::{SizelessSource, Viewport};
use super::{Fault, Picture, Reader};
use crate::{Rect, Size, Transform};

/// How deep pictures may lie within pictures, and how many one may bring in all.
const MAX_PICTURE_DEPTH: usize = 4;
const MAX_PICTURES: usize = 10_000;

/// CSS's initial font size, and its size for a picture that has none.
const FONT_SIZE: f32 = 16.0;
const DEFAULT_SIZE: Size = Size { width: 300.0, height: 150.0 };

/// A drawing.
pub struct Svg {
    tree: Tree,
    pub(super) viewport: Viewport,
    inner: InnerPictures,
    /// Kept if it has percentages of a size that is known only when it is drawn.
    resizable_source: Option<SizelessSource>,
    /// What is not drawn, each as words that follow the picture's name.
    pub(super) omissions: Vec<&'static str>,
    footprint: usize,
}

/// The pictures that `<image>` elements show. They are read beforehand, so that `usvg` never loads anything.
#[derive(Default)]
struct InnerPictures {
    pictures: Vec<Picture>,
    by_address: FxHashMap<String, usize>,
    /// `usvg` decodes a `data:` URL itself and asks by its content.
    by_content: FxHashMap<Bytes, usize>,
}

impl Svg {
    pub(super) fn read(file: &[u8], reader: &Reader<'_>) -> Result<Self, Fault> {
        let text = str::from_utf8(file).map_err(|_| Fault::invalid("SVG", "it is not in UTF-8"))?;
        let xml = source::parse(text)?;
        let style_sheet = source::style_sheet(&xml);
        let source = Source::new(&xml, &style_sheet, reader.budget)?;
        let footprint = expansion::measure(&source, reader.budget)?;
        let References { images, mut omissions } = References::check(&source, reader.resources)?;
        let inner = InnerPictures::read(&images, reader)?;

        let viewport = Viewport::of(xml.root_element());
        let tree = simplify(&xml, &inner)?;
        reader.budget.check()?;
        if !tree.filters().is_empty() {
            omissions.push("has filters, such as blurs or shadows, and is drawn without them");
        }
        let resizable_source = (viewport.is_open() && text.contains('%')).then(|| SizelessSource::of(&xml));
        Ok(Self { tree, viewport, inner, resizable_source, omissions, footprint })
    }

    /// Whether [`Svg::tree`] differs from size to size.
    pub fn depends_on_size(&self) -> bool {
        self.resizable_source.is_some()
    }

    /// What to draw into a rectangle of this size.
    pub fn tree(&self, size: Size) -> Result<Cow<'_, Tree>> {
        let Some(source) = &self.resizable_source else { return Ok(Cow::Borrowed(&self.tree)) };
        let text =
            source.with_size(self.viewport.width.unwrap_or(size.width), self.viewport.height.unwrap_or(size.height));
        let tree = source::parse(&text).and_then(|xml| simplify(&xml, &self.inner));
        tree.map(Cow::Owned).map_err(|fault| fault.into_problem("svg"))
    }

    /// From the coordinates of its tree to a rectangle, as its `viewBox` and `preserveAspectRatio` ask. Whatever then
    /// lies outside the rectangle is to be clipped.
    pub fn transform_into(&self, rect: Rect) -> Transform {
        self.viewport.transform(Size { width: self.tree.size().width(), height: self.tree.size().height() }, rect)
    }

    /// The picture that an image of its tree stands for.
    pub fn picture(&self, image: &usvg::Image) -> Option<&Picture> {
        let ImageKind::SVG(stand_in) = image.kind() else { return None };
        self.inner.pictures.get(stand_in.root().children().first()?.id().parse::<usize>().ok()?)
    }

    /// The font of a glyph in a tree.
    pub fn font(key: FontKey) -> &'static Font {
        fonts::face(key)
    }

    /// About how many bytes of memory it holds, unless it shows other pictures.
    pub(super) fn footprint_if_self_contained(&self) -> Option<usize> {
        self.inner.pictures.is_empty().then_some(self.footprint)
    }
}

impl InnerPictures {
    fn read(addresses: &[&str], outer: &Reader<'_>) -> Result<Self> {
        let reader = Reader { depth: outer.depth + 1, ..*outer };
        let mut inner = Self::default();
        for &address in addresses {
            if inner.by_address.contains_key(address) {
                continue;
            }
            reader.count.update(|count| count + 1);
            if reader.depth > MAX_PICTURE_DEPTH {
                return Err(Problem::limit_exceeded("levels of pictures within pictures", MAX_PICTURE_DEPTH));
            } else if reader.count.get() > MAX_PICTURES {
                return Err(Problem::limit_exceeded("pictures within a picture", MAX_PICTURES));
            }
            let file = reader.resources.load(address)?;
            inner.by_address.insert(address.to_owned(), inner.pictures.len());
            inner.by_content.insert(file.clone(), inner.pictures.len());
            inner.pictures.push(reader.read(address, file)?);
        }
        Ok(inner)
    }

    /// `usvg` needs only the size of a picture, so it gets a drawing of that size whose one shape has the index for id.
    fn stand_in(&self, index: usize) -> Option<ImageKind> {
        let picture = &self.pictures[index];
        let ratio = picture.ratio().unwrap_or(DEFAULT_SIZE.width / DEFAULT_SIZE.height);
        let width = picture.width().or(picture.height().map(|height| height * ratio)).unwrap_or(DEFAULT_SIZE.width);
        let height = picture.height().unwrap_or(width / ratio);
        let text = format!(r#"<svg width="{width}" height="{height}"><path id="{index}" d="M0 0h1v1z"/></svg>"#);
        blank_tree(&text).ok().map(ImageKind::SVG)
    }

    fn resolver(&self) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(|_, content, _, _| self.stand_in(*self.by_content.get(content.as_slice())?)),
            resolve_string: Box::new(|address, _, _| self.stand_in(*self.by_address.get(address)?)),
        }
    }
}

/// The tree of one of our own texts, which have no images.
fn blank_tree(text: &str) -> Result<Tree, usvg::Error> {
    Tree::from_str(text, &Options::default(), &Resolvers::default())
}

fn simplify(xml: &Document<'_>, inner: &InnerPictures) -> Result<Tree, Fault> {
    let options = Options { font_size: FONT_SIZE, ..Options::default() };
    let fonts = BuiltInFonts::default();
    let resolvers = Resolvers { image_href: inner.resolver(), font: &fonts };
    // Its geometry panics where sums overflow.
    let convert = AssertUnwindSafe(|| Tree::from_xmltree(xml, &options, &resolvers));
    let tree = match catch_unwind(convert).map_err(|_| Fault::invalid("SVG", "its numbers are too large to draw"))? {
        // A width of 0 is how pages hide a sheet of symbols.
        Err(usvg::Error::InvalidSize) => blank_tree("<svg/>"),
        tree => tree,
    };
    fonts.check_coverage(xml)?;
    tree.map_err(|error| Fault::invalid("SVG", error))
}
