//! Tells in a few lines how a table was read.

use indexmap::{IndexMap, IndexSet};

use super::columns::Column;
use super::figure::Conversion;
use crate::input::document::Value;
use crate::input::document::sheet::Cell;
use crate::text::{brief, counted, fold, grouped, listed, printable};

const NAMES_SHOWN: usize = 3;
const COLUMNS_SHOWN: usize = 6;

/// Something that befell a row or a sheet, in the order of telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Remark {
    Numbered,
    Merged,
    NoAttack,
    NoHealth,
    NoName,
    NoUnit,
    AboveHeader,
    OtherTable,
    Sheet,
}

#[derive(Default)]
pub(super) struct Note {
    mappings: IndexSet<String>,
    unread: IndexSet<String>,
    /// For each stat and kind: the first case in words, and how many there are.
    conversions: IndexMap<(String, Conversion), (String, u64)>,
    remarks: IndexMap<Remark, Vec<String>>,
}

impl Note {
    pub fn header(&mut self, header: &[Cell], columns: &[Column]) {
        let text = |&index: &usize| header[index].text.as_str();
        let mapping = |column: &Column| {
            let source = format!("{} from `{}`", column.key, brief(text(&column.index)));
            match &column.rivals[..] {
                [] => source,
                rivals => format!("{source} (not {})", listed(rivals.iter().map(text), NAMES_SHOWN)),
            }
        };
        let mut mappings: Vec<String> = columns.iter().map(mapping).collect();
        if columns.iter().all(|column| column.key != "defense") {
            mappings.push("no defense".to_owned());
        }
        self.mappings.insert(mappings.join(", "));
        let is_read_by = |column: &Column, index: usize| {
            let inner_key = text(&index).strip_prefix(text(&column.index)).map(fold);
            column.index == index || matches!(inner_key.as_deref(), Some(".min" | ".max"))
        };
        let is_unread = |&index: &usize| {
            header[index].is_filled() && !columns.iter().any(|column| is_read_by(column, index))
        };
        self.unread.extend((0..header.len()).filter(is_unread).map(|index| header[index].text.clone()));
    }

    pub fn conversion(&mut self, key: &str, conversion: Conversion, cell: &Cell, value: &Value) {
        let in_words = || {
            let value = match value {
                Value::Whole(number) => number.to_string(),
                Value::Text(dice) => brief(dice).into_owned(),
                _ => String::new(),
            };
            (format!("{key} `{}` as {value}", brief(&cell.text)), 0)
        };
        self.conversions.entry((key.to_owned(), conversion)).or_insert_with(in_words).1 += 1;
    }

    pub fn remark(&mut self, remark: Remark, name: &str) {
        self.remarks.entry(remark).or_default().push(name.to_owned());
    }

    pub fn text(mut self, file: &str, units: usize) -> String {
        let mappings = Vec::from_iter(self.mappings).join("; ");
        let mut lines = vec![format!("{} in `{file}`: {mappings}.", counted(units as u64, "unit"))];
        let with_count = |(first, count): (String, u64)| match count {
            1 => first,
            _ => format!("{first}, and {} more like it", grouped(count - 1)),
        };
        let mut read: Vec<String> = self.conversions.into_values().map(with_count).collect();
        let mut skipped = Vec::new();
        self.remarks.sort_keys();
        for (remark, names) in &self.remarks {
            let count = |noun| counted(names.len() as u64, noun);
            let (list, what) = match remark {
                Remark::Numbered => (&mut read, format!("{} with a number", count("repeated name"))),
                Remark::Merged => (&mut skipped, count("repeated row")),
                Remark::NoAttack => (&mut read, format!("{} as never striking", count("blank attack"))),
                Remark::NoHealth => (&mut skipped, format!("{} without health", count("row"))),
                Remark::NoName => (&mut skipped, format!("{} without a name", count("row"))),
                Remark::NoUnit => (&mut skipped, format!("{} of totals or comments", count("row"))),
                Remark::AboveHeader => (&mut skipped, format!("{} above the header", count("row"))),
                Remark::OtherTable => (&mut skipped, format!("{} after a blank row", count("other table"))),
                Remark::Sheet => (&mut skipped, format!("{} without these columns", count("sheet"))),
            };
            list.push(format!("{what} ({})", listed(names.iter().map(String::as_str), NAMES_SHOWN)));
        }
        if !self.unread.is_empty() {
            let headers = listed(self.unread.iter().map(String::as_str), COLUMNS_SHOWN);
            skipped.push(format!("{} ({headers})", counted(self.unread.len() as u64, "column")));
        }
        for (verb, parts) in [("Read", read), ("Skipped", skipped)] {
            lines.extend((!parts.is_empty()).then(|| format!("{verb} {}.", parts.join("; "))));
        }
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}
