//! From a schema's places to its keywords. Subschemas wait in a queue, so no chain of references deepens the stack.

use std::collections::HashMap;

use crms_base::Result;

use super::Schema;
use super::document::{Document, PlaceId};
use super::keyword::Comparison::{AtLeast, AtMost, LessThan, MoreThan};
use super::keyword::{Assertion, Keyword, PatternId, Properties, SchemaId, Subschema};
use super::number::Number;
use super::pattern::Pattern;
use super::string_format::StringFormat;
use super::value::{Types, identity};
use super::work::Work;
use crate::json::{Json, excerpt};

const MAX_PATTERNS: usize = 200;
/// Reading one `\p{L}` builds hundreds of ranges, even if the automaton then drops them.
const MAX_UNICODE_CLASSES: usize = 200;
const MAX_PATTERN_MEMORY: usize = 8 << 20;

/// Gives the schema, and the place of each of its subschemas.
pub(super) fn compile(document: &Document<'_>) -> Result<(Schema, Vec<PlaceId>)> {
    let mut compiler = Compiler {
        document,
        queue: vec![0],
        ids: HashMap::from([(0, 0)]),
        patterns: Vec::new(),
        work: Work::for_text(document.places[0].text),
    };
    let mut subschemas = Vec::new();
    while let Some(&place) = compiler.queue.get(subschemas.len()) {
        subschemas.push(compiler.subschema(place)?);
    }
    let is_unevaluated = |keyword: &Keyword| matches!(keyword, Keyword::Unevaluated { .. });
    let tracks_evaluated = subschemas.iter().flat_map(|schema| &schema.keywords).any(is_unevaluated);
    let (values, text_bytes) = (document.places.len(), document.places[0].text.len());
    Ok((Schema { subschemas, patterns: compiler.patterns, tracks_evaluated, values, text_bytes }, compiler.queue))
}

struct Compiler<'a> {
    document: &'a Document<'a>,
    /// The place of each subschema, by its id.
    queue: Vec<PlaceId>,
    ids: HashMap<PlaceId, SchemaId>,
    patterns: Vec<Pattern>,
    work: Work,
}

impl<'a> Compiler<'a> {
    fn subschema(&mut self, place: PlaceId) -> Result<Subschema> {
        let mut schema = Subschema { types: Types::ANY, keywords: Vec::new() };
        match self.json(place) {
            Json::Boolean(true) => return Ok(schema),
            Json::Boolean(false) => return Ok(Subschema { types: Types::NONE, ..schema }),
            Json::Object(_) => {}
            _ => return Err(self.document.fault(place, "must be an object, true or false")),
        }
        let is_bare_reference = self.document.is_bare_reference(place);
        for (name, value) in self.members(place)? {
            match name {
                _ if is_bare_reference && name != "$ref" => {}
                "type" => schema.types = self.types(value)?,
                "dependencies" | "dependentRequired" | "dependentSchemas" => {
                    schema.keywords.extend(self.dependencies(value)?);
                }
                _ => {
                    schema.keywords.extend(self.assertion(place, name, value)?.map(Keyword::Assertion));
                    schema.keywords.extend(self.applicator(place, name, value)?);
                }
            }
        }
        if !is_bare_reference {
            schema.keywords.extend(self.items(place)?);
            schema.keywords.extend(self.properties(place)?);
        }
        schema.keywords.sort_by_key(|keyword| matches!(keyword, Keyword::Unevaluated { .. }));
        Ok(schema)
    }

    fn assertion(&mut self, schema: PlaceId, name: &str, value: PlaceId) -> Result<Option<Assertion>> {
        let document = self.document;
        let spelled = || excerpt(&document.places[value].text.split_whitespace().collect::<Vec<_>>().join(" ")).into();
        let bound = |comparison| Ok(Assertion::Bound { limit: self.number(value)?, comparison, spelled: spelled() });
        let size = |of, comparison| Ok(Assertion::Size { of, limit: self.count(value)?, comparison });
        // In draft 4, `exclusiveMinimum` is a flag that changes `minimum`.
        let is_set =
            |flag| document.member(schema, flag).is_some_and(|id| matches!(self.json(id), Json::Boolean(true)));
        let assertion = match name {
            "exclusiveMinimum" | "exclusiveMaximum" if matches!(self.json(value), Json::Boolean(_)) => return Ok(None),
            "exclusiveMinimum" => bound(MoreThan),
            "exclusiveMaximum" => bound(LessThan),
            "minimum" => bound(if is_set("exclusiveMinimum") { MoreThan } else { AtLeast }),
            "maximum" => bound(if is_set("exclusiveMaximum") { LessThan } else { AtMost }),
            "minLength" => size(Types::STRING, AtLeast),
            "maxLength" => size(Types::STRING, AtMost),
            "minItems" => size(Types::ARRAY, AtLeast),
            "maxItems" => size(Types::ARRAY, AtMost),
            "minProperties" => size(Types::OBJECT, AtLeast),
            "maxProperties" => size(Types::OBJECT, AtMost),
            "multipleOf" => match self.number(value)?.to_divisor() {
                Some(divisor) => Ok(Assertion::MultipleOf { divisor, spelled: spelled() }),
                None => Err(document.fault(value, "must be more than 0, with at most 18 digits")),
            },
            "const" => self.among(value..value + 1, spelled()),
            "enum" => self.among(self.list(value)?, format!("one of {}", spelled())),
            "pattern" => self.pattern(document.string(value)?, value).map(Assertion::Pattern),
            "format" => return Ok(StringFormat::named(document.string(value)?).map(Assertion::Format)),
            "uniqueItems" => match self.json(value) {
                Json::Boolean(wanted) => return Ok(wanted.then_some(Assertion::UniqueItems)),
                _ => Err(document.fault(value, "must be true or false")),
            },
            _ => return Ok(None),
        };
        assertion.map(Some)
    }

    fn applicator(&mut self, schema: PlaceId, name: &str, value: PlaceId) -> Result<Option<Keyword>> {
        let document = self.document;
        Ok(Some(match name {
            "$ref" => Keyword::AllOf(vec![self.enqueue(document.resolve(value)?)]),
            "$dynamicRef" | "$recursiveRef" => {
                return Err(document.fault(value, "is not supported").with_hint("Write $ref"));
            }
            "$defs" | "definitions" => {
                // A fault in a definition is reported even while nothing refers to it.
                for (_, definition) in self.members(value)? {
                    self.enqueue(definition);
                }
                return Ok(None);
            }
            "allOf" => Keyword::AllOf(self.enqueue_all(value)?),
            "anyOf" | "oneOf" => {
                Keyword::Alternatives { schemas: self.enqueue_all(value)?, exclusive: name == "oneOf" }
            }
            "not" => Keyword::Not(self.enqueue(value)),
            "if" => Keyword::If {
                condition: self.enqueue(value),
                then: self.enqueue_member(schema, "then"),
                otherwise: self.enqueue_member(schema, "else"),
            },
            "contains" => Keyword::Contains {
                schema: self.enqueue(value),
                min: document.member(schema, "minContains").map_or(Ok(1), |min| self.count(min))?,
                max: document.member(schema, "maxContains").map_or(Ok(usize::MAX), |max| self.count(max))?,
            },
            "required" => Keyword::Required { names: self.names(value)?, because: None },
            "propertyNames" => Keyword::PropertyNames(self.enqueue(value)),
            "unevaluatedItems" => Keyword::Unevaluated { of: Types::ARRAY, schema: self.enqueue(value) },
            "unevaluatedProperties" => Keyword::Unevaluated { of: Types::OBJECT, schema: self.enqueue(value) },
            _ => return Ok(None),
        }))
    }

    fn items(&mut self, schema: PlaceId) -> Result<Option<Keyword>> {
        let (prefix, rest) = match self.document.member(schema, "items") {
            // The spelling before draft 2020-12.
            Some(items) if matches!(self.json(items), Json::Array(_)) => (Some(items), "additionalItems"),
            _ => (self.document.member(schema, "prefixItems"), "items"),
        };
        let prefix = prefix.map_or(Ok(Vec::new()), |prefix| self.enqueue_all(prefix))?;
        let rest = self.enqueue_member(schema, rest);
        Ok((!prefix.is_empty() || rest.is_some()).then_some(Keyword::Items { prefix, rest }))
    }

    fn properties(&mut self, schema: PlaceId) -> Result<Option<Keyword>> {
        let members = |name| self.document.member(schema, name).map_or(Ok(Vec::new()), |object| self.members(object));
        let (named, patterned) = (members("properties")?, members("patternProperties")?);
        let properties = Properties {
            named: named.into_iter().map(|(name, value)| (name.to_owned(), self.enqueue(value))).collect(),
            patterned: (patterned.into_iter())
                .map(|(source, value)| Ok((self.pattern(source, value)?, self.enqueue(value))))
                .collect::<Result<_>>()?,
            additional: self.enqueue_member(schema, "additionalProperties"),
        };
        let is_empty =
            properties.named.is_empty() && properties.patterned.is_empty() && properties.additional.is_none();
        Ok((!is_empty).then_some(Keyword::Properties(properties)))
    }

    fn dependencies(&mut self, object: PlaceId) -> Result<Vec<Keyword>> {
        let members = self.members(object)?;
        let dependency = |(name, value): (&str, PlaceId)| match self.json(value) {
            Json::Array(_) => Ok(Keyword::Required { names: self.names(value)?, because: Some(name.to_owned()) }),
            _ => Ok(Keyword::DependentSchema { name: name.to_owned(), schema: self.enqueue(value) }),
        };
        members.into_iter().map(dependency).collect()
    }

    fn types(&self, value: PlaceId) -> Result<Types> {
        let why = "must be string, number, integer, boolean, array, object or null";
        let mut names = if matches!(self.json(value), Json::Array(_)) { self.list(value)? } else { value..value + 1 };
        names.try_fold(Types::NONE, |types, name| {
            Ok(types.or(Types::named(self.document.string(name)?).ok_or_else(|| self.document.fault(name, why))?))
        })
    }

    fn among(&mut self, values: std::ops::Range<PlaceId>, spelled: String) -> Result<Assertion> {
        let (texts, others): (Vec<_>, Vec<_>) = values.partition(|&id| matches!(self.json(id), Json::String(_)));
        let mut texts: Vec<String> =
            texts.into_iter().flat_map(|id| self.document.string(id)).map(Into::into).collect();
        texts.sort_unstable();
        let identities = (others.into_iter())
            .map(|id| identity(self.json(id), &mut self.work).map_err(|_| self.document.fault(id, "is too complex")))
            .collect::<Result<_>>()?;
        Ok(Assertion::Among { texts, identities, spelled })
    }

    fn pattern(&mut self, source: &str, place: PlaceId) -> Result<PatternId> {
        if let Some(known) = self.patterns.iter().position(|pattern| pattern.source == source) {
            return Ok(known);
        }
        let too_much =
            |limit: usize, what| Err(self.document.fault(place, &format!("passes the limit of {limit} {what}")));
        let sources = self.patterns.iter().map(|pattern| pattern.source.as_str()).chain([source]);
        let classes = sources.map(|source| source.matches("\\p").count() + source.matches("\\P").count());
        if self.patterns.len() == MAX_PATTERNS {
            return too_much(MAX_PATTERNS, "patterns");
        } else if classes.sum::<usize>() > MAX_UNICODE_CLASSES {
            return too_much(MAX_UNICODE_CLASSES, "Unicode classes in all patterns");
        }
        self.patterns.push(Pattern::new(source).map_err(|why| self.document.fault(place, &why))?);
        if self.patterns.iter().map(Pattern::memory_usage).sum::<usize>() > MAX_PATTERN_MEMORY {
            return too_much(MAX_PATTERN_MEMORY, "bytes for all compiled patterns");
        }
        Ok(self.patterns.len() - 1)
    }

    fn enqueue(&mut self, place: PlaceId) -> SchemaId {
        *self.ids.entry(place).or_insert_with(|| {
            self.queue.push(place);
            self.queue.len() - 1
        })
    }

    fn enqueue_member(&mut self, schema: PlaceId, name: &str) -> Option<SchemaId> {
        self.document.member(schema, name).map(|place| self.enqueue(place))
    }

    fn enqueue_all(&mut self, array: PlaceId) -> Result<Vec<SchemaId>> {
        Ok(self.list(array)?.map(|place| self.enqueue(place)).collect())
    }

    fn json(&self, place: PlaceId) -> &'a Json<'a> {
        &self.document.places[place].json
    }

    fn list(&self, place: PlaceId) -> Result<std::ops::Range<PlaceId>> {
        match self.json(place) {
            Json::Array(_) => Ok(self.document.places[place].children.clone()),
            _ => Err(self.document.fault(place, "must be an array")),
        }
    }

    fn names(&self, place: PlaceId) -> Result<Vec<String>> {
        self.list(place)?.map(|name| self.document.string(name).map(str::to_owned)).collect()
    }

    fn members(&self, place: PlaceId) -> Result<Vec<(&'a str, PlaceId)>> {
        let Json::Object(members) = self.json(place) else {
            return Err(self.document.fault(place, "must be an object"));
        };
        Ok(members.iter().map(|(name, _)| name.as_ref()).zip(self.document.places[place].children.clone()).collect())
    }

    fn number(&self, place: PlaceId) -> Result<Number> {
        match self.json(place) {
            Json::Number(text) => Ok(Number::new(text)),
            _ => Err(self.document.fault(place, "must be a number")),
        }
    }

    fn count(&self, place: PlaceId) -> Result<usize> {
        self.number(place)?.to_count().ok_or_else(|| self.document.fault(place, "must be a whole number from 0 up"))
    }
}
