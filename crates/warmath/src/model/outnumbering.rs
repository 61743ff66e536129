//! The world's head-count rule. The game applies it, and the commentary tells it.

/// The lead in heads that overwhelms, unless `hordes.overwhelm` is given.
pub(crate) const USUAL_OVERWHELM: Option<u32> = Some(2);

/// Who of the smaller side dies before any duel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Outnumbered {
    Nobody,
    Weakest,
    All,
}

impl Outnumbered {
    pub fn of(heads: [u32; 2], overwhelm: Option<u32>) -> Self {
        match (heads[0].abs_diff(heads[1]), overwhelm) {
            (0, _) | (_, None) => Self::Nobody,
            (lead, Some(enough)) if lead >= enough => Self::All,
            _ => Self::Weakest,
        }
    }
}
