//! Chooses the functions that check the stack on entry, and adds their checks.
//!
//! A check covers its function and everything below it, down to the next checks. So it is enough to check what the
//! system calls back, and one function of every cycle of calls.

use petgraph::graph::NodeIndex;
use petgraph::visit::{DfsPostOrder, EdgeRef};
use platform::StackCheck;
use rustc_hash::{FxHashMap, FxHashSet};

use super::CallGraph;
use crate::condition::Condition;
use crate::flow::BlockId;
use crate::machine::{
    AX, Arithmetic, Block, Constant, Exit, Function, Functions, Instruction, Memory, Opcode, Operand, SP,
};
use crate::symbols::SymbolId;
use crate::word::{Base, Size};

pub const CHECK_BYTES: usize = 9;
/// A callee that needs more has a check of its own, so that no program is stopped for a deep path that it is not on.
const MOST_COVERED: u32 = 768;

/// The lowest address that the stack may reach.
#[derive(Clone, Copy)]
pub enum Limit {
    Symbol(SymbolId),
    /// The word at this place of the data segment holds it.
    StoredAt(Constant),
}

impl Limit {
    /// Sets the carry if SP is less than `room` above it.
    fn compare(self, room: u16) -> Vec<Instruction> {
        let of = |kind, operands: [Operand; 2]| Instruction::word(Opcode::Arithmetic(kind), &operands);
        match self {
            Limit::Symbol(symbol) => {
                let limit = Constant { base: Some(Base::Symbol(symbol)), offset: room };
                vec![of(Arithmetic::Cmp, [SP.into(), Operand::Immediate(limit)])]
            }
            Limit::StoredAt(displacement) => vec![
                Instruction::word(Opcode::Push, &[AX.into()]),
                Instruction::mov(Size::Word, AX, Memory { displacement, ..Memory::default() }),
                of(Arithmetic::Add, [AX.into(), Operand::number(room)]),
                of(Arithmetic::Cmp, [SP.into(), AX.into()]),
                Instruction::word(Opcode::Pop, &[AX.into()]),
            ],
        }
    }
}

/// `start` and `callbacks` are the stubs through which the system enters. A check that fails calls `overflow`.
pub fn add_checks(
    functions: &mut Functions,
    calls: &mut CallGraph,
    (start, callbacks): (&[SymbolId], &[SymbolId]),
    (check, limit, overflow): (&StackCheck, Limit, SymbolId),
) {
    let graph = &calls.graph;
    let (start, callbacks) = (calls.nodes(start), calls.nodes(callbacks));
    let order = callees_first(calls, [&start[..], &callbacks].concat());

    // A stub has not set DS yet, so the check is in the function that it calls.
    let mut checked: FxHashSet<NodeIndex> = callbacks.iter().flat_map(|&stub| graph.neighbors(stub)).collect();
    let mut finished = FxHashSet::default();
    for &node in &order {
        if !checked.contains(&node) {
            checked.extend(graph.neighbors(node).filter(|callee| !finished.contains(callee)));
        }
        finished.insert(node);
    }
    let unbounded = FxHashSet::from_iter(callees_first(calls, checked.iter().copied().collect()));
    let mut needs = cover(calls, &order, &mut checked, |node| unbounded.contains(&node));

    let size = check.size.map(u32::from);
    let overflows = |needs: &FxHashMap<NodeIndex, u32>| {
        start.iter().any(|stub| size.is_some_and(|size| needs[stub] + check.reserve > size))
    };
    if overflows(&needs) {
        needs = cover(calls, &order, &mut checked, |node| !start.contains(&node));
    }
    if overflows(&needs) {
        checked.extend(start.iter().flat_map(|&stub| graph.neighbors(stub)));
    }
    let most = size.filter(|_| !check.may_grow).unwrap_or(0x8000);
    for node in checked {
        // More than the whole stack fails just as well, and cannot wrap around the segment.
        let room = (needs[&node] + check.reserve).min(most) as u16;
        calls.graph[node].deepest = needs[&node];
        let function = functions.get_mut(&calls.graph[node].symbol).expect("the graph was made from these");
        add_check(function, limit.compare(room), overflow);
    }
}

/// What the roots lead to. A function comes after its callees, except for those that lead back to it.
fn callees_first(calls: &CallGraph, roots: Vec<NodeIndex>) -> Vec<NodeIndex> {
    let (mut search, mut order) = (DfsPostOrder::empty(&calls.graph), Vec::new());
    for root in roots {
        search.move_to(root);
        order.extend(std::iter::from_fn(|| search.next(&calls.graph)));
    }
    order
}

/// The stack that each function needs down to the next checks. Adds a check where that is much, if it `may_check`.
fn cover(
    calls: &CallGraph,
    order: &[NodeIndex],
    checked: &mut FxHashSet<NodeIndex>,
    may_check: impl Fn(NodeIndex) -> bool,
) -> FxHashMap<NodeIndex, u32> {
    let mut needs = FxHashMap::default();
    let (heads, others): (Vec<NodeIndex>, Vec<NodeIndex>) = order.iter().partition(|node| checked.contains(node));
    for node in others.into_iter().chain(heads) {
        let below = |callee| if checked.contains(&callee) { 0 } else { needs[&callee] };
        let through_calls = calls.graph.edges(node).map(|call| call.weight().depth + below(call.target()));
        let need = through_calls.fold(calls.graph[node].deepest, u32::max);
        needs.insert(node, need);
        checked.extend((need > MOST_COVERED && may_check(node)).then_some(node));
    }
    needs
}

fn add_check(function: &mut Function, compare: Vec<Instruction>, overflow: SymbolId) {
    function.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()).for_each(|target| *target += 2);
    let check = Block { instructions: compare, exit: Exit::Branch(Condition::Below, [1, 2].map(BlockId::new)) };
    let fail = Block { instructions: vec![Instruction::plain_call(overflow)], exit: Exit::End };
    function.blocks.splice(..BlockId::ENTRY, [check, fail]);
}
