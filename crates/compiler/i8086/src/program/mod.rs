//! Takes a whole program through the passes.
//!
//! First [`discover`] finds what the program uses, and brings each function to the end of the word form. Then
//! [`generate`] makes machine code, callees first. The passes of [`whole`] see all functions at once.
//! Those that see only one function run on all cores.

mod discover;
mod generate;
mod library;
mod step;
mod trace;
mod whole;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use index_vec::IndexVec;
use llvm_text::{Module, Operation};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convention::Convention;
use crate::error::{Error, Failure};
use crate::object_file::{self, Export, Item};
use crate::parallel::{self, Job};
use crate::pointers::PointerCalls;
use crate::stack::StackUse;
use crate::symbols::{SymbolId, Symbols};
use crate::text::{self, Names};
use crate::{Compiler, Pass, disassemble, far_statics, interprocedural, machine, narrow, optimize, verify, word};

const TRAP: &str = "i8086.trap";
const FAR_TRAP: &str = "i8086.far_trap";
const OVERFLOW: &str = "i8086.stack_overflow";
const NEAR_OVERFLOW: &str = "i8086.near_stack_overflow";

type WordFunctions = Vec<(SymbolId, word::Function)>;

pub struct Program<'a> {
    compiler: Compiler<'a>,
    /// The passes that are to run.
    passes: RangeInclusive<Pass>,
    symbols: Symbols<'a>,
    exports: Vec<Export>,
    /// What is kept even if nothing in the program uses it.
    roots: Vec<SymbolId>,
    /// What is ready for the object file.
    items: Vec<Item>,
    word_functions: BTreeMap<SymbolId, word::Function>,
    machine_functions: machine::Functions,
    /// Finished as they are made. They join the other functions for the passes that see the whole program.
    stubs: machine::Functions,
    /// The stubs through which the system enters.
    starts: Vec<SymbolId>,
    callbacks: Vec<SymbolId>,
    /// The stubs that work only when they are called from their own segment.
    local_stubs: FxHashSet<SymbolId>,
    /// Functions that may be called by code which does not know them.
    public: FxHashSet<SymbolId>,
    conventions: FxHashMap<SymbolId, Convention>,
    pointer_calls: PointerCalls,
    /// The symbol through which each was found. An export has none.
    first_users: IndexVec<SymbolId, Option<SymbolId>>,
    /// The symbol that could not be compiled, and its instruction.
    refused: Option<(SymbolId, Option<Operation>)>,
    /// By the name of each start.
    pub stack_uses: BTreeMap<String, StackUse>,
}

impl<'a> Program<'a> {
    fn new(compiler: Compiler<'a>, mut module: Module, passes: RangeInclusive<Pass>) -> Self {
        let far = module.has_far_pointers().then(|| far_statics::choose(&module, compiler.platform));
        match &far {
            Some(far) => module = narrow::run(&module, far),
            None => narrow::decide_comparisons(&mut module),
        }
        Program {
            compiler,
            passes,
            symbols: Symbols::new(module, far, compiler.libraries, compiler.platform),
            exports: Vec::new(),
            roots: Vec::new(),
            items: Vec::new(),
            word_functions: BTreeMap::new(),
            machine_functions: BTreeMap::new(),
            stubs: BTreeMap::new(),
            starts: Vec::new(),
            callbacks: Vec::new(),
            local_stubs: FxHashSet::default(),
            public: FxHashSet::default(),
            conventions: FxHashMap::default(),
            pointer_calls: PointerCalls::default(),
            first_users: IndexVec::new(),
            refused: None,
            stack_uses: BTreeMap::new(),
        }
    }

    pub fn from_module(compiler: Compiler<'a>, mut module: Module, last: Pass) -> Result<Self, Error> {
        compiler.platform.markers.iter().for_each(|marker| module.remove_calls_to(marker));
        interprocedural::run(&mut module);
        let mut program = Program::new(compiler, module, Pass::Legalize..=last);
        program.discover()?;
        program.generate_all()?;
        program.finish()
    }

    /// The text is in the form that the first of the passes takes, which is not LLVM's.
    pub fn from_text(compiler: Compiler<'a>, text: &str, passes: RangeInclusive<Pass>) -> Result<Self, Error> {
        let before = passes.start().previous().expect("only LLVM's form has no pass before it");
        let mut program = Program::new(compiler, Module::default(), passes);
        if before < Pass::Select {
            let mut functions = Vec::new();
            for (symbol, function, is_public) in text::word::read(text, &mut program.symbols)? {
                verify::word(&function, before).map_err(|violation| program.invalid(symbol, &violation))?;
                functions.push((symbol, function));
                program.roots.push(symbol);
                program.public.extend(is_public.then_some(symbol));
            }
            let functions = program.optimize(functions)?;
            program.word_functions.extend(functions);
            program.generate_all()?;
        } else {
            let functions = text::machine::read(text, &mut program.symbols)?;
            verify::program(&functions, before).map_err(|(symbol, violation)| program.invalid(symbol, &violation))?;
            for (symbol, mut function) in functions {
                for pass in program.due(Pass::Allocate..=Pass::Layout) {
                    let outcome = program.runner(symbol).machine_pass(pass, &mut function);
                    outcome.map_err(|stop| program.explain(symbol, stop))?;
                }
                program.machine_functions.insert(symbol, function);
                program.roots.push(symbol);
            }
        }
        program.finish()
    }

    /// Those of these passes that are to run.
    fn due(&self, passes: RangeInclusive<Pass>) -> impl Iterator<Item = Pass> + use<> {
        Pass::each(*passes.start().max(self.passes.start())..=*passes.end().min(self.passes.end()))
    }

    /// Takes functions to the end of the word form.
    fn optimize(&mut self, functions: WordFunctions) -> Result<WordFunctions, Error> {
        let passes = Vec::from_iter(self.due(Pass::Simplify..=Pass::Schedule));
        let jobs = functions.into_iter().map(|(symbol, function)| Job {
            cost: function.instructions().count(),
            input: (symbol, function, self.runner(symbol)),
            needs: Vec::new(),
        });
        let outcomes = parallel::run(jobs.collect(), |(symbol, mut function, runner), _| {
            let outcome = passes.iter().try_for_each(|&pass| {
                runner.step(pass, || {
                    optimize::run(pass, &mut function);
                    Ok(())
                })?;
                runner.check(pass, || verify::word(&function, pass))
            });
            (symbol, outcome.map(|()| function))
        });
        outcomes.into_iter().map(|(symbol, it)| Ok((symbol, it.map_err(|stop| self.explain(symbol, stop))?))).collect()
    }

    pub fn object(&self) -> Result<Vec<u8>, Error> {
        object_file::write(&self.items, &self.exports, &self.symbols)
            .map_err(|error| Failure::Check(error.to_string()).within(Pass::Assemble, "the object file".into()))
    }

    pub fn lines(&self) -> Vec<crate::FunctionLines> {
        crate::lines::of_program(&self.items, &self.machine_functions, &self.symbols)
    }

    /// The functions as the last pass has left them.
    pub fn text(&self) -> Result<String, Error> {
        let names = Names::of(&self.symbols);
        let functions: Vec<String> = match *self.passes.end() {
            Pass::Assemble => return disassemble(&self.object()?),
            last if last < Pass::Select => (self.word_functions.iter())
                .map(|(&symbol, function)| text::word::write(symbol, function, self.public.contains(&symbol), &names))
                .collect(),
            _ => self.machine_functions.iter().map(|(&symbol, it)| text::machine::write(symbol, it, &names)).collect(),
        };
        Ok(functions.join("\n"))
    }
}
