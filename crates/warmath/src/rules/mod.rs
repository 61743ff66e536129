//! The ability language: its words, and how rules files become checked trees.

mod ability;
mod effect;
mod effect_reader;
mod expr;
mod lint;
mod locals;
mod measure;
mod parse;
mod pick;
mod stat;
mod target;
mod trigger;
mod vocabulary;

pub(crate) use self::ability::{Ability, AbilityReader};
use self::effect::flattened;
pub(crate) use self::effect::{Action, Effect, Figure, Operation, Slot, Summoned, VERDICTS, Verdict};
pub(crate) use self::expr::{Arithmetic, Expr, Field, Reading};
pub(crate) use self::locals::{Local, Locals};
pub(crate) use self::measure::{Input, Measure, OverUnits, Undefined};
pub(crate) use self::parse::Scope;
pub(crate) use self::pick::{Pick, Ties};
pub(crate) use self::stat::StatRules;
pub(crate) use self::target::{Allegiance, Base, Selector, Step, Target};
pub(crate) use self::trigger::{TRIGGERS, Trigger};
pub(crate) use self::vocabulary::{
    ATTACK, Column, DEFENSE, FULL_HEALTH, Kind, STYLE, Style, Vocabulary, split_tags,
};
