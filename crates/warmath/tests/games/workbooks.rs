//! What is particular to xlsx files.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Chart, ChartType, Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::sheets::{assert_read, duel, stat};
use crate::support::*;

const CELLS: &str = "xl/worksheets/sheet1.xml";

/// A sheet with an Ogre in row 2, and its `dodge` in D2 left empty.
fn bestiary(fill: impl FnOnce(&mut Worksheet)) -> Workbook {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "health", "attack", "dodge"]).unwrap();
    fill(sheet.write(1, 0, "Ogre").unwrap().write_row(1, 1, [80, 12]).unwrap());
    workbook
}

fn saved(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    bestiary(fill).save_to_buffer().unwrap()
}

fn formatted(number: f64, format: &str) -> Vec<u8> {
    saved(|sheet| _ = sheet.write_with_format(1, 3, number, &Format::new().set_num_format(format)).unwrap())
}

/// The same file with a change that the writer would not make.
fn edited(file: Vec<u8>, part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut original = ZipArchive::new(Cursor::new(file)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let (mut entry, mut text) = (original.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
        if name == part {
            assert!(text.contains(old), "{text}");
            text = text.replacen(old, new, 1);
        }
        copy.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        copy.write_all(text.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

#[track_caller]
fn dodge(file: Vec<u8>) -> String {
    stat(&duel("units.xlsx", file).unwrap_or_else(|error| panic!("{error}")), "Ogre", "dodge")
}

#[track_caller]
fn assert_refused(file: Vec<u8>, parts: &[&str]) {
    assert_mentions(&duel("units.xlsx", file).unwrap_err(), parts);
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
fn a_percentage_is_read_as_it_shows() {
    for (stored, format, shown) in [
        (1.0, "0%", "100"),
        (0.5, "0.00%", "50"),
        (0.07, "[Red]0.0\\ %;\\-0.0\\ %", "7"),
        (7.0, "0\"%\"", "7"),
        (7.0, "0\\%", "7"),
        (7.0, "0_%", "7"),
        (25.0, "[<1]0%;0", "25"),
        (0.25, "[Blue][<1]0%;0", "25"),
        (1.0, "[>=1]0;0%", "1"),
        (0.5, "[>100]0;[<=1]0%;0", "50"),
        (7.0, "0;-0%", "7"),
        (7.000000000000001, "#,##0", "7"),
    ] {
        assert_eq!(dodge(formatted(stored, format)), shown, "{format}");
    }
    let built_in = Format::new().set_num_format_index(9);
    assert_eq!(dodge(saved(|sheet| _ = sheet.write_with_format(1, 3, 1, &built_in).unwrap())), "100");
    assert_refused(formatted(0.125, "0%"), &["units.xlsx[Sheet1]:D2", "12.5"]);
    assert_refused(formatted(0.25, "0.00"), &["0.25", "25 for 25%"]);
    assert_refused(formatted(1.125, "0.000"), &["not a whole number"]);
}

#[test]
fn dates_errors_and_truth_are_refused_at_their_cell() {
    for format in ["d-mmm", "h:mm", "[h]:mm"] {
        assert_refused(formatted(46028.0, format), &[":D2", "a date or a time", "format it as text"]);
    }
    let cell = |xml| edited(formatted(5.0, "0.0"), CELLS, "s=\"1\"><v>5</v>", xml);
    assert_refused(cell("t=\"d\"><v>2026-01-06</v>"), &[":D2", "a date"]);
    assert_refused(cell("t=\"e\"><v>#DIV/0!</v>"), &[":D2", "the error `#DIV/0!`"]);
    assert_refused(cell("t=\"b\"><v>1</v>"), &[":D2", "`true`", "whole number"]);
    assert_eq!(dodge(cell("t=\"b\"><v>0</v>")), "false");
}

#[test]
fn a_formula_gives_its_saved_result_and_is_refused_without_one() {
    let formula =
        |result| saved(|sheet| _ = sheet.write(1, 3, Formula::new("=B2/4").set_result(result)).unwrap());
    let calculated = |file| edited(file, "xl/workbook.xml", " fullCalcOnLoad=\"1\"", "");
    let result = |xml| calculated(edited(formula("20"), CELLS, "><f>B2/4</f><v>20</v>", xml));
    assert_eq!(dodge(formula("20")), "20");
    assert_eq!(dodge(calculated(formula("0"))), "0");
    assert_eq!(dodge(result(" t=\"str\"><f>\"\"</f><v></v>")), "null");
    let spelt_out = edited(formula("0"), "xl/workbook.xml", "OnLoad=\"1\"", "OnLoad='true'");
    for file in [formula("0"), spelt_out, result("><f>B2/4</f><v/>"), result("><f t=\"shared\" si=\"0\"/>")] {
        assert_refused(file, &[":D2", "without its result", "recalculate"]);
    }
}

#[test]
fn faults_in_a_column_that_is_skipped_do_not_count() {
    let file = saved(|sheet| {
        sheet.write(0, 4, "Edited").unwrap().write(1, 4, Formula::new("=TODAY()")).unwrap();
    });
    assert_eq!(warnings(&duel("units.XLSM", file).unwrap()), "the column `Edited` is skipped");
}

#[test]
fn merged_cells_share_their_value() {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 0, 2, "Draft;name;a;b;c;d", &plain).unwrap();
    sheet.merge_range(1, 0, 2, 0, "Name", &plain).unwrap().merge_range(1, 1, 1, 2, "Combat", &plain).unwrap();
    sheet.write_row(2, 1, ["Health", "Attack"]).unwrap().write_column(3, 0, ["Ogre", "Knight"]).unwrap();
    sheet.merge_range(3, 1, 4, 2, "", &plain).unwrap().write(3, 1, 33).unwrap();
    let scenario = duel("units.xlsx", workbook.save_to_buffer().unwrap()).unwrap();
    let figures = ["Ogre", "Knight"].map(|unit| ["health", "attack"].map(|key| stat(&scenario, unit, key)));
    assert_eq!((figures.concat().join(" "), warnings(&scenario)), ("33 33 33 33".into(), String::new()));
}

#[test]
fn sheets_may_share_a_unit_but_not_differ_on_it_unless_one_is_hidden() {
    let with_second = |health: u32, is_hidden| {
        let mut workbook = bestiary(|_| {});
        let mut chart = Chart::new(ChartType::Bar);
        chart.add_series().set_values("Sheet1!$B$2:$C$2");
        workbook.add_chartsheet().insert_chart(0, 0, &chart).unwrap();
        let sheet = workbook.add_worksheet().set_name("Old").unwrap().set_hidden(is_hidden);
        sheet.write_row(0, 0, ["name", "health", "dodge"]).unwrap();
        sheet.write(1, 0, "ogre").unwrap().write_row(1, 1, [health, 5]).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(dodge(with_second(80, false)), "5");
    assert_refused(with_second(1, false), &["units.xlsx[Old]:B2", "`80` in", "units.xlsx[Sheet1]"]);
    let scenario = duel("units.xlsx", with_second(1, true)).unwrap();
    assert_eq!(stat(&scenario, "Ogre", "health"), "80");
    assert_mentions(&warnings(&scenario), &["hidden sheet", "units.xlsx[Old]"]);
}

#[test]
fn a_cell_in_the_far_corner_is_named() {
    let scenario =
        duel("units.xlsx", saved(|sheet| _ = sheet.write(1_048_575, 16_383, "x").unwrap())).unwrap();
    assert_eq!(stat(&scenario, "Ogre", "health"), "80");
    assert_mentions(&scenario.warnings()[0].to_string(), &[":XFD1048576", "no heading"]);
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let padded = |part, end: &str, size: usize| edited(saved(|_| {}), part, end, &(" ".repeat(size) + end));
    assert_refused(padded("xl/sharedStrings.xml", "</sst>", 64 << 20), &["64 MiB when unpacked"]);
    assert_refused(padded("xl/styles.xml", "</cellXfs>", 4 << 20), &["4 MiB of cell formats"]);
    assert_refused(saved(|sheet| _ = sheet.write_column(2, 16_383, [1; 70]).unwrap()), &["1,000,000 cells"]);
    let long = "x".repeat(30_000);
    assert_refused(saved(|sheet| _ = sheet.write_column(2, 0, [&long; 600]).unwrap()), &["16 MiB of text"]);
    let merged = "</sheetData><mergeCells><mergeCell ref=\"C2:XFD1048576\"/></mergeCells>";
    assert_refused(edited(saved(|_| {}), CELLS, "</sheetData>", merged), &["1,000,000 cells"]);
    let sheets = "<sheet name=\"Again\" r:id=\"rId1\"/>".repeat(1_000) + "</sheets>";
    assert_refused(edited(saved(|_| {}), "xl/workbook.xml", "</sheets>", &sheets), &["1,000 sheets"]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let file = saved(|_| {});
    assert_refused(file[..file.len() / 2].to_vec(), &["units.xlsx", "not a readable xlsx file"]);
}
