//! Puts new values into a document, in the style of those beside them.

use toml_edit::{Array, Item, Table, TableLike, Value};

use super::{is_alike, position};
use crate::input::document::end_of_pair;
use crate::text::fold;

const INDENT: &str = "\n    ";

pub(super) fn find<'a>(item: &'a mut Item, path: &[String]) -> Option<&'a mut Item> {
    path.iter().try_fold(item, |item, part| {
        let table = item.as_table_like_mut()?;
        let key = spelling(table, part);
        table.get_mut(&key)
    })
}

fn spelling(table: &dyn TableLike, part: &str) -> String {
    let folded = || table.iter().map(|(key, _)| key).find(|key| is_alike(key, part));
    (!table.contains_key(part)).then(folded).flatten().unwrap_or(part).to_owned()
}

pub(super) fn write(item: &mut Item, path: &[String], mut value: Value) -> Option<()> {
    let [part, rest @ ..] = path else {
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        return Some(());
    };
    let is_inline = item.is_inline_table();
    let Some(table) = item.as_table_like_mut() else {
        let position = position(part)?;
        if let Some(single) = item.as_value().filter(|value| !value.is_array()) {
            let mut both = Array::from_iter([0, 1].map(|_| single.clone()));
            both.fmt();
            write(item, &[], both.into())?;
        }
        return write(item.get_mut(position)?, rest, value);
    };
    let key = spelling(table, part);
    if !table.contains_key(&key) {
        if is_inline {
            close_up(table);
        }
        if let Some(inner) = rest.first() {
            let new = new_table(table, is_inline, end_of_pair(&fold(inner)).is_some());
            table.insert(&key, new);
        }
    }
    write(table.entry(&key).or_insert(Item::None), rest, value)
}

/// The space before the closing brace must not end up before a comma.
fn close_up(table: &mut dyn TableLike) {
    if let Some(last) = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
}

fn new_table(parent: &dyn TableLike, is_within_inline: bool, is_pair: bool) -> Item {
    let neighbour = parent.iter().map(|(_, item)| item).last();
    let holds_only_tables = parent.iter().all(|(_, item)| item.is_table_like());
    let mut table = Table::new();
    table.set_implicit(true);
    if is_within_inline || holds_only_tables && neighbour.is_some_and(Item::is_inline_table) {
        return Item::Value(table.into_inline_table().into());
    }
    let follows_dotted =
        holds_only_tables && neighbour.and_then(Item::as_table).is_some_and(Table::is_dotted);
    table.set_dotted(parent.is_dotted() || follows_dotted || is_pair);
    Item::Table(table)
}

/// Each item gets a line of its own, unless the list is on one line.
pub(super) fn push(list: &mut Item, items: Vec<Value>) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.extend(items.iter().filter_map(|item| Some(item.as_inline_table()?.clone().into_table())));
        return Some(());
    }
    if !list.is_array() {
        let lone = list.clone().into_value().ok()?;
        write(list, &[], Array::from_iter([lone.decorated("", "")]).into())?;
    }
    let array = list.as_array_mut()?;
    if array.is_empty() && !array.trailing().as_str()?.contains('\n') {
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
    let trailing = array.trailing().as_str()?.to_owned();
    let Some((comments, end)) = trailing.rsplit_once('\n') else {
        items.into_iter().for_each(|item| array.push(item));
        return Some(());
    };
    array.set_trailing(format!("\n{end}"));
    let mut comments = Some(comments);
    for item in items {
        array.push_formatted(item.decorated(comments.take().unwrap_or("").to_owned() + INDENT, ""));
    }
    Some(())
}
