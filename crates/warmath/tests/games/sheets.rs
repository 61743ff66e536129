//! Units and weapons from spreadsheets.

use rust_xlsxwriter::Workbook;
use warmath::{Scenario, ScenarioBuilder};

use crate::support::*;

/// After a round with an Ogre of 80 health, 12 attack and 2 thorns, and a Knight of 9 attack.
const EXPECTED: &str = "71 | 36";

fn duel(name: &str, bytes: impl AsRef<[u8]>) -> Result<Scenario, String> {
    let folder = folder(&[]);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let builder = ScenarioBuilder::armies("Ogre", "Knight").set("rounds=1");
    builder.rules(folder.path().join(name)).build().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_read(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let scenario = duel(name, bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(healths(&scenario.play(1).unwrap()), EXPECTED);
    warnings(&scenario)
}

#[test]
fn csv_and_tsv_define_units_and_an_empty_cell_leaves_a_stat_alone() {
    let sheet = "name,health,attack,thorns\nOgre,80,12,2\nKnight,,9,\n";
    assert_eq!(assert_read("units.csv", sheet), "");
    assert_eq!(assert_read("units.TSV", sheet.replace(',', "\t")), "");
}

#[test]
fn a_file_as_excel_saves_it_is_read_and_its_notes_column_is_named() {
    let sheet = "\u{feff}Bestiary, 2nd draft;;;;\r\n;;;;\r\nNAME;Health ;Attack;Notes;Thorns\r\n\
        Ogre;80,0;12;\"big; slow\";2\r\n;;;;\r\nknight;;9;;\r\n";
    assert_eq!(assert_read("units.csv", sheet), "the column `Notes` is skipped");
}

#[test]
fn a_workbook_is_read_sheet_by_sheet() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    let units = workbook.add_worksheet();
    units.write(0, 0, "Bestiary").unwrap().write_row(2, 1, ["Name", "Health", "Attack", "Thorns"]).unwrap();
    units.write(3, 1, "Ogre").unwrap().write_row(3, 2, [80, 12, 2]).unwrap();
    workbook
        .add_worksheet()
        .write_row(0, 0, ["name", "attack"])
        .unwrap()
        .write_row(1, 0, ["Knight", "9d1"])
        .unwrap();
    assert_eq!(assert_read("units.xlsx", workbook.save_to_buffer().unwrap()), "this sheet is skipped");
}

#[test]
fn a_cell_that_stores_a_percentage_as_a_fraction_is_refused_with_the_remedy() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(0, 0, ["name", "health", "dodge"])
        .unwrap()
        .write(1, 0, "Ogre")
        .unwrap()
        .write(1, 1, 80)
        .unwrap();
    sheet.write_with_format(1, 2, 0.25, &rust_xlsxwriter::Format::new().set_num_format("0%")).unwrap();
    let error = duel("units.xlsx", workbook.save_to_buffer().unwrap()).unwrap_err();
    assert_mentions(&error, &["0.25", "25 for 25%"]);
}

#[test]
fn a_weapon_column_makes_a_table_of_weapons() {
    let folder = folder(&[("arms.csv", "Weapon,attack,grants.poison\nFang,3,2\n")]);
    let builder = armies("Ram + Fang", "Post", "rounds = 1").rules(folder.path().join("arms.csv"));
    assert_eq!(healths(&play(builder)), "100 | 85");
}

#[test]
fn a_faulty_sheet_is_refused_at_its_cell() {
    for (sheet, parts) in [
        ("name,health\nOgre,lots\n", ["units.csv:2:6", "`lots`"]),
        ("name,health\nOgre,\"1,200\"\n", ["units.csv:2", "thousands"]),
        ("name,helth\nOgre,80\n", ["units.csv:1:6", "`health`?"]),
        ("name,health\nOgre,80\nogre,70\n", ["units.csv:3", "ogre"]),
        ("name,health\nOgre,80\n,70\n", ["units.csv:3", "no name"]),
        ("health,attack\n80,12\n", ["units.csv", "`name`"]),
    ] {
        assert_mentions(&duel("units.csv", sheet).unwrap_err(), &parts);
    }
    assert_mentions(&duel("units.xlsx", "name,health").unwrap_err(), &["units.xlsx"]);
}

#[test]
fn sheets_that_are_written_out_read_back_as_the_same_units_and_weapons() {
    let original = Scenario::load("auto-battler").unwrap();
    let mut rest: toml::Table = original.to_toml().parse().unwrap();
    rest.retain(|key, _| key != "units" && key != "weapons");
    let (units, weapons) = (original.units_csv().unwrap(), original.weapons_csv().unwrap());
    let folder = folder(&[("units.csv", &units), ("weapons.csv", &weapons)]);
    let builder = ScenarioBuilder::toml(rest.to_string());
    let copy = build(builder.rules(folder.path().join("units.csv")).rules(folder.path().join("weapons.csv")));
    assert_eq!((warnings(&copy), copy.units_csv().unwrap()), (String::new(), units));
    assert_eq!(events(&copy, 5), events(&original, 5));
}
