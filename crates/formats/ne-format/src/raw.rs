//! The numbers and the header of the NE format, shared by the writer and the reader.

#![allow(missing_docs, reason = "most constants are explained by their names")]

use std::io::{self, Read};

use byteorder::{LE, ReadBytesExt};

pub const MZ_MAGIC: &[u8; 2] = b"MZ";
pub const NE_MAGIC: &[u8; 2] = b"NE";
/// Where the DOS header holds the file offset of the NE header.
pub const NE_POINTER: usize = 0x3C;
pub const HEADER_SIZE: usize = 0x40;
pub const PARAGRAPH: usize = 16;
pub const SEGMENT_SIZE: usize = 0x1_0000;

pub mod module_flags {
    pub const SINGLE_DATA: u16 = 0x0001;
    pub const MULTIPLE_DATA: u16 = 0x0002;
    pub const LINK_ERRORS: u16 = 0x2000;
    pub const LIBRARY: u16 = 0x8000;
}

pub mod segment_flags {
    pub const DATA: u16 = 0x0001;
    pub const MOVEABLE: u16 = 0x0010;
    pub const SHARED: u16 = 0x0020;
    pub const PRELOAD: u16 = 0x0040;
    pub const READ_ONLY: u16 = 0x0080;
    pub const RELOCATIONS: u16 = 0x0100;
    /// The lowest discard priority. Microsoft's programs have the highest, but Wine reads 0x2000 as 32-bit code.
    pub const DISCARDABLE: u16 = 0x1000;
    pub const DISCARD_PRIORITY: u16 = 0xF000;
}

pub mod entry {
    pub const EXPORTED: u8 = 0x01;
    pub const SHARED_DATA: u8 = 0x02;
    /// Stands for the segment number in a bundle of unused ordinals.
    pub const UNUSED: u8 = 0x00;
    /// Stands for the segment number in a bundle of, or a reference to, moveable entries.
    pub const MOVEABLE: u8 = 0xFF;
    /// Stands for the segment number in a bundle of constants.
    pub const CONSTANT: u8 = 0xFE;
    /// `int 3Fh`, with which a moveable entry has its segment loaded.
    pub const LOAD_SEGMENT: [u8; 2] = [0xCD, 0x3F];
}

pub mod relocation {
    pub const SIZE: usize = 8;
    /// The loader reads all records of a segment at once, and works out their size in a word.
    pub const MOST_RECORDS: usize = u16::MAX as usize / SIZE;
    pub const END_OF_CHAIN: u16 = 0xFFFF;

    pub const SITE_BYTE: u8 = 0;
    pub const SITE_SEGMENT: u8 = 2;
    pub const SITE_FAR_POINTER: u8 = 3;
    pub const SITE_OFFSET: u8 = 5;

    pub const TARGET_MASK: u8 = 3;
    pub const TARGET_INTERNAL: u8 = 0;
    pub const TARGET_ORDINAL: u8 = 1;
    pub const TARGET_NAME: u8 = 2;
    pub const ADDITIVE: u8 = 4;
}

/// Marks a resource type or name as a number rather than the offset of a string.
pub const RESOURCE_NUMBER: u16 = 0x8000;

/// Lists the header's fields once, in file order, for both directions.
macro_rules! header {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// The NE header, after its signature. Table offsets count from the signature unless noted.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Header {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Header {
            /// Appends the signature and the header.
            pub fn write(&self, out: &mut Vec<u8>) {
                out.extend(NE_MAGIC);
                $(out.extend(self.$field.to_le_bytes());)*
            }

            pub(crate) fn read(mut after_magic: impl Read) -> io::Result<Self> {
                Ok(Self { $($field: after_magic.read_uint::<LE>(size_of::<$type>())? as $type,)* })
            }
        }
    };
}

header! {
    /// The linker's major version.
    linker_version: u8,
    /// The linker's minor version.
    linker_revision: u8,
    /// Offset of the entry table.
    entry_table: u16,
    /// Bytes in the entry table.
    entry_table_size: u16,
    /// A checksum, which Windows ignores.
    checksum: u32,
    /// Module flags.
    flags: u16,
    /// The number of DGROUP, or 0.
    data_segment: u16,
    /// Bytes of local heap added to DGROUP.
    heap_size: u16,
    /// Bytes of stack added to DGROUP.
    stack_size: u16,
    /// Offset of the entry point.
    entry_offset: u16,
    /// Segment of the entry point, or 0.
    entry_segment: u16,
    /// The first SP; 0 means the top of the added stack.
    stack_pointer: u16,
    /// The segment of the stack, or 0.
    stack_segment: u16,
    /// Rows in the segment table.
    segment_count: u16,
    /// Rows in the module reference table.
    module_count: u16,
    /// Bytes in the non-resident name table.
    nonresident_names_size: u16,
    /// Offset of the segment table.
    segment_table: u16,
    /// Offset of the resource table; equal to `resident_names` if there is none.
    resource_table: u16,
    /// Offset of the resident name table.
    resident_names: u16,
    /// Offset of the module reference table.
    module_table: u16,
    /// Offset of the imported name table.
    imported_names: u16,
    /// Offset of the non-resident name table from the start of the file.
    nonresident_names: u32,
    /// How many entries are moveable.
    moveable_entry_count: u16,
    /// Segment positions are in units of 2 to this power; 0 means 9.
    alignment_shift: u16,
    /// How many segments are resources (OS/2 only).
    resource_segment_count: u16,
    /// 1 for OS/2, 2 for Windows; 0 in files of the Windows 1.x period.
    target_os: u8,
    /// Flags that Windows 3.x reads.
    other_flags: u8,
    /// Position of the fast-load area.
    fast_load_start: u16,
    /// Length of the fast-load area.
    fast_load_size: u16,
    /// The smallest code swap area.
    swap_area_size: u16,
    /// The Windows version expected, major number in the high byte.
    expected_version: u16,
}

impl Header {
    /// The most memory that the loader of Windows 1.03 or 2.03 takes for the tables, which it enlarges. It works this
    /// out in a word, and does not notice an overflow.
    pub fn loaded_size(&self) -> usize {
        const PER_SEGMENT: usize = 7;
        const PER_MOVEABLE_ENTRY: usize = 5;
        /// 20 bytes of its own, and the file's OFSTRUCT with one to spare.
        const PER_MODULE: usize = 20 + 137;
        usize::from(self.entry_table)
            + usize::from(self.entry_table_size)
            + PER_SEGMENT * usize::from(self.segment_count)
            + PER_MOVEABLE_ENTRY * usize::from(self.moveable_entry_count)
            + PER_MODULE
    }
}
