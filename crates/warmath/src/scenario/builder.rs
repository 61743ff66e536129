//! Says where a scenario comes from, and what to lay over it.

use std::path::{Path, PathBuf};

use super::flatten::flatten;
use super::layers::{Layers, typed};
use super::misplaced_settings::warn_of_misplaced_settings;
use super::overlay::{Overlay, OverlayCache};
use super::{Files, GameKind, Scenario};
use crate::input::diagnostic::{Diagnostic, Error, Findings, Folder, Source, Storage};
use crate::input::document::{Input, Node, parse_assignment, parse_json, parse_toml};
use crate::limits;

#[derive(Debug, Clone)]
enum Origin {
    Path(PathBuf),
    Toml(String),
    Json(String),
    /// Keys whose values are text as it stands, each with a name for messages.
    Typed(GameKind, Vec<(&'static str, &'static str, String)>),
}

/// Builds a [`Scenario`] in layers: the built-in rules, the scenario, a table of units, rules files, and single
/// settings.
///
/// ```
/// use warmath::ScenarioBuilder;
///
/// let scenario = ScenarioBuilder::armies("3 Knight", "4 Warrior").set("units.Warrior.attack=d10").build()?;
/// assert!(scenario.play(1)?.by_chance);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct ScenarioBuilder {
    origin: Origin,
    /// For text: the file and line that it is from.
    label: (PathBuf, usize),
    overlay: Overlay,
    settings: Vec<String>,
    /// Where the origin is, and the files that it names.
    storage: Storage,
}

/// All the layers of a scenario as one tree, which is still to be checked.
#[derive(Clone)]
pub(crate) struct Merged {
    pub game: GameKind,
    pub root: Node,
    pub findings: Findings,
    files: Files,
}

impl Merged {
    pub fn notes(&self) -> &[String] {
        &self.files.notes
    }

    pub fn compile(self, with_lints: bool) -> Result<Scenario, Error> {
        let scenario = Scenario::compile(self.game, self.root, self.files, with_lints, self.findings)?;
        if with_lints {
            scenario.expectations()?;
        }
        Ok(scenario)
    }
}

impl ScenarioBuilder {
    fn of(origin: Origin) -> Self {
        Self {
            origin,
            label: ("scenario".into(), 1),
            overlay: Overlay::default(),
            settings: Vec::new(),
            storage: Storage::Disk,
        }
    }

    /// Looks for the scenario, and the files that it names, in `storage`.
    pub(crate) fn kept_in(self, storage: &Storage) -> Self {
        Self { storage: storage.clone(), ..self }
    }

    /// A TOML or JSON file, an attacker file, or the name of a built-in [`Example`](crate::Example) or game.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(Origin::Path(path.into()))
    }

    /// TOML text.
    pub fn toml(text: impl Into<String>) -> Self {
        Self::of(Origin::Toml(text.into()))
    }

    /// JSON text.
    pub fn json(text: impl Into<String>) -> Self {
        Self::of(Origin::Json(text.into()))
    }

    /// A game's built-in rules and nothing else.
    pub fn game(game: GameKind) -> Self {
        Self::of(Origin::Typed(game, Vec::new()))
    }

    /// Two armies, as army text. They take the place of any that a rules file has.
    pub fn armies(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self::of(Origin::Typed(GameKind::Armies, vec![("a", "army a", a.into()), ("b", "army b", b.into())]))
    }

    /// The club game on an attacker file. `-` is standard input.
    pub fn club(attackers: impl AsRef<Path>) -> Self {
        let path = attackers.as_ref().to_string_lossy().into_owned();
        Self::of(Origin::Typed(GameKind::Club, vec![("attackers", "attacker file", path)]))
    }

    /// Says which file and line TOML or JSON text is from, for messages and for relative paths in it.
    pub fn found_at(mut self, file: impl Into<PathBuf>, line: usize) -> Self {
        self.label = (file.into(), line);
        self
    }

    /// Lays a rules file over the scenario: TOML, JSON, a spreadsheet, or `as-written`.
    ///
    /// ```
    /// let scenario = warmath::ScenarioBuilder::armies("2 Archer", "Ogre").rules("auto-battler").build()?;
    /// assert_eq!(scenario.play(1)?.sides[0].started, 2);
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn rules(mut self, path: impl Into<PathBuf>) -> Self {
        self.overlay.rules.push(Input::on_disk(path));
        self
    }

    /// Like [`rules`](Self::rules), for a file that is in memory. Its `name` is for messages, and tells the
    /// format by its extension. A JSON list of records is read as a spreadsheet, in which null is a blank.
    ///
    /// ```
    /// let rows = r#"[{"name": "Knight", "health": 70, "attack": null}]"#;
    /// let builder = warmath::ScenarioBuilder::armies("Knight", "Warrior").rules_from("rows.json", rows);
    /// assert!(builder.build()?.units_csv()?.contains("Knight,70,7"));
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn rules_from(mut self, name: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> Self {
        self.overlay.rules.push(Input::in_memory(name, content.as_ref()));
        self
    }

    /// Makes a table the whole roster: CSV, TSV, xlsx or a JSON list. Its rows take the place of the built-in
    /// units and the scenario's, and [`Scenario::notes`] tells how they were read.
    pub fn units(mut self, path: impl Into<PathBuf>) -> Self {
        self.overlay.units = Some(Input::on_disk(path));
        self
    }

    /// Like [`units`](Self::units), for a file that is in memory. Its `name` is for messages, and tells the
    /// format by its extension.
    ///
    /// ```
    /// let table = "Monster;PV;Damage\nImp;7 (2d6);3\nOgre;59;13";
    /// let builder = warmath::ScenarioBuilder::armies("3 Imp", "Ogre").units_from("monsters.csv", table);
    /// let scenario = builder.column("health", "PV").build()?;
    /// assert_eq!(scenario.units_csv()?, "name,health,attack\nImp,7,3\nOgre,59,13\n");
    /// assert!(scenario.notes()[0].contains("attack from `Damage`"));
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn units_from(mut self, name: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> Self {
        self.overlay.units = Some(Input::in_memory(name, content.as_ref()));
        self
    }

    /// Says which column of the table of [`units`](Self::units) holds `name`, a stat or an ability.
    pub fn column(mut self, stat: impl Into<String>, header: impl Into<String>) -> Self {
        self.overlay.columns.push((stat.into(), header.into()));
        self
    }

    /// Sets one key, last of all, as in `units.Knight.attack=8`. A value that is not TOML is text.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.settings.push(assignment.into());
        self
    }

    /// Reads and checks everything.
    pub fn build(&self) -> Result<Scenario, Error> {
        self.merge()?.compile(false)
    }

    /// Like [`build`](Self::build), and also warns of what is legal but surely unintended.
    ///
    /// ```
    /// let scenario = warmath::ScenarioBuilder::armies("Healer(crit=5)", "Knight").check()?;
    /// assert!(scenario.warnings()[0].message().contains("`crit`"));
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn check(&self) -> Result<Scenario, Error> {
        self.merge()?.compile(true)
    }

    pub(crate) fn merge(&self) -> Result<Merged, Error> {
        let (mut layers, mut findings) = (Layers::default(), Findings::default());
        let added = self.add_origin(&mut layers, &mut findings);
        findings.keep(added);
        let (laid_over, found) = self.overlay.layers(&layers);
        layers.append(laid_over);
        findings.append(found);
        // What was typed for this battle outranks any battle that a rules file has of its own.
        let (named_game, typed_keys) = match &self.origin {
            Origin::Typed(game, keys) => (Some(*game), &keys[..]),
            _ => (None, &[][..]),
        };
        typed_keys.iter().for_each(|(key, name, text)| {
            layers.add_tree(typed(key, Source::new(*name, text)), &mut findings)
        });
        let mut settings = Vec::new();
        for setting in &self.settings {
            let parsed = parse_assignment(Source::new("--set", setting), &mut findings);
            if let Some(tree) = findings.keep(parsed) {
                layers.add_tree(tree.clone(), &mut findings);
                settings.push(tree);
            }
        }
        let game = findings.keep(layers.game(named_game));
        if game == Some(GameKind::World) && self.overlay.units.is_some() {
            return Err(Error::new(
                "the game world has no units",
                "give a table of creatures with `--rules`",
            ));
        }
        // With a layer missing, most further faults would be false.
        let Some(game) = game.filter(|_| !findings.has_errors()) else {
            return findings.conclude(None).map(|found| found.0);
        };
        let files = std::mem::take(&mut layers.files);
        let (root, notes) = flatten(layers, game, &mut findings);
        settings.iter().for_each(|setting| warn_of_misplaced_settings(game, &root, setting, &mut findings));
        let files = Files { read: files.into(), notes: notes.into(), attackers: None, map: None };
        Ok(Merged { game, root, findings, files })
    }

    fn add_origin(&self, layers: &mut Layers, findings: &mut Findings) -> Result<(), Diagnostic> {
        let source = |text: &String| {
            if text.len() as u64 > limits::SCENARIO_BYTES {
                let message =
                    format!("this scenario is past the size limit of {} MiB", limits::SCENARIO_BYTES >> 20);
                return Err(Diagnostic::error(
                    message,
                    "keep long lists of attackers in a file of their own",
                ));
            }
            Ok(Source { first_line: self.label.1, ..Source::of_file(&self.label.0, text.clone()) }
                .kept_in(&self.storage))
        };
        let tree = match &self.origin {
            Origin::Path(path) => {
                return layers.add_path(&Folder::root_of(&self.storage), path, false, findings);
            }
            Origin::Toml(text) => parse_toml(source(text)?, findings),
            Origin::Json(text) => parse_json(source(text)?, findings),
            Origin::Typed(..) => None,
        };
        tree.into_iter().for_each(|tree| layers.add_tree(tree, findings));
        Ok(())
    }
}

impl OverlayCache {
    /// Has the builder take its rules files and table of units from here.
    pub fn attach(&self, mut builder: ScenarioBuilder) -> ScenarioBuilder {
        builder.overlay.cache = Some(self.clone());
        builder
    }
}
