//! Solves a small symmetric game as a linear program.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::input::diagnostic::Error;

/// Weights below this are the solver's rounding.
const NEGLIGIBLE: f64 = 1e-7;
/// How far below a half a mix may score against any column, and be taken as the answer.
const TOLERANCE: f64 = 1e-6;

/// The weights of the rows that make the worst column's score as high as it can be.
///
/// Near-equal rows can make the solver fail, or stop short of the optimum and not say so.
/// So its answer is checked, and if need be the scores are rounded ever more coarsely.
pub(super) fn equilibrium(scores: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
    let mut best = solve(scores, |score| score);
    for steps in [1e7, 1e6, 1e5, 1e4] {
        let known = best.as_ref().map_or(f64::INFINITY, |mix| shortfall(scores, mix));
        if known <= TOLERANCE {
            break;
        }
        let retried = solve(scores, |score| (score * steps).round() / steps);
        if retried.as_ref().is_ok_and(|mix| shortfall(scores, mix) < known) {
            best = retried;
        }
    }
    best.map_err(|cause| {
        Error::new(
            format!("the solver found no equilibrium: {cause}"),
            "try another --seed, or a smaller --pool",
        )
    })
}

/// In a symmetric game, an equilibrium scores at least a half against every column.
fn shortfall(scores: &[Vec<f64>], mix: &[f64]) -> f64 {
    let against =
        |column: usize| scores.iter().zip(mix).map(|(row, weight)| row[column] * weight).sum::<f64>();
    (0..scores.len()).map(|column| 0.5 - against(column)).fold(0.0, f64::max)
}

fn solve(scores: &[Vec<f64>], rounded: impl Fn(f64) -> f64) -> Result<Vec<f64>, String> {
    // The solver wants coefficients within six orders of magnitude, and a score may be 1e-15.
    // Adding 1 to them all changes no equilibrium.
    let coefficient = |score: f64| 1.0 + rounded(score);
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let weights: Vec<_> = scores.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let worst = problem.add_var(1.0, (1.0, 2.0));
    problem.add_constraint(weights.iter().map(|&weight| (weight, 1.0)), ComparisonOp::Eq, 1.0);
    for column in 0..scores.len() {
        let against = weights.iter().zip(scores).map(|(&weight, row)| (weight, coefficient(row[column])));
        problem.add_constraint(against.chain([(worst, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let outcome = problem.solve().map_err(|error| error.to_string())?;
    let solution = outcome.into_solution().map_err(|_| "it was interrupted")?;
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
    use super::*;

    /// `score(row, column, noise)` is asked for one half of the table, with noise from 0 to 1.
    fn game(size: usize, seed: u64, score: impl Fn(usize, usize, f64) -> f64) -> Vec<Vec<f64>> {
        let entry = |row: usize, column: usize| score(row, column, noise(seed, row * size + column));
        let either = |row: usize, column: usize| match row.cmp(&column) {
            std::cmp::Ordering::Less => 1.0 - entry(column, row),
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => entry(row, column),
        };
        (0..size).map(|row| (0..size).map(|column| either(row, column)).collect()).collect()
    }

    fn noise(seed: u64, index: usize) -> f64 {
        let mixed = ((seed << 32) + index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed.wrapping_mul(mixed >> 29 | 1) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Three kinds of army beat each other in a ring, and a little more strength all but settles a battle.
    fn steep(seed: u64) -> Vec<Vec<f64>> {
        game(60, seed, |row, column, _| {
            let lead =
                [0.0, 16.0, -16.0][(row - column) % 3] + (noise(seed, row) - noise(seed, column)) * 40.0;
            1.0 / (1.0 + (-lead).exp())
        })
    }

    #[track_caller]
    fn assert_solved(scores: &[Vec<f64>]) {
        let mix = equilibrium(scores).unwrap();
        assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-12 && mix.iter().all(|&weight| weight >= 0.0));
        assert!(shortfall(scores, &mix) <= TOLERANCE, "{}", shortfall(scores, &mix));
    }

    #[test]
    fn degenerate_games_are_solved() {
        for size in [1, 2, 3, 25] {
            assert_solved(&game(size, 0, |_, _, _| 0.5));
            assert_solved(&game(size, 1, |_, _, noise| (noise * 3.0).floor() / 2.0));
            assert_solved(&game(size, 2, |row, column, _| [0.5, 1.0, 0.0][(row - column) % 3]));
            assert_solved(&game(size, 3, |_, _, noise| 0.5 + (noise - 0.5) * 1e-9));
        }
    }

    #[test]
    fn games_of_near_certain_wins_are_solved() {
        (0..30).for_each(|seed| assert_solved(&steep(seed)));
    }

    #[test]
    fn the_shortfall_of_a_mix_is_its_worst_column() {
        assert_eq!(shortfall(&[vec![0.5, 0.25], vec![0.75, 0.5]], &[0.5, 0.5]), 0.125);
    }

    #[test]
    fn lopsided_rock_paper_scissors_has_the_worked_mix() {
        let scores = [vec![0.5, 0.4, 0.8], vec![0.6, 0.5, 0.3], vec![0.2, 0.7, 0.5]];
        let mix = equilibrium(&scores).unwrap();
        assert!(
            mix.iter().zip([2.0, 3.0, 1.0]).all(|(weight, parts)| (weight - parts / 6.0).abs() < 1e-9),
            "{mix:?}"
        );
    }
}
