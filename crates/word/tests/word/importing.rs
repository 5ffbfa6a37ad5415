//! A `.docx` as a template.

use crms_office::Archive;
use crms_word::import;

use super::packaging::{WIDE_GIF, binary};
use super::*;

/// The files of a `.docx` with this body, of which `change` may replace or add some.
fn docx(body: &str, change: &[(&str, &[u8])]) -> Vec<u8> {
    let more = part("/word/settings.xml", "text/xml", "<a/>") + &binary("/word/media/a.gif", "image/gif", "");
    let parts = render(&paragraphs("@"), &more).unwrap();
    let mut files: BTreeMap<&str, Vec<u8>> = parts.iter().map(|(name, text)| (&**name, text.clone().into())).collect();
    files.insert("word/document.xml", parts["word/document.xml"].replace(&paragraphs("@"), body).into());
    files.extend(change.iter().map(|(name, content)| (*name, content.to_vec())));
    let budget = Budget::default();
    let mut archive = Archive::new(&budget);
    files.iter().for_each(|(name, content)| archive.add(name, content).unwrap());
    archive.finish().unwrap()
}

fn attached(target: &str) -> Vec<u8> {
    let list = format!(
        r#"<Relationships><Relationship Id="t" Type="{RELATIONSHIP}/attachedTemplate" Target="{target}" TargetMode="External"/></Relationships>"#
    );
    let settings = format!(r#"<w:settings {NAMESPACES}><w:attachedTemplate r:id="t"/></w:settings>"#);
    docx("", &[("word/_rels/settings.xml.rels", list.as_bytes()), ("word/settings.xml", settings.as_bytes())])
}

#[test]
fn the_text_is_the_template_and_the_pictures_are_assets() {
    let settings: &[u8] = "\u{feff}<?xml version='1.0'?>\r\n<a b='${c'>[#d</a>".as_bytes();
    let file = docx(
        &paragraphs("[#if yes]¶${na|me}¶[/#if]"),
        &[("word/media/a.gif", WIDE_GIF), ("word/settings.xml", settings)],
    );
    let imported = import(&file, &Budget::default()).unwrap();
    assert_eq!(imported.assets, Files::from([("word/media/a.gif".into(), WIDE_GIF.into())]));
    let result = write(&imported.source, DATA, Resources { assets: &imported.assets, ..Resources::default() }).unwrap();
    let again = import(&result, &Budget::default()).unwrap();
    assert_eq!((outline(&again.source).as_str(), again.assets), ("N¶", imported.assets));
    assert_eq!(values(&again.source, "a", "b"), ["${c"]);
}

#[test]
fn the_authors_own_letterhead_is_forgotten_and_a_remote_one_refused() {
    let imported = import(&attached(r"file:///C:\Templates\Letter.dotx"), &Budget::default()).unwrap();
    assert!(!imported.source.contains("attachedTemplate"));
    for remote in ["https://example.com/a.dotm", r"file:///\\example.com\a.dotm"] {
        assert_eq!(import(&attached(remote), &Budget::default()).unwrap_err().key(), "render-resource-refused");
    }
}

#[test]
fn a_refusal_says_what_is_wrong_with_the_file() {
    let names: Vec<String> = (0..2000).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let declaring = |size: u32| {
        let mut file = docx("", &[]);
        let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        file[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        file
    };
    for (file, why) in [
        (b"\xd0\xcf\x11\xe0".to_vec(), "it has a password, or is an old .doc file"),
        (docx("", &[])[..300].to_vec(), "it is no complete ZIP archive"),
        (docx("<w:p>", &[]), "its part \"word/document.xml\" is broken"),
        (docx("", &[("word/settings.xml", b"<!DOCTYPE a [<!ENTITY b 'c'>]><a/>")]), "DTD"),
        (docx("", &[("word/media/a.gif", b"MZ")]), "is a macro or an embedded program"),
        (docx(r#"<w:fldSimple w:instr="LINK a"/>"#, &[]), "would load a file"),
        (docx("", &many), "more than 2000 parts"),
        (declaring(2_000_000_000), "more than 100 MiB"),
        (declaring(10), "is damaged"),
    ] {
        let problem = import(&file, &Budget::default()).unwrap_err();
        assert!(problem.detail.contains(why), "{problem}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_read_as_before() {
    let file = docx(&paragraphs(&"${name}¶".repeat(30)), &[]);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..1000 {
        let mut damaged = file.clone();
        damaged[random.usize(..file.len())] = random.u8(..);
        if let Ok(imported) = import(&damaged, &Budget::default()) {
            assert_eq!(imported.source.matches("${name}").count(), 30);
        }
    }
}

#[test]
fn broken_styles_are_refused_before_any_render() {
    let styles = part("/word/styles.xml", &format!("{WORD_TYPE}.styles+xml"), "<a><b></a>");
    let problem = Packager::new(&package("", &styles), &Files::new(), &Budget::default()).err().unwrap();
    assert!(problem.detail.starts_with("the part \"/word/styles.xml\": the XML is broken"), "{problem}");
}
