//! Assembles what a PC runs before Windows: boot sectors and small DOS programs.

pub mod drive;
pub mod hard_disk;
pub mod monitor;
pub mod notice;
pub mod programs;
pub mod rom;
pub mod runner;

use iced_x86::code_asm::*;

/// The size of a sector in bytes.
pub const SECTOR: usize = 512;
/// Where the code of a volume's boot sector begins, after the parameters of its format.
pub const CODE_OFFSET: usize = 0x3E;
/// Where the BIOS puts a boot sector, in segment 0.
const BOOT_ADDRESS: u32 = 0x7C00;
/// The vector of DOSBox's mouse driver, which DOS 3 overwrites as it starts.
const MOUSE_VECTOR: u32 = 0x33 * 4;
/// Where a copy waits meanwhile: in the part of its data that the BIOS leaves to programs.
const MOUSE_VECTOR_COPY: u32 = 0x4F0;

type Emitted = Result<(), IcedError>;

/// The code that `write` emits, as it runs at the offset `origin`.
fn assemble(origin: u32, write: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Vec<u8> {
    let assembled = CodeAssembler::new(16).and_then(|mut a| write(&mut a).and_then(|()| a.assemble(origin.into())));
    assembled.expect("the fixed source assembles")
}

/// Points DS, ES and SS at segment 0, with the stack below the boot sector.
fn set_up_segments(a: &mut CodeAssembler) -> Emitted {
    a.cli()?;
    a.xor(ax, ax)?;
    a.mov(ss, ax)?;
    a.mov(sp, BOOT_ADDRESS)?;
    a.sti()?;
    a.mov(ds, ax)?;
    a.mov(es, ax)?;
    a.cld()
}

/// Copies a vector within segment 0, at which DS and ES must point.
fn copy_vector(a: &mut CodeAssembler, from: u32, to: u32) -> Emitted {
    a.mov(si, from)?;
    a.mov(di, to)?;
    a.movsw()?;
    a.movsw()
}

/// Calls the interrupt handler whose address is at `vector` in the code segment.
fn call_handler(a: &mut CodeAssembler, vector: u32) -> Emitted {
    a.pushf()?;
    a.call(dword_ptr(vector).cs())
}

/// Emits `body` so that it changes no register but the flags. It may use AX, BX, CX, DX and ES, which starts as CS.
fn keeping_registers(a: &mut CodeAssembler, body: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Emitted {
    [ax, bx, cx, dx].into_iter().try_for_each(|register| a.push(register))?;
    a.push(es)?;
    a.push(cs)?;
    a.pop(es)?;
    body(a)?;
    a.pop(es)?;
    [dx, cx, bx, ax].into_iter().try_for_each(|register| a.pop(register))
}
