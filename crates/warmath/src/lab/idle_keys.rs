//! Warns of keys that are varied to less effect than was meant.

use std::collections::HashMap;

use super::figure::{Figure, recruits};
use super::{Axis, Settings, Warning};
use crate::games::armies::Setup;
use crate::games::armies::lineup::Recruit;
use crate::scenario::{AnyGame, Scenario, key_parts};
use crate::text::fold;

/// The units that take part in a question.
pub(super) type InPlay = fn(&Scenario) -> Vec<&Recruit>;

/// Those of `a` and `b`, and whatever they can summon.
pub(super) fn in_the_battle(scenario: &Scenario) -> Vec<&Recruit> {
    match scenario.compiled() {
        Ok(AnyGame::Armies(matchup)) => matchup.recruits().collect(),
        _ => Vec::new(),
    }
}

pub(super) fn in_named_armies(scenario: &Scenario) -> Vec<&Recruit> {
    recruits(scenario.setup().into_iter().flat_map(|setup| &setup.named).map(|army| &*army.1)).collect()
}

/// At most one warning for each key. `is_idle` tells, by position, whether a key was seen to change nothing.
pub(super) fn warnings(
    scenario: &Scenario,
    axes: &[Axis],
    in_play: InPlay,
    is_idle: impl Fn(usize) -> bool,
) -> Vec<Warning> {
    // Of a lone key, the conclusion itself says that it changes nothing.
    let idle = |at: usize| {
        let help = "see that it belongs to something that takes part, or try values further apart";
        (axes.len() > 1 && is_idle(at)).then(|| {
            Warning::new(format!("`{}` made no difference at any value tried", axes[at].key()), help)
        })
    };
    (0..axes.len()).filter_map(|at| overridden(scenario, &axes[at], in_play).or_else(|| idle(at))).collect()
}

/// Whether something that was measured at these points never changes along one axis, and had the chance to.
pub(super) fn is_flat<T: PartialEq>(points: impl Iterator<Item = (Vec<usize>, T)>, axis: usize) -> bool {
    let (mut lines, mut has_pair) = (HashMap::new(), false);
    for (mut point, measured) in points {
        point.remove(axis);
        match lines.get(&point) {
            Some(first) if *first != measured => return false,
            Some(_) => has_pair = true,
            None => _ = lines.insert(point, measured),
        }
    }
    has_pair
}

/// Finds a unit whose own figure stays put while the key moves that of its type.
fn overridden(scenario: &Scenario, axis: &Axis, in_play: InPlay) -> Option<Warning> {
    let setup = scenario.setup()?;
    let ends = [0, axis.values().len() - 1].into_iter();
    let mut variants =
        ends.filter_map(|end| Settings::at(std::slice::from_ref(axis), &[end]).apply(scenario).ok());
    variants.find_map(|variant| {
        let varied = variant.setup()?;
        let (before, after) = (in_play(scenario), in_play(&variant));
        let mut pairs =
            before.into_iter().zip(after).filter(|(before, after)| before.unit_type == after.unit_type);
        pairs.find_map(|(before, after)| {
            let [old, new] = [setup, varied].map(|setup| &setup.rules.units[before.unit_type]);
            let is_named = key_parts(axis.key()).get(1).map(|name| fold(name)) == Some(fold(&old.name));
            let is_stuck = |figure: &Figure| {
                figure.read(&old.figures) != figure.read(&new.figures)
                    && figure.read(&before.figures) == figure.read(&after.figures)
            };
            let figure = Figure::all_of(&new.figures).find(is_stuck).filter(|_| is_named)?;
            Some(override_warning(varied, axis, before, figure))
        })
    })
}

fn override_warning(setup: &Setup, axis: &Axis, recruit: &Recruit, figure: Figure) -> Warning {
    let (unit, stat) = (&setup.rules.units[recruit.unit_type].name, figure.name(&setup.rules));
    Warning::new(
        format!("army text overrides `{}`: a {unit} that is given its own {stat} there keeps it", axis.key()),
        format!(
            "write `{unit}({stat}={{n}})`, give `n` a value under `[vars]` or with `--set vars.n=...`, and vary `vars.n`"
        ),
    )
}
