//! Each answer's tables and records, given once. The terminal, CSV, pages and Python only lay them out.

mod balance;
mod best;
mod casualties;
mod diff;
mod matrix;
mod meta;
mod odds;
mod price;
mod records;
mod sweep;
mod table;
mod tiers;
mod timeline;
mod verdicts;
mod weights;
mod why;

pub use self::casualties::every_figure;
pub use self::records::Records;
pub(crate) use self::sweep::{key_in_words, point_by_point};
pub use self::table::{Cell, Table, Tone};
pub(crate) use self::timeline::by_round;

/// An answer, as rows.
pub trait Layout {
    /// For people. A table may be empty.
    fn tables(&self) -> Vec<Table>;

    /// For programs. Released columns keep their places, so new ones go last.
    fn records(&self) -> Records;
}
