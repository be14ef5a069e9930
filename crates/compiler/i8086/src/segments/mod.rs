//! Divides the program among code segments, if it is asked to or does not fit one.
//!
//! Every function stays near, with the registers that it chose. [`place`] gives each a segment, [`split`] cuts up a
//! segment that is too large, and [`crossing`] rewrites whatever then leads from one segment to another.

mod crossing;
mod near_pointers;
mod place;
mod split;
mod undisturbed;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::crossing::most_stack;
use crate::convention::Convention;
use crate::machine::{CodeSegment, Exit, Function, Functions, Instruction};
use crate::object_file::Item;
use crate::pointers::PointerCalls;
use crate::symbols::{SymbolId, Symbols};
use crate::{assemble, encode, outline, references, stack};

/// What the linker allows, less the byte that keeps functions away from offset 0.
const SEGMENT_BYTES: usize = 0xFFEF;
/// Such a segment is read from the disk whole, and the system keeps room for the largest.
const MOVEABLE_BYTES: usize = 0x4000;

pub struct Context<'a> {
    pub wanted: &'a platform::Segments,
    /// Where the program is entered.
    pub roots: &'a [SymbolId],
    /// The start of each program, if several are built together.
    pub starts: &'a [SymbolId],
    pub conventions: &'a FxHashMap<SymbolId, Convention>,
    pub pointer_calls: &'a PointerCalls,
    /// The stubs through which the system calls back.
    pub callbacks: &'a [SymbolId],
    /// The stubs of which each segment needs its own copy.
    pub local_stubs: &'a FxHashSet<SymbolId>,
    /// The trap, and the one that takes its place when there are several segments.
    pub traps: Option<(SymbolId, SymbolId)>,
}

pub fn run(functions: &mut Functions, statics: &mut Vec<Item>, symbols: &mut Symbols, context: &Context) {
    if context.starts.len() > 1 || may_be_several(functions, context.wanted) {
        place::with_users(functions, statics, symbols, context);
        place::in_programs(functions, statics, context);
        for segment in too_large(functions, statics, symbols, context) {
            let usual = if context.wanted.is_moveable(segment.name()) { MOVEABLE_BYTES } else { SEGMENT_BYTES };
            let capacity = context.wanted.forced_size.map_or(usual, |size| usual.min(size.into()));
            split::split(functions, statics, &segment, capacity, context);
        }
        crossing::rewrite(functions, statics, symbols, context);
    }
    references::drop_unused(functions, statics, context.roots);
}

/// If not, the program surely has one segment.
pub fn may_be_several(functions: &Functions, wanted: &platform::Segments) -> bool {
    wanted.forced_size.is_some()
        || functions.values().any(|function| function.segment != CodeSegment::default())
        || functions.values().map(most_bytes).sum::<usize>() > SEGMENT_BYTES
}

/// The most that a function's own code can come to: with a stack check, long jumps and far calls.
fn most_bytes(function: &Function) -> usize {
    let jumps = function.blocks.iter().map(|block| match block.exit {
        Exit::Jump(_) => 3,
        Exit::Branch(..) => 8,
        Exit::Table(_) | Exit::End => 0,
    });
    let length = |it: &Instruction| encode::length(it) + if it.leaves_function() { crossing::CALL_GROWTH } else { 0 };
    function.instructions().map(length).chain(jumps).sum::<usize>() + stack::CHECK_BYTES
}

fn too_large(functions: &Functions, statics: &[Item], symbols: &mut Symbols, context: &Context) -> Vec<CodeSegment> {
    let mut bounds: BTreeMap<CodeSegment, usize> = BTreeMap::new();
    for (&symbol, function) in functions {
        *bounds.entry(function.segment.clone()).or_default() += crossing::most_room(symbol, functions, context);
    }
    if context.wanted.forced_size.is_some() {
        return bounds.into_keys().collect();
    }
    bounds.retain(|_, &mut bound| bound > SEGMENT_BYTES);
    // The bound is generous and the outliner saves much, so only finishing a copy shows whether these fit.
    let doubtful: BTreeSet<&CodeSegment> =
        bounds.iter().filter(|&(_, &bound)| bound < 5 * SEGMENT_BYTES).map(|(segment, _)| segment).collect();
    let mut sizes: BTreeMap<CodeSegment, usize> = BTreeMap::new();
    if !doubtful.is_empty() {
        let (mut functions, mut statics) = (functions.clone(), statics.to_vec());
        crossing::rewrite(&mut functions, &mut statics, symbols, context);
        references::drop_unused(&mut functions, &mut statics, context.roots);
        functions.retain(|_, function| doubtful.contains(&function.segment));
        outline::run(&mut functions, symbols);
        for (&symbol, function) in &functions {
            let code = &assemble::assemble(function, symbol, symbols)[0];
            *sizes.entry(function.segment.clone()).or_default() += code.bytes.len();
        }
    }
    bounds.into_keys().filter(|segment| sizes.get(segment).is_none_or(|&size| size > SEGMENT_BYTES)).collect()
}
