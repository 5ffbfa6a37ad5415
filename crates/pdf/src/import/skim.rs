//! The quick way through a content stream: runs of operations that need no change and name no resource.
//!
//! Nearly all of a page is such operations, with a string and a number for each glyph. Making a token of each would
//! cost many times more than unpacking them. Whatever is unusual ends a run, and is left to the lexer.

use super::lexer::{self, is_regular, is_space};
use super::operator::Operator;
use crate::syntax::MAX_STRING;

/// With no more digits than these before and after its point, a number is within PDF/A's range.
const MAX_WHOLE_DIGITS: usize = 9;
const MAX_DECIMALS: usize = 30;

/// No string in so short a run is too long.
const MAX_RUN: usize = MAX_STRING;

/// Room for the strings of a run. Its length is a power of two, so that a masked index needs no check.
pub type Strings = [u8; MAX_RUN + 1];

/// The run with which `data` starts, and its strings, each of whole codes of one or two bytes.
pub fn skim<'d, 's>(data: &'d [u8], code_length: usize, strings: &'s mut Strings) -> (&'d [u8], &'s [u8]) {
    let mut skimmer = Skimmer { data: &data[..data.len().min(MAX_RUN)], at: 0, strings, shown: 0 };
    let (mut length, mut shown) = (0, 0);
    while skimmer.operation(code_length - 1).is_some() {
        (length, shown) = (skimmer.at, skimmer.shown);
    }
    (&data[..length], &strings[..shown])
}

/// Its methods are inlined, so that its fields stay in registers. They give `None` for what they cannot vouch for.
struct Skimmer<'a> {
    data: &'a [u8],
    at: usize,
    strings: &'a mut Strings,
    /// How many bytes of `strings` are filled.
    shown: usize,
}

impl Skimmer<'_> {
    #[inline(always)]
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.data.get(self.at + ahead).copied()
    }

    #[inline(always)]
    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) -> Option<usize> {
        let start = self.at;
        while belongs(self.peek(0)?) {
            self.at += 1;
        }
        Some(self.at - start)
    }

    #[inline(always)]
    fn show(&mut self, byte: u8) {
        self.strings[self.shown & MAX_RUN] = byte;
        self.shown += 1;
    }

    #[inline(always)]
    fn operation(&mut self, partial_code: usize) -> Option<()> {
        self.skip_while(is_space)?;
        let operands = self.at;
        loop {
            while self.kerned_glyph(partial_code).is_some() {}
            let first = self.peek(0)?;
            if first == b'<' || first == b'(' {
                if first == b'<' {
                    self.hex_string()?
                } else {
                    self.literal_string()?
                }
                (self.shown & partial_code == 0).then_some(())?;
            } else if matches!(first, b'-' | b'.' | b'0'..=b'9') {
                self.at += usize::from(first == b'-');
                self.number()?;
            } else if is_space(first) || first == b'[' || first == b']' {
                self.at += 1;
            } else {
                let start = self.at;
                self.skip_while(is_regular)?;
                return match Operator::named(&self.data[start..self.at]) {
                    Operator::State | Operator::Show => Some(()),
                    Operator::Paint if start == operands => Some(()),
                    Operator::Paint | Operator::Other => None,
                };
            }
        }
    }

    /// A string of one code and a small whole number, before the next string. Kerned text is little else.
    #[inline(always)]
    fn kerned_glyph(&mut self, partial_code: usize) -> Option<()> {
        let (code, length) = match (partial_code, *self.data.get(self.at..)?.first_chunk::<6>()?) {
            (1, [b'<', a, b, c, d, b'>']) => ([lexer::hex_byte(a, b)?, lexer::hex_byte(c, d)?], 6),
            (0, [b'<', a, b, b'>', ..]) => ([lexer::hex_byte(a, b)?, 0], 4),
            (0, [b'(', code, b')', ..]) if !matches!(code, b'(' | b')' | b'\\' | b'\r') => ([code, 0], 3),
            _ => return None,
        };
        let kern = match *self.data.get(self.at + length..)?.first_chunk::<4>()? {
            [b'0'..=b'9', b'<' | b'(', ..] => 1,
            [b'-' | b'0'..=b'9', b'0'..=b'9', b'<' | b'(', _] => 2,
            [b'-' | b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'<' | b'('] => 3,
            _ => return None,
        };
        self.strings[self.shown & MAX_RUN] = code[0];
        self.strings[(self.shown + 1) & MAX_RUN] = code[1];
        (self.at, self.shown) = (self.at + length + kern, self.shown + 1 + partial_code);
        Some(())
    }

    #[inline(always)]
    fn number(&mut self) -> Option<()> {
        let whole = self.skip_while(|byte| byte.is_ascii_digit())?;
        let mut decimals = 0;
        if self.peek(0)? == b'.' {
            self.at += 1;
            decimals = self.skip_while(|byte| byte.is_ascii_digit()).filter(|&count| count <= MAX_DECIMALS)?;
        }
        (whole <= MAX_WHOLE_DIGITS && whole + decimals > 0 && !is_regular(self.peek(0)?)).then_some(())
    }

    #[inline(always)]
    fn hex_string(&mut self) -> Option<()> {
        while self.peek(1)? != b'>' {
            self.show(lexer::hex_byte(self.peek(1)?, self.peek(2)?)?);
            self.at += 2;
        }
        self.at += 2;
        Some(())
    }

    #[inline(always)]
    fn literal_string(&mut self) -> Option<()> {
        loop {
            self.at += 1;
            match self.peek(0)? {
                b')' => break,
                b'(' | b'\r' => return None,
                b'\\' => {
                    let (byte, length) = lexer::escape(&self.data[self.at + 1..]);
                    byte.into_iter().for_each(|byte| self.show(byte));
                    self.at += length;
                }
                byte => self.show(byte),
            }
        }
        self.at += 1;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::lexer::{Lexer, Token};

    #[test]
    fn a_run_ends_before_whatever_a_viewer_might_read_differently() {
        let usual = r"1 0 -.5 2. Tm[<004a>-3.25(\)\101)(a\(b\))]TJ f";
        let unusual = [
            "1w",
            "1-2 w",
            "1.2.3 w",
            "- w",
            "2147483648 w",
            "<4> Tj",
            "<4x> Tj",
            "(a)Tj",
            "(())Tj",
            "1 f",
            "%\nh",
            "q",
        ];
        for operation in unusual {
            let (data, mut strings) = (format!("{usual} {operation} "), [0; _]);
            assert_eq!(skim(data.as_bytes(), 2, &mut strings), (usual.as_bytes(), &b"\0J)Aa(b)"[..]), "{operation}");
        }
    }

    #[test]
    fn a_run_is_what_the_lexer_reads_there() {
        let pieces = ["<", ">", "<4a>", "<0041>", "(", ")", "(a)", "\\", "\r", "0", "17", "-", ".", "[", "]", "/", "%"];
        let pieces =
            [&pieces[..], &["<4a>-3", "<0041>120", "(a)7", " ", " ", " ", " Tj ", "TJ", " w ", " f "]].concat();
        let (mut random, mut room, mut strings) = (fastrand::Rng::with_seed(1), [0; _], 0);
        for _ in 0..100_000 {
            let data: String = (0..random.usize(..10)).map(|_| *random.choice(&pieces).unwrap()).collect();
            let (mut lexer, mut operands, mut read) = (Lexer::new(data.as_bytes()), Vec::new(), Vec::new());
            let code_length = random.usize(1..=2);
            let (run, shown) = skim(data.as_bytes(), code_length, &mut room);
            while data.len() - lexer.rest().len() < run.len() {
                assert!(Operator::named(lexer.operation(&mut operands).unwrap().unwrap()) != Operator::Other, "{data}");
                for operand in &operands {
                    let is_bracket = matches!(operand, Token::Mark(b"[" | b"]"));
                    assert!(operand.put_string(&mut read) || operand.number().is_some() || is_bracket, "{data}");
                    assert_eq!(read.len() % code_length, 0, "{data}");
                }
            }
            assert_eq!((data.len() - lexer.rest().len(), &read[..]), (run.len(), shown), "{data}");
            strings += usize::from(!shown.is_empty());
        }
        assert!(strings > 1000, "{strings}");
    }
}
