//! Compiles LLVM IR with 16-bit pointers to 8086 machine code in an ELF object.
//!
//! The whole program is one module of IR. Arithmetic that the 8086 lacks becomes calls to helpers, which are taken
//! from library modules as they are needed. `docs/code-generator.md` describes the passes and the symbol names that
//! mark imports, callbacks and intrinsics.
//!
//! ```
//! let ir = "define i16 @double(i16 %x) {\nstart:\n  %y = shl i16 %x, 1\n  ret i16 %y\n}";
//! let object = i8086::compile(ir, &[]).unwrap().object;
//! assert!(i8086::disassemble(&object).unwrap().contains("shl ax, 1"));
//! ```

mod allocate;
mod assemble;
mod clocks;
mod condition;
mod convention;
mod disassemble;
mod encode;
mod error;
mod finish;
mod flow;
mod forward;
mod legalize;
mod liveness;
mod machine;
mod memory;
mod object_file;
mod optimize;
mod outline;
mod program;
mod select;
mod stack;
mod statics;
mod stubs;
mod symbols;
mod word;

pub use disassemble::disassemble;
pub use error::Error;
use program::Program;
pub use stack::StackUse;

/// The bytes of a program's stack that DOS and hardware interrupts may use.
pub const DOS_STACK_RESERVE: u32 = 256;
/// The same for Windows, which runs on the program's stack. A modal dialog takes about 1,250 bytes on 1.03.
pub const WINDOWS_STACK_RESERVE: u32 = 1536;

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// An ELF object.
    pub object: Vec<u8>,
    /// How much stack it needs.
    pub stack: StackUse,
}

/// Compiles a program to an ELF object. A library is parsed only if the modules before it lack a name.
pub fn compile(program: &str, libraries: &[&str]) -> Result<Compiled, Error> {
    let program = Program::compile(program, libraries, None)?;
    Ok(Compiled { object: program.object()?, stack: program.stack_use() })
}

/// The names of the passes, in the order in which they run.
pub fn passes() -> Vec<&'static str> {
    let (middle, last) = (optimize::PASSES.iter().map(|pass| pass.0), finish::PASSES.iter().map(|pass| pass.0));
    ["legalize"].into_iter().chain(middle).chain(["select", "allocate"]).chain(last).chain(["outline"]).collect()
}

/// Every function as text, as it stands after one of the [`passes`].
pub fn dump_after(pass: &str, program: &str, libraries: &[&str]) -> Result<String, Error> {
    Ok(Program::compile(program, libraries, Some(pass))?.into_dump())
}
