//! Random integers of 32 bits, whose ranges the code generator can work out, and which end near a limit.

use std::rc::Rc;

use super::BIG;
use crate::expressions::{COMPARISONS, constant};
use crate::{Term, Writer};

/// The ends of a byte, of a signed word, of an object and of a word, and the most words that an object can have.
pub const LIMITS: [u32; 8] = [255, 32_760, 32_767, BIG.size, BIG.size, 65_535, 65_536, 65_536];

const SAME: &str = "define internal i32 NAME(i32 %number) {\nstart:\n  ret i32 %number\n}\n";

pub fn number(value: u32) -> Term {
    constant(32, value.into())
}

impl Writer<'_> {
    pub(super) fn limit(&mut self) -> u32 {
        if self.rng.u8(..5) == 0 { self.pick(&[0, 0, 0, 1 << 31]) } else { self.pick(&LIMITS) }
    }

    /// Something that only the running program knows.
    pub(super) fn unknown(&mut self, width: u32) -> Term {
        let value = self.expression(width, 0);
        self.hold(value)
    }

    /// From `low` to `low + spread`, which is one less than a power of two.
    pub(super) fn a_little_above(&mut self, low: u32, spread: u32) -> Term {
        match self.rng.u8(..4) {
            0 => number(low.wrapping_add(self.rng.u32(..=spread))),
            1 => {
                let flag = self.unknown(1);
                self.select(&flag, &number(low), &number(low.wrapping_add(spread)))
            }
            _ => {
                let bits = self.unknown(32);
                let bits = self.with("and", bits, spread.into());
                self.with("add", bits, low.into())
            }
        }
    }

    pub(super) fn around(&mut self, limit: u32) -> Term {
        let (low, spread) = (limit.wrapping_sub(self.rng.u32(..5)), self.pick(&[1, 3]));
        self.a_little_above(low, spread)
    }

    pub(super) fn zero_extend(&mut self, value: &Term) -> Term {
        self.pure(32, format!("zext {value} to i32"), [value], |[value]| value)
    }

    pub(crate) fn index(&mut self, depth: u32) -> Term {
        let limit = self.limit();
        let Some(depth) = depth.checked_sub(1) else {
            return match self.rng.u8(..8) {
                0 | 1 => self.unknown(32),
                2 => {
                    let width = self.pick(&[8, 16]);
                    let value = self.unknown(width);
                    self.zero_extend(&value)
                }
                _ => self.around(limit),
            };
        };
        let a = if self.rng.bool() { self.index(depth) } else { self.around(limit) };
        match self.rng.u8(..14) {
            0..=3 => self.arithmetic(a),
            4..=6 => self.bounded_by_branch(a, limit),
            7 => self.difference(a, limit),
            8 => self.checked(a),
            9 => {
                let name = self.helper("same", SAME);
                self.pure(32, format!("call i32 {name}({a})"), [&a], |[a]| a)
            }
            10 => {
                let width = self.pick(&[8, 16, 16, 17]);
                let short = self.resize(a, width);
                self.resize(short, 32)
            }
            11 => self.beside_undefined_bits(a),
            _ => self.load_at_index(a),
        }
    }

    fn arithmetic(&mut self, a: Term) -> Term {
        match self.rng.u8(..10) {
            0..=2 => {
                let (name, step) = (self.pick(&["add", "add", "sub"]), self.rng.i32(-3..4));
                self.with(name, a, step as u128)
            }
            3 => {
                let (name, bits) = (self.pick(&["shl", "lshr", "ashr"]), self.pick(&[0, 0, 1, 7, 14, 15, 16, 30]));
                let bits = self.a_little_above(bits, 1);
                self.binary(name, a, bits)
            }
            4 => {
                let (name, low) = (self.pick(&["udiv", "urem", "sdiv", "srem"]), self.pick(&[1, 2, 32_767, 65_535]));
                let divisor = self.a_little_above(low, 1);
                self.binary(name, a, divisor)
            }
            5 => {
                let low = self.pick(&[0, 1, 2, 256]);
                let factor = self.a_little_above(low, 1);
                self.binary("mul", a, factor)
            }
            6 => {
                let (name, b) = (self.pick(&["umin", "umax", "usub.sat", "smin", "smax"]), self.index(0));
                self.intrinsic(name, a, b)
            }
            7 if self.rng.bool() => self.pure(32, format!("freeze {a}"), [&a], |[a]| a),
            7 => {
                self.module.intrinsics.insert("llvm.ctpop.i32".into());
                let ones = self.pure(32, format!("call i32 @llvm.ctpop.i32({a})"), [&a], |[a]| a.count_ones().into());
                self.with("shl", ones, 12)
            }
            _ => {
                let (name, b) = (self.pick(&["add", "sub", "and", "or", "xor"]), self.index(0));
                self.binary(name, a, b)
            }
        }
    }

    /// A comparison with something near the limit, either way round.
    fn test(&mut self, a: &Term, limit: u32) -> Term {
        let ((name, _), b) = (self.pick(&COMPARISONS), self.around(limit));
        if self.rng.bool() { self.compare(name, a.clone(), b) } else { self.compare(name, b, a.clone()) }
    }

    /// Often of a variable, which the code that depends on it may then use.
    pub(crate) fn index_condition(&mut self) -> Term {
        let (a, limit) = (self.index(0), self.limit());
        self.test(&a, limit)
    }

    /// Compares one length with several indexes, since that is when it pays to cut the length down to a word.
    pub(super) fn check_bounds(&mut self) -> Term {
        let most = self.pick(&[255, 32_768, 65_533, 65_534, 65_535, 65_535]);
        let length = match self.rng.u8(..4) {
            0 => self.index(1),
            // It may be so far below zero that its lower word meets the indexes.
            1 | 2 => {
                let (small, lower_word) = (self.a_little_above(0, 1), most - 1 + self.rng.u32(..3));
                self.with("add", small, lower_word.wrapping_sub(1 << 16).into())
            }
            _ => {
                let (low, high, far_off) = (self.around(most), self.a_little_above(0, 1), self.pick(&[16, 16, 31]));
                let high = self.with("shl", high, far_off);
                self.binary("add", low, high)
            }
        };
        let length = self.hold(length);
        (0..self.rng.u8(1..7)).fold(number(0), |flags, _| {
            let ((name, _), index) = (self.pick(&COMPARISONS), self.a_little_above(most - 1, 1));
            let (a, b) = if self.rng.bool() { (length.clone(), index) } else { (index, length.clone()) };
            let (flag, earlier) = (self.compare(name, a, b), self.with("shl", flags, 1));
            let flag = self.zero_extend(&flag);
            self.binary("or", earlier, flag)
        })
    }

    fn bounded_by_branch(&mut self, a: Term, limit: u32) -> Term {
        let step = self.rng.i32(-2..3) as u128;
        let stepped = self.with("add", a.clone(), step);
        let mut flag = self.test(&a, limit);
        if self.rng.u8(..3) == 0 {
            let other = if self.rng.bool() { self.test(&a, limit) } else { self.unknown(1) };
            flag = match self.rng.u8(..6) {
                0 => self.binary("and", flag, other),
                1 => self.binary("or", flag, other),
                form @ (2 | 3) => self.select(&other, &flag, &constant(1, form.into())),
                form => self.select(&other, &constant(1, form.into()), &flag),
            };
        }
        // If only one arm passes the value on, the phi is as narrow as that arm's bound.
        let passing = self.pick(&[Some(true), Some(false), None]);
        self.branch(&flag, |this, holds| match this.rng.u8(..4) {
            _ if passing == Some(!holds) => number(this.rng.u32(..300)),
            0 => this.arithmetic(a.clone()),
            1 => stepped.clone(),
            _ => a.clone(),
        })
    }

    pub(super) fn sub_nuw(&mut self, a: &Term, b: &Term) -> Term {
        self.pure(32, format!("sub nuw {a}, {}", b.name), [a, b], |[a, b]| a.wrapping_sub(b))
    }

    /// `sub nuw` after its test, or before it, when the result may be poison that nothing uses.
    fn difference(&mut self, a: Term, limit: u32) -> Term {
        let b = if self.rng.bool() { self.around(limit) } else { self.a_little_above(0, 3) };
        let (fits, other) = (self.compare("uge", a.clone(), b.clone()), number(self.rng.u32(..300)));
        if self.rng.bool() {
            return self.branch(&fits, |this, fits| if fits { this.sub_nuw(&a, &b) } else { other.clone() });
        }
        let early = self.sub_nuw(&a, &b);
        let early = if self.rng.bool() { self.pure(32, format!("freeze {early}"), [&early], |[it]| it) } else { early };
        self.select(&fits, &early, &other)
    }

    fn checked(&mut self, a: Term) -> Term {
        let (is_sum, low, pair) = (self.rng.bool(), self.pick(&[0, 1, 65_535, u32::MAX - 1]), self.fresh("%v"));
        let (name, b) =
            (format!("llvm.u{}.with.overflow.i32", if is_sum { "add" } else { "mul" }), self.a_little_above(low, 1));
        self.lines.push(format!("  {pair} = call {{ i32, i1 }} @{name}({a}, {b})"));
        self.module.intrinsics.insert(name);
        let exact = move |[a, b]: [u128; 2]| if is_sum { a + b } else { a * b };
        let member = |at| format!("extractvalue {{ i32, i1 }} {pair}, {at}");
        let result = self.pure(32, member(0), [&a, &b], exact);
        let overflows = self.pure(1, member(1), [&a, &b], move |inputs| (exact(inputs) >> 32 != 0).into());
        self.select(&overflows, &number(7), &result)
    }

    /// Packs the lower word above one that is undefined, as the padding of a small structure is, and takes it out again.
    fn beside_undefined_bits(&mut self, a: Term) -> Term {
        let name = self.helper("same", SAME);
        let padding = self.pure(32, format!("call i32 {name}(i32 undef)"), [], |[]| 0);
        let (low, high) = (self.with("and", padding, 0xFFFF), self.with("shl", a, 16));
        let (packed, flag) = (self.binary("or", high, low), self.unknown(1));
        let packed = self.branch(&flag, |_, holds| if holds { packed.clone() } else { number(1) });
        self.with("lshr", packed, 16)
    }

    /// From 0 to `most`, and often at one of those ends.
    pub(super) fn at_most(&mut self, most: u32) -> Term {
        if self.rng.u8(..3) == 0 {
            return number(self.pick(&[0, 1, 255, 32_767, 32_768, most.saturating_sub(1), most, most]).min(most));
        }
        let free = if most > 0xFF { self.index(0) } else { self.a_little_above(0, most.next_power_of_two() * 2 - 1) };
        match self.rng.u8(..4) {
            0 => self.with("urem", free, u128::from(most) + 1),
            1 => {
                let fits = self.compare("ule", free.clone(), number(most));
                self.branch(&fits, |_, fits| if fits { free.clone() } else { number(0) })
            }
            2 => {
                let rest = self.intrinsic("umin", free, number(most));
                self.sub_nuw(&number(most), &rest)
            }
            _ => self.intrinsic("umin", free, number(most)),
        }
    }

    pub(super) fn assign_index(&mut self) {
        let wide = Vec::from_iter((0..self.variables.len()).filter(|&at| self.variables[at].0 == 32));
        if !wide.is_empty() {
            let (at, value) = (self.pick(&wide), self.index(1));
            self.variables[at].1 = value.name.clone();
            self.steps.push(Rc::new(move |state| state.variables[at] = (value.evaluate)(state)));
        }
    }
}
