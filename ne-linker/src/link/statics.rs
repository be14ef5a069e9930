//! Gives the statics their offsets in DGROUP.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::input::{Class, Input};
use super::resolve::Graph;
use super::together::Constants;

/// Windows keeps its pointers to the heap and the stack at the start of DGROUP.
pub const RESERVED_DATA: u16 = 16;

/// The statics of one module. They may not fit a segment.
#[derive(Clone, Default)]
pub struct Statics {
    /// Where each section starts, by index.
    pub offsets: BTreeMap<usize, u64>,
    pub constants: Range<u64>,
    /// The end of those that have bytes in the file.
    pub initialised_end: u64,
    /// Both ends are even.
    pub zeroed: Range<u64>,
}

impl Statics {
    pub fn alone(input: &Input, graph: &Graph) -> Self {
        let mut statics = Self::default();
        let mut place = |class, start| statics.place(input, graph.kept.keys(), class, start);
        let constants_end = place(Class::Constants, RESERVED_DATA.into());
        let initialised_end = place(Class::Variables, constants_end).next_multiple_of(2);
        let zeroed = initialised_end..place(Class::Zeroed, initialised_end).next_multiple_of(2);
        Self { constants: RESERVED_DATA.into()..constants_end, initialised_end, zeroed, ..statics }
    }

    /// For programs whose library uses the `shared` sections. Those, and the bounds of each class, are the same in all
    /// of them. So a class has the room that it needs in the largest program. A program's own constants are the last
    /// that its file holds, and those that are `copied` from the library follow their spare room.
    pub fn together(input: &Input, shared: &BTreeSet<usize>, copied: &Constants, programs: &[Graph]) -> Vec<Self> {
        let mut all = vec![Self::default(); programs.len()];
        let mut start = u64::from(RESERVED_DATA);
        let [_, constants, zeroed] = [Class::Variables, Class::Constants, Class::Zeroed].map(|class| {
            let ends = all.iter_mut().zip(programs).map(|(statics, graph)| {
                let own = graph.kept.keys().filter(|at| !shared.contains(at));
                if class == Class::Constants {
                    statics.initialised_end = statics.place(input, own, class, start);
                    return statics.initialised_end;
                }
                let shared_end = statics.place(input, shared.iter(), class, start);
                statics.place(input, own, class, shared_end)
            });
            let mut end = ends.max().unwrap_or(start);
            if class == Class::Constants {
                let first = end.next_multiple_of(copied.alignment);
                let offsets = copied.offsets.iter().map(|(&at, offset)| (at, first + offset));
                all.iter_mut().for_each(|statics| statics.offsets.extend(offsets.clone()));
                end = first + copied.size;
            }
            let end = end.next_multiple_of(2);
            std::mem::replace(&mut start, end)..end
        });
        all.into_iter()
            .map(|statics| Self { constants: constants.clone(), zeroed: zeroed.clone(), ..statics })
            .collect()
    }

    /// Places those of the sections that belong to this class of DGROUP, and returns their end.
    fn place<'a>(&mut self, input: &Input, sections: impl Iterator<Item = &'a usize>, class: Class, start: u64) -> u64 {
        let is_member = |&at: &usize| input.sections[at].class == class && !input.sections[at].is_far_data();
        let mut members = Vec::from_iter(sections.copied().filter(is_member));
        members.sort_by_key(|&at| Reverse(input.sections[at].alignment));
        members.into_iter().fold(start, |end, at| {
            let offset = end.next_multiple_of(input.sections[at].alignment.into());
            self.offsets.insert(at, offset);
            offset + u64::from(input.sections[at].size)
        })
    }
}
