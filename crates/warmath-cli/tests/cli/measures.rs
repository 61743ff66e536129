//! Answers in the player's terms.

use crate::support::*;

const RISK: &str = "'{a} Troop' '{d} Troop' --rules std/risk --set vars.a=1 --set vars.d=1";

#[test]
fn a_sweep_of_two_keys_is_a_grid_with_the_first_key_down() {
    let text = run(&format!("sweep {RISK} --vary vars.a=1..2 --vary vars.d=1..16 --exact")).text();
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[0][..6], ["vars.a", "↓", "vars.d", "→", "1", "2"]);
    assert_eq!(
        (&lines[1][..3], &lines[2][..3]),
        (&["1", "41.7%", "10.6%"][..], &["2", "75.4%", "36.3%"][..])
    );
    assert_eq!(lines[4][4..], ["15", "16"]);
}

#[test]
fn best_effort_says_which_it_was() {
    assert_mentions(
        &run("odds dice-duel --best-effort --runs 10").text(),
        &["54.99%", "These odds are exact."],
    );
    assert_mentions(
        &run("odds middle-earth --best-effort --runs 10").text(),
        &["10 battles", "these are sampled"],
    );
    assert_mentions(&run("odds dice-duel --best-effort --exact").refusal(), &["--exact"]);
}

#[test]
fn every_figure_comes_as_csv() {
    let csv = run(
        "odds '2 Infantry, Tank' '2 Infantry' --rules std/axis-allies --exact --figures --measure=-rounds",
    )
    .text();
    let starts = [
        "figure,side,name,at_least,value,low,high\n",
        "\nkills,a,,2,0.",
        "\nlives,a,Tank,,0.",
        "\ncost_lost,b,,,",
        "\nmeasure,,",
    ];
    assert_mentions(&csv, &starts);
}

#[test]
fn an_aimed_answer_names_its_measure_everywhere() {
    let folder = Folder::new();
    for question in [
        "odds",
        "sweep --vary units.Tank.cost=5,6",
        "weights",
        "best --budget 7",
        "balance --tune units.Tank.cost=1..9 --target 2",
    ] {
        let command = format!(
            "{question} Tank Tank --rules std/axis-allies --exact --set measures.toll=b.cost_lost --measure toll"
        );
        assert_mentions(&folder.run(&format!("{command} --html page.html")).text(), &["toll"]);
        assert_mentions(&std::fs::read_to_string(folder.path("page.html")).unwrap(), &["toll</"]);
        assert_eq!(folder.run(&format!("{command} --json")).json()["aim"]["name"], "toll");
    }
    assert_mentions(
        &run("balance dice-duel --tune units.Guard.health=1..9 --measure rounds").refusal(),
        &["--target"],
    );
}
