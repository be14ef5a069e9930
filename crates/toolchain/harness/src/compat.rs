//! Every released name, from the crate that now has it.

use std::path::PathBuf;

pub use cargo_win16::Commands;
pub use disk_image::{Files, Floppy, dos_name, zip};
pub use dosbox::run_batch;
pub use harness_common::{Adapter, Error, Frame, Point, Region, Release, Result, System, data_folder, replace_file};
pub use host_tools::{Installer, fetched_rust_source};
pub use install::{Disks, Windows, find_files};
pub use machine::{Button, Cable, DosRun, Input, Key, Launch, Session, Shot, run_dos, run_dos_with};
pub use scenario;
pub use tally::{Outcome, Tally};

/// Checks besides scenarios.
pub mod checks {
    pub use ::checks::{inspect_floppy, inspect_program, pointer_is_exact};
    pub use host_tools::run;
    pub use tally::cargo_tests;
}

/// A [`host_tools::Tool`], or one of the three programs that the benchmarks used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the conversion below says what each is")]
pub enum Tool {
    DosBox,
    Xvfb,
    Wine,
    Inspectors,
    Bcc,
    GRhino,
    Emacs,
}

impl Tool {
    /// What runs the programs of a system.
    pub fn behind(system: System) -> Self {
        if system == System::Wine { Self::Wine } else { Self::DosBox }
    }

    /// Where its first program is.
    pub fn path(self) -> Result<PathBuf> {
        host_tools::Tool::from(self).path()
    }
}

impl From<Tool> for host_tools::Tool {
    fn from(tool: Tool) -> Self {
        match tool {
            Tool::DosBox => Self::DosBox,
            Tool::Xvfb => Self::Xvfb,
            Tool::Wine => Self::Wine,
            Tool::Inspectors => Self::Inspectors,
            Tool::Bcc => Self::Other { program: "bcc", packages: &["bcc", "elks-libc"] },
            Tool::GRhino => Self::Other { program: "gtp-rhino", packages: &["grhino"] },
            Tool::Emacs => Self::Other { program: "emacs", packages: &["emacs-nox"] },
        }
    }
}
