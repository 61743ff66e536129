//! Reads TOML files and `KEY=VALUE` settings.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{Entry, Node, Value, too_deep, too_many_parts, typing};
use crate::input::diagnostic::{Diagnostic, Findings, Place, Source};
use crate::limits;

pub(crate) fn parse_toml(source: Source, findings: &mut Findings) -> Option<Node> {
    let file = Place::whole(source);
    if has_too_many_parts(&file.source.text) {
        return findings.keep(Err(too_many_parts(&file)));
    }
    let (table, errors) = DeTable::parse_recoverable(&file.source.text);
    let mut reported_to = None;
    for error in &errors {
        if findings.is_full() {
            break;
        }
        let span = error.span().unwrap_or(0..0);
        // What follows a syntax error on its line is only its echo.
        if reported_to.is_none_or(|end| span.start > end) {
            let line_end = file.source.text.get(span.start..).and_then(|rest| rest.find('\n'));
            reported_to = Some(line_end.map_or(usize::MAX, |length| span.start + length));
            findings.add(syntax_error(&file.within(span), error.message()));
        }
    }
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    errors.is_empty().then(|| convert(&root, &file, 0, 0, findings))
}

fn syntax_error(place: &Place, message: &str) -> Diagnostic {
    // The parser has a limit of its own, which is above ours.
    if message.contains("max recursion depth") {
        return too_deep(place);
    }
    let help = "mend the TOML: each key once, text in \"quotes\", and a point in decimals";
    place.error(message, typing::remedy(place).unwrap_or(help))
}

/// Asked before parsing, which takes hundreds of bytes for each.
fn has_too_many_parts(text: &str) -> bool {
    let is_part = |kind: &TokenKind| {
        !matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment | TokenKind::Eof)
    };
    let kinds = toml_parser::Source::new(text).lex().map(|token| token.kind());
    text.len() > limits::SCENARIO_PARTS && kinds.filter(is_part).nth(limits::SCENARIO_PARTS).is_some()
}

fn convert(
    item: &Spanned<DeValue>,
    file: &Place,
    offset: usize,
    depth: usize,
    findings: &mut Findings,
) -> Node {
    let place_of = |span: std::ops::Range<usize>| file.within(span.start + offset..span.end + offset);
    let place = place_of(item.span());
    let value = match item.get_ref() {
        _ if depth > limits::NESTING => {
            findings.add(too_deep(&place));
            Value::Faulty
        }
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) => whole(number.as_str(), number.radix()),
        DeValue::Float(number) => decimal(number.as_str()),
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, file, offset, depth + 1, findings)).collect())
        }
        DeValue::Table(table) => {
            let entry = |(key, item): (&Spanned<std::borrow::Cow<str>>, _)| Entry {
                key: key.get_ref().to_string(),
                place: place_of(key.span()),
                node: convert(item, file, offset, depth + 1, findings),
            };
            return Node::table(table.iter().map(entry).collect::<Vec<_>>(), place, findings);
        }
    };
    Node { value, place }
}

/// The parser leaves it to us to notice an overflow. Such a number goes on, to be refused by its key's limit.
fn whole(digits: &str, radix: u32) -> Value {
    match i64::from_str_radix(digits, radix) {
        Ok(number) => Value::Whole(number),
        Err(_) if radix == 10 => decimal(digits),
        Err(_) => {
            let digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
            Value::Decimal(digits.fold(0.0, |sum, digit| sum * f64::from(radix) + f64::from(digit)))
        }
    }
}

fn decimal(text: &str) -> Value {
    Value::Decimal(text.parse().unwrap_or(f64::INFINITY))
}

/// Reads `dotted.key=value` as nested tables. A value that is not TOML is text.
pub(crate) fn parse_assignment(source: Source, findings: &mut Findings) -> Result<Node, Diagnostic> {
    let whole = Place::whole(source);
    let text = whole.text();
    let malformed = || whole.error("expected KEY=VALUE", "write it like `units.Knight.attack=8`");
    let mut keys = Vec::new();
    let mut at = 0;
    while !text[..at].ends_with('=') {
        let rest = &text[at..];
        let quoted = rest.strip_prefix('"').map_or(0, |inner| inner.find('"').map_or(0, |end| end + 2));
        let length = quoted + rest[quoted..].find(['.', '=']).ok_or_else(malformed)?;
        let key = rest[..length].trim().trim_matches('"');
        if key.is_empty() {
            return Err(malformed());
        }
        keys.push((key, whole.within(at..at + length)));
        at += length + 1;
    }
    if keys.len() > limits::NESTING {
        return Err(too_deep(&whole));
    }
    let written = text[at..].trim();
    let start = text.trim_end().len().max(at) - written.len();
    let leaf = match DeValue::parse(written) {
        Ok(value) => convert(&value, &whole, start, 0, findings),
        Err(_) => {
            Node { value: Value::Text(written.into()), place: whole.within(start..start + written.len()) }
        }
    };
    let nest = |node, (key, place): (&str, Place)| {
        Node::table([Entry { key: key.to_owned(), place: place.clone(), node }], place, findings)
    };
    Ok(keys.into_iter().rev().fold(leaf, nest))
}
