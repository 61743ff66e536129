//! Adds, renames and pastes the rows of a sheet.

use super::document::{Document, is_own, path};
use super::import::{leaves_of, with_table};
use super::sheets::UNINHERITED;
use crate::games::armies::lineup::{renamed, written_name};
use crate::input::diagnostic::Error;
use crate::input::document::{Input, KeyPath, Node, Value, to_json};
use crate::map::{RESERVED_LETTERS, letters_of};
use crate::text::{capitalised, counted, fold, key_for};

/// Text under these keys has names within it.
const LINE_UPS: [&str; 5] = ["a", "b", "armies", "summon", "attackers"];
/// That under these is one name.
const REFERENCES: [&str; 8] = ["base", "pool", "holds", "weapons", "order", "from", "creature", "item"];

impl Document<'_> {
    /// It starts as a copy of the first, so that it is sound under any rules.
    pub(super) fn with_new_row(&self, section: &[String]) -> Result<String, Error> {
        let noun =
            self.sections().into_iter().find(|known| known.0 == section).map_or("row", |known| known.1);
        let is_free = |name: &String| self.get(section).is_none_or(|table| table.get(name).is_none());
        let name = if noun == "terrain" {
            let letters = ('a'..='z').chain('0'..='9').filter(|letter| !RESERVED_LETTERS.contains(letter));
            letters.map(String::from).find(is_free)
        } else {
            (1..).map(|number| format!("{} {number}", capitalised(noun))).find(is_free)
        };
        let name = name.ok_or_else(|| Error::new("every letter is taken", "remove a terrain first"))?;
        let mut figures = match self.families(section).into_iter().next() {
            Some(first) if noun != "terrain" => to_json(&first.merged),
            _ if noun == "unit" => serde_json::json!({ "health": 10 }),
            _ if noun == "terrain" => serde_json::json!({ "cost": 2 }),
            _ => serde_json::json!({ "cost": 1 }),
        };
        let is_kept = |key: &String| {
            !UNINHERITED.contains(&&**key) && !["limit", "formation", "area"].contains(&&**key)
        };
        figures.as_object_mut().into_iter().for_each(|figures| figures.retain(|key, _| is_kept(key)));
        Ok(self.rewrite()?.set(leaves_of(&figures, None, [section, &[name]].concat()))?.text())
    }

    /// `changed`, whose new units have joined its pool, and whose removed ones have left it. In an army such a unit is
    /// an error, which shows what else to change.
    pub(super) fn with_pool_in_step(&self, changed: &str) -> Result<String, Error> {
        if !self.root.get("pool").is_some_and(|pool| is_own(&pool.place)) {
            return Ok(changed.to_owned());
        }
        let after = Document::read(changed)?;
        let (had, has) = (self.names("units"), after.names("units"));
        let is_gone = |unit: &Node| {
            unit.as_text().map(fold).is_some_and(|unit| had.contains_key(&unit) && !has.contains_key(&unit))
        };
        let gone = after.root.list("pool").iter().enumerate().filter(|(_, unit)| is_gone(unit));
        let rewrite = after
            .rewrite()?
            .remove(&gone.map(|(at, _)| path(&["pool", &at.to_string()])).collect::<Vec<_>>())?;
        let new: Vec<_> =
            has.iter().filter(|(key, _)| !had.contains_key(*key)).map(|(_, name)| name.into()).collect();
        Ok(if new.is_empty() { rewrite } else { rewrite.push(&path(&["pool"]), new)? }.text())
    }

    /// Armies, pools and bases follow.
    pub(super) fn with_renamed(&self, section: &[String], old: &str, new: &str) -> Result<String, Error> {
        let (table, new) = (self.get(section), new.trim());
        if !table.and_then(|table| table.entry(old)).is_some_and(self.defines(&section[section.len() - 1])) {
            let help = format!("add a row, and make `{old}` its base");
            return Err(Error::new(format!("`{old}` is built in, and keeps its name"), help));
        }
        if fold(new).is_empty() {
            return Err(Error::new("a row needs a name", "type one, or remove the row"));
        }
        if fold(new) != fold(old) && table.is_some_and(|table| table.get(new).is_some()) {
            return Err(Error::new(format!("there is a `{new}` already"), "choose another name"));
        }
        let mut names = self.names(&section[0]);
        names.insert(fold(new), new.to_owned());
        let in_army = if section[0] == "classes" { new.to_owned() } else { written_name(new, &names) };
        names.insert(fold(old), old.to_owned());
        let follows = |path: &KeyPath, text: &str| {
            let key = fold(path.iter().rfind(|part| part.parse::<usize>().is_err())?);
            if LINE_UPS.contains(&&*key) || fold(&path[0]) == "armies" {
                return Some(renamed(text, &names, old, &in_army)).filter(|changed| changed != text);
            }
            let is_of_section = key != "base" || fold(&path[0]) == section[0];
            (REFERENCES.contains(&&*key) && is_of_section && fold(text) == fold(old)).then(|| new.to_owned())
        };
        let mut texts = Vec::new();
        own_texts(&self.root, Vec::new(), &mut texts);
        let mut values: Vec<_> = texts
            .into_iter()
            .filter_map(|(path, text)| Some((path.clone(), follows(&path, text)?.into())))
            .collect();
        if let Some(map) = self.get(&["field", "map"]).filter(|_| section[0] == "field") {
            let line = |row: Vec<char>| String::from_iter(row).replace(old, new) + "\n";
            values = vec![(
                path(&["field", "map"]),
                letters_of(map).into_iter().map(line).collect::<String>().into(),
            )];
        }
        Ok(self.rewrite()?.set(values)?.rename(section, old, new)?.text())
    }

    /// `rows` and `columns` are those from the cell that is pasted into. The column of names has an empty path.
    pub(super) fn with_pasted(
        &self,
        section: &[String],
        rows: &[String],
        columns: &[KeyPath],
        text: &str,
    ) -> Result<String, Error> {
        let block: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
        let has_names = columns.first().is_some_and(Vec::is_empty);
        let is_heading = |cell: &&str| key_for(cell).is_some() || ["weapon", "cost"].contains(&&*fold(cell));
        let is_header = |line: &str| line.split(['\t', ',', ';']).filter(is_heading).count() > 1;
        if text.lines().take(3).any(is_header) {
            return Ok(with_table(self, &Input::in_memory("the pasted table.csv", text.as_bytes()))?.0);
        }
        let width = block.iter().map(Vec::len).max().unwrap_or(0);
        if width > columns.len() || !has_names && block.len() > rows.len() {
            let size =
                [(block.len(), "row"), (width, "column")].map(|(count, noun)| counted(count as u64, noun));
            let help = "paste it further up or left; a table with a header row fits anywhere";
            return Err(Error::new(
                format!("a block of {} and {} does not fit here", size[0], size[1]),
                help,
            ));
        }
        let mut cells = Vec::new();
        for (at, row) in block.iter().enumerate() {
            let name = if has_names { row[0].trim() } else { &rows[at] };
            for (column, text) in
                columns.iter().zip(row).skip(usize::from(has_names)).filter(|_| !name.is_empty())
            {
                cells.push(([section, &path(&[name]), column].concat(), *text));
            }
        }
        self.with_cells(cells)
    }
}

fn own_texts<'a>(node: &'a Node, path: KeyPath, found: &mut Vec<(KeyPath, &'a str)>) {
    let under = |part: String| [&path[..], &[part]].concat();
    match &node.value {
        Value::Text(text) if is_own(&node.place) => found.push((path, text)),
        Value::List(items) => {
            items.iter().enumerate().for_each(|(at, item)| own_texts(item, under(at.to_string()), found))
        }
        _ => node.entries().for_each(|entry| own_texts(&entry.node, under(entry.key.clone()), found)),
    }
}
