//! A checked world scenario.

use std::collections::HashSet;

use super::grid::Cell;
use super::state::Team;
use crate::diagnostic::{Diagnostic, Findings};
use crate::document::{Family, Node, Value, families};
use crate::engine::Name;
use crate::limits;
use crate::text::{closest, fold, grouped, suggest};

const SIDES: [&str; 2] = ["orcs", "elves"];
const TRAITS: [&str; 4] = ["strength", "magic", "health", "speed"];

/// The ranges that strength, magic, health and speed are drawn from. Both ends are included.
pub(super) type Traits = [[i64; 2]; 4];

#[derive(Debug)]
pub(super) struct Kind {
    pub name: Name,
    pub team: Team,
    pub count: u64,
    pub traits: Traits,
    /// The damage of a point of strength and of magic, in the steps of `Points`.
    pub blow: [i64; 2],
    pub rest: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Bonus {
    pub strength: i64,
    pub magic: i64,
    pub health: i64,
    pub speed: i64,
    pub heal: i64,
}

#[derive(Debug)]
pub(super) struct ItemKind {
    pub name: Name,
    pub count: u64,
    /// By creature kind. Without one, that kind leaves the item.
    pub bonuses: Vec<Option<Bonus>>,
}

#[derive(Debug)]
pub(super) struct Placed {
    pub kind: usize,
    pub at: Cell,
    pub traits: Traits,
    pub wounds: i64,
}

#[derive(Debug)]
pub(crate) struct World {
    pub(super) size: [u16; 2],
    pub(super) days: u64,
    pub(super) heading_days: u32,
    pub(super) hunt_after: u32,
    pub(super) horde_distance: i32,
    pub(super) kinds: Vec<Kind>,
    pub(super) item_kinds: Vec<ItemKind>,
    pub(super) placed: Vec<Placed>,
    pub(super) placed_items: Vec<(usize, Cell)>,
}

impl World {
    pub fn compile(root: &Node, findings: &mut Findings) -> Self {
        let creatures = families(root, "creatures", "creature", findings);
        let items = families(root, "items", "item", findings);
        let size = root.get("size").and_then(pair).unwrap_or([limits::GRID_SIDE, 3_000]);
        let kinds: Vec<Kind> = creatures.iter().map(|family| kind(family, root, findings)).collect();
        let mut world = Self {
            size: size.map(|length| length as u16),
            days: root.whole("days").unwrap_or(0) as u64,
            heading_days: root.whole("heading_days").unwrap_or(1) as u32,
            hunt_after: root.whole("hunt_after").unwrap_or(0) as u32,
            horde_distance: root.get("hordes").and_then(|hordes| hordes.whole("distance")).unwrap_or(0)
                as i32,
            item_kinds: Vec::new(),
            kinds,
            placed: Vec::new(),
            placed_items: Vec::new(),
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
        world
    }

    pub(super) fn count(&self, team: Team) -> u64 {
        let placed = self.placed.iter().filter(|placed| self.kinds[placed.kind].team == team).count();
        placed as u64 + self.kinds.iter().filter(|kind| kind.team == team).map(|kind| kind.count).sum::<u64>()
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
                self.placed.push(Placed { kind, at: cell, traits, wounds });
            }
            (None, Some(name)) => {
                if let Some(stray) = TRAITS.iter().chain(&["wounds"]).find_map(|key| piece.entry(key)) {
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

/// Two numbers, or one that stands for both.
fn pair(node: &Node) -> Option<[i64; 2]> {
    Some([node.items().first()?.as_whole()?, node.items().last()?.as_whole()?])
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

fn traits(node: &Node, mut traits: Traits) -> Result<Traits, Diagnostic> {
    for (key, range) in TRAITS.iter().zip(&mut traits) {
        let Some(given) = node.get(key) else { continue };
        *range = pair(given).unwrap_or(*range);
        if range[0] > range[1] {
            let message = format!("`{key}` goes from {} down to {}", range[0], range[1]);
            return Err(given.place.error(message, "put the lower end first"));
        }
    }
    Ok(traits)
}

fn kind(family: &Family, root: &Node, findings: &mut Findings) -> Kind {
    let (own, node) = (family.own(), &family.merged);
    let team = Team::ALL[SIDES.iter().position(|side| node.text("side") == Some(side)).unwrap_or(2)];
    let lacking = ["side", "health"]
        .into_iter()
        .take(if team == Team::Trolls { 1 } else { 2 })
        .find(|key| node.get(key).is_none());
    if let Some(key) = lacking.filter(|_| family.is_whole) {
        let others =
            root.section("creatures").map(|entry| entry.key.as_str()).filter(|name| *name != own.key);
        let plural = crate::text::singulars(&fold(&own.key))
            .find(|single| root.get("creatures").is_some_and(|all| all.get(single).is_some()));
        let help = match plural.as_deref().or(closest(&own.key, others)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("give it `{key}`, or a `base` such as \"orc\" or \"elf\""),
        };
        findings.add(own.place.error(format!("the creature `{}` has no {key}", own.key), help));
    }
    let hundredths = |key: &str, default: f64| {
        (node.get(key).and_then(Node::as_number).unwrap_or(default) * 100.0).round() as i64
    };
    let blow = |stat: &str| {
        hundredths(&format!("{stat}_multiplier"), 1.0) * hundredths(&format!("{stat}_weight"), 0.5)
    };
    let plain = [[0, 0], [0, 0], [1, 1], [1, 1]];
    Kind {
        name: own.key.as_str().into(),
        team,
        count: own.node.whole("count").unwrap_or(0) as u64,
        traits: findings.keep(traits(node, plain)).unwrap_or(plain),
        blow: [blow("strength"), blow("magic")],
        rest: node.whole("rest").unwrap_or(0) as u32,
    }
}

fn item_kind(item: &Family, creatures: &[Family], kinds: &[Kind], findings: &mut Findings) -> ItemKind {
    let (own, node) = (item.own(), &item.merged);
    let takers = || {
        SIDES.into_iter().chain(kinds.iter().filter(|kind| kind.team != Team::Trolls).map(|kind| &*kind.name))
    };
    let entries =
        || node.entries().filter(|entry| !["about", "base", "count"].contains(&fold(&entry.key).as_str()));
    for entry in entries()
        .filter(|entry| !entry.node.is_faulty() && !takers().any(|taker| fold(taker) == fold(&entry.key)))
    {
        findings.add(
            entry
                .place
                .error(format!("`{}` is nobody who takes items", entry.key), suggest(&entry.key, takers())),
        );
    }
    if item.is_whole && entries().next().is_none() {
        let help = "say what it does, as in `orcs = { strength = 30 }`";
        findings.add(own.place.error(format!("nobody can take the item `{}`", own.key), help));
    }
    let bonus = |(family, kind): (&Family, &Kind)| {
        let mut names = family
            .lineage
            .iter()
            .map(|entry| entry.key.as_str())
            .chain(SIDES.get(kind.team as usize).copied());
        let table =
            names.find_map(|name| node.get(name)).filter(|table| matches!(table.value, Value::Table(_)))?;
        let [strength, magic, health, speed, heal] =
            ["strength", "magic", "health", "speed", "heal"].map(|key| table.whole(key).unwrap_or(0));
        Some(Bonus { strength, magic, health, speed, heal })
    };
    ItemKind {
        name: own.key.as_str().into(),
        count: own.node.whole("count").unwrap_or(0) as u64,
        bonuses: creatures.iter().zip(kinds).map(bonus).collect(),
    }
}
