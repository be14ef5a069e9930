//! Lines for whoever is testing the program. The function is public only for [`debug!`](crate::debug!).

use core::fmt::{self, Write};

use dos::file::{File, SeekFrom};

/// Prints a line to the terminal of `cargo win16 run` or `test`, with the arguments of `format!`.
///
/// Only a `--debug` build has it. A release build checks the arguments, and neither evaluates them nor has any code.
/// The line is added to the file `C:\DEBUG.LOG`, if that exists. So create that file to see the lines on a real PC.
///
/// ```no_run
/// let clicks = 3;
/// win16::debug!("{clicks} clicks");
/// ```
#[macro_export]
macro_rules! debug {
    ($($argument:tt)+) => {
        if ::core::cfg!(debug_assertions) {
            $crate::debug::write_line(::core::format_args!($($argument)+));
        }
    };
}

struct Log(File);

impl Write for Log {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_all(text.as_bytes()).map_err(|_| fmt::Error)
    }
}

/// The file is closed each time, since only then does DOS bring it up to date.
pub fn write_line(line: fmt::Arguments<'_>) {
    if let Ok(mut file) = File::open_read_write(c"C:\\DEBUG.LOG")
        && file.seek(SeekFrom::End(0)).is_ok()
    {
        // There is nowhere to report a full disk.
        let _ = write!(Log(file), "{line}\r\n");
    }
}
