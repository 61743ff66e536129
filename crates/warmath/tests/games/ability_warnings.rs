//! Keys that are ignored, or that do something other than they seem to, are warned of on every load.

use warmath::{Example, ScenarioBuilder};

use crate::support::*;

fn warned(a: &str, b: &str, rules: &str) -> String {
    warnings(&build(armies(a, b, rules)))
}

fn of_ability(keys: &str) -> String {
    warned("Ram(x=1)", "Post", &format!("abilities.x = {{ {keys} }}"))
}

fn of_effect(keys: &str) -> String {
    of_ability(&format!("on = 'turn', do = [{{ {keys} }}]"))
}

#[test]
fn the_examples_give_no_warning() {
    for example in Example::all() {
        assert_eq!(warnings(&build(ScenarioBuilder::file(example.name()))), "", "{}", example.name());
    }
}

#[test]
fn a_whole_ability_with_a_library_name_is_told_what_it_inherits() {
    let stun = "[abilities.stun]\non = 'hit'\nby = 'self'\ndo = [{ damage = 'value', target = 'victim' }]\n";
    let text = warned("Ram(stun=3)", "Post", stun);
    assert_mentions(&text, &["`chance = \"value\"`", "`order = 20`"]);
    assert!(!text.contains("`by"), "{text}");
    let written_out = format!("{stun}chance = 100\norder = 0");
    assert_eq!(warned("Ram(stun=3)", "Post", &written_out), "");
    assert_eq!(after_with(&written_out, 1, "Ram(stun=3)", "Post"), "100 | 87");
    assert_eq!(warned("Ram(stun=3)", "Post", "abilities.stun.do = [{ heal = 1 }]"), "");
}

#[test]
fn a_base_that_built_in_keys_outrank_is_warned_of() {
    assert_mentions(&warned("Ram", "Post", "units.Vampire.base = 'Knight'"), &["`health`, `attack`, `cost`"]);
    assert_mentions(&warned("Ram", "Post", "weapons.Sword.base = 'Katana'"), &["`Sword` is built in"]);
    assert_mentions(&warned("Ram", "Post", "abilities.stun.base = 'poison'"), &["`do`"]);
    assert_eq!(warned("Ram", "Post", "units.Ghoul.base = 'Vampire'\nabilities.x.base = 'stun'"), "");
}

#[test]
fn an_if_that_reads_what_its_times_change_is_warned_of() {
    for effect in [
        "if = 'self.health < 35', heal = 5, times = 4",
        "if = 'source.wounds > 0', heal = 5, times = 'value'",
        "if = 'victim.health > 9', damage = 5, target = 'enemies', pick = 'random', times = 2",
        "if = 'self.attack < 12', add = { attack = 1 }, times = 4",
        "if = 'amount < 3', add = { amount = 1 }, times = 4",
        "if = 'count(allies) < 3', summon = 'Post', times = 4",
        "if = 'count(allies, wounds > 0) > 1', heal = 1, target = 'allies', times = 4",
    ] {
        assert_mentions(&of_effect(effect), &["tested once"]);
    }
    for effect in [
        "if = 'self.health < 35', heal = 5",
        "where = 'health < 35', heal = 5, times = 4",
        "if = 'self.health < 35', damage = 5, target = 'victim', times = 4",
        "if = 'self.health < 35', heal = 5, target = 'allies', times = 4",
        "if = 'self.defense < 3', add = { attack = 1 }, times = 4",
    ] {
        assert_eq!(of_effect(effect), "", "{effect}");
    }
}

#[test]
fn if_is_tested_once_and_where_each_time() {
    for (key, healths) in [("if", "50 | 100"), ("where", "35 | 100")] {
        let rules = format!(
            "abilities.x = {{ on = 'start', do = [{{ {key} = 'self.health < 35', heal = 5, times = 4 }}] }}"
        );
        assert_eq!(after_with(&rules, 1, "Post(x=1, wounds=70)", "Post"), healths);
    }
}

#[test]
fn numbers_that_are_cut_off_or_do_nothing_are_warned_of() {
    for (effect, message) in [
        ("set = { defense = -3 }", "sets `defense` to 0"),
        ("set = { attack = '-value * 2' }", "sets `attack` to 0"),
        ("set = { health = '-d6' }", "sets `health` to 0"),
        ("set = { full_health = 0 }", "sets `full_health` to 1"),
        ("damage = -2, target = 'victim'", "`damage` below 0"),
        ("heal = '0 - value'", "`heal` below 0"),
        ("revive = 0, target = 'allies'", "`revive` below 1"),
        ("grant = { poisoned = 0 }", "`poisoned` below 1"),
        ("grant = { dodge = 5 }, turns = 0", "`turns` below 1"),
        ("heal = 1, times = -1", "`times` below 0"),
        ("heal = 1, target = 'allies', pick = 'last', count = -1", "`count` below 0"),
    ] {
        assert_mentions(&of_effect(effect), &[message]);
    }
    for (key, message) in
        [("uses = 0", "`uses`"), ("chance = -5", "`chance`"), ("chance = 150", "above 100%")]
    {
        assert_mentions(&of_ability(&format!("on = 'turn', {key}, do = [{{ heal = 1 }}]")), &[message]);
    }
    for effect in [
        "set = { defense = 0 }",
        "set = { defense = 'defense - 3' }",
        "add = { defense = -3 }",
        "heal = '5 - value'",
    ] {
        assert_eq!(of_effect(effect), "", "{effect}");
    }
}

#[test]
fn keys_of_an_effect_that_change_nothing_are_warned_of() {
    for (keys, message) in [
        ("on = 'turn', do = [{ heal = 1, pick = 'lowest health' }]", "only `self`"),
        ("on = 'turn', do = [{ cancel = true, target = 'victim' }]", "not that of its `target`"),
        ("on = 'duel', do = [{ set = { amount = 0 }, target = 'victim' }]", "not that of its `target`"),
        ("on = 'strike', to = 'self', do = [{ cancel = true, times = 2 }]", "`times` is ignored"),
        (
            "on = 'aim', by = 'self', do = [{ aim = true, target = 'enemies', pick = 'last', count = 2 }]",
            "`count` is ignored",
        ),
        ("on = 'death', to = 'self', do = [{ heal = 5 }]", "has fallen"),
        ("on = 'hit', by = 'source', do = [{ heal = 5 }]", "every `hit`"),
    ] {
        assert_mentions(&of_ability(keys), &[message]);
    }
    for keys in [
        "on = 'turn', by = 'enemies', do = [{ cancel = true, target = 'source' }]",
        "on = 'turn', do = [{ cancel = true, target = 'victim', where = 'health > 50' }]",
        "on = 'death', to = 'self', do = [{ revive = 1 }, { heal = 5 }]",
        "on = 'death', by = 'self', do = [{ heal = 5 }]",
    ] {
        assert_eq!(of_ability(keys), "", "{keys}");
    }
}

#[test]
fn an_ability_is_said_never_to_fire_only_if_it_never_does() {
    const TARGETS: [&str; 8] =
        ["self", "allies", "army", "enemies", "everyone", "self.ahead", "self.behind", "allies.behind"];
    let mut silent = 0;
    for on in ["start", "duel", "turn", "aim", "end"] {
        for (by, to) in TARGETS.into_iter().flat_map(|by| TARGETS.map(|to| (by, to))) {
            let rules = format!(
                "abilities.x = {{ on = '{on}', by = '{by}', to = '{to}', do = [{{ add = {{ health = 1 }} }}] }}"
            );
            let scenario = build(armies("3 Ram(x=1)", "3 Ram(x=1)", &rules).set("rounds=3"));
            if warnings(&scenario).contains("never fires") {
                silent += 1;
                assert!(
                    scenario.play(1).unwrap().sides.iter().all(|side| side.abilities.is_empty()),
                    "{rules}"
                );
            }
        }
    }
    assert!(silent > 100);
}

const AIMS: &str = "
    abilities.snipe = { on = 'aim', by = 'self', do = [{ aim = true, target = 'enemies', pick = 'last' }] }
    abilities.focus = { on = 'aim', by = 'self', do = [{ add = { attack = 'value' } }] }
    abilities.bully = { on = 'aim', by = 'self', do = [{ aim = true, target = 'enemies', pick = 'lowest health' }] }";

#[test]
fn an_ability_that_comes_after_an_aim_is_warned_of() {
    assert_mentions(&warned("Ram(snipe=1, focus=5)", "Post", AIMS), &["`focus` never fires after `snipe`"]);
    assert_mentions(&warned("Ram(snipe=1, bully=1)", "Post", AIMS), &["`bully` never fires after `snipe`"]);
    assert_mentions(&warned("Ram(focus=5)", "Post(taunt=1)", AIMS), &["`focus` does not fire", "`taunt`"]);
    let pool = format!("{AIMS}\nunits.Knight = {{ snipe = 1, focus = 1 }}");
    assert_mentions(&warnings(&build(ScenarioBuilder::toml(pool))), &["`focus` never fires"]);
    for (a, b) in [
        ("Ram(snipe=1), Ram(focus=5)", "Post"),
        ("Ram(snipe=1)", "Post(taunt=1)"),
        ("Ram(focus=5, taunt=1)", "Post"),
    ] {
        assert_eq!(warned(a, b, AIMS), "", "{a} against {b}");
    }
}

#[test]
fn a_lower_order_lets_an_ability_fire_before_the_aim() {
    let battle =
        armies("Ram(snipe=1, focus=5)", "2 Post", AIMS).set("abilities.focus.order=-1").set("rounds=1");
    assert_eq!(warnings(&build(battle.clone())), "");
    assert_eq!(healths(&play(battle)), "100 | 100 85");
}

#[test]
fn others_hear_the_start_of_the_front_unit() {
    for (by, healths) in [
        ("allies", "100 110 110 | 100"),
        ("enemies", "110 110 110 | 100"),
        ("self.ahead", "100 110 100 | 100"),
    ] {
        let rules =
            format!("abilities.x = {{ on = 'start', by = '{by}', do = [{{ add = {{ health = 10 }} }}] }}");
        assert_eq!(after_with(&rules, 1, "3 Post(x=1)", "Post"), healths, "{by}");
    }
    let always = "abilities.x = { on = 'always', by = 'allies', do = [{ add = { attack = 1 } }] }";
    assert_mentions(&refusal(armies("Ram", "Post", always)), &["no event"]);
}

#[test]
fn an_ability_that_needs_strikes_is_warned_of_unless_the_unit_may_gain_them() {
    assert_mentions(&warned("Post(crit=5)", "Ram", ""), &["makes none"]);
    assert_eq!(warned("Ram(attack=0, crit=5), Post(aura=1)", "Ram", ""), "");
}

#[test]
fn parts_of_a_formation_that_are_never_used_are_warned_of() {
    let of = |keys: &str| warned("Ram", "Post", &format!("formations.f = {{ {keys} }}"));
    assert_mentions(&of("order = ['Lancer', 'Healer', 'lancer']"), &["second `lancer`"]);
    assert_mentions(&of("lead = [{ from = 'others' }, { where = 'attack > 0' }]"), &["never used"]);
    assert_eq!(of("lead = [{ where = 'attack > 0' }, { from = 'others' }]"), "");
    let unused = armies("Ram", "Post", "formations.f.order = ['Healer']").check().unwrap();
    assert_mentions(&warnings(&unused), &["nobody has the formation `f`"]);
}

#[test]
fn defence_is_defense_in_expressions_unless_it_is_the_users_own() {
    let ability = "abilities.x = { on = 'start', do = [{ add = { defence = 'self.defence + 2' } }] }";
    assert_eq!(after_with(ability, 1, "Post(x=1, defense=1)", "Ram"), "94 | 100");
    let own = format!("{ability}\nstats.defence = {{}}");
    assert_eq!(after_with(&own, 1, "Post(x=1, defense=1, defence=5)", "Ram"), "91 | 100");
    let twice = "abilities.x = { on = 'start', do = [{ add = { defence = 1, defense = 1 } }] }";
    assert_mentions(&refusal(armies("Post", "Ram", twice)), &["given twice"]);
}
