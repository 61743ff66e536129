//! The record of a battle. Commentary, statistics and viewers read nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ending, Name, Points, Side};

/// What events name as the ability when auras change a number, since the change is the sum of many.
pub(crate) const AURAS: &str = "auras";

/// Something that happens in a battle. Events alone rebuild its state.
///
/// Fighters are named by the id from their `Joined` event.
///
/// ```
/// use warmath::{Event, Replay, ScenarioBuilder};
///
/// let (scenario, mut fallen) = (ScenarioBuilder::armies("Knight", "Warrior").build()?, Vec::new());
/// Replay::new(&scenario, 1).play(|event| {
///     if let Event::Died { unit, killer, .. } = *event {
///         fallen.push((unit, killer));
///     }
/// })?;
/// assert_eq!(fallen, [(1, Some(0))]);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A fighter takes the field. Ids count up from 0. In armies it joins the back of its line.
    #[non_exhaustive]
    Joined {
        /// Its id, which other events use.
        unit: u32,
        /// Its side; a troll has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Side>,
        /// Its unit type, class or creature kind.
        name: Name,
        /// Its health now.
        health: Points,
        /// Its health unhurt.
        full_health: Points,
        /// Its other numbers.
        stats: Arc<[Stat]>,
        /// In the world and on a map: its cell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<[u32; 2]>,
    },
    /// A round begins, or in the world a day.
    #[non_exhaustive]
    Round {
        /// Counted from 1.
        number: u64,
    },
    /// Two fighters face each other.
    #[non_exhaustive]
    Engaged {
        /// The one of the first side.
        first: u32,
        /// The one of the second side.
        second: u32,
    },
    /// Damage lands, after defense. A world duel has one for each duellist, with the sum of its blows.
    #[non_exhaustive]
    Damaged {
        /// Who does it.
        source: u32,
        /// Whom it is aimed at.
        victim: u32,
        /// It may be more than the health that was left.
        amount: Points,
        /// The health afterwards, never below 0.
        health: Points,
        /// The ability that does it; none for a strike.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ability: Option<Name>,
    },
    /// A strike or some damage comes to nothing.
    #[non_exhaustive]
    Missed {
        /// Who does it.
        source: u32,
        /// Whom it is aimed at.
        victim: u32,
        /// Who has the ability that cancels it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        holder: Option<u32>,
        /// The ability that cancels it; none for a miss in the club.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ability: Option<Name>,
    },
    /// Health is regained.
    #[non_exhaustive]
    Healed {
        /// Who does it.
        source: u32,
        /// Whom it happens to.
        unit: u32,
        /// What is really regained.
        amount: Points,
        /// The health afterwards.
        health: Points,
        /// The ability or item that does it; none for recovery in the club.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ability: Option<Name>,
    },
    /// A fighter falls. In armies it stays in its line until `Revived` or `Left`.
    #[non_exhaustive]
    Died {
        /// Whom it happens to.
        unit: u32,
        /// Who felled it, if one fighter did.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        killer: Option<u32>,
        /// An ability; in the world `outnumbered`, `weakest`, `duel` or `eaten`; none for a strike.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cause: Option<Name>,
    },
    /// A fallen unit rises in its place.
    #[non_exhaustive]
    Revived {
        /// Who does it.
        source: u32,
        /// Whom it happens to.
        unit: u32,
        /// The health afterwards.
        health: Points,
        /// The ability that does it.
        ability: Name,
    },
    /// A fallen unit leaves its line.
    #[non_exhaustive]
    Left {
        /// Whom it happens to.
        unit: u32,
    },
    /// The unit that has just joined moves to its place in the line.
    #[non_exhaustive]
    Summoned {
        /// Who does it.
        source: u32,
        /// Whom it happens to.
        unit: u32,
        /// The unit directly ahead of it.
        behind: u32,
        /// The ability that does it.
        ability: Name,
    },
    /// A stat changes, be it `health`, `full_health` or one of those in `Joined`.
    #[non_exhaustive]
    Changed {
        /// Who does it.
        source: u32,
        /// Whom it happens to.
        unit: u32,
        /// Which stat.
        stat: Name,
        /// Its new value. For a dice attack, the bonus to each roll.
        value: Points,
        /// The ability or item that does it.
        ability: Name,
    },
    /// An ability changes a number for this moment only.
    #[non_exhaustive]
    Adjusted {
        /// Who has the ability.
        source: u32,
        /// Whose number it is.
        unit: u32,
        /// `attack`, `damage`, `strikes`, `initiative` or a stat.
        what: Name,
        /// The number before.
        from: Points,
        /// The number afterwards.
        to: Points,
        /// The ability that does it.
        ability: Name,
    },
    /// A strike is turned to another victim.
    #[non_exhaustive]
    Aimed {
        /// Who strikes.
        source: u32,
        /// Who has the ability.
        holder: u32,
        /// Whom it is aimed at.
        victim: u32,
        /// The ability that does it.
        ability: Name,
    },
    /// A unit is given an ability.
    #[non_exhaustive]
    Granted {
        /// Who does it.
        source: u32,
        /// Whom it happens to.
        unit: u32,
        /// What it is given.
        granted: Name,
        /// Its number.
        value: Points,
        /// For how many of its side's turns; none if for good.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        turns: Option<u32>,
        /// The ability that does it.
        ability: Name,
    },
    /// A granted ability runs out.
    #[non_exhaustive]
    Expired {
        /// Whom it happens to.
        unit: u32,
        /// What it was given.
        granted: Name,
        /// The number that it returns to.
        value: Points,
    },
    /// A line is put in a new order.
    #[non_exhaustive]
    Arranged {
        /// Whose it is.
        side: Side,
        /// Its units, front first.
        order: Vec<u32>,
    },
    /// A unit is called to the front of its line.
    #[non_exhaustive]
    Advanced {
        /// Whom it happens to.
        unit: u32,
    },
    /// In the club: an attacker steps up, and challenges the class that it is named for.
    #[non_exhaustive]
    Challenged {
        /// Whom it happens to.
        unit: u32,
    },
    /// In the club: a defender takes the post of his class.
    #[non_exhaustive]
    Posted {
        /// Whom it happens to.
        unit: u32,
    },
    /// In the club: the defender in the ring changes places with a classmate.
    #[non_exhaustive]
    Swapped {
        /// Who goes to the bench.
        unit: u32,
        /// Who comes in.
        relief: u32,
    },
    /// In the world and on a map: the size of the grid. It is the first event.
    #[non_exhaustive]
    Grid {
        /// Cells from west to east.
        width: u32,
        /// Cells from north to south.
        height: u32,
    },
    /// On a map: all the cells of one terrain, or all the walls. Any other cell is open ground.
    #[non_exhaustive]
    Terrain {
        /// As the map is drawn. Walls are `#`, and they alone block sight.
        letter: char,
        /// As the rules name it.
        name: Name,
        /// What it costs to enter; none if it cannot be entered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cost: Option<u32>,
        /// In reading order.
        cells: Vec<[u32; 2]>,
    },
    /// In the world: an item lies on the ground from the start.
    #[non_exhaustive]
    Dropped {
        /// Its id.
        item: u32,
        /// Its kind.
        name: Name,
        /// Its cell.
        at: [u32; 2],
    },
    /// In the world: a creature takes an item.
    #[non_exhaustive]
    Took {
        /// Who takes it.
        unit: u32,
        /// The id from `Dropped`.
        item: u32,
    },
    /// In the world: creatures form a horde for this day.
    #[non_exhaustive]
    Horde {
        /// Whose it is.
        side: Side,
        /// Their ids, in rising order.
        members: Vec<u32>,
    },
    /// In the world: after a long peace, everybody makes for the nearest enemy.
    #[non_exhaustive]
    Hunt {},
    /// In the world: the moves that follow, up to the next tick, are made at once.
    #[non_exhaustive]
    Tick {},
    /// In the world and on a map: a fighter steps to a neighbouring cell.
    #[non_exhaustive]
    Moved {
        /// Whom it happens to.
        unit: u32,
        /// Its new cell.
        to: [u32; 2],
    },
    /// In the world: a battle begins.
    #[non_exhaustive]
    Clash {
        /// How many each side has in it.
        heads: [u32; 2],
        /// A cell where the sides touch.
        at: [u32; 2],
        /// The lead in heads at which the smaller side dies. None if heads do not count. JSON leaves out a 2.
        #[serde(default = "usual_overwhelm", skip_serializing_if = "is_usual_overwhelm")]
        overwhelm: Option<u32>,
    },
    /// A phase begins. One that alternates begins once for each side.
    #[non_exhaustive]
    Phase {
        /// As the rules name it.
        name: Name,
    },
    /// In a battle that is played in phases: dice are rolled.
    #[non_exhaustive]
    Rolled {
        /// Who rolls.
        unit: u32,
        /// What is rolled for each of `rolls`, such as `d6`.
        dice: Name,
        /// One, or those of a pool from the highest down.
        rolls: Vec<i64>,
        /// The stat that is rolled, or the name that `let` gives to the result.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        purpose: Option<Name>,
    },
    /// The battle is over. It is the last event.
    #[non_exhaustive]
    Ended {
        /// None in a draw.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        winner: Option<Side>,
        /// How it ended.
        ending: Ending,
    },
}

/// One of a fighter's numbers.
///
/// ```
/// let stats = warmath::roster::Rules::built_in().unit("Knight(attack=d12) + Sword")?.stats();
/// assert!(stats[0].name == "attack" && stats[0].dice.as_deref() == Some("d12") && stats[0].value == 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stat {
    /// Which one.
    pub name: Name,
    /// The number; with `dice`, what is added to each roll.
    pub value: Points,
    /// The dice, if it is rolled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<Name>,
}

impl Stat {
    pub(crate) fn flat(name: &Name, value: impl Into<Points>) -> Self {
        Self { name: name.clone(), value: value.into(), dice: None }
    }
}

fn usual_overwhelm() -> Option<u32> {
    super::USUAL_OVERWHELM
}

fn is_usual_overwhelm(overwhelm: &Option<u32>) -> bool {
    *overwhelm == super::USUAL_OVERWHELM
}
