//! One archive for all documents.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crms_office::ZipStream;
use tempfile::NamedTempFile;

use crate::output::{draft, publish};
use crate::terminal::Failure;

const BUFFER: usize = 256 << 10;

pub struct Zip {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
    /// There is one from the first document on.
    stream: Option<ZipStream>,
}

impl Zip {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.to_owned(), file: BufWriter::with_capacity(BUFFER, draft(path)?), stream: None })
    }

    pub fn add(&mut self, name: &str, document: &[u8]) -> Result<(), Failure> {
        let header = self.stream.get_or_insert_default().header(name, document)?;
        self.file
            .write_all(&header)
            .and_then(|()| self.file.write_all(document))
            .map_err(Failure::unwritable(&self.path))
    }

    pub fn finish(self) -> Result<String, Failure> {
        let Self { path, mut file, stream } = self;
        if let Some(stream) = stream {
            stream.finish().try_for_each(|piece| file.write_all(&piece)).map_err(Failure::unwritable(&path))?;
            let file = file.into_inner().map_err(io::Error::from).map_err(Failure::unwritable(&path))?;
            publish(file.into_temp_path(), &path, true)?;
        }
        Ok(path.display().to_string())
    }
}
