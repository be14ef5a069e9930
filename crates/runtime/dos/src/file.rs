//! DOS files, folders and the clock. These calls work the same in a Windows program.
//!
//! Paths are 8.3 names in the OEM character set.

mod current;
// The host has it too, so that it is linted.
#[cfg(any(dos_std, not(target_os = "dos")))]
#[doc(hidden)]
pub mod for_std;
mod replace;

use core::ffi::CStr;
use core::fmt;

pub use self::current::{current_drive, current_folder, drives, set_current_drive, set_current_folder};
pub use self::replace::{replace, replace_by_path};
use crate::cpu::{self, Address, Registers};
use crate::critical_error;

/// Why DOS refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No file has that name. A drive that cannot be read never gives this.
    NotFound,
    /// A folder or the drive on the way does not exist.
    PathNotFound,
    /// No file handle is left.
    TooManyOpenFiles,
    /// The file is read-only or a folder, or the root folder is full.
    AccessDenied,
    /// The name for a new or renamed file or folder is taken.
    AlreadyExists,
    /// The disk took only part of the data.
    DiskFull,
    /// The disk is write-protected.
    WriteProtected,
    /// The drive has no disk in it.
    NotReady,
    /// Another program has the file open or locked.
    InUse,
    /// The file ended before the buffer was full.
    UnexpectedEnd,
    /// Any other DOS error code.
    Other(u8),
    /// The drive failed in another way, or the user cancelled the call when it did.
    DriveFault,
}

/// The error code of a call that met a fault of the drive, and was not tried again.
const FAILED_BY_USER: u8 = 83;

/// The result of a DOS call.
pub type Result<T> = core::result::Result<T, Error>;

impl Error {
    /// The meaning of a DOS error code.
    pub const fn from_code(code: u8) -> Self {
        match code {
            2 | 18 => Self::NotFound,
            3 | 15 => Self::PathNotFound,
            4 => Self::TooManyOpenFiles,
            5 => Self::AccessDenied,
            19 => Self::WriteProtected,
            21 => Self::NotReady,
            20 | 22..=31 | 34 | FAILED_BY_USER => Self::DriveFault,
            32 | 33 => Self::InUse,
            39 => Self::DiskFull,
            80 => Self::AlreadyExists,
            code => Self::Other(code),
        }
    }

    /// The cause, as a sentence to show to the user.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::NotFound => c"The file does not exist.",
            Self::PathNotFound => c"The directory does not exist.",
            Self::TooManyOpenFiles => c"Too many files are open.",
            Self::AccessDenied => c"Access is denied.",
            Self::AlreadyExists => c"The file already exists.",
            Self::DiskFull => c"The disk is full.",
            Self::WriteProtected => c"The disk is write-protected.",
            Self::NotReady => c"The drive is not ready.",
            Self::InUse => c"The file is in use.",
            Self::UnexpectedEnd => c"The file is too short.",
            Self::DriveFault => c"The drive reports an error.",
            Self::Other(_) => c"DOS reported an error.",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(code) => write!(formatter, "DOS reported error {code}."),
            known => formatter.write_str(known.message().to_str().map_err(|_| fmt::Error)?),
        }
    }
}

impl core::error::Error for Error {}

/// So that `?` serves in a function whose error is the sentence to show.
impl From<Error> for &'static CStr {
    fn from(error: Error) -> Self {
        error.message()
    }
}

/// For a register that the function does not look at.
const NONE: Address = Address::number(0);

/// Calls a DOS function that sets the carry flag when it fails. The addresses are DS:DX and ES:DI.
///
/// # Safety
/// Each register that the function takes as a pointer must lead to memory that it may use in that way.
unsafe fn call(ax: u16, bx: u16, cx: u16, dx: Address, di: Address) -> Result<Registers> {
    let mut registers =
        Registers { ax, bx, cx, dx: dx.offset(), di: di.offset(), es: di.segment(), ..Registers::default() };
    // SAFETY: passed on to the caller.
    match unsafe { critical_error::call_dos(&mut registers, dx) } {
        Some(code) => Err(Error::from_code(code)),
        None if registers.carry() => Err(cause(registers.ax as u8)),
        None => Ok(registers),
    }
}

/// Calls a DOS function that does not use a drive.
///
/// # Safety
/// If the function takes DX as a pointer, it must lead to memory that the function may use in that way.
unsafe fn interrupt(ax: u16, dx: Address) -> Registers {
    let mut registers = Registers { ax, dx: dx.offset(), ..Registers::default() };
    // SAFETY: passed on to the caller.
    unsafe { cpu::interrupt_21_at(&mut registers, dx) };
    registers
}

/// A call can give only the errors that DOS 2 had for it, so a fault of the drive comes out as "access denied" or even
/// "no such file". DOS 3 keeps the real cause.
fn cause(code: u8) -> Error {
    // SAFETY: the function takes no pointer.
    let extended = (cpu::dos_version() >= 3).then(|| unsafe { interrupt(0x5900, NONE) }.ax as u8);
    Error::from_code(extended.filter(|code| matches!(*code, 19..=39 | FAILED_BY_USER)).unwrap_or(code))
}

/// Calls a function that only reads a path at DS:DX.
fn with_path(ax: u16, cx: u16, path: &CStr) -> Result<u16> {
    // SAFETY: the path ends in NUL.
    unsafe { call(ax, 0, cx, Address::of(path), NONE) }.map(|registers| registers.ax)
}

/// Fails unless the folder that `path` lies in exists.
fn check_folder_of(path: &CStr) -> Result<()> {
    let mut buffer = [0; 128];
    let folder = &path.to_bytes()[..path.to_bytes().iter().rposition(|byte| b"\\/".contains(byte)).unwrap_or(0)];
    // A root folder is always there, and has no attributes to ask for.
    if matches!(folder, [] | [.., b':' | b'.']) {
        return Ok(());
    }
    buffer.iter_mut().zip(folder).for_each(|(place, &byte)| *place = byte);
    match with_path(0x4300, 0, CStr::from_bytes_until_nul(&buffer).map_err(|_| Error::PathNotFound)?) {
        Err(Error::NotFound) => Err(Error::PathNotFound),
        found => found.map(drop),
    }
}

/// Where [`File::seek`] counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    /// The start of the file.
    Start(u32),
    /// The present position.
    Current(i32),
    /// The end of the file.
    End(i32),
}

/// An open file, unbuffered. Dropping it closes it; [`File::close`] also tells whether that worked.
#[derive(Debug)]
pub struct File(u16);

impl File {
    /// Opens a file for reading.
    pub fn open(path: &CStr) -> Result<Self> {
        Self::opened(0x3D00, path)
    }

    /// Opens a file for reading and writing, keeping its contents.
    pub fn open_read_write(path: &CStr) -> Result<Self> {
        Self::opened(0x3D02, path)
    }

    /// Creates a file, or empties the one that is there.
    pub fn create(path: &CStr) -> Result<Self> {
        Self::opened(0x3C00, path)
    }

    /// For a missing folder DOS 2 says "no such file" when opening, and "access denied" when creating.
    fn opened(function: u16, path: &CStr) -> Result<Self> {
        match with_path(function, 0, path) {
            Err(error @ (Error::NotFound | Error::AccessDenied)) if cpu::dos_version() < 3 => {
                check_folder_of(path).and(Err(error))
            }
            handle => handle.map(Self),
        }
    }

    /// Creates a file, or fails with [`Error::AlreadyExists`]. It works on DOS 2, which has no call for this: no
    /// other program runs between the test and the creation.
    pub fn create_new(path: &CStr) -> Result<Self> {
        match with_path(0x4300, 0, path) {
            Ok(_) => Err(Error::AlreadyExists),
            Err(Error::NotFound) => Self::create(path),
            Err(error) => Err(error),
        }
    }

    /// One of the handles that DOS gives every program, which stays open.
    pub(crate) fn standard(handle: u16) -> core::mem::ManuallyDrop<Self> {
        core::mem::ManuallyDrop::new(Self(handle))
    }

    /// The DOS handle, which stays owned by this value.
    pub fn handle(&self) -> u16 {
        self.0
    }

    /// Reads into `buffer` and returns the count, which falls short only at the end of the file.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let length = buffer.len() as u16;
        // SAFETY: DOS writes at most `length` bytes.
        unsafe { call(0x3F00, self.0, length, Address::of(buffer.as_mut_ptr()), NONE) }
            .map(|registers| registers.ax.into())
    }

    /// Fills `buffer`, or fails with [`Error::UnexpectedEnd`].
    pub fn read_exact(&mut self, buffer: &mut [u8]) -> Result<()> {
        if self.read(buffer)? == buffer.len() { Ok(()) } else { Err(Error::UnexpectedEnd) }
    }

    /// Writes all of `bytes`, or fails with [`Error::DiskFull`].
    pub fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        // To DOS, a write of no bytes means "cut the file here".
        if bytes.is_empty() || self.write(bytes)? == bytes.len() { Ok(()) } else { Err(Error::DiskFull) }
    }

    /// Makes the file end at the present position.
    pub fn truncate(&mut self) -> Result<()> {
        self.write(&[]).map(drop)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        // SAFETY: DOS only reads the bytes.
        unsafe { call(0x4000, self.0, bytes.len() as u16, Address::of(bytes), NONE) }
            .map(|registers| registers.ax.into())
    }

    /// Moves the position, and returns it as counted from the start.
    pub fn seek(&mut self, to: SeekFrom) -> Result<u32> {
        let (ax, distance) = match to {
            SeekFrom::Start(distance) => (0x4200, distance),
            SeekFrom::Current(distance) => (0x4201, distance as u32),
            SeekFrom::End(distance) => (0x4202, distance as u32),
        };
        // SAFETY: no pointer is passed.
        let registers = unsafe { call(ax, self.0, (distance >> 16) as u16, Address::number(distance as u16), NONE) }?;
        Ok(u32::from(registers.ax) | u32::from(registers.dx) << 16)
    }

    /// The length in bytes. The position is kept.
    pub fn size(&mut self) -> Result<u32> {
        let position = self.seek(SeekFrom::Current(0))?;
        let size = self.seek(SeekFrom::End(0))?;
        self.seek(SeekFrom::Start(position))?;
        Ok(size)
    }

    /// Closes the file. DOS writes its last sector and its directory entry now, so this can fail.
    pub fn close(self) -> Result<()> {
        core::mem::ManuallyDrop::new(self).release()
    }

    fn release(&mut self) -> Result<()> {
        // SAFETY: no pointer is passed.
        unsafe { call(0x3E00, self.0, 0, NONE, NONE) }.map(drop)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        _ = self.release();
    }
}

/// The outcome of a call that takes a new name. For a taken one DOS says "access denied", and Wine has its own code.
fn claimed(path: &CStr, outcome: Result<u16>) -> Result<()> {
    match outcome {
        Err(Error::AccessDenied | Error::Other(_)) if with_path(0x4300, 0, path).is_ok() => Err(Error::AlreadyExists),
        outcome => outcome.map(drop),
    }
}

/// Renames or moves a file within its drive. If `to` exists, that is [`Error::AlreadyExists`].
pub fn rename(from: &CStr, to: &CStr) -> Result<()> {
    // SAFETY: both paths end in NUL, and DOS only reads them.
    claimed(to, unsafe { call(0x5600, 0, 0, Address::of(from), Address::of(to)) }.map(|_| 0))
}

/// Deletes a file.
pub fn remove_file(path: &CStr) -> Result<()> {
    with_path(0x4100, 0, path).map(drop)
}

/// Creates a folder. If it exists, that is [`Error::AlreadyExists`].
pub fn create_dir(path: &CStr) -> Result<()> {
    claimed(path, with_path(0x3900, 0, path))
}

/// Deletes an empty folder.
pub fn remove_dir(path: &CStr) -> Result<()> {
    with_path(0x3A00, 0, path).map(drop)
}

/// The room that is left on a disk. A file takes whole clusters, and so does a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FreeSpace {
    /// How many clusters are free.
    pub clusters: u16,
    /// The bytes in one cluster.
    pub cluster_size: u16,
}

/// The room on the drive that `path` names, or on the current drive if it names none.
pub fn free_space(path: &CStr) -> Result<FreeSpace> {
    const NO_DRIVE: u16 = 0xFFFF;
    let drive = match path.to_bytes() {
        [letter, b':', ..] => letter & 0x1F,
        _ => 0,
    };
    let mut registers = Registers { ax: 0x3600, dx: drive.into(), ..Registers::default() };
    // SAFETY: no pointer is passed.
    match unsafe { critical_error::call_dos(&mut registers, NONE) } {
        Some(code) => Err(Error::from_code(code)),
        None if registers.ax == NO_DRIVE => Err(Error::DriveFault),
        None => Ok(FreeSpace { clusters: registers.bx, cluster_size: registers.ax.saturating_mul(registers.cx) }),
    }
}

/// A file or folder that [`find`] came across.
#[repr(C, packed)]
#[derive(Clone, Copy)]
pub struct Entry {
    search_state: [u8; 21],
    attributes: u8,
    time: u16,
    date: u16,
    size: u32,
    name: [u8; 13],
}

impl Entry {
    const READ_ONLY: u8 = 0x01;
    const FOLDER: u8 = 0x10;

    /// The name and extension, in upper case and without a path.
    pub fn name(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.name).unwrap_or_default()
    }

    /// The length in bytes.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Whether this is a folder.
    pub fn is_dir(&self) -> bool {
        self.attributes & Self::FOLDER != 0
    }

    /// Whether the read-only attribute is set.
    pub fn is_read_only(&self) -> bool {
        self.attributes & Self::READ_ONLY != 0
    }

    /// When it was last written, to two seconds.
    pub fn modified(&self) -> DateTime {
        DateTime::from_directory(self.date, self.time)
    }
}

/// Lists the files and folders that match `pattern`, whose last part may hold `*` and `?`.
///
/// No match gives an empty list. Any other error is the last item.
pub fn find(pattern: &CStr) -> Find<'_> {
    let entry = Entry { search_state: [0; 21], attributes: 0, time: 0, date: 0, size: 0, name: [0; 13] };
    Find { pattern, function: Some(0x4E00), entry }
}

/// The iterator that [`find`] returns.
pub struct Find<'a> {
    pattern: &'a CStr,
    function: Option<u16>,
    entry: Entry,
}

impl Iterator for Find<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let function = self.function.take()?;
        // SAFETY: an `Entry` is the 43 bytes that a search fills. The transfer address is set before every search,
        // because the iterator may have moved, and no other call of this crate uses it.
        unsafe { interrupt(0x1A00, Address::of(&raw mut self.entry)) };
        match with_path(function, Entry::FOLDER.into(), self.pattern) {
            Ok(_) => {
                self.function = Some(0x4F00);
                Some(Ok(self.entry))
            }
            Err(Error::NotFound) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

/// A local date and time. Later values compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DateTime {
    /// From 1980 on.
    pub year: u16,
    /// 1 to 12.
    pub month: u8,
    /// 1 to 31.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
    /// 0 to 99, in steps of about 5.
    pub hundredths: u8,
}

impl DateTime {
    /// Reads the DOS clock.
    pub fn now() -> Self {
        // SAFETY: neither function takes a pointer.
        let read = |function| unsafe { interrupt(function, NONE) };
        loop {
            let (date, time) = (read(0x2A00), read(0x2C00));
            // Midnight may have passed between the two.
            if read(0x2A00).dx == date.dx {
                let [month, day] = date.dx.to_be_bytes();
                let [hour, minute] = time.cx.to_be_bytes();
                let [second, hundredths] = time.dx.to_be_bytes();
                return Self { year: date.cx, month, day, hour, minute, second, hundredths };
            }
        }
    }

    fn from_directory(date: u16, time: u16) -> Self {
        Self {
            year: 1980 + (date >> 9),
            month: (date >> 5) as u8 & 15,
            day: date as u8 & 31,
            hour: (time >> 11) as u8,
            minute: (time >> 5) as u8 & 63,
            second: (time as u8 & 31) * 2,
            hundredths: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_the_block_that_dos_fills() {
        assert_eq!((size_of::<Entry>(), core::mem::offset_of!(Entry, name)), (43, 30));
    }

    #[test]
    fn directory_times_unpack() {
        let expected = DateTime { year: 1986, month: 8, day: 24, hour: 23, minute: 59, second: 58, hundredths: 0 };
        assert_eq!(DateTime::from_directory(0x0D18, 0xBF7D), expected);
    }
}
