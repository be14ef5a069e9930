//! What a function's branches and accesses show about its integers, and where that holds.

use llvm_text::{Binary, Function, LocalId, Operation, Predicate, Type, Value, ValueKind};

use super::fact::{MOST_OBJECT_BYTES, Range};
use crate::flow::{BlockId, Flow};

/// A value with more bounds keeps only the first, which limits the work at each of its uses.
const MOST_BOUNDS: usize = 24;
/// How many `&&` and `||` of a condition are looked into.
const MOST_NESTING: usize = 4;

/// Somewhere in a block, or on the edge from it to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub block: BlockId,
    pub towards: Option<BlockId>,
}

#[derive(Clone, Copy)]
pub enum Bound<'a> {
    /// The value stands in this relation to another.
    Relation(Predicate, &'a Value),
    /// It has indexed memory, so it is at most this unless it is negative.
    Index(u64),
    /// Its sum with a constant has been compared with another.
    Within(Range),
}

pub struct Bounds<'a> {
    /// For each local. A place with no edge stands for the end of its block.
    found: Vec<Vec<(Place, Bound<'a>)>>,
}

/// For each local, its block and the operation that defines it. A parameter has none.
pub type Definitions<'a> = Vec<Option<(BlockId, &'a Operation)>>;

pub fn defining<'a>(definitions: &Definitions<'a>, value: &Value) -> Option<&'a Operation> {
    let ValueKind::Local(local) = value.kind else { return None };
    definitions[local].map(|(_, operation)| operation)
}

impl<'a> Bounds<'a> {
    pub fn find(function: &'a Function, flow: &Flow, definitions: &Definitions<'a>) -> Self {
        let mut bounds = Bounds { found: vec![Vec::new(); function.local_count] };
        for &block in &flow.order {
            for instruction in &function.blocks[block.index()].instructions {
                match &instruction.operation {
                    Operation::Branch { condition, if_true, if_false } if if_true != if_false => {
                        for (target, holds) in [(if_true, true), (if_false, false)] {
                            let edge = Place { block, towards: Some(BlockId::new(*target)) };
                            bounds.add_condition(definitions, condition, holds, edge, MOST_NESTING);
                        }
                    }
                    // The steps to a near address may have wrapped around.
                    Operation::Load { address, volatile: false, .. }
                    | Operation::Store { address, volatile: false, .. }
                        if address.ty == Type::FarPointer =>
                    {
                        bounds.add_access(definitions, address, Place { block, towards: None });
                    }
                    _ => {}
                }
            }
        }
        bounds
    }

    fn add(&mut self, value: &Value, place: Place, bound: Bound<'a>) {
        if let ValueKind::Local(local) = value.kind
            && self.found[local].len() < MOST_BOUNDS
        {
            self.found[local].push((place, bound));
        }
    }

    fn add_condition(&mut self, definitions: &Definitions<'a>, flag: &Value, holds: bool, edge: Place, depth: usize) {
        let both = match (defining(definitions, flag), holds) {
            (Some(Operation::Compare(predicate, left, right)), _) if !left.ty.is_pointer() => {
                let predicate = if holds { *predicate } else { negated(*predicate) };
                if let Some((term, range)) = term_within(definitions, left, predicate, right) {
                    self.add(term, edge, Bound::Within(range));
                }
                self.add(left, edge, Bound::Relation(predicate, right));
                return self.add(right, edge, Bound::Relation(swapped(predicate), left));
            }
            (Some(Operation::Binary(Binary::And, a, b)), true) | (Some(Operation::Binary(Binary::Or, a, b)), false) => {
                [a, b]
            }
            (Some(Operation::Select { condition, if_true, if_false }), true) if if_false.as_u64() == Some(0) => {
                [condition, if_true]
            }
            (Some(Operation::Select { condition, if_true, if_false }), false) if if_true.as_u64() == Some(1) => {
                [condition, if_false]
            }
            _ => return,
        };
        for part in both.into_iter().filter(|_| depth > 0) {
            self.add_condition(definitions, part, holds, edge, depth - 1);
        }
    }

    /// Each step to the address has stayed within one object.
    fn add_access(&mut self, definitions: &Definitions<'a>, mut address: &'a Value, end: Place) {
        while let Some(Operation::Offset { base, scaled, .. }) = defining(definitions, address) {
            for (index, stride) in scaled.iter().filter(|(_, stride)| *stride > 0) {
                self.add(index, end, Bound::Index(MOST_OBJECT_BYTES / u64::from(*stride)));
            }
            address = base;
        }
    }

    /// The constants that a local is compared with anywhere.
    pub fn limits(&self, local: LocalId) -> impl Iterator<Item = u64> {
        self.found[local].iter().filter_map(|(_, bound)| match bound {
            Bound::Relation(_, other) => other.as_u64(),
            _ => None,
        })
    }

    /// Those of the value that hold at this place.
    pub fn at(&self, value: &Value, place: Place, flow: &Flow) -> impl Iterator<Item = Bound<'a>> {
        let all = if let ValueKind::Local(local) = value.kind { &self.found[local][..] } else { &[] };
        let holds = move |from: Place| match from.towards {
            Some(target) => {
                from == place || flow.predecessors[target].len() == 1 && flow.dominates(target, place.block)
            }
            None if from.block == place.block => place.towards.is_some(),
            None => flow.dominates(from.block, place.block),
        };
        all.iter().filter(move |(from, _)| holds(*from)).map(|&(_, bound)| bound)
    }
}

/// If `sum` is a value plus a constant, and stands in this relation to a constant: the value, and where it then lies.
fn term_within<'a>(
    definitions: &Definitions<'a>,
    sum: &Value,
    predicate: Predicate,
    limit: &Value,
) -> Option<(&'a Value, Range)> {
    let (Operation::Binary(Binary::Add, term, added), &Type::Int(bits @ ..=32)) =
        (defining(definitions, sum)?, &sum.ty)
    else {
        return None;
    };
    let sums = Range::full(bits).satisfying(predicate, Range::exactly(limit.as_u64()?), bits)?;
    let negative = added.as_u64()?.wrapping_neg() & Range::full(bits).high;
    let terms = sums.binary(Binary::Add, Range::exactly(negative), bits);
    (terms != Range::full(bits)).then_some((term, terms))
}

pub fn negated(predicate: Predicate) -> Predicate {
    use Predicate::*;
    match predicate {
        Eq => Ne,
        Ne => Eq,
        Ult => Uge,
        Ule => Ugt,
        Ugt => Ule,
        Uge => Ult,
        Slt => Sge,
        Sle => Sgt,
        Sgt => Sle,
        Sge => Slt,
    }
}

fn swapped(predicate: Predicate) -> Predicate {
    use Predicate::*;
    match predicate {
        Eq | Ne => predicate,
        Ult => Ugt,
        Ule => Uge,
        Ugt => Ult,
        Uge => Ule,
        Slt => Sgt,
        Sle => Sge,
        Sgt => Slt,
        Sge => Sle,
    }
}
