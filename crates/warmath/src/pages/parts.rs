//! Small pieces that several pages share.

use maud::{Markup, html};

use crate::model::Side;
use crate::scenario::GameKind;
use crate::text::{capitalised, printable};

/// The most that is quoted of an army.
const ARMY_LETTERS: usize = 110;

/// The class that gives a side, or a draw, its colour.
pub(super) fn tone(side: Option<Side>) -> &'static str {
    side.map_or("neutral", |side| ["first", "second"][side])
}

/// `Army a`, `Orcs`.
pub(crate) fn side_title(game: GameKind, side: Side) -> String {
    let name = game.side_name(side);
    if game == GameKind::Armies { format!("Army {name}") } else { capitalised(name) }
}

/// A name, after a mark in its colour.
pub(super) fn keyed(tone: &str, name: &str) -> Markup {
    html! { span class={ "key " (tone) } { (printable(name)) } }
}

pub(super) fn plain(text: impl AsRef<str>) -> Markup {
    html! { (printable(text.as_ref())) }
}

/// Text in which `backticks` mark code.
pub(super) fn prose(text: &str) -> Markup {
    if text.matches('`').count() % 2 == 1 {
        return plain(text);
    }
    html! { @for (at, part) in text.split('`').enumerate() { @if at % 2 == 1 { code { (plain(part)) } } @else { (plain(part)) } } }
}

/// A heading that begins with `>` has its column aligned to the right. Nothing is shown without rows.
pub(super) fn table(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    let rows: Vec<Vec<Markup>> = rows.into_iter().collect();
    let columns: Vec<(&str, bool)> = headings
        .iter()
        .map(AsRef::as_ref)
        .map(|heading| heading.strip_prefix('>').map_or((heading, false), |rest| (rest, true)))
        .collect();
    html! {
        @if !rows.is_empty() {
            div.scroll tabindex="0" role="group" aria-label="Table" { table.figures {
                thead { tr { @for (heading, is_number) in &columns { th.number[*is_number] scope="col" { (plain(heading)) } } } }
                tbody { @for row in &rows {
                    tr { @for (cell, (_, is_number)) in row.iter().zip(&columns) { td.number[*is_number] { (cell) } } }
                } }
            } }
        }
    }
}

pub(super) fn section(title: &str, note: &str, body: Markup) -> Markup {
    html! { section.card { h2 { (plain(title)) } @if !note.is_empty() { p.note { (prose(note)) } } (body) } }
}

/// The two armies of a scenario, as they were written.
pub(super) fn armies_of(scenario: &serde_json::Value) -> Option<String> {
    Some(format!("{} against {}", army_of(scenario, "a")?, army_of(scenario, "b")?))
}

/// One army on one short line, with its variables filled in.
pub(super) fn army_of(scenario: &serde_json::Value, side: &str) -> Option<String> {
    let army = &scenario[side];
    let texts = army
        .as_array()
        .map_or(std::slice::from_ref(army), Vec::as_slice)
        .iter()
        .filter_map(|text| text.as_str());
    let lines = texts.flat_map(str::lines).map(|line| line.trim().trim_end_matches(','));
    let written = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(", ");
    let variables = scenario["vars"].as_object().into_iter().flatten();
    let filled = variables.fold(shortened(written), |text, (name, value)| {
        text.replace(&format!("{{{name}}}"), &value.as_number().map_or(String::new(), ToString::to_string))
    });
    Some(filled).filter(|text| !text.is_empty())
}

/// It is cut after a whole entry, if there is one.
fn shortened(army: String) -> String {
    let Some((end, _)) = army.char_indices().nth(ARMY_LETTERS) else { return army };
    format!("{}...", &army[..army[..end].rfind(", ").map_or(end, |comma| comma + 2)])
}
