//! A file's bytes, which can be read more than once, and what kind of file they are.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crms_base::{Problem, Result, abridged};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rawzip::{FileReader, RangeReader, ReaderAt};

use crate::json::Layout;
use crate::wording::Hint;
use crate::{Options, invalid};

/// How much of a file decides its kind.
const START: u64 = 64 << 10;
const OLE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A file of records. Its content decides how it is read, never its name.
pub struct Input<'a> {
    pub(crate) bytes: Box<dyn ReaderAt + Send + 'a>,
    pub(crate) length: u64,
}

pub(crate) enum Content {
    Json(Layout),
    Csv,
    Xlsx,
}

impl<'a> Input<'a> {
    /// A file in memory.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { length: bytes.len() as u64, bytes: Box::new(bytes) }
    }

    /// A file on a disk; not a pipe.
    pub fn from_file(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), bytes: Box::new(FileReader::from(file)) })
    }

    pub(crate) fn content(&self, options: &Options) -> Result<Content> {
        let signature = start(self.raw())?;
        if signature.starts_with(b"PK\x03\x04") {
            return Ok(Content::Xlsx);
        }
        if signature.starts_with(OLE_SIGNATURE) {
            let hint = "Save it as an Excel workbook (.xlsx) without a password, or as CSV";
            return Err(invalid("the file has a password, or is an old .xls file", hint));
        }
        let start = start(self.text(options)?)?;
        let mut lines = start.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
        let mut lines = lines.by_ref().filter(|line| !line.is_empty());
        let first = lines.next().unwrap_or_default();
        // That is what ASCII looks like in UTF-16 without a byte order mark.
        if first.iter().filter(|byte| **byte == 0).count() > first.len() / 4 {
            return Err(not_text(1, options));
        }
        let is_object = |line: &[u8]| line.starts_with(b"{") && line.ends_with(b"}");
        let second = lines.next().unwrap_or_default();
        Ok(match first {
            // A title such as [Export] is no list.
            [b'[', rest @ ..] if matches!(rest.trim_ascii(), [] | [b'{' | b']', ..]) => Content::Json(Layout::List),
            [b'{', ..] if first == b"{" || second.starts_with(b"\"") => Content::Json(Layout::Objects),
            [b'{', ..] => Content::Json(Layout::Lines),
            // A comment or a fence of ``` stands before it, which the reader of JSON can name.
            _ if second == b"[" || second.starts_with(b"[{") => Content::Json(Layout::List),
            _ if is_object(second) => Content::Json(Layout::Lines),
            _ => Content::Csv,
        })
    }

    /// The text as UTF-8, with U+FFFD for what is not of its encoding.
    pub(crate) fn text(&self, options: &Options) -> Result<impl BufRead + '_> {
        let find = |label: &String| {
            let hint = "Name one such as windows-1252, windows-1250, macintosh, shift_jis or utf-16le";
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| invalid(format!("{} is not a known encoding", abridged(label)), hint))
        };
        let encoding = options.encoding.as_ref().map_or(Ok(UTF_8), find)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        Ok(BufReader::new(decoder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(self.raw())))
    }

    fn raw(&self) -> impl Read + '_ {
        RangeReader::new(&self.bytes, 0..self.length)
    }
}

fn start(reader: impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(START).read_to_end(&mut start).map_err(unreadable)?;
    Ok(start)
}

/// Refuses a row that lost characters on the way. No legacy encoding can be told from the others with certainty, and a
/// wrong guess would misspell people's names.
pub(crate) fn decoded<'t>(bytes: &'t [u8], row: u64, options: &Options) -> Result<Cow<'t, str>> {
    let text = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    text.filter(|text| !text.contains(char::REPLACEMENT_CHARACTER)).ok_or_else(|| not_text(row, options))
}

fn not_text(row: u64, options: &Options) -> Problem {
    let encoding = options.encoding.as_deref().unwrap_or("UTF-8");
    invalid(format!("row {row} is not {encoding} text"), options.wording.hint(Hint::Encoding))
}

pub(crate) fn unreadable(error: io::Error) -> Problem {
    invalid(format!("the file cannot be read: {error}"), "Copy it to a local disk and try again")
}
