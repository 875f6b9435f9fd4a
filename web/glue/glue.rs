//! Writes `pkg`, the JavaScript side of the binding whose path it is given.
//!
//! The `wasm-bindgen` command does the same, but must be installed at the very version in the lock file.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let binding = std::env::args_os().nth(1).ok_or("name a .wasm file")?;
    Bindgen::new()
        .input_path(binding)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .out_name("engine")
        .generate("pkg")?;
    Ok(())
}
