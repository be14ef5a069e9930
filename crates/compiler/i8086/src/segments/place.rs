//! Puts each function that was given no segment with the code that uses it.
//!
//! What the program can reach without entering a named segment is in the main one. What only one named segment leads
//! to is in that segment, and what several do is in one more, so that none of them loads another.

use std::collections::BTreeMap;

use platform::Segments;
use rustc_hash::FxHashMap;

use super::Context;
use crate::machine::{CodeSegment, Functions};
use crate::object_file::Item;
use crate::references::References;
use crate::symbols::{SymbolId, Symbols};

const COMMON: &str = "_COMMON";

pub fn with_users(functions: &mut Functions, statics: &[Item], symbols: &Symbols, context: &Context) {
    let main = CodeSegment::default();
    let is_asked_for_main = |&symbol: &SymbolId| {
        context.wanted.functions.get(symbols.name(symbol)).is_some_and(|segment| segment == main.name())
    };
    let asked_for_main = Vec::from_iter(functions.keys().copied().filter(is_asked_for_main));
    let mut members: BTreeMap<CodeSegment, Vec<SymbolId>> = BTreeMap::new();
    for (&symbol, function) in functions.iter().filter(|(_, function)| function.segment != main) {
        members.entry(function.segment.clone()).or_default().push(symbol);
    }
    let is_placed = |symbol| functions.get(&symbol).is_some_and(|function| function.segment != main);
    let references = References::of(functions, statics);
    let mut homes: FxHashMap<SymbolId, CodeSegment> = FxHashMap::default();
    for (segment, roots) in &members {
        for symbol in references.reach(roots, is_placed) {
            homes.entry(symbol).and_modify(|home| *home = CodeSegment::named(COMMON)).or_insert(segment.clone());
        }
    }
    let entries = context.roots.iter().copied().chain(context.traps.map(|(_, far_trap)| far_trap));
    let entries = entries.chain(asked_for_main);
    for symbol in references.reach(&Vec::from_iter(entries.filter(|&root| !is_placed(root))), is_placed) {
        homes.remove(&symbol);
    }
    for (symbol, function) in functions {
        function.segment = homes.remove(symbol).unwrap_or_default();
    }
}

/// Of programs that are built together, each gets segments of its own for the code that no other reaches.
pub fn in_programs(functions: &mut Functions, statics: &[Item], context: &Context) {
    if context.starts.len() < 2 {
        return;
    }
    let references = References::of(functions, statics);
    let common = context.roots.iter().copied().filter(|root| !context.starts.contains(root));
    let common = Vec::from_iter(common.chain(context.traps.map(|(_, far_trap)| far_trap)));
    let mut owners: FxHashMap<SymbolId, Option<usize>> = FxHashMap::default();
    for (program, &start) in context.starts.iter().enumerate() {
        for symbol in references.reach(&[&common[..], &[start]].concat(), |_| false) {
            owners.entry(symbol).and_modify(|owner| *owner = None).or_insert(Some(program));
        }
    }
    for (symbol, function) in functions {
        if let Some(&Some(program)) = owners.get(symbol) {
            function.segment = CodeSegment::named(&Segments::of_program(program, function.segment.name()));
        }
    }
}
