//! Random expressions. Operands are always evaluated once each, in the order of their text.

use std::rc::Rc;

use crate::{MEMORY_BYTES, Term, Writer, any_width, mask, signed};

pub type Rule = fn(u128, u128, u32) -> u128;

const BINARY: [(&str, Rule); 6] = [
    ("add", |a, b, _| a + b),
    ("sub", |a, b, _| a.wrapping_sub(b)),
    ("and", |a, b, _| a & b),
    ("or", |a, b, _| a | b),
    ("xor", |a, b, _| a ^ b),
    ("mul", |a, b, _| a * b),
];
const SHIFTS: [(&str, Rule); 3] =
    [("shl", |a, b, _| a << b), ("lshr", |a, b, _| a >> b), ("ashr", |a, b, width| (signed(a, width) >> b) as u128)];
/// The divisor is always positive.
const DIVISIONS: [(&str, Rule); 4] = [
    ("udiv", |a, b, _| a / b),
    ("urem", |a, b, _| a % b),
    ("sdiv", |a, b, width| (signed(a, width) / b as i128) as u128),
    ("srem", |a, b, width| (signed(a, width) % b as i128) as u128),
];
const INTRINSICS: [(&str, Rule); 7] = [
    ("umin", |a, b, _| a.min(b)),
    ("umax", |a, b, _| a.max(b)),
    ("smin", |a, b, width| signed(a, width).min(signed(b, width)) as u128),
    ("smax", |a, b, width| signed(a, width).max(signed(b, width)) as u128),
    ("usub.sat", |a, b, _| a.saturating_sub(b)),
    ("uadd.sat", |a, b, width| (a + b).min(mask(width))),
    ("sadd.sat", |a, b, width| {
        (signed(a, width) + signed(b, width)).clamp(-1 << (width - 1), mask(width) as i128 >> 1) as u128
    }),
];
pub const COMPARISONS: [(&str, Rule); 10] = [
    ("eq", |a, b, _| (a == b).into()),
    ("ne", |a, b, _| (a != b).into()),
    ("ult", |a, b, _| (a < b).into()),
    ("ule", |a, b, _| (a <= b).into()),
    ("ugt", |a, b, _| (a > b).into()),
    ("uge", |a, b, _| (a >= b).into()),
    ("slt", |a, b, width| (signed(a, width) < signed(b, width)).into()),
    ("sle", |a, b, width| (signed(a, width) <= signed(b, width)).into()),
    ("sgt", |a, b, width| (signed(a, width) > signed(b, width)).into()),
    ("sge", |a, b, width| (signed(a, width) >= signed(b, width)).into()),
];

pub fn constant(width: u32, value: u128) -> Term {
    let value = value & mask(width);
    Term { width, name: signed(value, width).to_string(), evaluate: Rc::new(move |_| value) }
}

impl Writer<'_> {
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn any_constant(&mut self, width: u32) -> Term {
        let bit = 1 << self.rng.u32(..width);
        let choices = [0, 1, 2, u128::MAX, bit, bit - 1, !(bit - 1), 0xFF, self.rng.u128(..300), self.rng.u128(..)];
        constant(width, self.pick(&choices))
    }

    pub(crate) fn variable(&self, index: usize) -> Term {
        let (width, name) = self.variables[index].clone();
        Term { width, name, evaluate: Rc::new(move |state| state.variables[index]) }
    }

    fn combine(&mut self, width: u32, instruction: String, rule: Rule, a: Term, b: Term) -> Term {
        self.term(width, instruction, move |state| rule((a.evaluate)(state), (b.evaluate)(state), a.width))
    }

    pub(crate) fn binary(&mut self, name: &str, a: Term, b: Term) -> Term {
        let (_, rule) =
            [&BINARY[..], &SHIFTS, &DIVISIONS].concat().into_iter().find(|it| it.0 == name).expect("a known name");
        self.combine(a.width, format!("{name} i{} {}, {}", a.width, a.name, b.name), rule, a, b)
    }

    pub(crate) fn compare(&mut self, name: &str, a: Term, b: Term) -> Term {
        let (_, rule) = COMPARISONS.into_iter().find(|it| it.0 == name).expect("a known name");
        self.combine(1, format!("icmp {name} {a}, {}", b.name), rule, a, b)
    }

    pub(crate) fn intrinsic(&mut self, name: &str, a: Term, b: Term) -> Term {
        let (_, rule) = INTRINSICS.into_iter().find(|it| it.0 == name).expect("a known name");
        let (width, name) = (a.width, format!("llvm.{name}.i{}", a.width));
        let call = format!("call i{width} @{name}({a}, {b})");
        self.module.intrinsics.insert(name);
        self.combine(width, call, rule, a, b)
    }

    pub(crate) fn select_either(&mut self, flag: Term, a: Term, b: Term) -> Term {
        self.term(a.width, format!("select {flag}, {a}, {b}"), move |state| {
            let [flag, a, b] = [&flag, &a, &b].map(|term| (term.evaluate)(state));
            if flag == 1 { a } else { b }
        })
    }

    pub(crate) fn with(&mut self, name: &str, a: Term, number: u128) -> Term {
        let number = constant(a.width, number);
        self.binary(name, a, number)
    }

    pub(crate) fn resize(&mut self, a: Term, width: u32) -> Term {
        let extends_sign = width > a.width && self.rng.bool();
        let name = match width.cmp(&a.width) {
            std::cmp::Ordering::Equal => return a,
            std::cmp::Ordering::Less => "trunc",
            _ => ["zext", "sext"][usize::from(extends_sign)],
        };
        self.term(width, format!("{name} i{} {} to i{width}", a.width, a.name), move |state| {
            let value = (a.evaluate)(state);
            if extends_sign { signed(value, a.width) as u128 } else { value }
        })
    }

    fn leaf(&mut self, width: u32) -> Term {
        let matching: Vec<usize> = (0..self.variables.len()).filter(|&at| self.variables[at].0 == width).collect();
        let any = self.rng.usize(..self.variables.len());
        let index = if matching.is_empty() || self.rng.u8(..4) == 0 { any } else { self.pick(&matching) };
        self.resize(self.variable(index), width)
    }

    pub(crate) fn operand(&mut self, width: u32, depth: u32) -> Term {
        if self.rng.u8(..3) == 0 { self.any_constant(width) } else { self.expression(width, depth) }
    }

    pub(crate) fn expression(&mut self, width: u32, depth: u32) -> Term {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        if self.is_large_turn(if width == 32 { 2 } else { 8 }) {
            let value = self.large_expression(depth);
            return self.resize(value, width);
        }
        match self.rng.u8(..25) {
            ..15 if width == 1 => self.condition(depth),
            0..=7 => {
                let (name, _) = self.pick(&BINARY[..if width > 32 { 5 } else { 6 }]);
                let (a, b) = (self.expression(width, depth), self.operand(width, depth));
                if name == "sub" && b.name.parse::<i128>().is_ok() && self.rng.bool() {
                    self.binary(name, b, a)
                } else {
                    self.binary(name, a, b)
                }
            }
            8..=11 => {
                let ((name, _), a) = (self.pick(&SHIFTS), self.expression(width, depth));
                let count = match self.rng.u8(..4) {
                    0 => {
                        let count = self.leaf(width);
                        self.with("and", count, (1 << width.ilog2()) - 1)
                    }
                    1 => constant(width, 1),
                    _ => constant(width, self.rng.u32(..width).into()),
                };
                self.binary(name, a, count)
            }
            12 => {
                let ((name, _), a, b) = (self.pick(&DIVISIONS), self.expression(width, depth), self.operand(width, 0));
                let positive = self.with("and", b, mask(width - 1));
                let bit = 1 << self.rng.u32(..width - 1);
                let divisor = if self.rng.u8(..4) == 0 { constant(width, bit) } else { self.with("or", positive, bit) };
                self.binary(name, a, divisor)
            }
            13..15 => {
                let ((name, _), a, b) =
                    (self.pick(&INTRINSICS), self.expression(width, depth), self.operand(width, depth));
                self.intrinsic(name, a, b)
            }
            15..=17 => {
                let (flag, a, b) = (self.condition(depth), self.operand(width, depth), self.operand(width, depth));
                self.select_either(flag, a, b)
            }
            22 => {
                let result = self.extreme_and_choice();
                self.resize(result, width)
            }
            18 | 19 => self.load(width),
            21 => {
                let result = self.atomic();
                self.resize(result, width)
            }
            20 if !self.callees.is_empty() => {
                let result = self.call();
                self.resize(result, width)
            }
            _ => {
                let other = any_width(self.rng);
                let value = self.expression(other, depth);
                self.resize(value, width)
            }
        }
    }

    pub(crate) fn condition(&mut self, depth: u32) -> Term {
        if depth > 0 && self.rng.u8(..3) == 0 {
            let (name, a, b) = (self.pick(&["and", "or", "xor"]), self.condition(depth - 1), self.condition(depth - 1));
            return self.binary(name, a, b);
        }
        if self.is_large_turn(3) {
            return self.scoped(Self::index_condition);
        }
        if depth > 0 && self.rng.u8(..5) == 0 {
            return self.order_condition();
        }
        let ((name, _), width) = (self.pick(&COMPARISONS), any_width(self.rng));
        let (a, b) = (self.expression(width, depth.min(1)), self.operand(width, 0));
        self.compare(name, a, b)
    }

    /// Which memory, and an address whose value is the offset there.
    pub(crate) fn address(&mut self) -> (usize, Term) {
        let memory = self.rng.usize(..2);
        let index = if self.rng.bool() {
            constant(16, self.rng.u128(..8))
        } else {
            let index = self.operand(16, 0);
            self.with("and", index, MEMORY_BYTES as u128 / 2 - 1)
        };
        let step = format!("{} i8, ptr {}, i16 {}", self.element_opcode(), self.memory_name(memory), index.name);
        (memory, self.term(16, step, move |state| (index.evaluate)(state)))
    }

    fn load(&mut self, width: u32) -> Term {
        let ((memory, address), stored) = (self.address(), width.next_multiple_of(8));
        let value = self.term(stored, format!("load i{stored}, ptr {}", address.name), move |state| {
            let at = (address.evaluate)(state) as usize;
            u128::from_le_bytes(state.memories[memory][at..at + 16].try_into().expect("16 bytes"))
        });
        self.resize(value, width)
    }
}
