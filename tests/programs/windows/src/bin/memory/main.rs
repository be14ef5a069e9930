//! Uses `alloc` on the local heap, and then overflows the stack from inside a window procedure.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::hint::black_box;

use win16::file::File;
use win16::{App, Class, Message, Ui, Window};

win16::entry!(main);

#[global_allocator]
static HEAP: win16::Heap = win16::Heap;

/// The statics lie below the stack, so an overflow would reach this.
#[cfg(not(debug_assertions))]
static mut GUARDED: [u8; 64] = [7; 64];

#[repr(align(32))]
struct Aligned(u16);

/// Takes the place of the runtime's handler.
#[cfg(not(debug_assertions))]
#[unsafe(export_name = "runtime.stack_overflow")]
extern "C" fn stack_overflow(_: u16) -> ! {
    // SAFETY: nothing else uses the static.
    let intact = unsafe { (&raw const GUARDED).read_volatile() } == [7; 64];
    File::create(c"STACK.TXT")
        .unwrap()
        .write_all(format!("overflow caught, statics intact: {intact}").as_bytes())
        .unwrap();
    dos::process::exit(0)
}

#[inline(never)]
fn descend(above: &[u8; 300]) -> u8 {
    let here = black_box(*above);
    if here[0] == 0 { descend(&here) ^ black_box(&here)[1] } else { 0 }
}

struct Program;

impl App for Program {
    fn message(&self, _: &mut Ui, _: Window, message: Message) {
        if message == Message::Create {
            black_box(descend(&[0; 300]));
        }
    }
}

fn main(ui: &mut Ui) -> win16::Result<()> {
    #[cfg(not(debug_assertions))]
    black_box(&raw mut GUARDED);
    // In all, many times what the heap holds.
    let mut total = 0;
    for _ in 0..100 {
        let boxes: Vec<Box<Aligned>> = (0..20).map(|number| Box::new(Aligned(number))).collect();
        let is_aligned = |it: &&Aligned| black_box(&raw const **it).addr().is_multiple_of(32);
        total += boxes.iter().map(Box::as_ref).filter(is_aligned).map(|it| it.0).sum::<u16>();
    }
    let mut large: [Vec<u8>; 2] = Default::default();
    let refused = black_box(&mut large).iter_mut().any(|bytes| bytes.try_reserve(30_000).is_err());
    drop(large);
    File::create(c"HEAP.TXT").unwrap().write_all(format!("{total} {refused}").as_bytes()).unwrap();
    Class::new(c"Memory").run(ui, c"Memory", &Program)
}
