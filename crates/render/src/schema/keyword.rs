//! A compiled schema: its keywords, with every reference turned into an index.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::number::{Divisor, Number};
use super::string_format::StringFormat;
use super::value::Types;

/// An index into the subschemas. The root is 0.
pub(super) type SchemaId = usize;

/// An index into the patterns.
pub(super) type PatternId = usize;

#[derive(Debug)]
pub(super) struct Subschema {
    /// [`Types::NONE`] is the schema `false`.
    pub(super) types: Types,
    /// `Unevaluated` comes last, since it depends on the others.
    pub(super) keywords: Vec<Keyword>,
}

#[derive(Debug)]
pub(super) enum Keyword {
    Assertion(Assertion),
    /// `prefixItems` and `items`.
    Items {
        prefix: Vec<SchemaId>,
        rest: Option<SchemaId>,
    },
    Contains {
        schema: SchemaId,
        min: usize,
        max: usize,
    },
    Properties(Properties),
    PropertyNames(SchemaId),
    /// `required`, or with `because` one entry of `dependentRequired`.
    Required {
        names: Vec<String>,
        because: Option<String>,
    },
    DependentSchema {
        name: String,
        schema: SchemaId,
    },
    /// `allOf` or `$ref`.
    AllOf(Vec<SchemaId>),
    /// `anyOf`, or if `exclusive`, `oneOf`.
    Alternatives {
        schemas: Vec<SchemaId>,
        exclusive: bool,
    },
    Not(SchemaId),
    If {
        condition: SchemaId,
        then: Option<SchemaId>,
        otherwise: Option<SchemaId>,
    },
    /// `unevaluatedItems` or `unevaluatedProperties`.
    Unevaluated {
        of: Types,
        schema: SchemaId,
    },
}

/// `properties`, `patternProperties` and `additionalProperties`, which only make sense together.
#[derive(Debug)]
pub(super) struct Properties {
    /// Sorted by name.
    pub(super) named: Vec<(String, SchemaId)>,
    pub(super) patterned: Vec<(PatternId, SchemaId)>,
    pub(super) additional: Option<SchemaId>,
}

/// A keyword that judges a value without another schema. `spelled` is its argument as the author wrote it.
#[derive(Debug)]
pub(super) enum Assertion {
    /// `enum` or `const`.
    Among {
        /// The strings, sorted. Nearly every such list has nothing else, and a string needs no identity built.
        texts: Vec<String>,
        identities: HashSet<String>,
        spelled: String,
    },
    Bound {
        limit: Number,
        comparison: Comparison,
        spelled: String,
    },
    MultipleOf {
        divisor: Divisor,
        spelled: String,
    },
    /// The number of characters, items or properties.
    Size {
        of: Types,
        limit: usize,
        comparison: Comparison,
    },
    Pattern(PatternId),
    Format(&'static StringFormat),
    UniqueItems,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Comparison {
    AtLeast,
    AtMost,
    MoreThan,
    LessThan,
}

impl Comparison {
    pub(super) fn holds(self, value_to_limit: Ordering) -> bool {
        match self {
            Self::AtLeast => value_to_limit.is_ge(),
            Self::AtMost => value_to_limit.is_le(),
            Self::MoreThan => value_to_limit.is_gt(),
            Self::LessThan => value_to_limit.is_lt(),
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::MoreThan => "more than",
            Self::LessThan => "less than",
        }
    }
}

impl Keyword {
    /// The schemas that it applies to the same value, not to a part of it.
    pub(super) fn in_place(&self) -> Vec<SchemaId> {
        match self {
            Self::AllOf(schemas) | Self::Alternatives { schemas, .. } => schemas.clone(),
            Self::Not(schema) | Self::DependentSchema { schema, .. } => vec![*schema],
            Self::If { condition, then, otherwise } => {
                [Some(*condition), *then, *otherwise].into_iter().flatten().collect()
            }
            _ => Vec::new(),
        }
    }
}
