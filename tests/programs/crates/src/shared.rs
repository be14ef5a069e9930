//! The crates that need atomics.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{Result, Write};
use core::hint::black_box;
use core::sync::atomic::Ordering::SeqCst;

use crate::Out;

/// `alloc`'s `Arc` and `Weak`.
pub fn arc(out: Out) -> Result {
    let mut first = Arc::new(black_box("two").to_string());
    let (second, weak) = (black_box(first.clone()), Arc::downgrade(&first));
    writeln!(out, "{} {} {:?}", Arc::strong_count(&first), Arc::weak_count(&first), weak.upgrade())?;
    Arc::make_mut(&mut first).push_str(" eat one");
    writeln!(out, "{first} {:?} {:?}", Arc::try_unwrap(second), weak.upgrade())
}

/// `spin`.
pub fn locks(out: Out) -> Result {
    static TOTAL: spin::Mutex<u32> = spin::Mutex::new(70_000);
    static FIRST: spin::Once<u8> = spin::Once::new();
    let mut total = black_box(&TOTAL).lock();
    *total += 1;
    writeln!(out, "{:?}", TOTAL.try_lock())?;
    drop(total);
    writeln!(out, "{:?} {} {}", TOTAL.try_lock(), FIRST.call_once(|| 1), FIRST.call_once(|| 2))?;
    let shared = spin::RwLock::new('a');
    let readers = [black_box(&shared).read(), shared.read()];
    writeln!(out, "{readers:?} {:?}", shared.try_write())?;
    drop(readers);
    writeln!(out, "{:?}", shared.try_write())
}

/// `once_cell`.
pub fn once(out: Out) -> Result {
    use once_cell::race::{OnceBool, OnceBox};
    static NAME: OnceBox<&str> = OnceBox::new();
    static FLAG: OnceBool = OnceBool::new();
    for (name, flag) in black_box([("first", false), ("second", true)]) {
        writeln!(out, "{:?} {} {}", NAME.get(), NAME.get_or_init(|| name.into()), FLAG.get_or_init(|| flag))?;
    }
    Ok(())
}

struct Logger(spin::Mutex<String>);

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        writeln!(self.0.lock(), "{} {}: {}", record.level(), record.target(), record.args()).expect("a string grows");
    }

    fn flush(&self) {}
}

/// `log`.
pub fn logging(out: Out) -> Result {
    static LOGGER: Logger = Logger(spin::Mutex::new(String::new()));
    log::error!("too early");
    writeln!(out, "{} {}", log::set_logger(&LOGGER).is_ok(), log::set_logger(&LOGGER).is_ok())?;
    log::set_max_level(black_box(log::LevelFilter::Info));
    log::warn!(target: "disk", "{} bytes left", black_box(512));
    log::debug!("too fine");
    out.write_str(&LOGGER.0.lock())
}

/// `portable-atomic`, with each operation for which it has assembly.
pub fn portable(out: Out) -> Result {
    use portable_atomic::{AtomicBool, AtomicF32, AtomicI16, AtomicPtr, AtomicU64, AtomicU128};
    let all = (AtomicBool::new(true), AtomicI16::new(5), AtomicU64::new(u32::MAX.into()), AtomicF32::new(1.5));
    let (flag, small, large, float) = black_box(&all);
    flag.not(SeqCst);
    writeln!(out, "{flag:?} {small:?}")?;
    flag.store(true, SeqCst);
    let steps: [fn(&AtomicI16, i16, portable_atomic::Ordering); 7] = [
        AtomicI16::store,
        AtomicI16::add,
        AtomicI16::or,
        |small, _, order| small.not(order),
        AtomicI16::sub,
        AtomicI16::xor,
        AtomicI16::and,
    ];
    for step in steps {
        step(small, 0x1234, SeqCst);
        write!(out, "{:x} ", small.load(SeqCst))?;
    }
    let pointer = AtomicPtr::new(core::ptr::dangling_mut::<u8>());
    black_box(&pointer).store(core::ptr::null_mut(), SeqCst);
    writeln!(out, "{}", pointer.load(SeqCst).is_null())?;
    large.add(1, SeqCst);
    float.fetch_add(0.25, SeqCst);
    portable_atomic::fence(SeqCst);
    let largest = AtomicU128::new(u64::MAX.into());
    black_box(&largest).fetch_add(1, SeqCst);
    writeln!(out, "{flag:?} {large:?} {:x} {largest:?}", float.load(SeqCst).to_bits())
}

/// `hashbrown`, with its own hasher.
pub fn hashing(out: Out) -> Result {
    let mut counts = hashbrown::HashMap::<u32, u16>::new();
    (0..black_box(300u32)).for_each(|number| *counts.entry(number * number % 101 * 1000).or_default() += 1);
    counts.retain(|key, _| key % 3 == 0);
    let mut sorted = Vec::from_iter(&counts);
    sorted.sort_unstable();
    writeln!(out, "{} {:?} {sorted:?}", counts.len(), counts.get(&1000))
}
