//! Which real registers and flags are alive.

use index_vec::index_vec;

use crate::condition::Condition;
use crate::flow::PerBlock;
use crate::machine::{Arithmetic, Exit, Function, Instruction, Opcode, Operand, RegisterSet};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Live {
    /// As units.
    pub registers: RegisterSet,
    pub carry: bool,
    /// Any flag, the carry too.
    pub flags: bool,
}

impl Live {
    pub fn holds(self, operand: Operand) -> bool {
        self.registers.intersects(operand.units())
    }

    fn read_condition(&mut self, condition: Condition) {
        self.flags = true;
        self.carry |= condition.unsigned() == condition && !condition.reads_only_result();
    }

    pub fn before(mut self, instruction: &Instruction) -> Live {
        let [first, second, _] = instruction.operands;
        let read = match instruction.opcode {
            Opcode::Arithmetic(Arithmetic::Xor) if first == second => RegisterSet::NONE,
            // Each side is needed only if the other is needed afterwards.
            Opcode::Xchg => [(first, second), (second, first)]
                .iter()
                .filter(|it| self.holds(it.0))
                .flat_map(|it| it.1.units().iter())
                .collect(),
            _ => instruction.read_units(),
        };
        self.registers = (self.registers - instruction.written_units()) | read;
        if instruction.writes_flags() {
            self.carry &= matches!(instruction.opcode, Opcode::Inc | Opcode::Dec);
            self.flags = self.carry;
        }
        match instruction.opcode {
            Opcode::Set(condition) => self.read_condition(condition),
            _ if instruction.reads_flags() => self.read_condition(Condition::Below),
            _ => {}
        }
        self
    }
}

pub struct LiveSets {
    pub at_start: PerBlock<Live>,
    /// After the last instruction, before the exit.
    pub at_end: PerBlock<Live>,
}

pub fn analyse(function: &Function) -> LiveSets {
    analyse_for_callers(function, RegisterSet::NONE)
}

/// The callers go on to use these units.
pub fn analyse_for_callers(function: &Function, needed: RegisterSet) -> LiveSets {
    let order = function.order();
    let empty = index_vec![Live::default(); function.blocks.len()];
    let mut sets = LiveSets { at_start: empty.clone(), at_end: empty };
    let mut seen: PerBlock<_> = index_vec![false; function.blocks.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in order.iter().rev() {
            let block = &function.blocks[id];
            let mut live =
                Live { registers: if block.returns() { needed } else { RegisterSet::NONE }, ..Live::default() };
            for next in block.exit.targets().iter().map(|&target| sets.at_start[target]) {
                live = Live {
                    registers: live.registers | next.registers,
                    carry: live.carry | next.carry,
                    flags: live.flags | next.flags,
                };
            }
            if let Exit::Branch(condition, _) = block.exit {
                live.read_condition(condition);
            }
            if !std::mem::replace(&mut seen[id], true) || live != sets.at_end[id] {
                sets.at_end[id] = live;
                sets.at_start[id] = block.instructions.iter().rev().fold(live, Live::before);
                changed = true;
            }
        }
    }
    sets
}

/// Calls `rewrite` with each instruction, the last first. It may change the instructions that come before, and
/// returns the instruction's replacement.
pub fn rewrite_backwards(
    function: &mut Function,
    mut rewrite: impl FnMut(&mut Vec<Instruction>, Instruction, Live) -> Option<Instruction>,
) {
    let sets = analyse(function);
    for (block, mut live) in function.blocks.iter_mut().zip(sets.at_end) {
        let mut earlier = std::mem::take(&mut block.instructions);
        while let Some(instruction) = earlier.pop() {
            if let Some(kept) = rewrite(&mut earlier, instruction, live) {
                live = live.before(&kept);
                block.instructions.push(kept.at(instruction.position));
            }
        }
        block.instructions.reverse();
    }
}
