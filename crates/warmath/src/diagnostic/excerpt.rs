//! Shows a diagnostic with its source line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Place};
use crate::text::printable;

/// Bytes of context on either side of a fault, so that a huge line does not flood the screen.
const CONTEXT: usize = 160;

pub(super) struct Excerpt {
    pub line: usize,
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
        let [before, fault, after] = [from..start, start..end, end..to]
            .map(|part| printable(&all[part].replace('\t', "  ")).into_owned());
        let earlier = &all[..start];
        let breaks = earlier.matches(['\n', '\r']).count() - earlier.matches("\r\n").count();
        Self {
            line: place.source.first_line + breaks,
            span: before.len()..before.len() + fault.len(),
            text: before + &fault + &after,
        }
    }
}

pub(super) fn render(diagnostic: &Diagnostic, coloured: bool) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(diagnostic.message())));
    if let Some(place) = &diagnostic.0.place {
        let Excerpt { line, text, span } = Excerpt::of(place);
        let snippet = Snippet::source(text).line_start(line).path(printable(&place.source.name));
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    }
    if !diagnostic.help().is_empty() {
        group = group.element(Level::HELP.message(printable(diagnostic.help())));
    }
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.term_width(110).render(&[group])
}
