//! Armies built in code.

use warmath::Side;
use warmath::roster::{Army, Mode, Rules, Weapon};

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

#[test]
fn the_originals_worked_example_gives_its_figures() {
    let mut vampire = Rules::built_in().unit("Vampire").unwrap();
    vampire.equip(&Weapon::new(20, 5, 2, -60, -1)).unwrap();
    let stats: Vec<_> = vampire.stats().iter().map(|stat| format!("{} {}", stat.name, stat.value)).collect();
    assert_eq!((vampire.health(), stats), (60, vec!["attack 9".to_owned()]));
}

#[test]
fn one_unit_of_an_army_is_equipped_and_keeps_its_weapon_after_a_fight() {
    let rules = Rules::built_in();
    let mut army = rules.army("Knight, 3 Warrior").unwrap();
    army.equip(3, "Sword").unwrap().equip(0, &Weapon::new(0, 43, 0, 0, 0)).unwrap();
    let armed = "Knight + Weapon(0, 43, 0, 0, 0), 2 Warrior, Warrior + Sword";
    assert_eq!(army.to_string(), armed);
    let fight = army.fight(&rules.army("Knight").unwrap(), Mode::Column, 1).unwrap();
    assert_eq!(fight.survivors(Side::A).to_string(), armed);
}

#[test]
fn a_refused_weapon_leaves_the_army_as_it_was() {
    let mut army = Rules::built_in().army("2 Knight").unwrap();
    for (index, weapon, message) in [
        (2, "Sword", "index 2"),
        (u64::MAX, "Sword", "2 units"),
        (0, "Swrod", "`Sword`?"),
        (0, "Weapon(1) + Sword", "one weapon at a time"),
        (1, &Weapon::new(i64::MIN, 0, 0, 0, 0), "limit"),
    ] {
        let error = army.equip(index, weapon).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(army.to_string(), "2 Knight");
}
