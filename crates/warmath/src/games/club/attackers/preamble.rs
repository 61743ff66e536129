//! What may stand above the first attacker: a count, a header row or a title.

use super::{CLASS_WORDS, Line, Reader};
use crate::dice::Dice;
use crate::games::club::fields::{Span, column_of, whole};
use crate::input::cursor::Slip;
use crate::input::diagnostic::{Findings, Place};
use crate::text::{brief, closest};

impl<'a> Reader<'a, '_> {
    /// Deals with a count, a header or a title. False for anything else.
    pub(super) fn preamble(
        &mut self,
        line: Line<'a, '_>,
        locate: &dyn Fn(Span) -> Place,
        findings: &mut Findings,
    ) -> Result<bool, Slip> {
        let all = line.join(line.words);
        if let Some(count) = whole(line.at(&all)).filter(|_| self.count.is_none()) {
            self.count = Some((count, locate(all)));
            return Ok(true);
        }
        if let Some(headings) = headings(line).filter(|_| self.layout.is_none()) {
            let layout: Vec<_> = headings.iter().map(|heading| column_of(line.at(heading))).collect();
            for (at, heading) in headings.into_iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
                let name = brief(line.at(&heading));
                if layout[at].is_none() {
                    let help = "the columns are class, health, attack and recovery; a count goes before the class, as in `3 elf`";
                    findings.add(locate(heading).warning(format!("the column `{name}` is skipped"), help));
                } else if layout[..at].contains(&layout[at]) {
                    return Err(Slip::new(
                        heading,
                        format!("the column `{name}` repeats an earlier one"),
                        "keep one",
                    ));
                }
            }
            self.layout = Some(layout);
            return Ok(true);
        }
        let is_title = self.is_title(line);
        if is_title {
            self.titles += 1;
            let help = match whole(line.at(&line.words[0])) {
                Some(_) => {
                    "begin it with `#` to make it a comment; a count takes the class's own name, as in `3 elf`"
                }
                None => "begin it with `#` to make it a comment",
            };
            findings.add(locate(all).warning("this line is skipped as a title", help));
        }
        Ok(is_title)
    }

    /// Whether it is unlike an attacker, even a mistyped one.
    pub(super) fn is_title(&self, line: Line) -> bool {
        let word = |at: usize| line.words.get(at).map_or("", |word| line.at(word));
        let is_number = |at: usize| whole(word(at)).is_some();
        let has_fields = (1..line.words.len()).any(|at| {
            is_number(at) && (!is_number(at + 1) || is_number(at + 2)) && Dice::parse(word(at + 1)).is_ok()
        });
        let names = || self.classes.values().map(|class| &*class.name);
        let begins_with_class = (1..=line.words.len().min(CLASS_WORDS))
            .any(|words| closest(line.at(&line.join(&line.words[..words])), names()).is_some());
        let is_row = self.layout.is_some() && line.cells.len() > 1;
        !(has_fields || begins_with_class || is_row)
    }
}

/// The headings of a header row, each of which may be two words. `None` if the line is no header.
fn headings(line: Line) -> Option<Vec<Span>> {
    let mut headings = line.cells.to_vec();
    if headings.len() == 1 {
        headings.clear();
        let mut words = line.words;
        while !words.is_empty() {
            let length = (1..=words.len().min(2))
                .rev()
                .find(|&length| column_of(line.at(&line.join(&words[..length]))).is_some())?;
            headings.push(line.join(&words[..length]));
            words = &words[length..];
        }
    }
    headings.iter().any(|heading| column_of(line.at(heading)) == Some(0)).then_some(headings)
}
