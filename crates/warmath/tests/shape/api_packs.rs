//! The public items of packs and phases, which release 1.0.0 did not have, with their types.

use warmath::roster::Mode;
use warmath::{Event, Name, Pack};

const _: [Mode; 5] = [Mode::Open, Mode::Alternating, Mode::Clash, Mode::Volley, Mode::Rotation];
const _: fn() -> &'static [Pack] = Pack::all;
const _: fn(&str) -> Option<Pack> = Pack::find;
const _: [fn(&Pack) -> &'static str; 3] = [Pack::name, Pack::about, Pack::text];
const _: fn(&Pack) -> [String; 2] = Pack::armies;

#[test]
fn a_battle_in_phases_tells_its_phases_and_its_dice() {
    let (mut phases, mut pools) = (Vec::<Name>::new(), Vec::<(u32, Name, Vec<i64>, Option<Name>)>::new());
    let mut battle = warmath::Scenario::load("std/risk").unwrap().battle(1).unwrap();
    while battle.step(|event| match event.clone() {
        Event::Phase { name, .. } => phases.push(name),
        Event::Rolled { unit, dice, rolls, purpose, .. } => pools.push((unit, dice, rolls, purpose)),
        _ => {}
    }) {}
    assert_eq!((pools.len(), pools[0].2.len()), (2 * phases.len(), 3));
}
