//! Decides the comparisons that the facts leave only one answer to. Most are bounds checks.
//!
//! LLVM has done this already, but it knows nothing of what a table holds, and forgets a range that goes round a loop.

use llvm_text::{Definition, Module, Operation, Type, Value, ValueKind};

use super::bounds::{Place, negated};
use super::fact::Fact;
use super::function::Facts;
use super::interfaces::Interfaces;
use crate::flow::BlockId;

/// For a module with near pointers.
pub fn decide_comparisons(module: &mut Module) {
    let mut interfaces = Interfaces::find(module);
    interfaces.open_calls_through_pointers();
    let functions = super::program::analyse(module, None, &mut interfaces);
    let answers = Vec::from_iter(functions.iter().map(|facts| facts.as_ref().map_or(Vec::new(), answers)));
    for (symbol, answers) in module.symbols.iter_mut().zip(answers) {
        let Definition::Function(function) = &mut symbol.definition else { continue };
        for (block, at, holds) in answers {
            let answer = Value { ty: Type::Int(1), kind: ValueKind::Bits(vec![holds.into()]) };
            function.blocks[block.index()].instructions[at].operation = Operation::Freeze(answer);
        }
    }
}

/// The block and the index of each comparison that is decided, and whether it holds.
fn answers(facts: &Facts) -> Vec<(BlockId, usize, bool)> {
    let mut answers = Vec::new();
    for &block in &facts.flow.order {
        for (at, instruction) in facts.function.blocks[block.index()].instructions.iter().enumerate() {
            let Operation::Compare(predicate, left, right) = &instruction.operation else { continue };
            let [a, b] = [left, right].map(|value| facts.at(value, Place { block, towards: None }));
            if let (Fact::Range(a), Fact::Range(b), &Type::Int(bits)) = (a, b, &left.ty) {
                let [may_hold, may_fail] =
                    [*predicate, negated(*predicate)].map(|it| a.satisfying(it, b, bits).is_some());
                answers.extend((may_hold != may_fail).then_some((block, at, may_hold)));
            }
        }
    }
    answers
}
