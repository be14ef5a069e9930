//! Reshapes counted loops so that the step sets the flags for the test, and the old count is not needed after it.

use super::addressing::Uses;
use crate::condition::Condition;
use crate::flow::{BlockId, Flow, LoopId};
use crate::word::{
    Alu, Block, Edge, Exit, ExitKind, Function, Instruction, Op, Operand, PerValue, Size, Test, ValueId,
};

/// A loop that goes on while `counter + step` differs from `end + offset`.
pub struct Counted {
    pub header: BlockId,
    /// The counter's place among the header's parameters.
    place: usize,
    pub counter: ValueId,
    next: ValueId,
    pub step: u16,
    /// The blocks and the indexes of the edges that lead to the header.
    pub entry: (BlockId, usize),
    pub back: (BlockId, usize),
    pub test: BlockId,
    tested: ValueId,
    pub end: Operand,
    pub offset: u16,
}

/// Gives a loop that is entered from several blocks one block before it, in which its counters can be set up.
pub fn add_preheaders(function: &mut Function) {
    let flow = function.flow();
    for (index, region) in flow.loops.iter_enumerated() {
        let entries =
            Vec::from_iter(flow.predecessors[region.header].iter().filter(|&&it| !flow.is_in_loop(it, index)));
        if entries.len() < 2 {
            continue;
        }
        let originals = function.blocks[region.header].parameters.clone();
        let parameters = Vec::from_iter(originals.into_iter().map(|it| function.new_value(function.sizes[it])));
        let arguments = parameters.iter().copied().map(Operand::Value).collect();
        let exit = Exit::jump(Edge { target: region.header, arguments });
        let preheader = function.add_block(Block { parameters, exit, ..Block::default() });
        for &entry in entries {
            let edges = function.blocks[entry].exit.edges.iter_mut();
            edges.filter(|edge| edge.target == region.header).for_each(|edge| edge.target = preheader);
        }
    }
    super::parameters::remove_redundant(function);
    super::branches::remove_unreachable(function);
}

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let (definitions, homes, counts) = (function.definitions(), function.homes(), function.use_counts());
    let uses = Uses::find(function, &flow);
    let loops: Vec<Counted> =
        flow.loops.indices().filter_map(|it| find(function, &flow, it, &definitions, &homes)).collect();
    for counted in loops {
        let Counted { counter, next, step, test, tested, .. } = counted;
        let other_uses = |value: ValueId| counts[value] - 1 - u32::from(tested == value);
        let size = function.sizes[counter];
        let first = *argument(function, counted.entry, counted.place);
        let end = append(function, counted.entry.0, Alu::Add, counted.end, size.constant(counted.offset));
        let is_latch = test == counted.back.0 && !uses.escapes_its_loop(counter);
        let is_constant = counted.end.number().is_some();

        if other_uses(counter) + other_uses(next) == 0
            && (size.signed(step).abs() == 1 || is_constant && first.number().is_some())
        {
            // Only the number of rounds matters, so count them down.
            let rounds = match (first.number(), counted.end.number()) {
                (Some(first), Some(end)) => size.constant(
                    rounds(size, first, step, |next| next == end.wrapping_add(counted.offset) & size.mask())
                        .unwrap_or(0),
                ),
                _ if step == 1 => append(function, counted.entry.0, Alu::Sub, end, first),
                _ => append(function, counted.entry.0, Alu::Sub, first, end),
            };
            rewrite(function, &flow, &counted, test, rounds, size.mask(), size.constant(0));
        } else if (is_latch || test == counted.header && test != counted.back.0 && tested == counter)
            && is_constant
            && other_uses(next) == 0
            && uses.only_addresses(counter, 1 + u32::from(tested == counter))
        {
            // Count up to zero, and let the displacements make up the difference.
            let end =
                if is_latch { end } else { append(function, counted.entry.0, Alu::Sub, end, size.constant(step)) };
            let start = append(function, counted.entry.0, Alu::Sub, first, end);
            let biased = function.new_value(size);
            let header = &mut function.blocks[counted.header];
            header.parameters[counted.place] = biased;
            header
                .instructions
                .insert(0, Instruction::new(Op::Alu(Alu::Add), vec![Operand::Value(biased), end], vec![counter]));
            let stepped_in = if is_latch { test } else { counted.back.0 };
            rewrite(
                function,
                &flow,
                &Counted { counter: biased, ..counted },
                stepped_in,
                start,
                step,
                size.constant(0),
            );
        } else if is_latch && tested == counter {
            rewrite(function, &flow, &counted, test, first, step, end);
        }
    }
}

/// The number that is added to the counter to make `next`.
pub fn step_of(counter: ValueId, next: Operand, definitions: &PerValue<Option<Instruction>>) -> Option<u16> {
    let sum = definitions.get(next.value()?)?.as_ref().filter(|it| it.op == Op::Alu(Alu::Add))?;
    sum.arguments[1].number().filter(|_| sum.arguments[0] == Operand::Value(counter))
}

fn argument(function: &mut Function, (block, edge): (BlockId, usize), place: usize) -> &mut Operand {
    &mut function.blocks[block].exit.edges[edge].arguments[place]
}

pub fn append(function: &mut Function, block: BlockId, alu: Alu, a: Operand, b: Operand) -> Operand {
    let result = function.new_value(function.size(a));
    function.blocks[block].instructions.push(Instruction::new(Op::Alu(alu), vec![a, b], vec![result]));
    Operand::Value(result)
}

/// If the step is not in the block of the test, the test sees the counter before the step.
fn rewrite(
    function: &mut Function,
    flow: &Flow,
    counted: &Counted,
    stepped_in: BlockId,
    first: Operand,
    step: u16,
    end: Operand,
) {
    let step = function.sizes[counted.counter].constant(step);
    let next = append(function, stepped_in, Alu::Add, Operand::Value(counted.counter), step);
    let tested = if stepped_in == counted.test { next } else { Operand::Value(counted.counter) };
    *argument(function, counted.entry, counted.place) = first;
    *argument(function, counted.back, counted.place) = next;
    let exit = &mut function.blocks[counted.test].exit;
    let condition =
        if flow.is_exit(counted.test, exit.edges[0].target) { Condition::Equal } else { Condition::NotEqual };
    (exit.kind, exit.arguments) = (ExitKind::Branch(Test::compare(condition)), vec![tested, end]);
}

/// How many steps lead to the first value that `ends` the loop, if that is before the counter comes round again.
fn rounds(size: Size, first: u16, step: u16, ends: impl Fn(u16) -> bool) -> Option<u16> {
    (1..=size.mask()).find(|&round| ends(first.wrapping_add(round.wrapping_mul(step)) & size.mask()))
}

pub fn find(
    function: &Function,
    flow: &Flow,
    index: LoopId,
    definitions: &PerValue<Option<Instruction>>,
    homes: &PerValue<BlockId>,
) -> Option<Counted> {
    let region = &flow.loops[index];
    let header = region.header;
    let &[entry, latch] = &flow.predecessors[header][..] else { return None };
    let edge = |from: BlockId| Some((from, flow.successors[from].iter().position(|&target| target == header)?));
    let (entry, back) = (edge(entry).filter(|_| !flow.is_in_loop(entry, index))?, edge(latch)?);
    let passed =
        |(block, edge): (BlockId, usize), place: usize| function.blocks[block].exit.edges[edge].arguments[place];

    let mut tests = region
        .blocks
        .iter()
        .rev()
        .filter(|&&block| flow.innermost_loop[block] == Some(index) && flow.dominates(block, latch));
    tests.find_map(|&test| {
        let exit = &function.blocks[test].exit;
        let (ExitKind::Branch(Test { alu: Alu::Sub, condition }), &[Operand::Value(tested), limit]) =
            (exit.kind, &exit.arguments[..])
        else {
            return None;
        };
        let stays = match [0, 1].map(|side| flow.is_exit(test, exit.edges[side].target)) {
            [false, true] => condition,
            [true, false] => condition.negated(),
            _ => return None,
        };
        let parameters = &function.blocks[header].parameters;
        let place =
            (0..parameters.len()).find(|&it| parameters[it] == tested || passed(back, it) == Operand::Value(tested))?;
        let (counter, next) = (parameters[place], passed(back, place).value()?);
        let step = step_of(counter, Operand::Value(next), definitions)?;
        let (size, lag) = (function.sizes[counter], if tested == counter { step } else { 0 });
        let (end, offset) = match (passed(entry, place).number(), limit.number()) {
            (Some(first), Some(_)) => {
                let ends = |next: u16| {
                    crate::word::evaluate(
                        Test::compare(stays),
                        size,
                        &[size.constant(next.wrapping_sub(lag))],
                        &[limit],
                    ) == Some(false)
                };
                (size.constant(first.wrapping_add(rounds(size, first, step, ends)?.wrapping_mul(step))), 0)
            }
            _ if stays == Condition::NotEqual && limit.value().is_none_or(|it| !flow.is_in_loop(homes[it], index)) => {
                (limit, lag)
            }
            _ => return None,
        };
        Some(Counted { header, place, counter, next, step, entry, back, test, tested, end, offset })
    })
}
