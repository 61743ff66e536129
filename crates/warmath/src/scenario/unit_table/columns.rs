//! Finds the column of each stat in a table that somebody else laid out.

use crate::input::diagnostic::{Diagnostic, Place};
use crate::input::document::sheet::Cell;
use crate::text::{SYNONYMS, brief, closest, fold, listed};

const REQUIRED: [&str; 3] = ["name", "health", "attack"];
const HEADERS_SHOWN: usize = 60;

/// A user's word on which column holds a stat.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub stat: String,
    pub header: String,
    pub place: Place,
}

/// A stat or an ability of rules that start from nothing. A table's column of that name is read without a word.
#[derive(Debug, Clone)]
pub(crate) struct OwnStat {
    pub name: String,
    pub may_be_dice: bool,
}

/// What is to be looked for in a header.
pub(super) struct Wanted<'a> {
    stats: Vec<Stat<'a>>,
    /// They come first.
    required: &'static [&'static str],
    own: &'a [OwnStat],
}

struct Stat<'a> {
    key: &'a str,
    /// Folded, and likeliest first.
    headers: Vec<String>,
    choice: Option<&'a Choice>,
}

pub(super) struct Column<'a> {
    pub key: &'a str,
    pub index: usize,
    pub choice: Option<&'a Choice>,
    /// Other columns whose header would also have done.
    pub rivals: Vec<usize>,
}

/// A row that may be the header.
pub(super) struct Header<'a> {
    cells: &'a [Cell],
    sheet: &'a Place,
    /// By column: the folded text, and the last part of a nested key.
    names: Vec<(String, Option<String>)>,
}

impl<'a> Header<'a> {
    pub fn new(cells: &'a [Cell], last_parts: &[Option<String>], sheet: &'a Place) -> Self {
        let last_part = |column: usize| last_parts.get(column)?.as_deref().map(fold);
        let names = cells.iter().enumerate().map(|(column, cell)| (fold(&cell.text), last_part(column)));
        Self { cells, sheet, names: names.collect() }
    }

    /// The columns that could hold a stat, each with its rank. A whole header comes before a last part.
    fn candidates(&self, stat: &Stat) -> Vec<((bool, usize), usize)> {
        let position = |name: &String| stat.headers.iter().position(|header| header == name);
        let rank = |(whole, last): &(String, Option<String>)| match position(whole) {
            Some(position) => Some((false, position)),
            None => Some((true, position(last.as_ref()?)?)),
        };
        let ranked = self.names.iter().enumerate().filter_map(|(column, name)| Some((rank(name)?, column)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        ranked
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| cell.is_filled()).map(|cell| cell.text.as_str())
    }

    fn at(&self, column: usize) -> Place {
        self.sheet.within(self.cells[column].span.clone())
    }

    fn lacks(&self, stats: &[&Stat], has_any: bool) -> Diagnostic {
        let (sheet, headers) = (&self.sheet.source.name, listed(self.texts(), HEADERS_SHOWN));
        if let Some(choice) = stats.iter().find_map(|stat| stat.choice) {
            let help = match closest(&choice.header, self.texts()) {
                Some(likely) => format!("did you mean `{likely}`?"),
                None => format!("its headers are {headers}"),
            };
            return choice.place.error(format!("`{sheet}` has no column `{}`", brief(&choice.header)), help);
        }
        let keys: Vec<&str> = stats.iter().map(|stat| stat.key).collect();
        let flags: Vec<String> = keys.iter().map(|key| format!("--column {key}=HEADER")).collect();
        let (keys, flags) = (keys.join(" or "), flags.join(" "));
        let help = if has_any {
            format!("its headers are {headers}; choose with `{flags}`")
        } else {
            format!("add a header row such as `name,health,attack`, or choose from {headers} with `{flags}`")
        };
        let first = self.cells.iter().position(Cell::is_filled).unwrap_or(0);
        self.at(first).error(format!("`{sheet}` has no header for {keys}"), help)
    }
}

impl<'a> Wanted<'a> {
    /// Name, health and attack come first. Of two choices for a stat, the later holds.
    pub fn new(choices: &'a [Choice], own: Option<&'a [OwnStat]>) -> Self {
        // A game of its own may have no use for an attack.
        let required = &REQUIRED[..if own.is_some() { 2 } else { 3 }];
        let own = own.unwrap_or_default();
        let own_headers: Vec<String> = own.iter().map(|stat| fold(&stat.name)).collect();
        let is_unchosen = |word: &String| choices.iter().all(|choice| fold(&choice.header) != *word);
        let is_free = |word: &String| is_unchosen(word) && !own_headers.contains(word);
        let usual = |(key, words): (&'a str, &[&str])| {
            let headers = words.iter().map(|&word| word.to_owned()).filter(is_free).collect();
            Stat { key, headers, choice: None }
        };
        let mut stats = Vec::from(SYNONYMS.map(usual));
        for (stat, header) in own.iter().zip(&own_headers).filter(|(_, header)| is_unchosen(header)) {
            stats.push(Stat { key: &stat.name, headers: vec![header.clone()], choice: None });
        }
        for choice in choices {
            let key = if fold(&choice.stat) == "defence" { "defense" } else { &choice.stat };
            let chosen = |key| Stat { key, headers: vec![fold(&choice.header)], choice: Some(choice) };
            match stats.iter_mut().find(|stat| fold(stat.key) == fold(key)) {
                Some(stat) => *stat = chosen(stat.key),
                None => stats.push(chosen(key)),
            }
        }
        stats.retain(|stat| required.contains(&stat.key) || stat.headers != ["none"]);
        Self { stats, required, own }
    }

    /// The key whose way of reading a cell goes for this one.
    pub fn read_like(&self, key: &'a str) -> &'a str {
        if self.own.iter().any(|stat| stat.may_be_dice && fold(&stat.name) == fold(key)) {
            "attack"
        } else {
            key
        }
    }

    /// How many of the stats a row names, if it has more than one cell.
    pub fn count_in(&self, row: &[Cell]) -> usize {
        let names: Vec<String> =
            row.iter().filter(|cell| cell.is_filled()).map(|cell| fold(&cell.text)).collect();
        let is_named = |stat: &&Stat| names.len() > 1 && names.iter().any(|name| stat.headers.contains(name));
        self.stats.iter().filter(is_named).count()
    }

    /// Whether it has a column for each stat that a table must have.
    pub fn is_met_by(&self, header: &Header) -> bool {
        self.stats[..self.required.len()].iter().all(|stat| !header.candidates(stat).is_empty())
    }

    /// The columns to read, with those of name, health and attack first.
    pub fn find(&self, header: &Header) -> Result<Vec<Column<'a>>, Diagnostic> {
        let (mut columns, mut missing) = (Vec::new(), Vec::new());
        for stat in &self.stats {
            match header.candidates(stat)[..] {
                [] if stat.choice.is_some() || self.required.contains(&stat.key) => missing.push(stat),
                [] => {}
                [(best, first), (next, second), ..] if best == next => {
                    let both = [first, second].map(|column| brief(&header.cells[column].text));
                    let message = format!("both `{}` and `{}` could be the {}", both[0], both[1], stat.key);
                    let help = format!("rename one, or choose with `--column {}=HEADER`", stat.key);
                    return Err(header.at(second).error(message, help));
                }
                [(_, index), ref rest @ ..] => {
                    let rivals = rest.iter().map(|rival| rival.1).collect();
                    columns.push(Column { key: stat.key, index, choice: stat.choice, rivals });
                }
            }
        }
        if missing.is_empty() { Ok(columns) } else { Err(header.lacks(&missing, !columns.is_empty())) }
    }
}
