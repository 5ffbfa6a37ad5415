//! What changed between two revisions, file by file of their template folders.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use bytes::Bytes;
use crms_base::{Files, Result};
use crms_render::write_folder;
use crms_store::Scope;
use similar::TextDiff;

use super::scopes::Visible;
use crate::{Permit, Service, may};

/// The text of one comparison that is split into lines. Each line takes many times the memory of an empty one.
const MAX_TEXT_BYTES: usize = 8 << 20;
/// After this, a diff is still right, but may be longer than it has to be.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// The way from one revision to another.
#[derive(Debug)]
pub struct Comparison {
    /// The scope of the template.
    pub scope: Scope,
    /// The number of the old revision; 0 is the nothing before the first.
    pub from: i64,
    /// The number of the new one.
    pub to: i64,
    /// The files that differ.
    pub changes: Vec<FileChange>,
}

/// A file that differs between two revisions.
#[derive(Debug)]
pub struct FileChange {
    /// As in a template folder: `template.ftl`, `assets/logo.svg`.
    pub path: String,
    /// Its bytes in the old revision, if it is there.
    pub old_size: Option<usize>,
    /// Its bytes in the new one.
    pub new_size: Option<usize>,
    /// A unified diff, unless the file is binary or too large.
    pub diff: Option<String>,
}

impl Service {
    /// Compares two revisions. `to` is the newest unless it is given, and `from` the one before `to`.
    pub async fn compare(
        &self,
        caller: &Permit<may::ReadTemplates>,
        template: &str,
        scope: Option<Scope>,
        (from, to): (Option<i64>, Option<i64>),
    ) -> Result<Comparison> {
        let Visible { id, entry } = self.readable(caller, template, scope).await?;
        let to = to.unwrap_or(entry.latest);
        let from = from.unwrap_or(to.saturating_sub(1));
        let _turn = self.templates.reads.take(&caller.tenant, 1).await?;
        let mut known = Files::new();
        let new = self.revision(caller, &id, to, &mut known).await?;
        let old = if from == 0 { None } else { Some(self.revision(caller, &id, from, &mut known).await?) };
        let compare = move || {
            let old = old.as_ref().map(write_folder).transpose()?.unwrap_or_default();
            Ok(changes(&old, &write_folder(&new)?))
        };
        Ok(Comparison { scope: id.scope(), from, to, changes: self.offload(caller, compare).await? })
    }
}

fn changes(old: &Files, new: &Files) -> Vec<FileChange> {
    let (deadline, mut allowance) = (Instant::now() + SEARCH_TIME, MAX_TEXT_BYTES);
    // The source and the settings come first, for the reader and for the allowance.
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).map(|path| (!path.starts_with("template."), path)).collect();
    let differing = paths.into_iter().map(|(_, path)| (path, old.get(path), new.get(path)));
    let changes = differing.filter(|(_, old, new)| old != new).map(|(path, old, new)| {
        let diff = text(old).zip(text(new)).and_then(|(old_text, new_text)| {
            allowance = allowance.checked_sub(old_text.len() + new_text.len())?;
            let name = |side, content: Option<_>| content.map_or("/dev/null".to_owned(), |_| format!("{side}/{path}"));
            Some(format!("--- {}\n+++ {}\n{}", name("a", old), name("b", new), hunks(old_text, new_text, deadline)))
        });
        FileChange { path: path.clone(), old_size: old.map(Bytes::len), new_size: new.map(Bytes::len), diff }
    });
    changes.collect()
}

/// As `patch` reads them: only a line feed ends a line. The library's own lines also end at a carriage return.
fn hunks(old: &str, new: &str, deadline: Instant) -> String {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (diff, mut text) = (TextDiff::configure().deadline(deadline).diff_slices(&old, &new), String::new());
    for hunk in diff.unified_diff().iter_hunks() {
        text += &format!("{}\n", hunk.header());
        for line in hunk.iter_changes() {
            let ending = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            text += &format!("{}{}{ending}", line.tag(), line.value());
        }
    }
    text
}

/// A file that is missing is empty text.
fn text(content: Option<&Bytes>) -> Option<&str> {
    content.map_or(Some(""), |content| str::from_utf8(content).ok().filter(|text| !text.contains('\0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(files: &[(&str, &[u8])]) -> Files {
        files.iter().map(|&(path, content)| (path.to_owned(), Bytes::copy_from_slice(content))).collect()
    }

    #[test]
    fn a_carriage_return_ends_no_line() {
        let expected = "@@ -1,2 +1,2 @@\n a\rb\r\n-c\r\n\\ No newline at end of file\n+c\n";
        assert_eq!(hunks("a\rb\r\nc\r", "a\rb\r\nc\n", Instant::now() + SEARCH_TIME), expected);
    }

    #[test]
    fn text_past_the_allowance_is_still_reported_as_changed() {
        let large = vec![b'\n'; MAX_TEXT_BYTES];
        let old = folder(&[("assets/a", b"a"), ("assets/b", b"a"), ("template.ftl", b"a")]);
        let new = folder(&[("assets/a", &large), ("assets/b", b"b"), ("template.ftl", b"b")]);
        let found: Vec<_> =
            changes(&old, &new).into_iter().map(|change| (change.path, change.diff.is_some())).collect();
        assert_eq!(found, [("template.ftl".into(), true), ("assets/a".into(), false), ("assets/b".into(), true)]);
    }
}
