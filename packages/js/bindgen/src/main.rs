//! Writes the JavaScript glue of a module: `underfoot-bindgen MODULE.wasm FOLDER`.
//!
//! The generator must be of the same version as the crate that the module was built with. One lock
//! file for both sees to that, and nobody has to install a tool.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: underfoot-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?;
    Ok(())
}
