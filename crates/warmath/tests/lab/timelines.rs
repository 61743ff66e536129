//! The timeline of `odds`, held against those of its battles.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use warmath::internal::{Answer, battle_seed};
use warmath::lab::{Lab, MeanTimeline, Odds};
use warmath::{Replay, Scenario, TimelineRow};

use crate::{armies, assert_near, duel, exactly, sampling, scenario};

fn timeline(lab: Lab, scenario: &Scenario) -> MeanTimeline {
    lab.timeline(true).odds(scenario).unwrap().timeline.unwrap()
}

#[test]
fn it_sums_up_the_timelines_of_the_same_battles() {
    for name in ["summoner", "middle-earth", "fight-club", "std/pets"] {
        let scenario = Scenario::load(name).unwrap();
        let odds = sampling(5, 40).timeline(true).odds(&scenario).unwrap();
        let MeanTimeline { battles, rounds, running, sides, kinds, .. } = odds.timeline.as_ref().unwrap();
        assert_eq!((*battles, rounds[rounds.len() - 1]), (odds.runs, odds.rounds.as_ref().unwrap().max));
        let each: Vec<Vec<TimelineRow>> = (0..*battles)
            .map(|battle| Replay::new(&scenario, battle_seed(5, battle)).timeline().unwrap().rows)
            .collect();
        let length = |rows: &Vec<TimelineRow>| rows[rows.len() - 1].round;
        for (at, &round) in rounds.iter().enumerate() {
            assert_near(
                running[at] * *battles as f64,
                each.iter().filter(|rows| length(rows) >= round).count() as f64,
            );
            for series in sides.iter().chain(kinds) {
                let compare = |bands: &[warmath::lab::Band], read: fn(&TimelineRow) -> f64| {
                    let of_battle = |rows: &Vec<TimelineRow>| {
                        let round = round.min(length(rows));
                        let now = rows[rows.partition_point(|row| row.round < round)..].iter();
                        now.take_while(|row| row.round == round)
                            .filter(|row| {
                                row.side == series.side && series.kind.iter().all(|kind| *kind == row.kind)
                            })
                            .map(read)
                            .sum()
                    };
                    let mut values: Vec<f64> = each.iter().map(of_battle).collect();
                    values.sort_by(f64::total_cmp);
                    assert_near(bands[at].mean, values.iter().sum::<f64>() / values.len() as f64);
                    let (tail, range) = (values.len().div_ceil(20) - 1, values[values.len() - 1] - values[0]);
                    let is_whole = values.iter().all(|value| value.fract() == 0.0);
                    let leeway = if is_whole && range < 128.0 { 1e-6 } else { 1.0 + range / 60.0 };
                    for gap in
                        [values[tail] - bands[at].low, bands[at].high - values[values.len() - 1 - tail]]
                    {
                        assert!(
                            (-1e-6..=leeway).contains(&gap),
                            "{name}, {round}: {:?}, {values:?}",
                            bands[at]
                        );
                    }
                };
                compare(&series.alive, |row| row.alive as f64);
                compare(&series.health, |row| row.health.to_f64());
                assert_eq!(series.hordes.is_empty(), name != "middle-earth");
                if !series.hordes.is_empty() {
                    compare(&series.hordes, |row| row.hordes.unwrap() as f64);
                }
            }
        }
    }
}

#[test]
fn asking_for_it_changes_nothing_else_and_it_is_stored() {
    let with = sampling(1, 300).timeline(true).odds(&duel()).unwrap();
    let mut json = serde_json::to_value(&with).unwrap();
    assert_eq!(serde_json::from_value::<Odds>(json.clone()).unwrap(), with);
    json.as_object_mut().unwrap().remove("timeline");
    assert_eq!(json, serde_json::to_value(sampling(1, 300).odds(&duel()).unwrap()).unwrap());
}

#[test]
fn exact_odds_come_with_a_sampled_one_and_say_so() {
    let odds = exactly().timeline(true).odds(&duel()).unwrap();
    assert_eq!(odds.score, exactly().odds(&duel()).unwrap().score);
    assert!(odds.warnings[0].message.contains("10,000 sampled battles") && odds.telling_seed() == Some(1));
    assert_eq!(odds.timeline.unwrap(), timeline(sampling(1, 25_000), &duel()));

    let fixed = exactly().timeline(true).odds(&armies("Knight", "Warrior")).unwrap();
    assert!(fixed.warnings.is_empty() && fixed.telling_seed().is_none());
    assert!(
        fixed.timeline.unwrap().kinds.iter().flat_map(|kind| &kind.health).all(|band| band.low == band.high)
    );
}

#[test]
fn long_battles_are_counted_less_often_as_they_go_on() {
    let long = timeline(sampling(1, 3), &armies("Knight(attack=d2)", "Knight(attack=0, health=200000)"));
    assert!(long.rounds[..=256].iter().copied().eq(0..=256) && long.rounds[257] == 258);
    assert!(long.rounds.len() < 1_500 && long.rounds[long.rounds.len() - 1] > 130_000);
}

#[test]
fn too_many_kinds_leave_the_whole_sides() {
    let names = || (0..100).map(|at| format!("U{at}x"));
    let units: String = names().map(|name| format!("units.{name}.base = 'Warrior'\n")).collect();
    let crowd = scenario(&format!("a = '{}'\nb = 'Knight'\n{units}", names().collect::<Vec<_>>().join(", ")));
    let odds = Lab::new(1).timeline(true).odds(&crowd).unwrap();
    assert!(odds.warnings[0].message.contains("only whole sides"));
    assert_eq!(odds.timeline.unwrap().to_csv().lines().nth(1), Some("0,a,,100,100,100,5000,5000,5000,,,,1"));
}

#[test]
fn one_that_is_stopped_has_the_first_battles_and_names_no_flags_to_repeat_it() {
    let stop = Arc::new(AtomicBool::new(false));
    let lab = sampling(1, 10_000).timeline(true).stop_flag(stop.clone()).on_progress(move |progress| {
        stop.fetch_or(progress.done > 15_000, Relaxed);
    });
    let odds = lab.odds(&duel()).unwrap();
    assert!(odds.partial && odds.repeating_flags().is_none());
    let cut = odds.timeline.unwrap();
    assert!(cut.battles < 10_000);
    assert_eq!(cut, timeline(sampling(1, cut.battles), &duel()));
}
