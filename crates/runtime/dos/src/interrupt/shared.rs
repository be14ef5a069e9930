//! Data that a handler shares with the rest of the program.

use core::cell::UnsafeCell;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::SeqCst;

/// A value for a static that a handler and the program both change. For one number, an atomic is simpler.
pub struct Shared<T> {
    is_locked: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: the flag lets only one `&mut` be alive, even if a call to DOS enables interrupts meanwhile.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// One that starts as `value`.
    pub const fn new(value: T) -> Self {
        Self { is_locked: AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    /// Lends the value to `work`, [with interrupts disabled](super::without).
    ///
    /// # Panics
    /// If it is lent already. A handler can find it so when `work` calls DOS or the BIOS, which enable interrupts.
    pub fn lock<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        super::without(|| {
            assert!(!self.is_locked.swap(true, SeqCst), "the shared value is locked already");
            // SAFETY: the flag was clear.
            let result = work(unsafe { &mut *self.value.get() });
            self.is_locked.store(false, SeqCst);
            result
        })
    }
}
