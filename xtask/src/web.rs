//! The games' web site: building it, serving it, and testing it in Chromium.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, panic, thread};

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use flate2::Compression;
use flate2::write::GzEncoder;
use host_tools::{Installer, Tool};
use site::{Files, Server};
use tally::Tally;

use crate::dist::Disk;
use crate::project::{Games, cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// For all but the floppy's image, with each file compressed as a server would.
const MOST_BYTES: usize = 400_000;

const NPM: Tool = Tool::Other { program: "npm", packages: &["nodejs", "npm"] };
const CHROMIUM: Tool = Tool::Other { program: "chromium", packages: &["chromium"] };

#[derive(clap::Args)]
pub struct Web {
    /// Then serve it on 127.0.0.1, until you press Ctrl+C
    #[arg(long)]
    serve: bool,
    /// The port to serve it on, or 0 for any that is free
    #[arg(long, default_value_t = 8103, requires = "serve")]
    port: u16,
    /// Run only the site's checks instead, and write nothing
    #[arg(long, conflicts_with = "serve")]
    pub test: bool,
}

impl Web {
    pub fn run(&self, games: &Games) -> Result<()> {
        let mut files = build(games)?;
        let size = compressed_size(&files)?;
        let floppy = Disk::Small.format().image(&Disk::Small.contents(games)?.files)?;
        files.insert(Disk::Small.image_name().into(), floppy);

        let folder = root().join("dist/web");
        harness_common::remove_folder(&folder)?;
        files.iter().try_for_each(|(name, bytes)| harness_common::replace_file(&folder.join(name), bytes))?;
        println!("Wrote {} ({size} bytes compressed, and the floppy's image)", folder.display());
        if self.serve {
            let server = Server::open(self.port).context("choose another port with --port")?;
            println!("Play at {}", server.address());
            server.serve(&files);
        }
        Ok(())
    }
}

/// Rust's library is built from its source, as for the 8086, so there is no target to install.
fn build_module(games: &Games) -> Result<PathBuf> {
    let mut build =
        cargo("rustc --package web --lib --crate-type cdylib --profile web -Zbuild-std=core,alloc --target");
    // Cargo has no other way to be told of sources that lie outside the toolchain.
    let sources = games.project.toolchain.library_sources();
    host_tools::run(build.arg(TARGET).env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", sources))?;
    let metadata = MetadataCommand::new().current_dir(root()).no_deps().exec()?;
    Ok(metadata.target_directory.join(TARGET).join("web/web.wasm").into())
}

/// The site, without the floppy's image.
fn build(games: &Games) -> Result<Files> {
    let mut files = site::page(&build_module(games)?)?;
    files.extend(twoeat_solver::shipped_tables()?.into_iter().map(|(name, bytes)| (name.into(), bytes)));
    Ok(files)
}

fn compressed_size(files: &Files) -> Result<usize> {
    let size = |bytes: &Vec<u8>| -> Result<usize> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(bytes)?;
        Ok(encoder.finish()?.len())
    };
    files.values().map(size).sum()
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<Command> {
    let mut npm = Command::new(NPM.path()?);
    npm.args(arguments).current_dir(folder);
    Ok(npm)
}

/// Installs the packages of the lock file, unless just those are there.
fn install_packages(folder: &Path) -> Result<()> {
    let (lock, installed) = (fs::read(folder.join("package-lock.json"))?, folder.join("node_modules/installed.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        host_tools::run(&mut npm(folder, &["ci", "--ignore-scripts"])?)?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn test_in_chromium(folder: &Path, files: &Files) -> Result<()> {
    let (server, mut tests) = (Server::open(0)?, npm(folder, &["test"])?);
    tests
        .env("SITE", server.address())
        .env("CHROMIUM", CHROMIUM.path()?)
        .env("SCREENSHOTS", root().join("target/screenshots"));
    thread::scope(|scope| {
        scope.spawn(|| server.serve(files));
        let result = host_tools::run(&mut tests);
        server.stop();
        Ok(result?)
    })
}

pub fn test(games: &Games, installer: Installer, tally: &mut Tally) -> Result<()> {
    installer.ensure([NPM, CHROMIUM])?;
    let folder = &root().join("crates/games/web");
    let check_script = || -> Result<_> {
        install_packages(folder)?;
        let run = |script| Ok::<_, anyhow::Error>(host_tools::run(&mut npm(folder, &["run", "--silent", script])?));
        Ok((run("lint")?, run("types")?))
    };
    // Much of the build keeps only one core busy.
    let (checked, files) = thread::scope(|scope| {
        let checking = scope.spawn(check_script);
        let files = build(games);
        (checking.join().unwrap_or_else(|cause| panic::resume_unwind(cause)), files)
    });
    let (lint, types) = checked?;
    tally.record("ESLint for the page", lint);
    tally.record("the page's types", types);
    let files = files?;
    let is_small = compressed_size(&files).and_then(|size| {
        ensure!(size < MOST_BYTES, "it has {size} bytes");
        Ok(())
    });
    tally.record("the site is under 400 KB compressed", is_small);
    tally.record("the site in Chromium", test_in_chromium(folder, &files));
    Ok(())
}
