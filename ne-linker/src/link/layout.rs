//! Gives every kept section its offset.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::SEGMENT_LIMIT;
use super::input::{Class, Input, Place};
use super::resolve::{Boundary, Graph, Target};
use crate::{Item, LinkError};

/// Windows keeps its pointers to the heap and the stack at the start of DGROUP.
pub const RESERVED_DATA: u16 = 16;
const ITEMS_IN_OVERFLOW_REPORT: usize = 10;

/// A segment; the discriminant is its number in the NE file and the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SegmentId {
    Code = 1,
    Data = 2,
}

impl From<Class> for SegmentId {
    fn from(class: Class) -> Self {
        if class == Class::Code { Self::Code } else { Self::Data }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub segment: SegmentId,
    pub offset: u16,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:04X}", self.segment as u8, self.offset)
    }
}

pub struct Plan {
    pub is_program: bool,
    pub stack_size: u16,
    pub heap_size: u16,
}

pub struct Layout {
    /// The offset of each kept section, by index.
    pub offsets: BTreeMap<usize, u16>,
    pub code_size: u16,
    pub has_data: bool,
    pub constants_end: u16,
    pub bss_start: u16,
    pub bss_end: u16,
    /// Even, as SP must be.
    pub stack_size: u16,
    pub heap_size: u16,
}

impl Layout {
    pub fn new(input: &Input, graph: &Graph, plan: Plan) -> Result<Self, LinkError> {
        let mut offsets = BTreeMap::new();
        let mut place = |class: Class, mut end: u64| {
            let mut members: Vec<_> = graph.kept.keys().filter(|&&at| input.sections[at].class == class).collect();
            if class != Class::Code {
                members.sort_by_key(|&&at| Reverse(input.sections[at].alignment));
            }
            for &index in members {
                let section = &input.sections[index];
                end = end.next_multiple_of(section.alignment.into());
                // An offset that is cut short here fails the checks below.
                offsets.insert(index, end as u16);
                end += u64::from(section.size);
            }
            end
        };
        // Rust takes a function at offset 0 for a null pointer.
        let code_size = place(Class::Code, plan.is_program.into());
        let constants_end = place(Class::Constants, RESERVED_DATA.into());
        let bss_start = place(Class::Variables, constants_end).next_multiple_of(2);
        let bss_end = place(Class::Zeroed, bss_start).next_multiple_of(2);
        let stack_size = u64::from(plan.stack_size).next_multiple_of(2);

        if code_size > SEGMENT_LIMIT {
            let largest = largest(input, graph, SegmentId::Code, &[]);
            return Err(LinkError::CodeOverflow { size: code_size, limit: SEGMENT_LIMIT, largest });
        }
        let data_size = bss_end + stack_size + u64::from(plan.heap_size);
        if data_size > SEGMENT_LIMIT {
            let added = [(Item::STACK, stack_size), (Item::HEAP, plan.heap_size.into())];
            let largest = largest(input, graph, SegmentId::Data, &added);
            return Err(LinkError::DataOverflow { size: data_size, limit: SEGMENT_LIMIT, largest });
        }
        let uses_data = graph.kept.iter().any(|(&index, targets)| {
            input.sections[index].class != Class::Code || targets.iter().any(|to| matches!(to, Target::Boundary(_)))
        });
        Ok(Self {
            offsets,
            code_size: code_size as u16,
            has_data: plan.is_program || plan.heap_size > 0 || uses_data,
            constants_end: constants_end as u16,
            bss_start: bss_start as u16,
            bss_end: bss_end as u16,
            stack_size: stack_size as u16,
            heap_size: plan.heap_size,
        })
    }

    pub fn address(&self, input: &Input, place: Place) -> Address {
        let offset = self.offsets[&place.section] + place.offset as u16;
        Address { segment: input.sections[place.section].class.into(), offset }
    }

    pub fn boundary(&self, boundary: Boundary) -> Address {
        let offset = match boundary {
            Boundary::ConstantsEnd => self.constants_end,
            Boundary::BssStart => self.bss_start,
            Boundary::BssEnd => self.bss_end,
            Boundary::HeapStart => self.stack_top(),
        };
        Address { segment: SegmentId::Data, offset }
    }

    pub fn stack_top(&self) -> u16 {
        self.bss_end + self.stack_size
    }
}

fn largest(input: &Input, graph: &Graph, segment: SegmentId, added: &[(&str, u64)]) -> Vec<Item> {
    let mut items = by_size(input, graph, segment, added);
    items.truncate(ITEMS_IN_OVERFLOW_REPORT);
    items
}

pub fn by_size(input: &Input, graph: &Graph, segment: SegmentId, added: &[(&str, u64)]) -> Vec<Item> {
    let sections = graph.kept.keys().map(|&index| &input.sections[index]);
    let mut items: Vec<Item> = sections
        .filter(|section| SegmentId::from(section.class) == segment)
        .map(|section| Item { name: section.description(), size: section.size.into() })
        .chain(added.iter().map(|&(name, size)| Item { name: name.to_owned(), size }))
        .filter(|item| item.size > 0)
        .collect();
    items.sort_by_key(|item| Reverse(item.size));
    items
}
