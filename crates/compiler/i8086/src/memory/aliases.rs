//! What each pointer points into, and what may be written between two places of a function.

use std::ops::Range;

use llvm_text::{Argument, Attributes, Callee, Definition, Function, LocalId, Module, Operation, Value, ValueKind};

use super::Overlaps;
use crate::flow::{BlockId, Flow, PerBlock};

/// A way through more blocks than this is not examined.
const MAX_BLOCKS: usize = 128;

/// Just before the instruction with this index.
pub type Place = (BlockId, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Object {
    Variable,
    Parameter,
    /// While the function runs, no other pointer reaches what is written through this parameter, or the reverse.
    Exclusive,
    /// Nothing writes what this parameter points at while the function runs.
    Frozen,
    Unknown,
}

/// Some bytes of memory.
#[derive(Clone, Copy)]
pub struct Span {
    /// The pointer that theirs was computed from. `None` for a constant.
    pub root: Option<LocalId>,
    /// From the root. `None` if it varies.
    pub offset: Option<u16>,
    pub length: u16,
}

enum Effect {
    Writes(Span),
    /// Writes anything that it may have been given a pointer to.
    Calls,
    Starts(LocalId),
}

/// What lies on the ways from one place to another.
#[derive(Default)]
pub struct Way {
    pub is_written: bool,
    pub has_call: bool,
    pub instructions: usize,
    /// The variables whose lives start there, or that are written there, which may be before they start.
    pub started: Vec<LocalId>,
}

pub struct Aliases<'a> {
    flow: &'a Flow,
    /// For each local, its root and its offset from that.
    pointers: Vec<(Option<LocalId>, Option<u16>)>,
    objects: Vec<Object>,
    /// Roots that a pointer of unknown origin may write to.
    escaped: Vec<bool>,
    /// For each block, its length, and its effects with their indexes.
    blocks: PerBlock<(usize, Vec<(usize, Effect)>)>,
}

impl<'a> Aliases<'a> {
    pub fn find(function: &Function, flow: &'a Flow, module: &Module) -> Self {
        let count = function.local_count;
        let mut this = Aliases {
            flow,
            pointers: (0..count).map(|local| (Some(local), Some(0))).collect(),
            objects: vec![Object::Unknown; count],
            escaped: vec![false; count],
            blocks: function.blocks.iter().map(|block| (block.instructions.len(), Vec::new())).collect(),
        };
        for (object, parameter) in this.objects.iter_mut().zip(&function.parameters) {
            *object = match parameter.attributes {
                Attributes { no_alias: true, read_only: true, .. } => Object::Frozen,
                Attributes { no_alias: true, .. } => Object::Exclusive,
                _ => Object::Parameter,
            };
        }
        for instruction in flow.order.iter().flat_map(|&id| &function.blocks[id.index()].instructions) {
            match (instruction.result, &instruction.operation) {
                (Some(local), Operation::Alloca { .. }) => this.objects[local] = Object::Variable,
                (Some(local), offset @ Operation::Offset { .. }) => this.pointers[local] = this.result_of(offset),
                _ => {}
            }
        }
        for &id in &flow.order {
            for (at, instruction) in function.blocks[id.index()].instructions.iter().enumerate() {
                let effects = this.effects(&instruction.operation, module);
                this.blocks[id].1.extend(effects.into_iter().map(|effect| (at, effect)));
            }
        }
        this
    }

    fn result_of(&self, operation: &Operation) -> (Option<LocalId>, Option<u16>) {
        let (base, added) = match operation {
            Operation::Offset { base, offset, scaled } => (base, scaled.is_empty().then_some(*offset)),
            // Between near and far.
            Operation::Cast(_, base, to) if base.ty.is_pointer() && to.is_pointer() => (base, Some(0)),
            _ => return (None, None),
        };
        let base = self.span(base, 0);
        (base.root, base.offset.zip(added).map(|(offset, added)| offset.wrapping_add(added)))
    }

    pub fn span(&self, address: &Value, length: u32) -> Span {
        let (root, offset) = match &address.kind {
            ValueKind::Local(local) => self.pointers[*local],
            ValueKind::Expression(operation) => self.result_of(operation),
            _ => (None, None),
        };
        Span { root, offset, length: length as u16 }
    }

    pub fn object(&self, span: Span) -> Object {
        span.root.map_or(Object::Unknown, |root| self.objects[root])
    }

    /// Each variable whose life starts, with the place just after that, in reverse postorder.
    pub fn starts(&self) -> Vec<(LocalId, Place)> {
        let effects = self.flow.order.iter().flat_map(|&id| self.blocks[id].1.iter().map(move |it| (id, it)));
        let start = |(id, (at, effect)): (BlockId, &(usize, Effect))| match *effect {
            Effect::Starts(variable) => Some((variable, (id, at + 1))),
            _ => None,
        };
        effects.filter_map(start).collect()
    }

    fn escape(&mut self, pointer: &Value) {
        self.span(pointer, 0).root.into_iter().for_each(|root| self.escaped[root] = true);
    }

    /// Also notes the pointers that get out of sight.
    fn effects(&mut self, operation: &Operation, module: &Module) -> Vec<Effect> {
        match operation {
            Operation::Load { volatile: false, .. } | Operation::Offset { .. } | Operation::Compare(..) => Vec::new(),
            Operation::Store { value, address, volatile: false } => {
                self.escape(value);
                vec![Effect::Writes(self.span(address, value.ty.size()))]
            }
            Operation::Call { callee, arguments, .. } => self.call_effects(callee, arguments, module),
            other => {
                other.for_each_operand(&mut |value| self.escape(value));
                let is_opaque = matches!(
                    other,
                    Operation::Load { .. } | Operation::Store { .. } | Operation::Atomic { .. } | Operation::Fence
                );
                is_opaque.then_some(Effect::Calls).into_iter().collect()
            }
        }
    }

    fn call_effects(&mut self, callee: &Callee, arguments: &[Argument], module: &Module) -> Vec<Effect> {
        let symbol = match callee {
            Callee::Value(Value { kind: ValueKind::Symbol(index), .. }) => Some(&module.symbols[*index]),
            _ => None,
        };
        let anywhere_in = |this: &Self, pointer: &Value| Span { offset: None, ..this.span(pointer, 0) };
        match (symbol.and_then(|symbol| symbol.name.strip_prefix("llvm.")), arguments) {
            (Some(name), [.., variable]) if name.starts_with("lifetime.") => {
                let started = self.span(&variable.value, 0).root.filter(|_| name.starts_with("lifetime.start"));
                return started.map(Effect::Starts).into_iter().collect();
            }
            (Some(name), [to, _, length, ..]) if name.starts_with("mem") => {
                let written = match length.value.as_u64() {
                    Some(length) => self.span(&to.value, length as u32),
                    None => anywhere_in(self, &to.value),
                };
                return vec![Effect::Writes(written)];
            }
            (Some(_), _) if arguments.iter().all(|it| !it.value.ty.is_pointer()) => return Vec::new(),
            _ => {}
        }
        let parameters = match symbol.map(|symbol| &symbol.definition) {
            Some(Definition::Function(function)) => &function.parameters[..],
            _ => &[],
        };
        let mut effects = vec![Effect::Calls];
        for (at, Argument { value, attributes }) in arguments.iter().enumerate() {
            let promises = |has: fn(&Attributes) -> bool| {
                has(attributes) || parameters.get(at).is_some_and(|parameter| has(&parameter.attributes))
            };
            if !promises(|it| it.not_kept_for_writing) {
                self.escape(value);
            }
            if value.ty.is_pointer() && !promises(|it| it.read_only) {
                effects.push(Effect::Writes(anywhere_in(self, value)));
            }
        }
        effects
    }

    /// Whether only pointers that have its root can write it.
    fn is_guarded(&self, span: Span) -> bool {
        matches!(self.object(span), Object::Variable | Object::Exclusive)
            && span.root.is_some_and(|it| !self.escaped[it])
    }

    /// Whether writing `written` may change what `read` holds.
    pub fn may_change(&self, written: Span, read: Span) -> bool {
        match (self.object(written), self.object(read)) {
            (_, Object::Frozen) => false,
            _ if written.root == read.root => written
                .offset
                .zip(read.offset)
                .is_none_or(|(to, from)| from.wrapping_sub(to) < written.length || to.wrapping_sub(from) < read.length),
            (Object::Unknown, _) => !self.is_guarded(read),
            (_, Object::Unknown) | (Object::Parameter, Object::Parameter) => true,
            _ => false,
        }
    }

    /// Looks at every way from `from`, which dominates `to`, that does not pass `from` again.
    pub fn way(&self, from: Place, to: Place, read: Span) -> Way {
        let mut way = Way::default();
        if from.0 == to.0 && from.1 <= to.1 {
            self.pass(&mut way, to.0, from.1..to.1, read);
            return way;
        }
        self.pass(&mut way, to.0, 0..to.1, read);
        let (mut seen, mut pending) = (Vec::new(), self.flow.predecessors[to.0].to_vec());
        while let Some(id) = pending.pop() {
            if seen.contains(&id) {
                continue;
            }
            if seen.len() == MAX_BLOCKS {
                way.is_written = self.object(read) != Object::Frozen;
                break;
            }
            seen.push(id);
            self.pass(&mut way, id, if id == from.0 { from.1 } else { 0 }..self.blocks[id].0, read);
            pending.extend(self.flow.predecessors[id].iter().filter(|_| id != from.0));
        }
        way
    }

    /// What a read that moves along the way must be kept apart from.
    pub fn overlaps(&self, read: Span, way: &Way) -> Overlaps {
        let variable = read.root.filter(|_| self.object(read) == Object::Variable);
        way.started.iter().filter_map(|&other| Some((variable?, other))).collect()
    }

    fn pass(&self, way: &mut Way, block: BlockId, range: Range<usize>, read: Span) {
        way.instructions += range.len();
        let effects = &self.blocks[block].1;
        let first = effects.partition_point(|(at, _)| *at < range.start);
        for (_, effect) in effects[first..].iter().take_while(|(at, _)| *at < range.end) {
            match *effect {
                Effect::Writes(written) => {
                    way.is_written |= self.may_change(written, read);
                    // A long copy is a call too.
                    way.has_call |= written.length > 4;
                    way.started.extend(written.root.filter(|_| self.object(written) == Object::Variable));
                }
                Effect::Calls => {
                    way.is_written |= !self.is_guarded(read) && self.object(read) != Object::Frozen;
                    way.has_call = true;
                }
                Effect::Starts(variable) => {
                    way.is_written |= read.root == Some(variable) || self.object(read) == Object::Unknown;
                    way.started.push(variable);
                }
            }
        }
    }
}
