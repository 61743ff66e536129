//! `test`.

use super::records::{data, estimate};
use super::table::with_interval;
use super::{Layout, Records, Table, Tone};
use crate::lab::aim::{Yardstick, mean};
use crate::lab::{Verdict, Verdicts};
use crate::text::{figure, grouped, percent};

impl Layout for Verdicts {
    fn tables(&self) -> Vec<Table> {
        let headings = ["Verdict", "Expectation", "Of", ">Range", ">Found", ">95% interval", ">Battles"];
        let mut table = Table::new("The figures", headings);
        for one in &self.expectations {
            let yardstick = Yardstick(one.aim.as_ref());
            let is_share = yardstick.is_share();
            let [least, most] =
                one.range.map(|end| if is_share { figure(100.0 * end, 4) + "%" } else { figure(end, 6) });
            let subject = one.aim.as_ref().map_or("score".to_owned(), |aim| aim.name.to_string());
            let expected =
                [one.verdict.word().to_owned(), one.name.clone(), subject, format!("{least} to {most}")];
            let found =
                with_interval(&one.value, |value| if is_share { percent(value, 2) } else { mean(value) });
            table.row(
                Tone::Plain,
                expected.into_iter().chain(found).chain((one.runs > 1).then(|| grouped(one.runs))),
            );
        }
        if self.expectations.iter().any(|one| one.verdict == Verdict::Undecided) {
            table.note("What is undecided is too near an end of its range to tell. Widen the range, or try --best-effort.");
        }
        vec![table]
    }

    fn records(&self) -> Records {
        let rows = self.expectations.iter().map(|one| {
            let measure = one.aim.as_ref().map(|aim| &*aim.name);
            let expected =
                data![&*one.name, serde_json::json!(one.verdict), measure, one.range[0], one.range[1]];
            [expected, estimate(Some(&one.value)), data![one.runs]].concat()
        });
        Records::new(["name", "verdict", "measure", "min", "max", "value", "low", "high", "runs"], rows)
    }
}

impl Verdict {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "FAIL",
            Self::Undecided => "undecided",
        }
    }
}
