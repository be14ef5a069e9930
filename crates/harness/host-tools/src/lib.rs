//! The host's programs that the harness needs: finding them, installing them with the user's consent, and running them.

pub mod emulator;
mod fsck;
mod process;
mod rust_components;
mod tools;

pub use fsck::file_system_faults;
pub use process::{Process, output_of, poll, run, start_failure};
pub use rust_components::fetched_rust_source;
pub use tools::{Installer, Tool, find};
