//! Holds battles on random maps to a plain model of the rules, which looks at one cell at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;

use crate::field::on_map;
use crate::properties::one_of;
use crate::support::*;

/// Row and column, so that cells sort in reading order.
type Cell = (i32, i32);

#[derive(Debug, Clone)]
struct Unit {
    side: usize,
    at: Cell,
    health: i32,
    movement: i32,
    reach: i32,
    stance: &'static str,
}

#[derive(Debug, Clone)]
struct Model {
    rows: Vec<Vec<char>>,
    units: Vec<Unit>,
    has_diagonals: bool,
    closes_up: bool,
}

const ATTACK: i32 = 10;
const ROUNDS: u32 = 12;

impl Model {
    fn letter(&self, (y, x): Cell) -> char {
        *self.rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&'#')
    }

    fn cost(&self, cell: Cell) -> Option<i32> {
        match self.letter(cell) {
            '#' | '~' => None,
            'f' => Some(2),
            'm' => Some(5),
            _ => Some(1),
        }
    }

    fn reach(&self, unit: &Unit, from: Cell) -> i32 {
        match self.letter(from) {
            'h' => unit.reach + 2,
            'g' => unit.reach - 2,
            _ => unit.reach,
        }
    }

    fn distance(&self, from: Cell, to: Cell) -> i32 {
        let (down, across) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
        if self.has_diagonals { down.max(across) } else { down + across }
    }

    /// By geometry: whether the line between the middles cuts a wall, or slips between two at their corners.
    fn sees(&self, from: Cell, to: Cell) -> bool {
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        let lean = |(y, x): Cell| 2 * ((y - from.0) * across - (x - from.1) * down);
        let half = down.abs() + across.abs();
        let between = |one: i32, other: i32| one.min(other)..=one.max(other);
        let cells = between(from.0, to.0).flat_map(|y| between(from.1, to.1).map(move |x| (y, x)));
        let walls: Vec<Cell> = cells.filter(|&cell| self.letter(cell) == '#').collect();
        let closes_corner = |&(y, x): &Cell| {
            let other = (y + down.signum(), x - across.signum());
            lean((y, x)).abs() == half && lean(other) == -lean((y, x)) && walls.contains(&other)
        };
        self.distance(from, to) <= 1
            || !walls.iter().any(|wall| lean(*wall).abs() < half || closes_corner(wall))
    }

    fn living(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.health > 0)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.living().all(|(_, unit)| unit.at != cell)
    }

    fn in_reach(&self, unit: &Unit, from: Cell) -> Vec<usize> {
        let can_strike = |other: &Unit| {
            (1..=self.reach(unit, from)).contains(&self.distance(from, other.at)) && self.sees(from, other.at)
        };
        self.living()
            .filter(|(_, other)| other.side != unit.side && can_strike(other))
            .map(|(id, _)| id)
            .collect()
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around =
            (-1..=1).flat_map(move |down| (-1..=1).map(move |across| (cell.0 + down, cell.1 + across)));
        around.filter(move |&next| self.distance(cell, next) == 1 && self.cost(next).is_some())
    }

    /// What it costs to walk from `start` to each cell, or with `is_goal` from each cell to it.
    fn costs(&self, start: Cell, is_goal: bool, minds_units: bool) -> BTreeMap<Cell, i32> {
        let (mut costs, mut open) = (BTreeMap::new(), BTreeSet::from([(0, start)]));
        while let Some((cost, cell)) = open.pop_first() {
            if *costs.entry(cell).or_insert(cost) == cost {
                let onward = self
                    .neighbours(cell)
                    .filter(|&next| !costs.contains_key(&next) && (!minds_units || self.is_free(next)));
                open.extend(
                    onward.map(|next| (cost + self.cost(if is_goal { cell } else { next }).unwrap(), next)),
                );
            }
        }
        costs
    }

    fn goal(&self, unit: &Unit) -> Option<(Cell, bool)> {
        let posts = |minds_units| {
            self.costs(unit.at, false, minds_units)
                .into_iter()
                .filter(|&(cell, _)| !self.in_reach(unit, cell).is_empty())
        };
        let cheapest = |minds_units| Some((posts(minds_units).min_by_key(|post| post.1)?.0, minds_units));
        let nearest_enemy = |cell| {
            self.living()
                .filter(|(_, other)| other.side != unit.side)
                .map(|(_, other)| self.distance(cell, other.at))
                .min()
        };
        let safest = || {
            let near = posts(true)
                .filter(|&(cell, cost)| cost <= unit.movement || self.distance(unit.at, cell) == 1);
            Some((near.min_by_key(|&(cell, cost)| (Reverse(nearest_enemy(cell)), cost))?.0, true))
        };
        let chosen = (unit.stance == "keep_away").then(safest).flatten().or_else(|| cheapest(true));
        chosen.or_else(|| self.closes_up.then(|| cheapest(false))?)
    }

    fn walk(&self, unit: &Unit) -> Cell {
        let is_mobile = unit.stance != "hold" && unit.movement > 0;
        let Some((goal, minds_units)) = is_mobile.then(|| self.goal(unit)).flatten() else { return unit.at };
        let (left, mut at, mut spent) = (self.costs(goal, true, minds_units), unit.at, 0);
        while at != goal {
            let onward = self.neighbours(at).filter(|next| left.contains_key(next));
            let next = onward.min_by_key(|next| self.cost(*next).unwrap() + left[next]).unwrap();
            let total = spent + self.cost(next).unwrap();
            if !self.is_free(next) || (spent > 0 && total > unit.movement) {
                break;
            }
            (at, spent) = (next, total);
        }
        at
    }

    fn play_round(&mut self) {
        let mut order: Vec<usize> = self.living().map(|(id, _)| id).collect();
        order.sort_by_key(|&id| self.units[id].at);
        for id in order {
            if self.units[id].health > 0 {
                self.units[id].at = self.walk(&self.units[id]);
                let victims = self.in_reach(&self.units[id], self.units[id].at).into_iter();
                if let Some(victim) =
                    victims.min_by_key(|&victim| (self.units[victim].health, self.units[victim].at))
                {
                    self.units[victim].health -= ATTACK;
                }
            }
        }
    }

    fn army(&self, side: usize) -> String {
        let text = |Unit { health, movement, reach, stance, .. }: &Unit| {
            format!("Ram(health={health}, move={movement}, reach={reach}, stance={stance})")
        };
        self.units.iter().filter(|unit| unit.side == side).map(text).collect::<Vec<_>>().join(", ")
    }
}

/// Some are as wide as a word of the map's bits, or two.
fn model() -> impl Strategy<Value = Model> {
    let size = prop_oneof![3 => (3..14_usize, 2..9_usize), 1 => (61..67_usize, 2..4_usize), 1 => (126..130_usize, 1..3_usize)];
    let letters = one_of(".|.....#|......##~|....fm|.......#~fm|...hg|......#~fhg");
    (size, letters)
        .prop_flat_map(|((width, height), letters)| {
            let letter = proptest::sample::select(letters.chars().collect::<Vec<_>>());
            let figures = (
                5..40,
                proptest::sample::select(&[0, 1, 1, 2, 4, 30]),
                proptest::sample::select(&[0, 1, 1, 2, 3, 6, 70]),
            );
            let unit = (0..height as i32, 0..width as i32, figures, one_of("advance|advance|keep_away|hold"));
            (vec(vec(letter, width), height), vec(unit, 2..9), any::<[bool; 2]>())
        })
        .prop_map(|(mut rows, units, [has_diagonals, closes_up])| {
            let unit = |(side, (y, x, (health, movement, reach), stance))| {
                ((y, x), Unit { side, at: (y, x), health, movement, reach, stance })
            };
            let by_cell: BTreeMap<Cell, Unit> = (0..2).cycle().zip(units).map(unit).collect();
            let mut units: Vec<Unit> = by_cell.into_values().collect();
            units.sort_by_key(|unit| unit.side);
            units
                .iter()
                .for_each(|unit| rows[unit.at.0 as usize][unit.at.1 as usize] = ['a', 'b'][unit.side]);
            Model { rows, units, has_diagonals, closes_up }
        })
        .prop_filter("each side has somebody", |model| {
            model.units[0].side < model.units[model.units.len() - 1].side
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_unit_ends_where_the_model_has_it(mut model in model()) {
        let map = model.rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/");
        let rules = format!(
            "rounds = {ROUNDS}\nfield.neighbours = {}\nfield.close_up = {}\n\
             field.terrain = {{ f.cost = 2, m.cost = 5, '~'.cost = false, h.grants.reach = 2, g.grants.reach = -2 }}",
            if model.has_diagonals { 8 } else { 4 },
            model.closes_up,
        );
        let board = board_after(&events(&build(on_map(&map, &model.army(0), &model.army(1), &rules)), 1));
        (0..ROUNDS).for_each(|_| model.play_round());
        let played: Vec<_> = board.pieces().iter().map(|piece| (piece.at.unwrap(), piece.health.to_f64() as i32)).collect();
        let modelled: Vec<_> = model.units.iter().map(|unit| ([unit.at.1 as u32, unit.at.0 as u32], unit.health.max(0))).collect();
        prop_assert_eq!(played, modelled, "{}", map);
    }
}
