//! A `.COM` program that runs another with all three standard handles on files, and notes how it ended.
//!
//! COMMAND.COM cannot redirect standard error, and takes some characters of a command line for its own.

use iced_x86::code_asm::*;

use crate::programs::{ORIGIN, call_dos};
use crate::{Emitted, assemble, call_handler, keeping_registers};

/// In the root of drive C, for the program's standard input.
pub const INPUT: &str = "INPUT.TXT";
/// There, for its standard output.
pub const OUTPUT: &str = "OUTPUT.TXT";
/// There, for its standard error.
pub const ERRORS: &str = "ERRORS.TXT";
/// There, written last: the exit code and a 0, or else the error with which DOS refused the program and [`REFUSED`].
pub const STATUS: &str = "STATUS";
/// See [`STATUS`].
pub const REFUSED: u8 = 0xFF;
/// In place of [`STATUS`]'s 0 if the program was ended because it asked the BIOS to wait for a key.
pub const WAITED_FOR_KEY: u8 = 0xFE;
/// In the root of drive C, once the program has asked the BIOS [`POLLS`] times whether a key is waiting.
pub const POLLED: &str = "POLLED";
/// More than a program needs to empty the keyboard's buffer.
pub const POLLS: u16 = 100;
/// A PSP has 127 bytes for the arguments, a blank before them and a carriage return after.
pub const LONGEST_ARGUMENTS: usize = 125;

/// These four take the place of our own command line.
const BIOS_HANDLER: u32 = 0x80;
const VERDICT: u32 = 0x84;
const POLLS_LEFT: u32 = 0x86;
const IN_DOS_FLAG: u32 = 0x88;
const ON_KEYBOARD: u32 = 0x220;
const DATA: u32 = 0x2A0;
const STACK_TOP: u32 = 0x500;
const OPEN: u32 = 0x3D00;
const CREATE: u32 = 0x3C00;
const CLOSE: u32 = 0x3E00;

/// Runs the file whose path is `program`.
pub fn program(program: &str, arguments: &str) -> Vec<u8> {
    assert!(arguments.len() <= LONGEST_ARGUMENTS, "the caller checks this");
    let mut data = Vec::new();
    let mut place = |bytes: &[u8]| {
        data.extend(bytes);
        DATA + (data.len() - bytes.len()) as u32
    };
    let [input, output, errors, status, polled] =
        [INPUT, OUTPUT, ERRORS, STATUS, POLLED].map(|name| place(format!("C:\\{name}\0").as_bytes()));
    let program = place(format!("{program}\0").as_bytes());
    let tail = if arguments.is_empty() { String::new() } else { format!(" {arguments}") };
    let tail = place(&[&[tail.len() as u8], tail.as_bytes(), b"\r"].concat());
    // Our own environment, and then far pointers to the tail and to our two FCBs. The code fills in their segments.
    let parameters = place([0, tail as u16, 0, 0x5C, 0, 0x6C, 0].map(u16::to_le_bytes).as_flattened());

    let mut code = assemble(ORIGIN, |a| {
        let open = |a: &mut CodeAssembler, function: u32, name: u32| {
            a.mov(dx, name)?;
            a.xor(cx, cx)?;
            call_dos(a, function)?;
            a.mov(bx, ax)
        };
        // A `.COM` program starts with all the memory.
        a.mov(sp, STACK_TOP)?;
        a.mov(bx, STACK_TOP / 16)?;
        call_dos(a, 0x4A00)?;
        for (handle, function, name) in [(0, OPEN, input), (1, CREATE, output), (2, CREATE, errors)] {
            open(a, function, name)?;
            a.mov(cx, handle)?;
            call_dos(a, 0x4600)?;
            call_dos(a, CLOSE)?;
        }

        call_dos(a, 0x3400)?;
        a.mov(word_ptr(IN_DOS_FLAG), bx)?;
        a.mov(word_ptr(IN_DOS_FLAG + 2), es)?;
        a.mov(word_ptr(POLLS_LEFT), u32::from(POLLS))?;
        call_dos(a, 0x3516)?;
        a.mov(word_ptr(BIOS_HANDLER), bx)?;
        a.mov(word_ptr(BIOS_HANDLER + 2), es)?;
        a.mov(byte_ptr(VERDICT), 0)?;
        a.mov(dx, ON_KEYBOARD)?;
        call_dos(a, 0x2516)?;
        a.push(cs)?;
        a.pop(es)?;

        [4, 8, 12].into_iter().try_for_each(|offset| a.mov(word_ptr(parameters + offset), cs))?;
        a.mov(dx, program)?;
        a.mov(bx, parameters)?;
        call_dos(a, 0x4B00)?;
        // DOS 2 keeps no register, not even the stack's.
        a.mov(bx, cs)?;
        a.mov(ds, bx)?;
        a.mov(ss, bx)?;
        a.mov(sp, STACK_TOP)?;
        let mut ended = a.create_label();
        a.mov(ah, u32::from(REFUSED))?;
        a.jc(ended)?;
        call_dos(a, 0x4D00)?;
        a.mov(ah, byte_ptr(VERDICT))?;
        a.set_label(&mut ended)?;
        a.push(ax)?;
        a.lds(dx, dword_ptr(BIOS_HANDLER))?;
        call_dos(a, 0x2516)?;
        a.push(cs)?;
        a.pop(ds)?;

        for handle in [1, 2] {
            a.mov(bx, handle)?;
            call_dos(a, CLOSE)?;
        }
        open(a, CREATE, status)?;
        a.mov(dx, sp)?;
        a.mov(cx, 2)?;
        call_dos(a, 0x4000)?;
        call_dos(a, CLOSE)?;
        call_dos(a, 0x4C00)
    });
    for (start, part) in [(ON_KEYBOARD, assemble(ON_KEYBOARD, |a| on_keyboard(a, polled))), (DATA, data)] {
        assert!(code.len() <= (start - ORIGIN) as usize, "the code reaches {start:#x}");
        code.resize((start - ORIGIN) as usize, 0);
        code.extend(part);
    }
    code
}

/// Nobody will ever press a key, so this ends a program that would wait for one. One that only looks may have other work
/// to do, and goes on once the file whose name is at `polled` has been made.
fn on_keyboard(a: &mut CodeAssembler, polled: u32) -> Emitted {
    /// It tells the functions for a keyboard with 101 keys from the old ones.
    const EXTENDED: u32 = 0x10;
    const ONLY_LOOKS: u32 = 0x01;
    let [mut looks, mut to_bios] = [(); 2].map(|()| a.create_label());
    a.test(ah, 0xFF - EXTENDED - ONLY_LOOKS)?;
    a.jnz(to_bios)?;
    a.test(ah, ONLY_LOOKS)?;
    a.jnz(looks)?;
    a.push(ax)?;
    a.inc(ah)?;
    call_handler(a, BIOS_HANDLER)?;
    a.pop(ax)?;
    a.jnz(to_bios)?;
    a.mov(byte_ptr(VERDICT).cs(), u32::from(WAITED_FOR_KEY))?;
    a.sti()?;
    call_dos(a, 0x4C00)?;

    // DOS looks for Ctrl+C by itself, and cannot be called meanwhile.
    a.set_label(&mut looks)?;
    keeping_registers(a, |a| {
        let mut done = a.create_label();
        a.push(ds)?;
        a.push(cs)?;
        a.pop(ds)?;
        a.les(bx, dword_ptr(IN_DOS_FLAG))?;
        a.cmp(byte_ptr(bx).es(), 0)?;
        a.jne(done)?;
        a.mov(cx, word_ptr(POLLS_LEFT))?;
        a.jcxz(done)?;
        a.dec(word_ptr(POLLS_LEFT))?;
        a.jnz(done)?;
        a.mov(dx, polled)?;
        a.xor(cx, cx)?;
        call_dos(a, CREATE)?;
        a.jc(done)?;
        a.mov(bx, ax)?;
        call_dos(a, CLOSE)?;
        a.set_label(&mut done)?;
        a.pop(ds)
    })?;
    a.set_label(&mut to_bios)?;
    a.jmp(dword_ptr(BIOS_HANDLER).cs())
}
