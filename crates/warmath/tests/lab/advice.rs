//! No advice makes things worse, and no key is passed over in silence.

use warmath::Scenario;
use warmath::lab::{Budget, Lab, Obstacle, Outcomes, Warning};

use crate::random::{Luck, UNITS};
use crate::{armies, assert_refused, axes, duel, exactly, sampling, scenario};

fn score(scenario: &Scenario) -> f64 {
    exactly().odds(scenario).unwrap().score.value
}

fn mentions(warnings: &[Warning], words: &str) -> bool {
    warnings.iter().any(|warning| warning.to_string().contains(words))
}

#[test]
fn balance_changes_only_what_helps_and_writes_what_it_measured() {
    let mut changed = 0;
    for seed in 0..60 {
        let mut luck = Luck::new(seed);
        let (text, target) = (luck.text(true), [0.5, 0.3, 0.9][luck.below(3)]);
        let tuned = ["Ant", "Cat", "Dog"].map(|unit| luck.axis(unit));
        let tuned = axes(&tuned.each_ref().map(String::as_str)[..1 + luck.below(3)]);
        for lab in [exactly(), sampling(seed, 300)] {
            let balance = lab.balance(&scenario(&text), &tuned, target).unwrap();
            let gain = (balance.before - target).abs() - (balance.after - target).abs();
            assert!(if balance.patch.is_empty() { gain == 0.0 } else { gain > 0.0 }, "{seed}: {balance}");
            assert!(!balance.patch.contains("Dog"), "{seed}: {balance}");
        }
        let balance = exactly().balance(&scenario(&text), &tuned, target).unwrap();
        let written = scenario(&balance.apply_to(&text).unwrap());
        assert!((score(&written) - balance.after).abs() < 1e-9, "{seed}: {balance}");
        let is_all_draws = |outcomes: &Outcomes| outcomes.draw.p > 1.0 - 1e-9;
        let is_decided_now = !is_all_draws(&exactly().odds(&scenario(&text)).unwrap().outcomes);
        for row in
            exactly().sweep(&scenario(&text), &tuned[..1]).unwrap().rows.iter().filter(|_| tuned.len() == 1)
        {
            // Nothing but draws is no improvement on a battle that somebody can win.
            if is_decided_now && is_all_draws(&row.outcomes) {
                continue;
            }
            assert!((balance.after - target).abs() <= (row.score.value - target).abs() + 1e-9, "{seed}");
        }
        changed += usize::from(!balance.patch.is_empty());
    }
    assert!((10..55).contains(&changed), "{changed}");
}

#[test]
fn the_present_value_competes_from_outside_the_range() {
    for (lab, range) in [(exactly(), "5..8"), (exactly(), "25..30"), (Lab::new(1), "5..8")] {
        let balance = lab.balance(&duel(), &axes(&[&format!("units.Guard.health={range}")]), 0.5).unwrap();
        assert!(balance.to_string().starts_with("Keep units.Guard.health = 15"), "{balance}");
        assert_eq!((balance.obstacle, balance.after), (Some(Obstacle::Range), balance.before));
    }
}

#[test]
fn an_idle_key_stays_and_is_named() {
    let tuned = axes(&["units.Guard.health=5..40", "units.Knight.attack=1..3"]);
    for lab in [exactly(), sampling(1, 20_000)] {
        let balance = lab.balance(&duel(), &tuned, 0.5).unwrap();
        assert_eq!(balance.set.to_string(), "units.Guard.health = 16, units.Knight.attack = 7");
        assert!(mentions(&balance.warnings, "`units.Knight.attack` made no difference"));
    }
    assert!(mentions(&exactly().sweep(&duel(), &tuned).unwrap().warnings, "`units.Knight.attack` made no"));
    let unset = exactly().balance(&duel(), &axes(&["units.Knight.thorns=0..2"]), 0.5).unwrap();
    assert!(unset.patch.is_empty() && unset.to_string().starts_with("Change nothing"), "{unset}");
}

#[test]
fn a_key_that_changes_nothing_is_never_passed_over_in_silence() {
    for seed in 0..40 {
        let mut luck = Luck::new(seed);
        let (battle, first) = (luck.scenario(seed % 2 == 0), luck.axis("Bat"));
        let sweep = exactly().sweep(&battle, &axes(&[&first, "units.Dog.health=1,9"])).unwrap();
        assert!(mentions(&sweep.warnings, "`units.Dog.health`"), "{seed}");
        let alone = exactly().sweep(&battle, &axes(&["units.Dog.health=1,9"])).unwrap();
        assert!(alone.to_string().contains("no difference"), "{seed}");
    }
}

#[test]
fn a_key_that_army_text_overrides_is_warned_of() {
    let health = axes(&["units.Knight.health=5..8"]);
    for (a, is_overridden) in [
        ("Knight(health=6)", true),
        ("Knight(health=50)", true),
        ("Knight, Knight(health=6)", true),
        ("Knight(attack=9)", false),
    ] {
        let battle = armies(a, "Warrior");
        let (sweep, balance) =
            (exactly().sweep(&battle, &health).unwrap(), exactly().balance(&battle, &health, 0.5).unwrap());
        assert_eq!(
            [&sweep.warnings, &balance.warnings].map(|found| mentions(found, "[vars]")),
            [is_overridden; 2],
            "{a}"
        );
    }
}

#[test]
fn a_weight_is_that_of_the_figure_that_units_really_have() {
    for seed in 0..40 {
        let mut luck = Luck::new(seed);
        let (health, sides, thorns) = (3 + luck.below(6), 2 + luck.below(4), luck.below(2));
        let battle = |[health, bonus, thorns]: [usize; 3]| {
            armies(
                &format!("Knight(health={health}, attack=d{sides}+{bonus}, thorns={thorns})"),
                "Warrior(attack=d4, health=7)",
            )
        };
        let base = battle([health, 1, thorns]);
        let weights = exactly().weights(&base).unwrap();
        for (stat, raised) in [
            ("health", [health + 1, 1, thorns]),
            ("attack", [health, 2, thorns]),
            ("thorns", [health, 1, thorns + 1]),
        ] {
            let row = weights.rows.iter().find(|row| row.key == format!("units.Knight.{stat}")).unwrap();
            assert!(
                (row.change.value - (score(&battle(raised)) - score(&base))).abs() < 1e-12,
                "{seed}: {row:?}"
            );
        }
    }
}

#[test]
fn a_weight_covers_plain_overridden_and_summoned_units_together() {
    let battle = |[usual, own, summoned]: [u32; 3]| {
        scenario(&format!(
            "a = 'Imp, Imp(health={own})'\nb = 'Warrior(health=19, attack=d4, call=1)'\n\
             units.Imp = {{ health = {usual}, attack = 'd6' }}\n\
             abilities.call = {{ on = 'start', do = {{ summon = 'Imp(health={summoned})' }} }}"
        ))
    };
    let weights = exactly().weights(&battle([8, 5, 2])).unwrap();
    let row = weights.rows.iter().find(|row| row.key == "units.Imp.health").unwrap();
    assert_eq!((row.from.as_str(), row.to.as_str()), ("8, 5, 2", "9, 6, 3"));
    assert!((row.change.value - (score(&battle([9, 6, 3])) - score(&battle([8, 5, 2])))).abs() < 1e-12);
}

#[test]
fn the_best_army_is_no_worse_than_the_present_one() {
    for seed in 0..30 {
        let text = Luck::new(seed).text(false);
        let battle = scenario(&text).with(["a=Dog, Ant"]).unwrap();
        let best = Lab::new(seed).best(&battle, &Budget::new(6).pool(UNITS)).unwrap();
        assert!(best.armies[0].score >= score(&battle), "{seed}");
    }
}

#[test]
fn what_a_budget_cannot_use_is_named() {
    let (lab, battle) = (Lab::new(1), armies("Knight", "Warrior"));
    let warnings = |battle: &Scenario, budget: Budget| lab.best(battle, &budget).unwrap().warnings;
    assert!(mentions(&warnings(&battle, Budget::new(20).pool(["Knight", "Warlord"])), "Warlord"));
    assert!(mentions(&warnings(&battle, Budget::new(14).pool(["Knight"]).weapons(true)), "--weapons"));
    assert!(mentions(
        &warnings(&battle.with(["mode=duel"]).unwrap(), Budget::new(20).max_units(3)),
        "--max-units"
    ));
    assert_eq!(warnings(&battle, Budget::new(20)), []);
}

#[test]
fn a_matrix_is_played_among_the_chosen_units_and_armies() {
    let named = scenario("armies = { few = '2 Knight', many = '5 Warrior' }");
    let matrix = Lab::new(1).matrix_among(&named, ["many", " knight", "Knight"]).unwrap();
    assert_eq!(
        (matrix.armies, matrix.scores),
        (vec!["many".into(), "Knight".into()], vec![vec![0.5, 1.0], vec![0.0, 0.5]])
    );
    assert_refused(Lab::new(1).matrix_among(&named, ["few", "Knigt"]), "`Knight`?");
}

#[test]
fn a_matrix_takes_up_to_a_thousand_armies() {
    let ladder = |count: usize| {
        scenario(&(1..=count).map(|n| format!("armies.a{n} = 'Knight(health={n})'\n")).collect::<String>())
    };
    let matrix = Lab::new(1).matrix(&ladder(210)).unwrap();
    assert_eq!((matrix.scores.len(), matrix.scores[209][0], matrix.scores[0][209]), (210, 1.0, 0.0));
    assert_refused(Lab::new(1).matrix(&ladder(1_001)), "1,000 armies");
}

#[test]
fn a_matrix_says_when_named_armies_displace_the_pool() {
    let text = "pool = ['Lancer', 'Knight']\n[armies]\nfew = 'Knight'\nmany = '3 Warrior'";
    assert!(mentions(&exactly().matrix(&scenario(text)).unwrap().warnings, "`pool`"));
    assert_eq!(exactly().matrix_among(&scenario(text), ["few", "Lancer"]).unwrap().warnings, []);
    assert_eq!(exactly().matrix(&scenario("pool = ['Lancer', 'Knight']")).unwrap().warnings, []);
    assert_eq!(sampling(1, 1).matrix(&Scenario::load("auto-battler").unwrap()).unwrap().warnings, []);
}

#[test]
fn balance_writes_defence_as_the_file_spells_it() {
    let file = |figures: &str| {
        format!("a = 'Imp'\nb = 'Warrior'\n[units.Imp]\nhealth = 20\nattack = 5\n{figures}\n")
    };
    let written = |figures: &str, tuned: &str| {
        let (text, axes) = (file(figures), axes(&[&format!("units.Imp.{tuned}=4")]));
        exactly().balance(&scenario(&text), &axes, 1.0).unwrap().apply_to(&text).unwrap()
    };
    for (spelled, tuned) in [("defence", "defense"), ("defense", "defence"), ("defence", "defence")] {
        assert_eq!(written(&format!("{spelled} = 1"), tuned), file(&format!("{spelled} = 4")));
    }
    let own_stat = "\n[abilities.defence]\non = 'start'\ndo = [{ heal = 1 }]";
    assert_eq!(
        written(&format!("defence = 1{own_stat}"), "defense"),
        file(&format!("defence = 1\ndefense = 4{own_stat}"))
    );
}
