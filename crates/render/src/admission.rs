//! Everything that can be decided about a request without its template. It runs before a place in the pool is taken.

use std::time::SystemTime;

use bytes::Bytes;
use crms_base::{Files, Problem, ProblemKind, Result, Violation, abridged};
use crms_ftl::{Language, TimeZone};

use crate::json::Json;
use crate::revision::{invalid, name_fault};
use crate::schema::{MAX_VIOLATIONS, Schema};
use crate::{Format, Kind, Mode, Request, RequestLimits, Revision, Submission};

/// The part of a revision that judges requests. Keep one for each revision; threads can share it.
#[derive(Debug)]
pub struct Admission {
    kind: Kind,
    pub(crate) language: Language,
    time_zone: TimeZone,
    schema: Option<Schema>,
}

impl Admission {
    /// Reads the settings and the schema, in bounded time. The source is not looked at.
    pub fn new(revision: &Revision) -> Result<Self> {
        revision.settings.csv.validate()?;
        if revision.settings.invoice.is_some() && revision.kind != Kind::Document {
            let detail = format!("a {} template cannot make e-invoices", revision.kind);
            return Err(invalid(detail, "Use the kind DOCUMENT, or remove [invoice] from the settings"));
        }
        Ok(Self {
            kind: revision.kind,
            language: Language::parse(revision.settings.language.as_deref().unwrap_or("en-US"))?,
            time_zone: TimeZone::parse(revision.settings.time_zone.as_deref().unwrap_or("UTC"))?,
            schema: revision.schema.as_deref().map(Schema::compile).transpose()?,
        })
    }

    /// About how many bytes it holds. A short schema can compile to megabytes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.schema.as_ref().map_or(0, Schema::size)
    }

    /// Checks a request and fills in what it leaves open. The time that this takes is bounded by the payload's size.
    pub fn admit(&self, submission: Submission, limits: &RequestLimits) -> Result<Request> {
        let (format, mode, language, time_zone) = self.choices(&submission)?;
        let Submission { payload, attachments, allow_clipped, .. } = submission;

        let mut violations = match (payload.len(), limits.payload_max_bytes) {
            (size, limit) if size > limit => {
                vec![violation(
                    "payload-too-large",
                    "",
                    format!("the payload is larger than the limit of {limit} bytes"),
                )]
            }
            _ => self.payload_violations(&payload),
        };
        let attachments = gather(attachments, limits, &mut violations);
        if !violations.is_empty() {
            return Err(rejection(violations));
        }
        Ok(Request {
            format,
            mode,
            language: language.as_ref().unwrap_or(&self.language).as_str().to_owned(),
            time_zone: time_zone.as_ref().unwrap_or(&self.time_zone).as_str().to_owned(),
            payload,
            attachments,
            max_data_url: limits.attachments_max_bytes,
            allow_clipped: allow_clipped && mode == Mode::Preview,
            time: SystemTime::now(),
            document_id: None,
        })
    }

    /// Checks all but the payload and the attachments, which is what the items of a batch share, and gives the format.
    pub fn admit_choices(&self, submission: &Submission) -> Result<Format> {
        self.choices(submission).map(|(format, ..)| format)
    }

    fn choices(&self, submission: &Submission) -> Result<(Format, Mode, Option<Language>, Option<TimeZone>)> {
        let Submission { format, language, time_zone, .. } = submission;
        let format = format.as_deref().map_or(Ok(self.kind.default_format()), |name| self.format(name))?;
        let mode = submission.mode()?;
        if (mode, format) == (Mode::Final, Format::Markup) {
            return Err(Problem::new(
                ProblemKind::FormatUnsupported,
                "markup is not a finished format, so never FINAL",
            )
            .with_hint(format!("Ask for {}", self.kind.default_format())));
        }
        let language = language.as_deref().map(Language::parse).transpose()?;
        Ok((format, mode, language, time_zone.as_deref().map(TimeZone::parse).transpose()?))
    }

    fn format(&self, name: &str) -> Result<Format> {
        let format = name.parse()?;
        if format == Format::Markup || self.kind.formats().contains(&format) {
            return Ok(format);
        }
        Err(Problem::new(ProblemKind::FormatUnsupported, format!("a {} template cannot give {format}", self.kind))
            .with_hint(format!("Ask for {}", self.kind.default_format())))
    }

    pub(crate) fn payload_violations(&self, text: &str) -> Vec<Violation> {
        match Json::parse(text) {
            Err(fault) => vec![violation("payload-malformed", "", format!("the payload is not valid JSON: {fault}"))],
            Ok(payload) if payload.position("crms").is_some() => {
                vec![violation("payload-key-reserved", "/crms", "the key crms is reserved; give it another name")]
            }
            Ok(payload @ Json::Object(_)) => {
                self.schema.as_ref().map_or_else(Vec::new, |schema| schema.violations(&payload, text))
            }
            Ok(_) => {
                vec![violation("payload-not-object", "", "the payload must be a JSON object, as in {\"items\": […]}")]
            }
        }
    }
}

fn gather(attachments: Vec<(String, Bytes)>, limits: &RequestLimits, violations: &mut Vec<Violation>) -> Files {
    let mut files = Files::new();
    let (size, limit) =
        (attachments.iter().map(|(_, content)| content.len()).sum::<usize>(), limits.attachments_max_bytes);
    if size > limit {
        let detail = format!("the attachments together are larger than the limit of {limit} bytes");
        violations.push(violation("attachments-too-large", "attachments", detail));
    }
    let (count, limit) = (attachments.len(), limits.attachments_max_count);
    if count > limit {
        let detail = format!("there are {count} attachments; the limit is {limit}");
        violations.push(violation("attachments-too-many", "attachments", detail));
        return files;
    }
    for (index, (name, content)) in attachments.into_iter().enumerate() {
        let fault = match name_fault(&name) {
            Some(why) => Some(("attachment-name-invalid", why)),
            None => files.contains_key(&name).then_some(("attachment-name-duplicate", "is used twice")),
        };
        match fault {
            Some((key, why)) => {
                let detail = format!("the attachment name {} {why}", abridged(&name));
                violations.push(violation(key, &format!("attachments/{index}/name"), detail));
            }
            None => drop(files.insert(name, content)),
        }
    }
    files
}

fn violation(key: &str, path: &str, detail: impl Into<String>) -> Violation {
    Violation { key: key.to_owned(), path: path.to_owned(), detail: detail.into() }
}

fn rejection(mut violations: Vec<Violation>) -> Problem {
    violations.truncate(MAX_VIOLATIONS);
    let mut problem = Problem::payload_rejected(violations);
    if problem.violations.len() == MAX_VIOLATIONS {
        problem.detail = format!("the payload has at least {MAX_VIOLATIONS} faults; no more are listed");
    }
    problem
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;

    const LIMITS: RequestLimits =
        RequestLimits { payload_max_bytes: 12, attachments_max_count: 2, attachments_max_bytes: 4 };

    fn faults(payload: &str, attachments: &[(&str, &'static str)]) -> Vec<String> {
        let attachments = attachments.iter().map(|&(name, content)| (name.to_owned(), content.into())).collect();
        let submission = Submission { payload: payload.to_owned(), attachments, ..Submission::default() };
        let refusal = Admission::new(&Revision::default()).unwrap().admit(submission, &LIMITS).err();
        refusal.iter().flat_map(|problem| &problem.violations).map(|v| format!("{} {}", v.key, v.path)).collect()
    }

    #[test]
    fn a_request_may_reach_each_limit_but_not_pass_it() {
        assert_eq!(faults(r#"{"a": 12345}"#, &[("a", "12"), ("b", "34")]), [""; 0]);
        assert_eq!(faults(r#"{"a": 123456}"#, &[]), ["payload-too-large "]);
        assert_eq!(faults("{}", &[("a", "12"), ("b", "345")]), ["attachments-too-large attachments"]);
        assert_eq!(faults("{}", &[("a", ""), ("b", ""), ("c", "")]), ["attachments-too-many attachments"]);
    }

    #[test]
    fn the_payload_is_an_object_without_the_reserved_key() {
        assert_eq!(faults("[]", &[]), ["payload-not-object "]);
        assert_eq!(faults("{", &[]), ["payload-malformed "]);
        assert_eq!(faults(r#"{"crms": 1}"#, &[]), ["payload-key-reserved /crms"]);
    }

    #[test]
    fn attachments_have_distinct_names() {
        assert_eq!(faults("{}", &[("a", ""), ("a", "")]), ["attachment-name-duplicate attachments/1/name"]);
        assert_eq!(faults("{}", &[("", "")]), ["attachment-name-invalid attachments/0/name"]);
    }

    #[test]
    fn the_request_overrides_the_settings_and_they_the_defaults() {
        let admit = |settings, language: Option<&str>| {
            let submission =
                Submission { language: language.map(Into::into), payload: "{}".into(), ..Submission::default() };
            let admission = Admission::new(&Revision { settings, ..Revision::default() }).unwrap();
            let request = admission.admit(submission, &LIMITS).unwrap();
            format!("{} {} {}", request.format, request.language, request.time_zone)
        };
        let german =
            Settings { language: Some("de-DE".into()), time_zone: Some("Europe/Berlin".into()), ..Settings::default() };
        assert_eq!(admit(Settings::default(), None), "PDF en-US UTC");
        assert_eq!(admit(german.clone(), None), "PDF de-DE Europe/Berlin");
        assert_eq!(admit(german, Some("fr-FR")), "PDF fr-FR Europe/Berlin");
    }
}
