//! Names the public items for timelines, with their types.

use warmath::lab::{Band, Lab, MeanTimeline, Series};
use warmath::{Error, GameKind, Name, Points, Replay, ScenarioBuilder, Side, Timeline, TimelineRow};

#[test]
fn a_battle_and_odds_have_timelines() -> Result<(), Error> {
    let scenario = ScenarioBuilder::armies("Knight", "Warrior").build()?;
    let timeline: Timeline = Replay::new(&scenario, 1).timeline()?;
    let _: String = timeline.to_csv();
    let Timeline { game, every, rows, .. } = timeline;
    let TimelineRow { round, side, kind, alive, health, hordes, .. } = rows[0].clone();
    let _: (GameKind, u64, Vec<TimelineRow>) = (game, every, rows);
    let _: (u64, Option<Side>, Name, u64, Points, Option<u64>) = (round, side, kind, alive, health, hordes);

    let timeline: Option<MeanTimeline> = Lab::new(1).timeline(true).odds(&scenario)?.timeline;
    let _: Option<String> = timeline.as_ref().map(MeanTimeline::to_csv);
    let MeanTimeline { game, battles, rounds, running, sides, kinds, .. } = timeline.unwrap();
    let Series { side, kind, alive, health, hordes, .. } = kinds[0].clone();
    let Band { mean, low, high, .. } = alive[0];
    let _: (GameKind, u64, Vec<u64>, Vec<f64>) = (game, battles, rounds, running);
    let _: ([Series; 2], Vec<Series>) = (sides, kinds);
    let _: (Option<Side>, Option<Name>, [Vec<Band>; 3]) = (side, kind, [alive, health, hordes]);
    let _: [f64; 3] = [mean, low, high];
    Ok(())
}
