//! Updates memory in place, where allocation has left a load, an operation and a store back.

use super::live::{self, Live};
use crate::machine::{Arithmetic, Function, Instruction, Opcode, Operand, RegisterSet, Role};
use crate::word::Size;

pub fn fold(function: &mut Function) {
    let spoiled = function.written_registers();
    live::rewrite_backwards(function, |earlier, store, live| {
        let folded = updated(earlier, &store).filter(|_| !live.holds(store.operands[1]));
        let Some((replaced, load, update)) = folded else {
            return step_in_place(earlier, &store, live)
                .or_else(|| store_later(earlier, &store, live, spoiled))
                .or(Some(store));
        };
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
    if !is_arithmetic || target != via || needs_via(place) || operation.is_opaque() {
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

/// A counter in memory steps there, even if its old value or its new one is needed in a register too.
fn step_in_place(earlier: &mut Vec<Instruction>, store: &Instruction, live: Live) -> Option<Instruction> {
    let (Opcode::Mov, [place @ Operand::Memory(_), via @ Operand::Register(_), _]) = (store.opcode, store.operands)
    else {
        return None;
    };
    let [.., before, step] = earlier[..] else { return None };
    let is_step = step.opcode == Opcode::Arithmetic(Arithmetic::Add)
        && step.operands[0] == via
        && step.operands[1].as_number().is_some_and(|number| step.size.signed(number).unsigned_abs() == 1);
    let load = |to: Operand| Instruction::mov(store.size, to, place);
    let is_address = |operand: Operand| operand.units().intersects(place.units());
    (is_step && !is_address(via) && !store.is_opaque()).then_some(())?;
    // An 8088 would take longer over a word.
    if before == load(via) && store.size == Size::Byte {
        earlier.truncate(earlier.len() - 2);
        earlier.push(step.with_operand(place));
        return Some(before);
    }
    let old = before.as_copy().filter(|&(to, _)| via == to.into() && !live.holds(via))?.1.into();
    (earlier.len() > 2 && earlier[earlier.len() - 3] == load(old) && !is_address(old)).then_some(())?;
    earlier.truncate(earlier.len() - 2);
    Some(step.with_operand(place))
}

/// What is stored and at once updated is updated in its register, if nothing else needs that.
fn store_later(
    earlier: &mut [Instruction],
    update: &Instruction,
    live: Live,
    spoiled: RegisterSet,
) -> Option<Instruction> {
    let (store, [place, source, _]) = (*earlier.last()?, update.operands);
    let via = store.operands[1].register().filter(|&via| store == Instruction::mov(update.size, place, via))?;
    let is_update = matches!(update.opcode, Opcode::Arithmetic(_) | Opcode::Shift(_) | Opcode::Neg | Opcode::Not)
        && update.role(0) == Role::Modify;
    let is_named = |operand: Operand| operand.units().intersects(via.units());
    let is_free =
        !live.holds(via.into()) && !is_named(place) && !is_named(source) && (via.units() - spoiled).is_empty();
    (is_update && is_free && place.memory().is_some() && !update.is_opaque()).then_some(())?;
    *earlier.last_mut()? = update.with_operand(via.into());
    Some(store)
}
