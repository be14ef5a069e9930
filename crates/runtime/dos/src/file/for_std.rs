//! The further calls that `std` is built on. They are not part of this crate's interface, and may change.

use core::ffi::CStr;

use super::{DateTime, Entry, Error, File, NONE, Result, call, interrupt, with_path};
pub use super::{current_drive, current_folder, set_current_drive, set_current_folder};
use crate::cpu::{self, Address, Registers};

const HIDDEN_AND_SYSTEM: u8 = 0x06;
const ARCHIVE: u8 = 0x20;

impl Error {
    /// A DOS error code that has this meaning.
    pub fn code(self) -> u8 {
        match self {
            Self::NotFound => 2,
            Self::PathNotFound => 3,
            Self::TooManyOpenFiles => 4,
            Self::AccessDenied => 5,
            Self::WriteProtected => 19,
            Self::NotReady => 21,
            Self::DriveFault => 31,
            Self::InUse => 32,
            Self::UnexpectedEnd => 38,
            Self::DiskFull => 39,
            Self::AlreadyExists => 80,
            Self::Other(code) => code,
        }
    }
}

impl File {
    /// Writes as many of `bytes` as fit, and fails if that is none. There must be some.
    pub fn write_some(&mut self, bytes: &[u8]) -> Result<usize> {
        self.write(bytes).and_then(|count| if count > 0 { Ok(count) } else { Err(Error::DiskFull) })
    }

    /// When it was last written, to two seconds.
    pub fn modified(&self) -> Result<DateTime> {
        // SAFETY: no pointer is passed.
        unsafe { call(0x5700, self.0, 0, NONE, NONE) }.map(|found| DateTime::from_directory(found.dx, found.cx))
    }

    /// Sets the time that the file will have when it is closed.
    pub fn set_modified(&mut self, to: DateTime) -> Result<()> {
        let date = (to.year - 1980) << 9 | u16::from(to.month) << 5 | u16::from(to.day);
        let time = u16::from(to.hour) << 11 | u16::from(to.minute) << 5 | u16::from(to.second / 2);
        // SAFETY: no pointer is passed.
        unsafe { call(0x5701, self.0, time, Address::number(date), NONE) }.map(drop)
    }
}

impl Entry {
    /// The first file or folder that matches `pattern`, even if it is hidden.
    pub fn first(pattern: &CStr) -> Result<Option<Self>> {
        Self { search_state: [0; 21], attributes: 0, time: 0, date: 0, size: 0, name: [0; 13] }.search(0x4E00, pattern)
    }

    /// The next that matches the same pattern.
    pub fn following(self) -> Result<Option<Self>> {
        self.search(0x4F00, c"")
    }

    fn search(mut self, function: u16, pattern: &CStr) -> Result<Option<Self>> {
        // SAFETY: an `Entry` is the 43 bytes that a search fills, and every search sets this address first.
        unsafe { interrupt(0x1A00, Address::of(&raw mut self)) };
        match with_path(function, (Self::FOLDER | HIDDEN_AND_SYSTEM).into(), pattern) {
            Ok(_) => Ok(Some(self)),
            Err(Error::NotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// Sets or clears the read-only attribute.
pub fn set_read_only(path: &CStr, is_read_only: bool) -> Result<()> {
    // SAFETY: the path ends in NUL, and DOS only reads it.
    let attributes = unsafe { call(0x4300, 0, 0, Address::of(path), NONE) }?.cx as u8;
    let wanted = attributes & (HIDDEN_AND_SYSTEM | ARCHIVE) | if is_read_only { Entry::READ_ONLY } else { 0 };
    with_path(0x4301, wanted.into(), path).map(drop)
}

/// Whether a handle leads to a device, such as the screen, and not to a file.
pub fn is_device(handle: u16) -> bool {
    const DEVICE: u16 = 0x80;
    let mut registers = Registers { ax: 0x4400, bx: handle, ..Registers::default() };
    // SAFETY: the function takes no pointer.
    unsafe { cpu::interrupt_21(&mut registers) };
    !registers.carry() && registers.dx & DEVICE != 0
}

/// Reads from one of the handles that a program starts with.
pub fn read_standard(handle: u16, buffer: &mut [u8]) -> Result<usize> {
    // SAFETY: DOS writes at most that many bytes.
    unsafe { transfer(0x3F00, handle, Address::of(buffer.as_mut_ptr()), buffer.len()) }
}

/// Writes to one of them.
pub fn write_standard(handle: u16, bytes: &[u8]) -> Result<usize> {
    // SAFETY: DOS only reads the bytes.
    unsafe { transfer(0x4000, handle, Address::of(bytes), bytes.len()) }
}

/// From now on, standard output goes where standard error does.
pub fn send_output_to_error() {
    // SAFETY: the function takes two handles.
    unsafe { cpu::interrupt_21(&mut Registers { ax: 0x4600, bx: 2, cx: 1, ..Registers::default() }) };
}

/// A fault here is left to DOS's "Abort, Retry?". The user chose the file or the printer, and can put it right.
///
/// # Safety
/// The function must be allowed to use `length` bytes at `address`.
unsafe fn transfer(function: u16, handle: u16, address: Address, length: usize) -> Result<usize> {
    let mut registers =
        Registers { ax: function, bx: handle, cx: length as u16, dx: address.offset(), ..Registers::default() };
    // SAFETY: passed on to the caller.
    unsafe { cpu::interrupt_21_at(&mut registers, address) };
    if registers.carry() { Err(Error::Other(registers.ax as u8)) } else { Ok(registers.ax.into()) }
}

/// The major version of DOS.
pub fn dos_version() -> u8 {
    cpu::dos_version()
}

/// The code of DOS's last error. DOS 2 does not keep it.
pub fn last_error() -> Option<u8> {
    // SAFETY: the function takes no pointer.
    (dos_version() >= 3).then(|| unsafe { interrupt(0x5900, NONE) }.ax as u8)
}

/// The segment of the program's PSP, by which DOS knows it.
pub fn process_segment() -> u16 {
    // SAFETY: the function takes no pointer.
    unsafe { interrupt(0x5100, NONE) }.bx
}

/// The bytes of the environment: each `NAME=value` with a NUL, then one more NUL, and then whatever follows.
pub fn environment() -> impl Iterator<Item = u8> {
    const SEGMENT_IN_PSP: u16 = 0x2C;
    const LARGEST: u16 = 0x8000;
    // SAFETY: the offset lies in the PSP.
    let segment = unsafe { cpu::far_load16(process_segment(), SEGMENT_IN_PSP) };
    // SAFETY: reading changes nothing, and the callers stop at the end of the block.
    (0..if segment == 0 { 0 } else { LARGEST }).map(move |offset| unsafe { cpu::far_load8(segment, offset) })
}
