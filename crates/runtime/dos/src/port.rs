//! The processor's ports, through which it talks to devices.
//!
//! All of it is `unsafe`, because a device may write to memory or raise an interrupt that nothing handles. Even reading a
//! port can change the device's state.

unsafe extern "C" {
    /// Reads a byte.
    #[link_name = "i8086.port_in8"]
    pub fn read8(port: u16) -> u8;

    /// Reads a word, whose high byte comes from the next port.
    #[link_name = "i8086.port_in16"]
    pub fn read16(port: u16) -> u16;

    #[link_name = "i8086.port_out8"]
    fn out8(value: u8, port: u16);

    #[link_name = "i8086.port_out16"]
    fn out16(value: u16, port: u16);
}

/// Writes a byte.
///
/// # Safety
/// What the device then does must not break the program.
#[inline(always)]
pub unsafe fn write8(port: u16, value: u8) {
    // SAFETY: passed on to the caller.
    unsafe { out8(value, port) }
}

/// Writes a word, whose high byte goes to the next port.
///
/// # Safety
/// As for [`write8`].
#[inline(always)]
pub unsafe fn write16(port: u16, value: u16) {
    // SAFETY: passed on to the caller.
    unsafe { out16(value, port) }
}
