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

/// Leads each call from another segment through a gate, if it goes to an import that `_TEXT` has too. Windows takes an XT
/// nearly 2 ms to look an import up, once for each segment that has it and each time that it loads the segment.
pub fn share_imports(input: &mut Input, graph: &mut Graph, module: &ModuleInfo) {
    let options = module.code_options(DEFAULT_CODE_SEGMENT);
    if options.moveable || !options.preload {
        return;
    }
    let (mut resident, mut others, mut size) = (BTreeSet::new(), Vec::new(), 1);
    for (&index, targets) in &graph.kept {
        let section = &input.sections[index];
        match section.code_segment().as_deref() {
            Some(DEFAULT_CODE_SEGMENT) => {
                size = u64::next_multiple_of(size, section.alignment.into()) + u64::from(section.size);
                resident.extend(targets.iter().filter_map(Target::import).cloned());
            }
            Some(_) => others.push(index),
            None => {}
        }
    }

    let (mut gates, room) = (BTreeMap::new(), SEGMENT_LIMIT.saturating_sub(size) as usize / GATE.len());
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
