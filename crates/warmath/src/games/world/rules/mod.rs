//! A checked world scenario.

mod area;
mod kinds;
mod lint;

use std::collections::HashSet;

pub(super) use self::area::Area;
pub(super) use self::kinds::{Bonus, ItemKind, Kind, Traits};
use self::kinds::{TRAITS, item_kind, joins_hordes, kind, pair, traits};
use super::grid::Cell;
use super::state::Team;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Family, Node, families};
use crate::limits;
use crate::model::USUAL_OVERWHELM;
use crate::rules::Measure;
use crate::text::{counted, fold, grouped, suggest};

#[derive(Debug)]
pub(super) struct Placed {
    pub kind: usize,
    pub at: Cell,
    pub traits: Traits,
    pub wounds: i64,
    pub joins_hordes: bool,
}

#[derive(Debug)]
pub(crate) struct World {
    pub(super) size: [u16; 2],
    pub(super) days: u64,
    pub(super) heading_days: u32,
    pub(super) hunt_after: u32,
    pub(super) horde_distance: i32,
    /// None if heads do not count.
    pub(super) overwhelm: Option<u32>,
    pub(super) kinds: Vec<Kind>,
    pub(super) item_kinds: Vec<ItemKind>,
    pub(super) placed: Vec<Placed>,
    pub(super) placed_items: Vec<(usize, Cell)>,
    pub measures: Vec<Measure>,
}

impl World {
    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        size_of_val(&*self.kinds) + size_of_val(&*self.placed) + size_of_val(&*self.placed_items)
    }

    /// `built_in` is the built-in rules, whose values are never warned of.
    pub fn compile(root: &Node, built_in: &Node, findings: &mut Findings) -> Self {
        let creatures = families(root, "creatures", "creature", findings);
        let items = families(root, "items", "item", findings);
        let size =
            root.get("size").and_then(pair).unwrap_or([limits::GRID_SIDE, 3_000]).map(|length| length as u16);
        let kinds: Vec<Kind> = creatures.iter().map(|family| kind(family, root, size, findings)).collect();
        let of_hordes = |key| root.get("hordes")?.get(key);
        let mut world = Self {
            size,
            days: root.whole("days").unwrap_or(0) as u64,
            heading_days: root.whole("heading_days").unwrap_or(1) as u32,
            hunt_after: root.whole("hunt_after").unwrap_or(0) as u32,
            horde_distance: of_hordes("distance").and_then(Node::as_whole).unwrap_or(0) as i32,
            overwhelm: of_hordes("overwhelm").map_or(USUAL_OVERWHELM, |lead| Some(lead.as_whole()? as u32)),
            item_kinds: Vec::new(),
            kinds,
            placed: Vec::new(),
            placed_items: Vec::new(),
            measures: Measure::read_all(root, ["orcs", "elves"], None, findings),
        };
        if creatures.len().max(items.len()) > limits::CLASSES {
            let message = format!(
                "this is past the limit of {} kinds of creature or of item",
                grouped(limits::CLASSES)
            );
            findings.add(Diagnostic::error(message, "define fewer"));
            return world;
        }
        world.item_kinds =
            items.iter().map(|item| item_kind(item, &creatures, &world.kinds, findings)).collect();
        let mut taken = HashSet::new();
        for piece in root
            .list("place")
            .iter()
            .filter(|piece| !piece.is_faulty() && !piece.entries().any(|entry| entry.node.is_faulty()))
        {
            findings.keep(world.place(piece, &mut taken));
        }
        if let Some(size) = root.get("size") {
            findings.keep(world.check_room(size));
        }
        if !findings.has_errors() {
            findings.keep(world.check_areas(&creatures));
        }
        if !findings.has_errors() {
            lint::lint(
                &world,
                &lint::Written { root, built_in, creatures: &creatures, items: &items },
                findings,
            );
        }
        world
    }

    pub(super) fn count(&self, team: Team) -> u64 {
        let placed = self.placed.iter().filter(|placed| self.kinds[placed.kind].team == team).count();
        placed as u64 + self.kinds.iter().filter(|kind| kind.team == team).map(|kind| kind.count).sum::<u64>()
    }

    /// The kinds that have a count, in the order in which they take their cells: the smallest area first.
    pub(super) fn by_area(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.kinds.len()).filter(|&at| self.kinds[at].count > 0).collect();
        order.sort_by_key(|&at| self.kinds[at].area.cells());
        order
    }

    /// Each kind must find room, wherever those before it have chanced to stand.
    fn check_areas(&self, creatures: &[Family]) -> Result<(), Diagnostic> {
        let order = self.by_area();
        for (turn, &position) in order.iter().enumerate() {
            let Some(given) = creatures[position].merged.entry("area") else { continue };
            let Kind { ref name, area, count, .. } = self.kinds[position];
            let earlier = order[..turn].iter().map(|&other| &self.kinds[other]);
            let taken = earlier.map(|other| other.count.min(other.area.shared_with(area))).sum::<u64>()
                + self.placed.iter().filter(|placed| area.holds(placed.at)).count() as u64;
            if count + taken > area.cells() {
                let mut message = format!(
                    "{} of `{name}` do not fit in an area of {}",
                    grouped(count),
                    counted(area.cells(), "cell")
                );
                if taken > 0 {
                    message +=
                        &format!(", where {} of other kinds or placed pieces may stand", grouped(taken));
                }
                return Err(given
                    .place
                    .error(message, "a cell holds one creature: use fewer, or a larger area"));
            }
        }
        Ok(())
    }

    fn check_room(&self, size: &Node) -> Result<(), Diagnostic> {
        let cells = u64::from(self.size[0]) * u64::from(self.size[1]);
        let creatures: u64 = Team::ALL.map(|team| self.count(team)).iter().sum();
        let items: u64 = self.item_kinds.iter().map(|kind| kind.count).sum();
        if cells > limits::GRID_CELLS as u64 {
            let message = format!("this grid is past the limit of {} cells", grouped(limits::GRID_CELLS));
            return Err(size.place.error(message, "use a smaller size"));
        }
        if creatures.max(items) > limits::CREATURES as u64 {
            let message =
                format!("this is past the limit of {} creatures or items", grouped(limits::CREATURES));
            return Err(Diagnostic::error(message, "use smaller counts"));
        }
        if creatures > cells {
            let message = format!("{} creatures do not fit on {} cells", grouped(creatures), grouped(cells));
            let help = format!(
                "a cell holds one creature: use fewer, or a size of {} or more",
                (creatures - 1).isqrt() + 1
            );
            return Err(size.place.error(message, help));
        }
        Ok(())
    }

    fn place(&mut self, piece: &Node, taken: &mut HashSet<Cell>) -> Result<(), Diagnostic> {
        let at = piece
            .get("at")
            .ok_or_else(|| piece.place.error("this piece has no cell", "add one, such as `at = [10, 12]`"))?;
        let [x, y] = pair(at).unwrap_or_default();
        let (cell, [width, height]) = ([x as u16, y as u16], self.size);
        if cell[0] >= width || cell[1] >= height {
            let help = format!("x goes from 0 to {}, and y from 0 to {}", width - 1, height - 1);
            return Err(at.place.error(format!("the cell [{x}, {y}] is outside the grid"), help));
        }
        match (piece.get("creature"), piece.get("item")) {
            (Some(name), None) => {
                let kind = find(name, "creature", self.kinds.iter().map(|kind| &*kind.name))?;
                let (traits, wounds) =
                    (traits(piece, self.kinds[kind].traits)?, piece.whole("wounds").unwrap_or(0));
                if let Some(given) = piece.get("wounds").filter(|_| wounds >= traits[2][0]) {
                    let help = format!(
                        "its health can be as low as {}: give fewer wounds, or more `health`",
                        traits[2][0]
                    );
                    return Err(given.place.error("these wounds could leave it dead", help));
                }
                if !taken.insert(cell) {
                    return Err(at.place.error(
                        format!("the cell [{x}, {y}] holds a creature already"),
                        "choose another cell",
                    ));
                }
                let joins_hordes = joins_hordes(piece, self.kinds[kind].joins_hordes);
                self.placed.push(Placed { kind, at: cell, traits, wounds, joins_hordes });
            }
            (None, Some(name)) => {
                if let Some(stray) =
                    TRAITS.iter().chain(&["wounds", "joins_hordes"]).find_map(|key| piece.entry(key))
                {
                    return Err(stray.place.error(
                        format!("an item has no `{}`", stray.key),
                        "define a kind of item under `[items]`",
                    ));
                }
                self.placed_items
                    .push((find(name, "item", self.item_kinds.iter().map(|kind| &*kind.name))?, cell));
            }
            _ => {
                return Err(piece.place.error(
                    "a piece is either a creature or an item",
                    "give it one of `creature` and `item`",
                ));
            }
        }
        Ok(())
    }
}

fn find<'a>(
    name: &Node,
    noun: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Diagnostic> {
    let typed = name.as_text().unwrap_or("");
    let found = known.clone().position(|known| fold(known) == fold(typed));
    found.ok_or_else(|| name.place.error(format!("unknown {noun} `{typed}`"), suggest(typed, known)))
}
