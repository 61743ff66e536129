//! Short matches between the armies of a roster, by the hundred thousand. `tiers` and `price` are made of them.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::battle_range::{BattleRange, Subject};
use super::compare::in_order;
use super::games::Games;
use super::job_spec::{Recipe, packed};
use super::monitor::Monitor;
use super::reader::Focus;
use super::search::{Army, Choice, Space, Terms};
use super::{Budget, Lab, Method, Warning};
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::{Aftermath, Game, Side, Summary};
use crate::random::{battle_seed, derive};
use crate::scenario::Scenario;
use crate::text::{counted, grouped};

const BOUTS_A_RANGE: usize = 64;
/// Fewer battles than this are over before a worker could hear of them.
const WORTH_SENDING: u64 = 2_000;
/// What the first army gets for winning in both seats.
pub(super) const FULL_POINTS: u64 = 4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Bout {
    pub armies: [Army; 2],
    /// Each is played in both seats.
    pub battles: Range<u64>,
}

impl Bout {
    pub fn size(&self) -> u64 {
        2 * (self.battles.end - self.battles.start)
    }

    fn play(&self, space: &Space, seed: u64, monitor: &Monitor) -> Result<u64, Error> {
        // Each pairing has luck of its own, or a few battles of each would all be the same few.
        let units =
            self.armies.iter().flat_map(|army| army.iter().map(|&unit| u64::from(unit)).chain([u64::MAX]));
        let seed = battle_seed(units.fold(seed, derive), 0);
        let [first, second] = self.armies.each_ref().map(|army| space.lineup(army));
        let mut points = 0;
        for (seat, lineups) in [(Side::A, [&first, &second]), (Side::B, [&second, &first])] {
            let game = space.setup.pit(lineups)?;
            let (battles, each) = match game.may_involve_chance() {
                true => (self.battles.clone(), 1),
                false => (0..1, self.size() / 2),
            };
            let mut count = |_, summary: &Summary, _: &dyn Aftermath| {
                points += each * summary.winner.map_or(1, |winner| 2 * u64::from(winner == seat))
            };
            let played =
                game.play_many(&mut Default::default(), seed, battles, monitor.stop_flag(), &mut count);
            played.map_err(|(_, fault)| fault)?;
        }
        Ok(points)
    }
}

/// The points of each one's first army. Work that is stopped is an error.
pub(super) fn play_bouts(
    space: &Space,
    bouts: &[Bout],
    seed: u64,
    monitor: &Monitor,
) -> Result<Vec<u64>, Error> {
    let play = |bout: &Bout| if monitor.is_stopped() { Ok(0) } else { bout.play(space, seed, monitor) };
    let points = in_order(bouts.par_iter().map(play))?;
    if monitor.is_stopped() { Err(Error::called_off()) } else { Ok(points) }
}

/// The units that are weighed or priced, and somewhere for their armies to meet.
pub(super) struct Arena<'a> {
    lab: &'a Lab,
    pub space: Space<'a>,
    pub monitor: &'a Monitor<'a>,
    /// What a unit costs on average, if a full army takes the whole budget.
    pub mean_cost: f64,
    games: Games,
}

impl<'a> Arena<'a> {
    pub fn new(
        command: &str,
        lab: &'a Lab,
        scenario: &'a Scenario,
        budget: &Budget,
        monitor: &'a Monitor,
    ) -> Result<Self, Error> {
        let setup = scenario.armies(&format!("`{command}`"))?;
        let refuse = |message: String, help: &str| Err(Error::new(message, help));
        if lab.method == Method::Exact {
            return refuse(
                format!("`{command}` tries armies at random, and so has no exact answer"),
                "leave out --exact",
            );
        }
        if budget.has_weapons {
            return refuse(
                format!("`{command}` is for units, and not for weapons"),
                "make a unit of each that matters",
            );
        }
        let size = match budget.max_units.into_iter().chain(setup.flow.most_units()).min() {
            Some(size @ 2..) => size,
            Some(_) => {
                let message =
                    "a unit's worth is what it adds to an army, so armies need room for two".to_owned();
                return refuse(
                    message,
                    match setup.flow.most_units() {
                        Some(1) => {
                            "a side has room for one here: try `--mode column`, or rank single units with `matrix`"
                        }
                        _ => "raise --max-units; `matrix` ranks single units",
                    },
                );
            }
            None => {
                return refuse(format!("`{command}` needs to know how large an army is"), "give --max-units");
            }
        };
        let terms = Terms { choice: Choice::Unpriced(budget.clone()), field: Vec::new() };
        let space = terms.space(setup)?;
        if space.written_costs().iter().all(Option::is_some) && space.choices() > 1 {
            Space::new(setup, budget)?;
        }
        if !(2..=limits::ROSTER).contains(&space.choices()) {
            let units = counted(space.choices() as u64, "unit");
            let message =
                format!("the pool has {units}, and `{command}` compares from 2 to {}", limits::ROSTER);
            return refuse(
                message,
                if space.choices() < 2 {
                    "add units, to the rules or to --pool"
                } else {
                    "choose them with --pool"
                },
            );
        }
        if budget.points() < size {
            let message = format!(
                "a budget of {} cannot buy {} at any price",
                grouped(budget.points()),
                counted(size, "unit")
            );
            return refuse(message, "raise --budget to several times --max-units");
        }
        lab.brief(|| Ok(Recipe::Search(packed(scenario)?, terms.clone())))?;
        let mean_cost = budget.points() as f64 / size as f64;
        Ok(Self { lab, space, monitor, mean_cost, games: Games::Searched(scenario.clone(), terms) })
    }

    pub fn warnings(&self, budget: &Budget) -> Vec<Warning> {
        let Games::Searched(scenario, _) = &self.games else { unreachable!("an arena is a search") };
        self.space.warnings(budget).into_iter().chain(unread_costs(scenario)).collect()
    }

    pub fn play(&self, bouts: &[Bout], seed: u64) -> Result<Vec<u64>, Error> {
        let Some(remote) =
            self.lab.remote().filter(|_| bouts.iter().map(Bout::size).sum::<u64>() >= WORTH_SENDING)
        else {
            return play_bouts(&self.space, bouts, seed, self.monitor);
        };
        let range = |bouts: &[Bout]| BattleRange::whole(Subject::Bouts(bouts.to_vec()), Focus::Score);
        let ranges = bouts.chunks(BOUTS_A_RANGE).map(range).collect();
        let sums = remote.play(ranges, &self.games, seed, &self.monitor.silent())?;
        Ok(sums.into_iter().flat_map(|sums| sums.points).collect())
    }
}

/// A table of `--units` is read for its battles, so its costs are left unless they are asked for.
pub(super) fn unread_costs(scenario: &Scenario) -> Option<Warning> {
    let is_unread = |note: &String| note.contains("`cost`") && !note.contains("cost from ");
    let help = "add `--column cost=cost`, or in a scenario `columns = { cost = \"cost\" }`";
    let has_unread = scenario.notes().iter().any(|note| is_unread(&note.to_lowercase()));
    has_unread.then(|| Warning::new("the table's cost column was not read", help))
}
