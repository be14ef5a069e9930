//! Drops the second of two copies in `mov b, a` ... `mov a, b`, as when a sum needs the old value of its own target.
//!
//! After the first copy both registers hold one value, so the code between can as well use each in the other's place.
//! Its result is then in `a` already.

use super::live;
use crate::machine::{Function, Instruction, Opcode, Register, RegisterSet};

/// How far back the first copy is looked for.
const REACH: usize = 12;

pub fn run(function: &mut Function) {
    live::rewrite_backwards(function, |earlier, instruction, live| {
        let Some((to, from)) = instruction.as_copy().filter(|&(_, from)| !live.holds(from.into())) else {
            return Some(instruction);
        };
        let mut exchanged = Vec::new();
        for previous in earlier.iter().rev().take(REACH) {
            if previous.as_copy() == Some((from, to)) {
                earlier.truncate(earlier.len() - exchanged.len());
                earlier.extend(exchanged.into_iter().rev());
                return None;
            }
            let Some(previous) = exchange(previous, to, from) else { break };
            exchanged.push(previous);
        }
        Some(instruction)
    });
}

/// `None` if the instruction needs either register where it is.
fn exchange(instruction: &Instruction, a: Register, b: Register) -> Option<Instruction> {
    let both = a.units() | b.units();
    let count =
        if let Opcode::Shift(_) = instruction.opcode { instruction.operands[1].units() } else { RegisterSet::NONE };
    if (instruction.implicit_reads | instruction.implicit_writes | count).units().intersects(both) {
        return None;
    }
    let mut exchanged = *instruction;
    for register in exchanged.registers_mut().filter(|register| register.units().intersects(both)) {
        *register = register.counterpart(a, b).or(register.counterpart(b, a))?;
    }
    exchanged.has_allowed_registers().then_some(exchanged)
}
