//! Compiles a binary as a library, so that rustc can optimise it together with another program.
//!
//! Cargo cannot be asked for that. So it builds the binary's dependencies and says what they are, and we run rustc.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, PackageId};
use serde::Deserialize;

use super::{Cargo, build_dir};
use crate::{OptLevel, target};

/// `entry!` tests this in every program.
pub const CHECK_CFG: &str = "--check-cfg=cfg(win16_joined)";

/// What `--unit-graph` prints.
#[derive(Deserialize)]
struct UnitGraph {
    units: Vec<Unit>,
    roots: Vec<usize>,
}

#[derive(Deserialize)]
struct Unit {
    pkg_id: PackageId,
    target: cargo_metadata::Target,
    mode: String,
    features: Vec<String>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    index: usize,
    extern_crate_name: String,
}

impl Cargo<'_> {
    /// Returns the path of the library. It reuses the instances of generics that the programs joined so far have.
    pub fn emit_joinable(&self, opt_level: OptLevel, debug: bool, quiet: bool) -> Result<PathBuf> {
        let (program, crate_name) = (self.program, self.program.crate_name());
        let failed = || format!("could not compile `{}`", program.name);
        let folder = self.outputs(debug, false).with_file_name("joined");
        fs::create_dir_all(&folder)?;
        self.last_outputs(debug, false).discard()?;
        let cargo = |options: &[&str]| {
            let options = [options, quiet.then_some("--quiet").as_slice()].concat();
            let mut command = self.rustc_command(opt_level, debug, false, &options)?;
            command.args(["-Zno-codegen", "-Zno-link", "--emit=dep-info=-"]);
            let output = command.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
            ensure!(output.status.success(), failed());
            Ok(output.stdout)
        };
        let graph: UnitGraph = serde_json::from_slice(&cargo(&["-Zunstable-options", "--unit-graph"])?)?;
        let messages = cargo(&["--message-format=json-render-diagnostics"])?;
        let root = &graph.units[*graph.roots.first().context("Cargo has nothing to build")?];

        let mut rustc = Command::new(self.toolchain.tool("rustc"));
        rustc.current_dir(&program.workspace_root).env("RUSTC_BOOTSTRAP", "1").env("CARGO_CRATE_NAME", &crate_name);
        rustc.envs(variables(&String::from_utf8_lossy(&messages)));
        rustc.arg(&program.main_source).args(["--crate-name", &crate_name, "--edition", root.target.edition.as_str()]);
        rustc.args(["--crate-type=rlib", "--cfg=win16_joined", "--cap-lints=allow", "-Cmetadata=joined"]);
        rustc.args(["-Ccodegen-units=1", &format!("-Copt-level={}", opt_level.as_toml().trim_matches('\''))]);
        rustc
            .arg(format!("-Cdebug-assertions={debug}"))
            .args(root.features.iter().map(|it| format!("--cfg=feature=\"{it}\"")));
        rustc.arg("--target").arg(self.sysroot.target_file()).arg("--out-dir").arg(&folder);
        let flags = [target::inlining_flag(opt_level).as_slice(), target::tuning_flags(opt_level)].concat();
        rustc.args(self.flags(&flags)?.0).args(self.joined_flags());
        let (for_guest, profile) = (self.outputs(debug, false), self.profile(debug, false).1);
        rustc.args([&for_guest, &build_dir(program).join(profile).join("deps")].map(|it| search_flag(it)));
        let mut artifacts = Vec::new();
        for message in Message::parse_stream(&messages[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::BuildScriptExecuted(script) if script.package_id == root.pkg_id => {
                    rustc.args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
                }
                _ => {}
            }
        }
        for Dependency { index, extern_crate_name: name } in &root.dependencies {
            let unit = Some(&graph.units[*index]).filter(|unit| unit.mode == "build");
            if let Some(unit) = unit {
                let file = file_of(unit, &artifacts, &for_guest).with_context(|| format!("Cargo built no `{name}`"))?;
                rustc.arg(format!("--extern={name}={}", file.display()));
            }
        }
        ensure!(rustc.status().context("cannot run rustc")?.success(), failed());
        Ok(folder.join(format!("lib{crate_name}.rlib")))
    }

    pub(super) fn joined_flags(&self) -> impl Iterator<Item = String> {
        let external =
            |(number, path): (usize, &PathBuf)| format!("--extern=force,noprelude:joined{number}={}", path.display());
        let folder = self.joined.first().and_then(|path| path.parent());
        let general = folder.into_iter().flat_map(|folder| [search_flag(folder), "-Zshare-generics".into()]);
        self.joined.iter().enumerate().map(external).chain(general)
    }
}

fn search_flag(folder: &Path) -> String {
    format!("-Ldependency={}", folder.display())
}

/// A package may have been built for the host too, for a build script.
fn file_of<'a>(unit: &Unit, artifacts: &'a [Artifact], for_guest: &Path) -> Option<&'a Path> {
    let own = artifacts.iter().filter(|it| it.package_id == unit.pkg_id && it.target.kind == unit.target.kind);
    let mut files = own.flat_map(|artifact| &artifact.filenames).map(|file| file.as_std_path());
    let is_guests = |file: &Path| for_guest.parent().is_some_and(|profile| file.starts_with(profile));
    files.find(|file| unit.target.is_proc_macro() || is_guests(file) && file.extension().is_some_and(|it| it == "rlib"))
}

/// The variables of the environment that a crate has read, from rustc's list of what it depends on.
fn variables(dep_info: &str) -> impl Iterator<Item = (&str, String)> {
    let unescape = |value: &str| {
        Vec::from_iter(value.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\r", "\r"))).join("\\")
    };
    let pairs = dep_info.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
    pairs.map(move |(name, value)| (name, unescape(value)))
}
