//! Removes the moves that allocation has made pointless.

use super::live::{self, Live};
use crate::machine::{Function, Instruction, Opcode, Operand, Role};
use crate::word::{Half, Size};

pub fn expand_pseudo_instructions(function: &mut Function) {
    for block in &mut function.blocks {
        let mut code = Vec::with_capacity(block.instructions.len());
        for &instruction in &block.instructions {
            match instruction.opcode {
                Opcode::Parameter | Opcode::Undefined => {}
                Opcode::Pack => code.extend(pack(instruction.operands)),
                _ => code.push(instruction),
            }
        }
        code.retain(|it| {
            it.opcode != Opcode::Mov || it.operands[0] != it.operands[1] && it.operands[1] != Operand::None
        });
        block.instructions = code;
    }
}

fn pack([word, low, high]: [Operand; 3]) -> Vec<Instruction> {
    let [to_low, to_high] = [Half::Low, Half::High].map(|half| word.half(half).expect("the allocator chose AX to DX"));
    if (low, high) == (to_high, to_low) {
        return vec![Instruction::new(Opcode::Xchg, Size::Byte, &[to_low, to_high])];
    }
    let mut moves = vec![Instruction::mov(Size::Byte, to_low, low), Instruction::mov(Size::Byte, to_high, high)];
    if high.units().intersects(to_low.units()) {
        moves.reverse();
    }
    moves
}

pub fn remove_dead(function: &mut Function) {
    live::rewrite_backwards(function, |earlier, instruction, live| {
        if instruction.only_assigns()
            && instruction.operands[0].register().is_some()
            && !live.holds(instruction.operands[0])
        {
            return None;
        }
        match earlier.last().and_then(|previous| skip_register(previous, instruction, live)) {
            Some(joined) => {
                earlier.pop();
                earlier.extend(
                    (joined.opcode != Opcode::Mov || joined.operands[0] != joined.operands[1]).then_some(joined),
                );
                None
            }
            None => Some(instruction),
        }
    });
}

/// One instruction for two, where the first only fills a register that the second reads for the last time.
fn skip_register(first: &Instruction, mut second: Instruction, live: Live) -> Option<Instruction> {
    let [via @ Operand::Register(_), source, _] = first.operands else { return None };
    let at = second.operands.iter().position(|&operand| operand == via)?;
    let named_again =
        second.mentions().filter(|it| Operand::from(it.register).units().intersects(via.units())).count() > 1;
    if !first.only_assigns()
        || second.role(at) != Role::Read
        || named_again
        || live.holds(via)
        || second.implicit_reads.units().intersects(via.units())
    {
        return None;
    }
    if second.opcode == Opcode::Mov && second.operands[0].register().is_some() {
        return Some(Instruction { operands: [second.operands[0], source, Operand::None], ..*first });
    }
    let fits = match (source, second.opcode) {
        _ if first.opcode == Opcode::Lea => false,
        (_, Opcode::Shift(_) | Opcode::JmpTable) => false,
        (Operand::Register(_), _) => true,
        (Operand::Memory(memory), _) => second.accepts_memory(at, memory),
        (Operand::Immediate(_), Opcode::Mov | Opcode::Arithmetic(_) | Opcode::Test) => {
            at == 1 && second.operands[0].register().is_some()
        }
        _ => false,
    };
    second.operands[at] = source;
    fits.then_some(second)
}
