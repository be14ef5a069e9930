//! Handles and other values that fit a register or two.

use crate::Far;

/// Zero for false, and anything else for true.
pub type BOOL = i16;
/// The number that stands for an interned string.
pub type ATOM = u16;
/// Red in the low byte, then green, then blue.
pub type COLORREF = u32;
/// A string that ends in NUL, a buffer, or a number from [`MAKEINTRESOURCE`].
pub type LPSTR = Far<u8>;
/// The address of a far Pascal procedure.
pub type FARPROC = Far<core::ffi::c_void>;
/// The registers that `Catch` saves.
pub type CATCHBUF = [i16; 9];

/// Names a resource by its number.
pub const fn MAKEINTRESOURCE(id: u16) -> LPSTR {
    Far::new(0, id)
}

/// Names an atom by its number.
pub const fn MAKEINTATOM(atom: ATOM) -> LPSTR {
    Far::new(0, atom)
}

/// Packs a colour.
pub const fn RGB(red: u8, green: u8, blue: u8) -> COLORREF {
    u32::from_le_bytes([red, green, blue, 0])
}

/// Packs two words.
pub const fn MAKELONG(low: u16, high: u16) -> u32 {
    (high as u32) << 16 | low as u32
}

/// The low half.
pub const fn LOWORD(long: u32) -> u16 {
    long as u16
}

/// The high half.
pub const fn HIWORD(long: u32) -> u16 {
    (long >> 16) as u16
}

macro_rules! handle {
    ($name:ident, $doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub u16);

        impl $name {
            /// No object.
            pub const NULL: Self = Self(0);

            /// Whether it names no object.
            pub const fn is_null(self) -> bool {
                self.0 == 0
            }
        }
    };
}

macro_rules! typed_handles {
    ($($name:ident $doc:literal)*) => {$(
        handle!($name, $doc);

        impl From<$name> for HANDLE {
            fn from(handle: $name) -> Self {
                Self(handle.0)
            }
        }
    )*};
}

handle!(HANDLE, "Any object: a memory block, a task, a resource, a metafile, or one of the other handle types.");

typed_handles! {
    HINSTANCE "A running copy of a program, or a loaded module."
    HWND "A window."
    HMENU "A menu bar or popup."
    HACCEL "An accelerator table."
    HICON "An icon."
    HCURSOR "A cursor."
    HDC "A device context."
    HPEN "A pen."
    HBRUSH "A brush."
    HFONT "A font."
    HBITMAP "A bitmap."
    HRGN "A region."
}
