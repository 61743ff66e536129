//! What an ability does.

use super::{Column, Expr, Local, Selector, Target};

#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub action: Action,
    pub selector: Selector,
    pub condition: Option<Expr>,
    pub times: Option<Expr>,
    /// The unit that is `self` within it, if that is not the holder.
    pub doer: Option<Target>,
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
    Summon {
        units: Summoned,
        /// Set on each newcomer, before anybody hears of it.
        figures: Vec<(Figure, Expr)>,
    },
    Revive(Expr),
    /// Works out numbers for later effects to use.
    Let(Vec<(Local, Expr)>),
    /// Several effects, for each target.
    Block {
        effects: Vec<Effect>,
        /// The offset of the name for the number of the repeat.
        index: Option<usize>,
    },
    End(Verdict),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Summoned {
    /// A position in the rules' list of summonings.
    Listed(usize),
    /// One of the target's type, as the rules define it.
    Copy,
}

/// What a summoned unit can be given.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Health,
    Wounds,
    Stat(Column),
}

/// The words of `end`.
pub(crate) const VERDICTS: [&str; 4] = ["win", "lose", "draw", "stalemate"];

/// How an effect ends the battle, for its holder's side.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Win,
    Lose,
    Draw,
    Stalemate,
}

impl Verdict {
    /// In the order of `VERDICTS`.
    pub const ALL: [Self; 4] = [Self::Win, Self::Lose, Self::Draw, Self::Stalemate];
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

/// Each of `effects`, and after it those within it.
pub(super) fn flattened(effects: &[Effect]) -> Vec<&Effect> {
    let mut all = Vec::new();
    for effect in effects {
        all.push(effect);
        if let Action::Block { effects, .. } = &effect.action {
            all.extend(flattened(effects));
        }
    }
    all
}

impl Effect {
    /// On the holder, once and for sure.
    pub fn plain(action: Action) -> Self {
        let selector = Selector { target: Target::HOLDER, filter: None, pick: None };
        Self { action, selector, condition: None, times: None, doer: None }
    }

    pub fn changes_its_event(&self) -> bool {
        match &self.action {
            Action::Change(_, changes) => changes.iter().any(|change| change.0 == Slot::Amount),
            action => matches!(action, Action::Cancel | Action::Aim),
        }
    }

    /// The columns that it can write, leaving out any effects within it.
    pub fn columns(&self) -> Vec<Column> {
        match &self.action {
            Action::Change(_, changes) => changes
                .iter()
                .filter_map(|change| if let Slot::Stat(column) = change.0 { Some(column) } else { None })
                .collect(),
            Action::Summon { figures, .. } => figures
                .iter()
                .filter_map(|figure| if let Figure::Stat(column) = figure.0 { Some(column) } else { None })
                .collect(),
            Action::Grant { abilities, .. } => abilities.iter().map(|ability| ability.0).collect(),
            _ => Vec::new(),
        }
    }

    /// Leaving out those of any effects within it.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all: Vec<&Expr> =
            [&self.condition, &self.times, &self.selector.filter].into_iter().flatten().collect();
        if let Some((pick, count)) = &self.selector.pick {
            all.push(count);
            all.extend(&pick.keys);
        }
        match &self.action {
            Action::Damage { amount, .. } | Action::Heal(amount) | Action::Revive(amount) => all.push(amount),
            Action::Change(_, changes) => all.extend(changes.iter().map(|change| &change.1)),
            Action::Grant { abilities, turns } => {
                all.extend(abilities.iter().map(|ability| &ability.1).chain(turns))
            }
            Action::Summon { figures, .. } => all.extend(figures.iter().map(|figure| &figure.1)),
            Action::Let(names) => all.extend(names.iter().map(|name| &name.1)),
            Action::Cancel | Action::Aim | Action::Block { .. } | Action::End(_) => {}
        }
        all
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let mut all: Vec<&mut Expr> =
            [&mut self.condition, &mut self.times, &mut self.selector.filter].into_iter().flatten().collect();
        if let Some((pick, count)) = &mut self.selector.pick {
            all.push(count);
            all.extend(&mut pick.keys);
        }
        match &mut self.action {
            Action::Damage { amount, .. } | Action::Heal(amount) | Action::Revive(amount) => all.push(amount),
            Action::Change(_, changes) => all.extend(changes.iter_mut().map(|change| &mut change.1)),
            Action::Grant { abilities, turns } => {
                all.extend(abilities.iter_mut().map(|ability| &mut ability.1).chain(turns))
            }
            Action::Summon { figures, .. } => all.extend(figures.iter_mut().map(|figure| &mut figure.1)),
            Action::Let(names) => all.extend(names.iter_mut().map(|name| &mut name.1)),
            Action::Cancel | Action::Aim | Action::Block { .. } | Action::End(_) => {}
        }
        all
    }
}
