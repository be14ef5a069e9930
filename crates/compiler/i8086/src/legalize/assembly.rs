//! Inline assembly, which rustc takes to be the MSP430's. Only the lines that `portable-atomic` uses are translated.

use llvm_text::{Argument, Atomic, Type, Value, ValueKind};

use super::{Legalizer, Parts, Result};
use crate::error::Unsupported;
use crate::word::{Op, Size};

/// The status register is `r2`. What is read from it here is good only for writing back.
const DISABLE_INTERRUPTS: &str = r"mov r2, ${0}\0Adint { nop";
const RESTORE_INTERRUPTS: &str = "nop { mov ${0}, r2 { nop";

impl Legalizer<'_, '_> {
    pub(super) fn assembly(&mut self, template: &str, result: &Type, arguments: &[Argument]) -> Result<Parts> {
        let values: Vec<&Value> = arguments.iter().map(|argument| &argument.value).collect();
        match (template, result, &values[..]) {
            // What `black_box` leaves.
            ("", Type::Void, _) => Ok(self.build.emit(Op::Barrier, Vec::new(), &[])),
            (DISABLE_INTERRUPTS, Type::Int(16), []) => {
                Ok(self.build.emit(Op::DisableInterrupts, Vec::new(), &[Size::Word]))
            }
            (RESTORE_INTERRUPTS, Type::Void, [flags]) => {
                let flags = self.word(flags, false)?;
                Ok(self.build.emit(Op::RestoreInterrupts, vec![flags], &[]))
            }
            _ => {
                let (atomic, ty, operands) = as_atomic(template, result, &values).ok_or(Unsupported::new("`asm!`"))?;
                let old = self.atomic(atomic, &ty, values[0], &operands)?;
                Ok(if atomic == Atomic::Load { old } else { Vec::new() })
            }
        }
    }
}

/// One instruction on the memory that the first value points at: its meaning, its width, and its other operands.
fn as_atomic(template: &str, result: &Type, values: &[&Value]) -> Option<(Atomic, Type, Vec<Value>)> {
    let (mnemonic, rest) = template.split_once('.')?;
    let (bits, operands) = match rest.split_once(' ')? {
        ("b", operands) => (8, operands),
        ("w", operands) => (16, operands),
        _ => return None,
    };
    let fits = |ty: &Type| ty.bits() == Some(bits);
    match (mnemonic, operands, values) {
        ("mov", "@${1}, ${0}", [_]) if fits(result) => Some((Atomic::Load, result.clone(), Vec::new())),
        _ if *result != Type::Void => None,
        ("inv", "0(${0})", [_]) => {
            let ones = Value { ty: Type::Int(bits), kind: ValueKind::Bits(vec![u16::MAX >> (16 - bits)]) };
            Some((Atomic::Xor, Type::Int(bits), vec![ones]))
        }
        (_, "${1}, 0(${0})", &[_, value]) if fits(&value.ty) => {
            let atomic = match mnemonic {
                "mov" => Atomic::Store,
                "add" => Atomic::Add,
                "sub" => Atomic::Sub,
                "and" => Atomic::And,
                "bis" => Atomic::Or,
                "xor" => Atomic::Xor,
                _ => return None,
            };
            Some((atomic, value.ty.clone(), vec![value.clone()]))
        }
        _ => None,
    }
}
