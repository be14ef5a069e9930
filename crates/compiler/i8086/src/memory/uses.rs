//! What a function does with each of its *roots*, which are its variables and its `noalias` parameters.
//!
//! Only pointers that are seen to derive from a root can reach what it holds, until one of them escapes.

use std::ops::Range;

use llvm_text::{Argument, Callee, Function, LocalId, Module, Operation, Value, ValueKind};

/// A block, and an index into its instructions.
pub type Point = (usize, usize);

/// Where a pointer points.
#[derive(Clone, Copy)]
pub struct Pointer {
    /// A variable or a parameter.
    pub root: LocalId,
    pub offset: Option<u32>,
}

/// What an instruction does with a root.
#[derive(Clone, PartialEq)]
pub enum Use {
    /// A load, a store, a copy or a fill.
    Access(Range<u32>),
    /// A call, which may reach these bytes while it runs.
    Passed(Range<u32>),
    /// A step that varies, or a choice or comparison between pointers into the same root.
    Arithmetic,
    Escape,
    LifeStarts,
    LifeEnds,
}

impl Use {
    /// Whether a variable can live in registers for all that this use needs.
    pub fn suits_scalar(&self) -> bool {
        matches!(self, Use::LifeStarts | Use::LifeEnds) || matches!(self, Use::Access(bytes) if *bytes != ANYWHERE)
    }
}

const ANYWHERE: Range<u32> = 0..u32::MAX;

pub struct Uses<'a> {
    pub function: &'a Function,
    pub module: &'a Module,
    /// For each local.
    pointers: Vec<Option<Pointer>>,
    /// For each local that is a variable.
    pub sizes: Vec<Option<u32>>,
    /// For each local that is a root.
    pub uses: Vec<Vec<(Point, Use)>>,
}

/// The intrinsic that an operation calls, without `llvm.`, and its arguments.
pub fn intrinsic<'a>(operation: &'a Operation, module: &'a Module) -> Option<(&'a str, &'a [Argument])> {
    let Operation::Call { callee: Callee::Value(callee), arguments, .. } = operation else { return None };
    let ValueKind::Symbol(symbol) = callee.kind else { return None };
    Some((module.symbols[symbol].name.strip_prefix("llvm.")?, arguments))
}

impl<'a> Uses<'a> {
    pub fn find(function: &'a Function, module: &'a Module) -> Self {
        let count = function.local_count;
        let (pointers, sizes, uses) = (vec![None; count], vec![None; count], vec![Vec::new(); count]);
        let mut this = Uses { function, module, pointers, sizes, uses };
        this.follow_pointers();
        this.points().for_each(|point| this.note_uses(point));
        this
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<'a> {
        let blocks = self.function.blocks.iter().enumerate();
        blocks.flat_map(|(block, it)| (0..it.instructions.len()).map(move |index| (block, index)))
    }

    pub fn operation(&self, (block, index): Point) -> &'a Operation {
        &self.function.blocks[block].instructions[index].operation
    }

    pub fn pointer(&self, value: &Value) -> Option<Pointer> {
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
                    // If the other choices lead elsewhere, the root escapes here.
                    choice @ (Operation::Phi(..) | Operation::Select { .. }) => {
                        let mut first = None;
                        choice.for_each_operand(&mut |value| first = first.or(self.pointer(value)));
                        first.map(|pointer| Pointer { offset: None, ..pointer })
                    }
                    _ => None,
                };
                has_learnt |= self.pointers[local].is_some();
            }
        }
    }

    /// Whether all the operation's pointers lead into one root.
    fn has_one_root(&self, operation: &Operation) -> bool {
        let mut roots = Vec::new();
        operation.for_each_operand(&mut |value| {
            roots.extend(value.ty.is_pointer().then(|| self.pointer(value).map(|pointer| pointer.root)));
        });
        roots.iter().all(|&root| root.is_some() && root == roots[0])
    }

    fn note_uses(&mut self, point: Point) {
        let operation = self.operation(point);
        match (operation, intrinsic(operation, self.module)) {
            (Operation::Offset { base, scaled, .. }, _) if self.pointer(base).is_some() => {
                scaled.iter().for_each(|_| self.note(point, base, Use::Arithmetic));
            }
            (Operation::Phi(..) | Operation::Select { .. } | Operation::Compare(..), _)
                if self.has_one_root(operation) =>
            {
                operation.for_each_operand(&mut |value| self.note(point, value, Use::Arithmetic));
            }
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
                    self.note(point, value, Use::Passed(self.bytes(value, declared.result_bytes)));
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

    fn bytes(&self, address: &Value, length: Option<u32>) -> Range<u32> {
        let start = self.pointer(address).and_then(|pointer| pointer.offset);
        start.zip(length).map_or(ANYWHERE, |(start, length)| start..start.saturating_add(length))
    }

    fn note_access(&mut self, point: Point, address: &Value, length: Option<u32>) {
        self.note(point, address, Use::Access(self.bytes(address, length)));
    }
}
