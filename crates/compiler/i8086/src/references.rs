//! Which functions and statics of a finished program name which others.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::machine::{Functions, Instruction};
use crate::object_file::{Item, RelocationKind};
use crate::symbols::SymbolId;

pub struct References(FxHashMap<SymbolId, Vec<SymbolId>>);

impl References {
    pub fn of(functions: &Functions, statics: &[Item]) -> References {
        let code = functions.iter().map(|(&symbol, function)| {
            (symbol, function.instructions().flat_map(|it| it.callee().into_iter().chain(it.addresses())).collect())
        });
        let data = statics.iter().map(|item| (item.symbol, item.relocations.iter().map(|it| it.symbol).collect()));
        References(code.chain(data).collect())
    }

    /// The roots and what they lead to, depth first, without entering what `is_barred`.
    pub fn reach(&self, roots: &[SymbolId], is_barred: impl Fn(SymbolId) -> bool) -> Vec<SymbolId> {
        let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<SymbolId> = roots.iter().rev().copied().collect();
        while let Some(symbol) = pending.pop() {
            if seen.insert(symbol) {
                order.push(symbol);
                pending.extend(self.0.get(&symbol).into_iter().flatten().rev().filter(|&&next| !is_barred(next)));
            }
        }
        order
    }
}

/// Drops what no root leads to, so that it takes no room in a segment and is shared with nothing.
pub fn drop_unused(functions: &mut Functions, statics: &mut Vec<Item>, roots: &[SymbolId]) {
    let used = FxHashSet::from_iter(References::of(functions, statics).reach(roots, |_| false));
    functions.retain(|symbol, _| used.contains(symbol));
    statics.retain(|item| used.contains(&item.symbol));
}

/// The functions whose near address is a value somewhere.
pub fn taken_addresses(functions: &Functions, statics: &[Item]) -> BTreeSet<SymbolId> {
    let in_code = functions.values().flat_map(|function| function.instructions()).flat_map(Instruction::addresses);
    let in_data = statics.iter().flat_map(|item| &item.relocations).filter(|it| it.kind == RelocationKind::Offset);
    in_code.chain(in_data.map(|it| it.symbol)).filter(|symbol| functions.contains_key(symbol)).collect()
}
