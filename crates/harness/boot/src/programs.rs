//! Small `.COM` programs for a machine's start-up commands.

use iced_x86::code_asm::*;

use crate::{Emitted, MOUSE_VECTOR, MOUSE_VECTOR_COPY, SECTOR, assemble, call_handler, copy_vector, keeping_registers};

pub(crate) const ORIGIN: u32 = 0x100;
const PARAGRAPHS_IN_KILOBYTE: u32 = 64;

pub(crate) fn call_dos(a: &mut CodeAssembler, in_ax: u32) -> Emitted {
    a.mov(ax, in_ax)?;
    a.int(0x21)
}

/// Ends, keeping as many paragraphs as DX says.
fn stay_resident(a: &mut CodeAssembler) -> Emitted {
    call_dos(a, 0x3100)
}

/// Writes two bytes to standard output: the major and the minor version of DOS.
pub fn version() -> Vec<u8> {
    const STANDARD_OUTPUT: u32 = 1;
    assemble(ORIGIN, |a| {
        call_dos(a, 0x3000)?;
        a.push(ax)?;
        a.mov(dx, sp)?;
        a.mov(cx, 2)?;
        a.mov(bx, STANDARD_OUTPUT)?;
        call_dos(a, 0x4000)?;
        call_dos(a, 0x4C00)
    })
}

/// Brings back DOSBox's mouse driver, whose address the [master boot record](crate::drive) has kept.
pub fn restore_mouse() -> Vec<u8> {
    assemble(ORIGIN, |a| {
        a.xor(ax, ax)?;
        a.mov(ds, ax)?;
        a.mov(es, ax)?;
        copy_vector(a, MOUSE_VECTOR_COPY, MOUSE_VECTOR)?;
        call_dos(a, 0x4C00)
    })
}

/// Sets DOS's date and time from the AT's clock, which DOS 2 does not know and DOSBox's BIOS does not read.
pub fn set_clock() -> Vec<u8> {
    // Each register holds two decimal digits.
    let read = |a: &mut CodeAssembler, register: u32, into: AsmRegister8| {
        a.mov(al, register)?;
        a.out(0x70, al)?;
        a.in_(al, 0x71)?;
        a.aam(16)?;
        a.aad(10)?;
        a.mov(into, al)
    };
    assemble(ORIGIN, |a| {
        a.xor(cx, cx)?;
        [(9, cl), (8, dh), (7, dl)].into_iter().try_for_each(|(register, into)| read(a, register, into))?;
        a.add(cx, 2000)?;
        call_dos(a, 0x2B00)?;
        a.xor(dx, dx)?;
        [(4, ch), (2, cl), (0, dh)].into_iter().try_for_each(|(register, into)| read(a, register, into))?;
        call_dos(a, 0x2D00)?;
        call_dos(a, 0x4C00)
    })
}

/// Takes `kilobytes` of memory for good.
pub fn take_memory(kilobytes: u16) -> Vec<u8> {
    assemble(ORIGIN, |a| {
        a.mov(dx, (u32::from(kilobytes) * PARAGRAPHS_IN_KILOBYTE).min(0xFFFF))?;
        stay_resident(a)
    })
}

/// Takes all memory but `kilobytes` for good, or none if there is no more than that.
pub fn leave_memory(kilobytes: u16) -> Vec<u8> {
    const END_OF_MEMORY: u32 = 2;
    assemble(ORIGIN, |a| {
        let mut too_little = a.create_label();
        a.mov(dx, word_ptr(END_OF_MEMORY))?;
        a.mov(ax, cs)?;
        a.sub(dx, ax)?;
        a.sub(dx, (u32::from(kilobytes) * PARAGRAPHS_IN_KILOBYTE).min(0xFFFF))?;
        a.jbe(too_little)?;
        stay_resident(a)?;
        a.set_label(&mut too_little)?;
        call_dos(a, 0x4C00)
    })
}

/// For DOSBox's own DOS, which holds back the last sector written to a floppy image until it next reads another.
/// Stays resident, and reads one after each call that changes a folder.
pub fn flush_floppy() -> Vec<u8> {
    /// Make and remove a folder; create, close, delete and rename a file.
    const CHANGES: [u32; 6] = [0x39, 0x3A, 0x3C, 0x3E, 0x41, 0x56];
    const DOS_HANDLER: u32 = 0x80;
    const HANDLER: u32 = 0x120;
    const BUFFER: u32 = 0x180;
    let mut code = assemble(ORIGIN, |a| {
        call_dos(a, 0x3521)?;
        a.mov(word_ptr(DOS_HANDLER), bx)?;
        a.mov(word_ptr(DOS_HANDLER + 2), es)?;
        a.mov(dx, HANDLER)?;
        call_dos(a, 0x2521)?;
        a.mov(dx, (BUFFER + SECTOR as u32) / 16)?;
        stay_resident(a)
    });
    code.resize((HANDLER - ORIGIN) as usize, 0);
    code.extend(assemble(HANDLER, |a| {
        let mut change = a.create_label();
        CHANGES.into_iter().try_for_each(|function| a.cmp(ah, function).and_then(|()| a.je(change)))?;
        a.jmp(dword_ptr(DOS_HANDLER).cs())?;
        a.set_label(&mut change)?;
        a.sti()?;
        call_handler(a, DOS_HANDLER)?;
        a.pushf()?;
        keeping_registers(a, |a| {
            // The boot sector of drive A, which DOS never writes.
            a.mov(cx, 1)?;
            a.xor(dx, dx)?;
            a.mov(bx, BUFFER)?;
            a.mov(ax, 0x0201)?;
            a.int(0x13)
        })?;
        a.popf()?;
        a.retf_1(2)
    }));
    assert!(code.len() <= (BUFFER - ORIGIN) as usize, "the code reaches the buffer");
    code
}
