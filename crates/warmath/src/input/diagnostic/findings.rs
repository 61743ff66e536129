//! Collects diagnostics, so that one pass over a file reports all of its faults.

use super::{Diagnostic, Error};

/// Errors and warnings are each cut off here, and the rest counted.
const SHOWN: usize = 100;

#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl Findings {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let spot = |known: &Diagnostic| known.0.place.as_ref().map(|place| place.span.clone());
        let repeats = |known: &Diagnostic| {
            spot(known) == spot(&diagnostic)
                && known.message() == diagnostic.message()
                && known.file() == diagnostic.file()
        };
        if self.kept.iter().any(repeats) {
            return;
        }
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= SHOWN {
            self.kept.push(diagnostic);
        }
    }

    /// Takes in what was found apart.
    pub fn append(&mut self, other: Self) {
        other.kept.into_iter().for_each(|found| self.add(found));
        self.errors += other.errors.saturating_sub(SHOWN);
        self.warnings += other.warnings.saturating_sub(SHOWN);
    }

    pub fn drop_warnings(&mut self) {
        self.kept.retain(Diagnostic::is_error);
        self.warnings = 0;
    }

    /// The value, or `None` once its fault is noted.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.add(diagnostic)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether there are so many errors that reading on would tell the user nothing.
    pub fn is_full(&self) -> bool {
        self.errors > SHOWN
    }

    /// The warnings, if there is no error.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        // Files keep the order in which they were met; within one, faults go top to bottom.
        let files: Vec<_> = self.kept.iter().map(|found| found.file().map(str::to_owned)).collect();
        self.kept.sort_by_cached_key(|found| {
            let file = files.iter().position(|file| file.as_deref() == found.file());
            (file, found.0.place.as_ref().map(|place| place.span.start))
        });
        if self.warnings > SHOWN {
            let message = format!("{} more warnings are not shown", self.warnings - SHOWN);
            self.kept.push(Diagnostic::warning(message, "mend those above to see them"));
        }
        if self.is_full() {
            self.kept.push(Diagnostic::error("there are more errors", "mend those above to see them"));
        }
        if self.has_errors() { Err(Error { diagnostics: self.kept }) } else { Ok(self.kept) }
    }

    /// The value and the warnings. `value` is `None` only if an error was noted.
    pub fn conclude<T>(self, value: Option<T>) -> Result<(T, Vec<Diagnostic>), Error> {
        let warnings = self.finish()?;
        Ok((value.expect("a reader that gives nothing says why"), warnings))
    }
}
