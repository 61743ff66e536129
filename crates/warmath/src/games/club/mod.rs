//! The club game: a queue of attackers challenges a small force of defenders, one at a time.

mod attack;
mod attackers;
mod bench;
mod fields;
mod fighter;
pub(crate) mod form;
mod introduce;
mod lint;
mod position;
mod round;
mod rules;
mod state;

pub(crate) use self::attackers::Roll;
pub(crate) use self::fields::names_a_class;
pub(crate) use self::lint::lint;
pub(crate) use self::rules::Club;
