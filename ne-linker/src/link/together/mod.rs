//! Links several programs and the library that holds the code which they share.
//!
//! The library has no data segment. It runs on its caller's, where every program keeps the statics that it names at the
//! same offsets. A program knows the offsets in the library's `_TEXT` too, so one relocation serves all the calls that a
//! segment makes there. Code in the library's other segments is reached through a far jump in `_TEXT`, its *gate*.
//!
//! So a program imports only the library's first entry, which every build has: Windows 1.03 hangs on a missing one.
//! That entry holds a checksum of the library, and the program starts by comparing it.

mod constants;
mod guard;
mod strings;

use std::collections::{BTreeMap, BTreeSet};

use ne_format::{DataInstances, EntryName, Export, Import, ModuleInfo, Resource, SegmentOptions};

pub(super) use self::constants::Constants;
use super::entries::Exported;
use super::input::{Class, DEFAULT_CODE_SEGMENT, Definition, Input, Place, Reference, ReferenceKind, SymbolRef};
use super::layout::Role;
use super::resolve::{DeclaredImports, Graph, Imported, LIBRARY_NAME, Platform, Target};
use super::statics::Statics;
use super::{Filled, Linked, Object, dispatch, gates};
use crate::LinkError;

const CHECKSUM_ORDINAL: u16 = 1;
/// The loader rewrites an entry that starts like a function, so the checksum follows a word that does not.
const CHECKSUM: [u8; 6] = [0xCC, 0xCC, 0, 0, 0, 0];
const CHECKSUM_SITES: [u16; 2] = [2, 4];

/// One of the programs for [`link_together`].
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The global function at which it starts.
    pub start: &'a str,
    /// Its settings. It can have no exports.
    pub module: &'a ModuleInfo,
    /// Its resources.
    pub resources: &'a [Resource],
}

/// The result of [`link_together`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkedTogether {
    /// The library, whose file must be `NAME.EXE`.
    pub library: Linked,
    /// The programs, in the order in which they were given.
    pub programs: Vec<Linked>,
}

/// Links Windows programs that keep their common code in a library of their own.
///
/// [The names of its sections](crate#programs-that-share-code) say which code that is. Of `library`, the name, the
/// description and the options of segments count, except that `_TEXT` is always fixed.
pub fn link_together(
    objects: &[Object],
    library: &ModuleInfo,
    members: &[Member],
) -> Result<LinkedTogether, LinkError> {
    check_members(library, members)?;
    let name = library.name.to_ascii_uppercase();
    let mut library = library.clone();
    (library.data_instances, library.heap_size) = (DataInstances::None, 0);
    library
        .segments
        .extend([DEFAULT_CODE_SEGMENT, constants::SEGMENT].map(|it| (it.into(), SegmentOptions::default())));
    let (entry, entry_symbol) = (EntryName::Ordinal(CHECKSUM_ORDINAL), format!("{name}.{CHECKSUM_ORDINAL}"));
    let terminated_name = format!("{name}\0");
    let complaint =
        |it: &Member| format!("{name}.EXE is not the one that came with {}.EXE.\0", it.module.name.to_uppercase());
    let complaints = Vec::from_iter(members.iter().map(complaint));

    let mut input = Input::read(objects)?;
    let checksum = input.supply(".text", "(checksum)", &CHECKSUM, Vec::new());
    let name_place = input.supply(".rodata", LIBRARY_NAME, terminated_name.as_bytes(), Vec::new());
    input.publish(LIBRARY_NAME, name_place)?;
    let start_of = |member: &Member| {
        let start = input.function(member.start).filter(|start| !input.sections[start.section].is_library_code());
        start.ok_or(LinkError::NoEntryPoint)
    };
    let starts = members.iter().map(start_of).collect::<Result<Vec<Place>, _>>()?;
    let trace = |input: &Input, roots: &[Place]| {
        let graph = |(member, &root): (&Member, &Place)| {
            let imports = [&member.module.imports[..], &[Import::new(&name, entry.clone())]].concat();
            Graph::trace(input, [root], Platform::Windows(&DeclaredImports::new(&imports)))
        };
        members.iter().zip(roots).map(graph).collect::<Result<Vec<_>, _>>()
    };

    let kept = trace(&input, &starts)?.into_iter().flat_map(|graph| graph.kept.into_keys()).collect();
    dispatch::share_entries(&mut input, &kept, &library);
    add_gates(&mut input)?;
    let shared = shared_statics(&input, &trace(&input, &starts)?)?;
    let constants = Constants::among(&input, &shared);
    let image = constants.image(&input);
    let copy = constants.supply(&mut input, &image);
    let copy = add_gate(&mut input, copy);
    let guard = |(&start, text)| guard::add(&mut input, start, &entry_symbol, copy, text);
    let guards = Vec::from_iter(starts.iter().zip(complaints.iter().map(String::as_str)).map(guard));

    let mut graphs = trace(&input, &guards)?;
    let mut shared_code = Graph { kept: BTreeMap::from([(checksum.section, Vec::new())]) };
    for graph in &mut graphs {
        shared_code.kept.extend(graph.kept.extract_if(.., |&index, _| input.sections[index].is_library_code()));
        graph.kept.retain(|index, _| !constants.offsets.contains_key(index));
    }
    gates::share_imports(&mut input, &mut shared_code, &library);
    let statics = Statics::together(&input, &shared, &constants, &graphs);
    let (strings, resources) = strings::share(&Vec::from_iter(members.iter().map(|member| member.resources)));

    let export = Export::new("CHECKSUM").with_ordinal(CHECKSUM_ORDINAL);
    let exports = [Exported { export: &export, ordinal: CHECKSUM_ORDINAL, place: checksum }];
    let mut filled = Filled::new(&input, &shared_code, &library, statics[0].clone(), Role::Library)?;
    let sum = crc32fast::hash(&filled.write(None, &exports, &strings)?.image);
    filled.set_halves(checksum, CHECKSUM_SITES, sum);
    let offsets = BTreeMap::from_iter(filled.layout.addresses.iter().map(|(&index, start)| (index, start.offset)));

    let mut programs = Vec::new();
    for (at, statics) in statics.into_iter().enumerate() {
        let role = Role::Program { library: Imported::new(&name, &entry), offsets: offsets.clone() };
        let mut program = Filled::new(&input, &graphs[at], members[at].module, statics, role)?;
        program.set_halves(guards[at], guard::CHECKSUM_SITES, sum);
        programs.push(program.write(Some(guards[at]), &[], &resources[at])?);
    }
    Ok(LinkedTogether { library: filled.write(None, &exports, &strings)?, programs })
}

fn check_members(library: &ModuleInfo, members: &[Member]) -> Result<(), LinkError> {
    let mut names = BTreeSet::from([library.name.to_ascii_uppercase()]);
    let problem = members.iter().map(|member| member.module).find_map(|ModuleInfo { name, exports, .. }| {
        if !names.insert(name.to_ascii_uppercase()) {
            return Some(format!("two of the modules are called {name}"));
        }
        (!exports.is_empty()).then(|| format!("{name} has exports, so it cannot share its code"))
    });
    let problem = problem.or(members.is_empty().then(|| "there are no programs to link".into()));
    problem.map_or(Ok(()), |problem| Err(LinkError::BadModule(problem)))
}

impl Filled<'_> {
    fn set_halves(&mut self, place: Place, sites: [u16; 2], value: u32) {
        let start = self.layout.address(place);
        for (site, half) in sites.into_iter().zip([value as u16, (value >> 16) as u16]) {
            self.contents[start.segment.index()].set_word(start.offset + site, half);
        }
    }
}

/// Leads each far pointer from a program to the library's `_TEXT`.
fn add_gates(input: &mut Input) -> Result<(), LinkError> {
    let mut gates = BTreeMap::new();
    for index in Vec::from_iter((0..input.sections.len()).filter(|&index| !input.sections[index].is_library_code())) {
        for number in 0..input.sections[index].references.len() {
            let section = &input.sections[index];
            let Reference { site, kind: ReferenceKind::Far, symbol } = section.references[number] else { continue };
            let Some(place) = input.place_of(symbol) else { continue };
            let target = &input.sections[place.section];
            if !target.is_library_code() || target.code_segment().is_some_and(|name| name == DEFAULT_CODE_SEGMENT) {
                continue;
            }
            if section.bytes[site..][..4] != [0; 4] {
                let (referrer, symbol) = (section.name_at(site), target.name_at(place.offset as usize));
                return Err(LinkError::BadReference { referrer, symbol, reason: "nothing can be added to its gate" });
            }
            let gate = *gates.entry((place.section, place.offset)).or_insert_with(|| add_gate(input, place));
            input.sections[index].references[number] = Reference::to(gate, site, ReferenceKind::Far);
        }
    }
    Ok(())
}

fn add_gate(input: &mut Input, target: Place) -> Place {
    gates::add(input, SymbolRef::Local(Definition::At(target)))
}

/// The sections of DGROUP that the library's code leads to.
fn shared_statics(input: &Input, programs: &[Graph]) -> Result<BTreeSet<usize>, LinkError> {
    let kept = BTreeMap::from_iter(programs.iter().flat_map(|graph| &graph.kept));
    let is_library_code = |index: &usize| input.sections[*index].is_library_code();
    let (mut statics, mut pending) =
        (BTreeSet::new(), Vec::from_iter(kept.keys().map(|&&at| at).filter(is_library_code)));
    while let Some(index) = pending.pop() {
        for named in kept[&index].iter().filter_map(Target::section).filter(|named| !is_library_code(named)) {
            let section = &input.sections[named];
            if section.class == Class::Code || section.is_far_data() {
                let (referrer, symbol) = (input.sections[index].name_at(0), section.name_at(0));
                return Err(LinkError::BadReference {
                    referrer,
                    symbol,
                    reason: "it lies in a segment of one program",
                });
            }
            pending.extend(statics.insert(named).then_some(named));
        }
    }
    Ok(statics)
}
