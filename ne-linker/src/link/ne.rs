//! Writes the NE file: stub, header, tables, then the bodies of segments and resources.

use std::collections::BTreeMap;

use ne_format::raw::{HEADER_SIZE, Header, entry, module_flags, relocation, segment_flags};
use ne_format::{DataInstances, EntryName, ModuleInfo, ModuleKind, Resource};

use super::entries::EntryTable;
use super::layout::{Address, Layout};
use super::mz;
use super::relocate::{Contents, Fixup};
use super::resource_table::ResourceTable;
use super::table::{Table, word};
use crate::{LinkError, Segment};

/// Windows 1.x refuses a linker version below 4.
const LINKER_VERSION: (u8, u8) = (5, 1);
/// Without it Wine takes the file for a DOS program.
const TARGET_WINDOWS: u8 = 2;
/// With [`EXPECTED_VERSION`], lets Windows 3.1 run the program with no warning and with its 1.x resources.
const RUNS_IN_PROTECTED_MODE: u8 = 0x04;
const EXPECTED_VERSION: u16 = 0x0201;
const SEGMENT_ROW: usize = 8;
/// Relocations and entries hold a segment's number in a byte, in which 0 and 0xFF have other meanings.
const MOST_SEGMENTS: usize = 254;
/// What fills the 64 KB of tables.
const TABLES: &str = "resources, exports, imports and entries into moveable code";
/// Positions are words, so a shift of 4 reaches 1 MB and one of 9 reaches 32 MB.
const SHIFTS: std::ops::RangeInclusive<u16> = 4..=9;
/// What the loader expects in DGROUP's reserved words: at offset 4, how many of them follow.
const RESERVED_WORD_COUNT: (usize, u8) = (4, 5);

/// A segment as the file holds it.
struct SegmentBody {
    /// The contents, then the relocation records.
    bytes: Vec<u8>,
    length: u16,
    flags: u16,
    allocation: u16,
}

/// The module reference table and the imported name table.
struct ImportTables {
    module_numbers: BTreeMap<String, u16>,
    modules: Vec<u8>,
    names: Vec<u8>,
}

impl ImportTables {
    fn new() -> Self {
        // Offset 0 of the name table is never a name.
        Self { module_numbers: BTreeMap::new(), modules: Vec::new(), names: vec![0] }
    }

    fn add_name(&mut self, name: &str) -> Result<u16, LinkError> {
        let offset = word(self.names.len(), "imports")?;
        self.names.name(name, "imported name")?;
        Ok(offset)
    }

    fn module_number(&mut self, module: &str) -> Result<u16, LinkError> {
        if !self.module_numbers.contains_key(module) {
            let offset = self.add_name(module)?;
            self.modules.words(&[offset]);
            self.module_numbers.insert(module.to_owned(), word(self.modules.len() / 2, "imports")?);
        }
        Ok(self.module_numbers[module])
    }

    /// One record serves all sites of a fix-up: each site holds the offset of the next.
    fn body(
        &mut self,
        segment: &Contents,
        mut flags: u16,
        allocation: u16,
        entries: &EntryTable,
    ) -> Result<SegmentBody, LinkError> {
        let mut bytes = segment.bytes.clone();
        let length = word(bytes.len(), "bytes in a segment")?;
        if segment.fixups.len() > relocation::MOST_RECORDS {
            return Err(LinkError::TooMany("targets of far pointers in one segment"));
        }
        if !segment.fixups.is_empty() {
            flags |= segment_flags::RELOCATIONS;
            bytes.words(&[segment.fixups.len() as u16]);
        }
        for (fixup, sites) in &segment.fixups {
            let mut next = relocation::END_OF_CHAIN;
            for &site in sites.iter().rev() {
                bytes[site.into()..][..2].copy_from_slice(&next.to_le_bytes());
                next = site;
            }
            let (site_kind, target_kind, target) = match fixup {
                Fixup::Segment(id) => (relocation::SITE_SEGMENT, relocation::TARGET_INTERNAL, [id.0, 0]),
                Fixup::Entry(address) => {
                    let target = [entry::MOVEABLE.into(), entries.ordinal(*address)];
                    (relocation::SITE_FAR_POINTER, relocation::TARGET_INTERNAL, target)
                }
                Fixup::Import(imported) | Fixup::ImportSegment(imported) => {
                    let module = self.module_number(&imported.module)?;
                    let (target_kind, entry) = match &imported.entry {
                        EntryName::Ordinal(ordinal) => (relocation::TARGET_ORDINAL, *ordinal),
                        EntryName::Name(name) => (relocation::TARGET_NAME, self.add_name(name)?),
                    };
                    let is_whole = matches!(fixup, Fixup::Import(_));
                    let site_kind = if is_whole { relocation::SITE_FAR_POINTER } else { relocation::SITE_SEGMENT };
                    (site_kind, target_kind, [module, entry])
                }
            };
            bytes.extend([site_kind, target_kind]);
            bytes.words(&[next, target[0], target[1]]);
        }
        Ok(SegmentBody { bytes, length, flags, allocation })
    }
}

/// Returns the resident and the non-resident name table.
fn name_tables(module: &ModuleInfo, entries: &EntryTable) -> Result<(Vec<u8>, Vec<u8>), LinkError> {
    let (mut resident, mut nonresident) = (Vec::new(), Vec::new());
    resident.name(&module.name, "module name")?;
    resident.words(&[0]);
    let description = module.description.as_deref().filter(|text| !text.is_empty());
    nonresident.counted_text(description.unwrap_or(&module.name), "description")?;
    nonresident.words(&[0]);
    for (entry, export) in entries.exports() {
        let table = if export.ordinal.is_none() || export.resident_name { &mut resident } else { &mut nonresident };
        table.name(&export.name, "exported name")?;
        table.words(&[entry.ordinal]);
    }
    resident.push(0);
    nonresident.push(0);
    Ok((resident, nonresident))
}

/// Picks the smallest shift at which every body, laid out from `start`, has a position that fits in a word.
fn position_bodies(start: usize, bodies: &[&[u8]]) -> Result<(u16, Vec<u16>), LinkError> {
    let try_shift = |shift: u16| {
        let mut end = start.div_ceil(1 << shift);
        let mut positions = Vec::new();
        for body in bodies {
            positions.push(u16::try_from(end).ok()?);
            end += body.len().div_ceil(1 << shift);
        }
        u16::try_from(end).is_ok().then_some((shift, positions))
    };
    SHIFTS.into_iter().find_map(try_shift).ok_or(LinkError::TooMany("bytes of resources"))
}

/// The header's fields that do not depend on where the tables lie.
fn describe(module: &ModuleInfo, layout: &Layout, start: Option<Address>) -> Header {
    let is_program = module.kind == ModuleKind::Program;
    let data_segment = if layout.has_data() { layout.data.0 } else { 0 };
    let data_flags = match module.data_instances {
        DataInstances::Single if layout.has_data() => module_flags::SINGLE_DATA,
        DataInstances::Multiple => module_flags::MULTIPLE_DATA,
        _ => 0,
    };
    let mut header = Header::default();
    (header.linker_version, header.linker_revision) = LINKER_VERSION;
    header.flags = data_flags | if is_program { 0 } else { module_flags::LIBRARY };
    header.data_segment = data_segment;
    header.heap_size = layout.heap_size;
    header.stack_size = layout.stack_size;
    header.entry_offset = start.map_or(0, |start| start.offset);
    header.entry_segment = start.map_or(0, |start| start.segment.0);
    header.stack_segment = if is_program { data_segment } else { 0 };
    header.target_os = TARGET_WINDOWS;
    header.other_flags = RUNS_IN_PROTECTED_MODE;
    header.expected_version = EXPECTED_VERSION;
    header
}

fn flags(segment: &Segment) -> u16 {
    let flags = [
        (segment.is_data, segment_flags::DATA),
        (segment.options.preload, segment_flags::PRELOAD),
        (segment.options.moveable, segment_flags::MOVEABLE),
        (segment.options.discardable, segment_flags::DISCARDABLE),
    ];
    flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum()
}

fn segment_bodies(
    module: &ModuleInfo,
    layout: &Layout,
    contents: &[Contents],
    entries: &EntryTable,
    imports: &mut ImportTables,
) -> Result<Vec<SegmentBody>, LinkError> {
    if layout.code_segments().is_empty() {
        let has_nothing = !layout.has_data() && module.exports.is_empty();
        let problem = "a library with no code can hold only resources".to_owned();
        return if has_nothing { Ok(Vec::new()) } else { Err(LinkError::BadModule(problem)) };
    }
    if layout.segments.len() > MOST_SEGMENTS {
        return Err(LinkError::TooManySegments { count: layout.segments.len(), limit: MOST_SEGMENTS });
    }
    let mut bodies = Vec::new();
    for (segment, contents) in layout.segments.iter().zip(contents) {
        // The loader adds the stack and the heap to DGROUP.
        let is_dgroup = segment.number == layout.data.0;
        let allocation = if is_dgroup { layout.bss_end } else { segment.size };
        let mut body = imports.body(contents, flags(segment), allocation, entries)?;
        if is_dgroup {
            body.bytes[RESERVED_WORD_COUNT.0] = RESERVED_WORD_COUNT.1;
        }
        bodies.push(body);
    }
    Ok(bodies)
}

pub fn write(
    module: &ModuleInfo,
    layout: &Layout,
    start: Option<Address>,
    contents: &[Contents],
    entries: &EntryTable,
    resources: &[Resource],
) -> Result<Vec<u8>, LinkError> {
    let mut imports = ImportTables::new();
    let segments = segment_bodies(module, layout, contents, entries, &mut imports)?;
    let resources = ResourceTable::new(resources)?;
    let (resident_names, nonresident_names) = name_tables(module, entries)?;
    let entry_table = entries.write(module.kind == ModuleKind::Library && layout.has_data())?;
    let mut file = mz::stub(&module.stub)?;

    let mut header = describe(module, layout, start);
    let mut end = HEADER_SIZE;
    let mut reserve = |size: usize| {
        end += size;
        word(end, TABLES).map(|end| end - size as u16)
    };
    header.segment_table = reserve(segments.len() * SEGMENT_ROW)?;
    header.resource_table = reserve(resources.write(*SHIFTS.end(), std::iter::repeat(0))?.len())?;
    header.resident_names = reserve(resident_names.len())?;
    header.module_table = reserve(imports.modules.len())?;
    header.imported_names = reserve(imports.names.len())?;
    header.entry_table = reserve(entry_table.len())?;
    header.entry_table_size = word(entry_table.len(), TABLES)?;
    header.nonresident_names = (file.len() + end) as u32;
    header.nonresident_names_size = word(nonresident_names.len(), "exports")?;
    header.moveable_entry_count = word(entries.moveable_count(), TABLES)?;
    header.segment_count = segments.len() as u16;
    header.module_count = word(imports.module_numbers.len(), "imports")?;
    word(header.loaded_size(), TABLES)?;
    let bodies: Vec<&[u8]> = segments.iter().map(|body| body.bytes.as_slice()).chain(resources.bodies()).collect();
    let (shift, positions) = position_bodies(file.len() + end + nonresident_names.len(), &bodies)?;
    header.alignment_shift = shift;

    header.write(&mut file);
    for (segment, &position) in segments.iter().zip(&positions) {
        // A segment at position 0 has no bytes in the file, and the loader clears it.
        let position = if segment.bytes.is_empty() { 0 } else { position };
        file.words(&[position, segment.length, segment.flags, segment.allocation]);
    }
    file.extend(resources.write(shift, positions[segments.len()..].iter().copied())?);
    file.extend([resident_names, imports.modules, imports.names, entry_table, nonresident_names].concat());
    for body in &bodies {
        file.pad_to(1 << shift);
        file.extend(*body);
    }
    // A resource's length is stored rounded up, and readers expect all of it to be there.
    if bodies.len() > segments.len() {
        file.pad_to(1 << shift);
    }
    Ok(file)
}
