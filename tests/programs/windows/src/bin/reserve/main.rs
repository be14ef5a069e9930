//! Measures how much of the program's stack Windows and DOS use, which the checks of the stack must leave free.

#![no_std]
#![no_main]

#[path = "../squeeze/memory.rs"]
mod memory;

use core::ffi::CStr;
use core::hint::black_box;

use win16::file::File;
use win16::gdi::WindowDc;
use win16::{MessageBox, Point, Rect, Result, Text, Ui, system};

win16::entry!(main);

/// What the code generator leaves free below every frame.
const RESERVE: usize = 1408;
const WATCHED_BYTES: usize = 4096;
const UNTOUCHED: u8 = 0xA5;

fn main(ui: &mut Ui) -> Result<()> {
    let mut result = Text::<100>::new();
    let mut measure = |name: &CStr, call: &mut dyn FnMut()| {
        // Windows then has to load its own code again, on this stack too.
        memory::squeeze();
        let used = stack_used_by(call);
        result.push(name).push(if (100..=RESERVE).contains(&used) { c" fits;" } else { c" takes " });
        if !(100..=RESERVE).contains(&used) {
            result.push_number(used as _);
        }
    };
    let screen = WindowDc::screen()?;
    measure(c"text", &mut || screen.text(Point::new(0, 0), c"Reserve"));
    measure(c"shape", &mut || screen.round_rect(Rect::new(0, 0, 60, 40), win16::Size::new(10, 10)));
    drop(screen);
    let path = system::path_beside_program(c"RESULT.TXT");
    measure(c"file", &mut || _ = File::create(&path));
    measure(c"box", &mut || _ = MessageBox::new(c"Reserve", c"Press Enter.").show(ui));
    File::create(&path).and_then(|mut file| file.write_all(result.to_bytes())).expect("the disk takes the result");
    Ok(())
}

/// The few bytes of the closure's own frame count too.
#[inline(never)]
fn stack_used_by(call: &mut dyn FnMut()) -> usize {
    let mut mark = 0u8;
    // The rest of this frame may lie below the mark.
    let top = black_box(&raw mut mark).wrapping_sub(32);
    let below = |depth: usize| top.wrapping_sub(depth);
    // SAFETY: these bytes are the free part of the stack, which is twice as large.
    unsafe {
        for depth in 0..WATCHED_BYTES {
            below(depth).write_volatile(UNTOUCHED);
        }
        call();
        32 + (0..WATCHED_BYTES).rfind(|&depth| below(depth).read_volatile() != UNTOUCHED).unwrap_or(0)
    }
}
