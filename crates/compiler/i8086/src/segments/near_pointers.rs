//! Finds the function pointers that can stay near in a program with several segments.
//!
//! A call through a pointer and every function that it can reach must agree on what the pointer is. So calls and
//! functions fall into classes, and a class stays near if all of it is in one segment.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, crossing};
use crate::machine::{Functions, Instruction};
use crate::symbols::SymbolId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Member {
    /// A function whose address is taken.
    Pointee(SymbolId),
    /// A function's calls through pointers that pass this many words.
    Calls(SymbolId, usize),
}

pub fn find(functions: &Functions, pointees: &BTreeSet<SymbolId>, context: &Context) -> FxHashSet<Member> {
    let words = |pointee: &SymbolId| context.conventions.get(pointee).map(|convention| convention.parameters.len());
    if context.wanted.forced_size == Some(0) || pointees.iter().any(|pointee| words(pointee).is_none()) {
        return FxHashSet::default();
    }
    let calls = functions.iter().flat_map(|(&caller, function)| {
        function.instructions().filter_map(Instruction::words_through_pointer).map(move |it| Member::Calls(caller, it))
    });
    let members = Vec::from_iter(pointees.iter().copied().map(Member::Pointee).chain(BTreeSet::from_iter(calls)));

    let mut classes = UnionFind::<usize>::new(members.len());
    // Pointers that may be compared must be of one kind, or two functions could seem to be the same.
    let mut first_escaped = FxHashMap::default();
    for (at, member) in members.iter().enumerate() {
        match *member {
            Member::Pointee(pointee) if context.pointer_calls.has_escaped(pointee) => {
                classes.union(at, *first_escaped.entry(words(&pointee)).or_insert(at));
            }
            Member::Pointee(_) => {}
            Member::Calls(caller, passed) => {
                for (other, pointee) in pointees.iter().enumerate().filter(|(_, it)| words(it) == Some(passed)) {
                    if context.pointer_calls.likelihood(caller, passed, *pointee).is_some() {
                        classes.union(at, other);
                    }
                }
            }
        }
    }

    let segment = |at: usize| match members[at] {
        Member::Calls(caller, _) if crossing::is_copied(caller, functions, context) => None,
        Member::Pointee(symbol) | Member::Calls(symbol, _) => Some(&functions[&symbol].segment),
    };
    let strays = (0..members.len()).filter(|&at| segment(at).is_none() || segment(at) != segment(classes.find(at)));
    let far: FxHashSet<usize> = strays.map(|at| classes.find(at)).collect();
    (0..members.len()).filter(|&at| !far.contains(&classes.find(at))).map(|at| members[at]).collect()
}
