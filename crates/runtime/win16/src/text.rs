use core::ffi::CStr;
use core::fmt;
use core::ops::Deref;

use win16_sys::{self as sys, LPSTR};

use crate::start::INSTANCE;
use crate::{ansi, language};

/// Text in the ANSI character set, of at most `N - 1` characters and a NUL. It can be used wherever a `&CStr` can.
///
/// What does not fit is cut off, and [`is_truncated`](Self::is_truncated) says so. The `push` calls chain and are far
/// smaller than `write!`, which works too.
///
/// ```
/// let mut text = win16::Text::<20>::new();
/// text.push(c"White wins in ").push_number(9);
/// assert_eq!(text.to_bytes(), b"White wins in 9");
/// ```
#[derive(Clone, Copy)]
pub struct Text<const N: usize>(Buffer<[u8; N]>);

/// The part of [`Text`] that is compiled once for all sizes. `bytes[length]` is the first NUL.
#[derive(Clone, Copy)]
#[repr(C)]
struct Buffer<B: ?Sized> {
    length: usize,
    truncated: bool,
    bytes: B,
}

impl Buffer<[u8]> {
    fn push_byte(&mut self, byte: u8) {
        match self.bytes.get_mut(self.length..) {
            _ if byte == 0 => {}
            Some([last, terminator, ..]) => {
                (*last, *terminator) = (byte, 0);
                self.length += 1;
            }
            _ => self.truncated = true,
        }
    }

    fn push_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push_byte(byte));
    }

    fn push_utf8(&mut self, text: &[u8]) {
        ansi::convert(text, |byte| self.push_byte(byte));
    }

    fn push(&mut self, text: &[u8]) {
        if ansi::is_utf8_literal(text) { self.push_utf8(text) } else { self.push_bytes(text) }
    }

    fn push_number(&mut self, number: u16) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push_byte(b'0' + (number % 10) as u8);
    }

    fn push_u32(&mut self, number: u32) {
        if number >= 10 {
            self.push_u32(number / 10);
        }
        self.push_number((number % 10) as u16);
    }

    /// The free part and the room in it, NUL included, for Windows to write to.
    fn spare(&mut self) -> (LPSTR, i16) {
        let spare = self.bytes.get_mut(self.length..).unwrap_or_default();
        let room = spare.len() as i16;
        (spare.into(), room)
    }

    /// Takes in what Windows wrote to the free part.
    fn adopt(&mut self) {
        if let Some(last) = self.bytes.last_mut() {
            *last = 0;
        }
        while self.bytes.get(self.length).is_some_and(|&byte| byte != 0) {
            self.length += 1;
        }
    }
}

/// Fills `digits` with the low hexadecimal digits of `number`.
#[inline]
pub(crate) fn hex_digits(mut number: u16, digits: &mut [u8]) {
    for digit in digits.iter_mut().rev() {
        let value = number as u8 & 15;
        *digit = value + if value < 10 { b'0' } else { b'A' - 10 };
        number >>= 4;
    }
}

impl<const N: usize> Text<N> {
    /// An empty text.
    pub const fn new() -> Self {
        const { assert!(N > 0 && N <= i16::MAX as usize, "a Text needs room for its NUL, and holds under 32 KB") };
        Self(Buffer { length: 0, truncated: false, bytes: [0; N] })
    }

    /// The string resource `id`. A missing one is empty.
    #[inline(always)]
    pub fn load(id: u16) -> Self {
        crate::resource::announce(sys::RT_STRING, id);
        Self::of_resource(id)
    }

    fn of_resource(id: u16) -> Self {
        let mut text = Self::new();
        text.push_resource(id);
        text
    }

    /// The text that `fill` writes, given a buffer and its size.
    #[inline]
    pub(crate) fn filled<R>(fill: impl FnOnce(LPSTR, i16) -> R) -> Self {
        let mut text = Self::new();
        text.fill(fill);
        text
    }

    #[inline]
    fn fill<R>(&mut self, fill: impl FnOnce(LPSTR, i16) -> R) -> &mut Self {
        self.edit(|buffer| {
            let (spare, room) = buffer.spare();
            fill(spare, room);
            buffer.adopt();
        })
    }

    #[inline]
    fn edit(&mut self, edit: impl FnOnce(&mut Buffer<[u8]>)) -> &mut Self {
        edit(&mut self.0);
        self
    }

    /// Adds a string. A literal is [converted](crate#text) from UTF-8.
    #[inline]
    pub fn push(&mut self, text: &CStr) -> &mut Self {
        self.edit(|buffer| buffer.push(text.to_bytes()))
    }

    /// Adds one character, unless it is NUL.
    #[inline]
    pub fn push_byte(&mut self, byte: u8) -> &mut Self {
        self.edit(|buffer| buffer.push_byte(byte))
    }

    /// Adds ANSI characters as they are, leaving out any NUL.
    #[inline]
    pub fn push_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.edit(|buffer| buffer.push_bytes(bytes))
    }

    /// Adds Unicode text. A character beyond Latin-1 becomes `?`, unless it has one of the program's [glyphs](crate::glyphs).
    #[inline]
    pub fn push_str(&mut self, text: &str) -> &mut Self {
        self.edit(|buffer| buffer.push_utf8(text.as_bytes()))
    }

    /// Adds a number in decimal.
    #[inline]
    pub fn push_number(&mut self, number: u16) -> &mut Self {
        self.edit(|buffer| buffer.push_number(number))
    }

    /// Adds a number in decimal, with a minus sign if it is negative.
    pub fn push_signed(&mut self, number: i16) -> &mut Self {
        if number < 0 {
            self.push_byte(b'-');
        }
        self.push_number(number.unsigned_abs())
    }

    /// Adds a 32-bit number in decimal.
    #[inline]
    pub fn push_u32(&mut self, number: u32) -> &mut Self {
        self.edit(|buffer| buffer.push_u32(number))
    }

    /// Adds a number as four hexadecimal digits.
    pub fn push_hex(&mut self, number: u16) -> &mut Self {
        let mut digits = [0; 4];
        hex_digits(number, &mut digits);
        self.push_bytes(&digits)
    }

    /// Adds as much as fits of the string resource `id`.
    #[inline(always)]
    pub fn push_resource(&mut self, id: u16) -> &mut Self {
        crate::resource::announce(sys::RT_STRING, id);
        self.fill_from_resource(id)
    }

    fn fill_from_resource(&mut self, id: u16) -> &mut Self {
        if language::is_selected() && language::translate_string(id, &mut |byte| _ = self.push_byte(byte)) {
            return self;
        }
        self.push_untranslated(id)
    }

    /// Adds as much as fits of the string resource `id`, whatever the language is.
    pub(crate) fn push_untranslated(&mut self, id: u16) -> &mut Self {
        self.fill(|buffer, room| {
            // SAFETY: Windows writes no more than `room` bytes.
            let load = |module| unsafe { sys::LoadString(module, id, buffer, room) };
            // Programs that are built together keep their common strings in their library.
            crate::system::library().map(load).filter(|&length| length > 0).unwrap_or_else(|| load(INSTANCE.get()))
        })
    }

    /// Keeps only the first `length` characters.
    pub fn truncate(&mut self, length: usize) -> &mut Self {
        if length < self.0.length
            && let Some(end) = self.0.bytes.get_mut(length)
        {
            *end = 0;
            self.0.length = length;
        }
        self
    }

    /// Empties the text.
    pub fn clear(&mut self) -> &mut Self {
        self.0.truncated = false;
        self.truncate(0)
    }

    /// The number of characters.
    pub const fn len(&self) -> usize {
        self.0.length
    }

    /// Whether there are no characters.
    pub const fn is_empty(&self) -> bool {
        self.0.length == 0
    }

    /// Whether characters or digits were pushed that did not fit. Windows does not tell when it cuts a text short.
    pub const fn is_truncated(&self) -> bool {
        self.0.truncated
    }
}

impl<const N: usize> Deref for Text<N> {
    type Target = CStr;

    #[inline]
    fn deref(&self) -> &CStr {
        // SAFETY: `bytes[length]` is always the first NUL.
        unsafe { CStr::from_bytes_with_nul_unchecked(self.0.bytes.get_unchecked(..self.0.length + 1)) }
    }
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> From<&CStr> for Text<N> {
    fn from(text: &CStr) -> Self {
        *Self::new().push(text)
    }
}

impl<const N: usize> PartialEq for Text<N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<const N: usize> Eq for Text<N> {}

impl<const N: usize> fmt::Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.push_str(text).is_truncated() { Err(fmt::Error) } else { Ok(()) }
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use core::fmt::Write;

    use super::*;

    #[test]
    fn numbers_at_their_limits() {
        let mut text = Text::<40>::new();
        text.push_number(0).push_signed(i16::MIN).push_byte(b' ').push_u32(u32::MAX).push_byte(b' ').push_hex(0x09AF);
        assert_eq!(&*text, c"0-32768 4294967295 09AF");
    }

    #[test]
    fn what_does_not_fit_is_cut_and_reported() {
        let mut text = Text::<4>::from(c"abc");
        assert!(!text.is_truncated());
        assert!(write!(text, "d").is_err());
        assert_eq!((&*text, text.is_truncated()), (c"abc", true));
        assert!(!text.clear().push(c"x").is_truncated());
        assert_eq!(&**Text::<1>::new().push(c"a"), c"");
    }

    #[test]
    fn a_nul_never_gets_inside() {
        assert_eq!(&**Text::<8>::new().push_bytes(b"a\0b").push_str("\0c"), c"abc");
    }

    #[test]
    fn every_character_becomes_one_byte() {
        for character in '\u{1}'..=char::MAX {
            let mut text = Text::<8>::new();
            text.push_str(character.encode_utf8(&mut [0; 4]));
            assert_eq!(text.to_bytes(), [u8::try_from(character).unwrap_or(b'?')]);
        }
    }

    #[test]
    fn a_literal_is_converted_unless_it_is_ansi() {
        assert_eq!(&**Text::<16>::from(c"café → ").push(c"caf\xE9"), c"caf\xE9 ? caf\xE9");
        assert_eq!(Text::<4>::new().push_bytes(b"\xC3\xA9").to_bytes(), b"\xC3\xA9");
    }

    #[test]
    fn a_shortened_text_hides_its_old_tail() {
        let mut text = Text::<8>::from(c"abcdef");
        assert_eq!(&**text.truncate(9).truncate(2).push_byte(b'x'), c"abx");
        assert_eq!(text, Text::from(c"abx"));
    }

    #[test]
    fn an_unterminated_answer_from_windows_is_closed() {
        let mut text = Text::<4>::new();
        text.0.bytes = *b"abcd";
        assert_eq!(&**text.edit(Buffer::adopt), c"abc");
    }
}
