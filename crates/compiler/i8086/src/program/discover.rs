//! Finds what a program uses, starting from what it exports. Looking at one symbol finds more.

use llvm_text::Definition;
use platform::{Setup, StackCheck, Start};

use super::{FAR_TRAP, NEAR_OVERFLOW, OVERFLOW, Program, TRAP};
use crate::error::{Error, Unsupported};
use crate::object_file::{Export, Item};
use crate::symbols::{ModuleId, SymbolId};
use crate::word::{Base, ExitKind, Operand};
use crate::{Pass, legalize, machine, statics, stubs, verify, word};

impl Program<'_> {
    pub(super) fn discover(&mut self) -> Result<(), Error> {
        let (platform, module) = (self.compiler.platform, self.symbols.module(ModuleId::PROGRAM));
        let callbacks = platform.callbacks.iter().map(|callback| &callback.function);
        if let Some(missing) = platform.starts().map(|it| &it.main).chain(callbacks).find(|it| !module.exports(it)) {
            return Err(Error::MissingEntry(missing.clone()));
        }
        for root in module.exported() {
            let symbol = self.symbols.named(&root.name).map_err(|unsupported| unsupported.within(root.name.clone()))?;
            self.step(Pass::Legalize, symbol, |this| Ok(this.add_root(&root.name, symbol)?))?;
        }
        if let Some(check) = &platform.stack_check {
            self.symbols.supplied(OVERFLOW);
            if check.near_handler.is_some() {
                self.symbols.supplied(NEAR_OVERFLOW);
            }
        }
        if platform.segments.trap_handler.is_some() {
            self.symbols.supplied(FAR_TRAP);
        }
        let is_kept = |export: &&Export| {
            let is_listed = |names: &Vec<String>| names.iter().any(|name| name.eq_ignore_ascii_case(&export.name));
            self.starts.contains(&export.symbol) || platform.used_exports.as_ref().is_none_or(is_listed)
        };
        // The start comes first, so that it is in the first part of a segment that is cut up.
        self.roots =
            self.starts.iter().copied().chain(self.exports.iter().filter(is_kept).map(|it| it.symbol)).collect();
        self.first_users.resize(self.symbols.count(), None);
        let (mut next, mut functions) = (SymbolId::new(0), Vec::new());
        while next < self.symbols.count() {
            functions.extend(self.translate(next)?.map(|function| (next, function)));
            if next + 1 == self.symbols.count() {
                for (symbol, function) in self.optimize(std::mem::take(&mut functions))? {
                    self.note_uses(&function);
                    self.word_functions.insert(symbol, function);
                }
            }
            self.first_users.resize(self.symbols.count(), Some(next));
            next += 1;
        }
        Ok(())
    }

    fn add_root(&mut self, name: &str, symbol: SymbolId) -> Result<(), Unsupported> {
        let platform = self.compiler.platform;

        self.public.insert(symbol);
        self.exports.push(Export { name: name.to_owned(), symbol });
        if let Some(start) = platform.starts().find(|start| start.main == name) {
            let stub = stubs::start(start, symbol, &mut self.symbols)?;
            let entry = self.add_entry(&start.entry, stub);
            self.starts.push(entry);
        }
        for callback in platform.callbacks.iter().filter(|callback| callback.function == name) {
            let Definition::Function(function) = self.symbols.definition(symbol) else { continue };
            let entry = self.add_entry(&callback.entry, stubs::callback(symbol, function)?);
            self.callbacks.push(entry);
        }
        Ok(())
    }

    fn add_entry(&mut self, name: &str, stub: machine::Function) -> SymbolId {
        let symbol = self.symbols.supplied(name);
        self.exports.push(Export { name: name.to_owned(), symbol });
        self.stubs.insert(symbol, stub);
        symbol
    }

    /// `address` is the far pointer to its entry.
    fn add_handler(&mut self, function: SymbolId, address: SymbolId) -> Result<(), Unsupported> {
        // A system that sets a program up may also move its data, or run others beside it.
        if !matches!(self.compiler.platform.start, Some(Start { setup: Setup::Bare { .. }, .. })) {
            return Err(Unsupported::new("an interrupt handler outside a DOS program"));
        }
        let entry = self.symbols.derived(function, "entry");
        self.stubs.insert(entry, stubs::handler_entry(function, &mut self.symbols));
        self.items.push(Item::far_pointer(address, entry));
        self.public.insert(function);
        self.callbacks.push(entry);
        Ok(())
    }

    /// Returns a function in the word form. It brings anything else all the way.
    fn translate(&mut self, symbol: SymbolId) -> Result<Option<word::Function>, Error> {
        let Some((module, index)) = self.symbols.origin(symbol) else {
            return self.step(Pass::Legalize, symbol, |this| Ok(this.supply(symbol)?)).map(|()| None);
        };
        match &self.symbols.module(module).symbols[index].definition {
            Definition::Variable(variable) => {
                let item = self.step(Pass::Legalize, symbol, |this| {
                    Ok(statics::compile(symbol, variable, module, &mut this.symbols)?)
                })?;
                self.public.extend(item.relocations.iter().map(|relocation| relocation.symbol));
                self.items.push(item);
                Ok(None)
            }
            Definition::Function(source) => {
                let function = self
                    .step(Pass::Legalize, symbol, |this| Ok(legalize::legalize(source, module, &mut this.symbols)?))?;
                let outcome = self.runner(symbol).check(Pass::Legalize, || verify::word(&function, Pass::Legalize));
                outcome.map_err(|stop| self.explain(symbol, stop))?;
                // The trap then lies near its first user.
                self.note_trap(&function);
                Ok(Some(function))
            }
            Definition::Declared | Definition::Alias(_) => unreachable!("symbols stand for definitions"),
        }
    }

    fn note_trap(&mut self, function: &word::Function) {
        if function.blocks.iter().any(|block| block.exit.kind == ExitKind::Trap) {
            self.symbols.supplied(TRAP);
        }
    }

    /// Notes the addresses that the function takes, and whether it needs the trap.
    fn note_uses(&mut self, function: &word::Function) {
        for block in &function.blocks {
            self.public.extend(block.operands().filter_map(|operand| match operand {
                Operand::Address(Base::Symbol(taken), _) => Some(taken),
                _ => None,
            }));
        }
        self.note_trap(function);
    }

    /// Makes the routine behind one of our own names. Any other name is left to the linker.
    fn supply(&mut self, symbol: SymbolId) -> Result<(), Unsupported> {
        let (platform, name) = (self.compiler.platform, self.symbols.name(symbol));
        let stub = if let Some(number) = name.strip_prefix("i8086.interrupt.") {
            let (number, form) = number.split_once('.').unwrap_or((number, ""));
            let number = u8::from_str_radix(number.strip_prefix("0x").unwrap_or(number), 16).ok();
            let number = number.filter(|_| matches!(form, "" | "ds" | "all"));
            let number = number.ok_or_else(|| Unsupported::new("an interrupt number that is not 00 to FF"))?;
            let leaves_flags = platform.interrupts_leaving_flags.contains(&number);
            match form {
                "all" if platform.segments.moves() => {
                    return Err(Unsupported::new("an interrupt that takes BP, in a program whose code can move"));
                }
                "all" => stubs::interrupt_with_all(number, leaves_flags),
                _ => stubs::interrupt(number, leaves_flags, form == "ds"),
            }
        } else if let Some(stub) = stubs::port(name) {
            stub
        } else if let Some(function) = self.symbols.original(symbol, stubs::HANDLER_ADDRESS) {
            return self.add_handler(function, symbol);
        } else if let (stubs::STACK_LIMIT, Some(check)) = (name, &platform.stack_check) {
            self.items.push(Item::near_pointer(symbol, self.symbols.supplied(&check.limit)));
            return Ok(());
        } else if let (TRAP, Some(handler), _) | (FAR_TRAP, _, Some(handler)) =
            (name, &platform.trap_handler, &platform.segments.trap_handler)
        {
            stubs::trap(handler, None, platform, &mut self.symbols)?
        } else if let (OVERFLOW, Some(check)) = (name, &platform.stack_check) {
            stubs::trap(&check.handler, Some(&check.top), platform, &mut self.symbols)?
        } else if let (NEAR_OVERFLOW, Some(StackCheck { near_handler: Some(handler), top, .. })) =
            (name, &platform.stack_check)
        {
            stubs::trap(handler, Some(top), platform, &mut self.symbols)?
        } else if let Some(entry) = name.strip_prefix("i8086.far_address.").map(str::to_owned) {
            self.items.push(Item::far_pointer(symbol, self.symbols.supplied(&entry)));
            return Ok(());
        } else {
            self.items.extend(self.symbols.far_static_behind(symbol).map(|it| Item::far_pointer(symbol, it)));
            return Ok(());
        };
        // A trap reports an offset in its own segment. An interrupt must not wait for a segment to be loaded, since
        // its caller may have changed the table of interrupts.
        self.local_stubs.insert(symbol);
        self.stubs.insert(symbol, stub);
        Ok(())
    }
}
