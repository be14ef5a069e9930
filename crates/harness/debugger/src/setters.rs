//! Finds the instructions that may have set the flags last, through moves and into the functions that were called.

use std::collections::HashSet;

use debug_file::{Address, DebugFile};
use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, OpAccess, Register, RflagsBits,
};

use crate::code;

/// Of calls within calls.
const DEEPEST: u8 = 2;
/// A longer function is not worth following.
const MOST_STEPS: usize = 20_000;

/// An instruction whose operands are still as it left them, or `None` for one that cannot be done again.
pub type Setter = Option<Instruction>;

/// For the flags after the instruction `last` of a function's `code`. The function lies in the segment of `place`.
pub fn after(file: &DebugFile, place: Address, code: &[Instruction], last: usize) -> Vec<Setter> {
    let is_joined =
        |at: usize| code.iter().any(|it| code::target(it) == Some(code[at].ip16()) || it.is_jmp_near_indirect());
    let is_passed = |&at: &usize| at > 0 && code[at].flow_control() == FlowControl::Next && !sets_flags(&code[at]);
    let at = (0..=last).rev().find(|at| !is_passed(at) || is_joined(*at)).unwrap_or(0);
    let setters = match code[at].is_call_near() {
        true => of_callee(file, place.with_offset(code[at].near_branch16()), DEEPEST),
        false => vec![Some(code[at]).filter(sets_flags)],
    };
    let is_intact = |setter: &Instruction| !code[at + 1..=last].iter().any(|later| spoils(later, setter));
    setters.into_iter().map(|setter| setter.filter(is_intact)).collect()
}

/// For the flags with which the function at `entry` returns.
fn of_callee(file: &DebugFile, entry: Address, depth: u8) -> Vec<Setter> {
    let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![(entry.offset, Setter::None)]);
    while let Some((offset, setter)) = pending.pop() {
        if !seen.insert((offset, setter.map(|it| it.ip16()))) {
            continue;
        }
        let instruction = decode(file, entry.with_offset(offset)).filter(|_| seen.len() < MOST_STEPS);
        let Some(instruction) = instruction else { return vec![None] };
        let next = instruction.next_ip16();
        match (instruction.flow_control(), code::target(&instruction)) {
            (FlowControl::Return, _) => found.push(setter),
            (FlowControl::UnconditionalBranch, Some(target)) => pending.push((target, setter)),
            (FlowControl::ConditionalBranch, Some(target)) => {
                let setter = setter.filter(|setter| !spoils(&instruction, setter));
                pending.extend([(target, setter), (next, setter)]);
            }
            // Such a routine also closes the frame, after the function's own `ret`.
            (FlowControl::Call, _) if opens_frame(file, entry, &instruction) => {
                return vec![None];
            }
            (FlowControl::Call, Some(target)) if depth > 0 => {
                let inner = of_callee(file, entry.with_offset(target), depth - 1);
                pending.extend(inner.into_iter().map(|setter| (next, setter)));
            }
            (FlowControl::Call | FlowControl::IndirectCall | FlowControl::Interrupt, _) => pending.push((next, None)),
            (FlowControl::Next, _) if sets_flags(&instruction) => {
                pending.push((next, Some(instruction).filter(outlives_its_function)));
            }
            (FlowControl::Next, _) => pending.push((next, setter.filter(|setter| !spoils(&instruction, setter)))),
            _ => return vec![None],
        }
    }
    found
}

fn opens_frame(file: &DebugFile, place: Address, call: &Instruction) -> bool {
    let routine = code::target(call).and_then(|target| file.function_at(place.with_offset(target)));
    routine.is_some_and(|it| {
        code::is_generated(it.name) && code::instructions(it).iter().any(Instruction::is_call_near_indirect)
    })
}

fn decode(file: &DebugFile, address: Address) -> Option<Instruction> {
    let function = file.function_at(address)?;
    let rest = &function.code[usize::from(address.offset - function.address.offset)..];
    Some(Decoder::with_ip(16, rest, address.offset.into(), DecoderOptions::NONE).decode())
}

fn sets_flags(instruction: &Instruction) -> bool {
    instruction.rflags_modified() & !(RflagsBits::IF | RflagsBits::DF) != 0
}

/// A pointer may lead into the function's frame, which the trap has since overwritten. BP is safe, since the end of a
/// frame changes it.
fn outlives_its_function(instruction: &Instruction) -> bool {
    matches!(instruction.memory_base(), Register::None | Register::BP)
}

/// Whether `later` may change an operand of `setter`.
fn spoils(later: &Instruction, setter: &Instruction) -> bool {
    let (mut one, mut other) = (InstructionInfoFactory::new(), InstructionInfoFactory::new());
    let (later, setter) = (one.info(later), other.info(setter));
    let writes = |access| !matches!(access, OpAccess::None | OpAccess::Read | OpAccess::CondRead);
    let is_operand = |register: Register| {
        setter.used_registers().iter().any(|it| it.register().full_register() == register.full_register())
    };
    later.used_registers().iter().any(|it| writes(it.access()) && is_operand(it.register()))
        || !setter.used_memory().is_empty() && later.used_memory().iter().any(|it| writes(it.access()))
}

#[cfg(test)]
mod tests {
    use debug_file::{Function, Place, Segment};

    use super::*;

    /// The offsets of the setters after `caller`, which lies at 0x10. `callee` lies at 0.
    fn offsets(callee: &[u8], caller: &[u8]) -> Vec<Option<u16>> {
        let exe = [callee, &[0x90; 0x10][callee.len()..], caller].concat();
        let place = Address { segment: 1, offset: 0x10 };
        let functions = [(0, callee), (0x10, caller)].map(|(offset, code)| Function {
            declaration: Place::within("f"),
            address: place.with_offset(offset),
            size: code.len() as u16,
            is_far: false,
            rows: Vec::new(),
            imports: Vec::new(),
        });
        let segment = Segment { number: 1, file_offset: 0, size: exe.len() as u16 };
        let bytes = debug_file::write(&exe, &[segment], &functions).unwrap();
        let file = DebugFile::parse(&bytes).unwrap();
        let code = code::instructions(file.function_at(place).unwrap());
        let mut found = Vec::from_iter(after(&file, place, &code, code.len() - 1).iter().map(|it| Some((*it)?.ip16())));
        found.sort();
        found
    }

    #[test]
    fn flags_are_followed_through_moves_and_returns_unless_an_operand_has_changed() {
        const CALL: &[u8] = &[0xE8, 0xED, 0xFF];
        let [test_al, cmp_slot, ret]: [&[u8]; 3] = [&[0x84, 0xC0], &[0x3B, 0x46, 0xFE], &[0xC3]];
        let [store_bx, load_ah, pop_si, skip_two]: [&[u8]; 4] = [&[0x89, 0x5E, 0xFE], &[0xB4, 1], &[0x5E], &[0x72, 2]];
        let [pop_bp, cmp_pointee]: [&[u8]; 2] = [&[0x5D], &[0x3B, 0x07]];
        type Code<'a> = &'a [&'a [u8]];
        let cases: [(Code, Code, &[Option<u16>]); 9] = [
            (&[ret], &[test_al, store_bx], &[Some(0x10)]),
            (&[ret], &[cmp_slot, store_bx], &[None]),
            (&[test_al, pop_si, ret], &[CALL, store_bx], &[Some(0)]),
            (&[test_al, ret], &[CALL, load_ah], &[None]),
            (&[cmp_slot, ret], &[CALL], &[Some(0)]),
            (&[cmp_slot, pop_bp, ret], &[CALL], &[None]),
            (&[cmp_pointee, ret], &[CALL], &[None]),
            (&[test_al, skip_two, test_al, ret], &[CALL], &[Some(0), Some(4)]),
            (&[ret], &[test_al, skip_two, test_al, store_bx], &[None]),
        ];
        for (callee, caller, expected) in cases {
            assert_eq!(offsets(&callee.concat(), &caller.concat()), expected, "{callee:x?} {caller:x?}");
        }
    }
}
