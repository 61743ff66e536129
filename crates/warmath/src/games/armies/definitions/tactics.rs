//! A unit's `stance` and `targets`, which count on a map.

use std::sync::Arc;

use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Shape, Value, validate};
use crate::program::Stance;
use crate::rules::{Base, Expr, Field, Pick, Scope, Target, Ties, Vocabulary};

const STANCES: [&str; 3] = ["advance", "hold", "keep_away"];

pub(crate) fn stance_word(stance: Stance) -> &'static str {
    STANCES[stance as usize]
}

pub(super) fn read_stance(entry: &Entry, findings: &mut Findings) -> Stance {
    let mut node = entry.node.clone();
    validate(&mut node, &entry.key, &Shape::Either(&[Shape::Off, Shape::Choice(&STANCES)]), findings);
    let is_named = |&stance: &Stance| node.as_text() == Some(stance_word(stance));
    [Stance::Hold, Stance::KeepAway].into_iter().find(is_named).unwrap_or_default()
}

/// Which of the enemies in its reach a unit strikes.
#[derive(Debug, Clone)]
pub(crate) struct Targets {
    pub text: Arc<str>,
    pick: Arc<Pick>,
}

impl PartialEq for Targets {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Targets {
    pub fn usual() -> Self {
        let health = Expr::Field(Target::of(Base::Candidate), Field::Health);
        Self { text: "lowest health".into(), pick: Arc::new(Pick { keys: vec![health], ties: Ties::First }) }
    }

    pub(super) fn read(
        entry: &Entry,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Result<Option<Self>, Diagnostic> {
        let node = &entry.node;
        match &node.value {
            Value::Text(text) => {
                let pick =
                    Scope::of_candidate(vocabulary, findings, |scope| Pick::parse(text, &node.place, scope))?;
                Ok(Some(Self { text: text.trim().into(), pick: Arc::new(pick) }))
            }
            Value::Null | Value::Faulty => Ok(None),
            _ => {
                let help = "give a pick, such as `lowest distance` or `random`";
                Err(node.place.error(format!("`{}` cannot be {}", entry.key, node.describe()), help))
            }
        }
    }

    /// Unless ties are drawn, they go by reading order, as does a plain `first`.
    pub(super) fn pick(&self, draws_ties: bool) -> Pick {
        let is_drawn = draws_ties && self.pick.ties == Ties::First && !self.pick.keys.is_empty();
        Pick { keys: self.pick.keys.clone(), ties: if is_drawn { Ties::Random } else { self.pick.ties } }
    }
}
