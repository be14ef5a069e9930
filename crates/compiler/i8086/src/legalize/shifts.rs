//! Shifts, rotations, and the operations that reorder or count bits.

use super::integers::padded;
use super::{Legalizer, Parts, Result};
use crate::condition::Condition;
use crate::error::Unsupported;
use crate::word::{Alu, Half, Operand, Shift, Size, ZERO};

impl Legalizer<'_, '_> {
    /// `count` is the lowest part of the amount: a larger amount gives poison.
    pub(super) fn shift(&mut self, shift: Shift, a: &[Operand], count: Operand, bits: u32) -> Result<Parts> {
        let a = if shift == Shift::Arithmetic { self.sign_filled(a, bits) } else { a.to_vec() };
        let shifted = match (count.number(), a.len()) {
            (Some(count), 2..) => {
                let fill = if shift == Shift::Arithmetic { self.build.sign(a[a.len() - 1]) } else { ZERO };
                let start = if shift == Shift::Left { -i32::from(count) } else { count.into() };
                self.window(&a, fill, start, a.len())
            }
            (_, 1 | 2) => {
                let count = self.build.low_byte(count);
                self.build.wide_shift(shift, &a, count)
            }
            _ if shift == Shift::Left => self.wide_helper("shift_words_left", &a, a.len(), &[count], a.len())?,
            _ => {
                let fill = if shift == Shift::Arithmetic { self.build.sign(a[a.len() - 1]) } else { ZERO };
                self.wide_helper("shift_words_right", &a, a.len(), &[count, fill], a.len())?
            }
        };
        Ok(self.truncate(shifted, bits))
    }

    /// `length` words from bit `start` on, of a number that has zeros below its words and `fill` above them.
    fn window(&mut self, words: &[Operand], fill: Operand, start: i32, length: usize) -> Parts {
        let word = |at: i32| usize::try_from(at).map_or(ZERO, |at| words.get(at).copied().unwrap_or(fill));
        // Whole bytes move for free. From the nearest byte, at most four steps of one bit remain.
        let first_byte = (start + 3).div_euclid(8);
        let steps = start - 8 * first_byte;
        // Shifting each word by itself through CL is shorter than most chains of three steps or four.
        if length <= 2 && steps.abs() >= if first_byte == 0 { 4 } else { 3 } {
            let (first, bits) = (start.div_euclid(16), start.rem_euclid(16) as u16);
            let joined = |at: i32| match words.len() as i32 - at {
                ..=0 => fill,
                1 if fill != ZERO => self.build.shift(Shift::Arithmetic, word(at), bits),
                _ => {
                    let low = self.build.shift(Shift::Right, word(at), bits);
                    let high = self.build.shift(Shift::Left, word(at + 1), 16 - bits);
                    self.build.alu(Alu::Or, low, high)
                }
            };
            return (first..first + length as i32).map(joined).collect();
        }
        let mut moved = |index: i32| {
            let at = (first_byte + 2 * index).div_euclid(2);
            if first_byte % 2 == 0 || (word(at) == fill && word(at + 1) == fill && at >= words.len() as i32) {
                return word(at);
            }
            let (low, high) = (self.build.half(Half::High, word(at)), self.build.half(Half::Low, word(at + 1)));
            self.build.pack(low, high)
        };
        let live = (0..length as i32).take_while(|index| start + 16 * index < 16 * words.len() as i32).count();
        let mut result: Parts = match steps {
            _ if live == 0 => Vec::new(),
            0 => (0..live as i32).map(&mut moved).collect(),
            1.. => {
                // Past the last word, the shift itself brings in the fill.
                let ends = 8 * first_byte + 16 * live as i32 >= 16 * words.len() as i32;
                let chain: Parts = (0..live as i32 + i32::from(!ends)).map(&mut moved).collect();
                let shift = if ends && fill != ZERO { Shift::Arithmetic } else { Shift::Right };
                self.build.wide_shift(shift, &chain, Operand::Byte(steps as u8))[..live].to_vec()
            }
            _ => {
                let chain: Parts = (-1..live as i32).map(&mut moved).collect();
                self.build.wide_shift(Shift::Left, &chain, Operand::Byte(-steps as u8))[1..].to_vec()
            }
        };
        result.resize(length, fill);
        result
    }

    /// `llvm.fshl` or `llvm.fshr`: a window on `high` and `low` side by side.
    pub(super) fn funnel(
        &mut self,
        left: bool,
        high: &[Operand],
        low: &[Operand],
        count: Operand,
        bits: u32,
    ) -> Result<Parts> {
        if !bits.is_power_of_two() && count.number().is_none() {
            return Err(Unsupported::new(format!("a rotation of a {bits}-bit integer")));
        }
        let count = match count.number() {
            Some(count) => Operand::Word(count % bits as u16),
            None => self.build.alu_with(Alu::And, count, bits as u16 - 1),
        };
        if high == low && matches!(bits, 8 | 16) {
            let count = self.build.low_byte(count);
            return Ok(self.build.wide_shift(if left { Shift::RotateLeft } else { Shift::RotateRight }, low, count));
        }
        if let (Some(count), 0) = (count.number(), bits % 16) {
            let start = if left { bits as i32 - i32::from(count) } else { count.into() };
            return Ok(self.window(&[low, high].concat(), ZERO, start, low.len()));
        }
        let half = Operand::Word(bits as u16);
        let [high, low] = [high, low].map(|parts| self.resize(parts, bits, 2 * bits, false));
        let high = self.shift(Shift::Left, &high, half, 2 * bits)?;
        let both = self.build.wide_alu(Alu::Or, &high, &low);
        let count = self.build.widen(count, false);
        let mut moved = self.shift(if left { Shift::Left } else { Shift::Right }, &both, count, 2 * bits)?;
        if left {
            moved = self.shift(Shift::Right, &moved, half, 2 * bits)?;
        }
        Ok(self.resize(&moved, 2 * bits, bits, false))
    }

    pub(super) fn swap_bytes(&mut self, words: &[Operand]) -> Parts {
        words.iter().rev().map(|&word| self.build.shift(Shift::RotateLeft, word, 8)).collect()
    }

    fn on_each_word(&mut self, helper: &str, a: &[Operand]) -> Result<Parts> {
        let call = |&part: &Operand| {
            let word = self.build.widen(part, false);
            Ok(self.pure_helper(helper, vec![word], &[Size::Word])?[0])
        };
        a.iter().map(call).collect()
    }

    pub(super) fn reverse_bits(&mut self, a: &[Operand], bits: u32) -> Result<Parts> {
        let mut words = self.on_each_word("reverse_word", a)?;
        words.reverse();
        let wide = padded(bits).max(16);
        let words = self.shift(Shift::Right, &words, Operand::Word((wide - bits) as u16), wide)?;
        Ok(self.resize(&words, wide, bits, false))
    }

    pub(super) fn count_ones(&mut self, a: &[Operand], bits: u32) -> Result<Parts> {
        let used: Parts = a.iter().copied().filter(|part| !part.is_zero()).collect();
        let counts = self.on_each_word("count_word_ones", &used)?;
        let total = counts.into_iter().fold(ZERO, |sum, count| self.build.alu(Alu::Add, sum, count));
        Ok(self.resize(&[total], 16, bits, false))
    }

    pub(super) fn count_zeros(&mut self, leading: bool, a: &[Operand], bits: u32) -> Result<Parts> {
        let padding = (bits.next_multiple_of(16) - bits) as u16;
        let mut words: Parts = a.iter().map(|&part| self.build.widen(part, false)).collect();
        let top = words.len() - 1;
        if leading {
            words.reverse();
        } else if padding > 0 {
            words[top] = self.build.alu_with(Alu::Or, words[top], 1 << (16 - padding));
        }
        // Find the first word that is not zero, and count inside that one only.
        let uncounted = if leading { padding } else { 0 };
        let before = |at: usize| Operand::Word((16 * at as u16).wrapping_sub(uncounted));
        let mut found = vec![words[top], before(top)];
        for at in (0..top).rev() {
            let has_ones = self.build.compare(Condition::NotEqual, words[at], ZERO);
            found = self.build.wide_select(has_ones, &[words[at], before(at)], &found);
        }
        let helper = if leading { "count_leading_word_zeros" } else { "count_trailing_word_zeros" };
        let inside = self.on_each_word(helper, &found[..1])?[0];
        let total = self.build.alu(Alu::Add, inside, found[1]);
        Ok(self.resize(&[total], 16, bits, false))
    }
}
