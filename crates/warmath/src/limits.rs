//! Every limit on input, in one place. `docs/limits.md` lists them for users.

pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// A scenario is held as a tree with positions, which takes far more memory than its text.
pub(crate) const SCENARIO_BYTES: u64 = 16 << 20;
/// Keys and values, and in TOML the signs between them.
pub(crate) const SCENARIO_PARTS: usize = 1_200_000;
pub(crate) const NESTING: usize = 32;
pub(crate) const RULES_FILES: usize = 256;
pub(crate) const NAME_CHARS: usize = 100;
pub(crate) const VARIABLE_DIGITS: usize = 50;
pub(crate) const STAT: i64 = 1_000_000_000;
pub(crate) const SEED: u64 = (1 << 53) - 1;
pub(crate) const SHEET_CELLS: usize = 1_000_000;
pub(crate) const SHEETS: usize = 1_000;
/// Before compression.
pub(crate) const WORKBOOK_BYTES: u64 = 64 << 20;
/// The part of that for cell formats, each of which takes some 80 times its text in memory.
pub(crate) const WORKBOOK_STYLE_BYTES: u64 = 4 << 20;

/// Before compression.
pub(crate) const REPLAY_BYTES: u64 = 512 << 20;
pub(crate) const REPLAY_LINE_BYTES: u64 = 128 << 20;
/// Keys and values in the header or in one event.
pub(crate) const REPLAY_LINE_PARTS: usize = 3_000_000;
pub(crate) const REPLAY_RESULT_PARTS: usize = 20_000_000;
pub(crate) const PAGE_EVENTS: usize = 500_000;
pub(crate) const VIEWER_EVENTS: usize = 3_000_000;
/// Towards those two limits, so many moves in the world count as one event.
pub(crate) const MOVES_AN_EVENT: usize = 25;

/// Past this, the timeline of a battle leaves out every other round.
pub(crate) const TIMELINE_ROWS: usize = 1_000_000;
/// These two are for the timeline of `odds`.
pub(crate) const TIMELINE_BATTLES: u64 = 10_000;
pub(crate) const TIMELINE_KINDS: usize = 100;

pub(crate) const FORMULA_CHARS: usize = 1_000;
pub(crate) const DICE_IN_POOL: i64 = 10_000;
/// In a pool that `x` adds to, on average.
pub(crate) const EXPLODED_DICE: u64 = 100_000;
pub(crate) const DIE_SIDES: i64 = 1_000_000;
pub(crate) const ROLL: i64 = 1_000_000_000_000_000;
pub(crate) const DISTRIBUTION_VALUES: usize = 2_000_000;
pub(crate) const DISTRIBUTION_WORK: u64 = 4_000_000_000;

pub(crate) const UNITS: u64 = 10_000_000;
pub(crate) const WEAPONS_HELD: u64 = 1_000;
pub(crate) const ARMY_ENTRIES: usize = 100_000;
/// For all the armies of a scenario together, and again for all that it can summon.
pub(crate) const MUSTER_WORK: u64 = 60_000_000;
/// Units, weapons, abilities, stats, classes, creature kinds or item kinds: each in one rule set.
pub(crate) const DEFINITIONS: usize = 10_000;
pub(crate) const ABILITIES: usize = 1_000;
pub(crate) const ABILITIES_IN_BATTLE: usize = 128;
/// The names that `let` and `index` give, in one ability at a time.
pub(crate) const LOCALS: usize = 100;
pub(crate) const SLOTS: i64 = 1_000;
pub(crate) const PHASES: usize = 100;
/// Abilities that fire after waiting, in one settling of deaths, beyond ten for each unit.
pub(crate) const WAITED: usize = 10_000;
/// Each level takes room on the stack of a worker thread.
pub(crate) const CHAIN_DEPTH: usize = 256;
/// Beyond as many again as the armies started with.
pub(crate) const SUMMONED: u64 = 100_000;
pub(crate) const ABILITY_WORK: u64 = 200_000_000;
pub(crate) const ROUNDS: i64 = 1_000_000_000;

pub(crate) const MAP_SIDE: usize = 1_000;
pub(crate) const MAP_CELLS: usize = 250_000;
pub(crate) const TERRAINS: usize = 50;
pub(crate) const TERRAIN_COST: i64 = 100;
/// For each side.
pub(crate) const UNITS_ON_MAP: u64 = 5_000;
/// In one battle. The unit is about what it takes to look at 64 cells.
pub(crate) const MAP_WORK: u64 = 10_000_000_000;

pub(crate) const ATTACKERS: usize = 10_000_000;
pub(crate) const DISTINCT_ATTACKS: usize = 100_000;
/// The memory of all those attacks, as `Dice::bulk` reckons it.
pub(crate) const ATTACKS_BYTES: usize = 300 << 20;
pub(crate) const ATTACKER_LINE_BYTES: usize = 100_000;
pub(crate) const TITLE_LINES: usize = 1_000;
pub(crate) const DEFENDERS: u64 = 20_000_000;
pub(crate) const CLASSES: usize = 1_000;

pub(crate) const CREATURES: i64 = 2_000_000;
/// Following the hordes of a larger world adds a third to its time, for lines too many to read.
pub(crate) const CREATURES_WITH_HORDES_TOLD: usize = 20_000;
pub(crate) const GRID_SIDE: i64 = 30_000;
pub(crate) const GRID_CELLS: i64 = 100_000_000;
pub(crate) const SPEED: i64 = 1_000;
pub(crate) const HORDE_DISTANCE: i64 = 1_000;
pub(crate) const DAYS: i64 = 10_000_000;

pub(crate) const RUNS: u64 = 1_000_000_000_000;
/// Each thread holds a whole battle, so fewer threads play large ones.
pub(crate) const FIGHTERS_AT_ONCE: u64 = 16_000_000;
pub(crate) const EXACT_STATES: usize = 1_000_000;
/// From one state to another.
pub(crate) const EXACT_MOVES: usize = 30_000_000;
/// Over all branches. The unit is about what it costs to write one number of a position.
pub(crate) const EXACT_WORK: u64 = 200_000_000;
/// The same, for all the exact odds of an answer that may be sampled instead.
pub(crate) const QUICK_WORK: u64 = 50_000_000;
pub(crate) const MEASURES: usize = 100;
/// Of a measure's value, so that the squares of a trillion of them add up within 128 bits.
pub(crate) const MEASURE: i64 = 1_000_000_000_000;
/// Of a measure, with those that it names written out.
pub(crate) const MEASURE_TERMS: usize = 2_000;
/// Units to weigh or price, and armies in a `diff`.
pub(crate) const ROSTER: usize = 100;
pub(crate) const EXPECTATIONS: usize = 1_000;
pub(crate) const SWEEP_POINTS: usize = 2_500;
/// All the points of a sweep are held at once. This bounds them, as `AnyGame::bulk` reckons it.
pub(crate) const VARIANTS_BYTES: usize = 800 << 20;
pub(crate) const RANGE_VALUES: usize = 100_000;
pub(crate) const TUNED_KEYS: usize = 32;
pub(crate) const MATRIX_ARMIES: usize = 1_000;
/// Balancing keeps every pairing's score for each value that it tries.
pub(crate) const BALANCED_ARMIES: usize = 200;
pub(crate) const SEARCHED_UNITS: u64 = 200;
pub(crate) const SEARCHED_OPTIONS: usize = 2_000;
