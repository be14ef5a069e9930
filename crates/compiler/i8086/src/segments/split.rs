//! Cuts a segment into several, so that the calls that run most stay near.
//!
//! As in Pettis and Hansen's ordering of procedures, the heaviest edge of the call graph joins its two clusters first.
//! The clusters are then packed in the order in which the program's start leads to them.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Context, crossing};
use crate::machine::{CodeSegment, Functions};
use crate::object_file::Item;
use crate::references::References;
use crate::symbols::SymbolId;

/// A function that is larger than `capacity` has a segment to itself.
pub fn split(functions: &mut Functions, statics: &[Item], segment: &CodeSegment, capacity: usize, context: &Context) {
    let reached = References::of(functions, statics).reach(context.roots, |_| false);
    let (mut members, mut numbers) = (Vec::new(), FxHashMap::default());
    for symbol in reached.into_iter().chain(functions.keys().copied()) {
        if functions.get(&symbol).is_some_and(|function| function.segment == *segment) {
            numbers.entry(symbol).or_insert_with(|| {
                members.push(symbol);
                members.len() - 1
            });
        }
    }

    let mut sizes: Vec<usize> = members.iter().map(|&it| crossing::most_room(it, functions, context)).collect();
    let mut clusters = UnionFind::<usize>::new(members.len());
    for (caller, callee) in heaviest_first(functions, &members, &numbers, context) {
        let (one, other) = (clusters.find_mut(caller), clusters.find_mut(callee));
        let size = sizes[one] + sizes[other];
        if size <= capacity && clusters.union(one, other) {
            sizes[clusters.find_mut(one)] = size;
        }
    }

    let (mut parts, mut count, mut used) = (FxHashMap::default(), 1, 0);
    for (number, symbol) in members.iter().enumerate() {
        let cluster = clusters.find_mut(number);
        let part = parts.entry(cluster).or_insert_with(|| {
            if used > 0 && used + sizes[cluster] > capacity {
                (count, used) = (count + 1, 0);
            }
            used += sizes[cluster];
            segment.part(count)
        });
        functions.get_mut(symbol).expect("members are functions").segment = part.clone();
    }
}

/// The pairs of members of which the first calls the second, by how often that is guessed to happen.
fn heaviest_first(
    functions: &Functions,
    members: &[SymbolId],
    numbers: &FxHashMap<SymbolId, usize>,
    context: &Context,
) -> Vec<(usize, usize)> {
    let mut weights: BTreeMap<(usize, usize), f32> = BTreeMap::new();
    for (caller, function) in members.iter().map(|symbol| &functions[symbol]).enumerate() {
        let flow = function.flow();
        for (block, frequency) in function.blocks.iter().zip(flow.frequencies(&function.cold_blocks(&flow))) {
            let callees = block.instructions.iter().filter_map(|instruction| instruction.callee());
            let moved = callees.filter(|&callee| !crossing::is_copied(callee, functions, context));
            for &callee in moved.filter_map(|callee| numbers.get(&callee)) {
                *weights.entry((caller, callee)).or_default() += frequency;
            }
        }
    }
    let mut edges = Vec::from_iter(weights);
    edges.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    edges.into_iter().map(|(edge, _)| edge).collect()
}
