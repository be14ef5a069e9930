//! The verifier of the word form.

use index_vec::index_vec;

use super::{Place, Rule, Violation, checked_flow, require};
use crate::Pass;
use crate::condition::Condition::{Above, BelowOrEqual, Equal, Greater, LessOrEqual, NotEqual};
use crate::convention::RESULTS;
use crate::flow::{BlockId, Flow};
use crate::word::Size::{Byte, Word};
use crate::word::{
    Alu, Base, Bulk, Exit, ExitKind, Function, Instruction, Op, Operand, PerValue, Shift, Size, Target, Test, ZERO,
};

/// A block, and how many of its instructions have run.
type Point = (BlockId, usize);

struct Verifier<'a> {
    function: &'a Function,
    after: Pass,
    flow: Flow,
    /// From where on each value exists.
    definitions: PerValue<Option<Point>>,
    /// What the first return gives.
    result: Option<Vec<Size>>,
}

/// `after` is the last pass that has run.
pub fn word(function: &Function, after: Pass) -> Result<(), Violation> {
    let successors = function.blocks.iter().map(|block| block.exit.edges.iter().map(|edge| edge.target).collect());
    let flow = checked_flow(successors.collect(), after >= Pass::Simplify)?;
    let mut verifier = Verifier { function, after, definitions: find_definitions(function)?, flow, result: None };
    for id in verifier.flow.order.clone() {
        let block = &function.blocks[id];
        for (at, instruction) in block.instructions.iter().enumerate() {
            let outcome = verifier.instruction(instruction, (id, at));
            outcome.map_err(|rule| Violation::new(rule, id, Place::WordInstruction(function.clone(), at)))?;
        }
        let outcome = verifier.exit(&block.exit, (id, block.instructions.len()));
        outcome.map_err(|rule| Violation::new(rule, id, Place::WordExit(function.clone())))?;
    }
    Ok(())
}

fn find_definitions(function: &Function) -> Result<PerValue<Option<Point>>, Violation> {
    let mut definitions: PerValue<Option<Point>> = index_vec![None; function.sizes.len()];
    for (id, block) in function.blocks.iter_enumerated() {
        let groups = [&block.parameters].into_iter().chain(block.instructions.iter().map(|it| &it.results));
        for (done, values) in groups.enumerate() {
            if !values
                .iter()
                .all(|&value| definitions.get_mut(value).is_some_and(|it| it.replace((id, done)).is_none()))
            {
                let place = done.checked_sub(1).map_or(Place::Block, |at| Place::WordInstruction(function.clone(), at));
                return Err(Violation::new(Rule::OneDefinition, id, place));
            }
        }
    }
    Ok(definitions)
}

impl Verifier<'_> {
    /// Checks that the operands exist at this point.
    fn sizes(&self, operands: &[Operand], (block, done): Point) -> Result<Vec<Size>, Rule> {
        let size = |&operand: &Operand| {
            match operand {
                Operand::Value(value) => {
                    let (home, from) = self.definitions.get(value).copied().flatten().ok_or(Rule::Dominance)?;
                    require(
                        if home == block { from <= done } else { self.flow.dominates(home, block) },
                        Rule::Dominance,
                    )?;
                }
                Operand::Address(base, _) => {
                    require(matches!(base, Base::Symbol(_) | Base::Locals | Base::Scratch), Rule::WordBases)?;
                }
                _ => {}
            }
            Ok(self.function.size(operand))
        };
        operands.iter().map(size).collect()
    }

    fn instruction(&self, instruction: &Instruction, point: Point) -> Result<(), Rule> {
        let arguments = self.sizes(&instruction.arguments, point)?;
        let results: Vec<Size> = instruction.results.iter().map(|&result| self.function.sizes[result]).collect();
        require(has_signature(instruction, &arguments, &results), Rule::Signature)?;
        match instruction.op {
            Op::Test(test) => check_wide_test(test, &arguments)?,
            Op::Select => require(self.after < Pass::Selects, Rule::NoSelects)?,
            _ => {}
        }
        let Some(address) = instruction.as_access().map(|access| access.address) else { return Ok(()) };
        let may_have_index = match address.displacement {
            Operand::Word(_) => true,
            Operand::Address(base, _) => !base.is_in_frame(),
            _ => return Err(Rule::AddressParts),
        };
        require(address.index == ZERO || may_have_index && self.after >= Pass::Addressing, Rule::AddressParts)
    }

    fn exit(&mut self, exit: &Exit, point: Point) -> Result<(), Rule> {
        let arguments = self.sizes(&exit.arguments, point)?;
        let has_shape = match (exit.kind, &arguments[..], exit.edges.len()) {
            (ExitKind::Branch(_), arguments, 2) => are_two_numbers(arguments),
            (ExitKind::Jump, [], 1) | (ExitKind::Table, [Word], 1..) | (ExitKind::Return, _, 0) => true,
            (ExitKind::Trap | ExitKind::Unreachable, [], 0) => true,
            _ => false,
        };
        require(has_shape, Rule::ExitShape)?;
        match exit.kind {
            ExitKind::Branch(test) => check_wide_test(test, &arguments)?,
            ExitKind::Return => {
                let first = self.result.get_or_insert_with(|| arguments.clone());
                require(arguments == *first && arguments.len() <= RESULTS.len(), Rule::Returns)?;
            }
            _ => {}
        }
        for edge in &exit.edges {
            let parameters = self.function.blocks[edge.target].parameters.iter().map(|&it| self.function.sizes[it]);
            require(parameters.eq(self.sizes(&edge.arguments, point)?), Rule::EdgeArguments)?;
            let may_pass = exit.kind == ExitKind::Jump || self.after < Pass::Sink;
            require(may_pass || edge.arguments.is_empty(), Rule::SplitEdges)?;
        }
        Ok(())
    }
}

fn are_words(sizes: &[Size]) -> bool {
    sizes.iter().all(|&size| size == Word)
}

/// One byte, or any number of words.
fn is_number(sizes: &[Size]) -> bool {
    sizes == [Byte] || !sizes.is_empty() && are_words(sizes)
}

fn are_two_numbers(sizes: &[Size]) -> bool {
    let (left, right) = sizes.split_at(sizes.len() / 2);
    left == right && is_number(left)
}

fn check_wide_test(test: Test, arguments: &[Size]) -> Result<(), Rule> {
    let asks_for_zero = matches!(test.condition, Equal | NotEqual | BelowOrEqual | Above | LessOrEqual | Greater);
    require(arguments.len() == 2 || !test.alu.is_bitwise() && !asks_for_zero, Rule::WideTest)
}

fn has_signature(instruction: &Instruction, arguments: &[Size], results: &[Size]) -> bool {
    match (instruction.op, arguments, results) {
        (Op::Alu(alu), ..) => {
            let carries = matches!(alu, Alu::Add | Alu::Sub);
            is_number(results) && arguments == [results, results].concat() && (carries || results.len() == 1)
        }
        (Op::Shift(shift), [shifted @ .., Byte], _) if shifted == results && is_number(results) => {
            let count = instruction.arguments[shifted.len()];
            let rotates = matches!(shift, Shift::RotateLeft | Shift::RotateRight);
            // A loop shifts at most two words.
            results.len() == 1 || !rotates && (results.len() == 2 || count.number().is_some())
        }
        (Op::AluOnHalf(..), [Word, Byte], [Word])
        | (Op::Multiply { .. }, [Byte, Byte], [Word])
        | (Op::Multiply { .. }, [Word, Word], [Word] | [Word, Word])
        | (Op::Divide { .. }, [Word, Byte], [Byte, Byte])
        | (Op::Divide { .. }, [Word, Word, Word], [Word, Word])
        | (Op::Half(_), [Word], [Byte])
        | (Op::Pack, [Byte, Byte], [Word])
        | (Op::SignExtend, [Byte], [Word])
        | (Op::Select, [Byte, Byte, Byte], [Byte])
        | (Op::Select, [Byte, Word, Word], [Word])
        | (Op::CodeSegment | Op::DataSegment | Op::DisableInterrupts, [], [Word])
        | (Op::RestoreInterrupts, [Word], [])
        | (Op::Bulk(Bulk::Copy(_) | Bulk::CopyPairs | Bulk::CopyDown | Bulk::FillPairs), [Word, Word, Word], [])
        | (Op::Bulk(Bulk::Search), [Word, Byte, Word], [Word])
        | (Op::Bulk(Bulk::Compare), [Word, Word, Word], [Word])
        | (Op::Bulk(Bulk::CopyFar | Bulk::CopyFarPairs | Bulk::CopyFarDown), [Word, Word, Word, Word, Word], [])
        | (Op::Bulk(Bulk::CopyRows | Bulk::FillRows), [Word, Word, Word, Word, Word, Word], [])
        | (Op::Bulk(Bulk::MaskColumn), [Word, Byte, Word, Word, Word, Word], [])
        | (Op::Bulk(Bulk::FillFar), [Word, Word, Word, Word], [])
        | (Op::Bulk(Bulk::CompareFar), [Word, Word, Word, Word, Word], [Word])
        | (Op::Barrier, [], []) => true,
        (Op::Bulk(Bulk::Fill(size)), &[Word, value, Word], []) => value == size,
        (Op::Test(_), _, [Byte]) => are_two_numbers(arguments),
        (Op::Load(access), [Word, Word, Word, segment @ ..], [_])
        | (Op::Store(access), [Word, Word, Word, _, segment @ ..], []) => {
            are_words(segment) && segment.len() == usize::from(access.far)
        }
        (Op::Call(target), ..) if results.len() <= RESULTS.len() => match target {
            Target::Near(_) | Target::Pure(_) => true,
            Target::Import(_) => are_words(arguments),
            Target::Indirect => arguments.last() == Some(&Word),
        },
        _ => false,
    }
}
