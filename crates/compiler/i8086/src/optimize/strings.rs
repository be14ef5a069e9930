//! Lets a string instruction do the work of a loop that fills words or searches for a byte.
//!
//! The instruction goes before the loop, which then runs only what would have been its last round. So whatever follows
//! gets the same values by the same ways out.

use llvm_text::Goal;

use super::counters::{self, Counted, append};
use crate::condition::Condition;
use crate::flow::{BlockId, Flow, LoopId};
use crate::word::{
    Alu, Bulk, Exit, ExitKind, Function, Instruction, Op, Operand, PerValue, Shift, Size, Test, ValueId,
};

/// A loop that is known to have fewer rounds is quicker than the instruction with its set-up.
const FEWEST_ROUNDS: u16 = 8;

enum Work {
    /// With this word, by the store that has this index.
    Fill(Operand, usize),
    /// For this byte.
    Search(Operand),
}

struct Finder<'a> {
    function: &'a Function,
    flow: &'a Flow,
    definitions: &'a PerValue<Option<Instruction>>,
    homes: &'a PerValue<BlockId>,
}

/// Returns whether it has changed anything.
pub fn replace_loops(function: &mut Function) -> bool {
    if function.goal == Goal::MinimumSize && !function.is_hot {
        return false;
    }
    let (flow, definitions, homes) = (function.flow(), function.definitions(), function.homes());
    let finder = Finder { function, flow: &flow, definitions: &definitions, homes: &homes };
    let found = Vec::from_iter(flow.loops.indices().filter_map(|index| finder.work(index)));
    // One loop's way in may be another's way out, so all are split before any loop changes.
    let befores = Vec::from_iter(found.iter().map(|(it, ..)| function.split_edge(it.entry.0, it.entry.1)));
    for ((counted, terms, work), before) in found.iter().zip(befores) {
        replace(function, before, counted, terms, work);
    }
    !found.is_empty()
}

impl Finder<'_> {
    fn is_invariant(&self, operand: Operand, index: LoopId) -> bool {
        operand.value().is_none_or(|value| !self.flow.is_in_loop(self.homes[value], index))
    }

    /// The loop's counter, what it adds to that for an address, and what it does there.
    fn work(&self, index: LoopId) -> Option<(Counted, Vec<Operand>, Work)> {
        let region = &self.flow.loops[index];
        let header = &self.function.blocks[region.header];
        (region.blocks.len() <= 2 && header.parameters.len() == 1).then_some(())?;
        let counted = counters::find(self.function, self.flow, index, self.definitions, self.homes)?;
        let before = &self.function.blocks[counted.entry.0].exit.edges[counted.entry.1];
        let known = before.arguments[0].number().zip(counted.end.number());
        let length = known.map(|(first, end)| end.wrapping_add(counted.offset).wrapping_sub(first));
        let is_long = length.is_none_or(|bytes| bytes / counted.step.max(1) >= FEWEST_ROUNDS);
        (is_long && counted.test == counted.back.0 && self.function.sizes[counted.counter] == Size::Word)
            .then_some(())?;

        let code = region.blocks.iter().flat_map(|&id| &self.function.blocks[id].instructions);
        let (at, instruction) = header.instructions.iter().enumerate().find(|(_, it)| !it.op.is_pure())?;
        let access = instruction.as_access().filter(|it| it.segment.is_none() && !it.volatile)?;
        (code.filter(|it| !it.op.is_pure()).count() == 1).then_some(())?;
        let (work, operand, size) = match (access.stored, header.exit.kind, &header.exit.arguments[..]) {
            (Some(word), ..) if region.blocks.len() == 1 => (Work::Fill(word, at), word, Size::Word),
            (None, ExitKind::Branch(test), &[a, b]) if region.blocks.len() == 2 => {
                let equal = [Condition::Equal, Condition::NotEqual].iter().position(|&it| test == Test::compare(it))?;
                let loaded = Operand::Value(instruction.results[0]);
                let byte = [(a, b), (b, a)].into_iter().find(|it| it.0 == loaded)?.1;
                self.flow.is_exit(region.header, header.exit.edges[equal].target).then_some(())?;
                (Work::Search(byte), byte, Size::Byte)
            }
            _ => return None,
        };
        (self.is_invariant(operand, index) && self.function.size(operand) == size && counted.step == size.bytes())
            .then_some(())?;
        let mut terms = self.terms(access.address.base, counted.counter, index)?;
        terms.push(access.address.displacement);
        Some((counted, terms, work))
    }

    /// What the loop adds to its counter to make this sum, if none of that changes.
    fn terms(&self, mut sum: Operand, counter: ValueId, index: LoopId) -> Option<Vec<Operand>> {
        let mut terms = Vec::new();
        while sum != Operand::Value(counter) {
            let addition = self.definitions[sum.value()?].as_ref().filter(|it| it.op == Op::Alu(Alu::Add))?;
            let fixed = addition.arguments.iter().position(|&it| self.is_invariant(it, index))?;
            terms.push(addition.arguments[fixed]);
            sum = addition.arguments[1 - fixed];
        }
        Some(terms)
    }
}

fn replace(function: &mut Function, before: BlockId, counted: &Counted, terms: &[Operand], work: &Work) {
    let first = function.blocks[before].exit.edges[0].arguments[0];
    let base = terms.iter().fold(Operand::Word(0), |sum, &term| append(function, before, Alu::Add, sum, term));
    let start = append(function, before, Alu::Add, base, first);
    let end = append(function, before, Alu::Add, counted.end, Operand::Word(counted.offset));
    let bytes = append(function, before, Alu::Sub, end, first);
    let result = function.new_value(Size::Word);
    let code = &mut function.blocks[before].instructions;
    let last = match *work {
        Work::Fill(word, store) => {
            code.push(Instruction::new(Op::Shift(Shift::Right), vec![bytes, Operand::Byte(1)], vec![result]));
            code.push(Instruction::new(
                Op::Bulk(Bulk::Fill(Size::Word)),
                vec![start, word, Operand::Value(result)],
                Vec::new(),
            ));
            function.blocks[counted.header].instructions.remove(store);
            append(function, before, Alu::Sub, end, Operand::Word(counted.step))
        }
        Work::Search(byte) => {
            code.push(Instruction::new(Op::Bulk(Bulk::Search), vec![start, byte, bytes], vec![result]));
            append(function, before, Alu::Sub, Operand::Value(result), base)
        }
    };
    function.blocks[before].exit.edges[0].arguments[0] = last;
    let exit = &mut function.blocks[counted.back.0].exit;
    *exit = Exit { position: exit.position, ..Exit::jump(exit.edges[1 - counted.back.1].clone()) };
}
