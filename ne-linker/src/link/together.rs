//! Links several programs and the library that holds the code which they share.
//!
//! The library has no data segment. It runs on its caller's, where every program keeps the statics that it names at the
//! same offsets. A program knows the offsets in the library's `_TEXT` too, so one relocation serves all the calls that a
//! segment makes there. Code in the library's other segments is reached through a far jump in `_TEXT`, its *gate*.
//!
//! So a program imports only the library's first entry, which every build has: Windows 1.03 hangs on a missing one.
//! That entry holds a checksum of the library, and the program starts by comparing it.

use std::collections::{BTreeMap, BTreeSet};

use ne_format::{DataInstances, EntryName, Export, Import, ModuleInfo, Resource, SegmentOptions};

use super::entries::Exported;
use super::input::{Class, DEFAULT_CODE_SEGMENT, Definition, Input, Place, Reference, ReferenceKind, SymbolRef};
use super::layout::Role;
use super::resolve::{DeclaredImports, Graph, Imported, LIBRARY_NAME, Platform, Target};
use super::statics::Statics;
use super::{Filled, Linked, Object};
use crate::LinkError;

const CHECKSUM_ORDINAL: u16 = 1;
/// The loader rewrites an entry that starts like a function, so the checksum follows a word that does not.
const CHECKSUM: [u8; 6] = [0xCC, 0xCC, 0, 0, 0, 0];
const CHECKSUM_SITES: [u16; 2] = [2, 4];
const GATE: [u8; 5] = [0xEA, 0, 0, 0, 0];

/// What a program runs first. It keeps the loader's registers, which the real start needs.
#[rustfmt::skip]
const GUARD: [u8; 66] = [
    0x1E, 0x53,                   //  0  push ds; push bx
    0xC5, 0x1E, 0, 0,             //  2  lds bx, [the address of the checksum]
    0x81, 0x7F, 2, 0, 0,          //  6  cmp word [bx+2], its low word
    0x75, 5,                      // 11  jne 18
    0x81, 0x7F, 4, 0, 0,          // 13  cmp word [bx+4], its high word
    0x5B, 0x1F,                   // 18  pop bx; pop ds
    0x75, 3,                      // 20  jne 25
    0xE9, 0xFE, 0xFF,             // 22  jmp the real start
    0x9A, 0, 0, 0, 0,             // 25  call InitTask
    0x31, 0xF6, 0x56,             // 30  xor si, si; push si
    0x9A, 0, 0, 0, 0,             // 33  call WaitEvent
    0x57,                         // 38  push di
    0x9A, 0, 0, 0, 0,             // 39  call InitApp
    0x56,                         // 44  push si, for no window
    0x1E, 0xB8, 0, 0, 0x50,       // 45  push the complaint
    0x56, 0x56,                   // 50  push no caption
    0xB8, 0x30, 0x10, 0x50,       // 52  push MB_ICONEXCLAMATION | MB_SYSTEMMODAL
    0x9A, 0, 0, 0, 0,             // 56  call MessageBox
    0xB8, 0xFF, 0x4C, 0xCD, 0x21, // 61  exit with the code 255
];
const GUARD_CHECKSUM_SITES: [u16; 2] = [9, 16];
const GUARD_CALLS: [(usize, &str); 4] = [(26, "KERNEL.91"), (34, "KERNEL.30"), (40, "USER.5"), (57, "USER.1")];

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
    library.segments.insert(DEFAULT_CODE_SEGMENT.into(), SegmentOptions::default());
    let (entry, entry_symbol) = (EntryName::Ordinal(CHECKSUM_ORDINAL), format!("{name}.{CHECKSUM_ORDINAL}"));
    let terminated_name = format!("{name}\0");
    let complaint =
        |it: &Member| format!("{name}.EXE is not the one that came with {}.EXE.\0", it.module.name.to_uppercase());
    let complaints = Vec::from_iter(members.iter().map(complaint));

    let mut input = Input::read(objects)?;
    add_gates(&mut input)?;
    let checksum = input.supply(".text", "(checksum)", &CHECKSUM, Vec::new());
    let name_place = input.supply(".rodata", LIBRARY_NAME, terminated_name.as_bytes(), Vec::new());
    input.publish(LIBRARY_NAME, name_place)?;
    let guards = members.iter().zip(&complaints).map(|(it, text)| add_guard(&mut input, it.start, &entry_symbol, text));
    let guards = guards.collect::<Result<Vec<Place>, _>>()?;

    let mut graphs = Vec::new();
    let mut shared_code = Graph { kept: BTreeMap::from([(checksum.section, Vec::new())]) };
    for (member, &guard) in members.iter().zip(&guards) {
        let imports = [&member.module.imports[..], &[Import::new(&name, entry.clone())]].concat();
        let mut graph = Graph::trace(&input, [guard], Platform::Windows(&DeclaredImports::new(&imports)))?;
        shared_code.kept.extend(graph.kept.extract_if(.., |&index, _| input.sections[index].is_library_code()));
        graphs.push(graph);
    }
    let statics = Statics::together(&input, &shared_statics(&input, &shared_code)?, &graphs);

    let export = Export::new("CHECKSUM").with_ordinal(CHECKSUM_ORDINAL);
    let exports = [Exported { export: &export, ordinal: CHECKSUM_ORDINAL, place: checksum }];
    let mut filled = Filled::new(&input, &shared_code, &library, statics[0].clone(), Role::Library)?;
    let sum = crc32fast::hash(&filled.write(None, &exports, &[])?.image);
    filled.set_halves(checksum, CHECKSUM_SITES, sum);
    let offsets = BTreeMap::from_iter(filled.layout.addresses.iter().map(|(&index, start)| (index, start.offset)));

    let mut programs = Vec::new();
    for (((member, graph), statics), guard) in members.iter().zip(&graphs).zip(statics).zip(guards) {
        let role = Role::Program { library: Imported::new(&name, &entry), offsets: offsets.clone() };
        let mut program = Filled::new(&input, graph, member.module, statics, role)?;
        program.set_halves(guard, GUARD_CHECKSUM_SITES, sum);
        programs.push(program.write(Some(guard), &[], member.resources)?);
    }
    Ok(LinkedTogether { library: filled.write(None, &exports, &[])?, programs })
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

fn reference(site: usize, kind: ReferenceKind, place: Place) -> Reference<'static> {
    Reference { site, kind, symbol: SymbolRef::Local(Definition::At(place)) }
}

fn import(site: usize, name: &str) -> Reference<'_> {
    Reference { site, kind: ReferenceKind::Far, symbol: SymbolRef::Global { name, weak: false } }
}

/// Leads each far pointer from a program to the library's `_TEXT`.
fn add_gates(input: &mut Input) -> Result<(), LinkError> {
    let mut gates = BTreeMap::new();
    for index in Vec::from_iter((0..input.sections.len()).filter(|&index| !input.sections[index].is_library_code())) {
        for number in 0..input.sections[index].references.len() {
            let section = &input.sections[index];
            let Reference { site, kind: ReferenceKind::Far, symbol } = section.references[number] else { continue };
            let definition = match symbol {
                SymbolRef::Local(definition) => Some(definition),
                SymbolRef::Global { name, .. } => input.global(name),
            };
            let Some(Definition::At(place)) = definition else { continue };
            let target = &input.sections[place.section];
            if !target.is_library_code() || target.code_segment().is_some_and(|name| name == DEFAULT_CODE_SEGMENT) {
                continue;
            }
            if section.bytes[site..][..4] != [0; 4] {
                let (referrer, symbol) = (section.name_at(site), target.name_at(place.offset as usize));
                return Err(LinkError::BadReference { referrer, symbol, reason: "nothing can be added to its gate" });
            }
            let gate = *gates.entry((place.section, place.offset)).or_insert_with(|| {
                input.supply(".text", "(gate)", &GATE, vec![reference(1, ReferenceKind::Far, place)])
            });
            input.sections[index].references[number] = reference(site, ReferenceKind::Far, gate);
        }
    }
    Ok(())
}

/// `entry` is the symbol that imports the library's checksum.
fn add_guard<'a>(input: &mut Input<'a>, start: &str, entry: &'a str, complaint: &'a str) -> Result<Place, LinkError> {
    let start = input.function(start).filter(|start| !input.sections[start.section].is_library_code());
    let start = start.ok_or(LinkError::NoEntryPoint)?;
    let pointer = input.supply(".rodata", "(address of the checksum)", &[0; 4], vec![import(0, entry)]);
    let complaint = input.supply(".rodata", "(complaint of the library)", complaint.as_bytes(), Vec::new());
    let mut references = vec![
        reference(4, ReferenceKind::Offset, pointer),
        reference(23, ReferenceKind::Relative, start),
        reference(47, ReferenceKind::Offset, complaint),
    ];
    references.extend(GUARD_CALLS.map(|(site, name)| import(site, name)));
    Ok(input.supply(input.sections[start.section].name, "(check of the library)", &GUARD, references))
}

/// The sections of DGROUP that the library names.
fn shared_statics(input: &Input, library: &Graph) -> Result<BTreeSet<usize>, LinkError> {
    let mut statics = BTreeSet::new();
    for (&index, targets) in &library.kept {
        for named in targets.iter().filter_map(Target::section).filter(|named| !library.kept.contains_key(named)) {
            let section = &input.sections[named];
            if section.class == Class::Code || section.is_far_data() {
                let (referrer, symbol) = (input.sections[index].name_at(0), section.name_at(0));
                return Err(LinkError::BadReference {
                    referrer,
                    symbol,
                    reason: "it lies in a segment of one program",
                });
            }
            statics.insert(named);
        }
    }
    Ok(statics)
}
