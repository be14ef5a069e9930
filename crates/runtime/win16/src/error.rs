use core::ffi::CStr;

/// Why a call failed. Windows 1.x itself says only that it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Windows has no room for the object, or it is larger than 64 KB.
    OutOfMemory,
    /// The program has no resource of that type and id.
    MissingResource,
    /// The window has been destroyed.
    WindowGone,
    /// Something that all programs share is taken: the 16 timers, the 5 display contexts, the speaker or the clipboard.
    Unavailable,
    /// A size, count or id is out of range.
    InvalidArgument,
}

/// The result of a call into Windows.
pub type Result<T> = core::result::Result<T, Error>;

impl Error {
    /// The cause, as a sentence to show to the user.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::OutOfMemory => c"Not enough memory.",
            Self::MissingResource => c"A resource is missing.",
            Self::WindowGone => c"The window is closed.",
            Self::Unavailable => c"Close another program.",
            Self::InvalidArgument => c"Invalid argument.",
        }
    }

    /// Fails with this error unless the call `succeeded`.
    #[inline]
    pub(crate) fn unless(self, succeeded: bool) -> Result<()> {
        if succeeded { Ok(()) } else { Err(self) }
    }
}

/// Makes a standard error of a type whose `message` is the sentence to show.
macro_rules! sentence_error {
    ($error:ty) => {
        impl core::fmt::Display for $error {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                formatter.write_str(self.message().to_str().map_err(|_| core::fmt::Error)?)
            }
        }

        impl core::error::Error for $error {}

        /// So that `?` serves in a function whose error is the sentence to show.
        impl From<$error> for &'static core::ffi::CStr {
            fn from(error: $error) -> Self {
                error.message()
            }
        }
    };
}

pub(crate) use sentence_error;

sentence_error!(Error);
