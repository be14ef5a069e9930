//! Watches a named segment being loaded when it is called, discarded, and then kept for good.

#![no_std]
#![no_main]

#[path = "../squeeze/memory.rs"]
mod memory;

use core::hint::black_box;

use win16::{Class, Result, Ui, Window, sys, system};
use windows_programs::{Report, check};

win16::entry!(main);

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Kept"), c"Kept", checks)
}

/// Cargo.toml puts it in the second segment. It is too large to be copied to its caller.
#[inline(never)]
fn spare(number: u32) -> u32 {
    black_box(number) / black_box(7) + black_box(number) % black_box(5)
}

fn is_spare_loaded() -> bool {
    place_of_spare() != 0
}

/// Whether it lies below the free memory. Above that is the reserve into which Windows loads its own code.
fn is_spare_low() -> bool {
    // SAFETY: the block is freed once, and never used.
    unsafe {
        let block = sys::GlobalAlloc(sys::GMEM_MOVEABLE, 0x8000);
        let is_low = place_of_spare() < sys::HIWORD(sys::GlobalHandle(block.0));
        sys::GlobalFree(block);
        is_low
    }
}

/// Its segment, or 0 if it is not loaded.
fn place_of_spare() -> u16 {
    /// The offsets of the table of segments in a module's header, and of a handle in that table's second row.
    const PLACES: [u16; 2] = [0x22, 10 + 8];
    // SAFETY: this only reads the module's header.
    unsafe {
        let module = sys::GetModuleHandle(c"KEPT".into()).0;
        let handle = dos::cpu::far_load16(module, dos::cpu::far_load16(module, PLACES[0]) + PLACES[1]);
        sys::HIWORD(sys::GlobalHandle(handle))
    }
}

fn checks(ui: &mut Ui, _: Window, report: &Report) -> Result<()> {
    check!(report, ui, c"not loaded at the start", !is_spare_loaded());
    check!(report, ui, c"loaded by a call", spare(99) == 18 && is_spare_loaded());
    check!(report, ui, c"among Windows's code", !is_spare_low());
    check!(report, ui, c"discarded by a squeeze", memory::squeeze() && !is_spare_loaded());
    check!(report, ui, c"not kept without the memory", system::keep_code(0x10_0000).is_err());
    system::keep_code(0)?;
    check!(report, ui, c"loaded to be kept", is_spare_loaded());
    check!(report, ui, c"out of Windows's reserve", is_spare_low());
    check!(report, ui, c"kept through a squeeze", memory::squeeze() && is_spare_loaded());
    check!(report, ui, c"and through another", memory::squeeze() && is_spare_loaded() && spare(99) == 18);
    Ok(())
}
