//! Has more code than there is memory for, so Windows must discard segments that calls are waiting to return to.
//!
//! Each instance writes how many of its checks passed to FIRST.TXT or SECOND.TXT.

#![no_std]
#![no_main]

#[path = "../squeeze/memory.rs"]
mod memory;
mod stages;

use core::cell::Cell;
use core::hint::black_box;

use stages::{ROWS, SEED, Stage, combine};
use win16::file::File;
use win16::{App, Class, Dc, Message, Rect, Result, Text, Ui, Window, system};

win16::entry!(main);

/// Windows 3 and Wine neither run short of memory nor move code.
const LAST_REAL_MODE_VERSION: u8 = 2;
const BOTTOM: u64 = 0x0123_4567_89AB_CDEF;
const ROUNDS: u16 = 4;
const LEAST_FILE_SIZE: u32 = 300 * 1024;

struct Program {
    /// In kilobytes, once every instance has started.
    free: Cell<u16>,
    passed: Cell<u16>,
}

fn main(ui: &mut Ui) -> Result<()> {
    // A better optimiser must not shrink the program until it shows nothing.
    assert!(File::open(&system::program_path()).and_then(|mut file| file.size()).unwrap() >= LEAST_FILE_SIZE);
    Class::new(c"Large").run(ui, c"Large", &Program { free: Cell::new(0), passed: Cell::new(0) })
}

fn is_real_mode() -> bool {
    system::version().0 <= LAST_REAL_MODE_VERSION
}

fn squeeze() -> u64 {
    if is_real_mode() && !memory::squeeze() { 0 } else { BOTTOM }
}

/// Runs a quarter of the stages, one inside the other. They lie all over the program.
fn is_right(round: u16, bottom: fn() -> u64) -> bool {
    let chain: [&dyn Stage; 64] = core::array::from_fn(|at| ROWS[at % 16][usize::from(round % 4) * 4 + at / 16]);
    let expected = chain.iter().rev().fold(BOTTOM, |below, stage| combine(below, stage.expected()));
    chain[0].run(black_box(SEED), &chain[1..], black_box(bottom)) == expected
}

impl App for Program {
    fn message(&self, _: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Create => window.set_timer(1, 220).unwrap(),
            // Between two rounds, the other instance has its turn.
            Message::Timer(round) => {
                window.kill_timer(round);
                self.free.set(self.free.get().max((system::free_memory() / 1024) as u16));
                let results = [is_right(round, || BOTTOM), is_right(round, squeeze)];
                self.passed.set(self.passed.get() + results.map(u16::from).iter().sum::<u16>());
                if round < ROUNDS { window.set_timer(round + 1, 220).unwrap() } else { self.report() }
            }
            _ => {}
        }
    }

    fn paint(&self, _: &mut Ui, _: Window, _: &Dc, _: Rect) {}
}

impl Program {
    fn report(&self) {
        let mut text = Text::<40>::new();
        text.push_number(self.passed.get()).push(c" passed");
        if is_real_mode() {
            text.push(if self.free.get() < 200 { c" in under 200K" } else { c" in ample memory" });
        }
        let name = if system::is_first_instance() { c"FIRST.TXT" } else { c"SECOND.TXT" };
        File::create(&system::path_beside_program(name)).unwrap().write_all(text.to_bytes()).unwrap();
    }
}
