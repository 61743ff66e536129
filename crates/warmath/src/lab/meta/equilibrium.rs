//! Solves a small symmetric game as a linear program.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::diagnostic::Error;

/// Weights below this are the solver's rounding.
const NEGLIGIBLE: f64 = 1e-7;

/// The weights of the rows that make the worst column's score as high as it can be.
pub(super) fn equilibrium(scores: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let weights: Vec<_> = scores.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let worst = problem.add_var(1.0, (0.0, 1.0));
    problem.add_constraint(weights.iter().map(|&weight| (weight, 1.0)), ComparisonOp::Eq, 1.0);
    for column in 0..scores.len() {
        let against = weights.iter().zip(scores).map(|(&weight, row)| (weight, row[column]));
        problem.add_constraint(against.chain([(worst, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let failed = |cause: String| {
        Error::new(
            format!("the solver found no equilibrium: {cause}"),
            "try another --seed, or a smaller --pool",
        )
    };
    let outcome = problem.solve().map_err(|error| failed(error.to_string()))?;
    let solution = outcome.into_solution().map_err(|_| failed("it was interrupted".to_owned()))?;
    let found: Vec<f64> = weights
        .iter()
        .map(|&weight| solution.var_value(weight))
        .map(|weight| if weight < NEGLIGIBLE { 0.0 } else { weight })
        .collect();
    let total: f64 = found.iter().sum();
    Ok(found.into_iter().map(|weight| weight / total).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn lopsided_rock_paper_scissors_has_the_worked_mix() {
        let scores = [vec![0.5, 0.4, 0.8], vec![0.6, 0.5, 0.3], vec![0.2, 0.7, 0.5]];
        let mix = super::equilibrium(&scores).unwrap();
        assert!(
            mix.iter().zip([2.0, 3.0, 1.0]).all(|(weight, parts)| (weight - parts / 6.0).abs() < 1e-9),
            "{mix:?}"
        );
    }
}
