//! Whether the output that the manual shows is what the product gives.

use serde_json::Value;

use crate::pages::Block;

const ANYTHING: &str = "…";

/// Passes if the block shows no output.
pub fn compare(block: &Block, actual: &str) -> Result<(), String> {
    let Some(shown) = &block.output else { return Ok(()) };
    let is_alike = if shown.language == "json" {
        let expected = serde_json::from_str(&shown.text).map_err(|error| format!("{}: {error}", shown.place))?;
        serde_json::from_str(actual).is_ok_and(|actual| json_fits(&expected, &actual))
    } else {
        text_fits(&plain(&shown.text), &plain(actual))
    };
    is_alike.then_some(()).ok_or_else(|| format!("{} shows\n{}but the output is\n{actual}", shown.place, shown.text))
}

/// Without what a reader cannot see: a byte order mark, and the kind and amount of white space.
fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>().join(" ")
}

fn text_fits(shown: &str, actual: &str) -> bool {
    let Some((start, rest)) = shown.split_once(ANYTHING) else { return shown == actual };
    let Some(actual) = actual.strip_prefix(start.trim_end()) else { return false };
    let mut places = (0..=actual.len()).filter_map(|at| actual.get(at..));
    places.any(|end| text_fits(rest.trim_start(), end))
}

fn json_fits(shown: &Value, actual: &Value) -> bool {
    match (shown, actual) {
        (Value::String(shown), Value::String(actual)) => text_fits(shown, actual),
        (Value::String(shown), _) => shown == ANYTHING,
        (Value::Array(shown), Value::Array(actual)) => {
            shown.len() == actual.len() && shown.iter().zip(actual).all(|(shown, actual)| json_fits(shown, actual))
        }
        (Value::Object(shown), Value::Object(actual)) => {
            let fits = |(key, shown)| actual.get::<String>(key).is_some_and(|actual| json_fits(shown, actual));
            shown.len() == actual.len() && shown.iter().all(fits)
        }
        _ => shown == actual,
    }
}

#[test]
fn only_an_ellipsis_stands_for_other_output() {
    use serde_json::json;

    assert!(text_fits("a … c", "a b b c") && text_fits("…c", "c") && text_fits("a…", "aä"));
    assert!(!text_fits("a", "a b") && !text_fits("a…c", "a b") && !text_fits("b…", "a b"));
    let shown = json!({"id": "…", "items": [{"key": "a…"}]});
    assert!(json_fits(&shown, &json!({"id": 7, "items": [{"key": "ab"}]})));
    for other in [
        json!({"items": [{"key": "ab"}]}),
        json!({"id": 7, "items": [{"key": "b"}]}),
        json!({"id": 7, "items": []}),
        json!({"id": 7, "items": [{"key": "ab"}], "next": null}),
    ] {
        assert!(!json_fits(&shown, &other), "{other}");
    }
}
