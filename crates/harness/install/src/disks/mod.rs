//! The user's Windows disks. Files are known by their checksums, so order, names and packaging do not matter.

mod boot_disk;
mod pcjs;
mod search;
#[cfg(test)]
mod tests;

use std::path::Path;

use disk_image::{BootDisk, Files};
use harness_common::{Error, Release, Result};

use self::search::{Found, Search};

const CHECKSUMS: &str = include_str!("checksums.tsv");
const RELEASES: [&str; 4] = ["1.03", "1.04", "2.03", "1.03a"];
const MAX_NOTES: usize = 8;

/// The files that an install of `release` uses.
fn table(release: Release) -> Vec<Wanted> {
    let tables: &[&str] = match release {
        Release::V1_04 => &[CHECKSUMS, include_str!("checksums-1.04.tsv")],
        Release::V2_03 => &[include_str!("checksums-2.03.tsv")],
        Release::Debug => &[CHECKSUMS, include_str!("checksums-debug.tsv")],
        _ => &[CHECKSUMS],
    };
    let mut rows: Vec<_> = tables.iter().flat_map(|table| Wanted::parse(table)).collect();
    rows.sort_by_key(|file| file.disk);
    rows
}

/// The place of `release` in `RELEASES`.
fn column(release: Release) -> usize {
    RELEASES.iter().position(|&name| name == release.name()).unwrap_or(0)
}

fn title(release: Release, disk: usize) -> String {
    let title = match (release, disk) {
        (Release::Debug, 7) => return "the SDK's disk 5 (Symbols)".into(),
        (Release::V2_03, 3) => "Displays",
        (Release::V2_03, 6) => "Fonts 1",
        (_, 1) => "Setup",
        (_, 2) => "Build",
        (_, 3) => "Utilities",
        (_, 4) => "Fonts",
        (_, 5 | 8) => "Desktop Applications",
        _ => "Write Program",
    };
    match release {
        Release::V1_03 | Release::Debug => format!("disk {disk} ({title})"),
        _ => format!("disk {disk} ({title}) of {release}"),
    }
}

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

/// A complete set of the disks of one release, as far as an install uses them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disks {
    release: Release,
    files: Files,
    /// The disk that each file is from.
    origins: Vec<(usize, &'static str)>,
}

impl Disks {
    /// Gathers disks from raw images, PCjs dumps, folders and zips, and returns every complete set among them.
    /// `incomplete` hears what is wrong with a set that was evidently meant too.
    ///
    /// # Errors
    /// With no complete set, [`Error::Disks`] names each disk that the nearest one lacks.
    pub fn read(paths: &[impl AsRef<Path>], incomplete: impl FnMut(Release, Error)) -> Result<Vec<Self>> {
        Self::read_listed(paths, &Release::ALL.map(|release| (release, table(release))), incomplete)
    }

    /// The same, and also the DOS disks. Given those and no file of Windows, it is no error that no set is complete.
    pub fn read_with_dos(
        paths: &[impl AsRef<Path>],
        incomplete: impl FnMut(Release, Error),
    ) -> Result<(Vec<Self>, Vec<BootDisk>)> {
        let tables = Release::ALL.map(|release| (release, table(release)));
        let mut search = search(paths, &tables)?;
        let dos = boot_disk::gather(&search.found, |fault| search.unreadable.insert(0, fault));
        let is_found = |file: &Wanted| {
            file.copies(&search.found).any(|copy| (0..RELEASES.len()).any(|column| file.issue(column, copy).is_some()))
        };
        let has_windows = tables.iter().flat_map(|(_, table)| table).filter(|file| !file.is_editable()).any(is_found);
        let sets = if has_windows || dos.is_empty() { Self::complete(&search, &tables, incomplete)? } else { vec![] };
        Ok((sets, dos))
    }

    fn read_listed(
        paths: &[impl AsRef<Path>],
        tables: &[(Release, Vec<Wanted>)],
        incomplete: impl FnMut(Release, Error),
    ) -> Result<Vec<Self>> {
        Self::complete(&search(paths, tables)?, tables, incomplete)
    }

    fn complete(
        search: &Search,
        tables: &[(Release, Vec<Wanted>)],
        mut incomplete: impl FnMut(Release, Error),
    ) -> Result<Vec<Self>> {
        let (mut complete, mut others) = (Vec::new(), Vec::new());
        for (release, table) in tables {
            match Self::gather(*release, table, &search.found) {
                Ok(disks) => complete.push(disks),
                Err(faults) => others.push((*release, own_files(*release, table, &search.found), faults)),
            }
        }
        if !complete.is_empty() {
            let meant = others.into_iter().filter(|&(_, own, _)| own > 0);
            meant.for_each(|(release, _, faults)| incomplete(release, Error::Disks(faults)));
            return Ok(complete);
        }
        let (_, _, mut faults) = others
            .into_iter()
            .filter(|(release, own, _)| *release == Release::V1_03 || *release != Release::Debug && *own > 0)
            .min_by_key(|(_, _, faults)| faults.len())
            .expect("1.03 is among them");
        faults.extend(search.unreadable.iter().take(MAX_NOTES).map(|note| format!("passed over {note}")));
        Err(Error::Disks(faults))
    }

    fn gather(release: Release, table: &[Wanted], found: &[Found]) -> Result<Self, Vec<String>> {
        let mut files = Files::new();
        let mut faults = Vec::new();
        for disk in table.chunk_by(|a, b| a.disk == b.disk) {
            match choose(column(release), disk, found) {
                Ok(copies) => copies.into_iter().for_each(|copy| {
                    files.insert(copy.name, copy.contents.clone()).expect("the tables hold DOS names");
                }),
                Err(fault) => faults.push(format!("{} {fault}", title(release, disk[0].disk))),
            }
        }
        let origins = table.iter().map(|file| (file.disk, file.name)).collect();
        if faults.is_empty() { Ok(Self { release, files, origins }) } else { Err(faults) }
    }

    /// Which Windows they hold.
    pub fn release(&self) -> Release {
        self.release
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// The number of the disk that holds a file.
    pub(crate) fn origin(&self, name: &str) -> Option<usize> {
        self.origins.iter().find(|(_, known)| *known == name).map(|&(disk, _)| disk)
    }
}

fn search(paths: &[impl AsRef<Path>], tables: &[(Release, Vec<Wanted>)]) -> Result<Search> {
    let names = tables.iter().flat_map(|(_, table)| table).map(|file| file.name);
    let mut search = Search::new(names.chain(boot_disk::file_names()).collect());
    paths.iter().try_for_each(|path| search.add(path.as_ref())).map_err(|fault| Error::Disks(vec![fault]))?;
    Ok(search)
}

/// How many of the files found belong to `release` and to no other.
fn own_files(release: Release, table: &[Wanted], found: &[Found]) -> usize {
    let is_own = |file: &Wanted, copy| {
        let mut columns = (0..RELEASES.len()).filter(|&column| file.issue(column, copy).is_some());
        (columns.next(), columns.next()) == (Some(column(release)), None)
    };
    let files = table.iter().filter(|file| !file.is_editable() && (release != Release::Debug || file.disk == 7));
    files.filter(|file| file.copies(found).any(|copy| is_own(file, copy))).count()
}

/// The release's copy of each file of one disk, or what is wrong with that disk.
fn choose<'a>(column: usize, disk: &[Wanted], found: &'a [Found]) -> Result<Vec<&'a Found>, String> {
    let mut chosen: Vec<&Found> = Vec::new();
    let mut unmatched = Vec::new();
    for file in disk.iter().filter(|file| !file.is_editable()) {
        match file
            .copies(found)
            .filter_map(|copy| Some((file.issue(column, copy)?, copy)))
            .min_by_key(|&(issue, _)| issue)
        {
            Some((_, copy)) => chosen.push(copy),
            None => unmatched.push(file),
        }
    }
    if !unmatched.is_empty() {
        return Err(diagnose(column, &unmatched, chosen.first().copied(), found));
    }
    // A file with no checksum is best taken from beside the ones that have been recognised.
    let source = &chosen[0].source;
    for file in disk.iter().filter(|file| file.is_editable()) {
        let copy = file.copies(found).min_by_key(|copy| copy.source != *source);
        chosen.push(copy.ok_or_else(|| format!("is incomplete: {source} has no {}", file.name))?);
    }
    Ok(chosen)
}

fn diagnose(column: usize, unmatched: &[&Wanted], matched: Option<&Found>, found: &[Found]) -> String {
    let strangers = || unmatched.iter().flat_map(|&file| file.copies(found).map(move |copy| (file, copy)));
    let wanted = RELEASES[column];
    for (release, version) in RELEASES.iter().enumerate() {
        if let Some((_, copy)) = strangers().find(|(file, copy)| file.issue(release, copy).is_some()) {
            return format!("is wrong: {} is from Windows {version}, not {wanted}", copy.source);
        }
    }
    match (strangers().next(), matched) {
        (Some((_, copy)), _) => {
            format!("is damaged or not from Windows {wanted}: {} differs in {}", copy.name, copy.source)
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

/// The file with this name and CRC-32, if it is on any of the disks among `paths`.
pub(crate) fn find_by_checksum(
    paths: &[impl AsRef<Path>],
    name: &'static str,
    checksum: u32,
) -> Result<Option<Vec<u8>>> {
    let mut search = Search::new(vec![name]);
    paths.iter().try_for_each(|path| search.add(path.as_ref())).map_err(|fault| Error::Disks(vec![fault]))?;
    Ok(search.found.into_iter().map(|copy| copy.contents).find(|contents| crc32fast::hash(contents) == checksum))
}
