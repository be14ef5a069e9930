//! Has rustc compile a suite, from a copy that lacks what cannot be compiled.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_win16::Toolchain;
use walkdir::WalkDir;

use super::{Build, exclusions};

const GUEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/guest");
const DOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/dos/src");
/// LTO runs only on the way to a link. Without the names of its values, the IR is smaller.
const AS_ONE_MODULE: &str = "-Clto=fat --emit=llvm-ir,link -Zno-link -Zfewer-names";

/// The whole suite as LLVM IR.
pub fn compile(toolchain: &Toolchain, build: Build, folder: &Path) -> Result<String> {
    let Build { suite, model, level } = build;
    let name = suite.name();
    let mut files = read_all(&toolchain.library_sources().join(name), "suite")?;
    exclusions::edit(build, &mut files)?;
    files.extend(read_all(Path::new(GUEST), "guest")?);
    files.extend(read_all(Path::new(DOS), "dos")?);

    let folder = folder.join(format!("{name}-{model:?}-{level:?}"));
    let rustc = |arguments: &str| -> Result<Command> {
        let mut rustc = toolchain.rustc_for(model, level)?;
        rustc.current_dir(&folder).args(["--edition=2024", "--cap-lints=allow", "-L."]).args(arguments.split(' '));
        Ok(rustc)
    };
    let mut commands = [
        rustc("--crate-type=rlib --crate-name=dos dos/lib.rs")?,
        rustc("--crate-type=rlib guest/std.rs")?,
        rustc("--crate-type=rlib guest/test.rs --extern=dos")?,
        // Under Miri the tests choose smaller inputs, which suit an 8086 too.
        rustc(&format!(
            "--test -Zpanic-abort-tests --cfg=miri --crate-name={name} suite/tests/lib.rs {AS_ONE_MODULE}"
        ))?,
    ];

    let mut recipe = DefaultHasher::new();
    (&files, format!("{commands:?}")).hash(&mut recipe);
    let result = folder.join(format!("{:016x}.ll", recipe.finish()));
    if !result.is_file() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        files.iter().try_for_each(|(path, text)| harness_common::replace_file(&folder.join(path), text.as_bytes()))?;
        for command in &mut commands {
            let output = command.output().context("cannot run rustc")?;
            ensure!(output.status.success(), "in {}:\n{}", folder.display(), String::from_utf8_lossy(&output.stderr));
        }
        fs::rename(folder.join(format!("{name}.ll")), &result)?;
    }
    Ok(fs::read_to_string(result)?)
}

/// The Rust files below a folder, with their paths as if that were called `name`.
fn read_all(folder: &Path, name: &str) -> Result<Vec<(PathBuf, String)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            files.push((Path::new(name).join(path.strip_prefix(folder)?), fs::read_to_string(&path)?));
        }
    }
    Ok(files)
}
