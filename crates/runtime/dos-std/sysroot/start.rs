//! The start of a DOS program that has `std`. `cargo win16` links it into each.

#![no_std]

use core::alloc::GlobalAlloc;
use core::ffi::{c_char, c_int};
use core::fmt::Arguments;

unsafe extern "Rust" {
    #[link_name = "std.flush_at_exit"]
    safe fn flush_at_exit();
}

unsafe extern "C" {
    /// rustc writes it around the program's own `main`.
    fn main(count: c_int, arguments: *const *const c_char) -> c_int;
}

#[unsafe(export_name = "start.dos")]
extern "C" fn start() -> u8 {
    // A program that expects errors should get one, and its user no "Abort, Retry?".
    dos::critical_error::fail();
    // SAFETY: `std` asks DOS for the arguments, and does not look at these.
    unsafe { main(0, core::ptr::null()) as u8 }
}

/// Panics have messages here, so only `core::intrinsics::abort` leads to a trap.
#[unsafe(export_name = "runtime.trap")]
extern "C" fn trap(code_offset: u16, segment: u16) -> ! {
    report_stop("aborted", code_offset, segment)
}

#[unsafe(export_name = "runtime.default_stack_overflow")]
extern "C" fn stack_overflow(code_offset: u16, segment: u16) -> ! {
    report_stop("stack overflow", code_offset, segment)
}

/// Keeps what the program has printed, and puts the report on standard error.
fn report_stop(cause: &str, code_offset: u16, segment: u16) -> ! {
    dos::process::prepare_report();
    flush_at_exit();
    dos::for_std::send_output_to_error();
    dos::process::report_stop(cause, code_offset, segment)
}

// `sys/system.rs` says what the rest are for.

#[unsafe(export_name = "std.heap")]
fn heap() -> &'static dyn GlobalAlloc {
    &dos::heap::Heap
}

#[unsafe(export_name = "std.has_console")]
fn has_console() -> bool {
    true
}

#[unsafe(export_name = "std.alert")]
fn alert(_: Arguments<'_>) {
    unreachable!("DOS has a console")
}

/// From DOS 3 on, the path follows the environment and a count of one.
#[unsafe(export_name = "std.program_path")]
fn program_path(buffer: &mut [u8; 128]) -> usize {
    if dos::for_std::dos_version() < 3 {
        return 0;
    }
    let mut block = dos::for_std::environment();
    while block.by_ref().take_while(|&byte| byte != 0).count() > 0 {}
    let path = block.skip_while(|&byte| byte <= 1).take_while(|&byte| byte != 0);
    buffer.iter_mut().zip(path).map(|(place, byte)| *place = byte).count()
}
