//! What a layer keeps of those under it, and how its keys and numbers may be written.

use serde_json::{Value, json};
use warmath::{GameKind, Scenario, ScenarioBuilder, schema};

use crate::sheets::stat;
use crate::support::*;

fn ruled(name: &str, content: &str) -> ScenarioBuilder {
    ScenarioBuilder::game(GameKind::Armies).rules_from(name, content)
}

#[test]
fn null_takes_a_stat_away_with_a_warning_and_a_blank_in_a_table_does_not() {
    let units = |units: Value| build(ScenarioBuilder::json(json!({ "units": units }).to_string()));
    let disarmed = units(json!({"Knight": {"attack": null}}));
    assert_eq!(
        [stat(&disarmed, "Knight", "attack"), warnings(&disarmed)],
        ["false", "null takes `attack` away"]
    );
    assert_mentions(&warnings(&units(json!({"Page": {"base": "Knight", "attack": null}}))), &["null"]);
    assert_eq!(warnings(&units(json!({"Knight": {"attack": false, "thorns": null}}))), "");
    let blank =
        build(ruled("rows.json", r#"[{"name": "Knight", "health": 9, "attack": null, "tags": ["x"]}]"#));
    assert_eq!(["health", "attack", "tags"].map(|key| stat(&blank, "Knight", key)), ["9", "7", "x"]);
    assert_eq!(warnings(&blank), "");
}

#[test]
fn the_noise_of_floating_point_is_rounded_off_and_true_decimals_are_not() {
    let world = Scenario::load("middle-earth").unwrap();
    let with = |number: f64| world.with([format!("creatures.orc.strength_multiplier={number:?}")]);
    for (noisy, meant) in [(1.7000000000000002, 1.7), (f64::from(1.1f32), 1.1), (2.9999999999999996, 3.0)] {
        assert_eq!(with(noisy).unwrap().play(1).unwrap(), with(meant).unwrap().play(1).unwrap());
    }
    for number in [1.705, 1.125, 1.7000001] {
        assert_mentions(&with(number).unwrap_err().to_string(), &["too many decimals"]);
    }
    let noisy = armies("{n} Knight", "Post", "rounds = 0\nvars.n = 2.0000000000000004");
    assert_eq!(healths(&play(noisy.set("units.Knight.health=6.999999999999999"))), "7 7 | 100");
    assert_mentions(&refusal(armies("Knight", "Post", "units.Knight.health = 4000000.5")), &["whole"]);
}

#[test]
fn a_sheet_gives_the_same_rules_as_the_same_figures_in_toml() {
    let sheet = build(ruled("u.csv", "Name,Health,Attack,Heal Power\nOgre,100.0,d6,+2\n"));
    let toml = build(ruled("u.toml", "units.Ogre = { health = 100, attack = 'd6', heal_power = 2 }"));
    assert_eq!(sheet.to_json(), toml.to_json());
}

#[test]
fn line_breaks_come_back_from_a_sheet_that_was_written_out() {
    let original = build(ruled("u.toml", r#"units.Knight.about = "one\ntwo\r\nthree\tfour""#));
    let copy = build(ruled("u.csv", &original.units_csv().unwrap()));
    assert_eq!(stat(&copy, "Knight", "about"), "one\ntwo\r\nthree\tfour");
}

#[test]
fn a_full_row_is_told_what_it_keeps_of_a_built_in_namesake() {
    let namesake = ruled("u.csv", "name,health,attack\nVampire,30,6\nKnight,30,6\nLancer,30,\n");
    assert_eq!(warnings(&build(namesake.clone())), "`Vampire` is a built-in unit, and keeps its `vampirism`");
    assert_eq!(warnings(&build(namesake.set("units.Vampire.vampirism=9"))), "");
    assert_eq!(warnings(&build(ruled("u.csv", "name,health,attack,defence\nDefender,30,6,\n"))), "");
}

#[test]
fn a_sheet_of_which_nothing_is_read_gets_one_warning() {
    let scenario = build(ruled("u.csv", "Name,HP,ATK\nImp,12,5\nOgre,40,7\n"));
    assert_eq!(warnings(&scenario), "nothing was read from `u.csv`: no stat is among `HP`, `ATK`");
    assert_mentions(scenario.warnings()[0].help(), &["--units"]);
}

#[test]
fn defence_is_defense_unless_a_file_has_a_stat_of_that_name() {
    let spelt = |word: &str| {
        let toml = format!("units.Defender.{word} = 4\nweapons.Cap = {{ {word} = 1, grants.{word} = 2 }}");
        let builder = ruled("u.toml", &toml).rules_from("u.csv", format!("name,{word}\nWarlord,3"));
        let scenario = build(builder.set(format!("units.Knight.{word}=1")));
        scenario.with([format!("units.Knight.{word}=5")]).unwrap().to_json()
    };
    assert_eq!(spelt("defence"), spelt("defense"));
    let own = build(ruled("u.toml", "stats.defence = {}").set("units.Defender.defence=9"));
    let own = own.with(["units.Defender.defence=8"]).unwrap();
    assert_eq!(["defense", "defence"].map(|key| stat(&own, "Defender", key)), ["2", "8"]);
    assert_mentions(&refusal(ruled("u.toml", "units.Knight = { defence = 1, defense = 2 }")), &["twice"]);
}

#[test]
fn another_word_for_a_stat_suggests_the_stat() {
    for (game, setting) in
        [(GameKind::World, "creatures.orc.life=50"), (GameKind::Armies, "units.Knight.HP=5")]
    {
        assert_mentions(&refusal(ScenarioBuilder::game(game).set(setting)), &["did you mean `health`?"]);
    }
}

#[test]
fn the_general_schema_holds_a_file_without_a_game_to_one_of_the_three() {
    let general: Value = schema(None).parse().unwrap();
    assert_eq!(general["if"], json!({ "required": ["game"] }));
    for (at, game) in [GameKind::Armies, GameKind::World, GameKind::Club].into_iter().enumerate() {
        let (own, offered): (Value, _) = (schema(Some(game)).parse().unwrap(), &general["else"]["anyOf"][at]);
        assert_eq!(
            (&offered["properties"], &offered["additionalProperties"]),
            (&own["properties"], &json!(false))
        );
    }
}
