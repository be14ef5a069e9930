//! Reads ELF objects into sections, symbols and references.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{LittleEndian as LE, SymbolIndex};

use crate::{LinkError, Object};

type Elf = FileHeader32<LE>;

/// The segment of all code that names no other.
pub const DEFAULT_CODE_SEGMENT: &str = "_TEXT";
/// What errors call the source of the linker's own sections.
const LINKER: &str = "the linker";

/// The kinds of section, in the order in which they are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Code,
    Constants,
    Variables,
    Zeroed,
}

impl Class {
    fn of(section_name: &str) -> Option<Self> {
        [(".text", Self::Code), (".rodata@code.", Self::Code)]
            .into_iter()
            .chain([(".rodata", Self::Constants), (".data", Self::Variables), (".bss", Self::Zeroed)])
            .find_map(|(prefix, class)| section_name.starts_with(prefix).then_some(class))
    }
}

/// A position within one of [`Input::sections`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub section: usize,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    At(Place),
    Absolute(u16),
}

#[derive(Clone, Copy, Debug)]
pub enum SymbolRef<'a> {
    Local(Definition),
    Global { name: &'a str, weak: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    Offset,
    Relative,
    Far,
    /// At the end of code that runs on into the symbol.
    FallThrough,
}

#[derive(Debug)]
pub struct Reference<'a> {
    pub site: usize,
    pub kind: ReferenceKind,
    pub symbol: SymbolRef<'a>,
}

impl Reference<'_> {
    fn bytes(&self) -> Range<usize> {
        let width = match self.kind {
            ReferenceKind::Offset | ReferenceKind::Relative => 2,
            ReferenceKind::Far => 4,
            ReferenceKind::FallThrough => 0,
        };
        self.site..self.site.saturating_add(width)
    }
}

#[derive(Debug)]
pub struct Label<'a> {
    pub name: &'a str,
    pub offset: u32,
    pub size: u32,
}

impl Reference<'_> {
    /// One that the linker makes itself.
    pub fn to(place: Place, site: usize, kind: ReferenceKind) -> Self {
        Self { site, kind, symbol: SymbolRef::Local(Definition::At(place)) }
    }
}

#[derive(Debug)]
pub struct Section<'a> {
    pub object: &'a str,
    pub name: &'a str,
    pub class: Class,
    pub size: u32,
    pub alignment: u32,
    /// Empty for [`Class::Zeroed`].
    pub bytes: &'a [u8],
    pub labels: Vec<Label<'a>>,
    pub references: Vec<Reference<'a>>,
}

impl<'a> Section<'a> {
    /// The start of its name, such as `.text@DIALOGS`.
    pub fn kind_and_segment(&self) -> &'a str {
        self.name.match_indices('.').nth(1).map_or(self.name, |(end, _)| &self.name[..end])
    }

    /// The upper-case name of its segment, if it holds code.
    pub fn code_segment(&self) -> Option<String> {
        let name = self.named_segment().rsplit('/').next().filter(|name| !name.is_empty());
        (self.class == Class::Code).then(|| name.unwrap_or(DEFAULT_CODE_SEGMENT).to_ascii_uppercase())
    }

    /// Whether it is code that no one program claims.
    pub fn is_library_code(&self) -> bool {
        self.class == Class::Code && !self.named_segment().contains('/')
    }

    fn named_segment(&self) -> &str {
        self.name.strip_prefix(".text@").and_then(|rest| rest.split('.').next()).unwrap_or_default()
    }

    /// Whether it is data that lies outside DGROUP.
    pub fn is_far_data(&self) -> bool {
        self.class != Class::Code && self.name.split('.').nth(1).is_some_and(|kind| kind.ends_with("@far"))
    }

    /// The demangled name of the function or static that holds `offset`.
    pub fn name_at(&self, offset: usize) -> String {
        let label = self.labels.iter().rev().find(|label| label.offset as usize <= offset).or(self.labels.first());
        label.map_or_else(|| self.name.to_owned(), |label| demangle(label.name))
    }

    /// Its name, or how it starts if it is a literal, for which rustc has only a hash.
    pub fn description(&self) -> String {
        const SHOWN: usize = 32;
        let name = self.name_at(0);
        let is_hash = |rest: &str| rest.len() >= 32 && rest.bytes().take(32).all(|byte| byte.is_ascii_hexdigit());
        if !["alloc_", "anon."].iter().any(|prefix| name.strip_prefix(prefix).is_some_and(is_hash)) {
            return name;
        }
        let more = if self.bytes.len() > SHOWN { "..." } else { "" };
        format!("the constant \"{}\"{more}", self.bytes[..self.bytes.len().min(SHOWN)].escape_ascii())
    }
}

pub fn demangle(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

struct Global<'a> {
    definition: Definition,
    weak: bool,
    object: &'a str,
}

/// All objects of a link.
#[derive(Default)]
pub struct Input<'a> {
    pub sections: Vec<Section<'a>>,
    globals: BTreeMap<&'a str, Global<'a>>,
}

/// Why reading stopped, before the object's name is added.
enum Fault {
    Object(String),
    Link(LinkError),
}

impl From<object::Error> for Fault {
    fn from(error: object::Error) -> Self {
        Self::Object(error.to_string())
    }
}

fn text(name: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(name).map_err(|_| Fault::Object("a name is not UTF-8".to_owned()))
}

impl<'a> Input<'a> {
    pub fn read(objects: &'a [Object]) -> Result<Self, LinkError> {
        let mut input = Self::default();
        for object in objects {
            input.add(object).map_err(|fault| match fault {
                Fault::Object(reason) => LinkError::BadObject { object: object.name.clone(), reason },
                Fault::Link(error) => error,
            })?;
        }
        for section in &mut input.sections {
            section.labels.sort_by_key(|label| label.offset);
        }
        Ok(input)
    }

    pub fn global(&self, name: &str) -> Option<Definition> {
        self.globals.get(name).map(|global| global.definition)
    }

    /// The global called `name`, or else the only one called so in another letter case.
    pub fn global_in_any_case(&self, name: &str) -> Option<Definition> {
        self.global(name).or_else(|| {
            let mut matches = self.globals.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
            let (_, global) = matches.next()?;
            matches.next().is_none().then_some(global.definition)
        })
    }

    pub fn function(&self, name: &str) -> Option<Place> {
        let Definition::At(place) = self.global(name)? else { return None };
        let section = &self.sections[place.section];
        (section.class == Class::Code && (place.offset as usize) < section.bytes.len()).then_some(place)
    }

    /// Adds a section that the linker has made, with a label for all of it.
    pub fn supply(&mut self, name: &'a str, label: &'a str, bytes: &'a [u8], references: Vec<Reference<'a>>) -> Place {
        let (class, size) = (Class::of(name).expect("the linker knows its own sections"), bytes.len() as u32);
        let labels = vec![Label { name: label, offset: 0, size }];
        self.sections.push(Section { object: LINKER, name, class, size, alignment: 1, bytes, labels, references });
        Place { section: self.sections.len() - 1, offset: 0 }
    }

    /// Where a symbol lies, if that is in a section.
    pub fn place_of(&self, symbol: SymbolRef) -> Option<Place> {
        let definition = match symbol {
            SymbolRef::Local(definition) => definition,
            SymbolRef::Global { name, .. } => self.global(name)?,
        };
        if let Definition::At(place) = definition { Some(place) } else { None }
    }

    /// Gives a global name to what the linker has made.
    pub fn publish(&mut self, name: &'a str, place: Place) -> Result<(), LinkError> {
        self.define(name, Global { definition: Definition::At(place), weak: false, object: LINKER })
    }

    fn add(&mut self, object: &'a Object) -> Result<(), Fault> {
        let bytes = object.bytes.as_slice();
        let header = Elf::parse(bytes)?;
        if !header.is_little_endian() || header.e_type(LE) != elf::ET_REL || header.e_machine(LE) != elf::EM_386 {
            return Err(Fault::Object("it is not a relocatable little-endian EM_386 file".to_owned()));
        }
        let table = header.sections(LE, bytes)?;
        let numbers = self.add_sections(object, &table)?;
        let symbols = self.add_symbols(object, &table.symbols(LE, bytes, elf::SHT_SYMTAB)?, &numbers)?;
        for section in table.iter() {
            let Some(&Some(patched)) = numbers.get(section.sh_info(LE) as usize) else { continue };
            if section.sh_type(LE) == elf::SHT_RELA {
                return Err(Fault::Object("it has RELA relocations; addends must be in place".to_owned()));
            }
            if let Some((relocations, _)) = section.rel(LE, bytes)? {
                add_references(&mut self.sections[patched], relocations, &symbols)?;
            }
        }
        Ok(())
    }

    /// Returns, for each ELF section, its index in `self.sections`.
    fn add_sections(&mut self, object: &'a Object, table: &SectionTable<'a, Elf>) -> Result<Vec<Option<usize>>, Fault> {
        let mut numbers = Vec::new();
        for section in table.iter() {
            let is_content = matches!(section.sh_type(LE), elf::SHT_PROGBITS | elf::SHT_NOBITS);
            let name = if is_content { text(table.section_name(LE, section)?)? } else { "" };
            let Some(class) = Class::of(name) else {
                numbers.push(None);
                continue;
            };
            let bytes = section.data(LE, object.bytes.as_slice())?;
            let alignment = section.sh_addralign(LE).max(1);
            if !alignment.is_power_of_two() {
                return Err(Fault::Object(format!("the alignment of {name} is not a power of two")));
            }
            if class == Class::Zeroed && bytes.iter().any(|&byte| byte != 0) {
                return Err(Fault::Object(format!("{name} has contents")));
            }
            numbers.push(Some(self.sections.len()));
            self.sections.push(Section {
                object: &object.name,
                name,
                class,
                size: section.sh_size(LE),
                alignment,
                bytes: if class == Class::Zeroed { &[] } else { bytes },
                labels: Vec::new(),
                references: Vec::new(),
            });
        }
        Ok(numbers)
    }

    /// Returns, for each ELF symbol, what a reference to it means.
    fn add_symbols(
        &mut self,
        object: &'a Object,
        table: &SymbolTable<'a, Elf>,
        numbers: &[Option<usize>],
    ) -> Result<Vec<Option<SymbolRef<'a>>>, Fault> {
        let mut symbols = Vec::new();
        for (index, symbol) in table.iter().enumerate() {
            let name = text(table.symbol_name(LE, symbol)?)?;
            let (offset, weak) = (symbol.st_value(LE), symbol.is_weak());
            let section = table.symbol_section(LE, symbol, SymbolIndex(index))?;
            let definition = match section.and_then(|section| *numbers.get(section.0)?) {
                Some(section) => {
                    let holder = &mut self.sections[section];
                    if offset > holder.size {
                        return Err(Fault::Object(format!("`{name}` lies outside {}", holder.name)));
                    }
                    if !name.is_empty() && symbol.st_type() != elf::STT_SECTION {
                        holder.labels.push(Label { name, offset, size: symbol.st_size(LE) });
                    }
                    Some(Definition::At(Place { section, offset }))
                }
                None if symbol.is_absolute(LE) => Some(Definition::Absolute(offset as u16)),
                None => None,
            };
            symbols.push(match definition {
                _ if symbol.is_local() => definition.map(SymbolRef::Local),
                Some(definition) => {
                    self.define(name, Global { definition, weak, object: &object.name }).map_err(Fault::Link)?;
                    Some(SymbolRef::Global { name, weak })
                }
                None => symbol.is_undefined(LE).then_some(SymbolRef::Global { name, weak }),
            });
        }
        Ok(symbols)
    }

    fn define(&mut self, name: &'a str, new: Global<'a>) -> Result<(), LinkError> {
        match self.globals.get(name) {
            Some(_) if new.weak => {}
            Some(old) if !old.weak => {
                let (first, second) = (old.object.to_owned(), new.object.to_owned());
                return Err(LinkError::DuplicateSymbol { symbol: demangle(name), first, second });
            }
            _ => _ = self.globals.insert(name, new),
        }
        Ok(())
    }
}

fn add_references<'a>(
    section: &mut Section<'a>,
    relocations: &[elf::Rel32<LE>],
    symbols: &[Option<SymbolRef<'a>>],
) -> Result<(), Fault> {
    let mut patched: BTreeSet<usize> = section.references.iter().flat_map(Reference::bytes).collect();
    for relocation in relocations {
        let site = relocation.r_offset.get(LE) as usize;
        let fault = |problem: &str| Fault::Object(format!("the relocation at {}+{site:#x} {problem}", section.name));
        let kind = match relocation.r_type(LE) {
            elf::R_386_NONE
                if section.class == Class::Code && site == section.bytes.len() && relocation.r_sym(LE) != 0 =>
            {
                ReferenceKind::FallThrough
            }
            elf::R_386_NONE => continue,
            elf::R_386_16 => ReferenceKind::Offset,
            elf::R_386_PC16 => ReferenceKind::Relative,
            elf::R_386_32 => ReferenceKind::Far,
            other => return Err(fault(&format!("has the unknown type {other}"))),
        };
        let Some(&Some(symbol)) = symbols.get(relocation.r_sym(LE) as usize) else {
            return Err(fault("names a symbol outside .text, .rodata, .data and .bss"));
        };
        let reference = Reference { site, kind, symbol };
        if reference.bytes().end > section.bytes.len() {
            return Err(fault("lies outside its section"));
        }
        if !reference.bytes().all(|byte| patched.insert(byte)) {
            return Err(fault("overlaps another"));
        }
        section.references.push(reference);
    }
    Ok(())
}
