//! Has only constants outside its data segment, so two instances can run. Each has its own statics, and its own
//! pointers to them.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use win16::file::File;
use win16::{App, Class, Result, Text, Ui, system};

win16::entry!(main);

static TABLE: [u8; 60_000] = [7; _];
static RUNS: AtomicU16 = AtomicU16::new(0);
static POINTER: &AtomicU16 = &RUNS;

struct Idle;

impl App for Idle {}

fn main(ui: &mut Ui) -> Result<()> {
    black_box(&POINTER).fetch_add(1, Relaxed);
    let mut text = Text::<16>::new();
    text.push_number(RUNS.load(Relaxed)).push_byte(b' ').push_number(black_box(&TABLE)[59_999].into());
    let name = if system::is_first_instance() { c"FIRST.TXT" } else { c"SECOND.TXT" };
    File::create(&system::path_beside_program(name)).unwrap().write_all(text.to_bytes()).unwrap();
    Class::new(c"Share").run(ui, c"Shared constants", &Idle)
}
