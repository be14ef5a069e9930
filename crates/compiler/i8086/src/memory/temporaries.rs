//! Builds a value in its place, where the program builds it in a temporary and then copies it there.
//!
//! rustc makes each field of a struct in a temporary, and LLVM removes the copy only if one call fills the whole of it.
//! What is left costs time, and as much stack as the value takes, at each level of nesting.
//!
//! A temporary becomes a name for its destination if
//!
//! - the copy takes all of it and is its last use;
//! - any other use can lead to the copy, and every way from there that does not ends the program;
//! - nothing on those ways can read or write the destination.

use llvm_text::{Definition, Function, LocalId, Module, Operation, Value, ValueKind};
use rustc_hash::FxHashSet;

use super::uses::{Point, Pointer, Use, Uses, intrinsic};

/// Below this a copy costs less than reaching each field through a pointer in place of the frame.
const LEAST_BYTES_FOR_PARAMETER: u32 = 6;

pub fn remove(module: &mut Module) {
    for index in 0..module.symbols.len() {
        let Some(function) = module.symbols[index].function() else { continue };
        let Some(first) = first_merge(function, module) else { continue };
        let (mut function, mut next) = (function.clone(), Some(first));
        while let Some(merge) = next {
            merge.apply(&mut function);
            next = first_merge(&function, module);
        }
        module.symbols[index].definition = Definition::Function(function);
    }
}

fn first_merge(function: &Function, module: &Module) -> Option<Merge> {
    function.operations().any(|operation| as_copy(operation, module).is_some()).then_some(())?;
    let uses = Uses::find(function, module);
    uses.points().find_map(|point| uses.merge_at(point))
}

/// The destination, source and length of a `memcpy` that is not volatile.
fn as_copy<'a>(operation: &'a Operation, module: &'a Module) -> Option<(&'a Value, &'a Value, u32)> {
    let (name, [to, from, length, volatile]) = intrinsic(operation, module)? else { return None };
    let length = u32::try_from(length.value.as_u64()?).ok()?;
    (name.starts_with("memcpy") && volatile.value.as_u64() == Some(0)).then_some((&to.value, &from.value, length))
}

impl Uses<'_> {
    /// The points that follow those given, and themselves. A way stops at a point that `is_last`, which is left out.
    fn reach(&self, from: impl IntoIterator<Item = Point>, is_last: impl Fn(Point) -> bool) -> FxHashSet<Point> {
        let (mut reached, mut pending) = (FxHashSet::default(), Vec::from_iter(from));
        while let Some(point @ (block, index)) = pending.pop() {
            if is_last(point) || !reached.insert(point) {
                continue;
            }
            if index + 1 < self.function.blocks[block].instructions.len() {
                pending.push((block, index + 1));
            } else {
                pending.extend(self.operation(point).successors().into_iter().map(|next| (next, 0)));
            }
        }
        reached
    }

    fn points_of(&self, root: LocalId, is_wanted: impl Fn(&Use) -> bool) -> Vec<Point> {
        self.uses[root].iter().filter(|(_, kind)| is_wanted(kind)).map(|&(point, _)| point).collect()
    }

    fn merge_at(&self, copy: Point) -> Option<Merge> {
        let (to, from, length) = as_copy(self.operation(copy), self.module)?;
        let (Pointer { root, offset }, source) = (self.pointer(to)?, self.pointer(from)?);
        let (offset, temporary) = (offset?, source.root);
        let is_whole = source.offset == Some(0) && self.sizes[temporary] == Some(length);
        let is_worthwhile = self.sizes[root].is_some() || length >= LEAST_BYTES_FOR_PARAMETER;
        if !is_whole || !is_worthwhile || root == temporary {
            return None;
        }
        let is_overlap = |kind: &Use| match kind {
            Use::Access(bytes) | Use::Passed(bytes) => bytes.start < offset + length && offset < bytes.end,
            Use::Escape | Use::LifeEnds => true,
            Use::LifeStarts | Use::Arithmetic => false,
        };
        let any_in = |points: &[Point], set: &FxHashSet<Point>| points.iter().any(|point| set.contains(point));
        let starts = self.points_of(temporary, |kind| *kind == Use::LifeStarts);
        let ends = self.points_of(temporary, |kind| *kind == Use::LifeEnds);
        let accesses = self.points_of(temporary, |kind| matches!(kind, Use::Access(_) | Use::Passed(_)));
        if self.uses[temporary].iter().any(|(_, kind)| *kind == Use::Escape) {
            return None;
        }

        // The copy is the last use.
        if any_in(&accesses, &self.reach([(copy.0, copy.1 + 1)], |point| starts.contains(&point))) {
            return None;
        }
        // Every other use leads to it, past nothing that touches the destination.
        let building = self.reach(accesses.iter().copied(), |point| point == copy);
        let returns = building.iter().any(|&point| matches!(self.operation(point), Operation::Return(_)));
        if returns || any_in(&starts, &building) || any_in(&self.points_of(root, is_overlap), &building) {
            return None;
        }
        let gives_up = ends.iter().any(|end| building.contains(end));
        if gives_up || self.reach(self.points_of(root, |kind| *kind == Use::Escape), |_| false).contains(&copy) {
            return None;
        }

        // On a way that never comes to the copy, the destination may have escaped or ended its life.
        let blocks = FxHashSet::from_iter(accesses.iter().map(|&(block, _)| block));
        if !blocks.into_iter().all(|block| self.reach([(block, 0)], |_| false).contains(&copy)) {
            return None;
        }

        // A destination whose life starts meanwhile must start it where the temporary did.
        let root_starts = self.points_of(root, |kind| *kind == Use::LifeStarts);
        let mut moved = None;
        if any_in(&root_starts, &building) {
            let (&[root_start], &[start]) = (&root_starts[..], &starts[..]) else { return None };
            let gap = self.reach([start], |point| point == root_start);
            if gap.contains(&copy) || any_in(&self.points_of(root, |_| true), &gap) {
                return None;
            }
            // Nor may the destination's life start on a way that does not come from there.
            if self.reach([(0, 0), (root_start.0, root_start.1 + 1)], |point| point == start).contains(&root_start) {
                return None;
            }
            moved = Some((root_start, start));
        }
        let base = Value { ty: to.ty.clone(), kind: ValueKind::Local(root) };
        let place = Operation::Offset { base, offset: u16::try_from(offset).ok()?, scaled: Vec::new() };
        Some(Merge { temporary, place, moved, removed: starts.into_iter().chain(ends).chain([copy]).collect() })
    }
}

/// The edits that make a temporary a name for its destination.
struct Merge {
    temporary: LocalId,
    place: Operation,
    /// An instruction that moves, and the one of `removed` whose place it takes.
    moved: Option<(Point, Point)>,
    removed: Vec<Point>,
}

impl Merge {
    fn apply(mut self, function: &mut Function) {
        if let Some((from, to)) = self.moved {
            function.blocks[to.0].instructions[to.1] = function.blocks[from.0].instructions[from.1].clone();
            self.removed.iter_mut().filter(|point| **point == to).for_each(|point| *point = from);
        }
        self.removed.sort_unstable();
        for &(block, index) in self.removed.iter().rev() {
            function.blocks[block].instructions.remove(index);
        }
        // The variables go first, then the new name, and then all that may derive from it.
        let entry = &mut function.blocks[0].instructions;
        entry.sort_by_key(|it| (!matches!(it.operation, Operation::Alloca { .. }), it.result == Some(self.temporary)));
        let variable = entry.iter_mut().find(|it| it.result == Some(self.temporary));
        variable.expect("a temporary is a variable of the entry block").operation = self.place;
    }
}
