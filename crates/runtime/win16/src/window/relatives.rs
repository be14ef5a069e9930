//! Finds windows from other windows and from raw handles.

use win16_sys::{self as sys, HWND};

use super::Window;
use crate::identity::{self, SerialNumber};
use crate::start::INSTANCE;
use crate::{Error, Result, app, control, tree};

impl Window {
    /// The window with this handle. It fails unless that exists and belongs to this instance of the program.
    ///
    /// # Safety
    /// The window must be one that this crate or the program's raw calls made, and not a part of something else, such as
    /// the button of a message box. If raw calls made it, they must be able to bear its destruction.
    pub unsafe fn from_raw(handle: HWND) -> Result<Self> {
        // SAFETY: the window exists.
        let instance = identity::is_window(handle).then(|| unsafe { sys::GetWindowWord(handle, sys::GWW_HINSTANCE) });
        Error::WindowGone.unless(instance == Some(INSTANCE.get().0))?;
        control::note_numbering();
        Error::OutOfMemory.unless(identity::assign(handle, SerialNumber::next())).map(|()| Self::of(handle))
    }

    fn known(handle: HWND) -> Option<Self> {
        Some(Self::of(handle)).filter(|window| window.exists())
    }

    /// The window that has the keyboard, if it is one of this program's.
    pub fn focused() -> Option<Self> {
        // SAFETY: it takes no argument.
        Self::known(unsafe { sys::GetFocus() })
    }

    /// The active tiled window, popup or dialog, if it is one of this program's.
    pub fn active() -> Option<Self> {
        // SAFETY: it takes no argument.
        Self::known(unsafe { sys::GetActiveWindow() })
    }

    /// A child's parent, or a popup's owner.
    pub fn parent(self) -> Option<Self> {
        Self::known(self.call(tree::parent))
    }

    /// The tiled window, popup or dialog that this window is, or lies in.
    pub fn top_level(self) -> Self {
        self.parent().filter(|_| self.has_style(sys::WS_CHILD)).map_or(self, Self::top_level)
    }

    /// The control with this id that the program [created](crate::control) in this window. If there is none, the result is
    /// a window that does not exist.
    pub fn child(self, id: u16) -> Self {
        let mut found = Self::NONE;
        self.call(|parent| {
            tree::each_descendant(parent, &mut |handle| {
                let child = Self::of(handle);
                if tree::parent(handle) == parent && child.id() == Some(id) {
                    found = child;
                }
            });
        });
        found
    }

    /// A control's id.
    pub fn id(self) -> Option<u16> {
        // SAFETY: the window exists.
        self.has_style(sys::WS_CHILD).then(|| unsafe { sys::GetWindowWord(self.handle, sys::GWW_ID) })
    }

    /// Whether the window exists, and its messages come to an [`App`](crate::App).
    pub(crate) fn has_our_procedure(self) -> bool {
        self.call(has_our_procedure)
    }
}

/// The window must exist.
pub(crate) fn has_our_procedure(handle: HWND) -> bool {
    // SAFETY: the window exists.
    unsafe { sys::GetClassLong(handle, sys::GCL_WNDPROC) == app::window_procedure_address() }
}
