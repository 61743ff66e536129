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
