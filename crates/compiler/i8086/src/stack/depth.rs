//! How much stack a program should be given.

use std::collections::BTreeSet;
use std::rc::Rc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, Walker};
use platform::StackCheck;
use rustc_hash::{FxHashMap, FxHashSet};

use super::CallGraph;
use super::graph::{Frame, Site};
use crate::symbols::{SymbolId, Symbols};

/// Calls through pointers can put hundreds of functions in one cycle, though no real chain passes through them all.
const COUNTED_IN_A_CYCLE: usize = 16;

/// The deepest chain of calls that the code contains.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StackUse {
    /// From the program's start, with callbacks on top of a call to the system. A call through a pointer counts as
    /// one to any function whose address is taken. What the system itself uses is not counted.
    pub bytes: u32,
    /// What the system needs besides, if the platform says.
    pub reserve: u32,
    /// The functions of that chain, outermost first.
    pub chain: Vec<String>,
    /// The bytes that each of those functions has on the stack at most.
    pub frames: Vec<u32>,
    /// Whether the program may have recursion, of which one round is counted. Then it may need more.
    pub is_lower_bound: bool,
    /// If so, a function that may call itself.
    pub recursive: Option<String>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Chain {
    bytes: u32,
    functions: Vec<NodeIndex>,
}

/// `start` and `callbacks` are the stubs through which the system enters.
pub fn find_use(
    calls: &CallGraph,
    (start, callbacks): (Option<SymbolId>, &[SymbolId]),
    check: Option<&StackCheck>,
    symbols: &Symbols,
) -> StackUse {
    let cycles = kosaraju_scc(&calls.graph);
    let to_anywhere = Depths::of(calls, &cycles, |frame| Some(frame.deepest), |_| true);
    let to_system = Depths::of(calls, &cycles, |frame| frame.calls_out, |site| !site.is_cold);
    let (start, callbacks) = (calls.nodes(&start), calls.nodes(callbacks));
    let deepest = |roots: &[NodeIndex]| roots.iter().filter_map(|&root| to_anywhere.chain(root)).max();

    // While each callback waits in a call to the system, such as for a dialog, any of them can come once more.
    let waiting = start.iter().chain(&callbacks).filter_map(|&root| to_system.chain(root));
    let nested: Vec<Chain> = deepest(&callbacks).map(|last| waiting.chain([last]).collect()).unwrap_or_default();
    let recursive = find_recursion(calls, &[&start[..], &callbacks].concat());
    let (reserve, per_callback) = check.map_or((0, 0), |check| (check.reserve, check.callback_reserve));
    let total = |chains: Vec<Chain>| {
        let between = per_callback * chains.len().saturating_sub(1) as u32;
        let functions = chains.iter().flat_map(|chain| &chain.functions);
        StackUse {
            bytes: chains.iter().map(|chain| chain.bytes).sum(),
            reserve: reserve + between,
            frames: functions.clone().map(|&node| calls.graph[node].own).collect(),
            chain: functions.map(|&node| symbols.readable_name(calls.graph[node].symbol)).collect(),
            is_lower_bound: recursive.is_some(),
            recursive: recursive.map(|node| symbols.readable_name(calls.graph[node].symbol)),
        }
    };
    std::cmp::max_by_key(total(Vec::from_iter(deepest(&start))), total(nested), |it| it.bytes + it.reserve)
}

/// The function with the largest frame among those in a cycle of calls. A panic within a panic does not count.
fn find_recursion(calls: &CallGraph, roots: &[NodeIndex]) -> Option<NodeIndex> {
    let usual = EdgeFiltered::from_fn(&calls.graph, |call| !call.weight().is_cold);
    let mut search = Dfs::empty(&usual);
    search.stack.extend(roots);
    let reached = FxHashSet::from_iter(search.iter(&usual));
    let is_cycle = |nodes: &Vec<NodeIndex>| nodes.len() > 1 || calls.graph.contains_edge(nodes[0], nodes[0]);
    let in_cycles = kosaraju_scc(&usual).into_iter().filter(is_cycle).flatten();
    in_cycles.filter(|node| reached.contains(node)).max_by_key(|&node| (calls.graph[node].own, node))
}

/// The deepest chain from a function to a goal.
#[derive(Clone)]
struct Deepest {
    bytes: u32,
    /// The function by which it leaves the cycle that it starts in.
    exit: NodeIndex,
    next: Option<NodeIndex>,
    /// The functions that it counts as parts of cycles. One can have several nodes, in several cycles.
    counted: Rc<BTreeSet<SymbolId>>,
}

struct Depths(FxHashMap<NodeIndex, Deepest>);

impl Depths {
    /// `cycles` are the strongly connected components, callees first. A chain is taken to pass through the deepest
    /// frames of each.
    fn of(
        calls: &CallGraph,
        cycles: &[Vec<NodeIndex>],
        goal: impl Fn(&Frame) -> Option<u32>,
        follows: impl Fn(&Site) -> bool,
    ) -> Depths {
        let cycle_of: FxHashMap<NodeIndex, usize> =
            cycles.iter().enumerate().flat_map(|(at, cycle)| cycle.iter().map(move |&node| (node, at))).collect();
        let mut known: FxHashMap<NodeIndex, Deepest> = FxHashMap::default();
        for cycle in cycles {
            let sites = |node| calls.graph.edges(node).filter(|call| follows(call.weight()));
            let inside = |node| {
                let staying = sites(node).filter(|call| cycle_of[&call.target()] == cycle_of[&node]);
                Some((staying.map(|call| call.weight().depth).max()?, calls.graph[node].symbol))
            };
            let mut frames =
                Vec::from_iter(BTreeSet::from_iter(cycle.iter().filter_map(|&node| inside(node))).into_iter().rev());
            frames.truncate(COUNTED_IN_A_CYCLE);
            let leaving = |exit: NodeIndex, depth: u32, next: Option<NodeIndex>| {
                let counted: Rc<BTreeSet<SymbolId>> = next.map(|next| known[&next].counted.clone()).unwrap_or_default();
                let is_new =
                    |(_, symbol): &&(u32, SymbolId)| *symbol != calls.graph[exit].symbol && !counted.contains(symbol);
                let around: u32 = frames.iter().filter(is_new).map(|&(depth, _)| depth).sum();
                Deepest { bytes: around + depth, exit, next, counted }
            };
            let mut exits = Vec::new();
            for &node in cycle {
                let onwards = sites(node).filter_map(|call| Some((call, known.get(&call.target())?)));
                exits.extend(
                    onwards.map(|(call, below)| leaving(node, call.weight().depth + below.bytes, Some(call.target()))),
                );
                exits.extend(goal(&calls.graph[node]).map(|depth| leaving(node, depth, None)));
            }
            if let Some(mut deepest) = exits.into_iter().max_by_key(|it| (it.bytes, it.exit, it.next)) {
                frames.iter().for_each(|&(_, symbol)| _ = Rc::make_mut(&mut deepest.counted).insert(symbol));
                known.extend(cycle.iter().map(|&node| (node, deepest.clone())));
            }
        }
        Depths(known)
    }

    fn chain(&self, root: NodeIndex) -> Option<Chain> {
        let entered = std::iter::successors(Some(root), |node| self.0[node].next);
        let bytes = self.0.get(&root)?.bytes;
        let mut functions: Vec<NodeIndex> = entered.flat_map(|node| [node, self.0[&node].exit]).collect();
        functions.dedup();
        Some(Chain { bytes, functions })
    }
}
