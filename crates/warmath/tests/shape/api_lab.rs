//! Names the lab's public items that came after the first release, with their types.

use std::collections::BTreeMap;

use warmath::lab::*;
use warmath::{Error, GameKind, Name, Pages, Scenario, Side};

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
const _: fn(&Odds) -> &Option<Length> = |odds| &odds.length;
const _: fn(&Odds) -> &Option<[Casualties; 2]> = |odds| &odds.casualties;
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

type Field<'a> = &'a [(&'a str, f64)];

const _: fn(&Lab, &Scenario, &Budget, Field) -> Result<Best, Error> = Lab::best_against;
const _: fn(&Lab, &Scenario, Field) -> Result<Best, Error> = Lab::best_order;
const _: fn(&Lab, &Scenario, &Budget) -> Result<Tiers, Error> = Lab::tiers;
const _: fn(&Lab, &Scenario, &Budget, &[&str]) -> Result<Price, Error> = Lab::price;
const _: fn(&Lab, &Scenario) -> Result<Why, Error> = Lab::why;
const _: fn(&Lab, &Scenario, &Scenario) -> Result<Diff, Error> = Lab::diff;
const _: fn(&Lab, &Scenario) -> Result<Verdicts, Error> = Lab::test;
const _: fn(&Price, &str) -> Result<String, Error> = Price::apply_to;
const _: [Trouble; 3] = [Trouble::Weak, Trouble::Compulsory, Trouble::PricedOut];
const _: [CauseKind; 4] = [CauseKind::Ability, CauseKind::Weapon, CauseKind::FirstMove, CauseKind::Position];
const _: [Verdict; 3] = [Verdict::Pass, Verdict::Fail, Verdict::Undecided];

macro_rules! have_fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {$($(
        const _: fn(&$owner) -> &$type = |owner| &owner.$field;
    )*)*};
}

have_fields! {
    Best { is_order: bool, field: BTreeMap<Name, f64> }
    Tiers { budget: u64, max_units: u64, runs: u64, units: Vec<UnitWorth> }
    UnitWorth { unit: Name, cost: Option<u64>, worth: Estimate, value_for_money: f64, tier: Name }
    Price { budget: u64, max_units: u64, exhaustive: bool, reached: bool, units: Vec<PricedUnit>, patch: String }
    Price { costs: BTreeMap<Name, u64>, was: BTreeMap<Name, Option<u64>> }
    Price { before: Option<Metagame>, after: Option<Metagame> }
    PricedUnit { unit: Name, pinned: bool, worth: Option<Estimate>, trouble: Option<Trouble> }
    PricedUnit { before: Option<Soundness>, after: Option<Soundness> }
    Soundness { with_it: f64, without_it: f64, share: f64 }
    Metagame { health: f64, sound: usize, mix: Vec<(String, f64)> }
    Why { score: Estimate, draws: f64, watched: u64, sources: Vec<Source>, causes: Vec<Cause> }
    Source { side: Side, unit: Option<Name>, ability: Option<Name> }
    Source { damage: Estimate, kills: Estimate, healing: Estimate }
    Cause { side: Side, kind: CauseKind, name: Name, worth: Estimate, margin: f64 }
    Diff { changes: Vec<Change>, pairings: Vec<Shift> }
    Change { key: String, old: Option<String>, new: Option<String> }
    Shift { first: Name, second: Name, before: Estimate, after: Estimate, change: Estimate, moved: bool }
    Verdicts { passed: bool, expectations: Vec<Expectation> }
    Expectation { name: String, aim: Option<Aim>, range: [f64; 2], value: Estimate, runs: u64, verdict: Verdict }
}

macro_rules! are_answers {
    ($($answer:ty),*) => {$(
        have_fields! { $answer { game: GameKind, method: Basis, seed: u64, partial: bool, warnings: Vec<Warning> } }
        const _: fn(&$answer, &Scenario) -> String = |answer, scenario| Pages::new().report(answer, scenario);
        const _: fn(&str) -> serde_json::Result<$answer> = |text| serde_json::from_str(text);
    )*};
}

are_answers!(Tiers, Price, Why, Diff, Verdicts);
