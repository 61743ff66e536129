//! Shows a diagnostic with its source line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Place};
use crate::text::printable;

/// Bytes of context on either side of a fault, so that a huge line does not flood the screen.
const CONTEXT: usize = 160;

pub(super) struct Excerpt {
    pub line: usize,
    /// Counted from 1: in characters, or in cells for a workbook.
    column: usize,
    text: String,
    span: Range<usize>,
}

impl Excerpt {
    pub fn of(place: &Place) -> Self {
        let all = &place.source.text;
        let start = all.floor_char_boundary(place.span.start);
        let line_start = all[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = all[start..].find(['\n', '\r']).map_or(all.len(), |at| start + at);
        let end = all.floor_char_boundary(place.span.end.min(start + CONTEXT).clamp(start, line_end));
        let from = all.floor_char_boundary(line_start.max(start.saturating_sub(CONTEXT)));
        let to = all.floor_char_boundary(line_end.min(end + CONTEXT));
        let (tab, left) = (if place.source.is_grid { " | " } else { "  " }, &all[line_start..start]);
        let [before, fault, after] = [from..start, start..end, end..to]
            .map(|part| printable(&all[part].replace('\t', tab)).into_owned());
        Self {
            line: place.source.first_line + line_breaks(&all.as_bytes()[..start]),
            column: 1 + if place.source.is_grid { left.matches('\t').count() } else { left.chars().count() },
            span: before.len()..before.len() + fault.len(),
            text: before + &fault + &after,
        }
    }
}

/// Counted in a form that compiles to vector code: each of a hundred faults may lie far down a huge file.
fn line_breaks(text: &[u8]) -> usize {
    let Some((first, rest)) = text.split_first() else { return 0 };
    let is_break = |(&before, &byte): (&u8, &u8)| (byte == b'\r') | ((byte == b'\n') & (before != b'\r'));
    let blocks = text.chunks(128).zip(rest.chunks(128));
    let counts =
        blocks.map(|(before, block)| before.iter().zip(block).map(is_break).map(u8::from).sum::<u8>());
    usize::from(is_break((&0, first))) + counts.map(usize::from).sum::<usize>()
}

pub(super) fn render(diagnostic: &Diagnostic, coloured: bool) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(diagnostic.message())));
    let mut correction = None;
    if let Some(place) = &diagnostic.0.place {
        let (Excerpt { line, column, text, span }, path) =
            (Excerpt::of(place), printable(&place.source.name));
        // The renderer counts the column within the excerpt, which may be cut short or have its tabs widened.
        let counted = format!("{path}:{line}:{}", text[..span.start].chars().count() + 1);
        correction = Some(if place.source.is_grid {
            (counted, format!("{path}:{}{line}", column_letters(column)))
        } else {
            (counted, format!("{path}:{line}:{column}"))
        });
        let snippet = Snippet::source(text).line_start(line).path(path);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    }
    if !diagnostic.help().is_empty() {
        group = group.element(Level::HELP.message(printable(diagnostic.help())));
    }
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(110).render(&[group]);
    match correction {
        Some((counted, position)) => rendered.replacen(&counted, &position, 1),
        None => rendered,
    }
}

/// `A` for 1, and `AA` for 27.
fn column_letters(column: usize) -> String {
    let Some(index) = column.checked_sub(1) else { return String::new() };
    format!("{}{}", column_letters(index / 26), char::from(b'A' + (index % 26) as u8))
}
