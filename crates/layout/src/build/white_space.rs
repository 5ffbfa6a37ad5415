//! Text as it enters a paragraph: `text-transform` and white space processing (CSS Text 3, sections 2.1 and 4.1).

use std::borrow::Cow;

use crms_base::Result;
use crms_style::{Hyphens, TextTransform};

use super::Builder;
use super::paragraph::Draft;
use crate::tree::{ItemKind, Style};

const SOFT_HYPHEN: char = '\u{ad}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

impl<'a> Builder<'_, 'a> {
    pub(super) fn add_text(&mut self, draft: &mut Draft<'a>, text: &'a str, style: &'a Style<'a>) -> Result<()> {
        self.cx.budget.charge(1 + text.len() / 16)?;
        let collapses = style.white_space.collapses_spaces();
        let mut rest = self.cx.keep_owned(transform(text, style, &draft.text));
        while !rest.is_empty() {
            let plain = plain_prefix(rest, collapses, draft.drops_space());
            if !plain.is_empty() {
                draft.add_text(plain, style, self.tags.mark());
            }
            let mut characters = rest[plain.len()..].chars();
            match characters.next() {
                Some('\n' | '\u{2028}' | '\u{2029}') if style.white_space.preserves_newlines() => {
                    draft.add_object(ItemKind::ForcedBreak, style);
                }
                Some('\t') if !collapses => draft.add_object(ItemKind::Tab, style),
                Some(' ' | '\t' | '\n' | '\u{2028}' | '\u{2029}') if !draft.drops_space() => {
                    draft.add_text(" ", style, self.tags.mark());
                }
                Some(SOFT_HYPHEN) if style.white_space.wraps() && style.hyphens != Hyphens::None => {
                    let hyphen = self.cx.lone_runs(style.hyphen(), style, self.tags.mark())?.pop();
                    draft.add_object(ItemKind::BreakOpportunity(hyphen), style);
                }
                Some(ZERO_WIDTH_SPACE) if style.white_space.wraps() => {
                    draft.add_object(ItemKind::BreakOpportunity(None), style)
                }
                // Control characters have nothing to show.
                _ => {}
            }
            rest = characters.as_str();
        }
        Ok(())
    }
}

/// The start of a text that can be taken as it is, which is usually all of it.
fn plain_prefix(text: &str, collapses: bool, mut drops_space: bool) -> &str {
    let start = surely_plain(text.as_bytes());
    drops_space &= start == 0;
    let is_special = |(offset, byte): (usize, u8)| {
        let after_space = std::mem::replace(&mut drops_space, byte == b' ');
        match byte {
            b' ' => collapses && after_space,
            ..b' ' | 0x7F => true,
            // The first bytes of the characters below.
            0xC2 | 0xE2 => text[offset..].starts_with(|character: char| {
                character.is_control() || matches!(character, SOFT_HYPHEN | ZERO_WIDTH_SPACE | '\u{2028}' | '\u{2029}')
            }),
            _ => false,
        }
    };
    &text[..text.bytes().enumerate().skip(start).position(is_special).map_or(text.len(), |length| start + length)]
}

/// How many bytes at the start are plain, judged in blocks without a branch for each. They never end in a space that
/// another follows.
fn surely_plain(text: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let is_doubtful = |byte: u8, next: u8| {
        (byte < b' ') | (byte == 0x7F) | (byte == 0xC2) | (byte == 0xE2) | ((byte == b' ') & (next == b' '))
    };
    let (Some(first), Some(shifted)) = (text.first(), text.get(1..)) else { return 0 };
    let blocks = text.as_chunks::<BLOCK>().0.iter().zip(shifted.as_chunks::<BLOCK>().0);
    let is_plain = |(block, next): &(&[u8; BLOCK], &[u8; BLOCK])| {
        !block.iter().zip(*next).fold(false, |any, (byte, next)| any | is_doubtful(*byte, *next))
    };
    if *first == b' ' { 0 } else { BLOCK * blocks.take_while(is_plain).count() }
}

fn transform<'t>(text: &'t str, style: &Style<'_>, before: &str) -> Cow<'t, str> {
    let language = style.text.language;
    match style.text_transform {
        TextTransform::None => text.into(),
        TextTransform::Uppercase => language.uppercase(text),
        TextTransform::Lowercase => language.lowercase(text),
        TextTransform::Capitalize => {
            let continues_word = |character: char| {
                character.is_alphanumeric() || matches!(character, '\'' | '’' | SOFT_HYPHEN | '\u{300}'..='\u{36f}')
            };
            let mut rest =
                if before.ends_with(continues_word) { text.trim_start_matches(continues_word) } else { text };
            let mut capitalised = text[..text.len() - rest.len()].to_owned();
            while !rest.is_empty() {
                let (gap, word) = rest.split_at(rest.find(char::is_alphanumeric).unwrap_or(rest.len()));
                rest = word.trim_start_matches(continues_word);
                capitalised.extend([gap, &language.capitalize(&word[..word.len() - rest.len()])]);
            }
            capitalised.into()
        }
    }
}
