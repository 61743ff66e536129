//! Abilities and flows put together at random.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::properties::{assert_sound, one_of};
use crate::support::*;

fn number() -> impl Strategy<Value = &'static str> {
    one_of(
        "value|3|0|-2|d6|self.health / 3|victim.attack|count(allies)|30 / value|self.wounds % 7|9 / self.defense|\
         round|self.side|sum(allies, wounds)|max(enemies, edge)|nth(pool(value, d6), 2)|at_least(pool(3, d4), value)|self.luck",
    )
}

fn effect(trigger: &'static str) -> impl Strategy<Value = String> {
    let special = match trigger {
        "turn" | "strike" | "damage" => "cancel = true|set = { amount = 'N' }|add = { amount = 'N' }",
        "duel" => "add = { amount = 'N' }",
        "aim" => "aim = true",
        "death" => "revive = 'N'",
        _ => "heal = 'N'",
    };
    let general = one_of(
        "damage = 'N'|damage = 'N', as_strike = true|heal = 'N'|add = { attack = 'N' }|add = { health = 'N' }|\
         set = { health = 'N' }|add = { full_health = 'N' }|set = { defense = 'N' }|add = { value = -1 }|\
         grant = { x0 = 'N' }, turns = 2|grant = { x1 = 2 }|grant = { poisoned = 'N' }, turns = 1|revive = 'N'|\
         summon = 'Knight(health=9, x2=1)', if = 'count(army) < 7'|add = { edge = 'N' }|\
         copy = true, with = { health = 'N', x2 = 1 }, if = 'count(army) < 7'|by = 'victim', damage = 'N'|\
         do = [{ let = { n = 'N' } }, { damage = 'n' }, { if = 'n > 5 and round > 2', end = 'lose' }]",
    );
    let target = one_of(
        "self|source|victim|allies|enemies|everyone|self.ahead|victim.behind|victim.adjacent|allies.behind",
    );
    let narrowing = one_of(
        "|||, pick = 'random'|, pick = 'lowest health', count = 2|, where = 'wounds > 0'|, times = 2|, pick = 'highest edge, random'",
    );
    (prop_oneof![1 => one_of(special), 2 => general], number(), target, narrowing).prop_map(
        |(action, number, target, narrowing)| {
            format!("{{ {}, target = '{target}'{narrowing} }}", action.replace('N', number))
        },
    )
}

fn ability(in_phases: bool) -> impl Strategy<Value = String> {
    let triggered = one_of("start|duel|turn|aim|strike|damage|hurt|hit|heal|summon|death|end").prop_flat_map(move |on| {
        let whose =
            if on == "start" { "" } else { "by = 'self', |to = 'self', |by = 'allies', |by = 'enemies', " };
        let can_wait = in_phases && ["start", "hurt", "hit", "heal", "summon", "death", "end"].contains(&on);
        let waiting = one_of(if can_wait { "|wait = true, " } else { "" });
        let condition = one_of("||uses = 2, |chance = 40, |if = 'self.wounds > 5', |per_side = true, |with_fallen = true, |times = 2, ");
        (one_of(whose), waiting, condition, vec(effect(on), 1..3)).prop_map(move |(whose, waiting, condition, effects)| {
            format!("{{ on = '{on}', {whose}{waiting}{condition}do = [{}] }}", effects.join(", "))
        })
    });
    let bonuses = match in_phases {
        true => "always attack|always x0|aura attack|aura health|aura defense|aura edge|aura x0",
        false => "always attack|always defense|always x0|always thorns",
    };
    let lasting =
        (one_of(bonuses), one_of("value|-3|count(enemies)"), one_of("self|allies|enemies|self.ahead"))
            .prop_map(|(bonus, number, target)| {
                let (on, stat) = bonus.split_once(' ').unwrap();
                format!(
                    "{{ on = '{on}', do = [{{ add = {{ {stat} = '{number}' }}, target = '{target}' }}] }}"
                )
            });
    prop_oneof![5 => triggered, 1 => lasting]
}

fn phase(deaths: &'static str) -> impl Strategy<Value = String> {
    let actors = one_of(
        "|who = 'front', |who = 'next', |order = 'random', |order = 'highest d6 + edge', keep_order = true, |\
         where = 'wounds > 0', order = 'lowest health, last', ",
    );
    let aim = one_of(
        "|victim = 'random', |victim = 'lowest health', victim_where = 'place < 3', |strikes = 'luck', |strikes = 0, ",
    );
    let action = prop_oneof![
        Just(String::new()),
        effect("hit").prop_map(|effect| format!(
            "do = {}, ",
            effect.replace("value = -1", "edge = -1").replace("value", "2")
        ))
    ];
    (one_of("both|alternate|a|b"), actors, aim, action, one_of(deaths)).prop_map(
        |(sides, actors, aim, action, deaths)| {
            let sides = if actors.contains("next") { "both" } else { sides };
            format!("{{ {actors}{aim}{action}sides = '{sides}', deaths = '{deaths}' }}")
        },
    )
}

fn flow() -> impl Strategy<Value = String> {
    let settings = one_of(
        "|slots = 5|slots = 4\nfallen_fill_slots = true|opener = 'random'|priority = 'highest attack, random'",
    );
    let own = (phase("at_once|after|later"), phase("at_once|after"))
        .prop_map(|(first, second)| format!("flow.phases.first = {first}\nflow.phases.second = {second}"));
    let ready = one_of("open|alternating|clash|volley|rotation").prop_map(|mode| format!("mode = '{mode}'"));
    (prop_oneof![own, ready], settings).prop_map(|(course, settings)| {
        settings.lines().fold(course, |rules, setting| format!("{rules}\nflow.{setting}"))
    })
}

fn field() -> impl Strategy<Value = String> {
    let map = one_of("|map = 'a.........b', |map = ['aa#..', '.f.fb', '..#.b'], ");
    let manner = one_of("|neighbours = 4, |order = 'reading', |close_up = false, ");
    let units = one_of(
        "|units.Lancer.reach = 3|units.Defender.stance = 'hold'|units.Vampire = { reach = 2, move = 2, stance = 'keep_away', targets = 'random' }",
    );
    (map, manner, units).prop_map(|(map, manner, units)| {
        format!(
            "mode = 'field'\n{units}\nfield = {{ {map}{manner}terrain.f = {{ cost = 2, grants.x0 = 1 }} }}"
        )
    })
}

fn army() -> impl Strategy<Value = String> {
    let unit = (one_of("Knight|Defender|Lancer|Healer|Warlord|Wizard|Vampire"), 0..3, 0..5);
    vec(unit.prop_map(|(unit, ability, value)| format!("{unit}(x{ability}={value})")), 1..5)
        .prop_map(|units| units.join(", "))
}

fn assert_sound_or_clear(course: &str, abilities: [String; 3], a: &str, b: &str) {
    let [x0, x1, x2] = abilities;
    let stats = "stats = { edge = { min = -3, max = 9 }, luck = { dice = true, default = 1 } }\nunits.Knight.luck = 'd3'";
    let rules = format!("{course}\nrounds = 150\n{stats}\n[abilities]\nx0 = {x0}\nx1 = {x1}\nx2 = {x2}");
    if let Err(error) = assert_sound(&build(armies(a, b, &rules)), 1) {
        let fault = &error.diagnostics()[0];
        let is_clear =
            ["division by zero", "`x", "10,000 dice"].iter().any(|part| fault.message().contains(part));
        assert!(is_clear && fault.line().is_some(), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn random_rules_play_to_their_end_or_name_their_fault(
        abilities in [ability(false), ability(false), ability(false)],
        [a, b] in [army(), army()],
        mode in one_of("column|straight"),
    ) {
        assert_sound_or_clear(&format!("mode = '{mode}'"), abilities, &a, &b);
    }

    #[test]
    fn so_do_random_flows(
        abilities in [ability(true), ability(true), ability(true)],
        [a, b] in [army(), army()],
        flow in flow(),
    ) {
        assert_sound_or_clear(&flow, abilities, &a, &b);
    }

    #[test]
    fn so_do_they_on_a_map(
        abilities in [ability(true), ability(true), ability(true)],
        [a, b] in [army(), army()],
        field in field(),
    ) {
        assert_sound_or_clear(&field, abilities, &a, &b);
    }
}
