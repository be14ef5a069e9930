//! Compiler for Windows 1.x resource scripts. `docs/rc.md` describes the language.
//!
//! ```
//! let script = "#define IDS_HELLO 1\nSTRINGTABLE BEGIN IDS_HELLO \"Hello\" END\n";
//! let compiled = rc::compile("hello.rc".as_ref(), script.as_bytes(), &rc::Options::default())?;
//! assert_eq!(compiled.resources[0].kind, ne_format::ResourceId::STRINGS);
//! assert_eq!((compiled.ids[0].name.as_str(), compiled.ids[0].value), ("IDS_HELLO", 1));
//! # Ok::<(), rc::Diagnostic>(())
//! ```
//!
//! `lexer` splits the text, `preprocess` obeys the directives, `script` turns each statement into a resource, and
//! `res` writes the `.RES` file. `microsoft` knows where the original compiler reads a script otherwise.

mod expression;
mod files;
mod font;
mod image;
mod lexer;
mod limits;
mod microsoft;
mod notes;
mod preprocess;
mod script;
mod tokens;
mod typed_ids;

use std::path::{Path, PathBuf};

use ne_format::{Resource, ResourceId};
pub use source_text::Diagnostic;
use source_text::Source;

type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Settings for a compilation.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to look for a file that is not beside the script that names it.
    pub include_dirs: Vec<PathBuf>,
    /// The program's heap, if known. An edit control is an error when it is too small.
    pub heap_size: Option<u16>,
    /// What the resources are for, if known. A font that cannot be loaded from there is an error.
    pub module: Option<Module>,
}

/// The kinds of module that differ in the fonts which Windows loads from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Module {
    /// None can be loaded from a program.
    Program,
    /// A library for Windows 1.x, which loads fonts of version 1.
    Library,
    /// A library for Windows 2.x, which loads fonts of version 2.
    LibraryForWindows2,
}

/// A compiled script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The resources, in the order of the script.
    pub resources: Vec<Resource>,
    /// The numeric `#define`s of the script and its own headers, in order.
    pub ids: Vec<Id>,
    /// What compiles, but will not look or work as written.
    pub warnings: Vec<Diagnostic>,
    /// Every file that was read, starting with the script.
    pub files: Vec<PathBuf>,
    string_ids: Vec<u16>,
}

/// A `#define` whose value fits in 16 bits. A negative value is in two's complement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Id {
    /// The macro's name: ASCII letters, digits and `_`.
    pub name: String,
    /// Its value.
    pub value: u16,
}

impl Compiled {
    /// Whether there is a resource of this type and number. For [`ResourceId::STRINGS`], `id` is that of one string.
    pub fn has(&self, kind: &ResourceId, id: u16) -> bool {
        match *kind {
            ResourceId::STRINGS => self.string_ids.contains(&id),
            _ => self.resources.iter().any(|it| it.kind == *kind && it.name == ResourceId::Number(id)),
        }
    }

    /// The resources as a 16-bit `.RES` file.
    pub fn to_res(&self) -> Vec<u8> {
        ne_format::res::write(&self.resources)
    }

    /// The ids as Rust source: one `pub const NAME: u16 = n;` each.
    pub fn ids_as_rust(&self) -> String {
        // These cannot be written even as raw identifiers.
        let ids = self.ids.iter().filter(|id| !matches!(id.name.as_str(), "_" | "self" | "Self" | "super" | "crate"));
        ids.map(|Id { name, value }| {
            let is_upper_case = !name.bytes().any(|byte| byte.is_ascii_lowercase());
            let (lint, raw) = if is_upper_case { ("", "") } else { (", non_upper_case_globals", "r#") };
            format!("/// From the resource script.\n#[allow(dead_code{lint})]\npub const {raw}{name}: u16 = {value};\n")
        })
        .collect()
    }
}

/// Reads and compiles a resource script.
pub fn compile_file(path: &Path, options: &Options) -> Result<Compiled> {
    compile_source(Source::read(path).map_err(|error| Diagnostic::unreadable(path, &error))?, options)
}

/// Compiles `bytes` as the contents of `path`, beside which the files that it names are sought.
pub fn compile(path: &Path, bytes: &[u8], options: &Options) -> Result<Compiled> {
    compile_source(Source::from_bytes(path, bytes), options)
}

fn compile_source(source: Source, options: &Options) -> Result<Compiled> {
    let mut files = files::Files::new(source, &options.include_dirs);
    let (tokens, ids) = preprocess::run(&mut files)?;
    let (resources, string_ids) = script::compile(&mut files, tokens, options)?;
    let (files, warnings) = files.finish()?;
    Ok(Compiled { resources, ids, warnings, files, string_ids })
}
