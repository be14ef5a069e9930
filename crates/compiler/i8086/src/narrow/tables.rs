//! Finds the range of what is loaded from a constant table, from the table's own entries.

use llvm_text::{Definition, Module, Operation, SymbolId, Type, Value, ValueKind, Variable};

use super::bounds::{Definitions, defining};
use super::fact::Range;

/// These two limit the work for one load.
const MOST_TABLE_BYTES: usize = 4096;
const MOST_STEPS: usize = 16;

/// Where an address may lead: `offset` bytes into a static, give or take a sum of multiples of the strides.
#[derive(Default)]
struct Places {
    table: Option<SymbolId>,
    offset: u16,
    /// All their bits. Addresses wrap around, so only the lowest counts.
    strides: u16,
}

pub fn loaded_range(module: &Module, definitions: &Definitions, load: &Operation) -> Option<Range> {
    let Operation::Load { ty: Type::Int(bits @ (8 | 16 | 32)), address, volatile: false } = load else { return None };
    let Places { table, offset, strides } = places(definitions, address)?;
    let Definition::Variable(Variable { initial: Value { kind: ValueKind::Bytes(bytes), .. }, constant: true, .. }) =
        &module.symbols[table?].definition
    else {
        return None;
    };
    let step = 1 << strides.trailing_zeros();
    let entries = (bytes.len() <= MOST_TABLE_BYTES).then(|| bytes.windows(*bits as usize / 8))?;
    let entries = entries.skip(usize::from(offset) % step).step_by(step);
    let numbers = entries.map(|entry| entry.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte)));
    numbers.map(Range::exactly).reduce(Range::hull)
}

/// `None` unless every path leads back to one static.
fn places(definitions: &Definitions, address: &Value) -> Option<Places> {
    let mut places = Places::default();
    // With whether all paths pass through it. The offset of any other step counts as a stride.
    let (mut pending, mut seen) = (vec![(address, true)], Vec::new());
    while let Some((pointer, is_certain)) = pending.pop() {
        if seen.contains(&(pointer, is_certain)) {
            continue;
        }
        seen.push((pointer, is_certain));
        (seen.len() <= MOST_STEPS).then_some(())?;
        let operation = match &pointer.kind {
            ValueKind::Symbol(symbol) if *places.table.get_or_insert(*symbol) == *symbol => continue,
            ValueKind::Expression(operation) => operation,
            _ => defining(definitions, pointer)?,
        };
        match operation {
            Operation::Offset { base, offset, scaled } => {
                match is_certain {
                    true => places.offset = places.offset.wrapping_add(*offset),
                    false => places.strides |= offset,
                }
                scaled.iter().for_each(|(_, stride)| places.strides |= stride);
                pending.push((base, is_certain));
            }
            Operation::Phi(_, incoming) => pending.extend(incoming.iter().map(|(value, _)| (value, false))),
            Operation::Select { if_true, if_false, .. } => pending.extend([(if_true, false), (if_false, false)]),
            _ => return None,
        }
    }
    Some(places)
}
