//! A quicker way to the result of a small column battle whose abilities are all the library's, or exact
//! copies of them under any name. The general engine spends most of its time asking who listens to what;
//! here each ability is a field, and each question one test. A test holds the two equal.

mod melee;

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use self::melee::Melee;
use super::battle::State;
use super::{Matchup, Mode};
use crate::diagnostic::{Findings, Source};
use crate::dice::Dice;
use crate::document::parse_toml;
use crate::engine::{BattleFault, Game, Side, Summary};
use crate::random::battle_seed;
use crate::rules::{ATTACK, DEFENSE, FULL_HEALTH, STYLE, Style, definition};

/// A side's units are the bits of one word.
const LONGEST_LINE: usize = u32::BITS as usize;
const MOST_STRIKES: i64 = 8;

/// A unit as it starts. Each ability is its number, and 0 if the unit lacks it.
#[derive(Debug, Clone, Default)]
struct Card {
    health: i64,
    full_health: i64,
    is_armed: bool,
    attack: i64,
    dice: Option<Dice>,
    defense: i64,
    vampirism: i64,
    splash: i64,
    heal_power: i64,
    dodge: i64,
    barrier: i64,
    crit: i64,
    cleave: i64,
    execute: i64,
    poison: i64,
    stun: i64,
    enrage: i64,
    thorns: i64,
    first_strike: i64,
    regeneration: i64,
    range: i64,
    strikes: i64,
    aura: i64,
    taunt: i64,
    reborn: i64,
}

impl Card {
    /// The field for one of the library's abilities.
    fn field(&mut self, ability: &str) -> Option<&mut i64> {
        macro_rules! by_name {
            ($($field:ident)*) => { match ability { $(stringify!($field) => Some(&mut self.$field),)* _ => None } };
        }
        by_name!(vampirism splash heal_power dodge barrier crit cleave execute poison stun enrage thorns first_strike
            regeneration range strikes aura taunt reborn)
    }
}

#[derive(Debug)]
pub(super) struct Stock {
    /// By side, front first.
    cards: [Vec<Card>; 2],
    round_limit: u64,
}

/// The name of the built-in ability that has this definition.
fn original(written: &str) -> Option<&'static str> {
    static LIBRARY: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let rules = parse_toml(
            Source::built_in("rules", include_str!("../../../rules/armies.toml")),
            &mut Findings::default(),
        );
        let rules = rules.expect("the built-in rules are TOML");
        rules.section("abilities").map(|entry| (entry.key.clone(), definition(&entry.node))).collect()
    });
    LIBRARY.iter().find(|(_, known)| known == written).map(|(name, _)| name.as_str())
}

impl Stock {
    /// `None` if the battle needs the general engine.
    pub fn of(game: &Matchup) -> Option<Self> {
        let fits = game.sizes.iter().all(|size| (1..=LONGEST_LINE as u64).contains(size));
        if !fits || game.mode == Mode::Straight || game.rounds == Some(0) {
            return None;
        }
        let mut in_play: Vec<(&str, usize)> = Vec::new();
        for ability in game.hooks.all.iter().map(|hook| &game.rules.abilities[hook.ability]) {
            let name =
                original(&ability.definition).filter(|name| in_play.iter().all(|known| known.0 != *name))?;
            // These two are what `poison` and `stun` grant, by name. No unit may start with them.
            let is_granted = ["poisoned", "stunned"].contains(&&*ability.name);
            if is_granted
                && (ability.name != name
                    || game.profiles.iter().any(|profile| profile.row[ability.column] != 0))
            {
                return None;
            }
            in_play.extend((!is_granted).then_some((name, ability.column)));
        }
        let mut cards = [Vec::new(), Vec::new()];
        for (side, lineup) in Side::BOTH.into_iter().zip(&game.lineups) {
            for run in &lineup.runs {
                let profile = &lineup.profiles[run.profile as usize];
                let [full_health, attack, defense] =
                    [FULL_HEALTH, ATTACK, DEFENSE].map(|column| profile.row[column].into());
                let (health, is_armed, dice) =
                    (profile.health.into(), profile.row[STYLE] != Style::NEVER, profile.dice.clone());
                let mut card =
                    Card { health, full_health, is_armed, attack, dice, defense, ..Card::default() };
                for &(name, column) in &in_play {
                    *card.field(name)? = profile.row[column].into();
                }
                if card.strikes > MOST_STRIKES
                    || game.rules.units[profile.recruit.unit_type].formation.is_some()
                {
                    return None;
                }
                cards[side].extend(std::iter::repeat_n(card, run.count as usize));
            }
        }
        Some(Self { cards, round_limit: game.rounds.unwrap_or(game.backstop) })
    }

    pub fn play_many(
        &self,
        game: &Matchup,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl FnMut(u64, &Summary),
    ) -> Result<(), BattleFault> {
        let mut melee = Melee::new(self);
        for battle in battles {
            match melee.play(battle_seed(seed, battle)) {
                Some(summary) => report(battle, &summary),
                None => game.play_each(state, seed, battle..battle + 1, stop, report)?,
            }
        }
        Ok(())
    }
}
