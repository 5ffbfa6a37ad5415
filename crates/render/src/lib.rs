//! CRMS as a library: a FreeMarker template and JSON in, a PDF or another document out. It touches no file, network or
//! database, and its fonts are built in.
//!
//! ```
//! use crms_render::{Revision, Submission, render};
//!
//! let revision = Revision::new("<h1>Invoice</h1><p>${customer} owes ${crms.money(total, 'EUR')}.</p>");
//! let payload = r#"{"customer": "Müller & Söhne", "total": 1234.5}"#.into();
//! let pdf = render(revision, Submission { payload, ..Submission::default() })?.bytes;
//!
//! assert!(pdf.starts_with(b"%PDF-"));
//! # Ok::<(), crms_render::Problem>(())
//! ```
//!
//! A [`Revision`] also holds assets, messages, settings and a schema, and [`read_folder`] makes one of a template
//! folder's files. The [`Submission`] chooses the format and the language, and brings attachments. Every refusal is a
//! [`Problem`], with the key that the server would answer.
//!
//! # Many documents
//!
//! An [`Admission`] checks a request, and a [`Template`] renders it. Make both once for a revision: threads can share
//! them, and the template keeps its compiled style sheets. This way also takes a tenant's [`Profile`] and other limits.
//!
//! ```
//! use crms_render::{Admission, Budget, Profile, RequestLimits, Revision, Submission, Template};
//!
//! let revision = Revision::new("<p>${customer} owes ${crms.money(total, 'EUR')}</p>");
//! let admission = Admission::new(&revision)?;
//! let template = Template::compile(revision, &Budget::default())?;
//!
//! for (payload, expected) in [
//!     (r#"{"customer": "Müller & Söhne", "total": 1234.5}"#, "<p>Müller &amp; Söhne owes €1,234.50</p>"),
//!     (r#"{"customer": "Ann", "total": 7}"#, "<p>Ann owes €7.00</p>"),
//! ] {
//!     let submission = Submission { format: Some("HTML".into()), payload: payload.into(), ..Submission::default() };
//!     let request = admission.admit(submission, &RequestLimits::default())?;
//!     let document = template.render(&request, &Profile::default(), &Budget::default())?;
//!     assert!(document.bytes.ends_with(expected.as_bytes()));
//! }
//! # Ok::<(), crms_render::Problem>(())
//! ```
//!
//! # Templates of strangers
//!
//! A [`Budget`] bounds one render's time and output, and its clock starts when it is made. A deeply nested template
//! needs more stack than a thread has by default, and only a process can cap memory and contain a crash, so run
//! strangers' templates through `crms-pool`. Seals and the archive are in `crms-service`.

mod additions;
mod admission;
mod embedded;
mod folder;
mod format;
mod helpers;
mod html;
mod invoice;
mod json;
mod pdf;
mod request;
mod revision;
mod schema;
mod table;
mod template;

pub use admission::Admission;
pub use crms_base::{Budget, Cancellation, Files, Limits, Problem, ProblemKind, Result, Warning};
pub use crms_einvoice::{Profile as InvoiceProfile, schema as invoice_schema};
pub use crms_ftl::TimeZone;
pub use crms_pdf::{VolumeCutter, merge};
pub use crms_table::Grid;
pub use folder::{is_part_of_profile, is_part_of_revision, read_folder, read_profile, usual_path, write_folder};
pub use format::{Format, Kind, Mode};
pub use invoice::InvoiceSettings;
pub use request::{Rendered, Report, Request, RequestLimits, Submission};
pub use revision::{ContentHash, PdfSettings, Profile, Revision, Settings};
pub use table::CsvSettings;
pub use template::{Preview, Template};

/// Compiles a revision and makes one document of it, within the default limits and with no tenant's profile.
pub fn render(revision: Revision, submission: Submission) -> Result<Rendered> {
    let request = Admission::new(&revision)?.admit(submission, &RequestLimits::default())?;
    let budget = Budget::default();
    Template::compile(revision, &budget)?.render(&request, &Profile::default(), &budget)
}
