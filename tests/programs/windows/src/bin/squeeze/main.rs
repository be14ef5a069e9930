//! Takes and overwrites all memory from inside nested callbacks.
//!
//! That throws out the code of USER that the callbacks must return to. Windows finds those return addresses by walking
//! the BP chain through our frames, so a compiler that breaks the chain hangs here. Wine never moves code.

#![no_std]
#![no_main]

mod memory;

use core::cell::Cell;
use core::hint::black_box;

use win16::{Class, Dialog, DialogMessage, GlobalBlock, Result, Ui, Window, sys, system};
use windows_programs::{Report, check};

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Squeeze"), c"Squeeze", checks)
}

fn checks(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let gap = GlobalBlock::new(20_000)?;
    // Too large for a hole between other blocks, from where it would not have to move.
    let mut block = GlobalBlock::new(16_000)?;
    block.lock().bytes_mut().write(990, b"still here").unwrap();
    let first_place = block.lock().bytes().as_far();
    drop(gap);
    let data_segment = sys::Far::from(report).segment();

    let outer = Dialog::modal(ui, IDD_OUTER, window, |ui, outer, message| {
        if timer_fired(outer, message) {
            let inner = Dialog::modal(ui, IDD_INNER, outer, |ui, inner, message| {
                if timer_fired(inner, message) {
                    check!(report, ui, c"inner dialog: USER was discarded", squeeze_under_frames(5));
                    inner.close(ui, 11);
                }
            });
            check!(report, ui, c"inner dialog returned", inner == Ok(11));
            check!(report, ui, c"outer dialog: USER was discarded", squeeze_under_frames(2));
            outer.close(ui, 22);
        }
    });
    check!(report, ui, c"outer dialog returned", outer == Ok(22));
    check!(report, ui, c"window: USER was discarded", squeeze_under_frames(0));

    let mut text = [0; 10];
    block.lock().bytes().read(990, &mut text).unwrap();
    check!(report, ui, c"a global block moved", block.lock().bytes().as_far() != first_place);
    check!(report, ui, c"and kept its bytes", text == *b"still here");
    check!(report, ui, c"our data stayed put", sys::Far::from(report).segment() == data_segment);
    check!(report, ui, c"the memory is back", system::free_memory() > 200_000);
    Ok(())
}

/// Starts a timer when the dialog opens, and is true the one time that it fires.
fn timer_fired(dialog: Dialog, message: DialogMessage) -> bool {
    match message {
        DialogMessage::Init => dialog.set_timer(1, 110).unwrap(),
        DialogMessage::Timer(id) => dialog.kill_timer(id),
        _ => {}
    }
    message == DialogMessage::Timer(1)
}

/// Squeezes below `depth` frames, with and without locals in memory, and checks that those survive.
#[inline(never)]
fn squeeze_under_frames(depth: u8) -> bool {
    let local = Cell::new([depth; 3]);
    black_box(&local);
    let evicted = if depth == 0 { memory::squeeze() } else { frameless(depth - 1) };
    evicted && local.get() == [depth; 3]
}

#[inline(never)]
fn frameless(depth: u8) -> bool {
    black_box(squeeze_under_frames(depth))
}
