//! Spill slots: stores that nothing reads, and slots that can share a word.

use std::collections::BTreeSet;

use index_vec::{IndexVec, index_vec};

use super::arrivals::Arrival;
use crate::liveness::{Accesses, Liveness};
use crate::machine::{Function, Instruction, Opcode, Operand, Role};
use crate::word::{Base, Size, SlotId};

type PerSlot<T> = IndexVec<SlotId, T>;

struct Slots {
    /// Whether a byte is only part of the slot's value.
    is_word: PerSlot<bool>,
    liveness: Liveness<SlotId>,
}

fn slot_accesses(instruction: &Instruction) -> impl Iterator<Item = (SlotId, bool, Role)> {
    instruction.accesses().filter_map(|(memory, size, role)| match memory.displacement.base {
        Some(Base::Spill(slot)) => Some((slot, size == Size::Word || memory.displacement.offset > 0, role)),
        _ => None,
    })
}

/// Each slot, and whether the instruction needs its old value.
fn touched(is_word: &PerSlot<bool>, instruction: &Instruction) -> impl Iterator<Item = (SlotId, bool)> {
    slot_accesses(instruction)
        .map(|(slot, _, role)| (slot, role.reads() || is_word[slot] && instruction.size == Size::Byte))
}

fn analyse(function: &Function) -> Slots {
    let mut is_word: PerSlot<_> = index_vec![false; function.spill_slots];
    function.instructions().flat_map(slot_accesses).for_each(|(slot, wide, _)| is_word[slot] |= wide);
    let flow = function.flow();
    let mut accesses = Accesses::new(function.spill_slots);
    for &id in &flow.order {
        for (slot, reads) in function.blocks[id].instructions.iter().flat_map(|it| touched(&is_word, it)) {
            if reads { accesses.read(id, slot) } else { accesses.write(id, slot) }
        }
    }
    Slots { liveness: accesses.solve(&flow), is_word }
}

/// For each block, the slots whose values it or a later block needs.
pub fn live_at_start(function: &Function) -> Liveness<SlotId> {
    analyse(function).liveness
}

pub fn remove_dead_stores(function: &mut Function) {
    if function.spill_slots == 0 {
        return;
    }
    let slots = analyse(function);
    for (block, live) in function.blocks.iter_mut().zip(slots.liveness.live_out) {
        let mut live: BTreeSet<SlotId> = live.into_iter().collect();
        block.instructions.reverse();
        block.instructions.retain(|instruction| {
            touched(&slots.is_word, instruction).all(|(slot, reads)| {
                let was_live = if reads { !live.insert(slot) } else { live.remove(&slot) };
                reads || was_live || instruction.opcode != Opcode::Mov
            })
        });
        block.instructions.reverse();
    }
}

/// Renumbers the slots so that those never alive together are one, and the busiest lie nearest BP. Each arrival's
/// slot gets its place in the list. No other slot gets one of the first `reserved` places.
pub fn share(function: &mut Function, arrivals: &[Arrival], reserved: usize) {
    let slots = analyse(function);
    let mut conflicts: PerSlot<_> = index_vec![BTreeSet::new(); function.spill_slots];
    let mut uses: PerSlot<_> = index_vec![0usize; function.spill_slots];
    for (block, live) in function.blocks.iter().zip(slots.liveness.live_out) {
        let mut live: BTreeSet<SlotId> = live.into_iter().collect();
        for (slot, reads) in block.instructions.iter().rev().flat_map(|it| touched(&slots.is_word, it)) {
            uses[slot] += 1;
            if live.insert(slot) || !reads {
                for &other in &live {
                    conflicts[slot].insert(other);
                    conflicts[other].insert(slot);
                }
            }
            if !reads {
                live.remove(&slot);
            }
        }
    }
    let mut order: Vec<SlotId> = uses.indices().filter(|&slot| uses[slot] > 0).collect();
    order.sort_by_key(|&slot| std::cmp::Reverse(uses[slot]));
    let mut numbers: PerSlot<Option<SlotId>> = index_vec![None; uses.len()];
    for (number, &(_, slot)) in arrivals.iter().enumerate() {
        slot.into_iter().for_each(|slot| numbers[slot] = Some(SlotId::new(number)));
    }
    order.retain(|&slot| numbers[slot].is_none());
    for slot in order {
        let taken: BTreeSet<SlotId> = conflicts[slot].iter().filter_map(|&other| numbers[other]).collect();
        numbers[slot] = (reserved..).map(SlotId::new).find(|number| !taken.contains(number));
    }
    function.spill_slots = numbers.iter().flatten().max().map_or(0, |last| last.index() + 1).max(arrivals.len());
    for operand in function.instructions_mut().flat_map(|instruction| &mut instruction.operands) {
        if let Operand::Memory(memory) = operand
            && let Some(Base::Spill(slot)) = &mut memory.displacement.base
        {
            *slot = numbers[*slot].expect("the slot is in use");
        }
    }
}
