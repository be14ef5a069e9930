//! The release archive of `cargo win16`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::project::{cargo, root};

/// The pages that a user of the toolchain needs.
const PAGES: [&str; 13] = [
    "applications",
    "calls",
    "code-generator",
    "commands",
    "def",
    "glyphs",
    "hosts",
    "installing-windows",
    "rc",
    "segments",
    "testing",
    "tutorial",
    "windows-1x",
];

/// Writes `cargo-win16-VERSION-ARCH-OS.tar.gz` into `folder`. The one binary holds the runtime crates too.
pub fn write(folder: &Path) -> Result<()> {
    let name = format!("cargo-win16-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let mut add = |path: &str, mode: u32, contents: &[u8]| {
        let mut header = tar::Header::new_ustar();
        header.set_size(contents.len() as u64);
        header.set_mode(mode);
        // Some versions of tar warn of a time of zero.
        header.set_mtime(523_238_400);
        archive.append_data(&mut header, format!("{name}/{path}"), contents)
    };
    add(&format!("cargo-win16{EXE_SUFFIX}"), 0o755, &build()?)?;
    let pages = PAGES.map(|page| format!("docs/{page}.md"));
    for path in pages.iter().map(String::as_str).chain(["LICENSE-APACHE", "LICENSE-MIT"]) {
        add(path, 0o644, &fs::read(root().join(path)).with_context(|| format!("cannot read {path}"))?)?;
    }
    crate::project::write(&folder.join(format!("{name}.tar.gz")), &archive.into_inner()?.finish()?)
}

fn build() -> Result<Vec<u8>> {
    let mut cargo = cargo("rustc --release --locked --package cargo-win16 --bin cargo-win16");
    cargo.args(["--message-format=json-render-diagnostics", "--", "-Cstrip=symbols"]);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "could not build cargo-win16");
    let binary = Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    Ok(fs::read(binary.context("Cargo built no binary")?)?)
}
