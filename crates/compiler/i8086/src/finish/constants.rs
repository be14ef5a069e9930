//! Keeps constants in registers that are spare.

use super::live;
use crate::machine::{Exit, Function, Instruction, Memory, Opcode, Operand, RegisterSet};
use crate::word::Size;

/// How far past its first store a constant is kept.
const REACH: usize = 24;

fn stored_constant(instruction: &Instruction) -> Option<u16> {
    instruction.operands[1]
        .as_number()
        .filter(|_| instruction.opcode == Opcode::Mov && instruction.operands[0].memory().is_some())
}

/// Loads a constant that is stored several times. Each word stored then saves two bytes.
pub fn hold_in_registers(function: &mut Function) {
    // Callers count on the others.
    let written = function.written_registers();
    let spare: Vec<_> = RegisterSet::WITH_HALVES.iter().filter(|it| (it.units() - written).is_empty()).collect();
    let sets = live::analyse(function);
    for (block, at_end) in function.blocks.iter_mut().zip(sets.at_end) {
        let code = &mut block.instructions;
        let mut busy: Vec<RegisterSet> = (code.iter().rev())
            .scan(at_end, |live, instruction| {
                *live = live.before(instruction);
                Some(live.registers | instruction.written_units())
            })
            .collect();
        busy.reverse();
        let mut loads = Vec::new();
        for first in 0..code.len() {
            let Some(number) = stored_constant(&code[first]) else { continue };
            let stores_in = |register: &crate::machine::Register| -> Vec<usize> {
                let free = (first..code.len()).take(REACH).take_while(|&at| !busy[at].intersects(register.units()));
                free.filter(|&at| stored_constant(&code[at]) == Some(number)).collect()
            };
            let Some((register, stores)) =
                spare.iter().rev().map(|it| (*it, stores_in(it))).max_by_key(|(_, stores)| stores.len())
            else {
                return;
            };
            if stores.iter().map(|&at| code[at].size.bytes()).sum::<u16>() > 2 + u16::from(number != 0) {
                loads.push((first, Instruction::mov(Size::Word, register, Operand::number(number))));
                busy[first..=stores[stores.len() - 1]].iter_mut().for_each(|busy| *busy = *busy | register.units());
                stores.into_iter().for_each(|at| code[at].operands[1] = register.sized(code[at].size).into());
            }
        }
        loads.into_iter().rev().for_each(|(at, load)| code.insert(at, load));
    }
}

/// Sets a register before a loop, if the loop only ever gives it one value: a shift count, a divisor, the zero
/// half of a byte that is widened, or a word of the frame that stays as it is.
pub fn hoist_from_loops(function: &mut Function) {
    let flow = function.flow();
    if flow.loops.is_empty() {
        return;
    }
    let sets = live::analyse(function);
    for (index, region) in flow.loops.iter_enumerated().rev() {
        let entries: Vec<_> =
            flow.predecessors[region.header].iter().filter(|&&from| !flow.is_in_loop(from, index)).collect();
        let [&entry] = entries[..] else { continue };
        if !matches!(function.blocks[entry].exit, Exit::Jump(_)) {
            continue;
        }
        let code = || region.blocks.iter().flat_map(|&id| &function.blocks[id].instructions);
        let is_invariant = |setter: &&Instruction| {
            let units = setter.operands[0].units();
            let spoils = |other: &Instruction| other != *setter && other.written_units().intersects(units);
            // A place in the frame can always be read, and the header runs in every round.
            let is_steady = |memory: Memory| {
                let is_in_frame = memory.displacement.is_in_frame() && !memory.has_registers() && !memory.volatile;
                let is_written = |it: &Instruction| it.disturbs(memory, setter.size, false);
                is_in_frame && function.blocks[region.header].instructions.contains(setter) && !code().any(is_written)
            };
            let is_fixed =
                |source: Operand| matches!(source, Operand::Immediate(_)) || source.memory().is_some_and(is_steady);
            matches!((setter.opcode, setter.operands), (Opcode::Mov, [Operand::Register(_), source, _]) if is_fixed(source))
                && !sets.at_end[entry].registers.intersects(units)
                && !code().any(spoils)
        };
        let mut setters: Vec<Instruction> = Vec::new();
        for setter in code().filter(is_invariant) {
            setters.extend((!setters.contains(setter)).then_some(*setter));
        }
        region.blocks.iter().for_each(|&id| function.blocks[id].instructions.retain(|it| !setters.contains(it)));
        function.blocks[entry].instructions.extend(setters);
    }
}
