//! The code that the two programs of `tests/shared_code.rs` have in common.
#![no_std]

use win16::{Shared, Text, Ui, file::File};

static TOTAL: Shared<u16> = Shared::new(100);

/// Calls back into the program from a segment that Windows has to load, and meanwhile has that discarded.
#[inline(never)]
pub fn report(ui: &mut Ui, file: &core::ffi::CStr, step: &dyn Fn(u16) -> u16) {
    for _ in 0..3 {
        // SAFETY: no pointer is passed.
        unsafe { win16::sys::GlobalCompact(u32::MAX) };
        *TOTAL.get_mut(ui) = step(*TOTAL.get(ui));
    }
    let mut text = Text::<20>::new();
    text.push(c"total ").push_number(*TOTAL.get(ui));
    File::create(file).unwrap().write_all(text.to_bytes()).unwrap();
}
