//! Reads army text: `2 Lancer + Sword, Knight(attack=8), 100 (Warrior, Healer)`.

use super::Recruit;
use super::allowance::{Allowance, Overdrawn};
use crate::armies::form::UNIT;
use crate::armies::rules::{Named, Rules};
use crate::cursor::{Cursor, Slip};
use crate::diagnostic::{Findings, Place};
use crate::document::{Entry, Node, Value, validate};
use crate::limits;
use crate::text::{brief, fold, grouped, is_filler, singulars, suggest};

const SEPARATORS: [char; 4] = [',', ';', '\n', '\r'];
const PUNCTUATION: [char; 6] = ['(', ')', '+', '*', '×', '"'];
const EXAMPLE: &str = "write entries like `2 Lancer + Sword` or `Knight(attack=8)`, with commas between them";

/// One entry of an army.
#[derive(Debug, Clone)]
pub(crate) struct Squad {
    pub count: u64,
    pub body: Body,
}

#[derive(Debug, Clone)]
pub(crate) enum Body {
    Unit(Recruit),
    Group(Vec<Squad>),
}

impl Squad {
    pub fn size(squads: &[Self]) -> u64 {
        let size = |squad: &Self| match &squad.body {
            Body::Unit(_) => squad.count,
            Body::Group(members) => squad.count.saturating_mul(Self::size(members)),
        };
        squads.iter().map(size).fold(0, u64::saturating_add)
    }

    fn each_recruit(&mut self, change: &mut impl FnMut(&mut Recruit)) {
        match &mut self.body {
            Body::Unit(recruit) => change(recruit),
            Body::Group(members) => members.iter_mut().for_each(|member| member.each_recruit(change)),
        }
    }
}

/// `None` if it has a fault. `entries` counts those of all the texts that make up one army.
pub(super) fn parse_army(
    rules: &Rules,
    text: &str,
    place: &Place,
    entries: &mut usize,
    allowance: &mut Allowance,
    findings: &mut Findings,
) -> Option<Vec<Squad>> {
    // Found once: searching the source for the text at each entry would be quadratic.
    let exact = Some(place.narrow(text, 0..text.len())).filter(|narrowed| narrowed.text() == text);
    let mut parser = Parser {
        rules,
        cursor: Cursor::new(text),
        place,
        exact,
        findings,
        entries,
        allowance,
        is_sound: true,
    };
    let squads = parser.list().and_then(|squads| match parser.cursor.peek() {
        None => Ok(squads),
        Some(_) => Err(parser.cursor.slip("this `)` closes nothing", "remove it")),
    });
    squads.map_err(|slip| parser.report(slip)).ok().filter(|_| parser.is_sound)
}

struct Parser<'a> {
    rules: &'a Rules,
    cursor: Cursor<'a>,
    place: &'a Place,
    /// The place of the text itself, if the source has it letter for letter.
    exact: Option<Place>,
    findings: &'a mut Findings,
    entries: &'a mut usize,
    allowance: &'a mut Allowance,
    is_sound: bool,
}

impl Parser<'_> {
    fn place_of(&self, span: std::ops::Range<usize>) -> Place {
        let shifted =
            |exact: &Place| exact.within(exact.span.start + span.start..exact.span.start + span.end);
        self.exact.as_ref().map_or_else(|| self.place.clone(), shifted)
    }

    fn report(&mut self, slip: Slip) {
        self.is_sound = false;
        self.findings.add(self.place_of(slip.span).error(slip.message, slip.help));
    }

    fn overdrawn(&self, overdrawn: Overdrawn) -> Slip {
        Slip::new(self.cursor.at..self.cursor.at, overdrawn.message(), Overdrawn::HELP)
    }

    /// The next character on this line; a line end is a separator, not white space.
    fn next_on_line(&mut self) -> Option<char> {
        self.cursor.take_while(|letter| letter.is_whitespace() && !SEPARATORS.contains(&letter));
        self.cursor.rest().chars().next()
    }

    fn list(&mut self) -> Result<Vec<Squad>, Slip> {
        let mut squads = Vec::new();
        loop {
            self.cursor.take_while(|letter| letter.is_whitespace() || SEPARATORS.contains(&letter));
            if matches!(self.cursor.peek(), None | Some(')')) || self.findings.is_full() {
                return Ok(squads);
            }
            squads.push(self.squad()?);
            if self.next_on_line().is_some_and(|next| next != ')' && !SEPARATORS.contains(&next)) {
                return Err(self.cursor.expected("a comma", EXAMPLE));
            }
        }
    }

    fn squad(&mut self) -> Result<Squad, Slip> {
        *self.entries += 1;
        if *self.entries > limits::ARMY_ENTRIES {
            let message = format!("this army is past the limit of {} entries", grouped(limits::ARMY_ENTRIES));
            return Err(self.cursor.slip(message, "use counts and groups, as in `1000 (Warrior, Healer)`"));
        }
        let count = self.leading_count(&self.rules.units)?;
        let body = if self.next_on_line() == Some('(') {
            self.cursor.eat("(");
            self.cursor.descend()?;
            let members = self.list()?;
            self.cursor.ascend()?;
            Body::Group(members)
        } else {
            let start = self.cursor.at;
            let found = self.name(&self.rules.units, "unit", |unit| &unit.name)?;
            let stats = found.map_or(0, |unit| self.rules.units[unit].figures.stats.len());
            self.allowance.entry(self.rules, stats).map_err(|overdrawn| self.overdrawn(overdrawn))?;
            let place = Some(self.place_of(start..self.cursor.at));
            found.map_or(Body::Group(Vec::new()), |unit| {
                Body::Unit(Recruit { place, ..Recruit::plain(self.rules, unit) })
            })
        };
        let mut squad = Squad { count: count.unwrap_or(1), body };
        let mut is_counted = count.is_some();
        loop {
            match self.next_on_line() {
                Some('(') => self.overrides(&mut squad)?,
                Some('+') => self.weapon(&mut squad)?,
                Some(_) if is_times(self.cursor.rest()) && is_counted => {
                    return Err(self
                        .cursor
                        .slip("this entry has two counts", "keep one; for two swords write `+ 2 Sword`"));
                }
                Some(sign) if is_times(self.cursor.rest()) => {
                    self.cursor.at += sign.len_utf8();
                    (squad.count, is_counted) = (self.count(false)?, true);
                }
                _ => return Ok(squad),
            }
        }
    }

    /// `3`, `3x` or `1,000` before a name.
    fn leading_count<T>(&mut self, names: &Named<T>) -> Result<Option<u64>, Slip> {
        if !self.next_on_line().is_some_and(|next| next.is_ascii_digit())
            || known_name(self.cursor.rest(), names).is_some()
        {
            return Ok(None);
        }
        let count = self.count(true)?;
        if let Some(sign @ ('x' | 'X' | '*' | '×')) = self.next_on_line()
            && known_name(self.cursor.rest(), names).is_none()
        {
            self.cursor.at += sign.len_utf8();
        }
        Ok(Some(count))
    }

    fn count(&mut self, may_have_commas: bool) -> Result<u64, Slip> {
        let start = self.cursor.skip_space();
        let is_digit = |letter: char| letter.is_ascii_digit();
        let mut digits = self.cursor.take_while(|letter| is_digit(letter) || letter == '_').replace('_', "");
        while let Some(after) = self.cursor.rest().strip_prefix(',').filter(|_| may_have_commas)
            && after.find(|letter| !is_digit(letter)) == Some(3)
        {
            digits += &after[..3];
            self.cursor.at += 4;
        }
        if self.cursor.rest().starts_with('.') {
            return Err(self
                .cursor
                .slip("a count is a whole number", "write it without a point, as in `1000 Knight`"));
        }
        digits.parse().ok().filter(|&count| count <= limits::UNITS).ok_or_else(|| {
            let message = format!("this count is past the limit of {} units", grouped(limits::UNITS));
            Slip::new(start..self.cursor.at, message, "use a smaller count")
        })
    }

    /// An unknown name is reported and gives `None`, so that reading goes on.
    fn name<T>(
        &mut self,
        names: &Named<T>,
        noun: &str,
        name_of: fn(&T) -> &str,
    ) -> Result<Option<usize>, Slip> {
        self.next_on_line();
        let (start, rest) = (self.cursor.at, self.cursor.rest());
        if let Some((index, length)) = known_name(rest, names) {
            self.cursor.at += length;
            return Ok(Some(index));
        }
        let quoted = rest.strip_prefix('"').and_then(|inner| Some(&rest[..inner.find('"')? + 2]));
        let ends_name = |&(at, letter): &(usize, char)| {
            SEPARATORS.contains(&letter)
                || PUNCTUATION.contains(&letter)
                || (letter == ' ' && is_times(&rest[at + 1..]))
        };
        let written = quoted.unwrap_or(
            rest[..rest.char_indices().find(ends_name).map_or(rest.len(), |end| end.0)].trim_end(),
        );
        if written.is_empty() {
            return Err(self.cursor.expected(&format!("a {noun}"), EXAMPLE));
        }
        self.cursor.at += written.len();
        let typed = written.trim_matches('"');
        let found = names.get_index_of(&fold(typed));
        if found.is_none() {
            let help = match noun {
                _ if typed.starts_with('-') => "a count cannot be below 0".to_owned(),
                "weapon" if known_name(typed, &self.rules.units).is_some() => {
                    "put a comma between units; `+` adds a weapon".into()
                }
                _ => suggest(typed, names.values().map(name_of)),
            };
            self.report(Slip::new(start..self.cursor.at, format!("unknown {noun} `{}`", brief(typed)), help));
        }
        Ok(found)
    }

    fn weapon(&mut self, squad: &mut Squad) -> Result<(), Slip> {
        self.cursor.eat("+");
        let start = self.cursor.skip_space();
        let count = self.leading_count(&self.rules.weapons)?.unwrap_or(1);
        let Some(weapon) = self.name(&self.rules.weapons, "weapon", |weapon| &weapon.name)? else {
            return Ok(());
        };
        let (stats, handed) = (self.rules.weapons[weapon].grants.len(), count.min(limits::WEAPONS_HELD));
        self.allowance.change(squad, stats, handed).map_err(|overdrawn| self.overdrawn(overdrawn))?;
        let mut is_overloaded = false;
        squad.each_recruit(&mut |recruit| {
            is_overloaded |= recruit.weapons.len() as u64 + count > limits::WEAPONS_HELD;
            recruit
                .weapons
                .extend(std::iter::repeat_n(weapon, if is_overloaded { 0 } else { count as usize }));
        });
        if is_overloaded {
            let message = format!("this unit is past the limit of {} weapons", grouped(limits::WEAPONS_HELD));
            return Err(Slip::new(start..self.cursor.at, message, "define one stronger weapon"));
        }
        Ok(())
    }

    fn overrides(&mut self, squad: &mut Squad) -> Result<(), Slip> {
        self.cursor.eat("(");
        let mut entries = Vec::new();
        while !self.cursor.eat(")") {
            entries.push(self.assignment()?);
            let _ = self.cursor.eat(",") || self.cursor.eat(";");
        }
        self.allowance.change(squad, entries.len(), 0).map_err(|overdrawn| self.overdrawn(overdrawn))?;
        let mut table = Node::table(entries, self.place.clone(), self.findings);
        validate(&mut table, "unit", &UNIT, self.findings);
        squad.each_recruit(&mut |recruit| {
            for entry in table.entries() {
                let outcome = recruit.figures.set(entry, &self.rules.vocabulary, self.findings);
                let is_set = self.findings.keep(outcome).is_some();
                self.is_sound &= is_set && !entry.node.is_faulty();
            }
        });
        Ok(())
    }

    fn assignment(&mut self) -> Result<Entry, Slip> {
        let start = self.cursor.skip_space();
        let key = self.cursor.take_while(|letter| !"=:,;()".contains(letter)).trim_end();
        if key.is_empty() || !(self.cursor.eat("=") || self.cursor.eat(":")) {
            return Err(self
                .cursor
                .expected("`stat=value` or `)`", "write overrides like `Knight(attack=8, wounds=10)`"));
        }
        let (value_start, rest) = (self.cursor.skip_space(), self.cursor.rest());
        let mut depth = 0;
        let length = rest.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth < 0 || (SEPARATORS.contains(&letter) && (depth == 0 || letter != ','))
        });
        let value = rest[..length.unwrap_or(rest.len())].trim_end();
        self.cursor.at += value.len();
        let percentage = value.strip_suffix('%').filter(|number| number.trim().parse::<f64>().is_ok());
        let text = Value::Text(percentage.unwrap_or(value).trim_matches(['"', '\'']).to_owned());
        let node = Node { value: text, place: self.place_of(value_start..self.cursor.at) };
        Ok(Entry { key: key.to_owned(), place: self.place_of(start..start + key.len()), node })
    }
}

/// Whether the text begins like `x3`.
fn is_times(text: &str) -> bool {
    text.strip_prefix(['x', 'X', '*', '×'])
        .is_some_and(|rest| rest.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit()))
}

/// The longest known name, or its plural, that the text begins with, and its length there.
fn known_name<T>(text: &str, names: &Named<T>) -> Option<(usize, usize)> {
    let mut folded = String::new();
    let mut longest = None;
    let letters = text
        .char_indices()
        .take(2 * limits::NAME_CHARS)
        .take_while(|(_, letter)| !SEPARATORS.contains(letter));
    for (at, letter) in letters.filter(|&(_, letter)| !is_filler(letter)) {
        folded.extend(letter.to_lowercase());
        let end = at + letter.len_utf8();
        if !text[end..].starts_with(char::is_alphanumeric) || is_times(&text[end..]) {
            let found = names
                .get_index_of(&folded)
                .or_else(|| singulars(&folded).find_map(|single| names.get_index_of(&single)));
            longest = found.map(|index| (index, end)).or(longest);
        }
    }
    longest.filter(|_| !text.starts_with('-'))
}
