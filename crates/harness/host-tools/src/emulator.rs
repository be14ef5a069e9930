//! Which DOSBox to run: the original, DOSBox Staging or DOSBox-X.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::OnceLock;

use harness_common::{At, Error, Result};

use crate::tools;

/// Holds the name or the path of the program.
const CHOICE: &str = "WIN16_DOSBOX";
/// Without a choice, the first of these that is installed.
const PROGRAMS: [&str; 3] = ["dosbox", "dosbox-staging", "dosbox-x"];

/// The kinds of DOSBox, which differ in their settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// DOSBox 0.74.
    Original,
    /// DOSBox Staging.
    Staging,
    /// DOSBox-X.
    X,
}

impl Variant {
    /// Goes by what `--version` prints, since some systems install any of them as `dosbox`.
    fn from_version(printed: &str) -> Option<Self> {
        let names = [("dosbox-x", Self::X), ("staging", Self::Staging), ("dosbox", Self::Original)];
        names.into_iter().find(|(name, _)| printed.to_lowercase().contains(name)).map(|(_, variant)| variant)
    }
}

/// An installed DOSBox.
pub struct Emulator {
    /// Its whole path.
    pub program: PathBuf,
    /// Its kind.
    pub variant: Variant,
}

impl Emulator {
    /// The one that the user has chosen, or else the one that is installed.
    pub fn get() -> Result<&'static Self> {
        static FOUND: OnceLock<Emulator> = OnceLock::new();
        if let Some(found) = FOUND.get() {
            return Ok(found);
        }
        let program = locate()?;
        let Output { stdout, stderr, .. } = Command::new(&program).arg("--version").output().at(&program)?;
        let variant = Variant::from_version(&String::from_utf8_lossy(&[stdout, stderr].concat()));
        let variant = variant.ok_or_else(|| Error::tool(CHOICE, format!("{} is not a DOSBox", program.display())))?;
        Ok(FOUND.get_or_init(|| Self { program, variant }))
    }
}

/// Whether the DOSBox in use is of this kind.
pub fn is(variant: Variant) -> bool {
    Emulator::get().is_ok_and(|emulator| emulator.variant == variant)
}

/// What the user has chosen, if anything.
pub(crate) fn choice() -> Option<String> {
    env::var(CHOICE).ok().filter(|name| !name.is_empty())
}

/// The program's whole path, since it is started in another folder.
pub(crate) fn locate() -> Result<PathBuf> {
    let Some(name) = choice() else {
        return PROGRAMS.into_iter().find_map(tools::find).ok_or_else(|| Error::MissingTool(PROGRAMS[0].into()));
    };
    let found = if name.contains(std::path::is_separator) { Some(PathBuf::from(&name)) } else { tools::find(&name) };
    let found = found.filter(|path| path.is_file());
    let found = found.ok_or_else(|| Error::MissingTool(format!("{name}, which {CHOICE} names,")))?;
    std::path::absolute(&found).at(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_known_by_its_version() {
        for (printed, variant) in [
            ("\nDOSBox version 0.74-3, copyright 2002-2019 DOSBox Team.", Some(Variant::Original)),
            ("\nDOSBox-X version 2025.02.01 SDL2, copyright 2011-2025 The DOSBox-X Team.", Some(Variant::X)),
            ("dosbox-staging, version 0.82.2", Some(Variant::Staging)),
            ("cat (GNU coreutils) 9.1", None),
        ] {
            assert_eq!(Variant::from_version(printed), variant);
        }
    }
}
