//! Shorter ways to make an index of a byte, and to add it to its base.
//!
//! Only AX to DX have halves, and only BX can be a base, so allocation often leaves such a value a detour.

use super::live::{self, Live};
use crate::machine::{Arithmetic, BX, Function, Instruction, Memory, Opcode, Operand, Register, RegisterSet, Rotation};
use crate::word::{Half, Size};

const AND: Opcode = Opcode::Arithmetic(Arithmetic::And);

pub fn run(function: &mut Function) {
    live::rewrite_backwards(function, |earlier, instruction, live| {
        Some(mask_whole_word(earlier, &instruction, live).unwrap_or(instruction))
    });
    live::rewrite_backwards(function, |earlier, instruction, live| {
        let shorter = mask_in_target(earlier, &instruction, live).or_else(|| add_base(earlier, &instruction, live));
        Some(shorter.unwrap_or(instruction))
    });
}

/// `and al, 7` and `mov ah, 0` become `and ax, 7`.
fn mask_whole_word(earlier: &mut Vec<Instruction>, last: &Instruction, live: Live) -> Option<Instruction> {
    let word = last.operands[0].register().filter(|it| it.size() == Size::Byte)?.whole();
    let mask = earlier.last()?.operands[1].as_number()?;
    let expected = [
        Instruction::new(AND, Size::Byte, &[word.half(Half::Low).into(), Operand::number(mask)]),
        Instruction::mov(Size::Byte, word.half(Half::High), Operand::number(0)),
    ];
    (!live.flags && [*earlier.last()?, *last] == expected).then_some(())?;
    earlier.pop();
    Some(Instruction::word(AND, &[word.into(), Operand::number(mask & 0xFF)]))
}

/// `mov al, cl`, `and ax, 7` and `mov si, ax` become `mov si, cx` and `and si, 7`.
fn mask_in_target(earlier: &mut Vec<Instruction>, last: &Instruction, live: Live) -> Option<Instruction> {
    let (target, via) = last.as_copy().filter(|&(_, via)| via.has_halves() && !live.holds(via.into()))?;
    let [.., load, and] = &earlier[..] else { return None };
    let mask = and.operands[1].as_number().filter(|&mask| mask <= 0xFF)?;
    let (low, source) = load.as_copy().filter(|&(_, source)| RegisterSet::LOW_BYTES.contains(source))?;
    let is_mask = *and == Instruction::word(AND, &[via.into(), Operand::number(mask)]);
    (is_mask && low == via.half(Half::Low) && RegisterSet::WORDS.contains(target)).then_some(())?;
    earlier.truncate(earlier.len() - 2);
    earlier.extend((target != source.whole()).then(|| Instruction::mov(Size::Word, target, source.whole())));
    Some(Instruction::word(AND, &[target.into(), Operand::number(mask)]))
}

/// Frees BX where it only serves as a base: `mov bx, x` and a use of `[bx+si]` become `add si, x` and a use of `[si]`.
/// Returns whether it found any.
pub fn add_bases_to_indexes(function: &mut Function) -> bool {
    let (spoiled, mut found) = (function.written_registers(), false);
    live::rewrite_backwards(function, |earlier, instruction, live| {
        let Some((at, memory @ Memory { registers: [_, Some(index)], .. })) = two_part_address(&instruction, live)
        else {
            return Some(instruction);
        };
        let (mut shorter, names) = (instruction, |operand: Operand| operand.units().intersects(BX.units()));
        if let Some(load) = earlier.last_mut()
            && let (Opcode::Mov, [to, base @ (Operand::Register(_) | Operand::Memory(_)), _]) =
                (load.opcode, load.operands)
            && to == BX.into()
            && !names(base)
            && spoiled.contains(index)
        {
            *load = Instruction { opcode: Opcode::Arithmetic(Arithmetic::Add), ..load.with_operand(index.into()) };
            shorter.operands[at] = Memory { registers: [Some(index), None], ..memory }.into();
            found = true;
        }
        Some(shorter)
    });
    found
}

/// The operand that goes through BX and an index, if nothing else needs either of them or the flags.
fn two_part_address(instruction: &Instruction, live: Live) -> Option<(usize, Memory)> {
    let at = instruction.operands.iter().position(|operand| operand.memory().is_some())?;
    let memory @ Memory { registers: [Some(BX), Some(index)], .. } = instruction.operands[at].memory()? else {
        return None;
    };
    let mut bare = *instruction;
    bare.operands[at] = Memory { registers: [None, None], ..memory }.into();
    let needed = live.before(&bare);
    (!needed.flags && !needed.holds(BX.into()) && !needed.holds(index.into())).then_some((at, memory))
}

/// `mov si, bx`, `shl si, 1`, `mov bx, x` and a use of `[bx+si]` become `shl bx, 1`, `add bx, x` and a use of `[bx]`.
fn add_base(earlier: &mut Vec<Instruction>, last: &Instruction, live: Live) -> Option<Instruction> {
    let (at, memory) = two_part_address(last, live)?;
    let (index, mut shorter) = (memory.registers[1]?, *last);
    shorter.operands[at] = Memory { registers: [Some(BX), None], ..memory }.into();

    let (load, rest) = earlier.split_last()?;
    let base = load.operands[1];
    let names = |register: Register| base.units().intersects(register.units());
    let is_segment = matches!(base, Operand::Segment(_));
    (*load == Instruction::mov(Size::Word, BX, base) && !is_segment && !names(BX) && !names(index)).then_some(())?;
    let double =
        |register: Register| Instruction::word(Opcode::Shift(Rotation::Shl), &[register.into(), Operand::number(1)]);
    let doublings = rest.iter().rev().take_while(|&&it| it == double(index)).count();
    let start = rest.len().checked_sub(doublings + 1).filter(|&start| rest[start].as_copy() == Some((index, BX)))?;
    earlier.truncate(start);
    earlier.extend(std::iter::repeat_n(double(BX), doublings));
    earlier.push(Instruction::word(Opcode::Arithmetic(Arithmetic::Add), &[BX.into(), base]));
    Some(shorter)
}
