//! `wasm-bindgen WASM FOLDER`, at the very version that the lock file gives the engine.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the wasm file, and a folder for the output".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).web(true)?.generate(folder)?)
}
