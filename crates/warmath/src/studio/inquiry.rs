//! A question for the lab, as data, and its answer.

use serde::{Deserialize, Serialize};

use super::document::{Document, path, scenario};
use crate::dice::digest::comparison;
use crate::dice::{Dice, Distribution};
use crate::input::diagnostic::Error;
use crate::lab::{Axis, Budget, Lab, Method};
use crate::pages::{Pages, Report};
use crate::scenario::Scenario;

/// With a seed of its own choosing, the studio would show other odds for the same text at each visit.
pub(super) const USUAL_SEED: u64 = 1;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Inquiry {
    pub text: String,
    /// What the command is to call it.
    pub file: String,
    pub question: Question,
    pub effort: Effort,
    pub measure: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Question {
    Odds {
        timeline: bool,
    },
    Sweep {
        vary: Vec<String>,
    },
    Weights,
    Matrix {
        pool: Vec<String>,
    },
    /// Without a purse, it is the order that is chosen.
    Best {
        purse: Option<Purse>,
        against: Vec<String>,
    },
    Meta {
        purse: Purse,
    },
    Balance {
        tune: Vec<String>,
        target: f64,
    },
    Tiers {
        purse: Purse,
    },
    Price {
        purse: Purse,
        pin: Vec<String>,
    },
    Why,
    Diff {
        old: String,
    },
    Test,
    Dice {
        dice: Vec<String>,
    },
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Purse {
    pub budget: u64,
    pub max_units: Option<u64>,
    /// If it is empty, the scenario's.
    pub pool: Vec<String>,
    pub weapons: bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Effort {
    Precision { width: f64, is_best_effort: bool },
    Runs { runs: u64 },
    Exact,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Finding {
    /// A whole HTML document.
    pub page: String,
    pub json: String,
    pub csv: Option<String>,
    pub command: String,
    pub advice: Option<Advice>,
}

/// A change that the answer calls for.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Advice {
    pub label: &'static str,
    /// The text that was asked about, with the change made.
    pub text: String,
}

impl Effort {
    /// `equip` gives the lab its workers and its listener.
    pub(super) fn lab(self, seed: u64, equip: impl FnOnce(Lab) -> Lab) -> Lab {
        let lab = equip(Lab::new(seed));
        match self {
            Self::Precision { width, is_best_effort } => {
                lab.method(Method::Precision(width)).best_effort(is_best_effort)
            }
            Self::Runs { runs } => lab.method(Method::Runs(runs)),
            Self::Exact => lab.method(Method::Exact),
        }
    }
}

impl Purse {
    fn to_budget(&self) -> Budget {
        let budget = self
            .max_units
            .into_iter()
            .fold(Budget::new(self.budget).weapons(self.weapons), Budget::max_units);
        if self.pool.is_empty() { budget } else { budget.pool(&self.pool) }
    }
}

pub fn ask(inquiry: &Inquiry, equip: impl FnOnce(Lab) -> Lab) -> Result<Finding, Error> {
    let text = &inquiry.text;
    if let Question::Dice { dice } = &inquiry.question {
        return of_dice(dice, inquiry.command(USUAL_SEED));
    }
    let game = &scenario(text)?;
    let mut inquiry = inquiry.clone();
    if let Question::Sweep { vary: axes } | Question::Balance { tune: axes, .. } = &mut inquiry.question {
        let document = Document::read(text)?;
        *axes = axes.iter().map(|axis| document.spelled_out(axis)).collect::<Result<_, _>>()?;
    }
    let seed = game.seed().unwrap_or(USUAL_SEED);
    let lab = inquiry.measure.iter().fold(inquiry.effort.lab(seed, equip), Lab::aim_at);
    let asked = Asked { scenario: game, text, command: inquiry.command(seed) };
    let axes = |axes: &[String]| axes.iter().map(|axis| axis.parse()).collect::<Result<Vec<Axis>, _>>();
    Ok(match &inquiry.question {
        Question::Odds { timeline } => asked.finding(&lab.timeline(*timeline).odds(game)?),
        Question::Sweep { vary } => asked.finding(&lab.sweep(game, &axes(vary)?)?),
        Question::Weights => asked.finding(&lab.weights(game)?),
        Question::Matrix { pool } if pool.is_empty() => asked.finding(&lab.matrix(game)?),
        Question::Matrix { pool } => asked.finding(&lab.matrix_among(game, pool)?),
        Question::Best { purse, against } => {
            let field: Vec<(&str, f64)> = against.iter().map(|name| (name.as_str(), 1.0)).collect();
            let best = match purse {
                Some(purse) => lab.best_against(game, &purse.to_budget(), &field)?,
                None => lab.best_order(game, &field)?,
            };
            let army = best.armies.iter().take(1).map(|first| (path(&["a"]), first.army.as_str()));
            asked.advising(&best, "Make it army a", Document::read(text)?.with_cells(army.collect())?)
        }
        Question::Meta { purse } => asked.finding(&lab.meta(game, &purse.to_budget())?),
        Question::Balance { tune, target } => {
            let balance = lab.balance(game, &axes(tune)?, *target)?;
            let label = if balance.reached { "Apply these values" } else { "Apply the nearest values" };
            asked.advising(&balance, label, balance.apply_to(text)?)
        }
        Question::Tiers { purse } => asked.finding(&lab.tiers(game, &purse.to_budget())?),
        Question::Price { purse, pin } => {
            let price =
                lab.price(game, &purse.to_budget(), &pin.iter().map(String::as_str).collect::<Vec<_>>())?;
            asked.advising(&price, "Apply these costs", price.apply_to(text)?)
        }
        Question::Why => asked.finding(&lab.why(game)?),
        Question::Diff { old } => {
            let faulty = |_| Error::new("the pinned version has a fault", "pin another");
            asked.finding(&lab.diff(&scenario(old).map_err(faulty)?, game)?)
        }
        Question::Test | Question::Dice { .. } => asked.finding(&lab.test(game)?),
    })
}

struct Asked<'a> {
    scenario: &'a Scenario,
    text: &'a str,
    command: String,
}

impl Asked<'_> {
    fn finding(&self, answer: &impl Report) -> Finding {
        Finding {
            page: Pages::new().command(&self.command).report(answer, self.scenario),
            json: json_of(answer),
            csv: Some(answer.records().to_csv()),
            command: self.command.clone(),
            advice: None,
        }
    }

    fn advising(&self, answer: &impl Report, label: &'static str, text: String) -> Finding {
        Finding { advice: (text != self.text).then_some(Advice { label, text }), ..self.finding(answer) }
    }
}

fn of_dice(dice: &[String], command: String) -> Result<Finding, Error> {
    let all = dice
        .iter()
        .map(|dice| dice.parse::<Dice>()?.distribution())
        .collect::<Result<Vec<Distribution>, _>>()?;
    let json = match &all[..] {
        [] => return Err(Error::new("there are no dice to show", "type some, such as 2d6+3")),
        [only] => json_of(only),
        _ => json_of(&comparison(&all)),
    };
    Ok(Finding {
        page: Pages::new().command(&command).dice_compared(&all),
        json,
        csv: None,
        command,
        advice: None,
    })
}

fn json_of(answer: &impl Serialize) -> String {
    serde_json::to_string_pretty(answer).expect("answers hold only numbers, text and lists")
}
