//! Clears new memory with one fill, where LLVM stores a zero in each field and skips the padding between.
//!
//! That is how `Default` sets up a struct, or an array of them. The fill writes the gaps too, which is sound only while
//! they hold nothing: in a variable whose life has just started, or in the place for the function's result.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use llvm_text::{Binary, Function, Instruction, LocalId, Module, Operation, Predicate, Type, Value, ValueKind};

use super::aliases::{Aliases, Place, Span};
use super::copies::{address, far_pointers};
use super::uses::intrinsic;
use crate::flow::{BlockId, Flow};
use crate::interprocedural::beside;

/// A fill does not bridge a gap of more bytes.
const WIDEST_GAP: u32 = 8;
/// A fill is smaller than this many stores of a word.
const STORES_FOR_SIZE: u32 = 6;
/// It is also about as quick as this many.
const STORES_FOR_TIME: u32 = 10;

/// A fill, and what it replaces in its block.
struct Fill {
    place: Place,
    span: Span,
    stores: BTreeSet<usize>,
    /// The test that ends the loop which they made up.
    exit: Option<usize>,
}

struct Finder<'a> {
    function: &'a Function,
    flow: &'a Flow,
    module: &'a Module,
    aliases: Aliases<'a>,
    /// For each variable, and for the place of the result.
    sizes: BTreeMap<LocalId, u32>,
    starts: Vec<(LocalId, Place)>,
}

/// The blocks and their edges stay as they are.
pub fn fill(function: &mut Function, flow: &Flow, module: &Module, scalars: &[LocalId]) {
    // LLVM does not promise that a result's place starts out undefined, but rustc does.
    let results = function.parameters.iter().enumerate().filter(|(_, it)| it.attributes.no_alias);
    let results = results.filter(|(_, it)| it.attributes.result_pointer);
    let mut sizes = BTreeMap::from_iter(results.filter_map(|(local, it)| Some((local, it.attributes.result_bytes?))));
    for Instruction { result, operation, .. } in &function.blocks[0].instructions {
        if let (Some(local), Operation::Alloca { size, .. }) = (result, operation) {
            sizes.insert(*local, *size);
        }
    }
    sizes.retain(|local, size| *size >= 2 * STORES_FOR_SIZE && !scalars.contains(local));
    if sizes.is_empty() || function.operations().filter_map(|it| zeroed(it, module)).nth(1).is_none() {
        return;
    }
    let aliases = Aliases::find(function, flow, module);
    let finder = Finder { function, flow, module, starts: aliases.starts(), aliases, sizes };
    let of_block = |&id: &BlockId| finder.for_loop(id).map_or_else(|| finder.for_runs(id), |fill| vec![fill]);
    let fills = Vec::from_iter(flow.order.iter().flat_map(of_block));
    let far = far_pointers(function);
    for fills in fills.chunk_by(|a, b| a.place.0 == b.place.0) {
        replace(function, fills, &far);
    }
}

/// Where the operation writes zeroes, and how many.
fn zeroed<'a>(operation: &'a Operation, module: &'a Module) -> Option<(&'a Value, u32)> {
    match (operation, intrinsic(operation, module)) {
        (Operation::Store { value, address, volatile: false }, _) => {
            (value.as_u64() == Some(0)).then(|| (address, value.ty.size()))
        }
        (_, Some((name, [to, byte, length, volatile]))) if name.starts_with("memset.") => {
            let length = u16::try_from(length.value.as_u64()?).ok()?;
            [byte, volatile].iter().all(|it| it.value.as_u64() == Some(0)).then_some((&to.value, length.into()))
        }
        _ => None,
    }
}

impl Finder<'_> {
    fn code(&self, id: BlockId) -> &[Instruction] {
        &self.function.blocks[id.index()].instructions
    }

    /// The place after which the root last held nothing, on every way here.
    fn start(&self, root: LocalId, (block, index): Place) -> Option<Place> {
        let mut starts = self.starts.iter().filter(|it| it.0 == root).map(|it| it.1).peekable();
        if starts.peek().is_none() {
            return self.sizes.contains_key(&root).then_some((BlockId::ENTRY, 0));
        }
        starts.rfind(|&(id, at)| if id == block { at <= index } else { self.flow.dominates(id, block) })
    }

    /// These bytes, in whole words if there is room, unless some lie outside the root or have been written.
    fn unwritten(&self, root: LocalId, bytes: Range<u32>, place: Place) -> Option<Span> {
        let room = self.sizes.get(&root)?.checked_sub(bytes.start).filter(|&room| bytes.len() as u32 <= room)?;
        let length = u16::try_from((bytes.len() as u32).next_multiple_of(2).min(room)).ok()?;
        let span = Span { root: Some(root), offset: Some(bytes.start.try_into().ok()?), length };
        (!self.aliases.way(self.start(root, place)?, place, span).is_written).then_some(span)
    }

    /// The fills for stores at fixed offsets. Each comes as early in the block as it can, before any other stores.
    fn for_runs(&self, id: BlockId) -> Vec<Fill> {
        let code = self.code(id);
        let top = code.iter().take_while(|it| matches!(it.operation, Operation::Phi(..))).count();
        // By their root, and the place for its fill.
        let mut groups: BTreeMap<_, Vec<(Range<u32>, usize)>> = BTreeMap::new();
        for (index, instruction) in code.iter().enumerate() {
            let Some((to, length)) = zeroed(&instruction.operation, self.module) else { continue };
            let span @ Span { root: Some(root), offset: Some(offset), .. } = self.aliases.span(to, length) else {
                continue;
            };
            let Some(start) = self.start(root, (id, index)) else { continue };
            let first = if start.0 == id { start.1.max(top) } else { top };
            if !self.aliases.way((id, first), (id, index), span).is_written {
                groups.entry((root, first)).or_default().push((offset.into()..u32::from(offset) + length, index));
            }
        }
        let enough = if self.function.time_counts() { STORES_FOR_TIME } else { STORES_FOR_SIZE };
        let mut fills = Vec::new();
        for ((root, first), mut stores) in groups {
            stores.sort_by_key(|(bytes, _)| bytes.start);
            for run in stores.chunk_by(|a, b| b.0.start <= a.0.end + WIDEST_GAP) {
                let words: u32 = run.iter().map(|(bytes, _)| (bytes.len() as u32).div_ceil(2)).sum();
                let (place, bytes) = ((id, first), run[0].0.start..run[run.len() - 1].0.end);
                if run.len() > 1
                    && words >= enough
                    && let Some(span) = self.unwritten(root, bytes, place)
                {
                    fills.push(Fill { place, span, stores: run.iter().map(|it| it.1).collect(), exit: None });
                }
            }
        }
        fills
    }

    /// The fill for a loop of one block, which counts from zero to a constant and only clears the elements of an array.
    fn for_loop(&self, id: BlockId) -> Option<Fill> {
        let (&[entry, latch], [phi, body @ .., step, test, branch]) = (&self.flow.predecessors[id][..], self.code(id))
        else {
            return None;
        };
        let (
            Operation::Phi(Type::Int(16..), inputs),
            Operation::Binary(Binary::Add, stepped, one),
            Operation::Compare(Predicate::Eq, tested, rounds),
            Operation::Branch { condition, if_false, .. },
        ) = (&phi.operation, &step.operation, &test.operation, &branch.operation)
        else {
            return None;
        };
        let is = |value: &Value, it: &Instruction| it.result.is_some_and(|it| value.kind == ValueKind::Local(it));
        let is_input = |(value, from): &(Value, usize)| {
            if *from == id.index() { is(value, step) } else { value.as_u64() == Some(0) }
        };
        let counts = inputs.iter().all(is_input) && is(stepped, phi) && one.as_u64() == Some(1) && is(tested, step);
        (counts && latch == id && *if_false == id.index() && is(condition, test)).then_some(())?;

        // Each pointer's root, its offset in the first round, and its stride.
        let mut pointers: BTreeMap<LocalId, (LocalId, u32, u32)> = BTreeMap::new();
        let (mut stores, mut array, mut fields) = (BTreeSet::new(), None, Vec::new());
        for (index, instruction) in body.iter().enumerate() {
            let pointer = |value: &Value| match value.kind {
                ValueKind::Local(local) => pointers.get(&local).copied(),
                _ => None,
            };
            if let Operation::Offset { base, offset, scaled } = &instruction.operation {
                let (root, start, stride) = match (&scaled[..], self.aliases.span(base, 0)) {
                    ([], _) => pointer(base)?,
                    ([(index, stride)], span) if is(index, phi) => (span.root?, span.offset?.into(), (*stride).into()),
                    _ => return None,
                };
                pointers.insert(instruction.result?, (root, start + u32::from(*offset), stride));
            } else {
                let (to, length) = zeroed(&instruction.operation, self.module)?;
                let (root, start, stride) = pointer(to)?;
                (*array.get_or_insert((root, stride)) == (root, stride)).then_some(())?;
                fields.push(start..start + length);
                stores.insert(index + 1);
            }
        }
        let ((root, stride), last_round) = (array?, u16::try_from(rounds.as_u64()?).ok()?.checked_sub(1)?);
        let (start, end) = (fields.iter().map(|it| it.start).min()?, fields.iter().map(|it| it.end).max()?);
        let gap = stride.saturating_sub(fields.iter().map(|it| it.len() as u32).sum());
        (gap <= WIDEST_GAP && !self.is_used_elsewhere(id)).then_some(())?;
        let bytes = start..end.checked_add(stride * u32::from(last_round))?;
        let span = self.unwritten(root, bytes, (entry, self.code(entry).len()))?;
        Some(Fill { place: (id, 1), span, stores, exit: Some(body.len() + 2) })
    }

    /// Whether another block uses what this one computes.
    fn is_used_elsewhere(&self, id: BlockId) -> bool {
        let is_own = |local| self.code(id).iter().any(|it| it.result == Some(local));
        let mut is_used = false;
        for instruction in self.flow.order.iter().filter(|&&other| other != id).flat_map(|&other| self.code(other)) {
            instruction.operation.for_each_local(&mut |local| is_used |= is_own(local));
        }
        is_used
    }
}

/// The fills are those of one block.
fn replace(function: &mut Function, fills: &[Fill], far: &BTreeSet<LocalId>) {
    let code = &mut function.blocks[fills[0].place.0.index()].instructions;
    for (index, mut instruction) in std::mem::take(code).into_iter().enumerate() {
        for fill in fills {
            if fill.place.1 == index {
                let value =
                    Value { ty: Type::Array(fill.span.length.into(), Type::Int(8).into()), kind: ValueKind::Zero };
                let store = Operation::Store { value, address: address(fill.span, far), volatile: false };
                code.push(beside(&instruction, None, store));
            }
            if fill.exit == Some(index) {
                instruction.operation = Operation::Freeze(Value { ty: Type::Int(1), kind: ValueKind::Bits(vec![1]) });
            }
        }
        if !fills.iter().any(|fill| fill.stores.contains(&index)) {
            code.push(instruction);
        }
    }
}
