//! More data than one segment holds, in statics and on the heap. Each case prints the same on the host.

#![no_std]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{Result, Write};
use core::hint::black_box;
use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

/// The largest object that there can be.
pub const MOST_BYTES: usize = 65_520;

type Function = fn(u32) -> u32;

static SQUARES: [u16; MOST_BYTES / 2] = {
    let (mut squares, mut at) = ([0; _], 0);
    while at < squares.len() {
        squares[at] = (at * at) as u16;
        at += 1;
    }
    squares
};
static ZEROS: [AtomicU8; 40_000] = [const { AtomicU8::new(0) }; _];
static ONES: [AtomicU32; 8_000] = [const { AtomicU32::new(1) }; _];
/// Addresses of far and near statics, and of a function.
static INDEX: (&[u16], &AtomicU8, &str, Function) = (SQUARES.split_at(32_000).1, &ZEROS[39_999], "near", u32::isqrt);

/// Reads and writes statics in three far segments.
pub fn statics(out: &mut dyn Write) -> Result {
    let (tail, last, text, root) = *black_box(&INDEX);
    last.store(9, Relaxed);
    black_box(&ONES)[7_999].fetch_add(70_000, Relaxed);
    let squares: u32 = black_box(&SQUARES).iter().map(|&square| u32::from(square)).sum();
    let zeros: u32 = black_box(&ZEROS).iter().map(|byte| u32::from(byte.load(Relaxed))).sum();
    let ones: u32 = ONES.iter().map(|number| number.load(Relaxed)).sum();
    writeln!(out, "{squares} {zeros} {ones} {} {text} {}", tail[759], root(ones))
}

#[repr(align(64))]
struct Aligned(u8);

/// Grows and shrinks blocks on both sides of the size at which they get a segment of their own.
pub fn churn(out: &mut dyn Write) -> Result {
    let mut slots: [(Vec<u16>, Option<Box<Aligned>>); 16] = Default::default();
    let (mut seed, mut intact) = (1u16, 0);
    for _ in 0..300 {
        seed = seed.wrapping_mul(25173).wrapping_add(13849);
        let index = seed >> 12;
        let (words, boxed) = &mut slots[usize::from(index)];
        let is_aligned = |it: &Aligned| it.0 == 7 && black_box(core::ptr::from_ref(it)).addr().is_multiple_of(64);
        intact += u16::from(words.iter().all(|&word| word == index) && boxed.as_deref().is_none_or(is_aligned));
        words.resize(usize::from(seed & 0x7FF), index);
        words.shrink_to_fit();
        *boxed = (seed & 0x800 == 0).then(|| Box::new(Aligned(7)));
    }
    writeln!(out, "{intact} intact")
}

/// Takes blocks until there are no more, and gives them back. Returns their bytes. It is not for the host.
pub fn take_all_memory() -> u32 {
    let mut blocks: Vec<Vec<u8>> = Vec::with_capacity(200);
    for size in [MOST_BYTES, 20_000, 5_000, 500] {
        while blocks.len() < blocks.capacity() {
            let mut block = Vec::new();
            let Ok(()) = block.try_reserve_exact(size) else { break };
            block.resize(size, blocks.len() as u8);
            blocks.push(block);
        }
    }
    let is_intact = |(block, number): &(&Vec<u8>, u8)| block.first() == Some(number) && block.last() == Some(number);
    black_box(&blocks).iter().zip(0..).filter(is_intact).map(|(block, _)| block.len() as u32).sum()
}
