//! Joins the fills of variables that are neighbours in the frame.

use std::ops::Range;

use crate::word::{Base, Bulk, Function, Instruction, Op, Operand, Size};

/// The earlier fill is put off until the later, since the later one's bytes may still belong to another variable.
pub fn join(function: &mut Function) {
    for block in &mut function.blocks {
        let code = &mut block.instructions;
        let mut at = 0;
        while at < code.len() {
            match neighbour(&code[..=at]) {
                Some((earlier, bytes)) => {
                    code[at].arguments[0] = Operand::Address(Base::Locals, bytes.start as u16);
                    code[at].arguments[2] = Operand::Word((bytes.len() / 2) as u16);
                    code.remove(earlier);
                    at -= 1;
                }
                None => at += 1,
            }
        }
    }
}

/// The index of a fill that can join the last instruction, and the bytes of both together.
fn neighbour(code: &[Instruction]) -> Option<(usize, Range<usize>)> {
    let (last, earlier) = code.split_last()?;
    let own = filled(last)?;
    let mut passed: Vec<Range<usize>> = Vec::new();
    for (at, instruction) in earlier.iter().enumerate().rev().filter(|(_, it)| !it.op.is_pure()) {
        if let Some(other) = filled(instruction)
            && instruction.arguments[1] == last.arguments[1]
            && (other.end == own.start || own.end == other.start)
            && passed.iter().all(|it| it.end <= other.start || other.end <= it.start)
        {
            return Some((at, own.start.min(other.start)..own.end.max(other.end)));
        }
        passed.push(filled(instruction).or_else(|| accessed(instruction))?);
    }
    None
}

/// Which bytes of the variables the instruction fills with words.
fn filled(instruction: &Instruction) -> Option<Range<usize>> {
    match (instruction.op, &instruction.arguments[..]) {
        (Op::Bulk(Bulk::Fill(Size::Word)), &[Operand::Address(Base::Locals, start), _, Operand::Word(words)]) => {
            Some(start.into()..usize::from(start) + 2 * usize::from(words))
        }
        _ => None,
    }
}

/// Which bytes of the variables a load or store may reach, if its address is fixed.
fn accessed(instruction: &Instruction) -> Option<Range<usize>> {
    let access = instruction.as_access().filter(|it| it.segment.is_none() && it.address.index.is_zero())?;
    let Operand::Address(Base::Locals, offset) = access.address.base else { return None };
    let start = usize::from(offset.wrapping_add(access.address.displacement.number()?));
    Some(start..start + 2)
}
