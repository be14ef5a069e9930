//! Parameters that go straight to a spill slot. The prologue can push those, in one byte for three.

use llvm_text::Goal;

use crate::flow::BlockId;
use crate::machine::{Function, Instruction, Opcode, Operand, Register, RegisterSet};
use crate::word::{Base, Size, SlotId};

/// In fewer instructions than this, needless pushes would take a share of the time that shows.
const SMALL_FUNCTION: usize = 30;

/// A register that the prologue pushes, and the slot that it thereby fills.
pub type Arrival = (Register, Option<SlotId>);

fn slot(operand: Operand) -> Option<SlotId> {
    match operand.memory()?.displacement.base {
        Some(Base::Spill(slot)) => Some(slot),
        _ => None,
    }
}

/// Moves the stores of such parameters to the very start, and returns the pushes that can replace them.
pub fn gather(function: &mut Function) -> Vec<Arrival> {
    let (mut written, mut touched) = (RegisterSet::NONE, Vec::new());
    let mut arrivals: Vec<Arrival> = Vec::new();
    let code = &mut function.blocks[BlockId::ENTRY].instructions;
    let is_arrival = |it: &mut Instruction| {
        let stored = slot(it.operands[0]).filter(|slot| it.opcode == Opcode::Mov && !touched.contains(slot));
        let is_whole = it.operands[0].memory().is_some_and(|memory| memory.displacement.offset == 0);
        let register = it.operands[1].register().filter(|&register| {
            (it.size == Size::Word || RegisterSet::LOW_BYTES.contains(register))
                && RegisterSet::WORDS.contains(register.whole())
                && !written.intersects(register.units())
                && arrivals.iter().all(|&(pushed, _)| pushed != register.whole())
        });
        written = written | it.writes().collect::<RegisterSet>().units();
        touched.extend(it.operands.into_iter().filter_map(slot));
        let arrival = register.zip(stored).filter(|_| is_whole);
        arrivals.extend(arrival.map(|(register, slot)| (register.whole(), Some(slot))));
        arrival.is_some()
    };
    let stores: Vec<Instruction> = code.extract_if(.., is_arrival).collect();
    code.splice(0..0, stores);

    // Prologues that all push the same registers can be one routine.
    if function.goal == Goal::MinimumSize && !arrivals.is_empty() && function.instructions().count() >= SMALL_FUNCTION {
        let unused = RegisterSet::WORDS - arrivals.iter().map(|&(register, _)| register).collect();
        arrivals.extend(unused.iter().map(|register| (register, None)));
    }
    arrivals.sort_unstable();
    arrivals
}
