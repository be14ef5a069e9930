//! The files that rustc leaves for a program's last crate.
//!
//! No program is linked there, and Cargo compiles a crate again if its program is missing. So an empty file stands in
//! for that, and the IR is kept beside it. Only one build of a crate has those two at a time. When Cargo finds nothing
//! to do, the IR that is there must therefore be the right one.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};

/// What rustc writes.
const NEW: &str = "ll";
const KEPT: &str = "kept";

pub struct Outputs {
    pub folder: PathBuf,
    pub crate_name: String,
}

impl Outputs {
    fn with_extension(&self, extension: &str) -> Vec<PathBuf> {
        let prefix = format!("{}-", self.crate_name);
        let paths = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&prefix));
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).filter(is_ours).collect()
    }

    /// Makes Cargo compile the crate again.
    pub fn discard(&self) -> io::Result<()> {
        // In this order, a stand-in never outlasts its IR.
        let kept = self.with_extension(KEPT).into_iter().flat_map(|ir| [ir.with_extension(""), ir]);
        kept.filter(|path| path.exists()).try_for_each(fs::remove_file)
    }

    /// The IR after `compile` has run Cargo. It is kept for the next time if that succeeds.
    pub fn after(&self, compile: impl FnOnce() -> Result<()>) -> Result<String> {
        // Cargo may count such a build as done, though it was refused or cut short here.
        for unfinished in self.with_extension(NEW) {
            self.discard()?;
            fs::remove_file(unfinished)?;
        }
        compile()?;
        if let Some(new) = self.with_extension(NEW).pop() {
            self.discard()?;
            // Only a linker would remove these, and each incremental build gives them new names.
            self.with_extension("o").into_iter().try_for_each(fs::remove_file)?;
            fs::rename(&new, new.with_extension(KEPT))?;
            fs::write(new.with_extension(""), "")?;
        }
        let lack = || format!("rustc wrote no LLVM IR; delete {}", self.folder.display());
        Ok(fs::read_to_string(self.with_extension(KEPT).pop().with_context(lack)?)?)
    }
}
