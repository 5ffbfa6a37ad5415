//! A content stream (7.8), written anew: with the resources that it uses, without its tags and hidden layers, and with
//! everything closed that it opens. If that changes none of its words, it is left as it is, and so need not be packed.

use std::cell::RefCell;
use std::ops::Range;

use crms_base::Result;
use lopdf::Object;

use super::damaged;
use super::filter::Unpacked;
use super::font::FontId;
use super::importer::{EXPORT_AS_PDF_A, Importer};
use super::lexer::{self, Lexer, Token};
use super::operator::Operator;
use super::resources::Resources;
use super::skim::{Strings, skim};
use crate::syntax::{Hex, Name};

/// The deepest nesting of `q` that PDF/A allows.
const MAX_SAVED: usize = 28;

pub const RENDERING_INTENTS: [&[u8]; 4] =
    [b"RelativeColorimetric", b"AbsoluteColorimetric", b"Perceptual", b"Saturation"];

thread_local! {
    /// Too large to be made for each glyph of a Type 3 font, or to lie on the stack for each form within another.
    static STRINGS: RefCell<Box<Strings>> = RefCell::new(Box::new([0; _]));
}

/// A marked-content sequence (14.6).
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequence {
    Dropped,
    /// It tells what its glyphs copy as.
    Kept,
    Hidden,
}

struct Rewriter<'r, 's> {
    importer: &'r mut Importer<'s>,
    resources: &'r mut Resources<'s>,
    /// Until something has changed, only what the last operation became.
    out: Vec<u8>,
    has_changed: bool,
    /// The last string that was read.
    string: Vec<u8>,
    font: Option<FontId>,
    /// The font at each open `q`.
    saved: Vec<Option<FontId>>,
    sequences: Vec<Sequence>,
    /// How many of them are hidden.
    hidden: usize,
    is_in_text: bool,
    /// How many `BX` are open, within which unknown operators are no fault.
    lenient: usize,
}

impl<'s> Importer<'s> {
    /// Our operators for theirs. They leave the graphics state as it was, except for what is set outside any `q`.
    pub fn content(&mut self, theirs: Unpacked<'s>, resources: &mut Resources<'s>) -> Result<Unpacked<'s>> {
        let (out, has_changed, string, font, saved, sequences, hidden, is_in_text, lenient) = Default::default();
        let importer = self;
        let rewriter = Rewriter {
            importer,
            resources,
            out,
            has_changed,
            string,
            font,
            saved,
            sequences,
            hidden,
            is_in_text,
            lenient,
        };
        Ok(rewriter.run(&theirs.plain)?.map_or(theirs, Unpacked::from))
    }
}

impl<'s> Rewriter<'_, 's> {
    /// The new stream, unless theirs will do.
    fn run(mut self, data: &[u8]) -> Result<Option<Vec<u8>>> {
        let (mut rest, mut operands) = (data, Vec::new());
        loop {
            rest = STRINGS.with_borrow_mut(|strings| self.keep_runs(rest, strings))?;
            let mut lexer = Lexer::new(rest);
            let operator = lexer.operation(&mut operands)?;
            self.importer.source.budget.charge(1 + operands.len())?;
            match operator {
                Some(operator) => self.rewrite(operator, &operands, &mut lexer)?,
                None => self.close_all(),
            }
            let (start, end) = (data.len() - rest.len(), data.len() - lexer.rest().len());
            self.compare(data, start..end);
            if operator.is_none() {
                return Ok(self.has_changed.then_some(self.out));
            }
            rest = lexer.rest();
        }
    }

    /// Keeps the first operations, as far as skimming can vouch for them, and returns the rest.
    fn keep_runs<'a>(&mut self, mut rest: &'a [u8], strings: &mut Strings) -> Result<&'a [u8]> {
        while self.hidden == 0
            && let (run @ [_, ..], shown) = skim(rest, self.importer.code_length(self.font), strings)
        {
            self.importer.source.budget.charge(run.len() / 32)?;
            self.importer.show(self.font, shown);
            if self.has_changed {
                self.out.extend_from_slice(run);
                self.out.push(b'\n');
            }
            rest = &rest[run.len()..];
        }
        Ok(rest)
    }

    /// Starts the new stream at the first operation that has come out in other words than it was written.
    fn compare(&mut self, data: &[u8], operation: Range<usize>) {
        if self.has_changed {
            return;
        }
        if lexer::words(&data[operation.clone()]).eq(lexer::words(&self.out)) {
            self.out.clear();
        } else {
            self.has_changed = true;
            self.out.reserve(data.len() + data.len() / 8);
            self.out.splice(..0, data[..operation.start].iter().chain(b"\n").copied());
        }
    }

    fn rewrite(&mut self, operator: &[u8], operands: &[Token<'_>], lexer: &mut Lexer<'_>) -> Result<()> {
        let is_hidden = self.hidden > 0;
        match Operator::named(operator) {
            // What is hidden is not painted, but still changes the graphics state (8.11.3.1).
            Operator::Paint => self.keep(&[], if is_hidden { b"n" } else { operator }),
            Operator::Show if is_hidden && operator.starts_with(b"T") => {}
            Operator::Show if is_hidden => self.keep(&[], b"T*"),
            Operator::Show | Operator::State => self.keep(operands, operator),
            Operator::Other => return self.rewrite_other(operator, operands, lexer),
        }
        Ok(())
    }

    fn rewrite_other(&mut self, operator: &[u8], operands: &[Token<'_>], lexer: &mut Lexer<'_>) -> Result<()> {
        match operator {
            b"Do" | b"sh" if self.hidden > 0 => {}
            b"BT" | b"ET" => {
                if std::mem::replace(&mut self.is_in_text, operator == b"BT") && operator == b"BT" {
                    self.keep(&[], b"ET");
                }
                self.keep(&[], operator);
            }
            b"q" => self.save(),
            b"Q" => self.restore(),
            b"k" | b"K" => {
                self.resources.uses_cmyk = true;
                self.keep(operands, operator);
            }
            b"cs" | b"CS" => self.set_color_space(operands, operator)?,
            b"scn" | b"SCN" => self.set_color(operands, operator)?,
            b"Tf" => self.set_font(operands)?,
            b"gs" => self.set_graphics_state(operands)?,
            b"sh" => self.use_resource("Shading", operands.last(), b"sh", Importer::shading)?,
            b"Do" => self.draw_xobject(operands)?,
            b"ID" => self.draw_inline_image(operands, lexer)?,
            b"ri" if matches!(operands, [Token::Name(name)] if RENDERING_INTENTS.contains(name)) => {
                self.keep(operands, operator);
            }
            b"BMC" | b"BDC" => self.begin_sequence(operands)?,
            b"EMC" => self.end_sequence(),
            b"BX" => self.lenient += 1,
            b"EX" => self.lenient = self.lenient.saturating_sub(1),
            b"BI" | b"MP" | b"DP" | b"ri" => {}
            _ if self.lenient > 0 => {}
            _ => self.importer.omit("has operators that PDF does not know, which are left out"),
        }
        Ok(())
    }

    fn keep(&mut self, operands: &[Token<'_>], operator: &[u8]) {
        operands.iter().for_each(|&operand| self.put_operand(operand, true));
        self.out.extend_from_slice(operator);
        self.out.push(b'\n');
    }

    /// Only text operators take strings, so a string that `is_shown` is a sequence of glyphs.
    fn put_operand(&mut self, operand: Token<'_>, is_shown: bool) {
        match operand {
            Token::Number(digits) => {
                if !operand.number().is_some_and(|value| value.abs() < i32::MAX as f32 && !value.is_subnormal()) {
                    self.importer.flaw("a page has a number that is malformed or too large", EXPORT_AS_PDF_A);
                }
                self.out.extend_from_slice(digits);
                self.out.push(b' ');
            }
            Token::Literal(written) | Token::Hex(written) => {
                self.string.clear();
                operand.put_string(&mut self.string);
                self.importer.check_string(&self.string);
                if is_shown {
                    self.importer.show(self.font, &self.string);
                }
                match operand {
                    Token::Literal(_) => self.put_enclosed(*b"()", written),
                    _ if written.len() % 2 == 0 && written.iter().all(u8::is_ascii_hexdigit) => {
                        self.put_enclosed(*b"<>", written);
                    }
                    _ => put!(&mut self.out, "<", Hex(&self.string), ">"),
                }
            }
            Token::Mark(bracket @ (b"[" | b"]")) => self.out.extend_from_slice(bracket),
            // No operator that is kept as it is takes these.
            Token::Name(name) if RENDERING_INTENTS.contains(&name) => put!(&mut self.out, Name(name), " "),
            Token::Name(_) | Token::Mark(_) | Token::Operator(_) => {}
        }
    }

    fn put_enclosed(&mut self, [open, close]: [u8; 2], written: &[u8]) {
        self.out.push(open);
        self.out.extend_from_slice(written);
        self.out.push(close);
    }

    fn save(&mut self) {
        self.saved.push(self.font);
        // One level is kept for the page that draws its annotations after this.
        if self.saved.len() >= MAX_SAVED {
            self.importer.flaw("a page nests its graphics too deeply", EXPORT_AS_PDF_A);
        }
        self.keep(&[], b"q");
    }

    fn restore(&mut self) {
        if let Some(font) = self.saved.pop() {
            self.font = font;
            self.keep(&[], b"Q");
        }
    }

    fn find(&self, category: &str, name: Option<&Token<'_>>) -> Result<&'s Object> {
        self.resources.find(self.importer.source, category, name)
    }

    fn use_resource(
        &mut self,
        category: &'static str,
        name: Option<&Token<'_>>,
        operator: &[u8],
        import: impl FnOnce(&mut Importer<'s>, &'s Object) -> Result<Object>,
    ) -> Result<()> {
        let theirs = self.find(category, name)?;
        put!(&mut self.out, self.resources.adopt(category, (name, theirs), || import(self.importer, theirs))?, " ");
        self.keep(&[], operator);
        Ok(())
    }

    fn set_color_space(&mut self, operands: &[Token<'_>], operator: &[u8]) -> Result<()> {
        let Some(&Token::Name(name @ (b"DeviceGray" | b"DeviceRGB" | b"DeviceCMYK" | b"Pattern"))) = operands.last()
        else {
            return self.use_resource("ColorSpace", operands.last(), operator, Importer::color_space);
        };
        self.resources.uses_cmyk |= name == b"DeviceCMYK";
        put!(&mut self.out, Name(name), " ");
        self.keep(&[], operator);
        Ok(())
    }

    fn set_color(&mut self, operands: &[Token<'_>], operator: &[u8]) -> Result<()> {
        let [components @ .., pattern @ Token::Name(_)] = operands else {
            self.keep(operands, operator);
            return Ok(());
        };
        components.iter().for_each(|&component| self.put_operand(component, false));
        let inherited = self.resources.theirs;
        self.use_resource("Pattern", Some(pattern), operator, |importer, theirs| importer.pattern(theirs, inherited))
    }

    fn set_font(&mut self, operands: &[Token<'_>]) -> Result<()> {
        self.put_font(operands.first(), self.find("Font", operands.first())?)?;
        self.keep(operands.get(1..).unwrap_or_default(), b"Tf");
        Ok(())
    }

    fn put_font(&mut self, name: Option<&Token<'_>>, theirs: &'s Object) -> Result<()> {
        let (font, id) = self.importer.font(theirs, self.resources.theirs)?;
        self.font = Some(font);
        put!(&mut self.out, self.resources.adopt("Font", (name, theirs), || Ok(id.into()))?, " ");
        Ok(())
    }

    fn set_graphics_state(&mut self, operands: &[Token<'_>]) -> Result<()> {
        let (source, inherited) = (self.importer.source, self.resources.theirs);
        let state = source.as_dictionary(self.find("ExtGState", operands.last())?);
        let mut font = state.into_iter().flat_map(|state| source.list(state, "Font"));
        if let Some((font, Ok(size))) = font.next().zip(font.next().map(Object::as_float)) {
            self.put_font(None, font)?;
            put!(&mut self.out, size, " Tf\n");
        }
        self.use_resource("ExtGState", operands.last(), b"gs", |importer, theirs| {
            importer.graphics_state(theirs, inherited)
        })
    }

    fn draw_xobject(&mut self, operands: &[Token<'_>]) -> Result<()> {
        let (source, inherited) = (self.importer.source, self.resources.theirs);
        let stream =
            self.find("XObject", operands.last())?.as_stream().map_err(|_| damaged("an XObject has no data"))?;
        match source.name(&stream.dict, "Subtype") {
            _ if self.importer.layers.hide(source, source.get(&stream.dict, "OC"))? => Ok(()),
            b"Image" => self.use_resource("XObject", operands.last(), b"Do", |importer, _| importer.image(stream)),
            // PostScript for a printer to run, which no viewer shows.
            b"PS" => Ok(()),
            _ => self.use_resource("XObject", operands.last(), b"Do", |importer, _| importer.form(stream, inherited)),
        }
    }

    /// It becomes an XObject, so that there is one way to check a picture.
    fn draw_inline_image(&mut self, operands: &[Token<'_>], lexer: &mut Lexer<'_>) -> Result<()> {
        let entries = lexer::dictionary(&mut operands.iter().copied(), 4);
        let image = self.importer.inline_image(entries, lexer, self.resources.theirs)?;
        if self.hidden == 0 {
            put!(&mut self.out, self.resources.add("XObject", image), " Do\n");
        }
        Ok(())
    }

    fn begin_sequence(&mut self, operands: &[Token<'_>]) -> Result<()> {
        let actual_text = operands.windows(2).find(|pair| pair[0] == Token::Name(b"ActualText"));
        let sequence = match (operands, actual_text) {
            ([Token::Name(b"OC"), name], _) => {
                let layer = self.find("Properties", Some(name)).ok();
                if self.importer.layers.hide(self.importer.source, layer)? {
                    Sequence::Hidden
                } else {
                    Sequence::Dropped
                }
            }
            (_, Some(&[_, text @ (Token::Literal(_) | Token::Hex(_))])) if self.hidden == 0 => {
                put!(&mut self.out, "/Span<</ActualText");
                self.put_operand(text, false);
                put!(&mut self.out, ">>BDC\n");
                Sequence::Kept
            }
            _ => Sequence::Dropped,
        };
        self.hidden += usize::from(sequence == Sequence::Hidden);
        self.sequences.push(sequence);
        Ok(())
    }

    fn end_sequence(&mut self) {
        match self.sequences.pop() {
            Some(Sequence::Kept) => self.keep(&[], b"EMC"),
            Some(Sequence::Hidden) => self.hidden -= 1,
            Some(Sequence::Dropped) | None => {}
        }
    }

    fn close_all(&mut self) {
        (0..self.sequences.len()).for_each(|_| self.end_sequence());
        if self.is_in_text {
            self.keep(&[], b"ET");
        }
        (0..self.saved.len()).for_each(|_| self.restore());
    }
}
