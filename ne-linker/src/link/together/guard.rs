//! What a program runs first: it checks that the library is its own, and fetches the constants that this holds.

use crate::link::input::{Input, Place, Reference, ReferenceKind, SymbolRef};

/// It keeps the loader's registers, which the real start needs.
#[rustfmt::skip]
const GUARD: [u8; 71] = [
    0x1E, 0x53,                   //  0  push ds; push bx
    0xC5, 0x1E, 0, 0,             //  2  lds bx, [the address of the checksum]
    0x81, 0x7F, 2, 0, 0,          //  6  cmp word [bx+2], its low word
    0x75, 5,                      // 11  jne 18
    0x81, 0x7F, 4, 0, 0,          // 13  cmp word [bx+4], its high word
    0x5B, 0x1F,                   // 18  pop bx; pop ds
    0x75, 8,                      // 20  jne 30
    0x9A, 0, 0, 0, 0,             // 22  call the routine that copies the constants
    0xE9, 0xFE, 0xFF,             // 27  jmp the real start
    0x9A, 0, 0, 0, 0,             // 30  call InitTask
    0x31, 0xF6, 0x56,             // 35  xor si, si; push si
    0x9A, 0, 0, 0, 0,             // 38  call WaitEvent
    0x57,                         // 43  push di
    0x9A, 0, 0, 0, 0,             // 44  call InitApp
    0x56,                         // 49  push si, for no window
    0x1E, 0xB8, 0, 0, 0x50,       // 50  push the complaint
    0x56, 0x56,                   // 55  push no caption
    0xB8, 0x30, 0x10, 0x50,       // 57  push MB_ICONEXCLAMATION | MB_SYSTEMMODAL
    0x9A, 0, 0, 0, 0,             // 61  call MessageBox
    0xB8, 0xFF, 0x4C, 0xCD, 0x21, // 66  exit with the code 255
];
pub const CHECKSUM_SITES: [u16; 2] = [9, 16];
const CALLS: [(usize, &str); 4] = [(31, "KERNEL.91"), (39, "KERNEL.30"), (45, "USER.5"), (62, "USER.1")];

fn import(site: usize, name: &str) -> Reference<'_> {
    Reference { site, kind: ReferenceKind::Far, symbol: SymbolRef::Global { name, weak: false } }
}

/// `entry` is the symbol that imports the library's checksum, and `copy` the routine that copies its constants.
pub fn add<'a>(input: &mut Input<'a>, start: Place, entry: &'a str, copy: Place, complaint: &'a str) -> Place {
    let pointer = input.supply(".rodata", "(address of the checksum)", &[0; 4], vec![import(0, entry)]);
    let complaint = input.supply(".rodata", "(complaint of the library)", complaint.as_bytes(), Vec::new());
    let mut references = vec![
        Reference::to(pointer, 4, ReferenceKind::Offset),
        Reference::to(copy, 23, ReferenceKind::Far),
        Reference::to(start, 28, ReferenceKind::Relative),
        Reference::to(complaint, 52, ReferenceKind::Offset),
    ];
    references.extend(CALLS.map(|(site, name)| import(site, name)));
    input.supply(input.sections[start.section].name, "(check of the library)", &GUARD, references)
}
