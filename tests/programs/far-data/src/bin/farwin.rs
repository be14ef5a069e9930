//! Has statics in several segments and most of the global heap. It writes what it finds to RESULT.TXT.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::string::String;
use core::fmt::Write;

use win16::file::File;
use win16::{App, Class, Result, Text, Ui, system};

win16::entry!(main);

#[global_allocator]
static HEAP: win16::Heap = win16::Heap;

/// Windows 3 and Wine have more memory than is worth taking.
const LAST_REAL_MODE_VERSION: u8 = 2;
/// The one arena that the heap keeps, and what Windows loads meanwhile.
const KEPT_BYTES: u32 = 24 * 1024;

struct Idle;

impl App for Idle {}

fn main(ui: &mut Ui) -> Result<()> {
    let mut report = String::new();
    far_cases::statics(&mut report).and_then(|()| far_cases::churn(&mut report)).unwrap();
    if system::version().0 <= LAST_REAL_MODE_VERSION {
        let before = system::free_memory();
        let taken = far_cases::take_all_memory();
        writeln!(report, "{} {}", taken > before - KEPT_BYTES, system::free_memory() > before - KEPT_BYTES).unwrap();
    }
    writeln!(report, "{:?}", Text::<8>::new().push(c"café").to_bytes()).unwrap();
    File::create(&system::path_beside_program(c"RESULT.TXT")).unwrap().write_all(report.as_bytes()).unwrap();
    Class::new(c"Far").run(ui, c"Far data", &Idle)
}
