//! Lays an EXE file out in memory, as DOS would.

use boot::rom::{PAYLOAD_SEGMENT, Registers};

const PARAGRAPH: usize = 16;
const PAGE: usize = 512;
/// The program segment prefix, or PSP, follows one paragraph of zeros, which is an empty environment.
const PSP_SEGMENT: u16 = PAYLOAD_SEGMENT + 1;
const PROGRAM_SEGMENT: u16 = PSP_SEGMENT + 16;
const END_OF_MEMORY: u16 = 0xA000;

fn word(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_le_bytes)
}

/// What belongs at [`PAYLOAD_SEGMENT`], and how to start it. `None` if the file is damaged.
pub fn load(exe: &[u8]) -> Option<(Vec<u8>, Registers)> {
    let header = exe.strip_prefix(b"MZ")?.first_chunk::<24>()?.as_chunks().0;
    let [last_page, pages, relocations, header_size, _, _, ss, sp, _, ip, cs, table] =
        std::array::from_fn(|index| u16::from_le_bytes(header[index]));
    let unused = if last_page == 0 { 0 } else { PAGE.checked_sub(last_page.into())? };
    let end = (usize::from(pages) * PAGE).checked_sub(unused)?;
    let mut program = exe.get(usize::from(header_size) * PARAGRAPH..end)?.to_vec();
    for entry in (usize::from(table)..).step_by(4).take(relocations.into()) {
        let at = usize::from(word(exe, entry + 2)?) * PARAGRAPH + usize::from(word(exe, entry)?);
        let segment = word(&program, at)?.wrapping_add(PROGRAM_SEGMENT);
        program[at..at + 2].copy_from_slice(&segment.to_le_bytes());
    }

    let mut psp = [0; 256];
    psp[2..4].copy_from_slice(&END_OF_MEMORY.to_le_bytes());
    psp[0x2C..0x2E].copy_from_slice(&PAYLOAD_SEGMENT.to_le_bytes());
    // No arguments.
    psp[0x81] = b'\r';
    let registers = Registers {
        entry: (cs.wrapping_add(PROGRAM_SEGMENT), ip),
        stack: (ss.wrapping_add(PROGRAM_SEGMENT), sp),
        data_segment: PSP_SEGMENT,
    };
    Some(([&[0; PARAGRAPH][..], &psp, &program].concat(), registers))
}
