//! The state of one import, and the copying of objects that hold nothing but data.

use crms_base::{Problem, Result};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use rustc_hash::FxHashMap;

use super::font::Fonts;
use super::layers::Layers;
use super::source::{Source, identity};
use super::{Findings, Flaw};
use crate::syntax::MAX_STRING;

/// Levels of forms, patterns, arrays and dictionaries within each other. A cycle ends here too.
pub const MAX_DEPTH: usize = 64;

/// The longest name that PDF/A allows, in bytes.
pub const MAX_NAME: usize = 127;

pub const EXPORT_AS_PDF_A: &str = "Export the file as PDF/A";

/// The only entries that are ever copied. None leads to an action, a file or metadata, or is forbidden by PDF/A.
#[rustfmt::skip]
const PLAIN_KEYS: &[&str] = &[
    // Fonts, their descriptors, programs, encodings and CMaps.
    "Subtype", "BaseFont", "FirstChar", "LastChar", "Widths", "Encoding", "BaseEncoding", "Differences", "ToUnicode",
    "FontMatrix", "CIDSystemInfo", "Registry", "Ordering", "Supplement", "CIDToGIDMap", "DW", "W", "DW2", "W2",
    "CMapName", "WMode", "UseCMap", "FontName", "Flags", "FontBBox", "ItalicAngle", "Ascent", "Descent", "CapHeight",
    "StemV", "MissingWidth", "FontFile", "FontFile2", "FontFile3", "Length1", "Length2", "Length3",
    // Images and the parameters of filters.
    "Width", "Height", "BitsPerComponent", "Decode", "ImageMask", "Matte", "SMaskInData", "Predictor", "Colors",
    "Columns", "Rows", "K", "EndOfLine", "EncodedByteAlign", "EndOfBlock", "BlackIs1", "JBIG2Globals", "ColorTransform",
    // Functions and colour spaces.
    "FunctionType", "Domain", "Range", "Size", "BitsPerSample", "Encode", "C0", "C1", "N", "Functions", "Bounds",
    "WhitePoint", "BlackPoint", "Gamma", "Matrix",
    // Shadings and patterns.
    "ShadingType", "Background", "BBox", "AntiAlias", "Coords", "Function", "Extend", "BitsPerCoordinate",
    "BitsPerFlag", "VerticesPerRow", "PatternType", "PaintType", "TilingType", "XStep", "YStep",
    // Graphics states.
    "LW", "LC", "LJ", "ML", "D", "OP", "op", "FL", "SM", "SA", "CA", "ca", "AIS", "TK",
];

/// Builds our objects from those of a source.
pub struct Importer<'s> {
    pub source: Source<'s>,
    pub catalog: &'s Dictionary,
    pub layers: Layers,
    pub fonts: Fonts<'s>,
    /// The colour space that stands for DeviceCMYK, once it is needed.
    pub cmyk: Option<Object>,
    pub objects: Document,
    pub findings: Findings,
    /// What streams of the source have become, by their role and identity.
    imported: FxHashMap<(&'static str, usize), Object>,
    depth: usize,
}

impl<'s> Importer<'s> {
    pub fn new(source: Source<'s>) -> Result<Self> {
        let catalog = source.catalog()?;
        let (fonts, cmyk, objects, findings, imported, depth) = Default::default();
        Ok(Self {
            source,
            catalog,
            layers: Layers::read(source, catalog),
            fonts,
            cmyk,
            objects,
            findings,
            imported,
            depth,
        })
    }

    /// Notes something that PDF/A forbids.
    pub fn flaw(&mut self, cause: impl Into<String>, cure: &'static str) {
        self.findings.against_archiving.get_or_insert_with(|| Flaw { cause: cause.into(), cure });
    }

    /// Notes something that is left out.
    pub fn omit(&mut self, what: &'static str) {
        if !self.findings.omissions.contains(&what) {
            self.findings.omissions.push(what);
        }
    }

    pub fn add(&mut self, object: impl Into<Object>) -> ObjectId {
        self.objects.add_object(object)
    }

    /// Runs a step that may lead back to itself.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Problem::limit_exceeded("levels of forms and other objects within each other", MAX_DEPTH));
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    /// Imports a stream in some role, unless that has been done.
    pub fn once(
        &mut self,
        role: &'static str,
        stream: &'s Stream,
        import: impl FnOnce(&mut Self) -> Result<Object>,
    ) -> Result<Object> {
        if let Some(known) = self.imported.get(&(role, identity(stream))) {
            return Ok(known.clone());
        }
        let imported = self.nested(import)?;
        self.imported.insert((role, identity(stream)), imported.clone());
        Ok(imported)
    }

    /// Copies data. Only streams stay indirect objects.
    pub fn plain(&mut self, object: &'s Object) -> Result<Object> {
        self.source.spend(size_of::<Object>())?;
        Ok(match self.source.resolve(object) {
            Object::Name(name) => Object::Name(lawful_name(name)),
            Object::Array(items) => {
                Object::Array(self.nested(|importer| items.iter().map(|item| importer.plain(item)).collect())?)
            }
            Object::Dictionary(entries) => self.nested(|importer| importer.plain_entries(entries))?.into(),
            Object::Stream(stream) => self.once("data", stream, |importer| {
                let entries = importer.plain_entries(&stream.dict)?;
                importer.add_stream(entries, stream)
            })?,
            string @ Object::String(bytes, _) => {
                self.check_string(bytes);
                self.source.spend(bytes.len()).map(|()| string.clone())?
            }
            other => other.clone(),
        })
    }

    pub fn plain_entries(&mut self, from: &'s Dictionary) -> Result<Dictionary> {
        self.source.budget.charge(from.len())?;
        let known = from.iter().filter(|(key, _)| PLAIN_KEYS.iter().any(|plain| plain.as_bytes() == *key));
        let mut entries = Dictionary::new();
        for (key, value) in known {
            entries.set(key.clone(), self.plain(value)?);
        }
        Ok(entries)
    }

    /// Adds a stream with our entries and the data of theirs, which is packed anew only if it has to be.
    pub fn add_stream(&mut self, mut entries: Dictionary, theirs: &'s Stream) -> Result<Object> {
        let source = self.source;
        let mut filters = source.filters(&theirs.dict)?;
        let (mut names, mut parameters) = (Vec::new(), Vec::new());
        let last_forbidden = filters.iter().rposition(|filter| !filter.is_allowed);
        let data = if last_forbidden.is_some() || filters.is_empty() {
            let undone: Vec<_> = filters.drain(..last_forbidden.map_or(0, |last| last + 1)).collect();
            names.push("FlateDecode".into());
            parameters.push(Object::Null);
            crate::deflate::deflate(&source.undo(&undone, &theirs.content)?.plain, source.budget)?
        } else {
            source.spend(theirs.content.len()).map(|()| theirs.content.clone())?
        };
        for filter in filters {
            names.push(filter.name.into());
            parameters
                .push(filter.parameters.map_or(Ok(Object::Null), |from| self.plain_entries(from).map(Into::into))?);
        }
        let one_or_all = |mut items: Vec<Object>| if items.len() == 1 { items.remove(0) } else { Object::Array(items) };
        entries.set("Filter", one_or_all(names));
        if !parameters.iter().all(Object::is_null) {
            entries.set("DecodeParms", one_or_all(parameters));
        }
        Ok(self.add(Stream::new(entries, data)).into())
    }

    pub fn check_string(&mut self, bytes: &[u8]) {
        if bytes.len() > MAX_STRING {
            self.flaw(format!("it has a string of more than {MAX_STRING} bytes"), EXPORT_AS_PDF_A);
        }
    }
}

/// PDF/A wants names short and in UTF-8. Those that are not are mostly Latin-1.
pub fn lawful_name(name: &[u8]) -> Vec<u8> {
    let name = &name[..name.len().min(2 * MAX_NAME)];
    let text = str::from_utf8(name).map_or_else(|_| name.iter().copied().map(char::from).collect(), str::to_owned);
    text[..text.floor_char_boundary(MAX_NAME)].replace('\0', "").into_bytes()
}
