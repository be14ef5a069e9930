//! What is known of a value, and how arithmetic changes that.

use llvm_text::{Binary, Predicate};

use crate::far_statics::SEGMENT_BYTES;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// No path has given it a value yet.
    Unreached,
    /// An integer of up to 32 bits.
    Range(Range),
    /// A pointer whose upper word is the data segment.
    Near,
    /// A pointer to no object, such as null or that of an empty slice.
    Dangling,
    /// A pointer that leads into the data segment if it leads anywhere. It may have strayed from its object.
    NearIfValid,
    /// A structure.
    Members(Vec<Fact>),
    Unknown,
}

/// Unsigned, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: u64,
    pub high: u64,
}

/// No object is larger, and none reaches the end of its segment.
pub const MOST_OBJECT_BYTES: u64 = SEGMENT_BYTES as u64;
/// A bound that keeps growing jumps to the next of these.
const WIDENED_HIGHS: [u64; 7] = [0xFF, 0x7FFF, MOST_OBJECT_BYTES + 1, 0xFFFF, 0x1_0000, 0x7FFF_FFFF, 0xFFFF_FFFF];

impl Fact {
    /// What holds for a value that either of the two describes.
    pub fn join(&self, other: &Fact) -> Fact {
        use Fact::*;
        match (self, other) {
            (Unreached, fact) | (fact, Unreached) => fact.clone(),
            (Range(a), Range(b)) => Range(a.hull(*b)),
            (Members(a), Members(b)) if a.len() == b.len() => {
                Members(a.iter().zip(b).map(|(a, b)| a.join(b)).collect())
            }
            (a, b) if a == b => a.clone(),
            (Near | Dangling | NearIfValid, Near | Dangling | NearIfValid) => NearIfValid,
            _ => Unknown,
        }
    }

    /// The same, but a range that grows does so in a few large steps, so that every search ends soon.
    pub fn widen(&self, other: &Fact) -> Fact {
        match (self, other) {
            (Fact::Range(old), Fact::Range(new)) => {
                let next_high = || WIDENED_HIGHS.into_iter().find(|&high| high >= new.high).unwrap_or(new.high);
                Fact::Range(Range {
                    low: if new.low < old.low { new.low.min(1) } else { old.low },
                    high: if new.high > old.high { next_high() } else { old.high },
                })
            }
            (Fact::Members(a), Fact::Members(b)) if a.len() == b.len() => {
                Fact::Members(a.iter().zip(b).map(|(a, b)| a.widen(b)).collect())
            }
            _ => self.join(other),
        }
    }

    /// Whether the lower word of the value is all that need be kept.
    pub fn is_narrow(&self) -> bool {
        matches!(self, Fact::Near | Fact::Range(Range { high: ..=0xFFFF, .. }))
    }

    /// Of an integer that has so many bits. `None` if it is unreached.
    pub fn range(&self, bits: u32) -> Option<Range> {
        match self {
            Fact::Unreached => None,
            Fact::Range(range) => Some(range.below(Range::full(bits).high).unwrap_or(Range::full(bits))),
            _ => Some(Range::full(bits)),
        }
    }
}

impl From<Option<Range>> for Fact {
    fn from(range: Option<Range>) -> Fact {
        range.map_or(Fact::Unreached, Fact::Range)
    }
}

impl Range {
    pub fn exactly(value: u64) -> Range {
        Range { low: value, high: value }
    }

    pub fn up_to(high: u64) -> Range {
        Range { low: 0, high }
    }

    pub fn full(bits: u32) -> Range {
        Range::up_to((1 << bits) - 1)
    }

    /// Whether it is the same when read with a sign.
    pub fn is_positive(self, bits: u32) -> bool {
        self.high < 1 << (bits - 1)
    }

    pub fn hull(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The part that is in both, unless that is empty.
    pub fn meet(self, other: Range) -> Option<Range> {
        Some(Range { low: self.low.max(other.low), high: self.high.min(other.high) }).filter(|it| it.low <= it.high)
    }

    /// The part that is at most `high`.
    pub fn below(self, high: u64) -> Option<Range> {
        self.meet(Range::up_to(high))
    }

    /// The part for which `predicate` can hold, with a number in `other` on its right.
    pub fn satisfying(self, predicate: Predicate, other: Range, bits: u32) -> Option<Range> {
        use Predicate::*;
        let from = |low| self.meet(Range { low, ..self });
        let (is_positive, other_is_positive) = (self.is_positive(bits), other.is_positive(bits));
        let most_positive = (1 << (bits - 1)) - 1;
        match predicate {
            Eq => self.meet(other),
            Ne if other == Range::exactly(self.low) => from(self.low + 1),
            Ne if other == Range::exactly(self.high) => self.below(self.high - 1),
            Ult => self.below(other.high.checked_sub(1)?),
            Ule => self.below(other.high),
            Ugt => from(other.low + 1),
            Uge => from(other.low),
            Slt if is_positive => self.below(other.high.min(most_positive).checked_sub(1)?),
            Sle if is_positive => self.below(other.high),
            Sgt if other_is_positive => from(other.low + 1)?.below(most_positive),
            Sge if other_is_positive => from(other.low)?.below(most_positive),
            _ => Some(self),
        }
    }

    /// The results of an operation on two numbers of so many bits.
    pub fn binary(self, binary: Binary, other: Range, bits: u32) -> Range {
        use Binary::*;
        let (a, b, full) = (self, other, Range::full(bits));
        let is_unsigned = a.is_positive(bits) && b.is_positive(bits);
        let is_shift = b.high < bits.into();
        let (low, high) = match binary {
            // Adding a negative number wraps around for every value.
            Add if a.low + b.low > full.high => (a.low + b.low - (1 << bits), a.high + b.high - (1 << bits)),
            Add => (a.low + b.low, a.high + b.high),
            Sub if a.low >= b.high => (a.low - b.high, a.high - b.low),
            SubWithoutBorrow => (a.low.saturating_sub(b.high), a.high.saturating_sub(b.low)),
            Mul => (a.low * b.low, a.high * b.high),
            Shl if is_shift => (a.low << b.low, a.high << b.high),
            LShr if is_shift => (a.low >> b.high, a.high >> b.low),
            AShr if is_shift && is_unsigned => (a.low >> b.high, a.high >> b.low),
            LShr => (0, a.high),
            UDiv | SDiv if binary == UDiv || is_unsigned => (a.low / b.high.max(1), a.high / b.low.max(1)),
            URem | SRem if binary == URem || is_unsigned => (0, a.high.min(b.high.saturating_sub(1))),
            And => (0, a.high.min(b.high)),
            Or | DisjointOr | Xor => (0, (a.high.max(b.high) + 1).next_power_of_two() - 1),
            _ => return full,
        };
        if high <= full.high { Range { low, high } } else { full }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BITS: u32 = 4;

    fn ranges() -> impl Iterator<Item = Range> + Clone {
        (0..16).flat_map(|low| (low..16).map(move |high| Range { low, high }))
    }

    /// Each pair of ranges, with each pair of numbers in them.
    fn cases() -> impl Iterator<Item = (Range, Range, u64, u64)> {
        let pairs = ranges().flat_map(|a| ranges().map(move |b| (a, b)));
        pairs.flat_map(|(a, b)| (a.low..=a.high).flat_map(move |x| (b.low..=b.high).map(move |y| (a, b, x, y))))
    }

    fn signed(number: u64) -> i64 {
        (number as i64 ^ 8) - 8
    }

    #[test]
    fn every_result_of_arithmetic_lies_in_its_range() {
        use Binary::*;
        for (a, b, x, y) in cases() {
            let results = [
                (Add, Some(x + y)),
                (Sub, Some(x.wrapping_sub(y))),
                (SubWithoutBorrow, x.checked_sub(y)),
                (Mul, Some(x * y)),
                (Shl, (y < 4).then(|| x << y)),
                (LShr, (y < 4).then(|| x >> y)),
                (AShr, (y < 4).then(|| (signed(x) >> y) as u64)),
                (UDiv, x.checked_div(y)),
                (URem, x.checked_rem(y)),
                (SDiv, signed(x).checked_div(signed(y)).map(|it| it as u64)),
                (SRem, signed(x).checked_rem(signed(y)).map(|it| it as u64)),
                (And, Some(x & y)),
                (Or, Some(x | y)),
                (Xor, Some(x ^ y)),
            ];
            for (binary, result) in results {
                let range = a.binary(binary, b, BITS);
                assert!(result.is_none_or(|it| (range.low..=range.high).contains(&(it % 16))), "{x} {binary:?} {y}");
            }
        }
    }

    #[test]
    fn a_comparison_rules_out_only_numbers_that_fail_it() {
        use Predicate::*;
        for (a, b, x, y) in cases() {
            let (i, j) = (signed(x), signed(y));
            let unsigned = [(Eq, x == y), (Ne, x != y), (Ult, x < y), (Ule, x <= y), (Ugt, x > y), (Uge, x >= y)];
            for (predicate, holds) in
                unsigned.into_iter().chain([(Slt, i < j), (Sle, i <= j), (Sgt, i > j), (Sge, i >= j)])
            {
                let keeps = a.satisfying(predicate, b, BITS).is_some_and(|it| (it.low..=it.high).contains(&x));
                assert!(keeps || !holds, "{x} {predicate:?} {y}");
            }
        }
    }
}
