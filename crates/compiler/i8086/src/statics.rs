//! Turns the initial values of statics into bytes and relocations.

use llvm_text::{Definition, Operation, Type, Value, ValueKind, Variable};

use crate::error::Unsupported;
use crate::far_statics::SEGMENT_BYTES;
use crate::object_file::{Item, Placement, Relocation, RelocationKind};
use crate::symbols::{ModuleId, SymbolId, Symbols};

pub fn compile(
    symbol: SymbolId,
    variable: &Variable,
    module: ModuleId,
    symbols: &mut Symbols,
) -> Result<Item, Unsupported> {
    let size = variable.initial.ty.size();
    let is_far = symbols.is_far(symbol);
    if size > if is_far { SEGMENT_BYTES } else { u16::MAX.into() } {
        return Err(Unsupported::new(format!("{size} bytes, more than a segment")));
    }
    let bytes = vec![0; size as usize];
    let mut item = Item::new(symbol, Placement::Constant, variable.align, bytes);
    fill(&mut item, 0, &variable.initial, module, symbols)?;
    if !variable.constant {
        item.placement = if starts_zeroed(variable) { Placement::Zeroed } else { Placement::Variable };
    }
    Ok(Item { is_far, ..item })
}

/// Whether it can change, and has no bytes in the file.
pub fn starts_zeroed(variable: &Variable) -> bool {
    fn is_zero(value: &Value) -> bool {
        match &value.kind {
            ValueKind::Zero | ValueKind::Undefined => true,
            ValueKind::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
            ValueKind::Bits(words) => words.iter().all(|&word| word == 0),
            ValueKind::Aggregate(members) => members.iter().all(is_zero),
            _ => false,
        }
    }
    !variable.constant && is_zero(&variable.initial)
}

fn fill(item: &mut Item, at: usize, value: &Value, module: ModuleId, symbols: &mut Symbols) -> Result<(), Unsupported> {
    let bytes = match &value.kind {
        ValueKind::Zero | ValueKind::Undefined => return Ok(()),
        ValueKind::Aggregate(members) if !matches!(value.ty, Type::Vector(..)) => {
            let mut places = value.ty.members().zip(members);
            return places.try_for_each(|((offset, ty), member)| {
                if *ty != member.ty {
                    return Err(Unsupported::new(format!("a member of type {} in place of {ty}", member.ty)));
                }
                fill(item, at + offset as usize, member, module, symbols)
            });
        }
        ValueKind::Expression(operation) if let Operation::Unsupported(construct) = &**operation => {
            return Err(Unsupported::new(construct));
        }
        ValueKind::Bytes(bytes) => bytes.clone(),
        ValueKind::Bits(words) => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        _ => {
            let (symbol, offset) = symbols.evaluate(module, value)?;
            let has_segment =
                |it| value.ty.bits() == Some(32) && !matches!(symbols.definition(it), Definition::Function(_));
            let kind =
                if symbol.is_some_and(has_segment) { RelocationKind::FarPointer } else { RelocationKind::Offset };
            item.relocations.extend(symbol.map(|symbol| Relocation { at, symbol, kind }));
            offset.to_le_bytes().to_vec()
        }
    };
    let room = &mut item.bytes[at..at + value.ty.size() as usize];
    room.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
    Ok(())
}
