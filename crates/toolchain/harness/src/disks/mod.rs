//! The user's Windows 1.03 disks. Files are known by their checksums, so order, names and packaging do not matter.

mod pcjs;
mod search;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::search::{Found, Search};
use crate::error::{Error, Result};
use crate::files::Files;

const CHECKSUMS: &str = include_str!("checksums.tsv");
const RELEASES: [&str; 4] = ["1.03", "1.04", "2.03", "1.03a"];
const TITLES: [&str; 6] = ["Setup", "Build", "Utilities", "Fonts", "Desktop Applications", "Write Program"];
const MAX_NOTES: usize = 8;

/// A row of the checksum table.
struct Wanted {
    disk: usize,
    name: &'static str,
    /// For each of `RELEASES`, a list separated by commas.
    checksums: Vec<&'static str>,
}

impl Wanted {
    fn parse(table: &'static str) -> Vec<Self> {
        let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        rows.filter_map(|row| Some(Self { disk: row[0].parse().ok()?, name: row[1], checksums: row[2..].to_vec() }))
            .collect()
    }

    fn copies<'a>(&self, found: &'a [Found]) -> impl Iterator<Item = &'a Found> {
        found.iter().filter(|copy| copy.name == self.name)
    }

    /// The place of `copy` among the issues of a release, if it belongs to that release.
    fn issue(&self, release: usize, copy: &Found) -> Option<usize> {
        let checksum = format!("{:08x}", crc32fast::hash(&copy.contents));
        self.checksums.get(release)?.split(',').position(|known| known == checksum || known == "*")
    }

    fn is_editable(&self) -> bool {
        self.checksums[0] == "*"
    }
}

/// A complete set of the six Windows 1.03 disks, as far as an install uses them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disks {
    files: Files,
    /// The disk that each file is from.
    origins: Vec<(usize, &'static str)>,
}

impl Disks {
    /// Gathers the disks from raw images, PCjs dumps, folders and zips. Other disks among them are passed over.
    ///
    /// # Errors
    /// [`Error::Disks`] names each disk that is missing, damaged or of another version.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::read_listed(paths, &Wanted::parse(CHECKSUMS))
    }

    fn read_listed(paths: &[impl AsRef<Path>], table: &[Wanted]) -> Result<Self> {
        let mut search = Search::new(table.iter().map(|file| file.name).collect());
        for path in paths {
            search.add(path.as_ref()).map_err(|fault| Error::Disks(vec![fault]))?;
        }
        let mut files = Files::new();
        let mut faults = Vec::new();
        for disk in table.chunk_by(|a, b| a.disk == b.disk) {
            match choose(disk, &search.found) {
                Ok(copies) => copies.iter().try_for_each(|copy| files.insert(copy.name, copy.contents.clone()))?,
                Err(fault) => faults.push(format!("disk {} ({}) {fault}", disk[0].disk, TITLES[disk[0].disk - 1])),
            }
        }
        if faults.is_empty() {
            return Ok(Self { files, origins: table.iter().map(|file| (file.disk, file.name)).collect() });
        }
        faults.extend(search.unreadable.iter().take(MAX_NOTES).map(|note| format!("passed over {note}")));
        Err(Error::Disks(faults))
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// The number of the disk that holds a file.
    pub(crate) fn origin(&self, name: &str) -> Option<usize> {
        self.origins.iter().find(|(_, known)| *known == name).map(|&(disk, _)| disk)
    }
}

/// The 1.03 copy of each file of one disk, or what is wrong with that disk.
fn choose<'a>(disk: &[Wanted], found: &'a [Found]) -> Result<Vec<&'a Found>, String> {
    let mut chosen: Vec<&Found> = Vec::new();
    let mut unmatched = Vec::new();
    for file in disk.iter().filter(|file| !file.is_editable()) {
        match file.copies(found).filter_map(|copy| Some((file.issue(0, copy)?, copy))).min_by_key(|&(issue, _)| issue) {
            Some((_, copy)) => chosen.push(copy),
            None => unmatched.push(file),
        }
    }
    if !unmatched.is_empty() {
        return Err(diagnose(&unmatched, chosen.first().copied(), found));
    }
    // A file with no checksum is best taken from beside the ones that have been recognised.
    let source = &chosen[0].source;
    for file in disk.iter().filter(|file| file.is_editable()) {
        let copy = file.copies(found).min_by_key(|copy| copy.source != *source);
        chosen.push(copy.ok_or_else(|| format!("is incomplete: {source} has no {}", file.name))?);
    }
    Ok(chosen)
}

fn diagnose(unmatched: &[&Wanted], matched: Option<&Found>, found: &[Found]) -> String {
    let strangers = || unmatched.iter().flat_map(|&file| file.copies(found).map(move |copy| (file, copy)));
    for (release, version) in RELEASES.iter().enumerate().skip(1) {
        if let Some((_, copy)) = strangers().find(|(file, copy)| file.issue(release, copy).is_some()) {
            return format!("is wrong: {} is from Windows {version}, not 1.03", copy.source);
        }
    }
    match (strangers().next(), matched) {
        (Some((_, copy)), _) => {
            format!("is damaged or not from Windows 1.03: {} differs in {}", copy.name, copy.source)
        }
        (None, Some(copy)) => format!("is incomplete: {} has no {}", copy.source, unmatched[0].name),
        (None, None) => format!("is missing: it is the one with {}", unmatched[0].name),
    }
}

/// Takes the files of these names from any disks: a raw image, a PCjs dump, or a folder or zip of files or of disks.
pub fn find_files(path: &Path, names: &[&'static str]) -> Result<Files> {
    let mut search = Search::new(names.to_vec());
    search.add(path).map_err(|fault| Error::Disks(vec![fault]))?;
    let mut files = Files::new();
    for &name in names {
        let missing = || Error::Disks(vec![format!("there is no {name} in {}", path.display())]);
        files.insert(name, search.found.iter().find(|copy| copy.name == name).ok_or_else(missing)?.contents.clone())?;
    }
    Ok(files)
}
