//! Joins stores to neighbouring bytes, of constants or of values that were loaded from neighbouring bytes.

use std::collections::{BTreeMap, BTreeSet};

use llvm_text::{Function, Goal, Instruction, LocalId, Module, Operation, Type, Value, ValueKind};

use super::Overlaps;
use super::aliases::{Aliases, Place, Span};
use crate::flow::{BlockId, Flow};

/// Stores that lie further apart than this are not joined.
const REACH: usize = 96;

#[derive(Clone, Copy)]
enum Source {
    Byte(u8),
    Loaded(Place, Span),
}

#[derive(Clone, Copy)]
struct Store {
    index: usize,
    to: Span,
    offset: u16,
    source: Source,
}

pub fn join(function: &mut Function, flow: &Flow, module: &Module, scalars: &[LocalId], overlaps: &mut Overlaps) {
    let aliases = Aliases::find(function, flow, module);
    let mut loads = vec![None; function.local_count];
    for &id in &flow.order {
        for (index, Instruction { result, operation, .. }) in
            function.blocks[id.index()].instructions.iter().enumerate()
        {
            if let (Some(local), Operation::Load { ty, address, volatile: false }) = (result, operation) {
                loads[*local] = Some(Source::Loaded((id, index + 1), aliases.span(address, ty.size())));
            }
        }
    }
    let source = |value: &Value| match value.kind {
        ValueKind::Local(local) => loads[local].filter(|_| value.ty.bits().is_some()),
        _ => value.as_u64().filter(|_| value.ty == Type::Int(8)).map(|byte| Source::Byte(byte as u8)),
    };

    let mut changes: Vec<(BlockId, Vec<Store>)> = Vec::new();
    for &id in &flow.order {
        let code = &function.blocks[id.index()].instructions;
        // By the calls before them, the root that they write, and where they copy from.
        let mut groups: BTreeMap<_, Vec<Store>> = BTreeMap::new();
        let mut calls = 0;
        for (index, instruction) in code.iter().enumerate() {
            calls += usize::from(matches!(instruction.operation, Operation::Call { .. }));
            let Operation::Store { value, address, volatile: false } = &instruction.operation else { continue };
            let to = aliases.span(address, value.ty.size());
            let (Some(root), Some(offset), Some(source)) = (to.root, to.offset, source(value)) else { continue };
            let origin = match source {
                _ if scalars.contains(&root) => continue,
                Source::Loaded(_, Span { root: Some(from), .. }) if scalars.contains(&from) => continue,
                Source::Byte(_) => None,
                Source::Loaded(_, Span { root: Some(root), offset: Some(from), .. }) => {
                    Some((root, from.wrapping_sub(offset)))
                }
                Source::Loaded(..) => continue,
            };
            groups.entry((calls, root, origin)).or_default().push(Store { index, to, offset, source });
        }
        let optimizes_for_size = function.goal == Goal::MinimumSize && !flow.is_in_innermost_loop(id);
        let mut moved = Vec::new();
        for ((.., origin), mut stores) in groups {
            stores.sort_by_key(|store| store.offset);
            for run in stores.chunk_by(|a, b| a.offset.checked_add(a.to.length) == Some(b.offset)) {
                let pieces = run.iter().map(|store| usize::from(store.to.length.div_ceil(2))).sum::<usize>();
                let is_long = optimizes_for_size && origin.is_some() && pieces >= 3;
                let mut rest = run;
                while let [first, second, ..] = rest {
                    let joined = if is_long { rest } else { &rest[..2] };
                    if (is_long || first.to.length + second.to.length == 2)
                        && let Some(started) = can_join(&aliases, code, id, joined, &moved)
                    {
                        overlaps.extend(started);
                        let indexes = || joined.iter().map(|store| store.index);
                        moved.extend(
                            indexes().min().zip(indexes().max()).map(|(first, last)| (first..last, joined.to_vec())),
                        );
                        changes.push((id, joined.to_vec()));
                        rest = &rest[joined.len()..];
                    } else {
                        rest = &rest[1..];
                    }
                }
            }
        }
    }

    let (mut dropped, far) = (Vec::<Place>::new(), far_pointers(function));
    for (id, stores) in changes {
        let last = stores.iter().map(|store| store.index).max().unwrap_or(0);
        function.blocks[id.index()].instructions[last].operation = joined_store(&stores, &far);
        dropped.extend(stores.iter().filter(|store| store.index != last).map(|store| (id, store.index)));
    }
    dropped.sort_unstable();
    dropped.into_iter().rev().for_each(|(id, index)| drop(function.blocks[id.index()].instructions.remove(index)));
}

/// Whether all the loads and stores can happen where the last store is. Stores have already moved across `moved`.
fn can_join(
    aliases: &Aliases,
    code: &[Instruction],
    block: BlockId,
    stores: &[Store],
    moved: &[(std::ops::Range<usize>, Vec<Store>)],
) -> Option<Overlaps> {
    let indexes = || stores.iter().map(|store| store.index);
    let (first, last) = (indexes().min()?, indexes().max()?);
    let whole = Span { length: stores.iter().map(|store| store.to.length).sum(), ..stores[0].to };
    let touches = |index: usize| match &code[index].operation {
        Operation::Load { ty, address, volatile } => {
            *volatile || aliases.may_change(whole, aliases.span(address, ty.size()))
        }
        Operation::Store { value, address, volatile } => {
            *volatile || aliases.may_change(whole, aliases.span(address, value.ty.size()))
        }
        other => matches!(other, Operation::Atomic { .. } | Operation::Fence),
    };
    // The checks below see every store where it first stood, so runs that would pass each other must be unrelated.
    let meets = |(range, other): &(std::ops::Range<usize>, Vec<Store>)| {
        range.start < last && first < range.end && (feeds(aliases, stores, other) || feeds(aliases, other, stores))
    };
    if last - first > REACH
        || moved.iter().any(meets)
        || (first..last).any(|index| !indexes().any(|own| own == index) && touches(index))
    {
        return None;
    }
    let mut overlaps = Vec::new();
    for store in stores {
        let Source::Loaded(place, from) = store.source else { continue };
        let way = aliases.way(place, (block, last + 1), from);
        if way.is_written || aliases.may_change(whole, from) {
            return None;
        }
        overlaps.extend(aliases.overlaps(from, &way));
    }
    Some(overlaps)
}

fn feeds(aliases: &Aliases, writers: &[Store], readers: &[Store]) -> bool {
    let reads = |store: &Store, written: Span| matches!(store.source, Source::Loaded(_, from) if aliases.may_change(written, from));
    writers.iter().any(|writer| readers.iter().any(|reader| reads(reader, writer.to)))
}

/// The locals that are far pointers.
pub(super) fn far_pointers(function: &Function) -> BTreeSet<LocalId> {
    fn add(value: &Value, found: &mut BTreeSet<LocalId>) {
        match &value.kind {
            ValueKind::Local(local) if value.ty == Type::FarPointer => _ = found.insert(*local),
            ValueKind::Expression(operation) => operation.for_each_operand(&mut |inner| add(inner, found)),
            _ => {}
        }
    }
    let mut found = BTreeSet::new();
    function.operations().for_each(|operation| operation.for_each_operand(&mut |value| add(value, &mut found)));
    found
}

pub(super) fn address(span: Span, far: &BTreeSet<LocalId>) -> Value {
    let (root, offset): (LocalId, u16) = span.root.zip(span.offset).expect("only such spans are joined");
    let pointer = |kind| Value { ty: if far.contains(&root) { Type::FarPointer } else { Type::Pointer }, kind };
    let sum = Operation::Offset { base: pointer(ValueKind::Local(root)), offset, scaled: Vec::new() };
    pointer(ValueKind::Expression(sum.into()))
}

/// A copy is a store whose value is a load.
fn joined_store(stores: &[Store], far: &BTreeSet<LocalId>) -> Operation {
    let value = match (stores[0].source, stores[1].source) {
        (Source::Loaded(_, from), _) => {
            let ty = Type::Array(stores.iter().map(|store| u32::from(store.to.length)).sum(), Type::Int(8).into());
            let load = Operation::Load { ty: ty.clone(), address: address(from, far), volatile: false };
            Value { ty, kind: ValueKind::Expression(load.into()) }
        }
        (Source::Byte(low), Source::Byte(high)) => {
            Value { ty: Type::Int(16), kind: ValueKind::Bits(vec![u16::from_le_bytes([low, high])]) }
        }
        _ => unreachable!("constants and copies are grouped apart"),
    };
    Operation::Store { value, address: address(stores[0].to, far), volatile: false }
}
