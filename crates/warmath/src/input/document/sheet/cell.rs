//! One cell of a sheet, and the value that it stands for.

use std::ops::Range;

use crate::input::cursor::Slip;
use crate::input::document::Value;
use crate::text::{FORMULA_SIGNS, brief, fold};

/// Between thousands, these cannot be taken for a decimal sign.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}'];

/// Keys whose cells are kept as written, even if they look like numbers.
const WORDY: [&str; 5] = ["about", "base", "tags", "holds", "formation"];

pub(crate) type Row = Vec<Cell>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Cell {
    pub text: String,
    pub span: Range<usize>,
    pub kind: Kind,
}

/// What a workbook or JSON says of a cell. In CSV, all is text.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Text,
    Number,
    Date,
    Error,
    Uncalculated,
    List,
    Object,
}

impl Cell {
    pub const BLANK: Self = Self { text: String::new(), span: 0..0, kind: Kind::Text };

    pub fn holds_words(key: &str) -> bool {
        WORDY.contains(&fold(key).as_str())
    }

    pub fn is_filled(&self) -> bool {
        !self.text.is_empty()
    }

    /// A number counts even if it could be read in two ways.
    pub fn is_number(&self) -> bool {
        !matches!(self.number(), Ok(None))
    }

    /// The cell as a name or as prose.
    pub fn words(&self) -> Result<&str, Slip> {
        match self.kind {
            Kind::Date => Err(self.slip(
                "the spreadsheet made a date or a time of this cell",
                "format it as text and type it again; a range such as 1-6 is written as dice, `d6`, or in the world `1..6`",
            )),
            Kind::Uncalculated => Err(self.slip(
                "this formula was saved without its result",
                "open the workbook in a spreadsheet program, recalculate it, and save it",
            )),
            _ if self.kind == Kind::Error || is_formula_error(&self.text) => Err(self.slip(
                format!("this cell holds the error `{}`", brief(&self.text)),
                "mend its formula, or clear it",
            )),
            // The apostrophe keeps a spreadsheet from running text as a formula.
            _ => Ok(self
                .text
                .strip_prefix('\'')
                .filter(|rest| rest.starts_with(FORMULA_SIGNS))
                .unwrap_or(&self.text)),
        }
    }

    /// The cell as the value of a key: a number, or else its words.
    pub fn value(&self, key: &str) -> Result<Value, Slip> {
        let words = self.words()?;
        if Self::holds_words(key) {
            return Ok(Value::Text(words.to_owned()));
        }
        let bracketed = words.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        if let Some(number) = bracketed.filter(|inner| inner.parse::<u64>().is_ok()) {
            let message = format!("`{words}` could be a negative number, as accountants write one");
            return Err(self.slip(message, format!("write -{number} or {number}")));
        }
        Ok(self.number()?.map_or_else(|| Value::Text(words.to_owned()), Value::number))
    }

    fn number(&self) -> Result<Option<f64>, Slip> {
        let Ok(words) = self.words() else { return Ok(None) };
        let ascii: String = words.chars().map(as_ascii).collect();
        let signed = ascii.trim_end_matches('%').trim_end();
        let (sign, digits) = signed.split_at(usize::from(signed.starts_with(['-', '+'])));
        if self.kind == Kind::Text && [',', '.'].iter().any(|&mark| groups(digits, &[mark]) == Some(2)) {
            let message = format!("`{words}` could be thousands or decimals");
            return Err(self.slip(message, "write a whole number without separators, such as 1000"));
        }
        let plain = ungrouped(digits).filter(|_| self.kind == Kind::Text);
        let number = format!("{sign}{}", plain.unwrap_or_else(|| digits.replace(',', ".")));
        Ok(number.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    fn slip(&self, message: impl Into<String>, help: impl Into<String>) -> Slip {
        Slip::new(self.span.clone(), message, help)
    }
}

/// Typesetters have dashes of their own, and East Asian keyboards have full-width forms of all ASCII.
fn as_ascii(letter: char) -> char {
    match letter {
        '\u{2212}' | '\u{2013}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

/// A row with a digit in it is no header.
pub(crate) fn has_digits(row: &[Cell]) -> bool {
    row.iter().any(|cell| cell.text.contains(|letter: char| as_ascii(letter).is_ascii_digit()))
}

/// Takes off spaces, and the unseen characters that pasted text brings along.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\0' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
    })
}

/// Such as `#REF!`, `#NAME?` and `#N/A`, in any language, and LibreOffice's `Err:502`.
fn is_formula_error(text: &str) -> bool {
    let is_coded = text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    is_coded
        || text.starts_with('#')
            && !text.contains(|letter: char| letter.is_lowercase() || letter == ' ')
            && (text.ends_with(['!', '?']) || text.starts_with("#N/") || text == "#NV")
}

/// How many groups there are, if these are digits in thousands with `marks` between them.
fn groups(digits: &str, marks: &[char]) -> Option<usize> {
    let fits = |(at, group): (usize, &str)| {
        let is_sized = if at == 0 {
            (1..=3).contains(&group.len()) && !group.starts_with('0')
        } else {
            group.len() == 3
        };
        is_sized && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    digits.split(marks).enumerate().all(fits).then(|| digits.split(marks).count())
}

/// `1 200`, `1.200.000` or `1,200.00` in plain notation.
fn ungrouped(digits: &str) -> Option<String> {
    let forms = [(&SPACERS[..], ','), (&SPACERS[..], '.'), (&['.'][..], ','), (&[','][..], '.')];
    forms.into_iter().find_map(|(marks, point)| {
        let (whole, decimals) = digits.split_once(point).unwrap_or((digits, "0"));
        (groups(whole, marks)? > 1).then(|| format!("{}.{decimals}", whole.replace(marks, "")))
    })
}
