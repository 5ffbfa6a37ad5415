//! Named styles, and the looks that a column's, a row's and a cell's style make together.

use std::fmt;
use std::ops::Index;
use std::rc::Rc;

use crms_base::{Problem, Result, abridged};
use rustc_hash::FxHashMap;

use crate::invalid;
use crate::number_format::NumberFormat;
use crate::value::Value;

/// Excel's limits.
const MAX_LOOKS: usize = 64_000;
const MAX_FORMATS: usize = 200;

const DEFAULT_FONT: &str = "Arial";
/// In tenths of a point.
const DEFAULT_SIZE: u16 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub u32);

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:06X}", self.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    None,
    Thin,
    Medium,
    Thick,
    Double,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Alignment {
    Start,
    Center,
    End,
}

macro_rules! style {
    ($($(#[$doc:meta])* $property:ident: $type:ty,)*) => {
        /// What is `None` is left to the style underneath.
        #[derive(Clone, Default, PartialEq, Eq, Hash)]
        pub(crate) struct Style {
            $($(#[$doc])* pub $property: Option<$type>,)*
        }

        impl Style {
            fn over(&self, under: &Self) -> Self {
                Self { $($property: self.$property.as_ref().or(under.$property.as_ref()).cloned(),)* }
            }
        }
    };
}

style! {
    font: Rc<str>,
    /// In tenths of a point.
    size: u16,
    bold: bool,
    italic: bool,
    underline: bool,
    strike: bool,
    color: Rgb,
    fill: Rgb,
    border_left: Line,
    border_right: Line,
    border_top: Line,
    border_bottom: Line,
    border_color: Rgb,
    align: Alignment,
    valign: Alignment,
    indent: u8,
    wrap: bool,
    /// An index into [`Looks::formats`].
    format: usize,
}

impl Style {
    pub fn borders(&self) -> [(&'static str, Line); 4] {
        let lines = [self.border_left, self.border_right, self.border_top, self.border_bottom];
        std::array::from_fn(|side| (["left", "right", "top", "bottom"][side], lines[side].unwrap_or(Line::None)))
    }

    pub fn font(&self) -> &str {
        self.font.as_deref().unwrap_or(DEFAULT_FONT)
    }

    /// How much wider its text is than that of the default style.
    #[inline]
    pub fn scale(&self) -> f32 {
        let weight = if self.bold == Some(true) { 1.1 } else { 1.0 };
        weight * f32::from(self.size.unwrap_or(DEFAULT_SIZE)) / f32::from(DEFAULT_SIZE)
    }

    /// Whether a text that is too long for its cell goes on over empty ones to the right.
    pub fn spills(&self) -> bool {
        self.wrap != Some(true) && self.align.is_none_or(|align| align == Alignment::Start)
    }

    pub fn points(&self) -> f32 {
        f32::from(self.size.unwrap_or(DEFAULT_SIZE)) / 10.0
    }
}

/// One distinct [`Style`]. The default is the one that sets nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct LookId(pub u32);

/// The look that a value needs unless its styles say otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    /// Without it a line break does not show.
    Wrap,
    Link,
    Format(&'static str),
}

impl Need {
    #[inline]
    pub fn of(value: Value<'_>) -> Option<Self> {
        Some(match value {
            Value::Text(text) if text.as_bytes().contains(&b'\n') => Self::Wrap,
            // The general format shows these as 1.23457E+11.
            Value::Number(number) if number.is_integer && number.integer_digits > 11 => Self::Format("0"),
            Value::Date(_) => Self::Format("yyyy-mm-dd"),
            Value::Time(_) => Self::Format("hh:mm:ss"),
            Value::DateTime(_) => Self::Format("yyyy-mm-dd hh:mm:ss"),
            _ => return None,
        })
    }
}

/// Every look and number format that a workbook uses, each once.
pub(crate) struct Looks {
    pub styles: Vec<Style>,
    pub formats: Vec<NumberFormat>,
    ids: FxHashMap<Style, LookId>,
    named: FxHashMap<String, LookId>,
    by_format: FxHashMap<String, LookId>,
    by_need: Vec<(Need, LookId)>,
    layered: FxHashMap<[LookId; 2], LookId>,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            styles: vec![Style::default()],
            formats: Vec::new(),
            ids: FxHashMap::from_iter([(Style::default(), LookId::default())]),
            named: FxHashMap::default(),
            by_format: FxHashMap::default(),
            by_need: Vec::new(),
            layered: FxHashMap::default(),
        }
    }
}

impl Looks {
    pub fn define(&mut self, name: &str, style: Style) -> Result<()> {
        let id = self.intern(style)?;
        match self.named.insert(name.to_owned(), id) {
            Some(other) if other != id => {
                Err(invalid(format!("the style {} is defined twice", abridged(name)), "Rename one of them"))
            }
            _ => Ok(()),
        }
    }

    /// The style of this name, or the styles that it lists, with later ones over earlier ones.
    pub fn named(&mut self, names: &str) -> Result<LookId> {
        if let Some(id) = self.named.get(names) {
            return Ok(*id);
        }
        names.split_ascii_whitespace().try_fold(LookId::default(), |under, name| {
            let hint = "Define it with <style name=\"…\"/> before the sheet that uses it";
            let unknown = || invalid(format!("there is no style {}", abridged(name)), hint);
            self.layer(under, *self.named.get(name).ok_or_else(unknown)?)
        })
    }

    /// The look that sets nothing but this number format.
    pub fn formatted(&mut self, code: &str) -> Result<LookId> {
        if let Some(id) = self.by_format.get(code) {
            return Ok(*id);
        }
        if code.is_empty() {
            return Ok(LookId::default());
        }
        if self.formats.len() == MAX_FORMATS {
            return Err(Problem::limit_exceeded("different number formats", MAX_FORMATS));
        }
        self.formats.push(NumberFormat::parse(code)?);
        let id = self.intern(Style { format: Some(self.formats.len() - 1), ..Style::default() })?;
        self.by_format.insert(code.to_owned(), id);
        Ok(id)
    }

    pub fn needed(&mut self, need: Need) -> Result<LookId> {
        if let Some((_, id)) = self.by_need.iter().find(|(known, _)| *known == need) {
            return Ok(*id);
        }
        let id = match need {
            Need::Wrap => self.intern(Style { wrap: Some(true), ..Style::default() }),
            Need::Link => self.intern(Style { color: Some(Rgb(0x0563c1)), underline: Some(true), ..Style::default() }),
            Need::Format(code) => self.formatted(code),
        }?;
        self.by_need.push((need, id));
        Ok(id)
    }

    #[inline(always)]
    pub fn layer(&mut self, under: LookId, over: LookId) -> Result<LookId> {
        if under == LookId::default() || over == LookId::default() {
            Ok(LookId(under.0 | over.0))
        } else {
            self.combine(under, over)
        }
    }

    fn combine(&mut self, under: LookId, over: LookId) -> Result<LookId> {
        if let Some(id) = self.layered.get(&[under, over]) {
            return Ok(*id);
        }
        let id = self.intern(self[over].over(&self[under]))?;
        self.layered.insert([under, over], id);
        Ok(id)
    }

    fn intern(&mut self, style: Style) -> Result<LookId> {
        if let Some(id) = self.ids.get(&style) {
            return Ok(*id);
        }
        if self.styles.len() == MAX_LOOKS {
            return Err(Problem::limit_exceeded("different cell styles", MAX_LOOKS));
        }
        let id = LookId(self.styles.len() as u32);
        self.styles.push(style.clone());
        self.ids.insert(style, id);
        Ok(id)
    }
}

impl Index<LookId> for Looks {
    type Output = Style;

    fn index(&self, id: LookId) -> &Style {
        &self.styles[id.0 as usize]
    }
}
