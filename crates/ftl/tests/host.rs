//! What the product adds to the language: payloads, `crms.*`, messages for people, and checks.

#![cfg(test)]

mod common;

use std::time::{Duration, UNIX_EPOCH};

use common::{render, render_with};
use crms_base::{Budget, Position, ProblemKind, Warnings};
use crms_ftl::{
    Argument, Call, Escaping, HostFunction, Language, Messages, Options, Payload, Reply, Template, TimeZone,
};

fn in_language(tag: &str) -> Options<'static> {
    Options { language: Language::parse(tag).unwrap(), ..Options::default() }
}

fn compile(source: &str) -> Template {
    Template::compile(source, Escaping::Xhtml, &Budget::default()).unwrap()
}

#[test]
fn what_is_compiled_can_be_shared_between_threads() {
    let (template, messages) = (compile("${1 + 1}"), Messages::default());
    let run = || {
        template.render(
            &Payload::default(),
            &Options { messages: Some(&messages), ..Options::default() },
            &Budget::default(),
        )
    };
    assert_eq!(std::thread::scope(|scope| scope.spawn(run).join().unwrap()).unwrap(), "2");
}

#[test]
fn a_payload_is_exact_and_ordered() {
    let json = "\u{FEFF}{\"z\": 0.10000000000000000001,\r\n \"a\": \"\\ud83d\\ude00\\n\", \"z2\": 1, \"z2\": 2e2, \"crms\": 1}";
    let source =
        "\u{FEFF}${z?string('0.####################')} ${a}${z2} ${.data_model?keys?join('')} ${crms.language}";
    assert_eq!(render(source, json).unwrap(), "0.10000000000000000001 😀\n200 zaz2crms en-US");
}

#[test]
fn a_bad_payload_is_rejected_with_its_place() {
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    let cases = [("{\n  \"a\": 1,\n}", "line 3, column 1"), (" []", "line 1, column 2"), ("", "line 1, column 1")];
    let more =
        [("{\"a\": 1e999999}", "too many digits"), ("{\"a\": \"\\ud83d\"}", "surrogate"), (&deep, "more than 256")];
    for (json, remark) in cases.into_iter().chain(more) {
        let problem = render("", json).unwrap_err();
        assert!(problem.key() == "payload-rejected" && problem.detail.contains(remark), "{problem}");
    }
}

#[test]
fn the_payload_reader_agrees_with_serde() {
    const PARTS: [&str; 20] = [
        "{",
        "}",
        "[",
        "]",
        ":",
        ",",
        "\"k\"",
        "\"k\":",
        "\"ä long text\\n\"",
        "\"",
        "\\",
        "0",
        "12",
        "-",
        ".",
        "e1",
        "true",
        "null",
        " ",
        "\n",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let value: String = (0..random.usize(1..6)).map(|_| PARTS[random.usize(..PARTS.len())]).collect();
        let json = format!("{{\"a\":{value}}}");
        let theirs = serde_json::from_str::<serde::de::IgnoredAny>(&json).is_ok();
        let ours = Payload::parse(&json, &Budget::default());
        assert!(ours.is_ok() == theirs || ours.is_err_and(|problem| problem.detail.contains("digits")), "{json}");
    }
}

#[test]
fn languages_and_zones_are_checked_and_respelled() {
    assert_eq!(
        ["DE_at", "zh-TW", "de-DE-u-co-phonebk"].map(|tag| Language::parse(tag).unwrap().as_str().to_owned()),
        ["de-AT", "zh-TW", "de-DE"]
    );
    for tag in ["", "german", "xx", "und", "de--DE"] {
        assert_eq!(Language::parse(tag).unwrap_err().kind, ProblemKind::LanguageInvalid, "{tag}");
    }
    assert_eq!(
        ["europe/berlin", "+5:30"].map(|name| TimeZone::parse(name).unwrap().as_str().to_owned()),
        ["Europe/Berlin", "GMT+05:30"]
    );
    for name in ["", "Berlin", "../etc/passwd", "GMT+25", "Etc/Unknown"] {
        assert_eq!(TimeZone::parse(name).unwrap_err().kind, ProblemKind::TimeZoneInvalid, "{name}");
    }
}

#[test]
fn machine_form_ignores_the_language() {
    let options =
        Options { machine_form: true, now: Some(UNIX_EPOCH + Duration::from_secs(90_000)), ..in_language("de-DE") };
    let output = render_with("${1234.5} ${true} ${.now} ${.now?date} ${1234.5?string('0.00')}", "{}", &options);
    assert_eq!(output.unwrap(), "1234.5 true 1970-01-02T01:00:00Z 1970-01-02 1234,50");
}

#[test]
fn money_is_rounded_commercially_to_the_digits_of_its_currency() {
    let cases = [
        ("de-DE", "1234.565, 'EUR'", "1.234,57 €"),
        ("de-DE", "-0.125, 'usd'", "-0,13 $"),
        ("de-DE", "-0.004, 'EUR'", "0,00 €"),
        ("de-CH", "1234.5, 'CHF'", "CHF 1’234.50"),
        ("en-US", "1234.5, 'JPY'", "¥1,235"),
        ("en-US", "1.2345, 'KWD'", "KWD 1.235"),
        ("en-GB", "0.5, 'HUF'", "HUF 0.50"),
    ];
    for (language, arguments, expected) in cases {
        let output = render_with(&format!("${{crms.money({arguments})}}"), "{}", &in_language(language));
        assert_eq!(output.unwrap(), expected.replace(' ', "\u{A0}"));
    }
    assert!(render("${crms.money(1, 'Euro')}", "{}").unwrap_err().detail.contains("not a currency"));
}

#[test]
fn messages_fall_back_and_choose_plural_forms() {
    let files = [
        ("en", r#"{"bye": "Bye & {0}", "mail": {"to": "To {name}, {x y}"}}"#),
        ("de", r#"{"hello": "Hallo", "days": {"one": "{0} Tag", "other": "{0} Tage", "=0": "sofort"}}"#),
        ("de_AT", r#"{"hello": "Servus"}"#),
        ("pl", r#"{"files": {"one": "plik", "few": "pliki", "many": "plików", "other": "pliku"}}"#),
    ];
    let messages = Messages::compile(files, &Language::default(), &Budget::default()).unwrap();
    let say =
        |language, source| render_with(source, "{}", &Options { messages: Some(&messages), ..in_language(language) });
    assert_eq!(say("de-AT", "${crms.t('hello')} ${crms.t('bye', '<')}").unwrap(), "Servus Bye &amp; &lt;");
    assert_eq!(
        say("de-CH", "<#list [0, 1.0, 1000] as n>${crms.t('days', n)};</#list>").unwrap(),
        "sofort;1 Tag;1’000 Tage;"
    );
    assert_eq!(
        say("pl", "<#list [1, 22, 5, 1.5] as n>${crms.t('files', n)} </#list>").unwrap(),
        "plik pliki plików pliku "
    );
    assert_eq!(
        say("fr", "<#assign b><b>A</b></#assign>${crms.t('mail.to', {'name': b})}").unwrap(),
        "To <b>A</b>, {x y}"
    );
    assert_eq!(say("de", "${crms.t('helo')}").unwrap_err().hint.as_deref(), Some("Did you mean hello?"));
    assert!(say("en", "${crms.t('bye')}").unwrap_err().detail.contains("{0}"));
    for file in [("en", "{\"a\": 1}"), ("en", "{"), ("klingon", "{}")] {
        let problem = Messages::compile([file], &Language::default(), &Budget::default()).unwrap_err();
        assert_eq!(problem.key(), "revision-invalid");
    }
}

#[test]
fn a_message_in_the_syntax_of_icu_is_refused_and_count_is_the_number_passed() {
    let read = |json| Messages::compile([("en", json)], &Language::default(), &Budget::default());
    for json in [r#"{"a": "{0, plural, one {# day} other {# days}}"}"#, r#"{"a": {"other": "{n,number}"}}"#] {
        assert_eq!(read(json).unwrap_err().kind, ProblemKind::RevisionInvalid, "{json}");
    }
    let messages = read(r#"{"a": {"one": "a day", "other": "{count} days, date"}}"#).unwrap();
    let options = Options { messages: Some(&messages), ..Options::default() };
    let days = compile("${crms.t('a', 2)}").render(&Payload::default(), &options, &Budget::default());
    assert_eq!(days.unwrap(), "2 days, date");
}

#[test]
fn a_helper_names_the_argument_that_is_missing() {
    let json = r#"{"item": {"price": 1}}"#;
    let problem = render("${crms.money(item.prize, 'EUR')}", json).unwrap_err();
    assert_eq!(problem.to_string(), "template-render-failed|1|14: item.prize is missing");
    assert_eq!(problem.hint.as_deref(), Some("Did you mean item.price?"));
    assert_eq!(render("${(crms.lines(note))!'none'}", json).unwrap(), "none");
}

#[test]
fn a_hint_fits_whoever_can_mend_the_fault() {
    for (source, remark) in
        [("${a", "the template"), ("${crms.tenant.iban}", "profile"), ("<#if 1 == null></#if>", "??")]
    {
        assert!(render(source, "{}").unwrap_err().hint.as_ref().is_some_and(|hint| hint.contains(remark)), "{source}");
    }
}

#[test]
fn checking_looks_into_tags_and_messages() {
    let messages = Messages::compile([("en", r#"{"a": "{0}"}"#)], &Language::default(), &Budget::default()).unwrap();
    let warnings = Warnings::default();
    let options = Options { messages: Some(&messages), warnings: Some(&warnings), ..Options::default() };
    let source = "<#assign x = 'b' year = 2027><${x}>\n<p ${x} ${true?then('hidden', '')}>${crms.t('a', year)}";
    compile(source).render(&Payload::default(), &options, &Budget::default()).unwrap();
    let keys: Vec<_> = warnings.into_vec().iter().map(|warning| warning.key.to_string()).collect();
    assert_eq!(keys, ["value-in-tag", "value-in-tag", "number-grouped"]);
}

#[test]
fn the_host_adds_data_and_functions() {
    let tenant = Payload::parse(r#"{"name": "A & B"}"#, &Budget::default()).unwrap();
    let list = Argument::List(vec![
        Argument::Number("1.50".into()),
        Argument::Map(vec![("k".into(), Argument::Boolean(true))]),
    ]);
    let call = |call: &Call<'_>| {
        assert_eq!(call.arguments, [Argument::Text("<".into()), list.clone(), Argument::Missing]);
        Ok(Reply::Markup("<hr/>".into()))
    };
    let functions = [HostFunction { name: "rule", call: &call }];
    let options = Options { mode: "FINAL", tenant: Some(&tenant), functions: &functions, ..Options::default() };
    let source = r#"${crms.mode} ${crms.tenant.name} ${crms.rule("<", [1.50, {"k": true}], absent)} ${crms.lines("a<\r\nb\nc")}"#;
    assert_eq!(render_with(source, "{}", &options).unwrap(), "FINAL A &amp; B <hr/> a&lt;<br/>b<br/>c");
    let in_attribute = r#"<p title="${crms.rule("<", [1.50, {"k": true}], absent)}">"#;
    assert_eq!(render_with(in_attribute, "{}", &options).unwrap(), r#"<p title="&lt;hr/&gt;">"#);
}

#[test]
fn an_error_says_what_where_and_how_it_was_reached() {
    let source = "<#macro address who>\n  <p>${who.stret}</p>\n</#macro>\n<#macro letter><@address customer/></#macro>\n<@letter/>";
    let problem = render(source, r#"{"customer": {"street": "Kaiweg"}}"#).unwrap_err();
    assert_eq!(problem.to_string(), "template-render-failed|2|8: who.stret is missing");
    assert_eq!(problem.hint.as_deref(), Some("Did you mean who.street?"));
    assert_eq!(problem.source_line.as_deref(), Some("  <p>${who.stret}</p>"));
    assert_eq!(
        problem.call_chain,
        ["macro address, called at line 4, column 16", "macro letter, called at line 5, column 1"]
    );

    let hints = [
        ("${first_name}", "Did you mean firstName?"),
        ("${city}", "Send city, or write city!\"\""),
        ("${firstName?uper_case}", "Did you mean upper_case?"),
        ("<#lsit x as y>", "Did you mean list?"),
        ("${crms.mony(1, 'EUR')}", "Did you mean crms.money?"),
        ("${firstName * 2}", "?number"),
        ("${firstName?no_esc}", "crms.lines"),
    ];
    for (source, hint) in hints {
        let problem = render(source, r#"{"firstName": "Ada"}"#).unwrap_err();
        assert!(problem.hint.as_ref().unwrap().contains(hint), "{problem:?}");
    }
}

#[test]
fn the_paths_that_a_template_reads_are_listed() {
    let template = compile(
        "<#assign c = order.customer sum = 0><#macro m p>${p.x} ${currency}</#macro>${c.name} ${(note.text)!} ${crms.mode}\
         <#list order.items?filter(i -> i.open)?sort_by('due') as item>${item?counter} <#assign sum += item.price></#list>\
         ${sum} ${tags[0]} <@m title/>",
    );
    let expected =
        "currency note.text order.customer.name order.items[].due order.items[].open order.items[].price tags[] title";
    assert_eq!(template.variables().join(" "), expected);
}

#[test]
fn checking_points_at_risky_places_and_grouped_labels() {
    let source = "<a href=${url} title=\"${url}\">\n<style>p{color:${color};width:${n?c}mm;content:'${url}'}</style>\n\
                  ${year} ${customerId} ${total} ${year?c} ${paid}<#macro m>${color}</#macro><i class=<@m/>>";
    let json =
        r#"{"url": "u", "color": "red", "n": 1, "year": 2027, "customerId": 48151, "total": 2000, "paid": 5000}"#;
    let (alone, with_sample) = (Warnings::default(), Warnings::default());
    compile(source).lint(&alone);
    compile(source).lint(&with_sample);
    render_with(source, json, &Options { warnings: Some(&with_sample), ..in_language("de") }).unwrap();
    let (alone, with_sample) = (alone.into_vec(), with_sample.into_vec());
    let places: Vec<_> = with_sample
        .iter()
        .map(|it| (it.key.as_str(), it.position.map(|Position { line, column }| (line, column)).unwrap()))
        .collect();
    let (unquoted, grouped) = ("value-in-unquoted-attribute", "number-grouped");
    assert_eq!(
        places,
        [
            (unquoted, (1, 11)),
            ("value-bare-in-css", (2, 18)),
            (grouped, (3, 3)),
            (grouped, (3, 11)),
            (unquoted, (3, 61))
        ]
    );
    assert_eq!(alone, with_sample[..2]);
    assert!(with_sample[2].detail.contains("2.027"));
}

/// The oracle is older than these, so the expected values come from the manual.
#[test]
fn what_freemarker_has_added_since_2_3_31_works() {
    let cases = [
        (r#"${"a\"b</"?c} ${absent?cn} ${1.50?cn} ${true?cn}"#, r"&quot;a\&quot;b&lt;\/&quot; null 1.5 true"),
        (
            r#"<#setting c_format="JSON">${0.12345678901234567890?c} ${0.00000012?c} ${"INF"?number?c}"#,
            "0.1234567890123456789 1.2E-7 Infinity",
        ),
        (r#"<#setting c_format="XS">${"<"?c}[${absent?cn}] ${0.00000012?c}"#, "&lt;[] 0.00000012"),
        (r#"<#setting c_format="Java">${"-INF"?number?c}"#, "Double.NEGATIVE_INFINITY"),
        (
            r#"<#setting locale="tr_TR"><#setting number_format="c">${1234.5} ${"title"?c_upper_case} ${"TITLE"?c_lower_case}"#,
            "1234.5 TITLE title",
        ),
        (r#"${"one two three"?truncate(7, "")}|"#, "one two|"),
        (
            r#"${" \xA0"?blank_to_null!"-"}${" a"?blank_to_null}${""?empty_to_null!"-"}${" "?empty_to_null}${" b "?trim_to_null}${absent?trim_to_null!"-"}"#,
            "- a- b-",
        ),
        (
            "<#list 1..5 as i><#switch i><#on 1, 2>a<#on 3><#continue><#on 5><#break><#default>d</#switch>;</#list>",
            "a;a;d;",
        ),
        (r#"${("ﬁ" == "fi")?c} ${("e\x301" == "é")?c} ${("a" == "A")?c}"#, "true true false"),
    ];
    for (source, expected) in cases {
        assert_eq!(render(source, "{}").unwrap(), expected, "{source}");
    }
    for source in ["<#switch 1><#on 1><#case 2></#switch>", "<#switch 1><#on 1><#break></#switch>"] {
        assert_eq!(render(source, "{}").unwrap_err().kind, ProblemKind::TemplateSyntaxError, "{source}");
    }
}

#[test]
fn mangled_templates_give_a_result_or_a_placed_refusal() {
    let cases = include_str!("cases/language.jsonl").lines();
    let sources: Vec<String> = cases
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["template"].as_str().unwrap().into())
        .collect();
    let sources: Vec<Vec<char>> = sources
        .iter()
        .filter(|source| {
            source.len() < 200 && !source.contains("..") && !source.contains("#macro") && !source.contains("#function")
        })
        .map(|source| source.chars().collect())
        .collect();
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..5000 {
        let [target, donor] = [(); 2].map(|()| &sources[random.usize(..sources.len())]);
        let (cut, from) = (random.usize(..target.len()), random.usize(..donor.len()));
        let graft = donor[from..].iter().take(random.usize(..8));
        let source: String =
            target[..cut].iter().chain(graft).chain(target[cut..].iter().skip(random.usize(..4))).collect();
        if let Err(problem) = render(&source, include_str!("cases/data.json")) {
            assert!(problem.position.is_some(), "{source}: {problem}");
        }
    }
}

#[test]
fn what_people_paste_or_type_into_a_file_is_named() {
    for (json, why) in [
        ("{\"a\": \"b\",\n}", "no comma after the last item"),
        ("{\n// greeting\n\"a\": \"b\"}", "no comments"),
        ("```json\n{}\n```", "Markdown"),
    ] {
        let problem = Messages::compile([("en", json)], &Language::default(), &Budget::default()).unwrap_err();
        assert!(problem.detail.contains(why), "{problem}");
    }
    assert!(render("${1\u{A0}+ 1}", "{}").unwrap_err().detail.contains("no-break"));
}

#[test]
fn words_end_at_white_space_and_not_at_other_control_characters() {
    let json = r#"{"a": " one\t\r\ntwo\u0001three\fa-rather-long-word  ü\u0001"}"#;
    assert_eq!(render("${a?word_list?join('|')}", json).unwrap(), "one|two\u{1}three|a-rather-long-word|ü\u{1}");
}
