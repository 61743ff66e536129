//! The two kinds of fighter, behind the one face that a bout sees.

use crate::model::Side;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Body {
    pub id: u32,
    pub health: i32,
    pub full_health: i32,
    /// 0 once he has expired.
    pub recovery: i32,
}

impl Body {
    /// Returns what was regained.
    #[inline]
    pub fn recover(&mut self) -> i32 {
        let before = self.health;
        self.health = (before + self.recovery).min(self.full_health);
        self.health - before
    }
}

pub(super) trait Fighter {
    fn side(&self) -> Side;

    fn body(&mut self) -> &mut Body;
}

/// The attacker in the ring. He brings his own attack.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Challenger {
    pub body: Body,
    pub challenged: u32,
    /// A position in the club's attacks.
    pub attack: u32,
    /// A new low is progress.
    pub lowest_health: i32,
}

impl Fighter for Challenger {
    fn side(&self) -> Side {
        Side::A
    }

    fn body(&mut self) -> &mut Body {
        &mut self.body
    }
}

/// The man on post for a class. He fights with its weapons. At 0 health, the class is extinct.
#[derive(Debug, Clone, Copy)]
pub(super) struct Defender {
    pub body: Body,
    /// With less health, he looks for relief.
    pub weak_below: i32,
    /// The body is as it was after so many rounds. Outside the ring he only recovers, which can be made up for.
    pub rests: u64,
}

impl Defender {
    /// As he is after so many rounds.
    #[inline(always)]
    pub fn rested(self, rests: u64) -> Self {
        let regained = i64::from(self.body.recovery) * (rests - self.rests) as i64;
        let health = (i64::from(self.body.health) + regained).min(self.body.full_health.into()) as i32;
        Self { body: Body { health, ..self.body }, rests, ..self }
    }
}

impl Fighter for Defender {
    fn side(&self) -> Side {
        Side::B
    }

    fn body(&mut self) -> &mut Body {
        &mut self.body
    }
}
