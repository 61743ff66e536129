//! The abilities in play in one battle, as bits. One that nobody in it can have costs nothing.

use std::sync::Arc;

use super::doze::Doze;
use super::muster::Profile;
use super::rules::Rules;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::rules::{Ability, Action, Base, Column, Target, Trigger};

/// A set of hooks. Lower bits fire first.
pub(super) type Mask = u128;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

#[derive(Debug, Clone)]
pub(super) struct Hook {
    /// Its position in the rules.
    pub ability: usize,
    pub doze: Option<Doze>,
    /// Whether every holder that is offered an event is sure to pass `by` and `to`.
    pub hears_all: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Hooks {
    pub all: Vec<Hook>,
    /// By trigger.
    pub on: [Mask; Trigger::ALL.len()],
    /// Those that only the source of an event can fire.
    pub by_self: Mask,
    /// Those that only its victim can.
    pub to_self: Mask,
    /// Those that anybody might.
    pub listening: Mask,
    /// Those that may be granted for some turns.
    pub leased: Mask,
    pub dozing: Mask,
    /// The dozing ones that wake by moving up.
    pub far_reaching: Mask,
    /// Those whose holders are ever looked for.
    pub sought: Mask,
    /// Those that an `always` ability can switch on, which every unit is therefore taken to hold.
    pub lent: Mask,
    /// By column: the bit of that ability.
    pub of_column: Vec<Mask>,
    /// By column: the `always` abilities that change it.
    pub boosting: Vec<Mask>,
}

impl Hooks {
    /// Follows grants and summons to everything that can come into play, and adds the summoned to `profiles`.
    pub fn gather(
        rules: &Rules,
        profiles: &mut Vec<Arc<Profile>>,
        summoning_starts: &mut [Option<u32>],
    ) -> Result<Self, Diagnostic> {
        let mut is_held = vec![false; rules.vocabulary.len()];
        let mut in_play = vec![false; rules.abilities.len()];
        let mut noted = 0;
        loop {
            for profile in &profiles[noted..] {
                is_held.iter_mut().zip(&profile.row).for_each(|(held, &value)| *held |= value != 0);
            }
            noted = profiles.len();
            let is_new = |&index: &usize| !in_play[index] && is_held[rules.abilities[index].column];
            let Some(index) = (0..in_play.len()).find(is_new) else { break };
            in_play[index] = true;
            for effect in &rules.abilities[index].effects {
                effect.columns().into_iter().for_each(|column| is_held[column] = true);
                if let Action::Summon(summoning) = effect.action {
                    summoning_starts[summoning] = Some(profiles.len() as u32);
                    profiles.extend_from_slice(&rules.summonings[summoning].profiles);
                }
            }
        }
        let playing: Vec<usize> = (0..in_play.len()).filter(|&index| in_play[index]).collect();
        if playing.len() > limits::ABILITIES_IN_BATTLE {
            let message = format!(
                "this battle is past the limit of {} different abilities",
                limits::ABILITIES_IN_BATTLE
            );
            return Err(Diagnostic::error(message, "field fewer kinds of unit"));
        }
        Ok(Self::of(rules, &playing))
    }

    fn of(rules: &Rules, playing: &[usize]) -> Self {
        let by_column = vec![0; rules.vocabulary.len()];
        let mut hooks = Self { of_column: by_column.clone(), boosting: by_column, ..Self::default() };
        for (position, &index) in playing.iter().enumerate() {
            let (ability, bit) = (&rules.abilities[index], 1 << position);
            hooks.on[ability.trigger as usize] |= bit;
            hooks.of_column[ability.column] = bit;
            *match (ability.by, ability.to) {
                (Target::HOLDER, _) => &mut hooks.by_self,
                (_, Target::HOLDER) => &mut hooks.to_self,
                _ => &mut hooks.listening,
            } |= bit;
            if ability.trigger == Trigger::Always {
                ability
                    .effects
                    .iter()
                    .flat_map(|effect| effect.columns())
                    .for_each(|column| hooks.boosting[column] |= bit);
            }
        }
        let leases = playing.iter().flat_map(|&index| &rules.abilities[index].effects);
        for effect in leases.filter(|effect| matches!(effect.action, Action::Grant { turns: Some(_), .. })) {
            hooks.leased |= hooks.union(effect.columns());
        }
        hooks.lent = hooks.union((0..hooks.boosting.len()).filter(|&column| hooks.boosting[column] != 0));
        let personal = [Trigger::Start, Trigger::Turn, Trigger::End, Trigger::Always];
        hooks.sought = personal
            .iter()
            .fold(hooks.listening | hooks.leased, |mask, &trigger| mask | hooks.on[trigger as usize]);
        for (position, &ability) in playing.iter().enumerate() {
            let may_doze = (hooks.sought & !hooks.leased & !hooks.lent) >> position & 1 == 1;
            let doze = Doze::of(&rules.abilities[ability]).filter(|_| may_doze);
            hooks.dozing |= Mask::from(doze.is_some()) << position;
            hooks.far_reaching |= Mask::from(doze == Some(Doze::WhileFarBack)) << position;
            hooks.all.push(Hook { ability, doze, hears_all: hears_all(&rules.abilities[ability]) });
        }
        hooks
    }

    fn union(&self, columns: impl IntoIterator<Item = Column>) -> Mask {
        columns.into_iter().fold(0, |mask, column| mask | self.of_column[column])
    }

    pub fn mask_of(&self, row: &[i32]) -> Mask {
        self.lent | self.union((0..self.of_column.len()).filter(|&column| row[column] != 0))
    }
}

fn hears_all(ability: &Ability) -> bool {
    let is_whole = |target: Target| {
        matches!(target.base, Base::Holder | Base::Army | Base::Enemies) && target.step.is_none()
    };
    let (anyone, sides) = (|target: Target| target.base == Base::Everyone, [ability.by, ability.to]);
    sides.into_iter().any(anyone) && sides.into_iter().all(|target| anyone(target) || is_whole(target))
}
