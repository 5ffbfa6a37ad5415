//! The data of streams (7.4): unpacked within the file's allowance, or passed on in a form that PDF/A allows.

use std::cell::RefCell;

use crms_base::Result;
use lopdf::{DecompressError, Dictionary, Error, Object, Stream};
use zlib_rs::adler32::adler32;
use zlib_rs::{Inflate, InflateFlush, Status};

use super::source::{MAX_UNPACKED, Source};
use super::{damaged, invalid};
use crate::deflate::deflate;

/// Each filter's name and abbreviation, and whether PDF/A allows it.
const FILTERS: [(&str, &str, bool); 10] = [
    ("FlateDecode", "Fl", true),
    ("DCTDecode", "DCT", true),
    ("CCITTFaxDecode", "CCF", true),
    ("JBIG2Decode", "", true),
    ("JPXDecode", "", true),
    ("RunLengthDecode", "RL", true),
    ("ASCII85Decode", "A85", true),
    ("ASCIIHexDecode", "AHx", true),
    ("LZWDecode", "LZW", false),
    ("BrotliDecode", "", false),
];

const MAX_FILTERS: usize = 8;

/// Deflate, with the largest window (RFC 1950).
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const WINDOW_BITS: u8 = 15;

thread_local! {
    /// Making a decompressor costs about as much as unpacking a page, so each thread keeps one, with a buffer that most
    /// pages fit.
    static DECOMPRESSOR: RefCell<(Inflate, Vec<u8>)> =
        RefCell::new((Inflate::new(false, WINDOW_BITS), vec![0; 256 << 10]));
}

/// The plain data of a stream.
#[derive(Default)]
pub struct Unpacked<'s> {
    pub plain: Vec<u8>,
    /// The Deflate blocks that it came from, if it is unchanged.
    blocks: Option<&'s [u8]>,
}

impl From<Vec<u8>> for Unpacked<'_> {
    fn from(plain: Vec<u8>) -> Self {
        Self { plain, blocks: None }
    }
}

pub struct Filter<'s> {
    pub name: &'static str,
    pub parameters: Option<&'s Dictionary>,
    pub is_allowed: bool,
}

impl<'s> Source<'s> {
    /// The filters of a stream, in the order of decoding.
    pub fn filters(self, stream: &'s Dictionary) -> Result<Vec<Filter<'s>>> {
        if self.get(stream, "F").is_some() {
            return Err(invalid("a part of it lies in another file", "Export the PDF with everything embedded"));
        }
        if self.list(stream, "Filter").count() > MAX_FILTERS {
            return Err(damaged("a stream has too many filters"));
        }
        let mut parameters = self.list(stream, "DecodeParms");
        let filter = |written: &Object| {
            let written = written.as_name().ok().filter(|name| !name.is_empty())?;
            let is_meant =
                |(name, short, _): &(&str, &str, bool)| [name.as_bytes(), short.as_bytes()].contains(&written);
            let (name, _, is_allowed) = FILTERS.into_iter().find(is_meant)?;
            Some(Filter { name, parameters: parameters.next().and_then(|item| item.as_dict().ok()), is_allowed })
        };
        let filters: Option<_> = self.list(stream, "Filter").map(filter).collect();
        filters.ok_or_else(|| damaged("a stream has an unknown filter"))
    }

    /// The plain data of a stream that is not a picture.
    pub fn unpack(self, stream: &'s Stream) -> Result<Unpacked<'s>> {
        self.undo(&self.filters(&stream.dict)?, &stream.content)
    }

    pub fn undo<'d>(self, filters: &[Filter<'s>], data: &'d [u8]) -> Result<Unpacked<'d>> {
        let Some((filter, rest)) = filters.split_first() else {
            return self.spend(data.len()).map(|()| data.to_vec().into());
        };
        let unpacked = match filter {
            Filter { name: "FlateDecode", parameters: None, .. } => self.inflate(data)?,
            _ => self.undo_rare(filter, data)?.into(),
        };
        if rest.is_empty() { Ok(unpacked) } else { Ok(self.undo(rest, &unpacked.plain)?.plain.into()) }
    }

    /// The reader's own Flate filter would take a stream that is cut off for a whole one, and cannot be interrupted.
    fn inflate(self, data: &[u8]) -> Result<Unpacked<'_>> {
        // Like viewers, this skips the header and the checksum, which some writers get wrong.
        let Some(data) = data.get(ZLIB_HEADER.len()..).filter(|data| !data.is_empty()) else {
            return Ok(Unpacked::default());
        };
        DECOMPRESSOR.with_borrow_mut(|(inflater, buffer)| {
            inflater.reset(false);
            let mut plain = Vec::new();
            loop {
                let status = inflater.decompress(&data[inflater.total_in() as usize..], buffer, InflateFlush::Finish);
                let written = &buffer[..inflater.total_out() as usize - plain.len()];
                self.spend(written.len())?;
                plain.extend_from_slice(written);
                match status {
                    Ok(Status::StreamEnd) => {
                        return Ok(Unpacked { plain, blocks: Some(&data[..inflater.total_in() as usize]) });
                    }
                    Ok(_) if !written.is_empty() => {}
                    _ => return Err(damaged("compressed data is broken or cut off")),
                }
            }
        })
    }

    fn undo_rare(self, filter: &Filter<'s>, data: &[u8]) -> Result<Vec<u8>> {
        let mut entries = Dictionary::from_iter([("Filter", Object::from(filter.name))]);
        if let Some(parameters) = filter.parameters {
            let resolved = parameters.iter().map(|(key, value)| (key.clone(), self.resolve(value).clone()));
            entries.set("DecodeParms", Dictionary::from_iter(resolved));
        }
        let plain = Stream::new(entries, data.to_vec()).decompressed_content_with_limit(MAX_UNPACKED);
        self.spend(match &plain {
            Ok(plain) => plain.len().max(data.len()),
            Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => usize::MAX,
            Err(_) => 0,
        })?;
        plain.map_err(|_| damaged("a stream cannot be unpacked"))
    }

    /// A stream of ours.
    pub fn pack(self, mut entries: Dictionary, data: &Unpacked<'_>) -> Result<Stream> {
        let packed = match data.blocks {
            Some(blocks) => [&ZLIB_HEADER, blocks, &adler32(1, &data.plain).to_be_bytes()].concat(),
            None => deflate(&data.plain, self.budget)?,
        };
        entries.set("Filter", "FlateDecode");
        Ok(Stream::new(entries, packed))
    }
}
