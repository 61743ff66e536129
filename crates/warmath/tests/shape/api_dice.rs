//! The public items of dice that release 1.0.0 did not have, with their types.

use warmath::{Diagnostic, Dice};

const _: fn(&warmath::Pages, &[warmath::Distribution]) -> String = warmath::Pages::dice_compared;

#[test]
fn dice_give_their_warnings() {
    let warnings: fn(&Dice) -> Vec<Diagnostic> = Dice::warnings;
    assert_eq!(warnings(&"d66".parse().unwrap()).len(), 1);
}
