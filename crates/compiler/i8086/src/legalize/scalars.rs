//! Keeps a small variable out of memory, if it is only ever read and written at fixed offsets.
//!
//! LLVM has done that for all but the variables that received a result through a pointer. While a function is being
//! translated, such a variable has a spill slot's address. Then it is cut into *cells*, a word wherever a word is
//! accessed and a byte elsewhere, and a walk over the blocks notes the value in each cell. Where paths with different
//! values meet, and at the top of each loop, a block gets a parameter. `simplify` drops those that are not needed.

use std::collections::BTreeSet;

use index_vec::index_vec;
use llvm_text::{self as llvm, LocalId, Module, Operation};
use rustc_hash::FxHashMap;

use crate::flow::{BlockId, PerBlock};
use crate::memory::uses::{Use, Uses};
use crate::word::{Base, Block, Function, Half, Instruction, Op, Operand, PerValue, Size, SlotId};

pub const MAX_SCALAR_BYTES: u32 = 8;

/// One byte of a variable.
type Byte = (SlotId, u16);

/// The variables that qualify. Each one's index is the number of its slot.
pub fn find(function: &llvm::Function, module: &Module) -> Vec<LocalId> {
    if !function.operations().any(|it| matches!(it, Operation::Alloca { size: ..=MAX_SCALAR_BYTES, .. })) {
        return Vec::new();
    }
    let found = Uses::find(function, module);
    let qualifies = |(local, size): (LocalId, &Option<u32>)| {
        let size = size.filter(|&size| size <= MAX_SCALAR_BYTES)?;
        let fits = |kind: &Use| kind.suits_scalar() && !matches!(kind, Use::Access(bytes) if bytes.end > size);
        found.uses[local].iter().all(|(_, kind)| fits(kind)).then_some(local)
    };
    found.sizes.iter().enumerate().filter_map(qualifies).collect()
}

pub fn is_scalar(address: Operand) -> bool {
    matches!(address, Operand::Address(Base::Spill(_), _))
}

/// The first byte and the size of an access to one of the variables.
fn place(function: &Function, instruction: &Instruction) -> Option<(Byte, Size)> {
    let access = instruction.as_access()?;
    let Operand::Address(Base::Spill(slot), offset) = access.address.base else { return None };
    let size = access.stored.map_or_else(|| function.sizes[instruction.results[0]], |it| function.size(it));
    Some(((slot, offset.wrapping_add(access.address.displacement.number()?)), size))
}

#[derive(Default)]
struct Cells {
    /// Each cell's variable and size.
    all: Vec<(SlotId, Size)>,
    /// The index of each byte's cell, and its half if that is a word.
    of_byte: FxHashMap<Byte, (usize, Option<Half>)>,
}

impl Cells {
    fn of(function: &Function) -> Cells {
        let places = Vec::from_iter(function.instructions().filter_map(|it| place(function, it))).into_iter();
        let words = BTreeSet::from_iter(places.clone().filter(|it| it.1 == Size::Word).map(|it| it.0));
        let bytes = places.flat_map(|((slot, at), size)| (at..at + size.bytes()).map(move |at| (slot, at)));
        let mut cells = Cells::default();
        for first @ (slot, at) in BTreeSet::from_iter(bytes) {
            if cells.of_byte.contains_key(&first) {
                continue;
            }
            let (cell, is_word) = (cells.all.len(), words.contains(&first));
            cells.all.push((slot, if is_word { Size::Word } else { Size::Byte }));
            cells.of_byte.insert(first, (cell, is_word.then_some(Half::Low)));
            cells.of_byte.extend(is_word.then_some(((slot, at + 1), (cell, Some(Half::High)))));
        }
        cells
    }
}

/// A volatile store marks the start of a variable's life.
pub fn promote(function: &mut Function) {
    let (flow, cells) = (function.flow(), Cells::of(function));
    let mut at_ends: PerBlock<Option<Vec<Operand>>> = index_vec![None; function.blocks.len()];
    let mut passed: PerBlock<Vec<usize>> = index_vec![Vec::new(); function.blocks.len()];
    let mut loaded: PerValue<Option<Operand>> = index_vec![None; function.sizes.len()];
    let rename = |operand: &mut Operand, loaded: &PerValue<Option<Operand>>| {
        *operand = operand.value().and_then(|value| loaded[value]).unwrap_or(*operand);
    };
    for &id in &flow.order {
        let mut values = Vec::new();
        for (cell, &(_, size)) in cells.all.iter().enumerate() {
            let mut arriving = flow.predecessors[id].iter().map(|&from| Some(at_ends[from].as_ref()?[cell]));
            let first = arriving.next().unwrap_or(Some(Operand::Undefined(size)));
            values.push(first.filter(|_| arriving.all(|other| other == first)).unwrap_or_else(|| {
                let parameter = function.new_value(size);
                function.blocks[id].parameters.push(parameter);
                passed[id].push(cell);
                Operand::Value(parameter)
            }));
        }
        let code = std::mem::take(&mut function.blocks[id].instructions);
        let mut walk = Walk { function, id, cells: &cells, values };
        for mut instruction in code {
            instruction.arguments.iter_mut().for_each(|argument| rename(argument, &loaded));
            match place(walk.function, &instruction).zip(instruction.as_access()) {
                Some((((slot, _), _), access)) if access.volatile => walk.forget(slot),
                Some(((first, size), access)) => match access.stored {
                    Some(value) => walk.store(first, size, value),
                    None => loaded[instruction.results[0]] = Some(walk.load(first, size)),
                },
                None => walk.function.blocks[id].instructions.push(instruction),
            }
        }
        at_ends[id] = Some(walk.values);
        function.blocks[id].exit.operands_mut().for_each(|operand| rename(operand, &loaded));
    }
    for (block, values) in function.blocks.iter_mut().zip(at_ends) {
        let Some(values) = values else {
            *block = Block::default();
            continue;
        };
        for edge in &mut block.exit.edges {
            edge.arguments.extend(passed[edge.target].iter().map(|&cell| values[cell]));
        }
    }
}

struct Walk<'a> {
    function: &'a mut Function,
    id: BlockId,
    cells: &'a Cells,
    values: Vec<Operand>,
}

impl Walk<'_> {
    fn emit(&mut self, op: Op, arguments: Vec<Operand>, size: Size) -> Operand {
        let result = self.function.new_value(size);
        self.function.blocks[self.id].instructions.push(Instruction::new(op, arguments, vec![result]));
        Operand::Value(result)
    }

    fn half(&mut self, half: Half, word: Operand) -> Operand {
        self.emit(Op::Half(half), vec![word], Size::Byte)
    }

    fn forget(&mut self, variable: SlotId) {
        for (value, &(slot, size)) in self.values.iter_mut().zip(&self.cells.all) {
            *value = if slot == variable { Operand::Undefined(size) } else { *value };
        }
    }

    fn load(&mut self, first @ (slot, at): Byte, size: Size) -> Operand {
        match (self.cells.of_byte[&first], size) {
            ((cell, None), Size::Byte) | ((cell, Some(Half::Low)), Size::Word) => self.values[cell],
            ((cell, Some(half)), Size::Byte) => self.half(half, self.values[cell]),
            _ => {
                let bytes = [at, at + 1].map(|at| self.load((slot, at), Size::Byte));
                self.emit(Op::Pack, bytes.into(), Size::Word)
            }
        }
    }

    fn store(&mut self, first @ (slot, at): Byte, size: Size, value: Operand) {
        match (self.cells.of_byte[&first], size) {
            ((cell, None), Size::Byte) | ((cell, Some(Half::Low)), Size::Word) => self.values[cell] = value,
            ((cell, Some(written)), Size::Byte) => {
                let old = self.values[cell];
                let bytes = [Half::Low, Half::High].map(|it| if it == written { value } else { self.half(it, old) });
                self.values[cell] = self.emit(Op::Pack, bytes.into(), Size::Word);
            }
            _ => {
                for half in [Half::Low, Half::High] {
                    let byte = self.half(half, value);
                    self.store((slot, at + half as u16), Size::Byte, byte);
                }
            }
        }
    }
}
