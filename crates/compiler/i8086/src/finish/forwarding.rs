//! Drops a copy between registers if every reader of the copy can read the original instead.
//!
//! The readers are followed from the copy through the blocks that can be reached in no other way. In the same way,
//! `mov a, x` and `add a, b` become `add b, x`, if that was the last use of `b` and the sum's readers can read it there.

use super::live::{self, Live};
use crate::flow::{BlockId, Flow, PerBlock};
use crate::machine::{Function, Instruction, Opcode, Operand, Register, RegisterSet, Role};

/// How many instructions are looked at for one copy.
const REACH: usize = 40;

pub fn run(function: &mut Function) {
    let (flow, mut live) = (function.flow(), live::analyse(function).at_start);
    let written = function.written_registers();
    for &id in &flow.order {
        for at in 0..function.blocks[id].instructions.len() {
            let code = &function.blocks[id].instructions;
            let commuted = commuted(&code[..=at]).filter(|&(_, original, _)| {
                let at_end =
                    flow.successors[id].iter().fold(RegisterSet::NONE, |all, &next| all | live[next].registers);
                let after =
                    || code[at + 1..].iter().rev().fold(Live { registers: at_end, ..Live::default() }, Live::before);
                (original.units() - written).is_empty() && !after().holds(original.into())
            });
            let Some((copy, original)) = commuted.map(|(copy, original, _)| (copy, original)).or(code[at].as_copy())
            else {
                continue;
            };
            let search = Search { function, flow: &flow, live: &live, copy, original };
            let Some(readers) = search.readers(id, at + 1).filter(|_| copy != original) else { continue };
            if let Some((.., instruction)) = commuted {
                // The move before it is now dead, and goes with the others that are.
                function.blocks[id].instructions[at] = instruction;
            }
            for (block, at, reader) in readers {
                function.blocks[block].instructions[at] = reader;
                for below in
                    std::iter::successors(Some(block), |&it| Some(flow.dominator[it])).take_while(|&it| it != id)
                {
                    live[below].registers = live[below].registers | original.units();
                }
            }
        }
    }
}

/// If the code ends with `mov a, x` and `op a, b`: `a`, `b` and `op b, x`.
fn commuted(code: &[Instruction]) -> Option<(Register, Register, Instruction)> {
    let [.., load, operation] = code else { return None };
    let ([to, source, _], [target, other, _]) = (load.operands, operation.operands);
    let (a, b) = (target.register()?, other.register()?);
    let is_plain = load.opcode == Opcode::Mov && load.only_assigns() && !matches!(source, Operand::Segment(_));
    (is_plain && to == target && operation.commutes() && !source.units().intersects(a.units())).then_some((
        a,
        b,
        Instruction { operands: [other, source, Operand::None], ..*operation },
    ))
}

struct Search<'a> {
    function: &'a Function,
    flow: &'a Flow,
    live: &'a PerBlock<Live>,
    copy: Register,
    original: Register,
}

impl Search<'_> {
    /// Each reader's place, and what it becomes.
    fn readers(&self, block: BlockId, start: usize) -> Option<Vec<(BlockId, usize, Instruction)>> {
        let (mut readers, mut steps) = (Vec::new(), 0);
        // With the units that still hold the copy, and whether the original is as it was.
        let mut pending = vec![(block, start, self.copy.units(), true)];
        'paths: while let Some((id, start, mut held, mut is_intact)) = pending.pop() {
            for (at, instruction) in self.function.blocks[id].instructions.iter().enumerate().skip(start) {
                let read = instruction.read_units();
                if read.intersects(held) {
                    let is_whole = (read & self.copy.units()) - held == RegisterSet::NONE;
                    readers.push((id, at, self.renamed(instruction).filter(|_| is_intact && is_whole)?));
                }
                let written = instruction.written_units();
                (held, steps) = (held - written, steps + 1);
                is_intact &= !written.intersects(self.original.units());
                if held.is_empty() {
                    continue 'paths;
                }
            }
            for &next in &self.flow.successors[id] {
                if self.live[next].registers.intersects(held) {
                    (self.flow.predecessors[next].len() == 1 && steps < REACH).then_some(())?;
                    pending.push((next, 0, held, is_intact));
                }
            }
        }
        Some(readers)
    }

    fn renamed(&self, instruction: &Instruction) -> Option<Instruction> {
        let is_fixed = matches!(instruction.opcode, Opcode::Shift(_))
            && instruction.operands[1].units().intersects(self.copy.units());
        if is_fixed || instruction.implicit_reads.units().intersects(self.copy.units()) {
            return None;
        }
        let mut renamed = *instruction;
        for (at, operand) in renamed.operands.iter_mut().enumerate() {
            let role = if let Operand::Memory(_) = operand { Role::Read } else { instruction.role(at) };
            for register in
                operand.registers_mut().filter(|it| role.reads() && it.units().intersects(self.copy.units()))
            {
                *register = register.counterpart(self.copy, self.original).filter(|_| role == Role::Read)?;
            }
        }
        renamed.has_allowed_registers().then_some(renamed)
    }
}
