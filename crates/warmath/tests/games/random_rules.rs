//! Abilities put together at random.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::properties::{assert_sound, one_of};
use crate::support::*;

fn number() -> impl Strategy<Value = &'static str> {
    one_of(
        "value|3|0|-2|d6|self.health / 3|victim.attack|count(allies)|30 / value|self.wounds % 7|9 / self.defense",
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
         summon = 'Knight(health=9, x2=1)', if = 'count(army) < 7'",
    );
    let target = one_of(
        "self|source|victim|allies|enemies|everyone|self.ahead|victim.behind|victim.adjacent|allies.behind",
    );
    let narrowing =
        one_of("|||, pick = 'random'|, pick = 'lowest health', count = 2|, where = 'wounds > 0'|, times = 2");
    (prop_oneof![1 => one_of(special), 2 => general], number(), target, narrowing).prop_map(
        |(action, number, target, narrowing)| {
            format!("{{ {}, target = '{target}'{narrowing} }}", action.replace('N', number))
        },
    )
}

fn ability() -> impl Strategy<Value = String> {
    let triggered = one_of("start|duel|turn|aim|strike|damage|hit|heal|death|end").prop_flat_map(|on| {
        let whose =
            if on == "start" { "" } else { "by = 'self', |to = 'self', |by = 'allies', |by = 'enemies', " };
        let condition = one_of("||uses = 2, |chance = 40, |if = 'self.wounds > 5', ");
        (one_of(whose), condition, vec(effect(on), 1..3)).prop_map(move |(whose, condition, effects)| {
            format!("{{ on = '{on}', {whose}{condition}do = [{}] }}", effects.join(", "))
        })
    });
    let lasting = (
        one_of("attack|defense|x0|thorns"),
        one_of("value|-3|count(enemies)"),
        one_of("self|allies|enemies|self.ahead"),
    )
        .prop_map(|(stat, number, target)| {
            format!("{{ on = 'always', do = [{{ add = {{ {stat} = '{number}' }}, target = '{target}' }}] }}")
        });
    prop_oneof![7 => triggered, 1 => lasting]
}

fn army() -> impl Strategy<Value = String> {
    let unit = (one_of("Knight|Defender|Lancer|Healer|Warlord|Wizard|Vampire"), 0..3, 0..5);
    vec(unit.prop_map(|(unit, ability, value)| format!("{unit}(x{ability}={value})")), 1..5)
        .prop_map(|units| units.join(", "))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn random_rules_play_to_their_end_or_name_their_fault(
        [x0, x1, x2] in [ability(), ability(), ability()],
        [a, b] in [army(), army()],
        mode in one_of("column|straight"),
    ) {
        let rules = format!("mode = '{mode}'\nrounds = 150\n[abilities]\nx0 = {x0}\nx1 = {x1}\nx2 = {x2}");
        if let Err(error) = assert_sound(&build(armies(&a, &b, &rules)), 1) {
            let fault = &error.diagnostics()[0];
            let is_clear = fault.message().starts_with("division by zero") || fault.message().contains("`x");
            prop_assert!(is_clear && fault.line().is_some(), "{error}");
        }
    }
}
