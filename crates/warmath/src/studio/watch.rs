//! One battle of a work.

use super::command::Command;
use super::document::scenario;
use crate::input::diagnostic::Error;
use crate::pages::Pages;
use crate::record::Replay;

/// In rounds. A battle that is too large for a page is summed up in ever longer stretches.
const STRETCHES: [u64; 2] = [10, 100];

/// The page of the battle with this seed. `file` is what its command calls the text.
pub fn watch(text: &str, file: &str, seed: u64) -> Result<String, Error> {
    let command = || Command::of(&["run", file]).flag("seed", seed);
    page_of(&Replay::new(&scenario(text)?, seed), |every| match every {
        Some(rounds) => command().flag("every", rounds).text(),
        None => command().text(),
    })
}

pub(super) fn page_of(replay: &Replay, command: impl Fn(Option<u64>) -> String) -> Result<String, Error> {
    let whole = Pages::new().command(command(None)).replay(replay);
    STRETCHES.into_iter().fold(whole, |page, rounds| {
        page.or_else(|_| Pages::new().command(command(Some(rounds))).replay(&replay.clone().every(rounds)))
    })
}

/// Its replay file.
pub fn record(text: &str, seed: u64) -> Result<Vec<u8>, Error> {
    Replay::new(&scenario(text)?, seed).to_bytes()
}
