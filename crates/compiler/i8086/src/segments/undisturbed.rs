//! Finds the functions that return before the system can have moved any code. Their veneers need no frame.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::machine::{Functions, Opcode};
use crate::symbols::SymbolId;

/// Those that are fixed, and call only others of their kind on the way to a return.
pub fn find(functions: &Functions, wanted: &platform::Segments) -> FxHashSet<SymbolId> {
    let mut callers: FxHashMap<SymbolId, Vec<SymbolId>> = FxHashMap::default();
    let mut disturbed = Vec::new();
    for (&symbol, function) in functions {
        disturbed.extend(wanted.is_moveable(function.segment.name()).then_some(symbol));
        let cold = function.cold_blocks(&function.flow());
        let returning = function.blocks.iter().zip(cold).filter(|(_, is_cold)| !is_cold);
        for instruction in returning.flat_map(|(block, _)| &block.instructions) {
            match instruction.callee().filter(|callee| functions.contains_key(callee)) {
                Some(callee) => callers.entry(callee).or_default().push(symbol),
                None if instruction.leaves_function() || matches!(instruction.opcode, Opcode::Int { .. }) => {
                    disturbed.push(symbol);
                }
                None => {}
            }
        }
    }
    let mut rest: FxHashSet<SymbolId> = functions.keys().copied().collect();
    while let Some(symbol) = disturbed.pop() {
        rest.remove(&symbol);
        disturbed.extend(callers.remove(&symbol).into_iter().flatten());
    }
    rest
}
