//! Finds the first sentence of a conclusion.

use serde_json::Value as Json;

/// The first sentence, and the rest. A full stop within one of the user's `names` ends none.
pub(super) fn split<'a>(conclusion: &'a str, names: &[&str]) -> (&'a str, &'a str) {
    let is_in_name = |stop: usize| {
        let spans = |name: &&str| {
            let mut starts = name.match_indices('.').filter_map(|(at, _)| stop.checked_sub(at));
            starts.any(|start| conclusion.get(start..).is_some_and(|rest| rest.starts_with(name)))
        };
        names.iter().filter(|name| name.len() > 1).any(spans)
    };
    let stop = conclusion.match_indices(". ").map(|(at, _)| at).find(|&at| !is_in_name(at));
    stop.map_or((conclusion, ""), |at| (&conclusion[..=at], &conclusion[at + 2..]))
}

/// Every key and text of a scenario.
pub(super) fn names_in(value: &Json) -> Vec<&str> {
    match value {
        Json::String(text) => vec![text],
        Json::Array(items) => items.iter().flat_map(names_in).collect(),
        Json::Object(table) => {
            table.keys().map(String::as_str).chain(table.values().flat_map(names_in)).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_cut() {
        let names = ["St. George", "Bob Jr.", "."];
        assert_eq!(split("2 St. George win. So.", &names), ("2 St. George win.", "So."));
        assert_eq!(split("Bob Jr. beats Bob Jr.. So.", &names), ("Bob Jr. beats Bob Jr..", "So."));
        assert_eq!(split("It is St. Then more.", &names), ("It is St.", "Then more."));
        assert_eq!(split("One only.", &names), ("One only.", ""));
    }
}
