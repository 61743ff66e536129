//! One unit's numbers, with its overrides and weapons worked in.

use std::iter::repeat_n;
use std::sync::Arc;

use crate::dice::Dice;
use crate::games::armies::definitions::{Figures, Rules, Weapon};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::limits;
use crate::program::{Template, Type};
use crate::rules::{ATTACK, Column, FULL_HEALTH, STYLE, Style};
use crate::text::{brief, grouped};

/// A unit as it was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Recruit {
    pub unit_type: usize,
    pub figures: Figures,
    pub weapons: Vec<usize>,
    /// Those given as `Weapon(...)`, which the rules do not list.
    pub inline_weapons: Vec<Arc<Weapon>>,
    pub place: Option<Place>,
}

impl Recruit {
    pub fn plain(rules: &Rules, unit_type: usize) -> Self {
        let figures = rules.units[unit_type].figures.clone();
        Self { unit_type, figures, weapons: Vec::new(), inline_weapons: Vec::new(), place: None }
    }

    /// Gives it so many more of a weapon, unless that is past the limit.
    pub fn equip(&mut self, weapon: &Equipment, count: u64) -> Result<(), Diagnostic> {
        if (self.weapons.len() + self.inline_weapons.len()) as u64 + count > limits::WEAPONS_HELD {
            let message = format!("this unit is past the limit of {} weapons", grouped(limits::WEAPONS_HELD));
            return Err(Diagnostic::error(message, "define one stronger weapon"));
        }
        match weapon {
            Equipment::Listed(index) => self.weapons.extend(repeat_n(*index, count as usize)),
            Equipment::Inline(weapon) => self.inline_weapons.extend(repeat_n(weapon.clone(), count as usize)),
        }
        Ok(())
    }

    /// With that of its weapons, as far as they have one.
    pub fn cost(&self, rules: &Rules) -> Option<i64> {
        let weapons = self.weapons.iter().filter_map(|&weapon| rules.weapons[weapon].cost);
        Some(self.figures.cost? + weapons.sum::<i64>())
    }

    pub fn warning(&self, message: String, help: impl Into<String>) -> Diagnostic {
        let warning = Diagnostic::warning(message, help);
        if let Some(place) = &self.place { warning.at(place) } else { warning }
    }

    /// Refuses weapons that take a stat past its `max`.
    fn check_most(&self, rules: &Rules, column: Column, value: i64) -> Result<(), Diagnostic> {
        let stat = rules.vocabulary.rules(column);
        if value <= stat.most || stat.is_capped || stat.most == limits::STAT {
            return Ok(());
        }
        let (unit, name) = (&rules.units[self.unit_type], rules.vocabulary.name(column));
        let message =
            format!("what this {} holds gives it {name} {value}, and the most is {}", unit.name, stat.most);
        let about = stat.about.as_ref().map_or(String::new(), |about| format!(". {}", brief(about)));
        Err(self.place.as_ref().unwrap_or(&unit.place).error(message, format!("give it less to hold{about}")))
    }

    /// The weapons that it can hold.
    pub fn held<'a>(&'a self, rules: &'a Rules, findings: &mut Findings) -> Vec<&'a Weapon> {
        let unit = &rules.units[self.unit_type];
        let listed = self.weapons.iter().map(|&weapon| &rules.weapons[weapon]);
        let inline = self.inline_weapons.iter().map(|weapon| &**weapon);
        let Some(holds) = &unit.holds else { return listed.chain(inline).collect() };
        let (held, ignored): (Vec<usize>, Vec<usize>) =
            self.weapons.iter().partition(|weapon| holds.contains(weapon));
        for weapon in ignored.into_iter().map(|weapon| &rules.weapons[weapon]).chain(inline) {
            let allowed: Vec<&str> = holds.iter().map(|&weapon| &*rules.weapons[weapon].name).collect();
            let help = if allowed.is_empty() {
                "it holds no weapon".into()
            } else {
                format!("it can hold only {}", allowed.join(", "))
            };
            findings.add(self.warning(format!("the {} ignores its {}", unit.name, weapon.name), help));
        }
        held.into_iter().map(|weapon| &rules.weapons[weapon]).collect()
    }
}

/// A weapon to hand out.
pub(crate) enum Equipment {
    /// A position among the rules' weapons.
    Listed(usize),
    Inline(Arc<Weapon>),
}

/// What alike units share.
#[derive(Debug)]
pub(crate) struct Profile {
    pub recruit: Recruit,
    pub template: Arc<Template>,
}

impl Profile {
    pub fn new(rules: &Rules, recruit: Recruit, findings: &mut Findings) -> Self {
        let name = rules.units[recruit.unit_type].name.clone();
        let weapons = recruit.held(rules, findings);
        let mut stats = recruit.figures.stats.clone();
        // On a map, every unit holds what terrains grant, and has a move and a reach.
        for column in rules.vocabulary.first_terrain..rules.vocabulary.len() {
            stats.entry(column).or_insert(1);
        }
        for &(column, value) in weapons.iter().flat_map(|weapon| &weapon.grants) {
            *stats.entry(column).or_insert(0) += value;
        }
        for weapon in &weapons {
            let mut is_useful = weapon.health != 0 || !weapon.grants.is_empty();
            is_useful |= weapon.attack.is_some() && recruit.figures.attack.is_some();
            for &(column, change) in &weapon.modifiers {
                stats.entry(column).and_modify(|value| *value += change);
                is_useful |= change != 0 && stats.contains_key(&column);
            }
            if !is_useful {
                let help =
                    "a weapon changes only what its holder has; `grants = { ... }` gives new abilities";
                findings
                    .add(recruit.warning(format!("the {} does nothing for the {name}", weapon.name), help));
            }
        }
        let bounded = |column: Column, value: i64| {
            let range = rules.vocabulary.rules(column);
            value.clamp(range.least, range.most) as i32
        };
        let mut row = vec![0; rules.layout.row_length];
        for (column, value) in stats {
            if !weapons.is_empty() {
                findings.keep(recruit.check_most(rules, column, value));
            }
            row[column] = bounded(column, value);
        }
        row[FULL_HEALTH] = bounded(
            FULL_HEALTH,
            recruit.figures.health + weapons.iter().map(|weapon| weapon.health).sum::<i64>(),
        );

        let mut dice = None;
        if let Some(own) = &recruit.figures.attack {
            let parts =
                || [own].into_iter().chain(weapons.iter().filter_map(|weapon| weapon.attack.as_ref()));
            dice = parts().filter(|part| part.fixed().is_none()).cloned().reduce(|sum, part| sum.plus(&part));
            let flat: i64 = parts().filter_map(Dice::fixed).sum();
            let is_penalty = dice.is_some() && flat < 0;
            row[ATTACK] = if is_penalty { flat.max(-limits::STAT) as i32 } else { bounded(ATTACK, flat) };
            row[STYLE] = if dice.is_some() { Style::DICE } else { Style::FLAT };
        }
        let health = row[FULL_HEALTH] - recruit.figures.wounds as i32;
        let kinds = rules.units[recruit.unit_type].kinds.clone();
        let rolled = recruit.figures.rolled.iter().map(|(&column, dice)| (column, dice.clone())).collect();
        let unit_type = Type { name, number: recruit.unit_type, kinds };
        let template = Template::new(unit_type, health, row, dice, rolled, &rules.vocabulary);
        Self { recruit, template: Arc::new(template) }
    }
}
