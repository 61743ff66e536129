//! Puts events into words.

mod armies;
mod club;
mod field;
mod hordes;
mod world;

use indexmap::IndexSet;

use self::world::{WorldMemory, dated};
use crate::model::{Event, Name, Points, Side, push_sparingly};
use crate::scenario::GameKind;
use crate::text::{capitalised, counted, grouped};

/// Takes a line, and the fighter who acts in it.
type Say<'a> = &'a mut dyn FnMut(Option<u32>, String);

/// How much of a battle is told. Each level includes those before it.
///
/// ```
/// # use warmath::{Commentary, Detail, GameKind, ScenarioBuilder};
/// # let mut battle = ScenarioBuilder::armies("Knight", "Warrior").build()?.battle(1)?;
/// let (mut commentary, mut remarks) = (Commentary::new(GameKind::Armies), Vec::new());
/// while battle.step(|event| commentary.tell(event, Detail::Highlights, |remark| remarks.push(remark))) {}
/// assert_eq!(remarks.len(), 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Only how many are left, after each tenth of all fighters has fallen.
    Progress,
    /// Duels and deaths; in the world, battles, finds and the largest hordes.
    Highlights,
    /// Every blow, and in the world every horde.
    Blows,
}

/// One line of commentary.
///
/// ```
/// # use warmath::{Commentary, Detail, GameKind, ScenarioBuilder};
/// # let mut battle = ScenarioBuilder::armies("Knight", "Warrior").build()?.battle(1)?;
/// let (mut commentary, mut remarks) = (Commentary::new(GameKind::Armies), Vec::new());
/// while battle.step(|event| commentary.tell(event, Detail::Highlights, |remark| remarks.push(remark))) {}
/// assert_eq!((&*remarks[1].text, remarks[1].side), ("Warrior b1 falls to Knight a1", Some(warmath::Side::B)));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Remark {
    /// The words. Users' names in them hold no control characters.
    pub text: String,
    /// The side that acts, if one does.
    pub side: Option<Side>,
    /// The least detail at which it is told.
    pub detail: Detail,
}

/// A member as it is kept, in half the room: there may be tens of millions.
#[derive(Debug, Clone, Copy)]
struct Listed {
    health_steps: i64,
    /// A position in `kinds`.
    kind: u32,
    number: u32,
}

#[derive(Debug, Clone, Copy)]
struct Member {
    health: Points,
    kind: u32,
    /// Counted from 1 within its side.
    number: u32,
    side: Option<Side>,
    /// Whether its attack is dice.
    rolls: bool,
}

/// Health within the limit on stats fits many times over.
fn steps(health: Points) -> i64 {
    health.steps().clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Tells a battle from its events.
///
/// ```
/// use warmath::{Commentary, Detail, GameKind, ScenarioBuilder};
///
/// let mut battle = ScenarioBuilder::armies("Knight", "Warrior").build()?.battle(1)?;
/// let (mut commentary, mut lines) = (Commentary::new(GameKind::Armies), Vec::new());
/// while battle.step(|event| commentary.tell(event, Detail::Blows, |remark| lines.push(remark.text))) {}
/// assert_eq!(lines[1], "Knight a1 hits Warrior b1 for 7, leaving 43");
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Commentary {
    game: GameKind,
    /// What members share: a name, a side and whether they roll.
    kinds: IndexSet<(Name, Option<Side>, bool)>,
    cast: Vec<Listed>,
    world: WorldMemory,
    round: u64,
    /// The last phase to begin, with its round, and whether it has been named. One in which nothing happens is not.
    /// A round on a map is a phase without a name.
    phase: Option<((u64, Name), bool)>,
    is_on_map: bool,
    /// On a map: who is walking, and where it has got to. All its steps are told as one.
    walk: Option<(u32, [u32; 2])>,
    pair: [u32; 2],
    joined: [u32; 2],
    alive: [u64; 2],
    tenths_told: u64,
}

impl Commentary {
    /// A commentary that has seen nothing yet.
    pub fn new(game: GameKind) -> Self {
        let (kinds, cast, world) = Default::default();
        Self {
            game,
            kinds,
            cast,
            world,
            round: 0,
            phase: None,
            is_on_map: false,
            walk: None,
            pair: [0; 2],
            joined: [0; 2],
            alive: [0; 2],
            tenths_told: 0,
        }
    }

    /// Takes in the next event, and passes on what there is to say of it, down to `detail`.
    ///
    /// It needs every event, moves and ticks too: hordes are told at a day's first tick, and a find or a walk
    /// on a map with the event after it.
    pub fn tell(&mut self, event: &Event, detail: Detail, mut hear: impl FnMut(Remark)) {
        self.tell_pending(event, detail, &mut hear);
        if self.game == GameKind::World {
            self.tell_hordes(event, detail, &mut hear);
            self.world.follow(event);
        }
        if matches!(event, Event::Round { .. }) && self.game != GameKind::Club {
            self.progress()
                .into_iter()
                .for_each(|text| hear(Remark { text, side: None, detail: Detail::Progress }));
        }
        self.follow(event);
        let needed = self.detail_of(event);
        if needed > detail {
            return;
        }
        let are_hordes = self.clashing_hordes(event);
        let mut heading = self.phase_heading();
        let mut say = |actor: Option<u32>, text: String| {
            heading
                .take()
                .into_iter()
                .for_each(|text| hear(Remark { text, side: None, detail: Detail::Highlights }));
            hear(Remark { text, side: actor.and_then(|id| self.member(id).side), detail: needed })
        };
        match self.game {
            GameKind::Club => self.tell_club(event, &mut say),
            GameKind::World => {
                self.tell_world(event, are_hordes, &mut |actor, text| say(actor, dated(self.round, &text)))
            }
            _ => self.tell_armies(event, &mut say),
        }
        self.phase.iter_mut().for_each(|(_, is_named)| *is_named = heading.is_none());
    }

    /// Tells what `next` shows to be complete.
    pub(super) fn tell_pending(&mut self, next: &Event, detail: Detail, hear: &mut impl FnMut(Remark)) {
        match self.game {
            GameKind::World => self.tell_find(next, detail, hear),
            _ => self.tell_walk(next, detail, hear),
        }
    }

    fn follow(&mut self, event: &Event) {
        match event {
            Event::Grid { .. } => self.is_on_map = self.game == GameKind::Armies,
            Event::Moved { unit, to } if self.is_on_map => self.walk = Some((*unit, *to)),
            Event::Joined { side, name, health, stats, .. } => {
                let number = side.map_or(0, |side| {
                    (self.joined[side], self.alive[side]) = (self.joined[side] + 1, self.alive[side] + 1);
                    self.joined[side]
                });
                let rolls = stats.iter().any(|stat| {
                    stat.dice.is_some() && (self.game != GameKind::Armies || stat.name == "attack")
                });
                let kind = self.kinds.insert_full((name.clone(), *side, rolls)).0 as u32;
                push_sparingly(&mut self.cast, Listed { health_steps: steps(*health), kind, number });
            }
            Event::Round { number } => {
                self.round = *number;
                if self.is_on_map {
                    self.phase = Some(((self.round, "".into()), false));
                }
            }
            Event::Phase { name } => {
                let phase = (self.round, name.clone());
                if self.phase.as_ref().is_none_or(|last| last.0 != phase) {
                    self.phase = Some((phase, false));
                }
            }
            Event::Engaged { first, second } => self.pair = [*first, *second],
            Event::Swapped { relief, .. } => self.pair[1] = *relief,
            Event::Died { unit, .. } => self
                .member(*unit)
                .side
                .into_iter()
                .for_each(|side| self.alive[side] = self.alive[side].saturating_sub(1)),
            Event::Revived { unit, .. } => {
                self.member(*unit).side.into_iter().for_each(|side| self.alive[side] += 1)
            }
            _ => {}
        }
        let (unit, health) = match event {
            Event::Damaged { victim: unit, health, .. }
            | Event::Healed { unit, health, .. }
            | Event::Revived { unit, health, .. } => (unit, health),
            Event::Changed { unit, stat, value, .. } if *stat == "health" => (unit, value),
            _ => return,
        };
        self.cast.get_mut(*unit as usize).into_iter().for_each(|member| member.health_steps = steps(*health));
    }

    fn progress(&mut self) -> Option<String> {
        let joined = u64::from(self.joined[0]) + u64::from(self.joined[1]);
        let tenths = (joined.saturating_sub(self.alive[0] + self.alive[1]) * 10)
            .checked_div(joined)
            .filter(|&tenths| tenths > self.tenths_told)?;
        self.tenths_told = tenths;
        let [a, b] = Side::BOTH.map(|side| match self.game {
            GameKind::Armies => format!("{} of {}", grouped(self.alive[side]), self.game.side_name(side)),
            _ => self.heads(side, self.alive[side]),
        });
        let horde =
            self.largest_horde().map_or(String::new(), |heads| format!("; the largest horde has {heads}"));
        Some(format!("After {}: {a} and {b} are left{horde}", counted(self.round, self.game.time_unit())))
    }

    fn detail_of(&self, event: &Event) -> Detail {
        match event {
            Event::Engaged { .. } if self.game == GameKind::World => Detail::Blows,
            Event::Died { cause: Some(cause), .. } if self.game == GameKind::World && *cause != "eaten" => {
                Detail::Blows
            }
            Event::Engaged { .. } | Event::Died { .. } | Event::Revived { .. } | Event::Summoned { .. } => {
                Detail::Highlights
            }
            Event::Arranged { .. }
            | Event::Advanced { .. }
            | Event::Challenged { .. }
            | Event::Swapped { .. } => Detail::Highlights,
            Event::Clash { .. } | Event::Hunt { .. } => Detail::Highlights,
            _ => Detail::Blows,
        }
    }

    /// A damaged replay may name anybody.
    fn member(&self, id: u32) -> Member {
        let nobody = Listed { health_steps: 0, kind: u32::MAX, number: 0 };
        let Listed { health_steps, kind, number } = self.cast.get(id as usize).copied().unwrap_or(nobody);
        let (side, rolls) =
            self.kinds.get_index(kind as usize).map_or((None, false), |kind| (kind.1, kind.2));
        Member { health: Points::from_steps(health_steps), kind, number, side, rolls }
    }

    fn name(&self, id: u32) -> Option<&Name> {
        self.kinds.get_index(self.member(id).kind as usize).map(|kind| &kind.0)
    }

    fn kind(&self, id: u32) -> String {
        self.name(id).map_or("somebody".to_owned(), Name::to_string)
    }

    /// What the commentary calls a fighter: `Knight a2`, `orc 17`, or in the club `Attacker` or `Warrior`.
    pub(super) fn label(&self, id: u32) -> String {
        let (member, kind) = (self.member(id), self.kind(id));
        match (self.game, member.side) {
            (GameKind::Armies, Some(side)) => {
                format!("{kind} {}{}", self.game.side_name(side), member.number)
            }
            (GameKind::Club, Some(Side::A)) => "Attacker".to_owned(),
            (GameKind::Club, _) => capitalised(&kind),
            _ => format!("{kind} {id}"),
        }
    }

    fn heads(&self, side: Side, count: u64) -> String {
        format!(
            "{} {}",
            grouped(count),
            if count == 1 { ["orc", "elf"][side] } else { self.game.side_name(side) }
        )
    }
}
