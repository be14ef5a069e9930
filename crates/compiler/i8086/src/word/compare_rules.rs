//! Algebraic rules for tests. They leave constants on the right, and wide tests that one chain of borrows decides.

use super::{Alu, Builder, FALSE, Op, Operand, Size, TRUE, Test, ZERO};
use crate::condition::Condition::{self, *};

fn flag(holds: bool) -> Operand {
    Operand::Byte(holds.into())
}

impl Builder {
    pub(super) fn simplify_test(&mut self, test: Test, arguments: &[Operand]) -> Option<Operand> {
        let (a, b) = arguments.split_at(arguments.len() / 2);
        if let Some(holds) = evaluate(test, self.size(a[0]), a, b) {
            return Some(flag(holds));
        }
        let is_constant = |words: &[Operand]| words.iter().all(|word| word.value().is_none());
        if a.len() > 1 {
            return if test.alu == Alu::Sub { self.simplify_wide_compare(test.condition, a, b) } else { None };
        }
        if is_constant(a) && !is_constant(b) {
            let condition = if test.alu == Alu::Sub { test.condition.swapped()? } else { test.condition };
            return Some(self.test(Test { condition, ..test }, b, a));
        }
        if test.alu == Alu::Sub { self.simplify_compare(test.condition, a[0], b[0]) } else { None }
    }

    fn simplify_compare(&mut self, condition: Condition, a: Operand, b: Operand) -> Option<Operand> {
        let size = self.size(a);
        let ones = self.possible_ones(a);
        if a == b {
            return Some(flag(condition.holds(false, true, false, false)));
        }
        if condition.is_signed() && (ones | self.possible_ones(b)) & size.sign_bit() == 0 {
            return Some(self.compare(condition.unsigned(), a, b));
        }
        if condition.swapped().is_some()
            && let (Some(a), Some(b)) = (self.extended_byte(a), self.extended_byte(b))
        {
            return Some(self.compare(condition.unsigned(), a, b));
        }
        if let Some(carry) = self.carry_spelled_out(condition, a, b) {
            return Some(carry);
        }
        let number = b.number()?;
        if let Some(direct) = self.compare_order(condition, a, b) {
            return Some(direct);
        }
        let minus_one = number == size.mask();
        let (simpler, number) = match (condition, number) {
            (Below | AboveOrEqual, 0) => return Some(flag(condition == AboveOrEqual)),
            (Equal | NotEqual, _) if number & !ones != 0 => return Some(flag(condition == NotEqual)),
            (Below | AboveOrEqual, _) if ones < number => return Some(flag(condition == Below)),
            (BelowOrEqual | Above, _) if ones <= number => return Some(flag(condition == BelowOrEqual)),
            (Negative | NotNegative, 0) if ones & size.sign_bit() == 0 => return Some(flag(condition == NotNegative)),
            (Below, 1) | (BelowOrEqual, 0) => (Equal, 0),
            (AboveOrEqual, 1) | (Above, 0) => (NotEqual, 0),
            (Equal | NotEqual, 1..) if ones == number && ones.is_power_of_two() => (condition.negated(), 0),
            (Less, 0) => (Negative, 0),
            (GreaterOrEqual, 0) => (NotNegative, 0),
            (Less, 1) => (LessOrEqual, 0),
            (GreaterOrEqual, 1) => (Greater, 0),
            (Greater, _) if minus_one => (NotNegative, 0),
            (LessOrEqual, _) if minus_one => (Negative, 0),
            (Equal | NotEqual, 0) => return self.simplify_zero_test(condition, a),
            _ => return None,
        };
        Some(self.compare_with(simpler, a, number))
    }

    /// LLVM asks whether `x + y` overflows as `x + y < x`, or as `!x < y`.
    fn carry_spelled_out(&mut self, condition: Condition, a: Operand, b: Operand) -> Option<Operand> {
        let (condition, a, b) = match condition {
            Below | AboveOrEqual => (condition, a, b),
            Above | BelowOrEqual => (condition.swapped()?, b, a),
            _ => return None,
        };
        let [x, y] = match (self.made_by(a, Op::Alu(Alu::Add)), self.made_by(a, Op::Alu(Alu::Xor))) {
            (Some(terms), _) if terms.contains(&b) => terms,
            (_, Some([x, ones])) if ones.number() == Some(self.size(a).mask()) => [x, b],
            _ => return None,
        };
        Some(self.test(Test { alu: Alu::Add, condition }, &[x], &[y]))
    }

    fn simplify_zero_test(&mut self, condition: Condition, a: Operand) -> Option<Operand> {
        let source = self.source(a).filter(|source| source.results.len() == 1)?;
        match (source.op, source.arguments.clone()) {
            (Op::Test(_), _) if condition == NotEqual => Some(a),
            (Op::Test(test), arguments) => Some(self.emit_one(Op::Test(test.negated()), arguments, Size::Byte)),
            (Op::Select, choices) if choices[1].number().is_some() && choices[2].number().is_some() => {
                let [if_true, if_false] = [1, 2].map(|at| flag(choices[at].is_zero() == (condition == Equal)));
                Some(self.select(choices[0], if_true, if_false))
            }
            _ => None,
        }
    }

    fn simplify_wide_compare(&mut self, condition: Condition, a: &[Operand], b: &[Operand]) -> Option<Operand> {
        let top = a.len() - 1;
        let compare =
            |this: &mut Self, condition, a: &[Operand], b: &[Operand]| Some(this.test(Test::compare(condition), a, b));
        condition.swapped()?;
        if condition.is_equality() {
            return Some(self.wide_equality(condition, a, b));
        }
        if a[top] == b[top] {
            return compare(self, condition.unsigned(), &a[..top], &b[..top]);
        }
        if a[top].number().is_some() && b[top].number().is_some() {
            return compare(self, condition, &a[top..], &b[top..]);
        }
        match condition {
            Below | AboveOrEqual | Less | GreaterOrEqual if b[0] == ZERO => compare(self, condition, &a[1..], &b[1..]),
            Below | AboveOrEqual | Less | GreaterOrEqual => None,
            _ if b[0] == Operand::Word(u16::MAX) => compare(self, condition, &a[1..], &b[1..]),
            _ => match b[0].number() {
                // Above n is at least n + 1.
                Some(lowest) => {
                    let next = [&[Operand::Word(lowest + 1)], &b[1..]].concat();
                    compare(self, condition.swapped()?.negated(), a, &next)
                }
                None => compare(self, condition.swapped()?, b, a),
            },
        }
    }

    fn wide_equality(&mut self, condition: Condition, a: &[Operand], b: &[Operand]) -> Operand {
        let mut pairs: Vec<(Operand, Operand)> = Vec::new();
        let mut must_be_zero = ZERO;
        for (&a, &b) in a.iter().zip(b) {
            match (a, b) {
                (word, ZERO) | (ZERO, word) => must_be_zero = self.alu(Alu::Or, must_be_zero, word),
                pair => pairs.push(pair),
            }
        }
        let last = self.compare(condition, must_be_zero, ZERO);
        pairs.into_iter().rev().fold(last, |rest, (a, b)| {
            let here = self.compare(condition, a, b);
            if condition == Equal { self.select(here, rest, FALSE) } else { self.select(here, TRUE, rest) }
        })
    }
}

/// The outcome, if every argument is a number.
pub fn evaluate(test: Test, size: Size, a: &[Operand], b: &[Operand]) -> Option<bool> {
    let (mut carry, mut zero, mut sign, mut overflow) = (false, true, false, false);
    for (a, b) in a.iter().zip(b) {
        let (a, b) = (a.number()?, b.number()?);
        let run = |a: i32, b: i32| match test.alu {
            Alu::Add => a + b + i32::from(carry),
            Alu::Sub => a - b - i32::from(carry),
            bitwise => (bitwise.apply(a as u16, b as u16)).into(),
        };
        let (unsigned, signed) = (run(a.into(), b.into()), run(size.signed(a).into(), size.signed(b).into()));
        let result = unsigned as u16 & size.mask();
        carry = unsigned != result.into();
        overflow = !test.alu.is_bitwise() && signed != size.signed(result).into();
        zero &= result == 0;
        sign = result & size.sign_bit() != 0;
    }
    Some(test.condition.holds(carry, zero, sign, overflow))
}
