//! Whether each glyph that is shown copies as an ordinary character (9.10), as PDF/A-3a and PDF/UA-1 demand.

use crms_base::Result;
use lopdf::Object;
use rustc_hash::FxHashMap;

use super::UsedFont;
use super::encoding::SimpleEncoding;
use crate::import::lexer::{Lexer, Token};
use crate::import::source::Source;

pub fn is_complete<'s>(source: Source<'s>, font: &UsedFont<'s>) -> Result<bool> {
    let codes = font.codes.sorted();
    let mapped = match source.get(font.entries, "ToUnicode") {
        Some(Object::Stream(cmap)) => read_cmap(source, &source.unpack(cmap)?.plain, &codes)?,
        _ => FxHashMap::default(),
    };
    let is_symbolic_true_type = source.name(font.entries, "Subtype") == b"TrueType" && font.is_symbolic(source);
    let has_names = font.descendant.is_none() && !is_symbolic_true_type;
    let encoding = SimpleEncoding::read(source, font.entries);
    let is_named = |code: u16| has_names && encoding.character(code as u8).is_some_and(is_ordinary);
    Ok(codes.iter().all(|code| mapped.get(code).copied().unwrap_or_else(|| is_named(*code))))
}

/// Neither a mere marker nor for private use.
fn is_ordinary(character: char) -> bool {
    !matches!(character, '\0' | '\u{feff}' | '\u{fffe}' | '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// For each of the sorted codes that a CMap (9.10.3) maps, whether its text is ordinary.
fn read_cmap(source: Source<'_>, cmap: &[u8], codes: &[u16]) -> Result<FxHashMap<u16, bool>> {
    let number = |token: Token<'_>| Some(token.string()?.iter().fold(0u16, |code, &byte| code << 8 | u16::from(byte)));
    let (mut lexer, mut operands, mut mapped) = (Lexer::new(cmap), Vec::new(), FxHashMap::default());
    // A CMap that breaks off has mapped what came before.
    while let Ok(Some(operator)) = lexer.operation(&mut operands) {
        source.budget.charge(1 + operands.len())?;
        let (is_range, mut tokens) = (operator == b"endbfrange", operands.iter().copied());
        while (is_range || operator == b"endbfchar")
            && let Some(first) = tokens.next().and_then(number)
            && let Some(last) = if is_range { tokens.next().and_then(number) } else { Some(first) }
            && let Some(target) = tokens.next()
        {
            let list = (target == Token::Mark(b"[")).then(|| Vec::from_iter(tokens.by_ref().map_while(Token::string)));
            for &code in codes[codes.partition_point(|&code| code < first)..].iter().take_while(|&&code| code <= last) {
                source.budget.tick()?;
                let is_ordinary = match &list {
                    Some(list) => list.get(usize::from(code - first)).is_some_and(|text| is_ordinary_text(text, 0)),
                    None => target.string().is_some_and(|text| is_ordinary_text(&text, code - first)),
                };
                mapped.insert(code, is_ordinary);
            }
        }
    }
    Ok(mapped)
}

/// Of UTF-16BE whose last unit is raised by a step.
fn is_ordinary_text(text: &[u8], step: u16) -> bool {
    let mut units: Vec<u16> = text.as_chunks().0.iter().take(256).copied().map(u16::from_be_bytes).collect();
    let Some(last) = units.last_mut() else { return false };
    *last = last.wrapping_add(step);
    char::decode_utf16(units).all(|character| character.is_ok_and(is_ordinary))
}
