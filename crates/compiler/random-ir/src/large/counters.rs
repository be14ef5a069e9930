//! Random loops, whose counter or pointer crosses a limit or stops just short of it.

use super::indexes::{LIMITS, number};
use super::steps::Exit;
use crate::expressions::{COMPARISONS, constant};
use crate::{Term, Writer};

/// The loop goes on while the counter stands in this relation to the end.
struct Count {
    first: Term,
    end: Term,
    step: i32,
    relation: &'static str,
    /// A second exit, for a loop that may miss its end.
    most_rounds: Option<u8>,
}

/// The relation that holds when this one does not, and the same one for exchanged operands.
fn negated_and_swapped(relation: &str) -> (String, String) {
    let change = |pairs: [(&str, &str); 4]| {
        let pair = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(old, _)| relation.ends_with(old));
        pair.map(|(old, new)| relation.replace(old, new)).expect("it is a comparison")
    };
    (
        change([("eq", "ne"), ("ne", "eq"), ("lt", "ge"), ("le", "gt")]),
        change([("eq", "eq"), ("ne", "ne"), ("lt", "gt"), ("le", "ge")]),
    )
}

impl Writer<'_> {
    pub(super) fn count(&mut self) -> Term {
        if self.rng.u8(..3) == 0 {
            let count = self.count_that_ends();
            return self.counted_loop(&count);
        }
        let limit = self.limit();
        let (first, mut end) = (self.around(limit), self.around(limit));
        if self.rng.u8(..4) == 0 {
            end = self.intrinsic("umax", first.clone(), end);
        }
        let (step, relation) = match self.rng.bool() {
            true => (1, "ne"),
            false => (self.pick(&[1, 1, -1, -1, 2, -2, 3]), self.pick(&COMPARISONS).0),
        };
        let count = Count { first, end, step, relation, most_rounds: Some(self.rng.u8(4..12)) };
        if self.rng.bool() {
            return self.counted_loop(&count);
        }
        let guard = self.pick(&["ult", "ule", "ne", "ugt", "slt"]);
        let guard = self.compare(guard, count.first.clone(), count.end.clone());
        self.branch(&guard, |this, holds| if holds { this.counted_loop(&count) } else { number(0) })
    }

    /// A few run all the way from zero, or to it.
    fn count_that_ends(&mut self) -> Count {
        let limit = self.pick(&LIMITS);
        let low = if self.program().is_in_main && self.rng.u8(..40) == 0 { 1 } else { limit - 9 };
        let (low, high) = (self.a_little_above(low, 3), self.around(limit));
        let (first, end, step, relations) = match self.rng.bool() {
            true => (low, high, 1, ["ne", "ne", "ult", "ule", "slt", "sle"]),
            false => (high, low, -1, ["ne", "ne", "ugt", "uge", "sgt", "sge"]),
        };
        Count { first, end, step, relation: self.pick(&relations), most_rounds: None }
    }

    fn stay_while(&mut self, relation: &str, a: &Term, b: &Term, exit: &Exit) {
        let is_negated = self.rng.bool();
        let relation = if is_negated { negated_and_swapped(relation).0 } else { relation.into() };
        let flag = match self.rng.u8(..4) {
            0 => self.compare(&negated_and_swapped(&relation).1, b.clone(), a.clone()),
            _ => self.compare(&relation, a.clone(), b.clone()),
        };
        self.leave_if(flag, is_negated, exit);
    }

    fn add_to_sum(&mut self, sum: &Term, value: Term) -> Term {
        let doubled = self.with("shl", sum.clone(), 1);
        self.binary("add", doubled, value)
    }

    /// Adds up something of each value of the counter.
    fn counted_loop(&mut self, count: &Count) -> Term {
        let mut last = None;
        let first = [count.first.clone(), number(0), constant(8, 0)];
        let [_, sum, _] = self.iterate(first, |this, [counter, sum, rounds], exit| {
            let next = this.with("add", counter.clone(), count.step as u128);
            let (tested, tests_first) = (this.pick(&[counter, &next]), this.rng.bool());
            last = Some(this.pick(&[counter, &next]).clone());
            if tests_first {
                this.stay_while(count.relation, tested, &count.end, exit);
            }
            let value = if this.rng.u8(..4) == 0 { this.load_at_index(counter.clone()) } else { counter.clone() };
            let (sum, rounds) = (this.add_to_sum(sum, value), this.with("add", rounds.clone(), 1));
            if let Some(most) = count.most_rounds {
                this.stay_while("ne", &rounds, &constant(8, most.into()), exit);
            }
            if !tests_first {
                this.stay_while(count.relation, tested, &count.end, exit);
            }
            [next, sum, rounds]
        });
        self.add_to_sum(&sum, last.expect("the loop has been written"))
    }

    /// Reads some elements through a pointer that moves up or down, as a slice's iterator does.
    pub(super) fn walk(&mut self) -> Term {
        let (stride, (base, size)) = (self.pick(&[1, 2, 4]), self.region());
        let (at, elements) = (self.at_most(size - 3 * stride), self.at_most(3));
        let low = self.step(&base, &at, 1);
        let (high, goes_up) = (self.step(&low, &elements, stride), self.rng.bool());
        let (first, end, step, relation) = if goes_up { (low, high, 1, "ult") } else { (high, low, u32::MAX, "ugt") };
        let relation = self.pick(&["ne", relation]);
        let [_, sum] = self.iterate([first, number(0)], |this, [pointer, sum], exit| {
            this.stay_while(relation, pointer, &end, exit);
            let next = this.step(pointer, &number(step), stride);
            let value = this.load_from(if goes_up { pointer } else { &next }, stride);
            [next, this.add_to_sum(sum, value)]
        });
        sum
    }
}
