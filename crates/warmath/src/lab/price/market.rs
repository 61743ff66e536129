//! Finds the metagame at a price list: the mix among a few armies, then the best replies to it, and so on.

use super::Soundness;
use super::logit::logit_mix;
use super::pairings::{ArmyId, Pairings};
use crate::input::diagnostic::Error;
use crate::lab::bouts::Arena;
use crate::lab::search::{Army, Space};
use crate::random::Stream;

/// With more armies than this, new ones are bred from the best, and not all are tried.
const MOST_LISTED: usize = 60_000;
const MOST_IN_MIX: usize = 60;
const NEWCOMERS: usize = 8;
/// A reply that scores this much would be played now and then.
const WORTH_A_PLACE: f64 = 0.475;
/// Below this, it does not matter just how bad an army is.
const HOPELESS: f64 = 0.4;
/// The heats in which replies are sought: how many opponents each army meets, and how many go on for each unit.
const HEATS: [(u32, usize); 4] = [(3, 10), (9, 6), (27, 3), (81, 2)];

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Care {
    /// How many of the armies that have been tried before are tried again.
    retried: usize,
    /// How many new ones are bred in each pass.
    bred: usize,
    passes: usize,
    /// The search goes on while a reply scores this much.
    gain: f64,
    /// The battles in each seat behind a final score, as a share of the lab's.
    share: f64,
}

impl Care {
    pub const QUICK: Self = Self { retried: 400, bred: 300, passes: 6, gain: 0.53, share: 0.008 };
    pub const CLOSE: Self = Self { retried: 2_500, bred: 1_000, passes: 10, gain: 0.515, share: 0.025 };
    pub const FINAL: Self = Self { retried: usize::MAX, bred: 2_000, passes: 16, gain: 0.515, share: 0.05 };
}

/// The metagame at one price list.
#[derive(Clone, Default)]
pub(super) struct Survey {
    /// The most played first.
    pub mix: Vec<(ArmyId, f64)>,
    /// By choice.
    pub units: Vec<Soundness>,
}

pub(super) struct Market<'a> {
    arena: &'a Arena<'a>,
    /// With the prices at hand.
    pub space: Space<'a>,
    pub pairings: Pairings,
    /// By army: its recent scores against the mixes of other price lists.
    reputations: Vec<Option<f64>>,
    /// Those that were in the last mix.
    favourites: Vec<ArmyId>,
    pub is_exhaustive: bool,
    runs: u64,
    stream: Stream,
}

impl<'a> Market<'a> {
    /// `runs` are the most that the lab plays for one answer.
    pub fn new(arena: &'a Arena<'a>, seed: u64, runs: u64) -> Result<Self, Error> {
        let everything = arena.space.enumerate(MOST_LISTED);
        let mut market = Self {
            arena,
            space: arena.space.clone(),
            pairings: Pairings::new(arena.space.may_involve_chance(None)?, seed),
            reputations: Vec::new(),
            favourites: Vec::new(),
            is_exhaustive: everything.is_some(),
            runs,
            stream: Stream::new(seed, 4),
        };
        let lone = || (0..arena.space.choices() as u16).map(|unit| Army::from([unit])).collect();
        everything.unwrap_or_else(lone).into_iter().for_each(|army| market.list(army));
        Ok(market)
    }

    /// It still knows which armies are worth a look, and plays all their battles anew.
    pub fn forget_battles(&mut self, seed: u64) {
        self.pairings.forget_battles(seed);
    }

    fn list(&mut self, army: Army) {
        self.pairings.armies.insert(army);
        self.reputations.resize(self.pairings.armies.len(), None);
    }

    fn is_affordable(&self, id: ArmyId) -> bool {
        self.space.can_pay_for(self.pairings.army(id))
    }

    /// Some unit costs no more than the budget.
    pub fn survey(&mut self, costs: &[u64], care: Care) -> Result<Survey, Error> {
        self.space.new_costs(costs);
        let battles = (self.runs as f64 * care.share).clamp(30.0, 1e6) as u32;
        let mut core: Vec<ArmyId> =
            self.favourites.iter().copied().filter(|&id| self.is_affordable(id)).collect();
        if core.len() < NEWCOMERS {
            self.breed(&[], care.bred);
            let field = self.field(NEWCOMERS, &core);
            let strangers = field.iter().step_by(field.len().div_ceil(NEWCOMERS).max(1));
            core.extend(strangers.filter(|id| !self.favourites.contains(id)));
        }
        let mut mix = self.solve(&core, battles)?;
        let mut ranked: Vec<(ArmyId, f64)> = Vec::new();
        // A wide look is costly, so one is taken only of a mix that narrow ones cannot beat.
        let mut look = Care::QUICK;
        for pass in 1..=care.passes {
            let parents: Vec<ArmyId> =
                self.leaders(&ranked, 12, 1).chain(&mix).map(|entry| entry.0).collect();
            self.breed(&parents, look.bred);
            core = mix.iter().map(|member| member.0).collect();
            ranked = self.heats(self.field(look.retried, &core), &mix, battles)?;
            let replies = ranked.iter().filter(|reply| reply.1 >= WORTH_A_PLACE && !core.contains(&reply.0));
            let replies: Vec<(ArmyId, f64)> = replies.take(NEWCOMERS).copied().collect();
            let is_unbeaten = replies.first().is_none_or(|best| best.1 < care.gain);
            if !replies.is_empty() {
                core.extend(replies.iter().map(|reply| reply.0));
                mix = self.solve(&core, battles)?;
            }
            if is_unbeaten && look.retried == care.retried {
                break;
            }
            look = if is_unbeaten || pass + 2 == care.passes { care } else { Care::QUICK };
        }
        self.favourites = mix.iter().map(|member| member.0).collect();
        let mut finalists: Vec<ArmyId> = self.leaders(&ranked, 0, 2).map(|entry| entry.0).collect();
        finalists.extend(self.favourites.iter().filter(|id| !finalists.contains(id)).collect::<Vec<_>>());
        let rough = self.scores(&finalists, &mix, battles.min(HEATS[3].0))?;
        let (close, mut scores): (Vec<_>, Vec<_>) = rough.into_iter().partition(|entry| entry.1 >= HOPELESS);
        scores.extend(self.scores(&close.iter().map(|entry| entry.0).collect::<Vec<_>>(), &mix, battles)?);
        let units =
            (0..self.space.choices() as u16).map(|unit| self.soundness(unit, &scores, &mix)).collect();
        Ok(Survey { mix, units })
    }

    fn soundness(&self, unit: u16, scores: &[(ArmyId, f64)], mix: &[(ArmyId, f64)]) -> Soundness {
        let holds = |entry: &&(ArmyId, f64)| self.pairings.army(entry.0).contains(&unit);
        let best = |is_held| {
            scores.iter().filter(|entry| holds(entry) == is_held).map(|entry| entry.1).fold(0.0, f64::max)
        };
        let share = mix.iter().filter(holds).fold(0.0, |sum, member| sum + member.1);
        Soundness { with_it: best(true), without_it: best(false), share: share.min(1.0) }
    }

    /// The mix among some armies, less those that it hardly plays. The more a pairing counts, the more it is played.
    fn solve(&mut self, core: &[ArmyId], battles: u32) -> Result<Vec<(ArmyId, f64)>, Error> {
        let mut weights = vec![0.0_f64; core.len()];
        for _ in 0..3 {
            let pairs = (0..core.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
            let wanted = |pair: [usize; 2]| {
                let weight = weights[pair[0]].max(weights[pair[1]]);
                (pair.map(|at| core[at]), ((weight * f64::from(battles)) as u32).max(4))
            };
            let before = self.pairings.work;
            self.pairings.play(self.arena, pairs.map(wanted))?;
            if self.pairings.work == before && weights.iter().any(|&weight| weight > 0.0) {
                break;
            }
            let row = |&army: &ArmyId| core.iter().map(|&other| self.pairings.score(army, other)).collect();
            weights = logit_mix(&core.iter().map(row).collect::<Vec<_>>());
        }
        let mut mix: Vec<(ArmyId, f64)> =
            core.iter().copied().zip(weights).filter(|member| member.1 > 1e-6).collect();
        mix.sort_by(|left, right| right.1.total_cmp(&left.1));
        mix.truncate(MOST_IN_MIX);
        Ok(mix)
    }

    /// Who is worth a look: the `core`, those never tried, and so many of the others.
    fn field(&self, retried: usize, core: &[ArmyId]) -> Vec<ArmyId> {
        let mut field = core.to_vec();
        let mut known = Vec::new();
        for (id, reputation) in
            (0..).zip(&self.reputations).filter(|(id, _)| self.is_affordable(*id) && !core.contains(id))
        {
            match reputation {
                Some(score) => known.push((id, *score)),
                None => field.push(id),
            }
        }
        known.sort_by(|left, right| right.1.total_cmp(&left.1));
        field.extend(self.leaders(&known, retried, (retried / 16).max(1)).map(|entry| entry.0));
        field
    }

    /// Of a ranking: the first few, and the first few with and without each unit.
    fn leaders<'r>(
        &self,
        ranked: &'r [(ArmyId, f64)],
        overall: usize,
        each: usize,
    ) -> impl Iterator<Item = &'r (ArmyId, f64)> {
        let mut with = vec![0; self.space.choices()];
        (0..).zip(ranked).filter_map(move |(place, entry)| {
            let army = self.pairings.army(entry.0);
            let mut leads = place < overall;
            for (unit, with) in (0..).zip(&mut with) {
                let is_held = army.contains(&unit);
                leads |= (if is_held { *with } else { place - *with }) < each;
                *with += usize::from(is_held);
            }
            leads.then_some(entry)
        })
    }

    /// The leaders against a mix, best first. The others drop out after a few battles.
    fn heats(
        &mut self,
        mut field: Vec<ArmyId>,
        mix: &[(ArmyId, f64)],
        battles: u32,
    ) -> Result<Vec<(ArmyId, f64)>, Error> {
        for (opponents, each) in HEATS {
            let ranked = self.scores(&field, mix, opponents.min(battles))?;
            // A longer heat says more.
            let trust = f64::from(opponents) / f64::from(opponents + 9);
            for &(id, score) in &ranked {
                let known = self.reputations[id as usize].get_or_insert(score);
                *known += trust * (score - *known);
            }
            field = self
                .leaders(&ranked, (ranked.len() / 4).max(2 * NEWCOMERS), each)
                .map(|entry| entry.0)
                .collect();
        }
        self.scores(&field, mix, battles.min(3 * HEATS[3].0))
    }

    /// Best first. Each meets so many opponents, which are spread evenly over the mix.
    fn scores(
        &mut self,
        armies: &[ArmyId],
        mix: &[(ArmyId, f64)],
        opponents: u32,
    ) -> Result<Vec<(ArmyId, f64)>, Error> {
        let (mut weight_so_far, mut met) = (0.0, 0);
        let mut meetings = Vec::new();
        for &(id, weight) in mix {
            weight_so_far += weight;
            let times = (weight_so_far * f64::from(opponents)).round() as u32 - met;
            met += times;
            meetings.extend((times > 0).then_some((id, times)));
        }
        let wanted = armies
            .iter()
            .flat_map(|&army| meetings.iter().map(move |&(other, times)| ([army, other], times)));
        self.pairings.play(self.arena, wanted)?;
        let score = |&army: &ArmyId| {
            let points =
                meetings.iter().map(|&(other, times)| f64::from(times) * self.pairings.score(army, other));
            (army, points.sum::<f64>() / f64::from(met))
        };
        let mut ranked: Vec<(ArmyId, f64)> = armies.iter().map(score).collect();
        ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
        Ok(ranked)
    }

    /// Lists variations of some armies, and a few strangers.
    fn breed(&mut self, parents: &[ArmyId], count: usize) {
        for child in 0..if self.is_exhaustive { 0 } else { count } {
            let parent = match parents.len() {
                known @ 1.. if child % 8 > 0 => {
                    self.pairings.army(parents[self.stream.below(known as u32) as usize]).to_vec()
                }
                _ => Vec::new(),
            };
            let child = self.space.mutate(parent, &mut self.stream);
            self.list(child);
        }
    }
}
