//! Lets selects share their tests and their branches.

use rustc_hash::FxHashMap;

use crate::condition::Condition;
use crate::word::{FALSE, Function, Instruction, Op, Operand, Orders, Size, Test, ValueId};

/// How many of a block's tests a select is compared with.
const MOST_TESTS: usize = 8;

/// Gives a select the test of another in its block, if that makes the same choice. A minimum may take either of two
/// equal values, so `min_by_key` can choose its key and its item at once.
pub fn unify(function: &mut Function) {
    let uses = function.use_counts();
    for block in &mut function.blocks {
        let code = &mut block.instructions;
        let tests = code.iter().enumerate().filter(|(_, it)| matches!(it.op, Op::Test(_)));
        let places: FxHashMap<ValueId, usize> = tests.map(|(at, it)| (it.results[0], at)).collect();
        let test_of = |it: &Instruction| places.get(&it.arguments.first()?.value()?).filter(|_| it.op == Op::Select);
        let selects = Vec::from_iter(code.iter().enumerate().filter_map(|(at, it)| Some((at, *test_of(it)?))));
        for (index, &(select, own)) in selects.iter().enumerate() {
            let Ok(pair) = <[Operand; 2]>::try_from(&code[own].arguments[..]) else { continue };
            let passing = |at: usize| match code[at].op {
                Op::Test(test) => Orders::passing(test, &code[at].arguments, pair),
                _ => None,
            };
            let Some(wanted) = passing(own).filter(|_| uses[code[own].results[0]] == 1) else { continue };
            let sides = &code[select].arguments[1..];
            let is_extreme = sides == pair || sides == [pair[1], pair[0]];
            let agree = |a: Orders, b: Orders| a == b || is_extreme && a.or(Orders::EQUAL) == b.or(Orders::EQUAL);
            let mut others = selects[index.saturating_sub(MOST_TESTS / 2)..].iter().take(MOST_TESTS);
            let found = others.find_map(|&(_, other)| {
                let orders = passing(other).filter(|_| other != own)?;
                let is_opposite = agree(wanted, orders.others());
                (is_opposite || agree(wanted, orders)).then_some((other, is_opposite))
            });
            let Some((other, is_opposite)) = found else { continue };
            (code[own].op, code[own].arguments) = (code[other].op, code[other].arguments.clone());
            if is_opposite {
                code[select].arguments.swap(1, 2);
            }
        }
    }
}

/// Turns `a ? (b ? x : y) : y` into `a && b ? x : y`, which need not make the second test.
pub fn flatten(function: &mut Function) {
    let (definitions, uses) = (function.definitions(), function.use_counts());
    let mut selects: FxHashMap<Operand, usize> = FxHashMap::default();
    for instruction in function.instructions().filter(|it| it.op == Op::Select) {
        *selects.entry(instruction.arguments[0]).or_default() += 1;
    }
    // A flag that other selects share would then be tested twice.
    let is_alone = |it: &Instruction| it.op == Op::Select && selects.get(&it.arguments[0]) == Some(&1);
    // The side that holds the inner select, and the side of that one which differs.
    let nested = |outer: &Instruction| {
        [1, 2].into_iter().filter(|_| is_alone(outer)).find_map(|side| {
            let inner = definitions[outer.arguments[side].value().filter(|&it| uses[it] == 1)?].as_ref()?;
            let shared = |at: &usize| is_alone(inner) && inner.arguments[3 - at] == outer.arguments[3 - side];
            Some((side, inner, [1, 2].into_iter().find(shared)?))
        })
    };
    for id in function.blocks.indices() {
        for mut instruction in std::mem::take(&mut function.blocks[id].instructions) {
            if let Some((side, inner, inner_side)) = nested(&instruction) {
                let mut emit = |op, arguments| {
                    let result = function.new_value(Size::Byte);
                    function.blocks[id].instructions.push(Instruction::new(op, arguments, vec![result]));
                    Operand::Value(result)
                };
                let condition = if inner_side == 1 { Condition::NotEqual } else { Condition::Equal };
                let mut both = vec![instruction.arguments[0], FALSE, FALSE];
                both[side] = emit(Op::Test(Test::compare(condition)), vec![inner.arguments[0], FALSE]);
                let shared = instruction.arguments[3 - side];
                instruction.arguments = vec![emit(Op::Select, both), inner.arguments[inner_side], shared];
            }
            function.blocks[id].instructions.push(instruction);
        }
    }
}
