//! Where lines end (CSS Text 3, section 5): greedily, from the summed widths of words.

use std::cell::Cell;
use std::ops::Range;

use crms_base::Result;
use crms_style::{Length, OverflowWrap, TabSize, WhiteSpace, WordBreak};
use crms_text::Glyph;

use super::cut::{Cut, hyphenates, whole_width};
use crate::context::Context;
use crate::sizing::{ContainingBlock, Fit, Frame, Intrinsic, outer_width};
use crate::tree::{Item, ItemKind, LayoutBox, Paragraph, Style};

/// Widths are summed in floating point and boxes are sized in whole units; a line may be over by their difference.
const TOLERANCE_PX: f32 = 1.5 / Length::PER_PX as f32;

/// How many glyphs of a word are measured before it is checked against the line again.
const STRIDE: usize = 256;

/// A place in a paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cursor {
    pub item: usize,
    /// Within a text item; else 0.
    pub glyph: usize,
    /// The offset in the text at which the cluster of that glyph is cut by a hyphen; else 0.
    pub cut: u32,
}

/// The content of one line, or of one word.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: Cursor,
    pub end: Cursor,
    /// In pixels, without the spaces that hang at its end but with a hyphen that shows there.
    pub width: f32,
    /// Where the next word would start.
    advance: f32,
    /// Whether the paragraph or a forced break ends it.
    pub is_last: bool,
}

/// Measures and wraps one paragraph.
pub struct Wrapper<'s, 'a> {
    pub cx: &'s Context<'a>,
    pub paragraph: &'a Paragraph<'a>,
    pub containing: ContainingBlock,
    /// Set while an intrinsic width is measured, when boxes count with their own.
    intrinsic: Option<Intrinsic>,
}

impl Cursor {
    pub fn before(item: usize) -> Self {
        Self { item, glyph: 0, cut: 0 }
    }

    pub fn is_at_end(self, paragraph: &Paragraph<'_>) -> bool {
        self.item >= paragraph.items.len()
    }
}

impl Line {
    pub(super) fn empty(at: Cursor) -> Self {
        Self { start: at, end: at, width: 0.0, advance: 0.0, is_last: false }
    }

    /// With more content, which is this wide and after which the line ends.
    pub(super) fn extended(self, end: Cursor, width: f32) -> Self {
        Self { end, width: self.advance + width, advance: self.advance + width, ..self }
    }

    pub fn fits(&self, available: Length) -> bool {
        fits(self.width, available)
    }
}

/// Whether content of so many pixels stays on a line.
pub fn fits(width: f32, available: Length) -> bool {
    width <= available.px() + TOLERANCE_PX
}

/// The min-content or max-content width of a paragraph.
pub fn intrinsic_width<'a>(
    cx: &Context<'a>,
    paragraph: &'a Paragraph<'a>,
    style: &Style<'_>,
    which: Intrinsic,
) -> Result<Length> {
    let mut indent = if paragraph.is_indented { style.text_indent.resolve(Length::ZERO).px() } else { 0.0 };
    if let (Intrinsic::Max, Some(width)) = (which, paragraph.plain_width) {
        return Ok(Length::from_px((width + indent).max(0.0)));
    }
    let wrapper = Wrapper { cx, paragraph, containing: ContainingBlock::default(), intrinsic: Some(which) };
    let breaks = match which {
        Intrinsic::Max => &[],
        Intrinsic::Min if paragraph.items.iter().any(|item| breaks_anywhere(item.style)) => {
            wrapper.find_breaks(breaks_anywhere)?
        }
        Intrinsic::Min => wrapper.breaks()?,
    };
    let (mut widest, mut cursor, mut breaks) = (0.0_f32, Cursor::default(), breaks);
    let hyphenates = which == Intrinsic::Min && paragraph.items.iter().any(hyphenates);
    while !cursor.is_at_end(paragraph) {
        let mut line = Line::empty(cursor);
        // A word that is no wider than an earlier one need not be divided.
        let room = Length::from_px(widest);
        if hyphenates
            && !wrapper.first_word_fits(cursor, breaks, room)?
            && let Some(syllables) = wrapper.hyphenated(line, breaks, room)?
        {
            line = syllables;
        } else {
            wrapper.add_word(&mut line, &mut breaks, None)?;
        }
        while which == Intrinsic::Max && !line.is_last {
            wrapper.add_word(&mut line, &mut breaks, None)?;
        }
        widest = widest.max(line.width + std::mem::take(&mut indent));
        cursor = line.end;
    }
    Ok(Length::from_px(widest))
}

pub fn breaks_anywhere(style: &Style<'_>) -> bool {
    style.overflow_wrap == OverflowWrap::Anywhere || style.word_break == WordBreak::BreakWord
}

fn breaks_in_emergency(style: &Style<'_>) -> bool {
    style.overflow_wrap == OverflowWrap::BreakWord || breaks_anywhere(style)
}

/// Where `word-break: keep-all` holds on. The words of Thai, Lao and Khmer do part there.
fn is_between_letters(text: &str, offset: u32) -> bool {
    let is_letter =
        |character: char| character.is_alphanumeric() && !matches!(character, 'ก'..='\u{eff}' | 'ក'..='\u{17ff}');
    let (before, after) = text.split_at(offset as usize);
    before.ends_with(is_letter) && after.starts_with(is_letter)
}

/// Whether spaces at the end of a line take no room.
pub fn spaces_hang(style: &Style<'_>) -> bool {
    !matches!(style.white_space, WhiteSpace::Pre | WhiteSpace::BreakSpaces)
}

impl<'s, 'a> Wrapper<'s, 'a> {
    pub fn for_layout(cx: &'s Context<'a>, paragraph: &'a Paragraph<'a>, containing: ContainingBlock) -> Self {
        Self { cx, paragraph, containing, intrinsic: None }
    }

    /// The longest line from `start` that fits, or its first word if none does.
    pub fn line(&self, start: Cursor, available: Length) -> Result<Line> {
        // Most lines in forms and tables fit whole, and then nobody needs to know where they could break.
        if start.glyph == 0 {
            let line = match self.paragraph.plain_width.filter(|_| start == Cursor::default()) {
                Some(width) => Line { is_last: true, ..Line::empty(start).extended(Cursor::before(1), width) },
                None => self.fill(start, &[], available)?,
            };
            if line.is_last && line.fits(available) {
                return Ok(line);
            }
        }
        let mut breaks = self.breaks()?;
        let mut line = self.fill(start, breaks, available)?;
        let hyphenated = if line.is_last { None } else { self.hyphenated(line, breaks, available)? };
        if let Some(longer) = hyphenated.filter(|longer| longer.fits(available)) {
            return Ok(longer);
        }
        if line.end == start {
            breaks = self.memoised(&self.paragraph.emergency_breaks, breaks_in_emergency)?;
            line = self.fill(start, breaks, available)?;
        }
        if line.end == start {
            match hyphenated {
                Some(syllable) => line = syllable,
                None => self.add_word(&mut line, &mut self.breaks_after(start, breaks), None)?,
            }
        }
        Ok(line)
    }

    /// The width of the content between two places on a line.
    pub fn width_between(&self, start: Cursor, end: Cursor) -> Result<f32> {
        self.parts(start, end).try_fold(0.0, |x, (item, glyphs)| Ok(x + self.width(item, glyphs, x)?))
    }

    /// The items between two places, each with the range of its glyphs that lies there.
    pub fn parts(&self, start: Cursor, end: Cursor) -> impl Iterator<Item = (&'a Item<'a>, Range<usize>)> + use<'a> {
        let items = self.paragraph.items;
        let (Cut { after, resume: start, .. }, before) = (self.cut(start), self.cut(end).before);
        let whole =
            |item: &'a Item<'a>| (item, 0..if let ItemKind::Text(run) = item.kind { run.glyphs.len() } else { 0 });
        let own = (start.item..end.item + usize::from(end.glyph > 0)).map(move |index| {
            let first = if index == start.item { start.glyph } else { 0 };
            let last = match items[index].kind {
                ItemKind::Text(run) if index < end.item => run.glyphs.len(),
                _ if index == end.item => end.glyph,
                _ => 0,
            };
            (&items[index], first..last)
        });
        after.iter().map(whole).chain(own).chain(before.iter().map(whole))
    }

    /// The width in pixels of an item, or of some glyphs of it, that starts `x` pixels into a line.
    pub fn width(&self, item: &Item<'a>, glyphs: Range<usize>, x: f32) -> Result<f32> {
        Ok(match item.kind {
            ItemKind::Text(run) if glyphs.len() == run.glyphs.len() => run.width,
            ItemKind::Text(run) => run.measure(glyphs, item.style),
            ItemKind::StartEdge | ItemKind::EndEdge => {
                let width = self.containing.width;
                let edges = item.style.margin_in(width) + item.style.border_widths() + item.style.padding_in(width);
                let is_left = matches!(item.kind, ItemKind::StartEdge) != item.style.is_right_to_left();
                if is_left { edges.left } else { edges.right }.px()
            }
            ItemKind::Atomic(source) | ItemKind::Float(source) => match self.intrinsic {
                Some(which) => outer_width(self.cx, source, which)?.px(),
                None if source.is_float() => 0.0,
                None => self.atomic_frame(source)?.margin_box_width().px(),
            },
            ItemKind::Tab => tab_width(item.style, x),
            ItemKind::Absolute(_) | ItemKind::ForcedBreak | ItemKind::BreakOpportunity(_) => 0.0,
        })
    }

    pub fn atomic_frame(&self, source: &LayoutBox<'a>) -> Result<Frame> {
        Frame::new(self.cx, source, self.containing, Fit::ShrinkToFit(self.containing.width))
    }

    /// Adds words while they fit. The line stays empty if the first does not.
    fn fill(&self, start: Cursor, breaks: &'a [u32], available: Length) -> Result<Line> {
        let (mut line, mut breaks) = (Line::empty(start), self.breaks_after(start, breaks));
        let mut skipped_in = None;
        while !line.is_last {
            if breaks.len() > 1 && skipped_in.replace(line.end.item) != Some(line.end.item) {
                breaks = self.skip_breaks(&line, breaks, available);
            }
            let mut longer = line;
            self.add_word(&mut longer, &mut breaks, Some(available))?;
            if !longer.fits(available) {
                break;
            }
            line = longer;
        }
        Ok(line)
    }

    /// Drops all but the last of the breaks that the run at the end of a line reaches within it, so that the words
    /// before that one are added in one step.
    fn skip_breaks(&self, line: &Line, breaks: &'a [u32], available: Length) -> &'a [u32] {
        let Some(Item { kind: ItemKind::Text(run), style, .. }) = self.paragraph.items.get(line.end.item) else {
            return breaks;
        };
        if style.letter_spacing != 0.0 || style.word_spacing != 0.0 || line.end.cut != 0 {
            return breaks;
        }
        let mut room = ((available.px() - line.advance) / run.scale) as i64;
        let overflows = |glyph: &&Glyph| {
            room = room.saturating_sub(glyph.advance.into());
            room < 0
        };
        let rest = &run.glyphs[line.end.glyph..];
        let reach = rest.iter().find(overflows).or(rest.last()).map_or(0, |glyph| glyph.cluster);
        &breaks[breaks.iter().take_while(|at| **at <= reach).count().saturating_sub(1)..]
    }

    fn first_word_fits(&self, start: Cursor, mut breaks: &'a [u32], available: Length) -> Result<bool> {
        let mut word = Line::empty(start);
        self.add_word(&mut word, &mut breaks, Some(available))?;
        Ok(word.fits(available))
    }

    pub(super) fn offset(&self, cursor: Cursor) -> u32 {
        match self.paragraph.items.get(cursor.item) {
            _ if cursor.cut != 0 => cursor.cut,
            Some(Item { kind: ItemKind::Text(run), .. }) => run.glyphs[cursor.glyph].cluster,
            Some(item) => item.start,
            None => u32::MAX,
        }
    }

    pub(super) fn breaks_after(&self, cursor: Cursor, breaks: &'a [u32]) -> &'a [u32] {
        let offset = self.offset(cursor);
        &breaks[breaks.partition_point(|at| *at <= offset)..]
    }

    /// Extends a line to the next place where it may end. Gives up early on a word that passes `limit`, so that a
    /// very long one is not measured again for each of its lines.
    fn add_word(&self, line: &mut Line, breaks: &mut &'a [u32], limit: Option<Length>) -> Result<()> {
        let offset = self.offset(line.end);
        while let [first, rest @ ..] = breaks
            && *first <= offset
        {
            *breaks = rest;
        }
        let word_end = breaks.first().copied().unwrap_or(u32::MAX);
        if line.end.cut != 0 {
            let Cut { after, resume, .. } = self.cut(line.end);
            *line = line.extended(resume, whole_width(after));
        }
        // A hyphen that ended the line so far does not show inside it.
        line.width = line.width.min(line.advance);
        while let Some(item) = self.paragraph.items.get(line.end.item) {
            self.cx.budget.tick()?;
            let closes = matches!(item.kind, ItemKind::EndEdge);
            if (line.is_last || item.start >= word_end) && !closes {
                return Ok(());
            }
            match item.kind {
                ItemKind::Text(run) => {
                    let (first, rest) = (line.end.glyph, &run.glyphs[line.end.glyph..]);
                    let is_whole = first == 0 && rest.last().is_some_and(|last| last.cluster < word_end);
                    let in_word = || rest[..rest.len().min(STRIDE)].partition_point(|glyph| glyph.cluster < word_end);
                    let end = if is_whole { run.glyphs.len() } else { first + in_word() };
                    self.add_glyphs(line, item, first..end)?;
                    if let Some(next) = run.glyphs.get(end) {
                        line.end.glyph = end;
                        if next.cluster >= word_end || limit.is_some_and(|limit| !line.fits(limit)) {
                            return Ok(());
                        }
                        continue;
                    }
                }
                ItemKind::BreakOpportunity(hyphen) => {
                    line.end = Cursor::before(line.end.item + 1);
                    line.is_last = line.end.is_at_end(self.paragraph);
                    line.width += hyphen.filter(|_| !line.is_last).map_or(0.0, |hyphen| hyphen.width);
                    return Ok(());
                }
                ItemKind::ForcedBreak => line.is_last = true,
                ItemKind::Atomic(_) | ItemKind::Tab => {
                    line.advance += self.width(item, 0..0, line.advance)?;
                    line.width = line.advance;
                }
                // Spaces before these still hang.
                _ => {
                    let width = self.width(item, 0..0, line.advance)?;
                    (line.advance, line.width) = (line.advance + width, line.width + width);
                }
            }
            line.end = Cursor::before(line.end.item + 1);
            if limit.is_some_and(|limit| !line.fits(limit)) {
                return Ok(());
            }
        }
        line.is_last = true;
        Ok(())
    }

    fn add_glyphs(&self, line: &mut Line, item: &Item<'a>, glyphs: Range<usize>) -> Result<()> {
        let ItemKind::Text(run) = item.kind else { return Ok(()) };
        let spaces = if spaces_hang(item.style) { run.trailing_spaces(glyphs.clone()) } else { glyphs.end };
        if spaces > glyphs.start {
            line.advance += self.width(item, glyphs.start..spaces, 0.0)?;
            line.width = line.advance;
        }
        if spaces < glyphs.end {
            line.advance += self.width(item, spaces..glyphs.end, 0.0)?;
        }
        Ok(())
    }

    fn breaks(&self) -> Result<&'a [u32]> {
        self.memoised(&self.paragraph.breaks, |_| false)
    }

    fn memoised(&self, memo: &Cell<Option<&'a [u32]>>, breaks_words: fn(&Style<'_>) -> bool) -> Result<&'a [u32]> {
        let breaks = memo.get().map_or_else(|| self.find_breaks(breaks_words), Ok)?;
        memo.set(Some(breaks));
        Ok(breaks)
    }

    /// The offsets where a line may end: those of UAX #14 where the text before them wraps, and between all the
    /// letters of text that breaks words.
    fn find_breaks(&self, breaks_words: fn(&Style<'_>) -> bool) -> Result<&'a [u32]> {
        let Paragraph { text, items, .. } = *self.paragraph;
        if !items.iter().any(|item| item.style.white_space.wraps()) {
            return Ok(&[]);
        }
        self.cx.budget.charge(text.len())?;
        let mut standard = Vec::with_capacity(text.len() / 4);
        crms_text::break_opportunities(text, |offset| standard.push(offset as u32));
        let (mut breaks, mut rest) = (Vec::with_capacity(standard.len()), standard.as_slice());
        for (index, item) in items.iter().enumerate() {
            let end = items.get(index + 1).map_or(text.len() as u32, |next| next.start);
            let within;
            (within, rest) = rest.split_at(rest.partition_point(|offset| *offset <= end));
            match (item.style.white_space.wraps(), item.style.word_break) {
                (false, _) => {}
                (true, WordBreak::KeepAll) => breaks.extend(within.iter().filter(|at| !is_between_letters(text, **at))),
                (true, _) => breaks.extend_from_slice(within),
            }
            if item.style.white_space == WhiteSpace::BreakSpaces {
                let spaces = text[item.start as usize..end as usize].match_indices([' ', '\t']);
                breaks.extend(spaces.map(|(offset, _)| item.start + offset as u32 + 1));
            }
            if let ItemKind::Text(run) = item.kind
                && item.style.white_space.wraps()
                && (item.style.word_break == WordBreak::BreakAll || breaks_words(item.style))
            {
                let starts = run.glyphs.iter().map(|glyph| glyph.cluster);
                breaks.extend(starts.filter(|start| !text[*start as usize..].starts_with(' ')));
            }
        }
        breaks.sort_unstable();
        breaks.dedup();
        Ok(self.cx.keep_all(breaks))
    }
}

/// The distance to the next tab stop (CSS Text 3, section 4.1.2).
fn tab_width(style: &Style<'_>, x: f32) -> f32 {
    let space = style.font.space_advance() * style.font_size;
    let interval = match style.tab_size {
        TabSize::Spaces(count) => count * (space + style.letter_spacing + style.word_spacing),
        TabSize::Length(length) => length.px(),
    };
    if interval <= 0.0 {
        return 0.0;
    }
    let earliest = x + space / 2.0;
    (earliest / interval).floor() * interval + interval - x
}
