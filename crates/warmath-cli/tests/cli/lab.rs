use std::process::Command;
use std::{fs, io};

use crate::support::{Folder, PROGRAM, assert_mentions, run};

const DUEL: &str = "# A duel.\na = 'Rogue'\nb = 'Guard'\n[units.Rogue]\nhealth = 13\nattack = 'd10'\n[units.Guard]\nhealth = 15 # sturdy\nattack = 'd10'\n";

#[test]
fn every_lab_command_prints_text_json_and_csv() {
    let search = "Knight '2 Warrior' --budget 30 --pool Knight,Healer";
    let commands = [
        ("odds dice-duel --exact", "outcomes", "outcome,p,"),
        (
            "sweep dice-duel --vary units.Guard.health=14..16 --runs 200",
            "rows",
            "units.Guard.health,a,b,draw,",
        ),
        ("weights dice-duel --precision 5%", "rows", "key,from,to,"),
        ("matrix auto-battler --runs 20", "scores", "army,wall,"),
        (&format!("best {search}"), "armies", "army,cost,"),
        (&format!("meta {search}"), "mix", "army,weight,"),
        ("balance dice-duel --tune units.Guard.health=14..18 --exact", "set", "key,was,set,"),
    ];
    for (command, field, header) in commands {
        let json = run(&format!("{command} --seed 1 --json")).json();
        assert!(
            !json[field].is_null() && json["format"] == 1 && json["version"] == warmath::VERSION,
            "{command}"
        );
        assert!(run(&format!("{command} --seed 1 --csv")).text().starts_with(header), "{command}");
        let conclusion = run(&format!("{command} --seed 1 --quiet")).text();
        let full = run(&format!("{command} --seed 1")).text();
        assert!(full.ends_with(&conclusion) && full.len() > conclusion.len(), "{command}");
    }
}

#[test]
fn write_changes_the_value_and_nothing_else() {
    let folder = Folder::new();
    folder
        .write("duel.toml", DUEL)
        .run("balance duel.toml --tune units.guard.health=5..40 --exact --write")
        .text();
    assert_eq!(fs::read_to_string(folder.path("duel.toml")).unwrap(), DUEL.replace("15 #", "16 #"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_write_that_cannot_work_is_refused_and_leaves_the_file() {
    let folder = Folder::new();
    let path = folder.write("duel.toml", DUEL).path("duel.toml");
    assert_mentions(
        &folder.run("balance duel.toml --tune units.Guard.helth=5..40 --write").refusal(),
        &["health"],
    );
    assert_mentions(
        &folder.run("balance dice-duel --tune units.Guard.health=5..40 --write").refusal(),
        &["TOML"],
    );
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_mentions(
        &folder.run("balance duel.toml --tune units.Guard.health=5..40 --write").refusal(),
        &["read-only"],
    );
    assert_eq!(fs::read_to_string(path).unwrap(), DUEL);
}

#[test]
fn names_stay_text_in_csv() {
    let csv =
        run("matrix armies --set 'armies={ \"=1+1\" = \"Knight\", \"x\\u001b[2J\" = \"Healer\" }' --csv")
            .text();
    assert!(csv.starts_with("army,'=1+1,x\\u{1b}[2J\n"), "{csv}");
}

#[test]
fn values_are_written_though_nobody_reads_the_output() {
    let folder = Folder::new();
    let path = folder.write("duel.toml", DUEL).path("duel.toml");
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let flags = ["--tune", "units.Guard.health=5..40", "--exact", "--write"];
    let output = Command::new(PROGRAM).arg("balance").arg(&path).args(flags).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(fs::read_to_string(path).unwrap(), DUEL.replace("15 #", "16 #"));
}

#[test]
fn a_warning_reaches_the_terminal_the_json_and_the_page() {
    let folder = Folder::new();
    let ran =
        folder.run("sweep 'Knight(health=6)' Warrior --vary units.Knight.health=5,8 --json --html page.html");
    let page = fs::read_to_string(folder.path("page.html")).unwrap();
    for shown in [&ran.stderr, &ran.stdout, &page] {
        assert_mentions(shown, &["army text overrides", "[vars]"]);
    }
}

#[test]
fn a_pool_chooses_who_plays_in_a_matrix() {
    let armies = |command: &str| run(command).json()["armies"].to_string();
    assert_eq!(armies("matrix auto-battler --pool wall,Ogre --runs 5 --json"), r#"["wall","Ogre"]"#);
    assert_eq!(armies("matrix '2 Knight' Lancer --pool Healer --json"), r#"["a","b","Healer"]"#);
}
