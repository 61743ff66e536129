//! What an ability does.

use super::{Column, Expr, Pick, Selector};

#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub action: Action,
    pub selector: Selector,
    pub condition: Option<Expr>,
    pub times: Option<Expr>,
}

#[derive(Debug, Clone)]
pub(crate) enum Action {
    Damage {
        amount: Expr,
        as_strike: bool,
    },
    Heal(Expr),
    Change(Operation, Vec<(Slot, Expr)>),
    Grant {
        abilities: Vec<(Column, Expr)>,
        turns: Option<Expr>,
    },
    Cancel,
    Aim,
    /// A position in the rules' list of summonings.
    Summon(usize),
    Revive(Expr),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Add,
    Set,
}

impl Operation {
    #[inline]
    pub fn apply(self, old: i64, operand: i64) -> i64 {
        if self == Self::Add { old.saturating_add(operand) } else { operand }
    }
}

/// A number that `add` and `set` can change.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Amount,
    Health,
    Stat(Column),
}

impl Effect {
    /// The columns that it can write.
    pub fn columns(&self) -> Vec<Column> {
        match &self.action {
            Action::Change(_, changes) => changes
                .iter()
                .filter_map(|change| if let Slot::Stat(column) = change.0 { Some(column) } else { None })
                .collect(),
            Action::Grant { abilities, .. } => abilities.iter().map(|ability| ability.0).collect(),
            _ => Vec::new(),
        }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> =
            [&self.condition, &self.times, &self.selector.filter].into_iter().flatten().collect();
        if let Some((pick, count)) = &self.selector.pick {
            all.push(count);
            all.extend(if let Pick::Lowest(key) = pick { Some(key) } else { None });
        }
        match &self.action {
            Action::Damage { amount, .. } | Action::Heal(amount) | Action::Revive(amount) => all.push(amount),
            Action::Change(_, changes) => all.extend(changes.iter().map(|change| &change.1)),
            Action::Grant { abilities, turns } => {
                all.extend(abilities.iter().map(|ability| &ability.1).chain(turns))
            }
            Action::Cancel | Action::Aim | Action::Summon(_) => {}
        }
        all
    }
}
