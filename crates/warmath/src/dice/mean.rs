//! The mean of an expression, without the distribution of the whole where that can be avoided.

use super::pmf::{Budget, Pmf};
use super::syntax::{Operator, Pool, Term};

/// `None` if it needs a distribution that is past the budget.
pub(super) fn mean(term: &Term, budget: &mut Budget) -> Option<f64> {
    let mut both = |[left, right]: &[Term; 2]| Some((mean(left, budget)?, mean(right, budget)?));
    match term {
        Term::Binary(Operator::Add, operands) => both(operands).map(|(left, right)| left + right),
        Term::Binary(Operator::Subtract, operands) => both(operands).map(|(left, right)| left - right),
        // The two are rolled independently.
        Term::Binary(Operator::Multiply, operands) => both(operands).map(|(left, right)| left * right),
        Term::Pool(pool) if pool.count > 1 && pool.kept.len() == pool.count => {
            let die = Term::Pool(Box::new(Pool { count: 1, kept: 0..1, ..**pool }));
            Some(pool.count as f64 * mean(&die, budget)?)
        }
        _ => Some(
            Pmf::of(term, budget).ok()?.entries.iter().map(|&(value, chance)| value as f64 * chance).sum(),
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::Dice;

    #[test]
    fn it_is_that_of_the_distribution() {
        for text in
            ["7", "3d6-d4", "2d4*d6+1", "4d6kh3", "3d6!", "5d10cs>=7", "3d6/2", "(d4)d6", "max(d8,2d4)"]
        {
            let dice: Dice = text.parse().unwrap();
            assert!((dice.quick_mean().unwrap() - dice.distribution().unwrap().mean).abs() < 1e-6, "{text}");
        }
    }

    #[test]
    fn large_sums_have_one() {
        for (text, mean) in [("100d12+5", 655.0), ("1000d100-500", 50_000.0)] {
            assert!((text.parse::<Dice>().unwrap().quick_mean().unwrap() - mean).abs() < 1e-7, "{text}");
        }
    }
}
