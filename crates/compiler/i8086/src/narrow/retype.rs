//! Gives 16 bits to what the facts allow, and puts casts wherever the two widths meet.
//!
//! Only parameters, results, phis, addresses and arithmetic change their type. Any other value keeps its upper word,
//! but its users are told what that word is. The word form's own passes then drop whatever nothing reads.

use std::collections::BTreeMap;

use llvm_text::{
    Argument, Binary, Callee, Cast, Definition, Function, LocalId, Operation, SymbolId, Type, Value, ValueKind,
};

use super::bounds::Place;
use super::compare::{self, Plan};
use super::fact::{Fact, Range};
use super::function::Facts;
use super::interfaces::{Interface, Interfaces};
use crate::flow::BlockId;

struct Retyper<'a> {
    facts: &'a Facts<'a>,
    interfaces: &'a Interfaces,
    /// For each local, whether it now has 16 bits in place of 32.
    is_narrowed: Vec<bool>,
    saturated: BTreeMap<LocalId, LocalId>,
}

/// The 16-bit type that can stand for this one.
fn narrow_type(ty: &Type) -> Option<Type> {
    match ty {
        Type::Int(32) => Some(Type::Int(16)),
        Type::FarPointer => Some(Type::Pointer),
        _ => None,
    }
}

/// The new type of a parameter or result, if it has one.
fn passed_type(interface: &Interface, ty: &Type, fact: &Fact) -> Option<Type> {
    narrow_type(ty).filter(|_| interface.is_closed && fact.is_narrow())
}

fn cast(value: Value, to: Type) -> Value {
    Value { ty: to.clone(), kind: ValueKind::Expression(Operation::Cast(Cast::Resize, value, to).into()) }
}

pub fn retype(id: SymbolId, facts: &Facts, interfaces: &Interfaces) -> Function {
    let (mut function, own) = (facts.function.clone(), &interfaces.all[interfaces.of_function(id)]);
    let saturated = compare::saturated_locals(facts);
    let mut this = Retyper { facts, interfaces, saturated, is_narrowed: vec![false; function.local_count] };
    for (local, parameter) in function.parameters.iter_mut().enumerate() {
        if let Some(ty) = passed_type(own, &parameter.ty, &own.parameters[local]) {
            (parameter.ty, this.is_narrowed[local]) = (ty, true);
        }
    }
    let result = passed_type(own, &function.result, &own.result);
    for &block in &facts.flow.order {
        for instruction in &function.blocks[block.index()].instructions {
            if let Some(local) = instruction.result {
                this.is_narrowed[local] = this.narrows(&instruction.operation, facts.of_local(local), block);
            }
        }
    }
    for &block in &facts.flow.order {
        for instruction in &mut function.blocks[block.index()].instructions {
            let is_narrowed = instruction.result.is_some_and(|local| this.is_narrowed[local]);
            match &mut instruction.operation {
                Operation::Return(Some(value)) if result.is_some() => this.narrow(value),
                operation => this.rewrite(operation, is_narrowed, block),
            }
        }
    }
    compare::add_saturations(&mut function, facts, &this.saturated);
    function.result = result.unwrap_or(function.result);
    function
}

impl Retyper<'_> {
    /// Whether the operation is to give a result of 16 bits.
    fn narrows(&self, operation: &Operation, result: &Fact, block: BlockId) -> bool {
        let fact = |value: &Value| self.facts.at(value, Place { block, towards: None });
        let is_short_shift = |bits: &Value| matches!(fact(bits), Fact::Range(Range { high: ..16, .. }));
        match operation {
            Operation::Call { result, .. } => self.result_type(operation, result).is_some(),
            Operation::Alloca { .. } => true,
            _ if !result.is_narrow() => false,
            Operation::Offset { .. } => true,
            Operation::Phi(ty, _) => narrow_type(ty).is_some(),
            Operation::Binary(binary, a, b) if a.ty == Type::Int(32) => match binary {
                Binary::Shl => is_short_shift(b),
                Binary::LShr | Binary::AShr => fact(a).is_narrow() && is_short_shift(b),
                Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem => fact(a).is_narrow() && fact(b).is_narrow(),
                // The lower word of the result follows from the lower words alone.
                _ => true,
            },
            _ => false,
        }
    }

    fn result_type(&self, call: &Operation, ty: &Type) -> Option<Type> {
        let callee = &self.interfaces.all[self.interfaces.of_call(call)?];
        passed_type(callee, ty, &callee.result)
    }

    fn rewrite(&self, operation: &mut Operation, is_narrowed: bool, block: BlockId) {
        let (place, plan) = (Place { block, towards: None }, compare::plan(self.facts, operation, block));
        let interface = self.interfaces.of_call(operation).map(|index| &self.interfaces.all[index]);
        let callee = super::callee(operation).map(|callee| &self.facts.module.symbols[callee]);
        let name = callee.map(|symbol| &*symbol.name);
        let is_declared = callee.is_some_and(|symbol| matches!(symbol.definition, Definition::Declared));
        match operation {
            Operation::Compare(_, left, right) if let Some(Plan::Truncate) = plan => {
                [left, right].into_iter().for_each(|value| self.narrow(value));
            }
            Operation::Compare(_, left, right)
                if let Some(Plan::Saturate(side, local)) = plan
                    && let Some(&saturated) = self.saturated.get(&local) =>
            {
                let (wide, small) = if side == 0 { (left, right) } else { (right, left) };
                *wide = Value { ty: Type::Int(16), kind: ValueKind::Local(saturated) };
                self.narrow(small);
            }
            Operation::Phi(ty, incoming) => {
                for (value, from) in incoming {
                    let edge = Place { block: BlockId::new(*from), towards: Some(block) };
                    if is_narrowed { self.narrow(value) } else { self.keep_wide(value, edge) }
                }
                *ty = narrow_type(ty).filter(|_| is_narrowed).unwrap_or(ty.clone());
            }
            Operation::Binary(binary, a, b) if is_narrowed => {
                *binary = unsigned(*binary);
                [a, b].into_iter().for_each(|value| self.narrow(value));
            }
            Operation::Offset { base, scaled, .. } => {
                if is_narrowed {
                    self.narrow(base)
                } else {
                    self.keep_wide(base, place)
                }
                scaled.iter_mut().for_each(|(index, _)| self.narrow(index));
            }
            Operation::Load { address, volatile, .. } => self.address(address, *volatile, place),
            Operation::Store { value, address, volatile } => {
                self.keep_wide(value, place);
                self.address(address, *volatile, place);
            }
            Operation::Atomic { address, operands, .. } => {
                self.address(address, false, place);
                operands.iter_mut().for_each(|value| self.keep_wide(value, place));
            }
            Operation::Call { result, callee, arguments } => {
                if let Callee::Value(pointer) = callee {
                    self.keep_wide(pointer, place);
                }
                for (at, Argument { value, attributes }) in arguments.iter_mut().enumerate() {
                    let is_copied = attributes.by_value.is_some() && is_declared;
                    match interface.and_then(|it| passed_type(it, &value.ty, it.parameters.get(at)?)) {
                        Some(_) => self.narrow(value),
                        None if is_copied || value.ty.is_pointer() && name.is_some_and(super::only_accesses) => {
                            self.address(value, false, place);
                        }
                        None => self.keep_wide(value, place),
                    }
                }
                *result = interface.and_then(|it| passed_type(it, result, &it.result)).unwrap_or(result.clone());
            }
            other => other.for_each_operand_mut(&mut |value| self.keep_wide(value, place)),
        }
    }

    /// A volatile access may be to memory that belongs to no object, such as the table of interrupts.
    fn address(&self, pointer: &mut Value, is_volatile: bool, place: Place) {
        match self.facts.at(pointer, place) {
            Fact::Near => self.narrow(pointer),
            Fact::NearIfValid if !is_volatile => self.narrow(pointer),
            _ => self.keep_wide(pointer, place),
        }
    }

    /// Replaces a value of 32 bits by its lower word.
    fn narrow(&self, value: &mut Value) {
        let Some(ty) = narrow_type(&value.ty) else { return };
        match &mut value.kind {
            ValueKind::Local(local) if self.is_narrowed[*local] => value.ty = ty,
            ValueKind::Local(_) | ValueKind::Expression(_) => *value = cast(value.clone(), ty),
            ValueKind::Bits(words) => {
                words.truncate(1);
                value.ty = ty;
            }
            _ => value.ty = ty,
        }
    }

    /// Keeps a value's type, but takes its upper word from the facts where they know it.
    fn keep_wide(&self, value: &mut Value, place: Place) {
        let (ValueKind::Local(local), wide) = (&value.kind, value.ty.clone()) else { return };
        if narrow_type(&wide).is_some() && (self.is_narrowed[*local] || self.facts.at(value, place).is_narrow()) {
            self.narrow(value);
            *value = cast(value.clone(), wide);
        }
    }
}

/// The operation on numbers that are not negative. In 16 bits their top bit may be set.
fn unsigned(binary: Binary) -> Binary {
    match binary {
        Binary::AShr => Binary::LShr,
        Binary::SDiv => Binary::UDiv,
        Binary::SRem => Binary::URem,
        Binary::SubWithoutBorrow => Binary::Sub,
        other => other,
    }
}
