//! Why a program cannot be compiled.

use std::panic::{AssertUnwindSafe, catch_unwind};

use llvm_text::Operation;

use crate::Pass;

const HOW_TO_REPORT: &str = "This is a bug in the code generator, not in your program. Please report it in an issue at \
    the repository that you installed it from. Build again with `--verify --dump-after llvm`, and attach that build's \
    message and its .llvm file.";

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
    /// The platform's description names a function that the program does not export.
    #[error("the system is to call `{0}`, which the program does not export")]
    MissingEntry(String),
    /// The text given to a pass is not in the word form or the machine form.
    #[error("line {line}: {message}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// The text given to a pass breaks a rule that the pass relies on.
    #[error("`{item}` breaks {violation}")]
    Invalid {
        /// The function.
        item: String,
        /// The rule, and where it is broken.
        violation: String,
    },
    /// A pass panicked, or one of the code generator's checks of its own work failed.
    #[error("internal error in the code generator, in `{item}`: {fault}\n{HOW_TO_REPORT}")]
    Internal {
        /// The function being compiled.
        item: String,
        /// The pass, and what went wrong in it.
        fault: String,
    },
}

/// A construct that cannot be compiled, before it is known whose it is.
#[derive(Debug)]
pub struct Unsupported {
    construct: String,
    /// The instruction that has it, if one does.
    pub operation: Option<Box<Operation>>,
}

impl Unsupported {
    pub fn new(construct: impl Into<String>) -> Self {
        Unsupported { construct: construct.into(), operation: None }
    }

    pub fn at(self, operation: &Operation) -> Self {
        Unsupported { operation: Some(operation.clone().into()), ..self }
    }

    pub fn within(self, item: String) -> Error {
        Error::Unsupported { item, construct: self.construct }
    }
}

/// Why a pass gave no result, before it is known which pass and which function.
#[derive(Debug)]
pub enum Failure {
    Unsupported(Unsupported),
    /// The pass's own check failed.
    Check(String),
    Panic(String),
    /// The verifier refused its result.
    Violation(String),
}

impl From<Unsupported> for Failure {
    fn from(unsupported: Unsupported) -> Failure {
        Failure::Unsupported(unsupported)
    }
}

impl Failure {
    pub fn within(self, pass: Pass, item: String) -> Error {
        let fault = match self {
            Failure::Unsupported(unsupported) => return unsupported.within(item),
            Failure::Check(finding) => format!("the pass `{pass}` failed: {finding}"),
            Failure::Panic(message) => format!("the pass `{pass}` panicked: {message}"),
            Failure::Violation(violation) => format!("the pass `{pass}` broke {violation}"),
        };
        Error::Internal { item, fault }
    }
}

/// Turns a panic into a failure. Whatever `work` left half done is given up with the compilation.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Err(Failure::Panic(message.unwrap_or("no message").into()))
    })
}
