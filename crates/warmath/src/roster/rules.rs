//! Where units and armies come from.

use std::sync::{Arc, LazyLock};

use super::{Army, Unit};
use crate::games::armies::definitions;
use crate::games::armies::lineup::{Lineup, Profile, Recruit};
use crate::input::diagnostic::{Error, Findings, Place, Source};
use crate::input::document::{Node, Value};
use crate::scenario::{GameKind, Scenario, ScenarioBuilder};

/// The unit types, weapons and abilities of an armies scenario. It is cheap to clone.
///
/// ```
/// use warmath::ScenarioBuilder;
/// use warmath::roster::Rules;
///
/// let rules = Rules::of(&ScenarioBuilder::toml("units.Ogre = { health = 120, attack = 9 }").build()?)?;
/// assert_eq!((rules.unit("Ogre")?.health(), rules.army("2 Ogre, Healer")?.len()), (120, 3));
/// assert!(Rules::built_in().unit("Ogre").is_err());
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Rules(pub(super) Arc<definitions::Rules>);

impl Rules {
    /// The built-in rules.
    pub fn built_in() -> Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| {
            let scenario = ScenarioBuilder::game(GameKind::Armies).build();
            scenario.and_then(|scenario| Rules::of(&scenario)).expect("the built-in rules are sound")
        });
        RULES.clone()
    }

    /// The rules of a scenario or a rules file.
    pub fn of(scenario: &Scenario) -> Result<Self, Error> {
        Ok(Self(scenario.armies("building armies")?.rules.clone()))
    }

    /// One unit, from its name or from army text such as `Knight(attack=8) + Sword`.
    pub fn unit(&self, text: &str) -> Result<Unit, Error> {
        match &self.army(text)?.runs[..] {
            [(unit, 1)] => Ok(unit.clone()),
            _ => Err(Error::new(
                format!("`{text}` is not one living unit"),
                "name one, or make an army of them",
            )),
        }
    }

    /// An army, from army text.
    pub fn army(&self, text: &str) -> Result<Army, Error> {
        let mut findings = Findings::default();
        let node =
            Node { value: Value::Text(text.to_owned()), place: Place::whole(Source::new("army", text)) };
        let lineup = Lineup::read(&self.0, &node, &mut Default::default(), &mut findings);
        let (lineup, warnings) = findings.conclude(lineup)?;
        let unit =
            |profile: u32| Unit { rules: self.clone(), profile: lineup.profiles[profile as usize].clone() };
        Ok(Army {
            rules: self.clone(),
            runs: lineup.runs.iter().map(|run| (unit(run.template), run.count.into())).collect(),
            warnings,
        })
    }

    pub(super) fn make(&self, recruit: Recruit) -> Unit {
        Unit {
            rules: self.clone(),
            profile: Arc::new(Profile::new(&self.0, recruit, &mut Findings::default())),
        }
    }

    pub(super) fn check_same(&self, other: &Self) -> Result<(), Error> {
        let fault =
            || Error::new("these units were made under different rules", "make them all from one `Rules`");
        Arc::ptr_eq(&self.0, &other.0).then_some(()).ok_or_else(fault)
    }
}
