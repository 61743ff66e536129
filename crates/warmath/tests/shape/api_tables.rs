//! Names the public items for tables of units, with their types.

use std::path::Path;

use warmath::{Error, GameKind, ScenarioBuilder};

#[test]
fn a_builder_takes_tables_on_disk_and_in_memory() -> Result<(), Error> {
    let builder = ScenarioBuilder::game(GameKind::Armies);
    let builder: ScenarioBuilder = builder.units("unread.csv").units(Path::new("unread.csv"));
    let builder: ScenarioBuilder = builder.units_from("units.csv", "name,pv,attack\nImp,12,5");
    let builder: ScenarioBuilder = builder.column("health", String::from("pv"));
    let builder: ScenarioBuilder =
        builder.rules_from(Path::new("more.toml"), Vec::from(b"units.Imp.cost = 3"));
    let scenario = builder.build()?;
    let notes: &[String] = scenario.notes();
    assert_eq!((notes.len(), &*scenario.units_csv()?), (1, "name,health,attack,cost\nImp,12,5,3\n"));
    Ok(())
}
