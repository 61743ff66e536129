//! Errors and warnings, as an editor takes them.

use serde::Serialize;

use super::document::is_own;
use crate::input::diagnostic::{Diagnostic, Error};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fault {
    pub is_error: bool,
    pub message: String,
    pub help: String,
    /// Where it is in the work's text, in UTF-16 units.
    pub span: Option<(usize, usize)>,
    /// Its file and line, if it is elsewhere.
    pub place: Option<String>,
}

impl Fault {
    pub(super) fn of(found: &Diagnostic) -> Self {
        let own = found.place().filter(|place| is_own(place));
        let span =
            own.map(|place| [place.span.start, place.span.end].map(|at| to_utf16(&place.source.text, at)));
        let place = found.file().zip(found.line()).filter(|(file, _)| own.is_none() && file.contains('.'));
        Self {
            is_error: found.is_error(),
            message: found.message().to_owned(),
            help: found.help().to_owned(),
            span: span.map(Into::into),
            place: place.map(|(file, line)| format!("{file}, line {line}")),
        }
    }
}

pub fn faults_of(error: &Error) -> Vec<Fault> {
    error.diagnostics().iter().map(Fault::of).collect()
}

pub(super) fn to_utf16(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].encode_utf16().count()
}

pub(super) fn to_byte(text: &str, utf16: usize) -> usize {
    let mut units = 0;
    let is_past = |(_, letter): &(usize, char)| {
        units += letter.len_utf16();
        units > utf16
    };
    text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)
}
