//! The boot sector of a floppy that holds no operating system.

use iced_x86::code_asm::*;

use crate::{BOOT_ADDRESS, CODE_OFFSET, SECTOR, assemble, set_up_segments};

const TEXT_OFFSET: usize = 0x70;
/// The most bytes of text that fit before the sector's signature.
pub const MAX_TEXT: usize = SECTOR - 3 - TEXT_OFFSET;

/// What follows [`CODE_OFFSET`] in a sector that shows `text`, waits for a key, and has the BIOS boot again.
///
/// # Panics
/// If `text` is longer than [`MAX_TEXT`].
pub fn code(text: &str) -> Vec<u8> {
    const TELETYPE: u32 = 0x0E;
    const GREY_ON_FIRST_PAGE: u32 = 0x0007;
    assert!(text.len() <= MAX_TEXT, "the text does not fit in a boot sector");
    let mut code = assemble(BOOT_ADDRESS + CODE_OFFSET as u32, |a| {
        let [mut next, mut wait] = [(); 2].map(|()| a.create_label());
        set_up_segments(a)?;
        a.mov(si, BOOT_ADDRESS + TEXT_OFFSET as u32)?;
        a.set_label(&mut next)?;
        a.lodsb()?;
        a.test(al, al)?;
        a.jz(wait)?;
        a.mov(ah, TELETYPE)?;
        a.mov(bx, GREY_ON_FIRST_PAGE)?;
        a.int(0x10)?;
        a.jmp(next)?;
        a.set_label(&mut wait)?;
        a.xor(ax, ax)?;
        a.int(0x16)?;
        a.int(0x19)
    });
    code.resize(TEXT_OFFSET - CODE_OFFSET, 0);
    [&code, text.as_bytes(), &[0]].concat()
}
