//! Changes the case and the character set of a text.

use win16_sys::{self as sys, LPSTR};

use crate::Text;

impl<const N: usize> Text<N> {
    /// Has Windows change a copy in place, which keeps its length.
    fn converted<R>(&self, convert: impl FnOnce(LPSTR) -> R) -> Self {
        let mut bytes = [0; N];
        bytes.iter_mut().zip(self.to_bytes()).for_each(|(place, &byte)| *place = byte);
        convert(bytes.as_mut_slice().into());
        *Self::new().push_bytes(&bytes)
    }

    /// The text in upper case, accented letters included.
    pub fn to_uppercase(&self) -> Self {
        // SAFETY: the text ends in NUL.
        self.converted(|text| unsafe { sys::AnsiUpper(text) })
    }

    /// The text in lower case, accented letters included.
    pub fn to_lowercase(&self) -> Self {
        // SAFETY: the text ends in NUL.
        self.converted(|text| unsafe { sys::AnsiLower(text) })
    }

    /// Turns text from the screen into the PC's own character set, which file names are in.
    pub fn to_oem(&self) -> Self {
        // SAFETY: the text ends in NUL, and may be its own destination.
        self.converted(|text| unsafe { sys::AnsiToOem(text, text) })
    }

    /// Turns a file name, or other text in the PC's own character set, into text for the screen.
    pub fn to_ansi(&self) -> Self {
        // SAFETY: the text ends in NUL, and may be its own destination.
        self.converted(|text| unsafe { sys::OemToAnsi(text, text) })
    }
}
