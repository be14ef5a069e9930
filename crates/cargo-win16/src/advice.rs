//! Finds the setting that would mend a build which rustc has refused.
//!
//! Crates fail in too many ways to tell from the messages whether a 16-bit `usize` is the cause. So the build is tried
//! in the large model, and the advice is given only if the crate compiles there.

use std::process::{Command, Stdio};

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Message, PackageId};

use crate::Model;
use crate::cargo::Cargo;
use crate::sysroot::Sysroot;

/// Makes the command that failed, with more options for Cargo.
pub type Recipe<'a> = &'a dyn Fn(&Cargo, &[&str]) -> Result<Command>;

/// One line, to end the error with.
pub fn after_failure(cargo: &Cargo, command: Recipe) -> Option<String> {
    let failures = attempt(cargo, command)?.errors;
    if let Some(failure) = failures.iter().find(|it| it.message.message == "can't find crate for `std`") {
        let name = &failure.target.name;
        return Some(format!("`{name}` needs `std`: set `std = true` in [package.metadata.win16]."));
    }
    let suspects = Vec::from_iter(failures.iter().filter(|failure| may_need_large_model(cargo, failure)));
    if cargo.sysroot.model != Model::Small || suspects.is_empty() {
        return None;
    }
    eprintln!("    Checking whether the large model would help");
    let sysroot = match cargo.sysroot.has_std {
        true => Sysroot::prepare_with_std(cargo.toolchain, Model::Large),
        false => Sysroot::prepare(cargo.toolchain, Model::Large, false),
    };
    let Attempt { errors, compiled } = attempt(&Cargo { sysroot: &sysroot.ok()?, ..*cargo }, command)?;
    let is_mended = |package| compiled.contains(package) && errors.iter().all(|it| it.package_id != *package);
    let mended = suspects.iter().find(|suspect| is_mended(&suspect.package_id))?;
    Some(format!(
        "`{}` needs a 32-bit `usize` or larger types: set `model = \"large\"` in [package.metadata.win16].",
        mended.target.name
    ))
}

/// A slip in the program's own code is not worth a second build. But a dependency's generic code fails there too.
fn may_need_large_model(cargo: &Cargo, failure: &CompilerMessage) -> bool {
    const FAILED_CONSTANT: &str = "E0080";
    let program = cargo.program;
    let is_own = failure.target.src_path.parent().is_some_and(|folder| program.main_source.starts_with(folder));
    !is_own
        || failure.message.message.contains("too big for the target architecture")
        || failure.message.code.as_ref().is_some_and(|code| code.code == FAILED_CONSTANT)
}

#[derive(Default)]
struct Attempt {
    errors: Vec<CompilerMessage>,
    compiled: Vec<PackageId>,
}

/// Runs the command unseen. What has compiled before is not compiled again.
fn attempt(cargo: &Cargo, command: Recipe) -> Option<Attempt> {
    let mut command = command(cargo, &["--message-format=json", "--keep-going"]).ok()?;
    let (output, mut attempt) = (command.stderr(Stdio::null()).output().ok()?, Attempt::default());
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        match message {
            Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => attempt.errors.push(it),
            Message::CompilerArtifact(it) if !it.target.is_custom_build() => attempt.compiled.push(it.package_id),
            _ => {}
        }
    }
    Some(attempt)
}
