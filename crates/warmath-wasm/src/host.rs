//! What the engine asks of the worker that it runs in. `#host` is `studio/src/engine/host.js`.

use warmath::internal::Workers;
use wasm_bindgen::prelude::*;

/// Short, so that a helper is soon free when its question is called off.
const TASK_SECONDS: f64 = 0.025;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    pub fn panicked(message: &str);
    pub fn progressed(done: f64, total: f64);
    #[wasm_bindgen(js_name = briefHelpers)]
    fn brief_helpers(spec: String);
    #[wasm_bindgen(js_name = sendTask)]
    fn send_task(task: String);
    #[wasm_bindgen(js_name = takeReply)]
    fn take_reply() -> Option<String>;
}

// It suspends the engine, which a browser can do only if no JavaScript of wasm-bindgen stands between.
#[expect(unsafe_code)]
#[link(wasm_import_module = "#host")]
unsafe extern "C" {
    #[link_name = "awaitReply"]
    safe fn await_reply();
}

/// So many other workers.
pub struct Helpers(pub usize);

impl Workers for Helpers {
    fn brief(&self, spec: String) {
        brief_helpers(spec);
    }

    fn width(&self) -> usize {
        self.0
    }

    fn task_seconds(&self) -> f64 {
        TASK_SECONDS
    }

    fn send(&self, task: String) {
        send_task(task);
    }

    fn receive(&self) -> Option<String> {
        await_reply();
        take_reply()
    }
}
