//! An XT's ROM that holds one DOS program, in place of a BIOS and of DOS. It times the program with the XT's own timer,
//! and then sends a [`Report`] through COM1.

use iced_x86::code_asm::*;

use crate::{Emitted, assemble};

/// The segment to which the payload is copied.
pub const PAYLOAD_SEGMENT: u16 = 0x100;
/// The most bytes of payload. The code follows them.
pub const MAX_PAYLOAD: usize = 0xFC00;
/// The most bytes that a program may write.
pub const MAX_OUTPUT: u32 = 2048;

const ROM_SEGMENT: u16 = 0xF000;
const START: u32 = MAX_PAYLOAD as u32;
const TIMER_HANDLER: u32 = START + 0x100;
const DOS_HANDLER: u32 = START + 0x140;
const OTHER_HANDLER: u32 = START + 0x200;
const FINISH: u32 = START + 0x210;
const RESET: u32 = 0xFFF0;

// The report, in segment 0: five words, and then the output.
const TICKS: u32 = 0x500;
const COUNTER: u32 = TICKS + 2;
const PENDING: u32 = TICKS + 4;
const LAST_CALL: u32 = TICKS + 6;
const LENGTH: u32 = TICKS + 8;
const OUTPUT: u32 = TICKS + 10;
const NO_CALL: u16 = 0xFFFF;

const INTERRUPT_CONTROLLER: u32 = 0x20;
const TIMER: u32 = 0x40;
const TIMER_MODE: u32 = 0x43;
const COM1: u32 = 0x3F8;

/// A segment and an offset.
pub type Address = (u16, u16);

/// How a program starts.
pub struct Registers {
    /// CS and IP.
    pub entry: Address,
    /// SS and SP.
    pub stack: Address,
    /// DS and ES.
    pub data_segment: u16,
}

/// What the ROM sends when the program stops.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    /// The processor's clocks since the program started.
    pub clocks: u64,
    /// AX at the DOS call that stopped it: function 4Ch, or one that the ROM could not answer. `None` if another
    /// interrupt did.
    pub last_call: Option<u16>,
    /// What it wrote, to any handle.
    pub output: Vec<u8>,
}

impl Report {
    /// `None` until all of it has come.
    pub fn parse(received: &[u8]) -> Option<Self> {
        const CLOCKS_IN_COUNT: u64 = 4;
        let (header, output) = received.split_at_checked((OUTPUT - TICKS) as usize)?;
        let [ticks, counter, pending, last_call, length] =
            std::array::from_fn(|index| u16::from_le_bytes([header[2 * index], header[2 * index + 1]]));
        let counts = counter.wrapping_neg();
        // The counter may have wrapped after interrupts were turned off.
        let ticks = u64::from(ticks) + u64::from(pending & 1 == 1 && counts < 0x8000);
        Some(Self {
            clocks: (ticks << 16 | u64::from(counts)) * CLOCKS_IN_COUNT,
            last_call: (last_call != NO_CALL).then_some(last_call),
            output: output.get(..length.into())?.to_vec(),
        })
    }
}

/// The 64 KB from F0000h on.
///
/// # Panics
/// If `payload` is longer than [`MAX_PAYLOAD`].
pub fn image(payload: &[u8], registers: &Registers) -> Vec<u8> {
    let mut rom = payload.to_vec();
    let mut place = |offset: u32, write: &dyn Fn(&mut CodeAssembler) -> Emitted| {
        assert!(rom.len() <= offset as usize, "the parts of the ROM overlap");
        rom.resize(offset as usize, 0);
        rom.extend(assemble(offset, write));
    };
    place(START, &|a| start(a, payload.len(), registers));
    place(TIMER_HANDLER, &count_tick);
    place(DOS_HANDLER, &answer_dos_call);
    place(OTHER_HANDLER, &|a| a.mov(ax, u32::from(NO_CALL)).and_then(|()| a.jmp(u64::from(FINISH))));
    place(FINISH, &finish);
    place(RESET, &|a| a.jmp_far(ROM_SEGMENT, START));
    rom.resize(0x1_0000, 0);
    rom
}

fn write_ports(a: &mut CodeAssembler, writes: &[(u32, u32)]) -> Emitted {
    writes.iter().try_for_each(|&(port, value)| {
        a.mov(dx, port)?;
        a.mov(al, value)?;
        a.out(dx, al)
    })
}

fn set_segment(a: &mut CodeAssembler, register: AsmRegisterSegment, segment: u16) -> Emitted {
    a.mov(ax, u32::from(segment))?;
    a.mov(register, ax)
}

fn start(a: &mut CodeAssembler, payload_length: usize, registers: &Registers) -> Emitted {
    let mut next_vector = a.create_label();
    a.cld()?;
    set_segment(a, ds, 0)?;
    a.xor(bx, bx)?;
    a.set_label(&mut next_vector)?;
    a.mov(word_ptr(bx), OTHER_HANDLER)?;
    a.mov(word_ptr(bx + 2), cs)?;
    a.add(bx, 4)?;
    a.cmp(bx, 256 * 4)?;
    a.jb(next_vector)?;
    for (address, value) in [(8 * 4, TIMER_HANDLER), (0x21 * 4, DOS_HANDLER), (TICKS, 0), (LENGTH, 0)] {
        a.mov(word_ptr(address), value)?;
    }

    set_segment(a, ds, ROM_SEGMENT)?;
    set_segment(a, es, PAYLOAD_SEGMENT)?;
    a.xor(si, si)?;
    a.xor(di, di)?;
    a.mov(cx, payload_length as u32)?;
    a.rep().movsb()?;

    // 9600 baud, eight bits and no parity.
    write_ports(a, &[(COM1 + 3, 0x80), (COM1, 12), (COM1 + 1, 0), (COM1 + 3, 3)])?;
    // Count down from 65,536 in steps of one, again and again.
    write_ports(a, &[(TIMER_MODE, 0x34), (TIMER, 0), (TIMER, 0)])?;
    // As the BIOS sets it, with only the timer's interrupt allowed.
    write_ports(a, &[(INTERRUPT_CONTROLLER, 0x13)])?;
    write_ports(a, &[8, 9, 0xFE].map(|value| (INTERRUPT_CONTROLLER + 1, value)))?;

    set_segment(a, ds, registers.data_segment)?;
    a.mov(es, ax)?;
    set_segment(a, ss, registers.stack.0)?;
    a.mov(sp, u32::from(registers.stack.1))?;
    a.sti()?;
    a.jmp_far(registers.entry.0, registers.entry.1.into())
}

fn count_tick(a: &mut CodeAssembler) -> Emitted {
    const END_OF_INTERRUPT: u32 = 0x20;
    a.push(ax)?;
    a.push(ds)?;
    set_segment(a, ds, 0)?;
    a.inc(word_ptr(TICKS))?;
    a.mov(al, END_OF_INTERRUPT)?;
    a.out(INTERRUPT_CONTROLLER, al)?;
    a.pop(ds)?;
    a.pop(ax)?;
    a.iret()
}

/// Answers what a compiler's start-up code asks, and writes. Any other call stops the program.
fn answer_dos_call(a: &mut CodeAssembler) -> Emitted {
    const VERSION: u32 = 0x30;
    const WRITE: u32 = 0x40;
    const DEVICE_INFORMATION: u32 = 0x44;
    const RESIZE_MEMORY: u32 = 0x4A;
    const DOS_3_30: u32 = 0x1E03;
    let [mut version, mut write, mut device, mut succeed, mut stop] = [(); 5].map(|()| a.create_label());
    for (function, label) in
        [(VERSION, version), (WRITE, write), (DEVICE_INFORMATION, device), (RESIZE_MEMORY, succeed)]
    {
        a.cmp(ah, function)?;
        a.je(label)?;
    }
    a.set_label(&mut stop)?;
    a.jmp(u64::from(FINISH))?;

    a.set_label(&mut version)?;
    a.mov(ax, DOS_3_30)?;
    a.jmp(succeed)?;

    // Every handle is a file.
    a.set_label(&mut device)?;
    a.xor(dx, dx)?;
    a.jmp(succeed)?;

    a.set_label(&mut write)?;
    a.push(es)?;
    a.push(si)?;
    a.push(di)?;
    a.xor(di, di)?;
    a.mov(es, di)?;
    a.mov(di, word_ptr(LENGTH).es())?;
    a.mov(si, MAX_OUTPUT)?;
    a.sub(si, di)?;
    a.cmp(cx, si)?;
    a.ja(stop)?;
    a.add(word_ptr(LENGTH).es(), cx)?;
    a.add(di, OUTPUT)?;
    a.mov(si, dx)?;
    a.mov(ax, cx)?;
    a.cld()?;
    a.rep().movsb()?;
    a.mov(cx, ax)?;
    a.pop(di)?;
    a.pop(si)?;
    a.pop(es)?;

    a.set_label(&mut succeed)?;
    a.clc()?;
    a.sti()?;
    a.retf_1(2)
}

/// Reads the timer, sends the report, and halts.
fn finish(a: &mut CodeAssembler) -> Emitted {
    const LATCH_COUNTER: u32 = 0;
    const LINE_STATUS: u32 = COM1 + 5;
    const READY_TO_SEND: u32 = 0x20;
    let mut send = a.create_label();
    a.xor(bx, bx)?;
    a.mov(ds, bx)?;
    a.mov(word_ptr(LAST_CALL), ax)?;
    write_ports(a, &[(TIMER_MODE, LATCH_COUNTER)])?;
    for (port, address) in [(TIMER, COUNTER), (TIMER, COUNTER + 1), (INTERRUPT_CONTROLLER, PENDING)] {
        a.in_(al, port)?;
        a.mov(byte_ptr(address), al)?;
    }

    a.cld()?;
    a.mov(si, TICKS)?;
    a.mov(cx, word_ptr(LENGTH))?;
    a.add(cx, OUTPUT - TICKS)?;
    a.set_label(&mut send)?;
    a.mov(dx, LINE_STATUS)?;
    a.in_(al, dx)?;
    a.test(al, READY_TO_SEND)?;
    a.jz(send)?;
    a.mov(dx, COM1)?;
    a.lodsb()?;
    a.out(dx, al)?;
    a.loop_(send)?;
    a.hlt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_counts_a_tick_that_came_before_the_counter_was_read() {
        let parse = |words: [u16; 6]| Report::parse(words.map(u16::to_le_bytes).as_flattened());
        let clocks = |counter, pending| parse([2, counter, pending, 0x4C00, 2, 0]).unwrap().clocks / 4;
        assert_eq!([clocks(0xFFF0, 0), clocks(0xFFF0, 1), clocks(1, 1)], [0x2_0010, 0x3_0010, 0x2_FFFF]);
        assert_eq!(parse([2, 0, 0, 0x4C00, 3, 0]), None);
    }
}
