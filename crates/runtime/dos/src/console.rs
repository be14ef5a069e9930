//! Text on DOS's standard output.

use core::fmt;

use crate::cpu::Address;
use crate::process::call_dos;

const STANDARD_OUTPUT: u16 = 1;

/// Standard output. As a [`fmt::Write`], it ends lines the DOS way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Console;

/// Writes bytes as they are. A full disk behind a redirection loses the rest.
pub fn write_bytes(bytes: &[u8]) {
    // Writing nothing would cut a file short.
    if !bytes.is_empty() {
        // SAFETY: this DOS call only reads the slice.
        unsafe { call_dos(0x4000, STANDARD_OUTPUT, bytes.len() as u16, Address::of(bytes)) };
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (index, line) in text.as_bytes().split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                write_bytes(b"\r\n");
            }
            write_bytes(line);
        }
        Ok(())
    }
}

/// Prints to standard output, like `std::print!`.
#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => {{
        let _ = ::core::fmt::Write::write_fmt(&mut $crate::console::Console, ::core::format_args!($($argument)*));
    }};
}

/// Prints a line to standard output, like `std::println!`.
#[macro_export]
macro_rules! println {
    ($($($argument:tt)+)?) => {{
        $($crate::print!($($argument)+);)?
        $crate::console::write_bytes(b"\r\n");
    }};
}
