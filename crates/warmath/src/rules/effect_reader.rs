//! Reads one entry of an ability's `do`.

use super::{
    Action, Base, Column, Effect, Expr, FULL_HEALTH, Operation, Pick, Scope, Selector, Slot, Target, Trigger,
};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Node};
use crate::text::fold;

const ACTIONS: [&str; 9] = ["damage", "heal", "add", "set", "grant", "cancel", "aim", "summon", "revive"];

pub(super) struct EffectReader<'a, 'n> {
    pub scope: Scope<'a>,
    pub column: Column,
    pub trigger: Trigger,
    /// The army texts of `summon`, which are read once the units are known.
    pub summonings: &'a mut Vec<&'n Node>,
    pub findings: &'a mut Findings,
}

impl<'n> EffectReader<'_, 'n> {
    /// `None` if it has a fault.
    pub fn read(&mut self, node: &'n Node) -> Option<Effect> {
        let scope = self.scope;
        let condition = node.get("if").map(|node| self.findings.keep(scope.condition(node)));
        let times = node.get("times").map(|node| self.findings.keep(scope.number(node)));
        let selector = self.selector(node);
        let action = self.action(node);
        Some(Effect {
            action: action?,
            selector: selector?,
            condition: condition.flatten(),
            times: times.flatten(),
        })
    }

    fn selector(&mut self, node: &Node) -> Option<Selector> {
        let scope = self.scope;
        let filter =
            node.get("where").and_then(|node| self.findings.keep(scope.with_candidate().condition(node)));
        let count = node.get("count").and_then(|node| self.findings.keep(scope.number(node)));
        let pick =
            node.get("pick").and_then(|pick| self.findings.keep(Pick::parse(pick.as_text()?, pick, scope)));
        let target = match node.get("target") {
            Some(target) => self.findings.keep(Target::parse(target.as_text()?, &target.place))?,
            None => Target::of(Base::Holder),
        };
        Some(Selector { target, filter, pick: pick.map(|pick| (pick, count.unwrap_or(Expr::Number(1)))) })
    }

    fn action(&mut self, node: &'n Node) -> Option<Action> {
        let mut present = node
            .entries()
            .filter_map(|entry| Some((*ACTIONS.iter().find(|word| **word == fold(&entry.key))?, entry)));
        let Some((word, entry)) = present.next() else {
            let fault = node
                .place
                .error("this effect does nothing", format!("give it one of {}", ACTIONS.join(", ")));
            return self.findings.keep(if node.is_faulty() { return None } else { Err(fault) });
        };
        if let Some((other, second)) = present.next() {
            let message = format!("one effect cannot both `{word}` and `{other}`");
            self.findings.add(second.place.error(message, "make them two entries of `do`"));
        }
        self.check_fit(word, entry, node);
        let scope = self.scope.with_candidate();
        let mut amount = || self.findings.keep(scope.number(&entry.node));
        Some(match word {
            "damage" => Action::Damage { amount: amount()?, as_strike: node.flag("as_strike") },
            "heal" => Action::Heal(amount()?),
            "revive" => Action::Revive(amount()?),
            "add" => Action::Change(Operation::Add, self.numbers(entry, Self::slot)),
            "set" => Action::Change(Operation::Set, self.numbers(entry, Self::slot)),
            "grant" => Action::Grant {
                abilities: self.numbers(entry, Self::granted),
                turns: node.get("turns").and_then(|turns| self.findings.keep(scope.number(turns))),
            },
            "summon" => {
                self.summonings.push(&entry.node);
                Action::Summon(self.summonings.len() - 1)
            }
            _ if !node.flag(word) => Action::Change(Operation::Add, Vec::new()),
            "cancel" => Action::Cancel,
            _ => Action::Aim,
        })
    }

    /// Reports keys that make no sense with this action, and actions that make none on this trigger.
    fn check_fit(&mut self, word: &str, entry: &Entry, node: &Node) {
        for (key, needs) in [("turns", "grant"), ("as_strike", "damage"), ("count", "pick")] {
            if let Some(stray) = node.entry(key).filter(|_| node.get(needs).is_none()) {
                let message = format!("`{key}` goes only with `{needs}`");
                self.findings.add(stray.place.error(message, format!("remove it, or use `{needs}`")));
            }
        }
        let (message, help) = match word {
            "damage" | "aim" if node.get("target").is_none() => {
                (format!("`{word}` needs a `target`"), "add one, such as `target = \"victim\"`")
            }
            "cancel" if !matches!(self.trigger, Trigger::Turn | Trigger::Strike | Trigger::Damage) => (
                "this event cannot be cancelled".to_owned(),
                "`cancel` works on `turn`, `strike` and `damage`",
            ),
            "aim" if self.trigger != Trigger::Aim => {
                ("there is no strike to aim".to_owned(), "write `on = \"aim\"`")
            }
            _ if self.trigger == Trigger::Always && word != "add" && word != "set" => (
                format!("an `always` ability cannot `{word}`"),
                "it can `add` to stats or `set` them; use `turn` for the rest",
            ),
            _ => return,
        };
        self.findings.add(entry.place.error(message, help));
    }

    fn numbers<T>(
        &mut self,
        table: &Entry,
        name: fn(&Self, &Entry) -> Result<T, Diagnostic>,
    ) -> Vec<(T, Expr)> {
        let vocabulary = self.scope.vocabulary;
        let respelt = table.node.entries().filter(|entry| vocabulary.respelt(&entry.key) != entry.key);
        for twin in respelt.filter(|entry| table.node.get(vocabulary.respelt(&entry.key)).is_some()) {
            self.findings
                .add(twin.place.error(format!("`{}` is given twice", twin.key), "keep one spelling"));
        }
        let read = |entry: &Entry| {
            let number = self.findings.keep(self.scope.with_candidate().number(&entry.node));
            self.findings.keep(name(self, entry)).zip(number)
        };
        table.node.entries().filter_map(read).collect()
    }

    fn slot(&self, entry: &Entry) -> Result<Slot, Diagnostic> {
        let vocabulary = self.scope.vocabulary;
        let slot = match fold(&entry.key).as_str() {
            "amount" => Slot::Amount,
            "health" => Slot::Health,
            "value" => Slot::Stat(self.column),
            _ => Slot::Stat(vocabulary.column(vocabulary.respelt(&entry.key)).ok_or_else(|| {
                let help = vocabulary.suggest_stat(&entry.key, ["health", "full_health", "value", "amount"]);
                entry.place.error(format!("unknown stat `{}`", entry.key), help)
            })?),
        };
        match slot {
            Slot::Amount
                if !matches!(
                    self.trigger,
                    Trigger::Duel | Trigger::Turn | Trigger::Strike | Trigger::Damage
                ) =>
            {
                let help = "it can be changed on `duel`, `turn`, `strike` and `damage`";
                Err(entry.place.error("`amount` cannot be changed on this event", help))
            }
            Slot::Health | Slot::Stat(FULL_HEALTH) if self.trigger == Trigger::Always => {
                Err(entry.place.error("an `always` ability cannot change health", "write `on = \"start\"`"))
            }
            _ => Ok(slot),
        }
    }

    fn granted(&self, entry: &Entry) -> Result<Column, Diagnostic> {
        let vocabulary = self.scope.vocabulary;
        vocabulary.ability(&entry.key).ok_or_else(|| {
            if vocabulary.column(vocabulary.respelt(&entry.key)).is_some() || fold(&entry.key) == "health" {
                let help = "use `add`; for a bonus that runs out, grant an `always` ability that adds it";
                return entry.place.error(format!("`{}` is a stat, not an ability", entry.key), help);
            }
            entry
                .place
                .error(format!("unknown ability `{}`", entry.key), vocabulary.suggest_stat(&entry.key, []))
        })
    }
}
