//! The `underfoot` command.

fn main() -> std::process::ExitCode {
    underfoot_cli::run(std::env::args_os()).into()
}
