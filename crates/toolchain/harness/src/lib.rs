//! Starts, drives and photographs DOSBox and Wine.

mod dos;
mod dosbox;
mod error;
mod process;

pub use dos::{DosRun, run_dos};
pub use error::{Error, Result};
