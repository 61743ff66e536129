//! Dice notation.
#![no_main]

use warmath::Dice;
use warmath_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(dice) = accepted(text.parse::<Dice>()) else { return };
    assert_eq!(dice.to_string().parse::<Dice>().expect("printed dice read back"), dice);
    assert!(dice.warnings().iter().all(|warning| !warning.to_string().is_empty()));
    let rolls: Vec<i64> = dice.rolls(1).take(8).collect();
    if !is_modest(text) {
        return;
    }
    let Some(distribution) = accepted(dice.distribution()) else { return };
    let range = distribution.min.unwrap_or(i64::MIN)..=distribution.max.unwrap_or(i64::MAX);
    assert!(rolls.iter().all(|roll| range.contains(roll)), "{rolls:?} is not within {range:?}");
    assert!(distribution.pmf.iter().all(|(value, &chance)| range.contains(value) && chance >= 0.0));
    assert!((distribution.pmf.values().sum::<f64>() + distribution.omitted - 1.0).abs() < 1e-6);
    assert!(distribution.omitted < 1e-6 && distribution.mean.is_finite() && distribution.sd.is_finite());
});

/// A distribution may take seconds, and many times longer under the fuzzer, so large dice are only rolled.
fn is_modest(text: &str) -> bool {
    let numbers =
        text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let signs = text.chars().filter_map(|letter| match letter {
        '%' => Some(100.0),
        '!' | 'x' | 'X' => Some(20.0),
        _ => None,
    });
    numbers.chain(signs).map(|number: f64| number.max(2.0)).product::<f64>() < 1e5
}
