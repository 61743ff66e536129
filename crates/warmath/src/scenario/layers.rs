//! Reads a scenario and the files that it names, each as a layer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::flatten::BUILT_IN;
use super::sheet_file::SheetFile;
use super::unit_table::{self, Choice, OwnStat, UnitTable};
use super::{Example, GameKind, Pack, form};
use crate::games::armies::form::COLUMNS;
use crate::games::club::names_a_class;
use crate::input::diagnostic::{Diagnostic, Findings, Folder, Place, Source, Storage};
use crate::input::document::sheet::{is_spreadsheet, read_sheets, record_sheets};
use crate::input::document::{Entry, Input, Node, Shape, Value, parse_json, parse_toml, validate};
use crate::limits;
use crate::stamp::FORMAT;
use crate::text::{SYNONYMS, closest, fold, suggest};

/// A built-in example or pack that serves as a rules file gives its rules, and keeps its own battle to itself.
const BATTLE_KEYS: [&str; 6] = ["a", "b", "armies", "attackers", "about", "seed"];

#[derive(Debug, Clone)]
pub(super) enum Layer {
    Tree(Node),
    Sheets(Arc<SheetFile>),
    Units(UnitTable),
}

/// Lowest first.
#[derive(Debug, Clone, Default)]
pub(super) struct Layers {
    pub layers: Vec<Layer>,
    /// The files being read, outermost first: each one's identity and name.
    reading: Vec<(PathBuf, String)>,
    /// Every file so far.
    pub files: Vec<PathBuf>,
}

impl Layers {
    /// Adds a file, or the example, pack or game of that name if there is no such file.
    pub fn add_path(
        &mut self,
        folder: &Folder,
        written: &Path,
        is_rules: bool,
        findings: &mut Findings,
    ) -> Result<(), Diagnostic> {
        let path = folder.path.join(written);
        let is_file = folder.storage.is_file(&path);
        if !is_file && let Some(source) = written.to_str().and_then(built_in_source) {
            let mut tree = parse_toml(source, findings).expect("examples and packs are TOML");
            BATTLE_KEYS.iter().filter(|_| is_rules).for_each(|key| drop(tree.remove(key)));
            self.add_tree(tree, findings);
            return Ok(());
        }
        if !is_file
            && !is_rules
            && let Some(game) = written.to_str().and_then(|name| name.parse::<GameKind>().ok())
        {
            self.layers.push(Layer::Tree(game.defaults()));
            return Ok(());
        }
        if folder.storage.is_not_on_disk(&path) {
            let typed = written.to_string_lossy();
            if let Some(pack) = Pack::find(&format!("std/{typed}")) {
                let message = format!("there is no file `{}`", path.display());
                return Err(Diagnostic::error(message, format!("did you mean the pack `{}`?", pack.name())));
            }
            if typed.starts_with("std/") {
                let help = suggest(&typed, Pack::all().iter().map(Pack::name));
                return Err(Diagnostic::error(format!("there is no file or pack `{typed}`"), help));
            }
            let names = Example::all().iter().map(Example::name);
            let help = match closest(&typed, names) {
                Some(name) => format!("did you mean the example `{name}`?"),
                None if typed.contains(char::is_control) => {
                    "a backslash begins an escape; use / in a path".to_owned()
                }
                None if !is_rules && written.extension().is_none() => {
                    "give a file, two armies in quotes, or a name from `warmath examples`".to_owned()
                }
                None => "check the path; `warmath examples` lists the built-in scenarios".to_owned(),
            };
            return Err(Diagnostic::error(format!("there is no file or example `{}`", path.display()), help));
        }
        self.enter(&folder.storage, &path)?;
        let added = self.add_file(&Input::kept_in(&folder.storage, path), is_rules, findings);
        self.reading.pop();
        added
    }

    fn enter(&mut self, storage: &Storage, path: &Path) -> Result<(), Diagnostic> {
        let (identity, name) = (storage.identity(path), path.display().to_string());
        if let Some(start) = self.reading.iter().position(|open| open.0 == identity) {
            let cycle: Vec<&str> =
                self.reading[start..].iter().map(|open| open.1.as_str()).chain([name.as_str()]).collect();
            let message = format!("`rules` files go round in a cycle: {}", cycle.join(" -> "));
            return Err(Diagnostic::error(message, "remove one of them from the other's `rules`"));
        }
        self.count_file(path)?;
        self.reading.push((identity, name));
        Ok(())
    }

    fn count_file(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.files.push(path.to_owned());
        if self.files.len() > limits::RULES_FILES || self.reading.len() > limits::NESTING {
            let message = format!(
                "this is past the limit of {} rules files, {} deep",
                limits::RULES_FILES,
                limits::NESTING
            );
            return Err(Diagnostic::error(message, "join some of them"));
        }
        Ok(())
    }

    /// Adds a file of rules or a scenario, whose format its extension tells.
    pub fn add_file(
        &mut self,
        input: &Input,
        is_rules: bool,
        findings: &mut Findings,
    ) -> Result<(), Diagnostic> {
        let (path, extension) = (input.path.display(), input.extension());
        if is_spreadsheet(input) {
            match read_sheets(input, findings) {
                Err(_) if !is_rules && input.text().is_ok_and(|source| has_attackers(&source.text)) => {
                    self.add_attackers(input)
                }
                sheets => self.layers.push(Layer::Sheets(SheetFile::new(sheets?))),
            }
            return Ok(());
        }
        if extension == "replay" {
            let message = format!("`{path}` is a saved battle, and no scenario");
            return Err(Diagnostic::error(message, "open it with `warmath replay FILE`"));
        }
        let source = input.text()?;
        // No TOML document begins with a brace.
        let is_json = extension == "json" || source.text.trim_start().starts_with('{');
        if !is_json && extension != "toml" && lacks_keys(&source.text) {
            // Standard input cannot be read a second time.
            if !is_rules && input.storage.is_file(&input.path) && has_attackers(&source.text) {
                self.add_attackers(input);
                return Ok(());
            }
            let help = "a scenario is TOML or JSON, and a table of units is named .csv, .tsv or .xlsx; \
                for attackers of your own classes, give `club --set attackers=FILE` as the scenario";
            return Err(Diagnostic::error(format!("`{path}` is no scenario"), help));
        }
        match if is_json { parse_json(source, findings) } else { parse_toml(source, findings) } {
            Some(list) if is_rules && matches!(list.value, Value::List(_)) => {
                self.layers.push(Layer::Sheets(SheetFile::new(record_sheets(input, &list, findings)?)));
            }
            Some(tree) => self.add_tree(tree, findings),
            None => {}
        }
        Ok(())
    }

    /// An attacker file stands for the club with those attackers.
    fn add_attackers(&mut self, input: &Input) {
        let mut tree = typed("game", Source::new("attacker file", "club"));
        let path = Source::new("attacker file", input.path.to_string_lossy());
        tree.merge(typed("attackers", path.kept_in(&input.storage)));
        self.layers.push(Layer::Tree(tree));
    }

    /// Adds a table that takes the place of all units below `position`. `own` are as `own_stats` gives them.
    pub fn insert_units(
        &mut self,
        position: usize,
        input: &Input,
        choices: &[Choice],
        own: Option<&[OwnStat]>,
        findings: &mut Findings,
    ) -> Result<(), Diagnostic> {
        if input.content.is_none() {
            self.count_file(&input.path)?;
        }
        if let Some(table) = unit_table::read(input, choices, own, findings)? {
            self.layers.insert(position, Layer::Units(table));
        }
        Ok(())
    }

    /// Takes the keys `units = "FILE"` and `columns` out of a tree, and adds that table at `position`.
    fn add_named_units(&mut self, position: usize, tree: &mut Node, findings: &mut Findings) {
        let Some(written) = tree.text("units").map(PathBuf::from) else {
            if let Some(entry) = tree.entry("columns") {
                let help = "put it beside `units = \"FILE\"`, or use `--column` with `--units`";
                findings.add(entry.place.error("`columns` has no table to choose from", help));
            }
            return;
        };
        let Some(Node { place, .. }) = tree.remove("units") else { return };
        let mut columns = tree.remove("columns");
        columns.iter_mut().for_each(|columns| validate(columns, "columns", &COLUMNS, findings));
        let choice = |entry: &Entry| {
            let header = entry.node.as_text()?.to_owned();
            Some(Choice { stat: entry.key.clone(), header, place: entry.place.clone() })
        };
        let choices: Vec<Choice> = columns.iter().flat_map(Node::entries).filter_map(choice).collect();
        let own = own_stats(self.trees().chain([&*tree]));
        let folder = &place.source.folder;
        let input = Input::kept_in(&folder.storage, folder.path.join(written));
        let added = self.insert_units(position, &input, &choices, own.as_deref(), findings);
        findings.keep(added.map_err(|fault| fault.or_at(&place)));
    }

    /// Lays others on top.
    pub fn append(&mut self, others: Self) {
        self.layers.extend(others.layers);
        self.files.extend(others.files);
    }

    /// Adds the files that a tree names, and then the tree.
    pub fn add_tree(&mut self, mut tree: Node, findings: &mut Findings) {
        if !matches!(tree.value, Value::Table(_)) {
            let help = "give a table of keys; `--units` reads a list of units";
            return findings.add(tree.place.error(format!("a scenario cannot be {}", tree.describe()), help));
        }
        if let Some(format) =
            tree.get("format").filter(|format| format.as_whole().is_some_and(|format| format > FORMAT.into()))
        {
            let message =
                format!("this file has format {}, and this Warmath reads up to {FORMAT}", format.describe());
            return findings.add(format.place.error(message, "use a newer Warmath"));
        }
        // The key by which editors find the schema of a JSON file.
        tree.remove("$schema");
        let below_rules = self.layers.len();
        if let Some(mut rules) = tree.remove("rules") {
            validate(&mut rules, "rules", &Shape::List(&Shape::Text), findings);
            for (item, written) in rules.items().iter().filter_map(|item| Some((item, item.as_text()?))) {
                let added = self.add_path(&item.place.source.folder, Path::new(written), true, findings);
                findings.keep(added.map_err(|fault| fault.or_at(&item.place)));
            }
        }
        // The table lies below the rules, and is read after them, since they may say what its columns are.
        self.add_named_units(below_rules, &mut tree, findings);
        self.layers.push(Layer::Tree(tree));
    }

    pub fn trees(&self) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::Tree(tree) | Layer::Units(UnitTable { tree, .. }) => Some(tree),
            Layer::Sheets(_) => None,
        })
    }

    /// The game that the layers name; failing that, the one that knows most of their keys.
    pub fn game(&self, wanted: Option<GameKind>) -> Result<GameKind, Diagnostic> {
        let mut game = wanted;
        for node in self.trees().rev().filter_map(|tree| tree.get("game")) {
            let parsed = node.as_text().unwrap_or(&node.describe()).parse::<GameKind>();
            let named = parsed.map_err(|error| error.diagnostics()[0].clone().at(&node.place))?;
            let chosen = *game.get_or_insert(named);
            if chosen != named {
                return Err(node.place.error(
                    format!("this is for the game {named}, and {chosen} is being played"),
                    "use files of one game",
                ));
            }
        }
        let unknown_keys = |game: &GameKind| {
            let is_known =
                |key: &str| form::shape(*game).keys().iter().any(|known| fold(known.name) == fold(key));
            self.trees().flat_map(Node::entries).filter(|entry| !is_known(&entry.key)).count()
        };
        Ok(game.or(GameKind::ALL.into_iter().min_by_key(unknown_keys)).unwrap_or(GameKind::Armies))
    }
}

/// Whether the last of these to say so has `built_in = false`.
pub(super) fn starts_from_nothing<'a>(trees: impl DoubleEndedIterator<Item = &'a Node>) -> bool {
    trees.rev().find_map(|tree| tree.get(BUILT_IN).map(|_| !tree.flag(BUILT_IN))).unwrap_or(false)
}

/// What a table's columns may be, under rules that start from nothing. `None` under any others.
pub(super) fn own_stats<'a>(
    trees: impl DoubleEndedIterator<Item = &'a Node> + Clone,
) -> Option<Vec<OwnStat>> {
    if !starts_from_nothing(trees.clone()) {
        return None;
    }
    let own = |name: &str| OwnStat { name: name.to_owned(), may_be_dice: false };
    let mut stats = IndexMap::from([("tags".to_owned(), own("tags"))]);
    for entry in trees.flat_map(|tree| tree.section("stats").chain(tree.section("abilities"))) {
        stats.entry(fold(&entry.key)).or_insert_with(|| own(&entry.key)).may_be_dice |=
            entry.node.flag("dice");
    }
    stats.retain(|key, _| SYNONYMS.iter().all(|usual| usual.0 != key));
    Some(stats.into_values().collect())
}

/// A key whose value is the text of a source, as it stands.
pub(super) fn typed(key: &str, source: Source) -> Node {
    let place = Place::whole(source);
    Node { value: Value::Text(place.text().to_owned()), place: place.clone() }.under(key, &place)
}

fn has_attackers(text: &str) -> bool {
    let club = GameKind::Club.defaults();
    names_a_class(text, |name| club.get("classes").is_some_and(|classes| classes.get(name).is_some()))
}

fn built_in_source(name: &str) -> Option<Source> {
    let example = Example::find(name).map(|example| Source::built_in(example.name(), example.text()));
    example.or_else(|| Pack::find(name).map(|pack| Source::built_in(pack.name(), pack.text())))
}

/// Whether it holds more than comments, and yet nothing that could be a TOML key.
fn lacks_keys(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.clone().next().is_some()
        && !lines.any(|line| line.starts_with('[') || line.replace(">=", "").replace("<=", "").contains('='))
}
