//! Values in the formulas of a table document.
#![allow(clippy::unwrap_used)]

use crms_base::{Budget, Result};
use crms_ftl::{Escaping, Options, Payload, Template};

fn render(source: &str) -> Result<String> {
    let budget = Budget::default();
    let payload = Payload::parse(r#"{"n": -3, "to": "$B$9", "name": "O'Neil\")+1&(\""}"#, &budget)?;
    let options = Options { machine_form: true, ..Options::default() };
    Template::compile(source, Escaping::Xml, &budget)?.render(&payload, &options, &budget)
}

#[test]
fn numbers_and_references_are_operands() {
    assert_eq!(render(r#"<cell formula="SUM(B2:${to})>${n}"/>"#).unwrap(), r#"<cell formula="SUM(B2:$B$9)>-3"/>"#);
}

#[test]
fn text_cannot_end_its_quotes() {
    let written = render(r#"<cell style="a" formula = 'LEN("${name}")'>${name}</cell>"#).unwrap();
    let (doubled, plain) = ("O&apos;Neil&quot;&quot;)+1&amp;(&quot;&quot;", "O&apos;Neil&quot;)+1&amp;(&quot;");
    assert_eq!(written, format!(r#"<cell style="a" formula = 'LEN("{doubled}")'>{plain}</cell>"#));
    assert!(render(r#"<cell formula="'${name}'!A1"/>"#).unwrap().contains("O&apos;&apos;Neil"));
}

#[test]
fn other_text_is_refused_and_a_captured_formula_is_not() {
    for source in [r#"<cell formula="${name}"/>"#, r#"<cell formula="A1>${name}"/>"#] {
        assert!(render(source).unwrap_err().detail.contains("would become part of a formula"), "{source}");
    }
    assert_eq!(
        render(r#"<#assign f>ABS(${n})</#assign><cell formula="${f}"/>"#).unwrap(),
        r#"<cell formula="ABS(-3)"/>"#
    );
}

#[test]
fn a_formula_is_recognised_however_its_cell_is_written() {
    for source in [
        r#"<cell formula="IF(A1<${name},1,0)"/>"#,
        r#"<cell formula="IF(A1<>${n},${name})"/>"#,
        r#"<cell formula="A1<cell(1)+${name}"/>"#,
        r#"<cell link="${""?left_pad(60000)}" formula="${name}"/>"#,
        r#"<cell <#if true>formula</#if>="${name}"/>"#,
        r#"<${"cell"} formula="${name}"/>"#,
        r#"<#assign row><cell formula="${name}"/></#assign>${row}"#,
        r#"<#assign start><cell formula="</#assign>${start}${name}"/>"#,
    ] {
        assert!(render(source).unwrap_err().detail.contains("would become part of a formula"), "{source}");
    }
}

#[test]
fn quotes_are_doubled_once_in_a_capture_that_is_replayed() {
    let cell = r#"<cell formula='"${name}"'>${name}</cell>"#;
    assert_eq!(render(&format!("<#compress>{cell}</#compress>")).unwrap(), render(cell).unwrap());
}
