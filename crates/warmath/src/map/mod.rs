//! The ground of a battle on a map: walls and terrain, sight, and the way from cell to cell. It knows no rules.

mod cells;
mod drawing;
mod flood;
mod grid;
mod ground;
mod route;
mod sight;

use self::cells::CellSet;
pub(crate) use self::drawing::{Drawing, RESERVED_LETTERS, letters_of};
pub(crate) use self::grid::{Cell, Grid, Neighbours};
pub(crate) use self::ground::Ground;
pub(crate) use self::route::{Route, Walker};
use crate::model::{Event, Name};

/// What a letter of a map stands for.
#[derive(Debug, Clone)]
pub(crate) struct Terrain {
    pub letter: char,
    pub name: Name,
    /// Of entering it. It is at least 1; or `None` for what can only be seen across, such as a river.
    pub cost: Option<u32>,
    /// What it adds to the reach of whoever stands in it.
    pub reach: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tile {
    Open,
    Wall,
    /// A position among the map's terrains.
    Terrain(u8),
}

#[derive(Debug)]
pub(crate) struct Map {
    pub grid: Grid,
    terrains: Vec<Terrain>,
    /// By bit.
    tiles: Vec<Tile>,
    /// Walls too.
    inside: CellSet,
    /// All that can be entered.
    floor: CellSet,
    has_walls: bool,
    /// The least and the most that any cell adds to a reach.
    reach_granted: [i32; 2],
    /// The floor by what it costs to enter, cheapest first.
    by_cost: Vec<(u32, CellSet)>,
}

impl Map {
    pub fn new(grid: Grid, terrains: Vec<Terrain>, tile_at: impl Fn(Cell) -> Tile) -> Self {
        let mut map = Self {
            tiles: vec![Tile::Wall; grid.bits()],
            inside: CellSet::new(&grid),
            floor: CellSet::new(&grid),
            has_walls: false,
            reach_granted: [0, 0],
            by_cost: Vec::new(),
            grid,
            terrains,
        };
        grid.cells().for_each(|cell| map.lay(cell, tile_at(cell)));
        map.by_cost.sort_by_key(|class| class.0);
        map
    }

    fn lay(&mut self, cell: Cell, tile: Tile) {
        let bit = self.grid.bit(cell);
        self.tiles[bit] = tile;
        self.inside.insert(bit);
        self.has_walls |= tile == Tile::Wall;
        let Some(cost) = self.cost_of(tile) else { return };
        self.floor.insert(bit);
        let ([least, most], granted) = (self.reach_granted, self.reach_granted(cell));
        self.reach_granted = [least.min(granted), most.max(granted)];
        let class = self.by_cost.iter().position(|class| class.0 == cost).unwrap_or_else(|| {
            self.by_cost.push((cost, CellSet::new(&self.grid)));
            self.by_cost.len() - 1
        });
        self.by_cost[class].1.insert(bit);
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.grid.bit(cell)]
    }

    pub fn has_terrain(&self, terrain: usize) -> bool {
        self.tiles.contains(&Tile::Terrain(terrain as u8))
    }

    #[inline]
    fn cost_of(&self, tile: Tile) -> Option<u32> {
        match tile {
            Tile::Open => Some(1),
            Tile::Wall => None,
            Tile::Terrain(terrain) => self.terrains[usize::from(terrain)].cost,
        }
    }

    #[inline]
    pub fn reach_granted(&self, cell: Cell) -> i32 {
        if let Tile::Terrain(terrain) = self.tile(cell) {
            self.terrains[usize::from(terrain)].reach
        } else {
            0
        }
    }

    /// Of entering a cell of the floor.
    #[inline]
    fn cost(&self, cell: Cell) -> u32 {
        self.cost_of(self.tile(cell)).expect("only the floor is walked on")
    }

    /// The cells that can be walked to from any of `starts`, in rings of rising cost. The first is `starts`.
    pub fn rings_around(&self, starts: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
        let mut flood = flood::Flood::default();
        flood.start(self, &self.floor, starts);
        let mut is_first = true;
        std::iter::from_fn(move || {
            (std::mem::take(&mut is_first) || flood.advance(self))
                .then(|| flood.front().bits().map(|bit| self.grid.cell(bit)).collect())
        })
    }

    /// What a viewer needs to draw it.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let walls = (Tile::Wall, drawing::WALL, "wall".into(), None);
        let kinds = (0..)
            .zip(&self.terrains)
            .map(|(at, terrain)| (Tile::Terrain(at), terrain.letter, terrain.name.clone(), terrain.cost));
        let areas = [walls].into_iter().chain(kinds).filter_map(|(tile, letter, name, cost)| {
            let cells = self.grid.cells().filter(|&cell| self.tile(cell) == tile);
            let cells: Vec<_> = cells.map(Cell::position).collect();
            (!cells.is_empty()).then_some(Event::Terrain { letter, name, cost, cells })
        });
        [Event::Grid { width: self.grid.width.into(), height: self.grid.height.into() }]
            .into_iter()
            .chain(areas)
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        size_of_val(&*self.tiles) + (2 + self.by_cost.len()) * self.grid.bits() / 8
    }
}
