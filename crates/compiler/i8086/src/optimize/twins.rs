//! Lets a loop step one variable, where it steps a pointer and another by the same amount.
//!
//! The two always differ by what they differed at the start. So the pointer becomes that difference plus the other,
//! which one addressing mode holds, and a test for its end becomes a test of the other. A search that walks a slice
//! and counts its way is then left with the count and the length.

use rustc_hash::FxHashMap;

use super::counters::{append, step_of};
use crate::flow::{BlockId, Flow, LoopId};
use crate::word::{Alu, Edge, ExitKind, Function, Instruction, Op, Operand, PerValue, Size, Test, ValueId};

/// The block that ends with it, what it adds to the pointer, and what it compares that with.
type EndTest = (BlockId, u16, Operand);

/// Returns whether it has changed anything.
pub fn merge(function: &mut Function) -> bool {
    let (flow, definitions, homes) = (function.flow(), function.definitions(), function.homes());
    for (index, region) in flow.loops.iter_enumerated().filter(|(_, it)| flow.is_in_innermost_loop(it.header)) {
        let &[entry, latch] = &flow.predecessors[region.header][..] else { continue };
        let passed = |from: BlockId| {
            let edge = function.blocks[from].exit.edges.iter().find(|edge| edge.target == region.header);
            edge.map(|edge| edge.arguments.clone()).unwrap_or_default()
        };
        let (firsts, nexts, parameters) = (passed(entry), passed(latch), &function.blocks[region.header].parameters);
        let step = |at: usize| {
            step_of(parameters[at], nexts[at], &definitions).filter(|_| function.sizes[parameters[at]] == Size::Word)
        };
        // A counter from a constant is the best to keep.
        let mut places =
            Vec::from_iter((0..parameters.len()).filter(|&at| step(at).is_some() && !flow.is_in_loop(entry, index)));
        places.sort_by_key(|&at| firsts[at].number().is_none());
        let found = places.iter().enumerate().rev().find_map(|(rank, &pointer)| {
            let kept = *places[..rank].iter().find(|&&other| step(other) == step(pointer))?;
            Some((pointer, kept, end_tests(function, &flow, index, pointer, &homes)?))
        });
        let Some((at, kept, tests)) = found else { continue };

        let (pointer, counter) = (parameters[at], Operand::Value(parameters[kept]));
        let difference = append(function, entry, Alu::Sub, firsts[at], firsts[kept]);
        let unused = function.new_value(Size::Word);
        let header = &mut function.blocks[region.header];
        header.parameters[at] = unused;
        header.instructions.insert(0, Instruction::new(Op::Alu(Alu::Add), vec![difference, counter], vec![pointer]));
        for (block, added, end) in tests {
            let tested = append(function, block, Alu::Add, counter, Operand::Word(added));
            function.blocks[block].exit.arguments = vec![tested, append(function, entry, Alu::Sub, end, difference)];
        }
    }
    function.sizes.len() > homes.len()
}

/// `None` if the loop uses its parameter at this place in any other way than in addresses and such tests.
fn end_tests(
    function: &Function,
    flow: &Flow,
    index: LoopId,
    place: usize,
    homes: &PerValue<BlockId>,
) -> Option<Vec<EndTest>> {
    let region = &flow.loops[index];
    let mut offsets: FxHashMap<ValueId, u16> =
        [(function.blocks[region.header].parameters[place], 0)].into_iter().collect();
    let mut tests = Vec::new();
    for &id in &region.blocks {
        let block = &function.blocks[id];
        for instruction in &block.instructions {
            let offset = |operand: &Operand| offsets.get(&operand.value()?).copied();
            match (instruction.op, &instruction.arguments[..]) {
                (Op::Alu(Alu::Add), [base, Operand::Word(added)]) if let Some(offset) = offset(base) => {
                    offsets.insert(instruction.results[0], offset.wrapping_add(*added));
                }
                (Op::Load(_) | Op::Store(_), [_, others @ ..]) | (_, others) => {
                    others.iter().all(|it| offset(it).is_none()).then_some(())?
                }
            }
        }
        let offset = |operand: Operand| offsets.get(&operand.value()?).copied();
        let is_invariant = |end: Operand| {
            end.value().is_none_or(|it| homes.get(it).is_some_and(|&home| !flow.is_in_loop(home, index)))
        };
        match (block.exit.kind, &block.exit.arguments[..]) {
            (_, arguments) if arguments.iter().all(|&it| offset(it).is_none()) => {}
            (ExitKind::Branch(Test { alu: Alu::Sub, condition }), &[a, b]) if condition.is_equality() => {
                let (added, end) = offset(a).map(|added| (added, b)).or(offset(b).map(|added| (added, a)))?;
                tests.push((id, added, is_invariant(end).then_some(end)?));
            }
            _ => return None,
        }
        let passes_on = |edge: &Edge| {
            let mut arguments = edge.arguments.iter().enumerate();
            arguments.any(|(at, &it)| offset(it).is_some() && (edge.target, at) != (region.header, place))
        };
        if block.exit.edges.iter().any(|edge| flow.is_in_loop(edge.target, index) && passes_on(edge)) {
            return None;
        }
    }
    Some(tests)
}
