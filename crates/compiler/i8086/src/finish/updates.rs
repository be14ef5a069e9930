//! Updates memory in place, where allocation has left a load, an operation and a store back.

use super::live;
use crate::machine::{Arithmetic, Function, Instruction, Opcode, Operand};

pub fn fold(function: &mut Function) {
    live::rewrite_backwards(function, |earlier, store, live| {
        let folded = updated(earlier, &store).filter(|_| !live.holds(store.operands[1]));
        let Some((replaced, load, update)) = folded else { return Some(store) };
        earlier.truncate(earlier.len() - replaced);
        earlier.extend(load);
        Some(update)
    });
}

/// How many of the earlier instructions go with the store, and the load and the update that take their place.
fn updated(earlier: &[Instruction], store: &Instruction) -> Option<(usize, Option<Instruction>, Instruction)> {
    let (Opcode::Mov, [place @ Operand::Memory(_), via @ Operand::Register(_), _]) = (store.opcode, store.operands)
    else {
        return None;
    };
    let (operation, before) = earlier.split_last()?;
    let [target, source, _] = operation.operands;
    let is_arithmetic = matches!(operation.opcode, Opcode::Arithmetic(kind) if kind != Arithmetic::Cmp);
    let needs_via = |operand: Operand| operand.units().intersects(via.units());
    if !is_arithmetic || target != via || needs_via(place) || store.is_opaque() || operation.is_opaque() {
        return None;
    }
    let update = |source| Instruction { operands: [place, source, Operand::None], ..*operation };
    if source == place && operation.commutes() {
        return Some((1, None, update(via)));
    }
    if before.last() != Some(&Instruction::mov(store.size, via, place)) || needs_via(source) {
        return None;
    }
    Some(match source {
        Operand::Memory(_) => (2, Some(Instruction::mov(store.size, via, source).at(operation.position)), update(via)),
        _ => (2, None, update(source)),
    })
}
