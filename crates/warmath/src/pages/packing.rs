//! Data for a page's script, which `script/packing.js` unpacks.

use std::io::{self, BufWriter, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// Gzip in base 64, in which no name can end the element that holds it.
pub(super) fn packed(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    let bytes = fill(&mut writer).and_then(|()| writer.into_inner()?.finish());
    STANDARD.encode(bytes.expect("memory takes any data"))
}

pub(super) fn packed_json(value: &impl Serialize) -> String {
    packed(|writer| Ok(serde_json::to_writer(writer, value)?))
}
