//! The calls of a whole program, and how deep in the stack each one is made.

use std::collections::BTreeMap;

use index_vec::index_vec;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::PerBlock;
use crate::machine::{Arithmetic, Call, Distance, Function, Functions, Instruction, Opcode, SP};
use crate::pointers::{Likelihood, PointerCalls};
use crate::symbols::{SymbolId, Symbols};
use crate::{outline, segments};

#[derive(Clone)]
pub struct Frame {
    pub symbol: SymbolId,
    /// The most that the function itself has on the stack, or that its check asks for.
    pub deepest: u32,
    /// The same, without regard to any check.
    pub own: u32,
    /// The depth of its deepest call to one of the system's routines that may call back.
    pub calls_out: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Site {
    /// The depth at which the callee starts.
    pub depth: u32,
    /// Whether it is on the way to a panic.
    pub is_cold: bool,
    pub likelihood: Likelihood,
    pub is_through_pointer: bool,
}

pub struct CallGraph {
    pub graph: DiGraph<Frame, Site>,
    pub(super) nodes: FxHashMap<SymbolId, NodeIndex>,
}

/// What the functions' code does not show.
pub struct Knowledge<'a> {
    /// The functions whose address is taken, each with the words that it takes if that is known.
    pub pointees: BTreeMap<SymbolId, Option<usize>>,
    pub pointer_calls: &'a PointerCalls,
    /// Whether the pass `segments` may make calls far.
    pub may_be_far: bool,
    pub symbols: &'a Symbols<'a>,
}

enum Callee {
    Known(SymbolId),
    /// A function whose address is taken, and that takes this many words.
    Pointer {
        words: usize,
    },
}

impl Callee {
    fn targets(self, caller: SymbolId, knowledge: &Knowledge) -> Vec<(SymbolId, Likelihood)> {
        match self {
            Callee::Known(symbol) => vec![(symbol, Likelihood::Likely)],
            Callee::Pointer { words } => (knowledge.pointees.iter())
                .filter(|(_, taken)| taken.is_none_or(|taken| taken == words))
                .filter_map(|(&symbol, _)| Some((symbol, knowledge.pointer_calls.likelihood(caller, words, symbol)?)))
                .collect(),
        }
    }
}

impl CallGraph {
    /// The depths leave room for what the later passes add to a call.
    pub fn of(functions: &Functions, knowledge: &Knowledge) -> CallGraph {
        let (mut graph, mut nodes, mut calls) = (DiGraph::<Frame, Site>::new(), FxHashMap::default(), Vec::new());
        for (&symbol, function) in functions {
            let (frame, sites) = measure(symbol, function, knowledge);
            let node = graph.add_node(frame);
            nodes.insert(symbol, node);
            calls.push((node, sites));
        }
        for (caller, sites) in calls {
            // One edge for each callee keeps the graph small where many calls go through pointers.
            let mut deepest: BTreeMap<(NodeIndex, bool, Likelihood, bool), u32> = BTreeMap::new();
            for (callee, site) in sites {
                for (symbol, likelihood) in callee.targets(graph[caller].symbol, knowledge) {
                    let Some(&node) = nodes.get(&symbol) else { continue };
                    let depth = deepest.entry((node, site.is_cold, likelihood, site.is_through_pointer)).or_default();
                    *depth = site.depth.max(*depth);
                }
            }
            for ((callee, is_cold, likelihood, is_through_pointer), depth) in deepest {
                graph.add_edge(caller, callee, Site { depth, is_cold, likelihood, is_through_pointer });
            }
        }
        CallGraph { graph, nodes }
    }

    pub fn drop_unlikely_calls(&mut self) {
        self.graph.retain_edges(|graph, call| graph[call].likelihood == Likelihood::Likely);
    }

    /// The same functions, with only the calls that lead to these.
    pub fn leading_to(&self, callees: &FxHashSet<SymbolId>) -> CallGraph {
        let is_kept =
            |call| self.graph.edge_endpoints(call).is_some_and(|(_, to)| callees.contains(&self.graph[to].symbol));
        let graph = self.graph.filter_map(|_, frame| Some(frame.clone()), |call, &site| is_kept(call).then_some(site));
        CallGraph { graph, nodes: self.nodes.clone() }
    }

    /// Leaves out what the program does not have.
    pub fn nodes<'a>(&self, symbols: impl IntoIterator<Item = &'a SymbolId>) -> Vec<NodeIndex> {
        symbols.into_iter().filter_map(|symbol| self.nodes.get(symbol)).copied().collect()
    }
}

fn measure(symbol: SymbolId, function: &Function, knowledge: &Knowledge) -> (Frame, Vec<(Callee, Site)>) {
    let shared = outline::most_stack(function.goal);
    let (mut frame, mut sites) = (Frame { symbol, deepest: shared, own: 0, calls_out: None }, Vec::new());
    let calls_back = |call: &Instruction| call.callee().is_some_and(|it| knowledge.symbols.may_call_back(it));
    let flow = function.flow();
    let cold = function.cold_blocks(&flow);
    let mut at_start: PerBlock<_> = index_vec![0; function.blocks.len()];
    for &id in &flow.order {
        let mut depth: u32 = at_start[id];
        for instruction in &function.blocks[id].instructions {
            let [first, second, _] = instruction.operands;
            let mut note_call = |depth: u32, pops: u16| {
                let depth = depth + shared + if knowledge.may_be_far { segments::most_stack(pops) } else { 0 };
                let through_pointer = instruction.words_through_pointer().map(|words| Callee::Pointer { words });
                let callee = instruction.callee().map(Callee::Known).or(through_pointer).expect("it is a near call");
                let is_through_pointer = instruction.callee().is_none();
                sites.push((
                    callee,
                    Site { depth, is_cold: cold[id], likelihood: Likelihood::Likely, is_through_pointer },
                ));
            };
            match instruction.opcode {
                Opcode::Push | Opcode::Pushf => depth += 2,
                Opcode::Pop => depth = depth.saturating_sub(2),
                Opcode::Arithmetic(Arithmetic::Sub) if first == SP.into() => {
                    depth += u32::from(second.as_number().unwrap_or(0))
                }
                Opcode::Mov if first == SP.into() => depth = 2,
                Opcode::Int { leaves } => depth += u32::from(leaves),
                Opcode::Jmp => note_call(depth, 0),
                Opcode::Call(Call { distance, pops, .. }) => {
                    let entered = depth + u32::from(distance.address_bytes());
                    frame.deepest = frame.deepest.max(entered + shared);
                    match distance {
                        Distance::Near => note_call(entered, pops),
                        Distance::Far if cold[id] || !calls_back(instruction) => {}
                        Distance::Far => frame.calls_out = frame.calls_out.max(Some(entered + shared)),
                    }
                    depth = depth.saturating_sub(pops.into());
                }
                _ => {}
            }
            frame.deepest = frame.deepest.max(depth + shared);
        }
        function.blocks[id].exit.targets().iter().for_each(|&next| at_start[next] = depth);
    }
    (Frame { own: frame.deepest, ..frame }, sites)
}
