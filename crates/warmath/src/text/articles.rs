//! English articles for names that users chose. They go by spelling, so a rare word may get the wrong one.

/// Whether a name reads as a plural: `boots` and `boots of speed`, but not `cutlass` or `bag of tricks`.
pub(crate) fn is_plural(name: &str) -> bool {
    const SINGULAR_ENDINGS: [&str; 7] = ["ss", "us", "is", "os", "'s", "atlas", "lens"];
    let name = name.to_lowercase().replace(['_', '-'], " ");
    let noun = name.split(" of ").next().unwrap_or_default().trim_end();
    noun.ends_with('s') && !SINGULAR_ENDINGS.iter().any(|ending| noun.ends_with(ending))
}

/// `an amulet`, `a unicorn horn`, `boots`.
pub(crate) fn with_article(name: &str) -> String {
    const ARTICLES: [&str; 3] = ["a ", "an ", "the "];
    const SILENT_H: [&str; 4] = ["hour", "honest", "hono", "heir"];
    const CONSONANT_SOUNDS: [&str; 8] = ["eu", "ewe", "one ", "unic", "unif", "uniq", "unit", "use"];
    let lower = name.to_lowercase().replace(['_', '-'], " ");
    let begins = |beginnings: &[&str]| beginnings.iter().any(|beginning| lower.starts_with(beginning));
    if is_plural(name) || begins(&ARTICLES) {
        return name.to_owned();
    }
    let has_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u', 'é']) && !begins(&CONSONANT_SOUNDS);
    format!("{} {name}", if has_vowel || begins(&SILENT_H) { "an" } else { "a" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_fits_the_number_and_the_first_sound() {
        let with_a = ["weapon", "cutlass", "bag of tricks", "unicorn horn", "ewer", "lotus", "one-ring"];
        let with_an = ["amulet", "Axe", "hourglass", "aegis", "urn", "unholy sword"];
        let bare = ["boots", "Boots_of_Speed", "iron gauntlets", "The One Ring"];
        for (article, names) in [("a ", &with_a[..]), ("an ", &with_an), ("", &bare)] {
            names.iter().for_each(|name| assert_eq!(with_article(name), format!("{article}{name}")));
        }
    }
}
