//! Orders the blocks so that the frequent edges fall through. A taken jump costs 16 clocks and empties the 8088's
//! queue; one not taken costs 4.

use llvm_text::Goal;

use crate::encode;
use crate::flow::{BlockId, Flow, LoopId, PerBlock};
use crate::machine::{Exit, Function};

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let cold = function.cold_blocks(&flow);
    let frequency = flow.frequencies(&cold);
    let mut order = trace(&flow, &cold, &frequency);
    for index in flow.loops.indices().rev() {
        rotate(function, &flow, index, &mut order);
    }
    super::placement::improve(function, &flow, &mut order);
    function.reorder(&order);
    copy_short_targets(function);
    super::placement::add_islands(function);
}

/// Follows the likeliest edge to a block whose forward predecessors are all placed, and finishes a loop before it
/// leaves it.
fn trace(flow: &Flow, cold: &PerBlock<bool>, frequency: &PerBlock<f32>) -> Vec<BlockId> {
    let is_forward = |from: BlockId, to: BlockId| flow.rank[from] < flow.rank[to];
    let mut waiting: PerBlock<usize> =
        cold.indices().map(|id| flow.predecessors[id].iter().filter(|&&from| is_forward(from, id)).count()).collect();
    let (mut order, mut ready, mut postponed) = (Vec::new(), vec![BlockId::ENTRY], Vec::new());
    while let Some(block) = ready.pop().or_else(|| postponed.pop()) {
        order.push(block);
        let mut released: Vec<BlockId> = Vec::new();
        for &next in flow.successors[block].iter().filter(|&&next| is_forward(block, next)) {
            waiting[next] -= 1;
            released.extend((waiting[next] == 0).then_some(next));
        }
        released.reverse();
        released.sort_by(|&a, &b| frequency[a].total_cmp(&frequency[b]));
        for next in released {
            if cold[next] && !cold[block] { postponed.insert(0, next) } else { ready.push(next) }
        }
        let depth = |&id: &BlockId| {
            flow.loops_around(block).find(|&it| flow.is_in_loop(id, it)).map_or(0, |it| flow.loops[it].depth)
        };
        let deepest = ready.iter().enumerate().rev().take(64).rev().max_by_key(|(_, id)| depth(id)).map(|(at, _)| at);
        if let Some(at) = deepest {
            ready[at..].rotate_left(1);
        }
    }
    order
}

/// If a loop ends with a jump to its top that nothing saves, turns it so that it ends with a test that leads out.
fn rotate(function: &Function, flow: &Flow, index: LoopId, order: &mut [BlockId]) {
    let region = &flow.loops[index];
    let Some(start) = order.iter().position(|&id| flow.is_in_loop(id, index)) else { return };
    let Some(body) = order.get(start..start + region.blocks.len()) else { return };
    let after = order.get(start + body.len());
    let targets = |at: usize| function.blocks[body[at]].exit.targets();
    let leaves = |&at: &usize| targets(at).len() == 2 && after.is_some_and(|it| targets(at).contains(it));
    let last = body.len() - 1;
    if !body.iter().all(|&id| flow.is_in_loop(id, index)) || !targets(last).contains(&body[0]) || leaves(&last) {
        return;
    }
    let exit = (0..last).rfind(|at| flow.innermost_loop[body[*at]] == Some(index) && leaves(at));
    // A loop too long for a short jump back does better to fall into its top.
    let bytes: usize = body.iter().flat_map(|&id| &function.blocks[id].instructions).map(encode::length).sum();
    let end = (last > 0 && bytes > 110 && flow.predecessors[body[last]].len() > 1).then(|| last - 1).or(exit);
    if let Some(end) = end.filter(|_| targets(last).len() == 1 || bytes > 110) {
        order[start..start + region.blocks.len()].rotate_left(end + 1);
    }
}

/// Replaces a jump by the block that it leads to, where that block is short and needs no jump of its own.
pub fn copy_short_targets(function: &mut Function) {
    for id in function.blocks.indices() {
        let Exit::Jump(target) = function.blocks[id].exit else { continue };
        let next = &function.blocks[target];
        let allowance = match next.exit {
            Exit::End if next.returns() => {
                if function.goal == Goal::Speed {
                    8
                } else {
                    2
                }
            }
            Exit::Branch(_, targets) if targets.contains(&(id + 1)) && function.goal == Goal::Speed => 8,
            // A loop that is entered at its test gets a copy of that test, which takes the place of the jump.
            Exit::Branch(_, targets) if targets.contains(&(id + 1)) && function.is_hot => 2,
            _ => continue,
        };
        if target != id + 1 && next.instructions.iter().map(encode::length).sum::<usize>() <= allowance {
            let mut copy = next.clone();
            function.blocks[id].instructions.append(&mut copy.instructions);
            function.blocks[id].exit = copy.exit;
        }
    }
    function.drop_unreachable_blocks();
}
