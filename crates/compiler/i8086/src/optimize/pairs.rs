//! Compares two neighbouring bytes with constants at once. A pattern such as `b"width"` asks for them one by one.
//!
//! The second byte is then read even if the first differs. A later processor faults on a word at offset FFFFh, but no
//! object has that byte, since the address just after an object is never null.

use crate::condition::Condition;
use crate::flow::BlockId;
use crate::word::{Address, Block, Exit, ExitKind, Function, Op, Operand, PerValue, Size, Test};

/// A block that ends by loading a byte and comparing it with a constant.
struct Comparison {
    address: Address,
    byte: u8,
    /// The index of the edge that is taken if they are equal.
    equal: usize,
}

/// Addresses must have their final form.
pub fn run(function: &mut Function) {
    let (flow, uses) = (function.flow(), function.use_counts());
    let mut has_joined = false;
    for &id in &flow.order {
        let Some(first) = comparison(&function.blocks[id], &uses) else { continue };
        let edges = &function.blocks[id].exit.edges;
        let next: BlockId = edges[first.equal].target;
        let following = &function.blocks[next];
        let Some(second) = comparison(following, &uses) else { continue };
        if flow.predecessors[next].len() > 1
            || following.instructions.len() + following.parameters.len() > 1
            || following.exit.edges[1 - second.equal] != edges[1 - first.equal]
            || Some(second.address) != after(first.address)
        {
            continue;
        }
        let exit = std::mem::take(&mut function.blocks[next]).exit;
        let word = function.new_value(Size::Word);
        let block = &mut function.blocks[id];
        block.instructions.last_mut().expect("it has the load").results = vec![word];
        let arguments = vec![Operand::Value(word), Operand::Word(u16::from_le_bytes([first.byte, second.byte]))];
        block.exit = Exit { arguments, ..exit };
        has_joined = true;
    }
    if has_joined {
        super::branches::remove_unreachable(function);
    }
}

fn comparison(block: &Block, uses: &PerValue<u32>) -> Option<Comparison> {
    let (ExitKind::Branch(test), &[Operand::Value(tested), Operand::Byte(byte)]) =
        (block.exit.kind, &block.exit.arguments[..])
    else {
        return None;
    };
    let equal = [Condition::Equal, Condition::NotEqual].into_iter().position(|it| test == Test::compare(it))?;
    let load =
        block.instructions.last().filter(|it| it.op == Op::Load(Default::default()) && it.results == [tested])?;
    (uses[tested] == 1).then_some(Comparison { address: load.as_access()?.address, byte, equal })
}

/// The address of the next byte.
fn after(address: Address) -> Option<Address> {
    let displacement = match address.displacement {
        Operand::Word(offset) => Operand::Word(offset.wrapping_add(1)),
        Operand::Address(base, offset) => Operand::Address(base, offset.wrapping_add(1)),
        _ => return None,
    };
    Some(Address { displacement, ..address })
}
