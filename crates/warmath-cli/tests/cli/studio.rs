//! The commands that the studio shows give its answers.

use std::fs;

use serde_json::{Value, json};
use warmath::Example;
use warmath::internal::studio::{ask, glance};

use crate::support::*;

fn folder_with(text: &str, pinned: &str) -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("my game.toml"), text).unwrap();
    fs::write(folder.path("pinned.toml"), pinned).unwrap();
    folder
}

fn output(folder: &Folder, command: &str) -> Value {
    folder.run(&format!("{} --json", command.strip_prefix("warmath ").unwrap())).json()
}

#[test]
fn each_question_has_a_command_with_the_same_answer() {
    let text =
        Example::find("auto-battler").unwrap().text().to_owned() + "\n[[expect]]\nscore = [0.1, 0.9]\n";
    let old = text.replace("health = 44", "health = 30");
    let (folder, small) = (folder_with(&text, &old), ["Bulwark", "Duelist", "Viper"]);
    let purse = json!({ "budget": 9, "max_units": 2, "pool": small, "weapons": false });
    for (question, measure) in [
        (json!({ "ask": "odds", "timeline": true }), Some("-b.cost_lost + 1")),
        (json!({ "ask": "sweep", "vary": ["units.Ogre.attack=d6,2d6 + 1"] }), None),
        (json!({ "ask": "weights" }), None),
        (json!({ "ask": "matrix", "pool": small }), None),
        (json!({ "ask": "best", "purse": purse, "against": ["wall", "rush"] }), None),
        (json!({ "ask": "meta", "purse": purse }), None),
        (json!({ "ask": "balance", "tune": ["units.Ogre.health=30..70"], "target": 0.5 }), None),
        (json!({ "ask": "tiers", "purse": purse }), None),
        (json!({ "ask": "price", "purse": purse, "pin": ["Viper"] }), None),
        (json!({ "ask": "why" }), None),
        (json!({ "ask": "diff", "old": old }), None),
        (json!({ "ask": "test" }), None),
        (json!({ "ask": "dice", "dice": ["2d6 + 1"] }), None),
        (json!({ "ask": "dice", "dice": ["2d6", "d12"] }), None),
    ] {
        let effort = json!({ "by": "precision", "width": 0.1, "is_best_effort": false });
        let inquiry = json!({ "text": text, "file": "my game.toml", "question": question, "effort": effort, "measure": measure });
        let finding = ask(&serde_json::from_value(inquiry).unwrap(), |lab| lab).unwrap();
        assert_eq!(
            output(&folder, &finding.command),
            finding.json.parse::<Value>().unwrap(),
            "{}",
            finding.command
        );
    }
}

#[test]
fn so_has_an_estimate_that_ran_out_of_time() {
    let text = Example::find("skirmish").unwrap().text();
    let effort = json!({ "by": "precision", "width": 0.0001, "is_best_effort": false });
    let look = json!({ "text": text, "file": "my game.toml", "effort": effort, "seconds": 0.01 });
    let glance = glance(&serde_json::from_value(look).unwrap(), |lab| lab).unwrap();
    let odds: warmath::lab::Odds =
        serde_json::from_value(output(&folder_with(text, ""), &glance.command)).unwrap();
    assert_eq!(odds.to_string(), glance.sentence);
}
