//! Tells watchers who is in the club before the first round.

use std::sync::Arc;

use super::Club;
use super::fighter::Defender;
use super::state::State;
use crate::model::{Event, Name, Observer, Side, Stat};

impl Club {
    pub(super) fn introduce<O: Observer>(&self, state: &State, observer: &mut O) {
        if !O::IS_WATCHING {
            return;
        }
        let names = ["attack", "recovery"].map(Name::from);
        let attacks = self.attacks.iter().map(|attack| &attack.dice).map(|attack| Stat {
            dice: attack.fixed().is_none().then(|| attack.to_string().as_str().into()),
            ..Stat::flat(&names[0], attack.fixed().unwrap_or(0))
        });
        let attacks: Vec<Stat> = attacks.collect();
        let mut join = |unit, side, class: usize, attack: usize, health: i32, recovery: i32| {
            let stats = Arc::from([attacks[attack].clone(), Stat::flat(&names[1], recovery)]);
            let (name, health) = (self.classes[class].name.clone(), health.into());
            observer.see(|| Event::Joined {
                unit,
                side: Some(side),
                name,
                health,
                full_health: health,
                stats,
                at: None,
            });
        };
        for (id, attacker) in (0..).zip(self.attackers.iter()) {
            join(
                id,
                Side::A,
                attacker.class as usize,
                attacker.attack as usize,
                attacker.health,
                attacker.recovery,
            );
        }
        for (class, &Defender { body, .. }) in state.posts.iter().enumerate() {
            (body.id..body.id + self.defenders_a_class)
                .for_each(|id| join(id, Side::B, class, class, body.health, body.recovery));
        }
        state.posts.iter().for_each(|post| observer.see(|| Event::Posted { unit: post.body.id }));
    }
}
