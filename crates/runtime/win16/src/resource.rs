//! What the `.rc` file puts into the program. Resources are named by ids from 1 to 32767.

use core::ops::Range;

use win16_sys::{self as sys, Far, HANDLE, HCURSOR, HICON, HINSTANCE, LPSTR, MAKEINTRESOURCE};

use crate::start::INSTANCE;
use crate::{Error, FarBytes, Result, system};

fn find(kind: LPSTR, id: u16) -> Result<HANDLE> {
    find_in(INSTANCE.get(), kind, id)
}

fn find_in(module: HINSTANCE, kind: LPSTR, id: u16) -> Result<HANDLE> {
    // SAFETY: both names are numbers.
    let found = unsafe { sys::FindResource(module, MAKEINTRESOURCE(id), kind) };
    Error::MissingResource.unless(id != 0 && !found.is_null()).map(|()| found)
}

unsafe extern "C" {
    /// Not a function: `cargo win16 build` removes each call, and checks those with constant arguments against the
    /// script. So that they are constant, the public functions that lead here are always inlined.
    #[link_name = "win16.loads_resource"]
    pub(crate) safe fn announce(kind: LPSTR, id: u16);
}

/// The name of a resource that is known to exist. Windows 1.x hangs on a missing menu or accelerator table.
#[inline(always)]
pub(crate) fn require(kind: LPSTR, id: u16) -> Result<LPSTR> {
    announce(kind, id);
    find(kind, id).map(|_| MAKEINTRESOURCE(id))
}

/// Loads a resource, if it exists, and never frees it. It goes with the program's last instance.
pub(crate) fn keep(kind: LPSTR, id: u16) {
    keep_of(INSTANCE.get(), kind, id);
}

fn keep_of(module: HINSTANCE, kind: LPSTR, id: u16) {
    // SAFETY: the resource exists.
    _ = find_in(module, kind, id).map(|found| unsafe { sys::LoadResource(module, found) });
}

/// Loads the string tables that hold these `ids`. Those that are `IMPURE` then stay in memory, as if they were `PRELOAD`,
/// which costs an XT 6 ms of the program's start for every 16 strings.
pub fn keep_strings(ids: Range<u16>) {
    for table in ids.start / 16 + 1..ids.end.div_ceil(16) + 1 {
        keep(sys::RT_STRING, table);
        // Programs that are built together keep their common strings in their library.
        if let Some(library) = system::library() {
            keep_of(library, sys::RT_STRING, table);
        }
    }
}

/// An icon. It lasts as long as the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(HICON);

impl Icon {
    /// The icon resource `id`. Wine cannot read the icons of Windows 1.x.
    #[inline(always)]
    pub fn load(id: u16) -> Result<Self> {
        announce(sys::RT_ICON, id);
        // SAFETY: the name is a number.
        let icon = unsafe { sys::LoadIcon(INSTANCE.get(), MAKEINTRESOURCE(id)) };
        Error::MissingResource.unless(!icon.is_null()).map(|()| Self(icon))
    }

    /// Wraps a handle.
    ///
    /// # Safety
    /// The icon must last as long as the program.
    pub const unsafe fn from_raw(handle: HICON) -> Self {
        Self(handle)
    }

    /// The handle, for calls into [`sys`](crate::sys).
    pub const fn as_raw(self) -> HICON {
        self.0
    }
}

/// A shape for the mouse pointer. It lasts as long as the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor(HCURSOR);

impl Cursor {
    fn named(instance: HINSTANCE, name: LPSTR) -> Self {
        // SAFETY: every caller's name is a number.
        Self(unsafe { sys::LoadCursor(instance, name) })
    }

    /// The ordinary arrow.
    pub fn arrow() -> Self {
        Self::named(HINSTANCE::NULL, sys::IDC_ARROW)
    }

    /// The hourglass.
    pub fn wait() -> Self {
        Self::named(HINSTANCE::NULL, sys::IDC_WAIT)
    }

    /// The cross-hairs.
    pub fn cross() -> Self {
        Self::named(HINSTANCE::NULL, sys::IDC_CROSS)
    }

    /// The I-beam for text.
    pub fn text() -> Self {
        Self::named(HINSTANCE::NULL, sys::IDC_IBEAM)
    }

    /// The cursor resource `id`. Wine cannot read the cursors of Windows 1.x.
    #[inline(always)]
    pub fn load(id: u16) -> Result<Self> {
        announce(sys::RT_CURSOR, id);
        let cursor = Self::named(INSTANCE.get(), MAKEINTRESOURCE(id));
        Error::MissingResource.unless(!cursor.0.is_null()).map(|()| cursor)
    }

    /// Gives the pointer this shape, until the mouse next moves over a window that has a cursor of its own.
    pub fn show(self) {
        // SAFETY: the cursor exists.
        unsafe { sys::SetCursor(self.0) };
    }

    /// Gives the pointer this shape while `work` runs.
    pub fn show_during<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the cursor exists.
        let previous = Self(unsafe { sys::SetCursor(self.0) });
        let result = work();
        previous.show();
        result
    }

    /// Wraps a handle.
    ///
    /// # Safety
    /// The cursor must last as long as the program.
    pub const unsafe fn from_raw(handle: HCURSOR) -> Self {
        Self(handle)
    }

    /// The handle, for calls into [`sys`](crate::sys).
    pub const fn as_raw(self) -> HCURSOR {
        self.0
    }
}

/// The bytes of a resource, loaded and held in place outside the program's data segment until it is dropped.
#[derive(Debug)]
pub struct Resource {
    handle: HANDLE,
    start: Far<u8>,
    length: usize,
}

impl Resource {
    /// The type number of `RCDATA`.
    pub const DATA: u16 = 10;

    /// Loads the resource `id` of the type numbered `kind`.
    #[inline(always)]
    pub fn load(kind: u16, id: u16) -> Result<Self> {
        announce(MAKEINTRESOURCE(kind), id);
        Self::lock(kind, id)
    }

    pub(crate) fn lock(kind: u16, id: u16) -> Result<Self> {
        let (instance, found) = (INSTANCE.get(), find(MAKEINTRESOURCE(kind), id)?);
        // SAFETY: the resource exists, and is locked only once it is loaded.
        unsafe {
            let handle = sys::LoadResource(instance, found);
            Error::OutOfMemory.unless(!handle.is_null())?;
            let start = sys::LockResource(handle);
            if start.is_null() {
                sys::FreeResource(handle);
                return Err(Error::OutOfMemory);
            }
            Ok(Self { handle, start, length: sys::SizeofResource(instance, found).into() })
        }
    }

    /// The bytes. The file format rounds their number up, to a multiple of 16 or more.
    pub fn bytes(&self) -> FarBytes<'_> {
        // SAFETY: the block is locked until `self` is dropped.
        unsafe { FarBytes::from_raw_parts(self.start, self.length) }
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        // SAFETY: it undoes the lock and the load of `load`.
        unsafe {
            sys::GlobalUnlock(self.handle);
            sys::FreeResource(self.handle);
        }
    }
}
