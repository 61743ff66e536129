//! Kills, losses, survivors and length.

use warmath::lab::{Basis, Estimate, Lab, Method, Odds};
use warmath::{Ending, Scenario, Side};

use crate::random::Luck;
use crate::{armies, assert_near, duel, exactly, on_threads, pack, sampling, scenario};

fn figures(odds: &Odds) -> Vec<Estimate> {
    let mut figures = vec![odds.length.as_ref().unwrap().mean];
    for side in odds.casualties.as_ref().unwrap() {
        figures.extend([side.kills.mean, side.survivors.mean]);
        figures.extend((1..4).flat_map(|count| [side.kills.at_least(count), side.survivors.at_least(count)]));
        figures.extend(side.cost_lost);
        figures.extend(side.units.iter().flat_map(|unit| [unit.lost, unit.lives]));
    }
    figures
}

fn mixed_battles() -> [Scenario; 5] {
    [
        armies(
            "Lancer(health=9, attack=d6) + Sword, Healer(health=4)",
            "2 Warrior(health=7, attack=d6), Knight(health=6)",
        ),
        armies("3 Knight(health=4, attack=d4)", "3 Knight(health=4, attack=d4)"),
        pack("axis-allies", "2 Infantry, Tank, Fighter", "AAGun, 3 Infantry"),
        pack("pets", "Cricket, Mosquito, Ant", "Ant, Cricket, Mosquito"),
        scenario(
            "game = 'club'\nattackers = ['elf 9 d4 1', 'elf 7 3 0']\n[classes]\nwarrior = false\nwizard = false\n\
             archer = false\ndragonborn = false\nelf = { health = 6, recovery = 1, weapons = 'bow' }",
        ),
    ]
}

#[test]
fn a_worked_battle_has_its_worked_figures() {
    // The Warrior strikes first, and kills half the time. If not it dies, and the Knight behind it wins.
    let battle =
        armies("Warrior(health=1, attack=d2-1, cost=3), Knight(cost=5)", "Warrior(health=1, cost=2)");
    let odds = exactly().odds(&battle).unwrap();
    let [a, b] = odds.casualties.unwrap();
    let lives: Vec<_> = a.units.iter().map(|unit| (&*unit.unit, unit.lost.value, unit.lives.value)).collect();
    assert_eq!(lives, [("Warrior", 0.5, 0.5), ("Knight", 0.0, 1.0)]);
    assert_eq!([a.cost_lost, b.cost_lost].map(|cost| cost.unwrap().value), [1.5, 2.0]);
    assert_eq!([0, 1, 2].map(|count| b.kills.at_least(count).value), [1.0, 0.5, 0.0]);
    assert_eq!((a.survivors_if_won.unwrap().mean.value, b.survivors_if_won), (1.5, None));
    assert_eq!(odds.length.unwrap().spread.unwrap().histogram, [(1, 0.5), (2, 0.5)]);
}

#[test]
fn sampled_figures_are_those_of_the_battles_that_run_plays() {
    for battle in [
        armies("2 Lancer(attack=d8), Healer, 3 Vampire", "Knight, 4 Warrior(attack=d12), 2 Knight"),
        Scenario::load("auto-battler").unwrap(),
    ] {
        let odds = sampling(3, 50).odds(&battle).unwrap();
        let results: Vec<_> =
            (0..50).map(|number| battle.play(warmath::internal::battle_seed(3, number)).unwrap()).collect();
        for side in Side::BOTH {
            for unit in &odds.casualties.as_ref().unwrap()[side].units {
                let left = results.iter().map(|result| {
                    let survivors = result.sides[side].survivors.iter();
                    survivors.filter(|one| one.unit == unit.unit).map(|one| one.count).sum::<u64>()
                });
                assert_near(unit.lost.value, unit.started as f64 - left.clone().sum::<u64>() as f64 / 50.0);
                assert_near(unit.lives.value, left.filter(|&count| count > 0).count() as f64 / 50.0);
            }
        }
    }
}

#[test]
fn intervals_cover_the_exact_figures() {
    let (mut covered, mut all) = (0, 0);
    for battle in mixed_battles() {
        let exact = figures(&exactly().odds(&battle).unwrap());
        for seed in 0..20 {
            let sampled = figures(&sampling(seed, 400).odds(&battle).unwrap());
            assert_eq!(sampled.len(), exact.len());
            covered +=
                sampled.iter().zip(&exact).filter(|(sampled, exact)| sampled.allows(exact.value)).count();
            all += exact.len();
        }
    }
    assert!(covered * 100 >= all * 94, "{covered} of {all}");
}

#[test]
fn they_are_the_same_on_any_number_of_threads() {
    for battle in mixed_battles() {
        let [one, five] =
            [1, 5].map(|threads| on_threads(threads, || sampling(2, 3_000).odds(&battle).unwrap()));
        assert_eq!(one, five);
    }
}

#[test]
fn summoned_units_survive_but_are_no_losses() {
    let odds = exactly().odds(&pack("pets", "Cricket", "Fish(attack=9, health=1)")).unwrap();
    let [a, b] = odds.casualties.unwrap();
    assert_eq!([a.survivors.mean.value, a.units[0].lost.value, b.kills.mean.value], [1.0; 3]);
}

#[test]
fn exact_lengths_are_those_at_which_a_limit_would_cut_the_battle_off() {
    let mut luck = Luck::new(15);
    let random = (0..40).map(|_| luck.scenario(true));
    let mut compared = 0;
    for battle in random.chain(mixed_battles()).chain([duel(), pack("risk", "5 Troop", "4 Troop")]) {
        let odds = exactly().odds(&battle).unwrap();
        let Some(spread) = odds.length.unwrap().spread.filter(|_| odds.endings[&Ending::Stalemate] == 0.0)
        else {
            continue;
        };
        for limit in 1..5 {
            let limited = exactly().odds(&battle.with([format!("rounds={limit}")]).unwrap()).unwrap();
            let longer = spread.histogram.iter().filter(|length| length.0 > limit).map(|length| length.1);
            assert_near(longer.sum(), limited.endings[&Ending::Limit]);
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_very_long_battle_has_its_mean_length() {
    // It takes 1,000 hits, each of which comes once in 1,000 rounds.
    let battle = armies("Knight(attack=d1000-999)", "Healer(health=1000)");
    let length = exactly().odds(&battle).unwrap().length.unwrap();
    assert_near(length.mean.value, 1e6);
    assert_eq!(length.spread, None);
}

#[test]
fn a_volley_leads_with_its_kills() {
    let volley = pack("warhammer", "10 Marine(attack=2)", "5 Marine(feel_no_pain=6)");
    assert_eq!(
        exactly().odds(&volley).unwrap().to_string(),
        "Army a kills 2.44 of 5 units on average, exactly. It kills them all 8.45% of the time."
    );
    let shot = sampling(1, 100).odds(&pack("warhammer", "Gunner", "Marine")).unwrap();
    assert!(shot.to_string().starts_with("Army a kills its target "), "{shot}");
    // In Risk only the attacker has turns, and yet both sides lose.
    let one_throw = pack("risk", "3 Troop", "2 Troop").with(["rounds=1"]).unwrap();
    assert_eq!(exactly().odds(&one_throw).unwrap().volley, None);
}

#[test]
fn best_effort_is_exact_if_that_is_quick_and_otherwise_what_sampling_gives() {
    let lab = Lab::new(4).method(Method::Runs(200));
    let eager = lab.clone().best_effort(true);
    assert_eq!(eager.odds(&duel()).unwrap().score, exactly().odds(&duel()).unwrap().score);
    let large = armies("40 Knight(attack=d20)", "40 Knight(attack=d20, health=51, dodge=10)");
    assert_eq!(eager.odds(&large).unwrap(), lab.odds(&large).unwrap());
    // One point that is too large has the whole sweep sampled.
    let sweep = eager.sweep(&duel(), &crate::axes(&["units.Guard.attack=d10,d30000*d30000"])).unwrap();
    assert!(sweep.method == Basis::Sampled && sweep.rows[0].runs == 200);
}
