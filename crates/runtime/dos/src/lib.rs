//! Start-up, console, files and far memory for Rust on the 8086.

#![no_std]

pub mod console;
pub mod cpu;
pub mod critical_error;
pub mod far;
pub mod file;
pub mod heap;
pub mod process;

#[cfg(dos_std)]
#[doc(hidden)]
pub use self::file::for_std;
