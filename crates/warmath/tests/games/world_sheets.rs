//! The world's creatures from a spreadsheet.

use warmath::{GameKind, Scenario, ScenarioBuilder};

use crate::support::*;

const AS_TOML: &str = "game = 'world'
creatures.orc.count = 20
creatures.imp = { side = 'orcs', count = 30, health = [100, 200], strength = [1, 10], strength_weight = 0.7, \
    joins_hordes = false, area.x = [0, 9] }";

fn with_sheet(name: &str, text: &str) -> ScenarioBuilder {
    ScenarioBuilder::game(GameKind::World).rules_from(name, text)
}

#[test]
fn a_sheet_gives_the_same_world_however_it_is_typed() {
    let expected = events(&build(ScenarioBuilder::toml(AS_TOML)), 1);
    for (name, text) in [
        (
            "c.csv",
            "name,side,count,health,strength,strength_weight,joins_hordes,area.x\n\
             orc,,20,,,,,\nimp,orcs,30,100..200,1..10,0.7,false,0..9\n",
        ),
        (
            "c.csv",
            "Creatures;;\r\nName;Side;Count;Health;Strength;Strength Weight;Joins Hordes;Area.X\r\n\r\n\
             Orc;;20\r\nimp;Orcs;30;100 - 200;1 to 10;0,7;No;0\u{2013}9\r\n",
        ),
        (
            "c.json",
            r#"[{"name": "orc", "count": 20}, {"name": "imp", "side": "orcs", "count": 30, "health": "100-200",
                "strength": "1-10", "strength_weight": 0.7, "joins_hordes": false, "area.x": "0-9"}]"#,
        ),
    ] {
        let scenario = build(with_sheet(name, text));
        assert_eq!((warnings(&scenario), events(&scenario, 1) == expected), (String::new(), true), "{text}");
    }
}

#[test]
fn an_exported_sheet_reads_back() {
    let original = build(ScenarioBuilder::toml(AS_TOML));
    let sheet = original.units_csv().unwrap();
    assert_mentions(&sheet, &["area.x", "100..200"]);
    let copy: Scenario = build(with_sheet("c.csv", &sheet));
    assert_eq!((warnings(&copy), copy.play(1).unwrap()), (String::new(), original.play(1).unwrap()));
}

#[test]
fn faults_point_at_their_cell() {
    for (text, parts) in [
        ("name,health\norc,200-100", ["c.csv:2:5", "down to 100"]),
        ("name,speed\norc,fast", ["c.csv:2:5", "`speed` cannot be"]),
        ("name,joins_hordes\norc,maybe", ["c.csv:2:5", "true or false"]),
        ("name,strenth\norc,5", ["c.csv:1:6", "`strength`?"]),
        ("name,count\nimp,5", ["c.csv:2:1", "has no side"]),
    ] {
        assert_mentions(&refusal(with_sheet("c.csv", text)), &parts);
    }
    let as_roster = ScenarioBuilder::game(GameKind::World).units_from("c.csv", "name,count\norc,5");
    assert_mentions(&refusal(as_roster), &["`--rules`"]);
}
