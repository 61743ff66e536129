//! `--units` and `--column`.

use serde_json::json;

use crate::support::*;

fn bestiary() -> Folder {
    let folder = Folder::new();
    folder.write("m.csv", "Monster;PV;Damage\nImp;12;d4\nVampire;40;7\n");
    folder
}

#[test]
fn a_matrix_needs_only_the_table_and_its_export_gives_the_same() {
    let folder = bestiary();
    let ran = folder.run("matrix --units m.csv --column health=pv --seed 1 --exact --json");
    assert_mentions(&ran.stderr, &["note: 2 units", "health from `PV`"]);
    let matrix = ran.json();
    assert_eq!(
        json!([matrix["armies"], matrix["scores"]]),
        json!([["Imp", "Vampire"], [[0.5, 0.0], [1.0, 0.5]]])
    );
    folder.write("all.toml", &folder.run("rules --units m.csv --column health=pv").text());
    assert_eq!(folder.run("matrix all.toml --seed 1 --exact --json").json(), matrix);
}

#[test]
fn the_table_is_never_overwritten_and_a_column_needs_one() {
    let folder = bestiary();
    assert_mentions(
        &folder.run("matrix --units m.csv --column health=pv --html m.csv").refusal(),
        &["m.csv"],
    );
    assert_mentions(&folder.run("fight Knight Knight --column health=pv").refusal(), &["--units"]);
    assert_mentions(&folder.run("matrix --units m.csv --column pv").refusal(), &["health=PV"]);
}

/// Standard input can be read only once.
#[test]
fn a_batch_reads_its_files_once_and_speaks_of_them_once() {
    let folder = bestiary();
    folder.write("lines", &"{\"a\": \"Imp\", \"b\": \"Vampire\"}\n".repeat(3));
    folder.write("more.csv", "name,cost,Notes\nImp,1,small\n");
    for (flags, input, told) in [
        ("--units -", "name,hp,atk\nImp,900,9\nVampire,9,1", "note:"),
        ("--rules - --rules more.csv", "units.Imp = { health = 900, attack = 9 }", "warning:"),
    ] {
        let ran = Ran::of(folder.command(&format!("batch lines {flags}")).write_stdin(input));
        assert_eq!(ran.stderr.matches(told).count(), 1, "{}", ran.stderr);
        assert_eq!(ran.text().matches("\"winner\":\"a\"").count(), 3);
    }
}

#[test]
fn each_line_of_a_batch_reads_a_shared_sheet_by_its_own_stats() {
    let folder = Folder::new();
    let plain = json!({"a": "Knight", "b": "Warrior"});
    let ward = json!({"on": "strike", "to": "self", "do": [{"cancel": true}]});
    let warded = json!({"a": "Knight", "b": "Warrior", "abilities": {"ward": ward}});
    folder
        .write("lines", &format!("{plain}\n{warded}\n{plain}\n"))
        .write("u.csv", "name,cost,ward\nWarrior,1,1\n");
    let results = folder.run("batch lines --rules u.csv").text();
    let winner = |line: &str| line.parse::<serde_json::Value>().unwrap()["winner"].take();
    assert_eq!(results.lines().map(winner).collect::<Vec<_>>(), ["a", "b", "a"]);
}

#[test]
fn balance_refuses_to_write_a_figure_of_the_table_and_its_remedy_works() {
    let folder = bestiary();
    let scenario = "a = 'Imp'\nb = 'Vampire'\nunits = 'm.csv'\ncolumns = { health = 'PV' }\n";
    folder.write("s.toml", scenario);
    let tune = "balance s.toml --tune units.Imp.health=12..200 --exact";
    let ran = folder.run(&format!("{tune} --write"));
    assert_eq!(ran.code, Some(2));
    assert_mentions(&ran.stderr, &["whose units are in `m.csv`", "`rules`"]);
    assert_eq!(std::fs::read_to_string(folder.path("s.toml")).unwrap(), scenario);

    let balance = folder.run(&format!("{tune} --json")).json();
    folder.write("patch.toml", balance["patch"].as_str().unwrap());
    folder.write("s.toml", &format!("{scenario}rules = ['patch.toml']"));
    assert_eq!(folder.run("odds s.toml --exact --json").json()["score"]["value"], balance["after"]);
}

#[test]
fn large_hit_dice_are_read_as_their_mean() {
    let folder = Folder::new();
    folder.write("m.csv", "name,hp,attack\nTitan,100d12+5,9\n");
    assert_mentions(&folder.run("rules --units m.csv --csv").text(), &["Titan,655,9"]);
}
