//! Every change that the studio makes to a text other than by typing in it.

use serde::{Deserialize, Serialize};

use super::board::Stroke;
use super::document::Document;
use super::forces::Order;
use crate::input::diagnostic::Error;
use crate::model::Side;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Edit {
    /// `text` is as it is typed into a cell.
    Set {
        path: Vec<String>,
        text: String,
    },
    Paste {
        section: Vec<String>,
        rows: Vec<String>,
        columns: Vec<Vec<String>>,
        text: String,
    },
    AddRow {
        section: Vec<String>,
    },
    RenameRow {
        section: Vec<String>,
        name: String,
        to: String,
    },
    /// A built-in row goes back to what it was.
    RemoveRow {
        section: Vec<String>,
        name: String,
    },
    Recruit {
        force: usize,
        name: String,
    },
    Command {
        force: usize,
        at: usize,
        label: String,
        order: Order,
    },
    SwapSides,
    Draw {
        stroke: Stroke,
    },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Edited {
    pub text: String,
    /// How a table was read, and what of it was left out.
    pub notes: Vec<String>,
}

impl From<String> for Edited {
    fn from(text: String) -> Self {
        Self { text, notes: Vec::new() }
    }
}

/// Comments and layout are kept.
pub fn edit(text: &str, edit: &Edit) -> Result<Edited, Error> {
    let unreadable = |_| Error::new("the scenario's text cannot be read", "mend the error in it, or undo");
    let document = Document::read(text).map_err(unreadable)?;
    let mut notes = Vec::new();
    let changed = match edit {
        Edit::Set { path, text } => document.with_cells(vec![(path.clone(), text)]),
        Edit::Paste { section, rows, columns, text } => {
            let pasted = document.with_pasted(section, rows, columns, text)?;
            notes = pasted.notes;
            Ok(pasted.text)
        }
        Edit::AddRow { section } => document.with_new_row(section),
        Edit::RenameRow { section, name, to } => document.with_renamed(section, name, to),
        Edit::RemoveRow { section, name } => document.without_row(section, name),
        Edit::SwapSides => document.with_sides_swapped(),
        Edit::Recruit { force, name } => document.with_recruit(Side::BOTH[force % 2], name),
        Edit::Command { force, at, label, order } => document.with_order(*force, *at, label, order),
        Edit::Draw { stroke } => document.with_stroke(stroke),
    }?;
    let changes_rows = matches!(edit, Edit::Paste { .. } | Edit::AddRow { .. } | Edit::RemoveRow { .. });
    Ok(Edited { text: if changes_rows { document.with_pool_in_step(&changed)? } else { changed }, notes })
}
