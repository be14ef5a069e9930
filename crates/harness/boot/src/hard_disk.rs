//! The 10 MB hard disk of an XT, and the boot sector that starts DOS from it.

use iced_x86::code_asm::*;

use crate::{BOOT_ADDRESS, CODE_OFFSET, SECTOR, assemble, set_up_segments};

/// Its cylinders, of which the last is outside the partition.
pub const CYLINDERS: usize = 306;
/// Its heads.
pub const HEADS: usize = 4;
/// Its sectors in a track.
pub const TRACK: usize = 17;
/// The first sector of the partition.
pub const PARTITION_START: usize = 1;
/// The number of sectors in the partition.
pub const PARTITION_SECTORS: usize = (CYLINDERS - 1) * HEADS * TRACK - PARTITION_START;
/// The BIOS's number for it.
pub(crate) const DRIVE: u32 = 0x80;

// What FORMAT chooses for this size. DOS 2 and 3 assume it, whatever the boot sector says.
/// The sectors in a cluster.
pub const CLUSTER: usize = 8;
/// The sectors in each of the two FATs.
pub const FAT: usize = 8;
/// The entries in the root folder.
pub const ROOT_ENTRIES: usize = 512;
/// The media byte.
pub const MEDIA: u8 = 0xF8;
const ROOT: usize = PARTITION_START + 1 + 2 * FAT;
const DATA: usize = ROOT + ROOT_ENTRIES * 32 / SECTOR;

/// How much of IBMBIO.COM is loaded. More would reach the stack.
pub const BIOS_SIZE: usize = 28 * 1024;

/// Sets CX and DX to what interrupt 13h calls sector number `sector`.
pub(crate) fn address(a: &mut CodeAssembler, sector: usize) -> crate::Emitted {
    let (cylinder, head) = (sector / TRACK / HEADS, sector / TRACK % HEADS);
    a.mov(cx, ((cylinder & 0xFF) << 8 | (cylinder >> 8) << 6 | (sector % TRACK + 1)) as u32)?;
    a.mov(dx, (head << 8) as u32 | DRIVE)
}

/// Reads sectors of one track to `offset` in ES.
pub(crate) fn read(a: &mut CodeAssembler, first: usize, count: usize, offset: u32) -> crate::Emitted {
    address(a, first)?;
    a.mov(bx, offset)?;
    a.mov(ax, 0x0200 | count as u32)?;
    a.int(0x13)
}

/// What follows [`CODE_OFFSET`] in the partition's boot sector. DOS's two system files must be the first in the root
/// folder, each in one piece.
///
/// DOS's own boot sector differs with each version and maker, and a folder of files has none. But they all leave
/// IBMBIO.COM at 70h:0 and the first sector of the root folder at 0:500h, and pass much the same registers.
pub fn dos_loader(is_dos_2: bool) -> Vec<u8> {
    const FOLDER_ADDRESS: u32 = 0x500;
    const FLOPPY_DRIVES: u32 = 2;
    const BIOS_SEGMENT: u16 = 0x70;
    assemble(BOOT_ADDRESS + CODE_OFFSET as u32, |a| {
        set_up_segments(a)?;
        read(a, ROOT, 1, FOLDER_ADDRESS)?;
        let sectors: Vec<_> = (DATA..DATA + BIOS_SIZE / SECTOR).collect();
        for track in sectors.chunk_by(|first, second| first / TRACK == second / TRACK) {
            read(a, track[0], track.len(), u32::from(BIOS_SEGMENT) * 16 + ((track[0] - DATA) * SECTOR) as u32)?;
        }
        // PC DOS 2 wants the number of floppy drives in CL, and in AX the drive that follows them. DOS 3 wants the
        // media byte in CH and the BIOS's drive in DL, and 3.31 takes AX for the high word of BX.
        a.mov(cx, u32::from(MEDIA) << 8 | FLOPPY_DRIVES)?;
        a.mov(dx, DRIVE)?;
        a.mov(ax, if is_dos_2 { FLOPPY_DRIVES } else { 0 })?;
        a.mov(bx, DATA as u32)?;
        a.jmp_far(BIOS_SEGMENT, 0)
    })
}
