//! Maps as people draw them, and their mistakes.

use warmath::{Pages, Replay, ScenarioBuilder};

use crate::field::{on_map, picture};
use crate::support::*;

fn drawn(map: &str) -> ScenarioBuilder {
    armies("2 Ram", "Ram", &format!("mode = 'field'\n[field]\nterrain.f.cost = 2\nmap = \"\"\"\n{map}\"\"\""))
}

#[test]
fn an_untidy_map_reads_like_a_clean_one() {
    let clean = events(&build(drawn("a.#.\naf.b\n")), 1);
    for map in [
        "    a.#.\n    af.b\n    ",
        "a.#.\r\naf.b\r\n",
        "\n\tA.#.  \n\n\tAF.B",
        "a . # .\na f . b",
        "a,.,#,.\na,f,.,b",
        "a, ., #, .\n,,,\na, f, ., b\n,,,",
    ] {
        assert_eq!(events(&build(drawn(map)), 1), clean, "{map:?}");
    }
}

#[test]
fn an_error_points_at_the_cell() {
    for (map, message, place) in [
        ("a...\n..\n...b", "row 2 has 2 cells, and most have 4", ":8:2"),
        ("a...\r\n  ......\r\n...b", "row 2 has 6 cells", ":8:7"),
        ("a...\r\n..x.\r\n...b", "row 2, cell 3: `x` is no letter", ":8:3"),
        ("a...\n. ..\n...b", "write `.` for open ground", ":8:2"),
        ("a#.\n##.\n..b", "army a has 2 units, and the map has room for 1", ":7:1"),
        ("a...\n....", "no cell for army b", ":6:"),
    ] {
        assert_mentions(&refusal(drawn(map)), &[message, place]);
    }
}

#[test]
fn a_map_or_an_army_past_its_limit_is_refused() {
    assert_mentions(&refusal(drawn(&format!("ab{}", ".".repeat(999)))), &["row 1, cell 1001", "limit"]);
    assert_mentions(&refusal(drawn(&"ab\n".repeat(1001))), &["row 1001, cell 1", "limit"]);
    assert_mentions(
        &refusal(drawn(&format!("{}\n", "ab".repeat(500)).repeat(251))),
        &["row 251, cell 1", "250,000"],
    );
    assert_mentions(&refusal(armies("5001 Ram", "Ram", "mode = 'field'")), &["limit of 5,000 on a map"]);
}

#[test]
fn a_faulty_terrain_or_key_names_its_remedy() {
    for (rules, help) in [
        ("field.terrain.forest.cost = 2", "terrain.f = { name"),
        ("field.terrain.a.cost = 2", "choose another letter"),
        ("field.terrain.f.cost = 0", "from 1 to 100"),
        ("field.terrain.f.grants.health = 2", "`regeneration`"),
        ("field.terrain.f.grants.doge = 2", "did you mean `dodge`?"),
        ("field.neighbours = 6", "give 8, or 4"),
        ("units.Knight.stance = 'keepaway!'", "keep_away"),
        ("units.Knight.targets = 'nearest'", "`lowest distance`"),
        ("field.terrain = { f.name = 'forest', forest.cost = 2 }", "write `terrain.f`"),
        (
            "field.terrain.f.name = 'dark wood'\nunits.Knight.targets = 'lowest if(target in dark wood, 1, 0)'",
            "dark_wood",
        ),
        ("units.Knight.targets = 'lowest if(target in wood, 1, 0)'", "[field.terrain]"),
    ] {
        assert_mentions(&refusal(on_map("a.b", "Ram", "Ram", rules)), &[help]);
    }
}

#[test]
fn spare_cells_stay_empty_and_extra_units_take_the_nearest() {
    assert_eq!(picture(on_map("aaa..bb", "2 Ram", "Ram", ""), 0), "aa...b.");
    assert_eq!(picture(on_map("..a.....b..", "4 Ram", "4 Ram", ""), 0), "aaaa...bbbb");
    assert_eq!(picture(on_map("a#../..#b", "2 Ram", "Ram", "field.neighbours = 4"), 0), "a#../a.#b");
}

#[test]
fn a_map_can_be_a_file_beside_the_scenario() {
    let scenario = "mode = 'field'\na = 'Knight'\nb = 'Warrior'\nfield.map = 'maps/pass.txt'";
    let files =
        folder(&[("s.toml", scenario), ("maps/pass.txt", "\u{feff}a..b\r\n"), ("maps/bad.txt", "a..\n.?b")]);
    let builder = || ScenarioBuilder::file(files.path().join("s.toml"));
    assert_eq!(picture(builder(), 0), "a..b");
    let bad = format!("field.map={:?}", files.path().join("maps/bad.txt"));
    assert_mentions(&refusal(builder().set(bad)), &["bad.txt:2:2"]);
    assert_mentions(&refusal(builder().set("field.map=gone.txt")), &["cannot read `gone.txt`"]);
    let loaded = build(builder());
    drop(files);
    assert_eq!(events(&build(ScenarioBuilder::toml(loaded.to_toml())), 1), events(&loaded, 1));
}

#[test]
fn check_says_when_armies_never_meet() {
    let check = |map, a, b| warnings(&on_map(map, a, b, "").check().unwrap());
    let never = "the armies never meet, so the battle is a stalemate";
    assert_eq!(check("a.#.b", "Ram(reach=9)", "Ram"), never);
    assert_eq!(check("a...b", "Ram(stance=hold)", "Ram(move=0)"), never);
    assert_eq!(check("a.a...b", "Ram, Ram(stance=hold)", "Ram(stance=hold)"), never);
    assert_eq!(check("a.#.b/.....", "Ram", "Ram"), "");
    assert_eq!(check("a...b", "Post", "Post"), "");
}

#[test]
fn check_warns_of_units_that_would_be_stuck() {
    let check = |a, rules| warnings(&on_map("a.m.b/.....", a, "Ram(move=2)", rules).check().unwrap());
    let mud = "field.terrain.m.grants.move = -1";
    assert_eq!(check("Ram", mud), "a Ram that enters `m` has no move left, and never leaves");
    assert_eq!([check("Ram(move=2)", mud), check("Ram(move=0)", mud)], ["", ""]);
    assert_mentions(&check("Ram(reach=0)", "field.terrain.m = {}"), &["neither moves nor strikes"]);
}

#[test]
fn a_page_does_not_play_a_large_map_again_to_judge_its_luck() {
    let page = |map: &str| {
        let battle = build(on_map(map, "20 Ram(attack=d20)", "20 Ram", ""));
        Pages::new().replay(&Replay::new(&battle, 1)).unwrap()
    };
    let plain = |width: usize, height| vec![format!("a{}b", ".".repeat(width - 2)); height].join("/");
    assert!(page(&plain(5, 20)).contains("more of them"));
    assert!(page(&plain(400, 40)).contains("That was not measured"));
}

#[test]
fn a_replay_keeps_the_map_and_the_moves() {
    let scenario = warmath::Scenario::load("siege").unwrap();
    for every in [1, 5] {
        let files = folder(&[]);
        let path = files.path().join("siege.replay");
        std::fs::write(&path, Replay::new(&scenario, 1).every(every).to_bytes().unwrap()).unwrap();
        let mut stored = Vec::new();
        Replay::open(path).unwrap().play(|event| stored.push(event.clone())).unwrap();
        assert_eq!(board_after(&stored), board_after(&events(&scenario, 1)));
    }
}
