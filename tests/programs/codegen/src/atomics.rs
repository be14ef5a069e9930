//! Each atomic operation at each width.

use core::fmt::Result;
use core::hint::black_box;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use core::sync::atomic::{self, AtomicPtr};

use crate::Out;
use crate::digest::{edges, over_pairs};

/// What an operation returns, and what it leaves in an atomic that held `$first`.
macro_rules! on {
    ($atomic:ident($first:ident).$($call:tt)+) => {{
        let cell = atomic::$atomic::new($first);
        (black_box(&cell).$($call)+, cell.load(Acquire))
    }};
}

macro_rules! integers {
    ($out:ident, $($atomic:ident $ty:ty),+) => {$(
        over_pairs!($out, $ty, edges!($ty), |a, b|
            on!($atomic(a).store(b, Release)).1,
            on!($atomic(a).swap(b, AcqRel)),
            on!($atomic(a).fetch_add(b, Relaxed)),
            on!($atomic(a).fetch_sub(b, Release)),
            on!($atomic(a).fetch_and(b, SeqCst)),
            on!($atomic(a).fetch_nand(b, SeqCst)),
            on!($atomic(a).fetch_or(b, SeqCst)),
            on!($atomic(a).fetch_xor(b, SeqCst)),
            on!($atomic(a).fetch_max(b, SeqCst)),
            on!($atomic(a).fetch_min(b, SeqCst)),
            on!($atomic(a).compare_exchange(b, !a, SeqCst, Relaxed).err()),
            on!($atomic(a).try_update(SeqCst, SeqCst, |old| old.checked_add(b)).ok()),
        );
    )+};
}

/// Atomic integers, flags and pointers.
pub fn atomics(out: Out) -> Result {
    integers!(out, AtomicU8 u8, AtomicI8 i8, AtomicU16 u16, AtomicI16 i16);
    integers!(out, AtomicU32 u32, AtomicI32 i32, AtomicU64 u64, AtomicI64 i64);
    over_pairs!(
        out,
        bool,
        &[false, true],
        |a, b| on!(AtomicBool(a).swap(b, SeqCst)),
        on!(AtomicBool(a).fetch_nand(b, SeqCst)),
        on!(AtomicBool(a).fetch_not(SeqCst)),
        on!(AtomicBool(a).compare_exchange(b, !a, SeqCst, SeqCst).err()),
    );
    let mut letters = *b"abc";
    let first = letters.as_mut_ptr();
    let pointer = AtomicPtr::new(first);
    let before = black_box(&pointer).fetch_ptr_add(2, SeqCst);
    atomic::fence(SeqCst);
    let exchanged = pointer.compare_exchange(first, core::ptr::null_mut(), SeqCst, SeqCst);
    let distance = pointer.swap(first, SeqCst).addr() - before.addr();
    writeln!(out, "{} {distance}", exchanged.is_ok())
}
