//! Parameters that go straight to a spill slot. The prologue can push those, in one byte for three.

use super::frame::ALL_SAVED;
use crate::flow::BlockId;
use crate::machine::{Function, Instruction, Opcode, Operand, Register, RegisterSet};
use crate::word::{Base, SlotId};

/// A register that the prologue pushes, and the slot that it thereby fills.
pub type Arrival = (Register, Option<SlotId>);

fn slot(operand: Operand) -> Option<SlotId> {
    match operand.memory()?.displacement.base {
        Some(Base::Spill(slot)) => Some(slot),
        _ => None,
    }
}

/// Moves the stores of such parameters to the very start, and returns the pushes that can replace them.
pub fn gather(function: &mut Function, saves_all: bool) -> Vec<Arrival> {
    // SI and DI would come back from their slots.
    let kept = if saves_all { RegisterSet::INDEXES } else { RegisterSet::NONE };
    let rewritten = rewritten_slots(function);
    let (mut arrivals, mut stores, mut touched) = (Vec::<Arrival>::new(), Vec::new(), Vec::new());
    // The registers that hold what one held at the entry, each with that one.
    let arriving = RegisterSet::WORDS | RegisterSet::LOW_BYTES;
    let mut origins = Vec::from_iter(arriving.iter().map(|register| (register, register)));
    let code = &mut function.blocks[BlockId::ENTRY].instructions;
    code.retain(|it| {
        let stored = slot(it.operands[0]).filter(|slot| it.opcode == Opcode::Mov && !touched.contains(slot));
        let is_whole = it.operands[0].memory().is_some_and(|memory| memory.displacement.offset == 0);
        let origin = origins.iter().find(|&&(holder, _)| it.operands[1] == holder.into()).map(|&(_, origin)| origin);
        let register = origin.filter(|&register| {
            !(kept.contains(register) && stored.is_some_and(|slot| rewritten.contains(&slot)))
                && arrivals.iter().all(|&(pushed, _)| pushed != register.whole())
        });
        let written = it.written_units();
        origins.retain(|(holder, _)| !holder.units().intersects(written));
        origins.extend(it.as_copy().map(|(to, _)| to).zip(origin));
        touched.extend(it.operands.into_iter().filter_map(slot));
        let Some((register, slot)) = register.zip(stored).filter(|_| is_whole) else { return true };
        arrivals.push((register.whole(), Some(slot)));
        stores.push(Instruction { operands: [it.operands[0], register.into(), Operand::None], ..*it });
        false
    });
    code.splice(0..0, stores);

    if saves_all {
        let slot = |register: Register| arrivals.iter().find(|arrival| arrival.0 == register)?.1;
        return ALL_SAVED.map(|register| (register, slot(register))).into();
    }
    arrivals.sort_unstable();
    arrivals
}

/// The slots that several instructions write.
pub fn rewritten_slots(function: &Function) -> Vec<SlotId> {
    let written = function.instructions().flat_map(Instruction::accesses).filter(|(.., role)| role.writes());
    let mut slots = Vec::from_iter(written.filter_map(|(memory, ..)| slot(memory.into())));
    slots.sort_unstable();
    slots.chunk_by(SlotId::eq).filter(|writes| writes.len() > 1).map(|writes| writes[0]).collect()
}
