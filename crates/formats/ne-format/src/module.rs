//! What a module-definition file says about a module.

use std::collections::BTreeMap;
use std::fmt;

/// Everything about a Windows module that its objects do not say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleInfo {
    /// The name by which Windows knows the module. It is stored in upper case.
    pub name: String,
    /// Program or library.
    pub kind: ModuleKind,
    /// Up to 255 characters of Latin-1. The name stands in for a missing one.
    pub description: Option<String>,
    /// What runs when the file is started from DOS.
    pub stub: Stub,
    /// Bytes of local heap.
    pub heap_size: u16,
    /// Bytes of stack. A library has none.
    pub stack_size: u16,
    /// How a code segment is loaded, unless `segments` names it.
    pub code: SegmentOptions,
    /// The code segments with options of their own, by upper-case name.
    pub segments: BTreeMap<String, SegmentOptions>,
    /// How DGROUP is loaded. Only `preload` counts: it is always fixed, so that far pointers to data stay valid.
    pub data: SegmentOptions,
    /// How many copies of DGROUP there are.
    pub data_instances: DataInstances,
    /// Entry points for other modules.
    pub exports: Vec<Export>,
    /// Imports from modules other than those in [`crate::exports`], and other names for any import.
    pub imports: Vec<Import>,
}

impl ModuleInfo {
    /// A program with a 4,096-byte stack and a 1,024-byte heap.
    pub fn program(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            kind: ModuleKind::Program,
            description: None,
            stub: Stub::Standard,
            heap_size: 1024,
            stack_size: 4096,
            code: SegmentOptions::default(),
            segments: BTreeMap::new(),
            data: SegmentOptions::default(),
            data_instances: DataInstances::Multiple,
            exports: Vec::new(),
            imports: Vec::new(),
        }
    }

    /// A library with no heap. It gets a data segment only if it has statics or is given a heap, and an entry point
    /// only if it defines `_start`.
    pub fn library(name: impl Into<String>) -> Self {
        Self {
            kind: ModuleKind::Library,
            heap_size: 0,
            stack_size: 0,
            data_instances: DataInstances::Single,
            ..Self::program(name)
        }
    }

    /// The bytes of stack that the module gets. For a program that asks for none, the loader chooses.
    pub fn effective_stack_size(&self) -> u16 {
        const LOADER_DEFAULT: u16 = 4096;
        match (self.kind, self.stack_size) {
            (ModuleKind::Library, _) => 0,
            (ModuleKind::Program, 0) => LOADER_DEFAULT,
            (ModuleKind::Program, size) => size,
        }
    }

    /// How the code segment of this name, in any letter case, is loaded. `NAME#2` has the options of `NAME`.
    pub fn code_options(&self, segment: &str) -> SegmentOptions {
        let options = *self.segments.get(&base_name(segment).to_ascii_uppercase()).unwrap_or(&self.code);
        SegmentOptions { moveable: options.moveable || options.discardable, ..options }
    }
}

/// The name of the segment that this one continues, or else its own.
pub fn base_name(segment: &str) -> &str {
    segment.split_once('#').map_or(segment, |(base, _)| base)
}

/// Whether a module runs as a task or is called by others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleKind {
    /// `NAME` in a module-definition file.
    Program,
    /// `LIBRARY` in a module-definition file.
    Library,
}

/// The DOS program at the front of an NE file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stub {
    /// Says that Windows is needed, and exits with code 1.
    Standard,
    /// The bytes of a DOS EXE file.
    Custom(Vec<u8>),
}

/// How a segment is loaded. `Display` gives the words of a module-definition file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SegmentOptions {
    /// `PRELOAD`, the default, rather than `LOADONCALL`.
    pub preload: bool,
    /// `MOVEABLE` rather than `FIXED`, the default: Windows may move the code. Windows 1.03 may also discard it.
    pub moveable: bool,
    /// `DISCARDABLE`: Windows may drop the code and read it again when it is needed. It implies `moveable`.
    pub discardable: bool,
}

impl Default for SegmentOptions {
    fn default() -> Self {
        Self { preload: true, moveable: false, discardable: false }
    }
}

impl fmt::Display for SegmentOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let load = if self.preload { "PRELOAD" } else { "LOADONCALL" };
        let memory = match self {
            Self { discardable: true, .. } => "MOVEABLE DISCARDABLE",
            Self { moveable: true, .. } => "MOVEABLE",
            _ => "FIXED",
        };
        f.pad(&format!("{load} {memory}"))
    }
}

/// How many copies of DGROUP a module has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataInstances {
    /// None: statics and a heap are errors. Only for libraries.
    None,
    /// One for all users.
    Single,
    /// One for each running instance. Only for programs.
    Multiple,
}

/// An entry point for other modules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The name that others see. It is stored in upper case.
    pub name: String,
    /// The global symbol exported. Letter case matters only if several symbols would match without it.
    pub symbol: String,
    /// The ordinal; without one, the lowest that is free.
    pub ordinal: Option<u16>,
    /// Keeps the name in memory even though an ordinal is given.
    pub resident_name: bool,
    /// The function does not use its library's data segment.
    pub no_data: bool,
}

impl Export {
    /// Exports the symbol `name` under that name.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { symbol: name.clone(), name, ordinal: None, resident_name: false, no_data: false }
    }

    /// Sets the ordinal.
    #[must_use]
    pub fn with_ordinal(self, ordinal: u16) -> Self {
        Self { ordinal: Some(ordinal), ..self }
    }
}

/// A function in another module. Objects reach it as `MODULE.entry`, or by its own symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// A symbol that stands for the function, in any letter case.
    pub symbol: Option<String>,
    /// The module that exports it.
    pub module: String,
    /// Which of that module's exports it is.
    pub entry: EntryName,
}

impl Import {
    /// Declares `module.entry`, with no symbol of its own.
    pub fn new(module: impl Into<String>, entry: EntryName) -> Self {
        Self { symbol: None, module: module.into(), entry }
    }
}

/// Identifies an export within its module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryName {
    /// By number.
    Ordinal(u16),
    /// By name.
    Name(String),
}

impl fmt::Display for EntryName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ordinal(ordinal) => ordinal.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
