//! Holds the living of a battle against those who began it.

use indexmap::IndexMap;

use super::Matchup;
use crate::model::{Aftermath, Living, Name, Side};
use crate::rules::{ATTACK, Arithmetic, FULL_HEALTH, Field, OverUnits, STYLE, Undefined};

pub(crate) struct Census<'a> {
    game: &'a Matchup,
    /// How many of each type each side began with.
    pub types: IndexMap<(Side, &'a Name), u64>,
    /// By profile. Those of summoned units come later, and have no entry.
    pub deployed: Vec<Deployed>,
}

pub(crate) struct Deployed {
    pub side: Side,
    pub count: u64,
    /// A position among the census's types.
    pub unit_type: usize,
    pub cost: Option<i64>,
}

impl<'a> Census<'a> {
    pub fn of(game: &'a Matchup) -> Self {
        let mut census = Self { game, types: IndexMap::new(), deployed: Vec::new() };
        for side in Side::BOTH {
            let lineup = &game.lineups[side];
            let mut counts = vec![0; lineup.profiles.len()];
            lineup.runs.iter().for_each(|run| counts[run.template as usize] += u64::from(run.count));
            for (profile, count) in lineup.profiles.iter().zip(counts) {
                let entry = census.types.entry((side, &profile.template.name));
                let unit_type = entry.index();
                *entry.or_insert(0) += count;
                let cost = profile.recruit.cost(&game.rules);
                census.deployed.push(Deployed { side, count, unit_type, cost });
            }
        }
        census
    }

    pub fn has_summons(&self) -> bool {
        self.game.profiles.len() > self.deployed.len()
    }

    /// Whether a count of each side's living says all: a side's units are alike, and no others can join.
    pub fn is_uniform(&self) -> bool {
        !self.has_summons() && self.game.lineups.iter().all(|lineup| lineup.profiles.len() <= 1)
    }

    /// What a side cost, if all its units have a cost.
    pub fn cost(&self, side: Side) -> Option<i64> {
        let fielded = self.deployed.iter().filter(|units| units.side == side && units.count > 0);
        fielded.map(|units| Some(units.cost? * units.count as i64)).sum()
    }

    /// The fallen are read as they began.
    pub fn gather(
        &self,
        over: &OverUnits,
        living: &[Living],
        aftermath: &dyn Aftermath,
    ) -> Result<i64, Undefined> {
        let fallen = over.of_fallen.then(|| self.fallen(living));
        let aftermath = if over.of_fallen { &() } else { aftermath };
        let mut gathered = None;
        for units in fallen.as_deref().unwrap_or(living) {
            if units.side == over.side && units.count > 0 {
                let each = self.number(over, units, aftermath)?;
                let times = if over.operator == Arithmetic::Add { units.count } else { 1 };
                let all = each.saturating_mul(times.into());
                gathered = Some(gathered.map_or(all, |so_far| over.operator.apply(so_far, all)));
            }
        }
        Ok(gathered.unwrap_or(0))
    }

    fn fallen(&self, living: &[Living]) -> Vec<Living> {
        let all = |(template, units): (u32, &Deployed)| Living {
            side: units.side,
            template,
            id: 0,
            health: 0,
            count: units.count as u32,
        };
        let mut fallen: Vec<Living> = (0..).zip(&self.deployed).map(all).collect();
        for units in living {
            if let Some(began) = fallen.get_mut(units.template as usize) {
                began.count -= units.count;
            }
        }
        fallen
    }

    fn number(&self, over: &OverUnits, units: &Living, aftermath: &dyn Aftermath) -> Result<i64, Undefined> {
        let profile = &self.game.profiles[units.template as usize];
        let template = &profile.template;
        let stat = |column| aftermath.number(units.id, column).unwrap_or(template.row[column]);
        let field = |field| match field {
            Field::Health => units.health.into(),
            Field::Wounds => i64::from(stat(FULL_HEALTH) - units.health),
            Field::Alive => (units.health > 0).into(),
            Field::Attack => template.typical_attack(stat(STYLE), stat(ATTACK).into()),
            Field::Is(kind) => template.is_of_kind(kind).into(),
            Field::Stat(column) => stat(column).into(),
            Field::Side => 1 + units.side as i64,
            Field::Place | Field::Roll | Field::Rolled(_) | Field::Distance(_) | Field::In(_) => {
                unreachable!("a measure that has it is refused")
            }
        };
        let cost =
            || profile.recruit.cost(&self.game.rules).ok_or_else(|| Undefined::NoCost(template.name.clone()));
        over.of_unit(field, cost)
    }
}
