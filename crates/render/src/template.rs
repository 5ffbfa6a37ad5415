//! A compiled revision, and the way from a request through markup to a format's bytes.

mod preview;

use std::borrow::Cow;

use crms_base::{Budget, Files, Problem, ProblemKind, Resources, Result, Warnings};
use crms_ftl::{Escaping, Language, Messages, Options, Payload, TimeZone};
use crms_style::{SheetCache, StyleContext};
use crms_word::{Origins, Packager};

pub use self::preview::Preview;
use crate::additions::ImportCache;
use crate::invoice::{self, InvoiceSettings, InvoiceXml};
use crate::revision::validate_assets;
use crate::{
    Admission, CsvSettings, Format, Kind, PdfSettings, Profile, Rendered, Report, Request, Revision, helpers, html,
    pdf, table,
};

/// What a preview prints as `crms.documentId`. It takes the room of a real one, so the pages break alike.
const NO_DOCUMENT_ID: &str = "00000000-0000-0000-0000-000000000000";

/// A revision that is ready to render any number of requests, on any thread.
pub struct Template {
    kind: Kind,
    source: Source,
    /// For a `WORD` template, whose tags have been moved: where the author wrote them.
    origins: Origins,
    messages: Messages,
    assets: Files,
    pdf: PdfSettings,
    csv: CsvSettings,
    invoice: Option<InvoiceSettings>,
    packager: Packager,
    /// The style sheets that it has written before, which are nearly always the same.
    sheets: SheetCache,
    imports: ImportCache,
}

enum Source {
    Finished(String),
    FreeMarker(crms_ftl::Template),
}

impl Template {
    /// Reads every part of a revision. One that passes is fit to be stored.
    pub fn compile(revision: Revision, budget: &Budget) -> Result<Self> {
        let revision = revision.import(budget)?;
        let admission = Admission::new(&revision)?;
        validate_assets(&revision.assets)?;
        let compile = |source: &str, escaping| crms_ftl::Template::compile(source, escaping, budget);
        let (mut origins, mut packager) = (Origins::default(), Packager::default());
        let source = match revision.kind {
            _ if revision.finished => Source::Finished(revision.source),
            Kind::Document => Source::FreeMarker(compile(&revision.source, Escaping::Xhtml)?),
            Kind::Table => Source::FreeMarker(compile(&revision.source, Escaping::Xml)?),
            Kind::Word => {
                let prepared = crms_word::prepare(revision.source.trim_start_matches('\u{feff}'), budget)?;
                (origins, packager) = (prepared.origins, Packager::new(&prepared.text, &revision.assets, budget)?);
                Source::FreeMarker(compile(&prepared.text, Escaping::Xml).map_err(|problem| origins.explain(problem))?)
            }
        };
        let messages = revision.messages.iter().map(|(language, json)| (language.as_str(), json.as_str()));
        let messages = Messages::compile(messages, &admission.language, budget)?;
        let violations = revision.sample.map_or_else(Vec::new, |sample| admission.payload_violations(&sample));
        if let Some(first) = violations.first() {
            let detail = format!("the sample would be rejected as a payload: {}", first.detail);
            let mut problem = Problem::new(ProblemKind::RevisionInvalid, detail);
            problem.violations = violations;
            return Err(problem.with_hint("Correct the sample or the schema"));
        }
        Ok(Self {
            kind: revision.kind,
            source,
            origins,
            messages,
            assets: revision.assets,
            pdf: revision.settings.pdf,
            csv: revision.settings.csv,
            invoice: revision.settings.invoice,
            packager,
            sheets: SheetCache::default(),
            imports: ImportCache::default(),
        })
    }

    /// Makes the document that an admitted request asks for.
    pub fn render(&self, request: &Request, profile: &Profile, budget: &Budget) -> Result<Rendered> {
        let warnings = Warnings::default();
        let (request, xml) = invoice::complete(self.invoice, request, budget, &warnings)?;
        let markup = self.write_markup(&request, profile, budget, None)?;
        let bytes = self.write_format(markup, xml, &request, profile, budget, &warnings)?;
        Ok(Rendered { bytes: bytes.into(), warnings: warnings.into_vec() })
    }

    /// What it does with each of the payload's paths.
    pub fn uses(&self) -> std::collections::BTreeMap<String, crms_ftl::Use> {
        match &self.source {
            Source::Finished(_) => Default::default(),
            Source::FreeMarker(template) => template.uses(),
        }
    }

    /// Lists the variables, and looks for what an author may not mean, in the source and in the rendered sample.
    pub fn check(&self, sample: Option<&Request>, profile: &Profile, budget: &Budget) -> Result<Report> {
        let warnings = Warnings::default();
        let variables = match &self.source {
            Source::Finished(_) => Vec::new(),
            Source::FreeMarker(template) => {
                template.lint(&warnings);
                template.variables()
            }
        };
        let render = |request| {
            let (request, xml) = invoice::complete(self.invoice, request, budget, &warnings)?;
            let markup = self.write_markup(&request, profile, budget, Some(&warnings))?;
            self.write_format(markup, xml, &request, profile, budget, &warnings).map(|bytes| bytes.len())
        };
        let sample_size = sample.map(render).transpose()?;
        Ok(Report { variables, warnings: warnings.into_vec(), sample_size })
    }

    /// Runs the template; with `checks`, it also reports values that print in a surprising way.
    fn write_markup(
        &self,
        request: &Request,
        profile: &Profile,
        budget: &Budget,
        checks: Option<&Warnings>,
    ) -> Result<Cow<'_, str>> {
        let template = match &self.source {
            _ if request.format == Format::Xml => return Ok(Cow::default()),
            Source::Finished(markup) => return budget.check_output(markup.len()).map(|()| markup.into()),
            Source::FreeMarker(template) => template,
        };
        let payload = Payload::parse(&request.payload, budget)?;
        let tenant = profile.data.as_deref().map(|data| Payload::parse(data, budget)).transpose()?;
        let options = Options {
            language: Language::parse(&request.language)?,
            time_zone: TimeZone::parse(&request.time_zone)?,
            now: Some(request.time),
            machine_form: self.kind == Kind::Table,
            mode: request.mode.name(),
            document_id: Some(request.document_id.as_deref().unwrap_or(NO_DOCUMENT_ID)),
            tenant: tenant.as_ref(),
            messages: Some(&self.messages),
            functions: &helpers::FUNCTIONS,
            warnings: checks,
        };
        template.render(&payload, &options, budget).map(Cow::Owned).map_err(|problem| self.origins.explain(problem))
    }

    fn write_format(
        &self,
        markup: Cow<'_, str>,
        xml: Option<InvoiceXml>,
        request: &Request,
        profile: &Profile,
        budget: &Budget,
        warnings: &Warnings,
    ) -> Result<Vec<u8>> {
        let resources = Resources {
            assets: &self.assets,
            tenant_assets: &profile.assets,
            attachments: &request.attachments,
            max_data_url: request.max_data_url,
        };
        match request.format {
            Format::Markup => Ok(markup.into_owned().into_bytes()),
            Format::Xml => invoice::write(xml, request, budget),
            Format::Html => {
                html::write(&markup, &request.language, resources, budget, warnings).map(String::into_bytes)
            }
            Format::Xlsx | Format::Csv | Format::Ods => table::write(&markup, request, &self.csv, budget, warnings),
            Format::Docx => self.packager.write(&markup, resources, budget, warnings),
            Format::Pdf => pdf::write(
                markup,
                request,
                self.pdf,
                xml,
                &self.imports,
                StyleContext { resources, sheets: &self.sheets, budget, warnings },
            ),
        }
    }
}
