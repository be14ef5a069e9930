//! Strings, atoms, WIN.INI and files.

use crate::*;

imports! {
    /// Puts a string in upper case; with segment 0, the character in the offset.
    "KERNEL" 79 fn AnsiUpper(text: LPSTR) -> u8;
    /// Puts a string in lower case; with segment 0, the character in the offset.
    "KERNEL" 80 fn AnsiLower(text: LPSTR) -> u8;
    /// The address of the next character.
    "KERNEL" 77 fn AnsiNext(at: LPSTR) -> LPSTR;
    /// The address of the character before.
    "KERNEL" 78 fn AnsiPrev(start: LPSTR, at: LPSTR) -> LPSTR;
    /// Translates a string into the PC's character set, as DOS wants it.
    "KEYBOARD" 5 fn AnsiToOem(from: LPSTR, to: LPSTR) -> BOOL;
    /// Translates a string from the PC's character set.
    "KEYBOARD" 6 fn OemToAnsi(from: LPSTR, to: LPSTR) -> BOOL;
    /// Compares two strings.
    "KERNEL" 87 fn lstrcmp(first: LPSTR, second: LPSTR) -> i16;
    /// Copies a string.
    "KERNEL" 88 fn lstrcpy(to: LPSTR, from: LPSTR) -> LPSTR;
    /// Appends a string.
    "KERNEL" 89 fn lstrcat(to: LPSTR, from: LPSTR) -> LPSTR;
    /// The length of a string.
    "KERNEL" 90 fn lstrlen(text: LPSTR) -> i16;
    /// Sizes the atom table, before its first use.
    "KERNEL" 68 fn InitAtomTable(buckets: i16) -> BOOL;
    /// Interns a string, or counts one more use of it.
    "KERNEL" 70 fn AddAtom(text: LPSTR) -> ATOM;
    /// Gives up one use of an atom, and returns 0 on success.
    "KERNEL" 71 fn DeleteAtom(atom: ATOM) -> ATOM;
    /// The atom of a string, or 0.
    "KERNEL" 69 fn FindAtom(text: LPSTR) -> ATOM;
    /// Copies an atom's string, and returns its length.
    "KERNEL" 72 fn GetAtomName(atom: ATOM, buffer: LPSTR, size: i16) -> u16;
    /// The local block that holds an atom.
    "KERNEL" 73 fn GetAtomHandle(atom: ATOM) -> HANDLE;
    /// Reads a number from WIN.INI. A negative one reads as 0.
    "KERNEL" 57 fn GetProfileInt(section: LPSTR, key: LPSTR, default: u16) -> u16;
    /// Reads a text from WIN.INI, and returns its length.
    "KERNEL" 58 fn GetProfileString(section: LPSTR, key: LPSTR, default: LPSTR, buffer: LPSTR, size: i16) -> i16;
    /// Writes a text to WIN.INI.
    "KERNEL" 59 fn WriteProfileString(section: LPSTR, key: LPSTR, value: LPSTR) -> BOOL;
    /// Finds and opens a file as the `OF_` flags say, and returns the DOS handle or -1.
    "KERNEL" 74 fn OpenFile(path: LPSTR, record: Far<OFSTRUCT>, flags: u16) -> i16;
    /// The letter of the best drive for temporary files.
    "KERNEL" 92 fn GetTempDrive(drive: u8) -> u8;
    /// Makes the path of a temporary file; with number 0 it also creates it.
    "KERNEL" 97 fn GetTempFileName(drive: u8, prefix: LPSTR, number: u16, buffer: LPSTR) -> i16;
    /// Opens a file, and returns the DOS handle or -1.
    "KERNEL" 85 fn _lopen(path: LPSTR, mode: i16) -> i16;
    /// Creates a file, and returns the DOS handle or -1.
    "KERNEL" 83 fn _lcreat(path: LPSTR, attributes: i16) -> i16;
    /// Closes a file.
    "KERNEL" 81 fn _lclose(file: i16) -> i16;
    /// Reads into far memory, and returns the count or 0xFFFF.
    "KERNEL" 82 fn _lread(file: i16, buffer: LPSTR, count: u16) -> u16;
    /// Writes from far memory, and returns the count or 0xFFFF.
    "KERNEL" 86 fn _lwrite(file: i16, buffer: LPSTR, count: u16) -> u16;
    /// Moves a file's position, and returns it or -1.
    "KERNEL" 84 fn _llseek(file: i16, distance: i32, origin: i16) -> i32;
}
