//! The designer's questions, and the files that they read and write.

use std::fs;

use crate::support::*;

const PRICE: &str = "--budget 12 --max-units 3 --runs 2000 --seed 1 --json";

/// `@` and `%` stand for the costs of the Ant and the Bat.
#[track_caller]
fn assert_rewritten(name: &str, arguments: &str, before: &str, after: &str) {
    let folder = Folder::new();
    let before = before.replace('@', "9").replace('%', "1");
    folder
        .write(name, &before)
        .write("game.toml", &format!("# Ours\nunits = '{name}'\ncolumns.cost = 'cost'\n"));
    let costs = &folder.run(&format!("price {arguments} {PRICE} --write")).json()["costs"];
    let read = |name: &str| fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!(
        read(name),
        after.replace('@', &costs["Ant"].to_string()).replace('%', &costs["Bat"].to_string())
    );
    assert_eq!(read(&format!("{name}.bak")), before);
    let again = if arguments.ends_with("units.csv") { "game.toml" } else { arguments };
    assert_eq!(&folder.run(&format!("price {again} {PRICE}")).json()["was"], costs);
}

#[test]
fn only_the_costs_change_in_a_table() {
    for table in [
        "Name,HP,ATK,Cost,Notes\nAnt,40,d6,@,\"small, \"\"red\"\"\"\nBat,80,d6,%,\n",
        "\u{feff}Our roster\r\n\r\nName;cost;HP;ATK\r\n# cheap\r\nAnt; @ ;40;d6\r\n;;;\r\nBat;\"%\";80;d6",
        "Name\tHP\tATK\tCost\nAnt\t40\td6\t@\nName\tCost\tHP\tATK\nBat\t%\t80\td6\n",
    ] {
        assert_rewritten("units.csv", "--units units.csv --column cost=cost", table, table);
        assert_rewritten("units.csv", "game.toml", table, table);
    }
    let table = "Name,HP,ATK,Gold\nAnt,40,d6,@\nBat,80,d6,%\n";
    assert_rewritten("units.csv", "--units units.csv --column cost=Gold", table, table);
}

#[test]
fn a_missing_cost_gets_its_cell_or_its_column() {
    for (before, after) in [
        (
            "Name,HP,ATK\r\nAnt,40,d6\r\nBat,80,\"d6\"\r\n",
            "Name,HP,ATK,cost\r\nAnt,40,d6,@\r\nBat,80,\"d6\",%\r\n",
        ),
        (
            "Name,HP,ATK,Note,Cost\nAnt,40,d6\nBat,80,d6,x,\"\"",
            "Name,HP,ATK,Note,Cost\nAnt,40,d6,,@\nBat,80,d6,x,\"%\"",
        ),
    ] {
        assert_rewritten("units.csv", "--units units.csv", before, after);
    }
}

#[test]
fn a_rules_file_takes_the_costs_of_its_own_units() {
    let toml = "# Ours\n[units.Ant]\nhealth = 40\nattack = 'd6'\ncost  = @ # why not\n\n[units.Bat]\nbase = 'Ant'\nhealth = 80\ncost = %\n";
    assert_rewritten("own.toml", "own.toml --pool Ant,Bat", toml, toml);
    assert_rewritten("own.toml", "armies --rules own.toml --pool Ant,Bat", toml, toml);
    let sheet = "name,health,attack,cost\nAnt,40,d6,@\nBat,80,d6,%\n";
    assert_rewritten("own.csv", "armies --rules own.csv --pool Ant,Bat", sheet, sheet);
}

#[test]
fn an_earlier_backup_is_kept_and_nothing_is_written_without_a_file() {
    let folder = Folder::new();
    folder.write("u.csv", "Name,HP,ATK\nAnt,40,d6\nBat,80,d6\n").write("u.csv.bak", "precious");
    folder.run(&format!("price --units u.csv {PRICE} --write")).json();
    assert_eq!(fs::read_to_string(folder.path("u.csv.bak")).unwrap(), "precious");
    assert!(folder.path("u.csv.bak2").exists());
    assert_mentions(&run(&format!("price auto-battler {PRICE} --write")).refusal(), &["no TOML or CSV file"]);
}

#[test]
fn a_cost_column_that_was_not_read_is_warned_of() {
    let folder = Folder::new();
    folder.write("u.csv", "Name,HP,ATK,Cost\nAnt,40,d6,1\nBat,80,d6,1\n");
    let warnings = |flags: &str| {
        folder.run(&format!("tiers --units u.csv {PRICE} {flags}")).json()["warnings"].to_string()
    };
    assert_mentions(&warnings(""), &["--column cost=cost"]);
    assert_eq!(warnings("--column cost=cost"), "[]");
}

#[test]
fn test_exits_with_1_only_if_an_expectation_fails() {
    for (range, code, words) in
        [("0.5,0.6", 0, "holds"), ("0.55,0.6", 0, "undecided"), ("0.6,0.7", 1, "FAIL"), ("0.6,0.5", 2, "")]
    {
        let arguments = format!("test dice-duel --runs 5000 --seed 1 --set 'expect=[{{score=[{range}]}}]'");
        let output = Folder::new().command(&arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{range}");
        assert_mentions(&String::from_utf8_lossy(&output.stdout), &[words]);
    }
}

#[test]
fn diff_takes_two_tables() {
    let folder = Folder::new();
    folder
        .write("old.csv", "Name,HP,ATK\nAnt,9,3\nBat,12,3\nCat,1,1\n")
        .write("new.csv", "name;hp;atk\nant;19;3\nBat;12;3\nCat;1;1\n");
    let text = folder.run("diff old.csv new.csv").text();
    assert_mentions(&text, &["units.Ant.health", "With 1 change, 1 of 3 pairings moved"]);
    assert_mentions(&folder.run("diff old.csv new.csv --html old.csv").refusal(), &["this command reads it"]);
}

#[test]
fn best_takes_an_order_or_a_budget() {
    assert_mentions(
        &run("best 'Healer, Knight' '2 Warrior' --order").text(),
        &["all 2 orders is \"Knight, Healer\""],
    );
    assert_mentions(
        &run("best auto-battler --budget 6 --against wall=3,rot --runs 20").text(),
        &["rot 25.0%, wall 75.0%"],
    );
    assert_mentions(&run("best auto-battler").refusal(), &["--budget"]);
    assert_mentions(&run("best auto-battler --order --budget 9").refusal(), &["--order"]);
}

#[test]
fn a_cost_that_is_pinned_with_set_is_written_too() {
    for (name, before, after, reading) in [
        (
            "u.csv",
            "Name,HP,ATK,Gold\nAnt,40,d6,9\nBat,80,d6,1\n",
            "Ant,40,d6,3\n",
            "--column cost=Gold --units",
        ),
        (
            "u.toml",
            "units.Ant = { health = 40, attack = 'd6', cost = 9 }\nunits.Bat = { base = 'Ant', health = 80 }",
            "'d6', cost = 3",
            "--pool Ant,Bat",
        ),
    ] {
        let folder = Folder::new();
        folder.write(name, before);
        folder
            .run(&format!("price {reading} {name} {PRICE} --set units.Ant.cost=3 --pin Ant --write"))
            .json();
        assert_mentions(&fs::read_to_string(folder.path(name)).unwrap(), &[after]);
    }
}

#[test]
fn costs_that_were_not_read_are_not_written_over_nor_passed_over_in_a_diff() {
    let (folder, table) = (Folder::new(), "Name,HP,ATK,Cost\nAnt,40,d6,$100\nBat,80,d6,$200\n");
    folder.write("u.csv", table);
    assert_mentions(
        &folder.run(&format!("price --units u.csv {PRICE} --write")).stderr,
        &["costs that were not read"],
    );
    assert_eq!(fs::read_to_string(folder.path("u.csv")).unwrap(), table);
    assert_mentions(&folder.run("diff u.csv u.csv --runs 100").stderr, &["--column cost="]);
}
