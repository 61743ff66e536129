//! Writes a scenario out with everything that it names worked in.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::{GameKind, Scenario, creature_sheet, map_file};
use crate::input::diagnostic::{Error, Folder};
use crate::input::document::to_json;
use crate::text::{fold, to_csv};

impl Scenario {
    /// The whole scenario as JSON: built-in rules, rules files and attackers included. It names no other file.
    ///
    /// ```
    /// let scenario = warmath::Scenario::load("fight-club")?;
    /// let copy = warmath::ScenarioBuilder::json(scenario.to_json()).build()?;
    /// assert_eq!(copy.play(1)?, scenario.play(1)?);
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        self.resolved().to_string()
    }

    /// The same as [`to_json`](Self::to_json), as TOML.
    pub fn to_toml(&self) -> String {
        toml::to_string(&self.resolved()).expect("a checked scenario has only what TOML can hold")
    }

    pub(crate) fn resolved(&self) -> Json {
        let mut root = to_json(&self.0.written);
        if let (Some((_, file)), Some(entry)) = (&self.0.files.attackers, self.0.written.entry("attackers")) {
            root[&entry.key] = Json::from([format!("{}\n", file.text().trim_end())]);
        }
        root
    }

    /// The units, or the creatures of a world, as a spreadsheet that can be read back as a rules file.
    ///
    /// ```
    /// let sheet = warmath::Scenario::load("armies")?.units_csv()?;
    /// assert!(sheet.starts_with("name,health,attack") && sheet.contains("Knight,50,7"));
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn units_csv(&self) -> Result<String, Error> {
        if self.game() == GameKind::World {
            return Ok(self.sheet(creature_sheet::SECTION, "name", "area", creature_sheet::cell));
        }
        self.armies("a spreadsheet of units")?;
        Ok(self.sheet("units", "name", "grants", cell))
    }

    /// The weapons, as a spreadsheet that can be read back as a rules file.
    pub fn weapons_csv(&self) -> Result<String, Error> {
        let none =
            || Error::new(format!("the game {} has no weapons", self.game()), "use the armies or club game");
        self.0
            .checked
            .get("weapons")
            .map(|_| self.sheet("weapons", "weapon", "grants", cell))
            .ok_or_else(none)
    }

    /// The table `inner` of a definition gets a column for each of its keys.
    fn sheet(&self, section: &str, heading: &str, inner: &str, cell: fn(&Json) -> String) -> String {
        let cells_of = |definition: &crate::input::document::Entry| -> Vec<(String, String)> {
            let own = definition
                .node
                .entries()
                .filter(|entry| fold(&entry.key) != inner)
                .map(|entry| (entry.key.to_lowercase(), entry));
            let within = definition
                .node
                .section(inner)
                .map(|entry| (format!("{inner}.{}", entry.key.to_lowercase()), entry));
            own.chain(within).map(|(heading, entry)| (heading, cell(&to_json(&entry.node)))).collect()
        };
        let definitions: Vec<_> =
            self.0.checked.section(section).map(|entry| (&entry.key, cells_of(entry))).collect();
        let mut headings: IndexSet<&str> = [heading].into();
        headings.extend(definitions.iter().flat_map(|(_, cells)| cells).map(|(heading, _)| heading.as_str()));
        let mut rows = vec![headings.iter().map(|&heading| heading.to_owned()).collect::<Vec<_>>()];
        for (name, cells) in &definitions {
            let cell = |heading: &&str| {
                cells.iter().find(|cell| cell.0 == *heading).map_or(String::new(), |cell| cell.1.clone())
            };
            rows.push([(*name).clone()].into_iter().chain(headings.iter().skip(1).map(cell)).collect());
        }
        to_csv(&rows)
    }
}

fn cell(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        Json::Bool(false) => "none".to_owned(),
        other => other.to_string(),
    }
}

/// Whether building a scenario would read a file. One that Warmath has written out never does.
pub(crate) fn names_a_file(scenario: &Json) -> bool {
    fn entries(table: &Json) -> impl Iterator<Item = (String, &Json)> {
        table.as_object().into_iter().flatten().map(|(key, value)| (fold(key), value))
    }
    let is_path =
        |map: &Json| map.as_str().and_then(|text| map_file::path(&Folder::default(), text)).is_some();
    entries(scenario).any(|(key, value)| match key.as_str() {
        "rules" => true,
        "attackers" => !value.is_array(),
        "units" => value.is_string(),
        "field" => entries(value).any(|(key, value)| key == "map" && is_path(value)),
        _ => false,
    })
}
