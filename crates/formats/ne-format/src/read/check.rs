//! Looks for what makes Windows 1.03 refuse a file or hang on it.

use std::collections::BTreeSet;

use byteorder::{ByteOrder, LE};

use super::{NeFile, Relocation, Segment, Target};
use crate::raw::{SEGMENT_SIZE, module_flags, relocation};
use crate::{ResourceId, exports};

const OLDEST_LINKER: u8 = 4;

/// Something that keeps a well-formed NE file from working on Windows 1.03.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The linker version in the header.
    #[error("Windows refuses linker version {0}; it wants 4 or more")]
    OldLinker(u8),
    /// Header flag 0x2000.
    #[error("the file is marked as having link errors, so Windows refuses it")]
    LinkErrors,
    /// The entry point of a program, or of a library that claims one.
    #[error("the entry point is not within a code segment")]
    BadEntryPoint,
    /// The number of DGROUP.
    #[error("the data segment {0} does not exist")]
    BadDataSegment(u16),
    /// The size of DGROUP.
    #[error("statics, stack and heap take {0} bytes, more than a segment holds")]
    DataOverflow(usize),
    /// The header's count of moveable entries is too low.
    #[error("the header counts fewer moveable entries than the {0} there are, which hangs Windows")]
    MoveableEntryCount(usize),
    /// The size of the tables once the loader has enlarged them.
    #[error("the tables take up to {0} bytes in memory, more than a segment holds")]
    TableOverflow(usize),
    /// The entry's ordinal.
    #[error("the moveable entry {0} is not within a segment")]
    BadEntry(u16),
    /// The segment's number, and the first site of the relocation.
    #[error("the relocation at {0}:{1:04X} refers to moveable code without an entry, so it fails once the code moves")]
    BypassedEntry(usize, u16),
    /// The import, as `MODULE.entry`.
    #[error("Windows 1.03 does not export {0:?}")]
    AbsentImport(String),
    /// The segment's number, and the first site of the relocation.
    #[error("the relocation at {0}:{1:04X} refers to a segment or an entry that does not exist")]
    BadTarget(usize, u16),
    /// The segment's number, and the first site of the relocation.
    #[error("the relocation chain from {0}:{1:04X} leaves its segment or visits a site twice")]
    BadChain(usize, u16),
    /// The name as stored.
    #[error("the resource name {0:?} is not in upper case, so Windows never finds it")]
    LowerCaseResource(String),
}

impl NeFile<'_> {
    /// Lists what would keep the file from working on Windows 1.03.
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = BTreeSet::from_iter(self.header_problems());
        for (number, segment) in (1..).zip(&self.segments) {
            let mut visited = BTreeSet::new();
            for relocation in &segment.relocations {
                problems.extend(self.target_problem(number, relocation));
                if !chain_is_sound(segment, relocation, &mut visited) {
                    problems.insert(Problem::BadChain(number, relocation.offset));
                }
            }
        }
        for entry in self.entries.iter().filter(|entry| entry.moveable) {
            if self.segment(entry.segment.into()).is_none_or(|segment| usize::from(entry.offset) > segment.allocation) {
                problems.insert(Problem::BadEntry(entry.ordinal));
            }
        }
        for id in self.resources.iter().flat_map(|resource| [&resource.kind, &resource.name]) {
            if let ResourceId::Name(name) = id
                && name.bytes().any(|byte| byte.is_ascii_lowercase())
            {
                problems.insert(Problem::LowerCaseResource(name.clone()));
            }
        }
        problems.into_iter().collect()
    }

    fn header_problems(&self) -> impl Iterator<Item = Problem> {
        let header = &self.header;
        let starts_in_code = self
            .segment(header.entry_segment)
            .is_some_and(|segment| !segment.is_data() && usize::from(header.entry_offset) < segment.data.len());
        let data = self.segment(header.data_segment);
        let data_size =
            data.map_or(0, |data| data.allocation + usize::from(header.stack_size) + usize::from(header.heap_size));
        let moveable = self.entries.iter().filter(|entry| entry.moveable).count();
        let is_needed = |segment: u16| segment != 0 || !self.is_library();
        [
            (header.linker_version < OLDEST_LINKER, Problem::OldLinker(header.linker_version)),
            (header.flags & module_flags::LINK_ERRORS != 0, Problem::LinkErrors),
            (is_needed(header.entry_segment) && !starts_in_code, Problem::BadEntryPoint),
            (is_needed(header.data_segment) && data.is_none(), Problem::BadDataSegment(header.data_segment)),
            (data_size > SEGMENT_SIZE, Problem::DataOverflow(data_size)),
            (header.loaded_size() >= SEGMENT_SIZE, Problem::TableOverflow(header.loaded_size())),
            (usize::from(header.moveable_entry_count) < moveable, Problem::MoveableEntryCount(moveable)),
        ]
        .into_iter()
        .filter_map(|(found, problem)| found.then_some(problem))
    }

    fn target_problem(&self, segment_number: usize, relocation: &Relocation) -> Option<Problem> {
        let exists = match &relocation.target {
            Target::Fixed { segment, .. } => match self.segment((*segment).into()) {
                Some(segment) if segment.is_moveable() && !segment.is_data() => {
                    return Some(Problem::BypassedEntry(segment_number, relocation.offset));
                }
                segment => segment.is_some(),
            },
            Target::Moveable(ordinal) => self.entries.binary_search_by_key(ordinal, |entry| entry.ordinal).is_ok(),
            Target::System(_) => true,
            Target::Import { module, entry } => {
                let absent = exports::is_system_module(module) && exports::find(module, entry).is_none();
                return absent.then(|| Problem::AbsentImport(format!("{module}.{entry}")));
            }
        };
        (!exists).then_some(Problem::BadTarget(segment_number, relocation.offset))
    }
}

fn chain_is_sound(segment: &Segment, record: &Relocation, visited: &mut BTreeSet<u16>) -> bool {
    if record.additive || matches!(record.target, Target::System(_)) {
        return usize::from(record.offset) < segment.allocation;
    }
    let width = if record.site_kind == relocation::SITE_FAR_POINTER { 4 } else { 2 };
    let mut site = record.offset;
    while site != relocation::END_OF_CHAIN {
        // LINK4 leaves a segment's last zeros out of the file, even half of a far pointer.
        let fits = usize::from(site) + width <= segment.allocation;
        match segment.data.get(site.into()..usize::from(site) + 2) {
            Some(link) if fits && visited.insert(site) => site = LE::read_u16(link),
            _ => return false,
        }
    }
    true
}
