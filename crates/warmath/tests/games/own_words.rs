//! The words for games of one's own, which work in any flow: names, pools, nested effects, and stats with rules.

use warmath::lab::{Lab, Method};
use warmath::{Ending, Event, ScenarioBuilder, Side};

use crate::properties::assert_sound;
use crate::support::*;

/// The first unit of `a` does `effects` before the battle, which has no round.
fn start(effects: &str, a: &str, b: &str, rules: &str) -> ScenarioBuilder {
    let ability = format!("rounds = 0\nabilities.x = {{ on = 'start', do = [{effects}] }}\n{rules}");
    armies(&format!("Post(x=1), {a}"), b, &ability)
}

fn after_start(effects: &str) -> String {
    healths(&play(start(effects, "Ram(wounds=30)", "Post, Ram(wounds=50)", "")))
}

/// The exact mean of a number from 0 to 99.
fn mean(effects: &str, number: &str) -> f64 {
    let effects = format!("{effects} {{ damage = '{number}', target = 'victim' }}");
    let odds = Lab::new(1).method(Method::Exact).odds(&build(start(&effects, "Post", "Post", ""))).unwrap();
    ((100.0 - odds.health_left[Side::B]) * 1e6).round() / 1e6
}

#[test]
fn a_named_roll_is_made_once() {
    assert_eq!(mean("{ let = { die = 'd6' } },", "if(die == die, 7, 0)"), 7.0);
    assert_eq!(mean("", "if(d2 == d2, 7, 0)"), 3.5);
    assert_eq!(
        mean("{ let = { die = 'd6', is_high = 'die > 3', die2 = 'die * 2' } },", "if(is_high, die2, 0)"),
        5.0
    );
}

#[test]
fn a_pool_gives_its_sum_its_ranks_and_its_successes() {
    let of = |number| mean("{ let = { dice = 'pool(count(everyone), d6)' } },", number);
    assert_eq!([of("dice"), of("nth(dice, 2)"), of("nth(dice, 4) + nth(dice, 0)")], [10.5, 3.5, 0.0]);
    assert_eq!(of("nth(dice, 1)"), mean("", "3d6kh1"));
    assert_eq!([of("at_least(dice, 2 + 3)"), of("at_most(dice, 3)")], [1.0, 1.5]);
    assert_eq!(mean("", "at_least(pool(d3, 2d2), 4) + pool(-1, d6)"), 0.5);
}

#[test]
fn a_pool_can_be_of_a_stat_or_of_any_number() {
    assert_eq!(mean("", "sum(pool(2, d2 * 10)) + nth(pool(3, 7), 3)"), 37.0);
    let effects = "{ add = { luck = 1 }, target = 'everyone' }, { damage = 'pool(10, victim.luck) + pool(2, self.luck)', target = 'victim' }";
    let scenario = build(start(effects, "Post", "Post(luck=d3)", "stats.luck.dice = true"));
    assert_eq!(Lab::new(1).method(Method::Exact).odds(&scenario).unwrap().health_left[Side::B] as f32, 68.0);
}

#[test]
fn choose_reads_a_table_and_an_effect_can_have_a_chance() {
    assert_eq!(mean("", "choose(d4 - 1, 4, 8) + choose(2, 0, choose(1, 20), 0)"), 26.0);
    assert_eq!(mean("{ if = 'd2 == 1', chance = 30, damage = 20, target = 'victim' },", "0"), 3.0);
}

#[test]
fn a_name_that_nothing_uses_is_warned_of() {
    let effects =
        "{ let = { n = 1 } }, { if = 'self.alive', do = { let = { n = 'n + 1' } } }, { heal = 'n' }";
    assert_eq!(warnings(&build(start(effects, "Post", "Post", ""))), "nothing uses this `n`");
}

#[test]
fn a_quiet_stat_changes_without_an_event() {
    let effects = "{ add = { tally = 2 } }, { damage = 'self.tally', target = 'victim' }";
    let scenario = build(start(effects, "Post", "Post", "stats.tally.quiet = true"));
    assert_eq!(healths(&scenario.play(1).unwrap()), "100 100 | 98");
    assert!(!events(&scenario, 1).iter().any(|event| matches!(event, Event::Changed { .. })));
}

#[test]
fn a_name_is_apart_from_those_of_the_abilities_that_it_sets_off() {
    let inner =
        "abilities.y = { on = 'hurt', to = 'self', do = [{ let = { n = 50 } }, { heal = 'n - 49' }] }";
    let effects =
        "{ let = { n = 3 } }, { damage = 'n', target = 'victim' }, { damage = 'n', target = 'victim' }";
    assert_eq!(healths(&play(start(effects, "Post", "Post(y=1)", inner))), "100 100 | 96");
}

#[test]
fn a_nested_do_runs_for_each_target_and_each_repeat() {
    let each =
        "{ target = 'enemies', do = [{ let = { half = 'health / 2' } }, { damage = 'half' }, { heal = 1 }] }";
    assert_eq!(after_start(each), "100 70 | 51 26");
    assert_eq!(
        after_start("{ times = 3, index = 'n', do = { damage = 'n', target = 'victim' } }"),
        "100 70 | 94 50"
    );
    let neighbour = "{ target = 'victim', do = { times = 2, damage = 1, target = 'target.behind' } }";
    assert_eq!(after_start(neighbour), "100 70 | 100 48");
}

#[test]
fn an_effect_can_be_done_by_another_unit() {
    let effects =
        "{ by = 'victim', damage = 'count(army)', target = 'enemies' }, { damage = 1, target = 'self' }";
    let result = play(start(effects, "Post", "3 Post", ""));
    assert_eq!(
        (healths(&result), result.sides[Side::B].units[0].dealt.to_f64()),
        ("96 97 | 100 100 100".into(), 6.0)
    );
}

#[test]
fn sums_and_extremes_go_over_a_target() {
    let of = |number: &str| after_start(&format!("{{ damage = '{number}', target = 'victim' }}"));
    assert_eq!(of("sum(everyone, wounds)"), "100 70 | 20 50");
    assert_eq!(of("max(everyone, wounds) - min(army, health - 60)"), "100 70 | 60 50");
    assert_eq!(of("max(self.ahead, health) + max(1, 2) + self.side + victim.side * 10"), "100 70 | 77 50");
}

#[test]
fn each_part_of_a_pick_settles_the_ties_of_the_last() {
    let of = |pick: &str| after_start(&format!("{{ damage = 1, target = 'everyone', {pick} }}"));
    assert_eq!(of("pick = 'highest attack, lowest health'"), "100 70 | 100 49");
    assert_eq!(of("pick = 'lowest attack, last'"), "100 70 | 99 50");
    assert_eq!(of("pick = 'lowest attack, highest max(wounds, 0), last', count = 3"), "99 70 | 99 49");
    let random = "{ damage = 60, target = 'everyone', pick = 'highest health, random' },";
    assert_eq!(mean(random, "0"), 20.0);
}

#[test]
fn the_round_can_be_read_and_keeps_a_quiet_battle_going() {
    let rules =
        "abilities.fuse = { on = 'turn', if = 'round == 4', do = { damage = 100, target = 'victim' } }";
    let scenario = build(armies("Post(fuse=1)", "Post", rules));
    assert_eq!(scenario.play(1).unwrap().rounds, 4);
    assert_eq!(Lab::new(1).method(Method::Exact).odds(&scenario).unwrap().outcomes.sides[Side::A].p, 1.0);
}

#[test]
fn a_stat_of_the_users_wins_over_a_new_word() {
    let effects = "{ damage = 'round + side + self.side', target = 'victim' }";
    let stats = "stats = { round.default = 3, side.default = 10 }";
    assert_eq!(healths(&play(start(effects, "Post", "Post", stats))), "100 100 | 77");
}

#[test]
fn an_effect_can_end_the_battle() {
    for mode in ["column", "straight", "open"] {
        let ending = |word: &str| {
            let rules = format!(
                "mode = '{mode}'\nabilities.flag = {{ on = 'hurt', to = 'self', do = {{ end = '{word}' }} }}"
            );
            let result = play(armies("Ram", "Post(flag=1)", &rules));
            assert_eq!(healths(&result), "100 | 90");
            (result.winner, result.ending)
        };
        assert_eq!(
            [ending("win"), ending("lose")],
            [Side::B, Side::A].map(|side| (Some(side), Ending::Victory))
        );
        assert_eq!([ending("draw"), ending("stalemate")], [(None, Ending::Limit), (None, Ending::Stalemate)]);
    }
    let late = "abilities.x = { on = 'hit', by = 'self', do = { end = 'win' } }\n\
        abilities.y = { on = 'end', do = { summon = 'Post' } }";
    assert_eq!(
        healths(&assert_sound(&build(armies("Ram(x=1, y=1, poison=1)", "Post", late)), 1).unwrap()),
        "100 | 90"
    );
    let coin = "{ if = 'd4 == 1', end = 'win' }, { end = 'lose' }";
    let odds = Lab::new(1).method(Method::Exact).odds(&build(start(coin, "Post", "Post", ""))).unwrap();
    assert_eq!(odds.outcomes.sides[Side::A].p, 0.25);
}

#[test]
fn hurt_follows_any_damage_above_nothing() {
    let rules = "abilities.rage = { on = 'hurt', to = 'self', do = { add = { attack = 'amount' } } }";
    assert_eq!(after_with(rules, 1, "Ram(splash=50)", "Post, Ram(rage=1, range=2)"), "85 | 90 95");
    assert_eq!(after_with(rules, 1, "Ram", "Ram(rage=1, defense=10)"), "90 | 100");
}

#[test]
fn a_summon_takes_its_figures_before_anybody_hears_of_it() {
    let greet =
        "abilities.greet = { on = 'summon', to = 'allies', do = { add = { health = 'victim.attack' } } }";
    let effects =
        "{ summon = '2 Ram', with = { wounds = 'health - 4', health = 'self.health / 10', attack = 7 } }";
    assert_eq!(healths(&play(start(effects, "Post(greet=1)", "Post", greet))), "100 4 4 114 | 100");
    let result = play(start("{ copy = true, target = 'enemies' }", "Post", "Knight(health=1) + Sword", ""));
    assert_eq!(
        (names(&result.sides[Side::B]), healths(&result)),
        ("Knight Knight".into(), "100 100 | 6 50".into())
    );
}

#[test]
fn a_side_can_have_an_ability_once() {
    let rules = "abilities.drum = { on = 'turn', default = 3, per_side = true, do = { damage = 'value', target = 'victim' } }";
    assert_eq!(after_with(rules, 2, "3 Post", "Post(drum=0), 2 Post(drum=5)"), "90 100 100 | 94 100 100");
    let twice = "abilities.thorns.times = 2";
    assert_eq!(after_with(twice, 1, "Ram", "Post(thorns=3)"), "94 | 90");
}

#[test]
fn a_stat_keeps_to_its_range() {
    let stats = "stats = { edge = { min = -5, max = 8, default = -2 }, health.cap = 120, attack.cap = 15 }";
    let of = |change: &str| {
        let effects =
            format!("{{ add = {{ {change} }} }}, {{ damage = '10 + self.edge', target = 'victim' }}");
        healths(&play(start(&effects, "Post(health=500)", "Post", stats)))
    };
    assert_eq!(
        [of("edge = 0"), of("edge = -9"), of("edge = 99")],
        ["92", "95", "82"].map(|left| format!("100 120 | {left}"))
    );
    assert_eq!(of("health = 50"), "120 120 | 92");
    assert_eq!(after_with(stats, 2, "Ram(attack=14, enrage=9)", "Ram(attack=99)"), "70 | 71");
    assert_eq!(after_with(stats, 1, "Ram, Post(aura=9)", "Post"), "100 100 | 85");
    let sharp = "abilities.sharp = { on = 'always', do = { add = { edge = 'value - 50' } } }\n\
        abilities.cut = { on = 'strike', by = 'self', default = 1, do = { add = { amount = 'self.edge' } } }";
    assert_eq!(after_with(&format!("{stats}\n{sharp}"), 1, "Ram(sharp=1)", "Ram(sharp=99)"), "82 | 95");
    assert_mentions(&refusal(armies("Post(edge=9)", "Post", stats)), &["`edge` is 9", "from -5 to 8"]);
    let hat = format!("{stats}\nweapons.Hat.grants.edge = 6");
    assert_mentions(&refusal(armies("Post + Hat + Hat", "Post", &hat)), &["edge 10, and the most is 8"]);
}

#[test]
fn a_stat_of_dice_is_rolled_at_each_reading() {
    let rules = "stats.luck.dice = true\nmode = 'open'";
    let effects =
        "{ target = 'allies', add = { luck = 10 } }, { damage = 'sum(allies, luck)', target = 'victim' }";
    let scenario = build(start(effects, "Post(luck=d6), Post(luck=2)", "Post", rules));
    assert_eq!(Lab::new(1).method(Method::Exact).odds(&scenario).unwrap().health_left[Side::B] as f32, 74.5);
    let rolls: Vec<Event> =
        events(&scenario, 1).into_iter().filter(|event| matches!(event, Event::Rolled { .. })).collect();
    assert!(matches!(&rolls[..], [Event::Rolled { unit: 1, dice, .. }] if *dice == "d6"), "{rolls:?}");
    assert_mentions(&refusal(armies("Post(thorns=d6)", "Post", "")), &["`dice = true`"]);
}

#[test]
fn rules_can_start_from_nothing() {
    let rules =
        "built_in = false\nstats.poison = {}\nunits.Knight = { health = 3, poison = 1 }\na = 'Knight'\n";
    let scenario = build(ScenarioBuilder::toml(format!("{rules}b = 'Knight'")));
    assert_eq!(scenario.units_csv().unwrap(), "name,health,poison\nKnight,3,1\n");
    assert_eq!(build(ScenarioBuilder::json(scenario.to_json())).to_json(), scenario.to_json());
    assert_mentions(&refusal(ScenarioBuilder::toml(format!("{rules}b = 'Knight + Sword'"))), &["`Sword`"]);
}

#[test]
fn a_word_out_of_place_is_refused() {
    for (effects, part) in [
        ("{ do = { let = { n = 1 } } }, { heal = 'n' }", "`n` was named in a `do` that has ended"),
        ("{ let = { value = 1 } }", "`value` is taken"),
        ("{ let = { 'a b' = 1 } }", "cannot be a name"),
        ("{ let = { n = 1 }, if = true }", "takes no `if`"),
        ("{ heal = 'nth(3, 1)' }", "no pool of dice"),
        ("{ heal = 'pool(10001, d6)' }", "limit of 10,000 dice"),
        ("{ heal = 1, with = { health = 1 } }", "`with` goes only with `summon`"),
        ("{ heal = 1, by = 'allies' }", "done by one unit"),
        ("{ do = [], index = 'n' }", "`index` goes only with `times`"),
        ("{ do = [{ hurt = 1 }] }", "unknown key `hurt`"),
    ] {
        assert_mentions(&refusal(start(effects, "Post", "Post", "")), &[part, ":4:"]);
    }
    for (stat, part) in
        [("min = 1", "would have 0"), ("min = 3, max = 2", "above its most"), ("max = 3, cap = 3", "both")]
    {
        assert_mentions(&refusal(armies("Post", "Post", &format!("stats.s = {{ {stat} }}"))), &[part, ":3:"]);
    }
}
