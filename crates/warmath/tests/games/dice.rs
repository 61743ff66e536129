//! Dice notation, held against counting by brute force.

use std::collections::BTreeMap;

use warmath::Dice;

use crate::support::*;

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// The distribution of `value` over every throw of dice with these sides. It is given the faces in order.
fn counted(sides: &[i64], value: fn(&[i64]) -> i64) -> BTreeMap<i64, f64> {
    let (throws, mut pmf) = (sides.iter().product::<i64>(), BTreeMap::new());
    for mut throw in 0..throws {
        let face = |sides: &i64| {
            let face = throw % sides + 1;
            throw /= sides;
            face
        };
        *pmf.entry(value(&sides.iter().map(face).collect::<Vec<_>>())).or_default() += 1.0 / throws as f64;
    }
    pmf
}

fn sorted(faces: &[i64]) -> Vec<i64> {
    let mut faces = faces.to_vec();
    faces.sort();
    faces
}

fn sum(faces: &[i64]) -> i64 {
    faces.iter().sum()
}

/// The second of each pair of faces stands in if the first is a 1.
fn rerolled(faces: &[i64]) -> Vec<i64> {
    faces.chunks(2).map(|pair| if pair[0] == 1 { pair[1] } else { pair[0] }).collect()
}

type Case = (&'static str, &'static [i64], fn(&[i64]) -> i64);

const CASES: &[Case] = &[
    ("7", &[], |_| 7),
    ("D 10", &[10], sum),
    ("1.d.10", &[10], sum),
    ("2d8 + 3", &[8, 8], |faces| sum(faces) + 3),
    ("d10+2d6", &[10, 6, 6], sum),
    ("b3d7", &[7, 7, 7], |faces| sorted(faces)[2]),
    ("b.3.d.7", &[7, 7, 7], |faces| sorted(faces)[2]),
    ("a.2.d.12", &[12, 12], |faces| sum(faces) / 2),
    ("d%", &[100], sum),
    ("4dF", &[3, 3, 3, 3], |faces| sum(faces) - 8),
    ("2+d4*d3", &[4, 3], |faces| 2 + faces[0] * faces[1]),
    ("-(d4-d6)*2", &[4, 6], |faces| (faces[1] - faces[0]) * 2),
    ("(d8-5)/d3", &[8, 3], |faces| (faces[0] - 5).div_euclid(faces[1])),
    ("d8/-3", &[8], |faces| (-faces[0]).div_euclid(3)),
    ("4d6kh3", &[6, 6, 6, 6], |faces| sum(&sorted(faces)[1..])),
    ("4d5kl2", &[5, 5, 5, 5], |faces| sum(&sorted(faces)[..2])),
    ("3d6dh1", &[6, 6, 6], |faces| sum(&sorted(faces)[..2])),
    ("3d6dl2", &[6, 6, 6], |faces| sorted(faces)[2]),
    ("d6ro1", &[6, 6], |faces| sum(&rerolled(faces))),
    ("3d6rr<=2", &[4, 4, 4], |faces| sum(faces) + 6),
    ("2d4kh1ro1", &[4, 4, 4, 4], |faces| sorted(&rerolled(faces))[1]),
    ("3d6min2", &[6, 6, 6], |faces| faces.iter().map(|face| *face.max(&2)).sum()),
    ("2d8max6", &[8, 8], |faces| faces.iter().map(|face| *face.min(&6)).sum()),
    ("4d10cs>=8", &[10, 10, 10, 10], |faces| faces.iter().filter(|face| **face >= 8).count() as i64),
];

#[test]
fn distributions_equal_those_counted_by_brute_force() {
    for (text, sides, value) in CASES {
        let (computed, counted) = (dice(text).distribution().unwrap(), counted(sides, *value));
        assert!(computed.pmf.keys().eq(counted.keys()), "{text}: {:?}", computed.pmf);
        assert!(computed.pmf.iter().all(|(value, p)| (p - counted[value]).abs() < 1e-12), "{text}");
        let moment = |power| counted.iter().map(|(value, p)| (*value as f64).powi(power) * p).sum::<f64>();
        assert!((computed.mean - moment(1)).abs() < 1e-9, "{text}");
        assert!((computed.sd.powi(2) - (moment(2) - moment(1).powi(2))).abs() < 1e-7, "{text}");
        assert_eq!(
            [computed.min, computed.max],
            [counted.keys().next().copied(), counted.keys().last().copied()]
        );
    }
}

#[test]
fn rolls_follow_their_distributions() {
    const ROLLS: usize = 20_000;
    for text in CASES.iter().map(|case| case.0).chain(["d6!", "2d6!>=5", "3d4!kh2"]) {
        let (pmf, mut seen) = (dice(text).distribution().unwrap().pmf, BTreeMap::new());
        dice(text).rolls(1).take(ROLLS).for_each(|roll| *seen.entry(roll).or_insert(0) += 1);
        assert!(seen.keys().all(|roll| pmf.contains_key(roll)), "{text}");
        for (value, p) in pmf.into_iter().filter(|(_, p)| *p > 0.002) {
            assert_share(seen[&value], ROLLS, p);
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_rolls() {
    let rolls = |seed| dice("d1000").rolls(seed).take(9).collect::<Vec<_>>();
    assert_eq!(rolls(4), rolls(4));
    assert_ne!(rolls(4), rolls(5));
}

#[test]
fn exploding_dice_have_no_greatest_value_and_state_what_is_left_out() {
    let top = dice("d4!").distribution().unwrap();
    assert_eq!((top.max, top.pmf[&4], top.pmf[&5], top.pmf[&11]), (None, 0.0, 1.0 / 16.0, 1.0 / 64.0));
    assert!(top.omitted > 0.0 && (top.pmf.values().sum::<f64>() + top.omitted - 1.0).abs() < 1e-12);
    assert!((dice("d6!>=5").distribution().unwrap().mean - 3.5 * 1.5).abs() < 1e-9);
}

#[test]
fn unclear_spellings_are_refused_with_the_clear_one() {
    for (text, hint) in [
        ("4d6k3", "`kh`"),
        ("d6r1", "`ro`"),
        ("d6!>4", ">="),
        ("d6ro<3", "<="),
        ("5d10>7", "cs>="),
        ("5d10<=3", "cs<="),
    ] {
        assert_mentions(&text.parse::<Dice>().unwrap_err().to_string(), &[hint]);
    }
}

#[test]
fn what_cannot_end_or_has_no_value_is_refused() {
    for (text, reason) in [
        ("d1!", "never ends"),
        ("d6rr<=6", "never ends"),
        ("d0", "no sides"),
        ("9/(d3-2)", "can be 0"),
        ("2d", "number of sides"),
        ("d6*1.5", "whole"),
        ("20000d6", "limit"),
        ("99999999*99999999*99999999", "limit"),
        (&format!("{}1{}", "(".repeat(99), ")".repeat(99)), "limit"),
    ] {
        assert_mentions(&text.parse::<Dice>().unwrap_err().to_string(), &[reason]);
    }
    assert_mentions(&dice("9999d999999").distribution().unwrap_err().to_string(), &["limit"]);
}
