//! A Win32 program that puts a window's client area at a given place on Wine's screen.
//!
//! The height of a title bar and of a menu depends on Wine's version, theme and fonts. The X server knows only the
//! outside of a window, so the measuring has to be done from within Wine.

use byteorder::{ByteOrder, LittleEndian};
use harness_common::Region;
use iced_x86::code_asm::*;

const IMAGE_BASE: u32 = 0x40_0000;
/// The one section holds the imports, then the variables, then the code.
const SECTION: u32 = 0x1000;
const ADDRESS_TABLE: u32 = SECTION + 0x28;
const NAMES: u32 = SECTION + 0x40;
const WINDOW: u32 = SECTION + 0x100;
const WINDOW_INFO: u32 = WINDOW + 4;
const CODE: u32 = SECTION + 0x180;

const IMPORTS: [&str; 4] = ["GetForegroundWindow", "GetAncestor", "GetWindowInfo", "MoveWindow"];

/// The program. It works on the main window in front, and exits with 0 if the client area is then `wanted`.
pub(crate) fn placer(wanted: Region) -> Vec<u8> {
    let mut section = imports();
    section.resize((CODE - SECTION) as usize, 0);
    section.extend(code(wanted).expect("the fixed source assembles"));
    executable(&section)
}

fn code(Region { corner, size }: Region) -> Result<Vec<u8>, IcedError> {
    const GA_ROOTOWNER: u32 = 3;
    const WINDOW_INFO_SIZE: u32 = 60;
    let at = |offset: u32| dword_ptr(IMAGE_BASE + offset);
    let [foreground_window, ancestor, window_info, move_window] = [0, 4, 8, 12].map(|slot| at(ADDRESS_TABLE + slot));
    // Each is left, top, right and bottom.
    let [outer, client] = [4, 20].map(|field| [0, 4, 8, 12].map(|edge| at(WINDOW_INFO + field + edge)));
    let wanted = [corner.x, corner.y, corner.x + size.0, corner.y + size.1].map(u32::from);
    let measure = |a: &mut CodeAssembler| {
        a.mov(at(WINDOW_INFO), WINDOW_INFO_SIZE)?;
        a.push(IMAGE_BASE + WINDOW_INFO)?;
        a.push(at(WINDOW))?;
        a.call(window_info)
    };

    let a = &mut CodeAssembler::new(32)?;
    a.call(foreground_window)?;
    a.push(GA_ROOTOWNER)?;
    a.push(eax)?;
    a.call(ancestor)?;
    a.mov(at(WINDOW), eax)?;

    // Each edge of the window moves as far as that of the client area has to.
    measure(a)?;
    for edge in 0..4 {
        a.mov(eax, wanted[edge])?;
        a.sub(eax, client[edge])?;
        a.add(outer[edge], eax)?;
    }
    let [left, top, right, bottom] = outer;
    a.push(1)?;
    for (far, near) in [(bottom, top), (right, left)] {
        a.mov(eax, far)?;
        a.sub(eax, near)?;
        a.push(eax)?;
    }
    a.push(top)?;
    a.push(left)?;
    a.push(at(WINDOW))?;
    a.call(move_window)?;

    let mut done = a.create_label();
    measure(a)?;
    a.mov(eax, 1)?;
    for edge in 0..4 {
        a.cmp(client[edge], wanted[edge])?;
        a.jne(done)?;
    }
    a.xor(eax, eax)?;
    a.set_label(&mut done)?;
    a.ret()?;
    a.assemble((IMAGE_BASE + CODE).into())
}

/// The import directory, the table of addresses that the loader fills, and the names.
fn imports() -> Vec<u8> {
    let mut names = b"user32.dll\0\0".to_vec();
    let mut words = vec![0, 0, 0, NAMES, ADDRESS_TABLE];
    words.resize((ADDRESS_TABLE - SECTION) as usize / 4, 0);
    for name in IMPORTS {
        words.push(NAMES + names.len() as u32);
        // After a hint of two bytes.
        names.extend(format!("\0\0{name}\0").bytes());
        names.resize(names.len().next_multiple_of(2), 0);
    }
    words.resize((NAMES - SECTION) as usize / 4, 0);
    words.into_iter().flat_map(u32::to_le_bytes).chain(names).collect()
}

/// A PE file of one section. Each field that is left out is zero.
fn executable(section: &[u8]) -> Vec<u8> {
    const BLOCK: u32 = 0x200;
    const FILE_HEADER: usize = 0x44;
    const OPTIONAL_HEADER: usize = FILE_HEADER + 20;
    const SECTION_HEADER: usize = OPTIONAL_HEADER + 224;
    let length = (section.len() as u32).next_multiple_of(BLOCK);
    let fields: [(usize, &[u32]); 11] = [
        (0, &[u32::from_le_bytes(*b"MZ\0\0")]),
        (0x3C, &[0x40, u32::from_le_bytes(*b"PE\0\0")]),
        (FILE_HEADER, &[0x0001_014C]),                           // one section, for the 386
        (FILE_HEADER + 16, &[0x0003_00E0]),                      // executable and fixed; the next header's size
        (OPTIONAL_HEADER, &[0x010B, 0, 0, 0, CODE]),             // 32 bits; the entry point
        (OPTIONAL_HEADER + 28, &[IMAGE_BASE, SECTION, BLOCK]),   // the address; alignment in memory and in the file
        (OPTIONAL_HEADER + 48, &[4, 0, 2 * SECTION, BLOCK]),     // Windows 4.0; the sizes of the image and headers
        (OPTIONAL_HEADER + 68, &[2, 0x10_0000]),                 // no console; the size of the stack
        (OPTIONAL_HEADER + 92, &[16, 0, 0, SECTION, 40]),        // directories: no exports; the imports
        (SECTION_HEADER + 8, &[length, SECTION, length, BLOCK]), // size and place in memory and in the file
        (SECTION_HEADER + 36, &[0xE000_0020]),                   // code that may be read and written
    ];
    let mut image = vec![0; (BLOCK + length) as usize];
    for (offset, words) in fields {
        LittleEndian::write_u32_into(words, &mut image[offset..][..4 * words.len()]);
    }
    image[BLOCK as usize..][..section.len()].copy_from_slice(section);
    image
}
