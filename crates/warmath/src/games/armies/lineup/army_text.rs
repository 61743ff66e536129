//! Reads army text: `2 Lancer + Sword, Knight(attack=8), 100 (Warrior, Healer)`.

mod figures;

use std::ops::Range;
use std::sync::Arc;

use self::figures::WEAPON_EXAMPLE;
use super::allowance::{Allowance, Overdrawn};
use super::names::{SEPARATORS, is_times, known_name, unquoted};
use super::spelling::suggest_name;
use super::{Equipment, Recruit};
use crate::games::armies::definitions::{Named, Rules};
use crate::input::cursor::{Cursor, Slip};
use crate::input::diagnostic::{Findings, Place};
use crate::limits;
use crate::text::{brief, fold, grouped, suggest};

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
    let mut parser = Parser::new(rules, text, place, entries, allowance, findings);
    let squads = parser.list().and_then(|squads| match parser.cursor.peek() {
        None => Ok(squads),
        Some(_) => Err(parser.cursor.slip("this `)` closes nothing", "remove it")),
    });
    squads.map_err(|slip| parser.report(slip)).ok().filter(|_| parser.is_sound)
}

/// One weapon: a name, or `Weapon(...)`. `None` if it has a fault.
pub(crate) fn parse_weapon(rules: &Rules, place: &Place, findings: &mut Findings) -> Option<Equipment> {
    let text = place.text();
    if let Some(index) = rules.weapons.get_index_of(&fold(text)) {
        return Some(Equipment::Listed(index));
    }
    let (mut entries, mut allowance) = (0, Allowance::default());
    let mut parser = Parser::new(rules, text, place, &mut entries, &mut allowance, findings);
    parser.cursor.skip_space();
    if !parser.is_at_inline_weapon() {
        let help = suggest(text, rules.weapons.values().map(|known| &*known.name));
        parser.report(Slip::new(0..text.len(), format!("unknown weapon `{}`", brief(text)), help));
        return None;
    }
    let weapon = parser.inline_weapon().and_then(|weapon| match parser.cursor.peek() {
        None => Ok(Equipment::Inline(Arc::new(weapon))),
        Some(_) => Err(parser.cursor.expected("the end of the weapon", "equip one weapon at a time")),
    });
    weapon.map_err(|slip| parser.report(slip)).ok().filter(|_| parser.is_sound)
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

impl<'a> Parser<'a> {
    fn new(
        rules: &'a Rules,
        text: &'a str,
        place: &'a Place,
        entries: &'a mut usize,
        allowance: &'a mut Allowance,
        findings: &'a mut Findings,
    ) -> Self {
        // Found once: searching the source for the text at each entry would be quadratic.
        let exact = Some(place.narrow(text, 0..text.len())).filter(|narrowed| narrowed.text() == text);
        Self { rules, cursor: Cursor::new(text), place, exact, findings, entries, allowance, is_sound: true }
    }

    fn place_of(&self, span: Range<usize>) -> Place {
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
        let entry_start = self.cursor.at;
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
        let mut first_weapon = None;
        loop {
            let next = self.next_on_line();
            let at = self.cursor.at;
            match next {
                Some('(') => {
                    self.overrides(&mut squad)?;
                    if let Some(weapon) = first_weapon.filter(|_| self.is_sound) {
                        self.warn_of_late_overrides(entry_start..weapon, at..self.cursor.at);
                    }
                }
                Some('+') => {
                    first_weapon.get_or_insert(at);
                    self.weapon(&mut squad)?;
                }
                Some(_) if is_times(self.cursor.rest()) && is_counted => {
                    return Err(self
                        .cursor
                        .slip("this entry has two counts", "keep one; for two swords write `+ 2 Sword`"));
                }
                Some(sign) if is_times(self.cursor.rest()) => {
                    self.cursor.at += sign.len_utf8();
                    (squad.count, is_counted) = (self.count(false)?, true);
                    if first_weapon.is_some() && squad.count > 1 {
                        self.warn_of_late_count(squad.count, at..self.cursor.at);
                    }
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
        let ends_name = |&(at, letter): &(usize, char)| {
            SEPARATORS.contains(&letter)
                || PUNCTUATION.contains(&letter)
                || (letter == ' ' && is_times(&rest[at + 1..]))
        };
        let (typed, length) = unquoted(rest).unwrap_or_else(|| {
            let bare = rest[..rest.char_indices().find(ends_name).map_or(rest.len(), |end| end.0)].trim_end();
            (bare.to_owned(), bare.len())
        });
        if length == 0 {
            return Err(self.cursor.expected(&format!("a {noun}"), EXAMPLE));
        }
        self.cursor.at += length;
        let typed = typed.as_str();
        let found = names.get_index_of(&fold(typed));
        if found.is_none() {
            let help = match noun {
                _ if typed.starts_with('-') => "a count cannot be below 0".to_owned(),
                "weapon" if fold(typed) == "weapon" => WEAPON_EXAMPLE.to_owned(),
                "unit" if fold(typed) == "weapon" => {
                    "a weapon follows its holder, as in `Knight + Weapon(5, 2)`".into()
                }
                "weapon" if known_name(typed, &self.rules.units).is_some() => {
                    "put a comma between units; `+` adds a weapon".into()
                }
                _ => suggest_name(typed, names, name_of),
            };
            self.report(Slip::new(start..self.cursor.at, format!("unknown {noun} `{}`", brief(typed)), help));
        }
        Ok(found)
    }

    fn weapon(&mut self, squad: &mut Squad) -> Result<(), Slip> {
        self.cursor.eat("+");
        let start = self.cursor.skip_space();
        let count = self.leading_count(&self.rules.weapons)?.unwrap_or(1);
        let Some(weapon) = self.equipment()? else { return Ok(()) };
        let stats = match &weapon {
            Equipment::Listed(index) => self.rules.weapons[*index].grants.len(),
            Equipment::Inline(weapon) => weapon.modifiers.len(),
        };
        let handed = count.min(limits::WEAPONS_HELD);
        self.allowance.change(squad, stats, handed).map_err(|overdrawn| self.overdrawn(overdrawn))?;
        let mut overload = None;
        squad.each_recruit(&mut |recruit| overload = recruit.equip(&weapon, count).err().or(overload.take()));
        overload.map_or(Ok(()), |fault| Err(Slip::new(start..self.cursor.at, fault.message(), fault.help())))
    }

    fn equipment(&mut self) -> Result<Option<Equipment>, Slip> {
        if self.is_at_inline_weapon() {
            return Ok(Some(Equipment::Inline(Arc::new(self.inline_weapon()?))));
        }
        Ok(self.name(&self.rules.weapons, "weapon", |weapon| &weapon.name)?.map(Equipment::Listed))
    }

    /// `unit` is all of the entry before its first weapon.
    fn warn_of_late_overrides(&mut self, unit: Range<usize>, overrides: Range<usize>) {
        let text = self.cursor.text;
        let weapons = brief(text[unit.end..overrides.start].trim());
        let (unit, figures) = (brief(text[unit].trim()), brief(&text[overrides.clone()]));
        let message = format!("`{figures}` replaces figures of the unit, and not of the weapon before it");
        let help = format!(
            "write `{unit}{figures} {weapons}`; for a weapon with other figures, write `+ Weapon{figures}`"
        );
        self.findings.add(self.place_of(overrides).warning(message, help));
    }

    fn warn_of_late_count(&mut self, count: u64, written: Range<usize>) {
        let message = format!(
            "`{}` repeats the unit, and not the weapon before it",
            &self.cursor.text[written.clone()]
        );
        let help = format!("put {count} before the unit; for several weapons write `+ {count} Sword`");
        self.findings.add(self.place_of(written).warning(message, help));
    }
}
