//! Attacker files as people make them.

use warmath::{Scenario, ScenarioBuilder};

use crate::support::*;

const PLAIN: &str = "warrior 31 d10 1\ndragonborn 40 2d6+3 2\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Scenario, String> {
    let folder = folder(&[]);
    let path = folder.path().join("queue.in");
    std::fs::write(&path, bytes).unwrap();
    ScenarioBuilder::club(path).build().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_same(text: impl AsRef<[u8]>, plain: &str) -> String {
    let scenario = read(text).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(events(&scenario, 1), events(&read(plain).unwrap(), 1));
    warnings(&scenario)
}

#[test]
fn case_spacing_separators_quotes_headers_counts_and_comments_make_no_difference() {
    for text in [
        "WARRIOR 31 D10 1  \r\n\r\nDragon Born 40 2d6 + 3 2",
        "\u{feff}warrior,31,d10,1\ndragonborn,40,2d6+3,2\n",
        "Class;Health;Attack;Recovery\n\"warrior\";31;\"d10\";1\n;;;\ndragonborn;40;2d6 + 3;2\n",
        "recovery\tclass\tattack\thp\n1\twarrior\td10\t31\n2\tdragonborn\t2d6+3\t40\n",
        "2\n# Friday\nwarrior 31 1.d.10 1 # the favourite\rdragonborn 40 2d6+3 2 #N2\n",
    ] {
        let outcome =
            |text| read(text).unwrap().play(1).map(|result| (healths(&result), result.rounds)).unwrap();
        assert_eq!(outcome(text), outcome(PLAIN), "{text}");
        assert_eq!(warnings(&read(text).unwrap()), "", "{text}");
    }
    assert_same("Elf \nDRAGON BORN", "elf\ndragonborn\n");
}

#[test]
fn utf_16_is_read() {
    let bytes: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_same(bytes, PLAIN);
}

#[test]
fn a_title_and_a_wrong_count_get_a_warning() {
    assert_mentions(&assert_same(format!("Friday's line-up\n{PLAIN}"), PLAIN), &["title"]);
    assert_mentions(&assert_same(format!("3\n{PLAIN}"), PLAIN), &["3 attackers"]);
}

#[test]
fn a_mistyped_first_attacker_is_not_taken_for_a_title() {
    assert_mentions(&read("warior\nelf").unwrap_err(), &["queue.in:1", "did you mean `warrior`"]);
    assert_mentions(&read("goblin 12 d6 1\nelf").unwrap_err(), &["unknown class `goblin`"]);
}

#[test]
fn every_faulty_line_is_reported_with_its_place() {
    let error = read("elf\nelf 0 d6 1\nelf 9 d0 1\nelf 9 d6\nelf 9 d6 -1\nnotes\n").unwrap_err();
    assert_mentions(&error, &["queue.in:2:5", "queue.in:3:7", "queue.in:4", "queue.in:5:10", "queue.in:6:1"]);
}

#[test]
fn a_spreadsheets_error_in_a_cell_is_no_comment() {
    for line in
        ["elf,#N/A,d6,1", "elf;#VALUE!;d6;1", "#REF!,12,d6,1", "elf\t#DIV/0!\td6\t1", "elf,#NAME?,d6,1"]
    {
        assert_mentions(&read(format!("wizard\n{line}")).unwrap_err(), &["queue.in:2", "`#"]);
    }
}

#[test]
fn a_file_with_no_attackers_is_refused() {
    assert_mentions(&read("# nobody came\n").unwrap_err(), &["no attacker"]);
}

#[test]
fn a_count_stands_for_so_many_equal_lines() {
    let plain = "elf 31 d10 1\nelf 31 d10 1\ndragonborn\ndragonborn\ndragonborn\nwizard\n";
    for text in [
        "2 elf 31 d10 1\n3 Dragon Born\n0 archer\nwizard",
        "6\n2,elf,31,d10,1\r\n3;dragonborn\n1\twizard",
        "class,health,attack,recovery\n2 elf,31,d10,1\n3 dragonborn,,,\nwizard",
        "hp,class,attack,recovery\n31,2 elf,d10,1\n,3 dragonborn\n,wizard",
    ] {
        assert_eq!(assert_same(text, plain), "", "{text}");
    }
}

#[test]
fn what_only_looks_like_a_count_is_none_or_is_warned_of() {
    assert_mentions(&assert_same("2026 elf championship\nelf", "elf"), &["as a title"]);
    assert_mentions(&assert_same("count,class\n7,elf", "elf"), &["`count` is skipped"]);
    assert_mentions(&assert_same("1 elf\n2 elf\n3 elf", "6 elf"), &["1 to 3 are read as counts"]);
    let named = "attackers = ['300 spartans', '2 300 spartans']\nclasses.'300 spartans'.base = 'elf'";
    assert_eq!(play(ScenarioBuilder::toml(named)).sides[0].started, 3);
    for (text, part) in [
        ("elf\n3 elfs", "`elf`?"),
        ("3 wariors 13 d10 1", "`warrior`?"),
        ("{n} elf", "listed in the scenario"),
        ("0 elf", "count above 0"),
        ("99999999999999999999999 elf", "limit of 10,000,000 attackers"),
    ] {
        assert_mentions(&read(text).unwrap_err(), &[part]);
    }
}

#[test]
fn a_count_may_be_a_variable() {
    let club = build(ScenarioBuilder::toml("attackers = ['{n} warrior', 'elf']\nvars.n = 5"));
    assert_eq!(club.with(["vars.n=250"]).unwrap().play(1).unwrap().sides[0].started, 251);
}

#[test]
fn an_attacker_file_serves_as_a_scenario() {
    for (name, text) in [
        ("queue.txt", PLAIN),
        ("queue", "Friday night\n2 Dragon Born\n"),
        ("queue.csv", "hp,class,attack,recovery\n31,warrior,d10,1\n"),
    ] {
        let folder = folder(&[(name, text)]);
        let scenario = Scenario::load(folder.path().join(name)).unwrap();
        assert_eq!(events(&scenario, 1), events(&read(text).unwrap(), 1));
    }
}
