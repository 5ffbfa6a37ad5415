//! The FreeMarker template language, compiled once and run in a sandbox.
//!
//! ```
//! use crms_base::Budget;
//! use crms_ftl::{Escaping, Language, Options, Payload, Template};
//!
//! let budget = Budget::default();
//! let template = Template::compile("<b>${name}</b> ${total?string.currency}", Escaping::Xhtml, &budget)?;
//! let payload = Payload::parse(r#"{"name": "Müller & Söhne", "total": 1234.5}"#, &budget)?;
//! let options = Options { language: Language::parse("de-DE")?, ..Options::default() };
//! assert_eq!(template.render(&payload, &options, &budget)?, "<b>Müller &amp; Söhne</b> 1.234,50\u{A0}€");
//! # Ok::<(), crms_base::Problem>(())
//! ```
//!
//! `syntax` turns a source into a tree, and `interpreter` walks it with the help of `builtins`. They handle `value`s,
//! which `format` and `locale` turn into text and `output` escapes.

mod builtins;
mod cache;
mod check;
mod fault;
mod format;
mod host;
mod interpreter;
mod limits;
mod locale;
mod messages;
mod output;
mod regex;
mod scan;
mod syntax;
mod template;
mod value;

pub use check::Use;
pub use format::NumberWriter;
pub use host::{Argument, Call, HostFunction, Reply};
pub use locale::{Language, TimeZone};
pub use messages::Messages;
pub use template::{Escaping, Options, Payload, Template};
