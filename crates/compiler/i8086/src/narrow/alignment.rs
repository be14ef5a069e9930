//! Spares variables an alignment that nothing can notice.
//!
//! A frame is aligned only to two bytes, so a variable that asks for more has its address worked out at run time. An
//! 8086 does not mind where a number lies, so that matters only if the program can look at the address itself.

use llvm_text::{Function, LocalId, Module, Operation, SymbolId, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// A local of a function.
type Pointer = (SymbolId, LocalId);

/// The pointers that may be used for more than to reach memory, or to be compared.
pub fn observed_addresses(module: &Module) -> FxHashSet<Pointer> {
    let (mut sources, mut pending) = (FxHashMap::<Pointer, Vec<Pointer>>::default(), Vec::new());
    let functions = module.symbols.iter().enumerate().filter_map(|(id, symbol)| Some((id, symbol.function()?)));
    for (id, function) in functions {
        for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
            let mut passes = |value: &Value, to: Option<Pointer>| match (&value.kind, to) {
                (ValueKind::Local(_), _) if !value.ty.is_pointer() => {}
                (ValueKind::Local(local), Some(to)) => sources.entry(to).or_default().push((id, *local)),
                (ValueKind::Local(local), None) => pending.push((id, *local)),
                _ => {}
            };
            let callee = super::callee(&instruction.operation).map(|callee| (callee, &module.symbols[callee]));
            match (&instruction.operation, callee) {
                (Operation::Load { .. } | Operation::Compare(..), _) => {}
                (Operation::Store { value, .. }, _) => passes(value, None),
                (
                    derived @ (Operation::Offset { .. }
                    | Operation::WrappingOffset { .. }
                    | Operation::Phi(..)
                    | Operation::Select { .. }),
                    _,
                ) => derived.for_each_operand(&mut |value| passes(value, instruction.result.map(|it| (id, it)))),
                (_, Some((_, callee))) if super::only_accesses(&callee.name) => {}
                (Operation::Call { arguments, .. }, Some((callee, symbol)))
                    if let Some(function) = symbol.function() =>
                {
                    for (at, argument) in arguments.iter().enumerate() {
                        let is_pointer = function.parameters.get(at).is_some_and(|it| it.ty.is_pointer());
                        passes(&argument.value, is_pointer.then_some((callee, at)));
                    }
                }
                (Operation::Call { arguments, .. }, _) => {
                    let not_copied = arguments.iter().filter(|argument| argument.attributes.by_value.is_none());
                    not_copied.for_each(|argument| passes(&argument.value, None));
                }
                (other, _) => other.for_each_operand(&mut |value| passes(value, None)),
            }
        }
    }
    let mut observed = FxHashSet::default();
    while let Some(pointer) = pending.pop() {
        if observed.insert(pointer) {
            pending.extend(sources.get(&pointer).into_iter().flatten());
        }
    }
    observed
}

pub fn relax(id: SymbolId, function: &mut Function, observed: &FxHashSet<Pointer>) {
    for instruction in function.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
        if let (Operation::Alloca { align, .. }, Some(local)) = (&mut instruction.operation, instruction.result)
            && !observed.contains(&(id, local))
        {
            *align = (*align).min(2);
        }
    }
}
