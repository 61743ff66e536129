//! Measures, and questions that aim at one.

use warmath::lab::{Budget, Lab, Method};
use warmath::{Scenario, ScenarioBuilder};

use crate::{armies, assert_near, assert_refused, axes, duel, exactly, on_threads, pack, sampling, scenario};

fn mean(battle: &Scenario, measure: &str) -> f64 {
    let odds = exactly().aim_at(measure).odds(battle).unwrap_or_else(|error| panic!("{error}"));
    odds.measures.last().unwrap().mean.value
}

#[test]
fn each_word_reads_the_final_position() {
    // The first Knight falls to the second Warrior, so the second Knight loots twice.
    let battle = scenario(
        "a = 'Knight(cost=7) + Sword, Knight(looter=1, cost=8), Healer(cost=1, heal_power=0)'\n\
         b = 'Warrior(health=60, cost=2), Warrior(health=55, attack=6, cost=3), Warrior(health=7, attack=1, cost=4)'\n\
         weapons.Sword.cost = 10\nstats.loot = {}\nunits.Healer.tags = ['soft']\n\
         abilities.looter = { on = 'hit', by = 'self', if = 'not victim.alive', do = { add = { loot = 1 } } }\n\
         measures.spent = 'a.cost_lost'",
    );
    let played = battle.play(1).unwrap();
    let [second, healer] = &played.sides[0].survivors[..] else { panic!("{played:?}") };
    let [hurt, whole] = [second, healer].map(|one| one.health.to_f64());
    for (measure, expected) in [
        ("a.wins and not b.wins and not draw", 1.0),
        ("rounds", played.rounds as f64),
        ("a.survivors * 100 + a.losses * 10 + a.kills", 213.0),
        ("a.health", hurt + whole),
        ("a.cost_lost * 100 + B.Cost_Lost", 1_709.0),
        ("-spent", -17.0),
        ("a.Knight + a.soft + b.Warrior", 2.0),
        ("count(a) + count(b.fallen, full_health > 50) + count(a, target is not Knight)", 5.0),
        ("min(a, health)", hurt.min(whole)),
        ("max(a, wounds)", 50.0 - hurt),
        ("sum(a, loot)", 2.0),
        ("sum(b.fallen, attack * target.cost)", 32.0),
        ("sum(a, if(Healer, cost, 0)) + max(b, health)", 1.0),
        ("choose(a.kills, 5, 6, 7) + min(7 / a.survivors, 9)", 10.0),
    ] {
        assert_eq!(mean(&battle, measure), expected, "{measure}");
    }
}

#[test]
fn exact_measures_agree_with_the_figures_beside_them() {
    let battle = pack("axis-allies", "2 Infantry, Tank, Fighter", "AAGun, 3 Infantry");
    let odds = exactly().odds(&battle).unwrap();
    let [a, b] = odds.casualties.unwrap();
    let length = odds.length.unwrap();
    let quick = length.spread.unwrap().histogram.into_iter().filter(|length| length.0 <= 2);
    assert_near(mean(&battle, "a.kills >= 3"), a.kills.at_least(3).value);
    assert_near(mean(&battle, "b.cost_lost"), b.cost_lost.unwrap().value);
    assert_near(mean(&battle, "a.Tank > 0"), a.units[1].lives.value);
    assert_near(mean(&battle, "rounds"), length.mean.value);
    assert_near(mean(&battle, "rounds <= 2"), quick.map(|length| length.1).sum());
    assert_near(
        mean(&battle, "if(a.wins, a.survivors, 0)"),
        a.survivors_if_won.unwrap().mean.value * odds.outcomes.sides[0].p,
    );
}

#[test]
fn a_battle_that_never_ends_is_measured_as_it_stands() {
    let battle =
        armies("Knight(attack=d2, cost=4), Warrior", "Warrior(health=1), Defender(attack=0, defense=9)");
    assert_eq!(mean(&battle, "if(draw, b.Defender + b.losses + sum(a, cost) - max(a, cost), 0)"), 6.0);
}

#[test]
fn the_world_and_the_club_have_the_words_of_whole_sides() {
    for (example, measure) in [("middle-earth", "orcs.survivors"), ("fight-club", "attackers.survivors")] {
        let battle = Scenario::load(example).unwrap();
        let odds = sampling(1, 20).aim_at(measure).odds(&battle).unwrap();
        assert_near(odds.measures[0].mean.value, odds.survivors[0].mean);
        assert_refused(sampling(1, 20).aim_at("a.cost_lost").odds(&battle), "only the armies game");
    }
}

#[test]
fn a_faulty_measure_is_an_error_with_its_line() {
    for (measure, words) in [
        ("kils", "`kils` names nothing that can be measured"),
        ("a.Knigt", "did you mean `Knight`?"),
        ("a", "is a side, not a number"),
        ("sum(a, helth)", "unknown stat `helth`"),
        ("sum(enemies, health)", "of a side or its fallen"),
        ("count(a, count(b) > 0)", "not one within another"),
        ("a.kills + d6", "cannot roll dice"),
        ("sum(a, self.health)", "only what is there"),
        ("sum(a, target.behind.health)", "only what is there"),
        ("pool(2, 3)", "no function `pool`"),
        ("a.wins + 1", "a number is needed"),
        ("m + 1", "names nothing"),
        ("", "expected"),
    ] {
        let error = ScenarioBuilder::toml(format!("a = 'Knight'\nb = 'Knight'\n[measures]\nm = '{measure}'"))
            .build()
            .unwrap_err();
        assert_eq!(error.diagnostics()[0].line(), Some(4), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    let doubling: String = (1..40).map(|at| format!("m{at} = 'm{0} + m{0}'\n", at - 1)).collect();
    assert_refused(
        ScenarioBuilder::toml(format!("game = 'armies'\n[measures]\nm0 = 'rounds'\n{doubling}")).build(),
        "2,000 terms",
    );
}

#[test]
fn so_is_one_that_has_no_value_in_some_battle() {
    let free = scenario("a = 'Imp'\nb = 'Imp'\nunits.Imp = { health = 3, attack = 'd3' }");
    for lab in [exactly(), sampling(1, 500)] {
        assert_refused(lab.clone().aim_at("a.health / a.survivors").odds(&duel()), "divides by zero");
        assert_refused(lab.clone().aim_at("a.cost_lost").odds(&free), "the unit `Imp`, which has none");
        assert_refused(lab.clone().aim_at("a.health * 1000000000000").odds(&duel()), "past the limit");
        assert!(lab.aim_at("if(a.wins, a.health / a.survivors, 0)").odds(&duel()).is_ok());
    }
    let fault = |threads| {
        on_threads(threads, || {
            sampling(1, 500).aim_at("1 / b.survivors").odds(&duel()).unwrap_err().to_string()
        })
    };
    assert_eq!(fault(1), fault(4));
}

#[test]
fn a_sweep_and_weights_go_by_the_measure() {
    let at = |health: u32| mean(&duel().with([format!("units.Guard.health={health}")]).unwrap(), "a.health");
    let healths = axes(&["units.Guard.health=15..16"]);
    let sweep = exactly().aim_at("a.health").sweep(&duel(), &healths).unwrap();
    assert_near(sweep.rows[1].value.unwrap().value, at(16));
    assert_near(sweep.rows[1].change.unwrap().value, at(16) - at(15));
    let weights = exactly().aim_at("a.health").weights(&duel()).unwrap();
    assert_near(
        weights.rows.iter().find(|row| row.key == "units.Guard.health").unwrap().change.value,
        at(16) - at(15),
    );
    let covers = |seed: &u64| {
        let sweep = sampling(*seed, 500).aim_at("a.health").sweep(&duel(), &healths).unwrap();
        sweep.rows[1].change.unwrap().allows(at(16) - at(15))
    };
    assert!((0..200).filter(covers).count() >= 182);
}

#[test]
fn sampling_goes_on_until_the_measure_is_precise_too() {
    let sure = armies("9 Knight(attack=d10)", "Warrior(attack=d10)");
    let lab = Lab::new(1).method(Method::Precision(0.002));
    let [plain, aimed] = [lab.clone(), lab.aim_at("a.health % 2 == 0")].map(|lab| lab.odds(&sure).unwrap());
    let chance = aimed.measures[0].mean;
    assert!(plain.runs < 2_000 && chance.high - chance.low <= 0.004, "{aimed}");
}

#[test]
fn best_finds_the_army_that_brute_force_does() {
    let battle = pack("axis-allies", "Infantry", "3 Infantry, Tank");
    let budget = Budget::new(12).pool(["Infantry", "Tank", "Bomber"]);
    let armies = [
        "Infantry",
        "2 Infantry",
        "3 Infantry",
        "4 Infantry",
        "Tank",
        "2 Tank",
        "Infantry, Tank",
        "2 Infantry, Tank",
        "Bomber",
    ];
    for measure in ["b.cost_lost", "b.cost_lost - a.cost_lost", "-rounds"] {
        let values = armies.map(|army| mean(&battle.with([format!("a={army}")]).unwrap(), measure));
        let best = exactly().aim_at(measure).best(&battle, &budget).unwrap();
        assert_near(best.armies[0].value.unwrap().value, values.into_iter().fold(f64::MIN, f64::max));
    }
}

#[test]
fn balance_brings_the_measure_to_its_target() {
    let volley = pack("warhammer", "10 Marine", "20 Ork");
    let shots = axes(&["units.Marine.shots=1..9"]);
    let wanted = mean(&volley.with(["units.Marine.shots=5"]).unwrap(), "a.kills");
    for lab in [exactly(), sampling(1, 2_000)] {
        let balance = lab.aim_at("a.kills").balance(&volley, &shots, wanted).unwrap();
        assert_eq!((balance.set.get("units.Marine.shots"), balance.reached), (Some("5"), true));
        assert!((balance.after - wanted).abs() < 0.3 && balance.warnings.is_empty(), "{balance}");
    }
    assert_refused(exactly().aim_at("a.wins").balance(&volley, &shots, 2.0), "not from 0 to 1");
}

#[test]
fn questions_of_two_players_take_no_measure() {
    assert_refused(exactly().aim_at("rounds").matrix(&duel()), "`matrix` cannot aim at a measure");
    assert_refused(exactly().aim_at("rounds").meta(&duel(), &Budget::new(9)), "`meta` cannot aim");
}
