//! The routines that the code generator calls for what the 8086 cannot do in a few instructions.
//!
//! `cargo win16` compiles this one file to a module of its own, outside link-time optimisation. So it may call only
//! what `core` inlines, and no routine may use the operation that it stands for; the code generator checks that.
//!
//! It always has near pointers. A program with far ones passes their offsets and segments as words.
//!
//! It is compiled for speed, so a routine that others call says `inline(never)`, or each of them would hold a copy.
//!
//! A wide number is `words` words, the lowest first. The code generator reserves room for what each routine touches.

#![no_std]
#![no_builtins]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each relies on the code generator's promise above")]

use core::mem::MaybeUninit;

unsafe extern "C" {
    /// The quotient in the low word and the remainder in the high. The quotient must fit.
    #[link_name = "i8086.divide"]
    fn divide(dividend: u32, divisor: u16) -> u32;
    /// The same with signs. The quotient must not be -32768.
    #[link_name = "i8086.divide_signed"]
    fn divide_signed(dividend: i32, divisor: i16) -> u32;
    #[link_name = "i8086.copy_up"]
    fn copy_up(to: *mut u8, from: *const u8, length: usize);
    #[link_name = "i8086.copy_down"]
    fn copy_down(to: *mut u8, from: *const u8, length: usize);
    #[link_name = "i8086.compare_bytes"]
    fn compare(left: *const u8, right: *const u8, length: usize) -> i16;
    #[link_name = "i8086.copy_far_up"]
    fn copy_far_up(to: u16, from: u16, to_segment: u16, from_segment: u16, length: u16);
    #[link_name = "i8086.copy_far_down"]
    fn copy_far_down(to: u16, from: u16, to_segment: u16, from_segment: u16, length: u16);
    #[link_name = "i8086.fill_far"]
    fn fill_far(to: u16, byte: u8, segment: u16, length: u16);
    #[link_name = "i8086.compare_far"]
    fn compare_far(right: u16, left: u16, right_segment: u16, left_segment: u16, length: u16) -> i16;
    #[link_name = "i8086.far_load8"]
    fn far_load8(segment: u16, offset: u16) -> u8;
}

fn join(low: u16, high: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

fn high(value: u32) -> u16 {
    (value >> 16) as u16
}

#[unsafe(export_name = "helper.copy_bytes")]
unsafe extern "C" fn copy_bytes(to: *mut u8, from: *const u8, length: usize) {
    unsafe { copy_up(to, from, length) }
}

#[unsafe(export_name = "helper.move_bytes")]
unsafe extern "C" fn move_bytes(to: *mut u8, from: *const u8, length: usize) {
    unsafe { if to.addr() <= from.addr() { copy_up(to, from, length) } else { copy_down(to, from, length) } }
}

#[unsafe(export_name = "helper.fill_bytes")]
unsafe extern "C" fn fill_bytes(to: *mut MaybeUninit<u8>, byte: u8, length: usize) {
    unsafe { to.write_bytes(byte, length) }
}

#[unsafe(export_name = "helper.compare_bytes")]
unsafe extern "C" fn compare_bytes(left: *const u8, right: *const u8, length: usize) -> i16 {
    unsafe { compare(left, right, length) }
}

#[unsafe(export_name = "helper.copy_far_bytes")]
unsafe extern "C" fn copy_far_bytes(to: u16, from: u16, to_segment: u16, from_segment: u16, length: u16) {
    unsafe { copy_far_up(to, from, to_segment, from_segment, length) }
}

/// Bytes that overlap belong to one object, and so have one segment.
#[unsafe(export_name = "helper.move_far_bytes")]
unsafe extern "C" fn move_far_bytes(to: u16, from: u16, to_segment: u16, from_segment: u16, length: u16) {
    if to <= from || to_segment != from_segment {
        unsafe { copy_far_up(to, from, to_segment, from_segment, length) }
    } else {
        unsafe { copy_far_down(to, from, to_segment, from_segment, length) }
    }
}

#[unsafe(export_name = "helper.fill_far_bytes")]
unsafe extern "C" fn fill_far_bytes(to: u16, byte: u8, segment: u16, length: u16) {
    unsafe { fill_far(to, byte, segment, length) }
}

#[unsafe(export_name = "helper.compare_far_bytes")]
unsafe extern "C" fn compare_far_bytes(
    right: u16,
    left: u16,
    right_segment: u16,
    left_segment: u16,
    length: u16,
) -> i16 {
    unsafe { compare_far(right, left, right_segment, left_segment, length) }
}

#[unsafe(export_name = "helper.far_text_length")]
unsafe extern "C" fn far_text_length(start: u16, segment: u16) -> u16 {
    let mut end = start;
    while unsafe { far_load8(segment, end) } != 0 {
        end = end.wrapping_add(1);
    }
    end.wrapping_sub(start)
}

#[unsafe(export_name = "helper.count_word_ones")]
#[inline(never)]
extern "C" fn count_word_ones(word: u16) -> u16 {
    let pairs = word - (word >> 1 & 0x5555);
    let nibbles = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    let both = (nibbles >> 8) as u8 + nibbles as u8;
    ((both >> 4) + (both & 0xF)).into()
}

#[unsafe(export_name = "helper.count_trailing_word_zeros")]
extern "C" fn count_trailing_word_zeros(word: u16) -> u16 {
    const IN_NIBBLE: &[u8; 16] = &[8, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0];
    let (count, byte) = if word as u8 == 0 { (8, (word >> 8) as u8) } else { (0, word as u8) };
    let (count, nibble) = if byte & 0xF == 0 && byte != 0 { (count + 4, byte >> 4) } else { (count, byte & 0xF) };
    (count + IN_NIBBLE[usize::from(nibble)]).into()
}

#[unsafe(export_name = "helper.count_leading_word_zeros")]
#[inline(never)]
extern "C" fn count_leading_word_zeros(word: u16) -> u16 {
    const IN_NIBBLE: &[u8; 16] = &[4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let (count, byte) = if word < 0x100 { (8, word as u8) } else { (0, (word >> 8) as u8) };
    let (count, nibble) = if byte < 0x10 { (count + 4, byte) } else { (count, byte >> 4) };
    (count + IN_NIBBLE[usize::from(nibble)]).into()
}

#[unsafe(export_name = "helper.reverse_word")]
extern "C" fn reverse_word(word: u16) -> u16 {
    const NIBBLES: &[u8; 16] = &[0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    let reverse = |byte: u8| NIBBLES[usize::from(byte & 0xF)] << 4 | NIBBLES[usize::from(byte >> 4)];
    u16::from(reverse(word as u8)) << 8 | u16::from(reverse((word >> 8) as u8))
}

/// The quotient in the low half and the remainder in the high. An 8086 faults if it divides -32768 by 1.
#[unsafe(export_name = "helper.divide_i16")]
unsafe extern "C" fn divide_i16(dividend: i16, divisor: i16) -> u32 {
    if divisor == 1 { join(dividend as u16, 0) } else { unsafe { divide_signed(dividend.into(), divisor) } }
}

/// The quotient in the low half and the remainder in the high.
#[unsafe(export_name = "helper.divide_u32")]
#[inline(never)]
unsafe extern "C" fn divide_u32(dividend: u32, divisor: u32) -> u64 {
    if high(divisor) != 0 {
        return unsafe { divide_by_two_words(dividend, divisor) };
    }
    let upper = unsafe { divide(high(dividend).into(), divisor as u16) };
    let lower = unsafe { divide(join(dividend as u16, high(upper)), divisor as u16) };
    u64::from(high(lower)) << 32 | u64::from(join(lower as u16, upper as u16))
}

/// Apart, so that a division by one word needs no frame. With Rust's ABI the result would go through memory.
#[inline(never)]
unsafe extern "C" fn divide_by_two_words(dividend: u32, divisor: u32) -> u64 {
    let (quotient, remainder) = if dividend < divisor {
        (0u32, dividend)
    } else if dividend - divisor < divisor {
        (1, dividend - divisor)
    } else {
        let (mut short_dividend, mut short_divisor) = (dividend, divisor);
        if high(divisor) >= 0x80 {
            (short_dividend, short_divisor) = (dividend >> 8, divisor >> 8);
        }
        while high(short_divisor) != 0 {
            (short_dividend, short_divisor) = (short_dividend >> 1, short_divisor >> 1);
        }
        // The estimate is right or one too large.
        let quotient = unsafe { divide(short_dividend, short_divisor as u16) } as u16 - 1;
        let remainder = dividend - u32::from(quotient) * divisor;
        let (quotient, remainder) =
            if remainder >= divisor { (quotient + 1, remainder - divisor) } else { (quotient, remainder) };
        (quotient.into(), remainder)
    };
    u64::from(remainder) << 32 | u64::from(quotient)
}

#[unsafe(export_name = "helper.divide_i32")]
unsafe extern "C" fn divide_i32(dividend: i32, divisor: i32) -> u64 {
    let both = unsafe { divide_u32(dividend.unsigned_abs(), divisor.unsigned_abs()) };
    let signed = |magnitude: u32, negative: bool| if negative { magnitude.wrapping_neg() } else { magnitude };
    u64::from(signed((both >> 32) as u32, dividend < 0)) << 32
        | u64::from(signed(both as u32, (dividend ^ divisor) < 0))
}

#[unsafe(export_name = "helper.shift_words_left")]
#[inline(never)]
unsafe extern "C" fn shift_words_left(number: *mut u16, words: usize, bits: usize) {
    let source = |at: usize| if at < words { unsafe { *number.add(at) } } else { 0 };
    for at in (0..words).rev() {
        let from = at.wrapping_sub(bits / 16);
        unsafe {
            *number.add(at) = source(from) << (bits % 16) | source(from.wrapping_sub(1)) >> 1 >> (15 - bits % 16)
        };
    }
}

#[unsafe(export_name = "helper.shift_words_right")]
#[inline(never)]
unsafe extern "C" fn shift_words_right(number: *mut u16, words: usize, bits: usize, fill: u16) {
    let source = |at: usize| if at < words { unsafe { *number.add(at) } } else { fill };
    for at in 0..words {
        let from = at + bits / 16;
        unsafe { *number.add(at) = source(from) >> (bits % 16) | source(from + 1) << 1 << (15 - bits % 16) };
    }
}

/// Adds `factor` times `term` to `sum`, and returns the word that does not fit.
#[inline(never)]
unsafe fn add_multiple(sum: *mut u16, term: *const u16, words: usize, factor: u16) -> u16 {
    let mut carry = 0;
    for at in 0..words {
        let total =
            unsafe { u32::from(*term.add(at)) * u32::from(factor) + u32::from(*sum.add(at)) + u32::from(carry) };
        unsafe { *sum.add(at) = total as u16 };
        carry = high(total);
    }
    carry
}

/// Replaces the first of two numbers by their product.
#[unsafe(export_name = "helper.multiply_words")]
unsafe extern "C" fn multiply_words(numbers: *mut u16, words: usize) {
    // From the top, each word of the first number is used before any sum reaches it.
    for at in (0..words).rev() {
        let factor = unsafe { numbers.add(at).replace(0) };
        if factor != 0 {
            unsafe { add_multiple(numbers.add(at), numbers.add(words), words - at, factor) };
        }
    }
}

/// The same as `multiply_words`, with `^` in place of `+`.
#[unsafe(export_name = "helper.carryless_multiply_words")]
unsafe extern "C" fn carryless_multiply_words(numbers: *mut u16, words: usize) {
    for at in (0..words).rev() {
        let factor = unsafe { numbers.add(at).replace(0) };
        let mut carry = 0;
        for step in 0..words - at {
            let term = u32::from(unsafe { *numbers.add(words + step) });
            let product = (0..16).filter(|bit| factor >> bit & 1 != 0).fold(0, |sum, bit| sum ^ term << bit);
            unsafe { *numbers.add(at + step) ^= product as u16 ^ carry };
            carry = high(product);
        }
    }
}

#[inline(never)]
unsafe fn invert(number: *mut u16, words: usize) {
    (0..words).for_each(|at| unsafe { *number.add(at) ^= u16::MAX });
}

#[inline(never)]
unsafe fn negate(number: *mut u16, words: usize) {
    let mut borrow = false;
    for at in 0..words {
        let word = unsafe { *number.add(at) };
        unsafe { *number.add(at) = if borrow { !word } else { word.wrapping_neg() } };
        borrow |= word != 0;
    }
}

/// Replaces a dividend and a divisor by the quotient and the remainder, by Knuth's algorithm D. It works in the
/// `words + 1` words that follow them.
#[unsafe(export_name = "helper.divide_words")]
#[inline(never)]
unsafe extern "C" fn divide_words(numbers: *mut u16, words: usize) {
    unsafe {
        let (divisor, rest) = (numbers.add(words), numbers.add(2 * words));
        let mut length = words;
        while length > 1 && *divisor.add(length - 1) == 0 {
            length -= 1;
        }
        (0..words).for_each(|at| *rest.add(at) = numbers.add(at).replace(0));
        *rest.add(words) = 0;
        let scale = count_leading_word_zeros(*divisor.add(length - 1)).into();
        shift_words_left(divisor, length, scale);
        shift_words_left(rest, words + 1, scale);

        let leading = *divisor.add(length - 1);
        for at in (0..=words - length).rev() {
            let (window, top) = (rest.add(at), *rest.add(at + length));
            let mut digit =
                if top >= leading { u16::MAX } else { divide(join(*window.add(length - 1), top), leading) as u16 };
            if digit != 0 {
                // Adding to the complement subtracts.
                invert(window, length);
                let mut excess = add_multiple(window, divisor, length, digit).wrapping_sub(top);
                invert(window, length);
                while excess != 0 {
                    excess -= add_multiple(window, divisor, length, 1);
                    digit -= 1;
                }
            }
            *numbers.add(at) = digit;
        }
        shift_words_right(rest, length, scale, 0);
        copy_up(divisor.cast(), rest.cast(), 2 * length);
    }
}

#[unsafe(export_name = "helper.divide_signed_words")]
unsafe extern "C" fn divide_signed_words(numbers: *mut u16, words: usize) {
    unsafe {
        let second = numbers.add(words);
        let negate_each = |first_too: bool, second_too: bool| {
            if first_too {
                negate(numbers, words);
            }
            if second_too {
                negate(second, words);
            }
        };
        let (dividend_negative, divisor_negative) = (*second.sub(1) >= 0x8000, *second.add(words - 1) >= 0x8000);
        negate_each(dividend_negative, divisor_negative);
        divide_words(numbers, words);
        negate_each(dividend_negative != divisor_negative, dividend_negative);
    }
}
