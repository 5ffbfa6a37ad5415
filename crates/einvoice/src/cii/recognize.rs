//! Telling which profile an invoice follows that somebody else has written.

use crms_base::abridged;
use quick_xml::events::Event;
use quick_xml::name::{Namespace, ResolveResult};
use quick_xml::{NsReader, Reader};
use roxmltree::{Document, Node};

use crate::Profile;

const CII: &str = "urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100";

/// The starts of the namespaces of invoices that Factur-X cannot carry: UBL's two, and that of ZUGFeRD 1.
const OTHER_SYNTAXES: [&str; 3] = [
    "urn:oasis:names:specification:ubl:schema:xsd:Invoice-",
    "urn:oasis:names:specification:ubl:schema:xsd:CreditNote-",
    "urn:ferd:CrossIndustryDocument:",
];

const PATH_OF_IDENTIFIER: [&str; 4] =
    ["CrossIndustryInvoice", "ExchangedDocumentContext", "GuidelineSpecifiedDocumentContextParameter", "ID"];

/// How Factur-X embeds the XML of a profile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guideline {
    /// The name that the XML has in the PDF.
    pub file_name: &'static str,
    /// The profile's name in the XMP.
    pub conformance_level: &'static str,
    /// The version in the XMP.
    pub version: String,
    /// Whether the XML is a whole invoice, and not just some data for booking one.
    pub is_complete: bool,
}

impl Guideline {
    /// The names that are kept for an invoice's XML, because receivers look for them.
    pub const RESERVED_NAMES: [&str; 3] = ["factur-x.xml", "xrechnung.xml", "zugferd-invoice.xml"];

    fn factur_x(conformance_level: &'static str, is_complete: bool) -> Self {
        Self { file_name: "factur-x.xml", conformance_level, version: "1.0".to_owned(), is_complete }
    }

    fn xrechnung(version: &str) -> Self {
        Self {
            file_name: "xrechnung.xml",
            conformance_level: "XRECHNUNG",
            version: version.to_owned(),
            is_complete: true,
        }
    }

    /// From a specification identifier (BT-24).
    fn named(identifier: &str) -> Option<Self> {
        if let Some((_, rest)) = identifier.split_once(":xrechnung_") {
            let version = rest.split('#').next().filter(|version| version.len() < 8 && version.parse::<f32>().is_ok());
            return version.map(Self::xrechnung);
        }
        Some(match identifier.rsplit(':').next()? {
            "minimum" => Self::factur_x("MINIMUM", false),
            "basicwl" => Self::factur_x("BASIC WL", false),
            "basic" => Self::factur_x("BASIC", true),
            "extended" | "extended-ctc-fr" => Self::factur_x("EXTENDED", true),
            // Whatever only narrows the standard, as Peppol does, still follows it.
            _ if identifier.starts_with(Profile::En16931.identifier()) && !identifier.contains("#conformant#") => {
                Profile::En16931.into()
            }
            _ => return None,
        })
    }
}

impl From<Profile> for Guideline {
    fn from(profile: Profile) -> Self {
        match profile {
            Profile::En16931 => Self::factur_x("EN 16931", true),
            Profile::XRechnung => Self::xrechnung("3.0"),
        }
    }
}

/// The guideline of a file that is a Cross Industry Invoice, and nothing for a file that is no invoice at all.
///
/// The error is for an invoice that cannot be embedded, and ends a sentence about the file.
pub fn guideline_of(file: &[u8]) -> Result<Option<Guideline>, String> {
    // In UTF-16 and UTF-32, with a byte order mark or without, the first character has a byte that is 0.
    let is_wide = file.iter().take(4).any(|&byte| byte == 0);
    let narrowed =
        is_wide.then(|| Vec::from_iter(file.iter().copied().take(MAX_WIDE_PROLOG).filter(|&byte| byte != 0)));
    match root_namespace(narrowed.as_deref().unwrap_or(file)) {
        Some(root) if root == CII => {}
        Some(root) if OTHER_SYNTAXES.iter().any(|other| root.starts_with(other)) => {
            return Err("is in UBL or ZUGFeRD 1, but Factur-X carries only a Cross Industry Invoice (CII)".into());
        }
        _ => return Ok(None),
    }
    let text = str::from_utf8(file).ok().filter(|_| !is_wide).ok_or("must be saved as UTF-8")?;
    let document = Document::parse(text).map_err(|fault| malformed(text, &fault))?;
    check_declaration(text)?;
    let identifier = identifier(&document);
    let unknown = || format!("names the guideline {}, which is no profile of Factur-X", abridged(&identifier));
    Guideline::named(identifier.trim()).map(Some).ok_or_else(unknown)
}

/// How far into a file its root is looked for, where the bytes must be copied for that.
const MAX_WIDE_PROLOG: usize = 1 << 17;

/// How much stray text may precede the XML, such as a warning of the program that printed it.
const MAX_STRAY_TEXT: usize = 1024;

/// Forgives what it can: a damaged invoice must be refused, and not passed over as some other file.
fn root_namespace(file: &[u8]) -> Option<String> {
    let file = file.trim_ascii_start();
    let ends_text = |&byte: &u8| byte == b'<' || byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let markup = &file[file.iter().take(MAX_STRAY_TEXT).position(ends_text)?..];
    // Every attachment comes here, so a PDF is told by its first dictionary, and is not decoded.
    if !markup.starts_with(b"<") || markup.starts_with(b"<<") {
        return None;
    }
    let text = String::from_utf8_lossy(markup);
    let mut reader = NsReader::from_str(&text);
    loop {
        match reader.read_resolved_event() {
            Ok((ResolveResult::Bound(Namespace(root)), Event::Start(_) | Event::Empty(_))) => return Some(root.into()),
            Ok((_, Event::Start(root) | Event::Empty(root))) => {
                return (root.local_name().as_ref() == PATH_OF_IDENTIFIER[0]).then(|| CII.into());
            }
            Ok((_, Event::Eof)) => return None,
            Err(_) => return (text.starts_with("<?xml") && text.contains(CII)).then(|| CII.into()),
            Ok(_) => {}
        }
    }
}

fn malformed(text: &str, fault: &roxmltree::Error) -> String {
    let why = match fault {
        roxmltree::Error::DtdDetected => "an invoice may not have a DTD".to_owned(),
        roxmltree::Error::UnexpectedDeclaration(_) if !text.trim_start_matches('\u{feff}').starts_with("<?xml") => {
            "nothing may stand before <?xml, not even a line break".to_owned()
        }
        roxmltree::Error::UnknownToken(place) => format!("there is something at {place} that does not belong there"),
        _ => fault.to_string().chars().take(200).collect(),
    };
    format!("is not well-formed XML: {why}")
}

/// `roxmltree` ignores what the declaration says, but a receiver's parser believes it.
fn check_declaration(text: &str) -> Result<(), String> {
    let Ok(Event::Decl(declaration)) = Reader::from_str(text.trim_start_matches('\u{feff}')).read_event() else {
        return Ok(());
    };
    let encoding = declaration.encoding().and_then(Result::ok);
    if let Some(name) = encoding.filter(|name| !name.eq_ignore_ascii_case("UTF-8")) {
        return Err(format!("declares the encoding {}, but must declare UTF-8 and be saved in it", abridged(&name)));
    }
    let is_known = declaration.version().is_ok_and(|version| matches!(&*version, "1.0" | "1.1"))
        && declaration.standalone().is_none_or(|value| value.is_ok_and(|value| matches!(&*value, "yes" | "no")));
    let fault = r#"is not well-formed XML: it must start with <?xml version="1.0" encoding="UTF-8"?>"#;
    if is_known { Ok(()) } else { Err(fault.into()) }
}

fn identifier(document: &Document<'_>) -> String {
    let element = PATH_OF_IDENTIFIER
        .iter()
        .try_fold(document.root(), |parent, &name| parent.children().find(|child| child.tag_name().name() == name));
    element.iter().flat_map(Node::children).filter(Node::is_text).filter_map(|part| part.text()).collect()
}
