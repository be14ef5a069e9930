//! Lays out the frame, and adds the prologue and epilogues.
//!
//! From BP down: spill slots, scratch words, local variables, then the saved SI and DI. A function that needs none of
//! the first three leaves BP alone. Either way BP is a valid chain of near frames at every call, and SP stays even.
//!
//! Where only bytes count, the first six slots save every register instead. All such frames begin and end alike, so
//! the outliner makes that three bytes at each end. And their callers keep values in registers across the call.
//! Where they turn out to keep none, [`super::saves`] takes the frame away again.

use llvm_text::Goal;

use super::{arrivals, copies, slots};
use crate::flow::BlockId;
use crate::machine::{
    AX, Arithmetic, BP, BX, Block, CX, Call, Constant, DI, DX, Function, Instruction, Memory, Opcode, Operand,
    Register, RegisterSet, Return, SI, SP,
};
use crate::word::{Base, Size};

/// The saved BP and the return address lie between BP and the arguments.
const FIRST_ARGUMENT: u16 = 4;
/// In the order of their pushes. Results come first, so that an epilogue can stop before it gets to them.
pub const ALL_SAVED: [Register; 6] = [AX, DX, BX, CX, SI, DI];
/// Frames of one size can share their prologue.
const SHARED_SIZES: [u16; 3] = [32, 64, 126];

pub fn run(function: &mut Function) {
    let saves_all = pays_to_save_all(function);
    let arrivals = arrivals::gather(function, saves_all);
    if arrivals.iter().any(|(_, slot)| slot.is_some()) {
        copies::remove_dead(function);
    }
    if saves_all && function.blocks.iter().any(Block::returns) {
        let rewritten = arrivals::rewritten_slots(function);
        let intact = arrivals.iter().skip(result_registers(function));
        let intact = intact.filter(|(_, slot)| slot.is_none_or(|slot| !rewritten.contains(&slot)));
        function.restores = intact.map(|&(register, _)| register).collect::<RegisterSet>() - RegisterSet::INDEXES;
    }
    slots::share(function, &arrivals, if saves_all { arrivals.len() } else { 0 });
    function.blocks[BlockId::ENTRY].instructions.drain(..arrivals.iter().filter_map(|&(_, slot)| slot).count());
    build(function, &Vec::from_iter(arrivals.iter().map(|&(register, _)| register)), saves_all);
}

fn uses(function: &Function, wanted: fn(Base) -> bool) -> bool {
    let mut operands = function.instructions().flat_map(|instruction| instruction.operands);
    operands.any(|operand| operand.memory().and_then(|memory| memory.displacement.base).is_some_and(wanted))
}

fn pays_to_save_all(function: &Function) -> bool {
    let has_work = function.written_registers().intersects(RegisterSet::INDEXES)
        || function.instructions().any(Instruction::is_call);
    let is_heavy = || has_work && function.blocks.iter().any(Block::returns);
    function.goal == Goal::MinimumSize && !function.is_hot && (uses(function, Base::is_in_frame) || is_heavy())
}

/// How many of [`ALL_SAVED`] it takes to cover the results.
fn result_registers(function: &Function) -> usize {
    let returns = function.instructions().filter(|it| matches!(it.opcode, Opcode::Ret(_)));
    let results = returns.fold(RegisterSet::NONE, |results, ret| results | ret.implicit_reads.units());
    ALL_SAVED[..4].iter().rposition(|register| register.units().intersects(results)).map_or(0, |last| last + 1)
}

/// The first slots get their values from the registers that are `pushed`.
fn build(function: &mut Function, pushed: &[Register], saves_all: bool) {
    let uses = |wanted| uses(function, wanted);
    let has_frame = uses(Base::is_in_frame) || !pushed.is_empty();
    let spills = 2 * function.spill_slots as u16;
    let scratch = spills + if uses(|base| base == Base::Scratch) { function.scratch_size } else { 0 };
    let size = scratch.saturating_add(if uses(|base| base == Base::Locals) { function.locals_size } else { 0 });
    let needed = size;
    let size = SHARED_SIZES.into_iter().find(|&shared| saves_all && size <= shared).unwrap_or(size);
    for operand in function.instructions_mut().flat_map(|instruction| &mut instruction.operands) {
        let Operand::Memory(memory) = operand else { continue };
        let start = match memory.displacement.base {
            Some(Base::Spill(slot)) => (2 * slot.index() as u16 + 2).wrapping_neg(),
            // At the bottom of a shared size, variables have the same addresses in many functions.
            Some(Base::Locals) => (scratch + (size - needed)).wrapping_neg(),
            Some(Base::Scratch) => scratch.wrapping_neg(),
            Some(Base::Arguments) => FIRST_ARGUMENT,
            _ => continue,
        };
        memory.displacement =
            Constant { base: Some(Base::Frame), offset: start.wrapping_add(memory.displacement.offset) };
    }

    let can_return = function.blocks.iter().any(|block| block.returns());
    let written = if saves_all { RegisterSet::NONE } else { function.written_registers() };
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
    let results = result_registers(function);
    if saves_all {
        let last_saved = Memory::at(Base::Frame, (2 * pushed.len() as u16).wrapping_neg());
        epilogue.push(Instruction::word(Opcode::Lea, &[SP.into(), last_saved.into()]));
        epilogue.extend(pushed[results..].iter().rev().map(|&register| pop(register.into())));
    }
    let is_left = if saves_all { results > 0 } else { size > 0 };
    epilogue.extend(is_left.then(|| Instruction::mov(Size::Word, SP, BP)));
    epilogue.extend(has_frame.then(|| pop(BP.into())));

    for block in &mut function.blocks {
        block.instructions.retain(|instruction| instruction.opcode != Opcode::Barrier);
    }
    for block in function.blocks.iter_mut().filter(|block| block.returns()) {
        let end = block.instructions.len() - 1;
        block.instructions.splice(end..end, epilogue.iter().copied());
        make_tail_call(block);
    }
    function.blocks[BlockId::ENTRY].instructions.splice(0..0, prologue);
}

/// Turns a call that comes just before the return into a jump.
pub fn make_tail_call(block: &mut Block) {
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
