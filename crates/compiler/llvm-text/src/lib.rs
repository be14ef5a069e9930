//! Reads the LLVM IR text that rustc writes for a target with 16-bit or 32-bit pointers into typed SSA.
//!
//! The reader keeps what a code generator needs and drops most metadata and attributes. An instruction that it does
//! not know becomes [`Operation::Unsupported`], so that only code which is really used can fail a build.
//!
//! ```
//! let module = llvm_text::parse("define i16 @one() {\nstart:\n  ret i16 1\n}").unwrap();
//! assert_eq!(module.symbols[0].name, "one");
//! ```

mod body;
mod debug_info;
mod ir;
mod layout;
mod module;
mod operand;
mod position;
mod query;
mod tokens;
mod types;
mod visit;

pub use debug_info::{Site, SourceLine, source_lines, type_sizes};
pub use ir::*;
pub use module::parse;
pub use position::{Place, Position, Positions};
pub use types::Type;

/// The longest text that is read, without its line tables. A program that fills its code segment has about 3 MB.
pub const MAX_BYTES: usize = 64 << 20;

/// The deepest nesting of types or constants that is read.
pub const MAX_NESTING: usize = 200;

/// Text that is not LLVM IR as rustc writes it.
#[derive(Debug, thiserror::Error)]
#[error("line {line} of the LLVM IR: {message}")]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}
