//! Runs one pass, and says which pass and which function it was if that goes wrong.

use super::Program;
use crate::error::{Error, Failure, guarded};
use crate::symbols::{SymbolId, readable};
use crate::text::Names;
use crate::verify::{self, Violation};
use crate::{Pass, allocate, finish, machine};

/// Runs passes that need only one function, and so can run on any thread.
#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    name: &'a str,
    verifies: bool,
}

/// Why a [`Runner`] has stopped. [`Program::explain`] makes the error.
pub(super) enum Stop {
    Failed(Error),
    Broke(Pass, Violation),
}

impl Runner<'_> {
    pub fn step<T>(self, pass: Pass, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Stop> {
        guarded(work).map_err(|failure| Stop::Failed(failure.within(pass, readable(self.name))))
    }

    /// Runs a verifier on what a pass has made, if that was asked for.
    pub fn check(self, pass: Pass, verifier: impl FnOnce() -> Result<(), Violation>) -> Result<(), Stop> {
        let finding = if self.verifies { self.step(pass, || Ok(verifier()))? } else { Ok(()) };
        finding.map_err(|violation| Stop::Broke(pass, violation))
    }

    /// Runs and checks one of the passes from `allocate` to `layout`.
    pub fn machine_pass(self, pass: Pass, function: &mut machine::Function) -> Result<(), Stop> {
        self.step(pass, || {
            match pass {
                Pass::Allocate => allocate::allocate(function).map_err(Failure::Check)?,
                _ => finish::run(pass, function),
            }
            Ok(())
        })?;
        self.check(pass, || verify::machine(function, pass))
    }
}

impl Program<'_> {
    pub(super) fn step<T>(
        &mut self,
        pass: Pass,
        symbol: SymbolId,
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        guarded(|| work(self)).map_err(|failure| {
            if let Failure::Unsupported(unsupported) = &failure {
                self.refused = Some((symbol, unsupported.operation.as_deref().cloned()));
            }
            failure.within(pass, self.symbols.readable_name(symbol))
        })
    }

    pub(super) fn runner(&self, symbol: SymbolId) -> Runner<'_> {
        Runner { name: self.symbols.name(symbol), verifies: self.compiler.verify }
    }

    pub(super) fn explain(&mut self, symbol: SymbolId, stop: Stop) -> Error {
        match stop {
            Stop::Failed(error) => {
                self.refused = matches!(error, Error::Unsupported { .. }).then_some((symbol, None));
                error
            }
            Stop::Broke(pass, violation) => {
                let described = guarded(|| Ok(violation.describe(&Names::of(&self.symbols))));
                described.map_or_else(|it| it, Failure::Violation).within(pass, self.symbols.readable_name(symbol))
            }
        }
    }

    /// Runs and checks a pass that sees the whole program.
    pub(super) fn step_on_all(&mut self, pass: Pass, work: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let finding = guarded(|| {
            work(self);
            Ok(self.compiler.verify.then(|| verify::program(&self.machine_functions, pass).err()).flatten())
        });
        match finding.map_err(|failure| failure.within(pass, "the whole program".into()))? {
            Some((symbol, violation)) => Err(self.explain(symbol, Stop::Broke(pass, violation))),
            None => Ok(()),
        }
    }

    /// The error for a function that was given as text.
    pub(super) fn invalid(&self, symbol: SymbolId, violation: &Violation) -> Error {
        let violation = violation.describe(&Names::of(&self.symbols));
        Error::Invalid { item: self.symbols.readable_name(symbol), violation }
    }
}

#[cfg(test)]
mod tests {
    use platform::Platform;

    use super::*;
    use crate::Compiler;
    use crate::flow::BlockId;

    /// The first lines of the error that a faulty pass gives.
    fn fault(verify: bool, pass: impl FnOnce(&mut Program, SymbolId) -> Result<(), Error>) -> Option<String> {
        let platform = Platform::default();
        let compiler = Compiler { verify, ..Compiler::new(&platform, &[]) };
        let text = "function @f\nL0:\n  add ax, bx\n  adc dx, cx\n  ret\n";
        let mut program = Program::from_text(compiler, text, Pass::Layout..=Pass::Layout).unwrap();
        let symbol = program.symbols.supplied("f");
        let message = pass(&mut program, symbol).err()?.to_string();
        let (fault, advice) = message.rsplit_once('\n').unwrap();
        assert!(advice.contains("report it") && advice.contains("`--verify --dump-after llvm`"), "{advice}");
        Some(fault.into())
    }

    #[test]
    fn a_panic_names_the_function_and_the_pass() {
        let panics = |program: &mut Program, symbol| program.step(Pass::Peephole, symbol, |_| panic!("no encoding"));
        let expected = "internal error in the code generator, in `f`: the pass `peephole` panicked: no encoding";
        assert_eq!(fault(false, panics).unwrap(), expected);
    }

    #[test]
    fn a_wrong_result_names_the_rule_too_but_only_when_verifying() {
        let drops_the_add = |program: &mut Program, symbol| {
            program.step_on_all(Pass::Forward, |this| {
                this.machine_functions.get_mut(&symbol).unwrap().blocks[BlockId::ENTRY].instructions.remove(0);
            })
        };
        let expected = "internal error in the code generator, in `f`: the pass `forward` broke the rule `flags` in L0, \
                        at `adc dx, cx`\nA flag is read only where every path has set it.";
        assert_eq!(fault(true, drops_the_add).unwrap(), expected);
        assert_eq!(fault(false, drops_the_add), None);
    }
}
