//! Guesses the functions in which a program that is built for size spends its time.
//!
//! A loop that calls the system spends its time there. So only a loop that never does heats what it calls, and so does
//! recursion. A function is as hot as its hottest call, and that is as hot as its caller and the loops around it.

use llvm_text::{Callee, Definition, Function, Goal, Module, Operation, SymbolId};

use super::callee;
use crate::flow::{BlockId, Flow};
use crate::legalize::flow_of;

/// At `z`, a function of more instructions needs two loops around it to count as hot. A few more calls in it are a
/// small share of its time.
const SMALL_FUNCTION: usize = 32;

/// A call that is not on the way to a panic. Its callee is `None` if it goes through a pointer.
type Call = (BlockId, Option<SymbolId>);

fn calls(function: &Function, flow: &Flow) -> Vec<Call> {
    let returns = |id: BlockId| {
        matches!(function.blocks[id.index()].instructions.last().map(|it| &it.operation), Some(Operation::Return(_)))
    };
    let cold = flow.cold_blocks(|id| !returns(id));
    let mut calls = Vec::new();
    for &id in flow.order.iter().filter(|&&id| !cold[id]) {
        let operations = function.blocks[id.index()].instructions.iter().map(|it| &it.operation);
        let own = operations.filter(|it| matches!(it, Operation::Call { callee: Callee::Value(_), .. }));
        calls.extend(own.map(|call| (id, callee(call))));
    }
    calls
}

fn is_system(name: &str) -> bool {
    name.starts_with("i8086.interrupt.") || name.starts_with(|first: char| first.is_ascii_uppercase())
}

pub fn mark(module: &mut Module, callees_first: &[Vec<SymbolId>]) {
    let flows = Vec::from_iter(module.symbols.iter().map(|symbol| symbol.function().map(flow_of)));
    let own_calls = |id: SymbolId| Some(calls(module.symbols[id].function()?, flows[id].as_ref()?));
    let calls = Vec::from_iter((0..flows.len()).map(|id| own_calls(id).unwrap_or_default()));

    let mut waits = Vec::from_iter(module.symbols.iter().map(|it| it.function().is_none() && is_system(&it.name)));
    for cycle in callees_first {
        let mut made = cycle.iter().flat_map(|member| &calls[*member]);
        if made.any(|&(_, callee)| callee.is_none_or(|callee| waits[callee])) {
            cycle.iter().for_each(|member| waits[*member] = true);
        }
    }

    let mut heat = vec![0; calls.len()];
    for cycle in callees_first.iter().rev() {
        let recurses =
            calls[cycle[0]].iter().any(|(_, callee)| callee.is_some_and(|it| cycle.contains(&it))) && !waits[cycle[0]];
        let own = cycle.iter().map(|member| heat[*member]).max().unwrap_or(0) + usize::from(recurses);
        for &caller in cycle {
            heat[caller] = own;
            let Some(flow) = &flows[caller] else { continue };
            let waiting = calls[caller].iter().filter(|(_, callee)| callee.is_none_or(|callee| waits[callee]));
            let slow_loops = Vec::from_iter(waiting.flat_map(|&(id, _)| flow.loops_around(id)));
            for (id, callee) in calls[caller].iter().filter_map(|&(id, callee)| Some((id, callee?))) {
                let loops = flow.loops_around(id).filter(|it| !slow_loops.contains(it)).count();
                heat[callee] = heat[callee].max(own + loops);
            }
        }
    }
    for (symbol, heat) in module.symbols.iter_mut().zip(heat) {
        if let Definition::Function(function) = &mut symbol.definition {
            let is_large = function.goal == Goal::MinimumSize && function.operations().count() > SMALL_FUNCTION;
            function.is_hot |= heat > usize::from(is_large);
        }
    }
}
