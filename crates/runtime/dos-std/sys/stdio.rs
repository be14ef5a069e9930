//! Standard input, output and error.
//!
//! The screen needs a carriage return before each line feed. A file or a pipe gets the program's bytes unchanged.

use dos::file::{Error, Result};
use dos::for_std;

use super::error::{describe, from_dos};
use super::system::has_console;
use crate::cell::SyncUnsafeCell;
use crate::fmt::{self, Arguments};
use crate::io;
use crate::sys::AsInner;

const INPUT: u16 = 0;
const OUTPUT: u16 = 1;
const ERROR: u16 = 2;

pub const STDIN_BUF_SIZE: usize = 512;

fn write_unchanged(handle: u16, bytes: &[u8]) -> Result<()> {
    // Writing nothing would cut a file short.
    let is_written = bytes.is_empty() || for_std::write_standard(handle, bytes)? == bytes.len();
    // A device stops at Ctrl+Z, which is no fault of a disk.
    if is_written || for_std::is_device(handle) { Ok(()) } else { Err(Error::DiskFull) }
}

fn write(handle: u16, bytes: &[u8]) -> Result<()> {
    if !has_console() {
        return Ok(());
    }
    let mut rest = bytes;
    if for_std::is_device(handle) {
        while let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
            write_unchanged(handle, &rest[..end])?;
            write_unchanged(handle, b"\r\n")?;
            rest = &rest[end + 1..];
        }
    }
    write_unchanged(handle, rest)
}

/// Standard output that has not been written yet. It is a static so that printing needs no heap.
struct Pending {
    bytes: [u8; 256],
    length: u8,
}

impl Pending {
    fn with<T>(action: impl FnOnce(&mut Self) -> T) -> T {
        static PENDING: SyncUnsafeCell<Pending> = SyncUnsafeCell::new(Pending { bytes: [0; 256], length: 0 });
        dos::interrupt::refuse_in_handler();
        // SAFETY: there is one thread, and no action of this module prints or panics.
        action(unsafe { &mut *PENDING.get() })
    }

    fn push(&mut self, bytes: &[u8]) -> Result<()> {
        for &byte in bytes {
            self.bytes[usize::from(self.length)] = byte;
            self.length += 1;
            if byte == b'\n' || self.length == u8::MAX {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        write(OUTPUT, &self.bytes[..crate::mem::take(&mut self.length).into()])
    }
}

/// Nobody is left to hear of a failure. The start-up code calls it by name.
#[unsafe(export_name = "std.flush_at_exit")]
pub fn flush_at_exit() {
    _ = Pending::with(Pending::flush);
}

/// Formats to a standard handle, and keeps the cause of a failure.
struct Printer {
    handle: u16,
    outcome: Result<()>,
}

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.outcome = match self.handle {
            OUTPUT => Pending::with(|pending| pending.push(text.as_bytes())),
            handle => write(handle, text.as_bytes()),
        };
        self.outcome.map_err(|_| fmt::Error)
    }
}

fn print_to(handle: u16, text: Arguments<'_>) -> Result<()> {
    let mut printer = Printer { handle, outcome: Ok(()) };
    _ = fmt::write(&mut printer, text);
    printer.outcome
}

/// What `print!` does. With one thread it needs no lock.
pub fn print(text: Arguments<'_>) {
    if let Err(error) = print_to(OUTPUT, text) {
        panic!("failed printing to stdout: {}", describe(error.code().into()));
    }
}

/// What `eprint!` does. A failure has nowhere to be reported.
pub fn print_error(text: Arguments<'_>) {
    _ = print_to(ERROR, text);
}

/// Stands in for `io::LineWriter` in `io::Stdout`, because [`Stdout`] has its own buffer.
pub struct Unbuffered<W>(W);

impl<W> Unbuffered<W> {
    pub fn new(writer: W) -> Self {
        Self(writer)
    }

    pub fn with_capacity(_: usize, writer: W) -> Self {
        Self(writer)
    }
}

impl<W> crate::ops::Deref for Unbuffered<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.0
    }
}

impl<W> crate::ops::DerefMut for Unbuffered<W> {
    fn deref_mut(&mut self) -> &mut W {
        &mut self.0
    }
}

macro_rules! streams {
    ($($name:ident),*) => {$(
        pub struct $name;

        impl $name {
            pub const fn new() -> Self {
                Self
            }
        }
    )*};
}

streams!(Stdin, Stdout, Stderr);

impl io::Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if has_console() { for_std::read_standard(INPUT, buffer).map_err(from_dos) } else { Ok(0) }
    }
}

impl io::Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Whole lines go out in one call, however many they are.
        let (lines, rest) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let outcome = Pending::with(|pending| {
            if !lines.is_empty() {
                pending.flush()?;
                write(OUTPUT, lines)?;
            }
            pending.push(rest)
        });
        outcome.map(|()| bytes.len()).map_err(from_dos)
    }

    fn flush(&mut self) -> io::Result<()> {
        Pending::with(Pending::flush).map_err(from_dos)
    }
}

impl io::Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write(ERROR, bytes).map(|()| bytes.len()).map_err(from_dos)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// DOS gives every program its standard handles, so none is ever missing.
pub fn is_ebadf(_: &io::Error) -> bool {
    false
}

pub fn panic_output() -> Option<Stderr> {
    Some(Stderr)
}

/// What `io::IsTerminal` is implemented for.
pub trait Stream {
    fn is_device(&self) -> bool;
}

pub fn is_terminal(stream: &impl Stream) -> bool {
    stream.is_device()
}

impl Stream for crate::fs::File {
    fn is_device(&self) -> bool {
        self.as_inner().is_device()
    }
}

macro_rules! standard_handles {
    ($($handle:ident: $($stream:ty),*;)*) => {$($(
        impl Stream for $stream {
            fn is_device(&self) -> bool {
                has_console() && for_std::is_device($handle)
            }
        }
    )*)*};
}

standard_handles! {
    INPUT: io::Stdin, io::StdinLock<'_>;
    OUTPUT: io::Stdout, io::StdoutLock<'_>;
    ERROR: io::Stderr, io::StderrLock<'_>;
}
