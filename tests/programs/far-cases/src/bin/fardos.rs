//! Runs the cases, then takes all memory twice, and then asks for a block that is too large.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;

use dos::console::Console;
use far_cases::{MOST_BYTES, take_all_memory};

dos::entry!(main);

#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

fn main() -> core::fmt::Result {
    far_cases::statics(&mut Console)?;
    far_cases::churn(&mut Console)?;
    let (first, second) = (take_all_memory(), take_all_memory());
    // The one arena that the heap keeps may lie elsewhere the second time.
    dos::println!("{} {}", first > 400_000, first.abs_diff(second) < 0x4000);
    let fits = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    dos::println!("{:?}", [MOST_BYTES, MOST_BYTES + 1, 0x1_0010, 1 << 30].map(fits));
    Ok(())
}
