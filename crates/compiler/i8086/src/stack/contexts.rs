//! Tells apart the ways to a function, by the lenders of trait objects that are running.
//!
//! Closures that take the same words look alike to a call through a pointer. Without this, one that paints would seem
//! to call one that reads files, and the two to recurse.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, Reversed, Walker};
use rustc_hash::FxHashMap;

use super::CallGraph;
use super::graph::{Frame, Site};
use crate::pointers::Lenders;
use crate::symbols::SymbolId;

/// The most calls that are followed, for each that the program has.
const MOST_GROWTH: usize = 40;

type Running = BTreeSet<SymbolId>;

/// A graph with a node for each function and each set of lenders above it, in which a lent method is called only below
/// its lender. `None` if that would be too large.
pub fn unfold(
    calls: &CallGraph,
    (start, callbacks): (Option<SymbolId>, &[SymbolId]),
    lenders: &Lenders,
) -> Option<CallGraph> {
    let all = lenders.values().flatten().copied().collect();
    let relevant = relevant_lenders(calls, lenders);
    let mut unfolder = Unfolder { calls, lenders, all, relevant, waiting: Running::new() };
    loop {
        let unfolded = unfolder.run(start, callbacks)?;
        let count = unfolder.waiting.len();
        unfolder.waiting.extend(callers_of_system(&unfolded.graph).filter(|it| unfolder.all.contains(it)));
        if unfolder.waiting.len() == count {
            return Some(unfolded);
        }
    }
}

/// For each function, the lenders of the methods that it may lead to.
fn relevant_lenders(calls: &CallGraph, lenders: &Lenders) -> Vec<Running> {
    let mut methods: BTreeMap<SymbolId, Vec<NodeIndex>> = BTreeMap::new();
    for (method, own) in lenders {
        own.iter().for_each(|&lender| methods.entry(lender).or_default().extend(calls.nodes.get(method)));
    }
    let mut relevant = vec![Running::new(); calls.graph.node_count()];
    for (lender, methods) in methods {
        let mut search = Dfs::empty(&calls.graph);
        search.stack = methods;
        search.iter(Reversed(&calls.graph)).for_each(|node| _ = relevant[node.index()].insert(lender));
    }
    relevant
}

/// The functions that may be running while the system calls back.
fn callers_of_system(graph: &DiGraph<Frame, Site>) -> impl Iterator<Item = SymbolId> {
    let usual = EdgeFiltered::from_fn(graph, |call| !call.weight().is_cold);
    let mut search = Dfs::empty(graph);
    search.stack.extend(graph.node_indices().filter(|&node| graph[node].calls_out.is_some()));
    Vec::from_iter(search.iter(Reversed(&usual))).into_iter().map(|node| graph[node].symbol)
}

/// A function, and what lies above it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Context {
    node: NodeIndex,
    running: Running,
    /// A callback finds the object of a waiting lender, such as a dialog's handler, before it lends any itself.
    sees_waiting: bool,
}

struct Unfolder<'a> {
    calls: &'a CallGraph,
    lenders: &'a Lenders,
    all: Running,
    /// For each node.
    relevant: Vec<Running>,
    /// The lenders that may be in a call to the system.
    waiting: Running,
}

impl Unfolder<'_> {
    fn enter(&self, node: NodeIndex, above: &Running, sees_waiting: bool) -> Context {
        let (symbol, relevant) = (self.calls.graph[node].symbol, &self.relevant[node.index()]);
        let running = above.iter().copied().chain([symbol]).filter(|it| relevant.contains(it)).collect();
        Context { node, running, sees_waiting: sees_waiting && !relevant.is_empty() && !self.all.contains(&symbol) }
    }

    fn allows(&self, caller: &Context, method: NodeIndex) -> bool {
        self.lenders.get(&self.calls.graph[method].symbol).is_none_or(|needed| {
            !needed.is_disjoint(&caller.running) || caller.sees_waiting && !needed.is_disjoint(&self.waiting)
        })
    }

    fn run(&self, start: Option<SymbolId>, callbacks: &[SymbolId]) -> Option<CallGraph> {
        let old = &self.calls.graph;
        let (mut graph, mut copies, mut pending) = (DiGraph::new(), FxHashMap::default(), Vec::new());
        let mut copy = |graph: &mut DiGraph<Frame, Site>, pending: &mut Vec<_>, context: Context| {
            *copies.entry(context).or_insert_with_key(|context| {
                let copy = graph.add_node(old[context.node].clone());
                pending.push((copy, context.clone()));
                copy
            })
        };
        let mut nodes = FxHashMap::default();
        for root in self.calls.nodes(start.iter().chain(callbacks)) {
            let context = self.enter(root, &Running::new(), Some(old[root].symbol) != start);
            nodes.insert(old[root].symbol, copy(&mut graph, &mut pending, context));
        }
        while let Some((caller, context)) = pending.pop() {
            for call in old.edges(context.node) {
                if !call.weight().is_through_pointer || self.allows(&context, call.target()) {
                    let inner = self.enter(call.target(), &context.running, context.sees_waiting);
                    let callee = copy(&mut graph, &mut pending, inner);
                    graph.add_edge(caller, callee, *call.weight());
                }
            }
            (graph.edge_count() <= MOST_GROWTH * old.edge_count()).then_some(())?;
        }
        Some(CallGraph { graph, nodes })
    }
}
