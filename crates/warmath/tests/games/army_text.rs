//! Armies as people type them.

use proptest::collection::vec;
use proptest::prelude::*;
use warmath::ScenarioBuilder;
use warmath::roster::{Army, Rules};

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

fn warned(army: &str) -> String {
    build(armies(army, "Post", "")).warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_percent_sign_on_a_flat_number_is_warned_of() {
    assert_mentions(&warned("Defender(defense=50%)"), &["flat 50", "--rules as-written"]);
    assert_eq!(plain("Defender(defense=50%)"), "Defender(defense=50)");
    for key in ["health", "attack", "defence", "wounds", "thorns", "regeneration"] {
        assert_mentions(&warned(&format!("Ram({key}=20%)")), &["is no percentage"]);
    }
    assert_mentions(&warned("Ram + Weapon(20%)"), &["`health` is no percentage"]);
    assert_eq!(warned("Ram(attack=d%, dodge=20%, vampirism=5%, execute=9%) + Weapon(1, 1, 0, 10%)"), "");
}

#[test]
fn a_percent_sign_in_a_sheet_is_warned_of_at_its_row() {
    let folder = folder(&[("units.csv", "name,health,defense,dodge\nImp,9,1,20%\nCrab,9,\"50%\",\n")]);
    let scenario = build(armies("Imp", "Crab", "").rules(folder.path().join("units.csv")));
    let [warning] = scenario.warnings() else { panic!("{}", warnings(&scenario)) };
    assert_eq!((warning.line(), warning.message().contains("flat 50")), (Some(3), true));
}

#[test]
fn figures_and_counts_after_a_weapon_are_the_units_and_are_warned_of() {
    assert_eq!(plain("Knight + Shield(health=5)"), "Knight(health=5) + Shield");
    assert_mentions(&warned("Post, 2 Knight + Shield(health=5)"), &["`2 Knight(health=5) + Shield`"]);
    assert_eq!(plain("Knight + Sword x2"), "2 Knight + Sword");
    assert_mentions(&warned("Knight + Sword x2"), &["`x2` repeats the unit"]);
    assert_eq!(warned("Knight(health=5) x2 + Shield, (Knight + Sword)(health=5), (Ram + Sword) x2"), "");
}

#[test]
fn defence_is_defense() {
    assert_eq!(
        plain("Defender(Defence=5) + Weapon(defence=1)"),
        "Defender(defense=5) + Weapon(0, 0, 1, 0, 0)"
    );
    assert_mentions(&refusal(armies("Ram(defence=1, defense=2)", "Post", "")), &["given twice"]);
}

#[test]
fn a_weapon_may_be_given_by_its_figures() {
    for (typed, written) in [
        ("Weapon(20, 5, 2, -60, -1)", "Weapon(20, 5, 2, -60, -1)"),
        ("weapon (+20; 5)", "Weapon(20, 5, 0, 0, 0)"),
        ("Weapon(heal power=1, attack: d4)", "Weapon(0, d4, 0, 0, 1)"),
        ("Weapon(1, 5d10cs>=8, splash=10)", "Weapon(1, 5d10cs>=8, 0, 0, 0, splash=10)"),
        ("2 Weapon(1) + Sword", "Sword + Weapon(1, 0, 0, 0, 0) + Weapon(1, 0, 0, 0, 0)"),
    ] {
        let written = format!("Lancer + {written}");
        assert_eq!(plain(&format!("Lancer + {typed}")), written);
        assert_eq!(plain(&written), written);
    }
    assert_mentions(&warned("Wizard + Weapon(1)"), &["ignores its Weapon(1, 0, 0, 0, 0)"]);
    assert_mentions(&warned("Knight + Weapon(defense=1)"), &["does nothing"]);
}

#[test]
fn a_faulty_weapon_is_refused() {
    for (weapon, message) in [
        ("Weapon", "`Weapon(attack=5)`"),
        ("Weapon(1, 2, 3, 4, 5, 6)", "`Weapon(attack=5)`"),
        ("Weapon(attack=1, 2)", "without a name"),
        ("Weapon(1, 2", "found the end"),
        ("Weapon(1, health=2)", "given twice"),
        ("Weapon(1,,2)", "dice"),
        ("Weapon(lots)", "`health` cannot be"),
        ("Weapon(atack=1)", "`attack`?"),
        ("Weapon(base=Sword)", "[weapons]"),
        ("Weapon(2000000000)", "limit"),
        ("1001 Weapon(1)", "limit"),
    ] {
        assert_mentions(&refusal(armies(&format!("Ram + {weapon}"), "Post", "")), &[message]);
    }
}

#[test]
fn a_users_own_weapon_named_weapon_keeps_its_meaning() {
    let rules = "weapons.Weapon.health = 7\nweapons.'Weapon (2)'.health = 9";
    let army = "Post + Weapon, Post + Weapon(health=5), Post + Weapon(), Post + Weapon(2), Post + Weapon(3)";
    assert_eq!(after_with(rules, 1, army, "Post"), "107 12 107 109 103 | 100");
}

#[test]
fn a_quotation_mark_within_quotes_is_doubled() {
    let rules = Rules::of(&build(ScenarioBuilder::toml("units.'Jack, \"Red\"'.health = 30"))).unwrap();
    let army = rules.army(r#"2 "jack, ""red""""#).unwrap();
    assert_eq!(army.to_string(), r#"2 "Jack, ""Red""""#);
}

/// Rules with a unit and a weapon of each name. `None` if two are the same name, or one is no name.
fn rules_with(names: &[String]) -> Option<Rules> {
    let definitions: serde_json::Map<_, _> = names
        .iter()
        .zip(1..)
        .map(|(name, health)| (name.clone(), serde_json::json!({ "health": health })))
        .collect();
    let json = serde_json::json!({ "units": definitions, "weapons": definitions });
    Rules::of(&ScenarioBuilder::json(json.to_string()).build().ok()?).ok()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_name_is_read_back_as_it_was_written(
        names in vec(r#"([ax2s,;"'()+*×= _\n-]|Weapon|Sword){1,6}|\PC{1,8}"#, 1..4),
        count in 1..3u64,
    ) {
        let Some(rules) = rules_with(&names) else { return Ok(()) };
        let mut army = Army::new(&rules);
        for name in &names {
            let mut unit = rules.unit(&format!("\"{}\"", name.replace('"', "\"\""))).unwrap();
            prop_assert_eq!(unit.name(), name);
            army.add(&unit, count).unwrap();
            army.add(unit.equip(name).unwrap().equip("Sword").unwrap(), count).unwrap();
        }
        let units = |army: &Army| army.units().map(|unit| (unit.name().to_owned(), unit.health())).collect::<Vec<_>>();
        prop_assert_eq!(units(&rules.army(&army.to_string()).unwrap()), units(&army));
    }

    #[test]
    fn a_weapon_in_figures_fights_as_a_listed_one(figures in vec(-9..30i64, 5)) {
        let [health, attack, defense, vampirism, heal_power] = figures[..] else { unreachable!() };
        let listed = format!("weapons.W = {{ health = {health}, attack = {attack}, defense = {defense}, \
            vampirism = {vampirism}, heal_power = {heal_power} }}");
        let inline = format!("Weapon({health}, {attack}, {defense}, {vampirism}, {heal_power})");
        let result = |weapon: &str| play(armies(&format!("(Vampire, Healer, Defender) + {weapon}"), "2 Lancer", &listed));
        prop_assert_eq!(result(&inline), result("W"));
    }
}
