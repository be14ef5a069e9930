//! Compiles a whole program: finds what it uses, and runs the passes on each function, callees first.

use std::collections::BTreeMap;

use llvm_text::Definition;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convention::{Convention, Location};
use crate::error::{Error, Unsupported};
use crate::machine::RegisterSet;
use crate::object_file::{self, Export, Item, Placement};
use crate::stack::{self, StackUse};
use crate::symbols::{ModuleId, SymbolId, Symbols};
use crate::word::{Base, ExitKind, Op, Operand, Target};
use crate::{
    DOS_STACK_RESERVE, WINDOWS_STACK_RESERVE, allocate, assemble, finish, forward, legalize, machine, optimize,
    outline, select, statics, stubs, word,
};

const START: &str = "_start";
const TRAP: &str = "i8086.trap";
const OVERFLOW: &str = "i8086.stack_overflow";
/// A program that defines this gets a check of the stack in every function.
const OVERFLOW_HANDLER: &str = "runtime.stack_overflow";
/// InitTask notes it at this offset of the data segment.
const WINDOWS_STACK_TOP: machine::Memory = machine::Memory {
    registers: [None; 2],
    displacement: machine::Constant { base: None, offset: 0x0E },
    far: false,
    volatile: false,
};

pub struct Program<'a> {
    symbols: Symbols<'a>,
    exports: Vec<Export>,
    items: Vec<Item>,
    functions: BTreeMap<SymbolId, word::Function>,
    /// Machine code, with the stubs.
    finished: BTreeMap<SymbolId, machine::Function>,
    /// `_start`, and the callbacks' stubs.
    entries: Vec<SymbolId>,
    /// Functions that may be called by code which does not know them.
    public: FxHashSet<SymbolId>,
    conventions: FxHashMap<SymbolId, Convention>,
    /// The pass whose result is wanted as text, and that text.
    dump: Option<(&'a str, String)>,
}

impl<'a> Program<'a> {
    pub fn compile(text: &str, libraries: &'a [&'a str], dump_after: Option<&'a str>) -> Result<Self, Error> {
        let symbols = Symbols::new(llvm_text::parse(text)?, libraries);
        let (exports, items, functions, finished, entries, public, conventions) = Default::default();
        let dump = dump_after.map(|pass| (pass, String::new()));
        let mut program = Program { symbols, exports, items, functions, finished, entries, public, conventions, dump };
        program.add_roots()?;
        if program.symbols.program_defines(OVERFLOW_HANDLER) {
            program.symbols.supplied(OVERFLOW);
        }
        // Looking at one symbol finds more.
        let mut next = SymbolId::new(0);
        while next < program.symbols.count() {
            program.translate(next).map_err(|unsupported| unsupported.within(program.symbols.readable_name(next)))?;
            next += 1;
        }
        for symbol in program.callees_first()? {
            program.generate(symbol)?;
        }
        forward::run(&mut program.finished);
        if outline::run(&mut program.finished, &mut program.symbols) {
            let symbol = program.symbols.supplied(outline::RETURN_ADDRESS);
            let (placement, bytes) = (Placement::Zeroed, vec![0; 2]);
            program.items.push(Item { symbol, placement, align: 2, bytes, relocations: Vec::new() });
        }
        for (symbol, function) in program.finished.clone() {
            program.note("outline", symbol, |symbols| function.dump(symbols));
            program.items.extend(assemble::assemble(&function, symbol, &mut program.symbols));
        }
        Ok(program)
    }

    pub fn object(&self) -> Result<Vec<u8>, Error> {
        object_file::write(&self.items, &self.exports, &self.symbols)
            .map_err(|error| Error::Internal { item: "the object file".into(), fault: error.to_string() })
    }

    pub fn stack_use(&self) -> StackUse {
        let usages = self.finished.iter().map(|(&symbol, function)| (symbol, stack::measure(function))).collect();
        let mut depths = stack::Depths::new(&usages);
        let (starts, callbacks): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|&&entry| self.symbols.name(entry) == START);
        let alone = depths.deepest(&starts);
        let (mut bytes, mut chain) = stack::Depths::new(&stack::reentrant(&usages)).deepest(&starts);
        let (callback_bytes, callback_chain) = depths.deepest(&callbacks);
        bytes += callback_bytes;
        chain.extend(callback_chain);
        let (bytes, chain) = alone.max((bytes, chain));
        StackUse {
            bytes,
            chain: chain.into_iter().map(|it| self.symbols.readable_name(it)).collect(),
            is_lower_bound: depths.is_lower_bound,
        }
    }

    pub fn into_dump(self) -> String {
        self.dump.map(|(_, text)| text).unwrap_or_default()
    }

    fn note(&mut self, pass: &str, symbol: SymbolId, text: impl FnOnce(&Symbols) -> String) {
        if let Some((_, dump)) = self.dump.as_mut().filter(|(wanted, _)| *wanted == pass) {
            *dump += &format!("{}:\n{}", self.symbols.readable_name(symbol), text(&self.symbols));
        }
    }

    fn add_roots(&mut self) -> Result<(), Error> {
        let module = self.symbols.module(ModuleId::PROGRAM);
        let is_root = |it: &&llvm_text::Symbol| it.external && !matches!(it.definition, Definition::Declared);
        for root in module.symbols.iter().filter(is_root) {
            self.add_root(&root.name).map_err(|unsupported| unsupported.within(root.name.clone()))?;
        }
        Ok(())
    }

    fn add_root(&mut self, name: &str) -> Result<(), Unsupported> {
        let symbol = self.symbols.named(name)?;
        self.public.insert(symbol);
        self.exports.push(Export { name: name.to_owned(), symbol });
        let (stub_name, stub) = match (name, name.strip_prefix("callback."), self.symbols.definition(symbol)) {
            ("start.windows", ..) => (START, stubs::windows_start(symbol, &mut self.symbols)),
            ("start.dos", ..) => (START, stubs::dos_start(symbol, &mut self.symbols)),
            (_, Some(callback), Definition::Function(function)) => (callback, stubs::callback(symbol, function)?),
            _ => return Ok(()),
        };
        let symbol = self.symbols.supplied(stub_name);
        self.exports.push(Export { name: stub_name.to_owned(), symbol });
        self.entries.push(symbol);
        self.finished.insert(symbol, stub);
        Ok(())
    }

    /// Brings a function as far as the word form, and anything else all the way.
    fn translate(&mut self, symbol: SymbolId) -> Result<(), Unsupported> {
        let Some((module, index)) = self.symbols.origin(symbol) else { return self.supply(symbol) };
        match &self.symbols.module(module).symbols[index].definition {
            Definition::Variable(variable) => {
                let item = statics::compile(symbol, variable, module, &mut self.symbols)?;
                self.public.extend(item.relocations.iter().map(|relocation| relocation.symbol));
                self.items.push(item);
            }
            Definition::Function(source) => {
                let mut function = legalize::legalize(source, module, &mut self.symbols)?;
                self.note("legalize", symbol, |symbols| function.dump(symbols));
                for (name, pass) in optimize::PASSES {
                    pass(&mut function);
                    self.note(name, symbol, |symbols| function.dump(symbols));
                }
                for block in &function.blocks {
                    let operands = block
                        .instructions
                        .iter()
                        .flat_map(|it| it.arguments.iter().copied())
                        .chain(block.exit.operands());
                    self.public.extend(operands.filter_map(|operand| match operand {
                        Operand::Address(Base::Symbol(taken), _) => Some(taken),
                        _ => None,
                    }));
                    if block.exit.kind == ExitKind::Trap {
                        self.symbols.supplied(TRAP);
                    }
                }
                self.functions.insert(symbol, function);
            }
            Definition::Declared | Definition::Alias(_) => unreachable!("symbols stand for definitions"),
        }
        Ok(())
    }

    /// Makes the routine behind one of our own names. Any other name is left to the linker.
    fn supply(&mut self, symbol: SymbolId) -> Result<(), Unsupported> {
        let name = self.symbols.name(symbol);
        let stub = match name.strip_prefix("i8086.interrupt.") {
            Some(number) => stubs::interrupt(
                u8::from_str_radix(number, 16)
                    .map_err(|_| Unsupported::new("an interrupt number that is not 00 to FF"))?,
            ),
            None if name == TRAP => {
                let name = "runtime.trap";
                stubs::trap(if self.symbols.program_defines(name) {
                    self.symbols.named(name)?
                } else {
                    self.symbols.supplied(name)
                })
            }
            None if name == OVERFLOW => {
                let stack_top = match self.symbols.program_defines("start.dos") {
                    true => machine::Operand::symbol(self.symbols.supplied("__heap_start")),
                    false => WINDOWS_STACK_TOP.into(),
                };
                stubs::stack_overflow(self.symbols.named(OVERFLOW_HANDLER)?, stack_top)
            }
            None => return Ok(()),
        };
        self.finished.insert(symbol, stub);
        Ok(())
    }

    fn callees(&self, symbol: SymbolId) -> Vec<SymbolId> {
        let calls = self.functions[&symbol].instructions().filter_map(|instruction| match instruction.op {
            Op::Call(Target::Near(callee) | Target::Pure(callee)) => Some(callee),
            _ => None,
        });
        calls.filter(|callee| self.functions.contains_key(callee)).collect()
    }

    /// A function that is called before it is compiled, which only recursion causes, becomes public.
    fn callees_first(&mut self) -> Result<Vec<SymbolId>, Error> {
        let mut order = Vec::new();
        let mut finished: FxHashMap<SymbolId, bool> = FxHashMap::default();
        let mut path: Vec<(Option<SymbolId>, Vec<SymbolId>)> =
            vec![(None, self.functions.keys().rev().copied().collect())];
        while let Some((caller, callees)) = path.last_mut() {
            let Some(callee) = callees.pop() else {
                order.extend(*caller);
                finished.extend(caller.map(|caller| (caller, true)));
                path.pop();
                continue;
            };
            match finished.get(&callee) {
                None => {
                    finished.insert(callee, false);
                    path.push((Some(callee), self.callees(callee)));
                }
                // LLVM can turn a helper's loop back into the operation that the helper stands for.
                Some(false) if self.symbols.origin(callee).is_some_and(|(module, _)| module != ModuleId::PROGRAM) => {
                    return Err(Error::Internal {
                        item: self.symbols.readable_name(callee),
                        fault: "this helper needs itself".into(),
                    });
                }
                Some(false) => drop(self.public.insert(callee)),
                Some(true) => {}
            }
        }
        Ok(order)
    }

    fn generate(&mut self, symbol: SymbolId) -> Result<(), Error> {
        let source = self.functions.remove(&symbol).expect("each function is generated once");
        let context = select::Context {
            conventions: &self.conventions,
            trap: self.symbols.supplied(TRAP),
            chooses_parameters: !self.public.contains(&symbol),
        };
        let select::Selected { mut function, parameters } = select::select(&source, &context)
            .map_err(|unsupported| unsupported.within(self.symbols.readable_name(symbol)))?;
        select::fold_memory_operands(&mut function);
        self.note("select", symbol, |symbols| function.dump(symbols));

        let internal = |fault| Error::Internal { item: self.symbols.readable_name(symbol), fault };
        let mut chosen = allocate::allocate(&mut function).map_err(internal)?.into_iter();
        self.note("allocate", symbol, |symbols| function.dump(symbols));
        for (name, pass) in finish::PASSES {
            pass(&mut function);
            self.note(name, symbol, |symbols| function.dump(symbols));
        }

        let locate = |(size, fixed): (_, Option<Location>)| {
            (size, fixed.or_else(|| chosen.next().map(Location::Register)).unwrap_or(Location::Unused))
        };
        let parameters = parameters.into_iter().map(locate).collect();
        self.conventions.insert(symbol, Convention { parameters, clobbers: clobbers(&function) });
        if self.symbols.program_defines(OVERFLOW_HANDLER) {
            let reserve =
                if self.symbols.program_defines("start.dos") { DOS_STACK_RESERVE } else { WINDOWS_STACK_RESERVE };
            stack::add_check(
                &mut function,
                self.symbols.supplied("__bss_end"),
                reserve,
                self.symbols.supplied(OVERFLOW),
            );
        }
        self.finished.insert(symbol, function);
        Ok(())
    }
}

/// What a path that never returns does to the registers does not matter to the caller.
fn clobbers(function: &machine::Function) -> RegisterSet {
    let cold = function.cold_blocks(&function.flow());
    let returning =
        function.blocks.iter().zip(cold).filter(|(_, cold)| !cold).flat_map(|(block, _)| &block.instructions);
    returning.flat_map(machine::Instruction::writes).collect::<RegisterSet>().units() & RegisterSet::BYTES
}
