//! Finds wide loop counters that stay within one word. Rust makes every `for _ in 0..8` count in an `i32`.

use llvm_text::{Binary, Function, LocalId, Operation, Value, ValueKind};

use super::integers::condition;
use crate::flow::{BlockId, Flow};

/// Marks the counters, and their stepped values, whose upper words are always zero.
pub fn find_narrow(function: &Function, flow: &Flow) -> Vec<bool> {
    let mut operations = vec![None; function.local_count];
    for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
        instruction.result.into_iter().for_each(|local| operations[local] = Some(&instruction.operation));
    }
    let defining = |value: &Value| operations[local(value)?];
    let mut narrow = vec![false; function.local_count];
    for (index, region) in flow.loops.iter_enumerated() {
        for instruction in &function.blocks[region.header.index()].instructions {
            let (Operation::Phi(ty, inputs), Some(counter)) = (&instruction.operation, instruction.result) else {
                break;
            };
            let [a, b] = &inputs[..] else { continue };
            let ((first, _), &(ref next, latch)) = if a.0.as_u64().is_some() { (a, b) } else { (b, a) };
            let latch = BlockId::new(latch);
            let Some(Operation::Binary(Binary::Add, stepped, step)) = defining(next) else { continue };
            let (Some(bits @ 17..=64), Some(first), Some(step)) = (ty.bits(), first.as_u64(), step.as_u64()) else {
                continue;
            };
            if local(stepped) != Some(counter) || !flow.is_in_loop(latch, index) {
                continue;
            }
            let advance = |value: u64| value.wrapping_add(step) & u64::MAX >> (64 - bits);
            // Run the counter against each test that every round passes.
            let mut tests = region.blocks.iter().filter(|&&block| flow.dominates(block, latch));
            let stays_small = tests.any(|&block| {
                let exit = function.blocks[block.index()].instructions.last().map(|last| &last.operation);
                let Some(Operation::Branch { condition: flag, if_true, if_false }) = exit else { return false };
                let Some(Operation::Compare(predicate, tested, limit)) = defining(flag) else { return false };
                let Some(limit @ ..=0xFFFF) = limit.as_u64() else { return false };
                let leaves = |value: u64| {
                    let holds = condition(*predicate).holds(value < limit, value == limit, value < limit, false);
                    !flow.is_in_loop(BlockId::new(if holds { *if_true } else { *if_false }), index)
                };
                let values = std::iter::successors(Some(first), |&value| Some(advance(value))).take(0x10000);
                let mut small = values.take_while(|&value| value.max(advance(value)) <= 0xFFFF);
                match local(tested) {
                    Some(it) if it == counter => small.any(leaves),
                    it => it == local(next) && small.map(advance).any(leaves),
                }
            });
            [Some(counter), local(next)].into_iter().flatten().for_each(|it| narrow[it] |= stays_small);
        }
    }
    narrow
}

fn local(value: &Value) -> Option<LocalId> {
    if let ValueKind::Local(local) = value.kind { Some(local) } else { None }
}
