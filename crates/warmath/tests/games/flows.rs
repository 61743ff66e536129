//! Battles in phases: who acts, in what order, at whom, and when they end.

use warmath::lab::{Lab, Method};
use warmath::{Ending, Event, Scenario, Side};

use crate::support::*;

/// Who deals each blow to whom, by id.
fn blows(scenario: &Scenario, seed: u64) -> Vec<(u32, u32)> {
    let blow = |event: Event| match event {
        Event::Damaged { source, victim, .. } => Some((source, victim)),
        _ => None,
    };
    events(scenario, seed).into_iter().filter_map(blow).collect()
}

fn strikers(phase: &str, rounds: u32, a: &str, b: &str) -> Vec<u32> {
    let scenario = build(armies(a, b, phase).set(format!("rounds={rounds}")));
    blows(&scenario, 1).into_iter().map(|blow| blow.0).collect()
}

fn exact_wins(a: &str, b: &str, rules: &str) -> [f64; 2] {
    let odds = Lab::new(1).method(Method::Exact).odds(&build(armies(a, b, rules))).unwrap();
    Side::BOTH.map(|side| (odds.outcomes.sides[side].p * 1e9).round() / 1e9)
}

#[test]
fn each_mode_in_phases_is_the_flow_that_it_stands_for() {
    for (mode, phase) in [
        ("open", "order = 'random', victim = 'random'"),
        ("alternating", "sides = 'alternate', who = 'front'"),
        ("clash", "who = 'front', deaths = 'after'"),
        ("volley", "victim = 'random', deaths = 'after'"),
        ("rotation", "sides = 'alternate', who = 'next', victim = 'random'"),
    ] {
        let play = |rules: String| {
            blows(
                &build(armies("Warlord, Wizard, 2 Lancer(attack=d12), Healer", "4 Vampire(range=2)", &rules)),
                5,
            )
        };
        assert_eq!(
            play(format!("mode = '{mode}'")),
            play(format!("flow.phases.p = {{ {phase} }}")),
            "{mode}"
        );
    }
}

#[test]
fn numbers_tell_in_the_open_and_not_in_a_column() {
    let outcome = |mode: &str| play(armies("10 Ram(attack=100)", "1000 Ram", &format!("mode = '{mode}'")));
    assert_eq!(healths(&outcome("column")), format!("{} | -", ["100"; 10].join(" ")));
    assert_eq!(["open", "volley", "alternating"].map(|mode| outcome(mode).winner), [Some(Side::B); 3]);
}

#[test]
fn those_who_strike_at_the_same_moment_can_both_fall() {
    assert_eq!(play(armies("Ram", "Ram", "mode = 'clash'")).ending, Ending::BothFell);
    assert_eq!(healths(&play(armies("Ram", "Ram", "mode = 'alternating'"))), "10 | -");
    assert_eq!(exact_wins("Ram", "Ram", "mode = 'open'"), [0.5, 0.5]);
    assert_eq!(after_with("mode = 'volley'", 1, "2 Ram(attack=100)", "2 Ram(attack=100)"), "- | -");
}

#[test]
fn library_abilities_count_each_units_own_turns() {
    assert_eq!(after_with("mode = 'alternating'", 1, "Ram, Ram(range=2), Ram", "Post"), "100 100 100 | 80");
    assert_eq!(after_with("mode = 'alternating'", 5, "Ram(stun=100)", "Ram"), "100 | 50");
    // The hit renews the poison, which bites as each of its holder's turns begins.
    assert_eq!(after_with("mode = 'alternating'", 2, "Ram(poison=3)", "Post"), "100 | 74");
    assert_eq!(after_with("mode = 'open'", 1, "Ram(strikes=3)", "Post, Post(taunt=1)"), "100 | 100 70");
}

#[test]
fn actors_are_chosen_and_ordered_as_the_phase_says() {
    let of = |phase: &str| {
        strikers(
            &format!("[flow.phases.p]\n{phase}"),
            1,
            "Ram(attack=1), Ram(attack=3)",
            "Ram(attack=2), Ram(attack=3)",
        )
    };
    assert_eq!(of("about = ''"), [0, 1, 2, 3]);
    assert_eq!(of("order = 'highest attack'"), [1, 3, 2, 0]);
    assert_eq!(of("order = 'highest attack, last'"), [3, 1, 2, 0]);
    assert_eq!(of("sides = 'alternate'\norder = 'highest attack'"), [1, 0, 3, 2]);
    assert_eq!(of("sides = 'b'"), [2, 3]);
    assert_eq!(of("who = 'front'"), [0, 2]);
    assert_eq!(of("where = 'attack < 3'\nstrikes = 'attack'"), [0, 2, 2]);
    assert_eq!(of("about = ''\n[flow]\nopener = 'b'"), [2, 3, 0, 1]);
    assert_eq!(of("about = ''\n[flow]\nopener = 'highest sum(army, attack)'"), [2, 3, 0, 1]);
}

#[test]
fn an_opening_is_played_once_and_is_no_round() {
    let rules = "flow.phases.melee.sides = 'a'\nflow.phases.ambush = { opening = true, sides = 'b' }";
    assert_eq!(strikers(rules, 2, "Ram", "Ram"), [1, 0, 0]);
    assert_eq!(strikers(rules, 0, "Ram", "Ram"), [1]);
}

#[test]
fn a_kept_order_is_rolled_once() {
    let rules = |keep: bool| format!("flow.phases.p = {{ order = 'highest d100', keep_order = {keep} }}");
    let orders = |keep| strikers(&rules(keep), 9, "3 Ram(attack=1)", "3 Ram(attack=1)");
    let is_steady = |all: Vec<u32>| all.chunks(6).all(|round| round == &all[..6]);
    assert!(is_steady(orders(true)) && !is_steady(orders(false)));
}

#[test]
fn a_rotation_passes_over_those_who_cannot_act_and_goes_on_from_the_dead() {
    let rules = "flow.phases.p = { sides = 'a', who = 'next', where = 'attack > 0' }";
    assert_eq!(strikers(rules, 4, "Ram, Post, Ram", "Post"), [0, 2, 0, 2]);
    let egg = "abilities.egg = { on = 'death', to = 'self', do = { summon = 'Ram(thorns=0)' } }";
    let a = "Ram, Ram(health=1, egg=1), Ram";
    let own: Vec<u32> = strikers(&format!("{rules}\n{egg}"), 4, a, "Post(thorns=1)");
    assert_eq!(own.into_iter().filter(|&id| id != 3).collect::<Vec<_>>(), [0, 1, 4, 2]);
}

#[test]
fn the_victim_is_picked_anew_for_each_strike_and_may_be_lacking() {
    let of = |phase: &str| {
        after_with(
            &format!("[flow.phases.p]\nsides = 'a'\nstrikes = 3\n{phase}"),
            1,
            "Ram",
            "Post, Post(health=15), Post(wounds=1)",
        )
    };
    assert_eq!(of("victim = 'lowest health'"), "100 | 100 89");
    assert_eq!(of("victim = 'last'"), "100 | 100 15 69");
    assert_eq!(of("victim_where = 'health < self.attack * 2'"), "100 | 100 99");
    assert_eq!(
        exact_wins("Ram(attack=100)", "Post, Ram(attack=100), Post", "mode = 'rotation'\nrounds = 9"),
        [0.5, 0.5]
    );
}

#[test]
fn deaths_that_wait_leave_the_fallen_acting_and_counted() {
    let rules = |deaths: &str| {
        format!(
            "flow.phases.one = {{ sides = 'a', deaths = '{deaths}' }}\n\
             flow.phases.two = {{ sides = 'b', deaths = 'after', do = {{ damage = 'count(army)', target = 'victim' }} }}"
        )
    };
    assert_eq!(after_with(&rules("after"), 1, "Ram", "Post(health=5), Post"), "99 | 100");
    assert_eq!(after_with(&rules("later"), 1, "Ram", "Post(health=5), Post"), "96 | 100");
}

#[test]
fn a_nested_do_in_simultaneous_fire_passes_over_the_fallen() {
    let phase = "flow.phases.p = { deaths = 'after', sides = 'a', do = { target = 'enemies', pick = 'first', do = { damage = 60 } } }";
    assert_eq!(after_with(phase, 1, "3 Post", "2 Post"), "100 100 100 | 40");
}

#[test]
fn a_summon_without_a_slot_is_lost() {
    let rules = |flow: &str| {
        format!(
            "mode = 'alternating'\nflow = {{ slots = 2{flow} }}\nabilities.bud = {{ on = 'hurt', to = 'self', do = {{ summon = '3 Post' }} }}"
        )
    };
    assert_eq!(after_with(&rules(""), 1, "Ram", "Post(bud=1)"), "100 | 90 100");
    assert_eq!(after_with(&rules(""), 1, "Ram", "Post(bud=1, health=5)"), "100 | 100 100");
    assert_eq!(
        after_with(&rules(", fallen_fill_slots = true"), 1, "Ram", "Post(bud=1, health=5)"),
        "100 | 100"
    );
}

#[test]
fn a_battle_in_which_nobody_can_be_hurt_ends_at_once() {
    let ending = |a: &str, b: &str| {
        let result = play(armies(a, b, "mode = 'open'"));
        (result.ending, result.rounds)
    };
    let (wall, nibbler) = ("10 Post(defense=6)", "10 Post(attack=d6, defense=6)");
    assert_eq!(ending(nibbler, wall), (Ending::Stalemate, 1));
    let (how, rounds) = ending(nibbler, &format!("Post(health=1), {wall}"));
    assert!(how == Ending::Stalemate && rounds < 10, "{rounds}");
    assert_eq!(
        ending("5000 Defender(attack=d2)", "5000 Lancer(attack=1, defense=2), Healer(defense=2)"),
        (Ending::Stalemate, 1)
    );
    assert_eq!(
        ending("3 Post(attack=d6, defense=12, crit=50)", "3 Post(defense=12)"),
        (Ending::Stalemate, 1)
    );
    // One roll in a hundred still hurts.
    assert_eq!(ending("Post(attack=d100)", "Post(health=2, defense=99)").0, Ending::Victory);
}

#[test]
fn a_long_rotation_is_given_time_to_come_round() {
    let result = play(armies("1500 Ram(attack=1), Ram", "Post(health=1, defense=5)", "mode = 'rotation'"));
    assert_eq!((result.winner, result.rounds), (Some(Side::A), 1_501));
}

#[test]
fn exact_odds_tell_apart_how_far_the_fallen_are_below_nothing() {
    let phase = "rounds = 1\n[flow.phases.p]\ndeaths = 'after'\n\
        do = { damage = 'if(self.side == 1, d4, -self.health)', target = 'victim' }";
    assert_eq!(exact_wins("Post(health=3)", "Post(health=1), Post", phase), [0.0, 0.25]);
}

#[test]
fn a_flow_that_contradicts_itself_is_refused_at_its_line() {
    for (rules, parts) in [
        ("mode = 'open'\n[flow.phases.p]", &[":3:", "the mode `open` contradicts"][..]),
        ("[flow]\nslots = 3", &[":4:", "means nothing in the mode `column`"]),
        ("[flow.phases.p]\nopening = true", &[":3:", "every phase is an opening"]),
        ("[flow.phases.p]\ndeaths = 'later'", &[":4:", "is the last phase of a round"]),
        ("[flow.phases.p]\nkeep_order = true", &[":4:", "has no `order`"]),
        ("[flow.phases.p]\nwho = 'next'\nsides = 'a'\norder = 'random'", &[":6:", "one unit acts at a time"]),
        ("[flow.phases.p]\nvictim = 'random, first'", &[":4:", "put it last"]),
        ("mode = 'open'\nflow.fallen_fill_slots = true", &[":4:", "no `slots`"]),
        ("mode = 'open'\nflow.slots = 1", &[":1:", "a side has 1 slot, and this army has 2"]),
        ("[abilities.x]\non = 'turn'\nduring = 'p'\ndo = []", &[":5:", "no phases"]),
        ("flow.phases.melee = {}\n[abilities.x]\non = 'turn'\nduring = 'mele'\ndo = []", &[":6:", "`melee`"]),
        ("[abilities.thorns]\nwait = true", &[":3:", "`wait`, which means nothing in a duel"]),
    ] {
        assert_mentions(&refusal(armies("2 Ram(thorns=1)", "Post", rules)), parts);
    }
    let scenario = build(armies("Ram(first_strike=1)", "Post", "mode = 'open'"));
    assert_mentions(&warnings(&scenario), &["`first_strike` never fires"]);
}

#[test]
fn a_column_warns_of_a_side_that_never_gets_a_turn() {
    let warned = |a: &str, b: &str, rules: &str| warnings(&build(armies(a, b, rules)));
    let scenario = build(armies("Ram(attack=100)", "9 Ram", ""));
    assert_mentions(
        &scenario.warnings()[0].to_string(),
        &["army b loses units without ever getting a turn", "`alternating`"],
    );
    assert_mentions(&warned("9 Ram", "Ram(attack=100, first_strike=1)", ""), &["army a loses"]);
    for (a, b, rules) in [
        ("Ram(attack=100)", "9 Ram", "mode = 'alternating'"),
        ("Ram(attack=100)", "Ram", ""),
        ("Ram(attack=100)", "3 Ram, Ram(health=101)", ""),
        ("Ram(attack=d200)", "2 Ram", ""),
    ] {
        assert_eq!(warned(a, b, rules), "", "{a} against {b}");
    }
}
