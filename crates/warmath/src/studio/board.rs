//! The map of a field, or the grid of a world, as something to paint.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::json;
use toml_edit::Value as Toml;

use super::document::{Document, is_own, path};
use super::import::as_toml;
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Node, Rewrite, Value, end_of_pair};
use crate::limits;
use crate::map::letters_of;
use crate::scenario::GameKind;
use crate::text::{fold, grouped};

const OPEN: char = '.';
/// Each one's letter, name, cost and the reach that it grants. It is written into the scenario when it is first used.
const READY_TERRAINS: [(char, &str, Option<i64>, i64); 3] =
    [('f', "forest", Some(2), 0), ('~', "water", None, 0), ('h', "hill", Some(2), 1)];

type Spot = (usize, usize);

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub inks: Vec<Ink>,
}

/// Something to paint with, and where it is.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Ink {
    pub kind: InkKind,
    /// A letter of the map, or the name of a kind.
    pub key: String,
    pub name: String,
    /// The position of its force.
    pub side: Option<usize>,
    pub cells: Vec<(usize, usize)>,
    /// The first and the last cell of the rectangle in which its count start.
    pub area: Option<((usize, usize), (usize, usize))>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum InkKind {
    Start,
    Terrain,
    Creature,
    Item,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum Stroke {
    /// Moves the battle onto open ground with room for so many a side.
    Begin {
        room: usize,
    },
    Paint {
        kind: InkKind,
        key: String,
        cells: Vec<(usize, usize)>,
    },
    Erase {
        cells: Vec<(usize, usize)>,
    },
    /// Without corners, the kind may start anywhere.
    Fence {
        creature: String,
        corners: Option<((usize, usize), (usize, usize))>,
    },
    Resize {
        width: usize,
        height: usize,
    },
}

impl<'a> Document<'a> {
    pub(super) fn board(&self) -> Option<Board> {
        if self.game == GameKind::World { self.world() } else { self.field() }
    }

    pub(super) fn letters(&self) -> Vec<Vec<char>> {
        let mut rows =
            self.get(&["field", "map"]).filter(|_| self.mode_is("field")).map(letters_of).unwrap_or_default();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.resize(width, OPEN));
        rows
    }

    fn field(&self) -> Option<Board> {
        let rows = self.letters();
        let (width, height) = (rows.first()?.len(), rows.len());
        let ink = |kind, letter: char, name: &str, side| {
            let spots = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let cells = spots.filter(|&(x, y)| rows[y][x].to_lowercase().eq([letter])).collect();
            Ink { kind, key: letter.into(), name: name.to_owned(), side, cells, area: None }
        };
        let own = self.get(&["field", "terrain"]).into_iter().flat_map(Node::entries).take(limits::TERRAINS);
        let mut terrains: Vec<(char, &str)> = own
            .filter_map(|entry| {
                Some((fold(&entry.key).chars().next()?, entry.node.text("name").unwrap_or(&entry.key)))
            })
            .collect();
        for (letter, name, ..) in READY_TERRAINS {
            if terrains.iter().all(|known| known.0 != letter && fold(known.1) != name) {
                terrains.push((letter, name));
            }
        }
        let mut inks =
            vec![ink(InkKind::Start, 'a', "Army a", Some(0)), ink(InkKind::Start, 'b', "Army b", Some(1))];
        inks.extend(
            [('#', "wall")]
                .into_iter()
                .chain(terrains)
                .map(|(letter, name)| ink(InkKind::Terrain, letter, name, None)),
        );
        (width * height <= limits::MAP_CELLS).then_some(Board { width, height, inks })
    }

    fn world(&self) -> Option<Board> {
        let (width, height) = pair(self.root.get("size")?)?;
        let mut inks = Vec::new();
        for (section, key, kind) in
            [("creatures", "creature", InkKind::Creature), ("items", "item", InkKind::Item)]
        {
            for family in self.families(&path(&[section])) {
                let (name, figures) = (&family.own().key, &family.merged);
                let placed = self
                    .root
                    .list("place")
                    .iter()
                    .filter(|piece| piece.text(key).is_some_and(|own| fold(own) == fold(name)));
                let along = |area: &Node, axis, length: usize| {
                    area.get(axis).and_then(pair).unwrap_or((0, length.saturating_sub(1)))
                };
                let area =
                    figures.get("area").map(|area| (along(area, "x", width), along(area, "y", height)));
                inks.push(Ink {
                    kind,
                    key: name.clone(),
                    name: name.clone(),
                    side: ["orcs", "elves"]
                        .iter()
                        .position(|&side| figures.text("side").is_some_and(|own| fold(own) == side)),
                    cells: placed.filter_map(|piece| pair(piece.get("at")?)).collect(),
                    area: area.map(|(x, y)| ((x.0, y.0), (x.1, y.1))),
                });
            }
        }
        (width.min(height) > 0).then_some(Board { width, height, inks })
    }

    pub(super) fn with_stroke(&self, stroke: &Stroke) -> Result<String, Error> {
        if self.game == GameKind::World {
            self.with_stroke_in_world(stroke)
        } else {
            self.with_stroke_on_map(stroke)
        }
    }

    fn with_stroke_on_map(&self, stroke: &Stroke) -> Result<String, Error> {
        let (mut rows, mut values) = (self.letters(), Vec::new());
        match stroke {
            &Stroke::Begin { room } => {
                values.push((path(&["mode"]), "field".into()));
                let drawn = self.get(&["field", "map"]).map(letters_of).filter(|rows| !rows.is_empty());
                rows = drawn.unwrap_or_else(|| open_ground(room));
            }
            Stroke::Paint { key, cells, .. } => {
                let letter = key.chars().next().unwrap_or(OPEN);
                fill(&mut rows, cells, letter);
                let terrain = path(&["field", "terrain", key]);
                let ready =
                    READY_TERRAINS.iter().find(|ready| ready.0 == letter && self.get(&terrain).is_none());
                if let Some(&(_, name, cost, reach)) = ready {
                    let mut figures = json!({ "name": name, "cost": cost.map_or(json!(false), Into::into) });
                    if reach > 0 {
                        figures["grants"] = json!({ "reach": reach });
                    }
                    values.push((terrain, as_toml(&figures)));
                }
            }
            Stroke::Erase { cells } => fill(&mut rows, cells, OPEN),
            &Stroke::Resize { width, height } => {
                if width.min(height) == 0
                    || width.max(height) > limits::MAP_SIDE
                    || width * height > limits::MAP_CELLS
                {
                    let [side, cells] = [limits::MAP_SIDE, limits::MAP_CELLS].map(grouped);
                    return Err(Error::new(
                        format!("a map has 1 to {side} cells a side, and at most {cells}"),
                        "choose another size",
                    ));
                }
                rows.resize(height, Vec::new());
                rows.iter_mut().for_each(|row| row.resize(width, OPEN));
            }
            Stroke::Fence { .. } => {}
        }
        Ok(self.with_map(rows)?.set(values)?.text())
    }

    /// A list is changed row by row, which keeps the comments between them.
    pub(super) fn with_map(&self, rows: Vec<Vec<char>>) -> Result<Rewrite<'a>, Error> {
        let (mut lines, map): (Vec<String>, _) =
            (rows.into_iter().map(String::from_iter).collect(), path(&["field", "map"]));
        let is_by_row = |node: &&Node| {
            matches!(node.value, Value::List(_))
                && is_own(&node.place)
                && node.items().len() == letters_of(node).len()
        };
        let Some(listed) = self.get(&map).filter(is_by_row).map(|node| node.items().len()) else {
            return self.rewrite()?.set([(map, (lines.join("\n") + "\n").into())]);
        };
        let at = |y: usize| path(&["field", "map", &y.to_string()]);
        let (gone, more): (Vec<KeyPath>, _) =
            ((lines.len()..listed).map(at).collect(), lines.split_off(listed.min(lines.len())));
        let rewrite =
            self.rewrite()?.set(lines.into_iter().enumerate().map(|(y, line)| (at(y), line.into())))?;
        rewrite.remove(&gone)?.push(&map, more.into_iter().map(Into::into).collect())
    }

    fn with_stroke_in_world(&self, stroke: &Stroke) -> Result<String, Error> {
        let rewrite = self.rewrite()?;
        let pieces = || {
            self.root
                .list("place")
                .iter()
                .enumerate()
                .filter_map(|(at, piece)| Some((at, pair(piece.get("at")?)?)))
        };
        let those_at = |is_gone: &dyn Fn(Spot) -> bool| -> Vec<KeyPath> {
            pieces()
                .filter(|piece| is_gone(piece.1))
                .map(|(at, _)| path(&["place", &at.to_string()]))
                .collect()
        };
        let rewrite = match stroke {
            Stroke::Paint { kind, key, cells } => {
                let mut taken: HashSet<Spot> = pieces().map(|piece| piece.1).collect();
                let noun = if matches!(kind, InkKind::Item) { "item" } else { "creature" };
                let piece = |at: &Spot| -> Toml { as_toml(&json!({ noun: key, "at": at })) };
                rewrite.push(
                    &path(&["place"]),
                    cells.iter().filter(|&&cell| taken.insert(cell)).map(piece).collect(),
                )?
            }
            Stroke::Erase { cells } => rewrite.remove(&those_at(&|cell| cells.contains(&cell)))?,
            Stroke::Fence { creature, corners: None } => {
                rewrite.remove(&[path(&["creatures", creature, "area"])])?
            }
            Stroke::Fence { creature, corners: Some((from, to)) } => {
                let area = json!({ "x": [from.0.min(to.0), from.0.max(to.0)], "y": [from.1.min(to.1), from.1.max(to.1)] });
                let at = path(&["creatures", creature, "area"]);
                rewrite.remove(std::slice::from_ref(&at))?.set([(at, as_toml(&area))])?
            }
            &Stroke::Resize { width, height } => rewrite
                .remove(&those_at(&|(x, y)| x >= width || y >= height))?
                .set([(path(&["size"]), as_toml(&json!([width, height])))])?,
            Stroke::Begin { .. } => rewrite,
        };
        Ok(rewrite.text())
    }
}

/// Two whole numbers, or one that stands for both.
fn pair(node: &Node) -> Option<Spot> {
    let named = |end| {
        node.entries().find(|entry| end_of_pair(&fold(&entry.key)) == Some(end)).map(|entry| &entry.node)
    };
    let whole = |end: &Node| end.as_whole()?.try_into().ok();
    Some((whole(named(0).or(node.items().first())?)?, whole(named(1).or(node.items().last())?)?))
}

fn fill(rows: &mut [Vec<char>], cells: &[Spot], letter: char) {
    for &(x, y) in cells {
        rows.get_mut(y).and_then(|row| row.get_mut(x)).into_iter().for_each(|cell| *cell = letter);
    }
}

fn open_ground(room: usize) -> Vec<Vec<char>> {
    let room = room.clamp(1, limits::UNITS_ON_MAP as usize);
    let file = room.min(8).max((room * 3).isqrt());
    let (ranks, height) = (room.div_ceil(file), (file + 2).max(9));
    let (width, top) = (2 * ranks + 16, (height - file) / 2);
    let letter = |x: usize, y: usize| match x {
        _ if !(top..top + file).contains(&y) => OPEN,
        _ if (1..=ranks).contains(&x) => 'a',
        _ if (width - 1 - ranks..width - 1).contains(&x) => 'b',
        _ => OPEN,
    };
    (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect()
}
