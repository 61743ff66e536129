//! What holds of every pack, and a battle for each rule of theirs that is easy to get wrong.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warmath::lab::{Lab, Method, Odds};
use warmath::roster::{Mode, Rules};
use warmath::{Ending, Pack, Replay, Scenario, ScenarioBuilder, Side};

use crate::properties::assert_sound;
use crate::support::*;

fn under(pack: &str, a: &str, b: &str) -> ScenarioBuilder {
    ScenarioBuilder::armies(a, b).rules(format!("std/{pack}"))
}

fn exact(scenario: &Scenario) -> Odds {
    Lab::new(1).method(Method::Exact).odds(scenario).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_wins(builder: ScenarioBuilder, expected: f64) {
    let found = exact(&build(builder)).outcomes.sides[Side::A].p;
    assert!((found - expected).abs() < 1e-9, "{found}, where {expected} was expected");
}

fn left(pack: &str, a: &str, b: &str) -> String {
    healths(&play(under(pack, a, b)))
}

fn unit_names(pack: &Pack) -> Vec<String> {
    let sheet = Scenario::load(pack.name()).unwrap().units_csv().unwrap();
    sheet.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn every_pack_is_sound_short_and_says_what_it_is() {
    for pack in Pack::all() {
        assert_eq!(warnings(&ScenarioBuilder::file(pack.name()).check().unwrap()), "", "{}", pack.name());
        assert_mentions(pack.text(), &["# Models:", "# Leaves out:", "# Checked:", "not endorse"]);
        let rules = pack.text().lines().take_while(|line| *line != "[units]");
        assert!(rules.count() <= 150, "{}", pack.name());
    }
}

#[test]
fn a_copy_of_a_pack_plays_alike_with_its_units_renamed() {
    for pack in Pack::all() {
        let names = unit_names(pack);
        let rename = |word: &str| {
            let name = word.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            names
                .iter()
                .position(|known| known == name)
                .map_or(word.to_owned(), |at| word.replace(name, &format!("Piece{at}")))
        };
        let copy: String =
            pack.text().split_inclusive(|letter: char| !letter.is_alphanumeric()).map(rename).collect();
        let odds = |builder| {
            let mut odds = Lab::new(1).method(Method::Runs(200)).odds(&build(builder)).unwrap();
            let units = odds.casualties.iter_mut().flatten().flat_map(|side| &mut side.units);
            units.for_each(|losses| losses.unit = rename(&losses.unit).as_str().into());
            odds
        };
        assert_ne!(copy, pack.text());
        assert_eq!(
            odds(ScenarioBuilder::toml(copy)),
            odds(ScenarioBuilder::file(pack.name())),
            "{}",
            pack.name()
        );
    }
}

#[test]
fn a_table_of_a_packs_units_is_read_back_with_its_stats() {
    for pack in Pack::all() {
        let scenario = Scenario::load(pack.name()).unwrap();
        let sheet = scenario.units_csv().unwrap();
        let [a, b] = pack.armies();
        for builder in [ScenarioBuilder::file(pack.name()), ScenarioBuilder::armies(a, b).rules(pack.name())]
        {
            assert_eq!(
                events(&build(builder.units_from("units.csv", &sheet)), 1),
                events(&scenario, 1),
                "{}",
                pack.name()
            );
        }
    }
    let table = "Name,HP,Damage,Shots,Hits on,Strength,Toughness\nFlamer,1,1,d6,2,4,3";
    let flamer = build(under("warhammer", "Flamer", "Flamer").units_from("own.csv", table));
    assert_mentions(&flamer.units_csv().unwrap(), &["Flamer,1,1,d6,2,4,3"]);
}

#[test]
fn weights_keep_a_stat_within_its_range() {
    let weights =
        Lab::new(1).method(Method::Runs(10)).weights(&Scenario::load("std/warhammer").unwrap()).unwrap();
    assert_eq!(
        ["units.Marine.ap", "units.Ork.ap"].map(|key| format!("{weights:?}").contains(key)),
        [true, false]
    );
}

#[test]
fn a_pack_gives_the_same_odds_on_any_number_of_threads_and_from_its_export() {
    for pack in Pack::all() {
        let scenario = Scenario::load(pack.name()).unwrap();
        let odds = |scenario: &Scenario, threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Lab::new(3).method(Method::Runs(3_000)).odds(scenario).unwrap())
        };
        let exported = build(ScenarioBuilder::toml(scenario.to_toml()));
        assert_eq!(odds(&scenario, 1), odds(&exported, 3), "{}", pack.name());
    }
}

/// Up to so many units a side, of any of a pack's types.
fn battle(most: usize) -> impl Strategy<Value = Scenario> {
    select(Pack::all()).prop_flat_map(move |pack| {
        let most = if pack.name() == "std/wesnoth" { 1 } else { most };
        let army = vec(select(unit_names(&pack)), 1..=most).prop_map(|units| units.join(", "));
        (army.clone(), army).prop_map(move |(a, b)| build(ScenarioBuilder::armies(a, b).rules(pack.name())))
    })
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn a_replay_of_any_pack_is_its_battle(scenario in battle(5), seed in 0..1_000_u64) {
        let result = assert_sound(&scenario, seed).unwrap();
        let stored = Replay::from_bytes(Replay::new(&scenario, result.seed).to_bytes().unwrap()).unwrap();
        let mut replayed = Vec::new();
        prop_assert_eq!(&stored.play(|event| replayed.push(event.clone())).unwrap(), &result);
        prop_assert_eq!(replayed, events(&scenario, result.seed));
    }
}

#[test]
fn sampled_odds_are_the_exact_ones() {
    const RUNS: usize = 20_000;
    for (pack, a, b) in [
        ("risk", "4 Troop", "3 Troop(bonus=1)"),
        ("axis-allies", "Submarine, Fighter, Battleship", "Destroyer, Submarine, Carrier, Transport"),
        ("twilight-imperium", "Destroyer, Dreadnought", "3 Fighter, Cruiser"),
        ("warhammer", "2 Marine(shots=d3, sustained=1, reroll_hits=1)", "2 Ork(feel_no_pain=6)"),
        ("wesnoth", "Ghost(wounds=4)", "Shaman(wounds=17)"),
        ("d20", "Goblin, Commoner", "Guard(advantage=-1)"),
        ("pets", "Ant, Cricket + Honey, Snake(attack=2)", "Mosquito, Blowfish(health=7), Hedgehog"),
        ("battlegrounds", "KaboomBot, RatPack, DireWolfAlpha", "SelflessHero, ImpGangBoss, HarvestGolem"),
    ] {
        let scenario = build(under(pack, a, b));
        let (exact, sampled) =
            (exact(&scenario), Lab::new(2).method(Method::Runs(RUNS as u64)).odds(&scenario).unwrap());
        assert!((0.01..0.99).contains(&exact.outcomes.sides[Side::A].p), "{pack} should be left to chance");
        for side in Side::BOTH {
            let wins = (sampled.outcomes.sides[side].p * RUNS as f64).round() as usize;
            assert_share(wins, RUNS, exact.outcomes.sides[side].p);
        }
    }
}

#[test]
fn the_tabletop_packs_give_the_odds_that_can_be_worked_out_by_hand() {
    assert_wins(under("risk", "Troop", "Troop"), 15.0 / 36.0);
    assert_wins(under("risk", "Troop(bonus=1)", "Troop"), 21.0 / 36.0);
    // Three dice take both of two in 2,890 throws of 7,776.
    assert_wins(under("risk", "3 Troop", "2 Troop").set("rounds=1"), 2_890.0 / 7_776.0);
    assert_wins(under("axis-allies", "Bomber", "AAGun"), 1.0);
    assert_wins(under("axis-allies", "Submarine", "Cruiser").set("rounds=1"), 2.0 / 6.0);
    assert_wins(under("axis-allies", "Submarine", "Destroyer").set("rounds=1"), 2.0 / 6.0 * 4.0 / 6.0);
    assert_wins(under("axis-allies", "Infantry, Artillery", "Infantry").set("rounds=1"), 1.0 - 16.0 / 36.0);
    assert_wins(under("twilight-imperium", "Destroyer", "Fighter").set("rounds=0"), 1.0 - 0.8 * 0.8);
    assert_wins(under("warhammer", "Guardsman", "Guardsman"), 0.5 * 0.5 * 4.0 / 6.0);
    assert_wins(under("warhammer", "Gunner(torrent=1)", "Terminator"), 5.0 / 6.0 * 0.5 * 5.0 / 6.0);
    assert_wins(
        under("wesnoth", "Grunt", "Spearman(health=9, attack=38, strikes=1)"),
        0.4 * (1.0 - 0.4 * 0.4),
    );
    // Only a 20 hits, and it always kills.
    assert_wins(
        under("d20", "Commoner(ac=30, health=1)", "Commoner(ac=30, health=1, initiative=-20)"),
        20.0 / 39.0,
    );
    let planes_and_submarines = play(under("axis-allies", "2 Fighter", "2 Submarine"));
    assert_eq!((planes_and_submarines.ending, planes_and_submarines.rounds), (Ending::Stalemate, 1));
}

#[test]
fn pets_faint_and_wait_in_their_order() {
    // The Hedgehog hurts the Ox before it gets its Melon, which then stops the Fish.
    assert_eq!(left("pets", "Hedgehog, Ox(attack=3)", "Fish(health=9)"), "1 | -");
    // The Ox hears the Cricket, although a zombie comes between them.
    assert_eq!(left("pets", "Cricket, Ox", "Fish(health=4)"), "3 | -");
    assert_eq!(left("pets", "Fish(level=3) + Mushroom, Turkey", "Fish(health=3)"), "2 4 | -");
    assert_eq!(left("pets", "Rhino", "Fish, Fish, Fish(health=4)"), "6 | -");
    assert_eq!(play(under("pets", "Fish(attack=0)", "Boar(attack=0)")).ending, Ending::Stalemate);
    for (army, part) in
        [("6 Fish", "5 slots"), ("Ant + Melon + Honey", "one food"), ("Ant(level=4)", "1 to 3")]
    {
        assert_mentions(&refusal(under("pets", army, "Fish")), &[part]);
    }
}

#[test]
fn minions_leave_together_and_return_as_printed() {
    let wall = "Alleycat(attack=9, health=1)";
    // The rats are counted with the wolf's aura, and twice with a Baron; but the board holds seven.
    let rats = |a: &str| names(&play(under("battlegrounds", a, wall)).sides[Side::A]).matches("Rat").count();
    assert_eq!(
        [rats("RatPack, DireWolfAlpha"), rats("RatPack, BaronRivendare"), rats("RatPack(attack=9), 2 Imp")],
        [3, 4, 5]
    );
    assert_eq!(
        left("battlegrounds", "VulgarHomunculus(health=8, reborn=1), MalGanis", "Alleycat(attack=10)"),
        "3 7 | -"
    );
    assert_eq!(left("battlegrounds", "CaveHydra, 3 Imp", "Imp, Voidwalker(health=2), Imp"), "3 1 1 1 | -");
    assert_eq!(
        left("battlegrounds", "Maexxna(windfury=1), Imp", "Robosaur(attack=1, divine_shield=1)"),
        "6 1 | -"
    );
}

#[test]
fn armies_built_in_code_are_played_by_their_packs_flow() {
    let scenario = Scenario::load("std/warhammer").unwrap();
    let rules = Rules::of(&scenario).unwrap();
    let [a, b] = ["10 Marine", "5 Ork"].map(|army| rules.army(army).unwrap());
    assert_eq!(a.fight(&b, Mode::default(), 4).unwrap().result(), &scenario.play(4).unwrap());
    assert_mentions(&a.fight(&b, Mode::Open, 4).unwrap_err().to_string(), &["phases of their own"]);
}

#[test]
fn a_pack_that_says_so_has_the_same_odds_in_any_order() {
    let packs: Vec<_> = Pack::all().iter().filter(|pack| pack.text().contains("any_order = true")).collect();
    assert_eq!(packs.len(), 2);
    for pack in packs {
        let names = unit_names(pack);
        // Every type meets every other, on both sides.
        for (first, step) in
            (0..names.len()).flat_map(|first| (1..names.len()).map(move |step| (first, step)))
        {
            let army =
                |offsets: [usize; 4]| offsets.map(|at| &*names[(first + at * step) % names.len()]).join(", ");
            let odds = |a, b| exact(&build(ScenarioBuilder::armies(army(a), army(b)).rules(pack.name())));
            let (one, other) = (odds([0, 0, 1, 2], [1, 3, 4, 4]), odds([2, 0, 1, 0], [4, 3, 4, 1]));
            for side in Side::BOTH {
                assert!((one.outcomes.sides[side].p - other.outcomes.sides[side].p).abs() < 1e-12);
                assert!((one.health_left[side] - other.health_left[side]).abs() < 1e-12);
            }
        }
    }
}
