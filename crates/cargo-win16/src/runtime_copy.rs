//! A package's own copy of the runtime crates, in its folder `runtime`.
//!
//! The file `checksums.txt` there says what each file held when it was written, and so which ones the user has edited.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_common::replace_file;

use crate::{Program, sources};

const FOLDER: &str = "runtime";
const RECORD: &str = "checksums.txt";
/// The same for every file that a release without [`RECORD`] wrote.
const RELEASED: &str = include_str!("../templates/released-checksums.txt");
/// Each depends on those before it.
const CRATES: [&str; 3] = ["dos", "win16-sys", "win16"];
const MAX_SIZE: usize = 16 << 20;

/// When the tool's runtime last changed, in seconds since 1970. It is 0 if that is not known.
fn own_time() -> u64 {
    env!("RUNTIME_TIME").parse().expect("the build script writes a number")
}

/// The text of each file, by its path in the folder. The record is among them.
pub fn files(is_for_windows: bool) -> BTreeMap<String, String> {
    let crates = if is_for_windows { &CRATES } else { &CRATES[..1] };
    let fill = |template: &str| template.replace("{version}", env!("CARGO_PKG_VERSION"));
    let readme = fill(concat!(include_str!("../templates/runtime.md"), include_str!("../../../LICENSE-MIT")));
    let mut files = BTreeMap::from([("README.md".into(), readme.replace("{runtime}", crates[crates.len() - 1]))]);
    for (place, name) in crates.iter().enumerate() {
        let mut manifest = fill(include_str!("../templates/runtime.toml")).replace("{name}", name);
        manifest.extend(crates[..place].iter().map(|other| format!("{other} = {{ path = \"../{other}\" }}\n")));
        files.insert(format!("{name}/Cargo.toml"), manifest);
        files
            .extend(sources::of(name).map(|(path, text)| (format!("{name}/{}", path.replace('\\', "/")), text.into())));
    }
    let rows =
        String::from_iter(files.iter().map(|(path, text)| format!("{:08x} {path}\n", checksum(text.as_bytes()))));
    let heading = "# `cargo win16 update` knows from this file which of the others you have edited.";
    files.insert(RECORD.into(), format!("{heading}\ntime {}\n{rows}", own_time()));
    files
}

/// It is the same however an editor or Git has saved the file.
fn checksum(bytes: &[u8]) -> u32 {
    let text = source_text::Source::from_bytes(Path::new(""), bytes);
    crc32fast::hash(Vec::from_iter(text.text().trim_end().lines().map(str::trim_end)).join("\n").as_bytes())
}

/// What was written into a folder.
struct Record {
    time: u64,
    checksums: BTreeSet<(String, u32)>,
}

impl Record {
    /// A line that cannot be read only makes its file count as edited.
    fn parse(text: &str) -> Record {
        let pairs = || text.lines().filter_map(|line| line.trim().split_once(' '));
        let time = pairs().find_map(|(key, time)| time.parse().ok().filter(|_| key == "time")).unwrap_or(0);
        // A path that leads out of the folder is none of ours.
        let is_ours =
            |path: &str| path.split('/').all(|part| !matches!(part, "" | "..") && !part.contains(['\\', ':']));
        let row = |(sum, path): (&str, &str)| {
            Some((path.to_owned(), u32::from_str_radix(sum, 16).ok().filter(|_| is_ours(path))?))
        };
        Record { time, checksums: pairs().filter_map(row).collect() }
    }

    fn has(&self, path: &str, checksum: u32) -> bool {
        self.checksums.contains(&(path.into(), checksum))
    }
}

struct Runtime {
    folder: PathBuf,
    /// `None` if it is from a release that wrote none.
    record: Option<Record>,
    /// What the tool would write there.
    wanted: BTreeMap<String, String>,
}

impl Runtime {
    /// The nearest at or above a package's folder.
    fn find(package: &Path) -> Result<Option<Runtime>> {
        // The toolchain's own `crates/runtime` has no README.
        let is_copy = |folder: &PathBuf| {
            ["dos/src/lib.rs", "README.md"].iter().all(|it| folder.join(it).is_file()) || folder.join(RECORD).is_file()
        };
        let Some(folder) = package.ancestors().map(|it| it.join(FOLDER)).find(is_copy) else { return Ok(None) };
        let record = read(&folder.join(RECORD))?
            .map(|bytes| Record::parse(source_text::Source::from_bytes(&folder, &bytes).text()));
        Ok(Some(Runtime { wanted: files(folder.join("win16").is_dir()), folder, record }))
    }

    fn is_current(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.checksums == Record::parse(&self.wanted[RECORD]).checksums)
    }

    fn is_newer(&self) -> bool {
        !self.is_current() && own_time() > 0 && self.record.as_ref().is_some_and(|record| record.time > own_time())
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match source_text::read_limited(path, MAX_SIZE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Says so if the programs' runtime is not the tool's.
pub fn remark_on(programs: &[Program]) {
    let copies = programs.iter().filter_map(|program| Runtime::find(program.folder()).ok().flatten());
    for (folder, copy) in BTreeMap::from_iter(copies.filter(|it| !it.is_current()).map(|it| (it.folder.clone(), it))) {
        let remark = match copy.is_newer() {
            true => "newer than this `cargo win16`; install a newer one",
            false => "older than this `cargo win16`; `cargo win16 update` renews it",
        };
        eprintln!("note: {} is {remark}", folder.display());
    }
}

/// Changes nothing if an edit would be lost, unless it is `forced`. Then it keeps each such file under another name.
pub fn update(manifest: &Path, is_forced: bool) -> Result<()> {
    let package = manifest.parent().context("the manifest is not a file")?;
    let copy = Runtime::find(package)?.with_context(|| format!("{} has no copy of the runtime", package.display()))?;
    let place = copy.folder.display();
    ensure!(
        is_forced || !copy.is_newer(),
        "{place} is newer than this `cargo win16`; --force goes back to the older runtime"
    );
    let released = Record::parse(RELEASED);
    let record = copy.record.as_ref().unwrap_or(&released);

    let (mut changes, mut edited) = (Vec::new(), Vec::new());
    for path in BTreeSet::from_iter(copy.wanted.keys().chain(record.checksums.iter().map(|(path, _)| path))) {
        let present = read(&copy.folder.join(path))?.map(|bytes| checksum(&bytes));
        let wanted = copy.wanted.get(path).filter(|_| path != RECORD);
        let new = wanted.map(|text| checksum(text.as_bytes()));
        let is_edited = present.is_some_and(|present| !record.has(path, present));
        // An edit can stay in a file that the runtime has not changed since.
        let is_unchanged = copy.record.is_some() && new.is_some_and(|new| record.has(path, new));
        if path != RECORD && present != new && !(is_edited && is_unchanged) {
            edited.extend(is_edited.then_some(path));
            changes.push((path, wanted));
        }
    }
    ensure!(
        is_forced || edited.is_empty(),
        "you have edited these files in {place}, which the update would replace:\n{}\
         Nothing has changed. With --force, each is replaced, and yours is kept beside it as NAME.orig.",
        String::from_iter(edited.iter().map(|path| format!("    {path}\n")))
    );
    for path in edited {
        let numbered = (2..).map(|number| format!("{path}.orig{number}"));
        let mut names = [format!("{path}.orig")].into_iter().chain(numbered).map(|name| copy.folder.join(name));
        let kept = names.find(|name| !name.exists()).expect("the numbers do not end");
        fs::rename(copy.folder.join(path), &kept).with_context(|| format!("cannot write {}", kept.display()))?;
        eprintln!("        Kept your edits in {}", kept.display());
    }
    for (path, text) in &changes {
        let path = copy.folder.join(path);
        match text {
            Some(text) => replace_file(&path, text.as_bytes())?,
            None if path.exists() => {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?
            }
            None => {}
        }
    }
    // It comes last, so that an update which was cut short can be repeated.
    if !copy.is_current() {
        replace_file(&copy.folder.join(RECORD), copy.wanted[RECORD].as_bytes())?;
    }
    match changes.len() {
        0 => eprintln!("     Checked {place}, which is up to date"),
        count => eprintln!("     Updated {count} of the files in {place}"),
    }
    Ok(())
}
