//! Turns raw handles into GDI objects that delete themselves, and back.

use core::mem::ManuallyDrop;

use win16_sys::{HBITMAP, HBRUSH, HFONT, HPEN, HRGN};

use super::object::Owned;
use super::{Bitmap, Brush, Font, Pen, Region, Tool};
use crate::Result;

macro_rules! conversions {
    ($($name:ident $handle:ident $wrap:expr;)*) => {$(
        impl $name {
            /// Takes over an object that a raw call made. A null handle gives [`OutOfMemory`](crate::Error::OutOfMemory).
            ///
            /// # Safety
            /// The handle must be null or that of such an object, which no DC has selected and nothing else deletes.
            pub unsafe fn from_raw(handle: $handle) -> Result<Self> {
                Owned::new(handle).map($wrap)
            }

            /// Gives the object away, so that it is not deleted. Nor is the bitmap of a brush that has one.
            pub fn into_raw(self) -> $handle {
                $handle(ManuallyDrop::new(self).as_raw().0)
            }
        }
    )*};
}

conversions! {
    Pen HPEN |object| Self { object };
    Brush HBRUSH |object| Self { object, _pattern: None };
    Font HFONT |object| Self { object };
    Bitmap HBITMAP Self;
    Region HRGN Self;
}
