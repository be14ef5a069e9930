//! Shorter forms of instructions, which depend on the registers chosen and on which flags are still needed.

use llvm_text::Goal;

use super::live::{self, Live};
use super::shortcuts::changes_what_is_read;
use crate::flow::PerBlock;
use crate::machine::{
    AX, Arithmetic, Exit, Function, Instruction, Memory, Opcode, Operand, Register, RegisterSet, Rotation, SI,
};
use crate::word::{Half, Size};

const COMPARE: Opcode = Opcode::Arithmetic(Arithmetic::Cmp);

pub fn run(function: &mut Function) {
    drop_comparisons_with_zero(function);
    drop_repeated_comparisons(function);
    let spoiled = function.written_registers();
    compare_by_counting(function, spoiled);
    let is_small = function.goal == Goal::MinimumSize && !function.is_hot;
    live::rewrite_backwards(function, |earlier, instruction, live| {
        if let Some(joined) = earlier.last().and_then(|previous| join(previous, &instruction, live, is_small)) {
            earlier.pop();
            return Some(joined);
        }
        let shorter = shorten(earlier, instruction, live, spoiled)?;
        Some(
            widen(shorter, live, spoiled)
                .or_else(|| store_by_mask(shorter, live).filter(|_| is_small))
                .unwrap_or(shorter),
        )
    });
}

/// Arithmetic has already said whether its result is zero or negative.
fn drop_comparisons_with_zero(function: &mut Function) {
    for block in &mut function.blocks {
        let Exit::Branch(condition, _) = block.exit else { continue };
        let [earlier @ .., last] = &block.instructions[..] else { continue };
        let tested = last.operands[0];
        let spoils = |it: &Instruction| {
            it.written_units().intersects(tested.units())
                || tested.memory().is_some_and(|memory| it.disturbs(memory, last.size, false))
        };
        let setter = earlier.iter().rfind(|it| it.writes_flags() || spoils(it));
        let describes_result = |it: &Instruction| match it.opcode {
            Opcode::Shift(Rotation::Shl | Rotation::Shr | Rotation::Sar) => it.operands[1].as_number().is_some(),
            // The verifier takes this for a move of zero, whose flags nothing may read.
            Opcode::Arithmetic(Arithmetic::Xor) => it.operands[0] != it.operands[1],
            opcode => matches!(opcode, Opcode::Arithmetic(_) | Opcode::Neg) && opcode != COMPARE,
        };
        if last.opcode == COMPARE
            && last.operands[1] == Operand::number(0)
            && !last.is_opaque()
            && condition.reads_only_result()
            && setter.is_some_and(|it| describes_result(it) && it.operands[0] == tested && it.size == last.size)
        {
            block.instructions.pop();
        }
    }
}

/// A three-way decision needs one comparison, whichever way round the second has its operands.
fn drop_repeated_comparisons(function: &mut Function) {
    let (flow, sets) = (function.flow(), live::analyse(function));
    // Whether a later block goes by the flags that this one leaves.
    let mut is_awaited: PerBlock<bool> =
        flow.successors.iter().map(|next| next.iter().any(|&it| sets.at_start[it].flags)).collect();
    for &id in flow.order.iter().rev() {
        let [from] = flow.predecessors[id][..] else { continue };
        let Some(&first) = function.blocks[from].instructions.last() else { continue };
        let block = &mut function.blocks[id];
        let spoils = |it: &Instruction| it.writes_flags() || changes_what_is_read(it, &first);
        let Some(at) = block.instructions.iter().position(|it| *it == first || spoils(it)) else { continue };
        let ([a, b, _], second) = (first.operands, block.instructions[at]);
        if !matches!(first.opcode, COMPARE | Opcode::Test) || first.is_opaque() {
            continue;
        }
        let is_swapped = first.opcode == COMPARE && second == Instruction::new(COMPARE, first.size, &[b, a]);
        match &mut block.exit {
            _ if second == first => {}
            Exit::Branch(condition, _)
                if is_swapped
                    && at + 1 == block.instructions.len()
                    && !is_awaited[id]
                    && let Some(swapped) = condition.swapped() =>
            {
                *condition = swapped;
            }
            _ => continue,
        }
        block.instructions.remove(at);
        is_awaited[from] = true;
    }
}

/// Tests a register that is needed no more for 1 or -1 with `dec` or `inc`.
fn compare_by_counting(function: &mut Function, spoiled: RegisterSet) {
    let sets = live::analyse(function);
    for (block, live) in function.blocks.iter_mut().zip(sets.at_end) {
        if let (Exit::Branch(condition, targets), Some(last)) = (&block.exit, block.instructions.last_mut())
            && let (COMPARE, [tested @ Operand::Register(_), number, _]) = (last.opcode, last.operands)
            && let Some(step @ (1 | -1)) = number.as_number().map(|number| last.size.signed(number))
            && condition.is_equality()
            && !targets.iter().any(|&target| sets.at_start[target].flags)
            && !live.holds(tested)
            && (tested.units() - spoiled).is_empty()
        {
            *last = Instruction::new(if step == 1 { Opcode::Dec } else { Opcode::Inc }, last.size, &[tested]);
        }
    }
}

/// Some operations on a low byte are shorter on the word, if nothing minds what that does to the high byte.
fn widen(instruction: Instruction, live: Live, spoiled: RegisterSet) -> Option<Instruction> {
    let word = |at: usize| {
        instruction.operands[at].register().filter(|&it| RegisterSet::LOW_BYTES.contains(it)).map(Register::whole)
    };
    let is_spare = |register: Register| !live.holds(register.into()) && (register.units() - spoiled).is_empty();
    let first = word(0).filter(|it| is_spare(it.half(Half::High)))?;
    match instruction.opcode {
        Opcode::Inc | Opcode::Dec if !live.flags => Some(Instruction::word(instruction.opcode, &[first.into()])),
        Opcode::Mov => {
            let second = word(1).filter(|&second| is_spare(second) && (first == AX || second == AX))?;
            Some(Instruction::word(Opcode::Xchg, &[first.into(), second.into()]))
        }
        _ => None,
    }
}

/// `and` and `or` take a word of zeros or ones as one byte, which `mov` cannot.
fn store_by_mask(instruction: Instruction, live: Live) -> Option<Instruction> {
    let [to, from, _] = instruction.operands;
    let arithmetic = match from.as_number()? {
        0 => Arithmetic::And,
        u16::MAX => Arithmetic::Or,
        _ => return None,
    };
    let is_store = instruction == Instruction::mov(Size::Word, to.memory().filter(|it| !it.volatile)?, from);
    (is_store && !live.flags).then_some(Instruction { opcode: Opcode::Arithmetic(arithmetic), ..instruction })
}

/// One move for two that set both halves of a word from neighbouring bytes, or to numbers.
fn join_halves(first: &Instruction, second: &Instruction) -> Option<Instruction> {
    let is_plain = |it: &Instruction| (it.opcode, it.size) == (Opcode::Mov, Size::Byte) && !it.is_opaque();
    let whole = |low: Operand, high: Operand| match (low, low.as_number().zip(high.as_number())) {
        (_, Some((low, high))) => Some(Operand::number(u16::from_le_bytes([low as u8, high as u8]))),
        (Operand::Register(byte), _) => Some(Operand::from(byte.whole()))
            .filter(|it| it.half(Half::Low) == Some(low) && it.half(Half::High) == Some(high)),
        _ => Some(low).filter(|low| low.memory().is_some() && low.half(Half::High) == Some(high)),
    };
    let address = second.operands[1].memory().map_or(RegisterSet::NONE, |memory| Operand::from(memory).units());
    if !is_plain(first)
        || !is_plain(second)
        || first.operands[0].register().is_some_and(|it| it.units().intersects(address))
    {
        return None;
    }
    [(first, second), (second, first)].into_iter().find_map(|(low, high)| {
        let [to, from] = [0, 1].map(|at| whole(low.operands[at], high.operands[at]));
        Some(Instruction::mov(Size::Word, to?, from?))
    })
}

fn join(first: &Instruction, second: &Instruction, live: Live, is_small: bool) -> Option<Instruction> {
    let [to, from, _] = first.operands;
    if let Some(joined) = join_halves(first, second) {
        return Some(joined);
    }
    if first.opcode != Opcode::Mov || second.opcode != Opcode::Arithmetic(Arithmetic::Add) || live.flags {
        return None;
    }
    if to == AX.sized(first.size).into()
        && from == Memory::through(SI, 0).into()
        && second.operands[..2] == [SI.into(), Operand::number(first.size.bytes())]
    {
        let written = RegisterSet::of(&[SI, AX.sized(first.size)]);
        return Some(Instruction::new(Opcode::Lods, first.size, &[]).implicit(RegisterSet::of(&[SI]), written));
    }
    let source =
        from.register().filter(|&source| RegisterSet::POINTERS.contains(source) && second.operands[0] == to)?;
    let address = match second.operands[1] {
        _ if to.register().is_none() => return None,
        // `mov` and `inc` are as short, and `xchg` and `inc` shorter.
        step if matches!(step.as_number(), Some(1 | 0xFFFF)) && (is_small || !live.holds(from)) => return None,
        Operand::Immediate(displacement) => Memory { displacement, ..Memory::through(source, 0) },
        Operand::Register(other) if Operand::from(other) != to && RegisterSet::POINTERS.contains(other) => {
            let registers = [Some(source.min(other)), Some(source.max(other))];
            (registers[0] == Some(crate::machine::BX) && source != other)
                .then_some(Memory { registers, ..Memory::default() })?
        }
        _ => return None,
    };
    Some(Instruction::word(Opcode::Lea, &[to, address.into()]))
}

/// May put an instruction of its own before the one that it returns.
fn shorten(
    earlier: &mut Vec<Instruction>,
    instruction: Instruction,
    live: Live,
    spoiled: RegisterSet,
) -> Option<Instruction> {
    let Instruction { opcode, size, operands: [first, second, _], .. } = instruction;
    let with = |opcode, size, operands: &[Operand]| Some(Instruction::new(opcode, size, operands));
    let is_register = first.register().is_some();
    let number = second.as_number().map(|number| size.signed(number));
    match (opcode, number) {
        (Opcode::Mov, Some(0)) if is_register && !live.flags && size == Size::Word => {
            with(Opcode::Arithmetic(Arithmetic::Xor), size, &[first, first])
        }
        (Opcode::Mov, Some(_))
            if size == Size::Word
                && let Some(unread) = [Half::High, Half::Low]
                    .into_iter()
                    .find(|&it| first.half(it).is_some_and(|it| is_register && !live.holds(it))) =>
        {
            let read = if unread == Half::High { Half::Low } else { Half::High };
            with(Opcode::Mov, Size::Byte, &[first.half(read)?, second.half(read)?])
        }
        (COMPARE, Some(0)) if is_register => with(Opcode::Test, size, &[first, first]),
        (Opcode::Arithmetic(Arithmetic::Add), Some(step @ (-2 | -1 | 1 | 2))) if !live.carry => {
            let once = Instruction::new(if step > 0 { Opcode::Inc } else { Opcode::Dec }, size, &[first]);
            if step.abs() == 2 {
                if !is_register || size == Size::Byte {
                    return Some(instruction);
                }
                earlier.push(once);
            }
            Some(once)
        }
        (Opcode::Arithmetic(Arithmetic::And | Arithmetic::Or | Arithmetic::Xor) | Opcode::Test, Some(mask))
            if size == Size::Word =>
        {
            narrow(instruction, mask as u16, live).or(Some(instruction))
        }
        (Opcode::Mov, None) if is_register && size == Size::Word && second.register().is_some() => {
            // The source is dead, so it may as well get the old value: `xchg` with AX is one byte.
            let both = [first, second].iter().filter_map(|operand| operand.register()).collect::<RegisterSet>();
            let can_exchange = both.contains(AX) && (both - RegisterSet::WORDS).is_empty() && !live.holds(second);
            // Callers rely on the registers that this function does not write.
            if can_exchange && (second.units() - spoiled).is_empty() {
                with(Opcode::Xchg, size, &[first, second])
            } else {
                Some(instruction)
            }
        }
        _ => Some(instruction),
    }
}

/// Works on one byte if the mask leaves the other alone.
fn narrow(instruction: Instruction, mask: u16, live: Live) -> Option<Instruction> {
    let neutral = if instruction.opcode == Opcode::Arithmetic(Arithmetic::And) { 0xFF } else { 0 };
    let half = match mask.to_le_bytes() {
        [_, high] if high == neutral => Half::Low,
        [low, _] if low == neutral => Half::High,
        _ => return None,
    };
    // A test of the low byte has another sign if it reaches bit 7.
    let same_flags = instruction.opcode == Opcode::Test && (half == Half::High || mask < 0x80);
    if live.flags && !same_flags || instruction.is_opaque() {
        return None;
    }
    let operands = [instruction.operands[0].half(half)?, instruction.operands[1].half(half)?];
    Some(Instruction::new(instruction.opcode, Size::Byte, &operands))
}
