//! The armies that a budget can buy.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Budget;
use crate::games::armies::Setup;
use crate::games::armies::lineup::{Lineup, Profile, Recruit, army_text};
use crate::input::diagnostic::{Error, Findings};
use crate::lab::Warning;
use crate::limits;
use crate::model::Name;
use crate::text::{brief, counted, grouped};

/// Positions among a space's choices, front first.
pub(crate) type Army = Box<[u16]>;

#[derive(Clone)]
pub(crate) struct Space<'a> {
    pub setup: &'a Setup,
    /// Each unit type, bare and with each weapon.
    profiles: Vec<Arc<Profile>>,
    costs: Vec<u64>,
    points: u64,
    max_units: usize,
    /// The units that every army has, sorted, if only their order is chosen.
    pub(super) fixed_units: Option<Army>,
    /// Whether armies that differ only in their order are one purchase, which is kept sorted.
    is_in_any_order: bool,
}

impl<'a> Space<'a> {
    pub fn new(setup: &'a Setup, budget: &Budget) -> Result<Self, Error> {
        Self::of(setup, budget, true)
    }

    /// Every unit costs 1, until it is given `new_costs`.
    pub fn unpriced(setup: &'a Setup, budget: &Budget) -> Result<Self, Error> {
        Self::of(setup, budget, false)
    }

    /// The orders of one army.
    pub fn orders_of(setup: &'a Setup, army: &Lineup) -> Result<Self, Error> {
        if army.size() > limits::SEARCHED_UNITS {
            let message =
                format!("this army is past the limit of {} units in a search", limits::SEARCHED_UNITS);
            return Err(Error::new(message, "order a smaller one"));
        }
        let mut kinds = IndexMap::new();
        let mut units = Vec::new();
        for run in &army.runs {
            let profile = &army.profiles[run.template as usize];
            let (choice, _) =
                kinds.insert_full(army_text(&setup.rules, [(&profile.recruit, 1)]), profile.clone());
            units.extend(std::iter::repeat_n(choice as u16, run.count as usize));
        }
        units.sort_unstable();
        let profiles: Vec<_> = kinds.into_values().collect();
        let costs =
            profiles.iter().map(|profile| profile.recruit.cost(&setup.rules).unwrap_or(0) as u64).collect();
        let max_units = units.len();
        let fixed_units = Some(units.into());
        let space =
            Self { setup, profiles, costs, points: u64::MAX, max_units, fixed_units, is_in_any_order: false };
        Ok(Self { is_in_any_order: space.is_blind_to_order(), ..space })
    }

    fn of(setup: &'a Setup, budget: &Budget, is_priced: bool) -> Result<Self, Error> {
        let mut space = Self {
            setup,
            profiles: Vec::new(),
            costs: Vec::new(),
            points: budget.points,
            max_units: 0,
            fixed_units: None,
            is_in_any_order: false,
        };
        let named = budget.pool.as_ref().map(|pool| {
            pool.iter().map(|name| setup.rules.unit_named(name.trim())).collect::<Result<Vec<_>, _>>()
        });
        let pool: indexmap::IndexSet<usize> =
            named.transpose()?.unwrap_or_else(|| setup.pool()).into_iter().collect();
        pool.into_iter().try_for_each(|unit| space.offer(unit, budget.has_weapons, is_priced))?;
        let cheapest = space.costs.iter().min().copied();
        let affordable =
            cheapest.map_or(0, |cheapest| budget.points.checked_div(cheapest).unwrap_or(u64::MAX));
        let max_units = affordable
            .min(budget.max_units.unwrap_or(u64::MAX))
            .min(setup.flow.most_units().unwrap_or(u64::MAX));
        if max_units > limits::SEARCHED_UNITS {
            let message = format!(
                "this budget buys more than the limit of {} units in a search",
                limits::SEARCHED_UNITS
            );
            return Err(Error::new(message, "lower --budget, or give --max-units"));
        }
        space.max_units = max_units as usize;
        if space.additions(&[]).is_empty() {
            let help = match cheapest {
                Some(cost) if cost > budget.points => format!("the cheapest unit costs {}", grouped(cost)),
                _ => "allow at least one unit that starts alive".to_owned(),
            };
            return Err(Error::new(format!("a budget of {} buys nothing", grouped(budget.points)), help));
        }
        space.is_in_any_order = space.is_blind_to_order();
        Ok(space)
    }

    /// Asks it of a battle that has every ability that any of the search's can have.
    fn is_blind_to_order(&self) -> bool {
        if self.setup.flow.phases().is_none() {
            return false;
        }
        let one_of_each = self.lineup(&self.additions(&[]));
        let opponent = self.setup.sides[1].as_ref().unwrap_or(&one_of_each);
        self.setup.pit([&one_of_each, opponent]).is_ok_and(|battle| battle.is_in_any_order())
    }

    /// The one way in which a purchase is written.
    pub(super) fn army(&self, mut units: Vec<u16>) -> Army {
        if self.is_in_any_order {
            units.sort_unstable();
        }
        units.into()
    }

    /// Adds a unit type's choices. One that would be dropped or warned of at the muster is no choice.
    fn offer(&mut self, unit_type: usize, has_weapons: bool, is_priced: bool) -> Result<(), Error> {
        let (rules, unit) = (&self.setup.rules, &self.setup.rules.units[unit_type]);
        let help = "give it a `cost`, or leave it out with --pool; with --units, add `--column cost=HEADER`";
        let own_cost = (if is_priced { unit.figures.cost } else { Some(1) })
            .ok_or_else(|| unit.place.error(format!("the unit `{}` has no cost", unit.name), help))?;
        for weapon in [None].into_iter().chain((0..rules.weapons.len()).filter(|_| has_weapons).map(Some)) {
            let weapon_cost = weapon.map(|weapon| &rules.weapons[weapon]).map_or(Ok(0), |weapon| {
                weapon.cost.ok_or_else(|| {
                    weapon
                        .place
                        .error(format!("the weapon `{}` has no cost", weapon.name), "give it a `cost`")
                })
            })?;
            let mut findings = Findings::default();
            let profile = Profile::new(
                rules,
                Recruit { weapons: weapon.into_iter().collect(), ..Recruit::plain(rules, unit_type) },
                &mut findings,
            );
            if profile.template.health > 0 && findings.finish()?.is_empty() {
                self.profiles.push(Arc::new(profile));
                self.costs.push((own_cost + weapon_cost) as u64);
            }
            if self.choices() > limits::SEARCHED_OPTIONS {
                let message = format!(
                    "this is past the limit of {} choices of unit and weapon",
                    grouped(limits::SEARCHED_OPTIONS)
                );
                return Err(Error::new(message, "choose fewer units with --pool"));
            }
        }
        Ok(())
    }

    pub fn choices(&self) -> usize {
        self.profiles.len()
    }

    /// The unit type of a choice.
    pub fn name(&self, choice: u16) -> &Name {
        &self.profiles[usize::from(choice)].template.name
    }

    pub fn max_units(&self) -> usize {
        self.max_units
    }

    /// By choice: the cost that the rules give it.
    pub fn written_costs(&self) -> Vec<Option<u64>> {
        self.profiles.iter().map(|profile| Some(profile.recruit.figures.cost? as u64)).collect()
    }

    pub fn new_costs(&mut self, costs: &[u64]) {
        self.costs.copy_from_slice(costs);
    }

    pub fn cost(&self, units: &[u16]) -> u64 {
        units.iter().map(|&unit| self.costs[usize::from(unit)]).sum()
    }

    pub fn can_pay_for(&self, units: &[u16]) -> bool {
        self.cost(units) <= self.points
    }

    pub fn lineup(&self, units: &[u16]) -> Arc<Lineup> {
        Arc::new(Lineup::of(&self.profiles, units))
    }

    /// The army that musters as this line, if the budget can buy it.
    pub fn find(&self, lineup: &Lineup) -> Option<Army> {
        if !(1..=self.max_units as u64).contains(&lineup.size()) {
            return None;
        }
        let mut units = Vec::new();
        for run in &lineup.runs {
            let wanted = &lineup.profiles[run.template as usize].recruit;
            let is_alike = |Recruit { unit_type, figures, weapons, .. }: &Recruit| {
                (unit_type, figures, weapons) == (&wanted.unit_type, &wanted.figures, &wanted.weapons)
            };
            let choice = self.profiles.iter().position(|profile| is_alike(&profile.recruit))?;
            units.extend(std::iter::repeat_n(choice as u16, run.count as usize));
        }
        self.allows(&units).then(|| self.army(units))
    }

    /// What was asked of the budget, and has no effect.
    pub fn warnings(&self, budget: &Budget) -> Vec<Warning> {
        let affordable: Vec<&Recruit> = self
            .additions(&[])
            .into_iter()
            .map(|choice| &self.profiles[usize::from(choice)].recruit)
            .collect();
        let is_left_out = |name: &&str| {
            self.setup
                .rules
                .unit_named(name)
                .is_ok_and(|unit| affordable.iter().all(|own| own.unit_type != unit))
        };
        let left_out: Vec<&str> =
            budget.pool.iter().flatten().map(|name| name.trim()).filter(is_left_out).collect();
        let mut warnings = Vec::new();
        if !left_out.is_empty() {
            let message = format!("no army can have {}, of --pool", brief(&left_out.join(", ")));
            warnings.push(Warning::new(message, "a unit must cost no more than --budget, and start alive"));
        }
        if budget.has_weapons && affordable.iter().all(|recruit| recruit.weapons.is_empty()) {
            let help = "a weapon must do something for its holder, and both together must be within --budget";
            warnings.push(Warning::new("--weapons has no effect: none can be bought", help));
        }
        if let Some(room) = self.setup.flow.most_units().filter(|&room| budget.max_units > Some(room)) {
            let (reason, help) = match self.setup.flow.phases() {
                Some(_) => {
                    (format!("a side has {}", counted(room, "slot")), "raise `flow.slots` for larger armies")
                }
                None => (
                    "a duel takes one unit a side".into(),
                    "use the mode `column` or `straight` for larger armies",
                ),
            };
            warnings.push(Warning::new(format!("--max-units has no effect: {reason}"), help));
        }
        warnings
    }

    pub fn text(&self, units: &[u16]) -> String {
        army_text(&self.setup.rules, units.iter().map(|&unit| (&self.profiles[usize::from(unit)].recruit, 1)))
    }

    /// Whether a battle of these choices against `opponent`, or against each other, can involve chance.
    pub fn may_involve_chance(&self, opponent: Option<&Arc<Lineup>>) -> Result<bool, Error> {
        (0..self.choices() as u16).map(|choice| self.lineup(&[choice])).try_fold(false, |found, own| {
            Ok(found || self.setup.pit([&own, opponent.unwrap_or(&own)])?.may_involve_chance())
        })
    }

    /// Whether an army with room and money to spare would keep one more of `choice`.
    fn keeps(&self, units: &[u16], choice: u16) -> bool {
        let limit = |unit: u16| {
            self.setup.rules.units[self.profiles[usize::from(unit)].recruit.unit_type].limit.as_ref()
        };
        limit(choice)
            .is_none_or(|own| (units.iter().filter(|&&unit| limit(unit) == Some(own)).count() as u64) < own.0)
    }

    pub fn allows(&self, units: &[u16]) -> bool {
        units.len() <= self.max_units
            && self.can_pay_for(units)
            && (0..units.len()).all(|at| self.keeps(&units[..at], units[at]))
    }

    /// The choices that could join an allowed army.
    pub fn additions(&self, units: &[u16]) -> Vec<u16> {
        let (left, has_room) = (self.points - self.cost(units), units.len() < self.max_units);
        (0..self.choices() as u16)
            .filter(|&choice| {
                has_room && self.costs[usize::from(choice)] <= left && self.keeps(units, choice)
            })
            .collect()
    }

    /// Some army that spends the budget, to start from.
    pub fn first_army(&self) -> Army {
        let mut units = Vec::new();
        while let additions @ [_, ..] = &self.additions(&units)[..] {
            units.push(additions[units.len() % additions.len()]);
        }
        self.army(units)
    }

    /// Every army, shortest first, unless there are more than `most`.
    pub fn enumerate(&self, most: usize) -> Option<Vec<Army>> {
        if let Some(units) = &self.fixed_units {
            let next = |order: &Army| next_order(order).filter(|_| !self.is_in_any_order);
            let orders: Vec<Army> = std::iter::successors(Some(units.clone()), next).take(most + 1).collect();
            return (orders.len() <= most).then_some(orders);
        }
        let mut armies: Vec<Army> = vec![Box::default()];
        let mut next = 0;
        while let Some(army) = armies.get(next).cloned() {
            armies.extend(
                self.additions(&army)
                    .into_iter()
                    .filter(|choice| !self.is_in_any_order || army.last() <= Some(choice))
                    .map(|choice| army.iter().copied().chain([choice]).collect()),
            );
            next += 1;
            if armies.len() > most + 1 {
                return None;
            }
        }
        Some(armies.split_off(1))
    }
}

/// The one that follows it in a dictionary of all different orders.
fn next_order(order: &[u16]) -> Option<Army> {
    let turn = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = Army::from(order);
    next.swap(turn, order.iter().rposition(|&unit| unit > order[turn])?);
    next[turn + 1..].reverse();
    Some(next)
}
