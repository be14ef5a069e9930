//! What the 8086 can do and Rust cannot say. The code generator knows these functions by their symbol names.

use core::ops::{Deref, DerefMut};

use crate::interrupt::refuse_in_handler;

/// The registers that a software interrupt receives and returns. [`with_ds`](Self::with_ds) and
/// [`with_bp`](Self::with_bp) add the other two.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Registers {
    /// Usually the function in its high byte, and then the result or error code.
    pub ax: u16,
    /// Often a handle.
    pub bx: u16,
    /// Often a count.
    pub cx: u16,
    /// Often an address in the program's data.
    pub dx: u16,
    /// Often the address of a source.
    pub si: u16,
    /// Often the address of a destination, in `es`.
    pub di: u16,
    /// Returned only: the interrupt receives the flags as they stand.
    pub flags: u16,
    /// Often the segment of a buffer.
    pub es: u16,
}

impl Registers {
    /// Whether the interrupt set the carry flag, which is how DOS reports failure.
    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
    }

    /// Whether it set the zero flag.
    #[inline]
    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }

    /// These registers, and DS in place of the program's own.
    #[inline]
    pub const fn with_ds(self, ds: u16) -> AllRegisters {
        AllRegisters { registers: self, ds, bp: 0 }
    }

    /// These registers, and BP. DS is the program's own.
    #[inline]
    pub fn with_bp(self, bp: u16) -> AllRegisters {
        self.with_ds(data_segment()).with_bp(bp)
    }
}

/// [`Registers`], whose fields it has too, with DS and BP.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AllRegisters {
    registers: Registers,
    /// Often the segment of the address in `dx` or `si`.
    pub ds: u16,
    /// The BIOS takes and returns some addresses in it.
    pub bp: u16,
}

impl AllRegisters {
    /// The same with another BP.
    #[inline]
    pub const fn with_bp(self, bp: u16) -> Self {
        Self { bp, ..self }
    }
}

impl Deref for AllRegisters {
    type Target = Registers;

    #[inline]
    fn deref(&self) -> &Registers {
        &self.registers
    }
}

impl DerefMut for AllRegisters {
    #[inline]
    fn deref_mut(&mut self) -> &mut Registers {
        &mut self.registers
    }
}

/// Calls the software interrupt with this number, which is written in hexadecimal. It takes a `&mut` to
/// [`Registers`](crate::cpu::Registers) or to [`AllRegisters`](crate::cpu::AllRegisters), and needs an `unsafe` block.
///
/// ```ignore
/// let mut registers = Registers { ax: 0x1130, bx: 0x0300, ..Registers::default() }.with_bp(0);
/// unsafe { dos::interrupt!(0x10, &mut registers) };
/// let font = Far::<u8>::new(registers.es, registers.bp);
/// ```
#[macro_export]
macro_rules! interrupt {
    ($number:literal, $registers:expr $(,)?) => {{
        const _: u8 = {
            let is_hexadecimal = ::core::matches!(::core::stringify!($number).as_bytes(), [b'0', b'x', _, _]);
            ::core::assert!(is_hexadecimal, "write the interrupt's number with two hexadecimal digits, as in 0x08");
            $number
        };
        unsafe extern "C" {
            #[link_name = ::core::concat!("i8086.interrupt.", ::core::stringify!($number))]
            fn __with_some(registers: &mut $crate::cpu::Registers);
            #[link_name = ::core::concat!("i8086.interrupt.", ::core::stringify!($number), ".all")]
            fn __with_all(registers: &mut $crate::cpu::AllRegisters);
        }
        match $crate::cpu::Given::from($registers) {
            $crate::cpu::Given::Some(registers) => __with_some(registers),
            $crate::cpu::Given::All(registers) => __with_all(registers),
        }
    }};
}

/// What [`interrupt!`](crate::interrupt!) was given.
#[doc(hidden)]
pub enum Given<'a> {
    Some(&'a mut Registers),
    All(&'a mut AllRegisters),
}

impl<'a> From<&'a mut Registers> for Given<'a> {
    #[inline(always)]
    fn from(registers: &'a mut Registers) -> Self {
        Self::Some(registers)
    }
}

impl<'a> From<&'a mut AllRegisters> for Given<'a> {
    #[inline(always)]
    fn from(registers: &'a mut AllRegisters) -> Self {
        Self::All(registers)
    }
}

unsafe extern "C" {
    /// The segment of all statics and of the stack.
    #[link_name = "i8086.data_segment"]
    pub safe fn data_segment() -> u16;

    /// Reads the byte at `segment:offset`.
    #[link_name = "i8086.far_load8"]
    pub fn far_load8(segment: u16, offset: u16) -> u8;

    /// Reads the word at `segment:offset`.
    #[link_name = "i8086.far_load16"]
    pub fn far_load16(segment: u16, offset: u16) -> u16;

    /// Writes the byte at `segment:offset`.
    #[link_name = "i8086.far_store8"]
    pub fn far_store8(segment: u16, offset: u16, value: u8);

    /// Writes the word at `segment:offset`.
    #[link_name = "i8086.far_store16"]
    pub fn far_store16(segment: u16, offset: u16, value: u16);

    /// Copies `length` bytes upwards. Offsets wrap inside their segments.
    #[link_name = "i8086.far_copy"]
    pub fn far_copy(to_segment: u16, to_offset: u16, from_segment: u16, from_offset: u16, length: u16);

    /// The same, two bytes at a time, which is quicker for all but a few.
    #[link_name = "i8086.copy_far_up"]
    pub(crate) fn far_copy_words(to_offset: u16, from_offset: u16, to_segment: u16, from_segment: u16, length: u16);

    /// Stores `value` in `length` bytes.
    #[link_name = "i8086.fill_far"]
    pub(crate) fn far_fill(offset: u16, value: u8, segment: u16, length: u16);

    /// Copies rows, two bytes at a time. A gap leads from the end of a row to the start of the next. `shape` has the bytes of a
    /// row in its low half, and in its high half the number of rows, which is not 0.
    #[link_name = "i8086.copy_rows"]
    pub(crate) fn copy_rows(to: u16, from: u16, segment: u16, to_gap: u16, from_gap: u16, shape: u16);

    /// Fills such rows with `first` and `second` by turns.
    #[link_name = "i8086.fill_rows"]
    pub(crate) fn fill_rows(to: u16, first: u8, second: u8, segment: u16, gap: u16, shape: u16);

    /// Keeps the bits `keep` of one or more bytes that lie `step` apart, and then inverts those in the halves of `pair`
    /// by turns.
    #[link_name = "i8086.mask_column"]
    pub(crate) fn mask_column(to: u16, keep: u8, pair: u16, segment: u16, step: u16, count: u16);

    #[link_name = "i8086.interrupt.21"]
    fn interrupt_21_with_own_ds(registers: &mut Registers);

    #[link_name = "i8086.interrupt.21.ds"]
    fn interrupt_21_with_ds(registers: &mut Registers, ds: u16);
}

/// Calls DOS. [`interrupt!`](crate::interrupt!) calls any interrupt.
///
/// # Safety
/// The function in `registers` must touch only memory that it may.
#[inline(always)]
pub unsafe extern "C" fn interrupt_21(registers: &mut Registers) {
    refuse_in_handler();
    // SAFETY: passed on to the caller.
    unsafe { interrupt_21_with_own_ds(registers) }
}

/// Whether this is the large memory model, in which a pointer has a segment as well as an offset.
#[doc(hidden)]
pub const HAS_FAR_POINTERS: bool = usize::BITS == 32;

/// An address for DOS to take in a segment register and another register.
#[derive(Clone, Copy)]
pub(crate) struct Address(usize);

impl Address {
    #[inline(always)]
    pub(crate) fn of<T: ?Sized>(pointer: *const T) -> Self {
        Self(pointer.expose_provenance())
    }

    /// For a function that takes a plain number in that register.
    #[inline(always)]
    pub(crate) const fn number(number: u16) -> Self {
        Self(number as usize)
    }

    #[inline(always)]
    pub(crate) fn offset(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub(crate) fn segment(self) -> u16 {
        if HAS_FAR_POINTERS { (self.0 as u32 >> 16) as u16 } else { data_segment() }
    }
}

/// Calls DOS, with the segment of `address` in DS.
///
/// # Safety
/// As for [`interrupt_21`].
#[inline(always)]
pub(crate) unsafe fn interrupt_21_at(registers: &mut Registers, address: Address) {
    refuse_in_handler();
    // SAFETY: passed on to the caller.
    unsafe {
        if HAS_FAR_POINTERS {
            interrupt_21_with_ds(registers, address.segment())
        } else {
            interrupt_21_with_own_ds(registers)
        }
    }
}

/// The major version of DOS.
pub(crate) fn dos_version() -> u8 {
    let mut registers = Registers { ax: 0x3000, ..Registers::default() };
    // SAFETY: the function takes no pointer.
    unsafe { interrupt_21(&mut registers) };
    registers.ax as u8
}
