//! How large a drawing is once every reference is replaced by what it names. Ten `<use>` in each of ten levels are a
//! short file and ten billion shapes.

use crms_base::{Budget, Problem, Result};

use super::source::{self, Element, Source};

const MAX_ELEMENTS: usize = 500_000;
const MAX_BYTES: usize = 100 << 20;

/// About what the simplified tree needs for an element, for a byte of an attribute, and for a byte of text.
const ELEMENT_FOOTPRINT: usize = 512;
const ATTRIBUTE_FOOTPRINT: usize = 3;
const TEXT_FOOTPRINT: usize = 512;

/// Shaping so many letters once more takes as long as an element does.
const RESHAPED_PER_ELEMENT: usize = 64;

/// Refuses a drawing that would grow too large, and else returns about how many bytes its tree will need.
pub fn measure(source: &Source<'_>, budget: &Budget) -> Result<usize> {
    let mut expansion = Expansion { source, budget, open: Vec::new(), elements: 0, bytes: 0, text: 0 };
    expansion.visit(source.xml.root_element(), Markers::default(), 1)?;
    Ok(expansion.elements * ELEMENT_FOOTPRINT + expansion.bytes * ATTRIBUTE_FOOTPRINT + expansion.text * TEXT_FOOTPRINT)
}

struct Expansion<'a> {
    source: &'a Source<'a>,
    budget: &'a Budget,
    /// The way to the element that is being visited. A reference back into it draws nothing.
    open: Vec<Element<'a>>,
    elements: usize,
    bytes: usize,
    text: usize,
}

/// The inherited markers for the start, the inner corners and the end of a path.
type Markers<'a> = [Option<Element<'a>>; 3];

impl<'a> Expansion<'a> {
    /// Counts an element that is drawn so many times.
    fn visit(&mut self, element: Element<'a>, mut markers: Markers<'a>, times: usize) -> Result<()> {
        let Some(name) = source::name(element).filter(|_| times > 0 && !self.open.contains(&element)) else {
            return Ok(());
        };
        source::check_depth(self.open.len() + 1)?;
        self.count(element, name, times)?;
        self.open.push(element);

        let source = self.source;
        for (property, value) in source.properties(element) {
            let target = || source::urls(value).find_map(|address| source.target(address));
            match property {
                "marker" => markers = [target(); 3],
                "marker-start" => markers[0] = target(),
                "marker-mid" => markers[1] = target(),
                "marker-end" => markers[2] = target(),
                "fill" | "stroke" | "clip-path" | "mask" | "filter" => {
                    self.follow(target(), Markers::default(), times)?
                }
                _ => {}
            }
        }
        self.follow(
            source::href(element).filter(|_| name != "a").and_then(|href| source.target(href)),
            markers,
            times,
        )?;
        if matches!(name, "path" | "line" | "polyline" | "polygon" | "rect" | "circle" | "ellipse") {
            let corners = if markers[1].is_some() { corners(element) } else { 0 };
            for (marker, count) in markers.into_iter().zip([1, corners, 1]) {
                self.follow(marker, Markers::default(), times.saturating_mul(count))?;
            }
        }
        for child in element.children() {
            self.visit(child, markers, times)?;
        }
        self.open.pop();
        Ok(())
    }

    fn follow(&mut self, target: Option<Element<'a>>, markers: Markers<'a>, times: usize) -> Result<()> {
        // A gradient holds no shapes.
        let is_gradient = |target: &Element<'_>| target.tag_name().name().ends_with("Gradient");
        target.filter(|target| !is_gradient(target)).map_or(Ok(()), |target| self.visit(target, markers, times))
    }

    fn count(&mut self, element: Element<'a>, name: &str, times: usize) -> Result<()> {
        let bytes: usize = self.source.properties(element).map(|(name, value)| name.len() + value.len()).sum();
        let texts =
            element.children().filter(|child| child.is_text() && matches!(name, "text" | "tspan" | "textPath" | "a"));
        let text: usize = texts.filter_map(|child| child.text()).map(str::len).sum();
        self.budget.charge(1 + bytes / 64)?;
        let elements = 1 + if name == "text" { reshaped_letters(element) / RESHAPED_PER_ELEMENT } else { 0 };
        self.elements = self.elements.saturating_add(elements.saturating_mul(times));
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(times));
        self.text = self.text.saturating_add(text.saturating_mul(times));
        if self.elements.saturating_add(self.text) > MAX_ELEMENTS {
            return Err(Problem::limit_exceeded(
                "elements and letters, each counted as often as it is used",
                MAX_ELEMENTS,
            ));
        } else if self.bytes > MAX_BYTES {
            return Err(Problem::limit_exceeded("bytes of attributes, each counted as often as it is used", MAX_BYTES));
        }
        Ok(())
    }
}

/// `usvg` shapes all of a text chunk (SVG 2, section 11.2) anew for each further span in it.
fn reshaped_letters(text: Element<'_>) -> usize {
    let (mut total, mut spans, mut letters) = (0_usize, 0_usize, 0);
    for node in text.descendants() {
        if node.has_attribute("x") || node.has_attribute("y") {
            (spans, letters) = (0, 0);
        } else if let Some(span) = node.text().filter(|_| node.is_text()) {
            total = total.saturating_add(letters + spans.saturating_mul(span.len()));
            (spans, letters) = (spans + 1, letters + span.len());
        }
    }
    total
}

/// The most corners that a shape can have.
fn corners(shape: Element<'_>) -> usize {
    match (shape.attribute("d"), shape.attribute("points")) {
        (Some(path), _) => svgtypes::SimplifyingPathParser::from(path).map_while(Result::ok).count(),
        (_, Some(points)) => svgtypes::PointsParser::from(points).count(),
        _ => 8,
    }
}
