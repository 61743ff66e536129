//! Dice, and the warnings about them, in every place where they can be written.

use warmath::lab::{Axis, Lab, Method};
use warmath::{Dice, ScenarioBuilder};

use crate::support::*;

fn ability(damage: &str, rules: &str) -> ScenarioBuilder {
    let effect = format!("{{ damage = '{damage}', target = 'enemies' }}");
    armies(
        "Post(zap=1)",
        "Post(health=7)",
        &format!("abilities.zap = {{ on = 'start', do = [{effect}] }}\n{rules}"),
    )
}

fn club(line: &str) -> ScenarioBuilder {
    ScenarioBuilder::toml(format!("attackers = ['{line}']"))
}

/// Armies in which one roll of `dice` strikes a unit of 7 health.
fn armies_rolling(dice: &str) -> [ScenarioBuilder; 4] {
    [
        armies(&format!("Ram(attack={dice}, health=5)"), "Post(health=7)", ""),
        armies("Imp", "Post(health=7)", &format!("units.Imp = {{ health = 5, attack = '{dice}' }}")),
        armies("Ram(attack=0) + Club", "Post(health=7)", &format!("weapons.Club.attack = '{dice}'")),
        ability(dice, ""),
    ]
    .map(|builder| builder.set("rounds=1"))
}

const DOUBTFUL: [(&str, &str); 10] = [
    ("5d10!>=9cs>=8", "`x`"),
    ("2d6!kh1", "`!!`"),
    ("4d6dl1!", "`!!`"),
    ("b2d6!", "`!!`"),
    ("1d66", "d6*10+d6"),
    ("d666", "d6*100+d6*10+d6"),
    ("50/90/162", "comes to 0"),
    ("d6/d8/d10", "division"),
    ("d10x10", "`*10`"),
    ("d6ro7", "no face"),
];

#[test]
fn doubtful_dice_give_one_warning_wherever_they_are_read() {
    for (text, remedy) in DOUBTFUL {
        let sheet = folder(&[("units.csv", &format!("name,health,attack\nImp,5,{text}"))]);
        let others = [
            ScenarioBuilder::armies("Imp", "Imp").rules(sheet.path().join("units.csv")),
            club(&format!("elf 9 {text} 1")),
            club("elf").set(format!("weapons.sword.attack='{text}'")),
        ];
        let scenarios =
            armies_rolling(text).into_iter().chain(others).map(|builder| build(builder).warnings().to_vec());
        for warnings in scenarios.chain([text.parse::<Dice>().unwrap().warnings()]) {
            let about_dice: Vec<_> =
                warnings.iter().filter(|warning| warning.to_string().contains(remedy)).collect();
            assert_eq!(about_dice.len(), 1, "{text}: {warnings:?}");
            assert!(about_dice[0].line().is_some());
        }
    }
}

#[test]
fn an_attack_that_is_never_above_zero_is_warned_of() {
    for text in ["1-6/1-6", "d6-10", "d6-6", "1d8/19-20"] {
        let sheet = folder(&[("units.csv", &format!("name,health,attack\nImp,5,{text}"))]);
        let in_sheet = ScenarioBuilder::armies("Imp", "Knight").rules(sheet.path().join("units.csv"));
        let [in_army, in_toml, in_weapon, _] = armies_rolling(text);
        for builder in [in_army, in_toml, in_sheet] {
            assert_eq!(warnings(&build(builder)).matches("never above 0").count(), 1, "{text}");
        }
        assert!(!warnings(&build(in_weapon)).contains("never above 0"), "{text}");
    }
    for text in ["0", "d6-5", "d6!-10", "d6-{n}", "50/90/162"] {
        let scenario = build(armies(&format!("Ram(attack={text})"), "Post", "vars.n = 10"));
        assert!(!warnings(&scenario).contains("never above 0"), "{text}");
    }
}

#[test]
fn clear_dice_give_none() {
    for text in
        ["d6!", "2d6!!kh1", "5d10x10cs>=8", "d10x=10", "d.66", "d660", "(900)/9/2", "3d6/2", "max(d8!,d6!)"]
    {
        assert!(text.parse::<Dice>().unwrap().warnings().is_empty(), "{text}");
        for builder in armies_rolling(text) {
            assert_eq!(warnings(&build(builder)), "", "{text}");
        }
    }
}

#[test]
fn a_variable_is_no_lookalike_and_hides_no_other_doubt() {
    let warned =
        |attack: &str| warnings(&build(armies(&format!("Ram(attack={attack})"), "Post", "vars.n = 66")));
    assert_eq!([warned("d{n}"), warned("{n}/2/3")], ["", ""]);
    assert_mentions(&warned("{n}d6!kh1"), &["same die"]);
}

#[test]
fn a_range_is_refused_as_an_attack_and_warned_of_as_dice() {
    assert_mentions(&refusal(armies("Ram(attack=1\u{2212}6)", "Post", "")), &["a range"]);
    assert_mentions("1-6".parse::<Dice>().unwrap().warnings()[0].message(), &["a range"]);
}

#[test]
fn exact_and_sampled_odds_follow_the_distribution() {
    for text in
        ["4d6xkh2", "d6xo", "2d6!!kh1", "max(d8!,d6!,d4)", "min(2d6,d12)", "(1d4)d6", "2*(d2 + 1)d3\u{2212}1"]
    {
        let pmf = text.parse::<Dice>().unwrap().distribution().unwrap().pmf;
        let kills: f64 = pmf.range(7..).map(|entry| entry.1).sum();
        for builder in armies_rolling(text) {
            let scenario = build(builder);
            let wins = (0..500).filter(|&seed| scenario.play(seed).unwrap().sides[1].alive == 0).count();
            assert_share(wins, 500, kills);
            let odds = Lab::new(1).method(Method::Exact).odds(&scenario).unwrap();
            assert!((odds.score.value - (1.0 + kills) / 2.0).abs() < 1e-9, "{text}: {odds}");
        }
    }
}

#[test]
fn a_stat_may_be_named_like_dice() {
    let left = |damage: &str| {
        let stats = "stats.x = {}\nstats.d6x = {}\nunits.Post = { x = 2, d6x = 3 }";
        healths(&play(ability(damage, stats).set("rounds=1")))
    };
    assert_eq!([left("d1*x"), left("d6x"), left("max(x,d6x)+(x)")], ["100 | 5", "100 | 4", "100 | 2"]);
    assert_eq!(left("if(d6!!=0, 1, 2)"), "100 | 6");
}

#[test]
fn abilities_read_the_attack_as_if_no_die_exploded() {
    for (attack, middle) in [("d6xo", 4), ("min(d6!,99)", 4), ("(d2)d4x", 5), ("max(d2,d6)", 4)] {
        let result =
            play(ability("self.attack", "").set(format!("a='Post(zap=1, attack={attack})'")).set("rounds=0"));
        assert_eq!(healths(&result), format!("100 | {}", 7 - middle), "{attack}");
    }
}

#[test]
fn a_comma_within_max_does_not_part_an_attackers_fields() {
    let played = |line| events(&build(club(line)), 1);
    for line in ["elf,30,max(d8,min(d6,d4)),1", "elf;30;max(d8,min(d6,d4));1"] {
        assert_eq!(played(line), played("elf 30 max(d8,min(d6,d4)) 1"));
    }
}

#[test]
fn a_comma_within_max_does_not_part_the_values_of_a_key() {
    let axis: Axis = "units.Knight.attack=d6, max(d8,d6),4d4".parse().unwrap();
    assert_eq!(axis, Axis::new("units.Knight.attack", ["d6", "max(d8,d6)", "4d4"]).unwrap());
}
