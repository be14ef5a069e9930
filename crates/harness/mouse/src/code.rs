//! The driver's code. It runs on other programs' stacks with arguments in registers, so it is written in assembly.

use std::ops::Range;

use iced_x86::BlockEncoderOptions;
use iced_x86::code_asm::*;

// There is no data segment: these variables open the code segment.
const EVENT_PROCEDURE: u32 = 0;
const IS_HERCULES: u32 = 4;
const PIXEL_X: u32 = 6;
const PIXEL_Y: u32 = 8;
/// The code follows them, starting with the routine that interrupt 33h calls.
pub const HANDLER: u32 = 10;

// Functions of interrupt 33h.
const RESET: u32 = 0x00;
const SET_POSITION: u32 = 0x04;
const SET_X_RANGE: u32 = 0x07;
const SET_Y_RANGE: u32 = 0x08;
const READ_MOTION: u32 = 0x0B;
const SET_HANDLER: u32 = 0x0C;
const SET_RATIO: u32 = 0x0F;

// Interrupt 33h and USER number their events alike: a move, then each button going down and up.
const MOVED: u32 = 0x01;
const BUTTONS: u32 = 0x1E;
const ABSOLUTE: u32 = 0x8000;

/// The largest position asked of interrupt 33h: eight steps to an EGA pixel.
const RANGE: (u32, u32) = (639 * 8, 349 * 8);
/// DOSBox takes Hercules graphics for a text mode and reports no more than this, whatever range is set.
const HERCULES_RANGE: (u32, u32) = (640, 228);
const HERCULES_LAST_PIXEL: (u32, u32) = (719, 347);
/// Pixels to one step of that coarse position, as numerator and denominator.
const HERCULES_STEP: [(u32, u32); 2] = [(719, 640), (347 * 7, 1600)];

/// USER's positions run to 65535. Keeping this far from both ends makes every pixel round to itself.
const MARGIN: u32 = 48;

/// What Inquire reports: present and absolute, two buttons, the rate, two thresholds, no resolution.
const MOUSE_INFO: [u32; 7] = [0x00FF, 2, 34, 2, 2, 0, 0];

/// Windows 1.03 hangs at boot if SETUP happens to link a WIN100.BIN whose size is a multiple of 512. Without this
/// padding, it does for CGA.
const PADDING: usize = 32;
const NOP: u8 = 0x90;

type Emitted = Result<(), IcedError>;

pub struct Code {
    pub bytes: Vec<u8>,
    /// The exports, in order of ordinal.
    pub entries: [(&'static str, Range<u64>); 3],
}

pub fn assemble() -> Result<Code, IcedError> {
    let mut a = CodeAssembler::new(16)?;
    let [mut scale, mut refine, mut reset] = [(); 3].map(|()| a.create_label());
    let mut entries = [(); 3].map(|()| a.create_label());

    handler(&mut a, scale, refine)?;
    a.set_label(&mut scale)?;
    scale_position(&mut a)?;
    a.set_label(&mut refine)?;
    refine_position(&mut a)?;
    a.set_label(&mut reset)?;
    reset_mouse(&mut a)?;
    for (label, body) in entries.iter_mut().zip([inquire, enable, disable]) {
        a.set_label(label)?;
        body(&mut a, reset)?;
    }

    a.db(&[NOP; PADDING])?;

    let assembled = a.assemble_options(HANDLER.into(), BlockEncoderOptions::RETURN_NEW_INSTRUCTION_OFFSETS)?;
    let bytes = [&[0; HANDLER as usize], &*assembled.inner.code_buffer].concat();
    let start = |index: usize| assembled.label_ip(&entries[index]);
    let (inquire, enable, disable) = (start(0)?, start(1)?, start(2)?);
    let entries = [("Inquire", inquire..enable), ("Enable", enable..disable), ("Disable", disable..bytes.len() as u64)];
    Ok(Code { bytes, entries })
}

fn variable(offset: u32) -> AsmMemoryOperand {
    word_ptr(offset).cs()
}

fn call_mouse(a: &mut CodeAssembler, function: u32, (in_cx, in_dx): (u32, u32)) -> Emitted {
    a.mov(cx, in_cx)?;
    a.mov(dx, in_dx)?;
    a.mov(ax, function)?;
    a.int(0x33)
}

/// Called with the events in AX and the position in CX and DX. The caller saves every register.
fn handler(a: &mut CodeAssembler, scale: CodeLabel, refine: CodeLabel) -> Emitted {
    let [mut hercules, mut report, mut done] = [(); 3].map(|()| a.create_label());
    let scale_and_push = |a: &mut CodeAssembler, range: u32| {
        a.mov(si, range)?;
        a.call(scale)?;
        a.push(ax)
    };
    let send_event = |a: &mut CodeAssembler| {
        a.mov(dx, MOUSE_INFO[1])?;
        a.call(dword_ptr(EVENT_PROCEDURE).cs())
    };

    a.push(ax)?;
    a.mov(bp, dx)?;
    a.cmp(variable(IS_HERCULES), 0)?;
    a.jne(hercules)?;
    a.mov(ax, cx)?;
    scale_and_push(a, RANGE.0)?;
    a.mov(ax, bp)?;
    scale_and_push(a, RANGE.1)?;
    a.jmp(report)?;

    // Motion is reported in whole pixels, so its sum is exact, and the coarse position keeps that sum from drifting.
    a.set_label(&mut hercules)?;
    a.push(cx)?;
    a.mov(ax, READ_MOTION)?;
    a.int(0x33)?;
    a.add(variable(PIXEL_X), cx)?;
    a.add(variable(PIXEL_Y), dx)?;
    a.pop(ax)?;
    let axes = [(PIXEL_X, HERCULES_LAST_PIXEL.0), (PIXEL_Y, HERCULES_LAST_PIXEL.1)];
    for ((pixel, last_pixel), (numerator, denominator)) in axes.into_iter().zip(HERCULES_STEP) {
        if pixel == PIXEL_Y {
            a.mov(ax, bp)?;
        }
        a.mov(bx, variable(pixel))?;
        a.mov(si, numerator)?;
        a.mov(di, denominator)?;
        a.call(refine)?;
        a.mov(variable(pixel), ax)?;
        scale_and_push(a, last_pixel)?;
    }

    // USER handles an event's buttons before its movement, so the movement goes first, on its own.
    a.set_label(&mut report)?;
    a.pop(cx)?;
    a.pop(bx)?;
    a.push(bx)?;
    a.push(cx)?;
    a.mov(ax, ABSOLUTE | MOVED)?;
    send_event(a)?;
    a.pop(cx)?;
    a.pop(bx)?;
    a.pop(ax)?;
    a.and(ax, BUTTONS)?;
    a.jz(done)?;
    a.or(ax, ABSOLUTE)?;
    send_event(a)?;
    a.set_label(&mut done)?;
    a.retf()
}

/// Maps AX from 0 to SI onto USER's range. Out of range it would overflow the division. Keeps CX and BP.
fn scale_position(a: &mut CodeAssembler) -> Emitted {
    let [mut positive, mut in_range] = [(); 2].map(|()| a.create_label());
    a.test(ax, ax)?;
    a.jns(positive)?;
    a.xor(ax, ax)?;
    a.set_label(&mut positive)?;
    a.cmp(ax, si)?;
    a.jbe(in_range)?;
    a.mov(ax, si)?;
    a.set_label(&mut in_range)?;
    a.mov(dx, 0x10000 - 2 * MARGIN)?;
    a.mul(dx)?;
    a.div(si)?;
    a.add(ax, MARGIN)?;
    a.ret()
}

/// Returns in AX the pixel nearest to BX among those that make up step AX, a step being SI / DI pixels. Keeps BP.
fn refine_position(a: &mut CodeAssembler) -> Emitted {
    let [mut not_above, mut done] = [(); 2].map(|()| a.create_label());
    let first_pixel_of_step = |a: &mut CodeAssembler| {
        a.mul(si)?;
        a.div(di)?;
        // Rounds up: negation sets the carry for any remainder.
        a.neg(dx)?;
        a.adc(ax, 0)
    };
    // Bounds the quotient, whatever another mouse driver reports.
    a.and(ax, 0x3FF)?;
    a.mov(cx, ax)?;
    a.inc(ax)?;
    first_pixel_of_step(a)?;
    a.dec(ax)?;
    a.cmp(bx, ax)?;
    a.jle(not_above)?;
    a.ret()?;
    a.set_label(&mut not_above)?;
    a.mov(ax, cx)?;
    first_pixel_of_step(a)?;
    a.cmp(bx, ax)?;
    a.jle(done)?;
    a.mov(ax, bx)?;
    a.set_label(&mut done)?;
    a.ret()
}

/// Resets the mouse, which also removes our handler. AX is FFFFh if there is one, and otherwise 0.
fn reset_mouse(a: &mut CodeAssembler) -> Emitted {
    let mut done = a.create_label();
    a.mov(ax, RESET)?;
    a.mov(es, ax)?;
    // Before DOS 3 the vector is empty until a mouse driver fills it.
    a.cmp(word_ptr(0x33 * 4 + 2).es(), ax)?;
    a.je(done)?;
    a.int(0x33)?;
    a.set_label(&mut done)?;
    a.ret()
}

/// `Inquire(far *MOUSEINFO)`, which returns the size of that structure.
fn inquire(a: &mut CodeAssembler, reset: CodeLabel) -> Emitted {
    let mut fill = a.create_label();
    a.push(bp)?;
    a.mov(bp, sp)?;
    // Once enabled, a reset would cut the mouse off.
    a.mov(ax, 0xFFFF)?;
    a.cmp(variable(EVENT_PROCEDURE + 2), 0)?;
    a.jne(fill)?;
    a.call(reset)?;
    a.set_label(&mut fill)?;
    a.les(bx, dword_ptr(bp + 6))?;
    for (offset, value) in (0..).step_by(2).zip(MOUSE_INFO) {
        a.mov(word_ptr(bx + offset).es(), value)?;
    }
    a.and(byte_ptr(bx).es(), al)?;
    a.mov(ax, 2 * MOUSE_INFO.len() as u32)?;
    a.pop(bp)?;
    a.retf_1(4)
}

/// `Enable(far *event_procedure)`. Windows calls it again after each DOS program, which may have changed anything.
fn enable(a: &mut CodeAssembler, reset: CodeLabel) -> Emitted {
    const BIOS_VIDEO_MODE: u32 = 0x449;
    const MONOCHROME_TEXT: u32 = 7;
    let [mut present, mut hercules, mut listen] = [(); 3].map(|()| a.create_label());
    let configure = |a: &mut CodeAssembler, range: (u32, u32), motion_per_8_steps: u32| {
        call_mouse(a, SET_X_RANGE, (0, range.0))?;
        call_mouse(a, SET_Y_RANGE, (0, range.1))?;
        call_mouse(a, SET_RATIO, (motion_per_8_steps, motion_per_8_steps))?;
        call_mouse(a, SET_POSITION, (range.0 / 2, range.1 / 2))
    };

    a.call(reset)?;
    a.test(ax, ax)?;
    a.jnz(present)?;
    a.retf_1(4)?;
    a.set_label(&mut present)?;
    a.push(bp)?;
    a.mov(bp, sp)?;
    a.les(ax, dword_ptr(bp + 6))?;
    a.pop(bp)?;
    a.mov(variable(EVENT_PROCEDURE), ax)?;
    a.mov(variable(EVENT_PROCEDURE + 2), es)?;

    a.xor(ax, ax)?;
    a.mov(es, ax)?;
    a.mov(variable(IS_HERCULES), ax)?;
    a.cmp(byte_ptr(BIOS_VIDEO_MODE).es(), MONOCHROME_TEXT)?;
    a.je(hercules)?;
    configure(a, RANGE, 1)?;
    a.jmp(listen)?;
    a.set_label(&mut hercules)?;
    a.inc(variable(IS_HERCULES))?;
    configure(a, HERCULES_RANGE, 8)?;

    a.set_label(&mut listen)?;
    a.push(cs)?;
    a.pop(es)?;
    call_mouse(a, SET_HANDLER, (MOVED | BUTTONS, HANDLER))?;
    a.retf_1(4)
}

/// `Disable()`.
fn disable(a: &mut CodeAssembler, reset: CodeLabel) -> Emitted {
    a.call(reset)?;
    a.retf()
}
