//! `why`, `diff`, and `best` of an order or against a field.

use warmath::lab::{Budget, CauseKind, Lab};
use warmath::{Scenario, Side};

use crate::{armies, assert_near, assert_refused, duel, exactly, on_threads, pack, sampling, scenario};

fn score(a: &str, b: &str) -> f64 {
    exactly().odds(&armies(a, b)).unwrap().score.value
}

#[test]
fn each_worth_is_the_score_less_that_of_the_battle_without_it() {
    let [a, b] = ["Vampire(health=14, attack=d6) + Sword", "Defender(health=25, attack=d8, thorns=1)"];
    let why = exactly().why(&armies(a, b)).unwrap();
    let worth = |name: &str| why.causes.iter().find(|cause| cause.name == name).unwrap().worth.value;
    let whole = score(a, b);
    assert_near(worth("Sword"), whole - score("Vampire(health=14, attack=d6)", b));
    assert_near(worth("vampirism"), whole - score("Vampire(health=14, attack=d6, vampirism=0) + Sword", b));
    assert_near(worth("thorns"), score(a, "Defender(health=25, attack=d8)") - whole);
    assert_near(worth("defense"), score(a, "Defender(health=25, attack=d8, thorns=1, defense=0)") - whole);
    assert_near(worth("first move"), whole - (1.0 - score(b, a)));
    assert_eq!(why.causes.len(), 5);
    assert!(why.causes.is_sorted_by(|left, right| left.worth.value.abs() >= right.worth.value.abs()));

    let sampled = (0..40).flat_map(|seed| sampling(seed, 500).why(&armies(a, b)).unwrap().causes);
    let covered = sampled.filter(|cause| cause.worth.allows(worth(&cause.name))).count();
    assert!(covered >= 184, "{covered} of 200");
}

#[test]
fn on_a_map_reach_and_the_starting_position_are_taken_away() {
    let battle = |a: &str, b: &str| {
        scenario(&format!(
            "mode = 'field'\na = '{a}'\nb = '{b}'\nfield = {{ map = 'a.....b', order = 'reading' }}"
        ))
    };
    let why = exactly().why(&battle("Warrior(reach=6)", "Knight")).unwrap();
    let causes: Vec<_> =
        why.causes.iter().map(|cause| (cause.kind, &*cause.name, cause.worth.value)).collect();
    assert_eq!(causes, [(CauseKind::Ability, "reach", 1.0), (CauseKind::Position, "starting position", 0.0)]);
}

#[test]
fn an_ability_that_a_weapon_grants_is_taken_away_too() {
    let battle = scenario("a = 'Warrior + Fang'\nb = 'Knight'\nweapons.Fang.grants.vampirism = 100");
    let why = Lab::new(1).why(&battle).unwrap();
    let ability = why.causes.iter().find(|cause| cause.kind == CauseKind::Ability).unwrap();
    assert!(ability.name == "vampirism" && ability.worth.value == 1.0, "{why:?}");
}

#[test]
fn sources_add_up_to_what_the_battle_tallies() {
    for battle in
        ["auto-battler", "mechanics", "fight-club", "std/pets"].map(|name| Scenario::load(name).unwrap())
    {
        let why = sampling(5, 1).why(&battle).unwrap();
        let played = battle.play(warmath::internal::battle_seed(5, 0)).unwrap();
        for side in Side::BOTH {
            let damage =
                why.sources.iter().filter(|source| source.side == side).map(|source| source.damage.value);
            assert_near(
                damage.sum(),
                played.sides[side.other()].units.iter().map(|unit| unit.taken.to_f64()).sum(),
            );
        }
    }
    let why = Lab::new(1).why(&armies("Warrior(poison=9, attack=1)", "Warrior")).unwrap();
    let killer = why.sources.iter().find(|source| source.kills.value == 1.0).unwrap();
    assert_eq!((killer.side, killer.ability.as_deref()), (Side::A, Some("poisoned")));
}

#[test]
fn why_is_the_same_on_any_number_of_threads() {
    let ask = || sampling(1, 300).why(&Scenario::load("auto-battler").unwrap()).unwrap();
    assert_eq!(on_threads(1, ask), on_threads(3, ask));
}

const LEAGUE: &str =
    "armies = { few = '2 Knight', many = '3 Warrior', mixed = 'Knight, Warrior', lone = 'Vampire' }
[units]
Knight = { health = 9, attack = 'd8' }
Warrior = { health = 7, attack = 'd5' }
Vampire = { health = 15, attack = 'd8' }
";

#[test]
fn a_diff_is_the_difference_of_two_matrices() {
    let old = scenario(LEAGUE);
    let new = old.with(["units.Warrior.attack=d6"]).unwrap();
    let diff = exactly().diff(&old, &new).unwrap();
    let [before, after] = [&old, &new].map(|version| exactly().matrix(version).unwrap());
    let at = |name| before.armies.iter().position(|army| army == name).unwrap();
    for shift in &diff.pairings {
        let (row, column) = (at(&shift.first), at(&shift.second));
        assert_near(shift.before.value, before.scores[row][column]);
        assert_near(shift.change.value, after.scores[row][column] - before.scores[row][column]);
    }
    assert_eq!(
        diff.pairings.iter().map(|shift| shift.moved).collect::<Vec<_>>(),
        [true, true, true, true, true, false]
    );
    let sampled = sampling(1, 4_000).diff(&old, &new).unwrap();
    for shift in &sampled.pairings {
        let exact =
            diff.pairings.iter().find(|exact| (&exact.first, &exact.second) == (&shift.first, &shift.second));
        assert!(shift.change.allows(exact.unwrap().change.value), "{shift:?}");
    }
}

#[test]
fn other_dice_with_the_same_odds_move_nothing() {
    let old = scenario(LEAGUE);
    let new = old
        .with(["units.Knight.attack=9-d8", "units.Knight.dodge=0", "units.Warrior.attack=d5*1+d1-1"])
        .unwrap();
    let quiet = (0..40).filter(|&seed| {
        sampling(seed, 300).diff(&old, &new).unwrap().to_string().contains("nothing moved by more than noise")
    });
    assert!(quiet.count() >= 38);
}

#[test]
fn changes_are_listed_by_key_and_spelling_is_none() {
    let old = scenario(
        "a = '{n} Imp'\nb = 'Knight'\nvars.n = 2\n[units.Imp]\nhealth = 5\nattack = 'd6 + 1'\nthorns = 1",
    );
    let new = scenario(
        "A = '{n}  imp'\nb = 'Knight'\nabout = 'New'\nvars.n = 2\n[units.IMP]\nattack = 'D6+1'\nhealth = 6\n[units.Elf]\nhealth = 1",
    );
    let changes = sampling(1, 9).diff(&old, &new).unwrap().changes;
    let listed: Vec<_> =
        changes.iter().map(|change| (&*change.key, change.old.as_deref(), change.new.as_deref())).collect();
    let expected = [
        ("units.Imp.health", Some("5"), Some("6")),
        ("units.Imp.thorns", Some("1"), None),
        ("units.Elf", None, Some("{ health = 1 }")),
    ];
    assert_eq!(listed, expected);
    assert_eq!(
        exactly().diff(&duel(), &duel()).unwrap().to_string(),
        "With no change in the rules, nothing moved."
    );
}

#[test]
fn different_games_have_no_diff() {
    assert_refused(sampling(1, 9).diff(&duel(), &Scenario::load("fight-club").unwrap()), "different games");
    assert_refused(sampling(1, 9).diff(&duel(), &pack("risk", "Troop", "Troop")), "no unit in common");
}

#[test]
fn the_best_order_is_the_best_of_all_that_differ() {
    let [hurt, well] = ["Lancer(health=6, attack=d6)", "Healer(health=3)"];
    let enemy = "2 Warrior(health=9, attack=d4)";
    let best = exactly().best_order(&armies(&format!("{well}, {hurt}, {hurt}"), enemy), &[]).unwrap();
    let scores = [[well, hurt, hurt], [hurt, well, hurt], [hurt, hurt, well]]
        .map(|order| score(&order.join(", "), enemy));
    assert_eq!((best.candidates, best.is_order), (Some(3), true));
    assert_near(best.armies[0].score, scores.into_iter().fold(0.0, f64::max));
    assert_near(score(&best.armies[0].army, enemy), best.armies[0].score);
}

#[test]
fn too_many_orders_are_searched_and_every_unit_is_kept() {
    let battle = armies("3 Healer, 3 Lancer, 3 Defender, 3 Vampire, Knight", "13 Knight");
    let best = Lab::new(1).best_order(&battle, &[]).unwrap();
    assert!(!best.exhaustive && best.armies.iter().all(|army| army.cost == best.budget));
    assert!(
        best.armies.iter().all(|army| armies(&army.army, "Knight").play(1).unwrap().sides[0].started == 13)
    );
}

#[test]
fn a_field_is_a_weighted_mean_of_its_armies() {
    let league = scenario(LEAGUE);
    let budget = Budget::new(100).max_units(2).pool(["Knight", "Vampire"]);
    let best = exactly().best_against(&league, &budget, &[("all", 1.0), ("many", 5.0)]).unwrap();
    let against = |b: &str| {
        let battle = league.with([format!("a={}", best.armies[0].army), format!("b={b}")]).unwrap();
        exactly().odds(&battle).unwrap().score.value
    };
    assert_near(
        best.armies[0].score,
        (against("few") + 5.0 * against("many") + against("mixed") + against("lone")) / 8.0,
    );
    assert_eq!(exactly().best(&league, &budget).unwrap().field["few"], 0.25);
    assert_refused(exactly().best_against(&league, &budget, &[("fwe", 1.0)]), "did you mean `few`?");
    assert_refused(exactly().best_against(&league, &budget, &[("few", 0.0)]), "above 0");
}
