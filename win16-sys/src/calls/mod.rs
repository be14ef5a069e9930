//! The calls, by module and subject.

/// Declares far Pascal imports. The code generator reads the module and ordinal from the link name.
macro_rules! imports {
    ($($(#[$doc:meta])* $module:literal $ordinal:literal fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(
                $(#[$doc])*
                #[link_name = concat!($module, ".", $ordinal)]
                pub fn $name($($argument: $type),*) $(-> $result)?;
            )*
        }

        #[cfg(test)]
        pub(super) const DECLARED: &[super::Declared] = &[$(super::Declared {
            module: $module,
            ordinal: $ordinal,
            name: stringify!($name),
            argument_bytes: 0 $(+ size_of::<$type>().next_multiple_of(2))*,
        }),*];
    };
}

macro_rules! subjects {
    ($($subject:ident)*) => {
        $(pub use $subject::*;)*

        #[cfg(test)]
        pub(crate) const ALL: &[&[Declared]] = &[$($subject::DECLARED),*];
    };
}

mod gdi_dc;
mod gdi_draw;
mod gdi_object;
mod kernel_memory;
mod kernel_task;
mod kernel_text;
mod sound;
mod user_comm;
mod user_dialog;
mod user_input;
mod user_message;
mod user_paint;
mod user_window;

subjects! {
    kernel_task kernel_memory kernel_text user_message user_window user_paint user_input user_dialog user_comm
    gdi_dc gdi_draw gdi_object sound
}

/// What the tests need to know of a call.
#[cfg(test)]
pub(crate) struct Declared {
    pub module: &'static str,
    pub ordinal: u16,
    pub name: &'static str,
    pub argument_bytes: usize,
}
