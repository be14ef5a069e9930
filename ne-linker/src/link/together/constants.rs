//! The constants that the library uses. It holds the one copy in the files, and each program takes them from there.

use std::collections::{BTreeMap, BTreeSet};

use crate::link::input::{Class, Input, Place, Reference, ReferenceKind};

pub const SEGMENT: &str = "_CONSTANTS";
const SECTION: &str = ".text@_CONSTANTS";

/// Far, and changes no register. The constants follow it.
#[rustfmt::skip]
const COPY: [u8; 27] = [
    0x1E, 0x06, 0x56, 0x57, 0x51, //  0  push ds, es, si, di and cx
    0x1E, 0x07, 0x0E, 0x1F,       //  5  push ds; pop es; push cs; pop ds
    0xBE, 27, 0,                  //  9  mov si, the end of this routine
    0xBF, 0, 0,                   // 12  mov di, their place in DGROUP
    0xB9, 0, 0,                   // 15  mov cx, their size
    0xFC, 0xF3, 0xA4,             // 18  cld; rep movsb
    0x59, 0x5F, 0x5E, 0x07, 0x1F, // 21  pop them all
    0xCB,                         // 26  retf
];

/// Constants that lie together, in the library and in every DGROUP.
#[derive(Default)]
pub struct Constants {
    /// Where each section starts among them.
    pub offsets: BTreeMap<usize, u64>,
    pub size: u64,
    pub alignment: u64,
}

impl Constants {
    /// Those among these statics.
    pub fn among(input: &Input, statics: &BTreeSet<usize>) -> Self {
        let mut members =
            Vec::from_iter(statics.iter().copied().filter(|&at| input.sections[at].class == Class::Constants));
        members.sort_by_key(|&at| std::cmp::Reverse(input.sections[at].alignment));
        let mut all = Self { alignment: 1, ..Self::default() };
        for at in members {
            let section = &input.sections[at];
            let offset = all.size.next_multiple_of(section.alignment.into());
            all.offsets.insert(at, offset);
            (all.size, all.alignment) = (offset + u64::from(section.size), all.alignment.max(section.alignment.into()));
        }
        all
    }

    /// The routine that copies them, and their bytes.
    pub fn image(&self, input: &Input) -> Vec<u8> {
        let mut image = COPY.to_vec();
        // A size that is cut short here overflows DGROUP later.
        image[16..18].copy_from_slice(&(self.size as u16).to_le_bytes());
        image.resize(COPY.len() + self.size as usize, 0);
        for (&at, &offset) in &self.offsets {
            let bytes = input.sections[at].bytes;
            image[COPY.len() + offset as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        image
    }

    /// Adds the [`image`](Self::image) as a section of the library's code.
    pub fn supply<'a>(&self, input: &mut Input<'a>, image: &'a [u8]) -> Place {
        let own = Place { section: input.sections.len(), offset: 0 };
        let first =
            self.offsets.iter().find(|&(_, &offset)| offset == 0).map(|(&section, _)| Place { section, offset: 0 });
        let mut references = vec![Reference::to(own, 10, ReferenceKind::Offset)];
        references.extend(first.map(|first| Reference::to(first, 13, ReferenceKind::Offset)));
        for (&at, &offset) in &self.offsets {
            let moved = |it: &Reference<'a>| Reference { site: COPY.len() + offset as usize + it.site, ..*it };
            references.extend(input.sections[at].references.iter().map(moved));
        }
        input.supply(SECTION, "(constants)", image, references)
    }
}
