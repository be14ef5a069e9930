//! The ways to run the code generator.

use std::ops::RangeInclusive;

use llvm_text::{Module, Site};
use platform::Platform;

use crate::program::Program;
use crate::{Error, Pass, StackUse};

/// The code generator, set up for one program.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Compiler<'a> {
    /// How the program meets its system.
    pub platform: &'a Platform,
    /// The IR that helpers come from. A library is parsed only if the modules before it lack a name.
    pub libraries: &'a [&'a str],
    /// Whether to check each function after each pass. That changes no output.
    pub verify: bool,
}

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// An ELF object.
    pub object: Vec<u8>,
    /// Where its instructions come from, and how its stack can be unwound.
    pub lines: Vec<crate::FunctionLines>,
    /// How much stack it needs.
    pub stack: StackUse,
    /// The same for each of the platform's other starts.
    pub other_stacks: Vec<StackUse>,
}

impl<'a> Compiler<'a> {
    /// One that does not verify.
    pub fn new(platform: &'a Platform, libraries: &'a [&'a str]) -> Self {
        Compiler { platform, libraries, verify: false }
    }

    /// Compiles a whole program to an ELF object.
    pub fn compile(self, program: Module) -> Result<Compiled, Error> {
        let program = Program::from_module(self, program, Pass::Assemble)?;
        let stack_of = |entry: &str| program.stack_uses.get(entry).cloned().unwrap_or_default();
        let stack = stack_of(self.platform.start.as_ref().map_or("", |start| &start.entry));
        let other_stacks = self.platform.other_starts.iter().map(|start| stack_of(&start.entry)).collect();
        Ok(Compiled { object: program.object()?, lines: program.lines(), stack, other_stacks })
    }

    /// Where the construct stands for which [`Self::compile`] gives [`Error::Unsupported`]. Then comes a place that
    /// uses that function or static, and so on up to an export.
    pub fn trace_unsupported(self, program: Module) -> Vec<Site> {
        Program::trace_unsupported(self, program)
    }

    /// Every function as text, as it stands after a pass. After [`Pass::Assemble`], that is the listing.
    ///
    /// A fault in a later pass does not prevent this: the text then has the functions up to the one that shows it.
    pub fn dump_after(self, program: Module, pass: Pass) -> Result<String, Error> {
        Program::from_module(self, program, pass)?.text()
    }

    /// Runs some passes on text in the form that the first of them takes, and gives the text after the last.
    ///
    /// That form is LLVM IR for [`Pass::Legalize`]. For any other pass, it is what [`Self::dump_after`] gives for the
    /// pass before, and is verified first.
    pub fn run(self, text: &str, passes: RangeInclusive<Pass>) -> Result<String, Error> {
        match passes.start() {
            Pass::Legalize => self.dump_after(llvm_text::parse(text)?, *passes.end()),
            _ => Program::from_text(self, text, passes)?.text(),
        }
    }
}
