//! HTML pages: a replay for a battle, and a report for each of the lab's answers.

mod assets;
mod chart;
mod effort;
mod forces;
mod headline;
mod packing;
mod page;
mod parts;
mod replay;
mod reports;

pub(crate) use self::parts::side_title;
pub use self::reports::Report;
pub(crate) use self::reports::spreads;
use crate::dice::Distribution;
use crate::input::diagnostic::Error;
use crate::record::Replay;
use crate::scenario::Scenario;

/// Makes web pages. Each is one whole HTML document that loads nothing from the network.
///
/// ```
/// use warmath::lab::Lab;
/// use warmath::{Dice, Pages, Replay, Scenario};
///
/// let scenario = Scenario::load("skirmish")?;
/// let pages = [
///     Pages::new().command("warmath run skirmish --seed 7").replay(&Replay::new(&scenario, 7))?,
///     Pages::new().report(&Lab::new(1).odds(&scenario)?, &scenario),
///     Pages::new().dice(&"2d6".parse::<Dice>()?.distribution()?),
/// ];
/// assert!(pages.iter().all(|page| page.starts_with("<!DOCTYPE html>")));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Pages {
    command: String,
}

impl Pages {
    /// Pages that show no command.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has pages close with this line of text, which should make the same result again.
    /// That of a partial answer leaves it out.
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.command = command.into();
        self
    }

    /// An animated replay, with charts of both sides' strength, their tallies, and how lucky the result was.
    ///
    /// To judge luck it plays up to 2,000 more battles. Fails if the battle is too large for a page;
    /// [`Replay::every`] makes it smaller.
    pub fn replay(&self, replay: &Replay) -> Result<String, Error> {
        replay::replay(replay, &self.command)
    }

    /// The charts and tables of an answer that the lab gave for `scenario`.
    pub fn report(&self, answer: &impl Report, scenario: &Scenario) -> String {
        answer.page(scenario, &self.command)
    }

    /// The chance of each roll, and of rolling at least so much.
    pub fn dice(&self, distribution: &Distribution) -> String {
        reports::dice(std::slice::from_ref(distribution), &self.command)
    }

    /// The same for several dice, which are drawn together. Each of the first six has a colour of its own.
    pub fn dice_compared(&self, distributions: &[Distribution]) -> String {
        reports::dice(distributions, &self.command)
    }
}
