//! Finds files by name in whatever the user has: folders, zips, raw images and PCjs dumps, one inside another.

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use disk_image::{Floppy, Volume};
use source_text::Source;

use super::pcjs;

const MAX_FILE_MB: u64 = 64;
const MAX_TOTAL_MB: u64 = 512;
const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: usize = 8;
/// Inside a folder or zip, files with other extensions are passed over unless they have the size of a floppy.
const CONTAINERS: [&str; 7] = ["IMG", "IMA", "DSK", "VFD", "FLP", "JSON", "ZIP"];

/// One copy of a wanted file.
pub(super) struct Found {
    pub name: &'static str,
    pub contents: Vec<u8>,
    /// The image or folder that holds it.
    pub source: String,
}

#[derive(Default)]
pub(super) struct Search {
    wanted: Vec<&'static str>,
    entries: usize,
    bytes: u64,
    pub found: Vec<Found>,
    /// What could not be read, and why. It matters only if a disk turns out to be missing.
    pub unreadable: Vec<String>,
}

type Outcome = Result<(), String>;

impl Search {
    pub fn new(mut wanted: Vec<&'static str>) -> Self {
        wanted.sort_unstable();
        wanted.dedup();
        Self { wanted, ..Self::default() }
    }

    /// Searches a path that the user gave.
    pub fn add(&mut self, path: &Path) -> Outcome {
        self.visit_path(path, 0).and(self.within_limits()).map_err(|reason| format!("{}: {reason}", path.display()))
    }

    fn within_limits(&self) -> Outcome {
        if self.entries > MAX_ENTRIES || self.bytes > MAX_TOTAL_MB << 20 {
            return Err(format!(
                "more than {MAX_ENTRIES} files or {MAX_TOTAL_MB} MB to search; name the disks themselves"
            ));
        }
        Ok(())
    }

    /// Carries on past one bad entry of a folder or zip, but not past the limits.
    fn note(&mut self, location: &str, outcome: Outcome) -> Outcome {
        self.entries += 1;
        self.within_limits()?;
        self.unreadable.extend(outcome.err().map(|reason| format!("{location}: {reason}")));
        Ok(())
    }

    fn visit_path(&mut self, path: &Path, depth: usize) -> Outcome {
        let metadata = fs::metadata(path).map_err(|cause| cause.to_string())?;
        if metadata.is_file() {
            let file = File::open(path).map_err(|cause| cause.to_string())?;
            return self.visit_file(&path.to_string_lossy(), metadata.len(), file, depth);
        }
        let entries = fs::read_dir(path).map_err(|cause| cause.to_string())?;
        let mut paths: Vec<_> = entries.flatten().take(MAX_ENTRIES + 1).map(|entry| entry.path()).collect();
        paths.sort();
        let depth = deeper(depth)?;
        for path in paths {
            let outcome = self.visit_path(&path, depth);
            self.note(&path.to_string_lossy(), outcome)?;
        }
        Ok(())
    }

    fn visit_file(&mut self, location: &str, size: u64, file: impl Read, depth: usize) -> Outcome {
        let (folder, name) = location.rsplit_once(['/', '\\']).unwrap_or((".", location));
        let wanted = self.wanted.iter().copied().find(|wanted| wanted.eq_ignore_ascii_case(name));
        let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_uppercase();
        let container = CONTAINERS.contains(&extension.as_str()) || Floppy::of_size(size as usize).is_some();
        if wanted.is_none() && !container && depth > 0 {
            return Ok(());
        }
        if size > MAX_FILE_MB << 20 {
            return Err(format!("larger than {MAX_FILE_MB} MB, so not a set of floppies"));
        }
        self.bytes += size;
        let mut contents = Vec::new();
        file.take(size).read_to_end(&mut contents).map_err(|cause| cause.to_string())?;
        match wanted {
            Some(name) => self.found.push(Found { name, contents, source: folder.to_owned() }),
            None => self.visit_container(location, &contents, depth)?,
        }
        Ok(())
    }

    fn visit_container(&mut self, location: &str, contents: &[u8], depth: usize) -> Outcome {
        let decode = |bytes| Source::from_bytes(Path::new(location), bytes);
        if contents.starts_with(b"PK") {
            self.visit_zip(location, contents, deeper(depth)?)
        } else if decode(&contents[..contents.len().min(256)]).text().trim_start().starts_with(['[', '{']) {
            self.visit_image(location, &pcjs::to_image(decode(contents).text())?)
        } else {
            self.visit_image(location, contents)
        }
    }

    fn visit_zip(&mut self, location: &str, contents: &[u8], depth: usize) -> Outcome {
        let mut archive = zip::ZipArchive::new(Cursor::new(contents)).map_err(|cause| cause.to_string())?;
        for index in 0..archive.len() {
            let mut inner = location.to_owned();
            let outcome = archive.by_index(index).map_err(|cause| cause.to_string()).and_then(|entry| {
                inner = format!("{location}/{}", String::from_utf8_lossy(entry.name_raw()));
                self.visit_file(&inner, entry.size(), entry, depth)
            });
            self.note(&inner, outcome)?;
        }
        Ok(())
    }

    fn visit_image(&mut self, location: &str, image: &[u8]) -> Outcome {
        let volume = Volume::open(image).ok_or("not a raw floppy image, a PCjs dump or a zip")?;
        // The SDK keeps its debug kernel, its headers and its libraries in folders.
        for entry in ["", "DEBUG", "INC", "LIB"].into_iter().flat_map(|folder| volume.folder(folder)) {
            if let Some(&name) = self.wanted.iter().find(|&&name| name == entry.name) {
                let contents = volume.contents(&entry);
                self.bytes += contents.len() as u64;
                self.within_limits()?;
                self.found.push(Found { name, contents, source: location.to_owned() });
            }
        }
        Ok(())
    }
}

fn deeper(depth: usize) -> Result<usize, String> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(format!("nested more than {MAX_DEPTH} folders or zips deep")) }
}
