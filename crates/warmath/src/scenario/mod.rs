//! From text to a checked, compiled game.

mod builder;
mod changes;
mod creature_sheet;
mod defence;
mod examples;
mod expectations;
mod explain;
mod export;
mod flatten;
mod form;
mod inherited;
mod kind;
mod layers;
mod lookup;
mod map_file;
mod misplaced_settings;
mod overlay;
mod packs;
#[cfg(test)]
mod reference;
mod sheet_file;
mod unit_table;
mod variant;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::builder::Merged;
pub use self::builder::ScenarioBuilder;
pub(crate) use self::creature_sheet::{flag_of, range_ends};
pub use self::examples::Example;
pub(crate) use self::expectations::Expected;
pub use self::explain::explain;
pub(crate) use self::export::names_a_file;
pub use self::form::schema;
pub(crate) use self::form::shape;
pub use self::kind::{GameKind, side_or_none};
pub(crate) use self::lookup::{dotted, key_parts};
pub use self::overlay::OverlayCache;
pub use self::packs::Pack;
use crate::games::armies::{Matchup, Setup, lint};
use crate::games::club::{Club, Roll};
use crate::games::world::World;
use crate::input::diagnostic::{Diagnostic, Error, Findings, Place, Source};
use crate::input::document::{Node, validate, vars};
use crate::limits;
use crate::rules::Measure;

/// A compiled game of any kind. `with_game!` picks the kind once, so that battles run without dispatch.
#[derive(Debug, Clone)]
pub(crate) enum AnyGame {
    Armies(Arc<Matchup>),
    World(Arc<World>),
    Club(Arc<Club>),
}

impl AnyGame {
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Armies(_) => GameKind::Armies,
            Self::World(_) => GameKind::World,
            Self::Club(_) => GameKind::Club,
        }
    }

    pub fn measures(&self) -> &[Measure] {
        match self {
            Self::Armies(matchup) => matchup.measures(),
            Self::World(world) => &world.measures,
            Self::Club(club) => &club.measures,
        }
    }

    /// About how many bytes it takes, in the parts that can be large.
    pub fn bulk(&self) -> usize {
        match self {
            Self::Armies(matchup) => matchup.bulk(),
            Self::World(world) => world.bulk(),
            Self::Club(club) => club.bulk(),
        }
    }
}

macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            $crate::scenario::AnyGame::Armies($game) => $body,
            $crate::scenario::AnyGame::World($game) => $body,
            $crate::scenario::AnyGame::Club($game) => $body,
        }
    };
}
pub(crate) use with_game;

/// A checked scenario of any game. It is cheap to clone, and plays any number of battles.
///
/// ```
/// let scenario = warmath::Scenario::load("middle-earth")?;
/// let result = scenario.with(["creatures.orc.count=200"])?.play(1)?;
/// assert_eq!(result.winner, Some(warmath::Side::A));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scenario(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    kind: GameKind,
    /// All layers merged, as written: variants start from it.
    written: Node,
    /// The same with variables filled in, and validated.
    checked: Node,
    files: Files,
    armies: Option<Setup>,
    /// A file of rules alone is sound, and yet has no battle.
    game: Result<AnyGame, Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// What a scenario was read from.
#[derive(Debug, Clone)]
struct Files {
    /// The scenario and its rules files.
    read: Arc<[PathBuf]>,
    notes: Arc<[String]>,
    /// The attacker file's path as written, and its text.
    attackers: Option<(String, Place)>,
    map: Option<PathBuf>,
}

/// The files that a scenario's keys were read from.
pub fn rules_files_of(scenario: &Scenario) -> impl Iterator<Item = &Path> {
    scenario.0.files.read.iter().map(PathBuf::as_path)
}

/// The same, and its attacker file or its map.
pub fn files_of(scenario: &Scenario) -> impl Iterator<Item = &Path> {
    let attackers = scenario.0.files.attackers.iter().map(|(_, text)| Path::new(&text.source.name));
    rules_files_of(scenario).chain(attackers).chain(scenario.0.files.map.as_deref())
}

impl Scenario {
    /// Reads a TOML or JSON file, or a built-in [`Example`]. [`ScenarioBuilder`] has the other ways.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        ScenarioBuilder::file(path.as_ref()).build()
    }

    pub(crate) fn measures(&self) -> &[Measure] {
        match self.setup() {
            Some(setup) => &setup.rules.measures,
            None => self.0.game.as_ref().map_or(&[], AnyGame::measures),
        }
    }

    /// Which game it is.
    pub fn game(&self) -> GameKind {
        self.0.kind
    }

    /// The seed that it names, if any.
    pub fn seed(&self) -> Option<u64> {
        self.0.checked.whole("seed").map(|seed| seed as u64)
    }

    /// What was skipped or dropped in reading it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// How its table of [`units`](ScenarioBuilder::units) was read, for people: which columns were taken, and
    /// what was converted or skipped.
    pub fn notes(&self) -> &[String] {
        &self.0.files.notes
    }

    /// Whether `defence` is another spelling of `defense` here.
    pub(crate) fn takes_defence(&self) -> bool {
        self.game() == GameKind::Armies && !defence::is_declared(&self.0.written)
    }

    /// Whether a top-level key comes from the user, and not from a built-in file.
    pub(crate) fn has_own(&self, key: &str) -> bool {
        self.0.written.get(key).is_some_and(|node| !node.place.source.built_in)
    }

    /// Whether it has a battle to play, and is more than a set of rules.
    pub fn is_playable(&self) -> bool {
        self.0.game.is_ok()
    }

    pub(crate) fn compiled(&self) -> Result<&AnyGame, Error> {
        self.0.game.as_ref().map_err(|fault| fault.clone().into())
    }

    /// None unless it is of the armies game.
    pub(crate) fn setup(&self) -> Option<&Setup> {
        self.0.armies.as_ref()
    }

    /// The setup of an armies scenario, compiled anew so that it shares nothing.
    pub(crate) fn own_setup(&self) -> Setup {
        Setup::compile(&self.0.checked, &mut Findings::default())
    }

    /// `purpose` says what needs the armies game.
    pub(crate) fn armies(&self, purpose: &str) -> Result<&Setup, Error> {
        let wrong_game = || {
            Error::new(
                format!("{purpose} needs the armies game, and this is {}", self.game()),
                "use an armies scenario",
            )
        };
        self.setup().ok_or_else(wrong_game)
    }

    /// An attacker file among `files` is not read again.
    fn compile(
        kind: GameKind,
        mut written: Node,
        mut files: Files,
        with_lints: bool,
        mut findings: Findings,
    ) -> Result<Self, Error> {
        files.map = findings.keep(map_file::read_in(&mut written)).flatten().or(files.map);
        let checked = check(kind, written.clone(), &mut findings);
        let (mut armies, known_file) = (None, files.attackers.take());
        let game = match kind {
            GameKind::Armies => {
                let setup = armies.insert(Setup::compile(&checked, &mut findings));
                if !findings.has_errors() {
                    lint::lint_battle(setup, &checked, &mut findings);
                }
                if with_lints && !findings.has_errors() {
                    lint::lint(setup, &mut findings);
                }
                let matchup = setup.matchup();
                match &matchup {
                    _ if findings.has_errors() => {}
                    Ok(game) => {
                        lint::warn_of_lockout(game, &checked, &mut findings);
                        if with_lints {
                            lint::lint_map(game, &checked, &mut findings);
                        }
                    }
                    Err(fault) if setup.sides.iter().all(Option::is_some) => findings.add(fault.clone()),
                    Err(_) => {}
                }
                matchup.map(|matchup| AnyGame::Armies(Arc::new(matchup)))
            }
            GameKind::World => {
                Ok(AnyGame::World(Arc::new(World::compile(&checked, &kind.defaults(), &mut findings))))
            }
            GameKind::Club => {
                let attackers = checked.get("attackers").filter(|attackers| !attackers.is_faulty());
                files.attackers =
                    attackers.and_then(|node| findings.keep(read_attacker_file(node, known_file))?);
                let lines = attackers.filter(|node| node.as_text().is_none()).map(Roll::Lines);
                let club = Club::compile(
                    &checked,
                    files.attackers.as_ref().map(|file| Roll::File(&file.1)).or(lines),
                    &mut findings,
                );
                if !findings.has_errors() {
                    crate::games::club::lint(&club, &checked, &kind.defaults(), &mut findings);
                }
                let help = "add a line such as `attackers = \"attackers.txt\"`";
                club.has_attackers()
                    .then(|| AnyGame::Club(Arc::new(club)))
                    .ok_or(Diagnostic::error("the scenario has no `attackers`", help))
            }
        };
        let warnings = findings.finish()?;
        Ok(Self(Arc::new(Loaded { kind, written, checked, files, armies, game, warnings })))
    }
}

fn check(kind: GameKind, mut root: Node, findings: &mut Findings) -> Node {
    let mut variables = root.remove("vars");
    variables.iter_mut().for_each(|variables| validate(variables, "vars", &form::VARS, findings));
    vars::substitute(&mut root, variables.as_ref(), findings);
    validate(&mut root, "scenario", &form::shape(kind), findings);
    root
}

/// `None` if the node is a list of lines.
fn read_attacker_file(
    node: &Node,
    known: Option<(String, Place)>,
) -> Result<Option<(String, Place)>, Diagnostic> {
    let Some(written) = node.as_text() else { return Ok(None) };
    if known.as_ref().is_some_and(|known| known.0 == written) {
        return Ok(known);
    }
    let folder = &node.place.source.folder;
    let path = if written == "-" { written.into() } else { folder.path.join(written) };
    let source =
        Source::read(&folder.storage, &path, limits::FILE_BYTES).map_err(|fault| fault.or_at(&node.place))?;
    Ok(Some((written.to_owned(), Place::whole(source))))
}
