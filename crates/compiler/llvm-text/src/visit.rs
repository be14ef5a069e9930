//! Walks over the operands of an operation.

use crate::{Callee, LocalId, Operation, Value, ValueKind};

/// One body for both kinds of reference.
macro_rules! each_operand {
    ($operation:expr, $visit:ident, $iter:ident) => {
        match $operation {
            Operation::Binary(_, a, b)
            | Operation::Compare(_, a, b)
            | Operation::CompareFloats(_, a, b)
            | Operation::Store { value: a, address: b, .. }
            | Operation::Insert { aggregate: a, member: b, .. } => [a, b].into_iter().for_each($visit),
            Operation::NegateFloat(value)
            | Operation::Cast(_, value, _)
            | Operation::Freeze(value)
            | Operation::Load { address: value, .. }
            | Operation::Extract(value, _)
            | Operation::Return(Some(value))
            | Operation::Branch { condition: value, .. }
            | Operation::Switch { value, .. } => $visit(value),
            Operation::Select { condition, if_true, if_false } => {
                [condition, if_true, if_false].into_iter().for_each($visit)
            }
            Operation::Phi(_, incoming) => incoming.$iter().for_each(|(value, _)| $visit(value)),
            Operation::Offset { base, scaled, .. } => {
                $visit(base);
                scaled.$iter().for_each(|(index, _)| $visit(index));
            }
            Operation::WrappingOffset { base, scaled, .. } => {
                $visit(base);
                scaled.$iter().for_each(|(index, _)| $visit(index));
            }
            Operation::Atomic { address, operands, .. } => {
                $visit(address);
                operands.$iter().for_each($visit);
            }
            Operation::Call { callee, arguments, .. } => {
                if let Callee::Value(callee) = callee {
                    $visit(callee);
                }
                arguments.$iter().for_each(|crate::Argument { value, .. }| $visit(value));
            }
            Operation::Alloca { .. }
            | Operation::Fence
            | Operation::Return(None)
            | Operation::Jump(_)
            | Operation::Unreachable
            | Operation::Unsupported(_) => {}
        }
    };
}

impl Operation {
    /// Visits each operand but the cases of a switch.
    pub fn for_each_operand(&self, visit: &mut dyn FnMut(&Value)) {
        each_operand!(self, visit, iter)
    }

    /// The same, to change them.
    pub fn for_each_operand_mut(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        each_operand!(self, visit, iter_mut)
    }

    /// Visits each local that it names, also inside expressions.
    pub fn for_each_local(&self, visit: &mut dyn FnMut(LocalId)) {
        self.for_each_operand(&mut |value| value.for_each_local(visit));
    }
}

impl Value {
    /// Visits the local that it is, or each that it is an expression of.
    pub fn for_each_local(&self, visit: &mut dyn FnMut(LocalId)) {
        match &self.kind {
            ValueKind::Local(local) => visit(*local),
            ValueKind::Expression(operation) => operation.for_each_local(visit),
            _ => {}
        }
    }

    /// Names `new` wherever it named `old`.
    pub fn rename(&mut self, old: LocalId, new: LocalId) {
        match &mut self.kind {
            ValueKind::Local(local) if *local == old => *local = new,
            ValueKind::Expression(operation) => operation.for_each_operand_mut(&mut |value| value.rename(old, new)),
            _ => {}
        }
    }
}
