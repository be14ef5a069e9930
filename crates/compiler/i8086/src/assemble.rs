//! Joins a function's blocks with the shortest jumps that reach.
//!
//! A conditional jump on the 8086 reaches 127 bytes. One that must go further borrows a nearby jump to the same
//! place, or else hops over a long jump of its own.

use crate::condition::Condition;
use crate::encode::{Code, LOOP, short_jump};
use crate::flow::{BlockId, PerBlock};
use crate::machine::{CX, Exit, Function, Instruction, Opcode, Operand};
use crate::object_file::{Item, Placement, Relocation, RelocationKind};
use crate::symbols::{SymbolId, Symbols};

const DEC_CX: u8 = 0x49;
const JMP_SHORT: u8 = 0xEB;
const JMP_NEAR: u8 = 0xE9;

enum Piece {
    Code(Code),
    Jump {
        condition: Option<Condition>,
        target: BlockId,
        long: bool,
        /// Whether its bytes matter more than its time.
        optimizes_for_size: bool,
        closes_loop: bool,
    },
    /// `dec cx` before a `jne`. If that is short, the two become `loop`.
    Count {
        folded: bool,
    },
}

impl Piece {
    fn length(&self) -> usize {
        match self {
            Piece::Code(code) => code.bytes.len(),
            Piece::Count { folded } => usize::from(!folded),
            Piece::Jump { long: false, .. } => 2,
            Piece::Jump { condition, .. } => 3 + 2 * usize::from(condition.is_some()),
        }
    }
}

struct Assembly {
    pieces: Vec<Piece>,
    /// The piece that starts each block.
    block_starts: PerBlock<usize>,
    /// Of each piece, and of the end.
    offsets: Vec<usize>,
}

/// The function's code, and its jump tables. Those go in the data segment, so that code holds only instructions.
pub fn assemble(function: &Function, symbol: SymbolId, symbols: &mut Symbols) -> Vec<Item> {
    let mut assembly = Assembly { pieces: Vec::new(), block_starts: PerBlock::new(), offsets: Vec::new() };
    let (mut tables, flow) = (Vec::new(), function.flow());
    for (id, block) in function.blocks.iter_enumerated() {
        let mut code = Code { has_statics: symbols.is_library(), ..Code::default() };
        for mut instruction in block.instructions.iter().copied() {
            if instruction.opcode == Opcode::JmpTable {
                let table = symbols.derived(symbol, &format!("table{}", id.index()));
                instruction.operands[1] = Operand::symbol(table);
                tables.push((table, block.exit.targets()));
            }
            code.instruction(&instruction);
        }
        let distance = |target: BlockId| target.index().abs_diff(id.index());
        let jumps = match block.exit {
            Exit::Jump(target) => vec![(None, target)],
            Exit::Branch(condition, [taken, other]) if taken == id + 1 => vec![(Some(condition.negated()), other)],
            // The conditional jump goes to the nearer block, where it is likelier to be short.
            Exit::Branch(condition, [taken, other]) if other != id + 1 && distance(other) < distance(taken) => {
                vec![(Some(condition.negated()), other), (None, taken)]
            }
            Exit::Branch(condition, [taken, other]) => vec![(Some(condition), taken), (None, other)],
            Exit::Table(_) | Exit::End => Vec::new(),
        };
        let counts = block.instructions.last() == Some(&Instruction::word(Opcode::Dec, &[CX.into()]))
            && matches!(jumps[..], [(Some(Condition::NotEqual), _), ..]);
        code.bytes.truncate(code.bytes.len() - usize::from(counts));
        assembly.block_starts.push(assembly.pieces.len());
        assembly.pieces.push(Piece::Code(code));
        assembly.pieces.extend(counts.then_some(Piece::Count { folded: true }));
        let needed = jumps.into_iter().filter(|&jump| jump != (None, id + 1));
        let optimizes_for_size = function.optimizes_for_size(&flow, id);
        let jump = |(condition, target)| Piece::Jump {
            condition,
            target,
            long: false,
            optimizes_for_size,
            closes_loop: flow.dominates(target, id),
        };
        assembly.pieces.extend(needed.map(jump));
    }
    assembly.relax();

    let mut items = vec![assembly.finish(symbol, function)];
    items.extend(tables.into_iter().map(|(table, targets)| Item {
        symbol: table,
        placement: Placement::Constant,
        is_far: false,
        align: 2,
        bytes: targets.iter().flat_map(|&target| (assembly.block_offset(target) as u16).to_le_bytes()).collect(),
        relocations:
            (0..targets.len()).map(|at| Relocation { at: 2 * at, symbol, kind: RelocationKind::Offset }).collect(),
        blocks: Vec::new(),
    }));
    items
}

impl Assembly {
    fn block_offset(&self, block: BlockId) -> usize {
        self.offsets[self.block_starts[block]]
    }

    /// The displacement of a short jump at `index` that gets to its target, directly or through another jump.
    fn short_displacement(&self, index: usize) -> Option<i8> {
        let Piece::Jump { condition, target, optimizes_for_size, closes_loop, .. } = self.pieces[index] else {
            return None;
        };
        let reach = |offset: usize| i8::try_from(offset as isize - self.offsets[index] as isize - 2).ok();
        reach(self.block_offset(target)).or_else(|| {
            // A second jump is too slow for a loop to borrow, and a plain jump would save only one byte.
            let may_borrow = optimizes_for_size || condition.is_some() && !closes_loop;
            let nearby = (index.saturating_sub(64)..self.pieces.len().min(index + 64)).filter(|_| may_borrow);
            let distance = |at: usize| at.abs_diff(self.block_starts[target]);
            let lent = |at: usize| match self.pieces[at] {
                Piece::Jump { target: other, .. } if other != target => None,
                Piece::Jump { long: true, .. } => Some((0, reach(self.offsets[at + 1] - 3)?)),
                // A short jump may borrow in its turn, so it must be nearer the target. `loop` would count again.
                Piece::Jump { condition: theirs, .. }
                    if optimizes_for_size
                        && distance(at) < distance(index)
                        && (theirs.is_none() || theirs == condition)
                        && !matches!(self.pieces[at - 1], Piece::Count { .. })
                        && !matches!(self.pieces[index - 1], Piece::Count { .. }) =>
                {
                    Some((1 + distance(at), reach(self.offsets[at])?))
                }
                _ => None,
            };
            nearby.filter_map(lent).min_by_key(|&(detour, _)| detour).map(|(_, displacement)| displacement)
        })
    }

    /// Jumps only ever grow, so this ends.
    fn relax(&mut self) {
        loop {
            let ends = self.pieces.iter().scan(0, |end, piece| Some(std::mem::replace(end, *end + piece.length())));
            self.offsets = ends.chain([self.pieces.iter().map(Piece::length).sum()]).collect();
            let mut grown = false;
            for index in (0..self.pieces.len()).rev() {
                let reaches = self.short_displacement(index).is_some();
                if let Piece::Jump { long: long @ false, .. } = &mut self.pieces[index] {
                    *long = !reaches;
                    grown |= !reaches;
                    if let Piece::Count { folded } = &mut self.pieces[index - 1] {
                        *folded = reaches;
                    }
                }
            }
            if !grown {
                return;
            }
        }
    }

    fn finish(&self, symbol: SymbolId, function: &Function) -> Item {
        let mut item = Item {
            is_far: false,
            symbol,
            placement: Placement::Code(function.segment.clone()),
            align: 1,
            bytes: Vec::new(),
            relocations: Vec::new(),
            blocks: function.blocks.indices().map(|id| self.block_offset(id)).collect(),
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            match *piece {
                Piece::Code(ref code) => {
                    item.relocations
                        .extend(code.relocations.iter().map(|&it| Relocation { at: it.at + item.bytes.len(), ..it }));
                    item.bytes.extend(&code.bytes);
                }
                Piece::Count { folded } => item.bytes.extend((!folded).then_some(DEC_CX)),
                Piece::Jump { condition, long: false, .. } => {
                    let counts = matches!(self.pieces[index - 1], Piece::Count { .. });
                    let displacement = self.short_displacement(index).expect("relaxation has finished");
                    item.bytes.extend([
                        if counts { LOOP } else { condition.map_or(JMP_SHORT, short_jump) },
                        displacement as u8,
                    ]);
                }
                Piece::Jump { condition, target, long: true, .. } => {
                    item.bytes.extend(condition.into_iter().flat_map(|condition| [short_jump(condition.negated()), 3]));
                    item.bytes.push(JMP_NEAR);
                    item.bytes
                        .extend((self.block_offset(target).wrapping_sub(self.offsets[index + 1]) as u16).to_le_bytes());
                }
            }
        }
        item
    }
}
