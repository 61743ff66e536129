//! From army text to the line that takes the field.

mod allowance;
mod army_text;
mod assembly;
mod entries;
mod names;
mod profile;
mod spelling;

pub(crate) use self::allowance::Allowance;
use self::army_text::parse_army;
pub(crate) use self::army_text::{Body, Squad, parse_weapon};
pub(crate) use self::assembly::Lineup;
pub(crate) use self::entries::{Renaming, entry_spans, named_at, outer_letters, written_name};
pub(crate) use self::profile::{Equipment, Profile, Recruit};
pub(crate) use self::spelling::army_text;
