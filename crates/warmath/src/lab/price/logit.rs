//! The mix that plays each army more often the better it scores against that mix.
//!
//! Unlike Nash's equilibrium, which it is close to, there is only one; so which units it holds is no accident.

/// An army that scores this much more is played e times as often.
const TEMPERATURE: f64 = 0.01;
/// With scores that differ by at most a half from even, this step always converges.
const STEP: f64 = TEMPERATURE;
const MOST_STEPS: usize = 3_000;
const TOLERANCE: f64 = 2e-5;

/// `scores` are of row against column. It is the extragradient method: each step is taken from a look ahead.
pub(super) fn logit_mix(scores: &[Vec<f64>]) -> Vec<f64> {
    let mut rated = vec![0.5; scores.len()];
    for _ in 0..MOST_STEPS {
        let towards = |guess: &[f64]| -> Vec<f64> {
            let mix = softmax(guess);
            let score =
                |row: &Vec<f64>| row.iter().zip(&mix).map(|(score, weight)| score * weight).sum::<f64>();
            rated.iter().zip(scores).map(|(now, row)| now + STEP * (score(row) - now)).collect()
        };
        let next = towards(&towards(&rated));
        let is_settled = next.iter().zip(&rated).all(|(next, now)| (next - now).abs() < STEP * TOLERANCE);
        rated = next;
        if is_settled {
            break;
        }
    }
    softmax(&rated)
}

fn softmax(scores: &[f64]) -> Vec<f64> {
    let best = scores.iter().copied().fold(f64::MIN, f64::max);
    let mut weights: Vec<f64> = scores.iter().map(|score| libm::exp((score - best) / TEMPERATURE)).collect();
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_softmax_of_the_scores_against_itself() {
        // Rock beats scissors narrowly, and the fourth army loses to all.
        let scores = [[0.5, 0.0, 0.7, 0.6], [1.0, 0.5, 0.0, 0.6], [0.3, 1.0, 0.5, 0.6], [0.4, 0.4, 0.4, 0.5]];
        let mix = logit_mix(&scores.map(Vec::from));
        let against = scores.map(|row| row.iter().zip(&mix).map(|(score, weight)| score * weight).sum());
        assert!(
            softmax(&against).iter().zip(&mix).all(|(again, weight)| (again - weight).abs() < 2e-3),
            "{mix:?}"
        );
        assert!((mix[1] - 1.0 / 6.0).abs() < 0.02 && mix[3] < 1e-3, "{mix:?}");
    }
}
