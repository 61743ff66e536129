//! Pools that grow or have a rolled count, and `min` and `max`, held against following every throw.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use warmath::Dice;

use crate::support::*;

type Chances = BTreeMap<i64, f64>;
type Keep = fn(&[i64]) -> &[i64];
type Worth = fn(i64) -> i64;

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// A modifier, and what it does.
type Written<T> = (&'static str, T);

/// A pool of d5, described apart from its notation.
#[derive(Debug, Clone)]
struct Pool {
    /// Each of these counts is as likely.
    count: Written<&'static [usize]>,
    /// The weight of each face.
    reroll: Written<[u8; 5]>,
    /// The faces that add a die, and whether an added die can add another.
    explode: Written<(&'static [i64], bool)>,
    clamp: Written<[i64; 2]>,
    /// Is given the dice in rising order.
    keep: Written<Keep>,
    worth: Written<Worth>,
}

fn pools() -> impl Strategy<Value = Pool> {
    let counts = vec![("3", &[3][..]), ("(d3)", &[1, 2, 3]), ("(3*d2-3)", &[0, 3])];
    let rerolls = vec![("", [1; 5]), ("ro1", [1, 6, 6, 6, 6]), ("rr2", [1, 0, 1, 1, 1])];
    let explosions = vec![
        ("", (&[][..], false)),
        ("x", (&[5], true)),
        ("x=3", (&[3], true)),
        ("x<=1", (&[1], true)),
        ("xo", (&[5], false)),
        ("xo3", (&[3], false)),
        ("xo>=1", (&[1, 2, 3, 4, 5], false)),
    ];
    let clamps = vec![("", [1, 5]), ("", [1, 5]), ("min2max4", [2, 4]), ("max-1", [-1, -1])];
    let keeps: Vec<Written<Keep>> = vec![
        ("", |dice| dice),
        ("kh2", |dice| &dice[dice.len().saturating_sub(2)..]),
        ("kl2", |dice| &dice[..dice.len().min(2)]),
        ("dl1", |dice| &dice[dice.len().min(1)..]),
        ("dh1dl1", |dice| if dice.len() > 2 { &dice[1..dice.len() - 1] } else { &[] }),
    ];
    let worths: Vec<Written<Worth>> =
        vec![("", |die| die), ("cs>=4", |die| (die >= 4).into()), ("cs<=2", |die| (die <= 2).into())];
    (select(counts), select(rerolls), select(explosions), select(clamps), select(keeps), select(worths))
        .prop_map(|(count, reroll, explode, clamp, keep, worth)| Pool {
            count,
            reroll,
            explode,
            clamp,
            keep,
            worth,
        })
}

impl Pool {
    fn text(&self) -> String {
        [self.count.0, "d5", self.reroll.0, self.explode.0, self.clamp.0, self.keep.0, self.worth.0].concat()
    }

    /// Throws one die at a time, and follows every hand until it is whole or all but impossible.
    fn followed(&self) -> Chances {
        let (weights, (exploding, repeats)) = (self.reroll.1, self.explode.1);
        let all: f64 = weights.iter().map(|&weight| f64::from(weight)).sum();
        let mut totals = Chances::new();
        for &first in self.count.1 {
            let mut hands = BTreeMap::from([((Vec::new(), first), 1.0 / self.count.1.len() as f64)]);
            while !hands.is_empty() {
                for ((hand, wanted), chance) in std::mem::take(&mut hands) {
                    if hand.len() == wanted {
                        let total = self.keep.1(&hand).iter().map(|&die| self.worth.1(die)).sum();
                        *totals.entry(total).or_default() += chance;
                        continue;
                    }
                    for (face, weight) in (1..).zip(weights).filter(|face| face.1 > 0 && chance > 1e-15) {
                        let adds = exploding.contains(&face) && (repeats || hand.len() < first);
                        let mut longer = hand.clone();
                        longer.push(face.clamp(self.clamp.1[0], self.clamp.1[1]));
                        longer.sort();
                        *hands.entry((longer, wanted + usize::from(adds))).or_default() +=
                            chance * f64::from(weight) / all;
                    }
                }
            }
        }
        totals
    }
}

#[track_caller]
fn assert_distribution(text: &str, expected: &Chances) {
    let computed = dice(text).distribution().unwrap();
    let chance = |chances: &Chances, value| chances.get(value).copied().unwrap_or(0.0);
    for value in expected.keys().chain(computed.pmf.keys()) {
        assert!((chance(&computed.pmf, value) - chance(expected, value)).abs() < 1e-11, "{text}: {value}");
    }
    assert!((computed.pmf.values().sum::<f64>() + computed.omitted - 1.0).abs() < 1e-11, "{text}");
    assert!(computed.min.is_none_or(|min| expected.keys().all(|&value| value >= min)), "{text}");
    assert!(computed.max.is_none_or(|max| expected.keys().all(|&value| value <= max)), "{text}");
}

/// Checks both ways of rolling: a wide expression has no table, and is rolled die by die.
#[track_caller]
fn assert_rolls(text: &str, expected: &Chances) {
    const ROLLS: usize = 4_000;
    for (text, scale) in [(text.to_owned(), 1), (format!("({text})*10000"), 10_000)] {
        let mut seen = BTreeMap::new();
        dice(&text).rolls(1).take(ROLLS).for_each(|roll| *seen.entry(roll / scale).or_insert(0) += 1);
        assert!(seen.keys().all(|roll| expected.contains_key(roll)), "{text}");
        for (value, &chance) in expected.iter().filter(|entry| (0.01..0.99).contains(entry.1)) {
            assert_share(seen[value], ROLLS, chance);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn varying_pools_equal_following_every_throw(pool in pools()) {
        let expected = pool.followed();
        assert_distribution(&pool.text(), &expected);
        assert_rolls(&pool.text(), &expected);
    }
}

#[test]
fn min_and_max_equal_comparing_every_pair() {
    let operands = ["3", "d8", "2d4-5", "d6!", "-d4!", "(d2)d3", "3*d3"];
    for (left, right) in operands.iter().flat_map(|left| operands.map(|right| (*left, right))) {
        for (name, choose) in [("min", i64::min as fn(i64, i64) -> i64), ("max", i64::max)] {
            let [firsts, seconds] = [left, right].map(|text| dice(text).distribution().unwrap().pmf);
            let mut expected = Chances::new();
            for (first, p) in &firsts {
                for (second, q) in seconds.iter().filter(|second| p * second.1 > 0.0) {
                    *expected.entry(choose(*first, *second)).or_default() += p * q;
                }
            }
            assert_distribution(&format!("{name}({left}, {right})"), &expected);
            assert_rolls(&format!("{name}({left}, {right})"), &expected);
        }
    }
}

#[test]
fn well_known_rolls_have_their_figures() {
    for (text, mean, min, max) in [
        ("5d10x>=9cs>=8", 1.875, 0, None),
        ("6d6xcs>=5", 2.4, 0, None),
        ("2d6xkh1", 161.0 / 36.0, 1, Some(6)),
        ("2d6!!kh1", 5.8, 1, None),
        ("d6xo", 49.0 / 12.0, 1, Some(12)),
        ("1000d6xo", 49_000.0 / 12.0, 1000, Some(12_000)),
        ("(1d4)d6", 8.75, 1, Some(24)),
        ("(d4)d6!", 10.5, 1, None),
        ("max(d8!,d6!)", 6.478_647_760_3, 1, None),
        ("MAX(d6, d6, d6)", 119.0 / 24.0, 1, Some(6)),
        ("min(d6!,1000)", 4.2, 1, Some(1000)),
        ("d6xkh40", 4.2, 1, Some(240)),
        ("d6\u{2212}1", 2.5, 0, Some(5)),
        ("2d6 \u{2013} 1 × 4 ÷ 2", 5.0, 0, Some(10)),
    ] {
        let computed = dice(text).distribution().unwrap();
        assert!((computed.mean - mean).abs() < 1e-8, "{text}: {}", computed.mean);
        assert_eq!((computed.min, computed.max), (Some(min), max), "{text}");
    }
}

#[test]
fn spellings_of_one_roll_draw_the_same_numbers() {
    for pair in [["4d6!!kh3", "4d6!kh3"], ["3d6x", "3d6!"], ["(1+2)d6", "3d6"], ["d.66", "d66"]] {
        let [left, right] = pair.map(|text| dice(text).rolls(3).take(50).collect::<Vec<_>>());
        assert_eq!(left, right, "{pair:?}");
    }
}

#[test]
fn what_is_unclear_endless_or_too_large_is_refused() {
    for (text, reason) in [
        ("d1x", "never ends"),
        ("3d6x10", "to multiply"),
        ("4d6kh3x", "`x` first"),
        ("d6x!", "repeats"),
        ("4dFxo", "Fate"),
        ("a3d6x", "average"),
        ("d6xokh3", "there are 2"),
        ("(d4)d6kh5", "there are 4"),
        ("(d4-2)d6", "below 0"),
        ("(d4!)d6", "no greatest value"),
        ("(d10001)d6", "limit"),
        ("10000d100x>=2kh1", "100,000 dice"),
        ("d1000ro<=10x>=11kh1min9999999999", "limit"),
        ("max(2d6)", "2d6kh1"),
        ("min d6", "min(d8,d6)"),
        ("6/min(d4-1,d6)", "can be 0"),
        (&format!("{}1{}", "max(1,".repeat(99), ")".repeat(99)), "limit"),
    ] {
        assert_mentions(&text.parse::<Dice>().unwrap_err().to_string(), &[reason]);
    }
    for text in ["(d100)d1000000", "9d1000000x>=500000kh8", "(d2)d1000000xo"] {
        assert_mentions(&dice(text).distribution().unwrap_err().to_string(), &["limit"]);
        assert!(dice(text).rolls(1).take(9).all(|roll| roll > 0));
    }
}
