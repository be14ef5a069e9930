//! The 8086 has no conditional move, so selects become branches.

use crate::word::{Block, Edge, Exit, ExitKind, Function, Instruction, Op, Operand};

/// Turns a branch on a select into a branch on its flag, and then on the chosen side. This is what makes `&&` and
/// `||` skip their second test.
pub fn split_branches(function: &mut Function) {
    let definitions = function.definitions();
    // Simplification has made each branch a test of the select itself, so this counts one use for a branch.
    let uses = function.use_counts();
    let mut pending: Vec<usize> = (0..function.blocks.len()).collect();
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

/// Replaces the remaining selects by block parameters. Selects on one flag share a branch where they can.
pub fn expand(function: &mut Function) {
    for mut id in 0..function.blocks.len() {
        let exit = std::mem::take(&mut function.blocks[id].exit);
        let mut group: Vec<Instruction> = Vec::new();
        for instruction in std::mem::take(&mut function.blocks[id].instructions) {
            let is_select = instruction.op == Op::Select;
            let needs_group = instruction.used_values().any(|used| group.iter().any(|it| it.results[0] == used));
            let other_flag = is_select && group.first().is_some_and(|it| it.arguments[0] != instruction.arguments[0]);
            if needs_group || other_flag || instruction.op.has_effect() {
                id = branch_for(function, id, std::mem::take(&mut group));
            }
            if is_select { group.push(instruction) } else { function.blocks[id].instructions.push(instruction) }
        }
        id = branch_for(function, id, group);
        function.blocks[id].exit = exit;
    }
}

/// Ends the block with a branch that does the selects, and returns the block in which the code goes on.
fn branch_for(function: &mut Function, id: usize, selects: Vec<Instruction>) -> usize {
    let Some(first) = selects.first() else { return id };
    let parameters = selects.iter().map(|select| select.results[0]).collect();
    let target = function.add_block(Block { parameters, ..Block::default() });
    let side = |at: usize| Edge { target, arguments: selects.iter().map(|select| select.arguments[at]).collect() };
    function.blocks[id].exit = Exit::branch_if(first.arguments[0], side(1), side(2));
    target
}
