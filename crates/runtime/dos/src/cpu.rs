//! What the 8086 can do and Rust cannot say. The code generator knows these functions by their symbol names.

/// The registers that a software interrupt receives and returns.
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
    /// The interrupt always receives the program's own DS.
    pub es: u16,
}

impl Registers {
    /// Whether the interrupt set the carry flag, which is how DOS reports failure.
    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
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

    /// Calls DOS. Any other interrupt is declared the same way, with its number in hexadecimal.
    #[link_name = "i8086.interrupt.21"]
    pub fn interrupt_21(registers: &mut Registers);

    #[link_name = "i8086.interrupt.21.ds"]
    fn interrupt_21_with_ds(registers: &mut Registers, ds: u16);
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
    // SAFETY: passed on to the caller.
    unsafe {
        if HAS_FAR_POINTERS { interrupt_21_with_ds(registers, address.segment()) } else { interrupt_21(registers) }
    }
}

/// The major version of DOS.
pub(crate) fn dos_version() -> u8 {
    let mut registers = Registers { ax: 0x3000, ..Registers::default() };
    // SAFETY: the function takes no pointer.
    unsafe { interrupt_21(&mut registers) };
    registers.ax as u8
}
