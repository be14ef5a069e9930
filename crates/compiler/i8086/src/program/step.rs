//! Runs one pass, and says which pass and which function it was if that goes wrong.

use super::Program;
use crate::Pass;
use crate::error::{Error, Failure, guarded};
use crate::symbols::SymbolId;
use crate::text::Names;
use crate::verify::{self, Violation};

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

    /// Runs a verifier on what a pass has made, if that was asked for.
    pub(super) fn check(
        &self,
        pass: Pass,
        symbol: SymbolId,
        verifier: impl FnOnce() -> Result<(), Violation>,
    ) -> Result<(), Error> {
        if !self.compiler.verify {
            return Ok(());
        }
        guarded(|| verifier().map_err(|violation| Failure::Violation(violation.describe(&Names::of(&self.symbols)))))
            .map_err(|failure| failure.within(pass, self.symbols.readable_name(symbol)))
    }

    /// Runs and checks a pass that sees the whole program.
    pub(super) fn step_on_all(&mut self, pass: Pass, work: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let finding = guarded(|| {
            work(self);
            Ok(self.compiler.verify.then(|| verify::program(&self.machine_functions, pass).err()).flatten())
        });
        match finding.map_err(|failure| failure.within(pass, "the whole program".into()))? {
            Some((symbol, violation)) => self.check(pass, symbol, || Err(violation)),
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
