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

    /// A position in the club's attacks.
    fn attack(&self) -> usize;

    fn body(&mut self) -> &mut Body;
}

/// The attacker in the ring. He brings his own attack.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Challenger {
    pub body: Body,
    pub challenged: usize,
    pub attack: usize,
}

impl Fighter for Challenger {
    fn side(&self) -> Side {
        Side::A
    }

    fn attack(&self) -> usize {
        self.attack
    }

    fn body(&mut self) -> &mut Body {
        &mut self.body
    }
}

/// The man on post for a class. He fights with its weapons. At 0 health, the class is extinct.
#[derive(Debug, Clone, Copy)]
pub(super) struct Defender {
    pub body: Body,
    pub class: usize,
}

impl Fighter for Defender {
    fn side(&self) -> Side {
        Side::B
    }

    fn attack(&self) -> usize {
        self.class
    }

    fn body(&mut self) -> &mut Body {
        &mut self.body
    }
}
