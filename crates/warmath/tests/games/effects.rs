//! The finer points of effects, grants and stats.

use warmath::Ending;

use crate::abilities::with_x;
use crate::support::*;

/// With an ability `x` that has these effects before the battle.
#[track_caller]
fn opening(effects: &str, rounds: u32, a: &str, b: &str) -> String {
    with_x(&format!("on = 'start', do = [{effects}]"), rounds, a, b)
}

#[test]
fn setting_attack_replaces_dice_and_arms_a_unit_that_had_none() {
    for unit in ["Ram(x=1, attack=3d6)", "Post(x=1)"] {
        assert_eq!(opening("{ set = { attack = 7 } }", 2, unit, "Post"), "100 | 86", "{unit}");
    }
}

#[test]
fn stats_stop_at_zero_but_what_is_added_to_a_roll_does_not() {
    let down_and_up = "{ add = { attack = -50 } }, { add = { attack = 3 } }";
    assert_eq!(opening(down_and_up, 1, "Ram(x=1)", "Post"), "100 | 97");
    let feeble = "{ add = { attack = -6, defense = -5 } }";
    assert_eq!(opening(feeble, 3, "Ram(x=1, attack=d6)", "Ram"), "70 | 100");
}

#[test]
fn the_attack_of_dice_reads_as_midway_between_their_ends_and_above_zero_if_any_roll_is() {
    let read = |unit| opening("{ damage = 'victim.attack', target = 'self' }", 0, "Post(x=1)", unit);
    assert_eq!(read("Ram(attack=2d6)"), "93 | 100");
    assert_eq!(read("Ram(attack=d6) + Sword"), "94 | 105");
    assert_eq!(read("Ram(attack=d4-3)"), "99 | 100");
    assert_eq!(read("Ram(attack=2d6!)"), "93 | 100");
    assert_eq!(read("Ram(attack=d4!-9)"), "99 | 100");
    assert_eq!(read("Post, Post(aura=5)"), "100 | 100 100");
}

#[test]
fn a_change_to_one_unit_leaves_its_like_alone() {
    assert_eq!(healths(&fight("Ram", "2 Ram(health=20, enrage=5)")), "70 | -");
    assert_eq!(healths(&fight("Ram", "2 (Post(health=20), Ram(health=20, enrage=5))")), "70 | -");
}

#[test]
fn only_revive_brings_back_the_fallen() {
    let cling = "on = 'death', to = 'self', do = [{ set = { health = 50 } }, { add = { health = 50 } }]";
    assert_eq!(with_x(cling, 1, "Ram", "Post(x=1, health=5)"), "100 | -");
}

#[test]
fn a_pick_passes_over_the_fallen_and_takes_no_more_than_there_are() {
    let heir = "on = 'death', to = 'self', do = [{ add = { health = 5 }, target = 'army', pick = 'first' }]";
    assert_eq!(with_x(heir, 1, "Ram", "Post(x=1, health=5), 2 Post"), "100 | 105 100");
    let volley = "{ damage = 1, target = 'enemies', pick = 'random', count = 9 }";
    assert_eq!(opening(volley, 0, "Post(x=1)", "2 Post"), "100 | 99 99");
}

#[test]
fn a_pick_that_another_sets_off_has_its_own_candidates() {
    let rules = "abilities.x = { on = 'start', do = [{ heal = 1, target = 'army' }] }\n\
        abilities.y = { on = 'heal', to = 'self', do = [{ damage = 1, target = 'enemies', pick = 'random', count = 9 }] }";
    assert_eq!(after_with(rules, 0, "Post(x=1, y=1, wounds=5), Post(wounds=5)", "2 Post"), "96 96 | 99 99");
}

#[test]
fn a_grant_for_good_outlasts_an_earlier_one_for_some_turns() {
    let grants = "{ grant = { strikes = 3 }, turns = 1 }, { grant = { strikes = 2 } }";
    assert_eq!(opening(grants, 3, "Ram(x=1)", "Post"), "100 | 40");
}

#[test]
fn a_grant_never_lowers_a_units_own_number_which_returns_when_it_runs_out() {
    let grant = "{ grant = { strikes = 'value' }, turns = 1 }";
    assert_eq!(opening(grant, 2, "Ram(x=1, strikes=2)", "Post"), "100 | 60");
    assert_eq!(opening(grant, 2, "Ram(x=4, strikes=2)", "Post"), "100 | 40");
}

#[test]
fn a_unit_keeps_its_other_abilities_when_a_grant_runs_out() {
    assert_eq!(after(3, "Ram(stun=100)", "Post(thorns=2)"), "94 | 70");
}

#[test]
fn a_unit_that_returns_leaves_its_poison_behind() {
    let line = "Post(health=15, reborn=15, thorns=1)";
    assert_eq!(after(3, "Ram(health=1, poison=5), Post", line), "100 | 15");
}

#[test]
fn an_aura_makes_a_unit_of_attack_zero_strike() {
    assert_eq!(after(1, "Ram(attack=0), Post(aura=3)", "Post"), "100 100 | 97");
}

#[test]
fn an_always_ability_holds_only_while_its_condition_does_and_its_holder_lives() {
    let fury = "on = 'always', if = 'self.wounds > 0', do = [{ add = { attack = 5 } }]";
    assert_eq!(with_x(fury, 2, "Ram(x=1)", "Ram"), "80 | 75");
    assert_eq!(with_x(fury, 2, "Ram(x=1)", "Post"), "100 | 80");
    let ward = "on = 'always', do = [{ add = { defense = 3 }, target = 'allies' }]";
    assert_eq!(with_x(ward, 1, "Ram(splash=100)", "Post(x=1, health=5), Post"), "100 | 90");
}

#[test]
fn setting_attack_replaces_dice_but_an_always_ability_sets_their_bonus() {
    let set = |on: &str| format!("on = '{on}', do = [{{ set = {{ attack = 3 }} }}]");
    assert_eq!(with_x(&set("start"), 1, "Ram(x=1, attack=d2*10)", "Post"), "100 | 97");
    let left = with_x(&set("always"), 1, "Ram(x=1, attack=d2*10)", "Post");
    assert!(["100 | 87", "100 | 77"].contains(&left.as_str()), "{left}");
}

#[test]
fn an_always_ability_can_lend_another() {
    let lend = "on = 'always', do = [{ add = { thorns = 2 }, target = 'allies' }]";
    assert_eq!(with_x(lend, 1, "Ram", "Post, Post(x=1)"), "98 | 90 100");
    assert_eq!(with_x(lend, 3, "Ram(stun=100)", "Post, Post(x=1)"), "94 | 70 100");
}

#[test]
fn a_summons_of_several_kinds_brings_each_in_its_order() {
    let summons = "{ summon = 'Healer, 2 Vampire, Knight' }";
    assert_eq!(opening(summons, 0, "Post(x=1), Post", "Post"), "100 60 40 40 50 100 | 100");
}

#[test]
fn summons_end_at_as_many_as_began_and_a_hundred_thousand_more() {
    let rules = "abilities.x = { on = 'start', do = [{ summon = '200000 Post' }] }";
    let result = play(armies("Post, Post(x=1)", "3 Post", rules));
    assert_eq!((result.ending, result.sides[0].alive), (Ending::Limit, 2 + 5 + 100_000));
}

#[test]
fn dying_and_rising_without_end_is_an_error_that_names_the_ability() {
    let rules =
        "abilities.flicker = { on = 'death', to = 'self', do = [{ revive = 1 }, { set = { health = 0 } }] }";
    let doom = "abilities.doom = { on = 'start', do = [{ damage = 100, target = 'enemies' }] }";
    for line in ["Post(flicker=1)", "7 Post(flicker=1)"] {
        let refused = refusal(armies("Post(doom=1)", line, &format!("{rules}\n{doom}")));
        assert_mentions(&refused, &["without end", ": `flicker`"]);
    }
}

#[test]
fn a_whole_army_may_fall_at_once() {
    assert_eq!(opening("{ damage = 100, target = 'enemies' }", 0, "Post(x=1)", "3000 Post"), "100 | -");
}

#[test]
fn a_fault_stops_an_effect_that_was_to_be_repeated() {
    let rules = "abilities.x = { on = 'start', do = [{ heal = '1 / self.defense', times = 1000000000 }] }";
    assert_mentions(&refusal(armies("Post(x=1)", "Post", rules)), &["division by zero"]);
}

#[test]
fn a_round_whose_changes_are_all_undone_is_a_stalemate() {
    let fidget =
        "abilities.x = { on = 'turn', do = [{ add = { defense = 2 } }, { add = { defense = -2 } }] }";
    for result in [fight("Ram", "Post(regeneration=10)"), play(armies("Post(x=1)", "Post", fidget))] {
        assert_eq!((result.ending, result.rounds), (Ending::Stalemate, 1));
    }
}

#[test]
fn a_round_whose_changes_only_add_up_to_nothing_is_no_stalemate() {
    assert_eq!(healths(&fight("Ram(vampirism=100, wounds=50)", "Post")), "100 | -");
    for stat in ["full_health", "attack"] {
        let swell = format!("on = 'turn', do = [{{ add = {{ {stat} = 10 }} }}]");
        assert_eq!(with_x(&swell, 3, "Ram(defense=99)", "Ram(x=1)"), "100 | 70", "{stat}");
    }
}

#[test]
fn cancelled_damage_does_nothing() {
    assert_eq!(
        with_x("on = 'damage', to = 'self', do = [{ cancel = true }]", 1, "Ram", "Post(x=1)"),
        "100 | 100"
    );
}

#[test]
fn of_several_targets_to_aim_at_the_first_is_struck() {
    let aim = "on = 'aim', by = 'self', do = [{ aim = true, target = 'enemies.behind' }]";
    assert_eq!(with_x(aim, 1, "Ram(x=1)", "3 Post"), "100 | 100 90 100");
}

#[test]
fn a_grant_runs_out_even_if_its_number_has_changed() {
    let worsen = "{ grant = { poisoned = 5 }, turns = 2 }, { add = { poisoned = 1 } }";
    assert_eq!(opening(worsen, 4, "Ram(x=1)", "Post"), "88 | 60");
}

#[test]
fn a_grant_to_several_reaches_each_of_them_each_time() {
    let fumes = "on = 'turn', do = [{ grant = { poisoned = 4 }, turns = 1, target = 'enemies' }]";
    assert_eq!(with_x(fumes, 2, "Post(x=1)", "4 Post"), "100 | 92 92 92 92");
    assert_eq!(with_x(fumes, 2, "Post(regeneration=1), 3 Post", "Post(x=1)"), "96 96 96 96 | 100");
}

#[test]
fn an_always_ability_can_pick_whom_it_helps() {
    let favour = "on = 'always', do = [{ add = { attack = 5 }, target = 'allies', pick = 'lowest health' }]";
    assert_eq!(with_x(favour, 1, "Ram(wounds=1), Post(x=1), Post", "Post"), "99 100 100 | 85");
    assert_eq!(with_x(favour, 1, "Ram, Post(x=1), Post(wounds=1)", "Post"), "100 100 99 | 90");
}

#[test]
fn a_timed_grant_takes_what_was_added_to_it_along() {
    let effects = "{ grant = { thorns = 2 }, turns = 2 }, { add = { thorns = 3 } }";
    // The Ram strikes once between the Post's first turn and the end of its second.
    assert_eq!(opening(effects, 4, "Post(x=1)", "Ram"), "60 | 95");
}
