//! Builds a value in its place, where the program builds it in a temporary and then copies it there.
//!
//! rustc makes each field of a struct in a temporary, and LLVM removes the copy only if one call fills the whole of it.
//! What is left costs time, and as much stack as the value takes, at each level of nesting.
//!
//! A temporary becomes a name for its destination if
//!
//! - the copy takes all of it and is its last use;
//! - every way from any other use leads to the copy, or ends the program;
//! - nothing on those ways can read or write the destination.
//!
//! Only pointers that are seen to derive from a variable, or from a `noalias` parameter, can reach what it holds, until
//! one of them escapes.

use std::ops::Range;

use llvm_text::{Argument, Callee, Definition, Function, LocalId, Module, Operation, Value, ValueKind};
use rustc_hash::FxHashSet;

/// Below this a copy costs less than reaching each field through a pointer in place of the frame.
const LEAST_BYTES_FOR_PARAMETER: u32 = 16;

/// A block, and an index into its instructions.
type Point = (usize, usize);

pub fn remove(module: &mut Module) {
    for index in 0..module.symbols.len() {
        let Some(function) = module.symbols[index].function() else { continue };
        let Some(first) = Search::new(function, module).find() else { continue };
        let (mut function, mut next) = (function.clone(), Some(first));
        while let Some(merge) = next {
            merge.apply(&mut function);
            next = Search::new(&function, module).find();
        }
        module.symbols[index].definition = Definition::Function(function);
    }
}

/// Where a pointer points.
#[derive(Clone, Copy)]
struct Pointer {
    /// A variable or a parameter.
    root: LocalId,
    offset: Option<u32>,
}

/// What an instruction does with a root.
#[derive(Clone, PartialEq)]
enum Use {
    Access(Range<u32>),
    Escape,
    LifeStarts,
    LifeEnds,
}

const ANYWHERE: Range<u32> = 0..u32::MAX;

struct Search<'a> {
    function: &'a Function,
    module: &'a Module,
    /// For each local.
    pointers: Vec<Option<Pointer>>,
    /// For each local that is a variable.
    sizes: Vec<Option<u32>>,
    /// For each local that is a root.
    uses: Vec<Vec<(Point, Use)>>,
}

impl<'a> Search<'a> {
    fn new(function: &'a Function, module: &'a Module) -> Self {
        let count = function.local_count;
        let mut this =
            Search { function, module, pointers: vec![None; count], sizes: vec![None; count], uses: Vec::new() };
        if this.points().any(|point| this.copy_at(point).is_some()) {
            this.follow_pointers();
            this.uses = vec![Vec::new(); count];
            this.points().for_each(|point| this.note_uses(point));
        }
        this
    }

    fn points(&self) -> impl Iterator<Item = Point> + use<'a> {
        let blocks = self.function.blocks.iter().enumerate();
        blocks.flat_map(|(block, it)| (0..it.instructions.len()).map(move |index| (block, index)))
    }

    fn operation(&self, (block, index): Point) -> &'a Operation {
        &self.function.blocks[block].instructions[index].operation
    }

    fn pointer(&self, value: &Value) -> Option<Pointer> {
        if let ValueKind::Local(local) = value.kind { self.pointers[local] } else { None }
    }

    /// Blocks are in no order, so this repeats until it learns nothing.
    fn follow_pointers(&mut self) {
        for (root, _) in self.function.parameters.iter().enumerate().filter(|(_, it)| it.attributes.no_alias) {
            self.pointers[root] = Some(Pointer { root, offset: Some(0) });
        }
        let mut has_learnt = true;
        while std::mem::take(&mut has_learnt) {
            for (block, index) in self.points() {
                let instruction = &self.function.blocks[block].instructions[index];
                let Some(local) = instruction.result.filter(|&local| self.pointers[local].is_none()) else { continue };
                self.pointers[local] = match &instruction.operation {
                    Operation::Alloca { size, .. } if block == 0 => {
                        self.sizes[local] = Some(*size);
                        Some(Pointer { root: local, offset: Some(0) })
                    }
                    Operation::Offset { base, offset: step, scaled } => self.pointer(base).map(|base| {
                        let offset = base.offset.filter(|_| scaled.is_empty());
                        Pointer { offset: offset.map(|offset| (offset + u32::from(*step)) & 0xFFFF), ..base }
                    }),
                    _ => None,
                };
                has_learnt |= self.pointers[local].is_some();
            }
        }
    }

    /// The intrinsic that an operation calls, without `llvm.`, and its arguments.
    fn intrinsic(&self, point: Point) -> Option<(&'a str, &'a [Argument])> {
        let Operation::Call { callee: Callee::Value(callee), arguments, .. } = self.operation(point) else {
            return None;
        };
        let ValueKind::Symbol(symbol) = callee.kind else { return None };
        Some((self.module.symbols[symbol].name.strip_prefix("llvm.")?, arguments))
    }

    /// The destination, source and length of a `memcpy` that is not volatile.
    fn copy_at(&self, point: Point) -> Option<(&'a Value, &'a Value, u32)> {
        let (name, [to, from, length, volatile]) = self.intrinsic(point)? else { return None };
        let length = u32::try_from(length.value.as_u64()?).ok()?;
        (name.starts_with("memcpy") && volatile.value.as_u64() == Some(0)).then_some((&to.value, &from.value, length))
    }

    fn note_uses(&mut self, point: Point) {
        let operation = self.operation(point);
        match (operation, self.intrinsic(point)) {
            (Operation::Offset { base, .. }, _) if self.pointer(base).is_some() => {}
            (Operation::Load { ty, address, volatile: false }, _) => self.note_access(point, address, Some(ty.size())),
            (Operation::Store { value, address, volatile: false }, _) => {
                self.note(point, value, Use::Escape);
                self.note_access(point, address, Some(value.ty.size()));
            }
            (_, Some((name, [.., variable]))) if name.starts_with("lifetime.") => {
                let starts = name.starts_with("lifetime.start");
                self.note(point, &variable.value, if starts { Use::LifeStarts } else { Use::LifeEnds });
            }
            (_, Some((name, [to, from, length, volatile])))
                if name.starts_with("mem") && volatile.value.as_u64() == Some(0) =>
            {
                let length = length.value.as_u64().and_then(|length| u32::try_from(length).ok());
                [to, from].into_iter().for_each(|it| self.note_access(point, &it.value, length));
            }
            (
                Operation::Call {
                    callee: Callee::Value(Value { kind: ValueKind::Symbol(symbol), .. }), arguments, ..
                },
                _,
            ) => {
                let parameters = self.module.symbols[*symbol].function().map_or(&[][..], |callee| &callee.parameters);
                for (index, Argument { value, attributes }) in arguments.iter().enumerate() {
                    let declared = parameters.get(index).map_or(attributes, |parameter| &parameter.attributes);
                    if !attributes.not_kept && !declared.not_kept {
                        self.note(point, value, Use::Escape);
                    }
                    self.note_access(point, value, declared.result_bytes);
                }
            }
            _ => operation.for_each_operand(&mut |value| self.note(point, value, Use::Escape)),
        }
    }

    fn note(&mut self, point: Point, value: &Value, kind: Use) {
        value.for_each_local(&mut |local| {
            if let Some(pointer) = self.pointers[local] {
                self.uses[pointer.root].push((point, kind.clone()));
            }
        });
    }

    fn note_access(&mut self, point: Point, address: &Value, length: Option<u32>) {
        let start = self.pointer(address).and_then(|pointer| pointer.offset);
        let bytes = start.zip(length).map_or(ANYWHERE, |(start, length)| start..start.saturating_add(length));
        self.note(point, address, Use::Access(bytes));
    }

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

    fn find(&self) -> Option<Merge> {
        self.points().find_map(|point| self.merge_at(point))
    }

    fn merge_at(&self, copy: Point) -> Option<Merge> {
        let (to, from, length) = self.copy_at(copy)?;
        let (Pointer { root, offset }, source) = (self.pointer(to)?, self.pointer(from)?);
        let (offset, temporary) = (offset?, source.root);
        let is_whole = source.offset == Some(0) && self.sizes[temporary] == Some(length);
        let is_worthwhile = self.sizes[root].is_some() || length >= LEAST_BYTES_FOR_PARAMETER;
        if !is_whole || !is_worthwhile || root == temporary {
            return None;
        }
        let is_overlap = |kind: &Use| match kind {
            Use::Access(bytes) => bytes.start < offset + length && offset < bytes.end,
            Use::Escape | Use::LifeEnds => true,
            Use::LifeStarts => false,
        };
        let any_in = |points: &[Point], set: &FxHashSet<Point>| points.iter().any(|point| set.contains(point));
        let starts = self.points_of(temporary, |kind| *kind == Use::LifeStarts);
        let ends = self.points_of(temporary, |kind| *kind == Use::LifeEnds);
        let accesses = self.points_of(temporary, |kind| matches!(kind, Use::Access(_)));
        if self.uses[temporary].iter().any(|(_, kind)| *kind == Use::Escape) {
            return None;
        }

        // The copy is the last use.
        if any_in(&accesses, &self.reach([(copy.0, copy.1 + 1)], |point| starts.contains(&point))) {
            return None;
        }
        // Every other use leads to it, past nothing that touches the destination.
        let building = self.reach(accesses, |point| point == copy);
        let returns = building.iter().any(|&point| matches!(self.operation(point), Operation::Return(_)));
        if returns || any_in(&starts, &building) || any_in(&self.points_of(root, is_overlap), &building) {
            return None;
        }
        let gives_up = ends.iter().any(|end| building.contains(end));
        if gives_up || self.reach(self.points_of(root, |kind| *kind == Use::Escape), |_| false).contains(&copy) {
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
