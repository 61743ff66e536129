//! Armies as people type them.

use warmath::roster::Rules;

use crate::support::*;

fn plain(text: &str) -> String {
    Rules::built_in().army(text).unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn counts_case_plurals_and_spaces_are_taken_as_typed() {
    for typed in
        ["2 knights + great axe", "2x KNIGHT+GreatAxe", "Knight x2 + great_axe", " 2  Knight + greataxe, "]
    {
        assert_eq!(plain(typed), "2 Knight + GreatAxe", "{typed}");
    }
}

#[test]
fn new_lines_stand_for_commas() {
    assert_eq!(plain("Knight\r\n2 Healer\n\nLancer"), "Knight, 2 Healer, Lancer");
}

#[test]
fn groups_repeat_and_nest() {
    assert_eq!(plain("2 (Knight, 2 (Healer))"), "Knight, 2 Healer, Knight, 2 Healer");
}

#[test]
fn weapons_and_overrides_apply_to_each_unit_of_the_entry() {
    assert_eq!(after(1, "2 Ram(attack=20, wounds=30) + Sword", "Post"), "75 75 | 78");
}

#[test]
fn equal_neighbours_merge_in_the_result() {
    let result = play(armies("Post, Post, Post(wounds=1), Post", "Post", ""));
    assert_eq!(result.sides[0].survivors.iter().map(|entry| entry.count).collect::<Vec<_>>(), [2, 1, 1]);
}

#[test]
fn variables_fill_in_counts_and_dice() {
    let rules = "vars = { n = 3, bonus = 4 }\nunits.Knight.attack = 'd1+{bonus}'";
    assert_eq!(after_with(rules, 1, "Knight", "{n} Post"), "50 | 95 100 100");
}

#[test]
fn odd_names_can_be_fielded() {
    let rules =
        "rounds = 0\n[units]\n'Orc, elder'.health = 1\n'2nd Guard'.health = 2\n'Æsir (old)'.health = 3";
    assert_eq!(
        healths(&play(armies("2 \"Orc, elder\", 2nd Guard, æsir (old)", "Post", rules))),
        "1 1 2 3 | 100"
    );
}

#[test]
fn a_percentage_may_have_its_sign() {
    assert_eq!(plain("Knight(attack=d%, dodge=20%)"), "Knight(attack=d%, dodge=20)");
}
