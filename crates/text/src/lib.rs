//! Fonts, fallback, shaping, line break opportunities and hyphenation. It knows Unicode and OpenType, but no CSS.

mod bidi;
mod builtin;
mod font;
mod language;
mod line_break;
mod shape;

pub use bidi::{Levels, visual_order};
pub use builtin::Family;
pub use font::{Font, FontMetrics, Glyph, Instance, Outline, OutlinePoint, Synthesis};
pub use language::{Hyphenation, Language};
pub use line_break::break_opportunities;
pub use shape::{Choice, Feature, FontLoader, ShapedRun, ShapedText, Shaper, SmallCaps, Stretch, TextStyle};
