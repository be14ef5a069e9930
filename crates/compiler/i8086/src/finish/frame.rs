//! Lays out the frame, and adds the prologue and epilogues.
//!
//! From BP down: spill slots, scratch words, local variables, then the saved SI and DI. A function that needs none of
//! the first three leaves BP alone. Either way BP is a valid chain of near frames at every call, and SP stays even.

use llvm_text::Goal;

use crate::flow::BlockId;
use crate::machine::{
    AX, Arithmetic, BP, Call, Constant, Function, Instruction, Opcode, Operand, Register, RegisterSet, Return, SP,
};
use crate::word::{Base, Size};

/// The saved BP and the return address lie between BP and the arguments.
const FIRST_ARGUMENT: u16 = 4;

/// The first slots get their values from the registers that are `pushed`.
pub fn build(function: &mut Function, pushed: &[Register]) {
    let uses = |wanted: fn(Base) -> bool| {
        let mut operands = function.instructions().flat_map(|instruction| instruction.operands);
        operands.any(|operand| operand.memory().and_then(|memory| memory.displacement.base).is_some_and(wanted))
    };
    let has_frame = uses(Base::is_in_frame) || !pushed.is_empty();
    let spills = 2 * function.spill_slots as u16;
    let scratch = spills + if uses(|base| base == Base::Scratch) { function.scratch_size } else { 0 };
    let size = scratch.saturating_add(if uses(|base| base == Base::Locals) { function.locals_size } else { 0 });
    // Frames of one size can share their prologue.
    let size = match (function.goal, size) {
        (Goal::MinimumSize, 1..=32) => 32,
        (Goal::MinimumSize, 33..=64) => 64,
        (Goal::MinimumSize, 33..=126) => 126,
        _ => size,
    };
    for operand in function.instructions_mut().flat_map(|instruction| &mut instruction.operands) {
        let Operand::Memory(memory) = operand else { continue };
        let start = match memory.displacement.base {
            Some(Base::Spill(slot)) => (2 * slot.index() as u16 + 2).wrapping_neg(),
            Some(Base::Scratch | Base::Locals) => scratch.wrapping_neg(),
            Some(Base::Arguments) => FIRST_ARGUMENT,
            _ => continue,
        };
        memory.displacement =
            Constant { base: Some(Base::Frame), offset: start.wrapping_add(memory.displacement.offset) };
    }

    let can_return = function.blocks.iter().any(|block| block.returns());
    let written = function.written_registers();
    // And prologues that save the same registers.
    let saves_both = function.goal == Goal::MinimumSize && size > 2 && written.intersects(RegisterSet::INDEXES);
    let written = if saves_both { RegisterSet::INDEXES } else { written };
    let saved: Vec<Operand> =
        (written & RegisterSet::INDEXES).iter().filter(|_| can_return).map(Operand::from).collect();
    let push = |operand: Operand| Instruction::word(Opcode::Push, &[operand]);
    let pop = |operand: Operand| Instruction::word(Opcode::Pop, &[operand]);
    let (mut prologue, mut epilogue) = (Vec::new(), Vec::new());
    if has_frame {
        prologue.extend([push(BP.into()), Instruction::mov(Size::Word, BP, SP)]);
        prologue.extend(pushed.iter().map(|&register| push(register.into())));
        prologue.extend(match size - 2 * pushed.len() as u16 {
            0 => None,
            2 => Some(push(AX.into())),
            rest => Some(Instruction::word(Opcode::Arithmetic(Arithmetic::Sub), &[SP.into(), Operand::number(rest)])),
        });
    }
    prologue.extend(saved.iter().copied().map(push));
    epilogue.extend(saved.iter().rev().copied().map(pop));
    epilogue.extend((size > 0).then(|| Instruction::mov(Size::Word, SP, BP)));
    epilogue.extend(has_frame.then(|| pop(BP.into())));

    for block in &mut function.blocks {
        block.instructions.retain(|instruction| instruction.opcode != Opcode::Barrier);
    }
    for block in function.blocks.iter_mut().filter(|block| block.returns()) {
        let end = block.instructions.len() - 1;
        block.instructions.splice(end..end, epilogue.iter().copied());
        if let [.., call, ret] = &mut block.instructions[..]
            && call.opcode == Opcode::Call(Call::PLAIN)
            && ret.opcode == Opcode::Ret(Return::PLAIN)
        {
            // What the callee leaves alone may be this function's result.
            (call.opcode, call.implicit_reads) =
                (Opcode::Jmp, call.implicit_reads | (ret.implicit_reads.units() - call.implicit_writes.units()));
            block.instructions.pop();
        }
    }
    function.blocks[BlockId::ENTRY].instructions.splice(0..0, prologue);
}
