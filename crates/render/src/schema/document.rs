//! A schema's text as a tree of places, and what `$ref` means at each. A reference never leaves the text.

use std::borrow::Cow;
use std::collections::HashMap;

use crms_base::{Problem, ProblemKind, Result};
use fluent_uri::{Iri, IriRef};
use percent_encoding::percent_decode_str;

use crate::json::{Json, Step, excerpt};

const MAX_DEPTH: usize = 128;
const MAX_ADDRESS_BYTES: usize = 1024;

/// The base of a schema that has no `$id`.
const DEFAULT_BASE: &str = "schema:///";

/// An index into [`Document::places`].
pub(super) type PlaceId = usize;

/// One value in the text.
pub(super) struct Place<'a> {
    pub(super) text: &'a str,
    pub(super) json: Json<'a>,
    /// In the order of [`Json::children`].
    pub(super) children: std::ops::Range<PlaceId>,
    parent: Option<PlaceId>,
    depth: usize,
    role: Role,
    /// An index into [`Document::bases`].
    base: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Schema,
    /// An object whose members have names of the author's choice, not keywords.
    Names,
    /// An example or a constant, in which `$id` means nothing.
    Data,
}

/// The editions of JSON Schema, as far as they read the same text differently.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Draft {
    Four,
    SixOrSeven,
    Since2019,
}

pub(super) struct Document<'a> {
    /// The root is first.
    pub(super) places: Vec<Place<'a>>,
    pub(super) draft: Draft,
    bases: Vec<String>,
    /// Resources by their address, and anchors by address#name.
    targets: HashMap<String, PlaceId>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let read = |text| Json::parse(text).map_err(|fault| invalid(format!("the schema is not valid JSON: {fault}")));
        let root =
            Place { text, json: read(text)?, children: 0..0, parent: None, depth: 0, role: Role::Schema, base: 0 };
        let (bases, targets) = (vec![DEFAULT_BASE.to_owned()], HashMap::from([(DEFAULT_BASE.to_owned(), 0)]));
        let mut document = Self { places: vec![root], draft: Draft::Since2019, bases, targets };
        let mut id = 0;
        while let Some(place) = document.places.get(id) {
            if place.depth > MAX_DEPTH {
                return Err(invalid(format!("the schema is nested more than {MAX_DEPTH} levels deep")));
            }
            let child = |(step, raw): (Step<'_>, &'a serde_json::value::RawValue)| {
                let (text, role, depth) = (raw.get(), place.role.of_child(step), place.depth + 1);
                Ok(Place { text, json: read(text)?, children: 0..0, parent: Some(id), depth, role, base: 0 })
            };
            let children = place.json.children().map(child).collect::<Result<Vec<_>>>()?;
            let first = document.places.len();
            document.places.extend(children);
            document.places[id].children = first..document.places.len();
            id += 1;
        }
        document.draft = document.declared_draft()?;
        (0..document.places.len()).try_for_each(|id| document.identify(id))?;
        Ok(document)
    }

    pub(super) fn member(&self, object: PlaceId, name: &str) -> Option<PlaceId> {
        let place = &self.places[object];
        place.json.position(name).map(|index| place.children.start + index)
    }

    pub(super) fn string(&self, id: PlaceId) -> Result<&str> {
        match &self.places[id].json {
            Json::String(text) => Ok(text),
            _ => Err(self.fault(id, "must be a string")),
        }
    }

    /// The place that the value of a `$ref` names.
    pub(super) fn resolve(&self, reference: PlaceId) -> Result<PlaceId> {
        let (address, fragment) = self.absolute(reference, self.places[reference].base)?;
        let Some(&resource) = self.targets.get(&address) else {
            return Err(self
                .fault(reference, "points outside the schema, and nothing is fetched")
                .with_hint("Copy the other schema into $defs and write \"#/$defs/<name>\""));
        };
        let target = match fragment.strip_prefix('/') {
            Some(pointer) => pointer.split('/').try_fold(resource, |id, step| match &self.places[id].json {
                Json::Array(_) => self.places[id].children.clone().nth(step.parse().ok()?),
                _ => self.member(id, &step.replace("~1", "/").replace("~0", "~")),
            }),
            None if fragment.is_empty() => Some(resource),
            None => self.targets.get(&format!("{address}#{fragment}")).copied(),
        };
        target.ok_or_else(|| self.fault(reference, "points at nothing"))
    }

    /// Refuses the schema for what stands at a place; `why` finishes the sentence.
    pub(super) fn fault(&self, id: PlaceId, why: &str) -> Problem {
        let (mut pointer, mut child) = (String::new(), id);
        while let Some(parent) = self.places[child].parent {
            let Place { json, children, .. } = &self.places[parent];
            let step = json.children().nth(child - children.start).map(|(step, _)| step.to_string());
            pointer.insert_str(0, &step.unwrap_or_default());
            child = parent;
        }
        let place = if pointer.is_empty() { "the schema".to_owned() } else { format!("in the schema, {pointer}") };
        match &self.places[id].json {
            Json::String(text) => invalid(format!("{place} (\"{}\") {why}", excerpt(text))),
            _ => invalid(format!("{place} {why}")),
        }
    }

    fn declared_draft(&self) -> Result<Draft> {
        let Some(id) = self.member(0, "$schema") else { return Ok(Draft::Since2019) };
        match self.string(id)?.trim_end_matches('#').split_once("://json-schema.org/").map(|(_, path)| path) {
            Some("draft-04/schema") => Ok(Draft::Four),
            Some("draft-06/schema" | "draft-07/schema") => Ok(Draft::SixOrSeven),
            Some("draft/2019-09/schema" | "draft/2020-12/schema" | "schema") => Ok(Draft::Since2019),
            _ => Err(self
                .fault(id, "is not a known draft, and nothing is fetched")
                .with_hint("Write \"https://json-schema.org/draft/2020-12/schema\"")),
        }
    }

    /// Gives a place its base and records its `$id` and `$anchor`. Parents come first.
    fn identify(&mut self, id: PlaceId) -> Result<()> {
        let mut base = self.places[id].parent.map_or(0, |parent| self.places[parent].base);
        if self.places[id].role == Role::Schema && !self.is_bare_reference(id) {
            if let Some(own) = self.member(id, if self.draft == Draft::Four { "id" } else { "$id" }) {
                let (address, anchor) = self.absolute(own, base)?;
                self.targets.insert(format!("{address}#{anchor}"), id);
                self.targets.entry(address.clone()).or_insert(id);
                base = self.bases.len();
                self.bases.push(address);
            }
            for anchor in [self.member(id, "$anchor"), self.member(id, "$dynamicAnchor")].into_iter().flatten() {
                self.targets.insert(format!("{}#{}", self.bases[base], self.string(anchor)?), id);
            }
        }
        self.places[id].base = base;
        Ok(())
    }

    /// Up to draft 7, a `$ref` silences the keywords beside it.
    pub(super) fn is_bare_reference(&self, id: PlaceId) -> bool {
        self.draft < Draft::Since2019 && self.member(id, "$ref").is_some()
    }

    /// The address and the decoded fragment of the reference at a place.
    fn absolute(&self, id: PlaceId, base: usize) -> Result<(String, String)> {
        let text = self.string(id)?;
        let (relative, fragment) = text.split_once('#').unwrap_or((text, ""));
        let base = self.bases[base].as_str();
        let address = match relative {
            "" => Some(base.to_owned()),
            _ => IriRef::parse(relative)
                .ok()
                .and_then(|relative| relative.resolve_against(&Iri::parse(base).ok()?).ok())
                .map(Iri::into_string),
        };
        let address = address.filter(|address| address.len() <= MAX_ADDRESS_BYTES);
        let address = address.ok_or_else(|| self.fault(id, "is not a URI, or too long a one"))?;
        Ok((address, Cow::into_owned(percent_decode_str(fragment).decode_utf8_lossy())))
    }
}

impl Role {
    fn of_child(self, step: Step<'_>) -> Self {
        match (self, step) {
            (Self::Data, _) | (Self::Schema, Step::Member("const" | "enum" | "default" | "example" | "examples")) => {
                Self::Data
            }
            (
                Self::Schema,
                Step::Member(
                    "properties" | "patternProperties" | "$defs" | "definitions" | "dependencies" | "dependentSchemas"
                    | "dependentRequired",
                ),
            ) => Self::Names,
            _ => Self::Schema,
        }
    }
}

pub(super) fn invalid(detail: String) -> Problem {
    Problem::new(ProblemKind::RevisionInvalid, detail).with_hint("Correct the schema")
}
