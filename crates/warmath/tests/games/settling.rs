//! What follows a blow in phases: batches of deaths, abilities that wait, and auras.

use warmath::Event;

use crate::support::*;

const CLASH: &str = "mode = 'clash'\n";

/// The abilities that change something, each with its holder's id, in the order in which they do.
fn firings(rules: &str, a: &str, b: &str) -> String {
    let fired = |event: Event| match event {
        Event::Changed { source, ability, .. } | Event::Damaged { source, ability: Some(ability), .. } => {
            Some(format!("{ability} {source}"))
        }
        _ => None,
    };
    let scenario = build(armies(a, b, rules).set("rounds=1").set("stats.marks={}"));
    events(&scenario, 1).into_iter().filter_map(fired).collect::<Vec<_>>().join(", ")
}

const MARK: &str = "do = { add = { marks = 1 } }";

#[test]
fn priority_orders_starts_and_deaths_across_both_sides() {
    let rules = |flow: &str| {
        format!(
            "{CLASH}{flow}\nabilities.wake = {{ on = 'start', {MARK} }}\nabilities.sigh = {{ on = 'death', to = 'self', {MARK} }}"
        )
    };
    let (a, b) = ("Ram(health=1, wake=1, sigh=1)", "Ram(health=1, attack=11, wake=1, sigh=1)");
    assert_eq!(firings(&rules(""), a, b), "wake 0, wake 1, sigh 0, sigh 1");
    assert_eq!(firings(&rules("flow.priority = 'highest attack'"), a, b), "wake 1, wake 0, sigh 1, sigh 0");
}

#[test]
fn those_that_wait_fire_one_at_a_time_after_all_deaths() {
    let rules = format!(
        "{CLASH}flow.priority = 'highest attack'\n[abilities]\n\
         sigh = {{ on = 'death', to = 'self', {MARK} }}\n\
         late = {{ on = 'hurt', to = 'self', wait = true, order = 1, {MARK} }}\n\
         lash = {{ on = 'hurt', to = 'self', wait = true, if = 'self.alive', do = {{ damage = 9, target = 'enemies', pick = 'last' }} }}"
    );
    let (a, b) = (
        "Ram(lash=1, late=1), Post(health=1, sigh=1)",
        "Ram(attack=11, lash=1), Post(health=1, sigh=1, lash=1)",
    );
    assert_eq!(firings(&rules, a, b), "lash 2, sigh 1, lash 0, sigh 3, late 0");
}

#[test]
fn abilities_that_wait_for_each_other_without_end_are_named() {
    let rules = format!(
        "{CLASH}abilities.echo = {{ on = 'hurt', to = 'self', wait = true, do = [{{ heal = 1 }}, {{ damage = 1, target = 'self' }}] }}"
    );
    assert_mentions(&refusal(armies("Ram", "Post(echo=1)", &rules)), &["without end", "`echo`", ":4:"]);
}

#[test]
fn the_dead_keep_their_places_for_what_they_summon() {
    let rules = format!(
        "{CLASH}flow.priority = 'lowest attack'\n[abilities]\nblast = {{ on = 'hit', by = 'self', do = {{ damage = 5, target = 'enemies' }} }}\n\
         seed = {{ on = 'death', to = 'self', wait = true, do = {{ summon = 'Post', with = {{ health = 'value' }} }} }}"
    );
    let b = "Post(health=1, attack=2, seed=1), Post(health=1, attack=1, seed=2), Post";
    assert_eq!(after_with(&rules, 1, "Ram(blast=1)", b), "98 | 1 2 95");
}

const BANNER: &str = "mode = 'alternating'\nabilities.banner = { on = 'aura', do = { add = { health = 'value', attack = 'value' }, target = 'self.adjacent' } }\n";

#[test]
fn an_aura_comes_and_goes_with_its_holder_and_never_kills() {
    assert_eq!(after_with(BANNER, 0, "Ram, Post(banner=5), Post, Post", "Post"), "105 100 105 100 | 100");
    assert_eq!(after_with(BANNER, 1, "Ram, Post(banner=5)", "Post"), "105 100 | 85");
    let splash = "Ram(attack=103, splash=100)";
    assert_eq!(after_with(BANNER, 1, splash, "Post, Post(banner=5)"), "100 | 2");
    assert_eq!(after_with(BANNER, 1, "Ram(attack=100)", "Post(banner=5), Post"), "100 | 100");
    // The next in line becomes a neighbour.
    assert_eq!(
        after_with(BANNER, 1, "Ram(attack=5, splash=2100)", "Post(banner=5), Post, Post"),
        "100 | 95 105"
    );
}

#[test]
fn an_aura_that_arrives_can_save_the_fallen_and_does_not_feed_on_itself() {
    let call = "abilities.call = { on = 'hurt', to = 'self', do = { summon = 'Post(banner=5)' } }";
    assert_eq!(after_with(&format!("{BANNER}{call}"), 1, "Ram", "Post(health=7, call=1)"), "100 | 2 100");
    let double = "abilities.double = { on = 'aura', do = { add = { attack = 'attack' } } }";
    assert_eq!(
        after_with(&format!("{BANNER}{double}"), 3, "Ram(double=1)", "2 Post(health=1), Post"),
        "100 | 80"
    );
}

#[test]
fn set_leaves_an_aura_on_top() {
    let rules = format!("{BANNER}abilities.calm = {{ on = 'start', do = {{ set = {{ attack = 2 }} }} }}");
    assert_eq!(after_with(&rules, 2, "Ram(calm=1), Post(banner=3, health=1)", "Ram(splash=50)"), "83 | 93");
}

#[test]
fn with_fallen_lets_a_unit_hear_until_its_death_is_settled() {
    let rules = |key: &str| format!("{CLASH}abilities.watch = {{ on = 'hit', by = 'army', {key} {MARK} }}");
    let (a, b) = ("Ram(splash=100)", "Ram, Post(health=1, watch=1)");
    assert_eq!(firings(&rules(""), a, b), "splash 0");
    assert_eq!(firings(&rules("with_fallen = true,"), a, b), "splash 0, watch 2");
}

#[test]
fn during_keeps_an_ability_to_one_phase() {
    let rules = format!(
        "flow.phases = {{ rest.strikes = 0, fight = {{}} }}\nabilities.nap = {{ on = 'turn', during = 'rest', {MARK} }}"
    );
    assert_eq!(firings(&rules, "Ram(nap=1)", "Post"), "nap 0");
    assert_eq!(firings(&rules.replace("during = 'rest',", ""), "Ram(nap=1)", "Post"), "nap 0, nap 0");
}
