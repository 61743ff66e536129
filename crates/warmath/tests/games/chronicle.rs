//! What the commentary and the results tell of hordes, items and trolls.

use warmath::internal::{Film, TallyTable};
use warmath::{Commentary, Detail, Event, Pages, Replay, Scenario, ScenarioBuilder, Side};

use crate::support::*;
use crate::world::world;

fn told(replay: &Replay, detail: Detail) -> Vec<String> {
    let (mut commentary, mut lines) = (Commentary::new(replay.game()), Vec::new());
    replay.play(|event| commentary.tell(event, detail, |remark| lines.push(remark.text))).unwrap();
    lines
}

fn blows(builder: ScenarioBuilder) -> Vec<String> {
    told(&Replay::new(&build(builder), 1), Detail::Blows)
}

fn middle_earth(seed: u64) -> Replay {
    Replay::new(&Scenario::load("middle-earth").unwrap(), seed)
}

#[test]
fn a_horde_is_told_when_it_forms_with_the_lone_enemy_that_it_chases() {
    let pieces = ["orc 10 10 speed=1", "orc 12 10 speed=1", "elf 20 20", "elf 22 20", "elf 90 10"];
    let expected = [
        "Day 1: a horde of 2 orcs forms at 11,10 and chases elf 4",
        "Day 1: a horde of 2 elves forms at 21,20",
    ];
    assert_eq!(blows(world(9, &pieces)), expected);
    assert_mentions(&blows(world(1, &pieces[..4]))[0], &["and chases a horde of 2 elves"]);
}

#[test]
fn no_chase_is_told_in_a_hunt_or_where_the_seed_chooses_the_target() {
    let pieces = ["orc 50 9 speed=1", "orc 50 11 speed=1", "elf 10 10", "elf 90 10"];
    let forms = "Day 1: a horde of 2 orcs forms at 50,10";
    assert_eq!(blows(world(1, &pieces)), [forms]);
    assert!(blows(world(1, &pieces[..3]).set("hunt_after=0")).contains(&forms.to_owned()));
}

#[test]
fn a_merger_a_battle_and_the_next_chase_are_told() {
    let marching = ["orc 10 9 speed=1", "orc 10 11 speed=1", "orc 19 12", "orc 21 12", "elf 90 10"];
    assert_mentions(&blows(world(9, &marching)).join("\n"), &["2 hordes merge into one of 4 orcs at"]);
    let two_loners = ["orc 10 9 speed=1", "orc 10 11 speed=1", "elf 14 10", "elf 60 10"];
    let story = blows(world(12, &two_loners)).join("\n");
    assert_mentions(&story, &["and chases elf 2", "a horde of 2 orcs kills 1 elf", "chases elf 3"]);
    assert_eq!(story.matches("chases").count(), 2, "{story}");
}

#[test]
fn only_one_whole_horde_is_called_a_horde_in_a_battle() {
    let pieces = ["orc 4 5", "orc 6 5", "orc 5 4", "elf 5 5"];
    assert_mentions(&blows(world(1, &pieces)).join("\n"), &["Day 1: a horde of 3 orcs overwhelms 1 elf"]);
    let apart = blows(world(1, &pieces).set("hordes.distance=1"));
    assert_mentions(&apart[0], &["Day 1: 3 orcs overwhelm 1 elf"]);
}

#[test]
fn hordes_are_few_among_the_highlights_and_change_no_other_line() {
    for replay in (0..10).map(middle_earth) {
        let (highlights, all) = (told(&replay, Detail::Highlights), told(&replay, Detail::Blows));
        let is_of_hordes = |line: &&String| {
            [" forms ", " merge ", " grows ", " chases "].iter().any(|verb| line.contains(verb))
        };
        assert!((2..=14).contains(&highlights.iter().filter(is_of_hordes).count()), "{highlights:#?}");
        assert!(all.iter().filter(is_of_hordes).count() * 2 < all.len(), "{all:#?}");
        let mut rest = all.iter();
        assert!(highlights.iter().all(|line| rest.any(|other| other == line)));
    }
}

#[test]
fn an_item_that_does_nothing_is_destroyed_in_words_and_in_the_tally() {
    let pieces = ["orc 5 5", "amulet 5 5", "elf 50 50", "boots 50 50"];
    let finds = || world(2, &pieces).set("items.boots.elves={ speed = 1, health = 5 }");
    assert_mentions(
        &blows(finds()).join("\n"),
        &["Day 1: orc 0 finds an amulet and destroys it", "elf 1 finds boots\n"],
    );
    let tallies = play(finds()).sides.map(|side| serde_json::to_string(&side.items).unwrap());
    assert_eq!(tallies[0], r#"[{"item":"amulet","found":1,"destroyed":1,"healed":0}]"#);
    assert_eq!(tallies[1], r#"[{"item":"boots","found":1,"destroyed":0,"healed":0}]"#);
}

#[test]
fn a_coarse_record_has_the_same_finds_and_result() {
    let scenario = build(ScenarioBuilder::file("middle-earth").set("size=60").set("items.healer.count=300"));
    let finds = |replay: &Replay| -> Vec<String> {
        told(replay, Detail::Highlights).into_iter().filter(|line| line.contains(" finds ")).collect()
    };
    let mut healers = 0;
    for full in (0..8).map(|seed| Replay::new(&scenario, seed)) {
        let coarse = Replay::from_bytes(full.clone().every(7).to_bytes().unwrap()).unwrap();
        assert_eq!(finds(&coarse), finds(&full));
        assert_eq!(coarse.play(|_| {}).unwrap(), full.play(|_| {}).unwrap());
        healers += finds(&full).iter().filter(|line| line.ends_with("a healer")).count();
    }
    assert!(healers > 0);
}

#[test]
fn a_film_has_the_highlights_and_each_find_in_its_own_frame() {
    let film = Film::for_viewer(&middle_earth(1)).unwrap();
    let texts: Vec<&str> = film.remarks.iter().map(|remark| &*remark.text).collect();
    assert_eq!(texts[..texts.len() - 1], told(&middle_earth(1), Detail::Highlights));
    for frame in &film.frames {
        let taken = film.events(frame).iter().filter(|event| matches!(event, Event::Took { .. })).count();
        assert_eq!(
            texts[frame.remarks.clone()].iter().filter(|text| text.contains(" finds ")).count(),
            taken
        );
    }
}

#[test]
fn trolls_are_counted_with_their_meals_by_kind() {
    let pieces = ["troll 5 5", "troll 20 20", "ogre 30 30", "orc 5 6", "elf 20 21", "orc 60 60", "elf 90 90"];
    let scenario = build(world(1, &pieces).set("creatures.ogre.base=troll"));
    let trolls = serde_json::to_string(&scenario.play(1).unwrap().trolls).unwrap();
    assert_eq!(trolls, r#"[{"unit":"troll","fielded":2,"meals":2},{"unit":"ogre","fielded":1,"meals":0}]"#);
    assert_mentions(&Pages::new().replay(&Replay::new(&scenario, 1)).unwrap(), &["Meals", ">ogre</td>"]);
    assert_eq!(fight("Knight", "Warrior").trolls, None);
}

#[test]
fn a_raising_is_one_effect_in_the_tables() {
    let result = fight("Post(health=1), Wizard(powers=2)", "Ram");
    let powers = &result.sides[Side::A].abilities[0];
    assert_eq!((powers.effects, powers.counter_changes), (2, Some(1)));
    assert_eq!(TallyTable::abilities(&result).rows[0].1, ["powers", "1", "0", "0"]);
    let counter = "abilities.x = { on = 'start', do = [{ add = { value = 1 } }] }";
    assert_eq!(TallyTable::abilities(&play(armies("Ram(x=1)", "Post", counter))).rows[0].1[1], "1");
}

#[test]
fn hordes_are_told_in_worlds_up_to_a_size() {
    let tells_hordes = |orcs: u32| {
        let settings = [format!("creatures.orc.count={orcs}"), "creatures.elf.count=10".into()];
        let world = ScenarioBuilder::file("middle-earth")
            .set("size=700")
            .set("days=1")
            .set("creatures.troll.count=0");
        blows(settings.into_iter().fold(world, ScenarioBuilder::set))
            .iter()
            .any(|line| line.contains("horde"))
    };
    assert!(tells_hordes(19_990) && !tells_hordes(19_991));
}
