//! Armies built in code.

use warmath::Side;
use warmath::roster::{Army, Mode, Rules};

#[test]
fn an_army_is_built_equipped_and_arranged_in_code() {
    let rules = Rules::built_in();
    let mut lancer = rules.unit("Lancer").unwrap();
    lancer.equip("Shield").unwrap();
    let mut army = Army::new(&rules);
    army.add(&rules.unit("Warlord").unwrap(), 2).unwrap().add(&lancer, 2).unwrap().arrange().unwrap();
    assert_eq!((&*army.to_string(), army.warnings().len()), ("2 Lancer + Shield, Warlord", 1));
}

#[test]
fn survivors_take_their_wounds_into_the_next_fight() {
    let rules = Rules::built_in();
    let warrior = rules.army("Warrior").unwrap();
    let first = rules.army("Knight + Sword").unwrap().fight(&warrior, Mode::Column, 1).unwrap();
    let second = first.survivors(Side::A).fight(&warrior, Mode::Column, 1).unwrap();
    let health =
        |army: &Army| army.units().map(|unit| (unit.health(), unit.full_health())).collect::<Vec<_>>();
    assert_eq!(health(first.survivors(Side::A)), [(30, 55)]);
    assert_eq!(health(second.survivors(Side::A)), [(5, 55)]);
    assert!(second.survivors(Side::B).is_empty());
}
