//! The lab's questions, and the odds that follow an edit.

use std::sync::Mutex;

use serde_json::json;
use warmath::internal::studio::{Finding, Glance, ask, gallery, glance};
use warmath::internal::{JobSpec, Workers, with_workers};
use warmath::lab::Lab;

use crate::*;

/// It plays each task when a reply is wanted, the latest first.
#[derive(Default)]
struct Helper {
    spec: Mutex<Option<JobSpec>>,
    tasks: Mutex<Vec<String>>,
}

impl Workers for Helper {
    fn brief(&self, spec: String) {
        *self.spec.lock().unwrap() = Some(JobSpec::read(&spec).unwrap());
    }

    fn width(&self) -> usize {
        3
    }

    fn send(&self, task: String) {
        self.tasks.lock().unwrap().push(task);
    }

    fn receive(&self) -> Option<String> {
        let task = self.tasks.lock().unwrap().pop()?;
        self.spec.lock().unwrap().as_ref()?.play(&task, &Default::default()).ok()
    }
}

fn asked(text: &str, question: &Json, equip: fn(Lab) -> Lab) -> Finding {
    let inquiry = json!({ "text": text, "file": "x.toml", "question": question, "effort": { "by": "runs", "runs": 60 } });
    ask(&serde_json::from_value(inquiry).unwrap(), equip).unwrap()
}

fn glanced(text: &str, effort: Json, pinned: Option<&Glance>) -> Glance {
    let pinned = pinned.map(|pinned| pinned.chances.iter().map(|chance| chance.figure).collect::<Vec<_>>());
    let look = json!({ "text": text, "file": "x.toml", "effort": effort, "pinned": pinned });
    glance(&serde_json::from_value(look).unwrap(), |lab| lab).unwrap()
}

fn purse() -> Json {
    json!({ "budget": 9, "max_units": 2, "pool": ["Bulwark", "Duelist", "Viper"], "weapons": false })
}

#[test]
fn helpers_change_no_answer() {
    let text = example("auto-battler");
    for question in [
        json!({ "ask": "odds", "timeline": true }),
        json!({ "ask": "sweep", "vary": ["units.Ogre.health=40..42"] }),
        json!({ "ask": "weights" }),
        json!({ "ask": "matrix", "pool": [] }),
        json!({ "ask": "best", "purse": purse(), "against": ["wall"] }),
        json!({ "ask": "meta", "purse": purse() }),
        json!({ "ask": "balance", "tune": ["units.Ogre.health=30..70", "units.Viper.health=10..30"], "target": 0.5 }),
        json!({ "ask": "tiers", "purse": purse() }),
        json!({ "ask": "price", "purse": purse(), "pin": [] }),
        json!({ "ask": "why" }),
        json!({ "ask": "diff", "old": text.replace("health = 44", "health = 30") }),
    ] {
        let shared = asked(text, &question, |lab| with_workers(lab, Helper::default()));
        assert_eq!(shared.json, asked(text, &question, |lab| lab).json, "{}", question["ask"]);
    }
}

#[test]
fn advice_is_the_text_with_the_change_made() {
    let duel = example("dice-duel");
    let balance = |target| {
        asked(
            duel,
            &json!({ "ask": "balance", "tune": ["units.Guard.health=15,60"], "target": target }),
            |lab| lab,
        )
    };
    assert_eq!(balance(0.01).advice.unwrap().text, duel.replace("15", "60"));
    assert!(balance(0.55).advice.is_none());
}

#[test]
fn every_game_has_odds_and_knobs_that_can_be_swept() {
    for game in gallery() {
        let glance = glanced(game.text, json!({ "by": "runs", "runs": 5 }), None);
        assert!((glance.chances.iter().map(|chance| chance.figure.share).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(
            glance.chances.iter().any(|chance| chance.example_seed.is_some()) && !glance.losses.is_empty()
        );
        assert!(
            !game.about.contains("--") && game.faces.iter().all(|side| !side.is_empty()),
            "{}",
            game.title
        );
        let scenario = ScenarioBuilder::toml(game.text).build().unwrap();
        for knob in parts(game.text).knobs.into_iter().filter(|knob| knob.group != "Numbers") {
            let axis: warmath::lab::Axis = format!("{}={}", knob.key, knob.values).parse().unwrap();
            for value in [axis.values().first().unwrap(), axis.values().last().unwrap()] {
                let changed = scenario.with([format!("{}={value}", knob.key)]);
                assert!(changed.is_ok(), "{}: {}={value}: {changed:?}", game.title, knob.key);
            }
        }
    }
}

#[test]
fn a_count_is_swept_over_a_range_as_people_write_one() {
    let risk = warmath::Pack::find("std/risk").unwrap().text();
    let knob = parts(risk).knobs.remove(0);
    assert_eq!([&*knob.label, &*knob.values], ["Number of Troop in army a", "5..15"]);
    let sweep = asked(risk, &json!({ "ask": "sweep", "vary": [format!("{}=2 to 3", knob.key)] }), |lab| lab);
    assert!(sweep.command.contains(r#"'a=["2 Troop", "3 Troop"]'"#), "{}", sweep.command);
}

#[test]
fn a_shift_is_clear_only_if_sampling_could_not_make_it() {
    let (duel, tougher) = (example("dice-duel"), example("dice-duel").replace("15", "16"));
    let shift = |effort: Json| {
        let pinned = glanced(duel, effort.clone(), None);
        glanced(&tougher, effort, Some(&pinned)).chances.remove(0).shift.unwrap()
    };
    let exact = shift(json!({ "by": "exact" }));
    assert!(exact.is_clear && exact.text.starts_with('−'));
    assert!(!shift(json!({ "by": "runs", "runs": 50 })).is_clear);
}
