//! Algebraic rules for arithmetic. Most of them clean up after wide values are cut into words.

use llvm_text::Goal;

use super::{Alu, Builder, FALSE, Half, Op, Operand, Shift, Size, TRUE, ZERO};
use crate::condition::Condition;

impl Builder {
    /// Simpler results for a pure instruction, if there are any.
    pub(super) fn simplify(&mut self, op: Op, arguments: &[Operand], results: usize) -> Option<Vec<Operand>> {
        let one = match (op, arguments) {
            (Op::Alu(alu), &[a, b]) => self.simplify_alu(alu, a, b),
            (Op::Alu(alu), _) => return self.simplify_wide_alu(alu, &arguments[..results], &arguments[results..]),
            (Op::Shift(shift), &[a, bits]) => self.simplify_shift(shift, a, bits),
            (Op::Shift(shift), [words @ .., bits]) => return self.simplify_wide_shift(shift, words, *bits),
            (Op::Multiply { signed }, &[a, b]) => return self.simplify_multiply(signed, a, b, results),
            (Op::Divide { signed: false }, &[low, ZERO, divisor]) => return self.simplify_divide(low, divisor),
            (Op::Half(half), &[word]) => self.simplify_half(half, word),
            (Op::Pack, &[low, high]) => self.simplify_pack(low, high),
            (Op::SignExtend, &[Operand::Byte(byte)]) => Some(Operand::Word(byte as i8 as u16)),
            (Op::SignExtend, &[byte]) if self.possible_ones(byte) < 0x80 => Some(self.widen(byte, false)),
            (Op::Test(test), _) => self.simplify_test(test, arguments),
            (Op::Select, &[flag, a, b]) => self.simplify_select(flag, a, b),
            _ => None,
        };
        one.map(|operand| vec![operand])
    }

    /// The byte that a word is the zero extension of, where that costs nothing.
    pub(super) fn extended_byte(&self, word: Operand) -> Option<Operand> {
        match (word, self.made_by(word, Op::Pack)) {
            (Operand::Word(number @ ..256), _) => Some(Operand::Byte(number as u8)),
            (_, Some([low, FALSE])) => Some(low),
            _ => None,
        }
    }

    fn simplify_alu(&mut self, alu: Alu, a: Operand, b: Operand) -> Option<Operand> {
        let size = self.size(a);
        let rank = |operand: Operand| match operand {
            Operand::Value(_) => 0,
            Operand::Address(..) => 1,
            _ => 2,
        };
        if alu != Alu::Sub && rank(a) > rank(b) {
            return Some(self.alu(alu, b, a));
        }
        match (alu, a, b.number()) {
            (_, Operand::Byte(_) | Operand::Word(_), Some(b)) => return Some(size.constant(alu.apply(a.number()?, b))),
            (Alu::Add, Operand::Address(base, at), Some(b)) => return Some(Operand::Address(base, at.wrapping_add(b))),
            (Alu::Sub, _, Some(b)) => return Some(self.alu_with(Alu::Add, a, b.wrapping_neg())),
            (Alu::Add | Alu::Or | Alu::Xor, _, Some(0)) => return Some(a),
            (Alu::And, _, Some(mask)) if self.possible_ones(a) & !mask == 0 => return Some(a),
            (Alu::And, _, _) if self.possible_ones(a) & self.possible_ones(b) == 0 => return Some(size.constant(0)),
            (Alu::Or, _, Some(ones)) if ones == size.mask() => return Some(b),
            (Alu::And | Alu::Or, _, _) if a == b => return Some(a),
            (Alu::Sub | Alu::Xor, _, _) if a == b => return Some(size.constant(0)),
            (Alu::And, _, Some(0xFF)) => {
                let low = self.half(Half::Low, a);
                return Some(self.widen(low, false));
            }
            _ => {}
        }
        if let (Alu::Sub, Operand::Address(base, at), Operand::Address(other, from)) = (alu, a, b) {
            return (base == other).then_some(Operand::Word(at.wrapping_sub(from)));
        }
        if let Some([inner, first]) = self.made_by(a, Op::Alu(alu))
            && alu != Alu::Sub
            && (rank(first) + rank(b) == 4 || alu == Alu::Add && rank(first) + rank(b) == 3)
        {
            let both = self.alu(alu, first, b);
            return Some(self.alu(alu, inner, both));
        }
        if alu == Alu::Sub {
            // The length of a slice, from its two ends.
            return match self.made_by(a, Op::Alu(Alu::Add))? {
                [start, length] | [length, start] if start == b => Some(length),
                _ => None,
            };
        }
        // And one end, from the other and the length.
        for (start, length) in [(a, b), (b, a)].into_iter().filter(|_| alu == Alu::Add) {
            if let Some([end, _]) = self.made_by(length, Op::Alu(Alu::Sub)).filter(|&[_, from]| from == start) {
                return Some(end);
            }
        }
        if alu.is_bitwise()
            && let (Some(a), Some(b)) = (self.extended_byte(a), self.extended_byte(b))
        {
            let byte = self.alu(alu, a, b);
            return Some(self.widen(byte, false));
        }
        // LLVM puts a byte into an enum's payload by masking the word.
        for (kept, new) in [(a, b), (b, a)] {
            if alu == Alu::Or
                && let Some([word, Operand::Word(0xFF00)]) = self.made_by(kept, Op::Alu(Alu::And))
                && self.possible_ones(new) < 256
            {
                let (low, high) = (self.half(Half::Low, new), self.half(Half::High, word));
                return Some(self.pack(low, high));
            }
        }
        match (self.made_by(a, Op::Pack)?, self.made_by(b, Op::Pack)?) {
            ([low, FALSE], [FALSE, high]) | ([FALSE, high], [low, FALSE]) if alu != Alu::And => {
                Some(self.pack(low, high))
            }
            _ => None,
        }
    }

    fn simplify_wide_alu(&mut self, alu: Alu, a: &[Operand], b: &[Operand]) -> Option<Vec<Operand>> {
        let add = alu == Alu::Add;
        let constants = |words: &[Operand]| words.iter().filter(|word| word.number().is_some()).count();
        if add && constants(a) > constants(b) {
            return Some(self.wide_alu(alu, b, a));
        }
        let fits = add && self.possible_ones(a[0]).checked_add(self.possible_ones(b[0])).is_some();
        if b[0] == ZERO || fits {
            return Some([vec![self.alu(alu, a[0], b[0])], self.wide_alu(alu, &a[1..], &b[1..])].concat());
        }
        if let (Some(left), Some(right)) = (a[0].number(), b[0].number()) {
            let mut carry = vec![ZERO; a.len() - 1];
            carry[0] =
                Operand::Word((if add { left.checked_add(right) } else { left.checked_sub(right) }).is_none().into());
            let upper = self.wide_alu(alu, &a[1..], &b[1..]);
            return Some([vec![Operand::Word(alu.apply(left, right))], self.wide_alu(alu, &upper, &carry)].concat());
        }
        // Above the first pair of zero words there is nothing but the carry or the borrow.
        let needed = (0..a.len()).rposition(|at| a[at] != ZERO || b[at] != ZERO)? + 2;
        (needed < a.len()).then(|| {
            let mut words = self.wide_alu(alu, &a[..needed], &b[..needed]);
            words.resize(a.len(), if add { ZERO } else { words[needed - 1] });
            words
        })
    }

    fn simplify_shift(&mut self, shift: Shift, a: Operand, bits: Operand) -> Option<Operand> {
        let size = self.size(a);
        let (ones, width) = (self.possible_ones(a), size.bits());
        if ones == 0 {
            return Some(size.constant(0));
        }
        if shift == Shift::Arithmetic && ones & size.sign_bit() == 0 {
            return Some(self.wide_shift(Shift::Right, &[a], bits)[0]);
        }
        let bits = bits.number()?;
        match shift {
            _ if bits == 0 => return Some(a),
            Shift::RotateRight => return Some(self.shift(Shift::RotateLeft, a, (width - bits % width) % width)),
            Shift::RotateLeft if bits >= width => return Some(self.shift(shift, a, bits % width)),
            Shift::Arithmetic if bits >= width => return Some(self.sign(a)),
            _ if bits >= width => return Some(size.constant(0)),
            Shift::Right if ones >> bits == 0 => return Some(size.constant(0)),
            _ => {}
        }
        if let Some(number) = a.number() {
            return Some(size.constant(match shift {
                Shift::Left => number << bits,
                Shift::Right => number >> bits,
                Shift::Arithmetic => (size.signed(number) >> bits) as u16,
                _ => number << bits | number >> (width - bits),
            }));
        }
        if let Some([inner, Operand::Byte(first)]) = self.made_by(a, Op::Shift(shift))
            && (shift == Shift::Arithmetic && u16::from(first) == width - 1)
        {
            return Some(self.sign(inner));
        }
        match shift {
            // Rotating the other way round is shorter.
            Shift::Left | Shift::Right if width - bits <= 2 => {
                let (turn, mask) = if shift == Shift::Left {
                    (bits, size.mask() << bits)
                } else {
                    (width - bits, size.mask() >> bits)
                };
                let turned = self.shift(Shift::RotateLeft, a, turn);
                Some(self.alu_with(Alu::And, turned, mask))
            }
            Shift::Left if bits >= 8 => {
                let low = self.half(Half::Low, a);
                let byte = self.shift(shift, low, bits - 8);
                Some(self.pack(FALSE, byte))
            }
            Shift::Right | Shift::Arithmetic if (8..15).contains(&bits) => {
                let high = self.half(Half::High, a);
                let byte = self.shift(shift, high, bits - 8);
                Some(self.widen(byte, shift == Shift::Arithmetic))
            }
            Shift::RotateLeft if (6..=10).contains(&bits) && size == Size::Word => {
                let (low, high) = (self.half(Half::Low, a), self.half(Half::High, a));
                let swapped = self.pack(high, low);
                Some(self.shift(shift, swapped, (bits + 8) % 16))
            }
            _ => None,
        }
    }

    fn simplify_wide_shift(&mut self, shift: Shift, words: &[Operand], bits: Operand) -> Option<Vec<Operand>> {
        let top = words.len() - 1;
        match shift {
            _ if bits.is_zero() => Some(words.to_vec()),
            Shift::Left if words[0] == ZERO => Some([vec![ZERO], self.wide_shift(shift, &words[1..], bits)].concat()),
            Shift::Right | Shift::Arithmetic if words[top] == ZERO => {
                Some([self.wide_shift(Shift::Right, &words[..top], bits), vec![ZERO]].concat())
            }
            Shift::Left if u32::from(bits.number()?) <= self.possible_ones(words[0]).leading_zeros() => {
                Some([self.wide_shift(shift, &words[..1], bits), self.wide_shift(shift, &words[1..], bits)].concat())
            }
            _ => None,
        }
    }

    fn simplify_multiply(&mut self, signed: bool, a: Operand, b: Operand, results: usize) -> Option<Vec<Operand>> {
        let size = self.size(a);
        let widened = |number: u16| if signed { size.signed(number) as u32 } else { number.into() };
        match (a.number(), b.number()) {
            (Some(a), Some(b)) => {
                let product = widened(a).wrapping_mul(widened(b));
                return Some([product as u16, (product >> 16) as u16].map(Operand::Word)[..results].to_vec());
            }
            (Some(_), None) => return Some(self.emit(Op::Multiply { signed }, vec![b, a], &vec![Size::Word; results])),
            // In one order, the two cross terms of a square are one.
            (None, None) if a.value().zip(b.value()).is_some_and(|(a, b)| a > b) => {
                return Some(self.emit(Op::Multiply { signed }, vec![b, a], &vec![Size::Word; results]));
            }
            (_, Some(0)) => return Some(vec![ZERO; results]),
            (_, Some(1)) if results == 2 && !signed => return Some(vec![a, ZERO]),
            _ => {}
        }
        if size == Size::Byte {
            return None;
        }
        if results == 2 {
            let fits = !signed && self.possible_ones(a).checked_mul(self.possible_ones(b)).is_some();
            return fits.then(|| vec![self.multiply(a, b), ZERO]);
        }
        if let Some(product) = b.number().and_then(|factor| self.multiply_by_shifts(a, factor)) {
            return Some(vec![product]);
        }
        // Multiplying bytes takes half the time, and leaves DX alone.
        if let [Some([a]), Some([b])] = [a, b].map(|word| self.made_by(word, Op::SignExtend)) {
            return Some(self.emit(Op::Multiply { signed: true }, vec![a, b], &[Size::Word]));
        }
        ((self.possible_ones(a) | self.possible_ones(b)) < 256).then(|| {
            let (a, b) = (self.low_byte(a), self.low_byte(b));
            vec![self.multiply(a, b)]
        })
    }

    /// Horner's rule over the factor's digits -1, 0 and 1. `mul` takes about 130 clocks on an 8088, and a step 8.
    fn multiply_by_shifts(&mut self, a: Operand, factor: u16) -> Option<Operand> {
        let negative = factor > 0x8000;
        let mut rest = i32::from(if negative { factor.wrapping_neg() } else { factor });
        let mut digits = Vec::new();
        let mut zeros = 0;
        while rest != 0 {
            if rest & 1 == 1 {
                let digit = if rest & 3 == 3 && rest != 3 { -1 } else { 1 };
                digits.push((std::mem::take(&mut zeros), digit));
                rest -= digit;
            }
            rest >>= 1;
            zeros += 1;
        }
        let steps: u16 = digits.iter().map(|&(gap, _): &(u16, i32)| gap.min(3) + 1).sum();
        let allowed = match self.function.goal {
            Goal::Speed => 14,
            Goal::Size => 7,
            Goal::MinimumSize => 4,
        };
        if digits.len() > 1 && steps > allowed {
            return None;
        }
        let mut product = ZERO;
        for &(gap, digit) in digits.iter().rev() {
            product = self.alu(if digit == 1 { Alu::Add } else { Alu::Sub }, product, a);
            product = self.shift(Shift::Left, product, gap);
        }
        Some(if negative { self.alu(Alu::Sub, ZERO, product) } else { product })
    }

    fn simplify_divide(&mut self, dividend: Operand, divisor: Operand) -> Option<Vec<Operand>> {
        if let (Some(dividend), Some(divisor @ 1..)) = (dividend.number(), divisor.number()) {
            return Some(vec![Operand::Word(dividend / divisor), Operand::Word(dividend % divisor)]);
        }
        // Dividing by a byte takes half the time.
        let divisor = self.extended_byte(divisor).filter(|_| self.possible_ones(dividend) < 256)?;
        let bytes = self.emit(Op::Divide { signed: false }, vec![dividend, divisor], &[Size::Byte; 2]);
        Some(bytes.into_iter().map(|byte| self.widen(byte, false)).collect())
    }

    fn simplify_half(&mut self, half: Half, word: Operand) -> Option<Operand> {
        let pick = |bits: u16| bits.to_le_bytes()[half as usize];
        match word {
            Operand::Word(number) => return Some(Operand::Byte(pick(number))),
            Operand::Undefined(_) => return Some(Operand::Undefined(Size::Byte)),
            _ if pick(self.possible_ones(word)) == 0 => return Some(FALSE),
            _ => {}
        }
        let source = self.source(word).filter(|source| source.results.len() == 1)?;
        match (source.op, source.arguments.as_slice()) {
            (Op::Pack, bytes) => Some(bytes[half as usize]),
            (Op::SignExtend, &[byte]) if half == Half::Low => Some(byte),
            (Op::Alu(alu), &[a, b]) if alu.is_bitwise() => {
                let packed = |operand| self.made_by::<2>(operand, Op::Pack).is_some();
                let trivial = b.number().is_some_and(|number| matches!(pick(number), 0 | 0xFF));
                let is_split = word.value().is_some_and(|word| self.only_halved.contains(&word));
                (is_split && (packed(a) || packed(b)) || trivial).then(|| {
                    let (a, b) = (self.half(half, a), self.half(half, b));
                    self.alu(alu, a, b)
                })
            }
            _ => None,
        }
    }

    fn simplify_pack(&mut self, low: Operand, high: Operand) -> Option<Operand> {
        let whole = self.made_by(low, Op::Half(Half::Low)).map(|[word]| word);
        match (low, high) {
            (Operand::Byte(low), Operand::Byte(high)) => Some(Operand::Word(u16::from_le_bytes([low, high]))),
            (Operand::Byte(low), Operand::Undefined(_)) => Some(Operand::Word(low.into())),
            (Operand::Undefined(_), Operand::Undefined(_)) => Some(Operand::Undefined(Size::Word)),
            (_, Operand::Undefined(_)) => whole,
            (_, FALSE) => whole.filter(|&word| self.possible_ones(word) < 256),
            _ => whole.filter(|&word| self.made_by(high, Op::Half(Half::High)) == Some([word])),
        }
    }

    fn simplify_select(&mut self, flag: Operand, a: Operand, b: Operand) -> Option<Operand> {
        match (flag, a, b) {
            (FALSE | Operand::Undefined(_), _, _) | (_, Operand::Undefined(_), _) => Some(b),
            (Operand::Byte(_), _, _) | (_, _, Operand::Undefined(_)) => Some(a),
            _ if a == b => Some(a),
            (_, TRUE, FALSE) => Some(self.compare(Condition::NotEqual, flag, FALSE)),
            (_, FALSE, TRUE) => Some(self.compare(Condition::Equal, flag, FALSE)),
            _ => None,
        }
    }
}
