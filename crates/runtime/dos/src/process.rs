//! How a DOS program starts and ends.

use crate::console::write_bytes;
use crate::cpu::{Registers, interrupt_21};

/// The exit code after a panic, as on other systems.
pub const PANIC_EXIT_CODE: u8 = 101;

/// A DOS call whose result does not matter. Not inlined, since filling in the registers is most of its size.
#[inline(never)]
pub(crate) unsafe fn call_dos(ax: u16, bx: u16, cx: u16, dx: u16) {
    // SAFETY: the caller answers for the call.
    unsafe { interrupt_21(&mut Registers { ax, bx, cx, dx, ..Registers::default() }) }
}

/// Ends the program. DOS closes its files.
pub fn exit(code: u8) -> ! {
    loop {
        // SAFETY: this DOS call does not return.
        unsafe { call_dos(0x4C00 | u16::from(code), 0, 0, 0) };
    }
}

#[doc(hidden)]
pub fn report_trap(mut code_offset: u16) -> ! {
    write_bytes(b"panicked at code offset ");
    for _ in 0..4 {
        code_offset = code_offset.rotate_left(4);
        write_bytes(&b"0123456789ABCDEF"[usize::from(code_offset & 0xF)..][..1]);
    }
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

            // Defining this makes the code generator check the stack on entering each function.
            #[cfg(debug_assertions)]
            #[unsafe(export_name = "runtime.stack_overflow")]
            extern "C" fn stack_overflow(code_offset: u16) -> ! {
                ::core::panic!("stack overflow at code offset {code_offset:04X}")
            }

            #[panic_handler]
            fn panic(info: &::core::panic::PanicInfo) -> ! {
                $crate::process::report_panic(info)
            }
        };
    };
}
