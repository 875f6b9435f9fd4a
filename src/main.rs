//! The `cherryo` command.

fn main() -> std::process::ExitCode {
    cherryo::run()
}
