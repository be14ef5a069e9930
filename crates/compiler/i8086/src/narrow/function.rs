//! Finds the facts about one function's values, given those about its parameters and about what its callees return.
//!
//! It starts from knowing that nothing has a value, and goes through the blocks until no fact grows. Two more rounds
//! then take back what widening overshot.

use llvm_text::{Binary, Cast, Definition, Function, LocalId, Module, Operation, Predicate, Type, Value, ValueKind};

use super::bounds::{Bound, Bounds, Definitions, Place, defining};
use super::fact::{Fact, Range};
use super::interfaces::Interfaces;
use super::tables;
use crate::far_statics::FarStatics;
use crate::flow::{BlockId, Flow};

/// A phi may grow exactly for this many rounds, before it is widened.
const EXACT_ROUNDS: usize = 2;
const TIGHTENING_ROUNDS: usize = 2;
/// How far a question about one value leads on to others.
const DEPTH: u32 = 2;
/// A pointer to nothing has its alignment as its address.
const MOST_DANGLING_ADDRESS: u64 = 16;

pub struct Facts<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub flow: Flow,
    /// `None` in a program with near pointers, where no value is cut down to fit its fact.
    far_statics: Option<&'a FarStatics>,
    definitions: Definitions<'a>,
    bounds: Bounds<'a>,
    /// For each local that is loaded from a constant table.
    entries: Vec<Option<Range>>,
    locals: Vec<Fact>,
}

/// The width of an integer that has a range.
fn tracked_bits(ty: &Type) -> Option<u32> {
    if let Type::Int(bits @ ..=32) = ty { Some(*bits) } else { None }
}

/// An undefined integer counts as zero. It must count as something, since what is made from it may have defined bits.
fn undefined(ty: &Type) -> Fact {
    match ty {
        _ if tracked_bits(ty).is_some() => Fact::Range(Range::exactly(0)),
        _ if ty.is_pointer() => Fact::Unreached,
        Type::Struct { fields, .. } => Fact::Members(fields.iter().map(undefined).collect()),
        _ => Fact::Unknown,
    }
}

impl<'a> Facts<'a> {
    pub fn new(module: &'a Module, function: &'a Function, far_statics: Option<&'a FarStatics>) -> Self {
        let flow = crate::legalize::flow_of(function);
        let mut definitions: Definitions = vec![None; function.local_count];
        for &block in &flow.order {
            for instruction in &function.blocks[block.index()].instructions {
                instruction.result.into_iter().for_each(|it| definitions[it] = Some((block, &instruction.operation)));
            }
        }
        let bounds = Bounds::find(function, &flow, &definitions);
        let entries = definitions.iter().map(|it| tables::loaded_range(module, &definitions, (*it)?.1)).collect();
        Facts { module, function, flow, far_statics, definitions, bounds, entries, locals: Vec::new() }
    }

    pub fn solve(&mut self, parameters: &[Fact], interfaces: &Interfaces) {
        self.locals = parameters.to_vec();
        self.locals.resize(self.function.local_count, Fact::Unreached);
        let mut rounds = 0;
        while self.round(
            interfaces,
            |old, new, is_phi| {
                if is_phi && rounds >= EXACT_ROUNDS { old.widen(&new) } else { old.join(&new) }
            },
        ) {
            rounds += 1;
        }
        for _ in (0..TIGHTENING_ROUNDS).filter(|_| rounds > 1) {
            self.round(interfaces, |_, new, _| new);
        }
    }

    /// Returns whether a fact has changed.
    fn round(&mut self, interfaces: &Interfaces, merge: impl Fn(&Fact, Fact, bool) -> Fact) -> bool {
        let mut changed = false;
        for at in 0..self.flow.order.len() {
            let block = self.flow.order[at];
            for instruction in &self.function.blocks[block.index()].instructions {
                let Some(local) = instruction.result else { continue };
                let (new, is_phi) = match &instruction.operation {
                    Operation::Phi(_, incoming) => (self.phi(local, block, incoming), true),
                    _ if let Some(range) = self.entries[local] => (Fact::Range(range), false),
                    other => (self.evaluate(other, Place { block, towards: None }, interfaces), false),
                };
                let least = self.locals[local].join(&new);
                let mut merged = merge(&self.locals[local], new, is_phi);
                if let (Fact::Range(widened), Fact::Range(least)) = (&mut merged, least)
                    && widened.high > least.high
                {
                    let limits = self.limits(local, &instruction.operation).filter(|&it| it >= least.high);
                    widened.high = limits.fold(widened.high, u64::min);
                }
                changed |= merged != self.locals[local];
                self.locals[local] = merged;
            }
        }
        changed
    }

    /// The constants that a phi or its inputs are compared with. A range that is widened stops at these first.
    fn limits(&self, phi: LocalId, operation: &Operation) -> impl Iterator<Item = u64> {
        let mut locals = vec![phi];
        operation.for_each_local(&mut |input| locals.push(input));
        locals.into_iter().flat_map(|local| self.bounds.limits(local))
    }

    pub fn defining(&self, value: &Value) -> Option<&'a Operation> {
        defining(&self.definitions, value)
    }

    /// The block that defines a local.
    pub fn home(&self, local: LocalId) -> BlockId {
        self.definitions[local].map_or(BlockId::ENTRY, |(block, _)| block)
    }

    /// What holds for a local wherever it is used.
    pub fn of_local(&self, local: LocalId) -> &Fact {
        &self.locals[local]
    }

    /// What holds for a value that is used at this place.
    pub fn at(&self, value: &Value, place: Place) -> Fact {
        match tracked_bits(&value.ty) {
            Some(bits) => self.range(value, bits, place, DEPTH).into(),
            None => self.anywhere(value),
        }
    }

    fn anywhere(&self, value: &Value) -> Fact {
        match &value.kind {
            ValueKind::Local(local) => self.locals[*local].clone(),
            ValueKind::Undefined => undefined(&value.ty),
            ValueKind::Symbol(symbol) => match self.module.symbols[*symbol].definition {
                Definition::Variable(_) if self.far_statics.is_some_and(|far| !far.contains(symbol)) => Fact::Near,
                _ => Fact::Unknown,
            },
            ValueKind::Zero if value.ty.is_pointer() => Fact::Dangling,
            ValueKind::Aggregate(members) => Fact::Members(members.iter().map(|it| self.anywhere(it)).collect()),
            ValueKind::Expression(operation) => {
                self.evaluate(operation, Place { block: BlockId::ENTRY, towards: None }, &Interfaces::default())
            }
            _ => {
                tracked_bits(&value.ty).and(value.as_u64()).map_or(Fact::Unknown, |it| Fact::Range(Range::exactly(it)))
            }
        }
    }

    /// `None` if it has no value there.
    fn range(&self, value: &Value, bits: u32, place: Place, depth: u32) -> Option<Range> {
        let mut range = self.anywhere(value).range(bits)?;
        let Some(depth) = depth.checked_sub(1) else { return Some(range) };
        // A counter is often stepped before the test that bounds it.
        if let Some(Operation::Binary(Binary::Add, counter, step)) = self.defining(value)
            && let Some(step) = step.as_u64()
        {
            range =
                range.meet(self.range(counter, bits, place, depth)?.binary(Binary::Add, Range::exactly(step), bits))?;
        }
        for bound in self.bounds.at(value, place, &self.flow) {
            range = match bound {
                Bound::Relation(predicate, other) => {
                    range.satisfying(predicate, self.range(other, bits, place, depth)?, bits)?
                }
                Bound::Index(most) if range.is_positive(bits) => range.below(most)?,
                Bound::Index(_) => range,
                Bound::Within(within) => range.meet(within)?,
            };
        }
        Some(range)
    }

    fn phi(&self, local: LocalId, block: BlockId, incoming: &[(Value, llvm_text::BlockId)]) -> Fact {
        let edge = |from: llvm_text::BlockId| Place { block: BlockId::new(from), towards: Some(block) };
        let inputs = incoming.iter().map(|(value, from)| (value, edge(*from)));
        let inputs = Vec::from_iter(inputs.filter(|(_, edge)| self.flow.is_reachable(edge.block)));
        let joined = inputs.iter().fold(Fact::Unreached, |all, &(value, edge)| all.join(&self.at(value, edge)));
        match (&joined, &inputs[..]) {
            (Fact::Range(range), &[a, b]) => {
                let limit = self.counter_limit(local, a, b).or_else(|| self.counter_limit(local, b, a));
                limit.map_or(joined.clone(), |limit| range.below(limit).into())
            }
            _ => joined,
        }
    }

    /// The most that a phi can be, if it counts up by ones and stops on reaching an end that it did not start beyond.
    fn counter_limit(&self, phi: LocalId, start: (&Value, Place), back: (&Value, Place)) -> Option<u64> {
        let ((first, entry), (next, latch)) = (start, back);
        let Operation::Binary(Binary::Add, counter, step) = self.defining(next)? else { return None };
        let (bits, header) = (tracked_bits(&next.ty)?, entry.towards?);
        if counter.kind != ValueKind::Local(phi) || step.as_u64() != Some(1) {
            return None;
        }
        let is_invariant = |end: &Value| match end.kind {
            ValueKind::Local(local) => {
                self.definitions[local].is_none_or(|(home, _)| home != header && self.flow.dominates(home, header))
            }
            _ => true,
        };
        // If it is the stepped value that is tested, the phi stays one short of the end.
        let limits = [(counter, 0), (next, 1)].into_iter().flat_map(|(tested, short)| {
            self.bounds.at(tested, latch, &self.flow).filter_map(move |bound| {
                let Bound::Relation(Predicate::Ne, end) = bound else { return None };
                let ends = self.range(end, bits, entry, DEPTH).filter(|_| is_invariant(end))?;
                let is_small = self.range(first, bits, entry, DEPTH)?.high + short <= ends.low;
                (is_small || self.is_before(first, end, short == 1, entry)).then(|| ends.high.saturating_sub(short))
            })
        });
        limits.min()
    }

    /// Whether the code says that `a` is at most `b`, or with `strictly`, less.
    fn is_before(&self, a: &Value, b: &Value, strictly: bool, place: Place) -> bool {
        let is_tested = self.bounds.at(a, place, &self.flow).any(|bound| match bound {
            Bound::Relation(Predicate::Ult, other) => other == b,
            Bound::Relation(Predicate::Ule, other) => other == b && !strictly,
            _ => false,
        });
        let is_maximum = match self.defining(b) {
            Some(call @ Operation::Call { arguments, .. }) => {
                self.intrinsic(call) == Some("umax") && arguments.iter().any(|argument| argument.value == *a)
            }
            _ => false,
        };
        is_tested || is_maximum && !strictly
    }

    /// The name of the intrinsic that the operation calls, if that is on `i32` or its result does not depend on the width.
    fn intrinsic(&self, operation: &Operation) -> Option<&'a str> {
        let name = self.module.symbols[super::callee(operation)?].name.strip_prefix("llvm.")?;
        name.strip_suffix(".i32").or(name.strip_suffix(".i16").filter(|it| matches!(*it, "umin" | "umax")))
    }

    fn evaluate(&self, operation: &Operation, place: Place, interfaces: &Interfaces) -> Fact {
        let fact = |value: &Value| self.at(value, place);
        match operation {
            Operation::Binary(Binary::SubWithoutBorrow, a, b) if self.is_near_address(a) && self.is_near_address(b) => {
                Fact::Range(Range::full(16))
            }
            Operation::Binary(binary, a, b) if let Some(bits) = tracked_bits(&a.ty) => {
                fact(a).range(bits).zip(fact(b).range(bits)).map(|(a, b)| a.binary(*binary, b, bits)).into()
            }
            Operation::Cast(_, value, Type::FarPointer) => match value.as_u64() {
                Some(..=MOST_DANGLING_ADDRESS) => Fact::Dangling,
                _ => Fact::Unknown,
            },
            Operation::Cast(cast, value, to)
                if let (Some(from), Some(to)) = (tracked_bits(&value.ty), tracked_bits(to)) =>
            {
                let keeps = |range: &Range| {
                    range.high <= Range::full(to).high && (*cast != Cast::SignExtend || range.is_positive(from))
                };
                fact(value).range(from).map(|range| if keeps(&range) { range } else { Range::full(to) }).into()
            }
            Operation::Select { if_true, if_false, .. } => fact(if_true).join(&fact(if_false)),
            // Poison may become any value, but each use must see the same one.
            Operation::Freeze(value) => match fact(value) {
                known @ (Fact::Unreached | Fact::Near | Fact::NearIfValid) if value.kind != ValueKind::Undefined => {
                    known
                }
                known if known.is_narrow() && value.ty == Type::Int(32) && self.far_statics.is_some() => {
                    Fact::Range(Range::full(16))
                }
                _ => Fact::Unknown,
            },
            Operation::Alloca { .. } => Fact::Near,
            Operation::Offset { base, .. } => fact(base),
            Operation::WrappingOffset { base, .. } => match fact(base) {
                Fact::Near => Fact::NearIfValid,
                other => other,
            },
            Operation::Extract(aggregate, path) => match (fact(aggregate), &path[..]) {
                (Fact::Members(members), &[index]) => members.get(index as usize).cloned().unwrap_or(Fact::Unknown),
                (Fact::Unreached, _) => Fact::Unreached,
                _ => Fact::Unknown,
            },
            Operation::Insert { aggregate, member, path }
                if let (Type::Struct { fields, .. }, &[index]) = (&aggregate.ty, &path[..]) =>
            {
                let mut members = match fact(aggregate) {
                    Fact::Members(members) => members,
                    whole => vec![whole; fields.len()],
                };
                members.get_mut(index as usize).into_iter().for_each(|place| *place = fact(member));
                Fact::Members(members)
            }
            Operation::Call { arguments, .. } if let Some(name) = self.intrinsic(operation) => {
                let ranges = arguments.iter().take(2).map(|argument| fact(&argument.value).range(32));
                ranges.collect::<Option<Vec<_>>>().map_or(Fact::Unreached, |ranges| intrinsic(name, &ranges))
            }
            _ if let Some(callee) = interfaces.of_call(operation) => interfaces.all[callee].result.clone(),
            _ => Fact::Unknown,
        }
    }

    /// Whether the integer is the address of something in the data segment, or cannot be told yet.
    fn is_near_address(&self, value: &Value) -> bool {
        let Some(Operation::Cast(Cast::Resize, pointer, _)) = self.defining(value) else { return false };
        pointer.ty.is_pointer() && matches!(self.anywhere(pointer), Fact::Near | Fact::Unreached)
    }
}

fn intrinsic(name: &str, arguments: &[Range]) -> Fact {
    let checked = |range| Fact::Members(vec![Fact::Range(range), Fact::Unknown]);
    Fact::Range(match (name, arguments) {
        ("umin", &[a, b]) => Range { low: a.low.min(b.low), high: a.high.min(b.high) },
        ("umax", &[a, b]) => Range { low: a.low.max(b.low), high: a.high.max(b.high) },
        ("usub.sat", &[a, b]) => a.binary(Binary::SubWithoutBorrow, b, 32),
        ("ctpop" | "ctlz" | "cttz", _) => Range::up_to(32),
        ("uadd.with.overflow", &[a, b]) => return checked(a.binary(Binary::Add, b, 32)),
        ("umul.with.overflow", &[a, b]) => return checked(a.binary(Binary::Mul, b, 32)),
        _ => return Fact::Unknown,
    })
}
