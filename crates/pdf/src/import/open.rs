//! Parsing a stranger's file, within limits.

use std::cell::Cell;

use crms_base::{Budget, Problem, Result};
use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId};
use memchr::memmem;

use super::object_stream::blank_tags;
use super::{damaged, invalid};

/// Bytes that a file's object streams may unpack to. Parsed, they take many times that.
const MAX_PACKED_OBJECTS: usize = 32 << 20;

thread_local! {
    /// What is left of [`MAX_PACKED_OBJECTS`], or nothing once it is passed. The reader's hook can carry no state.
    static PACKED_OBJECTS_LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Parses a file. With `rebuild`, its objects are searched for, whatever its cross-reference table says.
pub fn open(bytes: &[u8], rebuild: bool, budget: &Budget) -> Result<Document> {
    if memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_none() {
        return Err(invalid("it is not a PDF", "Export the file as a PDF, or show a picture with <img>"));
    }
    PACKED_OBJECTS_LEFT.set(Some(MAX_PACKED_OBJECTS));
    let options = LoadOptions {
        filter: Some(unpack_objects),
        max_decompressed_size: Some(MAX_PACKED_OBJECTS),
        force_reconstruct: rebuild,
        ..LoadOptions::default()
    };
    let loaded = Document::load_mem_with_options(bytes, options);
    budget.check()?;
    let encrypted = || invalid("it is encrypted", "Save a copy without a password and without restrictions");
    let too_large = || Problem::limit_exceeded("bytes of compressed objects, once unpacked", MAX_PACKED_OBJECTS);
    match loaded {
        _ if PACKED_OBJECTS_LEFT.get().is_none() => Err(too_large()),
        Ok(document) if document.trailer.has(b"Encrypt") || document.was_encrypted() => Err(encrypted()),
        Ok(document) => Ok(document),
        Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => Err(too_large()),
        Err(_) if memmem::find(bytes, b"/Encrypt").is_some() => Err(encrypted()),
        Err(_) => Err(damaged("its objects cannot be found")),
    }
}

/// The reader limits each object stream. This limits their sum, and spares it the tags.
fn unpack_objects(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let Object::Stream(stream) = object else { return Some((id, object.clone())) };
    if stream.dict.has_type(b"ObjStm") {
        let left = PACKED_OBJECTS_LEFT.get()?;
        match stream.decompress_with_limit(left) {
            Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => PACKED_OBJECTS_LEFT.set(None),
            _ => PACKED_OBJECTS_LEFT.set(left.checked_sub(stream.content.len())),
        }
        PACKED_OBJECTS_LEFT.get()?;
        blank_tags(stream);
    }
    // The reader keeps the stream that it gave us.
    Some((id, Object::Null))
}
