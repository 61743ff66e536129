//! Reads figures in brackets: a unit's `(attack=8)`, and `Weapon(20, 5, 2, -60, -1)`.

use super::{Parser, Squad};
use crate::games::armies::definitions::{Weapon, warn_of_percent_sign};
use crate::games::armies::form::{UNIT, WEAPON};
use crate::games::armies::lineup::names::{SEPARATORS, known_name};
use crate::input::cursor::{Cursor, Slip};
use crate::input::document::{Entry, Node, Shape, Value, validate};
use crate::rules::Vocabulary;
use crate::text::fold;

/// What a weapon's figures are when they have no names.
const POSITIONS: [&str; 5] = ["health", "attack", "defense", "vampirism", "heal_power"];
/// Keys that only a weapon under `[weapons]` has.
const LISTED_KEYS: [&str; 4] = ["about", "base", "cost", "grants"];
pub(super) const WEAPON_EXAMPLE: &str = "write `Weapon(health, attack, defense, vampirism, heal_power)` in figures, or name some: `Weapon(attack=5)`";

impl Parser<'_> {
    pub(super) fn overrides(&mut self, squad: &mut Squad) -> Result<(), Slip> {
        self.cursor.eat("(");
        let mut entries = Vec::new();
        while !self.cursor.eat(")") {
            entries.push(self.assignment("write overrides like `Knight(attack=8, wounds=10)`")?);
        }
        self.allowance.change(squad, entries.len(), 0).map_err(|overdrawn| self.overdrawn(overdrawn))?;
        let table = self.table(entries, "unit", &UNIT);
        squad.each_recruit(&mut |recruit| {
            for entry in table.entries() {
                let outcome = recruit.figures.set(entry, &self.rules.vocabulary, self.findings);
                let is_set = self.findings.keep(outcome).is_some();
                self.is_sound &= is_set && !entry.node.is_faulty();
            }
        });
        Ok(())
    }

    /// After a weapon of the user's that is named `Weapon`, named figures are the unit's, as after any other.
    pub(super) fn is_at_inline_weapon(&self) -> bool {
        let mut ahead = self.cursor;
        if !ahead.eat("Weapon") {
            return false;
        }
        let word_end = ahead.at;
        ahead.take_while(|letter| letter.is_whitespace() && !SEPARATORS.contains(&letter));
        if !ahead.rest().starts_with('(') {
            return false;
        }
        ahead.eat("(");
        let known = known_name(self.cursor.rest(), &self.rules.weapons);
        known.is_none_or(|(_, length)| {
            self.cursor.at + length == word_end && ahead.peek() != Some(')') && take_key(&mut ahead).is_none()
        })
    }

    /// Figures without names come first, and those left out are 0.
    pub(super) fn inline_weapon(&mut self) -> Result<Weapon, Slip> {
        let start = self.cursor.skip_space();
        self.cursor.eat("Weapon");
        self.cursor.eat("(");
        let mut entries = Vec::new();
        for key in POSITIONS {
            if !self.is_at_unnamed_figure() {
                break;
            }
            let node = self.figure(key);
            entries.push(Entry { key: key.to_owned(), place: node.place.clone(), node });
        }
        while !self.cursor.eat(")") {
            let at = self.cursor.skip_space();
            if self.is_at_unnamed_figure() {
                return Err(self
                    .cursor
                    .slip("only the first five figures can go without a name", WEAPON_EXAMPLE));
            }
            let entry = self.assignment(WEAPON_EXAMPLE)?;
            if LISTED_KEYS.contains(&fold(&entry.key).as_str()) {
                let message = format!("`{}` cannot be set in `Weapon(...)`", entry.key);
                return Err(Slip::new(
                    at..at + entry.key.len(),
                    message,
                    "define the weapon under `[weapons]`",
                ));
            }
            entries.push(entry);
        }
        self.allowance.entry(self.rules, entries.len()).map_err(|overdrawn| self.overdrawn(overdrawn))?;
        let table = self.table(entries, "weapon", &WEAPON);
        let (place, vocabulary) = (self.place_of(start..self.cursor.at), &self.rules.vocabulary);
        let weapon = Weapon::of("Weapon", &place, &table, vocabulary, self.findings);
        self.is_sound &= !self.findings.has_errors();
        Ok(Weapon { name: spelling(&weapon, vocabulary).as_str().into(), ..weapon })
    }

    fn is_at_unnamed_figure(&self) -> bool {
        let mut ahead = self.cursor;
        if ahead.peek().is_none_or(|next| next == ')') {
            return false;
        }
        // Dice such as `5d10cs>=8` have an `=` of their own.
        take_key(&mut ahead).is_none_or(|key| is_dice(key) && self.rules.vocabulary.column(key).is_none())
    }

    fn table(&mut self, entries: Vec<Entry>, noun: &str, shape: &Shape) -> Node {
        let mut table = Node::table(entries, self.place.clone(), self.findings);
        validate(&mut table, noun, shape, self.findings);
        table
    }

    fn assignment(&mut self, help: &str) -> Result<Entry, Slip> {
        let start = self.cursor.skip_space();
        let Some(typed) = take_key(&mut self.cursor) else {
            return Err(self.cursor.expected("`stat=value` or `)`", help));
        };
        let key = self.rules.vocabulary.respelt(typed);
        Ok(Entry {
            key: key.to_owned(),
            place: self.place_of(start..start + typed.len()),
            node: self.figure(key),
        })
    }

    /// Takes the figure for `key`, and the comma after it.
    fn figure(&mut self, key: &str) -> Node {
        let (start, rest) = (self.cursor.skip_space(), self.cursor.rest());
        let mut depth = 0;
        // In quotes, a pick can have commas.
        let quoted = ['"', '\''].iter().find_map(|&quote| Some(rest.strip_prefix(quote)?.find(quote)? + 2));
        let length = quoted.filter(|_| fold(key) == "targets").or_else(|| {
            rest.find(|letter| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                depth < 0 || (SEPARATORS.contains(&letter) && (depth == 0 || letter != ','))
            })
        });
        let value = rest[..length.unwrap_or(rest.len())].trim_end();
        self.cursor.at += value.len();
        let place = self.place_of(start..self.cursor.at);
        let _ = self.cursor.eat(",") || self.cursor.eat(";");
        let percentage = value.strip_suffix('%').filter(|number| number.trim().parse::<f64>().is_ok());
        if let Some(number) = percentage.and_then(|number| number.trim().parse().ok()) {
            warn_of_percent_sign(self.rules, key, number, &place, self.findings);
        }
        Node { value: Value::Text(percentage.unwrap_or(value).trim_matches(['"', '\'']).to_owned()), place }
    }
}

/// Takes `key=` or `key:`.
fn take_key<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let key = cursor.take_while(|letter| !"=:,;()".contains(letter)).trim();
    (!key.is_empty() && (cursor.eat("=") || cursor.eat(":"))).then_some(key)
}

/// Whether it begins like a number or a die.
fn is_dice(text: &str) -> bool {
    text.strip_prefix(['d', 'D', '-', '+']).unwrap_or(text).starts_with(|next: char| next.is_ascii_digit())
}

/// The weapon as army text: its five figures, and then any others by name.
fn spelling(weapon: &Weapon, vocabulary: &Vocabulary) -> String {
    let columns = POSITIONS.map(|key| vocabulary.column(key));
    let change = |column: &Option<usize>| {
        weapon.modifiers.iter().find(|modifier| Some(modifier.0) == *column).map_or(0, |modifier| modifier.1)
    };
    let mut figures =
        vec![weapon.health.to_string(), weapon.attack.as_ref().map_or("0".to_owned(), ToString::to_string)];
    figures.extend(columns[2..].iter().map(|column| change(column).to_string()));
    let others = weapon.modifiers.iter().filter(|modifier| !columns.contains(&Some(modifier.0)));
    figures.extend(others.map(|&(column, change)| format!("{}={change}", vocabulary.name(column))));
    format!("Weapon({})", figures.join(", "))
}
