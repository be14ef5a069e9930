//! Which functions each function can call through a pointer.
//!
//! This follows the addresses of functions, and of constants such as vtables, through values, arguments and loads at
//! fixed offsets. An address that goes anywhere else has *escaped*, with all that it leads to. A pointer that comes
//! from anywhere else is *unknown*, and can be any function that has escaped.
//!
//! That is certain, and near pointers and the checks of the stack rest on it. The advice on the stack also assumes
//! that a function which is only in vtables is called only through its own slot, that a call which has the shape of a
//! method's reaches no other function, and that only its [`lenders`] lead to a closure on the stack.

mod lenders;
mod methods;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::lenders::Lenders;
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
    /// It lies in another place than the pointer came from, or takes other sizes.
    Unlikely,
    Likely,
}

/// Where an address that has escaped is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// At this offset of a vtable.
    Slot(u16),
    /// At this offset of another constant.
    Field(u16),
    Anywhere,
}

/// Of a call through a pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    words: usize,
    /// One bit for each of them that is only a byte.
    bytes: u64,
    is_like_method: bool,
}

#[derive(Default)]
pub struct PointerCalls {
    /// The pointers that each function calls. One that is not here may call anything.
    pointers: FxHashMap<SymbolId, FxHashSet<(Address, Shape)>>,
    /// The offsets at which escaped vtables hold a method, with the words that it takes.
    slots: FxHashSet<(u16, usize)>,
    /// For each function, one bit for each parameter that is a byte.
    bytes: FxHashMap<SymbolId, u64>,
    /// Each with the places that its address has got to.
    escaped: FxHashMap<SymbolId, FxHashSet<Place>>,
    pub lenders: Lenders,
}

impl PointerCalls {
    /// `public` are the functions that may be called by code which does not know them.
    pub fn of(functions: &BTreeMap<SymbolId, Function>, statics: &[Item], public: &FxHashSet<SymbolId>) -> Self {
        let lenders = lenders::find(functions, statics);
        let (plain_data, statics): (Vec<&Item>, Vec<&Item>) = statics.iter().partition(|it| it.relocations.is_empty());
        let plain_data = plain_data.into_iter().map(|item| item.symbol).collect();
        let statics = statics.into_iter().map(|item| (item.symbol, item)).collect();
        let (uses, pending, found) = Default::default();
        let mut solver = Solver { functions, statics, plain_data, uses, pending, found };
        for (&symbol, function) in functions {
            solver.add_function(symbol, function, public.contains(&symbol));
        }
        let variables = solver.statics.values().filter(|item| item.placement != Placement::Constant);
        solver.pending.extend(variables.map(|item| (Use::Escapes(Place::Anywhere), Address::Known(item.symbol, 0))));
        PointerCalls { lenders, ..solver.solve() }
    }

    /// `None` if no call of the caller's that passes so many words can reach the callee.
    pub fn likelihood(&self, caller: SymbolId, words: usize, callee: SymbolId) -> Option<Likelihood> {
        let Some(pointers) = self.pointers.get(&caller) else { return Some(Likelihood::Likely) };
        let judge = |&(pointer, shape): &(Address, Shape)| match pointer {
            Address::Known(symbol, _) => (symbol == callee).then_some(Likelihood::Likely),
            Address::Unknown(offset) => self.escaped.get(&callee).map(|places| {
                let fits = offset.is_none_or(|offset| places.iter().any(|&place| self.may_load(shape, offset, place)));
                if fits && self.bytes.get(&callee).is_none_or(|&bytes| bytes == shape.bytes) {
                    Likelihood::Likely
                } else {
                    Likelihood::Unlikely
                }
            }),
        };
        pointers.iter().filter(|(_, shape)| shape.words == words).filter_map(judge).max()
    }

    /// Whether a call whose pointer was loaded at this offset from another is likely to have it from that place.
    fn may_load(&self, shape: Shape, offset: u16, place: Place) -> bool {
        let is_slot = self.slots.contains(&(offset, shape.words));
        match place {
            Place::Slot(slot) => slot == offset,
            // The other pointer may lead into the middle of the constant.
            Place::Field(field) => !is_slot || offset <= field && !shape.is_like_method,
            Place::Anywhere => !is_slot || !shape.is_like_method,
        }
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

fn byte_mask(sizes: impl Iterator<Item = Size>) -> u64 {
    sizes.fold(0, |mask, size| mask << 1 | u64::from(size == Size::Byte))
}

type Value = (SymbolId, ValueId);

/// What happens to an address.
#[derive(Clone, Copy)]
enum Use {
    Becomes(Value),
    LoadsInto(Value, u16),
    IsCalledBy(SymbolId, Shape),
    Escapes(Place),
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
        let parameters = &function.blocks[BlockId::ENTRY].parameters;
        self.found.bytes.insert(symbol, byte_mask(parameters.iter().map(|&parameter| function.sizes[parameter])));
        if is_public {
            self.add_unknown(symbol, parameters);
        }
        for block in &function.blocks {
            block.instructions.iter().for_each(|instruction| self.add_instruction(symbol, function, instruction));
            block
                .exit
                .arguments
                .iter()
                .for_each(|&argument| self.add_use(symbol, argument, Use::Escapes(Place::Anywhere)));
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
            if let Some(pointer) = call.pointer {
                let bytes = byte_mask(arguments.iter().map(|&argument| function.size(argument)));
                let shape =
                    Shape { words: arguments.len(), bytes, is_like_method: methods::is_like_call(function, &call) };
                self.add_use(symbol, pointer, Use::IsCalledBy(symbol, shape));
            }
            if let Target::Near(target) | Target::Pure(target) = call.target {
                callee = self.functions.get(&target).map(|it| (target, &it.blocks[BlockId::ENTRY].parameters));
            }
        }
        for (at, &argument) in arguments.iter().enumerate() {
            let parameter = callee.and_then(|(callee, parameters)| Some((callee, *parameters.get(at)?)));
            self.add_use(symbol, argument, parameter.map_or(Use::Escapes(Place::Anywhere), Use::Becomes));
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
                (Use::IsCalledBy(caller, shape), _) => {
                    self.found.pointers.entry(caller).or_default().insert((address, shape));
                }
                (Use::Escapes(place), Address::Known(symbol, _)) => self.escape(symbol, place),
                (Use::Escapes(_), Address::Unknown(_)) => {}
            }
        }
        self.found
    }

    fn escape(&mut self, symbol: SymbolId, place: Place) {
        let places = self.found.escaped.entry(symbol).or_default();
        let is_new = places.is_empty();
        places.insert(place);
        if let (Place::Slot(slot), Some(method)) = (place, self.functions.get(&symbol)) {
            self.found.slots.insert((slot, method.blocks[BlockId::ENTRY].parameters.len()));
        }
        let Some(item) = self.statics.get(&symbol).filter(|_| is_new) else { return };
        let is_vtable = methods::is_vtable(item);
        for relocation in &item.relocations {
            let place = match item.placement {
                Placement::Constant if is_vtable => Place::Slot(relocation.at as u16),
                Placement::Constant => Place::Field(relocation.at as u16),
                _ => Place::Anywhere,
            };
            self.pending.push((Use::Escapes(place), Address::Known(relocation.symbol, 0)));
        }
    }

    fn load(&mut self, symbol: SymbolId, offset: u16) -> Option<Address> {
        let item = *self.statics.get(&symbol).filter(|item| item.placement == Placement::Constant)?;
        let distance = |relocation: &Relocation| relocation.at.abs_diff(offset.into());
        // A packed structure is copied in words that each hold half of an address.
        if item.relocations.iter().any(|relocation| distance(relocation) == 1) {
            self.escape(symbol, Place::Anywhere);
        }
        let relocation = item.relocations.iter().find(|relocation| distance(relocation) == 0)?;
        Some(Address::Known(relocation.symbol, u16::from_le_bytes(*item.bytes[relocation.at..].first_chunk()?)))
    }
}
