//! Starts, drives and photographs DOSBox and Wine; installs Windows; writes floppy images.

mod batch;
pub mod checks;
mod client_area;
mod commands;
mod disks;
mod dos;
mod dosbox;
mod drives;
mod emulator;
mod error;
mod files;
mod floppy;
mod frame;
mod hard_disk;
mod install;
mod launch;
mod play;
mod process;
mod relay;
mod rust_components;
pub mod scenario;
mod session;
mod system;
mod tally;
mod tools;
mod volume;
mod wine;

pub use batch::run_batch;
pub use commands::Commands;
pub use disks::{Disks, find_files};
pub use dos::{DosRun, run_dos, run_dos_with};
pub use error::{Error, Result};
pub use files::{Files, data_folder, dos_name, replace_file};
pub use floppy::{Floppy, zip};
pub use frame::{Frame, Point, Region};
pub use install::Windows;
pub use launch::Launch;
pub use play::Cable;
pub use rust_components::fetched_rust_source;
pub use session::{Button, Handling, Input, Key, Session, Shot};
pub use system::{Adapter, Dos, Release, System};
pub use tally::{Outcome, Tally};
pub use tools::{Installer, Tool};

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1986);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
