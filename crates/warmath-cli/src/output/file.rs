//! Output files: checked before the work starts, and never left half-written.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::signals::Hold;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    /// With every link followed, so that a link is written through and not replaced.
    path: PathBuf,
}

impl Destination {
    /// Fails now if the file could not be written later, or is one of the `inputs`.
    pub fn prepare<'a>(name: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self, Failure> {
        let refusal = |problem: &str, help| {
            Failure::input(format!("cannot write `{}`: {problem}", name.display()), help)
        };
        let unwritable =
            |problem: &str| refusal(problem, "give a file in a folder that exists and can be written");
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => unwritable("its folder does not exist"),
            kind => unwritable(&kind.to_string()),
        };
        let old = name.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(unwritable("it is not a plain file"));
        }
        if name.file_name().is_none() || name == "-" || name.to_string_lossy().ends_with('/') {
            return Err(unwritable("it names no file"));
        }
        let destination = Self { name: name.to_owned(), path: resolve(name).map_err(failed)? };
        if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == destination.path)) {
            return Err(refusal("this command reads it", "give the new file a name of its own"));
        }
        if old.is_some_and(|old| old.permissions().readonly()) {
            return Err(unwritable("it is read-only"));
        }
        destination.draft().map_err(failed)?;
        Ok(destination)
    }

    /// Prepares the files that these flags name, no two of which may be the same.
    pub fn prepare_all<const N: usize>(
        flags: [(&str, Option<&Path>); N],
        inputs: &[&Path],
    ) -> Result<[Option<Self>; N], Failure> {
        let mut all = [const { None::<Self> }; N];
        for (at, (flag, name)) in flags.into_iter().enumerate() {
            let Some(name) = name else { continue };
            let new = Self::prepare(name, inputs.iter().copied())?;
            if let Some(twin) =
                all.iter().position(|old| old.as_ref().is_some_and(|old| old.path == new.path))
            {
                let message = format!("{} and {flag} name the same file", flags[twin].0);
                return Err(Failure::input(message, "give each its own"));
            }
            all[at] = Some(new);
        }
        Ok(all)
    }

    /// Writes beside the file, and takes its place only when all is written.
    pub fn write<T>(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Failure> {
        let old = self.path.metadata().ok();
        let value = self.through_draft(old.as_ref(), fill, |draft| draft.persist(&self.path))?;
        #[cfg(unix)]
        if old.is_some_and(|old| std::os::unix::fs::MetadataExt::nlink(&old) > 1) {
            super::caution(
                format!(
                    "`{}` was replaced, and its other hard links keep the old contents",
                    self.name.display()
                ),
                "link them again; a symbolic link is written through",
            );
        }
        Ok(value)
    }

    /// Likewise, but fails rather than replace a file.
    pub fn create<T>(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Failure> {
        self.through_draft(None, fill, |draft| draft.persist_noclobber(&self.path))
    }

    fn through_draft<T>(
        &self,
        old: Option<&Metadata>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
        put_in_place: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
    ) -> Result<T, Failure> {
        let attempt = |hold: &Hold| -> io::Result<T> {
            let draft = self.draft()?;
            old.map(|old| take_on(old, draft.as_file())).transpose()?;
            let mut writer = BufWriter::new(draft.as_file());
            let value = fill(&mut writer)?;
            writer.into_inner()?.sync_all()?;
            if hold.is_signalled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            put_in_place(draft)?;
            Ok(value)
        };
        // A signal waits until the draft is in place or removed.
        let written = Hold::begin().and_then(|hold| {
            let written = attempt(&hold);
            hold.deliver().and(written)
        });
        written.map_err(|error| Failure::Other(format!("cannot write `{}`: {error}", self.name.display())))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
        tempfile::Builder::new()
            .prefix(".warmath-")
            .make_in(folder_of(&self.path), |path| File::create_new(path))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The one path of the file that `name` leads to, whether or not that file exists yet.
fn resolve(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    for _ in 0..=MOST_LINKS {
        if let Ok(existing) = path.canonicalize() {
            return Ok(existing);
        }
        let folder = folder_of(&path).canonicalize()?;
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(path.file_name().ok_or(io::ErrorKind::InvalidFilename)?)),
        }
    }
    Err(io::ErrorKind::TooManyLinks.into())
}

/// Gives the draft the old file's permissions, and as much of its ownership as this user may give.
fn take_on(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    draft.set_permissions(old.permissions())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use signal_hook::consts::SIGTERM;

    use super::*;

    /// The signal ends the process, so the test runs itself in another, to which this names the file.
    const FILE: &str = "WARMATH_TEST_INTERRUPTED_FILE";

    #[test]
    fn a_signal_during_a_write_leaves_the_old_file_and_no_draft() {
        if let Some(path) = std::env::var_os(FILE) {
            let destination = Destination::prepare(path.as_ref(), []).ok().unwrap();
            let _ = destination
                .write(|writer| writer.write_all(b"new").and(signal_hook::low_level::raise(SIGTERM)));
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("battle.replay");
        std::fs::write(&path, "old").unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        let status = again.arg("a_signal_during_a_write").env(FILE, &path).output().unwrap().status;
        assert_eq!(status.signal(), Some(SIGTERM));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
