//! Fragments to drawing commands, in the painting order of CSS 2.1, appendix E.
//!
//! The tree is walked once. Each command goes into the list of its phase, and the lists are joined at the end.

mod background;
mod border;
mod clipping;
mod gradient;
mod navigation;
mod picture;
mod shadow;
mod shape;
mod text;

use bumpalo::Bump;
use crms_base::Result;
use crms_graphics::{Command, FillRule, Page, Path, Rect, Size, Transform};
use crms_style::{Display, EmptyCells, Overflow, Position, Sides, Visibility};

pub use navigation::Navigation;

use crate::context::Context;
use crate::fragment::{Area, BoxFragment, Fragment, Placed, Point};
use crate::pages::PageBox;
use crate::tree::{Content, LayoutBox, Style};
use shape::RoundedRect;
use text::Decorations;

type Commands<'a> = Vec<Command<'a>>;

/// Paints one page.
pub struct Painter<'s, 'a> {
    cx: &'s Context<'a>,
    page: &'s PageBox<'a>,
    index: usize,
    navigation: &'s mut Navigation<'a>,
    /// Lives as long as the page's commands.
    scratch: &'s Bump,
    links: Vec<crms_graphics::Link<'a>>,
    /// The clips of the boxes around the current one, outermost first.
    clips: Vec<Path>,
    /// The style whose background has become that of the whole page area.
    canvas: Option<&'a Style<'a>>,
}

/// What is painted as one piece: the inside of a stacking context, a float or an inline block.
#[derive(Default)]
struct Phases<'a> {
    backgrounds: Commands<'a>,
    floats: Commands<'a>,
    foreground: Commands<'a>,
}

/// The positioned descendants of a stacking context, with their z-index, in tree order.
type Stacked<'a> = Vec<(i32, Commands<'a>)>;

/// What a fragment takes over from those around it.
#[derive(Clone, Copy)]
struct Inherited {
    /// Where the parent's content box starts on the paper.
    origin: Point,
    /// From the page's coordinates to where they are shown; `None` outside transformed boxes.
    transform: Option<Transform>,
    decorations: Decorations,
    is_repeat: bool,
    /// Whether its author left the place of its text to the flow, so that all of it is meant to be on the paper.
    must_show: bool,
    /// How many of the clips are in force around the stacking context already.
    applied_clips: usize,
    /// How many of the clips lie around the containing block of absolute boxes; those escape the rest.
    containing_clips: usize,
}

impl<'s, 'a> Painter<'s, 'a> {
    pub fn new(
        cx: &'s Context<'a>,
        page: &'s PageBox<'a>,
        index: usize,
        navigation: &'s mut Navigation<'a>,
        scratch: &'s mut Bump,
    ) -> Self {
        scratch.reset();
        Self { cx, page, index, navigation, scratch, links: Vec::new(), clips: Vec::new(), canvas: None }
    }

    /// The page box, the canvas, and the fragments in the page area.
    pub fn page(mut self, canvas: Option<&'a Style<'a>>, fragments: &[Placed<'a>]) -> Result<Page<'s>> {
        let (page, mut commands) = (self.page, Commands::new());
        let bare = |area: Area| BoxFragment::bare(page.source, area.width, area.height, Vec::new());
        background::paint(self.cx, page.source.style, &bare(page.paper), page.paper, &mut commands)?;
        if let Some(style) = canvas {
            background::paint(self.cx, style, &bare(page.border_box), page.border_box, &mut commands)?;
        }
        if page.source.style.has_border {
            let fragment = BoxFragment { border: page.source.style.border_widths(), ..bare(page.border_box) };
            border::paint(&fragment, page.border_box, &mut commands);
        }
        self.canvas = canvas;
        self.finish(commands, fragments)
    }

    /// Fragments that are painted over a finished page.
    pub fn overlay(self, fragments: &[Placed<'a>]) -> Result<Page<'s>> {
        self.finish(Commands::new(), fragments)
    }

    fn finish(mut self, commands: Commands<'s>, fragments: &[Placed<'a>]) -> Result<Page<'s>> {
        let inherited = Inherited {
            origin: self.page.area.origin(),
            transform: None,
            decorations: Decorations::default(),
            is_repeat: false,
            must_show: true,
            applied_clips: 0,
            containing_clips: 0,
        };
        let (mut phases, mut stacked) = (Phases::default(), Stacked::new());
        self.children(fragments, inherited, &mut phases, &mut stacked)?;
        let size = Size { width: self.page.paper.width.px(), height: self.page.paper.height.px() };
        Ok(Page { size, commands: phases.join(commands, stacked), links: self.links })
    }

    fn children(
        &mut self,
        children: &[Placed<'a>],
        inherited: Inherited,
        phases: &mut Phases<'s>,
        stacked: &mut Stacked<'s>,
    ) -> Result<()> {
        self.cx.budget.charge(children.len())?;
        for Placed { x, y, fragment } in children {
            let at = Point { x: inherited.origin.x + *x, y: inherited.origin.y + *y };
            match fragment {
                Fragment::Box(fragment) => {
                    self.box_(fragment, fragment.border_box(*x, *y, inherited.origin), inherited, phases, stacked)?;
                }
                Fragment::Text(text) if text.style.visibility == Visibility::Visible => {
                    if inherited.must_show {
                        self.check_on_paper(text, at)?;
                    }
                    let Inherited { decorations, is_repeat, .. } = inherited;
                    text::paint(text, at, decorations, is_repeat, self.scratch, &mut phases.foreground);
                }
                Fragment::Rule(rule) => border::paint_rule(rule, at, &mut phases.backgrounds),
                Fragment::Text(_) | Fragment::Placeholder(..) => {}
            }
        }
        Ok(())
    }

    /// Decides in which phase a box is painted.
    fn box_(
        &mut self,
        fragment: &BoxFragment<'a>,
        area: Area,
        mut inherited: Inherited,
        phases: &mut Phases<'s>,
        stacked: &mut Stacked<'s>,
    ) -> Result<()> {
        let (source, style) = (fragment.source, fragment.source.style);
        let is_inline_box = style.display == Display::Inline && !matches!(source.content, Content::Replaced(_));
        let is_atomic = style.display.is_inline_level() && !is_inline_box;
        if is_atomic || !style.is_in_flow() {
            inherited.decorations = Decorations::default();
        }
        inherited.decorations.add(style);
        inherited.is_repeat |= fragment.is_repeat;

        let z_index = z_index(source);
        if style.position != Position::Static || z_index.is_some() || style.opacity < 1.0 || !style.transform.is_empty()
        {
            let slot = stacked.len();
            stacked.push((z_index.unwrap_or(0), Commands::new()));
            stacked[slot].1 = self.layer(fragment, area, inherited, stacked)?;
        } else if is_atomic || source.is_item || source.is_float() {
            let commands = self.as_one_piece(fragment, area, inherited, Some(stacked))?;
            if source.is_float() { &mut phases.floats } else { &mut phases.foreground }.extend(commands);
        } else {
            let own = if is_inline_box { &mut phases.foreground } else { &mut phases.backgrounds };
            self.decorate(fragment, area, inherited, own)?;
            self.contents(fragment, area, inherited, phases, stacked)?;
            border::paint_outline(fragment, area, &mut phases.foreground);
        }
        Ok(())
    }

    /// Paints a box that is lifted out of its phase, inside the clips that it does not escape.
    fn layer(
        &mut self,
        fragment: &BoxFragment<'a>,
        area: Area,
        mut inherited: Inherited,
        stacked: &mut Stacked<'s>,
    ) -> Result<Commands<'s>> {
        let style = fragment.source.style;
        let kept_clips = if style.position.is_absolute() {
            inherited.containing_clips.max(inherited.applied_clips)
        } else {
            self.clips.len()
        };
        let escaped = self.clips.split_off(kept_clips);
        let clip = |path: &Path| Command::PushClip { path: path.clone(), rule: FillRule::NonZero };
        let mut commands = Commands::from_iter(self.clips[inherited.applied_clips..].iter().map(clip));
        let matrix = style
            .transform_matrix(area.width, area.height)
            .filter(|_| style.display != Display::Inline || matches!(fragment.source.content, Content::Replaced(_)));
        if let Some(transform) = matrix.map(|matrix| shape::around(matrix, area.origin())) {
            commands.push(Command::PushTransform(transform));
            inherited.transform = Some(inherited.transform.map_or(transform, |outer| transform.then(outer)));
        }
        if style.opacity < 1.0 {
            commands.push(Command::PushOpacity(style.opacity));
        }
        if let Some(edges) = style.effects.clip {
            let (x, y) = (edges.left.unwrap_or_default(), edges.top.unwrap_or_default());
            let (right, bottom) = (edges.right.unwrap_or(area.width), edges.bottom.unwrap_or(area.height));
            let visible =
                area.inset(Sides { top: y, right: area.width - right, bottom: area.height - bottom, left: x });
            commands.push(clip(&RoundedRect::sharp(visible.to_rect()).path()));
        }
        inherited.must_show &= !style.position.is_absolute() && matrix.is_none();
        let pushed = commands.len();
        let is_context = style.opacity < 1.0
            || matrix.is_some()
            || z_index(fragment.source).is_some()
            || style.position == Position::Fixed;
        let is_context = is_context || style.effects.clip.is_some();
        if is_context {
            inherited.applied_clips = self.clips.len();
        }
        commands.extend(self.as_one_piece(fragment, area, inherited, (!is_context).then_some(stacked))?);
        commands.extend(std::iter::repeat_n(Command::Pop, pushed));
        self.clips.extend(escaped);
        Ok(commands)
    }

    /// Paints all phases of a box at once. Its positioned descendants join `outer`, or stay inside it without one.
    fn as_one_piece(
        &mut self,
        fragment: &BoxFragment<'a>,
        area: Area,
        inherited: Inherited,
        outer: Option<&mut Stacked<'s>>,
    ) -> Result<Commands<'s>> {
        let (mut commands, mut phases, mut own) = (Commands::new(), Phases::default(), Stacked::new());
        self.decorate(fragment, area, inherited, &mut commands)?;
        self.contents(fragment, area, inherited, &mut phases, outer.unwrap_or(&mut own))?;
        border::paint_outline(fragment, area, &mut phases.foreground);
        Ok(phases.join(commands, own))
    }

    /// The background and border of a box, and the links and anchors on it.
    fn decorate(
        &mut self,
        fragment: &BoxFragment<'a>,
        area: Area,
        inherited: Inherited,
        commands: &mut Commands<'s>,
    ) -> Result<()> {
        let style = fragment.source.style;
        let is_visible = style.visibility == Visibility::Visible;
        if let Some(details) = fragment.source.details {
            let rect = inherited.transform.map_or(area.to_rect(), |transform| transform.bounds(area.to_rect()));
            if !inherited.is_repeat && !fragment.cut.top {
                self.navigation.note_target(details, style, self.index, rect);
            }
            if let (Some(link), true) = (details.link, is_visible) {
                self.links.push(self.navigation.link(link, rect, inherited.is_repeat));
            }
        }
        let is_hidden_cell = style.display == Display::TableCell
            && style.empty_cells == EmptyCells::Hide
            && fragment.paints_border
            && fragment.children.is_empty();
        if !is_visible || is_hidden_cell {
            return Ok(());
        }
        shadow::paint(fragment, area, false, commands);
        if style.has_background && !self.canvas.is_some_and(|canvas| std::ptr::eq(canvas, style)) {
            background::paint(self.cx, style, fragment, area, commands)?;
        }
        shadow::paint(fragment, area, true, commands);
        if style.has_border && fragment.paints_border {
            border::paint(fragment, area, commands);
        }
        Ok(())
    }

    /// What is inside a box, cut off at its padding edge if it clips.
    fn contents(
        &mut self,
        fragment: &BoxFragment<'a>,
        area: Area,
        mut inherited: Inherited,
        phases: &mut Phases<'s>,
        stacked: &mut Stacked<'s>,
    ) -> Result<()> {
        let style = fragment.source.style;
        if let Content::Replaced(replaced) = fragment.source.content {
            let is_shown = inherited.must_show && replaced.picture.is_some() && style.visibility == Visibility::Visible;
            let area = if is_shown { self.keep_on_paper(area)? } else { area };
            picture::paint(replaced, fragment, area, inherited.is_repeat, &mut phases.foreground);
            return Ok(());
        }
        inherited.origin = fragment.content_origin(area);
        let clips = style.clips()
            && style.display != Display::Inline
            && (style.hides_overflow() || !self.spills(&fragment.children, inherited.origin, area)?);
        let clip = clips.then(|| self.clip_of(fragment, area));
        self.clips.extend(clip.clone());
        if style.contains_absolutes() {
            inherited.containing_clips = self.clips.len();
        }
        let Some(clip) = clip else { return self.children(&fragment.children, inherited, phases, stacked) };
        let mut inside = Phases::default();
        inherited.must_show &= !style.hides_overflow();
        self.children(&fragment.children, inherited, &mut inside, stacked)?;
        self.clips.pop();
        for (all, clipped) in [
            (&mut phases.backgrounds, inside.backgrounds),
            (&mut phases.floats, inside.floats),
            (&mut phases.foreground, inside.foreground),
        ] {
            if !clipped.is_empty() {
                with_clip(all, clip.clone(), |all| all.extend(clipped));
            }
        }
        Ok(())
    }

    fn clip_of(&self, fragment: &BoxFragment<'a>, area: Area) -> Path {
        let (overflow, paper) = (fragment.source.style.overflow, self.page.paper.to_rect());
        let shape = RoundedRect::border_edge(fragment, area).inset(fragment.border);
        match (overflow.x, overflow.y) {
            (Overflow::Visible, _) => RoundedRect::sharp(Rect { x: paper.x, width: paper.width, ..shape.rect }),
            (_, Overflow::Visible) => RoundedRect::sharp(Rect { y: paper.y, height: paper.height, ..shape.rect }),
            _ => shape,
        }
        .path()
    }
}

impl<'a> Phases<'a> {
    /// Appends the phases to a box's own background, between the layers below and above them.
    fn join(self, mut commands: Commands<'a>, mut stacked: Stacked<'a>) -> Commands<'a> {
        stacked.sort_by_key(|(z_index, _)| *z_index);
        let above = stacked.split_off(stacked.partition_point(|(z_index, _)| *z_index < 0));
        let layers = |layers: Stacked<'a>| layers.into_iter().map(|(_, commands)| commands);
        for mut part in layers(stacked).chain([self.backgrounds, self.floats, self.foreground]).chain(layers(above)) {
            commands.append(&mut part);
        }
        commands
    }
}

/// Flex and grid items have a z-index without being positioned.
fn z_index(source: &LayoutBox<'_>) -> Option<i32> {
    source.style.z_index.filter(|_| source.is_item || source.style.position != Position::Static)
}

fn with_clip<'a>(commands: &mut Commands<'a>, path: Path, paint: impl FnOnce(&mut Commands<'a>)) {
    commands.push(Command::PushClip { path, rule: FillRule::NonZero });
    paint(commands);
    commands.push(Command::Pop);
}
