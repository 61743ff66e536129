//! Words that name units.

use super::parse::word;
use super::{Expr, Pick};
use crate::input::cursor::{Cursor, Slip};
use crate::input::diagnostic::{Diagnostic, Place};
use crate::text::suggest;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Base {
    /// The unit that has the ability.
    Holder,
    Source,
    Victim,
    /// The unit that an effect is being tested on or applied to.
    Candidate,
    Allies,
    Army,
    Enemies,
    Everyone,
}

pub(super) const BASES: [(&str, Base); 8] = [
    ("self", Base::Holder),
    ("source", Base::Source),
    ("victim", Base::Victim),
    ("allies", Base::Allies),
    ("army", Base::Army),
    ("enemies", Base::Enemies),
    ("everyone", Base::Everyone),
    ("target", Base::Candidate),
];

/// From one unit, a step leads to its neighbours. In a group, it keeps all those in that direction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Ahead,
    Behind,
    Adjacent,
}

pub(super) const STEPS: [(&str, Step); 3] =
    [("ahead", Step::Ahead), ("behind", Step::Behind), ("adjacent", Step::Adjacent)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub base: Base,
    pub step: Option<Step>,
    /// How many times the step is taken, as in `victim.behind.behind`.
    pub distance: u8,
}

impl Target {
    pub const HOLDER: Self = Self::of(Base::Holder);

    pub const fn of(base: Base) -> Self {
        Self { base, step: None, distance: 0 }
    }

    pub fn is_group(self) -> bool {
        matches!(self.base, Base::Allies | Base::Army | Base::Enemies | Base::Everyone)
    }

    pub fn is_single(self) -> bool {
        !self.is_group() && self.step != Some(Step::Adjacent)
    }

    /// Takes a target and its steps, and leaves any `.stat` after them.
    pub(super) fn take(cursor: &mut Cursor, has_candidate: bool) -> Result<Self, Slip> {
        let (name, span) = word(cursor);
        let known = &BASES[..BASES.len() - usize::from(!has_candidate)];
        let Some(&(_, base)) = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let help = suggest(name, known.iter().map(|(name, _)| *name));
            return Err(Slip::new(span, format!("unknown target `{name}`"), help));
        };
        let mut target = Self::of(base);
        loop {
            let mut ahead = *cursor;
            let (name, span) = if ahead.eat(".") { word(&mut ahead) } else { return Ok(target) };
            let Some(&(_, step)) = STEPS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
                return Ok(target);
            };
            let repeats = target.step == Some(step) && target.is_single();
            if base == Base::Everyone || (target.step.is_some() && !repeats) {
                let help =
                    "only `.ahead` or `.behind` can be repeated, from one unit; use `where` for the rest";
                return Err(Slip::new(span, format!("`.{name}` cannot follow here"), help));
            }
            target = Self { base, step: Some(step), distance: target.distance.saturating_add(1) };
            *cursor = ahead;
        }
    }

    pub(super) fn parse(text: &str, place: &Place, has_candidate: bool) -> Result<Self, Diagnostic> {
        let parse = || {
            let mut cursor = Cursor::on_formula(text)?;
            let target = Self::take(&mut cursor, has_candidate)?;
            if cursor.eat(".") {
                let (name, span) = word(&mut cursor);
                let help = suggest(name, STEPS.map(|(name, _)| name));
                return Err(Slip::new(span, format!("unknown step `{name}` in a target"), help));
            }
            match cursor.peek() {
                Some(_) => Err(cursor.expected("the end of the target", "narrow it with `where` or `pick`")),
                None => Ok(target),
            }
        };
        parse().map_err(|slip| place.locate(text, slip))
    }
}

/// The side that a target's units are on, as the holder sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Allegiance {
    Own,
    Enemy,
    Either,
}

impl Allegiance {
    pub fn of(target: Target) -> Self {
        match target.base {
            Base::Holder | Base::Allies | Base::Army => Self::Own,
            Base::Enemies => Self::Enemy,
            Base::Source | Base::Victim | Base::Candidate | Base::Everyone => Self::Either,
        }
    }

    #[inline(always)]
    pub fn admits(self, is_own_side: bool) -> bool {
        self != if is_own_side { Self::Enemy } else { Self::Own }
    }
}

/// The units that an effect is applied to.
#[derive(Debug, Clone)]
pub(crate) struct Selector {
    pub target: Target,
    pub filter: Option<Expr>,
    /// How to choose, and how many.
    pub pick: Option<(Pick, Expr)>,
}

impl Selector {
    pub fn is_plain(&self) -> bool {
        self.filter.is_none() && self.pick.is_none()
    }
}
