//! Writes a new package. It gets its own copy of the runtime crates, so it builds wherever it is moved or cloned.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::program::is_windows_module;
use crate::{RUST_VERSION, runtime_copy};

/// Programs and folders of Windows itself, and names that Cargo or the runtime has a use for.
const TAKEN: &str =
    "winoldap spooler win windows win104 win203 windebug dos win16 core alloc std test build deps examples";
const FALLBACK_NAME: &str = "hello";

/// What `cargo win16 new` makes.
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct NewPackage {
    /// The folder to make. It may exist if it is empty
    pub dir: PathBuf,
    /// A plain DOS program, in place of one for Windows
    #[arg(long)]
    pub dos: bool,
    /// In the large memory model, with pointers of 32 bits
    #[arg(long)]
    pub large: bool,
    /// The program's name, of up to 8 characters [default: from the folder's]
    #[arg(long)]
    pub name: Option<String>,
}

impl NewPackage {
    /// Writes the package, and returns the program's name.
    pub fn create(&self) -> Result<String> {
        let name = match &self.name {
            Some(name) => check_name(&name.to_ascii_lowercase())?,
            None => name_after(&std::path::absolute(&self.dir)?),
        };
        if self.dir.exists() {
            let entries = fs::read_dir(&self.dir).with_context(|| format!("cannot use {}", self.dir.display()))?;
            let is_empty = entries.flatten().all(|entry| entry.file_name() == ".git");
            ensure!(is_empty, "{} already has files in it; name a new folder", self.dir.display());
        }
        for (path, contents) in self.files(&name) {
            harness_common::replace_file(&self.dir.join(path), &contents)?;
        }
        if !self.dos {
            let script = rc::compile_file(&self.dir.join(format!("{name}.rc")), &rc::Options::default())?;
            harness_common::replace_file(&self.dir.join(ids_path(&name)), script.ids_as_rust().as_bytes())?;
        }
        Ok(name)
    }

    fn files(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let settings = [(self.dos, "dos = true\n"), (self.large, "model = \"large\"\n")];
        let settings = String::from_iter(settings.into_iter().filter_map(|(is_set, line)| is_set.then_some(line)));
        let fill = |template: &str, name: &str| {
            template
                .replace("{name}", name)
                .replace("{Name}", &(name[..1].to_ascii_uppercase() + &name[1..]))
                .replace("{runtime}", if self.dos { "dos" } else { "win16" })
                .replace("{editor_target}", if self.large { "xtensa-esp32-none-elf" } else { "msp430-none-elf" })
                .replace("{ids}", &ids_path(name))
                .replace("{settings}", &settings)
        };
        let mut files = Vec::new();
        let mut add = |path: &str, template: &str| files.push((fill(path, name), fill(template, name).into_bytes()));
        add("Cargo.toml", include_str!("../templates/package.toml"));
        add("rust-toolchain.toml", &format!("[toolchain]\nchannel = \"{RUST_VERSION}\"\n"));
        add(".vscode/settings.json", include_str!("../templates/settings.json"));
        add(".gitignore", "/target/\n");
        if self.dos {
            add("src/main.rs", include_str!("../templates/dos.rs"));
        } else {
            add("src/main.rs", include_str!("../templates/windows.rs"));
            add(".cargo/config.toml", include_str!("../templates/config.toml"));
            add("{name}.def", include_str!("../templates/windows.def"));
            add("{name}.rc", include_str!("../templates/windows.rc"));
            add("tests/scenarios/about.scenario", include_str!("../templates/about.scenario"));
            files.push(("icon.png".into(), include_bytes!("../templates/icon.png").into()));
        }

        files.extend(
            runtime_copy::files(!self.dos).into_iter().map(|(path, text)| (format!("runtime/{path}"), text.into())),
        );
        files
    }
}

/// The package's own copy of a program's resource ids. An editor reads nothing from Cargo's target folder.
pub(crate) fn ids_path(name: &str) -> String {
    format!(".cargo/{name}_ids.rs")
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

fn check_name(name: &str) -> Result<String> {
    ensure!(
        name.len() <= 8 && name.starts_with(|it: char| it.is_ascii_alphabetic()) && name.chars().all(is_name_character),
        "`{name}` cannot name a DOS program: use a letter, then up to 7 letters, digits, `_` and `-`"
    );
    let is_taken = is_windows_module(name) || TAKEN.split(' ').any(|taken| taken == name);
    ensure!(!is_taken, "`{name}` is taken by Windows or Rust: choose another name");
    disk_image::dos_name(name)?;
    Ok(name.to_owned())
}

/// As much of a folder's name as DOS and Cargo allow.
fn name_after(folder: &Path) -> String {
    let whole = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let usable = whole.chars().skip_while(|it| !it.is_ascii_alphabetic()).filter(|&it| is_name_character(it));
    check_name(usable.take(8).collect::<String>().trim_end_matches(['-', '_'])).unwrap_or(FALLBACK_NAME.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_dos_windows_and_cargo_accept() {
        let folders = ["a/Paint2", "my first program", "solitai-re", "3d", "二吃一", "dos", "User", "nul", "/"];
        let names = ["paint2", "myfirstp", "solitai", "d", "hello", "hello", "hello", "hello", "hello"];
        assert_eq!(folders.map(|folder| name_after(Path::new(folder))), names);
    }
}
