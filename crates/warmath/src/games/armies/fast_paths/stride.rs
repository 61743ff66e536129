//! A plain battle with no chance in it. Once two rounds in a row change the healths alike, all the rounds
//! up to the next death are taken in one stride.

use super::survivors::Fronts;
use super::{Blow, FastPath, Kind, line};
use crate::games::armies::Matchup;
use crate::model::{Ending, Points, Remains, Side, Summary, Watchdog};

#[derive(Clone, Copy)]
struct Fighter {
    profile: usize,
    kind: Kind,
    health: i64,
    lowest: i64,
    /// Its lowest health within this round.
    dip: i64,
}

/// The first three of a line, and the rest of it.
struct Van<I> {
    fighters: [Fighter; 3],
    rest: I,
    alive: u64,
}

impl Fighter {
    fn heal(&mut self, amount: i64) {
        self.health = (self.health + amount).min(self.kind.full_health.into());
    }

    /// Returns whether that is a new low.
    fn hurt(&mut self, damage: i64) -> bool {
        self.health -= damage;
        self.dip = self.health;
        let is_new_low = self.health < self.lowest;
        self.lowest = self.lowest.min(self.health);
        is_new_low
    }
}

impl<I: Iterator<Item = Fighter>> Van<I> {
    fn remove(&mut self, place: usize) {
        self.fighters.copy_within(place + 1.., place);
        self.fighters[2] = self.rest.next().expect("a line is followed by nobody without end");
        self.alive -= 1;
    }

    fn remains(&mut self) -> Remains {
        let living = self.fighters.into_iter().chain(&mut self.rest).take(self.alive as usize);
        Remains { alive: self.alive, health: Points::from(living.map(|fighter| fighter.health).sum::<i64>()) }
    }
}

/// What a round came to.
#[derive(Default)]
struct Round {
    has_new_low: bool,
    has_death: bool,
    ends_duel: bool,
}

impl FastPath {
    pub(super) fn stride(&self, game: &Matchup) -> (Summary, Fronts) {
        let mut vans = Side::BOTH.map(|side| {
            let mut rest = line(game, side).map(|profile| {
                let (kind, health) = (self.kinds[profile], self.kinds[profile].health.into());
                Fighter { profile, kind, health, lowest: health, dip: health }
            });
            Van {
                fighters: [(); 3].map(|()| rest.next().expect("a line never ends")),
                rest,
                alive: game.sizes[side],
            }
        });
        let (limit, mut rounds, mut watchdog) = (game.round_limit, 0, Watchdog::default());
        let ending = 'battle: loop {
            let blows = Side::BOTH.map(|side| {
                self.blow(game, vans[side].fighters[0].profile, vans[side.other()].fighters[0].profile, 0)
            });
            let mut last_changes = None;
            loop {
                let before = healths(&vans);
                rounds += 1;
                watchdog.begin_round();
                let round = play_round(&mut vans, blows);
                if round.has_new_low {
                    watchdog.note_progress();
                }
                let after = healths(&vans);
                let changes = (!round.has_death).then(|| [0, 1, 2, 3].map(|at| after[at] - before[at]));
                match changes {
                    _ if vans.iter().any(|van| van.alive == 0) => break 'battle Ending::Victory,
                    Some(changes) if changes == [0; 4] || watchdog.is_stalled() => {
                        break 'battle Ending::Stalemate;
                    }
                    _ if rounds >= limit => break 'battle Ending::Limit,
                    _ if round.ends_duel => break,
                    Some(changes) if round.has_new_low && last_changes == Some(changes) => {
                        rounds += skip(&mut vans, changes, limit - rounds - 1)
                    }
                    _ => {}
                }
                last_changes = changes;
            }
        };
        let winner = Side::BOTH.into_iter().find(|&side| vans[side.other()].alive == 0);
        let fronts = vans.each_ref().map(|van| {
            [0, 1].map(|place| (van.fighters[place].profile as u32, van.fighters[place].health as i32))
        });
        let remains = vans.each_mut().map(Van::remains);
        (Summary { winner, ending, rounds, remains, by_chance: false }, fronts)
    }
}

fn healths<I>(vans: &[Van<I>; 2]) -> [i64; 4] {
    [0, 1, 2, 3].map(|at| vans[at / 2].fighters[at % 2].health)
}

#[inline(always)]
fn play_round<I: Iterator<Item = Fighter>>(vans: &mut [Van<I>; 2], blows: [Option<Blow>; 2]) -> Round {
    let mut round = Round::default();
    for side in Side::BOTH {
        let Some(blow) = blows[side] else { continue };
        let [front, second, third] = &mut vans[side].fighters;
        front.heal(blow.healing + i64::from(second.kind.mending));
        second.heal(third.kind.mending.into());
        let enemy = &mut vans[side.other()];
        let splash = if enemy.alive > 1 {
            (blow.splash - i64::from(enemy.fighters[1].kind.defense)).max(0)
        } else {
            0
        };
        round.has_new_low |= enemy.fighters[0].hurt(blow.damage) | enemy.fighters[1].hurt(splash);
        for place in [1, 0] {
            if enemy.fighters[place].health <= 0 {
                enemy.remove(place);
                (round.has_death, round.ends_duel) = (true, place == 0);
            }
        }
        if round.ends_duel {
            break;
        }
    }
    round
}

/// Repeats a round as often as nobody would die of it, up to `most`. Returns how often.
///
/// Two equal falls in a row show that healing is not being cut off at full health, and lower down it will
/// not be either. A rising health would reach that point, so then nothing is skipped.
fn skip<I>(vans: &mut [Van<I>; 2], changes: [i64; 4], most: u64) -> u64 {
    let safe_rounds = |at: usize| match changes[at] {
        0 => most,
        1.. => 0,
        fall => ((vans[at / 2].fighters[at % 2].dip - 1) / -fall) as u64,
    };
    let rounds = (0..4).map(safe_rounds).fold(most, u64::min);
    for (at, change) in changes.into_iter().enumerate() {
        let fighter = &mut vans[at / 2].fighters[at % 2];
        fighter.health += change * rounds as i64;
        fighter.lowest = fighter.lowest.min(fighter.dip + change * rounds as i64);
    }
    rounds
}
