//! What abilities, terrains and commanders do on a map.

use warmath::ScenarioBuilder;

use crate::field::{healths_after, on_map, picture};
use crate::support::*;

const FOREST: &str = "field.terrain.f = { name = 'forest', grants = { defense = 4, regeneration = 1 } }";

fn posts(count: u32) -> String {
    format!("{count} Post(move=0)")
}

#[track_caller]
fn after_a_round(map: &str, a: &str, b: &str, rules: &str) -> String {
    healths_after(on_map(map, a, b, rules), 1)
}

#[test]
fn splash_goes_on_in_the_direction_of_the_strike() {
    let lancer = "Ram(splash=50, targets=first)";
    assert_eq!(after_a_round("abb/.bb", lancer, &posts(4), ""), "100 | 90 95 100 100");
    assert_eq!(after_a_round("a../.bb/.bb", lancer, &posts(4), ""), "100 | 90 100 100 95");
    assert_eq!(after_a_round("aba", &format!("{lancer}, Post"), &posts(1), ""), "100 100 | 90");
}

#[test]
fn cleave_takes_the_victims_neighbours_of_its_own_side() {
    let cleaver = "Ram(cleave=50, targets=first), Post";
    assert_eq!(after_a_round("abbb/abb.", cleaver, &posts(5), ""), "100 100 | 90 95 100 95 95");
    assert_eq!(
        after_a_round("abbb/abb.", cleaver, &posts(5), "field.neighbours = 4"),
        "100 100 | 90 95 100 95 100"
    );
}

#[test]
fn a_healer_heals_the_neighbour_nearest_the_fight() {
    let army = "Post(wounds=9, move=0), Healer(move=0), Ram(wounds=9)";
    assert_eq!(after_a_round("aaab", army, &posts(1), ""), "91 60 93 | 90");
    assert_eq!(after_a_round("aa.ab", army, &posts(1), ""), "91 60 91 | 90");
}

#[test]
fn range_is_reach() {
    assert_eq!(after_a_round("a..b", "Ram(range=3)", &posts(1), ""), "100 | 90");
    assert_eq!(picture(on_map("a....b", "Ram(range=3)", &posts(1), ""), 4), "..a..b");
}

#[test]
fn first_strike_goes_first_in_each_round() {
    assert_eq!(after_a_round("ab", "Ram(health=10)", "Ram(health=10, first_strike=1)", ""), "- | 10");
}

#[test]
fn a_taunt_draws_only_strikes_that_can_reach_it() {
    let taunted = |reach| {
        after_a_round(
            "ab.b",
            &format!("Ram(reach={reach})"),
            "Post(wounds=1, move=0), Post(taunt=1, move=0)",
            "",
        )
    };
    assert_eq!([taunted(2), taunted(3)], ["100 | 89 100", "100 | 99 90"]);
}

#[test]
fn the_stunned_neither_move_nor_strike() {
    assert_eq!(picture(on_map("a...b", "Ram(stun=100, reach=4)", "Ram", ""), 3), "a...b");
}

#[test]
fn each_of_several_strikes_finds_its_own_victim() {
    assert_eq!(after_a_round("bab", "Ram(strikes=3)", "2 Post(health=15)", ""), "100 | 5");
}

#[test]
fn the_raised_keep_their_cells_and_the_summoned_take_the_nearest() {
    assert_eq!(picture(on_map("aab", "Wizard(move=0), Post(health=5)", "Ram", ""), 3), "aab");
    let summoner = |map| {
        let rules = "abilities.call = { on = 'start', do = { summon = '2 Post' } }";
        picture(on_map(map, "Post(call=1)", &posts(1), rules), 0)
    };
    assert_eq!(summoner("..a..#b"), ".aaa.#b");
    assert_eq!(summoner(".a#..b"), "aa#..b");
}

#[test]
fn a_warlord_puts_lancers_in_front_and_himself_behind() {
    let scenario = build(on_map("aaaaa..b", "Lancer, Warlord, Wizard, Healer, Knight", "Post", "rounds = 0"));
    let mut pieces = board_after(&events(&scenario, 1)).pieces().to_vec();
    pieces.sort_by_key(|piece| piece.at);
    let west_to_east: Vec<&str> = pieces.iter().map(|piece| &*piece.name).collect();
    assert_eq!(west_to_east, ["Wizard", "Warlord", "Healer", "Knight", "Lancer", "Post"]);
    assert_eq!(names(&scenario.play(1).unwrap().sides[0]), "Lancer Warlord Wizard Healer Knight");
}

#[test]
fn a_terrain_grants_only_while_a_unit_stands_in_it() {
    assert_eq!(healths_after(on_map("afb", "Post", "Ram(move=0)", FOREST), 2), "89 | 100");
    assert_eq!(healths_after(on_map("af.b", "Post", "Ram(move=0)", FOREST), 2), "90 | 100");
    let hill = "field.terrain.h.grants.reach = 2";
    assert_eq!(after_a_round("ah..b", "Ram", &posts(1), hill), "100 | 90");
}

#[test]
fn distance_and_terrain_give_areas() {
    let blast = |condition: &str| {
        let ability = format!(
            "abilities.blast = {{ on = 'turn', do = {{ damage = 9, target = 'enemies', where = '{condition}' }} }}"
        );
        healths_after(
            on_map(
                "a.bb.fb",
                "Post(blast=1, move=0)",
                "2 Post(move=0), Post",
                &format!("{ability}\n{FOREST}"),
            ),
            2,
        )
    };
    assert_eq!(blast("distance <= 2"), "100 | 82 100 100");
    assert_eq!(blast("distance(victim, target) == 1"), "100 | 100 82 100");
    assert_eq!(blast("target in forest"), "100 | 100 100 96");
    assert_eq!(blast("target is not in f and place > 2"), "100 | 100 82 92");
}

#[test]
fn a_bonus_for_neighbours_follows_their_moves() {
    for on in ["always", "aura"] {
        let banner = format!(
            "abilities.banner = {{ on = '{on}', do = {{ add = {{ attack = 5 }}, target = 'self.adjacent' }} }}"
        );
        let damage = |map| after_a_round(map, "Post(banner=1, move=0), Ram", &posts(1), &banner);
        assert_eq!([damage("aab"), damage("aa.b")], ["100 100 | 85", "100 100 | 90"]);
    }
}

#[test]
fn a_weapon_can_add_to_move_and_reach() {
    assert_eq!(
        after_a_round("a....b", "Ram + Bow", &posts(1), "weapons.Bow = { reach = 2, move = 1 }"),
        "100 | 90"
    );
}

#[test]
fn words_of_a_map_are_refused_or_warned_of_without_one() {
    let aura = "abilities.near = { on = 'turn', if = 'victim.distance < 3', do = { heal = 1 } }";
    assert_mentions(
        &refusal(armies("Ram(near=1)", "Ram", aura)),
        &["`near` has `distance`", "mode = \"field\""],
    );
    assert_mentions(&warnings(&build(armies("Ram(reach=2)", "Ram", ""))), &["`reach` is ignored"]);
    assert_mentions(&warnings(&build(armies("Ram", "Ram", "field.map = 'a.b'"))), &["`[field]` is ignored"]);
}

#[test]
fn rules_keep_stats_of_their_own_with_the_names_of_a_map() {
    let own = "stats = { move = {}, reach = {}, stance = {}, targets = {}, distance = {} }\n\
        abilities.all = { on = 'start', do = { damage = 'self.move + self.reach + self.stance + self.targets + self.distance', target = 'victim' } }";
    let scenario = build(armies("Post(all=1, move=1, stance=2, targets=4, distance=8)", "Post", own));
    assert_eq!(
        (healths(&scenario.play(1).unwrap()), warnings(&scenario)),
        ("100 | 85".into(), String::new())
    );
}

#[test]
fn a_sheet_has_the_columns_of_a_map_only_with_one() {
    let with_sheet = |builder: ScenarioBuilder, sheet| build(builder.rules_from("units.csv", sheet));
    let scenario =
        with_sheet(on_map("a..b", "Bow", "Post", ""), "name,health,attack,Reach,Stance\nBow,9,100,3,hold");
    assert_eq!(scenario.play(1).unwrap().rounds, 1);
    let scenario = with_sheet(armies("Bow", "Post", ""), "name,health,attack,move\nBow,9,100,30 ft");
    assert_mentions(&warnings(&scenario), &["move"]);
}

#[test]
fn check_warns_of_abilities_that_have_no_meaning_there() {
    let check = |ability: &str| {
        warnings(&on_map("a.b", "Ram(x=1)", "Ram", &format!("abilities.x = {ability}")).check().unwrap())
    };
    assert_mentions(&check("{ on = 'duel', do = { heal = 1 } }"), &["a map has no duels"]);
    assert_mentions(&check("{ on = 'always', do = { add = { attack = 'victim.attack' } } }"), &["no front"]);
    assert_eq!(check("{ on = 'duel', do = { add = { amount = 1 } } }"), "");
}
