//! Plays many plain battles side by side, one in each lane of the processor's vectors.
//!
//! A strike is the same branch-free arithmetic in every lane, written as loops that the compiler turns into
//! vector code: once for any processor, and once for AVX2. Deaths are rare, and are settled lane by lane.

use std::ops::Range;

use super::survivors::Fronts;
use super::table::{Entry, SMALL_BITS, Table};
use crate::model::{Ending, Points, Remains, Seeded, Side, Summary};
use crate::random::{Stream, battle_seed};

const LANES: usize = 32;
/// The executor's stalemate rule needs 1,000 rounds without a death. A battle that nears that is left to it.
const ROUNDS_BETWEEN_CHECKS: u32 = 64;
const PATIENCE: u32 = 900;

type Lanes<T> = [T; LANES];

/// One side of every battle.
#[derive(Default)]
#[repr(align(32))]
struct Line {
    stream: [Lanes<u32>; 4],
    /// Of the front unit, and of the one behind it.
    health: [Lanes<i32>; 2],
    full_health: [Lanes<i32>; 2],
    /// What each of the two gets from the unit behind it.
    mending: [Lanes<i32>; 2],
    second_defense: Lanes<i32>,
    slots: Lanes<u32>,
    /// Where the front unit's blows at the enemy's front unit begin.
    start: Lanes<u32>,
    profile: [Lanes<u32>; 2],
    /// The place in the table's line of the third unit.
    third: Lanes<u32>,
}

#[derive(Default)]
struct Field {
    lines: [Line; 2],
    /// All ones where `b` gets its turn this round.
    goes_on: Lanes<u32>,
    has_drawn: Lanes<u32>,
    /// The clock at the battle's start, and at its latest death.
    began: Lanes<u32>,
    last_death: Lanes<u32>,
    battle: Lanes<Option<u64>>,
    /// Rounds begun. It may wrap, since only differences count.
    clock: u32,
    busy: usize,
}

/// Reports the battles that it finishes, and returns those that it leaves to the executor.
#[allow(unsafe_code)]
pub(super) fn play(
    table: &Table,
    seed: u64,
    battles: Range<u64>,
    report: &mut dyn FnMut(u64, &Summary, &Fronts),
) -> Vec<u64> {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1")]
        fn with_avx2(run: Run) -> Vec<u64> {
            run.all()
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
            // SAFETY: the processor has just been found to have both features.
            return unsafe { with_avx2(Run::new(table, seed, battles, report)) };
        }
    }
    play_portably(table, seed, battles, report)
}

pub(super) fn play_portably(
    table: &Table,
    seed: u64,
    battles: Range<u64>,
    report: &mut dyn FnMut(u64, &Summary, &Fronts),
) -> Vec<u64> {
    Run::new(table, seed, battles, report).all()
}

struct Run<'a> {
    table: &'a Table,
    seed: u64,
    battles: Range<u64>,
    report: &'a mut dyn FnMut(u64, &Summary, &Fronts),
    unfinished: Vec<u64>,
    field: Field,
}

impl<'a> Run<'a> {
    fn new(
        table: &'a Table,
        seed: u64,
        battles: Range<u64>,
        report: &'a mut dyn FnMut(u64, &Summary, &Fronts),
    ) -> Self {
        Self {
            table,
            seed,
            battles,
            report,
            unfinished: Vec::new(),
            field: Field { busy: LANES, ..Field::default() },
        }
    }

    #[inline(always)]
    fn all(mut self) -> Vec<u64> {
        (0..LANES).for_each(|lane| self.begin(lane));
        while self.field.busy > 0 {
            for _ in 0..ROUNDS_BETWEEN_CHECKS {
                self.field.clock = self.field.clock.wrapping_add(1);
                self.field.goes_on = [u32::MAX; LANES];
                self.turn(Side::A);
                self.turn(Side::B);
                if self.field.busy == 0 {
                    break;
                }
            }
            for lane in 0..LANES {
                let is_stuck = self.field.clock.wrapping_sub(self.field.last_death[lane]) >= PATIENCE;
                if let Some(battle) =
                    self.field.battle[lane].filter(|_| is_stuck || self.rounds(lane) > self.table.round_limit)
                {
                    self.unfinished.push(battle);
                    self.begin(lane);
                }
            }
        }
        self.unfinished
    }

    fn rounds(&self, lane: usize) -> u64 {
        self.field.clock.wrapping_sub(self.field.began[lane]).into()
    }

    #[inline(always)]
    fn turn(&mut self, side: Side) {
        let Field { lines: [a, b], goes_on, has_drawn, .. } = &mut self.field;
        let (own, enemy) = if side == Side::A { (a, b) } else { (b, a) };
        let blows = own.roll(self.table, goes_on, has_drawn);
        let mut bereaved = own.strike(enemy, &blows, goes_on);
        while bereaved != 0 {
            self.settle(side.other(), bereaved.trailing_zeros() as usize % LANES);
            bereaved &= bereaved - 1;
        }
    }

    #[inline(always)]
    fn settle(&mut self, side: Side, lane: usize) {
        let (table, field) = (self.table, &mut self.field);
        let line = &mut field.lines[side];
        field.last_death[lane] = field.clock;
        if line.health[1][lane] <= 0 {
            line.call_up_second(table, side, lane);
        }
        if line.health[0][lane] <= 0 {
            line.step_up(lane);
            line.call_up_second(table, side, lane);
            field.goes_on[lane] = 0;
            if line.profile[0][lane] as usize == table.entries.len() - 1 {
                return self.finish(side.other(), lane);
            }
            field.open_duel(table, lane);
        }
    }

    #[inline(never)]
    fn finish(&mut self, winner: Side, lane: usize) {
        let (table, line, rounds) = (self.table, &self.field.lines[winner], self.rounds(lane));
        let third = line.third[lane] as usize;
        let alive = table.lines[winner].len() - 1 - third;
        let van: i64 = line.health.iter().take(alive).map(|health| i64::from(health[lane])).sum();
        let mut remains = [Remains::default(); 2];
        remains[winner] =
            Remains { alive: alive as u64, health: Points::from(van + table.health_behind[winner][third]) };
        let summary = Summary {
            winner: Some(winner),
            ending: Ending::Victory,
            rounds,
            remains,
            by_chance: self.field.has_drawn[lane] != 0,
        };
        let mut fronts = Fronts::default();
        fronts[winner] = [0, 1].map(|place| (line.profile[place][lane], line.health[place][lane]));
        match self.field.battle[lane] {
            Some(battle) if rounds <= table.round_limit => (self.report)(battle, &summary, &fronts),
            battle => self.unfinished.extend(battle),
        }
        self.begin(lane);
    }

    /// Starts the next battle in a lane. With none left, nobody in the lane strikes again.
    fn begin(&mut self, lane: usize) {
        let (table, field) = (self.table, &mut self.field);
        field.battle[lane] = self.battles.next();
        let streams = Seeded::new(battle_seed(self.seed, field.battle[lane].unwrap_or(0))).streams;
        for (side, line) in Side::BOTH.into_iter().zip(&mut field.lines) {
            (0..4).for_each(|word| line.stream[word][lane] = streams[side].0[word]);
            line.third[lane] = 0;
            line.call_up_second(table, side, lane);
            line.step_up(lane);
            line.call_up_second(table, side, lane);
        }
        field.open_duel(table, lane);
        (field.began[lane], field.last_death[lane], field.has_drawn[lane], field.goes_on[lane]) =
            (field.clock, field.clock, 0, 0);
        if field.battle[lane].is_none() {
            field.lines.iter_mut().for_each(|line| (line.slots[lane], line.start[lane]) = (0, 0));
            field.busy -= 1;
        }
    }
}

impl Field {
    #[inline(always)]
    fn open_duel(&mut self, table: &Table, lane: usize) {
        let fronts: [&Entry; 2] =
            self.lines.each_ref().map(|line| &table.entries[line.profile[0][lane] as usize]);
        for (side, line) in self.lines.iter_mut().enumerate() {
            line.slots[lane] = fronts[side].slots;
            line.start[lane] = fronts[side].start + fronts[1 - side].number * fronts[side].slots;
        }
    }
}

impl Line {
    #[inline(always)]
    fn step_up(&mut self, lane: usize) {
        self.health[0][lane] = self.health[1][lane];
        self.full_health[0][lane] = self.full_health[1][lane];
        self.profile[0][lane] = self.profile[1][lane];
    }

    #[inline(always)]
    fn call_up_second(&mut self, table: &Table, side: Side, lane: usize) {
        let (line, place) = (&table.lines[side], self.third[lane] as usize);
        let [second, third] = [place, place + 1].map(|place| &table.entries[usize::from(line[place])].kind);
        (self.profile[1][lane], self.third[lane]) = (line[place].into(), place as u32 + 1);
        (self.health[1][lane], self.full_health[1][lane]) = (second.health, second.full_health);
        (self.second_defense[lane], self.mending[0][lane], self.mending[1][lane]) =
            (second.defense, second.mending, third.mending);
    }

    /// Each lane's packed blow. Only a unit that rolls dice moves its stream on.
    #[inline(always)]
    fn roll(&mut self, table: &Table, goes_on: &Lanes<u32>, has_drawn: &mut Lanes<u32>) -> Lanes<u32> {
        let (mut slots, mut remainders) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let before = [0, 1, 2, 3].map(|word| self.stream[word][lane]);
            let mut stream = Stream(before);
            let scaled = u64::from(stream.next()) * u64::from(self.slots[lane]);
            let draws = if self.slots[lane] as i32 > 1 { goes_on[lane] } else { 0 };
            for (word, before) in before.into_iter().enumerate() {
                self.stream[word][lane] = stream.0[word] & draws | before & !draws;
            }
            has_drawn[lane] |= draws;
            (slots[lane], remainders[lane]) =
                ((self.start[lane] + (scaled >> 32) as u32) & goes_on[lane], scaled as u32);
        }
        // Masking with a length that is a power of two spares the bounds checks.
        let mask = table.blows[0].len() - 1;
        let blows = table.blows.each_ref().map(|blows| &blows[..=mask]);
        if table.thresholds.is_empty() {
            slots.iter_mut().for_each(|slot| *slot = blows[0][*slot as usize & mask]);
        } else {
            let thresholds = &table.thresholds[..=mask];
            for (slot, remainder) in slots.iter_mut().zip(remainders) {
                let at = *slot as usize & mask;
                *slot =
                    std::hint::select_unpredictable(remainder < thresholds[at], blows[1][at], blows[0][at]);
            }
        }
        slots
    }

    /// Returns a bit for each lane in which an enemy has fallen.
    #[inline(always)]
    fn strike(&mut self, enemy: &mut Self, blows: &Lanes<u32>, goes_on: &Lanes<u32>) -> u32 {
        const SMALL: u32 = (1 << SMALL_BITS) - 1;
        let mut bereaved = 0;
        for lane in 0..LANES {
            let (blow, hits) = (blows[lane], if self.slots[lane] == 0 { 0 } else { goes_on[lane] as i32 });
            let healing = [(blow >> SMALL_BITS & SMALL) as i32, 0];
            for (place, healing) in healing.into_iter().enumerate() {
                let healed = self.health[place][lane] + healing + (self.mending[place][lane] & hits);
                self.health[place][lane] = healed.min(self.full_health[place][lane]);
            }
            enemy.health[0][lane] -= (blow >> (2 * SMALL_BITS)) as i32;
            enemy.health[1][lane] -= ((blow & SMALL) as i32 - enemy.second_defense[lane]).max(0);
            bereaved |= u32::from(enemy.health[0][lane].min(enemy.health[1][lane]) <= 0) << lane;
        }
        bereaved
    }
}
