//! Moves computations down to where they are needed: into the arms of selects, and off paths that do not use them.

use index_vec::index_vec;

use crate::flow::{BlockId, Flow, PerBlock};
use crate::word::{Function, Instruction, PerValue, ValueId};

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let frequency = flow.frequencies(&function.cold_blocks(&flow));
    let has_effects: PerBlock<bool> =
        function.blocks.iter().map(|block| block.instructions.iter().any(|it| it.op.has_effect())).collect();
    let is_bare_latch: PerBlock<bool> = (function.blocks.iter_enumerated())
        .map(|(id, block)| {
            block.instructions.is_empty() && flow.successors[id].iter().any(|&next| flow.rank[next] <= flow.rank[id])
        })
        .collect();
    let mut needed_in: PerValue<Option<BlockId>> = index_vec![None; function.sizes.len()];
    let note_use = |needed_in: &mut PerValue<Option<BlockId>>, value: ValueId, block: BlockId| {
        needed_in[value] = Some(needed_in[value].map_or(block, |other| flow.common_dominator(other, block)));
    };
    // Each block's instructions, last first: those that arrive from above end up in front.
    let mut reversed: PerBlock<Vec<Instruction>> = index_vec![Vec::new(); function.blocks.len()];
    for &home in flow.order.iter().rev() {
        let block = &mut function.blocks[home];
        block.exit.used_values().for_each(|value| note_use(&mut needed_in, value, home));
        let mut effect_follows = false;
        for instruction in std::mem::take(&mut block.instructions).into_iter().rev() {
            let users = instruction.results.iter().filter_map(|&result| needed_in[result]);
            let lowest = users.reduce(|a, b| flow.common_dominator(a, b)).unwrap_or(home);
            let sets_flags = block.exit.condition_after(&instruction).is_some();
            let is_load = !instruction.op.is_pure();
            let stays = instruction.op.has_effect() || sets_flags || is_load && effect_follows;
            let is_good = |target: BlockId| {
                // Moving it keeps its arguments alive in place of its results.
                let is_alive_there = |value: ValueId| needed_in[value].is_some_and(|user| flow.dominates(target, user));
                let costs_nothing =
                    instruction.used_values().filter(|&it| !is_alive_there(it)).count() <= instruction.results.len();
                // Alone on the way back to a loop's top, it would cost a jump.
                let is_in_the_way =
                    is_bare_latch[target] && instruction.used_values().all(|it| needed_in[it].is_none());
                flow.innermost_loop[target].is_none_or(|index| flow.is_in_loop(home, index))
                    && (costs_nothing && !is_in_the_way || frequency[target] < 0.75 * frequency[home])
                    && (!is_load || is_quiet_path(&flow, &has_effects, home, target))
            };
            let upwards = std::iter::successors(Some(lowest), |&block| Some(flow.dominator[block]));
            let target = upwards.take_while(|&block| !stays && block != home).take(32).find(|&it| is_good(it));
            let target = target.unwrap_or(home);
            effect_follows |= instruction.op.has_effect();
            instruction.used_values().for_each(|value| note_use(&mut needed_in, value, target));
            reversed[target].push(instruction);
        }
    }
    for (block, instructions) in function.blocks.iter_mut().zip(reversed) {
        block.instructions = instructions.into_iter().rev().collect();
    }
}

/// Whether only one path leads from `home` to `target`, with nothing on it that could write memory.
fn is_quiet_path(flow: &Flow, has_effects: &PerBlock<bool>, home: BlockId, mut target: BlockId) -> bool {
    for _ in 0..8 {
        match flow.predecessors[target][..] {
            [from] if from == home => return true,
            [from] if !has_effects[from] => target = from,
            _ => break,
        }
    }
    false
}
