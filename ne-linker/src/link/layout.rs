//! Makes the table of segments, and gives every kept section its address.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use ne_format::SegmentOptions;

use super::input::{Class, DEFAULT_CODE_SEGMENT, Definition, Input, Place, Reference, ReferenceKind, Section};
use super::resolve::{Boundary, Graph, Imported, Target};
use super::statics::Statics;
use super::table::word;
use super::{SEGMENT_LIMIT, Segment};
use crate::{Item, LinkError};

const DATA_SEGMENT: &str = "DGROUP";
const ITEMS_IN_OVERFLOW_REPORT: usize = 10;
/// More than any program has segments.
const LIBRARY_NUMBER_BASE: u16 = 1000;

/// A segment's number in the NE file and the map. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SegmentId(pub u16);

impl SegmentId {
    fn at(index: usize) -> Result<Self, LinkError> {
        word(index + 1, "segments").map(Self)
    }

    /// Its row in a table of segments.
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub segment: SegmentId,
    pub offset: u16,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{:04X}", self.segment.0, self.offset))
    }
}

pub struct Plan<'a> {
    pub is_program: bool,
    pub stack_size: u16,
    pub heap_size: u16,
    pub code_options: &'a dyn Fn(&str) -> SegmentOptions,
    pub preload_data: bool,
    pub statics: Statics,
    pub role: Role,
}

/// A module's part among those that are [linked together](super::link_together).
pub enum Role {
    Alone,
    /// Its statics lie in the DGROUP of whichever program calls it.
    Library,
    Program {
        /// The entry whose segment is the library's `_TEXT`.
        library: Imported,
        /// The offset of each of the library's sections in its segment.
        offsets: BTreeMap<usize, u16>,
    },
}

pub struct Layout {
    /// The code segments, then those of far data, then DGROUP if there is one.
    pub segments: Vec<Segment>,
    /// The segments of far data that hold only zeros.
    pub zeroed: Vec<SegmentId>,
    /// Whether the far data can change, or points into DGROUP.
    pub is_single_instance: bool,
    /// The number that DGROUP has, or would have.
    pub data: SegmentId,
    /// Where each kept section starts, by index.
    pub addresses: BTreeMap<usize, Address>,
    /// The offsets of the sections that lie in another module.
    pub foreign: BTreeMap<usize, u16>,
    /// For a program that is linked together with others: the entry whose segment is its library's `_TEXT`.
    pub library: Option<Imported>,
    /// What is added to a segment's number to tell it from those of other modules.
    pub number_base: u16,
    pub constants: Range<u16>,
    pub initialised_end: u16,
    pub bss_start: u16,
    pub bss_end: u16,
    /// Even, as SP must be.
    pub stack_size: u16,
    pub heap_size: u16,
}

impl Layout {
    pub fn new(input: &Input, graph: &Graph, plan: Plan) -> Result<Self, LinkError> {
        let mut addresses = BTreeMap::new();
        let mut place = |segment: SegmentId, members: &[usize], mut end: u64| {
            for &index in members {
                let section = &input.sections[index];
                end = end.next_multiple_of(section.alignment.into());
                // An offset that is cut short here fails the checks below.
                addresses.insert(index, Address { segment, offset: end as u16 });
                end += u64::from(section.size);
            }
            end
        };
        let (mut segments, pointees) = (Vec::new(), near_pointees(input, graph));
        for (name, members) in code_segments(input, graph) {
            let id = SegmentId::at(segments.len())?;
            // Rust takes a function at offset 0 for a null pointer.
            let may_be_pointee = pointees.contains(&members[0]) || matches!(plan.role, Role::Library);
            let start = may_be_pointee || plan.is_program && name == DEFAULT_CODE_SEGMENT;
            // In an NE file a size of 0 stands for 64 KB.
            let size = place(id, &members, start.into()).max(1);
            if size > SEGMENT_LIMIT {
                let largest = largest(members.iter().map(|&index| &input.sections[index]), &[]);
                return Err(match name.as_str() {
                    DEFAULT_CODE_SEGMENT => LinkError::CodeOverflow { size, limit: SEGMENT_LIMIT, largest },
                    _ => LinkError::SegmentOverflow { segment: name, size, limit: SEGMENT_LIMIT, largest },
                });
            }
            let options = (plan.code_options)(&name);
            segments.push(Segment { number: id.0, name, size: size as u16, options, is_data: false });
        }

        let mut zeroed = Vec::new();
        for (name, class, members) in far_data_segments(input, graph) {
            let id = SegmentId::at(segments.len())?;
            let size = place(id, &members, 0).max(1);
            if size > SEGMENT_LIMIT {
                let largest = largest(members.iter().map(|&index| &input.sections[index]), &[]);
                return Err(LinkError::SegmentOverflow { segment: name, size, limit: SEGMENT_LIMIT, largest });
            }
            zeroed.extend((class == Class::Zeroed).then_some(id));
            let mut options = SegmentOptions::default();
            options.preload = true;
            segments.push(Segment { number: id.0, name, size: size as u16, options, is_data: true });
        }

        let data = SegmentId::at(segments.len())?;
        let Statics { offsets, constants, initialised_end, zeroed: Range { start: bss_start, end: bss_end } } =
            plan.statics;
        let stack_size = u64::from(plan.stack_size).next_multiple_of(2);
        let size = bss_end + stack_size + u64::from(plan.heap_size);
        if size > SEGMENT_LIMIT {
            let added = [(Item::STACK, stack_size), (Item::HEAP, plan.heap_size.into())];
            let largest = largest(kept(input, graph).filter(|it| it.class != Class::Code && !it.is_far_data()), &added);
            return Err(LinkError::DataOverflow { size, limit: SEGMENT_LIMIT, largest });
        }
        let uses_data = graph.kept.iter().any(|(&index, targets)| {
            input.sections[index].class != Class::Code || targets.iter().any(|to| matches!(to, Target::Boundary(_)))
        });
        let offsets = offsets.iter().map(|(&index, &offset)| (index, offset as u16));
        let (foreign, library, number_base) = match plan.role {
            Role::Alone => (BTreeMap::new(), None, 0),
            Role::Library => (offsets.clone().collect(), None, LIBRARY_NUMBER_BASE),
            Role::Program { library, offsets } => (offsets, Some(library), 0),
        };
        if number_base == 0 && (plan.is_program || plan.heap_size > 0 || uses_data) {
            addresses.extend(offsets.map(|(index, offset)| (index, Address { segment: data, offset })));
            let mut options = SegmentOptions::default();
            options.preload = plan.preload_data;
            segments.push(Segment {
                number: data.0,
                name: DATA_SEGMENT.into(),
                size: size as u16,
                options,
                is_data: true,
            });
        }
        Ok(Self {
            segments,
            zeroed,
            is_single_instance: is_single_instance(input, graph),
            data,
            addresses,
            foreign,
            library,
            number_base,
            constants: constants.start as u16..constants.end as u16,
            initialised_end: initialised_end as u16,
            bss_start: bss_start as u16,
            bss_end: bss_end as u16,
            stack_size: stack_size as u16,
            heap_size: plan.heap_size,
        })
    }

    pub fn segment(&self, id: SegmentId) -> &Segment {
        &self.segments[id.index()]
    }

    pub fn code_segments(&self) -> &[Segment] {
        &self.segments[..self.segments.partition_point(|segment| !segment.is_data)]
    }

    pub fn has_data(&self) -> bool {
        self.data.index() < self.segments.len()
    }

    pub fn address(&self, place: Place) -> Address {
        let start = self.addresses[&place.section];
        Address { offset: start.offset + place.offset as u16, ..start }
    }

    pub fn boundary(&self, boundary: Boundary) -> Address {
        let offset = match boundary {
            Boundary::ReservedZero => 0,
            Boundary::ConstantsStart => self.constants.start,
            Boundary::ConstantsEnd => self.constants.end,
            Boundary::BssStart => self.bss_start,
            Boundary::BssEnd => self.bss_end,
            Boundary::HeapStart => self.stack_top(),
        };
        Address { segment: self.data, offset }
    }

    pub fn stack_top(&self) -> u16 {
        self.bss_end + self.stack_size
    }
}

/// The name and the kept sections of each code segment, in the order of their numbers.
fn code_segments(input: &Input, graph: &Graph) -> Vec<(String, Vec<usize>)> {
    let mut members: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &index in graph.kept.keys() {
        if let Some(name) = input.sections[index].code_segment() {
            members.entry(name).or_default().push(index);
        }
    }
    let mut segments = Vec::from_iter(members);
    segments.sort_by_key(|(name, members)| (name != DEFAULT_CODE_SEGMENT, members[0]));
    segments
}

/// The sections whose start is a near pointer somewhere.
fn near_pointees(input: &Input, graph: &Graph) -> BTreeSet<usize> {
    let mut pointees = BTreeSet::new();
    for (&index, targets) in &graph.kept {
        let section = &input.sections[index];
        let is_pointer = |it: &Reference| it.kind == ReferenceKind::Offset && section.bytes[it.site..][..2] == [0, 0];
        let pointers = section.references.iter().zip(targets).filter(|(reference, _)| is_pointer(reference));
        pointees.extend(pointers.filter_map(|(_, target)| target.section()));
    }
    pointees
}

/// The name, kind and sections of each segment of far data. Each section, from the largest, takes the first with room.
fn far_data_segments(input: &Input, graph: &Graph) -> Vec<(String, Class, Vec<usize>)> {
    let mut segments = Vec::new();
    for (class, name) in [(Class::Constants, "FAR_CONST"), (Class::Variables, "FAR_DATA"), (Class::Zeroed, "FAR_BSS")] {
        let is_member = |&at: &usize| input.sections[at].class == class && input.sections[at].is_far_data();
        let mut sections = Vec::from_iter(graph.kept.keys().copied().filter(is_member));
        sections.sort_by_key(|&at| Reverse(input.sections[at].size));
        let mut parts: Vec<(u64, Vec<usize>)> = Vec::new();
        for index in sections {
            let Section { size, alignment, .. } = input.sections[index];
            let end_after = |start: u64| start.next_multiple_of(alignment.into()) + u64::from(size);
            match parts.iter_mut().find(|(end, _)| end_after(*end) <= SEGMENT_LIMIT) {
                Some((end, members)) => {
                    *end = end_after(*end);
                    members.push(index);
                }
                None => parts.push((end_after(0), vec![index])),
            }
        }
        let named = |number| if number == 1 { name.to_owned() } else { format!("{name}#{number}") };
        segments.extend(parts.into_iter().zip(1..).map(|((_, members), number)| (named(number), class, members)));
    }
    segments
}

fn is_single_instance(input: &Input, graph: &Graph) -> bool {
    let is_in_dgroup = |target: &Target| match target {
        Target::Defined(Definition::At(place)) => {
            let section = &input.sections[place.section];
            section.class != Class::Code && !section.is_far_data()
        }
        other => matches!(other, Target::Boundary(_)),
    };
    let mut far_data = graph.kept.iter().filter(|&(&at, _)| input.sections[at].is_far_data());
    far_data.any(|(&at, targets)| input.sections[at].class != Class::Constants || targets.iter().any(is_in_dgroup))
}

fn kept<'a>(input: &'a Input, graph: &Graph) -> impl Iterator<Item = &'a Section<'a>> {
    graph.kept.keys().map(|&index| &input.sections[index])
}

/// The kept functions of all segments, the largest first.
pub fn functions(input: &Input, graph: &Graph) -> Vec<Item> {
    by_size(kept(input, graph).filter(|section| section.class == Class::Code), &[])
}

fn largest<'a>(sections: impl Iterator<Item = &'a Section<'a>>, added: &[(&str, u64)]) -> Vec<Item> {
    let mut items = by_size(sections, added);
    items.truncate(ITEMS_IN_OVERFLOW_REPORT);
    items
}

fn by_size<'a>(sections: impl Iterator<Item = &'a Section<'a>>, added: &[(&str, u64)]) -> Vec<Item> {
    let mut items: Vec<Item> = sections
        .map(|section| Item { name: section.description(), size: section.size.into() })
        .chain(added.iter().map(|&(name, size)| Item { name: name.to_owned(), size }))
        .filter(|item| item.size > 0)
        .collect();
    items.sort_by_key(|item| Reverse(item.size));
    items
}
