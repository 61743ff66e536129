//! Finds the text that goes when an item is removed. Comments stay.

use std::ops::Range;

use toml_edit::{Item, Table};
use toml_parser::lexer::{Token, TokenKind};

pub(super) fn spans<'a>(text: &str, items: impl Iterator<Item = &'a Item>) -> Vec<Range<usize>> {
    let mut cutter =
        Cutter { text, tokens: toml_parser::Source::new(text).lex().collect(), spans: Vec::new() };
    items.for_each(|item| cutter.item(item));
    cutter.spans
}

struct Cutter<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    spans: Vec<Range<usize>>,
}

impl Cutter<'_> {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Table(table) => self.table(table),
            Item::ArrayOfTables(tables) => tables.iter().for_each(|table| self.table(table)),
            _ => match item.as_table_like().filter(|table| table.is_dotted()) {
                Some(dotted) => dotted.iter().for_each(|(_, inner)| self.item(inner)),
                None => item.span().into_iter().for_each(|span| self.value(span)),
            },
        }
    }

    fn table(&mut self, table: &Table) {
        if let Some(span) = table.span().filter(|_| !table.is_dotted() && !table.is_implicit()) {
            let first = self.token_at(span.start);
            let last = self.after(first, |kind| !matches!(kind, TokenKind::Newline | TokenKind::Comment));
            let mut header = self.with_line(self.offset(first)..self.offset(last));
            // The empty line that set the table off goes with it.
            header.start -= usize::from(self.text[..header.start].ends_with("\n\n"));
            self.spans.push(header);
        }
        table.iter().for_each(|(_, inner)| self.item(inner));
    }

    /// With its key, and one of the commas beside it.
    fn value(&mut self, span: Range<usize>) {
        use TokenKind::{Comma, LeftCurlyBracket, LeftSquareBracket, Newline, Whitespace};
        let is_space = |kind| kind == Whitespace;
        let opens =
            |token: &Token| matches!(token.kind(), Newline | Comma | LeftCurlyBracket | LeftSquareBracket);
        let opener = self.tokens[..self.token_at(span.start)].iter().rposition(opens);
        let first = self.after(opener.map_or(0, |at| at + 1), is_space);
        let next = self.after(self.token_at(span.end), is_space);
        let cut = match (opener.filter(|&at| self.tokens[at].kind() == Comma), self.tokens[next].kind()) {
            (_, Comma) => self.offset(first)..self.offset(self.after(next + 1, is_space)),
            (Some(comma), _) => self.offset(comma)..span.end,
            (None, _) => self.offset(first)..self.offset(next),
        };
        self.spans.push(self.with_line(cut));
    }

    fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span().start() < offset)
    }

    fn offset(&self, token: usize) -> usize {
        self.tokens[token].span().start()
    }

    /// The first token from `start` that is not to be passed. The end of the text never is.
    fn after(&self, start: usize, passes: impl Fn(TokenKind) -> bool) -> usize {
        let rest = &self.tokens[start..self.tokens.len() - 1];
        start + rest.iter().take_while(|token| passes(token.kind())).count()
    }

    /// The whole line, if nothing else is on it.
    fn with_line(&self, span: Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = self.text[span.end..].find('\n').map_or(self.text.len(), |at| span.end + at + 1);
        let is_alone =
            [start..span.start, span.end..end].into_iter().all(|rest| self.text[rest].trim().is_empty());
        if is_alone { start..end } else { span }
    }
}
