//! The count before a class, as in `300 warrior`.

use super::{Line, Reader};
use crate::games::club::fields::{Span, whole};
use crate::input::cursor::Slip;
use crate::text::brief;

impl<'a> Reader<'a, '_> {
    /// Takes the count out of a line's cells and words.
    pub(super) fn take_count(
        &mut self,
        text: &'a str,
        cells: &mut [Span],
        words: &mut Vec<Span>,
    ) -> Result<Option<u64>, Slip> {
        let position = match &self.layout {
            Some(layout) => layout.iter().position(|&column| column == Some(0)),
            None => cells.iter().position(|cell| !cell.is_empty()),
        };
        let Some(position) = position.filter(|&position| position < cells.len()) else { return Ok(None) };
        let cell = cells[position].clone();
        let first = words.partition_point(|word| word.start < cell.start);
        let [count, next, ..] = &words[first..] else { return Ok(None) };
        let line = Line { text, cells, words: &words[first..] };
        let (number, is_variable) = (whole(line.at(count)), line.at(count).starts_with('{'));
        // Under a header, the next cell is another column.
        let is_apart = self.layout.is_some() && next.start >= cell.end;
        if (number.is_none() && !is_variable) || is_apart || self.words_of_class(line).is_some() {
            return Ok(None);
        }
        let rest = Line { words: &line.words[1..], ..line };
        let is_attacker = self.words_of_class(rest).is_some_and(|length| {
            self.layout.is_some() || rest.words.get(length).is_none_or(|word| whole(line.at(word)).is_some())
        });
        if !is_attacker && !self.has_begun && self.is_title(line) {
            return Ok(None);
        }
        let Some(number) = number else {
            let help = "variables are filled in only where the lines are listed in the scenario, \
                as in `attackers = [\"{n} warrior\"]`";
            return Err(Slip::new(count.clone(), format!("`{}` is no count", brief(line.at(count))), help));
        };
        cells[position].start = next.start.min(cell.end);
        words.remove(first);
        Ok(Some(number as u64))
    }
}
