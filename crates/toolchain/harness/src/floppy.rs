//! Floppy images and zips whose bytes depend only on the files in them.

use std::io::{self, Cursor, Write};

use byteorder::{ByteOrder, LittleEndian};

use crate::error::{Error, Result};
use crate::files::Files;

const SECTOR: usize = 512;
const DIRECTORY_ENTRY: usize = 32;
const FATS: usize = 2;
/// Every file carries the month in which Windows 1.03 came out.
const DATE: (u16, u8, u8) = (1986, 8, 1);

/// The PC's floppy formats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Floppy {
    /// 5¼ inch, 360K.
    K360,
    /// 3½ inch, 720K.
    K720,
    /// 5¼ inch, 1.2M.
    K1200,
    /// 3½ inch, 1.44M.
    K1440,
    /// 3½ inch, 2.88M.
    K2880,
}

/// What DOS's FORMAT chooses. Old DOS goes by the media byte alone, so nothing here is free to vary.
struct Geometry {
    sectors: u16,
    sectors_per_track: u16,
    sectors_per_cluster: u8,
    sectors_per_fat: u16,
    root_entries: u16,
    media: u8,
}

impl Floppy {
    const ALL: [Self; 5] = [Self::K360, Self::K720, Self::K1200, Self::K1440, Self::K2880];

    fn geometry(self) -> Geometry {
        let (sectors, sectors_per_track, sectors_per_cluster, sectors_per_fat, root_entries, media) = match self {
            Self::K360 => (720, 9, 2, 2, 112, 0xFD),
            Self::K720 => (1440, 9, 2, 3, 112, 0xF9),
            Self::K1200 => (2400, 15, 1, 7, 224, 0xF9),
            Self::K1440 => (2880, 18, 1, 9, 224, 0xF0),
            Self::K2880 => (5760, 36, 2, 9, 240, 0xF0),
        };
        Geometry { sectors, sectors_per_track, sectors_per_cluster, sectors_per_fat, root_entries, media }
    }

    /// The size of an image in bytes.
    pub fn size(self) -> usize {
        usize::from(self.geometry().sectors) * SECTOR
    }

    /// The smallest common format that holds `files`, or else the largest.
    pub fn smallest_for(files: &Files) -> Self {
        [Self::K360, Self::K720, Self::K1200].into_iter().find(|it| it.image(files).is_ok()).unwrap_or(Self::K1440)
    }

    pub(crate) fn of_size(size: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.size() == size)
    }

    /// A FAT12 image with `files` in its root folder.
    ///
    /// # Errors
    /// If the files do not fit.
    pub fn image(self, files: &Files) -> Result<Vec<u8>> {
        let mut image = self.blank();
        let layout = Layout::of(&image).expect("a standard format");
        let kilobytes = self.size() / 1024;
        let (count, most) = (files.iter().count(), self.geometry().root_entries);
        if count > most.into() {
            return Err(Error::Package(format!("a {kilobytes}K floppy holds {most} files, and there are {count}")));
        }
        if let Some((name, _)) = files.iter().find(|(name, _)| name.contains('/')) {
            return Err(Error::Package(format!("{name} is in a folder, and floppies are made without any")));
        }
        let needed: usize = files.iter().map(|(_, contents)| contents.len().next_multiple_of(layout.cluster)).sum();
        let room = self.size() - layout.data;
        if needed > room {
            return Err(Error::Package(format!(
                "the files take {needed} bytes, and a {kilobytes}K floppy holds {room}"
            )));
        }
        write_files(&mut image, files).map_err(|cause| Error::Package(format!("cannot write the floppy: {cause}")))?;
        Ok(image)
    }

    /// The files in the root folder of an image of any size, or `None` if it is not a floppy image.
    ///
    /// # Errors
    /// If a file is damaged, or has a name that DOS would not give it.
    pub fn read(image: &[u8]) -> Option<Result<Files>> {
        let volume = Volume::open(image)?;
        let mut room = image.len();
        Some(volume.root().try_fold(Files::new(), |mut files, entry| {
            let contents = volume.contents(&entry);
            let damaged = || Error::Package(format!("the floppy is damaged at {:?}", entry.name));
            room = room.checked_sub(entry.size).filter(|_| contents.len() == entry.size).ok_or_else(damaged)?;
            files.insert(&entry.name, contents).map_err(|_| damaged()).map(|()| files)
        }))
    }

    fn blank(self) -> Vec<u8> {
        let geometry = self.geometry();
        let mut image = b"\xEB\x3C\x90WIN16   ".to_vec();
        image.extend((SECTOR as u16).to_le_bytes());
        image.extend([geometry.sectors_per_cluster, 1, 0, FATS as u8]);
        image.extend([geometry.root_entries, geometry.sectors].map(u16::to_le_bytes).as_flattened());
        image.push(geometry.media);
        image.extend([geometry.sectors_per_fat, geometry.sectors_per_track, 2].map(u16::to_le_bytes).as_flattened());
        image.resize(0x26, 0);
        image.extend(b"\x29\x03\x01\x86\x19NO NAME    FAT12   ");
        // A PC started with this disk in its drive: int 18h, which means "nothing to boot", then a loop.
        image.extend([0xCD, 0x18, 0xEB, 0xFE]);
        image.resize(self.size(), 0);
        image[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
        for fat in 0..FATS {
            let start = (1 + fat * usize::from(geometry.sectors_per_fat)) * SECTOR;
            image[start..start + 3].copy_from_slice(&[geometry.media, 0xFF, 0xFF]);
        }
        image
    }
}

impl std::str::FromStr for Floppy {
    type Err = String;

    /// Reads a size such as `360K`, `1.44M` or `720`.
    fn from_str(word: &str) -> Result<Self, String> {
        Ok(match word.to_ascii_uppercase().trim_end_matches('B') {
            "360" | "360K" => Self::K360,
            "720" | "720K" => Self::K720,
            "1200" | "1200K" | "1.2" | "1.2M" => Self::K1200,
            "1440" | "1440K" | "1.44" | "1.44M" => Self::K1440,
            _ => return Err("a floppy holds 360K, 720K, 1.2M or 1.44M".into()),
        })
    }
}

#[derive(Debug)]
struct FixedDate;

impl fatfs::TimeProvider for FixedDate {
    fn get_current_date(&self) -> fatfs::Date {
        fatfs::Date { year: DATE.0, month: DATE.1.into(), day: DATE.2.into() }
    }

    fn get_current_date_time(&self) -> fatfs::DateTime {
        fatfs::DateTime { date: self.get_current_date(), time: fatfs::Time { hour: 0, min: 0, sec: 0, millis: 0 } }
    }
}

fn write_files(image: &mut [u8], files: &Files) -> io::Result<()> {
    let volume = fatfs::FileSystem::new(Cursor::new(image), fatfs::FsOptions::new().time_provider(&FixedDate))?;
    for (name, contents) in files.iter() {
        volume.root_dir().create_file(name)?.write_all(contents)?;
    }
    volume.unmount()
}

/// A zip of `files`.
pub fn zip(files: &Files) -> Result<Vec<u8>> {
    let write = || -> zip::result::ZipResult<_> {
        let date = zip::DateTime::from_date_and_time(DATE.0, DATE.1, DATE.2, 0, 0, 0).expect("a real date");
        let options = zip::write::SimpleFileOptions::default().last_modified_time(date);
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files.iter() {
            archive.start_file(name, options)?;
            archive.write_all(contents)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|cause| Error::Package(format!("cannot write the zip: {cause}")))
}

/// Where the parts of a FAT12 volume begin, and the size of a cluster, all in bytes.
struct Layout {
    fat: usize,
    root: usize,
    data: usize,
    cluster: usize,
}

impl Layout {
    fn of(image: &[u8]) -> Option<Self> {
        let boot = image.get(..SECTOR)?;
        let word = |offset: usize| usize::from(LittleEndian::read_u16(&boot[offset..]));
        let (sectors_per_cluster, fats) = (usize::from(boot[13]), usize::from(boot[16]));
        let fat = word(14) * SECTOR;
        let root = fat + fats * word(22) * SECTOR;
        let data = root + (word(17) * DIRECTORY_ENTRY).next_multiple_of(SECTOR);
        let plausible = word(11) == SECTOR && sectors_per_cluster.is_power_of_two() && (1..=FATS).contains(&fats);
        (plausible && data <= image.len()).then_some(Self { fat, root, data, cluster: sectors_per_cluster * SECTOR })
    }
}

/// A file or folder in a directory.
pub(crate) struct Entry {
    /// In upper case.
    pub name: String,
    is_folder: bool,
    first_cluster: usize,
    size: usize,
}

fn entries(directory: &[u8]) -> impl Iterator<Item = Entry> {
    const DELETED: u8 = 0xE5;
    const LABEL: u8 = 0x08;
    const FOLDER: u8 = 0x10;
    let used = directory.chunks_exact(DIRECTORY_ENTRY).take_while(|entry| entry[0] != 0);
    used.filter(|entry| entry[0] != DELETED && entry[11] & LABEL == 0).map(|entry| {
        let part = |bytes: &[u8]| String::from_utf8_lossy(bytes.trim_ascii_end()).to_ascii_uppercase();
        Entry {
            name: format!("{}.{}", part(&entry[..8]), part(&entry[8..11])).trim_end_matches('.').to_owned(),
            is_folder: entry[11] & FOLDER != 0,
            first_cluster: LittleEndian::read_u16(&entry[26..]).into(),
            size: LittleEndian::read_u32(&entry[28..]) as usize,
        }
    })
}

/// A FAT12 image, for reading. `fatfs` cannot stand in here: it refuses the boot sectors of many 1980s disks,
/// and panics on some damaged ones.
pub(crate) struct Volume<'a> {
    image: &'a [u8],
    layout: Layout,
}

impl<'a> Volume<'a> {
    /// `None` if this is not a floppy image.
    pub fn open(image: &'a [u8]) -> Option<Self> {
        let layout = Layout::of(image).or_else(|| Layout::of(&Floppy::of_size(image.len())?.blank()))?;
        Some(Self { image, layout })
    }

    /// The files of the root folder.
    pub fn root(&self) -> impl Iterator<Item = Entry> {
        entries(&self.image[self.layout.root..self.layout.data]).filter(|entry| !entry.is_folder)
    }

    /// The files of a folder in the root.
    pub fn folder(&self, name: &str) -> Vec<Entry> {
        const MAX_FOLDER: usize = 512 * DIRECTORY_ENTRY;
        let mut root = entries(&self.image[self.layout.root..self.layout.data]);
        let folder = root.find(|entry| entry.is_folder && entry.name == name);
        let listing = folder.map(|folder| self.contents(&Entry { size: MAX_FOLDER, ..folder })).unwrap_or_default();
        entries(&listing).filter(|entry| !entry.is_folder).collect()
    }

    /// The contents of a file of the root folder.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.root().find(|entry| entry.name.eq_ignore_ascii_case(name)).map(|entry| self.contents(&entry))
    }

    /// Cut short where the file's chain of clusters or the image is damaged.
    pub fn contents(&self, entry: &Entry) -> Vec<u8> {
        let chain = std::iter::successors(Some(entry.first_cluster), |&cluster| self.next_cluster(cluster));
        let size = entry.size.min(self.image.len());
        chain.map_while(|cluster| self.cluster(cluster)).flatten().copied().take(size).collect()
    }

    fn cluster(&self, number: usize) -> Option<&[u8]> {
        self.image.get(self.layout.data + number.checked_sub(2)? * self.layout.cluster..)?.get(..self.layout.cluster)
    }

    fn next_cluster(&self, number: usize) -> Option<usize> {
        let pair = LittleEndian::read_u16(self.image.get(self.layout.fat + number * 3 / 2..)?.get(..2)?);
        let next = if number.is_multiple_of(2) { pair & 0xFFF } else { pair >> 4 };
        (next < 0xFF0).then_some(next.into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sample() -> Files {
        let mut files = Files::new();
        files.insert("game.exe", (0..5000u32).map(|n| (n % 251) as u8).collect::<Vec<_>>()).unwrap();
        files.insert("empty", "").unwrap();
        files.insert("readme.txt", "Hello\r\n").unwrap();
        files
    }

    #[test]
    fn every_format_reads_back_with_one_entry_a_file() {
        for (format, size) in Floppy::ALL.into_iter().zip([368_640, 737_280, 1_228_800, 1_474_560, 2_949_120]) {
            let image = format.image(&sample()).unwrap();
            assert_eq!(image.len(), size);
            let volume = Volume::open(&image).unwrap();
            assert_eq!(Floppy::read(&image).unwrap().unwrap(), sample());
            let root = image[volume.layout.root..volume.layout.data].chunks(DIRECTORY_ENTRY);
            assert_eq!(root.filter(|entry| entry[0] != 0).count(), 3, "no long names");
        }
    }

    #[test]
    fn a_disk_with_a_blank_boot_sector_is_read_by_its_size() {
        let mut image = Floppy::K360.image(&sample()).unwrap();
        image[..SECTOR].fill(0);
        assert_eq!(Volume::open(&image).unwrap().file("README.TXT").unwrap(), b"Hello\r\n");
    }

    #[test]
    fn a_full_disk_is_written_and_one_byte_more_is_refused() {
        let mut files = Files::new();
        files.insert("big", vec![1; 362_496]).unwrap();
        assert_eq!(Volume::open(&Floppy::K360.image(&files).unwrap()).unwrap().file("BIG").unwrap().len(), 362_496);
        files.insert("more", "x").unwrap();
        let error = Floppy::K360.image(&files).unwrap_err().to_string();
        assert_eq!(error, "the files take 363520 bytes, and a 360K floppy holds 362496");
    }

    #[test]
    fn too_many_files_are_refused() {
        let mut files = Files::new();
        (0..113).for_each(|n| files.insert(&format!("F{n}"), "").unwrap());
        assert_eq!(
            Floppy::K360.image(&files).unwrap_err().to_string(),
            "a 360K floppy holds 112 files, and there are 113"
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn damage_gives_no_more_than_the_image_holds(damage in prop::collection::vec((0..2700usize, any::<u8>()), 1..400)) {
            let mut image = Floppy::K360.image(&sample()).unwrap();
            damage.into_iter().for_each(|(offset, byte)| image[offset] = byte);
            let file = Volume::open(&image).unwrap().file("GAME.EXE");
            prop_assert!(file.unwrap_or_default().len() <= image.len());
            let files = Floppy::read(&image).unwrap().unwrap_or_default();
            prop_assert!(files.iter().map(|(_, contents)| contents.len()).sum::<usize>() <= image.len());
        }
    }
}
