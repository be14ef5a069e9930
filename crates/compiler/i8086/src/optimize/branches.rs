//! Changes to the control-flow graph.

use index_vec::index_vec;
use llvm_text::Position;

use crate::flow::{BlockId, PerBlock, reverse_postorder};
use crate::word::{Block, Edge, Exit, ExitKind, Function, Op, Operand, PerValue, ValueId};

/// Also numbers the blocks in reverse postorder.
pub fn remove_unreachable(function: &mut Function) {
    let order =
        reverse_postorder(function.blocks.len(), |id| function.blocks[id].exit.edges.iter().map(|it| it.target));
    if order.iter().copied().eq(function.blocks.indices()) {
        return;
    }
    let mut numbers: PerBlock<BlockId> = index_vec![BlockId::ENTRY; function.blocks.len()];
    order.iter().enumerate().for_each(|(number, &id)| numbers[id] = BlockId::new(number));
    let mut blocks: PerBlock<Block> = order.iter().map(|&id| std::mem::take(&mut function.blocks[id])).collect();
    for edge in blocks.iter_mut().flat_map(|block| &mut block.exit.edges) {
        edge.target = numbers[edge.target];
    }
    function.blocks = blocks;
}

pub fn shorten(function: &mut Function) {
    skip_empty_blocks(function);
    remove_unreachable(function);
    join_chains(function);
    remove_unreachable(function);
}

/// Sends edges past blocks that hold no instruction and whose parameters no other block uses.
fn skip_empty_blocks(function: &mut Function) {
    let mut outside_uses = function.use_counts();
    // The flags and choices that have one use. A test of one can be a test of what it was made from.
    let mut is_choice: PerValue<bool> = index_vec![false; function.sizes.len()];
    for instruction in function.instructions() {
        let has_constant = || instruction.arguments[1..].iter().any(|it| it.number().is_some());
        if matches!(instruction.op, Op::Test(_)) || instruction.op == Op::Select && has_constant() {
            is_choice[instruction.results[0]] = outside_uses[instruction.results[0]] == 1;
        }
    }
    for block in &function.blocks {
        block.exit.used_values().filter(|value| block.parameters.contains(value)).for_each(|it| outside_uses[it] -= 1);
    }
    let is_empty =
        |block: &Block| block.instructions.is_empty() && block.parameters.iter().all(|&it| outside_uses[it] == 0);
    let empty: PerBlock<bool> = function.blocks.iter().map(is_empty).collect();
    let first_trap = empty.indices().skip(1).find(|&id| {
        empty[id] && function.blocks[id].exit.kind == ExitKind::Trap && function.blocks[id].parameters.is_empty()
    });
    if let Some(first) = first_trap {
        let traps = function.blocks.iter().zip(&empty).filter(|&(it, &empty)| empty && it.exit.kind == ExitKind::Trap);
        let positions = traps.map(|(block, _)| block.exit.position);
        function.blocks[first].exit.position = positions.fold(Position::Unknown, Position::merged_with);
    }
    let flow = function.flow();
    let is_header = |id: BlockId| flow.predecessors[id].iter().any(|&from| flow.rank[from] >= flow.rank[id]);

    for id in function.blocks.indices().rev() {
        let mut exit = std::mem::take(&mut function.blocks[id].exit);
        let own_edges = exit.edges.len();
        let mut adopted = None;
        for edge in exit.edges.iter_mut().filter(|edge| empty[edge.target] && !is_header(edge.target)) {
            let next = &function.blocks[edge.target];
            let tests_parameter =
                next.exit.arguments.iter().any(|it| it.value().is_some_and(|it| next.parameters.contains(&it)));
            match next.exit.kind {
                ExitKind::Jump => *edge = bound(next, edge).edges.remove(0),
                ExitKind::Trap => *edge = first_trap.map_or(edge.clone(), Edge::to),
                // A flag that was computed only to be tested: test it where it is known.
                ExitKind::Branch(_) if tests_parameter => {
                    let test = bound(next, edge);
                    let can_fold = |it: &Operand| it.value().map_or(it.number().is_some(), |it| is_choice[it]);
                    if test.arguments.iter().all(can_fold) && test.arguments.iter().any(|it| it.number().is_some()) {
                        *edge = Edge::to(function.add_block(Block { exit: test, ..Block::default() }));
                    } else if own_edges == 1
                        && next.parameters.len() == 1
                        && function.sizes[next.parameters[0]].bytes() == 1
                    {
                        adopted = Some(test);
                    }
                }
                _ => {}
            }
        }
        let is_impossible = |edge: &Edge| {
            let block = &function.blocks[edge.target];
            edge.target != id && block.instructions.is_empty() && block.exit.kind == ExitKind::Unreachable
        };
        let mut possible = exit.edges.iter().filter(|edge| !is_impossible(edge));
        let only = possible.next().filter(|&first| possible.all(|other| other == first)).cloned();
        function.blocks[id].exit = adopted.or(only.map(Exit::jump)).unwrap_or(exit);
    }
}

/// The block's exit, with its parameters replaced by what the edge passes.
fn bound(block: &Block, edge: &Edge) -> Exit {
    let mut exit = block.exit.clone();
    exit.operands_mut().for_each(|operand| bind(operand, &block.parameters, &edge.arguments));
    exit
}

fn bind(operand: &mut Operand, parameters: &[ValueId], arguments: &[Operand]) {
    if let Some(index) = parameters.iter().position(|&parameter| Operand::Value(parameter) == *operand) {
        *operand = arguments[index];
    }
}

/// Appends a block to its only predecessor. Every block can be reached.
fn join_chains(function: &mut Function) {
    super::parameters::remove_redundant(function);
    let mut entries: PerBlock<u32> = index_vec![0; function.blocks.len()];
    function.blocks.iter().flat_map(|block| &block.exit.edges).for_each(|edge| entries[edge.target] += 1);
    for id in function.blocks.indices() {
        while let Exit { kind: ExitKind::Jump, edges, .. } = &function.blocks[id].exit
            && let next = edges[0].target
            && entries[next] == 1
            && function.blocks[next].parameters.is_empty()
        {
            let mut next = std::mem::take(&mut function.blocks[next]);
            function.blocks[id].instructions.append(&mut next.instructions);
            function.blocks[id].exit = next.exit;
        }
    }
}

/// Gives a block of its own to each edge that may need code: for its arguments, or to load and store around a loop.
pub fn split_edges(function: &mut Function) {
    let flow = function.flow();
    for from in flow.order.iter().copied().filter(|&from| flow.successors[from].len() > 1) {
        let edges = function.blocks[from].exit.edges.clone();
        for (index, edge) in edges.iter().enumerate() {
            let target = &function.blocks[edge.target];
            let crosses_loop = flow.innermost_loop[from] != flow.innermost_loop[edge.target];
            let uses_nothing = target.exit.edges.is_empty() && target.used_values().next().is_none();
            let shared = flow.predecessors[edge.target].len() > 1;
            if edge.arguments.is_empty() && !(shared && crosses_loop && !uses_nothing) {
                continue;
            }
            match edges[..index].iter().position(|earlier| earlier == edge) {
                Some(twin) => function.blocks[from].exit.edges[index] = function.blocks[from].exit.edges[twin].clone(),
                None => drop(function.split_edge(from, index)),
            }
        }
    }
}
