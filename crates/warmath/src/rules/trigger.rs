//! The events that set abilities off.

/// The words of `on`.
pub(crate) const TRIGGERS: [&str; 14] = [
    "start", "duel", "turn", "aim", "strike", "damage", "hurt", "hit", "heal", "summon", "death", "end",
    "always", "aura",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Start,
    Duel,
    Turn,
    Aim,
    Strike,
    Damage,
    Hurt,
    Hit,
    Heal,
    Summon,
    Death,
    End,
    Always,
    Aura,
    /// The `do` of a phase, which no ability can name.
    Act,
}

impl Trigger {
    /// In the order of `TRIGGERS`, and then the one without a word.
    pub const ALL: [Self; TRIGGERS.len() + 1] = {
        use Trigger::*;
        [Start, Duel, Turn, Aim, Strike, Damage, Hurt, Hit, Heal, Summon, Death, End, Always, Aura, Act]
    };

    pub(super) fn named(word: &str) -> Option<Self> {
        TRIGGERS.iter().position(|known| *known == word).map(|position| Self::ALL[position])
    }

    /// As `on` has it.
    pub fn word(self) -> &'static str {
        TRIGGERS.get(self as usize).unwrap_or(&"phase")
    }

    /// What the event's `amount` is, if it has one.
    pub fn amount(self) -> Option<&'static str> {
        match self {
            Self::Duel => Some("initiative"),
            Self::Turn => Some("strikes"),
            Self::Strike => Some("attack"),
            Self::Damage | Self::Hurt | Self::Hit => Some("damage"),
            Self::Heal => Some("healing"),
            _ => None,
        }
    }

    /// Whether each unit has this event for itself, so that `by` defaults to `self`.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Start | Self::Duel | Self::Turn | Self::End) || self.is_bonus()
    }

    /// Whether it is no event at all, but a change to stats that holds for a while.
    pub fn is_bonus(self) -> bool {
        matches!(self, Self::Always | Self::Aura)
    }
}
