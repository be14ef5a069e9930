//! Why a program cannot be compiled.

/// Why a program cannot be compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not LLVM IR as rustc writes it.
    #[error(transparent)]
    Parse(#[from] llvm_text::ParseError),
    /// The program needs something that the 8086, or this code generator, does not have.
    #[error("`{item}` uses {construct}, which cannot be compiled for the 8086")]
    Unsupported {
        /// The function or static.
        item: String,
        /// What it uses.
        construct: String,
    },
    /// One of the code generator's checks of its own work failed.
    #[error("internal error in the code generator, in `{item}`: {fault}")]
    Internal {
        /// The function being compiled.
        item: String,
        /// What the check found.
        fault: String,
    },
}

/// A construct that cannot be compiled, before it is known whose it is.
#[derive(Debug)]
pub struct Unsupported(String);

impl Unsupported {
    pub fn new(construct: impl Into<String>) -> Self {
        Unsupported(construct.into())
    }

    pub fn within(self, item: String) -> Error {
        Error::Unsupported { item, construct: self.0 }
    }
}
