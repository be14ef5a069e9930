//! Races atomics against a handler of the timer's interrupt, and prints which were whole. The same races with plain
//! volatile accesses must be lost, or the interrupts came too seldom to show anything.

#![no_std]
#![no_main]

use core::sync::atomic::Ordering::SeqCst;
use core::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use dos::cpu::{Registers, data_segment, interrupt_21};

dos::entry!(main);

const TIMER: u8 = 0x08;
/// Interrupts that are free for programs to use.
const SET_RATE: u8 = 0x60;
const SET_FLAGS: u8 = 0x61;
/// Of the timer's 1.19 MHz.
const FAST: u16 = 3;
const USUAL: u16 = 0;
const TICKS_IN_A_RACE: u16 = 500;
const INTERRUPT_FLAG: u16 = 0x200;

/// The handler adds one to each of its words, so they are equal unless an access is torn or an update is lost.
static SHARED: AtomicU64 = AtomicU64::new(0);
static TICKS: AtomicU16 = AtomicU16::new(0);

unsafe extern "C" {
    #[link_name = "i8086.interrupt.60"]
    safe fn set_rate(registers: &mut Registers);
    #[link_name = "i8086.interrupt.61"]
    safe fn set_flags(registers: &mut Registers);
}

/// Gives the timer the divisor in AX.
#[rustfmt::skip]
static SET_RATE_CODE: [u8; 13] = [
    0x50, 0xB0, 0x36, 0xE6, 0x43, 0x58, // push ax; mov al, 36h; out 43h, al; pop ax
    0xE6, 0x40, 0x88, 0xE0, 0xE6, 0x40, // out 40h, al; mov al, ah; out 40h, al
    0xCF,                               // iret
];

/// Exchanges the caller's flags with AX.
#[rustfmt::skip]
static SET_FLAGS_CODE: [u8; 6] = [
    0x89, 0xE5, 0x87, 0x46, 0x04, // mov bp, sp; xchg [bp+4], ax
    0xCF,                         // iret
];

fn handler() -> [u8; 32] {
    let shared = SHARED.as_ptr().expose_provenance();
    let words = [shared, shared + 2, shared + 4, shared + 6, TICKS.as_ptr().expose_provenance()];
    let mut code = [0; 32];
    for (place, [low, high]) in code.chunks_mut(5).zip(words.map(usize::to_le_bytes)) {
        place.copy_from_slice(&[0x2E, 0xFF, 0x06, low, high]); // inc word cs:[address]
    }
    code[25..].copy_from_slice(&[0x50, 0xB0, 0x20, 0xE6, 0x20, 0x58, 0xCF]); // push ax; mov al, 20h; out 20h, al; pop ax; iret
    code
}

fn exchange_flags(new: u16) -> u16 {
    let mut registers = Registers { ax: new, ..Registers::default() };
    set_flags(&mut registers);
    registers.ax
}

/// # Safety
/// The new address must be a handler's for as long as the interrupt can come.
unsafe fn exchange_vector(number: u8, new: [u16; 2]) -> [u16; 2] {
    let mut old = Registers { ax: 0x3500 | u16::from(number), ..Registers::default() };
    // SAFETY: DOS only reads the table, whose place is fixed.
    unsafe {
        interrupt_21(&mut old);
        dos::cpu::far_store16(0, 4 * u16::from(number), new[0]);
        dos::cpu::far_store16(0, 4 * u16::from(number) + 2, new[1]);
    }
    [old.bx, old.es]
}

fn far_address(code: &[u8]) -> [u16; 2] {
    [code.as_ptr().expose_provenance() as u16, data_segment()]
}

fn has_equal_words(value: u64) -> bool {
    value == value.rotate_left(16)
}

/// Repeats a step, which says whether it saw a whole value and leaves [`SHARED`] as it is.
fn is_whole(step: fn() -> bool) -> bool {
    exchange_flags(0);
    SHARED.store(0, SeqCst);
    TICKS.store(0, SeqCst);
    exchange_flags(INTERRUPT_FLAG);
    let mut saw_whole = true;
    while TICKS.load(SeqCst) < TICKS_IN_A_RACE {
        saw_whole &= step();
    }
    exchange_flags(0);
    saw_whole && SHARED.load(SeqCst) == u64::from(TICKS.load(SeqCst)) * 0x0001_0001_0001_0001
}

/// Whether a store of zero was whole. Puts back what the handler has counted.
fn stores_whole(store: fn()) -> bool {
    store();
    exchange_flags(0);
    let left = SHARED.swap(u64::from(TICKS.load(SeqCst)) * 0x0001_0001_0001_0001, SeqCst);
    exchange_flags(INTERRUPT_FLAG);
    has_equal_words(left)
}

fn low_half() -> &'static AtomicU32 {
    // SAFETY: it lies in the static, and there is one thread.
    unsafe { AtomicU32::from_ptr(SHARED.as_ptr().cast()) }
}

fn low_word() -> &'static AtomicU16 {
    // SAFETY: as above.
    unsafe { AtomicU16::from_ptr(SHARED.as_ptr().cast()) }
}

fn plain_load() -> u64 {
    // SAFETY: any bits are a number.
    unsafe { SHARED.as_ptr().read_volatile() }
}

fn plain_store(value: u64) {
    // SAFETY: as above.
    unsafe { SHARED.as_ptr().write_volatile(value) }
}

/// A name, and the step of a race.
type Race = (&'static str, fn() -> bool);

const RACES: [Race; 10] = [
    ("load 64", || has_equal_words(SHARED.load(SeqCst))),
    ("load 32", || matches!(low_half().load(SeqCst), value if value == value.rotate_left(16))),
    ("store 64", || stores_whole(|| SHARED.store(0, SeqCst))),
    ("update 64", || has_equal_words(SHARED.fetch_add(core::hint::black_box(0), SeqCst))),
    ("update 32", || low_half().fetch_min(core::hint::black_box(u32::MAX), SeqCst) < u32::MAX),
    ("update 16", || low_word().fetch_xor(core::hint::black_box(0), SeqCst) < u16::MAX),
    ("exchange 64", || has_equal_words(SHARED.update(SeqCst, SeqCst, core::hint::black_box))),
    ("plain load", || has_equal_words(plain_load())),
    ("plain store", || stores_whole(|| plain_store(0))),
    ("plain update", || {
        plain_store(plain_load());
        true
    }),
];

fn main() {
    let handler = handler();
    // SAFETY: each handler outlives its use, and the timer's vector changes only while interrupts are disabled.
    let results = unsafe {
        exchange_vector(SET_RATE, far_address(&SET_RATE_CODE));
        exchange_vector(SET_FLAGS, far_address(&SET_FLAGS_CODE));
        exchange_flags(0);
        let usual = exchange_vector(TIMER, far_address(&handler));
        set_rate(&mut Registers { ax: FAST, ..Registers::default() });
        let results = RACES.map(|(name, step)| (name, is_whole(step)));
        set_rate(&mut Registers { ax: USUAL, ..Registers::default() });
        exchange_vector(TIMER, usual);
        results
    };
    for flag in [0, INTERRUPT_FLAG] {
        exchange_flags(flag);
        SHARED.fetch_add(1, SeqCst);
        let after = exchange_flags(INTERRUPT_FLAG) & INTERRUPT_FLAG;
        dos::println!("interrupt flag {flag:x}, then {after:x}");
    }
    for (name, is_whole) in results {
        dos::println!("{name}: {}", if is_whole { "whole" } else { "torn" });
    }
}
