//! Numbers the exports and the ways into moveable code, and writes the entry table.

use std::collections::{BTreeMap, BTreeSet};

use ne_format::Export;
use ne_format::raw::entry;

use super::input::{Definition, Input, Place};
use super::layout::{Address, Layout};
use super::relocate::{Contents, Fixup};
use super::table::Table;
use crate::LinkError;

const LARGEST_BUNDLE: usize = 255;

pub struct Exported<'a> {
    pub export: &'a Export,
    pub ordinal: u16,
    pub place: Place,
}

/// Returns the exports in the order of their ordinals.
pub fn number_exports<'a>(input: &Input, exports: &'a [Export]) -> Result<Vec<Exported<'a>>, LinkError> {
    let asked_for: BTreeSet<u16> = exports.iter().filter_map(|export| export.ordinal).collect();
    let mut free = (1..=u16::MAX).filter(|ordinal| !asked_for.contains(ordinal));
    let mut names = BTreeSet::new();
    let mut entries = BTreeMap::new();
    for export in exports {
        let refuse = |reason: &str| Err(LinkError::BadModule(format!("cannot export `{}`: {reason}", export.name)));
        let Some(Definition::At(place)) = input.global_in_any_case(&export.symbol) else {
            return Err(LinkError::MissingExport { name: export.name.clone(), symbol: export.symbol.clone() });
        };
        let ordinal = export.ordinal.or_else(|| free.next()).ok_or(LinkError::TooMany("exports"))?;
        if ordinal == 0 {
            return refuse("ordinals start at 1");
        }
        if !names.insert(export.name.to_ascii_uppercase()) {
            return refuse("that name is already exported");
        }
        if let Some(other) = entries.insert(ordinal, Exported { export, ordinal, place }) {
            return refuse(&format!("`{}` already has the ordinal {ordinal}", other.export.name));
        }
    }
    Ok(entries.into_values().collect())
}

pub struct Entry<'a> {
    pub ordinal: u16,
    pub address: Address,
    pub moveable: bool,
    /// `None` if only the module's own far pointers use the entry.
    pub export: Option<&'a Export>,
}

pub struct EntryTable<'a> {
    /// In the order of their ordinals.
    pub entries: Vec<Entry<'a>>,
    ordinals: BTreeMap<Address, u16>,
}

impl<'a> EntryTable<'a> {
    /// Holds the exports, and an entry for every other place in moveable code that a far pointer leads to.
    pub fn new(exports: &[Exported<'a>], layout: &Layout, contents: &[Contents]) -> Result<Self, LinkError> {
        let mut table = Self { entries: Vec::new(), ordinals: BTreeMap::new() };
        for exported in exports {
            table.add(exported.ordinal, layout.address(exported.place), Some(exported.export), layout);
        }
        let fixups = contents.iter().flat_map(|segment| segment.fixups.keys());
        let targets: BTreeSet<Address> =
            fixups.filter_map(|fixup| if let Fixup::Entry(address) = fixup { Some(*address) } else { None }).collect();
        let mut free = (1..=u16::MAX).filter(|ordinal| exports.binary_search_by_key(ordinal, |it| it.ordinal).is_err());
        for address in targets {
            if !table.ordinals.contains_key(&address) {
                let ordinal = free.next().ok_or(LinkError::TooMany("entries into moveable code"))?;
                table.add(ordinal, address, None, layout);
            }
        }
        table.entries.sort_by_key(|entry| entry.ordinal);
        Ok(table)
    }

    fn add(&mut self, ordinal: u16, address: Address, export: Option<&'a Export>, layout: &Layout) {
        let moveable = layout.segment(address.segment).options.moveable;
        self.entries.push(Entry { ordinal, address, moveable, export });
        self.ordinals.entry(address).or_insert(ordinal);
    }

    /// The ordinal of the entry that a [`Fixup::Entry`] stands for.
    pub fn ordinal(&self, address: Address) -> u16 {
        self.ordinals[&address]
    }

    pub fn exports(&self) -> impl Iterator<Item = (&Entry<'a>, &'a Export)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.export?)))
    }

    pub fn moveable_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.moveable).count()
    }

    pub fn write(&self, shared_data: bool) -> Result<Vec<u8>, LinkError> {
        let kind = |entry: &Entry| if entry.moveable { entry::MOVEABLE } else { entry.address.segment.0 as u8 };
        let mut table = Vec::new();
        let mut next_ordinal = 1;
        let runs = self.entries.chunk_by(|a, b| a.ordinal + 1 == b.ordinal && kind(a) == kind(b));
        for bundle in runs.flat_map(|run| run.chunks(LARGEST_BUNDLE)) {
            let first = &bundle[0];
            if kind(first) == entry::CONSTANT {
                return Err(LinkError::TooMany("segments in a module that exports data"));
            }
            while next_ordinal < usize::from(first.ordinal) {
                let unused = (usize::from(first.ordinal) - next_ordinal).min(LARGEST_BUNDLE);
                table.extend([unused as u8, entry::UNUSED]);
                next_ordinal += unused;
            }
            table.extend([bundle.len() as u8, kind(first)]);
            for member in bundle {
                table.push(match member.export {
                    Some(export) if shared_data && !export.no_data => entry::EXPORTED | entry::SHARED_DATA,
                    Some(_) => entry::EXPORTED,
                    None => 0,
                });
                if member.moveable {
                    table.extend(entry::LOAD_SEGMENT);
                    table.push(member.address.segment.0 as u8);
                }
                table.words(&[member.address.offset]);
            }
            next_ordinal += bundle.len();
        }
        // The loader reads a bundle's count and segment together.
        table.extend([0, 0]);
        Ok(table)
    }
}
