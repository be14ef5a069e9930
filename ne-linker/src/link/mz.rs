//! Writes DOS programs: whole ones, and the stub at the front of an NE file.

use byteorder::{ByteOrder, LE};
use ne_format::Stub;
use ne_format::raw::{MZ_MAGIC, NE_POINTER, PARAGRAPH, SEGMENT_SIZE};

use super::layout::{Address, Layout, SegmentId};
use super::relocate::{Contents, Fixup};
use super::table::{Table, word};
use crate::{DosOptions, LinkError, Segment};

const PAGE: usize = 512;
const DOS_HEADER_SIZE: usize = 0x1C;
const RELOCATION_SIZE: usize = 4;
/// A DOS header with room for the pointer to the NE header.
const STUB_HEADER_SIZE: usize = NE_POINTER + 4;
/// All the memory that a PC has for DOS and its programs.
const CONVENTIONAL_MEMORY: usize = 640 * 1024;
/// The program segment prefix, which DOS puts before a program.
const PSP_SIZE: usize = 256;

#[rustfmt::skip]
const STUB_CODE: [u8; 14] = [
    0x0E,             // push cs
    0x1F,             // pop ds
    0xBA, 14, 0,      // mov dx, the message that follows
    0xB4, 0x09,       // mov ah, print
    0xCD, 0x21,       // int 21h
    0xB8, 0x01, 0x4C, // mov ax, exit with code 1
    0xCD, 0x21,       // int 21h
];
const STUB_MESSAGE: &[u8] = b"This program needs Microsoft Windows.\r\n$";
const STUB_STACK: u16 = 0x200;

#[derive(Default)]
struct Executable {
    image: Vec<u8>,
    /// Offset and segment of each word that holds a segment.
    relocations: Vec<u8>,
    /// The least and the most memory wanted beyond the image, in paragraphs.
    extra_memory: [u16; 2],
    ss_sp: [u16; 2],
    ip_cs: [u16; 2],
}

impl Executable {
    fn read(file: &[u8]) -> Result<Self, &'static str> {
        if !file.starts_with(MZ_MAGIC) || file.len() < DOS_HEADER_SIZE {
            return Err("it does not start with an MZ header");
        }
        let mut words = [0; DOS_HEADER_SIZE / 2];
        LE::read_u16_into(&file[..DOS_HEADER_SIZE], &mut words);
        let [_, last_page, pages, count, header_paragraphs, least, most, ss, sp, _, ip, cs, table, _] = words;
        let unused = (PAGE - usize::from(last_page) % PAGE) % PAGE;
        let end = (usize::from(pages) * PAGE).saturating_sub(unused);
        let image = file.get(usize::from(header_paragraphs) * PARAGRAPH..end).ok_or("its program is cut short")?;
        let relocations = file.get(table.into()..usize::from(table) + usize::from(count) * RELOCATION_SIZE);
        Ok(Self {
            image: image.to_vec(),
            relocations: relocations.ok_or("its relocations are cut short")?.to_vec(),
            extra_memory: [least, most],
            ss_sp: [ss, sp],
            ip_cs: [ip, cs],
        })
    }

    fn write(&self, relocation_table: usize) -> Result<Vec<u8>, LinkError> {
        let header_size = (relocation_table + self.relocations.len()).next_multiple_of(PARAGRAPH);
        let size = header_size + self.image.len();
        let count = word(self.relocations.len() / RELOCATION_SIZE, "far pointers")?;
        let mut file = MZ_MAGIC.to_vec();
        file.words(&[(size % PAGE) as u16, word(size.div_ceil(PAGE), "bytes of DOS program")?]);
        file.words(&[count, (header_size / PARAGRAPH) as u16]);
        file.words(&[&self.extra_memory[..], &self.ss_sp, &[0], &self.ip_cs, &[relocation_table as u16]].concat());
        file.resize(relocation_table, 0);
        file.extend(&self.relocations);
        file.resize(header_size, 0);
        file.extend(&self.image);
        Ok(file)
    }
}

/// The front of an NE file, up to where its header goes.
pub fn stub(stub: &Stub) -> Result<Vec<u8>, LinkError> {
    let executable = match stub {
        Stub::Custom(file) => Executable::read(file).map_err(LinkError::BadStub)?,
        _ => Executable {
            image: [&STUB_CODE, STUB_MESSAGE].concat(),
            extra_memory: [STUB_STACK / PARAGRAPH as u16, u16::MAX],
            ss_sp: [0, STUB_STACK],
            ..Executable::default()
        },
    };
    let mut file = executable.write(STUB_HEADER_SIZE)?;
    file.pad_to(PARAGRAPH);
    let ne_header = file.len() as u32;
    LE::write_u32(&mut file[NE_POINTER..], ne_header);
    Ok(file)
}

/// The segments lie in memory in the order of their numbers, except that zeroed ones follow DGROUP.
pub fn program(
    layout: &Layout,
    contents: Vec<Contents>,
    start: Address,
    options: &DosOptions,
) -> Result<Vec<u8>, LinkError> {
    let is_zeroed = |segment: &&Segment| layout.zeroed.contains(&SegmentId(segment.number));
    let (zeroed, others): (Vec<&Segment>, Vec<&Segment>) = layout.segments.iter().partition(is_zeroed);
    let (mut paragraphs, mut end) = (vec![0; layout.segments.len()], 0);
    for segment in others.into_iter().chain(zeroed) {
        let id = SegmentId(segment.number);
        // A number that is cut short here fails the check below.
        paragraphs[id.index()] = (end / PARAGRAPH) as u16;
        let size = if id == layout.data && options.whole_data_segment { SEGMENT_SIZE } else { segment.size.into() };
        end += size.next_multiple_of(PARAGRAPH);
    }
    if PSP_SIZE + end > CONVENTIONAL_MEMORY {
        return Err(LinkError::DosMemoryOverflow { size: PSP_SIZE + end });
    }

    let (mut image, mut relocations) = (Vec::new(), Vec::new());
    for (mut segment, &paragraph) in contents.into_iter().zip(&paragraphs) {
        for (fixup, sites) in std::mem::take(&mut segment.fixups) {
            let Fixup::Segment(target) = fixup else { unreachable!("a DOS program has no imports or moveable code") };
            for site in sites {
                segment.set_word(site, paragraphs[target.index()]);
                relocations.words(&[site, paragraph]);
            }
        }
        image.pad_to(PARAGRAPH);
        image.extend(segment.bytes);
    }
    let beyond_image = (end - image.len()).div_ceil(PARAGRAPH) as u16;
    let executable = Executable {
        image,
        relocations,
        extra_memory: [beyond_image; 2],
        ss_sp: [paragraphs[layout.data.index()], layout.stack_top()],
        ip_cs: [start.offset, paragraphs[start.segment.index()]],
    };
    executable.write(DOS_HEADER_SIZE)
}
