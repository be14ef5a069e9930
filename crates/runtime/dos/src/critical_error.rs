//! What happens when a drive is not ready, is write-protected or cannot be read.
//!
//! DOS then calls interrupt 24h, whose handler asks the user whether to try again: "Abort, Retry" at the prompt, and a
//! box in Windows. A program that would rather say it in its own words, or at another time, calls [`fail`].

use core::cell::Cell;

use crate::cpu::{self, Address, Registers};

struct Switch(Cell<bool>);

// SAFETY: there is one thread, and no interrupt handler uses it.
unsafe impl Sync for Switch {}

static FAILS: Switch = Switch(Cell::new(false));

/// From now on a fault of the drive makes the calls of [`file`](crate::file) fail with its cause, and nobody is asked.
///
/// It needs real mode. A Windows program calls `win16::system::fail_on_drive_faults`, which checks that.
#[inline]
pub fn fail() {
    FAILS.0.set(true);
}

/// DOS numbers the causes from 0 for the handler, and from here as errors.
const FIRST_ERROR: u8 = 19;
const LAST_ERROR: u8 = 31;
const NO_FAULT: u16 = 0xFFFF;
/// The offset of the handler's address in the table of interrupts.
const VECTOR: u16 = 4 * 0x24;

/// The machine code of a handler that stores the cause at the offset `cause` of its own segment.
fn handler(cause: u16, dos_can_fail: bool) -> [u8; 18] {
    let [low, high] = cause.to_le_bytes();
    #[rustfmt::skip]
    let mut code = [
        0x2E, 0x89, 0x3E, low, high,                          // mov cs:[cause], di
        // DOS 2 can only retry, ignore or end the program, so the handler goes straight back to its caller.
        0x83, 0xC4, 0x06,                                     // add sp, 6
        0x58, 0x5B, 0x59, 0x5A, 0x5E, 0x5F, 0x5D, 0x1F, 0x07, // pop ax, bx, cx, dx, si, di, bp, ds, es
        0xCF,                                                 // iret
    ];
    if dos_can_fail {
        [code[5], code[6], code[7]] = [0xB0, 0x03, 0xCF]; // mov al, 3; iret
    }
    code
}

/// Calls DOS, with the segment of `dx` in DS. A fault of the drive comes back as its error code, unless it is DOS 3 that has let the call fail.
///
/// # Safety
/// As for [`cpu::interrupt_21`].
#[inline]
pub(crate) unsafe fn call_dos(registers: &mut Registers, dx: Address) -> Option<u8> {
    // SAFETY: passed on to the caller.
    let fault = unsafe {
        if FAILS.0.get() {
            call_with_handler(registers, dx)
        } else {
            cpu::interrupt_21_at(registers, dx);
            // On DOS 2 it is Windows' handler that goes straight back, with the cause as the error.
            let is_fault = registers.carry() && (FIRST_ERROR..=LAST_ERROR).contains(&(registers.ax as u8));
            (is_fault && cpu::dos_version() < 3).then_some(registers.ax as u8)
        }
    };
    fault.inspect(|_| discard_buffers())
}

/// DOS may still hold half of a call that failed, such as a deleted file's free clusters without its directory entry.
/// That would damage the disk as soon as it could be written again. Each reset that fails makes DOS give up a sector.
fn discard_buffers() {
    const RESET: u16 = 0x0D00;
    const MOST_BUFFERS: u8 = 99;
    (0..MOST_BUFFERS).find(|_| {
        // SAFETY: the function takes no pointer, and both ways here are in real mode.
        unsafe { call_with_handler(&mut Registers { ax: RESET, ..Registers::default() }, Address::number(0)) }.is_none()
    });
}

/// The handler stands only for the one call, because Windows needs its own when it loads code.
///
/// # Safety
/// As for [`cpu::interrupt_21`].
unsafe fn call_with_handler(registers: &mut Registers, dx: Address) -> Option<u8> {
    let mut cause = NO_FAULT;
    let code = handler((&raw mut cause).expose_provenance() as u16, cpu::dos_version() >= 3);
    // SAFETY: the stack is in the data segment, and the handler and its variable outlive their place in the table.
    unsafe {
        let swap = |offset, new| {
            let old = cpu::far_load16(0, offset);
            cpu::far_store16(0, offset, new);
            old
        };
        let old = [swap(VECTOR, code.as_ptr().expose_provenance() as u16), swap(VECTOR + 2, cpu::data_segment())];
        cpu::interrupt_21_at(registers, dx);
        swap(VECTOR, old[0]);
        swap(VECTOR + 2, old[1]);
    }
    (cause != NO_FAULT).then_some(FIRST_ERROR.wrapping_add(cause as u8))
}
