//! The ability language: its words, and how rules files become checked trees.

mod ability;
mod effect;
mod effect_reader;
mod expr;
mod lint;
mod parse;
mod target;
mod vocabulary;

pub(super) use self::ability::{Ability, Trigger, compile_ability, definition};
pub(super) use self::effect::{Action, Effect, Operation, Slot};
pub(super) use self::expr::{Arithmetic, Expr, Field};
pub(super) use self::lint::Allegiance;
pub(super) use self::parse::Scope;
pub(super) use self::target::{Base, Pick, Selector, Step, Target};
pub(super) use self::vocabulary::{
    ATTACK, Column, DEFENSE, FULL_HEALTH, Kind, STYLE, Style, Vocabulary, split_tags,
};
