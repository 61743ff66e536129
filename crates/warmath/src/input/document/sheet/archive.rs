//! Opens an xlsx file, once it is known to unpack within the limits.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{Reader, Xlsx, XlsxError};
use zip::ZipArchive;

use crate::input::diagnostic::Diagnostic;
use crate::input::document::Input;
use crate::limits::{WORKBOOK_BYTES, WORKBOOK_STYLE_BYTES};

pub(super) struct Archive {
    pub workbook: Xlsx<Cursor<Vec<u8>>>,
    /// Programs that cannot calculate write 0 for each formula, and ask the next reader to work them out.
    pub awaits_calculation: bool,
}

impl Archive {
    pub fn open(input: &Input) -> Result<Self, Diagnostic> {
        let (path, bytes) = (&input.path, input.bytes()?);
        let awaits_calculation = survey(path, &bytes)?;
        let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| match error {
            XlsxError::Password => Diagnostic::error(
                format!("`{}` is locked with a password", path.display()),
                "save a copy without one",
            ),
            error => damaged(path, error),
        })?;
        Ok(Self { workbook, awaits_calculation })
    }
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Diagnostic {
    let message = format!("`{}` is not a readable xlsx file: {cause}", path.display());
    Diagnostic::error(message, "save it again as xlsx or CSV; a new extension alone does not convert it")
}

/// Unpacks every part, since calamine sets no bound and the sizes that a zip file states may be false.
/// Tells whether the workbook awaits calculation.
fn survey(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    // If this is no zip file, calamine has the better account of why.
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(false) };
    let too_large = |what: &str, limit: u64| {
        let message = format!("`{}` is past the limit of {} MiB {what}", path.display(), limit >> 20);
        Diagnostic::error(message, "copy the tables into a new workbook, or save them as CSV")
    };
    let (mut left, mut content, mut awaits_calculation) = (WORKBOOK_BYTES, Vec::new(), false);
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|error| damaged(path, error))?;
        let name = part.name_raw().to_ascii_lowercase();
        content.clear();
        let size =
            part.take(left + 1).read_to_end(&mut content).map_err(|error| damaged(path, error))? as u64;
        left = left.checked_sub(size).ok_or_else(|| too_large("when unpacked", WORKBOOK_BYTES))?;
        if name.ends_with(b"styles.xml") && size > WORKBOOK_STYLE_BYTES {
            return Err(too_large("of cell formats", WORKBOOK_STYLE_BYTES));
        }
        if name.ends_with(b"workbook.xml") {
            awaits_calculation = asks_for_calculation(&String::from_utf8_lossy(&content));
        }
    }
    Ok(awaits_calculation)
}

fn asks_for_calculation(workbook: &str) -> bool {
    let value = workbook.split_once("fullCalcOnLoad").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    matches!(value.map(str::trim), Some("1" | "true"))
}
