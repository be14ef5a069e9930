//! The drives, and the current drive and folders.

use core::ffi::CStr;

use super::{Error, NONE, Result, cause, interrupt, with_path};
use crate::cpu::{self, Address, Registers};
use crate::critical_error;

/// The letter of the current drive, in upper case.
pub fn current_drive() -> u8 {
    // SAFETY: the function takes no pointer.
    b'A' + unsafe { interrupt(0x1900, NONE) }.ax as u8
}

/// Changes the current drive. DOS ignores the letter of a drive that it does not have.
pub fn set_current_drive(letter: u8) {
    // SAFETY: the function takes no pointer.
    unsafe { interrupt(0x0E00, Address::number((letter & 0x1F).wrapping_sub(1).into())) };
}

/// The current folder of a drive, without the drive and the first backslash.
pub fn current_folder(letter: u8, buffer: &mut [u8; 64]) -> Result<&[u8]> {
    let address = Address::of(buffer.as_mut_ptr());
    let mut registers =
        Registers { ax: 0x4700, dx: (letter & 0x1F).into(), si: address.offset(), ..Registers::default() };
    // SAFETY: DOS writes at most 64 bytes at DS:SI.
    match unsafe { critical_error::call_dos(&mut registers, address) } {
        Some(code) => Err(Error::from_code(code)),
        None if registers.carry() => Err(cause(registers.ax as u8)),
        None => Ok(buffer.split(|&byte| byte == 0).next().unwrap_or_default()),
    }
}

/// Changes the current folder of the drive that `path` names.
pub fn set_current_folder(path: &CStr) -> Result<()> {
    with_path(0x3B00, 0, path).map(drop)
}

/// The letters of the drives that DOS has. Before DOS 5, finding them reads no disk.
pub fn drives() -> impl Iterator<Item = u8> {
    let (current, mut folder) = (current_drive(), [b'\\'; 65]);
    // Wine, which calls itself DOS 5 or later, goes to the root of a drive that it comes back to.
    let [_, name @ ..] = &mut folder;
    let is_kept = cpu::dos_version() >= 5 && current_folder(current, name).is_ok();
    let mut found = 0u32;
    for letter in b'A'..b'Z' + 1 {
        set_current_drive(letter);
        found |= u32::from(current_drive() == letter) << (letter - b'A');
    }
    set_current_drive(current);
    if is_kept && let Ok(folder) = CStr::from_bytes_until_nul(&folder) {
        _ = set_current_folder(folder);
    }
    (b'A'..b'Z' + 1).filter(move |letter| found >> (letter - b'A') & 1 != 0)
}
