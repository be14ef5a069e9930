//! Joins pairs of operations that one instruction can do. The algebraic rules do not see through the results, so
//! this runs after them.

use crate::condition::Condition;
use crate::word::{Alu, ExitKind, FALSE, Function, Half, Instruction, Op, Operand, Shift, Test, ZERO};

pub fn run(function: &mut Function) {
    let (definitions, uses, homes) = (function.definitions(), function.use_counts(), function.homes());
    let addresses = super::addressing::Uses::find(function, &function.flow());
    for (id, block) in function.blocks.iter_mut_enumerated() {
        let only_source = |operand: Operand| {
            operand
                .value()
                .filter(|&value| uses[value] == 1 && homes[value] == id)
                .and_then(|it| definitions[it].as_ref())
        };
        for instruction in &mut block.instructions {
            match (&mut instruction.op, &instruction.arguments[..]) {
                (Op::Test(test), _) => test_bits(test, &mut instruction.arguments, only_source),
                // A sum that is an address does better whole.
                (&mut Op::Alu(alu), &[a, b]) if !addresses.only_addresses(instruction.results[0], 0) => {
                    let orders = [(a, b), (b, a)].into_iter().take(if alu == Alu::Sub { 1 } else { 2 });
                    let mut halves = orders
                        .filter_map(|(word, other)| Some((word, one_half(alu, only_source(other)?, only_source)?)));
                    if let Some((word @ Operand::Value(_), (half, byte))) = halves.next() {
                        (instruction.op, instruction.arguments) = (Op::AluOnHalf(alu, half), vec![word, byte]);
                    }
                }
                _ => {}
            }
        }
        if let ExitKind::Branch(test) = &mut block.exit.kind {
            test_bits(test, &mut block.exit.arguments, only_source);
            test_shifted_value(test, &mut block.exit.arguments, &block.instructions);
        }
    }
}

/// The half and the byte, if applying the instruction's result does nothing to the other half of a word but carry.
fn one_half<'a>(
    alu: Alu,
    source: &Instruction,
    only_source: impl Fn(Operand) -> Option<&'a Instruction>,
) -> Option<(Half, Operand)> {
    // Adding the carry pays only if it spares loading the byte.
    let is_load = |byte: Operand| only_source(byte).is_some_and(|it| matches!(it.op, Op::Load(_)));
    match (source.op, &source.arguments[..], alu) {
        (Op::Pack, &[low, FALSE], Alu::Or | Alu::Xor) => Some((Half::Low, low)),
        (Op::Pack, &[low, FALSE], Alu::Add | Alu::Sub) if is_load(low) => Some((Half::Low, low)),
        (Op::Pack, &[FALSE, high], Alu::Or | Alu::Xor | Alu::Add | Alu::Sub) => Some((Half::High, high)),
        _ => None,
    }
}

/// LLVM turns `x >> n == 0` into a test of `x`, which keeps `x` alive beside the shifted value.
fn test_shifted_value(test: &mut Test, arguments: &mut Vec<Operand>, block: &[Instruction]) {
    let (&[tested, bound], Alu::Sub) = (&arguments[..], test.alu) else { return };
    let (condition, lowest) = match (test.condition, bound.number()) {
        (Condition::Below, Some(bound)) => (Condition::Equal, bound),
        (Condition::AboveOrEqual, Some(bound)) => (Condition::NotEqual, bound),
        (Condition::BelowOrEqual, Some(bound)) => (Condition::Equal, bound.wrapping_add(1)),
        (Condition::Above, Some(bound)) => (Condition::NotEqual, bound.wrapping_add(1)),
        _ => return,
    };
    let ending = [tested, Operand::Byte(lowest.trailing_zeros() as u8)];
    let shift = block.iter().find(|it| it.op == Op::Shift(Shift::Right) && it.arguments.ends_with(&ending));
    if let Some(&top) = shift.and_then(|shift| shift.results.last()).filter(|_| lowest.is_power_of_two()) {
        let zero = if matches!(bound, Operand::Byte(_)) { FALSE } else { ZERO };
        (test.condition, *arguments) = (condition, vec![Operand::Value(top), zero]);
    }
}

/// `a & b == 0` is one `test`.
fn test_bits<'a>(
    test: &mut Test,
    arguments: &mut Vec<Operand>,
    only_source: impl Fn(Operand) -> Option<&'a Instruction>,
) {
    if let [tested, zero] = arguments[..]
        && test.alu == Alu::Sub
        && test.condition.reads_only_result()
        && zero.is_zero()
        && let Some(Instruction { op: Op::Alu(Alu::And), arguments: pair, .. }) = only_source(tested)
    {
        test.alu = Alu::And;
        arguments.clone_from(pair);
    }
}
