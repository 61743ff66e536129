//! A file to read, on disk or in memory.

use std::path::PathBuf;
use std::sync::Arc;

use crate::input::diagnostic::{Diagnostic, Source, Storage, too_large};
use crate::limits::SCENARIO_BYTES;

#[derive(Debug, Clone)]
pub(crate) struct Input {
    /// Of a file in memory, this is only its name.
    pub path: PathBuf,
    pub content: Option<Arc<[u8]>>,
    /// That of the files that it names, and without `content` its own.
    pub storage: Storage,
}

impl Input {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self::kept_in(&Storage::Disk, path)
    }

    pub fn kept_in(storage: &Storage, path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), content: None, storage: storage.clone() }
    }

    pub fn in_memory(name: impl Into<PathBuf>, content: &[u8]) -> Self {
        Self { content: Some(content.into()), ..Self::on_disk(name) }
    }

    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        match &self.content {
            Some(content) if content.len() as u64 > SCENARIO_BYTES => {
                Err(too_large(&self.path, SCENARIO_BYTES))
            }
            Some(content) => Ok(content.to_vec()),
            None => self.storage.read(&self.path, SCENARIO_BYTES),
        }
    }

    pub fn text(&self) -> Result<Source, Diagnostic> {
        Ok(Source::decode(&self.path, &self.bytes()?)?.kept_in(&self.storage))
    }
}
