//! The constants, each with the type of the argument or field that takes it.

macro_rules! constants {
    ($($type:ty, $doc:literal { $($name:ident = $value:expr,)* })*) => {
        $($(#[doc = $doc] pub const $name: $type = $value;)*)*
    };
}

mod control;
mod device;
mod gdi;
mod kernel;
mod message;
mod window;

pub use control::*;
pub use device::*;
pub use gdi::*;
pub use kernel::*;
pub use message::*;
pub use window::*;

constants! {
    crate::BOOL, "A truth value." { FALSE = 0, TRUE = 1, }
    u16, "Stands for the caller's data segment in `LockSegment`." { CURRENT_DATA_SEGMENT = 0xFFFF, }
}
