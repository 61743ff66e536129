use warmath::Side;
use warmath::lab::{Budget, Lab};
use warmath::roster::{Army, Mode, Rules};

use crate::{armies, assert_refused, exactly, sampling, scenario};

const POOL: [(&str, u64); 5] =
    [("Knight", 14), ("Defender", 11), ("Lancer", 15), ("Healer", 8), ("Warlord", 25)];

fn budget(points: u64) -> Budget {
    Budget::new(points).pool(POOL.map(|unit| unit.0))
}

/// Every army text within a budget, by plain recursion.
fn all_armies(points: u64) -> Vec<String> {
    let led_by = |&(name, cost): &(&'static str, u64)| {
        all_armies(points - cost)
            .into_iter()
            .map(move |rest| format!("{name}, {rest}"))
            .chain([name.to_owned()])
    };
    POOL.iter()
        .filter(|unit| unit.1 <= points)
        .flat_map(led_by)
        .filter(|army| army.matches("Warlord").count() < 2)
        .collect()
}

fn army(text: &str) -> Army {
    Rules::built_in().army(text).unwrap()
}

/// a's score, and its health left.
fn fight(a: &str, b: &str) -> (f64, i64) {
    let fight = army(a).fight(&army(b), Mode::Column, 0).unwrap();
    let score = fight.result().winner.map_or(0.5, |side| f64::from(side == Side::A));
    (score, fight.survivors(Side::A).units().map(|unit| unit.health()).sum())
}

#[test]
fn the_best_army_is_the_one_that_brute_force_finds() {
    for enemy in ["2 Knight, Healer", "3 Vampire + Sword", "Defender, Healer, Lancer"] {
        let (best, all) = (Lab::new(1).best(&armies("Knight", enemy), &budget(52)).unwrap(), all_armies(52));
        let top = all
            .iter()
            .map(|own| fight(own, enemy))
            .max_by(|left, right| left.partial_cmp(right).unwrap())
            .unwrap();
        assert_eq!((best.exhaustive, best.candidates), (true, Some(all.len())));
        assert_eq!((best.armies[0].score, best.armies[0].health_left as i64), top);
        assert_eq!(fight(&best.armies[0].army, enemy), top);
    }
}

#[test]
fn a_space_too_large_is_searched_and_says_so() {
    let enemy = "6 Knight, 2 Lancer, Healer";
    let best = Lab::new(1).best(&armies("Knight", enemy), &budget(130)).unwrap();
    assert!(!best.exhaustive && best.to_string().contains("seeded search") && best.armies[0].cost <= 130);
    assert!(fight(&best.armies[0].army, enemy) >= fight("4 (Lancer, Healer), 2 Lancer, Healer", enemy));
}

#[test]
fn weapons_are_bought_only_on_request() {
    let (duel, knight) = (armies("Knight", "Knight + Sword"), Budget::new(22).pool(["Knight"]));
    assert_eq!(Lab::new(1).best(&duel, &knight).unwrap().armies[0].score, 0.0);
    let armed = Lab::new(1).best(&duel, &knight.weapons(true)).unwrap().armies.remove(0);
    assert!(armed.score == 1.0 && armed.army.starts_with("Knight + "));
}

#[test]
fn winners_are_measured_again_so_that_luck_does_not_flatter_them() {
    // Each of sixty units wins half the time, but first wastes its own number of draws, and so has its own luck.
    let units: String = (0..60)
        .map(|n| format!("U{n} = {{ health = 1, cost = 1, attack = 'd2-1', fidget = {} }}\n", n + 1))
        .collect();
    let fidget = "[abilities.fidget]\non = 'start'\ndo = { heal = 'd6', times = 'value' }";
    let equal = scenario(&format!("b = 'Knight(health=1)'\n[units]\n{units}{fidget}"));
    let budget = Budget::new(1).pool((0..60).map(|n| format!("U{n}")));
    let scores: Vec<f64> = (0..20)
        .flat_map(|seed| sampling(seed, 100).best(&equal, &budget).unwrap().armies)
        .map(|army| army.score)
        .collect();
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    assert!((mean - 0.5).abs() < 0.015, "{mean}");
}

#[test]
fn sampled_and_exact_searches_agree_on_a_clear_winner() {
    let dice = scenario(
        "b = 'B'\n[units]\nA = { health = 4, attack = 'd4', cost = 2 }\nB = { health = 12, attack = 'd6', cost = 9 }\nC = { health = 2, attack = 'd12', cost = 3 }",
    );
    let (budget, best) = (Budget::new(5).pool(["A", "C"]), |lab: Lab, budget: &Budget| {
        lab.best(&dice, budget).unwrap().armies.remove(0)
    });
    let (exact, sampled) = (best(exactly(), &budget), best(sampling(2, 40_000), &budget));
    assert!((exact.score - sampled.score).abs() < 0.01, "{exact:?} {sampled:?}");
}

#[test]
fn no_army_beats_the_mix() {
    let meta = Lab::new(1).meta(&scenario("game = 'armies'"), &budget(45)).unwrap();
    assert!(meta.exhaustive && meta.exploitability == 0.0);
    assert!((meta.mix.iter().map(|member| member.weight).sum::<f64>() - 1.0).abs() < 1e-9);
    let both_seats = |own: &str, other: &str| (fight(own, other).0 + 1.0 - fight(other, own).0) / 2.0;
    for own in all_armies(45) {
        assert!(
            meta.mix.iter().map(|member| member.weight * both_seats(&own, &member.army)).sum::<f64>()
                <= 0.5 + 1e-6,
            "{own}"
        );
    }
    for (member, counter) in
        meta.mix.iter().flat_map(|member| member.counters.iter().map(move |counter| (member, counter)))
    {
        assert_eq!(both_seats(&counter.army, &member.army), counter.score.value);
    }
}

#[test]
fn a_cycle_of_counters_is_played_evenly_and_a_dud_never() {
    let unit = |name: &str, prey: &str| {
        format!(
            "[units.{name}]\nhealth = 9\nattack = 1\ncost = 1\nhates_{prey} = 1\n[abilities.hates_{prey}]\non = 'strike'\nby = 'self'\nif = 'victim is {prey}'\ndo = {{ set = {{ amount = 9 }} }}\n"
        )
    };
    let rules = unit("Rock", "Shears")
        + &unit("Shears", "Paper")
        + &unit("Paper", "Rock")
        + "[units.Dud]\nhealth = 1\ncost = 1";
    let meta = Lab::new(1)
        .meta(&scenario(&rules), &Budget::new(1).pool(["Rock", "Paper", "Shears", "Dud"]))
        .unwrap();
    assert!(
        meta.mix.len() == 3
            && meta
                .mix
                .iter()
                .all(|member| (member.weight - 1.0 / 3.0).abs() < 1e-6 && member.counters.len() == 1)
    );
    assert_eq!(meta.units.iter().map(|usage| usage.in_none).collect::<Vec<_>>(), [false, false, false, true]);
    assert_eq!(meta.equally_good, 0);
}

#[test]
fn a_search_that_cannot_start_says_why() {
    let (lab, plain) = (Lab::new(1), armies("Knight", "Knight"));
    assert_refused(lab.best(&plain, &budget(7)), "cheapest unit costs 8");
    assert_refused(lab.best(&plain, &Budget::new(20).pool(["Knigt"])), "Knight");
    assert_refused(lab.best(&plain, &budget(1_000_000)), "--max-units");
    assert_refused(
        lab.meta(&plain.with(["units.Imp.health=3"]).unwrap(), &Budget::new(20)),
        "`Imp` has no cost",
    );
    assert_refused(lab.meta(&scenario("game = 'world'"), &budget(20)), "armies game");
}

#[test]
fn armies_that_differ_only_in_an_order_that_cannot_matter_are_one_purchase() {
    let candidates = |rules: &str, other: &str| {
        let battle = scenario(&format!("b = 'Knight'\n{rules}"));
        let budget = Budget::new(100).max_units(3).pool(["Knight", other]);
        sampling(1, 20).best(&battle, &budget).unwrap().candidates
    };
    let [in_any_order, in_each_order] = [Some(2 + 3 + 4), Some(2 + 4 + 8)];
    assert_eq!(candidates("mode = 'open'", "Vampire"), in_any_order);
    assert_eq!(candidates("mode = 'open'", "Lancer"), in_each_order);
    assert_eq!(candidates("mode = 'volley'", "Warrior"), in_each_order);
    assert_eq!(candidates("mode = 'volley'\nflow.any_order = true", "Warrior"), in_any_order);
    assert_eq!(candidates("mode = 'column'", "Warrior"), in_each_order);
}

#[test]
fn nor_does_a_seeded_search_list_one_purchase_twice() {
    let battle = scenario("rules = 'std/axis-allies'\nb = '9 Infantry, 2 Tank'");
    let best = sampling(1, 12).best(&battle, &Budget::new(90)).unwrap();
    let purchases = best.armies.iter().map(|army| {
        let mut runs: Vec<&str> = army.army.split(", ").collect();
        runs.sort_by_key(|run| run.rsplit(' ').next());
        assert!(runs.windows(2).all(|pair| pair[0].rsplit(' ').next() != pair[1].rsplit(' ').next()));
        runs
    });
    assert_eq!(purchases.collect::<std::collections::HashSet<_>>().len(), best.armies.len());
    assert!(!best.exhaustive);
}
