//! DOS's standard input, output and error.

use core::fmt;

use crate::cpu::Address;
use crate::file::{self, File};
use crate::process::call_dos;

const STANDARD_INPUT: u16 = 0;
const STANDARD_OUTPUT: u16 = 1;
const STANDARD_ERROR: u16 = 2;

/// Standard output. As a [`fmt::Write`], it ends lines the DOS way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Console;

/// Standard error, in the same way.
#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorConsole;

/// Writes bytes as they are. A full disk behind a redirection loses the rest.
pub fn write_bytes(bytes: &[u8]) {
    write_to(STANDARD_OUTPUT, bytes);
}

/// The same to standard error.
pub fn write_error_bytes(bytes: &[u8]) {
    write_to(STANDARD_ERROR, bytes);
}

#[inline(always)]
fn write_to(handle: u16, bytes: &[u8]) {
    // Writing nothing would cut a file short.
    if !bytes.is_empty() {
        // SAFETY: this DOS call only reads the slice.
        unsafe { call_dos(0x4000, handle, bytes.len() as u16, Address::of(bytes)) };
    }
}

#[inline(always)]
fn write_lines(text: &str, write: impl Fn(&[u8])) -> fmt::Result {
    for (index, line) in text.as_bytes().split(|&byte| byte == b'\n').enumerate() {
        if index > 0 {
            write(b"\r\n");
        }
        write(line);
    }
    Ok(())
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write_lines(text, write_bytes)
    }
}

impl fmt::Write for ErrorConsole {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write_lines(text, write_error_bytes)
    }
}

/// Reads standard input as it is, and returns the count, which is 0 at the end. The keyboard gives a line at a time.
// `cargo win16 run` knows by this function's symbol that a program wants its input.
#[inline(never)]
pub fn read_bytes(buffer: &mut [u8]) -> file::Result<usize> {
    File::standard(STANDARD_INPUT).read(buffer)
}

/// Reads the next line of standard input, or as much of it as fits. A whole line ends in LF, and has no CR. At the end of
/// the input, or at Ctrl+Z, the result is empty.
pub fn read_line(buffer: &mut [u8]) -> file::Result<&[u8]> {
    const CTRL_Z: u8 = 0x1A;
    let (mut length, mut next) = (0, [0]);
    while length < buffer.len() && next != *b"\n" && read_bytes(&mut next)? == 1 && next != [CTRL_Z] {
        if next != *b"\r" {
            buffer[length] = next[0];
            length += 1;
        }
    }
    Ok(&buffer[..length])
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

/// Prints a line to standard error, like `std::eprintln!`.
#[macro_export]
macro_rules! eprintln {
    ($($($argument:tt)+)?) => {{
        $(let _ = ::core::fmt::Write::write_fmt(&mut $crate::console::ErrorConsole, ::core::format_args!($($argument)+));)?
        $crate::console::write_error_bytes(b"\r\n");
    }};
}
