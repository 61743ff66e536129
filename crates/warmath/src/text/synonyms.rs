//! What other games call a unit's name and its stats.

use super::fold;

/// Each key, with the words for it, folded and likeliest first.
pub(crate) const SYNONYMS: [(&str, &[&str]); 4] = [
    ("name", &["name", "unit", "unitname", "monster", "creature"]),
    ("health", &["health", "hp", "hitpoints", "maxhp", "maxhealth", "life"]),
    ("attack", &["attack", "atk", "damage", "dmg"]),
    ("defense", &["defense", "defence", "def", "armor", "armour"]),
];

/// The key that a word stands for.
pub(crate) fn key_for(word: &str) -> Option<&'static str> {
    let word = fold(word);
    SYNONYMS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|(key, _)| *key)
}
