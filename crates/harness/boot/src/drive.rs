//! A master boot record that stays resident below DOS, and makes DOSBox's drive A fail as a real one does.
//!
//! DOSBox cannot eject or protect a floppy while it runs. So before each use of the drive, this handler of interrupt
//! 13h reads a sector of the hard disk in which the host has set switches, and answers with the BIOS's error if need be.
//!
//! DOSBox reaches an image through C's buffered files, which hold back the last write and remember the last read.
//! Reading a distant sector ends both, so the handler does that after every call.
//!
//! A program in the guest can set the switches too, keep a journal beside them, and have the power fail at a write.

use std::ops::Range;

use iced_x86::code_asm::*;

use crate::hard_disk::{self, CYLINDERS, HEADS, PARTITION_SECTORS, PARTITION_START, TRACK};
use crate::{BOOT_ADDRESS, Emitted, MOUSE_VECTOR, MOUSE_VECTOR_COPY, SECTOR};
use crate::{assemble, call_handler, copy_vector, keeping_registers, set_up_segments};

/// The sector of the hard disk whose first byte holds the switches.
pub const SWITCHES_SECTOR: usize = (CYLINDERS - 1) * HEADS * TRACK;
/// A switch: there is a floppy in drive A.
pub const INSERTED: u8 = 1;
/// A switch: it is write-protected.
pub const PROTECTED: u8 = 2;

/// The sector of the hard disk to which the handler copies itself before each use of drive A.
pub const STATUS_SECTOR: usize = SWITCHES_SECTOR + TRACK / 2 + 1;
/// The offset in it of a word that counts those uses.
pub const USES: usize = 4;
/// The offset in it of a byte that is set when the power has failed.
pub const POWER_FAILED: usize = 3;
/// The rest of the hard disk, for a journal of text that ends at the first NUL.
pub const JOURNAL_SECTORS: Range<usize> = SWITCHES_SECTOR + TRACK..SWITCHES_SECTOR + HEADS * TRACK;

/// A word that counts writes down, unless it is zero. The one that reaches zero is not done, and the machine stops.
const WRITES_LEFT: u32 = 6;
const BIOS_HANDLER: u32 = 8;
const HANDLER: u32 = 0x70;
/// The second half of the resident kilobyte.
const BUFFER: u32 = SECTOR as u32;
const PARTITION_TABLE: usize = 0x1BE;

// Functions and errors of interrupt 13h.
const READ: u32 = 2;
const WRITE: u32 = 3;
const FORMAT: u32 = 5;
const WRITE_PROTECTED: u32 = 0x03;
const NOT_READY: u32 = 0x80;

/// The first sector of the hard disk.
pub fn master_boot_record() -> Vec<u8> {
    const INSTALL: u32 = 12;
    const ACTIVE: u8 = 0x80;
    const FAT12: u8 = 1;
    let last = CYLINDERS - 2;
    let (from, to) = ([0, PARTITION_START + 1, 0], [HEADS - 1, (last >> 8) << 6 | TRACK, last & 0xFF]);
    let mut partition = [&[ACTIVE][..], &from.map(|it| it as u8), &[FAT12], &to.map(|it| it as u8)].concat();
    partition.extend([PARTITION_START as u32, PARTITION_SECTORS as u32].map(u32::to_le_bytes).as_flattened());

    let mut sector = assemble(0, |a| a.jmp(u64::from(INSTALL)));
    for (offset, part) in [
        (INSTALL as usize, assemble(INSTALL, install)),
        (HANDLER as usize, assemble(HANDLER, handler)),
        (PARTITION_TABLE, partition),
        (SECTOR - 2, vec![0x55, 0xAA]),
    ] {
        assert!(sector.len() <= offset, "the parts of the sector overlap");
        sector.resize(offset, 0);
        sector.extend(part);
    }
    sector
}

/// Moves to the last kilobyte of memory, takes over interrupt 13h, and starts the partition.
fn install(a: &mut CodeAssembler) -> Emitted {
    const EQUIPMENT: u32 = 0x410;
    const TWO_FLOPPY_DRIVES: u32 = 0x41;
    const KILOBYTES: u32 = 0x413;
    const VECTOR: u32 = 0x13 * 4;
    set_up_segments(a)?;
    copy_vector(a, MOUSE_VECTOR, MOUSE_VECTOR_COPY)?;
    // With one drive, DOS would ask on the text screen for "the diskette for drive B".
    a.or(byte_ptr(EQUIPMENT), TWO_FLOPPY_DRIVES)?;
    a.dec(word_ptr(KILOBYTES))?;
    a.mov(ax, word_ptr(KILOBYTES))?;
    a.mov(cl, 6)?;
    a.shl(ax, cl)?;
    a.mov(es, ax)?;
    a.mov(bx, HANDLER)?;
    for (offset, register) in [(0, bx), (2, ax)] {
        a.xchg(word_ptr(VECTOR + offset), register)?;
        a.mov(word_ptr(BOOT_ADDRESS + BIOS_HANDLER + offset), register)?;
    }
    a.mov(si, BOOT_ADDRESS)?;
    a.xor(di, di)?;
    a.mov(cx, SECTOR as u32)?;
    a.rep().movsb()?;

    // The partition's boot sector replaces this code, so the read returns straight into it.
    a.push(ds)?;
    a.pop(es)?;
    hard_disk::address(a, PARTITION_START)?;
    a.mov(bx, BOOT_ADDRESS)?;
    a.mov(ax, READ << 8 | 1)?;
    a.pushf()?;
    a.push(es)?;
    a.push(bx)?;
    a.jmp(dword_ptr(VECTOR))
}

fn transfer(a: &mut CodeAssembler, function: u32, offset: u32) -> Emitted {
    a.mov(bx, offset)?;
    a.mov(ax, function << 8 | 1)?;
    call_handler(a, BIOS_HANDLER)
}

fn handler(a: &mut CodeAssembler) -> Emitted {
    /// Every floppy has it, and keeps no FAT and no root folder there.
    const DISTANT_CYLINDER: u32 = 39;
    let [mut other, mut perform, mut not_ready, mut fail, mut exchange, mut powered, mut off] =
        [(); 7].map(|()| a.create_label());
    a.cmp(ah, READ)?;
    a.jb(other)?;
    a.cmp(ah, FORMAT)?;
    a.ja(other)?;
    a.sti()?;
    a.cmp(dl, hard_disk::DRIVE)?;
    a.jae(perform)?;
    a.test(dl, dl)?;
    a.jnz(not_ready)?;

    a.inc(word_ptr(USES as u32).cs())?;
    a.call(exchange)?;
    a.test(byte_ptr(BUFFER).cs(), u32::from(INSERTED))?;
    a.jz(not_ready)?;
    // The functions that write are the odd ones.
    a.test(ah, 1)?;
    a.jz(perform)?;
    a.test(byte_ptr(BUFFER).cs(), u32::from(PROTECTED))?;
    a.jz(perform)?;
    a.mov(ax, WRITE_PROTECTED << 8)?;
    a.jmp(fail)?;
    a.set_label(&mut not_ready)?;
    a.mov(ax, NOT_READY << 8)?;
    a.set_label(&mut fail)?;
    a.stc()?;
    a.retf_1(2)?;

    a.set_label(&mut other)?;
    a.jmp(dword_ptr(BIOS_HANDLER).cs())?;

    a.set_label(&mut exchange)?;
    keeping_registers(a, |a| {
        hard_disk::address(a, STATUS_SECTOR)?;
        transfer(a, WRITE, 0)?;
        hard_disk::address(a, SWITCHES_SECTOR)?;
        transfer(a, READ, BUFFER)
    })?;
    a.ret()?;

    a.set_label(&mut perform)?;
    a.cmp(ah, WRITE)?;
    a.jne(powered)?;
    a.cmp(word_ptr(WRITES_LEFT).cs(), 0)?;
    a.je(powered)?;
    a.dec(word_ptr(WRITES_LEFT).cs())?;
    a.jnz(powered)?;
    a.inc(byte_ptr(POWER_FAILED as u32).cs())?;
    a.call(exchange)?;
    a.set_label(&mut off)?;
    a.cli()?;
    a.hlt()?;
    a.jmp(off)?;

    a.set_label(&mut powered)?;
    call_handler(a, BIOS_HANDLER)?;
    a.pushf()?;
    keeping_registers(a, |a| {
        // Two, since the call itself may have been for one of them.
        [0, 1].into_iter().try_for_each(|back| {
            a.mov(cx, (DISTANT_CYLINDER - back) << 8 | 1)?;
            a.mov(dh, 0)?;
            transfer(a, READ, BUFFER)
        })
    })?;
    a.popf()?;
    a.retf_1(2)
}
