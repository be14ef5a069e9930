//! How a program ends early.
//!
//! `std`'s own way with a panic needs the heap, threads' names and backtraces. So a program takes that way only once it
//! has set a hook, and the optimiser leaves it out of all others.

use core::panic::{Location, PanicInfo};

use super::{stdio, system};
use crate::fmt::{Arguments, Display};
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::Relaxed;

/// What a Unix shell shows after an abort.
const ABORT_EXIT_CODE: u8 = 134;

/// A program has one copy of `dos` inside `std`, and may have another of its own. Both use this.
#[unsafe(export_name = "std.changes")]
static CHANGES: dos::process::Changes = dos::process::Changes::none();

static HAS_HOOK: AtomicBool = AtomicBool::new(false);

pub fn note_hook() {
    HAS_HOOK.store(true, Relaxed);
}

/// Returns only if there is a hook to run.
#[inline(always)]
pub fn end_unless_hooked(info: &PanicInfo<'_>) {
    static IS_PANICKING: AtomicBool = AtomicBool::new(false);
    // The way to a hook leads through a lock and a thread local.
    if !HAS_HOOK.load(Relaxed) || dos::interrupt::is_restricted() {
        // Formatting a message may panic in its turn.
        match info.location() {
            Some(location) if !IS_PANICKING.swap(true, Relaxed) => report(location, &info.message()),
            _ => show(format_args!("panicked while showing a panic")),
        }
        end();
    }
}

pub fn report(location: &Location<'_>, message: &dyn Display) {
    if system::has_console() {
        show(format_args!("\nthread 'main' panicked at {location}:\n{message}"));
    } else {
        show(format_args!("{location}: {message}"));
    }
}

pub fn report_failed_allocation(bytes: usize) {
    show(format_args!("memory allocation of {bytes} bytes failed"));
}

fn show(message: Arguments<'_>) {
    if system::has_console() {
        dos::process::prepare_report();
        stdio::flush_at_exit();
        stdio::print_error(format_args!("{message}\n"));
    } else {
        system::alert(message);
    }
}

/// Ends the program after a panic, since nothing unwinds.
pub fn end() -> ! {
    stdio::flush_at_exit();
    dos::process::exit(dos::process::PANIC_EXIT_CODE)
}

pub fn abort() -> ! {
    dos::process::exit(ABORT_EXIT_CODE)
}
