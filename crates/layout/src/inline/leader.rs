//! `leader()` (CSS Generated Content 3, section 2.5): a pattern that fills what its line has to spare.

use crms_style::Length;

use crate::fragment::{BoxFragment, Fragment, Letters};

/// Keeps the part of a leader's pattern that lies between `left` and `left + width` on a line that the pattern fills
/// from its start. That is what makes the dots of neighbouring lines stand below each other.
pub fn fit(leader: &mut BoxFragment<'_>, left: f32, width: f32) {
    leader.width = Length::from_px(width);
    leader.children.truncate(1);
    leader.children.retain_mut(|child| {
        let Fragment::Text(text) = &mut child.fragment else { return false };
        let Letters::Run(run, glyphs) = &mut text.letters else { return false };
        let (mut x, mut first, mut end) = (0.0, None, (0, 0.0));
        let gap = text.style.font_size / 8.0;
        for glyph in glyphs.clone() {
            let next = x + run.measure(glyph..glyph + 1, text.style);
            if next > left + width - gap {
                break;
            }
            if x >= left + gap {
                first.get_or_insert((glyph, x));
            }
            (x, end) = (next, (glyph + 1, next));
        }
        let Some((first, start)) = first else { return false };
        (*glyphs, text.width, child.x) = (first..end.0, end.1 - start, Length::from_px(start - left));
        true
    });
}
