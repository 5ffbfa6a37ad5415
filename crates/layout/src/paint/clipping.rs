//! Paper neither scrolls nor grows. What would be out of sight on it is shown, made smaller or refused, but never lost.

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_style::Length;

use super::Painter;
use crate::fragment::{Area, Fragment, Placed, Point, SLACK, TextFragment};
use crate::tree::Content;

/// A picture that would have to shrink more is in the wrong place, and not merely too large.
const MIN_SCALE: f32 = 0.5;

impl<'a> Painter<'_, 'a> {
    pub(super) fn check_on_paper(&self, text: &TextFragment<'a>, at: Point) -> Result<()> {
        let paper = self.page.paper;
        if holds(paper, ink(text, at)) {
            return Ok(());
        }
        let words = text.letters.text().trim();
        // `text-indent: -9999px` is how a logo's text is hidden on purpose.
        let is_hidden = text.style.font_size == 0.0 || text.style.text_indent.resolve(Length::ZERO) < -paper.width;
        if words.is_empty() || is_hidden {
            return Ok(());
        }
        let remedy = "Let it wrap (overflow-wrap: anywhere), make its box or font smaller, or use larger paper";
        self.refuse(&format!("the text {}", abridged(words)), remedy)
    }

    /// Where a picture goes so that all of it is on the paper. Layout has shrunk those larger than the paper; this is
    /// for one that only its place pushes over the edge.
    pub(super) fn keep_on_paper(&self, picture: Area) -> Result<Area> {
        if holds(self.page.paper, picture) || picture.width <= Length::ZERO || picture.height <= Length::ZERO {
            return Ok(picture);
        }
        // Printers leave the rim of the paper blank, so the page area comes first.
        let starts_inside = holds(self.page.area, Area { width: Length::ZERO, height: Length::ZERO, ..picture });
        let rooms = starts_inside.then_some(self.page.area).into_iter().chain([self.page.paper]);
        match rooms.map(|room| shrunk_into(room, picture)).find(|(scale, _)| *scale >= MIN_SCALE) {
            Some((_, shrunk)) => Ok(shrunk),
            None => self.refuse("a picture", "Give it max-width: 100%, or make room beside it").map(|()| picture),
        }
    }

    /// Whether a screen would have to scroll to show some text or picture among these fragments.
    pub(super) fn spills(&self, fragments: &[Placed<'a>], origin: Point, scrollport: Area) -> Result<bool> {
        self.cx.budget.charge(fragments.len())?;
        for Placed { x, y, fragment } in fragments {
            let spills = match fragment {
                Fragment::Text(text) => !holds(scrollport, ink(text, Point { x: origin.x + *x, y: origin.y + *y })),
                Fragment::Box(inner) => {
                    let area = inner.border_box(*x, *y, origin);
                    match matches!(inner.source.content, Content::Replaced(_)) || inner.source.style.hides_overflow() {
                        true => !holds(scrollport, area),
                        false => self.spills(&inner.children, inner.content_origin(area), scrollport)?,
                    }
                }
                Fragment::Rule(_) | Fragment::Placeholder(..) => false,
            };
            if spills {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn refuse(&self, what: &str, remedy: &str) -> Result<()> {
        let detail = format!("{what} on page {} falls off the paper", self.index + 1);
        if self.cx.allow_clipped {
            self.cx.warnings.warn("content-clipped", detail);
            return Ok(());
        }
        let hint = format!("{remedy}. To see the page as it is, render with allowClipped or --allow-clipped");
        Err(Problem::new(ProblemKind::RenderContentClipped, detail).with_hint(hint))
    }
}

/// What must be seen of a text for it to be read: its small letters.
fn ink(text: &TextFragment<'_>, at: Point) -> Area {
    let height = Length::from_px(text.letters.font().metrics().x_height * text.style.font_size);
    Area { x: at.x, y: at.y - height, width: Length::from_px(text.width), height }
}

fn holds(outer: Area, inner: Area) -> bool {
    inner.x >= outer.x - SLACK
        && inner.y >= outer.y - SLACK
        && inner.right() <= outer.right() + SLACK
        && inner.bottom() <= outer.bottom() + SLACK
}

/// The largest area of a picture's shape in the part of it that lies in the room, and its scale.
fn shrunk_into(room: Area, picture: Area) -> (f32, Area) {
    let (x, y) = (picture.x.max(room.x), picture.y.max(room.y));
    let across = (picture.right().min(room.right()) - x).px() / picture.width.px();
    let down = (picture.bottom().min(room.bottom()) - y).px() / picture.height.px();
    let scale = across.min(down);
    (scale, Area { x, y, width: picture.width.scale(scale), height: picture.height.scale(scale) })
}
