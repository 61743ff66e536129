//! Each ability of the `mechanics` example does what its description says.

use warmath::ScenarioBuilder;

use crate::support::*;

#[track_caller]
fn after(rounds: u32, a: &str, b: &str) -> String {
    let units = ["units.Post.health=100", "units.Ram={ health = 100, attack = 10 }"].map(str::to_owned);
    let settings = [format!("a={a}"), format!("b={b}"), format!("rounds={rounds}")].into_iter().chain(units);
    healths(&play(settings.fold(ScenarioBuilder::file("mechanics"), ScenarioBuilder::set)))
}

#[test]
fn trample_passes_on_what_the_victim_had_no_health_for() {
    assert_eq!(after(1, "Ram(trample=100)", "Post(health=3), Post"), "100 | 93");
    assert_eq!(after(1, "Ram(trample=100)", "Post(health=11), Post"), "100 | 1 100");
}

#[test]
fn bequest_leaves_attack_and_health_to_an_ally() {
    assert_eq!(after(2, "Post(health=5, bequest=3), Ram", "Ram"), "93 | 87");
}

#[test]
fn riposte_strikes_back_so_many_times_between_turns() {
    assert_eq!(after(2, "Ram(strikes=3)", "Ram(attack=4, riposte=2, composure=1)"), "76 | 40");
    assert_eq!(after(1, "Ram(riposte=1, composure=1)", "Ram(attack=4, riposte=1, composure=1)"), "92 | 80");
}

#[test]
fn fireball_burns_every_enemy_on_each_fourth_hit() {
    assert_eq!(after(7, "Ram, Post(fireball=2)", "2 Post"), "100 100 | 28 98");
    assert_eq!(after(8, "Ram, Post(fireball=2)", "2 Post"), "100 100 | 16 96");
}

#[test]
fn pack_counts_the_other_beasts() {
    assert_eq!(
        after(1, "Packmate(health=9, attack=4), Post, 2 Packmate(health=9)", "Post"),
        "9 100 9 9 | 92"
    );
}

#[test]
fn avenge_summons_for_every_so_many_fallen_allies() {
    let survivors = |rounds| after(rounds, "4 Post(health=1), Post(avenge=2)", "Ram").split(' ').count() - 2;
    assert_eq!([1, 2, 3, 4].map(survivors), [4, 3 + 1, 2 + 1, 1 + 2]);
}

#[test]
fn block_soaks_up_so_much_damage_and_no_more() {
    assert_eq!(
        [1, 2, 3].map(|rounds| after(rounds, "Ram", "Post(block=13)")),
        ["100 | 100", "100 | 93", "100 | 83"]
    );
}

#[test]
fn muddle_weakens_its_victim_for_two_turns() {
    assert_eq!(after(4, "Ram(health=1, muddle=3), Post", "Ram(thorns=1)"), "76 | 90");
}

#[test]
fn backstab_strikes_the_weakest_enemy() {
    assert_eq!(after(1, "Ram(backstab=1)", "Post, Post(health=40), Post"), "100 | 100 30 100");
}
