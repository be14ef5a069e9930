//! Tells from the flags at a trap which instructions can have led to it.
//!
//! Only jumps lie between a failed check and its trap. So the comparison that failed, done again on the registers and
//! the memory of the dump, gives exactly the flags of the dump.

use iced_x86::{ConditionCode, Instruction, Mnemonic, OpKind, Register};

use crate::Dump;

const CARRY: u16 = 1;
const PARITY: u16 = 4;
const ZERO: u16 = 0x40;
const SIGN: u16 = 0x80;
const OVERFLOW: u16 = 0x800;

/// Whether a jump on this condition is taken. `None` if it does not go by the flags.
pub fn holds(condition: ConditionCode, flags: u16) -> Option<bool> {
    let [carry, parity, zero, sign, overflow] = [CARRY, PARITY, ZERO, SIGN, OVERFLOW].map(|flag| flags & flag != 0);
    let pairs = [overflow, carry, zero, carry || zero, sign, parity, sign != overflow, zero || sign != overflow];
    // The conditions come in the order of their encodings, each before its opposite.
    let number = (condition as usize).checked_sub(ConditionCode::o as usize)?;
    Some(pairs[number / 2] == (number % 2 == 0))
}

/// False if the instruction, had it run last, would have left other flags.
pub fn may_be_left_by(instruction: &Instruction, dump: &Dump) -> bool {
    let expected = || {
        let size = match instruction.op0_kind() {
            OpKind::Register => instruction.op0_register().size(),
            _ => instruction.memory_size().size(),
        };
        let (operand, top) = (|at| operand(instruction, at, dump), if size == 1 { 0x80 } else { 0x8000 });
        Some(match instruction.mnemonic() {
            Mnemonic::Cmp => (of_difference(operand(0)?, operand(1)?, top), CARRY | OVERFLOW),
            Mnemonic::Test => (of_result(operand(0)? & operand(1)?, top), CARRY | OVERFLOW),
            Mnemonic::And | Mnemonic::Or | Mnemonic::Xor => (of_result(operand(0)?, top), CARRY | OVERFLOW),
            Mnemonic::Add | Mnemonic::Adc | Mnemonic::Sub | Mnemonic::Sbb | Mnemonic::Inc | Mnemonic::Dec => {
                (of_result(operand(0)?, top), 0)
            }
            _ => return None,
        })
    };
    let agrees =
        |((expected, known), flags): ((u16, u16), u16)| (expected ^ flags) & (known | ZERO | SIGN | PARITY) == 0;
    expected().zip(dump.flags()).is_none_or(agrees)
}

/// `top` is the sign bit of the operands.
fn of_result(result: u16, top: u16) -> u16 {
    let is_set = [
        (ZERO, result & (top | (top - 1)) == 0),
        (SIGN, result & top != 0),
        (PARITY, (result as u8).count_ones().is_multiple_of(2)),
    ];
    is_set.into_iter().map(|(flag, is_set)| flag * u16::from(is_set)).sum()
}

fn of_difference(left: u16, right: u16, top: u16) -> u16 {
    let (mask, result) = (top | (top - 1), left.wrapping_sub(right));
    let overflows = (left ^ right) & (left ^ result) & top != 0;
    of_result(result, top) | (CARRY * u16::from(left & mask < right & mask)) | (OVERFLOW * u16::from(overflows))
}

fn operand(instruction: &Instruction, at: u32, dump: &Dump) -> Option<u16> {
    match instruction.op_kind(at) {
        // The call to the trap has moved it.
        OpKind::Register if instruction.op_register(at) == Register::SP => None,
        OpKind::Register => dump.register(instruction.op_register(at)),
        OpKind::Memory => {
            let term = |register| if register == Register::None { Some(0) } else { dump.register(register) };
            let base = term(instruction.memory_base())?.wrapping_add(term(instruction.memory_index())?);
            let offset = base.wrapping_add(instruction.memory_displacement32() as u16);
            dump.word(dump.register(instruction.memory_segment())?, offset)
        }
        _ => instruction.try_immediate(at).ok().map(|number| number as u16),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_comparison_of_bytes_has_the_outcome_of_rust_s() {
        for (left, right) in (0..=u8::MAX).flat_map(|left| (0..=u8::MAX).map(move |right| (left, right))) {
            // A byte in memory comes with the next one.
            let flags = of_difference(0x5A00 | u16::from(left), right.into(), 0x80);
            let outcomes = [
                (ConditionCode::b, left < right),
                (ConditionCode::a, left > right),
                (ConditionCode::ne, left != right),
                (ConditionCode::le, left.cast_signed() <= right.cast_signed()),
                (ConditionCode::ge, left.cast_signed() >= right.cast_signed()),
            ];
            assert!(outcomes.iter().all(|&(condition, it)| holds(condition, flags) == Some(it)), "{left}, {right}");
        }
    }
}
