//! Adds an address in the frame last, where an access can take it as its displacement from BP.
//!
//! `(locals + a) + b` needs a `lea`, an `add` and two pointer registers. `(a + b) + locals` needs the `add` and one.

use super::addressing::Uses;
use crate::word::{Alu, Function, Instruction, Op, Operand, Size};

/// Returns whether it has changed anything.
pub fn reassociate(function: &mut Function) -> bool {
    let (definitions, count) = (function.definitions(), function.sizes.len());
    let uses = Uses::find(function, &function.flow());
    let terms = |operand: Operand| {
        let sum = definitions[operand.value()?].as_ref().filter(|it| it.op == Op::Alu(Alu::Add))?;
        Some((sum.arguments[0], sum.arguments[1]))
    };
    let in_frame =
        |operand: Operand| match terms(operand.value().filter(|&it| uses.is_brief_address(it)).map(Operand::Value)?)? {
            (index, Operand::Address(base, offset)) if base.is_in_frame() => Some((index, base, offset)),
            _ => None,
        };
    for id in function.blocks.indices() {
        for mut instruction in std::mem::take(&mut function.blocks[id].instructions) {
            if let (Op::Alu(Alu::Add), &[a @ Operand::Value(_), b @ Operand::Value(_)]) =
                (instruction.op, &instruction.arguments[..])
                && let Some(((index, base, offset), other)) = in_frame(a).zip(Some(b)).or(in_frame(b).zip(Some(a)))
            {
                let (other, added) = match terms(other) {
                    Some((rest, Operand::Word(added))) => (rest, added),
                    _ => (other, 0),
                };
                let sum = function.new_value(Size::Word);
                let first = Instruction { arguments: vec![index, other], results: vec![sum], ..instruction.clone() };
                function.blocks[id].instructions.push(first);
                instruction.arguments = vec![Operand::Value(sum), Operand::Address(base, offset.wrapping_add(added))];
            }
            function.blocks[id].instructions.push(instruction);
        }
    }
    function.sizes.len() > count
}
