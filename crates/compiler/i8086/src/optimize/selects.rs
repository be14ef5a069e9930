//! The 8086 has no conditional move, so selects become branches.

use rustc_hash::FxHashMap;

use crate::flow::BlockId;
use crate::word::{Alu, Block, Edge, Exit, ExitKind, Function, Instruction, Op, Operand};

/// How many instructions may be put off to let one more select share a branch.
const MAX_WAITING: usize = 8;

/// Turns `flag ? 6 : 2` into a sum, after `flag ? 4 : 0`. LLVM leaves one such choice for each field of `pair[flag]`.
pub fn share(function: &mut Function) {
    for block in &mut function.blocks {
        let mut earlier = FxHashMap::default();
        for instruction in &mut block.instructions {
            let (Op::Select, &[flag, Operand::Word(a), Operand::Word(b)]) =
                (instruction.op, &instruction.arguments[..])
            else {
                continue;
            };
            let own = instruction.results[0];
            let (first, first_b) = *earlier.entry((flag, a.wrapping_sub(b))).or_insert((own, b));
            if first != own {
                instruction.op = Op::Alu(Alu::Add);
                instruction.arguments = vec![Operand::Value(first), Operand::Word(b.wrapping_sub(first_b))];
            }
        }
    }
}

/// Turns `a + (flag ? b : 0)` into `flag ? a + b : a`, which has an arm with nothing to do.
pub fn unfold(function: &mut Function) {
    let (definitions, uses) = (function.definitions(), function.use_counts());
    let only_source = |word: &Operand| definitions[word.value().filter(|&it| uses[it] == 1)?].as_ref();
    // A test that is counted is a choice between 1 and 0.
    let counted = |words: &[Operand]| {
        let widened = only_source(&words[0]).filter(|it| it.op == Op::Pack && it.arguments[1].is_zero())?;
        let is_test = matches!(only_source(&widened.arguments[0])?.op, Op::Test(_)) && words.len() == 1;
        is_test.then(|| (widened.arguments[0], 2, vec![Operand::Word(1)]))
    };
    // The flag, the side that is zero, and the other side.
    let masked = |words: &[Operand]| {
        if let Some(found) = counted(words) {
            return Some(found);
        }
        let select = |word: &Operand| only_source(word).filter(|it| it.op == Op::Select).map(|it| &it.arguments);
        let flag = words.iter().find_map(select)?[0];
        [1, 2].into_iter().find_map(|side| {
            let other = |word: &Operand| match select(word) {
                Some(choices) => (choices[0] == flag && choices[side].is_zero()).then(|| choices[3 - side]),
                None => word.is_zero().then_some(*word),
            };
            Some((flag, side, words.iter().map(other).collect::<Option<Vec<_>>>()?))
        })
    };
    for id in function.blocks.indices() {
        for instruction in std::mem::take(&mut function.blocks[id].instructions) {
            let found = match instruction.op {
                Op::Alu(alu @ (Alu::Add | Alu::Sub | Alu::Or | Alu::Xor)) => {
                    let (a, b) = instruction.arguments.split_at(instruction.results.len());
                    masked(b).map(|it| (a, it)).or_else(|| masked(a).filter(|_| alu != Alu::Sub).map(|it| (b, it)))
                }
                _ => None,
            };
            let Some((kept, (flag, side, others))) = found else {
                function.blocks[id].instructions.push(instruction);
                continue;
            };
            let changed: Vec<_> =
                instruction.results.iter().map(|&it| function.new_value(function.sizes[it])).collect();
            let code = &mut function.blocks[id].instructions;
            code.push(Instruction {
                op: instruction.op,
                arguments: [kept, &others].concat(),
                results: changed.clone(),
                position: instruction.position,
            });
            for ((&result, &kept), changed) in instruction.results.iter().zip(kept).zip(changed) {
                let mut arguments = vec![flag, Operand::Value(changed), Operand::Value(changed)];
                arguments[side] = kept;
                code.push(Instruction::new(Op::Select, arguments, vec![result]));
            }
        }
    }
}

/// Turns a branch on a select into a branch on its flag, and then on the chosen side. This is what makes `&&` and
/// `||` skip their second test.
pub fn split_branches(function: &mut Function) {
    let definitions = function.definitions();
    // Simplification has made each branch a test of the select itself, so this counts one use for a branch.
    let uses = function.use_counts();
    let mut pending: Vec<BlockId> = function.blocks.indices().collect();
    while let Some(id) = pending.pop() {
        let exit = &function.blocks[id].exit;
        let (ExitKind::Branch(_), &[Operand::Value(tested), against]) = (exit.kind, &exit.arguments[..]) else {
            continue;
        };
        let Some(Instruction { op: Op::Select, arguments, .. }) = &definitions[tested] else { continue };
        if uses[tested] > 1 || against.number().is_none() || arguments[1..].iter().all(|side| side.number().is_none()) {
            continue;
        }
        let exit = exit.clone();
        let [if_true, if_false] = [arguments[1], arguments[2]].map(|side| {
            let exit = Exit { arguments: vec![side, against], ..exit.clone() };
            function.add_block(Block { exit, ..Block::default() })
        });
        function.blocks[id].exit = Exit::branch_if(arguments[0], Edge::to(if_true), Edge::to(if_false));
        pending.extend([id, if_true, if_false]);
    }
}

/// Replaces the remaining selects by block parameters.
pub fn expand(function: &mut Function) {
    // One that only decides others waits until they have their branch, which it can then split.
    let mut other_uses = function.use_counts();
    let selects = || function.instructions().filter(|it| it.op == Op::Select);
    selects().filter_map(|it| it.arguments[0].value()).for_each(|flag| other_uses[flag] -= 1);
    let is_flag = |select: &Instruction| other_uses.get(select.results[0]) == Some(&0);
    if selects().any(is_flag) {
        expand_some(function, |select| !is_flag(select));
        split_branches(function);
        super::dead_code::remove(function);
    }
    expand_some(function, |_| true);
}

/// Selects on one flag share a branch where they can.
fn expand_some(function: &mut Function, is_due: impl Fn(&Instruction) -> bool) {
    for mut id in function.blocks.indices() {
        let exit = std::mem::take(&mut function.blocks[id].exit);
        // The selects that wait for their branch, and what has to wait for them.
        let (mut group, mut after): (Vec<Instruction>, Vec<Instruction>) = Default::default();
        for instruction in std::mem::take(&mut function.blocks[id].instructions) {
            let is_select = instruction.op == Op::Select && is_due(&instruction);
            let waits =
                instruction.used_values().any(|used| group.iter().chain(&after).any(|it| it.results.contains(&used)));
            let other_flag = group.first().is_some_and(|it| is_select && it.arguments[0] != instruction.arguments[0]);
            if waits && !is_select && !instruction.op.has_effect() && after.len() < MAX_WAITING {
                after.push(instruction);
                continue;
            }
            if waits || other_flag || instruction.op.has_effect() {
                id = branch_for(function, id, std::mem::take(&mut group));
                function.blocks[id].instructions.append(&mut after);
            }
            if is_select { group.push(instruction) } else { function.blocks[id].instructions.push(instruction) }
        }
        id = branch_for(function, id, group);
        function.blocks[id].instructions.append(&mut after);
        function.blocks[id].exit = exit;
    }
}

/// Ends the block with a branch that does the selects, and returns the block in which the code goes on.
fn branch_for(function: &mut Function, id: BlockId, selects: Vec<Instruction>) -> BlockId {
    let Some(first) = selects.first() else { return id };
    let parameters = selects.iter().map(|select| select.results[0]).collect();
    let target = function.add_block(Block { parameters, ..Block::default() });
    let side = |at: usize| Edge { target, arguments: selects.iter().map(|select| select.arguments[at]).collect() };
    function.blocks[id].exit = Exit::branch_if(first.arguments[0], side(1), side(2));
    target
}
