//! A table for programs.

use serde_json::{Value as Json, json};

use crate::lab::Estimate;
use crate::lab::settings::typed;
use crate::text::to_csv;

/// Named columns, and rows of plain values.
#[derive(Debug, Clone)]
pub struct Records {
    columns: Vec<String>,
    rows: Vec<Vec<Datum>>,
}

#[derive(Debug, Clone)]
pub(super) enum Datum {
    Plain(Json),
    /// A key's value, as `--set` takes it.
    Setting(String),
}

impl<T: Into<Json>> From<T> for Datum {
    fn from(value: T) -> Self {
        Self::Plain(value.into())
    }
}

/// A row of values of any types.
macro_rules! data {
    ($($value:expr),* $(,)?) => { vec![$($crate::lab::layout::records::Datum::from($value)),*] };
}
pub(super) use data;

/// An estimate, or none, in three columns.
pub(super) fn estimate(estimate: Option<&Estimate>) -> Vec<Datum> {
    data![estimate.map(|all| all.value), estimate.map(|all| all.low), estimate.map(|all| all.high)]
}

/// Those of the measure that an answer was aimed at.
pub(super) const VALUE_COLUMNS: [&str; 3] = ["value", "value_low", "value_high"];

impl Records {
    /// What a row has beyond the columns is left out.
    pub(super) fn new(
        columns: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Vec<Datum>>,
    ) -> Self {
        let columns: Vec<String> = columns.into_iter().map(|column| column.to_string()).collect();
        let mut rows = Vec::from_iter(rows);
        rows.iter_mut().for_each(|row| row.resize(columns.len(), Datum::Plain(Json::Null)));
        Self { columns, rows }
    }

    /// For an answer that has nothing to show.
    pub fn without_rows(self) -> Self {
        Self { rows: Vec::new(), ..self }
    }

    /// With a header.
    pub fn to_csv(&self) -> String {
        let cell = |datum: &Datum| match datum {
            Datum::Plain(Json::Null) => String::new(),
            Datum::Plain(Json::String(text)) | Datum::Setting(text) => text.clone(),
            Datum::Plain(other) => other
                .as_f64()
                .filter(|_| other.is_f64())
                .map_or_else(|| other.to_string(), |number| number.to_string()),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(cell).collect());
        to_csv(&[self.columns.clone()].into_iter().chain(rows).collect::<Vec<_>>())
    }

    /// `columns`, and `rows` as lists.
    pub fn to_json(&self) -> Json {
        let value = |datum: &Datum| match datum {
            Datum::Plain(value) => value.clone(),
            Datum::Setting(text) => json!(typed(text)),
        };
        let rows: Vec<Vec<Json>> = self.rows.iter().map(|row| row.iter().map(value).collect()).collect();
        json!({ "columns": self.columns, "rows": rows })
    }
}
