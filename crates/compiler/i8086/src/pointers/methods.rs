//! What the vtables of trait objects, and the calls of their methods, look like.

use crate::object_file::{Item, Placement};
use crate::word::{Address, Call, Function, Operand};

/// A vtable has its destructor, its size and its alignment, and then only addresses.
pub fn is_vtable(item: &Item) -> bool {
    let methods = item.relocations.iter().map(|relocation| relocation.at).filter(|&at| at != 0);
    let has_slots_of = |bytes: usize| methods.clone().eq((3 * bytes..item.bytes.len()).step_by(bytes));
    item.placement == Placement::Constant && (has_slots_of(2) || has_slots_of(4))
}

/// Whether the call takes its pointer from a table, and passes the word that came just before the table's address.
///
/// That word is the first argument, or follows the place for a result.
pub fn is_like_call(function: &Function, call: &Call) -> bool {
    let loaded_from = |operand: Operand| {
        let value = operand.value()?;
        Some(function.instructions().find(|it| it.results == [value])?.as_access()?.address)
    };
    let Some(Address { base: table, .. }) = call.pointer.and_then(loaded_from) else { return false };
    call.arguments.iter().take(2).any(|&object| {
        let results = function.instructions().filter(|it| it.as_call().is_some()).map(|it| &it.results);
        let lists = function.blocks.iter().map(|block| &block.parameters).chain(results);
        let mut neighbours = lists.flat_map(|values| values.windows(2));
        // Nothing need be passed for an object of no size.
        matches!(object, Operand::Undefined(_))
            || neighbours.any(|pair| [pair[0], pair[1]].map(Operand::Value) == [object, table])
            || loaded_from(object).is_some_and(|first| loaded_from(table) == Some(next_word(first)))
    })
}

pub fn next_word(address: Address) -> Address {
    let displacement = match address.displacement {
        Operand::Address(base, offset) => Operand::Address(base, offset.wrapping_add(2)),
        other => Operand::Word(other.number().unwrap_or(0).wrapping_add(2)),
    };
    Address { displacement, ..address }
}
