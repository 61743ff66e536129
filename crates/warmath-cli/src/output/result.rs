//! The tables that close a battle.

use std::fmt::Display;
use std::io;

use warmath::internal::{TallyTable, counted, grouped, side_or_none};
use warmath::{BattleResult, GameKind, Side, SideResult};

use super::table::Table;
use super::{BOLD, DIM, Out, side_style};

/// How many entries of a side's survivors are spelled out.
const LISTED: usize = 12;

pub fn print(result: &BattleResult, out: &mut Out) -> io::Result<()> {
    let game = result.game;
    for tallies in [TallyTable::units(result), TallyTable::trolls(result), TallyTable::abilities(result)] {
        let mut table = Table::new(["Side"].iter().chain(tallies.headings));
        for (side, cells) in tallies.rows {
            let name = side_or_none(game, side);
            table.row(side_style(side), [name.to_owned()].into_iter().chain(cells));
        }
        table.print(out)?;
    }
    for side in Side::BOTH {
        if let Some(closing) = closing(game, &result.sides[side]) {
            let name = if game == GameKind::Armies { "Survivors of " } else { "The " };
            out.line(side_style(Some(side)), format_args!("{name}{}: {closing}", game.side_name(side)))?;
        }
    }
    out.line(BOLD, result)?;
    again(result).into_iter().try_for_each(|again| out.line(DIM, again))
}

/// How to get the same battle, unless every seed gives it.
pub fn again(result: &BattleResult) -> Option<String> {
    result.by_chance.then(|| format!("--seed {} plays this battle again.", result.seed))
}

/// The header, and a row for each type of unit.
pub fn csv(result: &BattleResult) -> Vec<Vec<String>> {
    let header = ["side", "unit", "fielded", "alive", "dealt", "taken", "healed", "won"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for side in Side::BOTH {
        rows.extend(result.sides[side].units.iter().map(|unit| {
            let (name, won) = (result.game.side_name(side), result.winner == Some(side));
            let cells: [&dyn Display; 8] =
                [&name, &unit.unit, &unit.fielded, &unit.alive, &unit.dealt, &unit.taken, &unit.healed, &won];
            cells.map(ToString::to_string).to_vec()
        }));
    }
    rows
}

fn closing(game: GameKind, side: &SideResult) -> Option<String> {
    let standing = format!("{} of {} standing", grouped(side.alive), grouped(side.started));
    if let Some(bouts) = side.bouts_won {
        return Some(format!("{standing}, {} won", counted(bouts, "bout")));
    }
    if game == GameKind::World {
        let causes: Vec<String> =
            side.deaths.iter().map(|(cause, count)| format!("{} {}", grouped(count), death(cause))).collect();
        return Some([standing, causes.join(", ")].join("; ").trim_end_matches("; ").to_owned());
    }
    let listed = side.survivors.iter().take(LISTED).map(|survivor| match survivor.count {
        1 => format!("{} ({})", survivor.unit, survivor.health),
        count => format!("{} {} ({} each)", grouped(count), survivor.unit, survivor.health),
    });
    let others: u64 = side.survivors.iter().skip(LISTED).map(|survivor| survivor.count).sum();
    let listed: Vec<String> =
        listed.chain((others > 0).then(|| format!("and {} more", grouped(others)))).collect();
    (side.alive > 0).then(|| listed.join(", "))
}

fn death(cause: &warmath::Name) -> String {
    match &**cause {
        "duel" => "fell in duels".to_owned(),
        "outnumbered" => "overwhelmed".to_owned(),
        "weakest" => "fell as the weakest".to_owned(),
        _ => cause.to_string(),
    }
}
