//! Tags as people type them.

use super::*;

#[test]
fn directives_work_on_text_and_on_paragraphs() {
    for (typed, expected) in [
        ("a |*$|{na|me}|!", "a *N*!¶"),
        ("${gone!„x“} ${'$'}{a} [#4711]", "x ${a} [#4711]¶"),
        ("<#list xs as x> ¶${x}¶</#list>", "a¶b¶"),
        ("[#if xs?size > 5]¶a¶[#else]¶b¶[/#if]", "b¶"),
        ("<#assign n = 1><#-- note -->¶${n}", "1¶"),
        ("a <#if no>b|*c</#if>d|e", "a *d*e¶"),
        ("<#list xs as x>|*${x}|<#sep>, </#list>.", "*a*, *b*.¶"),
        ("<#if no>a</#if>¶b", "¶b¶"),
        ("<#list xs as x>¶${x}</#list>¶c", "a¶b¶c¶"),
        ("<#if no>a¶b</#if>¶c", "c¶"),
        ("a <#if no>b¶c</#if>d", "a d¶"),
        ("a <#if yes>b¶c</#if>d", "a b¶cd¶"),
        ("<#list xs as x>¶${x}<#if yes><#break></#if>!¶</#list>", "a¶"),
        ("<#switch name> ¶<#case 'M'>¶m¶<#break>¶<#default>¶n¶</#switch>", "n¶"),
        ("<#list none>¶a¶<#items as x>¶${x}¶</#items>¶<#else>¶b¶</#list>", "b¶"),
        ("<#macro m>¶a¶b¶</#macro>¶<@m/>¶c <@m/> d", "a¶b¶c ¶a¶b¶ d¶"),
        ("<#macro m>¶a¶<#nested>¶</#macro>¶<@m>¶b¶</@m>", "a¶b¶"),
        ("<#macro m>a|b</#macro>c¶<@m/>", "c¶ab¶"),
        ("<#assign c>a${name}</#assign>b¶${c}", "b¶aN¶"),
        ("<#function f n>¶<#return n + 1>¶</#function>¶${f(1)}", "2¶"),
    ] {
        assert_eq!(shown(&paragraphs(typed)), expected, "{typed}");
    }
}

#[test]
fn directives_work_on_rows_and_cells() {
    let cases: [(&[&[&str]], &str); 9] = [
        (&[&["<#list xs as x>", ""], &["${x}", "-"], &["", "</#list>"]], "[(a¶)(-¶)][(b¶)(-¶)]"),
        (&[&["<#list xs as x>${x}", "-</#list>"]], "[(a¶)(-¶)][(b¶)(-¶)]"),
        (&[&["<#list xs as x>", "${x}", "</#list>"]], "[(¶)(a¶)(¶)][(¶)(b¶)(¶)]"),
        (&[&["@before-row[#list xs as x]${x}@after-row[/#list]", "-"]], "[(a¶)(-¶)][(b¶)(-¶)]"),
        (&[&["-", "@before-cell[#list xs as x]${x}@after-cell[/#list]"]], "[(-¶)(a¶)(b¶)]"),
        (&[&["<#list xs as x>¶${x}¶</#list>", "-"]], "[(a¶b¶)(-¶)]"),
        (&[&["<#list none as x>¶${x}¶</#list>", "-"]], "[(¶)(-¶)]"),
        (&[&["<#list none as x>"], &["${x}"], &["</#list>"]], ""),
        (&[&["<#assign n = 1>", ""], &["", ""], &["<#assign n++>", "${n}"]], "[(¶)(¶)][(¶)(2¶)]"),
    ];
    for (rows, expected) in cases {
        assert_eq!(shown(&table(rows)), expected, "{rows:?}");
    }
}

#[test]
fn a_directive_may_end_in_a_link_or_stand_in_a_text_box() {
    let link =
        format!(r#"<w:p>{}<w:hyperlink w:anchor="x">{}</w:hyperlink></w:p>"#, runs("a<#if no>b"), runs("c</#if>d"));
    assert_eq!(shown(&link), "a<d>¶");
    let boxed =
        |text| format!("<w:p><w:r><w:pict><w:txbxContent>{}</w:txbxContent></w:pict></w:r></w:p>", paragraphs(text));
    assert_eq!(shown(&boxed("<#list xs as x>¶$|{x}¶</#list>")), "a¶b¶¶");
    let problem = render(&(paragraphs("<#if yes>") + &boxed("</#if>")), "").unwrap_err();
    assert!(problem.detail.starts_with("a directive starts and ends in different texts"), "{problem}");
}

#[test]
fn merge_fields_hold_freemarker() {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let complex = |instruction: &str| {
        let instruction = runs(instruction).replace("w:t", "w:instrText");
        format!("<w:p>{}{instruction}{}{}{}</w:p>", mark("begin"), mark("separate"), runs("*«${cut…|»"), mark("end"))
    };
    let simple = format!(
        r#"<w:p><w:fldSimple w:instr=" MERGEFIELD  ${{x}}  \* MERGEFORMAT ">{}</w:fldSimple></w:p>"#,
        runs("*«x»")
    );
    let list = complex(r#" MERGEFIELD  "[#list xs + |[\"c\"] as x]"  \* MERGEFORMAT "#);
    assert_eq!(shown(&(list + &simple + &complex("MERGEFIELD [/#list]"))), "*a*¶*b*¶*c*¶");
}

#[test]
fn tags_between_elements_stay_as_they_are_written() {
    let body = r#"<#list xs as x><#if (x?index < 1)><w:p a="${x!"?"}"><#else><w:p></#if><w:r><w:t>${x}<#if yes && yes>!</#if></w:t></w:r></w:p></#list>"#;
    assert_eq!(shown(body), "a!¶b!¶");
    let square = format!("[#ftl]\n{}", package(&format!("[#if yes]{}[/#if]", paragraphs("<#if no>¶a¶</#if>¶b")), ""));
    assert_eq!(outline(&render_with(&square, DATA, &Files::new()).unwrap()["word/document.xml"]), "b¶");
}

#[test]
fn a_fault_quotes_the_paragraph_and_points_into_the_source() {
    for (typed, key) in [
        ("Dear |${custo|mer.name},", "template-render-failed|3|"),
        ("Dear ${name,", "template-syntax-error|3|"),
        ("Dear <#lsit xs as x>", "template-syntax-error|3|"),
    ] {
        let problem = render(&format!("{}\n\n{}", paragraphs("<#assign a = 1>"), paragraphs(typed)), "").unwrap_err();
        assert!(problem.key().starts_with(key), "{problem}");
        assert!(problem.detail.ends_with(&format!(", in the paragraph \"{}\"", typed.replace('|', ""))), "{problem}");
    }
}

#[test]
fn where_word_splits_the_runs_makes_no_difference() {
    let typed = "[#list xs as x]¶ä ${x!“é”}<#if x == ‘b’> b</#if>¶</#list>¶<#– c –>";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let split: String =
            typed.chars().flat_map(|x| [Some(x), (random.u8(..4) == 0).then_some('|')]).flatten().collect();
        assert_eq!(shown(&paragraphs(&split)), "ä a¶ä b b¶", "{split}");
    }
}

#[test]
fn directives_anywhere_give_a_sound_file_or_a_syntax_error() {
    let pairs = [
        ("<#if no>", "</#if>"),
        ("<#if yes>", "</#if>"),
        ("<#list xs as x>", "</#list>"),
        ("<#if no>", "<#else>e</#if>"),
    ];
    let (mut random, mut written) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..1500 {
        let (mut texts, mut open) = (vec![String::new(); 8], Vec::new());
        for text in &mut texts {
            for _ in 0..random.usize(..4) {
                let (start, end) = pairs[random.usize(..pairs.len())];
                match random.u8(..5) {
                    0 => *text += open.pop().unwrap_or(" "),
                    1 => {
                        *text += start;
                        open.push(end);
                    }
                    _ => *text += ["t", "|", "¶", "${name}"][random.usize(..4)],
                }
            }
        }
        texts[7].extend(open.into_iter().rev());
        let t: Vec<&str> = texts.iter().map(String::as_str).collect();
        let body = paragraphs(t[0]) + &table(&[&t[1..3], &t[3..5], &t[5..7]]) + &paragraphs(t[7]);
        match render(&body, "") {
            Ok(parts) => {
                let shown = outline(&parts["word/document.xml"]);
                assert!(shown.split('[').skip(1).all(|row| row.matches("¶)").count() == 2), "{t:?}: {shown}");
                written += 1;
            }
            Err(problem) => assert!(problem.key().starts_with("template-syntax-error"), "{t:?}: {problem}"),
        }
    }
    assert!(written > 1000, "{written}");
}

#[test]
fn a_damaged_source_is_refused_without_a_panic() {
    let source =
        package(&(paragraphs("ä<#if yes>¶${name!„é“}¶</#if>") + &table(&[&["[#list xs as x]", "[/#list]ü"]])), "");
    let (mut random, mut refused) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..2000 {
        let mut damaged: Vec<char> = source.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len());
            damaged[at] = random.choice(['<', '>', '"', '&', '$', '{', '[', '#', '/', 'ä', ' ']).unwrap();
        }
        refused += usize::from(render_with(&String::from_iter(damaged), DATA, &Files::new()).is_err());
    }
    assert!(refused > 1500, "{refused}");
}

#[test]
fn tables_stay_apart_when_the_paragraphs_between_them_go() {
    let [start, end] = ["<#list xs as x>", "</#list>"].map(paragraphs);
    let emptied = table(&[&["<#if no>"], &["c"], &["</#if>"]]);
    assert_eq!(shown(&format!("{start}{}{emptied}{end}", table(&[&["${x}"]]))), "[(a¶)]¶[(b¶)]");
}

#[test]
fn a_content_control_with_a_tag_is_no_longer_bound_to_a_property() {
    let control = |path: &str, text: &str| {
        let binding = format!(r#"<w:sdtPr><w:dataBinding w:xpath="{path}"/></w:sdtPr>"#);
        format!("<w:sdt>{binding}<w:sdtContent>{}</w:sdtContent></w:sdt>", paragraphs(text))
    };
    let body = &render(&(control("/title", "${name}") + &control("/author", "Ada")), "").unwrap()["word/document.xml"];
    assert_eq!((outline(body).as_str(), values(body, "dataBinding", "xpath")), ("N¶Ada¶", vec!["/author".to_owned()]));
}
