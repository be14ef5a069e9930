//! Programs that are already built: an EXE, or a floppy image that holds one.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use debugger::Debugger;
use disk_image::{Files, Floppy};
use ne_format::read::{NeFile, ReadError};

/// More than any floppy or real-mode program.
pub const MAX_SIZE: usize = 32 << 20;

/// A program among its files.
pub struct Finished {
    pub files: Files,
    /// The program's DOS file name.
    pub program: String,
    pub is_dos: bool,
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    source_text::read_limited(path, MAX_SIZE).with_context(|| format!("cannot read {}", path.display()))
}

/// Gives the debugger each `.DBG` file beside `path` that is named after one of the programs.
pub fn load_line_tables(path: &Path, files: &Files, debugger: &Debugger) {
    let names = files.iter().filter_map(|(name, _)| name.strip_suffix(".EXE"));
    for tables in names.map(|name| path.with_file_name(format!("{name}.DBG"))).filter(|tables| tables.is_file()) {
        debugger.load(&tables).unwrap_or_else(|error| eprintln!("warning: {error}"));
    }
}

impl Finished {
    /// `wanted` chooses among the programs of a floppy.
    pub fn open(path: &Path, wanted: Option<&str>) -> Result<Self> {
        let bytes = read(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let opened =
            if bytes.starts_with(b"MZ") { Self::exe(&name, bytes) } else { Self::floppy(&name, &bytes, wanted) };
        opened.with_context(|| format!("cannot run {}", path.display()))
    }

    fn exe(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let module = module_name(&bytes)?;
        // A download may be called anything, such as `GAME (1).EXE`.
        let names = [name.to_owned(), format!("{}.EXE", module.as_deref().unwrap_or_default())];
        let mut usable = names.iter().filter_map(|name| disk_image::dos_name(name).ok());
        let program = usable.find(|name| name.ends_with(".EXE")).unwrap_or("PROGRAM.EXE".into());
        let mut files = Files::new();
        files.insert(&program, bytes)?;
        Ok(Self { files, program, is_dos: module.is_none() })
    }

    fn floppy(name: &str, image: &[u8], wanted: Option<&str>) -> Result<Self> {
        let files = Floppy::read(image).context("it is neither an EXE nor a raw floppy image")??;
        let programs: Vec<&str> = files.iter().filter_map(|(name, _)| name.strip_suffix(".EXE")).collect();
        ensure!(!programs.is_empty(), "the floppy holds no EXE");
        let stem = wanted.unwrap_or(name).split('.').next().unwrap_or_default();
        let program = match (programs.iter().find(|it| it.eq_ignore_ascii_case(stem)), &programs[..], wanted) {
            (Some(program), ..) | (None, [program], None) => format!("{program}.EXE"),
            _ => bail!("choose a program with --bin: the floppy holds {}", programs.join(", ")),
        };
        let is_dos = module_name(files.get(&program).unwrap_or_default())?.is_none();
        Ok(Self { files, program, is_dos })
    }
}

/// The name of a Windows program's module, or `None` for a DOS program.
fn module_name(exe: &[u8]) -> Result<Option<String>> {
    let file = match NeFile::parse(exe) {
        Err(ReadError::NotNe) => return Ok(None),
        other => other?,
    };
    ensure!(!file.is_library(), "it is a library, not a program");
    Ok(Some(file.name().to_owned()))
}
