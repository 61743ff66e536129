//! Who of those asked for takes the field.

use std::collections::HashMap;
use std::sync::Arc;

use super::allowance::{Allowance, Overdrawn};
use super::{Body, Profile, Squad, parse_army};
use crate::games::armies::definitions::Rules;
use crate::input::diagnostic::Findings;
use crate::input::document::Node;
use crate::limits;
use crate::model::Name;
use crate::program::Run;
use crate::text::grouped;

#[derive(Debug, Clone, Default)]
pub(crate) struct Lineup {
    pub profiles: Vec<Arc<Profile>>,
    /// Front first.
    pub runs: Vec<Run>,
    /// How many units were asked for, dropped ones included.
    pub listed: u64,
}

impl Lineup {
    /// Reads army text, or a list of such texts.
    pub fn read(
        rules: &Rules,
        node: &Node,
        allowance: &mut Allowance,
        findings: &mut Findings,
    ) -> Option<Self> {
        let mut entries = 0;
        let parts: Vec<_> = node
            .items()
            .iter()
            .map(|item| parse_army(rules, item.as_text()?, &item.place, &mut entries, allowance, findings))
            .collect();
        let squads: Vec<Squad> =
            parts.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
        if Squad::size(&squads) > limits::UNITS {
            let message = format!("this army is past the limit of {} units", grouped(limits::UNITS));
            return findings.keep(Err(node.place.error(message, "use smaller counts")));
        }
        if let Err(overdrawn) = allowance.line_up(&squads) {
            return findings.keep(Err(node.place.error(overdrawn.message(), Overdrawn::HELP)));
        }
        if squads.is_empty() && !node.is_faulty() {
            return findings.keep(Err(node
                .place
                .error("this army has no units", "write something like `3 Knight, Healer`")));
        }
        Some(Self::assemble(rules, &squads, findings)).filter(|_| !node.is_faulty())
    }

    /// The squads are within the limit on units.
    pub fn assemble(rules: &Rules, squads: &[Squad], findings: &mut Findings) -> Self {
        let mut assembly =
            Assembly { rules, lineup: Self::default(), kept: HashMap::new(), dropped: Vec::new() };
        let plan = assembly.plan(squads, findings);
        assembly.follow(&plan);
        assembly.lineup.runs.shrink_to_fit();
        for (profile, [extra, dead]) in assembly.lineup.profiles.iter().zip(assembly.dropped) {
            let name = &profile.template.name;
            if let Some((most, family)) =
                rules.units[profile.recruit.unit_type].limit.as_ref().filter(|_| extra > 0)
            {
                let message =
                    format!("{} {name} dropped: an army keeps at most {most} {family}", grouped(extra));
                findings.add(
                    profile.recruit.warning(message, format!("remove it, or raise `units.{family}.limit`")),
                );
            }
            if dead > 0 {
                let message = format!("{} {name} dropped: dead before the battle", grouped(dead));
                findings.add(
                    profile.recruit.warning(message, "its weapons and wounds must leave it health above 0"),
                );
            }
        }
        Self { listed: Squad::size(squads), ..assembly.lineup }
    }

    /// A line that needs no assembling: `units` are positions in `choices`, and all of them are kept.
    pub fn of(choices: &[Arc<Profile>], units: &[u16]) -> Self {
        let runs = || units.chunk_by(|ahead, behind| ahead == behind);
        Self {
            profiles: runs().map(|run| choices[usize::from(run[0])].clone()).collect(),
            runs: (0..)
                .zip(runs())
                .map(|(profile, run)| Run { template: profile, count: run.len() as u32 })
                .collect(),
            listed: units.len() as u64,
        }
    }

    pub fn size(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count)).sum()
    }
}

/// Squads whose recruits have become profiles.
enum Plan {
    Units(Run),
    Repeat(u64, Vec<Plan>),
}

struct Assembly<'a> {
    rules: &'a Rules,
    lineup: Lineup,
    kept: HashMap<&'a Name, u64>,
    /// By profile: how many were extra, and how many dead.
    dropped: Vec<[u64; 2]>,
}

impl Assembly<'_> {
    fn plan(&mut self, squads: &[Squad], findings: &mut Findings) -> Vec<Plan> {
        let plan_squad = |squad: &Squad| match &squad.body {
            Body::Group(members) => Plan::Repeat(squad.count, self.plan(members, findings)),
            Body::Unit(recruit) => {
                self.lineup.profiles.push(Arc::new(Profile::new(self.rules, recruit.clone(), findings)));
                self.dropped.push([0; 2]);
                Plan::Units(Run { template: self.dropped.len() as u32 - 1, count: squad.count as u32 })
            }
        };
        squads.iter().filter(|squad| Squad::size(std::slice::from_ref(squad)) > 0).map(plan_squad).collect()
    }

    fn follow(&mut self, plan: &[Plan]) {
        for step in plan {
            match step {
                Plan::Units(run) => self.admit(*run),
                Plan::Repeat(times, members) => (0..*times).for_each(|_| self.follow(members)),
            }
        }
    }

    fn admit(&mut self, mut run: Run) {
        let profile = &self.lineup.profiles[run.template as usize];
        let [extra, dead] = &mut self.dropped[run.template as usize];
        if let Some((most, family)) = &self.rules.units[profile.recruit.unit_type].limit {
            let kept = self.kept.entry(family).or_insert(0);
            let room = (most - *kept).min(run.count.into());
            *kept += room;
            *extra += u64::from(run.count) - room;
            run.count = room as u32;
        }
        match self.lineup.runs.last_mut() {
            _ if profile.template.health <= 0 || run.count == 0 => *dead += u64::from(run.count),
            Some(last) if last.template == run.template => last.count += run.count,
            _ => self.lineup.runs.push(run),
        }
    }
}
