//! Installs parts of Rust with rustup or, if that cannot and micromamba is at hand, from conda-forge.

use std::path::PathBuf;
use std::process::Command;

use harness_common::{Error, Result, data_folder, remove_folder, replace_file};

use crate::process::output_of;
use crate::tools::{Installer, find};

const RUST_SOURCE: &str = "rust-src";
const RUST_SOURCE_VARIABLE: &str = "WIN16_RUST_SRC";

impl Installer {
    /// Installs the source of Rust's standard library, for a caller that has found it missing. If rustup cannot, and
    /// micromamba is at hand, it is fetched from conda-forge into the data folder.
    pub fn install_rust_source(self, version: &str) -> Result<()> {
        let advice = format!(
            "install Rust {version}'s source some other way, and set {RUST_SOURCE_VARIABLE} to its `library` folder"
        );
        self.install_component(RUST_SOURCE, version, ["component", RUST_SOURCE], &advice)
    }

    /// Makes sure of the standard library for `target`, in the same ways, and returns the sysroot that holds it.
    pub fn ensure_rust_library(self, version: &str, target: &str) -> Result<PathBuf> {
        let component = format!("rust-std-{target}");
        let own = PathBuf::from(output_of(Command::new("rustc").arg("--print=sysroot"))?.trim());
        if !own.join("lib/rustlib").join(target).is_dir() && fetched(&component, version).is_none() {
            self.install_component(&component, version, ["target", target], "install it some other way")?;
        }
        Ok(fetched(&component, version).unwrap_or(own))
    }

    /// `component` is conda-forge's name for what rustup knows as a `kind` and a `name`.
    fn install_component(self, component: &str, version: &str, [kind, name]: [&str; 2], advice: &str) -> Result<()> {
        match self.install(component, &[vec!["rustup", kind, "add", name]]) {
            Err(Error::Tool { .. } | Error::MissingTool(_)) => {}
            settled => return settled,
        }
        if find("micromamba").is_none() {
            let remedy = format!("rustup could not add it: {advice}");
            return Err(Error::NotInstalled { what: component.into(), remedy });
        }
        let prefix = prefix(component, version)?;
        remove_folder(&prefix)?;
        let (place, package) = (prefix.to_string_lossy(), format!("{component}={version}"));
        self.install(
            component,
            &[vec!["micromamba", "create", "-y", "-p", &place, "-c", "conda-forge", "--no-deps", &package]],
        )?;
        replace_file(&prefix.join("complete"), b"")
    }
}

fn prefix(component: &str, version: &str) -> Result<PathBuf> {
    Ok(data_folder()?.join(format!("{component}-{version}")))
}

fn fetched(component: &str, version: &str) -> Option<PathBuf> {
    prefix(component, version).ok().filter(|prefix| prefix.join("complete").exists())
}

/// The `library` folder that [`Installer::install_rust_source`] fetched without rustup, if it did.
pub fn fetched_rust_source(version: &str) -> Option<PathBuf> {
    Some(fetched(RUST_SOURCE, version)?.join("lib/rustlib/src/rust/library"))
}
