//! Reads one entry of an ability's `do`.

use super::parse::Type;
use super::{
    Action, Base, Column, Effect, Expr, FULL_HEALTH, Figure, Operation, Pick, Scope, Selector, Slot,
    Summoned, Target, Trigger, VERDICTS, Verdict,
};
use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Node};
use crate::text::fold;

const ACTIONS: [&str; 13] = [
    "damage", "heal", "add", "set", "grant", "cancel", "aim", "summon", "revive", "copy", "let", "do", "end",
];

pub(super) struct EffectReader<'a, 'n> {
    scope: Scope<'a>,
    column: Column,
    trigger: Trigger,
    /// Within a `do` that has a target, that is the target of its effects.
    default_target: Target,
    summonings: &'a mut Vec<&'n Node>,
    findings: &'a mut Findings,
}

impl<'a, 'n> EffectReader<'a, 'n> {
    /// `scope` is an ability's.
    pub fn new(scope: Scope<'a>, summonings: &'a mut Vec<&'n Node>, findings: &'a mut Findings) -> Self {
        let (column, trigger) = scope.ability.expect("effects are part of an ability");
        Self { scope, column, trigger, default_target: Target::HOLDER, summonings, findings }
    }

    /// Leaves out those that have a fault.
    pub fn list(&mut self, nodes: &'n [Node]) -> Vec<Effect> {
        self.list_after(self.scope.locals.len(), nodes)
    }

    /// The names from the offset `first_own` on are the list's own.
    fn list_after(&mut self, first_own: usize, nodes: &'n [Node]) -> Vec<Effect> {
        let effects = nodes.iter().filter_map(|node| self.read(node)).collect();
        let unused = self.scope.locals.forget_from(first_own);
        // A faulty effect may have been its use.
        if !self.findings.has_errors() {
            unused.into_iter().for_each(|warning| self.findings.add(warning));
        }
        effects
    }

    fn read(&mut self, node: &'n Node) -> Option<Effect> {
        let scope = self.scope;
        let condition = node.get("if").map(|node| self.findings.keep(scope.condition(node)));
        let chance = node.get("chance").and_then(|node| self.findings.keep(scope.number(node)));
        let times = node.get("times").map(|node| self.findings.keep(scope.number(node)));
        let doer = node.get("by").and_then(|node| self.doer(node));
        let selector = self.selector(node);
        let action = self.action(node);
        Some(Effect {
            action: action?,
            selector: selector?,
            condition: condition
                .flatten()
                .into_iter()
                .chain(chance.map(|percent| Expr::Lucky(percent.into())))
                .reduce(Expr::both),
            times: times.flatten(),
            doer,
        })
    }

    fn target(&mut self, node: &Node) -> Option<Target> {
        self.findings.keep(Target::parse(node.as_text()?, &node.place, self.scope.has_candidate))
    }

    fn doer(&mut self, node: &Node) -> Option<Target> {
        let doer = self.target(node)?;
        if !doer.is_single() {
            let help =
                "name one, such as `victim`; for several, put the effect in a `do` with `by = \"target\"`";
            self.findings.add(node.place.error("an effect is done by one unit", help));
        }
        Some(doer)
    }

    fn selector(&mut self, node: &Node) -> Option<Selector> {
        let scope = self.scope;
        let filter =
            node.get("where").and_then(|node| self.findings.keep(scope.with_candidate().condition(node)));
        let count = node.get("count").and_then(|node| self.findings.keep(scope.number(node)));
        let pick = node
            .get("pick")
            .and_then(|pick| self.findings.keep(Pick::parse(pick.as_text()?, &pick.place, scope)));
        let target = node.get("target").map_or(Some(self.default_target), |target| self.target(target))?;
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
        self.check_keys(word, node);
        self.check_fit(word, entry, node);
        let scope = self.scope.with_candidate();
        let mut amount = || self.findings.keep(scope.number(&entry.node));
        Some(match word {
            "damage" => Action::Damage { amount: amount()?, as_strike: node.flag("as_strike") },
            "heal" => Action::Heal(amount()?),
            "revive" => Action::Revive(amount()?),
            "add" => Action::Change(Operation::Add, self.numbers(entry, Self::slot)),
            "set" => Action::Change(Operation::Set, self.numbers(entry, Self::slot_to_set)),
            "grant" => Action::Grant {
                abilities: self.numbers(entry, Self::granted),
                turns: node.get("turns").and_then(|turns| self.findings.keep(scope.number(turns))),
            },
            "summon" => {
                self.summonings.push(&entry.node);
                self.summon(Summoned::Listed(self.summonings.len() - 1), node)
            }
            "let" => self.names(entry),
            "do" => self.block(entry, node),
            "end" => Action::End(
                Verdict::ALL[VERDICTS.iter().position(|&word| entry.node.as_text() == Some(word))?],
            ),
            _ if !node.flag(word) => Action::Change(Operation::Add, Vec::new()),
            "copy" => self.summon(Summoned::Copy, node),
            "cancel" => Action::Cancel,
            _ => Action::Aim,
        })
    }

    fn summon(&mut self, units: Summoned, node: &Node) -> Action {
        let figures = node.entry("with").map_or(Vec::new(), |table| self.numbers(table, Self::figure));
        Action::Summon { units, figures }
    }

    /// Each name can be used by those after it.
    fn names(&mut self, table: &Entry) -> Action {
        let declare = |entry: &Entry| {
            let read = self.findings.keep(self.scope.anything(&entry.node));
            // A faulty one is declared all the same, so that its uses are no further faults.
            let (expr, kind) = read.unwrap_or((Expr::Number(0), Type::Number));
            Some((self.findings.keep(self.scope.locals.declare(&entry.key, kind, &entry.place))?, expr))
        };
        Action::Let(table.node.entries().filter_map(declare).collect())
    }

    fn block(&mut self, list: &'n Entry, node: &Node) -> Action {
        let (scope, default_target, known) = (self.scope, self.default_target, self.scope.locals.len());
        let index = node.get("index").and_then(|name| {
            Some(self.findings.keep(scope.locals.declare(name.as_text()?, Type::Number, &name.place))?.offset)
        });
        if node.get("target").is_some() {
            self.scope = scope.with_candidate();
            self.default_target = Target::of(Base::Candidate);
        }
        let effects = self.list_after(known, list.node.items());
        self.scope = scope;
        self.default_target = default_target;
        Action::Block { effects, index }
    }

    /// Reports keys that make no sense with this action.
    fn check_keys(&mut self, word: &str, node: &Node) {
        let summons = if word == "copy" { "copy" } else { "summon" };
        let pairs = [
            ("turns", "grant"),
            ("as_strike", "damage"),
            ("count", "pick"),
            ("with", summons),
            ("index", "do"),
            ("index", "times"),
        ];
        for (key, needs) in pairs {
            if let Some(stray) = node.entry(key).filter(|_| node.get(needs).is_none()) {
                let message = format!("`{key}` goes only with `{needs}`");
                self.findings.add(stray.place.error(message, format!("remove it, or use `{needs}`")));
            }
        }
        let (refused, help): (&[&str], _) = match word {
            "let" => (
                &["if", "chance", "times", "target", "where", "pick"],
                "choose within the expression, with `if(test, a, b)`; or put the `let` and all that uses it in a `do`",
            ),
            "end" => (&["times", "target", "where", "pick"], "remove it; `if` says when the battle ends"),
            _ if self.trigger.is_bonus() => (&["by"], "remove it; a bonus comes from its holder"),
            _ => return,
        };
        for stray in refused.iter().filter_map(|key| node.entry(key)) {
            self.findings.add(stray.place.error(format!("this `{word}` takes no `{}`", stray.key), help));
        }
    }

    /// Reports actions that make no sense on this trigger.
    fn check_fit(&mut self, word: &str, entry: &Entry, node: &Node) {
        use Trigger::*;
        let (message, help) = match word {
            "damage" | "aim" if node.get("target").is_none() && self.default_target == Target::HOLDER => {
                (format!("`{word}` needs a `target`"), "add one, such as `target = \"victim\"`")
            }
            "cancel" if !matches!(self.trigger, Turn | Strike | Damage | Act) => (
                "this event cannot be cancelled".to_owned(),
                "`cancel` works on `turn`, `strike` and `damage`",
            ),
            "aim" if self.trigger != Aim => ("there is no strike to aim".to_owned(), "write `on = \"aim\"`"),
            _ if self.trigger == Always && word != "add" && word != "set" => (
                format!("an `always` ability cannot `{word}`"),
                "it can `add` to stats or `set` them; use `turn` for the rest",
            ),
            _ if self.trigger == Aura && word != "add" => (
                format!("an `aura` cannot `{word}`"),
                "it can `add` to health and stats; use `turn` for the rest",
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
        let slot = match fold(&entry.key).as_str() {
            "amount" => Slot::Amount,
            "health" => Slot::Health,
            "value" if self.trigger != Trigger::Act => Slot::Stat(self.column),
            _ => Slot::Stat(self.stat(entry, &["health", "full_health", "value", "amount"])?),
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
                Err(entry.place.error(
                    "an `always` ability cannot change health",
                    "write `on = \"start\"` or `on = \"aura\"`",
                ))
            }
            Slot::Stat(FULL_HEALTH) if self.trigger == Trigger::Aura => {
                Err(entry.place.error("an `aura` moves health and full health together", "write `health`"))
            }
            _ => Ok(slot),
        }
    }

    fn slot_to_set(&self, entry: &Entry) -> Result<Slot, Diagnostic> {
        match self.slot(entry)? {
            Slot::Stat(column) => self.without_dice(column, entry).map(Slot::Stat),
            slot => Ok(slot),
        }
    }

    fn figure(&self, entry: &Entry) -> Result<Figure, Diagnostic> {
        match fold(&entry.key).as_str() {
            "health" | "fullhealth" => Ok(Figure::Health),
            "wounds" => Ok(Figure::Wounds),
            _ => self.without_dice(self.stat(entry, &["health", "wounds"])?, entry).map(Figure::Stat),
        }
    }

    fn without_dice(&self, column: Column, entry: &Entry) -> Result<Column, Diagnostic> {
        if self.scope.vocabulary.rules(column).may_be_dice {
            let message = format!("`{}` may be dice, which cannot be replaced", entry.key);
            return Err(entry.place.error(message, "use `add`, which changes every roll"));
        }
        Ok(column)
    }

    /// `words` are what else the key could have been.
    fn stat(&self, entry: &Entry, words: &[&str]) -> Result<Column, Diagnostic> {
        let vocabulary = self.scope.vocabulary;
        vocabulary.column(vocabulary.respelt(&entry.key)).ok_or_else(|| {
            let others = words.iter().copied().filter(|word| fold(word) != fold(&entry.key));
            entry
                .place
                .error(format!("unknown stat `{}`", entry.key), vocabulary.suggest_stat(&entry.key, others))
        })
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
