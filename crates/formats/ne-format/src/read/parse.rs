//! Turns bytes into an [`NeFile`].

use byteorder::{ByteOrder, LE};

use super::{Entry, Name, NeFile, ReadError, Relocation, Segment, StoredResource, Target};
use crate::raw::{self, HEADER_SIZE, Header, RESOURCE_NUMBER, SEGMENT_SIZE, entry, relocation, segment_flags};
use crate::{EntryName, ResourceId};

type Result<T> = std::result::Result<T, ReadError>;

const DEFAULT_SHIFT: u16 = 9;
const LARGEST_SHIFT: u16 = 15;

/// Reads one named part of the file.
struct Cursor<'a> {
    rest: &'a [u8],
    part: &'static str,
}

impl<'a> Cursor<'a> {
    fn at(file: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { rest: file.get(offset..).unwrap_or_default(), part }
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or(ReadError::CutShort(self.part))
    }

    fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    fn words<const N: usize>(&mut self) -> Result<[u16; N]> {
        let mut words = [0; N];
        LE::read_u16_into(self.bytes(2 * N)?, &mut words);
        Ok(words)
    }

    fn word(&mut self) -> Result<u16> {
        self.words().map(|[word]| word)
    }

    fn counted_text(&mut self) -> Result<String> {
        let length = self.byte()?;
        Ok(self.bytes(length.into())?.iter().copied().map(char::from).collect())
    }
}

struct Parser<'a> {
    file: &'a [u8],
    /// Where the NE header starts.
    base: usize,
    header: Header,
}

impl<'a> NeFile<'a> {
    /// Reads every table of an NE file.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let parser = Parser::new(file)?;
        let header = &parser.header;
        let modules = parser.modules()?;
        let nonresident = Cursor::at(file, header.nonresident_names as usize, "the non-resident name table");
        // In the WIN100.BIN that SETUP writes, the table is gone and its place is given as 2.
        let nonresident_size =
            if (header.nonresident_names as usize) < HEADER_SIZE { 0 } else { header.nonresident_names_size };
        Ok(Self {
            segments: parser.segments(&modules)?,
            resources: parser.resources()?,
            resident_names: names(parser.table(header.resident_names, "the resident name table"))?,
            nonresident_names: names(limited(nonresident, nonresident_size)?)?,
            entries: entries(limited(parser.table(header.entry_table, "the entry table"), header.entry_table_size)?)?,
            modules,
            header: parser.header,
        })
    }
}

fn limited(mut cursor: Cursor, size: u16) -> Result<Cursor> {
    Ok(Cursor { rest: cursor.bytes(size.into())?, part: cursor.part })
}

fn checked_shift(shift: u16, field: &'static str) -> Result<u16> {
    if shift <= LARGEST_SHIFT { Ok(shift) } else { Err(ReadError::OutOfRange(field)) }
}

/// In the segment table a size of 0 stands for 64 KB.
fn segment_size(stored: u16) -> usize {
    if stored == 0 { SEGMENT_SIZE } else { stored.into() }
}

impl<'a> Parser<'a> {
    fn new(file: &'a [u8]) -> Result<Self> {
        if !file.starts_with(raw::MZ_MAGIC) {
            return Err(ReadError::NotExecutable);
        }
        let pointer = file.get(raw::NE_POINTER..raw::NE_POINTER + 4).ok_or(ReadError::NotNe)?;
        let base = LE::read_u32(pointer) as usize;
        let after_magic = file.get(base..).and_then(|rest| rest.strip_prefix(raw::NE_MAGIC));
        let header = Header::read(after_magic.ok_or(ReadError::NotNe)?);
        Ok(Self { file, base, header: header.map_err(|_| ReadError::CutShort("the NE header"))? })
    }

    fn table(&self, offset: u16, part: &'static str) -> Cursor<'a> {
        Cursor::at(self.file, self.base + usize::from(offset), part)
    }

    /// Reads the string at `offset` within the table at `table`.
    fn text_in(&self, table: u16, offset: u16, part: &'static str) -> Result<String> {
        let mut cursor = self.table(table, part);
        cursor.bytes(offset.into())?;
        cursor.counted_text()
    }

    fn imported_name(&self, offset: u16) -> Result<String> {
        self.text_in(self.header.imported_names, offset, "the imported name table")
    }

    fn modules(&self) -> Result<Vec<String>> {
        let mut table = self.table(self.header.module_table, "the module reference table");
        (0..self.header.module_count).map(|_| self.imported_name(table.word()?)).collect()
    }

    fn segments(&self, modules: &[String]) -> Result<Vec<Segment<'a>>> {
        let shift = match self.header.alignment_shift {
            0 => DEFAULT_SHIFT,
            shift => checked_shift(shift, "the alignment shift")?,
        };
        let mut table = self.table(self.header.segment_table, "the segment table");
        // Segments that overlap could otherwise make a small file yield its bytes over and over.
        let mut unclaimed = self.file.len();
        let mut segments = Vec::new();
        for _ in 0..self.header.segment_count {
            let [position, length, flags, allocation] = table.words()?;
            let file_offset = usize::from(position) << shift;
            let mut body = Cursor::at(self.file, file_offset, "a segment");
            let data = if position == 0 { &[] } else { body.bytes(segment_size(length))? };
            body.part = "a segment's relocations";
            let count = if position != 0 && flags & segment_flags::RELOCATIONS != 0 { body.word()? } else { 0 };
            let claimed = data.len() + usize::from(count) * relocation::SIZE;
            let relocations = (0..count).map(|_| self.relocation(&mut body, modules)).collect::<Result<_>>()?;
            unclaimed = unclaimed.checked_sub(claimed).ok_or(ReadError::OutOfRange("the total size of segments"))?;
            segments.push(Segment { file_offset, data, flags, allocation: segment_size(allocation), relocations });
        }
        Ok(segments)
    }

    fn relocation(&self, record: &mut Cursor, modules: &[String]) -> Result<Relocation> {
        let (site_kind, flags, [offset, first, second]) = (record.byte()?, record.byte()?, record.words()?);
        let import = |entry| {
            let module = modules.get(usize::from(first).wrapping_sub(1));
            let module = module.ok_or(ReadError::OutOfRange("a relocation's module number"))?;
            Ok(Target::Import { module: module.clone(), entry })
        };
        let target = match flags & relocation::TARGET_MASK {
            relocation::TARGET_INTERNAL if first as u8 == entry::MOVEABLE => Target::Moveable(second),
            relocation::TARGET_INTERNAL => Target::Fixed { segment: first as u8, offset: second },
            relocation::TARGET_ORDINAL => import(EntryName::Ordinal(second))?,
            relocation::TARGET_NAME => import(EntryName::Name(self.imported_name(second)?))?,
            _ => Target::System(first),
        };
        Ok(Relocation { site_kind, offset, additive: flags & relocation::ADDITIVE != 0, target })
    }

    fn resource_id(&self, stored: u16) -> Result<ResourceId> {
        if stored & RESOURCE_NUMBER != 0 {
            return Ok(ResourceId::Number(stored & !RESOURCE_NUMBER));
        }
        self.text_in(self.header.resource_table, stored, "a resource's name").map(ResourceId::Name)
    }

    fn resources(&self) -> Result<Vec<StoredResource<'a>>> {
        const TARGET_OS2: u8 = 1;
        let Header { resource_table, resident_names, target_os, .. } = self.header;
        let mut resources = Vec::new();
        // OS/2 keeps its resources in segments, with a table of another shape.
        if resource_table == resident_names || usize::from(resource_table) < HEADER_SIZE || target_os == TARGET_OS2 {
            return Ok(resources);
        }
        let mut table = self.table(resource_table, "the resource table");
        let shift = checked_shift(table.word()?, "the resource alignment shift")?;
        while let kind @ 1.. = table.word()? {
            let (kind, [count, _, _]) = (self.resource_id(kind)?, table.words()?);
            for _ in 0..count {
                let [position, length, flags, name, _, _] = table.words()?;
                let (file_offset, length) = (usize::from(position) << shift, usize::from(length) << shift);
                let rest = self.file.get(file_offset..).unwrap_or_default();
                let data = &rest[..length.min(rest.len())];
                if length - data.len() >= 1 << shift {
                    return Err(ReadError::CutShort("a resource"));
                }
                let name = self.resource_id(name)?;
                resources.push(StoredResource { kind: kind.clone(), name, flags, file_offset, length, data });
            }
        }
        Ok(resources)
    }
}

fn names(mut table: Cursor) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    while table.rest.first().is_some_and(|&length| length != 0) {
        names.push(Name { text: table.counted_text()?, ordinal: table.word()? });
    }
    Ok(names)
}

fn entries(mut table: Cursor) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut ordinal = 0u16;
    while table.rest.first().is_some_and(|&count| count != 0) {
        let (count, bundle_segment) = (table.byte()?, table.byte()?);
        for _ in 0..count {
            ordinal = ordinal.checked_add(1).ok_or(ReadError::OutOfRange("an entry's ordinal"))?;
            if bundle_segment == entry::UNUSED {
                continue;
            }
            let (flags, moveable) = (table.byte()?, bundle_segment == entry::MOVEABLE);
            // A moveable entry has an `int 3Fh` instruction before its segment.
            let segment = if moveable { table.bytes(3)?[2] } else { bundle_segment };
            entries.push(Entry { ordinal, flags, moveable, segment, offset: table.word()? });
        }
    }
    Ok(entries)
}
