//! The map of one matchup: where each unit starts, and how it behaves.

use std::collections::HashSet;
use std::sync::Arc;

use super::definitions::{CompiledRules, Formation, Rules};
use super::lineup::{Lineup, Profile};
use crate::input::diagnostic::Diagnostic;
use crate::map::{Cell, Drawing, Grid, Map, Neighbours, Tile};
use crate::model::Side;
use crate::program::Stance;
use crate::text::counted;

/// Where no map is drawn: the open cells between the two blocks, and around them.
const GAP: u16 = 7;
const MARGIN: u16 = 2;

#[derive(Debug)]
pub(super) struct Battlefield {
    pub map: Arc<Map>,
    /// By side and unit.
    pub starts: [Vec<Cell>; 2],
    /// By template.
    pub tactics: Vec<Tactics>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Tactics {
    pub stance: Stance,
    /// Its `targets`, among the program's queries.
    pub pick: usize,
}

impl Battlefield {
    pub fn new(
        rules: &Rules,
        lineups: &[Arc<Lineup>; 2],
        profiles: &[Arc<Profile>],
        compiled: &CompiledRules,
    ) -> Result<Self, Diagnostic> {
        let sizes = lineups.each_ref().map(|lineup| lineup.size() as usize);
        let (map, mut starts) = match &rules.field.drawing {
            Some(drawing) => (drawing.map.clone(), starts_on(drawing, sizes)?),
            None => open_ground(sizes, rules.field.neighbours),
        };
        let middles = starts.each_ref().map(|cells| middle(cells));
        for side in Side::BOTH {
            form_up(rules, &lineups[side], &mut starts[side], middles[side.other()]);
        }
        let tactics = |profile: &Arc<Profile>| {
            let figures = &profile.recruit.figures;
            Tactics { stance: figures.stance, pick: compiled.pick_of(figures) }
        };
        Ok(Self { map, starts, tactics: profiles.iter().map(tactics).collect() })
    }
}

/// Two blocks, each about twice as wide as the larger is deep. Either is filled from the front rank back.
fn open_ground(sizes: [usize; 2], neighbours: Neighbours) -> (Arc<Map>, [Vec<Cell>; 2]) {
    let largest = sizes[0].max(sizes[1]).max(1);
    let files = ((2 * largest - 1).isqrt() + 1).min(largest);
    let front = MARGIN + largest.div_ceil(files) as u16 - 1;
    let grid = Grid::new(2 * (front + 1) + GAP, files as u16 + 2 * MARGIN, neighbours);
    let starts = Side::BOTH.map(|side| {
        let cell = |unit: usize| {
            let (rank, file) = (unit / files, unit % files);
            let in_rank = files.min(sizes[side] - rank * files);
            let x = front - rank as u16;
            let y = MARGIN + (file + (files - in_rank) / 2) as u16;
            Cell { y, x: if side == Side::A { x } else { grid.width - 1 - x } }
        };
        (0..sizes[side]).map(cell).collect()
    });
    (Arc::new(Map::new(grid, Vec::new(), |_| Tile::Open)), starts)
}

/// The marked cells, and then the nearest that are free. The armies take those in turn, so that neither is favoured.
fn starts_on(drawing: &Drawing, sizes: [usize; 2]) -> Result<[Vec<Cell>; 2], Diagnostic> {
    let marks = &drawing.starts;
    let mut starts = Side::BOTH.map(|side| marks[side][..sizes[side].min(marks[side].len())].to_vec());
    let is_short = |starts: &[Vec<Cell>; 2], side: Side| starts[side].len() < sizes[side];
    if !Side::BOTH.into_iter().any(|side| is_short(&starts, side)) {
        return Ok(starts);
    }
    let mut taken: HashSet<Cell> = starts.iter().flatten().copied().collect();
    let mut nearest = Side::BOTH.map(|side| {
        let enemy = middle(&marks[side.other()]);
        drawing.map.rings_around(&marks[side]).flat_map(move |mut ring| {
            ring.sort_by_key(|&cell| -enemy.spacing(cell));
            ring
        })
    });
    while Side::BOTH.into_iter().any(|side| is_short(&starts, side)) {
        for side in Side::BOTH {
            if is_short(&starts, side) {
                let cell = nearest[side].find(|&cell| taken.insert(cell));
                let cell = cell.ok_or_else(|| no_room(drawing, side, starts[side].len(), sizes[side]))?;
                starts[side].push(cell);
            }
        }
    }
    Ok(starts)
}

fn no_room(drawing: &Drawing, side: Side, room: usize, size: usize) -> Diagnostic {
    let (name, units) = (["a", "b"][side], counted(size as u64, "unit"));
    let message = format!("army {name} has {units}, and the map has room for {room} around its cells");
    drawing.last_starts[side].error(message, "draw a larger map or open a wall, or field fewer units")
}

/// The mean of some cells. It is kept as a sum, so that mirrored armies round alike.
#[derive(Clone, Copy)]
struct Middle {
    sum: [i64; 2],
    count: i64,
}

fn middle(cells: &[Cell]) -> Middle {
    let sum = |axis: usize| cells.iter().map(|cell| i64::from(cell.position()[axis])).sum();
    Middle { sum: [sum(0), sum(1)], count: cells.len() as i64 }
}

impl Middle {
    /// It rises with a cell's distance, as the crow flies.
    fn spacing(self, cell: Cell) -> i64 {
        (0..2).map(|axis| (i64::from(cell.position()[axis]) * self.count - self.sum[axis]).pow(2)).sum()
    }
}

/// An army with a commander shares its cells out by his formation: the first group nearest the enemy.
fn form_up(rules: &Rules, lineup: &Lineup, cells: &mut [Cell], enemy: Middle) {
    let type_of = |template: u32| lineup.profiles[template as usize].recruit.unit_type;
    let Some(number) = lineup.runs.iter().find_map(|run| rules.units[type_of(run.template)].formation) else {
        return;
    };
    let types =
        lineup.runs.iter().flat_map(|run| std::iter::repeat_n(type_of(run.template), run.count as usize));
    let mut units: Vec<(usize, usize)> = types.enumerate().collect();
    units.sort_by_key(|&(_, unit_type)| rank_in(&rules.formations[number], unit_type));
    let mut nearest_first = cells.to_vec();
    nearest_first.sort_by_key(|&cell| enemy.spacing(cell));
    units.iter().zip(nearest_first).for_each(|(&(unit, _), cell)| cells[unit] = cell);
}

/// A map has a whole front rank where a line has one lead, so the groups that can lead come first.
fn rank_in(formation: &Formation, unit_type: usize) -> (usize, usize) {
    let group = formation.group_of[unit_type];
    (formation.lead.iter().position(|lead| lead.0 == group).unwrap_or(usize::MAX), group)
}
