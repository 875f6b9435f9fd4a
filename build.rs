//! Rebuilds when a built-in rule file changes, which `include_dir` cannot see for itself.

fn main() {
    println!("cargo::rerun-if-changed=rules");
}
