//! The command that gives the same answer as the studio.

use super::inquiry::{Effort, Inquiry, Purse, Question};

/// That of the pinned version, for `diff`.
const PINNED: &str = "pinned.toml";

pub(super) struct Command(Vec<String>);

impl Command {
    pub fn of(words: &[&str]) -> Self {
        Self(words.iter().map(|&word| word.to_owned()).collect())
    }

    pub fn flag(self, name: &str, value: impl ToString) -> Self {
        self.flags(name, [value])
    }

    /// Once for each value.
    fn flags(mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.0.extend(values.into_iter().flat_map(|value| [format!("--{name}"), value.to_string()]));
        self
    }

    fn list(self, name: &str, names: &[String]) -> Self {
        self.flags(name, (!names.is_empty()).then(|| names.join(",")))
    }

    fn switch(mut self, name: &str, is_on: bool) -> Self {
        self.0.extend(is_on.then(|| format!("--{name}")));
        self
    }

    fn purse(self, purse: &Purse) -> Self {
        self.flag("budget", purse.budget)
            .flags("max-units", purse.max_units)
            .list("pool", &purse.pool)
            .switch("weapons", purse.weapons)
    }

    pub fn effort(self, effort: Effort) -> Self {
        match effort {
            Effort::Precision { width, is_best_effort } => {
                self.flag("precision", width).switch("best-effort", is_best_effort)
            }
            Effort::Runs { runs } => self.flag("runs", runs),
            Effort::Exact => self.switch("exact", true),
        }
    }

    pub fn text(&self) -> String {
        format!("warmath {}", shlex::try_join(self.0.iter().map(String::as_str)).unwrap_or_default())
    }
}

impl Inquiry {
    pub(super) fn command(&self, seed: u64) -> String {
        let on = |name| Command::of(&[name, &self.file]);
        let command = match &self.question {
            Question::Odds { timeline } => on("odds").flags("timeline", timeline.then_some("timeline.csv")),
            Question::Sweep { vary } => on("sweep").flags("vary", vary),
            Question::Weights => on("weights"),
            Question::Matrix { pool } => on("matrix").list("pool", pool),
            Question::Best { purse: Some(purse), against } => {
                on("best").purse(purse).list("against", against)
            }
            Question::Best { purse: None, against } => {
                on("best").switch("order", true).list("against", against)
            }
            Question::Meta { purse } => on("meta").purse(purse),
            Question::Balance { tune, target } => on("balance").flags("tune", tune).flag("target", target),
            Question::Tiers { purse } => on("tiers").purse(purse),
            Question::Price { purse, pin } => on("price").purse(purse).list("pin", pin),
            Question::Why => on("why"),
            Question::Diff { .. } => Command::of(&["diff", PINNED, &self.file]),
            Question::Test => on("test"),
            Question::Dice { dice } => {
                return Command([vec!["dice".to_owned()], dice.clone()].concat()).text();
            }
        };
        command.flags("measure", &self.measure).effort(self.effort).flag("seed", seed).text()
    }
}
