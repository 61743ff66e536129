//! Names as people type them.

/// Whether a character is ignored when names are compared.
pub(crate) fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '_' | '-')
}

/// The form in which names are compared: `Great Axe`, `great_axe` and `GreatAxe` are one name.
pub(crate) fn fold(name: &str) -> String {
    folded_letters(name).collect()
}

pub(crate) fn folded_letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| !is_filler(letter)).flat_map(char::to_lowercase)
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// The singulars that a folded word could be the plural of.
pub(crate) fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 6] =
        [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")];
    ENDINGS.iter().filter_map(move |(plural, single)| Some(format!("{}{single}", word.strip_suffix(plural)?)))
}

/// The known name that `typed` is most likely a slip for, or another word for.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > crate::limits::NAME_CHARS {
        return None;
    }
    let synonym = super::key_for(&typed);
    let distance = |name: &str| match strsim::damerau_levenshtein(&typed, &fold(name)) {
        2.. if synonym == Some(name) => 1,
        distance => distance,
    };
    known
        .into_iter()
        .map(|name| (distance(name), name))
        .filter(|&(distance, _)| distance <= length.div_ceil(3).min(3) && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The remedy for an unknown name: the likely one, or else the choices.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "none is defined".to_owned(),
        None if known.len() > SHOWN => format!("choose from {}, ...", known[..SHOWN].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_matched_and_a_stranger_is_not() {
        assert_eq!(closest("Knigt", ["Warrior", "Knight"]), Some("Knight"));
        assert_eq!(closest("Dragon", ["Warrior", "Knight"]), None);
        assert_eq!(closest("c", ["a", "b"]), None);
    }
}
