//! How a DOS program starts and ends.

use core::fmt::Debug;
use core::ops::Range;

use crate::console::write_bytes;
use crate::cpu::{Address, Registers, far_load8, interrupt_21, interrupt_21_at};
#[doc(hidden)]
pub use crate::interrupt::ending::{Changes, prepare_report};

/// The exit code after a panic, as on other systems.
pub const PANIC_EXIT_CODE: u8 = 101;

/// A DOS call whose result does not matter.
pub(crate) unsafe fn call_dos(ax: u16, bx: u16, cx: u16, dx: Address) {
    // SAFETY: the caller answers for the call.
    unsafe { interrupt_21_at(&mut Registers { ax, bx, cx, dx: dx.offset(), ..Registers::default() }, dx) }
}

/// The segment of the program's PSP, which is what DOS knows of it.
#[inline(always)]
pub(crate) fn psp() -> u16 {
    let mut registers = Registers { ax: 0x5100, ..Registers::default() };
    // SAFETY: this DOS call only puts the segment in BX.
    unsafe { interrupt_21(&mut registers) };
    registers.bx
}

/// What followed the program's name on its command line, without blanks at either end. It is copied into `buffer`.
pub fn command_line(buffer: &mut [u8; 127]) -> &[u8] {
    const LENGTH_IN_PSP: u16 = 0x80;
    let psp = psp();
    // SAFETY: every offset lies in the PSP's 256 bytes.
    let mut bytes = (LENGTH_IN_PSP..0x100).map(|offset| unsafe { far_load8(psp, offset) });
    let length = usize::from(bytes.next().unwrap_or(0)).min(buffer.len());
    buffer.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
    buffer[..length].trim_ascii()
}

/// What a main function may return.
#[diagnostic::on_unimplemented(message = "a DOS program's main function returns `()` or a `Result`, not `{Self}`")]
pub trait Termination {
    /// Prints a failure, and gives the exit code.
    fn report(self) -> u8;
}

impl Termination for () {
    #[inline]
    fn report(self) -> u8 {
        0
    }
}

impl<E: Debug> Termination for Result<(), E> {
    fn report(self) -> u8 {
        let Err(error) = self else { return 0 };
        crate::println!("Error: {error:?}");
        1
    }
}

/// Ends the program. DOS closes its files.
#[inline(always)]
pub fn exit(code: u8) -> ! {
    loop {
        // SAFETY: this DOS call does not return.
        unsafe { call_dos(0x4C00 | u16::from(code), 0, 0, Address::number(0)) };
    }
}

/// The report of a panic, and the parts of any other. Formatting it would add a kilobyte to every program.
static mut REPORT: [u8; REPORT_BYTES] = *b"panicked at code offset 0000; find it using cargo win16 where\r\n";
const REPORT_BYTES: usize = 63;
const PLACE: Range<usize> = 8..28;

#[doc(hidden)]
#[inline(always)]
pub fn report_trap(code_offset: u16) -> ! {
    end_report(report_for(code_offset))
}

#[doc(hidden)]
#[inline(always)]
pub fn report_near_stop(cause: &str, code_offset: u16) -> ! {
    let report = report_for(code_offset);
    write_bytes(cause.as_bytes());
    end_report(&report[PLACE.start..])
}

#[doc(hidden)]
#[inline(always)]
pub fn report_stop(cause: &str, code_offset: u16, segment: u16) -> ! {
    let report = report_for(code_offset);
    write_bytes(cause.as_bytes());
    write_bytes(&report[PLACE]);
    write_bytes(b" of segment ");
    let mut unit = 10_000;
    while unit > 0 {
        if segment >= unit {
            write_bytes(&[b'0' + (segment / unit % 10) as u8]);
        }
        unit /= 10;
    }
    end_report(&report[PLACE.end..])
}

fn report_for(mut code_offset: u16) -> &'static [u8; REPORT_BYTES] {
    prepare_report();
    // SAFETY: only a program that is ending comes here, and it never goes back to a report that it has begun.
    let report = unsafe { (&raw mut REPORT).as_mut_unchecked() };
    for digit in &mut report[PLACE.end - 4..PLACE.end] {
        code_offset = code_offset.rotate_left(4);
        *digit = b"0123456789ABCDEF"[usize::from(code_offset & 0xF)];
    }
    report
}

fn end_report(rest: &[u8]) -> ! {
    write_bytes(rest);
    exit(PANIC_EXIT_CODE)
}

#[doc(hidden)]
pub fn report_panic(info: &core::panic::PanicInfo) -> ! {
    prepare_report();
    crate::println!("{info}");
    exit(PANIC_EXIT_CODE)
}

/// Names the main function of a DOS program, a `fn()` that returns `()` or a `Result`. Errors and panics are reported
/// on standard output.
#[cfg(not(dos_std))]
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        const _: () = {
            #[unsafe(export_name = "start.dos")]
            extern "C" fn __dos_start(_psp: u16) -> u8 {
                let main: fn() -> _ = $main;
                $crate::process::Termination::report(main())
            }

            #[unsafe(export_name = "runtime.trap")]
            extern "C" fn __dos_trap(code_offset: u16) -> ! {
                $crate::process::report_trap(code_offset)
            }

            #[unsafe(export_name = "runtime.far_trap")]
            extern "C" fn __dos_far_trap(code_offset: u16, segment: u16) -> ! {
                $crate::process::report_stop("panicked", code_offset, segment)
            }

            #[unsafe(export_name = "runtime.default_stack_overflow")]
            extern "C" fn __dos_stack_overflow(code_offset: u16, segment: u16) -> ! {
                $crate::process::report_stop("stack overflow", code_offset, segment)
            }

            #[unsafe(export_name = "runtime.near_stack_overflow")]
            extern "C" fn __dos_near_stack_overflow(code_offset: u16) -> ! {
                $crate::process::report_near_stop("stack overflow", code_offset)
            }

            #[panic_handler]
            fn __dos_panic(info: &::core::panic::PanicInfo) -> ! {
                $crate::process::report_panic(info)
            }
        };
    };
}

/// The same where `std` is linked, as it is in tests. That has the start-up code, and reports panics.
#[cfg(dos_std)]
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        $crate::entry_for_tests!($main);

        #[cfg(not(test))]
        const _: () = {
            extern crate std;

            #[unsafe(export_name = "main")]
            extern "C" fn __dos_main(_: ::core::ffi::c_int, _: *const *const u8) -> ::core::ffi::c_int {
                let main: fn() -> _ = $main;
                std::process::exit($crate::process::Termination::report(main()).into())
            }
        };
    };
}

/// Under `#![no_main]` rustc writes the function that runs the tests, and nothing calls it. `cargo win16` names it.
#[doc(hidden)]
#[macro_export]
macro_rules! entry_for_tests {
    ($main:path) => {
        #[cfg(test)]
        const _: () = {
            extern crate std;

            #[unsafe(export_name = "main")]
            extern "C" fn __dos_test_main(_: ::core::ffi::c_int, _: *const *const u8) -> ::core::ffi::c_int {
                // The program is not dead code, though no test calls it.
                let _ = $main;
                self::__run_tests();
                std::process::exit(0)
            }
        };
    };
}
