//! `tiers` and `price`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use warmath::Scenario;
use warmath::lab::{Budget, Lab, Price, Trouble};

use crate::{assert_refused, exactly, on_threads, sampling, scenario};

/// In a column, worth is health times mean attack: here 2, 3, 4 and 7 times 70.
fn plain(costs: [u64; 4]) -> Scenario {
    let figures = [("Ant", 40, "d6"), ("Bat", 60, "d6"), ("Cat", 56, "d9"), ("Dog", 98, "d9")];
    let unit = |((name, health, attack), cost)| {
        format!("{name} = {{ health = {health}, attack = '{attack}', cost = {cost} }}\n")
    };
    scenario(&format!(
        "built_in_units = false\n[units]\n{}",
        figures.into_iter().zip(costs).map(unit).collect::<String>()
    ))
}

fn budget() -> Budget {
    Budget::new(12).max_units(3)
}

fn priced(roster: &Scenario, pinned: &[&str]) -> Price {
    sampling(1, 6_000).price(roster, &budget(), pinned).unwrap()
}

#[test]
fn tiers_find_worth_and_rank_by_value_for_money() {
    let tiers = sampling(1, 9_000).tiers(&plain([1, 3, 4, 12]), &budget()).unwrap();
    let found: Vec<_> = tiers.units.iter().map(|unit| (&*unit.unit, unit.worth.value.round())).collect();
    assert_eq!((found[0], found[3]), (("Ant", 2.0), ("Dog", 7.0)));
    assert!(tiers.units[0].tier == "S" && tiers.units[3].tier == "D");
    assert!(tiers.to_string().starts_with("The best buy is Ant"), "{tiers}");
}

#[test]
fn their_intervals_cover_what_far_more_battles_find() {
    let worths = |lab: Lab| {
        let mut units = lab.tiers(&plain([1; 4]), &budget()).unwrap().units;
        units.sort_by(|left, right| left.unit.cmp(&right.unit));
        units.into_iter().map(|unit| unit.worth)
    };
    let truth: Vec<f64> = worths(sampling(99, 60_000)).map(|worth| worth.value).collect();
    let covers =
        |seed| worths(sampling(seed, 1)).zip(&truth).filter(|(worth, truth)| worth.allows(**truth)).count();
    let covered: usize = (0..25).map(covers).sum();
    assert!(covered >= 88, "{covered} of 100");
}

#[test]
fn no_army_that_the_new_costs_can_buy_beats_the_mix() {
    let price = priced(&plain([6, 2, 7, 3]), &[]);
    assert!(price.reached && price.before.as_ref().unwrap().sound < 4, "{price}");
    let mut armies: Vec<(String, u64)> = vec![Default::default()];
    for at in 0..21 {
        let (army, cost) = armies[at].clone();
        armies.extend(price.costs.iter().map(|(unit, more)| (format!("{army}, {unit}"), cost + more)));
    }
    let mix = &price.after.as_ref().unwrap().mix;
    let against_mix = |army: &str| -> f64 {
        let score = |a: &str, b: &str| {
            let battle = plain([1; 4]).with([format!("a={a}"), format!("b={b}")]).unwrap();
            sampling(7, 300).odds(&battle).unwrap().score.value
        };
        mix.iter().map(|(other, weight)| weight * (score(army, other) + 1.0 - score(other, army)) / 2.0).sum()
    };
    let affordable = armies[1..].iter().filter(|army| army.1 <= 12);
    let scores: Vec<(&str, f64)> =
        affordable.map(|(army, _)| (&army[2..], against_mix(&army[2..]))).collect();
    assert!(scores.iter().all(|army| army.1 < 0.56), "{scores:?}");
    for unit in price.costs.keys() {
        let best = |is_held| {
            scores
                .iter()
                .filter(|army| army.0.contains(&**unit) == is_held)
                .map(|army| army.1)
                .fold(0.0, f64::max)
        };
        assert!(best(true).min(best(false)) > 0.42, "{unit}: {scores:?}");
    }
}

#[test]
fn sound_costs_stay_and_so_do_pinned_ones() {
    let first = priced(&plain([6, 2, 7, 3]), &[]);
    let costs: [u64; 4] = first.costs.values().copied().collect::<Vec<_>>().try_into().unwrap();
    let again = priced(&plain(costs), &[]);
    assert!(again.costs == first.costs && again.patch.is_empty(), "{again}");

    let pinned = priced(&plain([2, 3, 4, 1]), &["dog"]);
    assert_eq!((pinned.costs["Dog"], pinned.reached), (1, false));
    assert!(
        pinned.to_string().contains("The trouble is Dog, which is compulsory at its pinned cost of 1"),
        "{pinned}"
    );
}

#[test]
fn a_unit_that_no_cost_can_mend_is_named() {
    let with = |figures: &str| {
        priced(&plain([2, 3, 4, 7]).with([format!("units.Elk={{{figures}, cost=4}}")]).unwrap(), &[])
    };
    let giant = with("health=9000, attack=99");
    assert_eq!(giant.units[4].trouble, Some(Trouble::PricedOut), "{giant}");
    assert!(giant.to_string().contains("The trouble is Elk, which is too strong at any cost"), "{giant}");
    // It takes a place that any other unit would use better.
    let roster = plain([1, 1, 1, 1]).with(["units.Elk={health=1, cost=1}", "pool=['Ant', 'Elk']"]).unwrap();
    let idler = sampling(1, 6_000).price(&roster, &Budget::new(3).max_units(3), &["Ant"]).unwrap();
    assert!(!idler.reached && idler.units[1].trouble == Some(Trouble::Weak), "{idler}");
}

#[test]
fn units_need_no_costs_and_those_that_inherit_one_get_their_own() {
    let text = "built_in_units = false\n[units]\nAnt = { health = 40, attack = 'd6' }\nBat = { base = 'Ant', health = 80 }\n";
    for text in [text.to_owned(), text.replace("'d6'", "'d6', cost = 6")] {
        let price = priced(&scenario(&text), &[]);
        let rewritten = scenario(&price.apply_to(&text).unwrap());
        assert!(price.reached && warmath::internal::is_in_force(&price, &rewritten), "{price}");
    }
}

#[test]
fn the_answers_are_the_same_on_any_number_of_threads() {
    let roster = plain([6, 2, 7, 3]);
    let ask = || {
        (
            sampling(2, 900).tiers(&roster, &budget()).unwrap(),
            sampling(2, 900).price(&roster, &budget(), &[]).unwrap(),
        )
    };
    assert_eq!(on_threads(1, ask), on_threads(3, ask));
}

#[test]
fn stopped_work_advises_nothing_worse() {
    for steps in [0, 1, 3, 5] {
        let stop = Arc::new(AtomicBool::new(steps == 0));
        let lab = sampling(1, 900)
            .stop_flag(stop.clone())
            .on_progress(move |progress| _ = stop.fetch_or(progress.done >= steps, Ordering::Relaxed));
        let price = lab.price(&plain([6, 2, 7, 3]), &budget(), &["Dog"]).unwrap();
        assert!(price.partial && !price.reached, "{steps}: {price}");
        assert!(price.after.map(|after| after.sound) >= price.before.map(|before| before.sound));
    }
}

#[test]
fn what_cannot_be_priced_is_refused() {
    let roster = plain([5; 4]);
    for (budget, words) in [
        (Budget::new(4).max_units(3), "buys nothing"),
        (Budget::new(0).max_units(3), "buys nothing"),
        (Budget::new(5).max_units(6), "cannot buy 6 units at any price"),
        (budget().pool(["Ant"]), "the pool has 1 unit"),
        (Budget::new(12), "--max-units"),
        (budget().max_units(1), "room for two"),
        (budget().weapons(true), "not for weapons"),
    ] {
        assert_refused(sampling(1, 9).tiers(&roster, &budget), words);
        assert_refused(sampling(1, 9).price(&roster, &budget, &[]), words);
    }
    assert_refused(exactly().price(&roster, &budget(), &[]), "no exact answer");
    assert_refused(sampling(1, 9).price(&roster, &budget(), &["Dgo"]), "did you mean `Dog`?");
    assert_refused(
        sampling(1, 9).price(&roster, &budget().pool(["Ant", "Bat"]), &["Dog"]),
        "not in the pool",
    );
    assert_refused(sampling(1, 9).tiers(&roster.with(["mode='duel'"]).unwrap(), &budget()), "--mode column");
    let harmless = scenario("built_in_units = false\nunits = { Ant.health = 1, Bat.health = 2 }");
    assert_refused(sampling(1, 9).tiers(&harmless, &budget()), "worth has no scale");
}
