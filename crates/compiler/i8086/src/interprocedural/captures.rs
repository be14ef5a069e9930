//! Finds the pointer parameters on which nothing depends once their function has returned.
//!
//! LLVM counts any comparison as a capture, so it gives up on each function that walks a slice. But comparing two
//! pointers into one object says nothing of where that object lies.

use llvm_text::{Definition, Module, SymbolId};

use crate::memory::uses::{Use, Uses};

/// Works best if the function's callees have had their turn.
pub fn infer(module: &mut Module, symbol: SymbolId) {
    let Some(function) = module.symbols[symbol].function() else { return };
    let parameters = function.parameters.iter().map(|parameter| &parameter.attributes).enumerate();
    let mut doubtful = Vec::from_iter(parameters.filter(|(_, it)| it.no_alias && !it.not_kept).map(|(at, _)| at));
    if !doubtful.is_empty() {
        let uses = Uses::find(function, module).uses;
        doubtful.retain(|&at| uses[at].iter().all(|(_, kind)| *kind != Use::Escape));
    }
    let Definition::Function(function) = &mut module.symbols[symbol].definition else { return };
    for at in doubtful {
        let attributes = &mut function.parameters[at].attributes;
        (attributes.not_kept, attributes.not_kept_for_writing) = (true, true);
    }
}
