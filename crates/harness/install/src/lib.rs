//! Finds Windows and DOS on the user's own disks, and installs them in the data folder.

mod disks;
mod dos;
mod printer;
mod setup;
mod windows;

use harness_common::{Dos, Release, Result, System};

pub use self::disks::{Disks, find_files};
pub use self::dos::{DosInstall, Version};
pub use self::printer::{Model, Printer};
pub use self::windows::Windows;

/// Something that a system needs, and that is not installed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lacking {
    /// A release of Windows.
    Windows(Release),
    /// A version of DOS.
    Dos(Dos),
}

impl Lacking {
    /// The first thing that `system` lacks, if any.
    pub fn of(system: System) -> Result<Option<Self>> {
        Ok(match (system.real_dos(), system.install()) {
            (_, Some((release, _))) if !Windows::locate(release)?.is_installed() => Some(Self::Windows(release)),
            (Some(dos), _) if !DosInstall::locate(dos)?.is_installed() => Some(Self::Dos(dos)),
            _ => None,
        })
    }

    /// Its name in messages.
    pub fn name(self) -> String {
        match self {
            Self::Windows(release) => release.to_string(),
            Self::Dos(dos) => dos.to_string(),
        }
    }
}
