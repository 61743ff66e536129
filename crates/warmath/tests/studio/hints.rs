//! Completion and help. `@` is the cursor.

use warmath::internal::studio::{complete, help};

fn at(text: &str) -> (String, usize) {
    (text.replace('@', ""), text[..text.find('@').unwrap()].encode_utf16().count())
}

#[test]
fn what_is_offered_follows_the_key_and_the_rules() {
    for (text, offered, lacking) in [
        ("a = \"Knight\"\nmo@", "mode", "health"),
        ("mode = @", "\"straight\"", "straight"),
        ("# 🐉\nmode = \"st@\"", "straight", "mode"),
        ("a = \"2 Kn@\"\n[units.\"Big, Bad\"]\nhealth = 1", "\\\"Big, Bad\\\"", "dodge"),
        ("[units.Ogre]\ndo@\n[abilities.roar]\non = \"start\"", "roar", "mode"),
        ("[units.@", "Knight", "health"),
        ("[abilities.x]\non = \"@\"", "death", "Knight"),
        ("[abilities.x]\ndo = [{ ta@ }]", "target", "on"),
        ("game = \"world\"\n[creatures.orc]\nst@", "strength", "attack"),
        ("rules = [\"@\"]", "std/risk", "Knight"),
    ] {
        let (text, cursor) = at(text);
        let options: Vec<String> =
            complete(&text, cursor).unwrap().options.into_iter().map(|one| one.text).collect();
        assert!(
            options.contains(&offered.to_owned()) && !options.contains(&lacking.to_owned()),
            "{text}: {options:?}"
        );
    }
}

#[test]
fn help_tells_of_keys_abilities_and_units() {
    for (text, told) in [
        ("mo@de = \"duel\"", "How the armies meet"),
        ("[units.Ogre]\ndod@ge = 1", "strikes at it miss"),
        ("[units.Ogre]\nhea@lth = 1", "Full health"),
        ("a = \"2 Kni@ght\"", "health 50, attack 7"),
    ] {
        let (text, cursor) = at(text);
        assert!(help(&text, cursor).unwrap().lines.concat().contains(told), "{text}");
    }
    assert!(help("# mode", 4).is_none());
}

#[test]
fn no_place_in_any_text_is_a_trouble() {
    let text = "é = [{ \"ü\" = 'x🐉\n]]}[[a.\"\n\u{a0}= \"\"\" # \r\n[units.é]\nß";
    for cursor in 0..text.len() + 2 {
        assert!(complete(text, cursor).is_none_or(|found| found.from <= cursor));
        assert!(help(text, cursor).is_none_or(|found| found.span.0 <= cursor));
    }
}
