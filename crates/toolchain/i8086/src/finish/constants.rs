//! Loads a constant that is stored several times into a spare register. Each word stored then saves two bytes.

use super::live;
use crate::machine::{Function, Instruction, Opcode, Operand, RegisterSet};
use crate::word::Size;

/// How far past its first store a constant is kept.
const REACH: usize = 24;

fn stored_constant(instruction: &Instruction) -> Option<u16> {
    instruction.operands[1]
        .as_number()
        .filter(|_| instruction.opcode == Opcode::Mov && instruction.operands[0].memory().is_some())
}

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
                Some(live.registers | instruction.writes().collect::<RegisterSet>().units())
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
