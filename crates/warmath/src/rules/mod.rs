//! The ability language: its words, and how rules files become checked trees.

mod ability;
mod effect;
mod effect_reader;
mod expr;
mod lint;
mod parse;
mod target;
mod vocabulary;

pub(crate) use self::ability::{Ability, TRIGGERS, Trigger, compile_ability};
pub(crate) use self::effect::{Action, Effect, Operation, Slot};
pub(crate) use self::expr::{Arithmetic, Expr, Field};
pub(crate) use self::parse::Scope;
pub(crate) use self::target::{Allegiance, Base, Pick, Selector, Step, Target};
pub(crate) use self::vocabulary::{
    ATTACK, Column, DEFENSE, FULL_HEALTH, Kind, STYLE, Style, Vocabulary, split_tags,
};
