//! Where the files that a text names are found.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Diagnostic;

#[derive(Debug, Clone, Default)]
pub(crate) enum Storage {
    #[default]
    Disk,
    /// Names and contents. A browser is given files without their folders, so a path goes by its last part.
    Held(Arc<[(String, Vec<u8>)]>),
}

/// What the paths that are written in a text are relative to.
#[derive(Debug, Clone, Default)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub storage: Storage,
}

impl Storage {
    pub fn is_file(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Held(files) => held(files, path).is_some(),
        }
    }

    /// Whether the disk has nothing of this name. Other storage says what it lacks when it is read.
    pub fn is_not_on_disk(&self, path: &Path) -> bool {
        matches!(self, Self::Disk) && !path.exists() && path != Path::new("-")
    }

    /// The same for all paths of one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => path.canonicalize().unwrap_or(path.to_owned()),
            Self::Held(_) => last_part(path).into(),
        }
    }

    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let Self::Held(files) = self else { return read_bytes(path, limit) };
        match held(files, path) {
            Some(bytes) if bytes.len() as u64 > limit => Err(too_large(path, limit)),
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(Diagnostic::error(
                format!("the file `{}` is not here", path.display()),
                "open it too, together with any others that the scenario names",
            )),
        }
    }
}

impl Folder {
    pub fn root_of(storage: &Storage) -> Self {
        Self { path: PathBuf::new(), storage: storage.clone() }
    }
}

fn last_part(path: &Path) -> String {
    path.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}

fn held<'a>(files: &'a [(String, Vec<u8>)], path: &Path) -> Option<&'a [u8]> {
    let wanted = last_part(path);
    files.iter().find(|(name, _)| name.to_lowercase() == wanted).map(|(_, bytes)| &bytes[..])
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: std::io::Error| {
        Diagnostic::error(format!("cannot read `{}`: {error}", path.display()), "check the path")
    };
    let reader: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = std::fs::File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > limit {
            return Err(too_large(path, limit));
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large(path, limit)) } else { Ok(bytes) }
}

pub(crate) fn too_large(path: &Path, limit: u64) -> Diagnostic {
    let message = format!("`{}` is past the size limit of {} MiB", path.display(), limit >> 20);
    Diagnostic::error(message, "use a smaller file")
}
