//! Rust that must print the same on the host and as 8086 code. Each suite is one DOS program.
//!
//! Nothing here may depend on the width of `usize`.

#![no_std]

mod atomics;
mod digest;
mod floats;
mod integers;
mod language;
mod shifts;

pub use atomics::atomics;
pub use floats::{decimal, floats};
pub use integers::{int8, int16, int32, int64, int128};
pub use language::language;
pub use shifts::shifts;

/// Where a suite prints.
pub type Out<'a> = &'a mut dyn core::fmt::Write;

/// Makes a suite the whole of a DOS program.
#[macro_export]
macro_rules! program {
    ($suite:ident) => {
        dos::entry!(main);

        fn main() {
            $crate::$suite(&mut dos::console::Console).expect("the console takes everything");
        }
    };
}
