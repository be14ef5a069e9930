//! Compares integers in one word, even where one of them may not fit it.
//!
//! A bounds check mostly compares a small index with a length that came from memory. Any length past the word is as
//! good as the largest that fits, so the length is saturated once, where it is made. And an index that has gone just
//! below zero is above every small length in 16 bits, as it is in 32.

use std::collections::BTreeMap;

use llvm_text::{Binary, Cast, Function, Instruction, LocalId, Operation, Predicate, Type, Value, ValueKind};

use super::bounds::Place;
use super::fact::Fact;
use super::function::Facts;
use crate::flow::BlockId;

const MOST_WORD: u64 = 0xFFFF;

/// How the side of a comparison that may not fit a word is made to.
#[derive(Clone, Copy)]
pub enum Plan {
    Truncate,
    /// The side, and its local.
    Saturate(usize, LocalId),
}

/// `None` if the comparison is to keep both words, or has nothing to gain.
pub fn plan(facts: &Facts, operation: &Operation, block: BlockId) -> Option<Plan> {
    use Predicate::*;
    let Operation::Compare(Eq | Ne | Ult | Ule | Ugt | Uge, left, right) = operation else { return None };
    let high = |value: &Value| match facts.at(value, Place { block, towards: None }) {
        Fact::Range(range) if value.ty == Type::Int(32) => Some(range.high),
        _ => None,
    };
    let (side, wide, limit) = match (high(left)?, high(right)?) {
        (high, limit) if high > MOST_WORD && limit < MOST_WORD => (0, left, limit),
        (limit, high) if high > MOST_WORD && limit < MOST_WORD => (1, right, limit),
        _ => return None,
    };
    if let Some(Operation::Binary(Binary::Add, small, step)) = facts.defining(wide)
        && let Some(less) = step.as_u64().map(|step| (1 << 32) - step)
        && high(small)? <= MOST_WORD
        && limit + less <= MOST_WORD
    {
        return Some(Plan::Truncate);
    }
    match wide.kind {
        ValueKind::Local(local) if !facts.of_local(local).is_narrow() => Some(Plan::Saturate(side, local)),
        _ => None,
    }
}

/// The locals that are worth saturating, each with the new local that is to hold the result.
pub fn saturated_locals(facts: &Facts) -> BTreeMap<LocalId, LocalId> {
    let mut gains: BTreeMap<LocalId, usize> = BTreeMap::new();
    for &block in &facts.flow.order {
        for instruction in &facts.function.blocks[block.index()].instructions {
            if let Some(Plan::Saturate(_, local)) = plan(facts, &instruction.operation, block) {
                let runs_oftener = facts.flow.loop_depth(block) > facts.flow.loop_depth(facts.home(local));
                *gains.entry(local).or_default() += if runs_oftener { 3 } else { 1 };
            }
        }
    }
    let chosen = gains.into_iter().filter(|&(_, gain)| gain >= 3).map(|(local, _)| local);
    chosen.zip(facts.function.local_count..).collect()
}

/// Adds the instructions that give the new locals their values.
pub fn add_saturations(function: &mut Function, facts: &Facts, saturated: &BTreeMap<LocalId, LocalId>) {
    let expression = |ty, operation: Operation| Value { ty, kind: ValueKind::Expression(operation.into()) };
    let most = |ty| Value { ty, kind: ValueKind::Bits(vec![u16::MAX]) };
    for (&local, &result) in saturated {
        let wide = Value { ty: Type::Int(32), kind: ValueKind::Local(local) };
        let operation = Operation::Select {
            condition: expression(Type::Int(1), Operation::Compare(Predicate::Ugt, wide.clone(), most(Type::Int(32)))),
            if_true: most(Type::Int(16)),
            if_false: expression(Type::Int(16), Operation::Cast(Cast::Resize, wide, Type::Int(16))),
        };
        let code = &mut function.blocks[facts.home(local).index()].instructions;
        let precedes = |it: &Instruction| it.result == Some(local) || matches!(it.operation, Operation::Phi(..));
        let at = code.iter().rposition(precedes).map_or(0, |last| last + 1);
        code.insert(at, Instruction { result: Some(result), operation, position: Default::default() });
    }
    function.local_count += saturated.len();
}

/// Whether it is one of those instructions, which have no source line. LLVM never compares inside an expression.
pub fn is_added(instruction: &Instruction) -> bool {
    let Operation::Select { condition, .. } = &instruction.operation else { return false };
    matches!(&condition.kind, ValueKind::Expression(test) if matches!(**test, Operation::Compare(..)))
}
