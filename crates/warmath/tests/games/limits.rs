//! Input just past a limit is refused, and the limit is named. `benches/limits.py` tries the costly ones.

use warmath::lab::{Axis, Lab, Method};
use warmath::{Dice, ScenarioBuilder};

use crate::support::*;

/// A line for each number from 1 to `count`, which takes the place of `#`.
fn numbered(line: &str, count: usize) -> String {
    (1..=count).map(|number| line.replace('#', &number.to_string())).collect()
}

fn nested(inner: &str, depth: usize) -> String {
    format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth))
}

#[track_caller]
fn assert_refused<const N: usize>(head: &str, table: [(String, &str); N]) {
    for (keys, limit) in table {
        assert_mentions(&refusal(ScenarioBuilder::toml(format!("{head}\n{keys}"))), &[limit]);
    }
}

#[test]
fn a_scenario_past_a_limit_is_refused() {
    assert_refused(
        "a = 'Knight'\nb = 'Knight'",
        [
            (" ".repeat(16 << 20), "limit of 16 MiB"),
            (format!("x = [{}]", "1,".repeat(600_000)), "limit of 1,200,000 keys"),
            (format!("{}x = 1", "x.".repeat(32)), "limit of 32 levels"),
            (format!("units.{}.health = 1", "x".repeat(101)), "limit of 100 characters"),
            (numbered("units.U#.health = 1\n", 10_000), "limit of 10,000 entries"),
            (numbered("stats.s# = {}\n", 1_001), "limit of 1000 entries"),
            ("units.Knight.health = 1000000001".into(), "1,000,000,000"),
            ("rounds = 1000000001".into(), "1,000,000,000"),
            ("seed = 9007199254740992".into(), "9,007,199,254,740,991"),
            ("vars.v = 1e-300\nunits.Knight.attack = '{v}'".into(), "limit of 50 digits"),
        ],
    );
    let long_name = format!("units.{}.health=1", "x".repeat(101));
    assert_mentions(&refusal(armies("Ram", "Ram", "").set(long_name)), &["limit of 100 characters"]);
}

#[test]
fn signs_within_json_text_are_no_parts() {
    let commas = ",".repeat(1_200_000);
    let json = |about: &str| {
        ScenarioBuilder::json(format!(r#"{{"units":{{"Imp":{{"health":1,"about":{about}}}}}}}"#))
    };
    build(json(&format!(r#""\\\"{commas}""#)));
    assert_mentions(&refusal(json(&format!(r#"["\\"{commas}]"#))), &["limit of 1,200,000 keys"]);
}

#[test]
fn dice_past_a_limit_are_refused() {
    for (text, limit) in [
        ("1".repeat(1_001), "limit of 1000 characters"),
        (nested("d6", 33), "limit of 32 levels"),
        ("10001d6".into(), "limit of 10,000 dice"),
        ("d1000001".into(), "of 1,000,000 sides"),
        ("d101!>=2".into(), "limit of 99%"),
        ("1000000000000000+d2".into(), "limit of 1,000,000,000,000,000"),
        ("3d700000".into(), "limit of 2,000,000 values"),
        ("d70000+d70000".into(), "4,000,000,000 steps"),
    ] {
        let error = text.parse::<Dice>().and_then(|dice| dice.distribution()).unwrap_err();
        assert_mentions(&error.to_string(), &[limit]);
    }
}

#[test]
fn armies_past_a_limit_are_refused() {
    let crowd = format!("({})", "Knight,".repeat(5_000));
    let muster = "limit of 60,000,000 steps to muster";
    assert_refused(
        "b = 'Knight'",
        [
            ("a = ['10000000 Knight', 'Knight']".into(), "limit of 10,000,000 units"),
            (format!("a = ['{0}', '{0}', '()']", "(),".repeat(50_000)), "limit of 100,000 entries"),
            (format!("a = '{}'", nested("Knight", 33)), "limit of 32 levels"),
            ("a = 'Knight + 1000 Sword + Shield'".into(), "limit of 1,000 weapons"),
            (format!("a = '{crowd} + 1000 Sword'"), muster),
            (format!("a = '{crowd}{}'", "()".repeat(2_500)), muster),
            // Each of these armies is within the limit by itself.
            (numbered(&format!("armies.a# = '{crowd}{}'\n", "()".repeat(1_000)), 3), muster),
        ],
    );
}

#[test]
fn a_club_past_a_limit_is_refused() {
    let file = |text: String| format!("attackers = ['''{text}''']");
    let classes = |count: usize| numbered("classes.c#.base = 'elf'\n", count - 5);
    assert_refused(
        "",
        [
            (file(format!("elf{}", ",".repeat(99_998))), "limit of 100,000 bytes"),
            (file("my list\n".repeat(1_001)), "limit of 1,000 lines"),
            (file(numbered("elf 9 # 1\n", 100_001)), "limit of 100,000 different attacks"),
            (file(numbered("elf 9 d1000+# 1\n", 25_000)), "or fewer if they are large"),
            (classes(1_001) + &file("elf".into()), "from 1 to 1000"),
            (
                classes(1_000) + "attackers_per_defender = 1\n" + &file("elf\n".repeat(20_001)),
                "limit of 20,000,000 defenders",
            ),
        ],
    );
}

#[test]
fn a_world_past_a_limit_is_refused() {
    assert_refused(
        "game = 'world'",
        [
            ("size = 9000\ncreatures.orc.count = 1999949".into(), "limit of 2,000,000 creatures"),
            ("size = 9000\nitems.weapon.count = 1999993".into(), "limit of 2,000,000 creatures or items"),
            ("size = 10001".into(), "limit of 100,000,000 cells"),
            ("size = [30001, 10]".into(), "30,000"),
            ("creatures.orc.speed = 1001".into(), "1,000"),
            ("hordes.distance = 1001".into(), "1,000"),
            ("days = 10000001".into(), "10,000,000"),
        ],
    );
}

#[test]
fn a_question_past_a_limit_is_refused() {
    let duel = build(armies("Ram(attack=d6)", "Ram", ""));
    let sweep = |values: &str| {
        let axis: Axis = format!("units.Ram.health={values}").parse()?;
        Lab::new(1).sweep(&duel, &[axis]).map(drop)
    };
    for (answer, limit) in [
        (sweep("1..2501"), "limit of 2,500"),
        (sweep("1..100001"), "100,000"),
        (Lab::new(1).method(Method::Runs(1_000_000_000_001)).odds(&duel).map(drop), "1,000,000,000,000"),
    ] {
        assert_mentions(&answer.unwrap_err().to_string(), &[limit]);
    }
}

#[test]
fn a_chain_of_abilities_may_run_down_a_long_line_and_no_deeper_than_the_limit() {
    let relay = |links: u32| {
        let rules = "rounds = 1\n[abilities.relay]\non = 'hit'\nto = 'self'\n\
                     do = { damage = 'min(1, self.attack + 1)', target = 'self.behind', as_strike = true }";
        armies("Ram", &format!("{links} Post(relay=1)"), rules)
    };
    assert_eq!(healths(&play(relay(250))), format!("100 | 90{}", " 99".repeat(249)));
    assert_mentions(&refusal(relay(260)), &["limit of 256 deep", "`relay`"]);
}
