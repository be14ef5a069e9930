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

    /// Calls DOS. Any other interrupt is declared the same way, with its number in hexadecimal.
    #[link_name = "i8086.interrupt.21"]
    pub fn interrupt_21(registers: &mut Registers);
}

/// The major version of DOS.
pub(crate) fn dos_version() -> u8 {
    let mut registers = Registers { ax: 0x3000, ..Registers::default() };
    // SAFETY: the function takes no pointer.
    unsafe { interrupt_21(&mut registers) };
    registers.ax as u8
}
