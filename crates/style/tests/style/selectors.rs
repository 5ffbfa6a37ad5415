//! Which elements a selector finds.

use crate::*;

const BODY: &str = "<div id=a class='one two' lang=de-AT>\
    <p id=b class=one>t</p><p id=c title='x y'><b id=d></b></p><a id=e href=#a></a><p id=f lang=fr></p></div>\
    <div id=g><p id=h class=one></p></div>";

#[track_caller]
fn found(selector: &str) -> String {
    let document = parse(&format!("<style>{selector} {{ order: 1 }}</style>{BODY}"));
    let matching = nodes(&document).into_iter().filter(|&node| document.style(document.style_id(node)).order == 1);
    matching.filter_map(|node| document.attribute(node, "id")).collect()
}

#[test]
fn selectors_find_their_elements() {
    for (selector, ids) in [
        ("P", "bcfh"),
        (".one", "abh"),
        (".One", ""),
        (".two .one", "b"),
        ("#a > *", "bcef"),
        ("#g p, b", "dh"),
        (".one + p", "c"),
        ("p.one ~ p", "cf"),
        ("p + p b", "d"),
        (".two > p ~ * ~ :empty", "ef"),
        (".two ~ div p", "h"),
        ("a ~ a", ""),
        ("p:first-child", "bh"),
        ("p:nth-child(even)", "cf"),
        ("p:nth-last-of-type(2)", "c"),
        (":nth-child(2 of :not(.one))", "e"),
        ("p:empty", "fh"),
        (":root > * > div", "ag"),
        ("p:not(#a *)", "h"),
        (":is(#g, #c) > *", "dh"),
        ("div:has(b)", "a"),
        ("p:has(+ a)", "c"),
        (":has(~ a)", "bc"),
        ("p:not(:has(~ p))", "fh"),
        (":has(~ [lang]) > *", "d"),
        ("div:has(~ div p)", "a"),
        ("[title~=y]", "c"),
        ("[title^=X i]", "c"),
        ("p:lang(de)", "bc"),
        (":any-link", "e"),
        ("a:hover, a:visited, b:not(:focus)", "d"),
    ] {
        assert_eq!(found(selector), ids, "{selector}");
    }
}

#[test]
fn where_has_no_specificity() {
    assert_eq!(style("<style>p { color: green } :where(#x) { color: red }</style><p id=x>").color, GREEN);
}
