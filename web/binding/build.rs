//! Sets the size of the stack, which in WebAssembly is fixed by the linker.

/// More than a browser lets calls use, so that a script's endless recursion is an exception there and harms no memory.
const STACK_BYTES: usize = 16 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
    }
}
