//! Why a link fails, and what it warns about.

use std::fmt::{self, Write};

use ne_format::{Fault, Setting};

/// Why the objects could not be linked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum LinkError {
    /// An object is damaged or uses something that the linker does not know.
    #[error("{object} is not a usable 8086 object: {reason}")]
    BadObject { object: String, reason: String },
    /// Two objects define one global symbol.
    #[error("`{symbol}` is defined twice, in {first} and in {second}")]
    DuplicateSymbol { symbol: String, first: String, second: String },
    /// Kept code or data refers to symbols that nothing defines.
    #[error("{}", lines(.0))]
    UndefinedSymbols(Vec<Undefined>),
    /// A program has no `_start` in its code.
    #[error("the program has no entry point: no object defines the function `_start`")]
    NoEntryPoint,
    /// An import that would hang the loader of Windows 1.03.
    #[error("Windows 1.03 does not export `{import}`, which `{referrer}` uses{}", elsewhere(.instead))]
    AbsentImport { import: String, referrer: String, instead: Option<String> },
    /// A DOS program calls Windows.
    #[error("`{referrer}` uses `{import}`, but a DOS program cannot call Windows")]
    ImportInDosProgram { import: String, referrer: String },
    /// A reference that the 8086 or the loader cannot express.
    #[error("`{referrer}` cannot refer to `{symbol}`: {reason}")]
    BadReference { referrer: String, symbol: String, reason: &'static str },
    /// An export names no global symbol, or several.
    #[error("cannot export `{name}`: no single global symbol is called `{symbol}`")]
    MissingExport { name: String, symbol: String },
    /// The code of `_TEXT` does not fit in it.
    #[error(
        "the code of _TEXT takes {size} bytes, and its segment holds {limit}. The largest items:\n{}\n\
         Optimise for size, or do without some of these.",
        lines(.largest)
    )]
    CodeOverflow { size: u64, limit: u64, largest: Vec<Item> },
    /// The code of another segment does not fit in it.
    #[error(
        "the code of {segment} takes {size} bytes, and its segment holds {limit}. The largest items:\n{}\n\
         Optimise for size, or move some of these to another segment.",
        lines(.largest)
    )]
    SegmentOverflow { segment: String, size: u64, limit: u64, largest: Vec<Item> },
    /// A Windows module has more segments than the format can number.
    #[error("the module has {count} segments, and a Windows module can have {limit}. Use fewer and larger ones.")]
    TooManySegments { count: usize, limit: usize },
    /// A DOS program is larger than a PC's memory.
    #[error("the program needs {size} bytes of memory with its data segment, and a PC has only 640 KB for DOS")]
    DosMemoryOverflow { size: usize },
    /// Statics, stack and heap do not fit in DGROUP.
    #[error(
        "statics, stack and heap take {size} bytes, and the data segment holds {limit}. The largest items:\n{}\n\
         Shrink some of these, or keep large data in a file or a resource.",
        lines(.largest)
    )]
    DataOverflow { size: u64, limit: u64, largest: Vec<Item> },
    /// The module's settings contradict each other or its objects, or do not fit the format.
    #[error("{0}")]
    BadModule(String),
    /// A resource is repeated or does not fit the format.
    #[error("resource {resource} {reason}")]
    BadResource { resource: String, reason: &'static str },
    /// The custom stub is not a DOS program.
    #[error("the stub is not a usable DOS EXE file: {0}")]
    BadStub(&'static str),
    /// A table, or the whole file, is larger than the format allows.
    #[error("the file format has no room for so many {0}")]
    TooMany(&'static str),
}

impl Fault for LinkError {
    fn setting(&self) -> Option<Setting<'_>> {
        match self {
            Self::MissingExport { name, symbol } => Some(Setting::Export { name, symbol }),
            Self::DataOverflow { size, limit, largest } => {
                let item = largest.first()?;
                let at_most = item.size.checked_sub(size - limit)?;
                match item.name.as_str() {
                    Item::STACK => Some(Setting::StackSize { at_most }),
                    Item::HEAP => Some(Setting::HeapSize { at_most }),
                    _ => None,
                }
            }
            Self::BadStub(_) => Some(Setting::Stub),
            _ => None,
        }
    }
}

fn lines(items: &[impl fmt::Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn elsewhere(instead: &Option<String>) -> String {
    instead.as_ref().map_or_else(String::new, |import| format!("; there it is `{import}`"))
}

/// A symbol that nothing defines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undefined {
    /// Its demangled name.
    pub symbol: String,
    /// The functions and statics that refer to it, each with its object.
    pub referrers: Vec<String>,
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        write!(f, "undefined symbol `{}`", self.symbol)?;
        for referrer in self.referrers.iter().take(SHOWN) {
            write!(f, "\n  used by {referrer}")?;
        }
        if self.referrers.len() > SHOWN {
            write!(f, "\n  and by {} more", self.referrers.len() - SHOWN)?;
        }
        if crate::link::split_import(&self.symbol).is_some() {
            f.write_char('\n')?;
            f.write_str("  if a library exports it, list it under IMPORTS in the .def file")?;
        }
        Ok(())
    }
}

/// Something that takes room in a segment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// Its demangled name.
    pub name: String,
    /// Its size in bytes.
    pub size: u64,
}

impl Item {
    /// The name of the stack among the items of the data segment.
    pub const STACK: &str = "the stack";
    /// The name of the local heap among them.
    pub const HEAP: &str = "the heap";
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>8}  {}", self.size, self.name)
    }
}

/// Something that links, but is unlikely to be what was meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// Windows runs its own code on the program's stack.
    #[error("a stack of {0} bytes is likely to overflow: Windows itself takes up to 1,700 of them to show a dialog")]
    SmallStack(u16),
    /// A library runs on its caller's stack.
    #[error("the stack size is left out, because a library runs on its caller's stack")]
    StackInLibrary,
    /// A name in [`ModuleInfo::segments`](crate::ModuleInfo::segments) whose options apply to nothing.
    #[error("the segment {0} is left out, because it holds no code")]
    EmptySegment(String),
}

impl Fault for Warning {
    fn setting(&self) -> Option<Setting<'_>> {
        if let Self::EmptySegment(name) = self { Some(Setting::Segment(name)) } else { None }
    }
}
