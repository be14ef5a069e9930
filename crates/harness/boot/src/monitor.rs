//! A resident `.COM` program that watches other programs for the host.
//!
//! At a breakpoint it writes all memory to a file, and lets the program go on. If asked, it also notes what is running
//! [`SAMPLES_A_SECOND`] times a second, on the AT's clock, and sends that through COM3.

use iced_x86::code_asm::*;

use crate::programs::{ORIGIN, call_dos};
use crate::{Emitted, assemble, call_handler};

/// In the root of drive C: [`MEMORY`] bytes, and then the words [`Monitor::run`], the number of breakpoints so far, SS
/// and SP. On that stack lie ES, DS, DI, SI, BP, BX, DX, CX, AX, the IP after the `int 3`, CS and the flags.
pub const CORE: &str = "CORE";
/// The bytes of memory in [`CORE`].
pub const MEMORY: usize = 640 * 1024;
/// The longest instruction that a breakpoint can take the place of.
pub const LONGEST_DISPLACED: usize = 6;
/// The bytes by which a segment is known.
pub const SIGNATURE: usize = 6;
/// A sample has a segment's place among [`Monitor::signatures`] counted from 1, or 0, then an offset, and then the top
/// of the stack.
pub const SAMPLE_WORDS: usize = 8;
/// Marks a sample's first word if other code was running. The address is then the nearest return into a known segment.
pub const IN_CALL: u16 = 0x8000;
/// A serial port at its fastest has sent one sample before the next is due.
pub const SAMPLES_A_SECOND: u32 = 512;

/// These variables take the place of the command line. The last four end [`CORE`].
const DOS_HANDLER: u32 = 0x80;
const LAST_TICK: u32 = 0x84;
const TRAILER: u32 = 0x86;
const COUNT: u32 = TRAILER + 2;

const ON_BREAKPOINT: u32 = 0x180;
const ON_CLOCK: u32 = 0x260;
const CORE_PATH: u32 = 0x330;
const BREAKPOINTS: u32 = 0x340;
/// An offset, an instruction, and a far jump back.
const BREAKPOINT_SIZE: u32 = 2 + LONGEST_DISPLACED as u32 + 5;

const SAVED: [AsmRegister16; 7] = [ax, cx, dx, bx, bp, si, di];
/// From BP, in a handler.
const SAVED_BP: i32 = 8;
const SAVED_IP: i32 = 18;
const SAVED_CS: i32 = 20;
const INTERRUPTED_STACK: i32 = 24;
const COM3: u32 = 0x3E8;

/// An `int 3` that the host has put in place of an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// Its offset, in whichever segment.
    pub offset: u16,
    /// The instruction, which must do the same wherever it stands.
    pub displaced: Vec<u8>,
}

/// What the program is to watch.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    /// Tells its [`CORE`] from one that an earlier run has left.
    pub run: u16,
    /// Any other `int 3` does nothing.
    pub breakpoints: Vec<Breakpoint>,
    /// To take samples: for each segment of interest, an offset and the bytes there.
    pub signatures: Option<Vec<(u16, [u8; SIGNATURE])>>,
}

impl Monitor {
    /// The `.COM` file.
    pub fn program(&self) -> Vec<u8> {
        const NOP: u8 = 0x90;
        const FAR_JUMP: u8 = 0xEA;
        let mut tables = Vec::new();
        for Breakpoint { offset, displaced } in &self.breakpoints {
            tables.extend((offset + 1).to_le_bytes());
            tables.extend(displaced.iter().chain(&[NOP; LONGEST_DISPLACED]).take(LONGEST_DISPLACED));
            tables.push(FAR_JUMP);
            tables.extend([offset + displaced.len() as u16, 0].map(u16::to_le_bytes).as_flattened());
        }
        tables.extend([0, 0]);
        let first_signature = BREAKPOINTS + tables.len() as u32;
        for (offset, bytes) in self.signatures.iter().flatten() {
            tables.extend(offset.to_le_bytes().iter().chain(bytes));
        }
        let end = BREAKPOINTS + tables.len() as u32;
        let parts = [
            (ORIGIN, assemble(ORIGIN, |a| self.install(a, end))),
            (ON_BREAKPOINT, assemble(ON_BREAKPOINT, |a| handler(a, on_breakpoint))),
            (ON_CLOCK, assemble(ON_CLOCK, |a| handler(a, |a| on_clock(a, first_signature, end)))),
            (CORE_PATH, format!("C:\\{CORE}\0").into_bytes()),
            (BREAKPOINTS, tables),
        ];
        parts.into_iter().fold(Vec::new(), |mut file, (start, bytes)| {
            assert!(file.len() <= (start - ORIGIN) as usize, "a part reaches the one at {start:#x}");
            file.resize((start - ORIGIN) as usize, 0);
            [file, bytes].concat()
        })
    }

    fn install(&self, a: &mut CodeAssembler, end: u32) -> Emitted {
        // Windows puts a handler of its own before DOS's, and that may call the program back.
        call_dos(a, 0x3521)?;
        a.mov(word_ptr(DOS_HANDLER), bx)?;
        a.mov(word_ptr(DOS_HANDLER + 2), es)?;
        a.mov(word_ptr(TRAILER), u32::from(self.run))?;
        a.mov(word_ptr(COUNT), 0)?;
        a.mov(dx, ON_BREAKPOINT)?;
        call_dos(a, 0x2503)?;
        if self.signatures.is_some() {
            a.mov(dx, ON_CLOCK)?;
            call_dos(a, 0x2570)?;
            let port = [(COM3 + 3, 0x83), (COM3, 1), (COM3 + 1, 0), (COM3 + 3, 3), (COM3 + 2, 1)];
            let clock = [(0x70, 0x0A), (0x71, 0x27), (0x70, 0x0B), (0x71, 0x42)];
            // 115,200 bits a second with the queue on, and then the clock's periodic interrupt.
            for (port, value) in port.into_iter().chain(clock) {
                a.mov(dx, port)?;
                a.mov(al, value)?;
                a.out(dx, al)?;
            }
            a.in_(al, 0xA1)?;
            a.and(al, 0xFE)?;
            a.out(0xA1, al)?;
        }
        a.mov(dx, end.div_ceil(16))?;
        call_dos(a, 0x3100)
    }
}

/// Runs `body` with the registers saved, BP at them, and DS at the monitor.
fn handler(a: &mut CodeAssembler, body: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Emitted {
    SAVED.into_iter().try_for_each(|register| a.push(register))?;
    a.push(ds)?;
    a.push(es)?;
    a.mov(bp, sp)?;
    a.push(cs)?;
    a.pop(ds)?;
    a.cld()?;
    body(a)?;
    a.pop(es)?;
    a.pop(ds)?;
    SAVED.into_iter().rev().try_for_each(|register| a.pop(register))?;
    a.iret()
}

fn on_breakpoint(a: &mut CodeAssembler) -> Emitted {
    const BIOS_TICKS: u32 = 0x46C;
    /// A fault within two seconds of another follows from it, and must not replace its file.
    const AFTERMATH: u32 = 36;
    const CHUNK: u32 = 0x8000;
    let [mut find, mut found, mut dump, mut chunk, mut done] = [(); 5].map(|()| a.create_label());
    let dos = |a: &mut CodeAssembler, function: u32| a.mov(ah, function).and_then(|()| call_handler(a, DOS_HANDLER));
    a.mov(si, BREAKPOINTS - BREAKPOINT_SIZE)?;
    a.set_label(&mut find)?;
    a.add(si, BREAKPOINT_SIZE)?;
    a.mov(cx, word_ptr(si))?;
    a.cmp(cx, word_ptr(bp + SAVED_IP))?;
    a.je(found)?;
    a.test(cx, cx)?;
    a.jnz(find)?;
    a.jmp(done)?;

    a.set_label(&mut found)?;
    a.push(word_ptr(bp + SAVED_CS))?;
    a.pop(word_ptr(si + BREAKPOINT_SIZE - 2))?;
    let mut resume = a.create_label();
    a.xor(ax, ax)?;
    a.mov(es, ax)?;
    a.cmp(word_ptr(COUNT), ax)?;
    a.mov(ax, word_ptr(BIOS_TICKS).es())?;
    a.je(dump)?;
    a.mov(bx, ax)?;
    a.sub(bx, word_ptr(LAST_TICK))?;
    a.cmp(bx, AFTERMATH)?;
    a.jb(resume)?;

    a.set_label(&mut dump)?;
    a.inc(word_ptr(COUNT))?;
    a.mov(word_ptr(COUNT + 2), ss)?;
    a.mov(word_ptr(COUNT + 4), bp)?;
    a.sti()?;
    a.mov(dx, CORE_PATH)?;
    a.xor(cx, cx)?;
    dos(a, 0x3C)?;
    a.jc(resume)?;
    a.mov(bx, ax)?;
    a.xor(di, di)?;
    a.set_label(&mut chunk)?;
    a.mov(ds, di)?;
    a.xor(dx, dx)?;
    a.mov(cx, CHUNK)?;
    dos(a, 0x40)?;
    a.add(di, CHUNK / 16)?;
    a.cmp(di, MEMORY as u32 / 16)?;
    a.jb(chunk)?;
    a.push(cs)?;
    a.pop(ds)?;
    a.mov(dx, TRAILER)?;
    a.mov(cx, 8)?;
    dos(a, 0x40)?;
    dos(a, 0x3E)?;
    a.push(word_ptr(BIOS_TICKS).es())?;
    a.pop(word_ptr(LAST_TICK))?;

    a.set_label(&mut resume)?;
    a.add(si, 2)?;
    a.mov(word_ptr(bp + SAVED_IP), si)?;
    a.mov(word_ptr(bp + SAVED_CS), cs)?;
    a.set_label(&mut done)?;
    a.nop()
}

/// The table of signatures lies from `first` to `end`. ES:BX is the address in question, and DX the next frame.
fn on_clock(a: &mut CodeAssembler, first: u32, end: u32) -> Emitted {
    const READY_TO_SEND: u32 = 0x20;
    let [mut identify, mut next, mut up, mut unknown, mut send, mut byte, mut done] =
        [(); 7].map(|()| a.create_label());
    let mut ready = a.create_label();
    a.mov(al, 0x0C)?;
    a.out(0x70, al)?;
    a.in_(al, 0x71)?;
    a.mov(dx, COM3 + 5)?;
    a.in_(al, dx)?;
    a.test(al, READY_TO_SEND)?;
    a.jnz(ready)?;
    a.jmp(done)?;

    a.set_label(&mut ready)?;
    a.les(bx, dword_ptr(bp + SAVED_IP))?;
    a.mov(dx, word_ptr(bp + SAVED_BP))?;
    a.xor(ax, ax)?;
    a.set_label(&mut identify)?;
    a.mov(si, first)?;
    a.set_label(&mut next)?;
    a.cmp(si, end)?;
    a.je(up)?;
    a.inc(ax)?;
    a.mov(di, word_ptr(si))?;
    a.add(si, 2)?;
    a.mov(cx, SIGNATURE as u32)?;
    a.repe().cmpsb()?;
    a.je(send)?;
    a.add(si, cx)?;
    a.jmp(next)?;

    // An odd saved BP has a far return address above it. The chain ends where it stops rising.
    a.set_label(&mut up)?;
    a.mov(ax, u32::from(IN_CALL))?;
    a.and(dx, 0xFFFE)?;
    a.jz(unknown)?;
    a.mov(si, dx)?;
    a.mov(dx, word_ptr(si).ss())?;
    a.les(bx, dword_ptr(si + 2).ss())?;
    let mut rises = a.create_label();
    a.inc(si)?;
    a.cmp(dx, si)?;
    a.ja(rises)?;
    a.and(dx, 1)?;
    a.set_label(&mut rises)?;
    a.test(dl, 1)?;
    a.jnz(identify)?;
    a.jmp(up)?;
    a.set_label(&mut unknown)?;
    a.xor(ax, ax)?;

    a.set_label(&mut send)?;
    a.mov(dx, COM3)?;
    a.out(dx, al)?;
    for register in [ah, bl, bh] {
        a.mov(al, register)?;
        a.out(dx, al)?;
    }
    a.lea(si, ptr(bp + INTERRUPTED_STACK))?;
    a.mov(cx, 2 * (SAMPLE_WORDS as u32 - 2))?;
    a.set_label(&mut byte)?;
    a.mov(al, byte_ptr(si).ss())?;
    a.out(dx, al)?;
    a.inc(si)?;
    a.loop_(byte)?;

    a.set_label(&mut done)?;
    a.mov(al, 0x20)?;
    a.out(0xA0, al)?;
    a.out(0x20, al)
}
