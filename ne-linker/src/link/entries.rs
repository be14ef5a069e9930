//! Numbers the exports and writes the entry table.

use std::collections::{BTreeMap, BTreeSet};

use super::input::{Definition, Input, Place};
use super::layout::Address;
use super::table::Table;
use crate::format::entry;
use crate::{Export, LinkError};

const LARGEST_BUNDLE: usize = 255;

pub struct Entry<'a> {
    pub export: &'a Export,
    pub ordinal: u16,
    pub place: Place,
}

/// Returns the exports in the order of their ordinals.
pub fn assign<'a>(input: &Input, exports: &'a [Export]) -> Result<Vec<Entry<'a>>, LinkError> {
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
        if let Some(other) = entries.insert(ordinal, Entry { export, ordinal, place }) {
            return refuse(&format!("`{}` already has the ordinal {ordinal}", other.export.name));
        }
    }
    Ok(entries.into_values().collect())
}

pub fn table(entries: &[(&Entry, Address)], shared_data: bool) -> Vec<u8> {
    let mut table = Vec::new();
    let mut next_ordinal = 1;
    let runs = entries.chunk_by(|(a, at_a), (b, at_b)| a.ordinal + 1 == b.ordinal && at_a.segment == at_b.segment);
    for bundle in runs.flat_map(|run| run.chunks(LARGEST_BUNDLE)) {
        let (first, address) = bundle[0];
        while next_ordinal < usize::from(first.ordinal) {
            let unused = (usize::from(first.ordinal) - next_ordinal).min(LARGEST_BUNDLE);
            table.extend([unused as u8, entry::UNUSED]);
            next_ordinal += unused;
        }
        table.extend([bundle.len() as u8, address.segment as u8]);
        for (member, address) in bundle {
            let data_flag = if shared_data && !member.export.no_data { entry::SHARED_DATA } else { 0 };
            table.push(entry::EXPORTED | data_flag);
            table.words(&[address.offset]);
        }
        next_ordinal += bundle.len();
    }
    // The loader reads a bundle's count and segment together.
    table.extend([0, 0]);
    table
}
