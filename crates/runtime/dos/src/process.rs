//! How a DOS program starts and ends.

use crate::console::write_bytes;
use crate::cpu::{Registers, interrupt_21};

/// The exit code after a panic, as on other systems.
pub const PANIC_EXIT_CODE: u8 = 101;

/// Ends the program. DOS closes its files.
pub fn exit(code: u8) -> ! {
    loop {
        // SAFETY: this DOS call does not return.
        unsafe { interrupt_21(&mut Registers { ax: 0x4C00 | u16::from(code), ..Registers::default() }) };
    }
}

#[doc(hidden)]
pub fn report_trap(code_offset: u16) -> ! {
    let digit = |shift: u16| b"0123456789ABCDEF"[usize::from(code_offset >> shift & 0xF)];
    write_bytes(b"panicked at code offset ");
    [12, 8, 4, 0].into_iter().for_each(|shift| write_bytes(&[digit(shift)]));
    write_bytes(b"; the map file names the function\r\n");
    exit(PANIC_EXIT_CODE)
}

#[doc(hidden)]
pub fn report_panic(info: &core::panic::PanicInfo) -> ! {
    crate::println!("{info}");
    exit(PANIC_EXIT_CODE)
}

/// Makes a `fn()` the start of a DOS program, and reports panics on standard output.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        const _: () = {
            #[unsafe(export_name = "start.dos")]
            extern "C" fn start(_psp: u16) -> u8 {
                ($main as fn())();
                0
            }

            #[unsafe(export_name = "runtime.trap")]
            extern "C" fn trap(code_offset: u16) -> ! {
                $crate::process::report_trap(code_offset)
            }

            #[panic_handler]
            fn panic(info: &::core::panic::PanicInfo) -> ! {
                $crate::process::report_panic(info)
            }
        };
    };
}
