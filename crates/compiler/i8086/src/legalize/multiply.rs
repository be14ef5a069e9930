//! Multiplication and division: inline where a few `mul` or `div` instructions do it, or else by a helper.

use llvm_text::Goal;

use super::integers::{low_ones, padded};
use super::{Legalizer, Parts, Result};
use crate::condition::Condition;
use crate::word::{Alu, Op, Operand, Shift, Size, ZERO};

impl Legalizer<'_, '_> {
    pub(super) fn multiply(&mut self, a: &[Operand], b: &[Operand], bits: u32) -> Result<Parts> {
        if bits <= 8 {
            let (a, b) = (self.build.widen(a[0], false), self.build.widen(b[0], false));
            let product = self.build.multiply(a, b);
            return Ok(self.resize(&[product], 16, bits, false));
        }
        let pairs: Vec<(usize, usize)> = (0..a.len())
            .flat_map(|i| (0..a.len() - i).map(move |j| (i, j)))
            .filter(|&(i, j)| a[i] != ZERO && b[j] != ZERO)
            .collect();
        let inline_pairs = if self.source.goal == Goal::Speed { 4 } else { 3 };
        let product = if a.len() == 2 && self.is_signed_word(a) && self.is_signed_word(b) && pairs.len() > 1 {
            self.build.emit(Op::Multiply { signed: true }, vec![a[0], b[0]], &[Size::Word; 2])
        } else if pairs.len() <= inline_pairs {
            let mut sum = vec![ZERO; a.len()];
            for (i, j) in pairs {
                let words = (a.len() - i - j).min(2);
                let mut term = vec![ZERO; i + j];
                term.extend(self.build.emit(
                    Op::Multiply { signed: false },
                    vec![a[i], b[j]],
                    &vec![Size::Word; words],
                ));
                term.resize(a.len(), ZERO);
                sum = self.build.wide_alu(Alu::Add, &sum, &term);
            }
            sum
        } else {
            self.wide_helper("multiply_words", &[a, b].concat(), a.len(), &[], a.len())?
        };
        Ok(self.truncate(product, bits))
    }

    pub(super) fn carryless_multiply(&mut self, a: &[Operand], b: &[Operand], bits: u32) -> Result<Parts> {
        let wide = padded(bits).max(16);
        let [a, b] = [a, b].map(|parts| self.resize(parts, bits, wide, false));
        let product = self.wide_helper("carryless_multiply_words", &[&a[..], &b].concat(), a.len(), &[], a.len())?;
        Ok(self.resize(&product, wide, bits, false))
    }

    /// Whether two words are the sign extension of the first.
    fn is_signed_word(&mut self, words: &[Operand]) -> bool {
        self.build.sign(words[0]) == words[1]
    }

    pub(super) fn overflowing_multiply(
        &mut self,
        a: &[Operand],
        b: &[Operand],
        bits: u32,
        signed: bool,
    ) -> Result<(Parts, Operand)> {
        let [a, b] = [a, b].map(|parts| self.resize(parts, bits, 2 * bits, signed));
        let exact = self.multiply(&a, &b, 2 * bits)?;
        let wrapped = self.resize(&exact, 2 * bits, bits, false);
        let kept = self.resize(&wrapped, bits, 2 * bits, signed);
        Ok((wrapped, self.compare(Condition::NotEqual, &exact, &kept, 2 * bits)))
    }

    /// The quotient and the remainder.
    pub(super) fn divide(&mut self, a: &[Operand], b: &[Operand], bits: u32, signed: bool) -> Result<(Parts, Parts)> {
        if signed && let Some(power) = power_of_two(b).filter(|&power| power < bits - 1) {
            return self.divide_by_power_of_two(a, power, bits);
        }
        let wide = padded(bits).max(16);
        let [a, b] = [a, b].map(|parts| self.resize(parts, bits, wide, signed));
        let results = if signed && bits == 16 && self.may_be_minimum_by_one(a[0], b[0]) {
            self.pure_helper("divide_i16", [a, b].concat(), &[Size::Word; 2])?
        } else if a.len() == 1 {
            let high = if signed { self.build.sign(a[0]) } else { ZERO };
            self.build.emit(Op::Divide { signed }, vec![a[0], high, b[0]], &[Size::Word; 2])
        } else if !signed && b[1..].iter().all(|&word| word == ZERO) {
            let mut results = vec![ZERO; 2 * a.len()];
            for at in (0..a.len()).rev() {
                let step =
                    self.build.emit(Op::Divide { signed }, vec![a[at], results[a.len()], b[0]], &[Size::Word; 2]);
                (results[at], results[a.len()]) = (step[0], step[1]);
            }
            results
        } else if a.len() == 2 {
            self.pure_helper(if signed { "divide_i32" } else { "divide_u32" }, [a, b].concat(), &[Size::Word; 4])?
        } else {
            let name = if signed { "divide_signed_words" } else { "divide_words" };
            self.wide_helper(name, &[&a[..], &b].concat(), a.len(), &[], 2 * a.len())?
        };
        let (quotient, remainder) = results.split_at(results.len() / 2);
        Ok((self.resize(quotient, wide, bits, false), self.resize(remainder, wide, bits, false)))
    }

    /// With no remainder, dividing by an odd number is multiplying by its inverse modulo 65536.
    pub(super) fn divide_exactly(&mut self, a: &[Operand], b: &[Operand], bits: u32) -> Result<Parts> {
        let (16, Some(divisor @ 1..)) = (bits, b[0].number()) else { return Ok(self.divide(a, b, bits, false)?.0) };
        let odd = divisor >> divisor.trailing_zeros();
        // Each of Newton's steps doubles the bits that are right, from three.
        let inverse = (0..3).fold(odd, |it, _| it.wrapping_mul(2u16.wrapping_sub(odd.wrapping_mul(it))));
        let halved = self.build.shift(Shift::Right, a[0], divisor.trailing_zeros() as u16);
        Ok(vec![self.build.multiply(halved, Operand::Word(inverse))])
    }

    /// An 8086's `idiv` faults on a quotient of -32768, which later processors accept. Only this division has it.
    fn may_be_minimum_by_one(&self, dividend: Operand, divisor: Operand) -> bool {
        let may_be = |word: Operand, wanted: u16| {
            word.number().map_or(self.build.possible_ones(word) & wanted != 0, |number| number == wanted)
        };
        may_be(dividend, 0x8000) && may_be(divisor, 1)
    }

    /// Signed division rounds towards zero, so a negative dividend is raised first.
    fn divide_by_power_of_two(&mut self, a: &[Operand], power: u32, bits: u32) -> Result<(Parts, Parts)> {
        let mask = low_ones(bits, power);
        let sign = self.shift(Shift::Arithmetic, a, Operand::Word(bits as u16 - 1), bits)?;
        let bias = self.alu(Alu::And, &sign, &mask, bits);
        let raised = if power == 1 { self.alu(Alu::Sub, a, &sign, bits) } else { self.alu(Alu::Add, a, &bias, bits) };
        let quotient = self.shift(Shift::Arithmetic, &raised, Operand::Word(power as u16), bits)?;
        let rest = self.alu(Alu::And, &raised, &mask, bits);
        Ok((quotient, self.alu(Alu::Sub, &rest, &bias, bits)))
    }
}

fn power_of_two(parts: &[Operand]) -> Option<u32> {
    let words: Vec<u16> = parts.iter().map(|part| part.number()).collect::<Option<_>>()?;
    let at = words.iter().position(|&word| word != 0)?;
    (words.iter().map(|word| word.count_ones()).sum::<u32>() == 1).then(|| 16 * at as u32 + words[at].trailing_zeros())
}
