//! Builds Rust programs for Windows 1.03 and DOS.
//!
//! rustc turns a program into one module of LLVM IR, the `i8086` crate compiles that, and `ne-linker` links it with
//! what the program's `.def` and `.rc` files say.

mod advice;
mod blame;
mod build;
mod cargo;
pub mod cli;
mod commands;
mod editor;
mod item_path;
mod loads;
mod new;
mod program;
mod project;
mod report;
mod runtime_copy;
mod segments;
mod sources;
mod std_mark;
mod subset;
mod sysroot;
mod target;
mod toolchain;
mod type_sizes;
pub mod unit_tests;

pub use build::{BuildOptions, Built, BuiltTogether};
pub use commands::Commands;
pub use new::NewPackage;
pub use program::{OptLevel, Program};
pub use project::{Generator, Project};
pub use target::Model;
pub use toolchain::{RUST_VERSION, Toolchain};
