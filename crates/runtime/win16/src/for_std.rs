//! What `std` needs of Windows. The functions are public only for [`entry!`](crate::entry).

use core::fmt::{Arguments, Write};

use crate::{MessageBox, Text, Ui, start, system};

/// Defines the functions that `sys/system.rs` of the crate `dos-std` describes.
#[cfg(dos_std)]
#[doc(hidden)]
#[macro_export]
macro_rules! library_hooks {
    () => {
        extern crate std;

        #[unsafe(export_name = "std.heap")]
        fn __win16_heap() -> &'static dyn ::core::alloc::GlobalAlloc {
            &$crate::Heap
        }

        #[unsafe(export_name = "std.has_console")]
        fn __win16_has_console() -> bool {
            false
        }

        #[unsafe(export_name = "std.alert")]
        fn __win16_alert(message: ::core::fmt::Arguments<'_>) {
            $crate::for_std::alert(message)
        }

        #[unsafe(export_name = "std.program_path")]
        fn __win16_program_path(buffer: &mut [u8; 128]) -> usize {
            $crate::for_std::program_path(buffer)
        }
    };
}

pub fn alert(message: Arguments<'_>) {
    Ui::seize();
    let mut text = Text::<200>::new();
    // A message that does not fit is still worth showing.
    let _ = text.write_fmt(message);
    // A box has one line, so each line of the message takes at least one box.
    let lines = text.to_bytes().split(|&byte| byte == b'\n');
    for part in lines.flat_map(|line| line.chunks(MessageBox::LONGEST_LINE)) {
        start::alert(Text::<72>::new().push_bytes(part));
    }
}

pub fn program_path(buffer: &mut [u8; 128]) -> usize {
    buffer.iter_mut().zip(system::program_path().to_bytes()).map(|(place, &byte)| *place = byte).count()
}
