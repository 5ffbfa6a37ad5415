use super::*;

fn faults(schema: &str, payload: &str) -> Vec<String> {
    let violations = Schema::compile(schema).unwrap().violations(&Json::parse(payload).unwrap(), payload);
    violations.into_iter().map(|violation| violation.detail).collect()
}

fn refusal(schema: &str) -> String {
    Schema::compile(schema).unwrap_err().detail.clone()
}

#[test]
fn every_violation_is_reported_with_its_path() {
    let schema = r##"{
        "required": ["name", "items"], "additionalProperties": false,
        "properties": {"name": true, "items": {"items": {"$ref": "#/$defs/item"}}},
        "$defs": {"item": {"properties": {"price": {"type": "number", "minimum": 0}, "unit": {"enum": ["h", "kg"]}}}}
    }"##;
    let payload = r#"{"a/b": 1, "items": [{"price": 1}, {"price": "1", "unit": "m"}, {"price": -0.10}]}"#;
    let expected = [
        "/name is missing",
        "/a~1b is not allowed",
        "/items/1/price must be a number, not a string",
        r#"/items/1/unit must be one of ["h", "kg"]"#,
        "/items/2/price must be at least 0, not -0.10",
    ];
    assert_eq!(faults(schema, payload), expected);
}

#[test]
fn each_keyword_tells_right_from_wrong() {
    for (schema, right, wrong) in [
        (r#"{"type": ["integer", "null"]}"#, "1.0", "1.5"),
        (r#"{"const": {"a": [1], "b": "x"}}"#, r#"{"b": "x", "a": [1.0]}"#, r#"{"b": "x", "a": [true]}"#),
        (r#"{"enum": ["z", 1, "", "ü", "a"]}"#, r#""\u00fc""#, r#""1""#),
        (r#"{"multipleOf": 0.01}"#, "19.99", "19.991"),
        (r#"{"maximum": 9007199254740992}"#, "9007199254740992", "9007199254740993"),
        (r#"{"exclusiveMaximum": 0.3}"#, "0.29999999999999999999", "0.30"),
        (r#"{"minimum": 1, "exclusiveMinimum": true}"#, "2", "1"),
        (r#"{"maxLength": 2}"#, r#""ü😀""#, r#""abc""#),
        (r#"{"pattern": "^a"}"#, r#""ab""#, r#""ba""#),
        (r#"{"format": "date"}"#, r#""2027-03-12""#, r#""2027-02-31""#),
        (r#"{"minItems": 1}"#, "[1]", "[]"),
        (r#"{"uniqueItems": true}"#, r#"[1, "1", [1]]"#, "[1, 2, 1.0]"),
        (r#"{"prefixItems": [true], "items": false}"#, "[1]", "[1, 2]"),
        (r#"{"items": [true], "additionalItems": false}"#, "[1]", "[1, 2]"),
        (r#"{"contains": {"const": 1}, "maxContains": 1}"#, "[1, 2]", "[1, 1]"),
        (r#"{"maxProperties": 1}"#, r#"{"a": 1, "a": 2}"#, r#"{"a": 1, "b": 2}"#),
        (r#"{"patternProperties": {"^x": true}, "additionalProperties": false}"#, r#"{"xa": 1}"#, r#"{"a": 1}"#),
        (r#"{"propertyNames": {"maxLength": 1}}"#, r#"{"a": 1}"#, r#"{"ab": 1}"#),
        (r#"{"dependentRequired": {"a": ["b"]}}"#, r#"{"b": 1}"#, r#"{"a": 1}"#),
        (r#"{"dependencies": {"a": {"minProperties": 2}}}"#, r#"{"b": 1}"#, r#"{"a": 1}"#),
        (r#"{"oneOf": [{"minimum": 1}, {"maximum": 2}]}"#, "3", "2"),
        (r#"{"anyOf": [{"minimum": 3}, {"maximum": 1}]}"#, "3", "2"),
        (r#"{"not": {"type": "null"}}"#, "1", "null"),
        (r#"{"if": {"minimum": 5}, "then": {"multipleOf": 5}, "else": {"const": 1}}"#, "10", "2"),
        (r#"{"anyOf": [{"properties": {"a": true}}], "unevaluatedProperties": false}"#, r#"{"a": 1}"#, r#"{"b": 1}"#),
        (r#"{"contains": {"const": 1}, "unevaluatedItems": false}"#, "[1]", "[1, 2]"),
        (r##"{"$ref": "#one", "$defs": {"a": {"$anchor": "one", "const": 1}}}"##, "1", "2"),
        (r#"{"$id": "https://example.com/a/b", "$ref": "c", "$defs": {"a": {"$id": "/a/c", "const": 1}}}"#, "1", "2"),
        (r##"{"$ref": "#/other/Stra%C3%9Fe~1x", "other": {"Straße/x": {"const": 1}}}"##, "1", "2"),
    ] {
        assert_eq!(faults(schema, right), [""; 0], "{schema}");
        assert_eq!(faults(schema, wrong).len(), 1, "{schema}");
    }
}

#[test]
fn the_alternative_that_was_meant_reports_its_own_faults() {
    let schema = r##"{"anyOf": [{"$ref": "#/$defs/a"}, {"type": "null"}], "$defs": {"a": {"type": "object", "required": ["city"]}}}"##;
    assert_eq!(faults(schema, "{}"), ["/city is missing"]);
    assert_eq!(faults(schema, "1"), ["the payload fits none of the 2 alternatives"]);
}

#[test]
fn a_wrong_schema_is_refused_with_its_place() {
    for (schema, expected) in [
        ("{", "the schema is not valid JSON"),
        ("[]", "the schema must be an object"),
        (r#"{"properties": {"a": {"type": "text"}}}"#, r#"in the schema, /properties/a/type ("text") must be string,"#),
        (r#"{"required": true}"#, "in the schema, /required must be an array"),
        (r#"{"$ref": "https://example.com/a.json"}"#, "points outside the schema"),
        (r#"{"$ref": "file:///a.json"}"#, "points outside the schema"),
        (r#"{"$schema": "https://example.com/meta"}"#, "is not a known draft"),
        (r##"{"$ref": "#/$defs/a"}"##, "points at nothing"),
        (r##"{"$ref": "#"}"##, "the schema refers to itself"),
        (r##"{"$defs": {"a": {"not": {"$ref": "#/$defs/b"}}, "b": {"$ref": "#/$defs/a"}}}"##, "refers to itself"),
    ] {
        assert!(refusal(schema).contains(expected), "{}", refusal(schema));
    }
}

#[test]
fn a_schema_that_expands_hugely_is_refused() {
    let chain = |length: usize, copies: usize| {
        let link = |n: usize| vec![format!(r##"{{"$ref": "#/$defs/{}"}}"##, n + 1); copies].join(",");
        let links: String = (0..length).map(|n| format!(r#""{n}": {{"allOf": [{}]}},"#, link(n))).collect();
        format!(r#"{{"$defs": {{{links} "{length}": true}}}}"#)
    };
    assert!(refusal(&chain(25, 2)).contains("expands to more than"));
    assert!(refusal(&chain(10_000, 1)).contains("chain of more than"));
    assert!(refusal(&format!("{}1{}", "[".repeat(100_000), "]".repeat(100_000))).contains("nested more than"));
}

#[test]
fn recursion_on_a_deep_payload_is_bounded() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    let tree = r##"{"items": {"$ref": "#"}}"##;
    let doubling = r##"{"allOf": [{"items": {"$ref": "#"}}, {"items": {"$ref": "#"}}]}"##;
    assert_eq!(faults(tree, &nested(100)), [""; 0]);
    for (schema, depth) in [(tree, 10_000), (doubling, 60), (r#"{"const": 1}"#, 10_000)] {
        assert!(faults(schema, &nested(depth))[0].contains("too many steps"), "{schema}");
    }
}

#[test]
fn a_long_list_with_many_alternatives_stays_within_the_bound() {
    let variant = |n| {
        format!(
            r#"{{"required": ["kind"], "properties": {{"amount": {{"type": "number"}}, "kind": {{"const": "{n}"}}}}}}"#
        )
    };
    let schema = format!(r#"{{"items": {{"oneOf": [{}]}}}}"#, (0..20).map(variant).collect::<Vec<_>>().join(","));
    let payload = format!("[{}]", vec![r#"{"kind":"7","amount":12.5,"comment":"some words"}"#; 10_000].join(","));
    assert_eq!(faults(&schema, &payload), [""; 0]);
}

#[test]
fn the_number_of_violations_is_bounded() {
    let payload = format!("[{}1]", "1,".repeat(10_000));
    assert_eq!(faults(r#"{"items": false}"#, &payload).len(), MAX_VIOLATIONS);
}

#[test]
fn any_schema_is_refused_or_contradicts_its_negation() {
    fn value(random: &mut fastrand::Rng, depth: usize) -> String {
        const NAMES: &str = "type enum const minimum multipleOf maxLength pattern items prefixItems contains uniqueItems \
            properties patternProperties additionalProperties required dependencies allOf anyOf oneOf not if then \
            unevaluatedItems unevaluatedProperties";
        const LEAVES: [&str; 10] =
            ["true", "false", "true", "null", "1", "-2e400", "\"array\"", "\"type\"", "{}", "[]"];
        let count = random.usize(1..3);
        match random.usize(..4) {
            choice if depth == 0 || choice == 0 => random.choice(LEAVES).unwrap().to_owned(),
            1 => format!("[{}]", (0..count).map(|_| value(random, depth - 1)).collect::<Vec<_>>().join(",")),
            _ => {
                let names: Vec<&str> = NAMES.split_whitespace().collect();
                let member = |_| format!("\"{}\": {}", random.choice(&names).unwrap(), value(random, depth - 1));
                format!("{{{}}}", (0..count).map(member).collect::<Vec<_>>().join(","))
            }
        }
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let (schema, payload) = (value(&mut random, 3), value(&mut random, 2));
        if Schema::compile(&schema).is_ok() {
            let negation = format!(r#"{{"not": {schema}}}"#);
            assert_ne!(
                faults(&schema, &payload).is_empty(),
                faults(&negation, &payload).is_empty(),
                "{schema} {payload}"
            );
        }
    }
}
