//! Copies sections into their segments and fills in every address that is known before loading.

use std::collections::{BTreeMap, BTreeSet};

use byteorder::{ByteOrder, LE};

use super::input::{Definition, Input, Place, Reference, ReferenceKind, SymbolRef, demangle};
use super::layout::{Address, Layout, SegmentId};
use super::resolve::{Graph, Imported, Target};
use crate::{LinkError, Segment};

/// `int 3`, which fills the gaps between functions.
const CODE_PADDING: u8 = 0xCC;

/// What only the loader can supply.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fixup {
    /// A word: where the segment was loaded.
    Segment(SegmentId),
    /// A far pointer to the entry that leads to this place in moveable code.
    Entry(Address),
    /// A far pointer.
    Import(Imported),
    /// A word: the segment of an import.
    ImportSegment(Imported),
}

/// What the file holds of a segment: all of its code, or the initialised part of its data.
pub struct Contents {
    pub bytes: Vec<u8>,
    /// The sites that need each value.
    pub fixups: BTreeMap<Fixup, BTreeSet<u16>>,
}

/// Returns the contents of each of [`Layout::segments`].
pub fn fill(
    input: &Input,
    graph: &Graph,
    layout: &Layout,
    data_per_instance: bool,
) -> Result<Vec<Contents>, LinkError> {
    let blank = |segment: &Segment| {
        let (filler, size) = match SegmentId(segment.number) {
            id if id == layout.data => (0, layout.initialised_end),
            id if layout.zeroed.contains(&id) => (0, 0),
            _ => (if segment.is_data { 0 } else { CODE_PADDING }, segment.size),
        };
        Contents { bytes: vec![filler; size.into()], fixups: BTreeMap::new() }
    };
    let mut segments: Vec<_> = layout.segments.iter().map(blank).collect();
    for (index, targets) in &graph.kept {
        let section = &input.sections[*index];
        if section.bytes.is_empty() {
            continue;
        }
        let Address { segment: id, offset: base } = layout.addresses[index];
        let segment = &mut segments[id.index()];
        segment.bytes[base.into()..][..section.bytes.len()].copy_from_slice(section.bytes);
        for (reference, target) in section.references.iter().zip(targets) {
            let site = Address { segment: id, offset: base + reference.site as u16 };
            let kind = reference.kind;
            let is_here =
                |place: &Place| layout.addresses.contains_key(&place.section) && layout.address(*place) == site;
            let outcome = match target {
                Target::Defined(Definition::At(place)) if kind == ReferenceKind::FallThrough && is_here(place) => {
                    Ok(())
                }
                _ if kind == ReferenceKind::FallThrough => Err("it must come next, since the code runs on into it"),
                Target::Import(imported) => segment.refer_to_import(site.offset, kind, imported),
                Target::Defined(Definition::Absolute(value)) => segment.refer_to_number(site.offset, kind, *value),
                Target::SegmentNumber | Target::SingleInstance if kind == ReferenceKind::Far => {
                    Err("it is a number, so it has no far address")
                }
                Target::SegmentNumber => segment.refer_to_number(site.offset, kind, layout.number_base + id.0),
                Target::SingleInstance => segment.refer_to_number(site.offset, kind, layout.is_single_instance.into()),
                Target::Defined(Definition::At(place)) if let Some(start) = layout.foreign.get(&place.section) => {
                    segment.refer_to_foreign(site.offset, kind, start + place.offset as u16, layout)
                }
                Target::Boundary(boundary) if !layout.has_data() => {
                    segment.refer_to_foreign(site.offset, kind, layout.boundary(*boundary).offset, layout)
                }
                Target::Defined(Definition::At(place)) => {
                    segment.refer_to(site, kind, layout.address(*place), layout, data_per_instance)
                }
                Target::Boundary(boundary) => {
                    segment.refer_to(site, kind, layout.boundary(*boundary), layout, data_per_instance)
                }
            };
            outcome.map_err(|reason| LinkError::BadReference {
                referrer: section.name_at(reference.site),
                symbol: symbol_name(input, reference),
                reason,
            })?;
        }
    }
    Ok(segments)
}

fn symbol_name(input: &Input, reference: &Reference) -> String {
    match reference.symbol {
        SymbolRef::Global { name, .. } => demangle(name),
        SymbolRef::Local(Definition::At(place)) => input.sections[place.section].name_at(place.offset as usize),
        SymbolRef::Local(Definition::Absolute(value)) => format!("{value:#x}"),
    }
}

type Outcome = Result<(), &'static str>;

impl Contents {
    pub fn set_word(&mut self, site: u16, value: u16) {
        LE::write_u16(&mut self.bytes[site.into()..], value);
    }

    fn add(&mut self, site: u16, value: u16) {
        self.set_word(site, LE::read_u16(&self.bytes[site.into()..]).wrapping_add(value));
    }

    fn refer_to(
        &mut self,
        site: Address,
        kind: ReferenceKind,
        target: Address,
        layout: &Layout,
        data_per_instance: bool,
    ) -> Outcome {
        match kind {
            ReferenceKind::FallThrough => {}
            ReferenceKind::Offset => self.add(site.offset, target.offset),
            ReferenceKind::Relative if site.segment != target.segment => {
                return Err("a relative address cannot reach from one segment to another");
            }
            ReferenceKind::Relative => self.add(site.offset, target.offset.wrapping_sub(site.offset)),
            ReferenceKind::Far if layout.segment(target.segment).options.moveable => {
                // The loader replaces the whole pointer, so the addend goes into the entry.
                let offset = target.offset.wrapping_add(LE::read_u16(&self.bytes[site.offset.into()..]));
                if offset > layout.segment(target.segment).size {
                    return Err("a far pointer to moveable code cannot lead outside its segment");
                }
                self.fixups.entry(Fixup::Entry(Address { offset, ..target })).or_default().insert(site.offset);
            }
            ReferenceKind::Far => {
                if data_per_instance && !layout.segment(site.segment).is_data && target.segment == layout.data {
                    return Err("instances share their code, so it cannot hold the segment of one instance's data");
                }
                self.add(site.offset, target.offset);
                self.fixups.entry(Fixup::Segment(target.segment)).or_default().insert(site.offset + 2);
            }
        }
        Ok(())
    }

    /// Refers to a program's library, or from there to the statics of the program that is calling it.
    fn refer_to_foreign(&mut self, site: u16, kind: ReferenceKind, offset: u16, layout: &Layout) -> Outcome {
        match (kind, &layout.library) {
            (ReferenceKind::Offset, _) => {}
            (ReferenceKind::Relative | ReferenceKind::FallThrough, _) => {
                return Err("a relative address cannot reach from one module to another");
            }
            (ReferenceKind::Far, None) => {
                return Err("programs share their library, so it cannot hold the segment of one");
            }
            (ReferenceKind::Far, Some(library)) => {
                self.fixups.entry(Fixup::ImportSegment(library.clone())).or_default().insert(site + 2);
            }
        }
        self.add(site, offset);
        Ok(())
    }

    fn refer_to_number(&mut self, site: u16, kind: ReferenceKind, value: u16) -> Outcome {
        if kind == ReferenceKind::Relative {
            return Err("it is not in any segment, so it has no relative address");
        }
        self.add(site, value);
        Ok(())
    }

    fn refer_to_import(&mut self, site: u16, kind: ReferenceKind, imported: &Imported) -> Outcome {
        if kind != ReferenceKind::Far {
            return Err("an import lies in another segment, so it has no near address");
        }
        if LE::read_u32(&self.bytes[site.into()..]) != 0 {
            return Err("nothing can be added to the address of an import");
        }
        self.fixups.entry(Fixup::Import(imported.clone())).or_default().insert(site);
        Ok(())
    }
}
