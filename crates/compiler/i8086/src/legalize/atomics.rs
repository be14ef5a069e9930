//! Atomic operations. There is one processor, so only an interrupt can come between their instructions.

use llvm_text::{Atomic, Type, Value};

use super::{Legalizer, Parts, Pointer, Result, shape, width};
use crate::condition::Condition;
use crate::error::Unsupported;
use crate::word::{Alu, Function, Op, Size, Target};

/// Keeps calls of helpers in their places, so that none moves to where interrupts are disabled. It would keep them so
/// for long, and loading the helper's segment would enable them.
pub(super) fn pin_helper_calls(function: &mut Function) {
    if function.instructions().any(|instruction| instruction.op == Op::DisableInterrupts) {
        for instruction in function.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            if let Op::Call(Target::Pure(helper)) = instruction.op {
                instruction.op = Op::Call(Target::Near(helper));
            }
        }
    }
}

impl Legalizer<'_, '_> {
    pub(super) fn atomic(&mut self, atomic: Atomic, ty: &Type, address: &Value, operands: &[Value]) -> Result<Parts> {
        if let Some(other) = operands.iter().find(|operand| operand.ty != *ty) {
            return Err(Unsupported::new(format!("an atomic operation on both {ty} and {}", other.ty)));
        }
        let address = self.pointer(address)?;
        let operands = operands.iter().map(|operand| self.parts(operand)).collect::<Result<Vec<_>>>()?;
        let is_one_instruction = matches!(atomic, Atomic::Load | Atomic::Store) && shape(ty)?.len() == 1;
        if is_one_instruction {
            return self.access_in_steps(atomic, ty, address, &operands);
        }
        let flags = self.build.emit_one(Op::DisableInterrupts, Vec::new(), Size::Word);
        let results = self.access_in_steps(atomic, ty, address, &operands)?;
        self.build.emit(Op::RestoreInterrupts, vec![flags], &[]);
        Ok(results)
    }

    fn access_in_steps(&mut self, atomic: Atomic, ty: &Type, address: Pointer, operands: &[Parts]) -> Result<Parts> {
        if let (Atomic::Store, [value]) = (atomic, operands) {
            return self.store(ty, value, address, true).map(|()| Vec::new());
        }
        let (old, bits) = (self.load(ty, address, true)?, width(ty)?);
        let mut results = old.clone();
        let new = match (atomic, operands) {
            (Atomic::Load, []) => return Ok(old),
            (Atomic::CompareExchange, [expected, new]) => {
                let is_expected = self.compare(Condition::Equal, &old, expected, bits);
                results.push(is_expected);
                self.build.wide_select(is_expected, new, &old)
            }
            (Atomic::Exchange, [value]) => value.clone(),
            (Atomic::Add, [value]) => self.alu(Alu::Add, &old, value, bits),
            (Atomic::Sub, [value]) => self.alu(Alu::Sub, &old, value, bits),
            (Atomic::And, [value]) => self.alu(Alu::And, &old, value, bits),
            (Atomic::Or, [value]) => self.alu(Alu::Or, &old, value, bits),
            (Atomic::Xor, [value]) => self.alu(Alu::Xor, &old, value, bits),
            (Atomic::Nand, [value]) => {
                let both = self.alu(Alu::And, &old, value, bits);
                self.alu(Alu::Xor, &both, &super::integers::low_ones(bits, bits), bits)
            }
            (Atomic::Max, [value]) => self.extreme(Condition::Greater, &old, value, bits),
            (Atomic::Min, [value]) => self.extreme(Condition::Less, &old, value, bits),
            (Atomic::UMax, [value]) => self.extreme(Condition::Above, &old, value, bits),
            (Atomic::UMin, [value]) => self.extreme(Condition::Below, &old, value, bits),
            _ => return Err(Unsupported::new("an atomic operation with the wrong number of operands")),
        };
        self.store(ty, &new, address, true)?;
        Ok(results)
    }
}
