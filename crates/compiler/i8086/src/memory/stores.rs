//! Stores a value as soon as it is made, if its store is far off and nothing can tell the difference.
//!
//! A struct is filled only when all its fields are known. Until then each would wait in a spill slot.

use std::ops::Range;

use llvm_text::{Function, Instruction, LocalId, Module, Operation, ValueKind};

use super::Overlaps;
use super::aliases::Span;
use super::copies::{address, far_pointers};
use super::uses::{Point, Use, Uses, intrinsic};
use crate::flow::{BlockId, Flow};

/// A value is likely to keep its register over so many instructions, if none is a call.
const NEAR: usize = 8;
/// No walk looks at more blocks.
const MAX_BLOCKS: usize = 200;
/// A variable that is written before its life starts shares its bytes with fewer others. That may cost so much stack.
const MOST_GROWTH: u32 = 32;

/// A place in a block. Instruction `i` is at `2 * i + 1`, and what has been moved before it at `2 * i`.
type Slot = usize;

/// Parts of blocks.
type Way = Vec<(usize, Range<Slot>)>;

struct Store {
    root: LocalId,
    bytes: Range<u32>,
    from: Point,
    /// It would stand before this instruction.
    to: Point,
}

struct Mover<'a> {
    found: Uses<'a>,
    flow: &'a Flow,
    /// What each block does with the roots, in order.
    uses: Vec<Vec<(Slot, LocalId, Use)>>,
}

pub fn run(function: &mut Function, flow: &Flow, module: &Module, scalars: &[LocalId], overlaps: &mut Overlaps) {
    let found = Uses::find(function, module);
    let stores = candidates(&found, flow, scalars);
    if stores.is_empty() {
        return;
    }
    let mut uses = vec![Vec::new(); function.blocks.len()];
    for (root, own) in found.uses.iter().enumerate() {
        own.iter().for_each(|((block, index), kind)| uses[*block].push((2 * index + 1, root, kind.clone())));
    }
    uses.iter_mut().for_each(|list| list.sort_by_key(|&(slot, ..)| slot));
    let mut this = Mover { found, flow, uses };
    let moves = Vec::from_iter(stores.into_iter().filter_map(|store| Some((this.try_move(&store)?, store))));
    for (way, store) in &moves {
        overlaps.extend(this.uses_on(way).map(|&(_, other, _)| (store.root, other)));
    }

    let (far, mut arrivals) = (far_pointers(function), Vec::new());
    for (_, Store { root, bytes, from, to }) in moves {
        let mut store = function.blocks[from.0].instructions[from.1].clone();
        if let Operation::Store { address: place, .. } = &mut store.operation {
            *place = address(Span { root: Some(root), offset: Some(bytes.start as u16), length: 0 }, &far);
        }
        arrivals.extend([((to.0, 2 * to.1), Some(store)), ((from.0, 2 * from.1 + 1), None)]);
    }
    arrivals.sort_by_key(|&(place, _)| place);
    for ((block, slot), store) in arrivals.into_iter().rev() {
        let code = &mut function.blocks[block].instructions;
        match store {
            Some(store) => code.insert(slot / 2, store),
            None => drop(code.remove(slot / 2)),
        }
    }
}

/// The stores of computed values to fixed places in roots.
fn candidates(found: &Uses, flow: &Flow, scalars: &[LocalId]) -> Vec<Store> {
    let blocks = &found.function.blocks;
    let mut ready: Vec<Option<Point>> = vec![None; found.function.local_count];
    let allocas = blocks[0].instructions.iter().take_while(|it| matches!(it.operation, Operation::Alloca { .. }));
    ready[..found.function.parameters.len()].fill(Some((0, allocas.count())));
    // A store to any other bytes must wait for its bounds check.
    let size =
        |root: LocalId| found.sizes[root].unwrap_or_else(|| found.function.parameters[root].attributes.dereferenceable);
    let mut stores = Vec::new();
    for block in flow.order.iter().map(|id| id.index()) {
        let code = &blocks[block].instructions;
        let phis = code.iter().take_while(|it| matches!(it.operation, Operation::Phi(..))).count();
        for (index, Instruction { result, operation, .. }) in code.iter().enumerate() {
            match (operation, result) {
                // An address is cheap to make again.
                (Operation::Alloca { .. } | Operation::Offset { .. }, _) => {}
                (_, Some(local)) => ready[*local] = Some((block, phis.max(index + 1))),
                (Operation::Store { value, address, volatile: false }, _)
                    if let ValueKind::Local(local) = value.kind
                        && let (Some(to), Some(pointer), Some(_)) =
                            (ready[local], found.pointer(address), value.ty.bits())
                        && let Some(start) = pointer.offset
                        && start + value.ty.size() <= size(pointer.root)
                        && found.pointer(value).is_none()
                        && !scalars.contains(&pointer.root)
                        && flow.innermost_loop[BlockId::new(to.0)] == flow.innermost_loop[BlockId::new(block)] =>
                {
                    let bytes = start..start + value.ty.size();
                    stores.push(Store { root: pointer.root, bytes, from: (block, index), to });
                }
                _ => {}
            }
        }
    }
    stores
}

impl Store {
    /// Whether this use of the store's root could meet its bytes.
    fn is_met_by(&self, kind: &Use) -> bool {
        match kind {
            Use::Access(bytes) | Use::Passed(bytes) => bytes.start < self.bytes.end && self.bytes.start < bytes.end,
            Use::Escape => true,
            Use::Arithmetic | Use::LifeStarts | Use::LifeEnds => false,
        }
    }
}

impl Mover<'_> {
    /// Notes the move if it is safe and pays, and returns what the store has passed.
    fn try_move(&mut self, store: &Store) -> Option<Way> {
        let way = self.way(store).filter(|way| self.is_long(way))?;
        let is_met = self.uses_on(&way).any(|(_, root, kind)| *root == store.root && store.is_met_by(kind));
        if is_met || self.grows_frame(store, &way) || self.may_have_escaped(store) || self.is_seen_elsewhere(store) {
            return None;
        }
        self.uses[store.from.0].retain(|&(slot, ..)| slot != 2 * store.from.1 + 1);
        let (list, slot) = (&mut self.uses[store.to.0], 2 * store.to.1);
        let moved = (slot, store.root, Use::Access(store.bytes.clone()));
        list.insert(list.partition_point(|&(other, ..)| other <= slot), moved);
        Some(way)
    }

    /// All that can run between the store's new place and its old one.
    fn way(&self, &Store { from, to, .. }: &Store) -> Option<Way> {
        if from.0 == to.0 {
            return Some(vec![(to.0, 2 * to.1..2 * from.1 + 1)]);
        }
        let mut way = vec![(from.0, 0..2 * from.1 + 1)];
        let mut pending = self.flow.predecessors[BlockId::new(from.0)].to_vec();
        while let Some(id) = pending.pop() {
            let block = id.index();
            if way.len() == MAX_BLOCKS || block == from.0 {
                return None;
            }
            if way.iter().all(|&(seen, _)| seen != block) {
                let end = 2 * self.found.function.blocks[block].instructions.len();
                way.push((block, if block == to.0 { 2 * to.1..end } else { 0..end }));
                pending.extend(self.flow.predecessors[id].iter().filter(|_| block != to.0));
            }
        }
        Some(way)
    }

    fn uses_on<'a>(&'a self, way: &'a Way) -> impl Iterator<Item = &'a (Slot, LocalId, Use)> {
        way.iter().flat_map(|(block, slots)| {
            let list = &self.uses[*block];
            list[list.partition_point(|it| it.0 < slots.start)..].iter().take_while(|it| it.0 < slots.end)
        })
    }

    fn is_long(&self, way: &Way) -> bool {
        let points = way.iter().flat_map(|(block, slots)| (slots.start / 2..slots.end / 2).map(|at| (*block, at)));
        let is_call = |operation: &Operation| {
            matches!(operation, Operation::Call { .. })
                && intrinsic(operation, self.found.module).is_none_or(|(name, _)| name.starts_with("mem"))
        };
        points.enumerate().any(|(count, point)| count >= NEAR || is_call(self.found.operation(point)))
    }

    fn grows_frame(&self, store: &Store, way: &Way) -> bool {
        let is_large = |root: LocalId| self.found.sizes[root].is_some_and(|size| size > MOST_GROWTH);
        let ends = |(_, root, kind): &(Slot, LocalId, Use)| *kind == Use::LifeEnds && is_large(*root);
        let starts = |(_, root, kind): &(Slot, LocalId, Use)| *kind == Use::LifeStarts && *root == store.root;
        is_large(store.root) && self.uses_on(way).any(starts) && self.uses_on(way).any(ends)
    }

    /// Whether a pointer to the root may be at large before the store's new place.
    fn may_have_escaped(&self, store: &Store) -> bool {
        let escapes = self.found.uses[store.root].iter().filter(|(_, kind)| *kind == Use::Escape);
        let escapes = Vec::from_iter(escapes.map(|&(point, _)| point));
        if escapes.is_empty() {
            return false;
        }
        let (mut seen, mut pending) = (vec![false; self.uses.len()], vec![BlockId::new(store.to.0)]);
        while let Some(id) = pending.pop() {
            let earlier = self.flow.predecessors[id].iter();
            pending.extend(earlier.filter(|it| !std::mem::replace(&mut seen[it.index()], true)));
        }
        escapes.iter().any(|&(block, index)| seen[block] || block == store.to.0 && index < store.to.1)
    }

    /// Whether some path that misses the store's old place needs what the bytes held before. The start of a life
    /// does not end the search, since another store may have moved ahead of it.
    fn is_seen_elsewhere(&self, store: &Store) -> bool {
        let (mut seen, mut pending) = (Vec::new(), vec![(store.to.0, 2 * store.to.1)]);
        'paths: while let Some((block, start)) = pending.pop() {
            for (slot, _, kind) in self.uses[block].iter().filter(|it| it.0 >= start && it.1 == store.root) {
                let is_store =
                    slot % 2 == 0 || matches!(self.found.operation((block, slot / 2)), Operation::Store { .. });
                match kind {
                    Use::Access(bytes) if is_store && *bytes == store.bytes => continue 'paths,
                    _ if store.is_met_by(kind) => return true,
                    _ => {}
                }
            }
            let last = self.found.function.blocks[block].instructions.last().map(|it| &it.operation);
            if seen.len() > MAX_BLOCKS
                || matches!(last, Some(Operation::Return(_))) && self.found.sizes[store.root].is_none()
            {
                return true;
            }
            for next in self.flow.successors[BlockId::new(block)].iter().map(|id| id.index()) {
                if !seen.contains(&next) {
                    seen.push(next);
                    pending.push((next, 0));
                }
            }
        }
        false
    }
}
