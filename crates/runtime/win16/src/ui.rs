//! The token that keeps a handler's borrows apart from those of the handlers that interrupt it.

use core::cell::{Cell, UnsafeCell};
use core::marker::PhantomData;

/// The right to open [`Shared`] cells and to make the calls during which Windows may run a handler.
///
/// It takes no space. The main function and each handler receive one, and a handler starts only while every older
/// token is lent to such a call.
#[derive(Debug)]
pub struct Ui(PhantomData<*mut ()>);

/// Whether the program's own code is running, and so may hold a borrow.
static BUSY: Global<bool> = Global::new(false);

impl Ui {
    /// Makes a call into Windows during which handlers may run. Use it for the calls of [`sys`](crate::sys) that
    /// send messages: outside it, messages get the default treatment.
    #[inline]
    pub fn lend<R>(&mut self, call: impl FnOnce() -> R) -> R {
        BUSY.set(false);
        let result = call();
        BUSY.set(true);
        result
    }

    /// Runs `handler` with a new token, unless Windows has called back from a call that was not lent one.
    #[inline]
    pub(crate) fn enter<R>(handler: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        if BUSY.replace(true) {
            return None;
        }
        let result = handler(&mut Ui(PhantomData));
        BUSY.set(false);
        Some(result)
    }

    /// Like [`enter`](Self::enter), in a form of which nothing is left if `handler` does nothing.
    #[inline(always)]
    pub(crate) fn offer<R>(handler: impl FnOnce(&mut Ui) -> Option<R>) -> Option<R> {
        let was_busy = BUSY.replace(true);
        let result = if was_busy { None } else { handler(&mut Ui(PhantomData)) };
        BUSY.set(was_busy);
        result
    }

    #[inline]
    pub(crate) fn is_busy() -> bool {
        BUSY.get()
    }

    /// Keeps every handler from running from now on.
    #[inline]
    pub(crate) fn seize() {
        BUSY.set(true);
    }
}

/// State that handlers share. It costs nothing at run time, and may be a `static`.
///
/// A borrow cannot be held across a call that may run another handler:
///
/// ```compile_fail,E0499
/// # use win16::{MessageBox, Shared, Ui};
/// fn count(ui: &mut Ui, clicks: &Shared<u16>) {
///     let clicks = clicks.get_mut(ui);
///     MessageBox::new(c"Counter", c"Ouch!").show(ui);
///     *clicks += 1;
/// }
/// ```
#[derive(Default)]
#[repr(transparent)]
pub struct Shared<T: ?Sized>(UnsafeCell<T>);

// SAFETY: a shared reference gives access only together with a `Ui`, which exists only on a Windows task's one thread.
unsafe impl<T: ?Sized> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// A cell holding `value`.
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// The value.
    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}

impl<T: ?Sized> Shared<T> {
    /// Borrows the value for reading.
    #[inline]
    pub fn get<'a>(&'a self, _ui: &'a Ui) -> &'a T {
        // SAFETY: a mutable borrow would hold the only usable token mutably.
        unsafe { &*self.0.get() }
    }

    /// Borrows the value for writing.
    #[inline]
    pub fn get_mut<'a>(&'a self, _ui: &'a mut Ui) -> &'a mut T {
        // SAFETY: any other borrow would hold the only usable token.
        unsafe { &mut *self.0.get() }
    }
}

/// A variable of this crate.
pub(crate) struct Global<T>(Cell<T>);

// SAFETY: a Windows task has one thread, and each instance has its own statics.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }
}

impl<T> core::ops::Deref for Global<T> {
    type Target = Cell<T>;

    #[inline]
    fn deref(&self) -> &Cell<T> {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handler_starts_only_while_the_token_is_lent() {
        let nested = Ui::enter(|ui| {
            let before = Ui::enter(|_| ());
            let lent = ui.lend(|| [Ui::enter(|_| Ui::enter(|_| ())), Ui::enter(|ui| ui.lend(|| Ui::enter(|_| ())))]);
            (before, lent, Ui::enter(|_| ()))
        });
        assert_eq!(nested, Some((None, [Some(None), Some(Some(()))], None)));
    }
}
