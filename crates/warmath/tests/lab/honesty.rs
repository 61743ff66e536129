//! An answer claims no more than was found.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use warmath::Side;
use warmath::internal::Answer;
use warmath::lab::{Basis, Budget, Lab, Method};

use crate::random::{Luck, UNITS};
use crate::{armies, axes, duel, exactly, sampling, scenario};

/// A lab that is stopped at its nth report of progress.
fn stopped_after(lab: Lab, reports: u64) -> Lab {
    let (stop, count) = (Arc::new(AtomicBool::new(reports == 0)), AtomicU64::new(1));
    lab.stop_flag(stop.clone())
        .on_progress(move |_| _ = stop.fetch_or(count.fetch_add(1, Relaxed) >= reports, Relaxed))
}

#[test]
fn chances_add_up_to_one() {
    for seed in 0..150 {
        let mut luck = Luck::new(seed);
        let mut battle = luck.scenario(true);
        if seed % 10 == 0 {
            let healer = format!("b=Healer(health={}, regeneration=3)", 300 + luck.below(700));
            battle = battle.with(["a=Knight(attack=d4)", &healer]).unwrap();
        }
        for odds in [exactly().odds(&battle).unwrap(), sampling(seed, 50).odds(&battle).unwrap()] {
            let outcomes = odds.outcomes.named().map(|(_, outcome)| outcome);
            let survivors =
                odds.survivors.each_ref().map(|spread| spread.histogram.iter().map(|bar| bar.1).sum());
            let totals: [f64; 4] = [
                outcomes.iter().map(|one| one.p).sum(),
                odds.endings.values().sum(),
                survivors[0],
                survivors[1],
            ];
            assert!(totals.iter().all(|total| (total - 1.0).abs() < 1e-9), "{seed}: {totals:?}");
            for (outcome, winner) in outcomes.iter().zip([Some(Side::A), Some(Side::B), None]) {
                let played = outcome.example_seed.map(|example| battle.play(example).unwrap().winner);
                assert!(played.is_none_or(|played| played == winner), "{seed}");
            }
        }
    }
}

#[test]
fn exact_odds_say_when_played_battles_stall() {
    let slow = scenario("a = 'Knight(attack=d5000/5000)'\nb = 'Healer(health={h})'\nvars.h = 1");
    let odds = exactly().odds(&slow).unwrap();
    assert!(odds.outcomes.sides[0].p > 0.999_999 && odds.warnings[0].help.contains("`rounds`"));
    assert_eq!(exactly().sweep(&slow, &axes(&["vars.h=1,2"])).unwrap().warnings, odds.warnings);
    assert_eq!(exactly().weights(&slow).unwrap().warnings, odds.warnings);
    for sound in [duel(), armies("Defender(attack=d2)", "Defender(attack=d2)")] {
        assert_eq!(exactly().odds(&sound).unwrap().warnings, []);
    }
}

#[test]
fn every_question_says_when_the_cap_on_runs_stopped_it() {
    let lab = Lab::new(1).max_runs(50);
    let (health, budget) = (axes(&["units.Guard.health=14,15"]), Budget::new(1).pool(["Rogue", "Guard"]));
    let priced = duel().with(["units.Rogue.cost=1", "units.Guard.cost=1"]).unwrap();
    for warnings in [
        lab.odds(&priced).unwrap().warnings,
        lab.sweep(&priced, &health).unwrap().warnings,
        lab.weights(&priced).unwrap().warnings,
        lab.matrix_among(&priced, ["Rogue", "Guard"]).unwrap().warnings,
        lab.best(&priced, &budget).unwrap().warnings,
        lab.meta(&priced, &budget).unwrap().warnings,
        lab.balance(&priced, &health, 0.5).unwrap().warnings,
    ] {
        assert!(warnings.len() == 1 && warnings[0].message.contains("--max-runs"), "{warnings:?}");
    }
}

#[test]
fn no_sentence_calls_draws_fair() {
    let mut drawn = 0;
    for seed in 0..120 {
        let mut luck = Luck::new(seed);
        let (battle, lab) = (luck.scenario(seed % 2 == 0), sampling(seed, 20));
        let mut check = |is_drawn: bool, sentence: String| {
            drawn += usize::from(is_drawn);
            let calls_it_fair = sentence.contains("even match") || sentence.contains("dominates");
            assert!(
                !is_drawn || (sentence.to_lowercase().contains("draw") && !calls_it_fair),
                "{seed}: {sentence}"
            );
        };
        let odds = lab.odds(&battle).unwrap();
        check(odds.outcomes.draw.p > 0.5, odds.to_string());
        assert!(odds.outcomes.sides.iter().all(|side| side.p > 0.0) || !odds.to_string().contains("even"));

        let axis = axes(&[&luck.axis("Bat")]);
        let sweep = lab.sweep(&battle, &axis).unwrap();
        for row in sweep.rows.iter().filter(|row| row.outcomes.draw.p > 0.5) {
            assert!(!sweep.to_string().contains(&format!("even at {} (", row.set)), "{seed}: {sweep}");
        }
        check(sweep.rows.iter().all(|row| row.outcomes.draw.p > 0.5), sweep.to_string());

        let balance = lab.balance(&battle, &axis, 0.5).unwrap();
        check(balance.pairings[0].draws.unwrap() > 0.5, balance.to_string());
        let matrix = lab.matrix_among(&battle, UNITS).unwrap();
        check(matrix.draws[0][1] > 0.5, matrix.to_string());
        let budget = Budget::new(3).max_units(1).pool(UNITS);
        let best = lab.best(&battle, &budget).unwrap();
        check(best.armies[0].draws.unwrap() > 0.5, best.to_string());
        let meta = lab.meta(&battle, &budget).unwrap();
        check(meta.converged == Some(true) && meta.draws.unwrap() > 0.5, meta.to_string());
    }
    assert!(drawn > 60, "{drawn}");
}

#[test]
fn balance_never_turns_a_decided_battle_into_nothing_but_draws() {
    let attack = axes(&["units.Knight.attack=0..7"]);
    for (lab, knight) in
        [(Lab::new(1), "Knight"), (exactly(), "Knight"), (sampling(1, 50), "Knight + Weapon(0, d2-1)")]
    {
        let balance = lab.balance(&armies(knight, "Healer"), &attack, 0.5).unwrap();
        assert!(balance.to_string().starts_with("Keep units.Knight.attack = 7"), "{balance}");
        assert_eq!(balance.apply_to("a = 'Knight'\n").unwrap(), "a = 'Knight'\n");
        let is_told = balance.warnings.iter().any(|warning| warning.message.contains("passed over"));
        assert_eq!(is_told, knight == "Knight");
    }
}

#[test]
fn stalemates_are_counted_and_named() {
    let one_blow = scenario("a = 'Knight(attack=d10)'\nb = 'Healer(health={h})'\nvars.h = 1\nrounds = 1");
    let balance = exactly().balance(&one_blow, &axes(&["vars.h=1..12"]), 0.5).unwrap();
    assert_eq!(balance.set.get("vars.h"), Some("10"));
    assert!(balance.to_string().contains("90.0% of the battles ending in a draw"), "{balance}");
    assert!(balance.warnings[0].message.contains("stalemate"));
    let walls = scenario("armies = { one = 'Healer', two = '2 Healer', three = '3 Healer' }");
    let sentence = Lab::new(1).matrix(&walls).unwrap().to_string();
    assert!(sentence.starts_with("No army leads") && sentence.contains("3 of 3 pairings"), "{sentence}");
    let page = warmath::Pages::new().report(&Lab::new(1).matrix(&walls).unwrap(), &walls);
    assert_eq!(page.matches(">draw</td>").count(), 6);
}

#[test]
fn a_mix_is_called_converged_only_if_no_army_beats_it() {
    for seed in 0..25 {
        let rules = Luck::new(seed).scenario(false);
        let meta = Lab::new(seed).meta(&rules, &Budget::new(6).max_units(2).pool(UNITS)).unwrap();
        assert_eq!(meta.converged, Some(true), "{seed}");
        let score = |a: &str, b: &str| {
            let battle = rules.with([format!("a={a}"), format!("b={b}")]).unwrap();
            exactly().odds(&battle).unwrap().score.value
        };
        let reply = &meta.best_reply.unwrap().army;
        for army in UNITS.into_iter().chain([reply.as_str()]) {
            let against = |other: &str| (score(army, other) + 1.0 - score(other, army)) / 2.0;
            let total: f64 = meta.mix.iter().map(|member| member.weight * against(&member.army)).sum();
            assert!(total <= 0.5 + 1e-4, "{seed}: {army}");
        }
    }
}

#[test]
fn stopped_work_never_passes_for_finished() {
    let mut stopped = 0;
    for seed in 0..60 {
        let mut luck = Luck::new(seed);
        let (battle, axis) = (luck.scenario(true), axes(&[&luck.axis("Bat")]));
        let method = if seed % 2 == 0 { Method::Exact } else { Method::Runs(40) };
        let lab = || stopped_after(Lab::new(seed).method(method), seed / 2 % 6);
        let budget = Budget::new(3).max_units(2).pool(UNITS);

        let meta = lab().meta(&battle, &budget).unwrap();
        if meta.partial {
            assert!(meta.converged == Some(false) && !meta.exhaustive && meta.repeating_flags().is_none());
            assert!(
                meta.to_string().contains("not finished") && meta.units.iter().all(|usage| !usage.in_none)
            );
        }
        let best = lab().best(&battle, &budget).unwrap();
        assert!(!best.partial || (!best.exhaustive && !best.to_string().contains("of all")));
        let balance = lab().balance(&battle, &axis, 0.5).unwrap();
        assert!(!balance.partial || (!balance.reached && balance.repeating_flags().is_none()));
        assert!((balance.after - 0.5).abs() <= (balance.before - 0.5).abs(), "{seed}: {balance}");
        let sweep = lab().sweep(&battle, &axis).unwrap();
        for row in sweep.rows.iter().filter(|row| row.score.high - row.score.low == 1.0) {
            assert!(
                sweep.partial && !sweep.to_string().contains(&format!("{} (", row.set)),
                "{seed}: {sweep}"
            );
        }
        stopped +=
            [meta.partial, best.partial, balance.partial, sweep.partial].into_iter().filter(|&it| it).count();
    }
    assert!(stopped > 100, "{stopped}");
}

#[test]
fn a_stopped_answer_names_the_runs_that_repeat_it_or_nothing() {
    let odds = stopped_after(sampling(7, 1_000_000_000), 9).odds(&duel()).unwrap();
    assert_eq!(odds.repeating_flags(), Some(format!("--seed 7 --runs {}", odds.runs)));
    assert_eq!(odds.outcomes, sampling(7, odds.runs).odds(&duel()).unwrap().outcomes);
    let blank = stopped_after(exactly(), 0).odds(&duel()).unwrap();
    assert_eq!((blank.method, blank.is_blank(), blank.repeating_flags()), (Basis::Exact, true, None));
    assert!(!warmath::Pages::new().report(&blank, &duel()).contains("Who wins"));
}
