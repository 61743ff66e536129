//! A checked club scenario.

use std::sync::Arc;

use indexmap::IndexMap;

use super::attack::Attack;
use super::attackers::{Attacker, Roll, read_attackers};
use crate::dice::Dice;
use crate::input::diagnostic::Findings;
use crate::input::document::{Family, Node, Value, families};
use crate::limits;
use crate::model::Name;
use crate::rules::Measure;
use crate::text::{closest, fold, grouped, suggest};

#[derive(Debug)]
pub(super) struct Class {
    pub name: Name,
    pub health: i32,
    pub recovery: i32,
    pub attack: Dice,
}

#[derive(Debug)]
pub(crate) struct Club {
    /// By folded name, in the order of the table.
    pub(super) classes: IndexMap<String, Class>,
    pub(super) attackers: Arc<[Attacker]>,
    /// What attackers' and defenders' `attack` index: first each class's, then those of the file.
    pub(super) attacks: Vec<Attack>,
    pub(super) defenders_a_class: u32,
    pub(super) miss: u32,
    pub(super) swap_below: i64,
    pub(super) rounds: Option<u64>,
    pub measures: Vec<Measure>,
}

impl Club {
    /// Without a `roll` there are no attackers, which serves to check a rules file.
    pub fn compile(root: &Node, roll: Option<Roll>, findings: &mut Findings) -> Self {
        let weapons = families(root, "weapons", "weapon", findings);
        let weapon = |family: &Family| {
            let (own, attack) = (family.own(), family.merged.get("attack"));
            if family.is_whole && attack.is_none() {
                findings.add(own.place.error(
                    format!("the weapon `{}` has no attack", own.key),
                    "add one, such as `attack = \"d8\"`",
                ));
            }
            let attack = attack.map_or(Ok(None), |attack| Dice::of_node(attack, findings));
            (fold(&own.key), findings.keep(attack).flatten())
        };
        let weapons = weapons.iter().map(weapon).collect();
        let kept = families(root, "classes", "class", findings)
            .into_iter()
            .filter(|family| !matches!(family.merged.value, Value::Null));
        let classes: IndexMap<_, _> =
            kept.map(|family| (fold(&family.own().key), class(&family, root, &weapons, findings))).collect();
        if let Some(entry) = root.entry("classes").filter(|_| !(1..=limits::CLASSES).contains(&classes.len()))
        {
            let message = format!(
                "there are {} classes, and the limit is from 1 to {}",
                classes.len(),
                limits::CLASSES
            );
            findings.add(entry.place.error(message, "define more, or fewer"));
        }
        let mut attacks: Vec<Dice> = classes.values().map(|class| class.attack.clone()).collect();
        let default = |key| root.get("attacker").and_then(|table| table.whole(key)).unwrap_or(1) as i32;
        let plain =
            Attacker { class: 0, attack: 0, health: default("health"), recovery: default("recovery") };
        let attackers =
            roll.map_or_else(Vec::new, |roll| read_attackers(roll, &classes, plain, &mut attacks, findings));
        let defenders_a_class =
            (attackers.len() as u64).div_ceil(root.whole("attackers_per_defender").unwrap_or(1) as u64);
        if let Some(ratio) = root
            .get("attackers_per_defender")
            .filter(|_| defenders_a_class * classes.len() as u64 > limits::DEFENDERS)
        {
            let message = format!("this is past the limit of {} defenders", grouped(limits::DEFENDERS));
            findings.add(ratio.place.error(message, "raise `attackers_per_defender`"));
        }
        Self {
            classes,
            attackers: attackers.into(),
            attacks: attacks.into_iter().map(Attack::new).collect(),
            defenders_a_class: defenders_a_class as u32,
            miss: root.whole("miss").unwrap_or(0) as u32,
            swap_below: root.whole("swap_below").unwrap_or(0),
            rounds: root.whole("rounds").map(|rounds| rounds as u64),
            measures: Measure::read_all(root, ["attackers", "defenders"], None, findings),
        }
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        size_of_val(&*self.attackers) + self.attacks.iter().map(|attack| attack.dice.bulk()).sum::<usize>()
    }

    pub fn has_attackers(&self) -> bool {
        !self.attackers.is_empty()
    }
}

fn class(
    family: &Family,
    root: &Node,
    weapons: &IndexMap<String, Option<Dice>>,
    findings: &mut Findings,
) -> Class {
    let (own, node) = (family.own(), &family.merged);
    if family.is_whole && node.get("weapons").is_none() {
        let others = root.section("classes").map(|class| class.key.as_str()).filter(|name| *name != own.key);
        let help = closest(&own.key, others)
            .map_or("add `weapons = [\"sword\"]`, or a `base`".into(), |name| {
                format!("did you mean `{name}`?")
            });
        findings.add(own.place.error(format!("the class `{}` has no weapons", own.key), help));
    }
    let mut attack_of = |weapon: &Node| {
        let name = weapon.as_text()?;
        let known = root.section("weapons").map(|entry| entry.key.as_str());
        let found = weapons
            .get(&fold(name))
            .ok_or_else(|| weapon.place.error(format!("unknown weapon `{name}`"), suggest(name, known)));
        findings.keep(found)?.clone()
    };
    let held = node.list("weapons");
    let attacks: Vec<Dice> =
        held.iter().take(limits::WEAPONS_HELD as usize).filter_map(&mut attack_of).collect();
    if let Some(extra) = held.get(limits::WEAPONS_HELD as usize) {
        findings.add(
            extra
                .place
                .error(format!("this is past the limit of {} weapons", limits::WEAPONS_HELD), "list fewer"),
        );
    }
    let number =
        |key| node.whole(key).or(root.get("defender").and_then(|table| table.whole(key))).unwrap_or(1) as i32;
    Class {
        name: own.key.as_str().into(),
        health: number("health"),
        recovery: number("recovery"),
        attack: attacks
            .into_iter()
            .reduce(|sum, attack| sum.plus(&attack))
            .unwrap_or_else(|| Dice::constant(0)),
    }
}
