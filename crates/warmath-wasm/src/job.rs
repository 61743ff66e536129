//! Questions whose battles other workers can share, and a helper's side of that.
//!
//! `run` may be suspended, and so takes and gives nothing: `prepare` comes before it, and `conclude` after.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use warmath::Error;
use warmath::internal::studio::{self, Finding, Glance, Inquiry, Look};
use warmath::internal::{JobSpec, with_workers};
use warmath::lab::Lab;
use wasm_bindgen::prelude::*;

use crate::host::{Helpers, progressed};
use crate::{Reply, received, refusal, sent};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Look(Look),
    Inquiry(Inquiry),
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Conclusion {
    Glance(Glance),
    Finding(Finding),
}

thread_local! {
    static PREPARED: RefCell<Option<(Job, usize)>> = const { RefCell::new(None) };
    static CONCLUDED: RefCell<Option<Result<Conclusion, Error>>> = const { RefCell::new(None) };
    static BRIEFED: RefCell<Option<JobSpec>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
pub fn prepare(job: Ts<Job>, helpers: usize) -> Reply<()> {
    PREPARED.set(Some((received(job)?, helpers)));
    Ok(())
}

#[wasm_bindgen]
pub fn run() {
    let (job, helpers) = PREPARED.take().expect("a job is prepared before it is run");
    let equip = |lab: Lab| {
        let lab = lab.on_progress(|progress| progressed(progress.done as f64, progress.total as f64));
        if helpers > 0 { with_workers(lab, Helpers(helpers)) } else { lab }
    };
    CONCLUDED.set(Some(match job {
        Job::Look(look) => studio::glance(&look, equip).map(Conclusion::Glance),
        Job::Inquiry(inquiry) => studio::ask(&inquiry, equip).map(Conclusion::Finding),
    }));
}

#[wasm_bindgen]
pub fn conclude() -> Reply<Ts<Conclusion>> {
    CONCLUDED.take().expect("a job is run before it is concluded").map(sent).map_err(refusal)
}

#[wasm_bindgen]
pub fn brief(spec: &str) -> Reply<()> {
    BRIEFED.set(Some(JobSpec::read(spec).map_err(refusal)?));
    Ok(())
}

#[wasm_bindgen]
pub fn play(task: &str) -> Reply<String> {
    BRIEFED.with_borrow(|spec| {
        spec.as_ref().expect("a helper is briefed first").play(task, &Default::default()).map_err(refusal)
    })
}
