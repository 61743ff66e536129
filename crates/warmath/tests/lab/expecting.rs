//! `test`.

use warmath::lab::{Lab, Verdict};
use warmath::{Scenario, ScenarioBuilder};

use crate::{assert_refused, exactly, sampling, scenario};

/// `a` wins two times in three.
const TOSS: &str = "a = 'Imp'\nb = 'Imp'\nvars.n = 1\nmeasures.long = 'rounds > 1'\nunits.Imp = { health = '{n}', attack = 'd2-1' }\n";

fn expecting(entry: &str) -> Scenario {
    scenario(&format!("{TOSS}[[expect]]\n{entry}"))
}

fn verdict(lab: &Lab, entry: &str) -> (Verdict, u64) {
    let verdicts = lab.test(&expecting(entry)).unwrap();
    assert_eq!(verdicts.passed, verdicts.expectations[0].verdict != Verdict::Fail);
    (verdicts.expectations[0].verdict, verdicts.expectations[0].runs)
}

#[test]
fn each_kind_of_entry_is_judged_alike_sampled_and_exact() {
    for (entry, expected) in [
        ("score = [0.6, 0.7]", Verdict::Pass),
        ("score = [0.7, 1]", Verdict::Fail),
        ("score = { min = 0.9, max = 1 }\na = '9 Imp'", Verdict::Pass),
        ("score = [0, 0]\nb = 'Knight'\nset = 'units.Imp.attack=1'", Verdict::Pass),
        ("score = [0.57, 0.62]\nset = { 'vars.n' = 2 }", Verdict::Pass),
        ("score = [0.57, 0.62]\nset.vars.n = 2", Verdict::Pass),
        ("measure = 'long'\nmean = [0.2, 0.3]", Verdict::Pass),
        ("measure = 'rounds'\nmean = [1.5, 2]", Verdict::Fail),
        ("measure = 'a.losses'\nmean = [0, 0.1]\na = 'Knight'", Verdict::Pass),
    ] {
        assert_eq!([Lab::new(1), exactly()].map(|lab| verdict(&lab, entry).0), [expected; 2], "{entry}");
    }
}

#[test]
fn near_an_edge_it_samples_on_and_never_flips() {
    assert_eq!(verdict(&Lab::new(1), "score = [0.1, 0.9]"), (Verdict::Pass, 1_000));
    let (near, runs) = verdict(&Lab::new(1), "score = [0.66, 0.9]");
    assert!(near == Verdict::Pass && runs > 40_000);
    for seed in 0..100 {
        assert_eq!(verdict(&sampling(seed, 5_000), "score = [0.6667, 0.9]"), (Verdict::Undecided, 5_000));
    }
    assert_eq!(verdict(&Lab::new(1).best_effort(true), "score = [0.6667, 0.9]"), (Verdict::Fail, 0));
}

#[test]
fn a_faulty_entry_is_an_error_with_its_line() {
    for (entry, words) in [
        ("score = [0.6, 0.4]", "nothing can be from 0.6 to 0.4"),
        ("score = [45, 55]", "0.45 for 45%"),
        ("score = 0.5", "[min, max]"),
        ("mean = [1, 2]", "has no `measure`"),
        ("score = [0, 1]\nmeasure = 'rounds'", "not both"),
        ("mean = [0, 2]\nmeasure = 'long'", "not within 0 and 1"),
        ("measure = 'lung'\nmean = [0, 1]", "did you mean `long`?"),
        ("a = 'Impp'\nscore = [0, 1]", "did you mean `Imp`?"),
        ("set = { 'units.Imp.helth' = 1 }\nscore = [0, 1]", "did you mean `health`?"),
        ("a = 'Imp'\nset = { a = 'Imp' }\nscore = [0, 1]", "gives `a` twice"),
        ("scor = [0, 1]", "did you mean `score`?"),
    ] {
        let error = ScenarioBuilder::toml(format!("{TOSS}[[expect]]\n{entry}")).check().unwrap_err();
        assert!(
            error.to_string().contains(words) && error.diagnostics()[0].line() == Some(7),
            "{entry}: {error}"
        );
    }
    assert_refused(exactly().test(&expecting("name = 'fair'")), "has no range");
    assert_refused(exactly().test(&scenario(TOSS)), "no expectation");
}
