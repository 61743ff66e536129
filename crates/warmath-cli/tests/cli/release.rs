//! What releases have stored, held against this one. The files in `tests/format-1` and `format-2` never change.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use warmath::lab::{Balance, Best, Diff, Matrix, Meta, Odds, Price, Sweep, Tiers, Verdicts, Weights, Why};
use warmath::{BattleResult, Distribution, Event, Pack, Replay, ScenarioBuilder};

use crate::support::*;

fn stored(name: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

fn read(name: impl AsRef<Path>) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(stored(folder)).unwrap().map(|entry| entry.unwrap().path())
}

/// Where `new` has lost or changed something of `old`. Objects may gain fields, and `version` may differ.
fn loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().filter(|(key, _)| *key != "version").find_map(|(key, old)| match new.get(key) {
                Some(new) => loss(old, new).map(|loss| format!(".{key}{loss}")),
                None => Some(format!(".{key} is gone")),
            })
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => old
            .iter()
            .zip(new)
            .enumerate()
            .find_map(|(at, (old, new))| Some(format!("[{at}]{}", loss(old, new)?))),
        // Sums of probabilities may be made in another order.
        (Value::Number(old), Value::Number(new))
            if old.is_f64() && (old.as_f64()? - new.as_f64()?).abs() < 1e-9 =>
        {
            None
        }
        _ => (old != new).then(|| format!(" was {old}, and is {new}")),
    }
}

#[track_caller]
fn assert_kept(name: impl AsRef<Path>, old: &Value, new: &Value) {
    assert_eq!(loss(old, new), None, "in {}", name.as_ref().display());
}

/// JSON lines as a list, and CSV as a list of rows that may gain cells at their ends.
fn parsed(name: &str, text: &str) -> Value {
    let cell =
        |(column, cell): (usize, &str)| (column.to_string(), cell.parse().unwrap_or(Value::from(cell)));
    let line = |line: &str| match name.ends_with(".csv") {
        true => Value::Object(line.split(',').enumerate().map(cell).collect()),
        false => line.parse().unwrap(),
    };
    text.lines().map(line).collect()
}

fn events(replay: &Replay) -> (Vec<Event>, BattleResult) {
    let mut events = Vec::new();
    let result = replay.play(|event| events.push(event.clone())).unwrap();
    (events, result)
}

#[test]
fn each_stored_command_gives_its_stored_output() {
    let folder = Folder::new();
    fs::create_dir(folder.path("replays")).unwrap();
    fs::create_dir(folder.path("scenarios")).unwrap();
    for file in files("scenarios") {
        fs::copy(&file, folder.path("scenarios").join(file.file_name().unwrap())).unwrap();
    }
    let (script, mut checked) = (read("made-with.txt"), 0);
    for line in script.lines().filter_map(|line| line.strip_prefix("warmath ")) {
        let (arguments, name) = line.rsplit_once(" > ").unwrap();
        let (old, new) = (parsed(name, &read(name)), parsed(name, &folder.run(arguments).text()));
        assert_kept(name, &old, &new);
        // One more built-in unit would change what a stored scenario means, as in `matrix`.
        if name.starts_with("built-in") {
            assert_kept(name, &new, &old);
        }
        checked += 1;
    }
    assert_eq!(checked, files("results").chain(files("built-in")).count());
}

#[test]
fn packs_and_battles_in_phases_are_as_they_were_stored() {
    let format_2 = stored("../format-2");
    let folder = Folder::new();
    fs::create_dir(folder.path("replays")).unwrap();
    for line in read(format_2.join("made-with.txt")).lines().filter_map(|line| line.strip_prefix("warmath "))
    {
        let (arguments, name) = line.rsplit_once(" > ").unwrap();
        let (old, new) =
            (parsed(name, &read(format_2.join(name))), parsed(name, &folder.run(arguments).text()));
        assert_kept(name, &old, &new);
        if !name.starts_with("results") {
            assert_kept(name, &new, &old);
        }
    }
    assert_eq!(files("../format-2/packs").count(), Pack::all().len());
    for file in files("../format-2/replays") {
        let again = folder.path("replays").join(file.file_name().unwrap());
        let [old, new] = [&file, &again].map(|file| serde_json::json!(events(&Replay::open(file).unwrap())));
        assert_kept(&file, &old, &new);
    }
}

#[test]
fn stored_replays_open_in_every_view() {
    for file in files("replays") {
        let (folder, name) =
            (Folder::new(), Path::new("results").join(file.file_name().unwrap()).with_extension("json"));
        let result =
            folder.run(&format!("replay '{}' --json --html page.html --save copy", file.display())).json();
        assert_kept(&name, &read(&name).parse().unwrap(), &result);
        assert!(folder.run("replay copy --blows").text().lines().count() > 20);
        assert_eq!(
            events(&Replay::open(folder.path("copy")).unwrap()),
            events(&Replay::open(&file).unwrap())
        );
    }
}

#[test]
fn stored_playthroughs_are_played_again_event_for_event() {
    let mut kinds = BTreeSet::new();
    for file in files("replays").filter(|file| !file.ends_with("world-coarse.replay")) {
        let replay = Replay::open(&file).unwrap();
        let (old, result) = events(&replay);
        let scenario = ScenarioBuilder::json(replay.scenario_json()).build().unwrap();
        let [old, new] =
            [old, events(&Replay::new(&scenario, result.seed)).0].map(|all| serde_json::json!(all));
        assert_kept(&file, &old, &new);
        kinds.extend(old.as_array().unwrap().iter().map(|event| event["event"].to_string()));
    }
    assert_eq!(kinds.len(), 29, "format 1 has 29 kinds of event, and these are stored: {kinds:?}");
}

#[test]
fn stored_results_are_read_back_whole() {
    fn again<T: Serialize + DeserializeOwned>(text: &str) -> Value {
        serde_json::json!(serde_json::from_str::<T>(text).unwrap())
    }
    let results = files("results").chain(files("../format-2/results"));
    for file in results.filter(|file| file.extension().is_some_and(|extension| extension == "json")) {
        let (text, old): (_, Value) = (read(&file), read(&file).parse().unwrap());
        let new = match old["kind"].as_str().unwrap() {
            "battle" => again::<BattleResult>(&text),
            "odds" => again::<Odds>(&text),
            "sweep" => again::<Sweep>(&text),
            "weights" => again::<Weights>(&text),
            "matrix" => again::<Matrix>(&text),
            "best" => again::<Best>(&text),
            "meta" => again::<Meta>(&text),
            "balance" => again::<Balance>(&text),
            "tiers" => again::<Tiers>(&text),
            "price" => again::<Price>(&text),
            "why" => again::<Why>(&text),
            "diff" => again::<Diff>(&text),
            "test" => again::<Verdicts>(&text),
            "dice" => again::<Distribution>(&text),
            // These have no type of their own.
            "rolls" | "check" | "comparison" => continue,
            kind => panic!("unknown kind {kind}"),
        };
        assert_kept(&file, &old, &new);
        assert_eq!(old["version"], new["version"]);
    }
}

#[test]
fn a_result_is_equal_whichever_release_wrote_it_and_refused_if_its_format_is_newer() {
    let edited = |key: &str, value: Value| {
        let mut result: Value = read("results/armies.json").parse().unwrap();
        result[key] = value;
        serde_json::from_value::<BattleResult>(result)
    };
    assert_eq!(edited("version", "7.0.0".into()).unwrap(), edited("later_field", true.into()).unwrap());
    assert_mentions(&edited("format", 99.into()).unwrap_err().to_string(), &["format 99"]);
}

#[test]
fn every_released_command_still_has_its_flags() {
    for line in (read("flags.txt") + &read("../format-2/flags.txt")).lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = run(&format!("{command} --help")).text();
        let offered: BTreeSet<&str> = help.split([' ', ',', '\n']).collect();
        assert_eq!(flags.split(' ').find(|flag| !offered.contains(flag)), None, "in {command}");
    }
}

#[test]
fn a_loss_is_found_and_a_gain_is_not() {
    let loses = |old: &str, new: &str| loss(&old.parse().unwrap(), &new.parse().unwrap()).is_some();
    assert!(!loses(r#"{"a": [1, 0.5], "version": "1"}"#, r#"{"a": [1, 0.5], "b": 2, "version": "2"}"#));
    for new in
        [r#"{}"#, r#"{"a": [1]}"#, r#"{"a": [2, 0.5]}"#, r#"{"a": [1, 0.5001]}"#, r#"{"a": [1, "0.5"]}"#]
    {
        assert!(loses(r#"{"a": [1, 0.5]}"#, new), "{new}");
    }
}

#[test]
fn a_stored_replay_tells_the_hordes_items_and_trolls_that_only_its_events_hold() {
    let told = |name: &str| run(&format!("replay '{}'", stored("replays").join(name).display())).text();
    let (full, coarse) = (told("world.replay"), told("world-coarse.replay"));
    assert_mentions(&full, &["2 hordes merge into one of 9 elves", "orc 11 finds an amulet and destroys it"]);
    assert_mentions(&full, &["none  troll        1      1", "orcs   amulet      1          1"]);
    assert_mentions(&coarse, &["orc 4 finds an amulet and destroys it", "dwarf 25 finds a healer\n"]);
}
