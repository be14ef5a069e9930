//! One table of names for the program and the libraries that it draws helpers from.

use std::rc::Rc;

use index_vec::{IndexVec, define_index_type};
use llvm_text::{Binary, Cast, Definition, Module, Operation, Value, ValueKind};
use platform::Platform;
use rustc_hash::FxHashMap;

use crate::error::Unsupported;
use crate::far_statics::FarStatics;

define_index_type! {
    /// A function or static of any module, or a name that none defines. Numbered as they are first needed.
    pub struct SymbolId = u32;
}

define_index_type! {
    /// The program, and then the libraries as they are read.
    pub struct ModuleId = u32;
}

impl ModuleId {
    pub const PROGRAM: ModuleId = ModuleId::from_raw_unchecked(0);
}

/// The path that a symbol's name stands for.
pub fn readable(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

struct Entry {
    name: String,
    /// `None` if the code generator or the linker supplies it.
    origin: Option<(ModuleId, llvm_text::SymbolId)>,
}

pub struct Symbols<'a> {
    platform: &'a Platform,
    modules: IndexVec<ModuleId, Rc<Module>>,
    unread_libraries: &'a [&'a str],
    entries: IndexVec<SymbolId, Entry>,
    definitions: FxHashMap<String, (ModuleId, llvm_text::SymbolId)>,
    by_origin: FxHashMap<(ModuleId, llvm_text::SymbolId), SymbolId>,
    undefined: FxHashMap<String, SymbolId>,
    derived: FxHashMap<(SymbolId, String), SymbolId>,
    /// `None` if the program has only near pointers.
    far_statics: Option<FarStatics>,
    /// The constants that point to far statics, each with its static.
    far_pointers: FxHashMap<SymbolId, SymbolId>,
}

impl<'a> Symbols<'a> {
    pub fn new(
        program: Module,
        far_statics: Option<FarStatics>,
        libraries: &'a [&'a str],
        platform: &'a Platform,
    ) -> Self {
        let (modules, entries, definitions, by_origin, undefined, derived) = Default::default();
        let mut symbols = Symbols {
            platform,
            modules,
            unread_libraries: libraries,
            entries,
            definitions,
            by_origin,
            undefined,
            derived,
            far_statics,
            far_pointers: FxHashMap::default(),
        };
        symbols.add_module(program);
        symbols
    }

    fn add_module(&mut self, module: Module) {
        for (index, symbol) in module.symbols.iter().enumerate() {
            if symbol.external && !matches!(symbol.definition, Definition::Declared) {
                self.definitions.entry(symbol.name.clone()).or_insert((self.modules.next_idx(), index));
            }
        }
        self.modules.push(Rc::new(module));
    }

    pub fn module(&self, module: ModuleId) -> Rc<Module> {
        self.modules[module].clone()
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn name(&self, symbol: SymbolId) -> &str {
        &self.entries[symbol].name
    }

    pub fn readable_name(&self, symbol: SymbolId) -> String {
        readable(self.name(symbol))
    }

    pub fn origin(&self, symbol: SymbolId) -> Option<(ModuleId, llvm_text::SymbolId)> {
        self.entries[symbol].origin
    }

    pub fn definition(&self, symbol: SymbolId) -> &Definition {
        self.origin(symbol)
            .map_or(&Definition::Declared, |(module, index)| &self.modules[module].symbols[index].definition)
    }

    pub fn has_far_pointers(&self) -> bool {
        self.far_statics.is_some()
    }

    /// Whether it is a static outside the data segment.
    pub fn is_far(&self, symbol: SymbolId) -> bool {
        matches!(self.origin(symbol), Some((ModuleId::PROGRAM, index)) if self.far_statics.as_ref().is_some_and(|far| far.contains(&index)))
    }

    pub fn far_statics(&mut self) -> Result<Vec<SymbolId>, Unsupported> {
        self.far_statics
            .clone()
            .into_iter()
            .flatten()
            .map(|index| Ok(self.address(ModuleId::PROGRAM, index)?.0))
            .collect()
    }

    /// The constant in the data segment from which code learns where a far static is.
    pub fn far_pointer_to(&mut self, far_static: SymbolId) -> SymbolId {
        let pointer = self.derived(far_static, "pointer");
        self.far_pointers.insert(pointer, far_static);
        pointer
    }

    pub fn far_static_behind(&self, pointer: SymbolId) -> Option<SymbolId> {
        self.far_pointers.get(&pointer).copied()
    }

    pub fn is_import(&self, name: &str) -> bool {
        self.platform.imports.contains(name)
    }

    pub fn may_call_back(&self, import: SymbolId) -> bool {
        self.platform.imports_calling_back.contains(self.name(import))
    }

    pub fn is_library(&self) -> bool {
        self.platform.library.is_some()
    }

    pub fn code_moves(&self) -> bool {
        self.platform.segments.moves()
    }

    /// The external symbol of this name, for which no library is read.
    pub fn in_program_or_supplied(&mut self, name: &str) -> Result<SymbolId, Unsupported> {
        match self.definitions.get(name) {
            Some(&(ModuleId::PROGRAM, _)) => self.named(name),
            _ => Ok(self.supplied(name)),
        }
    }

    /// A symbol that no module defines.
    pub fn supplied(&mut self, name: &str) -> SymbolId {
        *self
            .undefined
            .entry(name.to_owned())
            .or_insert_with(|| self.entries.push(Entry { name: name.to_owned(), origin: None }))
    }

    pub fn find_supplied(&self, name: &str) -> Option<SymbolId> {
        self.undefined.get(name).copied()
    }

    /// The symbol of something that is made for another, and named after it.
    pub fn derived(&mut self, original: SymbolId, suffix: &str) -> SymbolId {
        *self.derived.entry((original, suffix.into())).or_insert_with(|| {
            self.entries.push(Entry { name: format!("{}.{suffix}", self.entries[original].name), origin: None })
        })
    }

    /// The symbol from which this one was [derived](Self::derived) with `suffix`.
    pub fn original(&self, symbol: SymbolId, suffix: &str) -> Option<SymbolId> {
        self.name(symbol).ends_with(suffix).then_some(())?;
        self.derived.iter().find(|&((_, its), &it)| it == symbol && its == suffix).map(|(&(original, _), _)| original)
    }

    /// The external symbol of this name. Libraries are read only when the modules before them lack a name.
    pub fn named(&mut self, name: &str) -> Result<SymbolId, Unsupported> {
        loop {
            if let Some(&(module, index)) = self.definitions.get(name) {
                return match self.address(module, index)? {
                    (symbol, 0) => Ok(symbol),
                    _ => Err(Unsupported::new(format!("the alias `{name}` into the middle of a symbol"))),
                };
            }
            match self.unread_libraries.split_first() {
                Some((text, rest)) if !self.is_import(name) && !name.starts_with("i8086.") => {
                    self.unread_libraries = rest;
                    let library =
                        llvm_text::parse(text).map_err(|error| Unsupported::new(format!("a library ({error})")));
                    self.add_module(library?);
                }
                _ => return Ok(self.supplied(name)),
            }
        }
    }

    /// The symbol and offset that a module's name stands for.
    pub fn address(&mut self, module: ModuleId, index: llvm_text::SymbolId) -> Result<(SymbolId, u16), Unsupported> {
        let source = self.module(module);
        let symbol = &source.symbols[index];
        match &symbol.definition {
            Definition::Declared => Ok((self.named(&symbol.name)?, 0)),
            Definition::Alias(target) => {
                let is_alias = |value: &Value| matches!(value.kind, ValueKind::Symbol(next) if matches!(source.symbols[next].definition, Definition::Alias(_)));
                match if is_alias(target) { (None, 0) } else { self.evaluate(module, target)? } {
                    (Some(symbol), offset) => Ok((symbol, offset as u16)),
                    _ => Err(Unsupported::new(format!("the alias `{}`, which names no definition", symbol.name))),
                }
            }
            _ => {
                let id = *self.by_origin.entry((module, index)).or_insert_with(|| {
                    self.entries.push(Entry { name: symbol.name.clone(), origin: Some((module, index)) })
                });
                Ok((id, 0))
            }
        }
    }

    /// Reduces a constant of 16 or 32 bits to what a relocation can express. Only an offset is added to an address.
    pub fn evaluate(&mut self, module: ModuleId, value: &Value) -> Result<(Option<SymbolId>, u32), Unsupported> {
        let refuse = || Unsupported::new("a constant that is not an address plus a number");
        let is_near = value.ty.bits() == Some(16);
        let (base, added, stays_in_segment) = match &value.kind {
            ValueKind::Symbol(index) => return self.address(module, *index).map(|(it, at)| (Some(it), at.into())),
            ValueKind::Expression(operation) if is_near || value.ty.bits() == Some(32) => match &**operation {
                Operation::Cast(Cast::Resize, inner, _) => (inner, 0, inner.ty.bits() >= value.ty.bits()),
                Operation::Offset { base, offset, scaled } if scaled.is_empty() => (base, (*offset).into(), true),
                Operation::WrappingOffset { base, offset, scaled } if scaled.is_empty() => (base, *offset, false),
                Operation::Binary(Binary::Add, base, added) => {
                    (base, added.as_u64().ok_or_else(refuse)? as u32, is_near)
                }
                _ => return Err(refuse()),
            },
            _ => return Ok((None, value.as_u64().ok_or_else(refuse)? as u32)),
        };
        let (symbol, number) = self.evaluate(module, base)?;
        let sum = number.wrapping_add(added);
        let is_within =
            |symbol| matches!(self.definition(symbol), Definition::Variable(it) if sum <= it.initial.ty.size());
        match symbol {
            _ if stays_in_segment => Ok((symbol, number & !0xFFFF | sum & 0xFFFF)),
            Some(symbol) if !is_within(symbol) || base.ty.bits() != value.ty.bits() => Err(refuse()),
            _ => Ok((symbol, sum)),
        }
    }
}
