//! What every stage of a render shares: the budget, problems, warnings, resources, and the reading of text.

mod bic;
mod budget;
mod color;
mod metadata;
mod problem;
mod problem_kind;
mod recent;
mod resources;
mod syntax;
mod text;
mod warning;

pub use bic::is_bic;
pub use budget::{Budget, Cancellation, Limits};
pub use color::Color;
pub use metadata::Metadata;
pub use problem::{Position, Problem, ProblemDetails, Result, Violation};
pub use problem_kind::ProblemKind;
pub use recent::Recent;
pub use resources::{Files, Resources, abridged, is_hyperlink};
pub use syntax::{json_fault, toml_fault, with_slip};
pub use text::decode_text;
pub use warning::{Warning, Warnings};
