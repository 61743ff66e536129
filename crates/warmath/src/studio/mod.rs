//! What Warmath Studio shows and does, so that its TypeScript holds no rules and no statistics.
//!
//! A work is one TOML text that names no file. Every function here takes that text, and keeps nothing.

#![expect(missing_docs, reason = "it is no part of the public API")]

mod board;
mod cells;
mod command;
mod document;
mod edit;
mod fault;
mod forces;
mod gallery;
mod glance;
mod hints;
mod import;
mod inquiry;
mod knobs;
mod line;
mod outline;
mod paste;
mod rename;
mod rows;
mod settings;
mod sheets;
mod spot;
mod watch;

pub use self::board::{Board, Ink, InkKind, Stroke};
pub use self::cells::Cell;
pub use self::edit::{Edit, Edited, edit};
pub use self::fault::{Fault, faults_of};
pub use self::forces::{Force, Order, Squad};
pub use self::gallery::{Exhibit, gallery};
pub use self::glance::{Chance, Figure, Glance, Look, Losses, Shift, UnitLoss, glance};
pub use self::hints::{Completion, Completions, Help, complete, help};
pub use self::import::{Offer, Opened, open};
pub use self::inquiry::{Advice, Effort, Finding, Inquiry, Purse, Question, ask};
pub use self::knobs::Knob;
pub use self::outline::{Outline, Parts, outline, table};
pub use self::settings::Setting;
pub use self::sheets::{Column, Row, Sheet};
pub use self::watch::{record, watch};
