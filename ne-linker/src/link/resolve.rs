//! Finds the sections that the roots can reach, and what each of their references means.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ne_format::{EntryName, Import, exports};

use super::input::{Definition, Input, Place, SymbolRef, demangle};
use crate::{LinkError, Undefined};

pub const LIBRARY_NAME: &str = "__library_name";

#[derive(Clone, Copy)]
pub enum Platform<'a> {
    Windows(&'a DeclaredImports<'a>),
    Dos,
}

/// The imports that a module declares, for looking up.
pub struct DeclaredImports<'a> {
    all: BTreeSet<Imported>,
    /// By upper-case symbol.
    aliases: BTreeMap<String, &'a Import>,
}

impl<'a> DeclaredImports<'a> {
    pub fn new(imports: &'a [Import]) -> Self {
        let alias = |import: &'a Import| Some((import.symbol.as_ref()?.to_ascii_uppercase(), import));
        Self {
            all: imports.iter().map(|import| Imported::new(&import.module, &import.entry)).collect(),
            // In reverse, so that the first to have a symbol keeps it.
            aliases: imports.iter().rev().filter_map(alias).collect(),
        }
    }
}

/// A DGROUP offset that the linker defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// The first of the reserved bytes, which is always zero.
    ReservedZero,
    ConstantsStart,
    ConstantsEnd,
    BssStart,
    BssEnd,
    HeapStart,
}

/// A function of another module, with names in upper case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Imported {
    pub module: String,
    pub entry: EntryName,
}

impl Imported {
    pub fn new(module: &str, entry: &EntryName) -> Self {
        let entry = match entry {
            EntryName::Name(name) => EntryName::Name(name.to_ascii_uppercase()),
            EntryName::Ordinal(ordinal) => EntryName::Ordinal(*ordinal),
        };
        Self { module: module.to_ascii_uppercase(), entry }
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.module, self.entry)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Defined(Definition),
    Boundary(Boundary),
    /// The number of the segment that holds the reference.
    SegmentNumber,
    /// Whether the far data belongs to one instance.
    SingleInstance,
    Import(Imported),
}

impl Target {
    pub fn import(&self) -> Option<&Imported> {
        if let Target::Import(imported) = self { Some(imported) } else { None }
    }

    pub fn section(&self) -> Option<usize> {
        if let Target::Defined(Definition::At(place)) = self { Some(place.section) } else { None }
    }
}

/// The kept sections by index, each with the targets of its references in order.
pub struct Graph {
    pub kept: BTreeMap<usize, Vec<Target>>,
}

impl Graph {
    pub fn trace(input: &Input, roots: impl IntoIterator<Item = Place>, platform: Platform) -> Result<Self, LinkError> {
        let mut kept = BTreeMap::new();
        let mut undefined: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
        let mut pending: Vec<usize> = roots.into_iter().map(|place| place.section).collect();
        while let Some(index) = pending.pop() {
            if kept.contains_key(&index) {
                continue;
            }
            let section = &input.sections[index];
            let mut targets = Vec::new();
            for reference in &section.references {
                let referrer = || section.name_at(reference.site);
                let target = match reference.symbol {
                    SymbolRef::Local(definition) => Target::Defined(definition),
                    SymbolRef::Global { name, weak } => match look_up(input, name, platform, &referrer)? {
                        Some(target) => target,
                        None if weak => Target::Defined(Definition::Absolute(0)),
                        None => {
                            undefined.entry(name).or_default().insert(format!(
                                "`{}` in {}",
                                referrer(),
                                section.object
                            ));
                            continue;
                        }
                    },
                };
                pending.extend(target.section());
                targets.push(target);
            }
            kept.insert(index, targets);
        }
        if undefined.is_empty() {
            return Ok(Self { kept });
        }
        let describe = |(name, referrers)| Undefined { symbol: demangle(name), referrers: Vec::from_iter(referrers) };
        Err(LinkError::UndefinedSymbols(undefined.into_iter().map(describe).collect()))
    }
}

/// Takes apart a symbol of the form `MODULE.ordinal` or `MODULE.Name`.
pub fn split_import(symbol: &str) -> Option<(&str, EntryName)> {
    let (module, entry) = symbol.split_once('.')?;
    let is_word = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'.');
    let entry_name = entry.parse().map_or_else(|_| EntryName::Name(entry.to_owned()), EntryName::Ordinal);
    (is_word(module) && is_word(entry)).then_some((module, entry_name))
}

fn look_up(
    input: &Input,
    name: &str,
    platform: Platform,
    referrer: &dyn Fn() -> String,
) -> Result<Option<Target>, LinkError> {
    if let Some(definition) = input.global(name) {
        return Ok(Some(Target::Defined(definition)));
    }
    Ok(match (name, platform) {
        (LIBRARY_NAME, _) => Some(Target::Boundary(Boundary::ReservedZero)),
        ("__rodata_start", _) => Some(Target::Boundary(Boundary::ConstantsStart)),
        ("__rodata_end", _) => Some(Target::Boundary(Boundary::ConstantsEnd)),
        ("__bss_start", _) => Some(Target::Boundary(Boundary::BssStart)),
        ("__bss_end", _) => Some(Target::Boundary(Boundary::BssEnd)),
        ("__segment_number", _) => Some(Target::SegmentNumber),
        ("__single_instance", _) => Some(Target::SingleInstance),
        ("__heap_start", Platform::Dos) => Some(Target::Boundary(Boundary::HeapStart)),
        (_, Platform::Windows(declared)) => look_up_import(name, declared, referrer)?.map(Target::Import),
        (_, Platform::Dos) if split_import(name).is_some_and(|(module, _)| exports::is_system_module(module)) => {
            return Err(LinkError::ImportInDosProgram { import: name.to_owned(), referrer: referrer() });
        }
        (_, Platform::Dos) => None,
    })
}

fn look_up_import(
    symbol: &str,
    declared: &DeclaredImports,
    referrer: &dyn Fn() -> String,
) -> Result<Option<Imported>, LinkError> {
    let alias = declared.aliases.get(&symbol.to_ascii_uppercase());
    let alias = alias.map(|import| (import.module.as_str(), import.entry.clone()));
    let Some((module, entry)) = alias.or_else(|| split_import(symbol)) else { return Ok(None) };
    if !exports::is_system_module(module) {
        let wanted = Imported::new(module, &entry);
        return Ok(declared.all.contains(&wanted).then_some(wanted));
    }
    if let Some(export) = exports::find(module, &entry) {
        return Ok(Some(Imported::new(module, &EntryName::Ordinal(export.ordinal))));
    }
    let name = entry.to_string();
    let moved = exports::all().iter().find(|export| export.name.eq_ignore_ascii_case(&name));
    Err(LinkError::AbsentImport {
        import: format!("{module}.{entry}"),
        referrer: referrer(),
        instead: moved.map(|export| format!("{}.{entry}", export.module)),
    })
}
