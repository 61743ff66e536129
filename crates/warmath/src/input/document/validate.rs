//! Holds a document to its shape. Afterwards every value has its expected type, or is `Faulty`.

use super::{Key, Node, Shape, Table, Value};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::text::{brief, fold, suggest, without_noise};

/// `name` is what messages call the value.
pub(crate) fn validate(node: &mut Node, name: &str, shape: &Shape, findings: &mut Findings) {
    if node.is_faulty() {
        return;
    }
    if let Err(fault) = check(node, name, shape, findings) {
        findings.add(fault);
        node.value = Value::Faulty;
    }
}

fn check(node: &mut Node, name: &str, shape: &Shape, findings: &mut Findings) -> Result<(), Diagnostic> {
    let Some(fitting) = fit(node, shape) else {
        let message = format!("`{name}` cannot be {}", node.describe());
        return Err(node.place.error(message, format!("give {}", shape.describe())));
    };
    match (fitting, &mut node.value) {
        (Shape::Whole(..) | Shape::Hundredths(..) | Shape::Number, _) => {
            let value = number(node, name, fitting)?;
            if let (Shape::Whole(..), Value::Decimal(number @ 1.0..1000.0)) = (fitting, &node.value)
                && node.place.text().ends_with(".000")
            {
                let message =
                    format!("`{}` is read as {number}: the point marks decimals", node.place.text());
                findings.add(node.place.warning(message, format!("write {number}, or {number}000")));
            }
            node.value = value;
        }
        (Shape::Off, value) => *value = Value::Null,
        (Shape::Choice(words), Value::Text(text)) => match words.iter().find(|word| fold(word) == fold(text))
        {
            Some(word) => *text = (*word).to_owned(),
            None => {
                let message = format!("`{name}` cannot be `{}`", brief(text));
                return Err(node.place.error(message, suggest(text, words.iter().copied())));
            }
        },
        (Shape::List(item), Value::List(items)) => {
            items.iter_mut().for_each(|node| validate(node, name, item, findings));
        }
        (Shape::List(item), _) => validate(node, name, item, findings),
        (Shape::Pair(item, ends), _) => {
            let mut pair = pair(node, *ends).ok_or_else(|| {
                node.place
                    .error(format!("`{name}` needs two numbers"), format!("give {}", fitting.describe()))
            })?;
            pair.iter_mut().for_each(|node| validate(node, name, item, findings));
            node.value = if pair.iter().any(Node::is_faulty) { Value::Faulty } else { Value::List(pair) };
        }
        (Shape::Table(keys), Value::Table(table)) => check_table(table, keys, None, findings),
        (Shape::Open(keys, rest), Value::Table(table)) => check_table(table, keys, Some(rest), findings),
        _ => {}
    }
    Ok(())
}

/// The shape, or the first of its alternatives, that takes a value of this type.
fn fit<'a>(node: &Node, shape: &'a Shape) -> Option<&'a Shape> {
    let fits = match (shape, &node.value) {
        (Shape::Either(shapes), _) => return shapes.iter().find_map(|shape| fit(node, shape)),
        (Shape::Again(shape), _) => return fit(node, shape()),
        (Shape::Whole(..) | Shape::Hundredths(..) | Shape::Number, _) => numeric(node).is_some(),
        (Shape::Off, Value::Text(text)) => ["none", "false"].contains(&fold(text).as_str()),
        (Shape::List(item), value) => matches!(value, Value::List(_)) || fit(node, item).is_some(),
        (Shape::Off, Value::Null | Value::Bool(false))
        | (Shape::Flag, Value::Bool(_))
        | (Shape::Text | Shape::Choice(_), Value::Text(_))
        | (Shape::Pair(..), Value::List(_) | Value::Table(_))
        | (Shape::Table(_) | Shape::Open(..) | Shape::AnyTable, Value::Table(_)) => true,
        _ => false,
    };
    fits.then_some(shape)
}

/// Variables and army text give numbers as text.
fn numeric(node: &Node) -> Option<f64> {
    node.as_number().or_else(|| node.as_text()?.trim().parse().ok().filter(|number: &f64| number.is_finite()))
}

fn number(node: &Node, name: &str, shape: &Shape) -> Result<Value, Diagnostic> {
    let written = numeric(node).unwrap_or(f64::NAN);
    let (low, high, steps) = match *shape {
        Shape::Whole(low, high) => (low as f64, high as f64, Some(1.0)),
        Shape::Hundredths(low, high) => (low as f64, high as f64, Some(100.0)),
        _ => (-1e15, 1e15, None),
    };
    let number = steps.map_or_else(|| without_noise(written), |steps| nearest_step(written, steps));
    let fault = |problem: &str| {
        let shown = if number.abs() < 1e18 { number.to_string() } else { format!("{number:e}") };
        node.place.error(format!("`{name}` is {shown}, {problem}"), format!("give {}", shape.describe()))
    };
    if !(low..=high).contains(&number) {
        return Err(fault("which is past its limit"));
    }
    if steps.is_some_and(|steps: f64| (number * steps).round() / steps != number) {
        return Err(match shape {
            Shape::Whole(..) if (0.0..1.0).contains(&number) => {
                fault("which is not a whole number (percentages are written 25 for 25%)")
            }
            Shape::Whole(..) => fault("which is not a whole number"),
            _ => fault("which has too many decimals"),
        });
    }
    Ok(Value::number(number))
}

/// The multiple of `1 / steps` from which only the error of floating point parts a number; or else the number.
fn nearest_step(number: f64, steps: f64) -> f64 {
    let is_single_precision = f64::from(number as f32) == number;
    let relative_error = if is_single_precision { 1e-6 } else { 1e-12 };
    let noise = (relative_error * number.abs().max(1.0)).min(1e-3 / steps);
    let nearest = (number * steps).round() / steps;
    if (nearest - number).abs() <= noise { nearest } else { number }
}

fn pair(node: &Node, ends: [&str; 2]) -> Option<Vec<Node>> {
    match &node.value {
        Value::List(items) if items.len() == 2 => Some(items.clone()),
        Value::Table(table) if table.len() == 2 => ends.iter().map(|end| node.get(end).cloned()).collect(),
        _ => None,
    }
}

fn check_table(table: &mut Table, keys: &[Key], rest: Option<&Key>, findings: &mut Findings) {
    table.retain(|folded, entry| {
        let known = keys.iter().find(|key| key.name.bytes().filter(|&byte| byte != b'_').eq(folded.bytes()));
        let Some(key) = known.or(rest.filter(|_| !folded.is_empty())) else {
            let help = match rest {
                Some(_) => "give it a name".to_owned(),
                None => suggest(&entry.key, keys.iter().map(|key| key.name)),
            };
            findings.add(entry.place.error(format!("unknown key `{}`", entry.key), help));
            return false;
        };
        validate(&mut entry.node, &entry.key, &key.shape, findings);
        true
    });
}
