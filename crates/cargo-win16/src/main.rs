//! The `cargo win16` command.

#[global_allocator]
static ALLOCATOR: cargo_win16::cli::Allocator = cargo_win16::cli::Allocator;

fn main() -> std::process::ExitCode {
    cargo_win16::cli::main()
}
