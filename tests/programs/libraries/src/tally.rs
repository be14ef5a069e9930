//! A library that keeps a list of numbers for all its callers.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::{format, vec::Vec};
use core::hint::black_box;
use win16::sys::{self, HWND};
use win16::{Resource, Shared, Ui};

#[global_allocator]
static HEAP: win16::Heap = win16::Heap;
static NUMBERS: Shared<Vec<u16>> = Shared::new(Vec::new());
static TOTAL: Shared<u32> = Shared::new(100_000);

win16::library! {
    Add = add(number: u16) -> u32;
    Describe = describe(buffer: *mut u8, room: u16) -> u16;
    Each = each(window: HWND);
    Work = work(step: u16, number: u32) -> u32;
    Descend = descend(levels: u16) -> u16;
    Pick = pick(index: u16) -> u16;
}

fn add(ui: &mut Ui, number: u16) -> u32 {
    NUMBERS.get_mut(ui).push(number);
    *TOTAL.get_mut(ui) += u32::from(number);
    *TOTAL.get(ui)
}

/// Uses the heap, a resource, constants, floats and calls through pointers.
///
/// # Safety
/// `buffer` has `room` bytes.
unsafe fn describe(ui: &mut Ui, buffer: *mut u8, room: u16) -> u16 {
    let (numbers, name) = (NUMBERS.get(ui), Resource::load(Resource::DATA, 1).unwrap());
    let initial = char::from(name.bytes().get(0).unwrap());
    let mean = numbers.iter().copied().map(f32::from).sum::<f32>() / numbers.len() as f32;
    let text = format!("{initial} {numbers:?} {}", (mean * 10.0) as u32);
    let length = text.len().min(room.into());
    // SAFETY: the caller has promised the room.
    unsafe { buffer.copy_from(text.as_ptr(), length) };
    length as u16
}

/// Sends each number to `window`, which may call the library meanwhile.
fn each(ui: &mut Ui, window: HWND) {
    for number in NUMBERS.get(ui).clone() {
        // SAFETY: the message has no pointer.
        ui.lend(|| unsafe { sys::SendMessage(window, sys::WM_COMMAND, number, 0) });
    }
}

/// Needs a jump table, and the helpers for wide arithmetic.
fn work(_: &mut Ui, step: u16, number: u32) -> u32 {
    match step {
        0 => number / 7,
        1 => number.leading_zeros(),
        2 => number.count_ones(),
        3 => (u64::from(number).pow(2) / black_box(1_000_003)) as u32,
        4 => (f64::from(number) / 2.5) as u32,
        5 => number.reverse_bits(),
        6 => number.isqrt(),
        7 => number.rotate_left(5),
        _ => 0,
    }
}

fn descend(ui: &mut Ui, levels: u16) -> u16 {
    let frame = [levels; 50];
    let below = levels.checked_sub(1).map_or(0, |levels| descend(black_box(ui), levels));
    below + black_box(&frame)[49]
}

fn pick(ui: &mut Ui, index: u16) -> u16 {
    NUMBERS.get(ui)[usize::from(index)]
}
