//! A gate is a far jump in a fixed `_TEXT`. Calls to any number of gates take one relocation, that of `_TEXT`'s segment.

use std::collections::{BTreeMap, BTreeSet};

use ne_format::ModuleInfo;

use super::SEGMENT_LIMIT;
use super::input::{DEFAULT_CODE_SEGMENT, Definition, Input, Place, Reference, ReferenceKind, SymbolRef};
use super::resolve::{Graph, Target};

const GATE: [u8; 5] = [0xEA, 0, 0, 0, 0];
const CALL_FAR: u8 = 0x9A;

pub fn add<'a>(input: &mut Input<'a>, symbol: SymbolRef<'a>) -> Place {
    input.supply(".text", "(gate)", &GATE, vec![Reference { site: 1, kind: ReferenceKind::Far, symbol }])
}

/// The bytes that `_TEXT` has for gates beside the `kept` sections. It has none unless it is fixed and preloaded.
pub fn room(input: &Input, kept: impl Iterator<Item = usize>, module: &ModuleInfo) -> usize {
    let options = module.code_options(DEFAULT_CODE_SEGMENT);
    if options.moveable || !options.preload { 0 } else { room_in(DEFAULT_CODE_SEGMENT, input, kept) }
}

/// The bytes that a code segment has free beside the `kept` sections.
pub fn room_in(segment: &str, input: &Input, kept: impl Iterator<Item = usize>) -> usize {
    let size = kept
        .map(|index| &input.sections[index])
        .filter(|section| section.is_library_code() && section.code_segment().is_some_and(|it| it == segment))
        .fold(1, |end: u64, section| end.next_multiple_of(section.alignment.into()) + u64::from(section.size));
    SEGMENT_LIMIT.saturating_sub(size) as usize
}

/// Leads each call from another segment through a gate, if it goes to an import that `_TEXT` has too. Windows takes an XT
/// nearly 2 ms to look an import up, once for each segment that has it and each time that it loads the segment.
pub fn share_imports(input: &mut Input, graph: &mut Graph, module: &ModuleInfo) {
    let (mut resident, mut others) = (BTreeSet::new(), Vec::new());
    for (&index, targets) in &graph.kept {
        match input.sections[index].code_segment().as_deref() {
            Some(DEFAULT_CODE_SEGMENT) => resident.extend(targets.iter().filter_map(Target::import).cloned()),
            Some(_) => others.push(index),
            None => {}
        }
    }

    let (mut gates, room) = (BTreeMap::new(), room(input, graph.kept.keys().copied(), module) / GATE.len());
    for index in others {
        for (number, target) in graph.kept.get_mut(&index).into_iter().flatten().enumerate() {
            let section = &input.sections[index];
            let Reference { site, kind, symbol } = section.references[number];
            let is_call =
                kind == ReferenceKind::Far && site > 0 && section.bytes[site - 1..][..5] == [CALL_FAR, 0, 0, 0, 0];
            if let Some(imported) = target.import().filter(|it| is_call && resident.contains(*it))
                && (gates.len() < room || gates.contains_key(imported))
            {
                let gate = *gates.entry(imported.clone()).or_insert_with(|| add(input, symbol));
                *target = Target::Defined(Definition::At(gate));
            }
        }
    }
    graph.kept.extend(gates.into_iter().map(|(imported, gate)| (gate.section, vec![Target::Import(imported)])));
}
