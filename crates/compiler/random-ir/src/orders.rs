//! Random expressions that compare the same two values more than once.

use crate::expressions::{COMPARISONS, constant};
use crate::{Term, Writer, any_width, signed};

impl Writer<'_> {
    fn any_pair(&mut self) -> [Term; 2] {
        let width = any_width(self.rng);
        let (a, b) = (self.expression(width, 0), self.operand(width, 0));
        // Few values, with either sign, are often equal.
        if self.rng.bool() { [a, b] } else { [a, b].map(|it| self.with("and", it, 1 << (width - 1) | 1)) }
    }

    fn any_test(&mut self, [a, b]: [Term; 2]) -> Term {
        let (name, _) = self.pick(&COMPARISONS);
        if self.rng.bool() { self.compare(name, a, b) } else { self.compare(name, b, a) }
    }

    /// As `Ord::cmp` gives it.
    fn ordering(&mut self, [a, b]: [Term; 2]) -> Term {
        let is_signed = self.rng.bool();
        let name = format!("llvm.{}cmp.i8.i{}", if is_signed { 's' } else { 'u' }, a.width);
        let call = format!("call i8 @{name}({a}, {b})");
        self.module.intrinsics.insert(name);
        self.term(8, call, move |state| {
            let [x, y] = [&a, &b].map(|it| (it.evaluate)(state));
            (if is_signed { signed(x, a.width).cmp(&signed(y, a.width)) } else { x.cmp(&y) }) as i8 as u128
        })
    }

    /// Two tests of one pair, or a test of an ordering, which a second pair may decide if the first is equal.
    pub(crate) fn order_condition(&mut self) -> Term {
        let pair = self.any_pair();
        if self.rng.u8(..3) == 0 {
            let (first, second) = (self.any_test(pair.clone()), self.any_test(pair));
            let otherwise = constant(1, self.rng.u128(..2));
            return self.select_either(first, second, otherwise);
        }
        let mut order = self.ordering(pair);
        if self.rng.bool() {
            let (is_equal, next) = (self.compare("eq", order.clone(), constant(8, 0)), self.any_pair());
            let next = self.ordering(next);
            order = self.select_either(is_equal, next, order);
        }
        let against = constant(8, self.rng.i8(-2..3) as u128);
        self.any_test([order, against])
    }

    /// A minimum or maximum, and a choice beside it or around it.
    pub(crate) fn extreme_and_choice(&mut self) -> Term {
        let ([a, b], name) = (self.any_pair(), self.pick(&["umin", "umax", "smin", "smax"]));
        let extreme = self.intrinsic(name, a.clone(), b.clone());
        if self.rng.bool() {
            let (flag, shared) = (self.order_condition(), if self.rng.bool() { a } else { b });
            return if self.rng.bool() {
                self.select_either(flag, extreme, shared)
            } else {
                self.select_either(flag, shared, extreme)
            };
        }
        let [x, y] = [(); 2].map(|()| self.operand(a.width, 0));
        let flag = self.any_test([a, b]);
        let choice = self.select_either(flag, x, y);
        self.binary("sub", extreme, choice)
    }
}
