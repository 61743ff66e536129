//! Reads the attacker file.

mod count;
mod preamble;

use std::collections::HashMap;

use indexmap::IndexMap;

use super::fields::{COLUMNS, Span, split_cells, split_words, whole};
use super::rules::Class;
use crate::dice::{Dice, doubts};
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Findings, Place};
use crate::input::document::Node;
use crate::limits;
use crate::text::{brief, counted, fold, grouped, suggest};

const FORM: &str = "write a class alone, or class, health, attack and recovery: `warrior 13 d10 1`";
/// A class is named in at most this many words.
const CLASS_WORDS: usize = 4;

#[derive(Debug, Clone, Copy)]
pub(super) struct Attacker {
    pub class: u32,
    pub attack: u32,
    pub health: i32,
    pub recovery: i32,
}

/// Where the attackers are written.
#[derive(Clone, Copy)]
pub(crate) enum Roll<'a> {
    File(&'a Place),
    Lines(&'a Node),
}

/// `plain` gives the health and recovery of an attacker who has only a class.
pub(super) fn read_attackers(
    roll: Roll,
    classes: &IndexMap<String, Class>,
    plain: Attacker,
    attacks: &mut Vec<Dice>,
    findings: &mut Findings,
) -> Vec<Attacker> {
    let (attackers, known_attacks, known_classes) = (Vec::new(), HashMap::new(), HashMap::new());
    let mut reader = Reader {
        classes,
        plain,
        attacks,
        attackers,
        known_attacks,
        known_classes,
        layout: None,
        count: None,
        numbered_lines: Some(0),
        has_begun: false,
        titles: 0,
        attacks_bulk: 0,
    };
    let (mut cells, mut words) = (Vec::new(), Vec::new());
    let (whole_place, texts): (_, Vec<_>) = match roll {
        Roll::File(file) => (file, vec![(file.text(), file)]),
        Roll::Lines(list) => (
            &list.place,
            list.items().iter().filter_map(|item| Some((item.as_text()?, &item.place))).collect(),
        ),
    };
    for (text, place) in texts {
        for line in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            let locate = |span: Span| match roll {
                Roll::File(_) => place.within(start + span.start..start + span.end),
                Roll::Lines(_) => place.narrow(text, start + span.start..start + span.end),
            };
            if line.len() > limits::ATTACKER_LINE_BYTES {
                let message =
                    format!("this line is past the limit of {} bytes", grouped(limits::ATTACKER_LINE_BYTES));
                findings
                    .add(locate(0..line.len()).error(message, "write each attacker on a line of its own"));
                return Vec::new();
            }
            split_cells(line, &mut cells);
            split_words(line, &cells, &mut words);
            let read = reader.take_count(line, &mut cells, &mut words).and_then(|count| {
                reader.line(Line { text: line, cells: &cells, words: &words }, count, &locate, findings)
            });
            if let Err(slip) = read {
                findings.add(locate(slip.span).error(slip.message, slip.help));
            }
            if let Some((limit, help)) = reader.limit_passed() {
                findings.add(locate(0..line.len()).error(format!("this is past the limit of {limit}"), help));
                return Vec::new();
            }
            if findings.is_full() {
                return Vec::new();
            }
        }
    }
    let found = reader.attackers.len();
    if !reader.has_begun {
        findings.add(whole_place.error("there is no attacker here", FORM));
    } else if found == 0 && !findings.has_errors() {
        findings.add(whole_place.error("there is no attacker here", "give some line a count above 0"));
    } else if let Some((count, place)) =
        reader.count.filter(|count| count.0 != found as i64 && !findings.has_errors())
    {
        let message =
            format!("this line says {}, and {} follow", counted(count as u64, "attacker"), grouped(found));
        findings.add(place.warning(message, "all that follow fight; correct the number, or remove it"));
    }
    if let (Roll::File(_), Some(lines @ 3..)) = (roll, reader.numbered_lines) {
        let message =
            format!("the numbers 1 to {lines} are read as counts, and bring {} attackers", grouped(found));
        findings.add(whole_place.within(0..0).warning(message, "remove them if they only number the lines"));
    }
    reader.attackers
}

#[derive(Clone, Copy)]
struct Line<'a, 's> {
    text: &'a str,
    cells: &'s [Span],
    words: &'s [Span],
}

impl<'a> Line<'a, '_> {
    /// From the first of `spans` to the last.
    fn join(&self, spans: &[Span]) -> Span {
        spans.first().zip(spans.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    fn at(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }
}

struct Reader<'a, 'r> {
    classes: &'r IndexMap<String, Class>,
    plain: Attacker,
    attacks: &'r mut Vec<Dice>,
    attackers: Vec<Attacker>,
    known_attacks: HashMap<&'a str, u32>,
    known_classes: HashMap<&'a str, u32>,
    /// From a header: which of `COLUMNS` each cell holds.
    layout: Option<Vec<Option<usize>>>,
    count: Option<(i64, Place)>,
    /// How many attacker lines there are, while their counts have run 1, 2, 3.
    numbered_lines: Option<u64>,
    has_begun: bool,
    titles: usize,
    attacks_bulk: usize,
}

impl<'a> Reader<'a, '_> {
    fn line(
        &mut self,
        line: Line<'a, '_>,
        count: Option<u64>,
        locate: &dyn Fn(Span) -> Place,
        findings: &mut Findings,
    ) -> Result<(), Slip> {
        self.has_begun |= count.is_some();
        if line.words.is_empty() || (!self.has_begun && self.preamble(line, locate, findings)?) {
            return Ok(());
        }
        self.has_begun = true;
        let [class, health, attack, recovery] = self.fields(line)?;
        let name = line.at(&class);
        let Some(class) = self.class(name) else {
            let help = suggest(name, self.classes.values().map(|class| &*class.name));
            return Err(Slip::new(class, format!("unknown class `{}`", brief(name)), help));
        };
        let attacker = Attacker {
            class,
            health: number(line, health, "health", 1)?.unwrap_or(self.plain.health),
            recovery: number(line, recovery, "recovery", 0)?.unwrap_or(self.plain.recovery),
            attack: if attack.is_empty() { class } else { self.attack(line, attack, locate, findings)? },
        };
        self.numbered_lines =
            self.numbered_lines.map(|lines| lines + 1).filter(|&lines| count == Some(lines));
        // One past the limit is enough to refuse it.
        let room = limits::ATTACKERS + 1 - self.attackers.len();
        self.attackers.extend(std::iter::repeat_n(attacker, count.unwrap_or(1).min(room as u64) as usize));
        Ok(())
    }

    /// The limit and its remedy.
    fn limit_passed(&self) -> Option<(String, &'static str)> {
        if self.attackers.len() > limits::ATTACKERS {
            Some((format!("{} attackers", grouped(limits::ATTACKERS)), "use fewer"))
        } else if self.known_attacks.len() > limits::DISTINCT_ATTACKS
            || self.attacks_bulk > limits::ATTACKS_BYTES
        {
            let most = grouped(limits::DISTINCT_ATTACKS);
            Some((format!("{most} different attacks, or fewer if they are large"), "use fewer"))
        } else if self.titles > limits::TITLE_LINES {
            Some((format!("{} lines of title before the first attacker", grouped(limits::TITLE_LINES)), FORM))
        } else {
            None
        }
    }

    fn class(&mut self, name: &'a str) -> Option<u32> {
        if let Some(&class) = self.known_classes.get(name) {
            return Some(class);
        }
        let class = self.classes.get_index_of(&fold(name))? as u32;
        self.known_classes.insert(name, class);
        Some(class)
    }

    /// How many words the class takes with which a line begins.
    fn words_of_class(&mut self, line: Line<'a, '_>) -> Option<usize> {
        let mut lengths = (1..=line.words.len().min(CLASS_WORDS)).rev();
        lengths.find(|&length| self.class(line.at(&line.join(&line.words[..length]))).is_some())
    }

    fn attack(
        &mut self,
        line: Line<'a, '_>,
        span: Span,
        locate: &dyn Fn(Span) -> Place,
        findings: &mut Findings,
    ) -> Result<u32, Slip> {
        let text = line.at(&span);
        if let Some(&attack) = self.known_attacks.get(text) {
            return Ok(attack);
        }
        let shifted =
            |slip: Slip| Slip { span: span.start + slip.span.start..span.start + slip.span.end, ..slip };
        let mut found = Vec::new();
        let dice = Dice::parse_attack(text, &mut found).map_err(shifted)?;
        if !found.is_empty() {
            doubts::warnings(found, text, &locate(span))
                .into_iter()
                .for_each(|warning| findings.add(warning));
        }
        self.attacks_bulk += dice.bulk();
        self.attacks.push(dice);
        Ok(*self.known_attacks.entry(text).or_insert(self.attacks.len() as u32 - 1))
    }

    /// The spans of the class, health, attack and recovery. Those left to their defaults are empty.
    fn fields(&mut self, line: Line<'a, '_>) -> Result<[Span; 4], Slip> {
        let mut fields = [0..0, 0..0, 0..0, 0..0];
        let end = line.join(line.words).end;
        let missing =
            |column: usize| Slip::new(end..end, format!("this attacker has no {}", COLUMNS[column].0), FORM);
        let usual = [Some(0), Some(1), Some(2), Some(3)];
        let layout = self.layout.as_deref().unwrap_or(&usual);
        let cells = &line.cells[if self.layout.is_some() {
            0
        } else {
            line.cells.iter().take_while(|cell| cell.is_empty()).count()
        }..];
        let is_tabular = self.layout.is_some() && layout != usual;
        if is_tabular || cells.iter().filter(|cell| !cell.is_empty()).count() >= usual.len() {
            let cells = if cells.len() == 1 && line.words.len() == layout.len() { line.words } else { cells };
            let filled = cells.iter().filter(|cell| self.layout.is_some() || !cell.is_empty());
            for (at, cell) in filled.enumerate() {
                let column = layout
                    .get(at)
                    .ok_or_else(|| Slip::new(cell.clone(), "this is one field too many", FORM))?;
                column.iter().for_each(|&column| fields[column] = cell.clone());
            }
            let has_figures = fields[1..].iter().any(|field| !field.is_empty());
            let lacking = layout
                .iter()
                .flatten()
                .find(|&&column| fields[column].is_empty() && (has_figures || column == 0));
            return lacking.map_or(Ok(fields), |&column| Err(missing(column)));
        }
        let is_name = |word: &&Span| !line.at(word).starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let unnumbered = line.words.iter().take_while(is_name).count().max(1);
        let whole_name = self.class(line.at(&line.join(&line.words[..unnumbered])));
        let length = whole_name.map(|_| unnumbered).or_else(|| self.words_of_class(line));
        let (class, figures) = line.words.split_at(length.unwrap_or(unnumbered));
        fields[0] = line.join(class);
        match figures {
            _ if length.is_none() || figures.is_empty() => Ok(fields),
            [first, ..] if whole(line.at(first)).is_none() => {
                number(line, first.clone(), "health", 1).map(|_| fields)
            }
            [_] => Err(missing(2)),
            [_, _] => Err(missing(3)),
            [.., last_but_one, _] if line.at(last_but_one).ends_with(['+', '-', '*', '/']) => Err(missing(3)),
            [health, attack @ .., recovery] => {
                Ok([line.join(class), health.clone(), line.join(attack), recovery.clone()])
            }
            [] => Ok(fields),
        }
    }
}

fn number(line: Line, span: Span, name: &str, least: i64) -> Result<Option<i32>, Slip> {
    let text = line.at(&span);
    match whole(text) {
        _ if text.is_empty() => Ok(None),
        Some(number) if (least..=limits::STAT).contains(&number) => Ok(Some(number as i32)),
        Some(_) => {
            let help = format!("give a whole number from {least} to {}", grouped(limits::STAT));
            Err(Slip::new(span, format!("the {name} `{}` is past its limit", brief(text)), help))
        }
        None => Err(Slip::new(
            span,
            format!("the {name} `{}` is not a whole number of {least} or more", brief(text)),
            FORM,
        )),
    }
}
