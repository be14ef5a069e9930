//! Builds the function anew, which applies the algebraic rules and shares equal computations.

use index_vec::index_vec;
use smallvec::SmallVec;

use crate::flow::{BlockId, PerBlock};
use crate::word::{
    Block, Builder, Exit, ExitKind, Function, Instruction, MemoryAccess, Op, Operand, Orders, PerValue, Size, Test,
};

/// How far back a branch looks for others that decide it.
const MOST_DOMINATORS: usize = 6;

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let (order, predecessors) = (flow.order.clone(), flow.predecessors.clone());
    let mut whole_uses = function.use_counts();
    let halves = function.instructions().filter(|it| matches!(it.op, Op::Half(_)));
    halves.flat_map(Instruction::used_values).for_each(|word| whole_uses[word] -= 1);
    let mut old_blocks = std::mem::take(&mut function.blocks);
    let old_sizes = std::mem::take(&mut function.sizes);
    function.blocks = index_vec![Block::default(); old_blocks.len()];
    let mut build = Builder::new(std::mem::take(function), Some(flow));
    let mut renamed: PerValue<Operand> = index_vec![Operand::Undefined(Size::Word); old_sizes.len()];
    let mut done: PerBlock<bool> = index_vec![false; old_blocks.len()];

    for id in order {
        let mut block = std::mem::take(&mut old_blocks[id]);
        build.block = id;
        let inputs_known = id != BlockId::ENTRY && predecessors[id].iter().all(|&from| done[from]);
        for (index, &old) in block.parameters.iter().enumerate() {
            let new = build.function.new_value(old_sizes[old]);
            build.function.blocks[id].parameters.push(new);
            renamed[old] = Operand::Value(new);
            if inputs_known {
                let edges = predecessors[id].iter().flat_map(|&from| &build.function.blocks[from].exit.edges);
                let inputs = edges.filter(|edge| edge.target == id).map(|edge| edge.arguments[index]);
                let ones = inputs.fold(0, |ones, input| ones | build.possible_ones(input));
                build.set_possible_ones(new, ones);
            }
        }
        let rename = |operand: &mut Operand, renamed: &PerValue<Operand>| {
            *operand = operand.value().map_or(*operand, |old| renamed[old]);
        };
        for mut instruction in block.instructions {
            instruction.arguments.iter_mut().for_each(|argument| rename(argument, &renamed));
            if let Some(MemoryAccess { stored: Some(Operand::Undefined(_)), volatile: false, .. }) =
                instruction.as_access()
            {
                continue;
            }
            build.position = instruction.position;
            let sizes: SmallVec<[Size; 8]> = instruction.results.iter().map(|&old| old_sizes[old]).collect();
            for (&old, new) in instruction.results.iter().zip(build.emit(instruction.op, instruction.arguments, &sizes))
            {
                renamed[old] = new;
                build.only_halved.extend(new.value().filter(|_| whole_uses[old] == 0));
            }
        }
        block.exit.operands_mut().for_each(|operand| rename(operand, &renamed));
        build.position = block.exit.position;
        build.function.blocks[id].exit = Exit { position: build.position, ..simplify_exit(&mut build, block.exit) };
        done[id] = true;
    }
    *function = build.function;
}

fn simplify_exit(build: &mut Builder, mut exit: Exit) -> Exit {
    let chosen = match exit.kind {
        ExitKind::Branch(test) => {
            let flag = build.emit_one(Op::Test(test), std::mem::take(&mut exit.arguments), Size::Byte);
            match (flag.number(), build.source(flag)) {
                (Some(holds), _) => usize::from(holds == 0),
                (_, Some(source)) if let Op::Test(test) = source.op => match implied(build, test, &source.arguments) {
                    Some(holds) => usize::from(!holds),
                    None => return Exit { kind: ExitKind::Branch(test), arguments: source.arguments.clone(), ..exit },
                },
                _ => return Exit::branch_if(flag, exit.edges.remove(0), exit.edges.remove(0)),
            }
        }
        ExitKind::Table if exit.arguments[0].value().is_none() => {
            usize::from(exit.arguments[0].number().unwrap_or(0) / 2)
        }
        _ => return exit,
    };
    exit.edges.into_iter().nth(chosen).map_or_else(Exit::default, Exit::jump)
}

/// The outcome of a test, if the branches that lead to this block have compared the same two values.
fn implied(build: &Builder, test: Test, arguments: &[Operand]) -> Option<bool> {
    let (flow, pair) = (build.flow.as_ref()?, arguments.try_into().ok()?);
    let passing = Orders::passing(test, arguments, pair)?;
    let known = |block: BlockId| {
        let [from] = flow.predecessors[block][..] else { return None };
        let exit = &build.function.blocks[from].exit;
        let ExitKind::Branch(earlier) = exit.kind else { return None };
        let taken = Orders::passing(earlier, &exit.arguments, pair)?;
        Some(if exit.edges[0].target == block { taken } else { taken.others() })
    };
    let dominators = std::iter::successors(Some(build.block), |&block| Some(flow.dominator[block]));
    let possible = dominators.take(MOST_DOMINATORS).filter_map(known).fold(Orders::ALL, Orders::and);
    let [may_hold, may_fail] = [passing, passing.others()].map(|it| !possible.and(it).is_empty());
    (may_hold != may_fail).then_some(may_hold)
}
