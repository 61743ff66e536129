//! Gives every stat, ability and kind of unit a number, so that a battle touches no string.

use indexmap::IndexMap;

use super::StatRules;
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Key, Node};
use crate::limits;
use crate::model::Name;
use crate::text::{fold, suggest};

/// A position in a unit's row of numbers.
pub(crate) type Column = usize;

/// A unit's name, a base's name or a tag: what `is` tests.
pub(crate) type Kind = usize;

pub(crate) const FULL_HEALTH: Column = 0;
/// The attack; with dice, the bonus to each roll.
pub(crate) const ATTACK: Column = 1;
pub(crate) const DEFENSE: Column = 2;
/// Holds a `Style`.
pub(crate) const STYLE: Column = 3;

/// How a unit attacks.
pub(crate) struct Style;

impl Style {
    pub const NEVER: i32 = 0;
    pub const FLAT: i32 = 1;
    pub const DICE: i32 = 2;
}

/// The built-in formation and abilities test for these, even in a roster that has no such units.
const NAMED_BY_BUILT_IN_RULES: [&str; 4] = ["Healer", "Lancer", "Warlord", "Wizard"];

/// Words of the language, and keys of a unit or a weapon.
const RESERVED: [&str; 37] = [
    "health",
    "fullhealth",
    "attack",
    "defense",
    "wounds",
    "place",
    "alive",
    "roll",
    "value",
    "amount",
    "self",
    "source",
    "victim",
    "target",
    "allies",
    "enemies",
    "army",
    "everyone",
    "ahead",
    "behind",
    "adjacent",
    "and",
    "or",
    "not",
    "is",
    "true",
    "false",
    "about",
    "base",
    "cost",
    "tags",
    "limit",
    "holds",
    "formation",
    "grants",
    "name",
    "weapon",
];

#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// By folded name, in column order. The key of `STYLE` is one that no name folds to.
    columns: IndexMap<String, Name>,
    /// By column.
    rules: Vec<StatRules>,
    /// The columns from here to `first_phase` are abilities.
    pub first_ability: Column,
    /// Each phase has a column, by which its `do` is known. Like `STYLE`, it has a key that nobody can write.
    pub first_phase: Column,
    /// Each terrain has one too, for what it grants. From here on, columns count only on a map.
    pub first_terrain: Column,
    /// The columns of `move` and `reach`. They are the last two, unless the rules have their own of these names.
    pub movement: Column,
    pub reach: Column,
    /// Whether battles are played in phases, be they the rules' own or a mode's.
    pub is_in_phases: bool,
    /// The letter and the name of each, folded.
    terrains: Vec<[String; 2]>,
    kinds: IndexMap<String, Name>,
    /// The top-level keys of a scenario, which are easily put into a unit's table by mistake.
    scenario_keys: Vec<&'static str>,
}

impl Vocabulary {
    pub fn new(root: &Node, scenario_keys: &[Key], is_in_phases: bool, findings: &mut Findings) -> Self {
        let fixed = [("fullhealth", "full_health"), ("attack", "attack"), ("defense", "defense"), (" ", "")];
        let columns = fixed.into_iter().map(|(key, name)| (key.to_owned(), name.into())).collect();
        let scenario_keys = scenario_keys.iter().map(|key| key.name).collect();
        let mut vocabulary = Self {
            columns,
            rules: vec![StatRules::USUAL; STYLE + 1],
            first_ability: 0,
            first_phase: 0,
            first_terrain: 0,
            movement: 0,
            reach: 0,
            terrains: Vec::new(),
            is_in_phases,
            kinds: IndexMap::new(),
            scenario_keys,
        };
        vocabulary.declare(root, "stats", findings);
        vocabulary.first_ability = vocabulary.columns.len();
        vocabulary.declare(root, "abilities", findings);
        vocabulary.first_phase = vocabulary.columns.len();
        for phase in root.get("flow").into_iter().flat_map(|flow| flow.section("phases")).take(limits::PHASES)
        {
            vocabulary.columns.insert(format!(" {}", fold(&phase.key)), phase.key.as_str().into());
            vocabulary.rules.push(StatRules::USUAL);
        }
        vocabulary.declare_words_of_map(root);
        for unit in root.section("units") {
            let tags = unit.node.list("tags").iter().filter_map(Node::as_text).flat_map(split_tags);
            for name in tags.chain([unit.key.as_str()]) {
                vocabulary.kinds.entry(fold(name)).or_insert_with(|| name.into());
            }
        }
        for name in NAMED_BY_BUILT_IN_RULES {
            vocabulary.kinds.entry(fold(name)).or_insert_with(|| name.into());
        }
        vocabulary
    }

    fn declare(&mut self, root: &Node, section: &str, findings: &mut Findings) {
        for (index, entry) in root.section(section).enumerate() {
            let key = fold(&entry.key);
            if index == limits::ABILITIES {
                let message = format!("`{section}` is past the limit of {} entries", limits::ABILITIES);
                return findings.add(entry.place.error(message, "define fewer"));
            } else if let Some(column) = capped_column(entry).filter(|_| section == "stats") {
                self.rules[column] = StatRules::read(entry, findings);
            } else if RESERVED.contains(&key.as_str()) || self.columns.contains_key(&key) {
                findings
                    .add(entry.place.error(format!("the name `{}` is taken", entry.key), "choose another"));
            } else {
                self.columns.insert(key, entry.key.as_str().into());
                self.rules.push(StatRules::read(entry, findings));
            }
        }
    }

    fn declare_words_of_map(&mut self, root: &Node) {
        self.first_terrain = self.columns.len();
        let terrains = root.get("field").into_iter().flat_map(|field| field.section("terrain"));
        for terrain in terrains.take(limits::TERRAINS) {
            let name = terrain.node.text("name").unwrap_or(&terrain.key);
            self.terrains.push([fold(&terrain.key), fold(name)]);
            self.columns.insert(format!("  {}", fold(&terrain.key)), name.into());
        }
        [self.movement, self.reach] = ["move", "reach"].map(|name| {
            let column = self.columns.entry(name.to_owned());
            let index = column.index();
            column.or_insert_with(|| name.into());
            index
        });
        self.rules.resize(self.columns.len(), StatRules::USUAL);
        if root.text("mode") == Some("field") {
            for column in [self.movement, self.reach] {
                let rules = &mut self.rules[column];
                rules.default = rules.default.or(Some(1.clamp(rules.least, rules.most.max(rules.least))));
            }
        }
    }

    /// The terrains that have a letter or a name, a bit for each.
    pub fn terrains_named(&self, name: &str) -> Result<u64, String> {
        let named = self.terrains.iter().enumerate().filter(|(_, words)| words.contains(&fold(name)));
        match named.fold(0, |set, (at, _)| set | 1 << at) {
            0 if self.terrains.is_empty() => Err("define it under `[field.terrain]`".into()),
            0 => {
                let as_one_word = |at| self.name(self.first_terrain + at).replace([' ', '-'], "_");
                let words: Vec<String> = (0..self.terrains.len()).map(as_one_word).collect();
                Err(suggest(name, words.iter().map(String::as_str)))
            }
            set => Ok(set),
        }
    }

    pub fn rules(&self, column: Column) -> &StatRules {
        &self.rules[column]
    }

    /// The stats and abilities that every unit has unless it says otherwise.
    pub fn defaults(&self) -> impl Iterator<Item = (Column, i64)> {
        self.rules.iter().enumerate().filter_map(|(column, rules)| Some((column, rules.default?)))
    }

    /// The position of the phase that a node names. `None` if the node is faulty.
    pub fn phase(&self, name: &Node) -> Result<Option<usize>, Diagnostic> {
        let Some(typed) = name.as_text() else { return Ok(None) };
        let names = (self.first_phase..self.first_terrain).map(|column| &**self.name(column));
        match names.clone().position(|name| fold(name) == fold(typed)) {
            Some(position) => Ok(Some(position)),
            None if self.first_phase == self.first_terrain => Err(name.place.error(
                "these rules have no phases of their own",
                "define them under `[flow.phases]`, or remove `during`",
            )),
            None => Err(name.place.error(format!("unknown phase `{typed}`"), suggest(typed, names))),
        }
    }

    /// How many columns have names.
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    pub fn column(&self, name: &str) -> Option<Column> {
        self.columns.get_index_of(&fold(name))
    }

    /// `defence` means `defense`, unless it is a name of the user's own.
    pub fn respelt<'a>(&self, name: &'a str) -> &'a str {
        if fold(name) == "defence" && self.column(name).is_none() { "defense" } else { name }
    }

    pub fn ability(&self, name: &str) -> Option<Column> {
        self.column(name).filter(|column| (self.first_ability..self.first_phase).contains(column))
    }

    pub fn name(&self, column: Column) -> &Name {
        &self.columns[column]
    }

    /// The remedy for an unknown stat. `also` are other words that would do in its place.
    pub fn suggest_stat<'a>(&'a self, typed: &str, also: impl IntoIterator<Item = &'a str>) -> String {
        let names = self
            .columns
            .values()
            .take(self.first_phase)
            .skip(ATTACK)
            .map(|name| &**name)
            .filter(|name| !name.is_empty());
        let mut known: indexmap::IndexSet<&str> = also.into_iter().collect();
        known.extend(names);
        if self.scenario_keys.contains(&typed) {
            return "if it is a key of the scenario, move it above the first `[table]`".into();
        }
        match crate::text::closest(typed, known) {
            Some(name) => format!("did you mean `{name}`?"),
            None => {
                "define it under `[abilities]` or `[stats]`; `warmath rules armies` shows the built-in ones"
                    .into()
            }
        }
    }

    pub fn kind(&self, name: &str) -> Result<Kind, String> {
        let found = self.kinds.get_index_of(&fold(name));
        found.ok_or_else(|| suggest(name, self.kinds()))
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.values().map(|name| &**name)
    }
}

/// The built-in stat that an entry of `[stats]` gives a `cap`, which is all that can be said of one.
fn capped_column(entry: &Entry) -> Option<Column> {
    let column = ["health", "attack", "defense"].iter().position(|name| *name == fold(&entry.key))?;
    let is_allowed = |key: &Entry| ["about", "cap"].contains(&fold(&key.key).as_str());
    (entry.node.whole("cap").is_some_and(|cap| cap > 0) && entry.node.entries().all(is_allowed))
        .then_some(column)
}

/// A spreadsheet cell holds all of a unit's tags.
pub(crate) fn split_tags(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty())
}
