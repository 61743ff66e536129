//! The format and version that everything written carries.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};

/// The version of the file formats that this release reads and writes.
pub const FORMAT: u32 = 1;

/// The version of this release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    format: u32,
    version: String,
}

impl Stamp {
    pub fn write_into<M: SerializeMap>(map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("version", VERSION)
    }

    pub fn current() -> Self {
        Self { format: FORMAT, version: VERSION.to_owned() }
    }
}
