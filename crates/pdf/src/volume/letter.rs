//! A PDF that our own writer made, read back.

use std::time::SystemTime;

use crms_base::{Budget, Problem, Result};
use jiff::civil::DateTime;
use jiff::tz::Offset;
use lopdf::{Dictionary, Document, LoadOptions, Object, ObjectId, Stream};
use memchr::memmem;

use super::Page;
use crate::import::object_stream;

pub struct Letter {
    pub objects: Document,
}

impl Letter {
    pub fn read(bytes: &[u8], budget: &Budget) -> Result<Self> {
        let max_decompressed_size = Some(budget.limits().max_memory);
        let options =
            LoadOptions { filter: Some(skip_tags), strict: true, max_decompressed_size, ..Default::default() };
        Ok(Self { objects: Document::load_mem_with_options(bytes, options).map_err(Problem::render_failed)? })
    }

    pub fn dictionary<'a>(&'a self, object: &'a Object) -> Result<&'a Dictionary> {
        self.objects.dereference(object).and_then(|(_, object)| object.as_dict()).map_err(Problem::render_failed)
    }

    /// Our page trees have one level.
    pub fn pages(&self) -> Result<Vec<Page<'_>>> {
        let read = || -> lopdf::Result<_> {
            let root = self.objects.get_dict_in_dict(self.objects.catalog()?, b"Pages")?;
            let ids = root.get(b"Kids")?.as_array()?.iter().map(Object::as_reference);
            ids.map(|id| id.and_then(|id| Ok((id, self.objects.get_dictionary(id)?)))).collect()
        };
        read().map_err(Problem::render_failed)
    }

    pub fn created(&self) -> Result<SystemTime> {
        let info = self.objects.get_dict_in_dict(&self.objects.trailer, b"Info");
        let date = info.and_then(|info| info.get(b"CreationDate")?.as_str()).map_err(Problem::render_failed)?;
        let moment = DateTime::strptime("D:%Y%m%d%H%M%SZ", date).and_then(|date| Offset::UTC.to_timestamp(date));
        moment.and_then(SystemTime::try_from).map_err(Problem::render_failed)
    }

    /// Whether it says that it is PDF/A, which our writer does only if that is so. A title cannot forge the element.
    pub fn is_archival(&self) -> bool {
        let xmp = self.objects.catalog().and_then(|catalog| catalog.get_deref(b"Metadata", &self.objects)?.as_stream());
        xmp.is_ok_and(|xmp| memmem::find(&xmp.content, b"<pdfaid:part>").is_some())
    }
}

/// Most objects of a letter are tags, which a volume leaves out. Not parsing them makes merging several times faster.
fn skip_tags(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    match object {
        Object::Stream(stream) if stream.dict.has_type(b"ObjStm") => unlist_tags(stream).map(|()| (id, Object::Null)),
        // The reader keeps a stream that it gave us, but takes a member of an object stream from what we return.
        Object::Stream(_) => Some((id, Object::Null)),
        _ => Some((id, object.clone())),
    }
}

/// Takes the structure elements and the arrays of the parent tree out of the header of an object stream (7.5.7).
fn unlist_tags(stream: &mut Stream) -> Option<()> {
    stream.set_plain_content(stream.get_plain_content().ok()?);
    let (first, members) = object_stream::members(stream)?;
    let (bodies, mut kept, mut count) = (&stream.content[first..], Vec::new(), 0);
    for [number, offset] in members {
        if !matches!(bodies.get(offset..)?, [b'[', ..] | [b'<', b'<', b'/', b'S', b'/', ..]) {
            put!(&mut kept, number, offset);
            count += 1;
        }
    }
    put!(&mut kept, "\n");
    stream.dict.set("N", count);
    stream.dict.set("First", kept.len() as i64);
    kept.extend_from_slice(bodies);
    stream.set_plain_content(kept);
    Some(())
}
