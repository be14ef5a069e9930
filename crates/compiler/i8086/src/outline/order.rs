//! Which instructions of finished code may change places.

use crate::machine::{BP, Instruction, Opcode, Operand, SP};

/// Whether all that it does shows in its registers, its near memory operands and the flags that it writes.
fn is_movable(instruction: &Instruction) -> bool {
    use Opcode::*;
    let is_special = |operand: &Operand| match operand {
        Operand::Register(SP | BP) | Operand::Segment(_) => true,
        other => other.memory().is_some_and(|memory| memory.far),
    };
    matches!(instruction.opcode, Mov | Lea | Xchg | Arithmetic(_) | Inc | Dec | Not | Neg | Shift(_) | Cbw | Cwd)
        && !instruction.is_opaque()
        && !instruction.reads_flags()
        && !instruction.operands.iter().any(is_special)
}

/// Both are movable.
fn commute(a: &Instruction, b: &Instruction) -> bool {
    let spoils = |writer: &Instruction, other: &Instruction| {
        let named = other.named_units();
        writer.written_units().intersects(named)
            || other.accesses().any(|(memory, size, _)| writer.disturbs(memory, size, false))
    };
    !(a.writes_flags() && b.writes_flags() || spoils(a, b) || spoils(b, a))
}

/// The most instructions that one moves across.
const REACH: usize = 8;

/// The indexes of the instructions that could as well come last.
pub fn could_be_last(code: &[Instruction]) -> impl Iterator<Item = usize> {
    let near = (0..code.len()).rev().take(REACH).take_while(|&at| is_movable(&code[at]));
    near.filter(|&at| code[at + 1..].iter().all(|later| commute(&code[at], later)))
}
