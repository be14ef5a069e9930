//! The `cargo win16` command.

fn main() -> std::process::ExitCode {
    cargo_win16::cli::main()
}
