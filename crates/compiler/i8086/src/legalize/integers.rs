//! Integer arithmetic of any width.

use llvm_text::{Binary, Operation, Predicate, Value, ValueKind};

use super::{Legalizer, Parts, Result, constant, integer_shape, width};
use crate::condition::Condition;
use crate::word::{Alu, FALSE, Operand, Shift, TRUE, Test, ZERO};

/// The bits of an integer's top part that belong to it.
pub fn top_mask(bits: u32) -> u16 {
    u16::MAX >> (bits.next_multiple_of(16) - bits)
}

/// The width of all the parts of an integer together.
pub fn padded(bits: u32) -> u32 {
    if bits <= 8 { 8 } else { bits.next_multiple_of(16) }
}

pub fn condition(predicate: Predicate) -> Condition {
    match predicate {
        Predicate::Eq => Condition::Equal,
        Predicate::Ne => Condition::NotEqual,
        Predicate::Ult => Condition::Below,
        Predicate::Ule => Condition::BelowOrEqual,
        Predicate::Ugt => Condition::Above,
        Predicate::Uge => Condition::AboveOrEqual,
        Predicate::Slt => Condition::Less,
        Predicate::Sle => Condition::LessOrEqual,
        Predicate::Sgt => Condition::Greater,
        Predicate::Sge => Condition::GreaterOrEqual,
    }
}

/// The number whose lowest `ones` bits are set.
pub fn low_ones(bits: u32, ones: u32) -> Parts {
    constant(bits, |at| ((1u32 << ones.saturating_sub(16 * at as u32).min(16)) - 1) as u16)
}

impl<'a> Legalizer<'a, '_> {
    /// Clears the bits above the width.
    pub(super) fn truncate(&mut self, mut parts: Parts, bits: u32) -> Parts {
        let top = parts.len() - 1;
        if bits != padded(bits) {
            parts[top] = self.build.alu_with(Alu::And, parts[top], top_mask(bits));
        }
        parts
    }

    /// Copies the sign into the bits above the width.
    pub(super) fn sign_filled(&mut self, parts: &[Operand], bits: u32) -> Parts {
        let mut parts = parts.to_vec();
        let top = parts.len() - 1;
        let sign = top_mask(bits) / 2 + 1;
        parts[top] = match bits % 16 {
            _ if bits == padded(bits) => parts[top],
            1 => self.build.alu(Alu::Sub, self.build.size(parts[top]).constant(0), parts[top]),
            8 => {
                let byte = self.build.low_byte(parts[top]);
                self.build.widen(byte, true)
            }
            _ => {
                let flipped = self.build.alu_with(Alu::Xor, parts[top], sign);
                self.build.alu_with(Alu::Sub, flipped, sign)
            }
        };
        parts
    }

    pub(super) fn resize(&mut self, parts: &[Operand], from: u32, to: u32, signed: bool) -> Parts {
        let signed = signed && to > from;
        let mut parts = parts.to_vec();
        if from == to {
            return parts;
        }
        if signed && from == 1 && to > 8 {
            parts[0] = self.build.widen(parts[0], false);
            parts = vec![self.build.alu(Alu::Sub, ZERO, parts[0]); integer_shape(to).len()];
        } else if signed {
            parts = self.sign_filled(&parts, from);
        }
        if to <= 8 {
            parts = vec![self.build.low_byte(parts[0])];
        } else {
            parts[0] = self.build.widen(parts[0], signed);
            let fill = if signed { self.build.sign(parts[parts.len() - 1]) } else { ZERO };
            parts.resize(integer_shape(to).len(), fill);
        }
        if signed || to < from { self.truncate(parts, to) } else { parts }
    }

    pub(super) fn compare(&mut self, condition: Condition, a: &[Operand], b: &[Operand], bits: u32) -> Operand {
        if condition.is_signed() {
            let (a, b) = (self.sign_filled(a, bits), self.sign_filled(b, bits));
            return self.build.test(Test::compare(condition), &a, &b);
        }
        self.build.test(Test::compare(condition), a, b)
    }

    pub(super) fn is_negative(&mut self, a: &[Operand], bits: u32) -> Operand {
        self.compare(Condition::Less, a, &constant(bits, |_| 0), bits)
    }

    pub(super) fn alu(&mut self, alu: Alu, a: &[Operand], b: &[Operand], bits: u32) -> Parts {
        let parts = self.build.wide_alu(alu, a, b);
        if alu.is_bitwise() { parts } else { self.truncate(parts, bits) }
    }

    pub(super) fn negate(&mut self, a: &[Operand], bits: u32) -> Parts {
        self.alu(Alu::Sub, &constant(bits, |_| 0), a, bits)
    }

    pub(super) fn binary(&mut self, binary: Binary, left: &Value, right: &Value) -> Result<Parts> {
        let (a, b, bits) = (self.parts(left)?, self.parts(right)?, width(&left.ty)?);
        if let Some((divisor, signed)) = self.remainder_spelled_out(binary, left, right) {
            let divisor = self.parts(divisor)?;
            return Ok(self.divide(&a, &divisor, bits, signed)?.1);
        }
        Ok(match binary {
            // As selects, so that a branch on them can skip the second test.
            Binary::And if bits == 1 => vec![self.build.select(a[0], b[0], FALSE)],
            Binary::Or | Binary::DisjointOr if bits == 1 => vec![self.build.select(a[0], TRUE, b[0])],
            Binary::Xor if bits == 1 && b[0] == TRUE => vec![self.build.compare(Condition::Equal, a[0], FALSE)],
            // A sum can become part of an address.
            Binary::DisjointOr if bits == 16 && b[0].number().is_some() => self.alu(Alu::Add, &a, &b, bits),
            Binary::Add => self.alu(Alu::Add, &a, &b, bits),
            Binary::Sub | Binary::SubWithoutBorrow => self.alu(Alu::Sub, &a, &b, bits),
            Binary::And => self.alu(Alu::And, &a, &b, bits),
            Binary::Or | Binary::DisjointOr => self.alu(Alu::Or, &a, &b, bits),
            Binary::Xor => self.alu(Alu::Xor, &a, &b, bits),
            Binary::Mul => self.multiply(&a, &b, bits)?,
            Binary::ExactUDiv => self.divide_exactly(&a, &b, bits)?,
            Binary::UDiv | Binary::SDiv => self.divide(&a, &b, bits, binary == Binary::SDiv)?.0,
            Binary::URem | Binary::SRem => self.divide(&a, &b, bits, binary == Binary::SRem)?.1,
            Binary::Shl => self.shift(Shift::Left, &a, b[0], bits)?,
            Binary::LShr => self.shift(Shift::Right, &a, b[0], bits)?,
            Binary::AShr => self.shift(Shift::Arithmetic, &a, b[0], bits)?,
            Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem => {
                self.float_binary(binary, a, b)?
            }
        })
    }

    fn defining(&self, value: &Value) -> Option<&'a Operation> {
        if let ValueKind::Local(local) = value.kind { self.operations[local] } else { None }
    }

    /// LLVM writes a remainder as `x - x / y * y` when it has the quotient, but one `div` gives both.
    fn remainder_spelled_out(&self, binary: Binary, dividend: &Value, product: &Value) -> Option<(&'a Value, bool)> {
        let (Binary::Sub | Binary::SubWithoutBorrow, Operation::Binary(Binary::Mul, quotient, factor)) =
            (binary, self.defining(product)?)
        else {
            return None;
        };
        match self.defining(quotient)? {
            Operation::Binary(kind @ (Binary::UDiv | Binary::SDiv), x, y) if x == dividend && y == factor => {
                Some((y, *kind == Binary::SDiv))
            }
            _ => None,
        }
    }

    /// The wrapped sum or difference, and whether it overflowed.
    pub(super) fn overflowing(
        &mut self,
        alu: Alu,
        a: &[Operand],
        b: &[Operand],
        bits: u32,
        signed: bool,
    ) -> (Parts, Operand) {
        let wrapped = self.alu(alu, a, b, bits);
        if bits == padded(bits) {
            let condition = if signed { Condition::Overflow } else { Condition::Below };
            return (wrapped, self.build.test(Test { alu, condition }, a, b));
        }
        let [a, b, kept] = [a, b, &wrapped].map(|parts| self.resize(parts, bits, padded(bits), signed));
        let exact = self.build.wide_alu(alu, &a, &b);
        (wrapped, self.build.test(Test::compare(Condition::NotEqual), &exact, &kept))
    }

    pub(super) fn saturating(&mut self, alu: Alu, a: &[Operand], b: &[Operand], bits: u32, signed: bool) -> Parts {
        let (wrapped, overflowed) = self.overflowing(alu, a, b, bits, signed);
        let limit = if signed {
            // An overflow runs off the end on the left operand's side.
            let negative = self.is_negative(a, bits);
            let negative = self.resize(&[negative], 1, bits, true);
            self.alu(Alu::Xor, &negative, &low_ones(bits, bits - 1), bits)
        } else {
            low_ones(bits, if alu == Alu::Add { bits } else { 0 })
        };
        self.build.wide_select(overflowed, &limit, &wrapped)
    }

    /// `a` if it stands in this relation to `b`, or else `b`.
    pub(super) fn extreme(&mut self, condition: Condition, a: &[Operand], b: &[Operand], bits: u32) -> Parts {
        let holds = self.compare(condition, a, b, bits);
        self.build.wide_select(holds, a, b)
    }
}
