//! What users write, with where they wrote it: sources, diagnostics, the document tree and spreadsheets.

pub(crate) mod cursor;
pub(crate) mod diagnostic;
pub(crate) mod document;
