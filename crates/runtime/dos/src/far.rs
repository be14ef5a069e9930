//! Memory outside the program's own data segment.

use core::ffi::CStr;
use core::fmt;
use core::marker::PhantomData;

use crate::cpu;

mod rows;

pub use rows::Rows;

/// A raw far pointer: the segment in the high half, the offset in the low half.
///
/// Like `*mut T`, it promises nothing about what it points to. It is passed to Windows as one 32-bit integer.
#[repr(transparent)]
pub struct Far<T>(u32, PhantomData<*mut T>);

impl<T> Far<T> {
    /// The null pointer.
    pub const NULL: Self = Self::from_bits(0);

    /// The pointer `segment:offset`.
    #[inline]
    pub const fn new(segment: u16, offset: u16) -> Self {
        Self::from_bits((segment as u32) << 16 | offset as u32)
    }

    /// The pointer that was packed in `bits`, such as a message's `lParam`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits, PhantomData)
    }

    /// The far form of one of the program's own pointers. Its provenance is exposed, so the optimiser expects foreign code to use it.
    #[inline(always)]
    pub fn from_near(pointer: *const T) -> Self {
        let address = cpu::Address::of(pointer);
        Self::new(address.segment(), address.offset())
    }

    /// The pointer packed in an integer.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The segment half.
    #[inline]
    pub const fn segment(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The offset half.
    #[inline]
    pub const fn offset(self) -> u16 {
        self.0 as u16
    }

    /// Whether both halves are zero.
    #[inline]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The same address as a pointer to another type.
    #[inline]
    pub const fn cast<U>(self) -> Far<U> {
        Far::from_bits(self.0)
    }

    /// The address `bytes` further on. The offset wraps inside the segment.
    #[inline]
    pub const fn byte_add(self, bytes: u16) -> Self {
        Self::new(self.segment(), self.offset().wrapping_add(bytes))
    }

    /// Copies the value out.
    ///
    /// # Safety
    /// The pointer must lead to a valid `T`.
    #[inline]
    pub unsafe fn read(self) -> T {
        let mut value = core::mem::MaybeUninit::<T>::uninit();
        // SAFETY: the caller vouches for the source, and the copy fills `value`.
        unsafe {
            copy(self.cast(), Far::from(&mut value).cast(), size_of::<T>());
            value.assume_init()
        }
    }

    /// Copies `value` in.
    ///
    /// # Safety
    /// The pointer must lead to writable room for a `T`.
    #[inline]
    pub unsafe fn write(self, value: T)
    where
        T: Copy,
    {
        // SAFETY: the caller vouches for the destination.
        unsafe { copy(Far::from(&value).cast(), self.cast(), size_of::<T>()) }
    }
}

#[inline]
unsafe fn copy(from: Far<u8>, to: Far<u8>, length: usize) {
    // SAFETY: the caller vouches for both ranges.
    unsafe { cpu::far_copy(to.segment(), to.offset(), from.segment(), from.offset(), length as u16) }
}

impl<T> Clone for Far<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Far<T> {}

impl<T> PartialEq for Far<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Far<T> {}

impl<T> Default for Far<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> fmt::Debug for Far<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04X}:{:04X}", self.segment(), self.offset())
    }
}

impl<T> From<&T> for Far<T> {
    #[inline]
    fn from(value: &T) -> Self {
        Self::from_near(value)
    }
}

impl<T> From<&mut T> for Far<T> {
    #[inline]
    fn from(value: &mut T) -> Self {
        Self::from_near(core::ptr::from_mut(value))
    }
}

impl<T> From<&[T]> for Far<T> {
    #[inline]
    fn from(values: &[T]) -> Self {
        Self::from_near(values.as_ptr())
    }
}

impl<T> From<&mut [T]> for Far<T> {
    #[inline]
    fn from(values: &mut [T]) -> Self {
        Self::from_near(values.as_mut_ptr())
    }
}

impl From<&CStr> for Far<u8> {
    #[inline]
    fn from(text: &CStr) -> Self {
        Self::from_near(text.as_ptr().cast())
    }
}

/// The far counterpart of `&[u8]`. Every access is checked against its length.
#[derive(Clone, Copy, Debug)]
pub struct FarBytes<'a> {
    start: Far<u8>,
    length: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl FarBytes<'_> {
    /// Views `length` bytes at `start`.
    ///
    /// # Safety
    /// They must lie in one segment, and neither move nor change while the view lives.
    #[inline]
    pub const unsafe fn from_raw_parts(start: Far<u8>, length: usize) -> Self {
        Self { start, length, borrow: PhantomData }
    }

    /// The number of bytes.
    #[inline]
    pub const fn len(self) -> usize {
        self.length
    }

    /// Whether there are no bytes.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.length == 0
    }

    /// The address of the first byte.
    #[inline]
    pub const fn as_far(self) -> Far<u8> {
        self.start
    }

    /// The `length` bytes from `index` on, if they are all there.
    #[inline]
    pub fn part(self, index: usize, length: usize) -> Option<Self> {
        let fits = length <= self.length.checked_sub(index)?;
        fits.then(|| Self { start: self.start.byte_add(index as u16), length, ..self })
    }

    /// The byte at `index`.
    #[inline(always)]
    pub fn get(self, index: usize) -> Option<u8> {
        // There is no closure here or in `get_u16`, because at opt-level `z` one would stay a call for each byte.
        let at = self.start.byte_add(index as u16);
        // SAFETY: the index is in bounds.
        if index < self.length { Some(unsafe { cpu::far_load8(at.segment(), at.offset()) }) } else { None }
    }

    /// The little-endian word that starts at the byte `index`.
    #[inline(always)]
    pub fn get_u16(self, index: usize) -> Option<u16> {
        let at = self.start.byte_add(index as u16);
        let fits = index < self.length.saturating_sub(1);
        // SAFETY: both bytes are in bounds.
        if fits { Some(unsafe { cpu::far_load16(at.segment(), at.offset()) }) } else { None }
    }

    /// Fills `buffer` with the bytes from `index` on, or does nothing if there are too few.
    #[must_use]
    pub fn read(self, index: usize, buffer: &mut [u8]) -> Option<()> {
        let part = self.part(index, buffer.len())?;
        // SAFETY: both ranges have this length, and a `&mut` overlaps nothing.
        unsafe { copy(part.start, buffer.into(), part.length) };
        Some(())
    }

    /// The bytes in order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..self.length).map_while(move |index| self.get(index))
    }
}

impl<'a> From<&'a [u8]> for FarBytes<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self { start: bytes.into(), length: bytes.len(), borrow: PhantomData }
    }
}

/// The far counterpart of `&mut [u8]`.
#[derive(Debug)]
pub struct FarBytesMut<'a>(FarBytes<'a>);

impl FarBytesMut<'_> {
    /// Views `length` bytes at `start`.
    ///
    /// # Safety
    /// They must be writable, lie in one segment, stay in place, and be reached only through the view while it lives.
    #[inline]
    pub const unsafe fn from_raw_parts(start: Far<u8>, length: usize) -> Self {
        Self(FarBytes { start, length, borrow: PhantomData })
    }

    /// The same bytes, for reading.
    #[inline]
    pub const fn as_bytes(&self) -> FarBytes<'_> {
        self.0
    }

    /// The `length` bytes from `index` on, if they are all there.
    #[inline]
    pub fn part(&mut self, index: usize, length: usize) -> Option<FarBytesMut<'_>> {
        self.0.part(index, length).map(FarBytesMut)
    }

    /// Stores `value` at `index`, or does nothing if that is out of bounds.
    #[inline]
    #[must_use]
    pub fn set(&mut self, index: usize, value: u8) -> Option<()> {
        let at = self.0.start.byte_add(index as u16);
        // SAFETY: the index is in bounds.
        (index < self.0.length).then(|| unsafe { cpu::far_store8(at.segment(), at.offset(), value) })
    }

    /// Stores `bytes` from `index` on, or does nothing if they do not fit.
    #[must_use]
    pub fn write(&mut self, index: usize, bytes: &[u8]) -> Option<()> {
        let (to, from) = (self.0.part(index, bytes.len())?.start, Far::<u8>::from(bytes));
        // SAFETY: both ranges have this length, and the view overlaps nothing.
        unsafe { cpu::far_copy_words(to.offset(), from.offset(), to.segment(), from.segment(), bytes.len() as u16) };
        Some(())
    }
}

impl<'a> From<&'a mut [u8]> for FarBytesMut<'a> {
    fn from(bytes: &'a mut [u8]) -> Self {
        Self(FarBytes { length: bytes.len(), start: bytes.into(), borrow: PhantomData })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_wraps_without_touching_the_segment() {
        assert_eq!(Far::<u8>::new(0x1234, 0xFFFE).byte_add(3).to_bits(), 0x1234_0001);
    }

    #[test]
    fn a_part_must_lie_inside_the_view() {
        // SAFETY: nothing is read.
        let bytes = unsafe { FarBytes::from_raw_parts(Far::new(7, 16), 10) };
        let part = |index, length| bytes.part(index, length).map(|part| (part.as_far().offset(), part.len()));
        assert_eq!(part(4, 6), Some((20, 6)));
        assert_eq!(part(10, 0), Some((26, 0)));
        assert_eq!([part(4, 7), part(11, 0), part(1, usize::MAX), part(usize::MAX, 2)], [None; 4]);
    }
}
