//! Floating point, as calls to the software routines of `compiler_builtins`.

use llvm_text::{Binary, FloatPredicate, Value};

use super::integers::low_ones;
use super::{Legalizer, Parts, Result, constant, integer_shape};
use crate::condition::Condition;
use crate::error::Unsupported;
use crate::word::{Alu, FALSE, Operand, Size, TRUE, ZERO};

/// The letters that stand for a float of so many words in a routine's name.
fn float_mode(words: usize) -> Result<&'static str> {
    match words {
        2 => Ok("sf"),
        4 => Ok("df"),
        _ => Err(Unsupported::new(format!("f{} arithmetic", 16 * words))),
    }
}

/// The narrowest integer with conversion routines that holds `bits`, and its letters.
fn integer_mode(bits: u32) -> Result<(u32, &'static str)> {
    let mode = [(32, "si"), (64, "di"), (128, "ti")].into_iter().find(|&(width, _)| bits <= width);
    mode.ok_or_else(|| Unsupported::new(format!("a conversion between a float and i{bits}")))
}

impl Legalizer<'_, '_> {
    pub(super) fn float_binary(&mut self, binary: Binary, a: Parts, b: Parts) -> Result<Parts> {
        let verb = match binary {
            Binary::FAdd => "add",
            Binary::FSub => "sub",
            Binary::FMul => "mul",
            Binary::FDiv => "div",
            _ => return self.float_function("fmod", &[a, b]),
        };
        let words = a.len();
        self.pure_call(&format!("__{verb}{}3", float_mode(words)?), [a, b].concat(), &vec![Size::Word; words])
    }

    /// A function of the C library, by its name for `double`.
    pub(super) fn float_function(&mut self, name: &str, arguments: &[Parts]) -> Result<Parts> {
        let words = arguments[0].len();
        let suffix = if float_mode(words)? == "sf" { "f" } else { "" };
        self.pure_call(&format!("{name}{suffix}"), arguments.concat(), &vec![Size::Word; words])
    }

    pub(super) fn integer_power(
        &mut self,
        base: &[Operand],
        exponent: &[Operand],
        exponent_bits: u32,
    ) -> Result<Parts> {
        let exponent = self.resize(exponent, exponent_bits, 32, true);
        let name = format!("__powi{}2", float_mode(base.len())?);
        self.pure_call(&name, [base, &exponent].concat(), &vec![Size::Word; base.len()])
    }

    /// Flips the sign with `Xor`, or clears it with `And`.
    pub(super) fn change_sign(&mut self, value: &Value, alu: Alu) -> Result<Parts> {
        let mut words = self.parts(value)?;
        let top = words.len() - 1;
        words[top] = self.build.alu_with(alu, words[top], if alu == Alu::And { 0x7FFF } else { 0x8000 });
        Ok(words)
    }

    pub(super) fn copy_sign(&mut self, magnitude: &Value, sign: &[Operand]) -> Result<Parts> {
        let mut words = self.change_sign(magnitude, Alu::And)?;
        let top = words.len() - 1;
        let sign = self.build.alu_with(Alu::And, sign[top], 0x8000);
        words[top] = self.build.alu(Alu::Or, words[top], sign);
        Ok(words)
    }

    pub(super) fn compare_floats(
        &mut self,
        predicate: FloatPredicate,
        a: &[Operand],
        b: &[Operand],
    ) -> Result<Operand> {
        let mode = float_mode(a.len())?;
        let mut ask = |routine: &str, condition| {
            let order = self.pure_call(&format!("__{routine}{mode}2"), [a, b].concat(), &[Size::Word])?[0];
            Ok(self.build.compare(condition, order, ZERO))
        };
        // `le` reports an unordered pair as greater, and `ge` reports it as less.
        let FloatPredicate { less, equal, greater, unordered } = predicate;
        let outcomes = (less, equal, greater);
        let routine = if unordered == greater { "le" } else { "ge" };
        match outcomes {
            (false, false, false) => {
                if unordered {
                    ask("unord", Condition::NotEqual)
                } else {
                    Ok(FALSE)
                }
            }
            (true, true, true) => {
                if unordered {
                    Ok(TRUE)
                } else {
                    ask("unord", Condition::Equal)
                }
            }
            (true, false, false) => ask(routine, Condition::Less),
            (true, true, false) => ask(routine, Condition::LessOrEqual),
            (false, false, true) => ask(routine, Condition::Greater),
            (false, true, true) => ask(routine, Condition::GreaterOrEqual),
            (false, true, false) if !unordered => ask("le", Condition::Equal),
            (true, false, true) if unordered => ask("le", Condition::NotEqual),
            _ => {
                let (below, above) = (ask("le", Condition::Less)?, ask("ge", Condition::Greater)?);
                let differ = self.build.select(below, TRUE, above);
                Ok(self.build.compare(if equal { Condition::Equal } else { Condition::NotEqual }, differ, FALSE))
            }
        }
    }

    pub(super) fn resize_float(&mut self, a: Parts, from: u32, to: u32) -> Result<Parts> {
        let verb = if to > from { "extend" } else { "trunc" };
        let name = format!("__{verb}{}{}2", float_mode(a.len())?, float_mode(to as usize / 16)?);
        self.pure_call(&name, a, &integer_shape(to))
    }

    /// The routines saturate at their own width and give 0 for a NaN, as Rust's `as` does.
    pub(super) fn float_to_integer(&mut self, a: Parts, bits: u32, signed: bool, saturate: bool) -> Result<Parts> {
        let (wide, mode) = integer_mode(bits)?;
        let name = format!("__fix{}{}{mode}", if signed { "" } else { "uns" }, float_mode(a.len())?);
        let mut integer = self.pure_call(&name, a, &integer_shape(wide))?;
        if saturate && bits < wide {
            let largest = low_ones(wide, bits - u32::from(signed));
            integer = self.extreme(if signed { Condition::Less } else { Condition::Below }, &integer, &largest, wide);
            if signed {
                let smallest = self.alu(Alu::Xor, &largest, &low_ones(wide, wide), wide);
                integer = self.extreme(Condition::Greater, &integer, &smallest, wide);
            }
        }
        Ok(self.resize(&integer, wide, bits, false))
    }

    pub(super) fn integer_to_float(&mut self, a: &[Operand], from: u32, to: u32, signed: bool) -> Result<Parts> {
        let (wide, mode) = integer_mode(from)?;
        let name = format!("__float{}{mode}{}", if signed { "" } else { "un" }, float_mode(to as usize / 16)?);
        let integer = self.resize(a, from, wide, signed);
        self.pure_call(&name, integer, &integer_shape(to))
    }

    /// `llvm.is.fpclass`. Each class is a range of magnitudes, with a bit of `classes` for each sign.
    pub(super) fn is_in_float_class(&mut self, value: &Value, classes: u64) -> Result<Operand> {
        let (signed, magnitude) = (self.parts(value)?, self.change_sign(value, Alu::And)?);
        let bits = 16 * signed.len() as u32;
        let normal: u64 = if float_mode(signed.len())? == "sf" { 1 << 23 } else { 1 << 52 };
        let infinite = (1 << (bits - 1)) - normal;
        let negative = self.is_negative(&signed, bits);
        let ranges = [(1, 4, 7), (normal, 3, 8), (infinite, 2, 9), (infinite + 1, 0, 0), (infinite + normal / 2, 1, 1)];
        let wanted = |this: &mut Self, if_negative: u32, if_positive: u32| {
            let [a, b] = [if_negative, if_positive].map(|bit| Operand::Byte((classes >> bit & 1) as u8));
            this.build.select(negative, a, b)
        };
        let mut answer = wanted(self, 5, 6);
        for (lowest, if_negative, if_positive) in ranges {
            let lowest = constant(bits, |at| (lowest >> (16 * at)) as u16);
            let reached = self.compare(Condition::AboveOrEqual, &magnitude, &lowest, bits);
            let here = wanted(self, if_negative, if_positive);
            answer = self.build.select(reached, here, answer);
        }
        Ok(answer)
    }
}
