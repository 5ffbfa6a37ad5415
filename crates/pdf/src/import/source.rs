//! A stranger's file, read without trusting its types or references.

use std::cell::Cell;

use crms_base::{Budget, Problem, Result};
use crms_graphics::{Point, Rect, Transform};
use lopdf::xref::{XrefEntry, XrefRecovery};
use lopdf::{Dictionary, Document, Object};
use typed_arena::Arena;

use super::damaged;

/// Bytes that the pages, fonts and colour profiles of one file may unpack to. Pictures are not unpacked.
pub const MAX_UNPACKED: usize = 256 << 20;

/// What reading one file has cost and found.
pub struct Account<'b> {
    budget: &'b Budget,
    unpacked: Cell<usize>,
    lost_object: Cell<Option<u32>>,
    inline_objects: Arena<Object>,
}

impl<'b> Account<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        Self { budget, unpacked: Cell::new(0), lost_object: Cell::new(None), inline_objects: Arena::new() }
    }
}

/// Follows references. An entry of the wrong type counts as missing, as it does in a viewer.
#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub budget: &'s Budget,
    document: &'s Document,
    account: &'s Account<'s>,
}

impl<'s> Source<'s> {
    pub fn new(document: &'s Document, account: &'s Account<'s>) -> Self {
        Self { budget: account.budget, document, account }
    }

    /// Charges bytes that were unpacked or built.
    pub fn spend(self, bytes: usize) -> Result<()> {
        self.account.unpacked.update(|unpacked| unpacked.saturating_add(bytes));
        if self.account.unpacked.get() > MAX_UNPACKED {
            return Err(Problem::limit_exceeded("bytes of pages, fonts and profiles, once unpacked", MAX_UNPACKED));
        }
        self.budget.charge(bytes / 64)
    }

    /// Makes an object from within a content stream one of the file's, to be read like any other.
    pub fn keep(self, object: Object) -> &'s Object {
        self.account.inline_objects.alloc(object)
    }

    /// Refuses the file if anything that was asked for is lost.
    pub fn check_whole(self) -> Result<()> {
        self.account.lost_object.get().map_or(Ok(()), |number| Err(damaged(&format!("object {number} is lost"))))
    }

    pub fn catalog(self) -> Result<&'s Dictionary> {
        self.dictionary(&self.document.trailer, "Root").ok_or_else(|| damaged("it has no catalog"))
    }

    /// A reference to a deleted object means null (7.3.10). One to an object that should be there is damage.
    pub fn resolve(self, object: &'s Object) -> &'s Object {
        let Object::Reference(id) = object else { return object };
        self.document.get_object(*id).unwrap_or_else(|_| {
            let entry = self.document.reference_table.get(id.0);
            if matches!(entry, Some(XrefEntry::Normal { .. } | XrefEntry::Compressed { .. }))
                || self.document.xref_recovery == Some(XrefRecovery::Reconstructed)
            {
                self.account.lost_object.set(Some(id.0));
            }
            &Object::Null
        })
    }

    pub fn get(self, from: &'s Dictionary, key: impl AsRef<[u8]>) -> Option<&'s Object> {
        from.as_hashmap().get(key.as_ref()).map(|value| self.resolve(value)).filter(|value| !value.is_null())
    }

    /// A dictionary, or that of a stream.
    pub fn as_dictionary(self, object: &'s Object) -> Option<&'s Dictionary> {
        match self.resolve(object) {
            Object::Dictionary(dictionary) => Some(dictionary),
            Object::Stream(stream) => Some(&stream.dict),
            _ => None,
        }
    }

    pub fn dictionary(self, from: &'s Dictionary, key: impl AsRef<[u8]>) -> Option<&'s Dictionary> {
        self.as_dictionary(self.get(from, key)?)
    }

    /// Empty if there is none.
    pub fn name(self, from: &'s Dictionary, key: &str) -> &'s [u8] {
        self.get(from, key).and_then(|value| value.as_name().ok()).unwrap_or_default()
    }

    /// The items of an array, or the one value that stands for it.
    pub fn list(self, from: &'s Dictionary, key: &str) -> impl Iterator<Item = &'s Object> + use<'s> {
        let items = match self.get(from, key) {
            Some(Object::Array(items)) => items.as_slice(),
            other => other.map_or(&[][..], std::slice::from_ref),
        };
        items.iter().map(move |item| self.resolve(item))
    }

    pub fn is_true(self, from: &'s Dictionary, key: &str) -> bool {
        matches!(self.get(from, key), Some(Object::Boolean(true)))
    }

    pub fn number(self, from: &'s Dictionary, key: &str) -> Option<f32> {
        self.get(from, key)?.as_float().ok()
    }

    pub fn flags(self, from: &'s Dictionary, key: &str) -> i64 {
        self.get(from, key).and_then(|value| value.as_i64().ok()).unwrap_or(0)
    }

    fn numbers<const N: usize>(self, from: &'s Dictionary, key: &str) -> Option<[f32; N]> {
        let numbers = self.list(from, key).take(N).map(|item| item.as_float().ok().filter(|value| value.is_finite()));
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub fn rect(self, from: &'s Dictionary, key: &str) -> Option<Rect> {
        let [x, y, other_x, other_y] = self.numbers(from, key)?;
        Some(Rect::around([Point { x, y }, Point { x: other_x, y: other_y }]))
    }

    pub fn matrix(self, from: &'s Dictionary, key: &str) -> Transform {
        self.numbers(from, key).map_or(Transform::IDENTITY, Transform)
    }

    /// A dictionary and those that it inherits from, as pages and form fields do.
    pub fn ancestry(self, node: &'s Dictionary) -> impl Iterator<Item = &'s Dictionary> {
        std::iter::successors(Some(node), move |node| self.dictionary(node, "Parent")).take(super::importer::MAX_DEPTH)
    }
}

/// What tells an object of the source from every other, whether it has a number or not.
pub fn identity<T>(object: &T) -> usize {
    std::ptr::from_ref(object).addr()
}
