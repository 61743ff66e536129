//! The conclusion of `odds`.

use std::fmt;

use super::Odds;
use crate::lab::aim::{Yardstick, mean};
use crate::lab::answer::NOTHING_KNOWN;
use crate::lab::{Basis, Estimate, Outcomes};
use crate::model::Side;
use crate::text::{capitalised, counted, percent};

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_figures() {
            return f.write_str(NOTHING_KNOWN);
        }
        if let Some(measured) = self.measure_aimed_at() {
            let yardstick = Yardstick(self.aim.as_ref());
            let write = |figure| if measured.is_chance { self.chance(figure) } else { mean(figure) };
            let subject = capitalised(&yardstick.phrase(self.game));
            return write!(
                f,
                "{subject} is {}{}.",
                write(measured.mean.value),
                self.how_sure(&measured.mean, write)
            );
        }
        let (Some(side), Some(casualties)) = (self.volley, &self.casualties) else {
            return self.write_winner(f);
        };
        let kills = &casualties[side].kills;
        let targets = casualties[side.other()].started;
        let subject = capitalised(&self.game.side_phrase(side));
        let all = kills.at_least(targets);
        if targets == 1 {
            let how_sure = self.how_sure(&all, |share| self.chance(share));
            return write!(f, "{subject} kills its target {} of the time{how_sure}.", self.chance(all.value));
        }
        write!(
            f,
            "{subject} kills {} of {} on average{}. It kills them all {} of the time.",
            mean(kills.mean.value),
            counted(targets, "unit"),
            self.how_sure(&kills.mean, mean),
            self.chance(all.value)
        )
    }
}

impl Odds {
    fn chance(&self, share: f64) -> String {
        percent(share, if self.method == Basis::Exact { 2 } else { 1 })
    }

    /// Words to follow a figure.
    fn how_sure(&self, figure: &Estimate, write: impl Fn(f64) -> String) -> String {
        let battles = counted(self.runs, "battle");
        match self.method {
            Basis::Exact => ", exactly".to_owned(),
            Basis::Sampled => {
                format!(" (95% sure: {} to {}, from {battles})", write(figure.low), write(figure.high))
            }
        }
    }

    fn write_winner(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcomes { sides, draw, .. } = &self.outcomes;
        let favourite = if sides[1].p > sides[0].p { Side::B } else { Side::A };
        let is_drawn = draw.p > sides[favourite].p;
        let (subject, outcome) = if is_drawn {
            ("It is a draw".to_owned(), draw)
        } else {
            (self.game.wins(favourite), &sides[favourite])
        };
        if self.method == Basis::Exact && self.runs == 1 {
            return write!(f, "{subject} every time: this battle has no chance in it.");
        }
        let how_sure = self.how_sure(&outcome.estimate(), |share| self.chance(share));
        write!(f, "{subject} {} of the time{how_sure}.", self.chance(outcome.p))?;
        let is_close = self.score.low <= 0.5 && self.score.high >= 0.5;
        f.write_str(match sides.map(|side| side.p > 0.0) {
            _ if self.method == Basis::Exact => "",
            [false, false] => " Neither side was seen to win.",
            [true, true] if is_close && !is_drawn => " That cannot be told apart from an even match.",
            _ => "",
        })
    }
}
