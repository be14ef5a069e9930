//! Makes DOS programs that each run some of a module's tests, and runs them.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};
use cargo_win16::{BuildOptions, Model, Toolchain};
use llvm_text::{Definition, Module, Symbol, SymbolId, Type, Value, ValueKind, Variable};

use super::tests::{Test, operations, reached_from};

/// What one program takes. The stack and the heap have the rest of the data segment.
const MAX_STATIC_BYTES: u32 = 12_000;
const MAX_INSTRUCTIONS: usize = 10_000;
const SMALL_STACK_SIZE: u16 = 20_000;
const LARGE_STACK_SIZE: u16 = 32_768;
const TIMEOUT: Duration = Duration::from_secs(120);

/// The name of a test, and how it failed.
type Failure = (String, String);

pub struct Runner<'a> {
    toolchain: &'a Toolchain,
    module: &'a Module,
    model: Model,
    /// What every program needs to start, and to go from test to test.
    start: BTreeSet<SymbolId>,
    /// The list of tests that `guest/test.rs` runs.
    chosen: SymbolId,
}

impl<'a> Runner<'a> {
    pub fn new(toolchain: &'a Toolchain, module: &'a Module, model: Model) -> Result<Self> {
        let find = |name: &str| {
            module.symbols.iter().position(|it| it.name == name).with_context(|| format!("the tests lack `{name}`"))
        };
        let roots = [find("start.dos")?, find("runtime.trap")?, find("runtime.stack_overflow")?];
        Ok(Runner { toolchain, module, model, start: reached_from(module, roots), chosen: find("tests.chosen")? })
    }

    /// Neighbours stay together, since they share the most code.
    pub fn divide<'t>(&self, tests: &[&'t Test]) -> Vec<Vec<&'t Test>> {
        let (mut groups, mut used) = (Vec::<Vec<&Test>>::new(), BTreeSet::new());
        for &test in tests {
            used.extend(&test.uses);
            match groups.last_mut() {
                Some(group) if self.fits(&used) => group.push(test),
                _ => {
                    groups.push(vec![test]);
                    used.clone_from(&test.uses);
                }
            }
        }
        // A test that panics keeps its memory.
        groups.iter_mut().for_each(|group| group.sort_by_key(|test| test.should_panic));
        groups
    }

    fn fits(&self, symbols: &BTreeSet<SymbolId>) -> bool {
        let bytes = |&symbol: &SymbolId| match &self.module.symbols[symbol].definition {
            Definition::Variable(variable) => variable.initial.ty.size(),
            _ => 0,
        };
        symbols.iter().map(bytes).sum::<u32>() <= MAX_STATIC_BYTES
            && symbols.iter().map(|&it| operations(self.module, it).count()).sum::<usize>() <= MAX_INSTRUCTIONS
    }

    /// Runs the tests. An error is the host's own, such as a missing DOSBox.
    pub fn failures(&self, tests: &[&Test]) -> Result<Vec<Failure>> {
        let mut options = BuildOptions::default();
        options.verify = true;
        let object = self.toolchain.compile_module(self.program(tests), &options);
        let stack_size = if self.model == Model::Small { SMALL_STACK_SIZE } else { LARGE_STACK_SIZE };
        let image = match (object.and_then(|object| crate::link(object, self.model, stack_size)), tests) {
            (Ok(image), _) => image,
            (Err(error), [test]) => return Ok(vec![(test.name.clone(), format!("{error:#}"))]),
            // Halves may fit where the whole does not, but they could also hide a fault of the code generator.
            (Err(error), _) if matches!(error.downcast_ref(), Some(i8086::Error::Internal { .. })) => {
                return Ok(tests.iter().map(|test| (test.name.clone(), format!("{error:#}"))).collect());
            }
            (Err(_), _) => {
                let (first, second) = tests.split_at(tests.len() / 2);
                return Ok([self.failures(first)?, self.failures(second)?].concat());
            }
        };
        let (output, end) = match crate::run(image, TIMEOUT) {
            Ok(run) => (run.output, "ended the program"),
            Err(harness_common::Error::DosTimeout { output, .. }) => (output, "did not end in time"),
            Err(harness_common::Error::DosCrash { output, .. }) => (output, "crashed DOSBox"),
            Err(error) => return Err(error.into()),
        };
        let output = String::from_utf8_lossy(&output);
        let outcomes = output.lines().chain(std::iter::repeat(end));
        let expected = |test: &Test| if test.should_panic { "panicked" } else { "returned" };
        let mut wrong = tests.iter().zip(outcomes).filter(|(test, outcome)| *outcome != expected(test));
        let first = wrong.next().map(|(test, outcome)| (test.name.clone(), outcome.to_owned()));
        // The first may have kept or spoiled the memory, so the others get another chance.
        let others = Vec::from_iter(wrong.map(|(&test, _)| test));
        let later = if others.is_empty() { Vec::new() } else { self.failures(&others)? };
        Ok(first.into_iter().chain(later).collect())
    }

    /// The module with only what these tests use. Every symbol keeps its index.
    fn program(&self, tests: &[&Test]) -> Module {
        let unused = Symbol { name: String::new(), external: false, definition: Definition::Declared };
        let mut symbols = vec![unused; self.module.symbols.len()];
        for &used in BTreeSet::from_iter(tests.iter().flat_map(|test| &test.uses).chain(&self.start)) {
            symbols[used] = self.module.symbols[used].clone();
        }
        let entries = tests.iter().map(|test| ValueKind::Symbol(test.function)).chain([ValueKind::Zero]);
        let pointer = if self.model == Model::Small { Type::Pointer } else { Type::FarPointer };
        let entries = Vec::from_iter(entries.map(|kind| Value { ty: pointer.clone(), kind }));
        let initial =
            Value { ty: Type::Array(entries.len() as _, pointer.into()), kind: ValueKind::Aggregate(entries) };
        symbols[self.chosen].definition = Definition::Variable(Variable { initial, constant: true, align: 2 });
        Module { symbols }
    }
}
