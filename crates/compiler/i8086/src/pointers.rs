//! Which functions each function can call through a pointer.
//!
//! This follows the addresses of functions, and of constants such as vtables, through values, arguments and loads at
//! fixed offsets. An address that goes anywhere else has *escaped*, with all that it leads to. A pointer that comes
//! from anywhere else is *unknown*, and can be any function that has escaped.
//!
//! That is certain, and near pointers and the checks of the stack rest on it. The advice on the stack also assumes
//! that a function which is only in vtables is called only through its own slot, which holds unless some other
//! constant looks just like a vtable.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::BlockId;
use crate::object_file::{Item, Placement, Relocation};
use crate::symbols::SymbolId;
use crate::word::{Base, Function, Instruction, MemoryAccess, Operand, Size, Target, ValueId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Address {
    /// A symbol and an offset.
    Known(SymbolId, u16),
    /// With the offset from another pointer at which it was loaded, if it was.
    Unknown(Option<u16>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// It takes another slot of a vtable.
    Unlikely,
    Likely,
}

#[derive(Default)]
pub struct PointerCalls {
    /// The pointers that each function calls, with the words that it passes. One that is not here may call anything.
    pointers: FxHashMap<SymbolId, FxHashSet<(Address, usize)>>,
    /// Each with the offsets at which vtables hold it, and `None` if it has escaped in any other way.
    escaped: FxHashMap<SymbolId, FxHashSet<Option<u16>>>,
}

impl PointerCalls {
    /// `public` are the functions that may be called by code which does not know them.
    pub fn of(functions: &BTreeMap<SymbolId, Function>, statics: &[Item], public: &FxHashSet<SymbolId>) -> Self {
        let (plain_data, statics): (Vec<&Item>, Vec<&Item>) = statics.iter().partition(|it| it.relocations.is_empty());
        let plain_data = plain_data.into_iter().map(|item| item.symbol).collect();
        let statics = statics.into_iter().map(|item| (item.symbol, item)).collect();
        let (uses, pending, found) = Default::default();
        let mut solver = Solver { functions, statics, plain_data, uses, pending, found };
        for (&symbol, function) in functions {
            solver.add_function(symbol, function, public.contains(&symbol));
        }
        let variables = solver.statics.values().filter(|item| item.placement != Placement::Constant);
        solver.pending.extend(variables.map(|item| (Use::Escapes(None), Address::Known(item.symbol, 0))));
        solver.solve()
    }

    /// `None` if no call of the caller's that passes so many words can reach the callee.
    pub fn likelihood(&self, caller: SymbolId, words: usize, callee: SymbolId) -> Option<Likelihood> {
        let Some(pointers) = self.pointers.get(&caller) else { return Some(Likelihood::Likely) };
        let judge = |&(pointer, _): &(Address, usize)| match pointer {
            Address::Known(symbol, _) => (symbol == callee).then_some(Likelihood::Likely),
            Address::Unknown(slot) => self.escaped.get(&callee).map(|slots| {
                let fits = slot.is_none() || slots.contains(&None) || slots.contains(&slot);
                if fits { Likelihood::Likely } else { Likelihood::Unlikely }
            }),
        };
        pointers.iter().filter(|&&(_, passed)| passed == words).filter_map(judge).max()
    }

    /// Whether anything but a call may be done with the function's address.
    pub fn has_escaped(&self, function: SymbolId) -> bool {
        self.escaped.contains_key(&function)
    }

    /// Notes that the code of `callee` has become part of `caller`.
    pub fn inline(&mut self, caller: SymbolId, callee: SymbolId) {
        if let Some(more) = self.pointers.get(&callee).cloned() {
            self.pointers.entry(caller).or_default().extend(more);
        }
    }
}

type Value = (SymbolId, ValueId);

/// What happens to an address.
#[derive(Clone, Copy)]
enum Use {
    Becomes(Value),
    LoadsInto(Value, u16),
    /// With so many words of arguments.
    IsCalledBy(SymbolId, usize),
    /// Perhaps as a vtable's slot at this offset.
    Escapes(Option<u16>),
}

struct Solver<'a> {
    functions: &'a BTreeMap<SymbolId, Function>,
    /// Those that hold addresses.
    statics: FxHashMap<SymbolId, &'a Item>,
    /// Those that hold none, and so need not be followed.
    plain_data: FxHashSet<SymbolId>,
    uses: FxHashMap<Value, Vec<Use>>,
    pending: Vec<(Use, Address)>,
    found: PointerCalls,
}

impl Solver<'_> {
    fn add_use(&mut self, function: SymbolId, operand: Operand, how: Use) {
        match operand {
            Operand::Value(value) => self.uses.entry((function, value)).or_default().push(how),
            Operand::Address(Base::Symbol(symbol), offset) if !self.plain_data.contains(&symbol) => {
                self.pending.push((how, Address::Known(symbol, offset)));
            }
            _ => self.pending.push((how, Address::Unknown(None))),
        }
    }

    fn add_unknown(&mut self, function: SymbolId, values: &[ValueId]) {
        self.pending.extend(values.iter().map(|&value| (Use::Becomes((function, value)), Address::Unknown(None))));
    }

    fn add_function(&mut self, symbol: SymbolId, function: &Function, is_public: bool) {
        self.found.pointers.entry(symbol).or_default();
        if is_public {
            self.add_unknown(symbol, &function.blocks[BlockId::ENTRY].parameters);
        }
        for block in &function.blocks {
            block.instructions.iter().for_each(|instruction| self.add_instruction(symbol, function, instruction));
            block.exit.arguments.iter().for_each(|&argument| self.add_use(symbol, argument, Use::Escapes(None)));
            for edge in &block.exit.edges {
                for (&argument, &parameter) in edge.arguments.iter().zip(&function.blocks[edge.target].parameters) {
                    self.add_use(symbol, argument, Use::Becomes((symbol, parameter)));
                }
            }
        }
    }

    fn add_instruction(&mut self, symbol: SymbolId, function: &Function, instruction: &Instruction) {
        if let (Some(MemoryAccess { address, stored: None, segment: None, .. }), &[result]) =
            (instruction.as_access(), &instruction.results[..])
            && let Some(offset) = address.displacement.number()
            && address.index.is_zero()
            && function.sizes[result] == Size::Word
        {
            return self.add_use(symbol, address.base, Use::LoadsInto((symbol, result), offset));
        }
        self.add_unknown(symbol, &instruction.results);
        let (mut arguments, mut callee) = (&instruction.arguments[..], None);
        if let Some(call) = instruction.as_call() {
            arguments = call.arguments;
            call.pointer
                .into_iter()
                .for_each(|pointer| self.add_use(symbol, pointer, Use::IsCalledBy(symbol, arguments.len())));
            if let Target::Near(target) | Target::Pure(target) = call.target {
                callee = self.functions.get(&target).map(|it| (target, &it.blocks[BlockId::ENTRY].parameters));
            }
        }
        for (at, &argument) in arguments.iter().enumerate() {
            let parameter = callee.and_then(|(callee, parameters)| Some((callee, *parameters.get(at)?)));
            self.add_use(symbol, argument, parameter.map_or(Use::Escapes(None), Use::Becomes));
        }
    }

    fn solve(mut self) -> PointerCalls {
        let mut known: FxHashSet<(Value, Address)> = FxHashSet::default();
        while let Some((how, address)) = self.pending.pop() {
            match (how, address) {
                (Use::Becomes(value), _) => {
                    if known.insert((value, address)) {
                        self.pending.extend(self.uses.get(&value).into_iter().flatten().map(|&how| (how, address)));
                    }
                }
                (Use::LoadsInto(value, offset), Address::Known(symbol, start)) => {
                    let loaded = self.load(symbol, start.wrapping_add(offset));
                    self.pending.push((Use::Becomes(value), loaded.unwrap_or(Address::Unknown(None))));
                }
                (Use::LoadsInto(value, offset), Address::Unknown(_)) => {
                    self.pending.push((Use::Becomes(value), Address::Unknown(Some(offset))));
                }
                (Use::IsCalledBy(caller, words), _) => {
                    self.found.pointers.entry(caller).or_default().insert((address, words));
                }
                (Use::Escapes(slot), Address::Known(symbol, _)) => self.escape(symbol, slot),
                (Use::Escapes(_), Address::Unknown(_)) => {}
            }
        }
        self.found
    }

    fn escape(&mut self, symbol: SymbolId, slot: Option<u16>) {
        let slots = self.found.escaped.entry(symbol).or_default();
        let is_new = slots.is_empty();
        slots.insert(slot);
        let Some(item) = self.statics.get(&symbol).filter(|_| is_new) else { return };
        // A vtable has its destructor, its size and its alignment, and then only addresses.
        let methods = item.relocations.iter().map(|relocation| relocation.at).filter(|&at| at != 0);
        let has_slots_of = |bytes: usize| methods.clone().eq((3 * bytes..item.bytes.len()).step_by(bytes));
        let is_vtable = item.placement == Placement::Constant && (has_slots_of(2) || has_slots_of(4));
        for relocation in &item.relocations {
            let slot = is_vtable.then_some(relocation.at as u16);
            self.pending.push((Use::Escapes(slot), Address::Known(relocation.symbol, 0)));
        }
    }

    fn load(&mut self, symbol: SymbolId, offset: u16) -> Option<Address> {
        let item = *self.statics.get(&symbol).filter(|item| item.placement == Placement::Constant)?;
        let distance = |relocation: &Relocation| relocation.at.abs_diff(offset.into());
        // A packed structure is copied in words that each hold half of an address.
        if item.relocations.iter().any(|relocation| distance(relocation) == 1) {
            self.escape(symbol, None);
        }
        let relocation = item.relocations.iter().find(|relocation| distance(relocation) == 0)?;
        Some(Address::Known(relocation.symbol, u16::from_le_bytes(*item.bytes[relocation.at..].first_chunk()?)))
    }
}
