use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use warmath::lab::{Basis, Lab, Method};
use warmath::{Ending, Scenario};

use crate::{armies, assert_refused, duel, exactly, on_threads, sampling, scenario};

fn chance_of_a(scenario: &Scenario) -> f64 {
    exactly().odds(scenario).unwrap().outcomes.sides[0].p
}

#[test]
fn a_loop_of_misses_sums_to_its_series() {
    // a hits 30% of the time and b 80%: 0.3 / (1 - 0.7 * 0.2).
    let p = chance_of_a(&armies("Knight(health=1, dodge=20)", "Knight(health=1, dodge=70)"));
    assert!((p - 0.3 / 0.86).abs() < 1e-14, "{p}");
}

#[test]
fn a_battle_that_may_never_end_is_a_draw_that_often() {
    // Two Healers are left to stare at each other unless a's Knight wins the first toss.
    let odds = exactly()
        .odds(&armies("Knight(health=1, attack=d2-1), Healer", "Healer(health=1, thorns=1)"))
        .unwrap();
    assert_eq!(odds.outcomes.named().map(|(_, outcome)| outcome.p), [0.5, 0.0, 0.5]);
    assert_eq!(odds.endings[&Ending::Stalemate], 0.5);
}

#[test]
fn a_round_limit_is_honoured() {
    let limited = scenario("a = 'Knight(attack=d2-1)'\nb = 'Healer(health=1)'\nrounds = 3");
    assert_eq!(chance_of_a(&limited), 0.875);
}

#[test]
fn sampling_agrees_with_exact_odds() {
    let battles = [
        "a = 'Vampire(health=12, attack=d6)'\nb = 'Vampire(health=14, attack=d6)'",
        "a = 'Knight(health=40, attack=d12, regeneration=4)'\nb = 'Knight(health=45, attack=2d6, regeneration=3, dodge=10)'",
        "a = 'Lancer(health=9, attack=d6), Healer(health=4)'\nb = '2 Warrior(health=7, attack=d4, poison=1)'",
        "a = 'Knight(health=9, attack=d4, stun=30, crit=20)'\nb = 'Knight(health=7, attack=d4, reborn=3, enrage=1)'",
        "a = 'Warlord(health=5), Lancer(health=6, attack=d6), Wizard(health=1, powers=2)'\nb = '4 Knight(health=5, attack=d6)'",
        "mode = 'straight'\na = 'Defender(health=4, attack=d2), 2 Knight(health=6, attack=d6)'\nb = 'Defender(health=5, attack=d2), 2 Knight(health=7, attack=d8)'",
        "game = 'club'\nattackers = ['elf 9 d4 1', 'elf 7 3 0', 'elf 8 d6 1']\nattackers_per_defender = 2\nswap_below = 60\n\
         [classes]\nwarrior = false\nwizard = false\narcher = false\ndragonborn = false\nelf = { health = 6, recovery = 1, weapons = 'bow' }",
    ];
    for toml in battles {
        let battle = scenario(toml);
        let (exact, sampled) = (exactly().odds(&battle).unwrap(), sampling(5, 20_000).odds(&battle).unwrap());
        assert_eq!((exact.method, exact.runs), (Basis::Exact, 0));
        assert!((exact.endings.values().sum::<f64>() - 1.0).abs() < 1e-12, "{toml}");
        for ((_, exact), (_, sampled)) in exact.outcomes.named().into_iter().zip(sampled.outcomes.named()) {
            assert!(
                (exact.p - sampled.p).abs() <= 4.0 * (exact.p * (1.0 - exact.p) / 20_000.0).sqrt() + 1e-12,
                "{toml}: {exact:?} {sampled:?}"
            );
        }
        assert!((exact.survivors[0].mean - sampled.survivors[0].mean).abs() < 0.04, "{toml}");
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100_even_when_sampling_stops_on_their_width() {
    let long_shot = armies("Knight(health=1, attack=d50-49)", "Knight(health=1)");
    for (battle, method) in [
        (duel(), Method::Runs(300)),
        (duel(), Method::Precision(0.025)),
        (long_shot, Method::Precision(0.008)),
    ] {
        let truth = chance_of_a(&battle);
        let covers = |&seed: &u64| {
            let found = Lab::new(seed).method(method).odds(&battle).unwrap().outcomes.sides[0];
            assert!(!matches!(method, Method::Precision(width) if found.high - found.low > 2.0 * width));
            (found.low..=found.high).contains(&truth)
        };
        let covered = (0..600).filter(covers).count();
        assert!((555..=585).contains(&covered), "{method:?}: {covered} of 600");
    }
}

#[test]
fn the_cap_on_runs_stops_short_of_the_precision() {
    assert_eq!(
        Lab::new(1).method(Method::Precision(1e-6)).max_runs(2_345).odds(&duel()).unwrap().runs,
        2_345
    );
}

#[test]
fn what_is_too_large_is_refused_with_the_way_out() {
    assert_refused(exactly().odds(&Scenario::load("middle-earth").unwrap()), "--precision");
    assert_refused(
        exactly().odds(&armies("3000 Knight(attack=d100)", "3000 Knight(attack=d100)")),
        "--precision",
    );
}

#[test]
fn stopping_gives_the_first_battles_marked_partial() {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let lab = sampling(3, 1_000_000_000)
        .stop_flag(stop)
        .on_progress(move |progress| _ = flag.fetch_or(progress.done > 5_000, Ordering::Relaxed));
    let partial = lab.odds(&duel()).unwrap();
    assert!(partial.partial && partial.runs > 5_000);
    assert_eq!(partial.outcomes, sampling(3, partial.runs).odds(&duel()).unwrap().outcomes);
}

#[test]
fn a_loop_that_is_left_too_rarely_for_a_float_is_still_left() {
    for health in [200, 500, 900] {
        let healer = format!("Healer(health={health}, regeneration=3)");
        assert!((chance_of_a(&armies("Knight(attack=d4)", &healer)) - 1.0).abs() < 1e-9, "{health}");
    }
}

#[test]
fn exact_odds_are_the_same_to_the_bit_on_any_number_of_threads() {
    for toml in [
        "a = 'Knight(health=50, attack=d20, crit=20)'\nb = 'Vampire(health=40, attack=d8, strikes=3)'",
        "mode = 'open'\na = '3 Knight(health=3, attack=d3-1, crit=20)'\nb = '3 Warrior(health=3, attack=d2)'",
        "rules = 'std/d20'\na = 'Goblin(focus=1)'\nb = 'Guard, Commoner'",
    ] {
        let [one, three] =
            [1, 3].map(|threads| on_threads(threads, || exactly().odds(&scenario(toml)).unwrap()));
        assert_eq!(one, three, "{toml}");
    }
}

#[test]
fn like_units_orders_and_many_strikes_do_not_multiply_the_work() {
    let mirrored = |army: &str, rules: &str| scenario(&format!("a = '{army}'\nb = '{army}'\n{rules}"));
    for battle in [
        mirrored("12 Knight(health=1, attack=d2-1)", "mode = 'volley'"),
        mirrored("12 Knight(health=1, attack=d2-1)", "mode = 'open'"),
        mirrored(
            "3 Knight(health=1, attack=d2-1)",
            "[flow.phases.p]\norder = 'highest d20, random'\nkeep_order = true",
        ),
    ] {
        let [a, b] = exactly().odds(&battle).unwrap().outcomes.sides;
        assert!(a.p > 0.4 && (a.p - b.p).abs() < 1e-12, "{a:?} {b:?}");
    }
    // Twenty d2 come to 30 or more with this chance, and otherwise the answer kills.
    let battle = armies("Knight(health=1, attack=d2, strikes=20)", "Knight(health=30)");
    assert!((chance_of_a(&battle) - 616_666.0 / 1_048_576.0).abs() < 1e-12);
}
