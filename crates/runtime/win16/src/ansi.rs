//! Turns the UTF-8 of `c"..."` literals into the ANSI character set.
//!
//! A `&CStr` does not say which of the two it holds. Text that was typed, read or put together while the program runs
//! is ANSI, whatever it looks like, so only the program's constants are examined.

use core::ffi::CStr;
use core::marker::PhantomData;

use win16_sys::{self as sys, Far, HANDLE, LPSTR};

use crate::glyphs;

/// Whether `text` lies among the program's constants.
#[cfg(any(target_pointer_width = "16", target_os = "dos"))]
fn is_constant(text: &[u8]) -> bool {
    unsafe extern "C" {
        static __rodata_start: u8;
        static __rodata_end: u8;
    }
    let (start, end) = (text.as_ptr().addr(), (&raw const __rodata_end).addr());
    // The build keeps every literal that needs converting in the data segment, so the upper words must agree.
    ((&raw const __rodata_start).addr()..end).contains(&start) && u16::try_from(start ^ end).is_ok()
}

/// On the host nothing marks the constants, and no text comes from Windows.
#[cfg(not(any(target_pointer_width = "16", target_os = "dos")))]
fn is_constant(_: &[u8]) -> bool {
    true
}

/// Whether `text` is a literal with characters past ASCII, and not with ANSI bytes such as `\xE9`.
pub(crate) fn is_utf8_literal(text: &[u8]) -> bool {
    is_constant(text) && has_only_utf8_sequences(text)
}

/// Whether there are bytes past ASCII, and each is a lead byte or a continuation byte in its place. `str::from_utf8`
/// would cost every program several times as much.
fn has_only_utf8_sequences(text: &[u8]) -> bool {
    // The high bits of `due` count the continuation bytes to come.
    let (mut any, mut due) = (false, 0u8);
    for &byte in text {
        match (byte, due >= 0x80) {
            (0x80..0xC0, true) => due <<= 1,
            (0..0x80, false) => {}
            (0xC2..=0xF4, false) => (any, due) = (true, byte << 1),
            _ => return false,
        }
    }
    any && due < 0x80
}

/// The ANSI character that `byte` of UTF-8 text adds, given the byte before it, or 0 for none.
pub(crate) fn decode(before: u8, byte: u8) -> u8 {
    match byte {
        0..0x80 => byte,
        0x80..0xC0 if before & 0xFE == 0xC2 => before << 6 | byte & 0x3F,
        0xC4.. => b'?',
        _ => 0,
    }
}

/// Hands each byte of the converted `text` to `put`, with some zeros between them that stand for nothing.
#[inline]
pub(crate) fn convert(text: &[u8], mut put: impl FnMut(u8)) {
    if let Some(encode) = glyphs::encoder() {
        return encode(text, &mut put);
    }
    let mut before = 0;
    for &byte in text {
        put(decode(before, byte));
        before = byte;
    }
}

const LOST: &CStr = c"?";

/// Text as Windows takes it: the caller's own, or a converted copy. With no memory for a copy it is `LOST`.
pub(crate) struct Ansi<'a> {
    start: LPSTR,
    length: usize,
    copy: HANDLE,
    original: PhantomData<&'a CStr>,
}

impl<'a> Ansi<'a> {
    pub(crate) fn new(text: &'a CStr) -> Self {
        let (mut start, mut length, mut copy) = (text.into(), text.count_bytes(), HANDLE::NULL);
        if is_utf8_literal(text.to_bytes()) {
            // SAFETY: no pointer is passed. Without glyphs some character shrinks, which leaves a zero for the NUL.
            copy = unsafe { sys::GlobalAlloc(sys::GPTR, length as u32 + u32::from(glyphs::encoder().is_some())) };
            (start, length) = (LOST.into(), LOST.count_bytes());
        }
        if !copy.is_null() {
            // SAFETY: the block exists.
            (start, length) = (unsafe { sys::GlobalLock(copy) }, 0);
            convert(text.to_bytes(), |character| {
                let at = start.byte_add(length as u16);
                // SAFETY: the block has a byte for each of the text's.
                unsafe { dos::cpu::far_store8(at.segment(), at.offset(), character) };
                length += usize::from(character != 0);
            });
        }
        Self { start, length, copy, original: PhantomData }
    }

    /// The text, which ends in NUL and lasts as long as `self`.
    #[inline(always)]
    pub(crate) fn as_far(&self) -> Far<u8> {
        self.start
    }

    /// Whether `text`, which this was made of, needed a copy and got none.
    pub(crate) fn has_lost(&self, text: &CStr) -> bool {
        self.copy.is_null() && is_utf8_literal(text.to_bytes())
    }

    /// The number of characters, up to the most that Windows takes. Only the large model has longer texts.
    #[inline(always)]
    pub(crate) fn count(&self) -> i16 {
        if dos::cpu::HAS_FAR_POINTERS { i16::try_from(self.length).unwrap_or(i16::MAX) } else { self.length as i16 }
    }
}

impl Drop for Ansi<'_> {
    fn drop(&mut self) {
        if !self.copy.is_null() {
            // SAFETY: this value owns the block. A fixed one needs no unlocking.
            unsafe { sys::GlobalFree(self.copy) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_past_ascii_counts_as_utf8() {
        for character in '\u{1}'..=char::MAX {
            let mut text = *b"a....z";
            let length = character.encode_utf8(&mut text[1..]).len();
            assert_eq!(has_only_utf8_sequences(&text), length > 1, "{character:?}");
            assert_eq!(has_only_utf8_sequences(&text[..length + 1]), length > 1, "{character:?} at the end");
            assert!(!has_only_utf8_sequences(&text[..length]), "{character:?} cut short");
        }
    }

    #[test]
    fn two_ansi_characters_count_as_utf8_only_if_they_are() {
        for pair in (0..=u16::MAX).map(u16::to_be_bytes) {
            let expected = str::from_utf8(&pair).is_ok() && !pair.is_ascii();
            assert_eq!(has_only_utf8_sequences(&pair), expected, "{pair:X?}");
        }
        assert!(!has_only_utf8_sequences(b"\xC3\xA9 caf\xE9"));
    }
}
