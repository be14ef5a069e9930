//! Start-up, console, files, far memory and the PC's hardware for Rust on the 8086.

#![no_std]

pub mod console;
pub mod cpu;
pub mod critical_error;
pub mod far;
pub mod file;
pub mod heap;
pub mod interrupt;
pub mod keyboard;
pub mod port;
pub mod process;
pub mod timer;
pub mod video;

#[cfg(dos_std)]
#[doc(hidden)]
pub use self::file::for_std;
