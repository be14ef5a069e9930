//! Chooses the statics that lie outside the data segment, in a program with far pointers.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use llvm_text::{Definition, Function, Goal, Module, Operation, Symbol};
use platform::Platform;

/// Statics of the program's own module.
pub type FarStatics = BTreeSet<llvm_text::SymbolId>;

/// What the linker allows one segment, and so one object.
pub const SEGMENT_BYTES: u32 = 0xFFF0;
/// For the start of the segment, and for the tables of the helpers and of floating point.
const LIBRARY_BYTES: u32 = 3072;
const FAR_POINTER_BYTES: u32 = 4;

/// The largest go first, since each costs the same to reach, until the rest fit. In a library all go.
pub fn choose(module: &Module, Platform { data, library, .. }: &Platform) -> FarStatics {
    let statics = module.symbols.iter().enumerate().filter_map(|(id, Symbol { name, definition, .. })| {
        let Definition::Variable(variable) = definition else { return None };
        let bytes = variable.initial.ty.size().min(SEGMENT_BYTES).next_multiple_of(variable.align.clamp(1, 4));
        Some((bytes + variable.align.saturating_sub(4), id, data.near_statics.contains(name)))
    });
    if library.is_some() {
        return statics.map(|(_, id, _)| id).collect();
    }
    let mut statics = Vec::from_iter(statics);
    let for_code = module.symbols.iter().filter_map(Symbol::function).map(most_data);
    let others = for_code.chain([LIBRARY_BYTES, data.reserved]);
    let mut total: u64 = statics.iter().map(|&(bytes, ..)| bytes).chain(others).map(u64::from).sum();
    statics.sort_by_key(|&(bytes, ..)| Reverse(bytes));
    let mut far = FarStatics::new();
    for (bytes, id, _) in statics.into_iter().filter(|&(bytes, _, must_stay)| bytes > FAR_POINTER_BYTES && !must_stay) {
        if total > SEGMENT_BYTES.into() {
            // Code finds its segment in a far pointer, which stays behind.
            total -= u64::from(bytes - FAR_POINTER_BYTES);
            far.insert(id);
        }
    }
    far
}

/// The most that a function can add to the data segment: a far pointer to it, and its jump tables.
fn most_data(function: &Function) -> u32 {
    let bytes_per_case = if function.goal == Goal::Speed { 12 } else { 4 };
    let cases = |operation: &Operation| if let Operation::Switch { cases, .. } = operation { cases.len() } else { 0 };
    FAR_POINTER_BYTES + bytes_per_case * function.operations().map(cases).sum::<usize>() as u32
}
