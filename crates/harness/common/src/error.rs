//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::frame::Frame;
use crate::system::{Dos, Release};

/// The result of anything in the harness.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the harness could not do what was asked. Each message is complete, with no cause chained behind it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A program of the host is not installed.
    #[error("{0} is not installed, or not on PATH")]
    MissingTool(String),
    /// Something needed is missing, and the user must install it.
    #[error("{what} must be installed first: {remedy}")]
    NotInstalled {
        /// What is missing.
        what: String,
        /// What to do.
        remedy: String,
    },
    /// A program of the host failed.
    #[error("{tool}: {reason}")]
    Tool {
        /// The program.
        tool: String,
        /// What happened.
        reason: String,
    },
    /// The files given do not make a set of Windows disks. Each line names one fault.
    #[error("{}", .0.join("\n"))]
    Disks(Vec<String>),
    /// The files do not make a floppy or a zip.
    #[error("{0}")]
    Package(String),
    /// A scenario's script has a mistake. The message gives the file, the line and its text.
    #[error("{0}")]
    Script(String),
    /// Two machines cannot be linked.
    #[error("{0}")]
    Link(String),
    /// A release of Windows is needed and is not installed.
    #[error("{0} is not installed")]
    WindowsNotInstalled(Release),
    /// A version of DOS is needed and is not installed.
    #[error("{0} is not installed")]
    DosNotInstalled(Dos),
    /// Windows did not get as far as following the mouse. This is what the screen showed instead.
    #[error("Windows did not start, or its pointer does not follow the mouse")]
    WindowsDidNotStart(Frame),
    /// The environment names no folder for the user's data.
    #[error("there is no home folder to keep Windows and saved files in: set WIN16_DATA_DIR")]
    NoDataFolder,
    /// A DOS program was still running at its deadline.
    #[error("the DOS program did not end within {timeout:?}; its output so far:\n{}", String::from_utf8_lossy(output))]
    DosTimeout {
        /// The time it was given.
        timeout: Duration,
        /// What it had written to standard output.
        output: Vec<u8>,
    },
    /// A DOS program with no keyboard was stopped when it began to wait for a key.
    #[error(
        "the DOS program waits for a key, and has no keyboard; its output so far:\n{}",
        String::from_utf8_lossy(output)
    )]
    DosWaitsForKey {
        /// What it had written to standard output.
        output: Vec<u8>,
    },
    /// DOSBox ended while a DOS program was running, as it does after some wild jumps.
    #[error("the DOS program brought DOSBox down: {log}\nits output so far:\n{}", String::from_utf8_lossy(output))]
    DosCrash {
        /// The end of DOSBox's log.
        log: String,
        /// What the program had written to standard output.
        output: Vec<u8>,
    },
}

impl Error {
    /// An [`Error::Tool`].
    pub fn tool(tool: &str, reason: impl ToString) -> Self {
        Self::Tool { tool: tool.to_owned(), reason: reason.to_string() }
    }
}

/// Names the file in an I/O error.
pub trait At<T> {
    /// Turns an error into [`Error::File`] for `path`.
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::File { path: path.as_ref().to_owned(), cause })
    }
}
