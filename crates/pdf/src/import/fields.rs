//! Form fields (12.7). Their values come along only as the file draws them.

use crms_base::{Result, abridged};
use crms_graphics::Rect;
use lopdf::{Dictionary, Object, Stream, decode_text_string};

use super::importer::Importer;
use super::invalid;
use super::lexer::Lexer;

pub const FLATTEN: &str = "Open the PDF in a viewer and print it to a new PDF";

impl<'s> Importer<'s> {
    pub fn form_dictionary(&self) -> Option<&'s Dictionary> {
        self.source.dictionary(self.catalog, "AcroForm")
    }

    /// Refuses a form field whose value a viewer would draw by itself, as it would be missing from our page.
    pub fn check_field(&mut self, widget: &'s Dictionary, appearance: Option<&'s Stream>, rect: Rect) -> Result<()> {
        let source = self.source;
        let inherited = |key| source.ancestry(widget).find_map(|field| source.get(field, key));
        if !widget.has(b"AP") && source.dictionary(widget, "MK").is_some_and(|look| !look.is_empty()) {
            self.omit("has form fields whose frames and captions only a viewer draws, which are left out");
        }
        let Some(value) = inherited("V") else { return Ok(()) };
        let is_drawn = match inherited("FT").and_then(|kind| kind.as_name().ok()).unwrap_or_default() {
            b"Sig" => {
                self.omit("is signed, and its signature is left out");
                true
            }
            _ if rect.width == 0.0 || rect.height == 0.0 => true,
            b"Btn" => {
                // Of a group of radio buttons, only that which has a look for the value is on.
                let states = source.dictionary(widget, "AP").and_then(|looks| source.dictionary(looks, "N"));
                let value = value.as_name().unwrap_or(b"Off");
                let state = source.name(widget, "AS");
                let is_on = value != b"Off" && (state == value || states.is_none_or(|states| states.has(value)));
                !is_on || appearance.is_some() && (state == value || state.is_empty())
            }
            b"Ch" => {
                // An option may be a pair of its value and its label.
                let options = inherited("Opt").and_then(|options| options.as_array().ok()).into_iter().flatten();
                let mut pairs = options.filter_map(|option| source.resolve(option).as_array().ok());
                let label = pairs.find(|pair| text(pair.first()) == text(Some(value))).and_then(|pair| pair.get(1));
                self.shows(appearance, &text(label.or(Some(value))))?
            }
            _ => self.shows(appearance, &text(Some(value)))?,
        };
        if is_drawn {
            return Ok(());
        }
        let name = abridged(&text(inherited("T")));
        Err(invalid(format!("the form field {name} is filled in, but its value is not drawn in the file"), FLATTEN))
    }

    /// If the file asks viewers to draw its fields anew, an appearance may be stale, and must spell out the value.
    fn shows(&self, appearance: Option<&'s Stream>, value: &str) -> Result<bool> {
        let source = self.source;
        if value.trim().is_empty() {
            return Ok(true);
        }
        let Some(appearance) = appearance else { return Ok(false) };
        let (data, mut operands, mut shown) = (source.unpack(appearance)?.plain, Vec::new(), Vec::new());
        let (mut lexer, mut draws_form) = (Lexer::new(&data), false);
        while let Some(operator) = lexer.operation(&mut operands)? {
            draws_form |= operator == b"Do";
            shown.extend(operands.iter().filter_map(|operand| operand.string()).flatten());
        }
        if !self.form_dictionary().is_some_and(|form| source.is_true(form, "NeedAppearances")) {
            return Ok(draws_form || !shown.is_empty());
        }
        // Other characters are spelled as the font pleases.
        let expected = Vec::from_iter(value.bytes().filter(u8::is_ascii_alphanumeric));
        shown.retain(u8::is_ascii_alphanumeric);
        Ok(!expected.is_empty() && shown == expected)
    }
}

pub fn text(value: Option<&Object>) -> String {
    match value {
        Some(Object::Array(choices)) => choices.iter().filter_map(|choice| decode_text_string(choice).ok()).collect(),
        Some(Object::Stream(_)) => "…".to_owned(),
        _ => value.and_then(|value| decode_text_string(value).ok()).unwrap_or_default(),
    }
}
