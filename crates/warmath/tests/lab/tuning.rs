use warmath::lab::{Balance, Lab};

use crate::{armies, axes, duel, exactly, sampling, scenario};

#[test]
fn sampling_finds_the_value_that_an_exact_sweep_shows_nearest() {
    let axes = axes(&["units.Guard.health=1..90"]);
    for target in [0.2, 0.5, 0.8] {
        let rows = exactly().sweep(&duel(), &axes).unwrap().rows;
        let nearest = rows
            .iter()
            .min_by(|left, right| {
                (left.score.value - target).abs().total_cmp(&(right.score.value - target).abs())
            })
            .unwrap();
        assert_eq!(exactly().balance(&duel(), &axes, target).unwrap().set, nearest.set);
        assert_eq!(Lab::new(2).balance(&duel(), &axes, target).unwrap().set, nearest.set);
    }
}

#[test]
fn ties_go_to_the_smaller_change() {
    // The Warrior wins with any attack from 8 up.
    let balance = Lab::new(1)
        .balance(&armies("Knight", "Warrior"), &axes(&["units.Warrior.attack=1..60"]), 0.0)
        .unwrap();
    assert_eq!(
        (balance.set.to_string().as_str(), balance.before, balance.after),
        ("units.Warrior.attack = 8", 1.0, 0.0)
    );
    let wide = Lab::new(1)
        .balance(&armies("Knight", "Warrior"), &axes(&["units.Warrior.health=1..90000"]), 0.0)
        .unwrap();
    assert_eq!(wide.set.to_string(), "units.Warrior.health = 71");
}

#[test]
fn a_target_out_of_reach_is_said_plainly() {
    let sentence = |axis| exactly().balance(&duel(), &axes(&[axis]), 0.52).unwrap().to_string();
    assert!(sentence("units.Guard.health=5..40").contains("whole numbers cannot reach 52.0%"));
    assert!(sentence("units.Guard.health=5..9").contains("try wider"));
    assert!(sentence("units.Guard.health=5,40").contains("try finer"));
    assert!(sentence("units.Guard.cost=3..7").contains("none of these values makes any difference"));
}

#[test]
fn two_keys_come_as_near_as_any_point_of_their_sweep() {
    let axes = axes(&["units.Guard.health=10..25", "units.Rogue.health=10..25"]);
    let least_miss = exactly()
        .sweep(&duel(), &axes)
        .unwrap()
        .rows
        .iter()
        .map(|row| (row.score.value - 0.52).abs())
        .fold(1.0, f64::min);
    assert_eq!((exactly().balance(&duel(), &axes, 0.52).unwrap().after - 0.52).abs(), least_miss);
    assert!(least_miss < (exactly().balance(&duel(), &axes[..1], 0.52).unwrap().after - 0.52).abs());
}

#[test]
fn named_armies_are_evened_out_together() {
    let three = duel()
        .with([
            "units.Ogre={ health = 30, attack = 'd10' }",
            "armies={ r = 'Rogue', g = 'Guard', o = 'Ogre' }",
        ])
        .unwrap();
    let balance = sampling(1, 20_000)
        .balance(&three, &axes(&["units.Guard.health=5..40", "units.Ogre.health=5..40"]), 0.5)
        .unwrap();
    assert_eq!(balance.set.to_string(), "units.Guard.health = 13, units.Ogre.health = 13");
    assert!(balance.reached && balance.pairings.len() == 3);
}

#[test]
fn the_patch_keeps_comments_and_spelling_and_loads_as_the_tuned_scenario() {
    let text = "# Mine.\r\ngame = 'world'\r\ndays = 0\r\n[Creatures.Orc]\r\nspeed = 2 # slow\r\nhealth = [10, 20] # frail\r\n[[place]]\r\ncreature = 'elf'\r\nat = [1, 1]\r\n";
    let keys = [
        "creatures.orc.speed.max=5",
        "creatures.orc.health.min=12",
        "creatures.elf.magic.max=99",
        "place.0.speed=4",
        "hordes.distance=3",
    ];
    // None of these keys matters in a battle of no days, so the advice is written in by hand.
    let mut stored = serde_json::json!(sampling(1, 1).balance(&scenario(text), &axes(&keys), 0.5).unwrap());
    for (key, value) in keys.map(|setting| setting.split_once('=').unwrap()) {
        stored["set"][key] = value.parse().unwrap();
    }
    let balance: Balance = serde_json::from_value(stored).unwrap();
    let patched = balance.apply_to(text).unwrap();
    assert!(
        patched.starts_with("# Mine.\r\n")
            && patched.contains("[Creatures.Orc]\r\nspeed = [2, 5] # slow\r\nhealth = [12, 20] # frail\r\n"),
        "{patched}"
    );
    assert_eq!(scenario(&patched).play(1).unwrap(), scenario(text).with(keys).unwrap().play(1).unwrap());
}

#[test]
fn the_luck_of_the_first_look_does_not_hold_the_search_back() {
    // Each step is worth a tenth of a point, so a few hundred battles can be off by dozens of steps.
    let toss = scenario("a = 'Knight(health=1, attack=d1000)'\nb = 'Warrior(health={h})'\nvars.h = 1");
    for seed in 0..8 {
        let balance = Lab::new(seed).balance(&toss, &axes(&["vars.h=1..1000"]), 0.5).unwrap();
        let health: i64 = balance.set.iter().next().unwrap().1.parse().unwrap();
        assert!((health - 501).abs() <= 8 && balance.reached, "{balance}");
    }
}
