//! Noticing that files have changed.
//!
//! It looks again and again instead of asking the system for events, which containers' and networks' drives do not
//! send, and which lose a file that an editor saves by replacing it.

use std::fs::{self, Metadata};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use crms_render::{is_part_of_profile, is_part_of_revision};
use tokio::time::sleep;
use walkdir::{DirEntry, WalkDir};

use crate::source::is_clutter;

const INTERVAL: Duration = Duration::from_millis(25);
/// The pause is at least this many times as long as a look, so that a large folder does not keep a processor busy.
const IDLE_FACTOR: u32 = 20;

/// Files and folders, and how they were when last seen.
pub struct Watch {
    inputs: Vec<PathBuf>,
    /// May lie among the inputs, and must not set off the next round.
    output: PathBuf,
    seen: Vec<Stamp>,
    pause: Duration,
}

#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
    /// Tells a file from one of the same size and time that was copied or moved over it.
    touched: (i64, i64),
}

impl Watch {
    /// An input need not exist yet.
    pub fn new(inputs: Vec<PathBuf>, output: PathBuf) -> Self {
        let mut watch = Self { inputs, output, seen: Vec::new(), pause: INTERVAL };
        watch.look();
        watch
    }

    /// Waits for the next change.
    pub async fn changed(&mut self) {
        while !self.look_later().await {}
    }

    /// Waits until nothing changes any more, since saving can take several steps.
    pub async fn settled(&mut self) {
        while self.look_later().await {}
    }

    async fn look_later(&mut self) -> bool {
        sleep(self.pause).await;
        self.look()
    }

    /// Whether anything is not as it was.
    fn look(&mut self) -> bool {
        let (start, output) = (Instant::now(), fs::canonicalize(&self.output).ok());
        let roots = self.inputs.iter().filter_map(|input| fs::canonicalize(input).ok());
        let entries = roots.flat_map(|root| WalkDir::new(root).follow_links(true).into_iter().filter_entry(matters));
        let files = entries.flatten().filter(|entry| entry.file_type().is_file());
        let now: Vec<_> = files.filter(|file| Some(file.path()) != output.as_deref()).filter_map(stamp).collect();
        self.pause = INTERVAL.max(start.elapsed() * IDLE_FACTOR);
        std::mem::replace(&mut self.seen, now) != self.seen
    }
}

fn matters(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    match entry.depth() {
        0 => true,
        1 => is_part_of_revision(&name) || is_part_of_profile(&name),
        _ => !is_clutter(&name),
    }
}

fn stamp(file: DirEntry) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    let (size, modified, touched) = (metadata.len(), metadata.modified().ok(), touched(&metadata));
    Some(Stamp { path: file.into_path(), size, modified, touched })
}

#[cfg(unix)]
fn touched(metadata: &Metadata) -> (i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(windows)]
fn touched(metadata: &Metadata) -> (i64, i64) {
    use std::os::windows::fs::MetadataExt;
    (metadata.creation_time().cast_signed(), 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_inputs_count_and_never_the_output_among_them() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("assets")).unwrap();
        let mut watch = Watch::new(vec![folder.path().to_owned()], path("assets/out.pdf"));
        for (name, counts) in
            [("assets/out.pdf", false), ("assets/.a.swp", false), ("notes", false), ("assets/a", true)]
        {
            fs::write(path(name), "content").unwrap();
            assert_eq!(watch.look(), counts, "{name}");
        }
        fs::remove_file(path("assets/a")).unwrap();
        assert_eq!([watch.look(), watch.look()], [true, false]);
    }
}
