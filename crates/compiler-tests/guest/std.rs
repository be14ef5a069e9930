//! Stands in for `std`, under which Rust's tests name what is really in `core` and `alloc`.
//!
//! Whatever it lacks calls a function named `absent.WHAT`, so that the host can tell which tests would need that.

#![no_std]
#![allow(hidden_glob_reexports, internal_features)]
#![feature(allocator_api, core_float_math, hashmap_internals, lang_items, rustc_attrs, bstr)]

extern crate alloc as real_alloc;

mod floats;

pub use core::*;

pub use real_alloc::{borrow, boxed, fmt, format, rc, slice, str, string, vec};

pub mod prelude {
    pub mod rust_2024 {
        pub use core::prelude::rust_2024::*;

        pub use real_alloc::borrow::ToOwned;
        pub use real_alloc::boxed::Box;
        pub use real_alloc::string::{String, ToString};
        pub use real_alloc::vec::Vec;

        pub use self::macros::vec;
        pub use crate::{dbg, format, println, println as eprintln, println as print, thread_local};

        /// The private module hides the one of that name, so that only the macro gets out.
        mod macros {
            mod vec {}
            pub use real_alloc::*;
        }
    }
}

unsafe extern "C" {
    #[link_name = "absent.threads"]
    safe fn needs_threads() -> !;
    #[link_name = "absent.unwinding"]
    safe fn needs_unwinding() -> !;
}

#[macro_export]
macro_rules! dbg {
    ($value:expr) => {
        $value
    };
}

#[macro_export]
macro_rules! println {
    ($($argument:tt)*) => {{ let _ = format_args!($($argument)*); }};
}

#[macro_export]
macro_rules! thread_local {
    (static $name:ident: $ty:ty = $value:expr $(;)?) => {
        static $name: $crate::thread::LocalKey<$ty> = $crate::thread::LocalKey($crate::cell::LazyCell::new(|| $value));
    };
}

pub mod alloc {
    pub use real_alloc::alloc::{Global as System, *};
}

pub mod bstr {
    pub use real_alloc::bstr::*;
}

pub mod collections {
    pub use real_alloc::collections::{BTreeMap as HashMap, BTreeSet as HashSet, *};
}

pub mod ffi {
    pub use core::ffi::*;

    pub use real_alloc::ffi::*;

    pub struct OsStr;
}

pub mod hash {
    pub use core::hash::{SipHasher13 as DefaultHasher, *};

    pub type RandomState = BuildHasherDefault<DefaultHasher>;
}

pub mod path {
    pub struct Path;
}

pub mod os {
    pub use core::ffi as raw;
}

pub mod panic {
    pub use core::panic::*;

    pub fn catch_unwind<R>(_: impl FnOnce() -> R) -> crate::thread::Result<R> {
        crate::needs_unwinding()
    }
}

pub mod sync {
    use core::cell::{BorrowMutError, RefCell, RefMut};
    pub use core::sync::*;

    pub use real_alloc::sync::*;

    #[derive(Debug)]
    pub struct Mutex<T>(RefCell<T>);
    pub struct MutexGuard<'a, T>(&'a T);

    pub mod mpsc {
        /// Only the name, for a file that imports it.
        pub fn channel() {}
    }

    impl<T> Mutex<T> {
        pub const fn new(value: T) -> Self {
            Mutex(RefCell::new(value))
        }

        pub fn lock(&self) -> Result<RefMut<'_, T>, BorrowMutError> {
            self.0.try_borrow_mut()
        }
    }
}

pub mod task {
    pub use core::task::*;

    pub use real_alloc::task::*;
}

pub mod thread {
    use core::cell::{Cell, LazyCell, RefCell};

    pub type Result<T> = core::result::Result<T, crate::boxed::Box<dyn core::any::Any + Send>>;

    pub struct LocalKey<T>(pub LazyCell<T>);

    // SAFETY: there is one thread.
    unsafe impl<T> Sync for LocalKey<T> {}

    impl<T> LocalKey<T> {
        pub fn with<R>(&self, work: impl FnOnce(&T) -> R) -> R {
            work(&self.0)
        }
    }

    impl<T: Copy> LocalKey<Cell<T>> {
        pub fn get(&self) -> T {
            self.0.get()
        }

        pub fn set(&self, value: T) {
            self.0.set(value);
        }
    }

    impl<T> LocalKey<RefCell<T>> {
        pub fn with_borrow<R>(&self, work: impl FnOnce(&T) -> R) -> R {
            work(&self.0.borrow())
        }

        pub fn with_borrow_mut<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
            work(&mut self.0.borrow_mut())
        }
    }

    pub struct Thread;
    pub struct JoinHandle<T>(T);

    impl Thread {
        pub fn unpark(&self) {}
    }

    impl<T> JoinHandle<T> {
        pub fn join(self) -> Result<T> {
            Ok(self.0)
        }
    }

    pub fn spawn<T>(_: impl FnOnce() -> T) -> JoinHandle<T> {
        crate::needs_threads()
    }

    pub fn current() -> Thread {
        Thread
    }

    /// A parked thread may wake without a reason.
    pub fn park() {}

    pub fn panicking() -> bool {
        false
    }
}

/// Only so that rustc keeps the list of tests. It is never run.
#[lang = "start"]
fn start<T>(main: fn() -> T, _: isize, _: *const *const u8, _: u8) -> isize {
    main();
    0
}
