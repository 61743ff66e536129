//! Names the lab's public items that came after the first release, with their types.

use warmath::lab::*;
use warmath::{Error, Scenario};

const _: fn(&Warning) -> [&String; 2] = |warning| [&warning.message, &warning.help];
const _: fn(&Matrix) -> &Vec<Vec<f64>> = |matrix| &matrix.draws;
const _: fn(&Meta) -> (Option<bool>, Option<f64>) = |meta| (meta.converged, meta.draws);
const _: fn(&RankedArmy, &Pairing) -> [Option<f64>; 2] = |army, pairing| [army.draws, pairing.draws];
const _: fn(&Lab, &Scenario) -> Result<Matrix, Error> =
    |lab, scenario| lab.matrix_among(scenario, ["a", "b"]);

macro_rules! have_warnings {
    ($($answer:ty),*) => {$(
        const _: fn(&$answer) -> &Vec<Warning> = |answer| &answer.warnings;
    )*};
}

have_warnings!(Odds, Sweep, Weights, Matrix, Best, Meta, Balance);

#[test]
fn a_warning_is_shown_and_stored() -> Result<(), Box<dyn std::error::Error>> {
    let warning: Warning = Lab::new(1).max_runs(9).odds(&Scenario::load("dice-duel")?)?.warnings[0].clone();
    assert!(warning.to_string().starts_with("warning: "));
    assert_eq!(serde_json::from_str::<Warning>(&serde_json::to_string(&warning)?)?, warning);
    Ok(())
}

const _: fn(Lab) -> Lab = |lab| lab.best_effort(true).aim_at("a.kills").aim_at(String::new());
const _: fn(&Aim) -> (&str, bool) = |aim| (&aim.name, aim.is_chance);
const _: fn(&Odds) -> (&Option<Length>, &Option<[Casualties; 2]>) = |odds| (&odds.length, &odds.casualties);
const _: fn(&Odds) -> (Option<warmath::Side>, &Vec<Measured>) = |odds| (odds.volley, &odds.measures);
const _: fn(&Length) -> (Estimate, &Option<Spread>) = |length| (length.mean, &length.spread);
const _: fn(&Measured) -> (&str, bool, Estimate) = |one| (&one.name, one.is_chance, one.mean);
const _: fn(&Measured) -> (f64, [i64; 2]) = |one| (one.sd, [one.min, one.max]);
const _: fn(&Casualties) -> (u64, [&Count; 2]) = |side| (side.started, [&side.kills, &side.survivors]);
const _: fn(&Casualties) -> (&Option<Count>, Option<Estimate>) =
    |side| (&side.survivors_if_won, side.cost_lost);
const _: fn(&Casualties) -> &Vec<UnitLosses> = |side| &side.units;
const _: fn(&UnitLosses) -> (&str, u64, [Estimate; 2]) =
    |one| (&one.unit, one.started, [one.lost, one.lives]);
const _: fn(&Count) -> [Estimate; 2] = |count| [count.mean, count.at_least(1)];
const _: fn(&Count) -> &Vec<(u64, Estimate)> = |count| &count.at_least;
const _: fn(&SweepRow, &Weights, &RankedArmy) -> [Option<Estimate>; 3] =
    |row, weights, army| [row.value, weights.value, army.value];

macro_rules! have_an_aim {
    ($($answer:ty),*) => {$(
        const _: fn(&$answer) -> &Option<Aim> = |answer| &answer.aim;
    )*};
}

have_an_aim!(Odds, Sweep, Weights, Best, Balance);
