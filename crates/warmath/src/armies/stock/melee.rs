//! One battle of stock units. It follows the firing order of the built-in rules file.

use super::{Card, LONGEST_LINE, Stock};
use crate::engine::{Chance, Ending, Points, Remains, Seeded, Side, Summary};
use crate::limits::STAT;

/// A battle that goes this long without a death, or this long in all, is left to the engine's watchdogs.
const PATIENCE: u64 = 900;
const LONGEST: u64 = 10_000;
const POISON_TURNS: u8 = 3;

/// Units, as a bit for each one's first place in its line.
type Units = u32;

fn each(mut units: Units) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = foremost(units);
        units &= units.wrapping_sub(1);
        next
    })
}

fn foremost(units: Units) -> Option<usize> {
    (units != 0).then(|| units.trailing_zeros() as usize)
}

/// What changes about a unit.
#[derive(Clone, Copy, Default)]
struct Body {
    health: i64,
    attack: i64,
    barriers: i64,
    poison: i64,
    poison_turns: u8,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    cards: &'a [Card],
    bodies: [Body; LONGEST_LINE],
    /// Fallen units stay in it until deaths are settled.
    present: Units,
    fallen: Units,
    poisoned: Units,
    stunned: Units,
    may_return: Units,
    /// Those with `regeneration`, `range`, `taunt` and `heal_power`.
    regenerating: Units,
    ranged: Units,
    taunting: Units,
    healers: Units,
    /// The sum of the auras of the living.
    aura: i64,
}

impl<'a> Line<'a> {
    fn new(cards: &'a [Card]) -> Self {
        let having = |number: fn(&Card) -> i64| {
            cards
                .iter()
                .enumerate()
                .fold(0, |units, (unit, card)| units | Units::from(number(card) > 0) << unit)
        };
        let mut bodies = [Body::default(); LONGEST_LINE];
        for (body, card) in bodies.iter_mut().zip(cards) {
            *body =
                Body { health: card.health, attack: card.attack, barriers: card.barrier, ..Body::default() };
        }
        Self {
            cards,
            bodies,
            present: having(|card| card.health),
            fallen: 0,
            poisoned: 0,
            stunned: 0,
            may_return: having(|card| card.reborn),
            regenerating: having(|card| card.regeneration),
            ranged: having(|card| card.range),
            taunting: having(|card| card.taunt),
            healers: having(|card| card.heal_power),
            aura: cards.iter().map(|card| card.aura).sum(),
        }
    }

    fn front(&self) -> usize {
        self.present.trailing_zeros() as usize % LONGEST_LINE
    }

    fn all_ahead(&self, unit: usize) -> Units {
        self.present & ((1 << unit) - 1)
    }

    fn ahead(&self, unit: usize) -> Option<usize> {
        self.all_ahead(unit).checked_ilog2().map(|ahead| ahead as usize)
    }

    fn behind(&self, unit: usize) -> Option<usize> {
        foremost(self.present & (Units::MAX - 1) << unit)
    }

    fn is_alive(&self, unit: usize) -> bool {
        self.bodies[unit].health > 0
    }

    #[inline(always)]
    fn heal(&mut self, unit: usize, amount: i64) {
        if self.is_alive(unit) {
            self.bodies[unit].health = (self.bodies[unit].health + amount).min(self.cards[unit].full_health);
        }
    }

    /// Returns the damage.
    #[inline(always)]
    fn harm(&mut self, unit: usize, attack: i64) -> i64 {
        let damage = (attack - self.cards[unit].defense).clamp(0, STAT);
        self.wound(unit, damage);
        damage
    }

    #[inline(always)]
    fn wound(&mut self, unit: usize, damage: i64) {
        if self.is_alive(unit) {
            self.bodies[unit].health -= damage;
            self.fallen |= Units::from(!self.is_alive(unit)) << unit;
        }
    }

    /// Returns whether the front unit had fallen.
    fn settle(&mut self) -> bool {
        let front_fell = self.fallen >> self.front() & 1 == 1;
        for unit in each(self.fallen) {
            let card = &self.cards[unit];
            if self.may_return >> unit & 1 == 1 {
                self.bodies[unit].health = card.reborn.min(card.full_health);
            } else {
                self.present &= !(1 << unit);
                self.aura -= card.aura;
            }
        }
        let spared = !std::mem::take(&mut self.fallen);
        (self.may_return, self.poisoned, self.stunned) =
            (self.may_return & spared, self.poisoned & spared, self.stunned & spared);
        front_fell
    }

    /// The start of its side's turn. Returns who strikes in it.
    #[inline(always)]
    fn wake(&mut self) -> Units {
        for unit in each(self.regenerating & self.present) {
            self.heal(unit, self.cards[unit].regeneration);
        }
        for unit in each(self.poisoned) {
            self.harm(unit, self.bodies[unit].poison);
            self.bodies[unit].poison_turns -= 1;
            self.poisoned &= !(Units::from(self.bodies[unit].poison_turns == 0) << unit);
        }
        let is_in_range = |unit: usize| i64::from(self.all_ahead(unit).count_ones()) < self.cards[unit].range;
        let strikers = each(self.ranged & self.present)
            .fold(1 << self.front(), |strikers, unit| strikers | Units::from(is_in_range(unit)) << unit);
        strikers & !std::mem::take(&mut self.stunned)
    }

    fn remains(&self) -> Remains {
        Remains {
            alive: self.present.count_ones().into(),
            health: Points::from(each(self.present).map(|unit| self.bodies[unit].health).sum::<i64>()),
        }
    }
}

pub(super) struct Melee<'a> {
    fresh: [Line<'a>; 2],
    lines: [Line<'a>; 2],
    chance: Seeded,
    round_limit: u64,
    rounds: u64,
    last_death: u64,
}

impl<'a> Melee<'a> {
    pub fn new(stock: &'a Stock) -> Self {
        let fresh = stock.cards.each_ref().map(|cards| Line::new(cards));
        Self {
            fresh,
            lines: fresh,
            chance: Seeded::new(0),
            round_limit: stock.round_limit.min(LONGEST),
            rounds: 0,
            last_death: 0,
        }
    }

    /// `None` if the battle is left to the engine.
    pub fn play(&mut self, seed: u64) -> Option<Summary> {
        (self.lines, self.chance, self.rounds, self.last_death) = (self.fresh, Seeded::new(seed), 0, 0);
        let undrawn = self.chance.streams;
        while self.lines.iter().all(|line| line.present != 0) {
            let [a, b] = self.lines.each_ref().map(|line| line.cards[line.front()].first_strike);
            let opener = if b > a { Side::B } else { Side::A };
            loop {
                self.rounds += 1;
                if self.rounds > self.round_limit.min(self.last_death + PATIENCE) {
                    return None;
                }
                if self.turn(opener) || self.turn(opener.other()) {
                    break;
                }
            }
        }
        let winner = Side::BOTH.into_iter().find(|&side| self.lines[side].present != 0);
        let ending = if winner.is_some() { Ending::Victory } else { Ending::BothFell };
        let remains = self.lines.each_ref().map(Line::remains);
        Some(Summary {
            winner,
            ending,
            rounds: self.rounds,
            remains,
            by_chance: self.chance.streams != undrawn,
        })
    }

    /// Returns whether the duel is over.
    fn turn(&mut self, side: Side) -> bool {
        let strikers = self.lines[side].wake();
        if self.settle() {
            return true;
        }
        for striker in each(strikers) {
            for _ in 0..self.lines[side].cards[striker].strikes.max(1) {
                if self.lines[side].is_alive(striker) {
                    self.strike(side, striker);
                    if self.settle() {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Returns whether the duel is over.
    #[inline(always)]
    fn settle(&mut self) -> bool {
        if self.lines[0].fallen | self.lines[1].fallen == 0 {
            return false;
        }
        self.last_death = self.rounds;
        self.lines[0].settle() | self.lines[1].settle()
    }

    #[inline(always)]
    fn strike(&mut self, side: Side, striker: usize) {
        let Self { lines: [a, b], chance, .. } = self;
        let (own, enemy) = if side == Side::A { (a, b) } else { (b, a) };
        let (card, victim) =
            (&own.cards[striker], foremost(enemy.taunting & enemy.present).unwrap_or(enemy.front()));
        let (target, bonus) =
            (&enemy.cards[victim], (own.bodies[striker].attack + own.aura - card.aura).min(STAT));
        let attack = match &card.dice {
            Some(dice) => (chance.roll(side, dice) + bonus).clamp(0, STAT),
            None if card.is_armed && bonus > 0 => bonus,
            None => return,
        };
        let mut happens =
            |side, percent: i64| percent > 0 && (percent >= 100 || chance.percent(side, percent as u32));
        if enemy.bodies[victim].barriers > 0 {
            enemy.bodies[victim].barriers -= 1;
            return;
        }
        if happens(side.other(), target.dodge) {
            return;
        }
        let damage = enemy.harm(victim, (attack << u32::from(happens(side, card.crit))).min(STAT));

        own.heal(striker, damage * card.vampirism / 100);
        if card.splash | card.cleave != 0 {
            let behind = enemy.behind(victim);
            for (neighbour, share) in
                [(behind, card.splash), (enemy.ahead(victim), card.cleave), (behind, card.cleave)]
            {
                neighbour.map(|neighbour| enemy.harm(neighbour, damage * share / 100));
            }
        }
        if enemy.bodies[victim].health * 100 <= target.full_health * card.execute {
            enemy.wound(victim, enemy.bodies[victim].health);
        }
        if card.poison > 0 {
            (enemy.bodies[victim].poison, enemy.bodies[victim].poison_turns) = (card.poison, POISON_TURNS);
            enemy.poisoned |= 1 << victim;
        }
        enemy.stunned |= Units::from(happens(side, card.stun)) << victim;
        enemy.bodies[victim].attack = (enemy.bodies[victim].attack + target.enrage).min(STAT);
        own.harm(striker, target.thorns);
        for healer in each(own.healers & own.present) {
            if let Some(patient) = own.ahead(healer) {
                own.heal(patient, own.cards[healer].heal_power);
            }
        }
    }
}
