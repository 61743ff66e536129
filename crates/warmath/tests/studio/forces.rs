//! Tapping units in and out.

use serde_json::json;

use crate::*;

fn squads(text: &str, force: usize) -> Vec<String> {
    let squads = parts(text).forces.remove(force).squads;
    squads.into_iter().map(|squad| format!("{} of {}", squad.count.unwrap_or(0), squad.label)).collect()
}

fn order(text: &str, at: usize, order: Json) -> String {
    let label = parts(text).forces.remove(0).squads.remove(at).label;
    edited(text, json!({ "do": "command", "force": 0, "at": at, "label": label, "order": order }))
}

fn grow(text: &str, at: usize, by: i64) -> String {
    order(text, at, json!({ "to": "grow", "by": by }))
}

fn recruit(text: &str, name: &str) -> String {
    edited(text, json!({ "do": "recruit", "force": 0, "name": name }))
}

fn with_a(army: &str) -> String {
    format!("a = {army} # ours\nb = \"Knight\"\n")
}

#[test]
fn every_way_of_writing_a_count_is_read() {
    let text = with_a(
        "\"1,000 Knights; 2x Lancer + Sword, Healer x3, 4 (Warrior, Healer), Vampire(attack=2, health=3)\"",
    );
    let expected = [
        "1000 of Knights",
        "2 of Lancer + Sword",
        "3 of Healer",
        "4 of (Warrior, Healer)",
        "1 of Vampire(attack=2, health=3)",
    ];
    assert_eq!(squads(&text, 0), expected);
    assert_eq!(parts(&text).forces[0].size, Some(1014));
    assert_eq!(parts(&with_a("\"2 Knight + Sword\"")).forces[0].cost, Some(38));
}

#[test]
fn a_count_after_the_name_moves_to_the_front() {
    assert_eq!(grow(&with_a("\"Knight x3 + GreatAxe\""), 0, 1), with_a("\"4 Knight + GreatAxe\""));
    assert_eq!(
        squads(&(with_a("\"Knight(attack=2*3)x{n}\"") + "vars.n = 4"), 0),
        ["4 of Knight(attack=2*3)"]
    );
}

#[test]
fn a_tap_changes_one_entry() {
    let text = with_a("\"2 Knight,  Healer x1\"");
    assert_eq!(grow(&text, 0, -1), with_a("\"Knight,  Healer x1\""));
    assert_eq!(grow(&text, 1, -1), with_a("\"2 Knight\""));
    assert_eq!(recruit(&text, "Healer"), with_a("\"2 Knight,  2 Healer\""));
    assert_eq!(recruit(&text, "Knight"), with_a("\"2 Knight,  Healer x1, Knight\""));
    assert_eq!(
        order(&text, 1, json!({ "to": "move", "is_forward": true })),
        with_a("\"Healer x1,  2 Knight\"")
    );
    let armed = order(&text, 0, json!({ "to": "arm", "weapon": "Sword" }));
    assert_eq!(armed, text.replace("2 Knight", "2 Knight + Sword"));
    assert_eq!(order(&armed, 0, json!({ "to": "disarm" })), text);
}

#[test]
fn an_army_can_be_emptied_and_filled_again() {
    let empty = grow(&with_a("\"Knight\""), 0, -1);
    assert!(squads(&empty, 0).is_empty());
    assert_eq!(recruit(&empty, "Healer"), with_a("\"Healer\""));
    assert_eq!(rules(&recruit("b = \"Knight\"", "Healer"))["a"], "Healer");
}

#[test]
fn a_late_tap_does_not_fall_on_the_squad_that_moved_up() {
    let tap = json!({ "do": "command", "force": 0, "at": 0, "label": "Knight", "order": { "to": "grow", "by": -1 } });
    assert_eq!(edited(&edited(&with_a("\"Knight, Healer\""), tap.clone()), tap), with_a("\"Healer\""));
}

#[test]
fn lists_variables_named_armies_and_duels_keep_their_meaning() {
    let listed = with_a("[\n  \"Knight\", # front\n  \"Healer\",\n]");
    assert_eq!(grow(&listed, 1, -1), with_a("[\n  \"Knight\", # front\n]"));
    let varied = with_a("\"{n} Knight\"") + "vars.n = 2\n";
    assert_eq!(grow(&varied, 0, 1), varied.replace("n = 2", "n = 3"));
    let named = with_a("\"wall\"") + "armies.wall = \"2 Defender\"\n";
    assert_eq!(grow(&named, 0, 1), named.replace("\"wall\"", "\"3 Defender\""));
    assert_eq!(rules(&recruit(example("dice-duel"), "Knight"))["a"], "Knight");
}

#[test]
fn the_world_and_the_club_are_tapped_too() {
    let world = grow(example("middle-earth"), 0, 5);
    assert_eq!(
        [0, 1, 2].map(|force| squads(&world, force).concat()),
        ["55 of orc", "50 of elf", "2 of troll"]
    );
    let club = recruit(&grow(example("fight-club"), 0, 2), "elf");
    assert_eq!(parts(&club).forces[0].size, Some(15));
    assert!(club.contains("    \"3 warrior 13 d10 1\",\n") && club.ends_with("    \"elf\",\n]\n"), "{club}");
    let file =
        "game = \"club\"\nattackers = [\"\"\"\nclass health attack recovery\nelf 9 d4 1\nwizard\n\"\"\"]\n";
    assert_eq!(squads(&recruit(&grow(file, 0, -1), "archer"), 0), ["1 of wizard", "1 of archer"]);
}

#[test]
fn a_squad_gets_figures_of_its_own_and_gives_them_back() {
    let differ =
        |text: &str, key, figure| order(text, 0, json!({ "to": "differ", "key": key, "text": figure }));
    let plain = with_a("\"2 Knight + Sword\"");
    let own = differ(&differ(&differ(&plain, "wounds", "9"), "attack", "max(d6, 2)"), "wounds", "5");
    assert_eq!(own, with_a("\"2 Knight(wounds=5, attack=max(d6, 2)) + Sword\""));
    assert_eq!(parts(&own).forces[0].squads[0].figures[1], ("attack".into(), "max(d6, 2)".into()));
    assert_eq!(differ(&differ(&own, "wounds", ""), "attack", " "), plain);
}

#[test]
fn sides_are_swapped_and_a_full_one_takes_no_more() {
    let swapped = edited(&with_a("\"Healer\""), json!({ "do": "swap_sides" }));
    assert_eq!(swapped, "a = \"Knight\" # ours\nb = \"Healer\"\n");
    let pets = warmath::Pack::find("std/pets").unwrap().text();
    assert_eq!(parts(pets).forces[1].role, Some("defends"));
    assert!(
        try_edit(pets, json!({ "do": "recruit", "force": 0, "name": "Ant" }))
            .unwrap_err()
            .to_string()
            .contains("room for 5")
    );
}

#[test]
fn a_unit_that_is_removed_leaves_its_armies() {
    let text = with_a("\"Imp, Knight, 2 Imps + Sword\"") + "units.Imp.health = 1\n";
    assert_eq!(
        edited(&text, json!({ "do": "remove_row", "section": ["units"], "name": "Imp" })),
        with_a("\"Knight\"")
    );
}
