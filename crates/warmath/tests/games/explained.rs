//! How a battle is played depends on what its abilities do, and not on how they are spelt.

use warmath::ScenarioBuilder;
use warmath::internal::{Explanation, explain};

use crate::support::*;

fn explained(a: &str, rules: &str) -> Explanation {
    explain(&build(armies(a, "Knight", rules)))
}

fn how(ability: &str) -> &'static str {
    explained("Knight(own=2)", &format!("abilities.own = {{ {ability} }}")).abilities[0].how
}

#[test]
fn each_way_of_sampling_is_named_with_its_reason() {
    for (a, rules, path, reason) in [
        ("Vampire, Healer", "", "arithmetic", "no chance"),
        ("Lancer(attack=d6)", "", "vector", "at once"),
        ("Lancer(attack=d5000)", "", "executor", "too large"),
        ("Lancer(dodge=5)", "", "executor", "`dodge`"),
        ("Knight, Warlord", "", "executor", "formation"),
        ("Knight(wounds=1), Healer", "", "executor", "wounded"),
        ("Knight", "mode = 'straight'", "executor", "neither a column"),
        ("70 Knight(thorns=1)", "", "executor", "62 units or fewer"),
    ] {
        let explanation = explained(a, rules);
        assert_eq!(explanation.sampled_by, Some(path), "{a}");
        assert_mentions(&explanation.sentences.join("\n"), &[reason]);
    }
    assert_eq!(explain(&build(ScenarioBuilder::file("middle-earth"))).sampled_by, None);
}

#[test]
fn the_opener_and_the_limit_on_rounds_are_told() {
    let told = explained("Knight(first_strike=1)", "rounds = 5").sentences.join("\n");
    assert_mentions(&told, &["unless `first_strike` gives b the initiative", "or after 5 rounds"]);
}

#[test]
fn every_spelling_of_a_plain_ability_is_played_in_lanes() {
    for effect in [
        "heal = 'amount*value/100'",
        "heal = 'self.value * amount / 100', target = 'source'",
        "heal = 'source.own', if = 'amount > 0', times = 1",
        "damage = 'value * amount / 100', target = 'victim.behind'",
    ] {
        let rules = format!("abilities.own = {{ on = 'hit', by = 'self', do = {{ {effect} }} }}");
        assert_eq!(explained("Knight(attack=d6, own=50)", &rules).sampled_by, Some("vector"), "{effect}");
    }
}

#[test]
fn every_spelling_of_a_range_sets_far_holders_aside() {
    let heard = |test: &str| {
        how(&format!("on = 'hit', by = 'army', if = '{test}', do = {{ add = {{ attack = 1 }} }}"))
    };
    for test in [
        "self.place <= value",
        "self.value >= self.place",
        "self.place - 1 < value",
        "not (self.place > value)",
        "self.alive and 2 * self.place <= value + 4",
    ] {
        assert_mentions(heard(test), &["near enough"]);
    }
    for test in ["self.place >= value", "self.place <= amount", "d6 > 3 and self.place <= value"] {
        assert_eq!(heard(test), "tried on every unit that has it", "{test}");
    }
}

#[test]
fn bonuses_to_whole_sides_are_summed_unless_order_or_conditions_matter() {
    let bonus = |effect: &str| how(&format!("on = 'always', do = {{ {effect} }}"));
    for size in ["'value'", "'self.value * 2 - 1'", "'-source.own'", "3"] {
        assert_mentions(
            bonus(&format!("add = {{ attack = {size} }}, target = 'allies'")),
            &["once for each side"],
        );
    }
    for effect in
        ["set = { attack = 3 }", "add = { attack = 'self.wounds' }", "add = { attack = 1 }, pick = 'last'"]
    {
        assert_mentions(bonus(&format!("{effect}, target = 'enemies'")), &["anybody's stat"]);
    }
}
