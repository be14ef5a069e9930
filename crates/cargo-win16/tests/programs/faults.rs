//! Fails in the way that its command line names. The tests find each line by the comment at its end.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;

dos::entry!(main);

#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

fn main() {
    let mut buffer = [0; 127];
    match dos::process::command_line(&mut buffer) {
        fault @ (b"index" | b"expect") => outer(8 - fault.len(), (fault.len() == 5).then_some(1)), // main
        b"stack" => _ = black_box(ping(black_box(1))),        // stack
        b"heap" => hoard(),                                   // heap
        _ => _ = black_box(light(black_box(3)) ^ heavy(black_box(9))),
    }
    dos::println!("done");
}

/// It needs no frame, so the chain of BPs passes over it.
#[inline(never)]
fn outer(index: usize, setting: Option<u8>) {
    let sum = checks(index, setting); // outer
    dos::console::write_bytes(&b"0123456789"[..usize::from(sum % 8)]);
}

/// Its two checks share one trap.
#[inline(never)]
fn checks(index: usize, setting: Option<u8>) -> u8 {
    let one = first(black_box(&[1, 2, 3]), index); // calls first
    black_box(one) ^ second(setting) // calls second
}

#[inline(always)]
fn first(bytes: &[u8], index: usize) -> u8 {
    bytes[index] // first
}

#[inline(always)]
fn second(setting: Option<u8>) -> u8 {
    setting.expect("no config") // second
}

#[inline(never)]
fn ping(depth: u32) -> u32 {
    if black_box(depth) == 0 { 0 } else { black_box(pong(depth + 1)) } // ping
}

#[inline(never)]
fn pong(depth: u32) -> u32 {
    black_box(ping(depth + 1)) ^ 1 // pong
}

#[inline(never)]
fn hoard() {
    loop {
        core::mem::forget(black_box(Vec::<u8>::with_capacity(black_box(9000)))); // hoard
    }
}

#[inline(always)]
fn spin(rounds: u16) -> u16 {
    let mut sum = 0;
    for _ in 0..rounds {
        for step in 0..40_000 {
            sum = black_box(sum ^ step);
        }
    }
    sum
}

#[inline(never)]
fn light(rounds: u16) -> u16 {
    spin(rounds)
}

#[inline(never)]
fn heavy(rounds: u16) -> u16 {
    !spin(rounds)
}
