//! Parser for module-definition (`.def`) files. `docs/def.md` describes the language.
//!
//! ```
//! let text = "NAME Hello\nHEAPSIZE 512\nEXPORTS About @2\n";
//! let definition = def::parse("hello.def".as_ref(), text.as_bytes())?;
//! assert_eq!(definition.module.heap_size, 512);
//! assert_eq!(definition.module.exports[0].ordinal, Some(2));
//! # Ok::<(), def::Diagnostic>(())
//! ```

mod attributes;
mod linkage;
mod parser;
mod tokens;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ne_format::{Fault, ModuleInfo, Setting};
pub use source_text::Diagnostic;
use source_text::Source;

/// A parsed module-definition file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// What it tells the linker.
    pub module: ModuleInfo,
    /// The settings that do not take effect, each with the reason.
    pub warnings: Vec<Diagnostic>,
    /// The files that were read: itself, and its stub.
    pub files: Vec<PathBuf>,
    /// Whether it is a library that says `EXETYPE WINDOWS 2.x`. Its fonts must then be those of that release.
    pub is_for_windows_2: bool,
    source: Source,
    places: Places,
}

/// Where the settings are that the linker may refuse or warn about.
#[derive(Clone, Debug, Default)]
struct Places {
    /// By upper-case name.
    exports: BTreeMap<String, Range<usize>>,
    /// The code segments, by upper-case name.
    segments: BTreeMap<String, Range<usize>>,
    name: Option<Range<usize>>,
    stub: Option<Range<usize>>,
    library: Option<Range<usize>>,
    stack_size: Option<Range<usize>>,
    heap_size: Option<Range<usize>>,
}

impl Definition {
    /// Fails, for this `reason`, at the LIBRARY statement if there is one.
    pub fn require_program(&self, reason: &str) -> Result<(), Diagnostic> {
        let Some(span) = self.places.library.clone() else { return Ok(()) };
        Err(self.source.diagnostic(span, reason).with_remedy("write NAME, which makes a program"))
    }

    /// The warning for a module whose name is not `file_stem`, the name of its EXE file.
    pub fn name_warning(&self, file_stem: &str) -> Option<Diagnostic> {
        let (module, file) = (self.module.name.to_ascii_uppercase(), file_stem.to_ascii_uppercase());
        if let Some(span) = self.places.library.clone() {
            let message = format!("the library is {module}, so Windows will not look for it in {file}.EXE");
            return (module != file)
                .then(|| self.source.diagnostic(span, message).with_remedy(format!("write `LIBRARY '{file}'`")));
        }
        let message = format!(
            "NAME is {module}, but the file is {file}.EXE: Windows knows a program by NAME, so it will take this \
             program and any other {module} for one and the same"
        );
        let span = self.places.name.clone().filter(|_| module != file)?;
        Some(self.source.diagnostic(span, message).with_remedy(format!("write `NAME '{file}'`, or remove this line")))
    }

    /// Restates an error or a warning of the link that one line of this file causes, pointing at that line.
    pub fn locate(&self, fault: &impl Fault) -> Option<Diagnostic> {
        let places = &self.places;
        let (span, remedy) = match fault.setting()? {
            Setting::Export { name, symbol } => (
                places.exports.get(&name.to_ascii_uppercase())?,
                format!(
                    "remove this line: window and dialog procedures need no export. To keep it, write \
                     `{name} = Win16WindowProc` or `= Win16DialogProc` for those of the `win16` crate, or mark a \
                     function of your own with `#[unsafe(export_name = \"callback.{symbol}\")]`"
                ),
            ),
            Setting::StackSize { at_most } => (places.stack_size.as_ref()?, format!("write at most {at_most}")),
            Setting::HeapSize { at_most } => (places.heap_size.as_ref()?, format!("write at most {at_most}")),
            Setting::Stub => {
                (places.stub.as_ref()?, "name a DOS EXE file, or remove this line for the standard stub".into())
            }
            Setting::Segment(name) => (places.segments.get(name)?, "put code in it, or remove this line".into()),
        };
        Some(self.source.diagnostic(span.clone(), fault.to_string()).with_remedy(remedy))
    }
}

/// Reads and parses a module-definition file.
pub fn parse_file(path: &Path) -> Result<Definition, Diagnostic> {
    parser::parse(Source::read(path).map_err(|error| Diagnostic::unreadable(path, &error))?)
}

/// Parses `bytes` as the contents of `path`, which gives the default module name and the folder of the stub.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Definition, Diagnostic> {
    parser::parse(Source::from_bytes(path, bytes))
}
