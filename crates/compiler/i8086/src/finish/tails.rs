//! Makes blocks that end alike share their ending.

use llvm_text::Goal;
use rustc_hash::FxHashMap;

use crate::encode;
use crate::flow::BlockId;
use crate::machine::{Block, Exit, Function};

/// Only so many blocks with one exit are compared with each other.
const WINDOW: usize = 40;

pub fn merge(function: &mut Function) {
    for _ in 0..4 {
        let flow = function.flow();
        let cold = function.cold_blocks(&flow);
        let mut groups: FxHashMap<&[BlockId], Vec<BlockId>> = FxHashMap::default();
        // A jump costs time, so fast code shares only what runs at most once.
        for &id in flow.order.iter().filter(|&&id| {
            flow.loop_depth(id) == 0
                || function.goal == Goal::MinimumSize
                || function.goal == Goal::Size && flow.successors[id].len() == 1
        }) {
            groups.entry(function.blocks[id].exit.targets()).or_default().push(id);
        }
        let mut groups: Vec<Vec<BlockId>> = groups.into_values().collect();
        groups.sort();
        let mut changed = false;
        for mut group in groups {
            while let Some(id) = group.pop() {
                let jump_bytes = if function.goal == Goal::Speed && cold.get(id) != Some(&true) { 8 } else { 2 };
                let gains = group.iter().enumerate().rev().take(WINDOW).filter_map(|(at, &other)| {
                    let (a, b) = (&function.blocks[id], &function.blocks[other]);
                    let pairs = a.instructions.iter().rev().zip(b.instructions.iter().rev());
                    let length = pairs.take_while(|(a, b)| a == b).count();
                    let bytes: usize = a.instructions.iter().rev().take(length).map(encode::length).sum();
                    let is_whole = length == a.instructions.len() && length == b.instructions.len();
                    // Of two blocks that jump to one place, one needs its jump anyway.
                    let is_free = is_whole || matches!(a.exit, Exit::Jump(_)) && function.goal != Goal::Speed;
                    (a.exit == b.exit && length > 0 && (is_free || bytes > jump_bytes)).then_some((bytes, length, at))
                });
                if let Some((_, length, at)) = gains.max() {
                    let shared = split_off(function, group[at], length);
                    let block = &mut function.blocks[id];
                    let dropped = block.instructions.split_off(block.instructions.len() - length);
                    block.exit = Exit::Jump(shared);
                    for (kept, twin) in function.blocks[shared].instructions.iter_mut().zip(dropped) {
                        kept.position = kept.position.merged_with(twin.position);
                    }
                    group[at] = shared;
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
        super::branches::simplify(function);
    }
}

/// Moves a block's last instructions and its exit into a new block.
fn split_off(function: &mut Function, id: BlockId, length: usize) -> BlockId {
    let new = function.blocks.next_idx();
    let block = &mut function.blocks[id];
    let instructions = block.instructions.split_off(block.instructions.len() - length);
    let exit = std::mem::replace(&mut block.exit, Exit::Jump(new));
    function.blocks.push(Block { instructions, exit });
    new
}
