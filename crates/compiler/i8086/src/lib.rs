//! Compiles LLVM IR with 16-bit or 32-bit pointers to 8086 machine code in an ELF object.
//!
//! The whole program is one module of IR. Arithmetic that the 8086 lacks becomes calls to helpers, which are taken
//! from library modules as they are needed. A [`platform::Platform`] says how the program meets its system.
//! `docs/code-generator.md` describes the passes.
//!
//! ```
//! let module = llvm_text::parse("define i16 @double(i16 %x) {\n  %y = shl i16 %x, 1\n  ret i16 %y\n}").unwrap();
//! let compiled = i8086::Compiler::new(&platform::Platform::default(), &[]).compile(module).unwrap();
//! assert!(i8086::disassemble(&compiled.object).unwrap().contains("shl ax, 1"));
//! ```

mod allocate;
mod assemble;
mod clocks;
mod compat;
mod compiler;
mod condition;
mod convention;
mod disassemble;
mod encode;
mod error;
mod fall_through;
mod far_statics;
mod finish;
mod flow;
mod forward;
mod interprocedural;
mod legalize;
mod lines;
mod liveness;
mod machine;
mod memory;
mod narrow;
mod object_file;
mod optimize;
mod outline;
mod parallel;
mod pass;
mod pointers;
mod program;
mod references;
mod segments;
mod select;
mod stack;
mod statics;
mod stubs;
mod symbols;
mod text;
mod verify;
mod wishes;
mod word;

pub use compat::{DOS_STACK_RESERVE, WINDOWS_STACK_RESERVE, compile, dump_after, passes};
pub use compiler::{Compiled, Compiler};
pub use disassemble::{disassemble, disassemble_with};
pub use error::Error;
pub use lines::{FunctionLines, ReturnAddress, Row};
pub use pass::Pass;
pub use stack::StackUse;
