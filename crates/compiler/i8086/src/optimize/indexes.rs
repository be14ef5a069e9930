//! Lets `a[i - 1]` and `a[i]` share one scaled index, with the difference in the displacement.

use rustc_hash::FxHashMap;

use super::addressing::Uses;
use crate::flow::BlockId;
use crate::word::{Alu, Function, Instruction, Op, Operand, Shift, Size, ValueId};

/// Where an index has been scaled, to which value, and what had been added to it first.
type Scaled = (BlockId, ValueId, u16);

pub fn share(function: &mut Function) {
    let flow = function.flow();
    let (definitions, uses) = (function.definitions(), Uses::find(function, &flow));
    let mut scaled: FxHashMap<(Operand, u8), Vec<Scaled>> = FxHashMap::default();
    for &id in &flow.order {
        for instruction in &mut function.blocks[id].instructions {
            let (Op::Shift(Shift::Left), &[Operand::Value(index), Operand::Byte(bits @ ..8)]) =
                (instruction.op, &instruction.arguments[..])
            else {
                continue;
            };
            let result = instruction.results[0];
            if function.sizes[result] == Size::Byte {
                continue;
            }
            let (root, added) = match &definitions[index] {
                Some(Instruction { op: Op::Alu(Alu::Add), arguments, .. })
                    if let Some(added) = arguments[1].number() =>
                {
                    (arguments[0], added)
                }
                _ => (Operand::Value(index), 0),
            };
            let earlier = scaled.entry((root, bits)).or_default();
            let is_near =
                |home: BlockId| flow.dominates(home, id) && flow.innermost_loop[home] == flow.innermost_loop[id];
            match earlier.iter().rev().take(8).find(|&&(home, ..)| is_near(home) && uses.only_addresses(result, 0)) {
                Some(&(_, first, before)) => {
                    instruction.op = Op::Alu(Alu::Add);
                    instruction.arguments =
                        vec![Operand::Value(first), Operand::Word(added.wrapping_sub(before) << bits)];
                }
                None => earlier.push((id, result, added)),
            }
        }
    }
}
