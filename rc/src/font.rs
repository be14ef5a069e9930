//! The directory that GDI reads to learn which fonts a module holds.

use byteorder::{ByteOrder, LE};
use ne_format::res::Fields;
use ne_format::{Resource, ResourceId};

use crate::{Module, limits};

const VERSIONS: [u16; 2] = [0x100, 0x200];
/// The part of a font's header that the directory repeats.
const HEADER_SIZE: usize = 113;
/// Where the header holds the offsets of the device's name and the face's name.
const NAME_POINTERS: [usize; 2] = [101, 105];

/// Why Windows would not load the font in `file` from `module`, and what to do about that.
pub fn objection(module: Module, file: &[u8]) -> Option<(&'static str, &'static str)> {
    Some(match (module, file.get(..2).map(LE::read_u16)) {
        (Module::Program, _) => (
            "Windows loads no font from a program",
            "move this line to the script of another binary whose .def file says LIBRARY, and pass the .FON file that \
             this builds to AddFontResource",
        ),
        (Module::Library, Some(0x200)) => (
            "Windows 1.03 loads no font from a file that holds one of version 2",
            "name a .FNT file of version 1 or, for Windows 2.03 and Wine, write `EXETYPE WINDOWS 2.03` in the .def file",
        ),
        (Module::LibraryForWindows2, Some(0x100)) => (
            "Windows 2.03 cannot draw a font of version 1",
            "name a .FNT file of version 2 or, for Windows 1.03, remove EXETYPE from the .def file",
        ),
        (_, Some(0x300)) => {
            ("only Windows 3 loads a font of version 3", "save it as version 1 for 1.03, or 2 for 2.03")
        }
        _ => return None,
    })
}

#[derive(Default)]
pub struct FontDirectory {
    count: u16,
    rows: Vec<u8>,
}

impl FontDirectory {
    /// Returns `None` if `file` is not a font.
    pub fn add(&mut self, number: u16, file: &[u8]) -> Option<()> {
        let header = file.get(..HEADER_SIZE).filter(|header| VERSIONS.contains(&LE::read_u16(header)))?;
        let mut row = [&number.to_le_bytes(), header].concat();
        for pointer in NAME_POINTERS {
            let offset = LE::read_u32(&header[pointer..]) as usize;
            let name = if offset == 0 { &[0] } else { file.get(offset..)? };
            row.text(&name[..name.iter().take(limits::COUNTED_TEXT).position(|&byte| byte == 0)?]);
        }
        self.rows.extend(row);
        self.count += 1;
        Some(())
    }

    pub fn into_resource(self) -> Option<Resource> {
        let data = [&self.count.to_le_bytes()[..], &self.rows].concat();
        let mut resource = Resource::new(ResourceId::FONT_DIRECTORY, ResourceId::Name("FONTDIR".to_owned()), data);
        resource.flags = Resource::MOVEABLE | Resource::PRELOAD;
        (self.count > 0).then_some(resource)
    }
}
