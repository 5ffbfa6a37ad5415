//! The short cuts for a [`Phrase`]. Each gives what its paragraph would, and leaves the hard cases to that.

use crms_base::Result;
use crms_style::{Hyphens, Length, WordBreak};
use smallvec::SmallVec;

use super::line::alignment_offset;
use super::wrap::{breaks_anywhere, fits};
use crate::breaks::Part;
use crate::context::Context;
use crate::flow::{Baselines, Container, Contents, ContentsPart, FloatArea, Resume};
use crate::fragment::{Fragment, Letters, Placed, TextFragment};
use crate::sizing::Intrinsic;
use crate::tree::{Phrase, Style};

pub fn lay_out<'a>(
    cx: &Context<'a>,
    container: Container<'_, 'a>,
    phrase: &'a Phrase<'a>,
    floats: FloatArea<'_, 'a>,
) -> Result<Option<ContentsPart<'a>>> {
    let (block, available) = (container.source.style, container.frame.width);
    let (height, baseline) = (block.strut.height(), block.strut.above);
    let is_one_free_line = matches!(container.resume, Resume::Start)
        && fits(phrase.width, available)
        && container.room.is_none_or(|room| room.holds(height))
        && !floats.band(Length::ZERO, height, available).is_narrowed();
    let offset = alignment_offset(block, true, available.px() - phrase.width);
    let (true, Some(offset)) = (is_one_free_line, offset) else {
        return super::lay_out(cx, container, phrase.unpack(cx), floats);
    };
    let Phrase { style, width, .. } = *phrase;
    let text = TextFragment { letters: Letters::Phrase(phrase), style, width, stretch: 0.0, right_to_left: false };
    let placed = Placed { x: Length::from_px(offset), y: baseline, fragment: Fragment::Text(text) };
    Ok(Some(Part::whole(Contents::new(vec![placed], height, Baselines::only(baseline.min(height))))))
}

pub fn intrinsic_width<'a>(
    cx: &Context<'a>,
    phrase: &'a Phrase<'a>,
    block: &Style<'_>,
    which: Intrinsic,
) -> Result<Length> {
    let style = phrase.style;
    if which == Intrinsic::Max || !style.white_space.wraps() {
        return Ok(Length::from_px(phrase.width.max(0.0)));
    }
    let divides_words = style.word_break != WordBreak::Normal || style.hyphens == Hyphens::Auto;
    if divides_words || breaks_anywhere(style) || !style.white_space.collapses_spaces() {
        return super::intrinsic_width(cx, phrase.unpack(cx), block, which);
    }
    cx.budget.charge(phrase.text.len())?;
    let glyphs = SmallVec::<[_; 64]>::from_iter(phrase.glyphs());
    let (run, mut first, mut widest) = (phrase.run(&glyphs), 0, 0.0_f32);
    let mut end_word = |offset: usize| {
        let end = first + glyphs[first..].iter().take_while(|glyph| (glyph.cluster as usize) < offset).count();
        widest = widest.max(run.measure(first..run.trailing_spaces(first..end), style));
        first = end;
    };
    crms_text::break_opportunities(phrase.text, &mut end_word);
    end_word(phrase.text.len());
    Ok(Length::from_px(widest))
}
