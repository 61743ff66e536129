//! One unit.

use std::fmt;
use std::sync::Arc;

use super::Rules;
use crate::games::armies::lineup::{Profile, army_text, parse_weapon};
use crate::input::diagnostic::{Error, Findings, Place, Source};
use crate::model::Stat;

/// One unit, with its weapons and wounds. It displays as army text.
///
/// ```
/// let rules = warmath::roster::Rules::built_in();
/// let mut knight = rules.unit("Knight(wounds=10)")?;
/// knight.equip("Sword")?;
/// assert_eq!((knight.name(), knight.health(), knight.full_health()), ("Knight", 45, 55));
/// assert_eq!(knight.stats()[0].value, 9);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Unit {
    pub(super) rules: Rules,
    pub(super) profile: Arc<Profile>,
}

impl Unit {
    /// The name of its type.
    pub fn name(&self) -> &str {
        &self.profile.template.name
    }

    /// Its health now. At 0 it is dead.
    pub fn health(&self) -> i64 {
        self.profile.template.health.max(0).into()
    }

    /// Its health unhurt.
    pub fn full_health(&self) -> i64 {
        i64::from(self.profile.template.health) + self.profile.recruit.figures.wounds
    }

    /// Its attack, and those of its other numbers that are above 0, with weapons worked in.
    /// `move` and `reach` are among them unless they are 1.
    pub fn stats(&self) -> Vec<Stat> {
        let (template, vocabulary) = (&self.profile.template, &self.rules.0.vocabulary);
        let mut stats = template.stats(|column| vocabulary.name(column)).to_vec();
        let is_unusual = |&column: &usize| column >= vocabulary.first_terrain && template.row[column] != 1;
        let on_map = [vocabulary.movement, vocabulary.reach].into_iter().filter(is_unusual);
        stats.extend(on_map.map(|column| Stat::flat(vocabulary.name(column), template.row[column])));
        stats
    }

    /// Gives it one more weapon: the name of one, or a [`&Weapon`](super::Weapon).
    pub fn equip(&mut self, weapon: &str) -> Result<&mut Self, Error> {
        let mut findings = Findings::default();
        let parsed = parse_weapon(&self.rules.0, &Place::whole(Source::new("weapon", weapon)), &mut findings);
        let (weapon, _) = findings.conclude(parsed)?;
        let mut recruit = self.profile.recruit.clone();
        recruit.equip(&weapon, 1)?;
        *self = self.rules.make(recruit);
        Ok(self)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&army_text(&self.rules.0, [(&self.profile.recruit, 1)]))
    }
}
