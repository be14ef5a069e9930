//! How much stack a program needs, and the check that a debug build makes on entering a function.

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use crate::condition::Condition;
use crate::flow::{BlockId, PerBlock};
use crate::machine::{
    Arithmetic, Block, Call, Constant, Distance, Exit, Function, Functions, Instruction, Opcode, Operand, SP,
};
use crate::symbols::{SymbolId, Symbols};
use crate::word::Base;

/// The deepest chain of calls that the code contains.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StackUse {
    /// From the program's start, with the deepest callback on top of any call to the system. What the system itself uses is not counted.
    pub bytes: u32,
    /// The functions of that chain, outermost first.
    pub chain: Vec<String>,
    /// Whether the program has recursion, counted once, or calls through pointers, not counted. Then it may need more.
    pub is_lower_bound: bool,
}

/// `start` and `callbacks` are where the system enters.
pub fn find_use(functions: &Functions, start: Option<SymbolId>, callbacks: &[SymbolId], symbols: &Symbols) -> StackUse {
    let usages = functions.iter().map(|(&symbol, function)| (symbol, measure(function))).collect();
    let mut depths = Depths::new(&usages);
    let alone = depths.deepest(start.as_slice());
    let (mut bytes, mut chain) = Depths::new(&reentrant(&usages)).deepest(start.as_slice());
    let (callback_bytes, callback_chain) = depths.deepest(callbacks);
    bytes += callback_bytes;
    chain.extend(callback_chain);
    let (bytes, chain) = alone.max((bytes, chain));
    let chain = chain.into_iter().map(|symbol| symbols.readable_name(symbol)).collect();
    StackUse { bytes, chain, is_lower_bound: depths.is_lower_bound }
}

/// One function's own use of the stack.
#[derive(Clone, Default)]
struct Usage {
    deepest: u32,
    /// Each call's target, if it is known, and the depth at which that target starts.
    calls: Vec<(Option<SymbolId>, u32)>,
    /// Whether it calls the system, which may call back.
    calls_out: bool,
}

/// The functions that a callback can come on top of: those that call the system, or may through what they call.
fn reentrant(usages: &FxHashMap<SymbolId, Usage>) -> FxHashMap<SymbolId, Usage> {
    let mut found = FxHashMap::default();
    loop {
        let known = found.len();
        for (&function, usage) in usages {
            let leads_out = |&(callee, _): &(Option<SymbolId>, u32)| callee.is_none_or(|it| found.contains_key(&it));
            if !found.contains_key(&function) && (usage.calls_out || usage.calls.iter().any(leads_out)) {
                found.insert(function, usage.clone());
            }
        }
        if found.len() == known {
            return found;
        }
    }
}

fn measure(function: &Function) -> Usage {
    let mut usage = Usage::default();
    let mut at_start: PerBlock<_> = index_vec![0; function.blocks.len()];
    for id in function.flow().order {
        let mut depth: u32 = at_start[id];
        for instruction in &function.blocks[id].instructions {
            let [first, second, _] = instruction.operands;
            let amount = u32::from(second.as_number().unwrap_or(0));
            match instruction.opcode {
                Opcode::Push | Opcode::Pushf => depth += 2,
                Opcode::Pop => depth = depth.saturating_sub(2),
                Opcode::Arithmetic(Arithmetic::Sub) if first == SP.into() => depth += amount,
                Opcode::Mov if first == SP.into() => depth = 2,
                Opcode::Int { leaves } => (usage.calls_out, depth) = (true, depth + u32::from(leaves)),
                Opcode::Jmp => usage.calls.push((instruction.callee(), depth)),
                Opcode::Call(Call { distance, pops, leaves }) => {
                    usage.calls_out |= distance == Distance::Far;
                    usage.calls.push((instruction.callee(), depth + u32::from(distance.address_bytes())));
                    depth = depth.saturating_sub(pops.into()) + u32::from(leaves);
                }
                _ => {}
            }
            usage.deepest = usage.deepest.max(depth);
        }
        function.blocks[id].exit.targets().iter().for_each(|&next| at_start[next] = depth);
    }
    usage
}

/// Walks the calls of a whole program.
struct Depths<'a> {
    usages: &'a FxHashMap<SymbolId, Usage>,
    /// The depth below each function, and the callee that gives it. `None` while it is being worked out.
    known: FxHashMap<SymbolId, Option<(u32, Option<SymbolId>)>>,
    is_lower_bound: bool,
}

impl<'a> Depths<'a> {
    fn new(usages: &'a FxHashMap<SymbolId, Usage>) -> Self {
        Depths { usages, known: FxHashMap::default(), is_lower_bound: false }
    }

    /// `None` for a function that is already on the way here.
    fn below(&mut self, function: SymbolId) -> Option<u32> {
        let Some(usage) = self.usages.get(&function) else { return Some(0) };
        if let Some(known) = self.known.get(&function) {
            return known.map(|(depth, _)| depth);
        }
        self.known.insert(function, None);
        let mut deepest = (usage.deepest, None);
        for &(callee, depth) in &usage.calls {
            match callee.and_then(|callee| self.below(callee)) {
                Some(below) => deepest = deepest.max((depth + below, callee)),
                None => self.is_lower_bound = true,
            }
        }
        self.known.insert(function, Some(deepest));
        Some(deepest.0)
    }

    /// The depth of the deepest chain of calls from one of `roots`, and its functions.
    fn deepest(&mut self, roots: &[SymbolId]) -> (u32, Vec<SymbolId>) {
        let (depth, root) =
            roots.iter().map(|&root| (self.below(root).unwrap_or(0), Some(root))).max().unwrap_or_default();
        (depth, std::iter::successors(root, |caller| (*self.known.get(caller)?)?.1).collect())
    }
}

/// Makes the function call `overflow` on entry if its frame, and `reserve` bytes more, would reach the statics.
pub fn add_check(function: &mut Function, statics_end: SymbolId, reserve: u32, overflow: SymbolId) {
    let room = (measure(function).deepest + reserve).min(0xF000) as u16;
    let limit = Operand::Immediate(Constant { base: Some(Base::Symbol(statics_end)), offset: room });
    let compare = Instruction::word(Opcode::Arithmetic(Arithmetic::Cmp), &[SP.into(), limit]);
    function.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()).for_each(|target| *target += 2);
    let check = Block { instructions: vec![compare], exit: Exit::Branch(Condition::Below, [1, 2].map(BlockId::new)) };
    let fail = Block { instructions: vec![Instruction::plain_call(overflow)], exit: Exit::End };
    function.blocks.splice(..BlockId::ENTRY, [check, fail]);
}
