//! A revision as a folder of files. The caller reads and writes the files; this module knows what each one means.

mod settings;

use std::collections::HashMap;

use bytes::Bytes;
use crms_base::{Files, Problem, ProblemKind, Result, decode_text};

use crate::revision::invalid;
use crate::{Kind, Profile, Revision};

const PROFILE_DATA: &str = "data.json";
const PROFILE_DATA_AS_TEXT: &str = "data.json.txt";

/// What a file of a template folder is.
enum Part<'a> {
    Source,
    Docx,
    Settings,
    Schema,
    Sample,
    Messages { language: &'a str },
    Asset { name: &'a str },
    SampleAttachment { name: &'a str },
}

impl<'a> Part<'a> {
    /// The fixed names ignore case, as they do on the disks of Windows and macOS.
    fn of(path: &'a str) -> Option<Self> {
        let (first, name) = path.split_once('/').unwrap_or((path, ""));
        Some(match (first.to_ascii_lowercase().as_str(), name) {
            ("template.ftl", "") => Self::Source,
            ("template.docx", "") => Self::Docx,
            ("template.toml", "") => Self::Settings,
            ("schema.json", "") => Self::Schema,
            ("sample.json", "") => Self::Sample,
            (_, "") => return None,
            ("messages", _) => match name.rsplit_once('.')? {
                (language, ending) if ending.eq_ignore_ascii_case("json") => Self::Messages { language },
                _ => return None,
            },
            ("assets", _) => Self::Asset { name },
            ("sample", _) => Self::SampleAttachment { name },
            _ => return None,
        })
    }

    fn path(self) -> String {
        match self {
            Self::Source => "template.ftl".to_owned(),
            Self::Docx => "template.docx".to_owned(),
            Self::Settings => "template.toml".to_owned(),
            Self::Schema => "schema.json".to_owned(),
            Self::Sample => "sample.json".to_owned(),
            Self::Messages { language } => format!("messages/{language}.json"),
            Self::Asset { name } => format!("assets/{name}"),
            Self::SampleAttachment { name } => format!("sample/{name}"),
        }
    }
}

/// Whether a file or folder of this name, directly in a template folder, belongs to the revision.
pub fn is_part_of_revision(name: &str) -> bool {
    Part::of(name).is_some() || Part::of(&format!("{name}/de.json")).is_some() || meant_path(name).is_some()
}

/// Makes a revision of a template folder's files, named by their paths within it: `template.ftl`, `assets/logo.svg`.
/// Files that mean nothing to a revision are left out.
pub fn read_folder(files: Files) -> Result<Revision> {
    check_names(&files)?;
    let mut revision = Revision::default();
    let (mut source, mut kind) = (None, None);
    for (path, content) in files {
        let text = || read_text(&path, &content);
        match Part::of(&path) {
            Some(Part::Source) => source = Some(text()?),
            Some(Part::Docx) => revision.docx = Some(content),
            Some(Part::Settings) => (kind, revision.settings) = settings::read(&text()?)?,
            Some(Part::Schema) => revision.schema = Some(text()?),
            Some(Part::Sample) => revision.sample = Some(text()?),
            Some(Part::Messages { language }) => drop(revision.messages.insert(language.to_owned(), text()?)),
            Some(Part::Asset { name }) => drop(revision.assets.insert(name.to_owned(), content)),
            Some(Part::SampleAttachment { name }) => drop(revision.sample_attachments.insert(name.to_owned(), content)),
            None => {}
        }
    }
    match (source, &revision.docx) {
        (Some(source), None) => Ok(Revision { kind: kind.unwrap_or_default(), source, ..revision }),
        (None, Some(_)) => Ok(Revision { kind: kind.unwrap_or(Kind::Word), ..revision }),
        (Some(_), Some(_)) => Err(invalid("the folder has both template.ftl and template.docx", "Remove one of them")),
        (None, None) => Err(invalid(
            "the folder has no template.ftl or template.docx",
            "Add one, or name a single template file instead",
        )),
    }
}

/// Refuses a folder in which a file that was meant to count would silently be passed over.
fn check_names(files: &Files) -> Result<()> {
    let mut parts = HashMap::new();
    for path in files.keys() {
        if let Some(other) = usual_path(path).and_then(|usual| parts.insert(usual, path)) {
            return Err(invalid(format!("the folder has both {other} and {path}"), "Remove one of them"));
        }
    }
    let found = files.keys().find_map(|path| Some((path, meant_path(path).filter(|it| !parts.contains_key(it))?)));
    found.map_or(Ok(()), |(path, meant)| Err(misnamed(path, &meant)))
}

fn misnamed(path: &str, meant: &str) -> Problem {
    let hint = format!("Rename it to {meant}; Windows may hide the ending .txt");
    invalid(format!("the folder has {path}, but no {meant}"), &hint)
}

/// Notepad and TextEdit add `.txt` to a name whose ending they do not know.
fn meant_path(path: &str) -> Option<String> {
    let (stem, ending) = path.rsplit_once('.')?;
    usual_path(stem).filter(|_| ending.eq_ignore_ascii_case("txt") && Part::of(path).is_none())
}

fn read_text(path: &str, content: &[u8]) -> Result<String> {
    decode_text(path, content, ProblemKind::RevisionInvalid).map(Into::into)
}

/// A revision as the files of a template folder, which [`read_folder`] reads back. A Word file must have been imported.
///
/// Revisions that mean the same give the same files, so this is also the form in which they are compared.
pub fn write_folder(revision: &Revision) -> Result<Files> {
    let Revision { kind, source, docx: _, finished: _, assets, settings, schema, messages, sample, sample_attachments } =
        revision;
    let json = |text: &String| Bytes::from(format!("{}\n", text.trim_start_matches('\u{feff}').trim()));
    let texts = [
        (Part::Source, Some(source.trim_start_matches('\u{feff}').to_owned().into())),
        (Part::Settings, Some(settings::write(*kind, settings)?.into())),
        (Part::Schema, schema.as_ref().map(json)),
        (Part::Sample, sample.as_ref().map(json)),
    ];
    let parts = (texts.into_iter().filter_map(|(part, content)| Some((part, content?))))
        .chain(messages.iter().map(|(language, texts)| (Part::Messages { language }, json(texts))))
        .chain(assets.iter().map(|(name, content)| (Part::Asset { name }, content.clone())))
        .chain(sample_attachments.iter().map(|(name, content)| (Part::SampleAttachment { name }, content.clone())));
    Ok(parts.map(|(part, content)| (part.path(), content)).collect())
}

/// How [`write_folder`] spells the path of a file in a template folder; `None` if it means nothing to a revision.
pub fn usual_path(path: &str) -> Option<String> {
    Part::of(path).map(Part::path)
}

/// Whether a file or folder of this name, directly in a profile's folder, belongs to the profile.
pub fn is_part_of_profile(name: &str) -> bool {
    [PROFILE_DATA, PROFILE_DATA_AS_TEXT, "assets"].iter().any(|part| name.eq_ignore_ascii_case(part))
}

/// Makes a profile of a folder's files: `data.json` and those under `assets/`.
pub fn read_profile(files: Files) -> Result<Profile> {
    let mut profile = Profile::default();
    let find = |name| files.keys().find(|path| path.eq_ignore_ascii_case(name));
    if let (Some(path), None) = (find(PROFILE_DATA_AS_TEXT), find(PROFILE_DATA)) {
        return Err(misnamed(path, PROFILE_DATA));
    }
    for (path, content) in files {
        if path.eq_ignore_ascii_case(PROFILE_DATA) {
            profile.data = Some(read_text(&path, &content)?);
        } else if let Some(Part::Asset { name }) = Part::of(&path) {
            profile.assets.insert(name.to_owned(), content);
        }
    }
    if profile == Profile::default() {
        return Err(invalid("the profile folder has neither data.json nor assets/", "Add at least one of them"));
    }
    profile.validate().map(|()| profile)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;

    fn read(files: &[(&str, &'static [u8])]) -> Result<Revision> {
        read_folder(files.iter().map(|&(path, content)| (path.to_owned(), content.into())).collect())
    }

    #[test]
    fn a_folder_saved_on_windows_is_read_like_any_other() {
        let revision = read(&[
            ("Template.FTL", b"\xEF\xBB\xBFHello"),
            ("template.toml", b"\xEF\xBB\xBFkind = 'document'\r\ntime_zone = 'UTC'\r\n"),
            ("Messages/de.JSON", b"\xEF\xBB\xBF{}"),
            ("Assets/icons/A.PNG", b"\x89"),
            ("README.md", b"\xFF"),
            ("template.ftl.txt", b"A copy"),
        ]);
        let expected = Revision {
            settings: Settings { time_zone: Some("UTC".into()), ..Settings::default() },
            messages: [("de".into(), "{}".into())].into(),
            assets: [("icons/A.PNG".into(), b"\x89"[..].into())].into(),
            ..Revision::new("Hello")
        };
        assert_eq!(revision, Ok(expected));
    }

    #[test]
    fn a_written_folder_reads_back_and_spells_only_the_chosen_settings() {
        let settings = "kind = \"TABLE\"\nkeep_payload = true\ntime_zone = \"UTC\"\n\n[csv]\nescape_formulas = false\n";
        let files = [
            ("assets/a/b.png", "b"),
            ("messages/de.json", "{}\n"),
            ("sample.json", "{\"n\": 1.10}\n"),
            ("sample/c", "c"),
            ("schema.json", "true\n"),
            ("template.ftl", " text\r\n"),
            ("template.toml", settings),
        ];
        let files: Files = files.into_iter().map(|(path, content)| (path.to_owned(), content.into())).collect();
        assert_eq!(write_folder(&read_folder(files.clone()).unwrap()), Ok(files));
    }

    #[test]
    fn a_refusal_names_the_file_and_the_cause() {
        for (path, content, expected) in [
            ("template.ftl", &b"a\nM\xFCller"[..], "template.ftl is not UTF-8 text, first in line 2"),
            ("schema.json", b"{\0}\0", "schema.json is not UTF-8 text, first in line 1"),
            ("template.toml", b"\nlanguage = de", "template.toml, line 2: "),
            ("template.toml", b"langauge = 'de'", "template.toml, line 1: unknown field `langauge`"),
            ("template.toml", b"\n[pdf]\naccessible = 'yes'", "template.toml, line 3: invalid type"),
            ("Schema.json.TXT", b"{}", "the folder has Schema.json.TXT, but no schema.json"),
            ("messages/de.json.txt", b"{}", "the folder has messages/de.json.txt, but no messages/de.json"),
            ("template.toml", b"kind = 'SLIDES'", "the kind \"SLIDES\" is not available"),
            ("letter.docx", b"PK", "the folder has no template.ftl"),
        ] {
            let problem = read(&[(path, content)]).unwrap_err();
            assert!(problem.detail.starts_with(expected), "{problem}");
        }
        let twice = read(&[("Template.ftl", b"new"), ("template.ftl", b"old")]).unwrap_err();
        assert_eq!(twice.detail, "the folder has both Template.ftl and template.ftl");
    }
}
