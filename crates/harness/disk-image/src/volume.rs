//! FAT12 file systems in memory: of floppies, and of a hard disk's partition.

use std::io::{self, Cursor, Write};

use boot::SECTOR;
use byteorder::{ByteOrder, LittleEndian};

use crate::files::Files;
use crate::floppy::Floppy;

const DIRECTORY_ENTRY: usize = 32;
const FATS: usize = 2;
/// Every file carries the month in which Windows 1.03 came out.
pub(crate) const DATE: (u16, u8, u8) = (1986, 8, 1);

/// What a boot sector says of its volume.
pub(crate) struct Format {
    pub sectors: u16,
    pub sectors_before: u16,
    pub heads: u16,
    pub sectors_per_track: u16,
    pub sectors_per_cluster: u8,
    pub sectors_per_fat: u16,
    pub root_entries: u16,
    pub media: u8,
}

impl Format {
    /// An empty volume, whose boot sector names `maker` and has no code yet.
    pub fn blank(&self, maker: &[u8; 8]) -> Vec<u8> {
        let mut image = [b"\xEB\x3C\x90".as_slice(), maker].concat();
        image.extend((SECTOR as u16).to_le_bytes());
        image.extend([self.sectors_per_cluster, 1, 0, FATS as u8]);
        image.extend([self.root_entries, self.sectors].map(u16::to_le_bytes).as_flattened());
        image.push(self.media);
        let words = [self.sectors_per_fat, self.sectors_per_track, self.heads, self.sectors_before];
        image.extend(words.map(u16::to_le_bytes).as_flattened());
        image.resize(0x26, 0);
        image.extend(b"\x29\x03\x01\x86\x19NO NAME    FAT12   ");
        image.resize(usize::from(self.sectors) * SECTOR, 0);
        image[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
        for fat in 0..FATS {
            let start = (1 + fat * usize::from(self.sectors_per_fat)) * SECTOR;
            image[start..start + 3].copy_from_slice(&[self.media, 0xFF, 0xFF]);
        }
        image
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

fn mount(image: &mut [u8]) -> io::Result<fatfs::FileSystem<Cursor<&mut [u8]>>> {
    fatfs::FileSystem::new(Cursor::new(image), fatfs::FsOptions::new().time_provider(&FixedDate))
}

/// Writes files into `folder` of a volume, or into its root if that is empty, and makes the folders that they need.
pub(crate) fn write_files(image: &mut [u8], folder: &str, files: &Files) -> io::Result<()> {
    let volume = mount(image)?;
    let create = |path: &str| {
        let mut names = path.split('/').filter(|name| !name.is_empty());
        names.try_fold(volume.root_dir(), |parent, name| parent.create_dir(name))
    };
    create(folder)?;
    for (path, contents) in files.iter() {
        let (inner, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut file = create(&format!("{folder}/{inner}"))?.create_file(name)?;
        file.write_all(contents)?;
        file.truncate()?;
    }
    volume.unmount()
}

/// Gives every free cluster of a volume to a file in its root.
pub fn fill(image: &mut [u8]) -> io::Result<()> {
    let volume = mount(image)?;
    let room = volume.stats().map(|stats| stats.free_clusters() * stats.cluster_size())?;
    {
        let mut filler = volume.root_dir().create_file("FILLER")?;
        io::Seek::seek(&mut filler, io::SeekFrom::End(0))?;
        filler.write_all(&vec![0; room as usize])?;
    }
    volume.unmount()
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
pub struct Entry {
    /// In upper case.
    pub name: String,
    is_folder: bool,
    first_cluster: usize,
    /// In bytes.
    pub size: usize,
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
pub struct Volume<'a> {
    image: &'a [u8],
    layout: Layout,
}

impl<'a> Volume<'a> {
    /// `None` if this is not a FAT12 image.
    pub fn open(image: &'a [u8]) -> Option<Self> {
        let layout = Layout::of(image).or_else(|| Layout::of(&Floppy::of_size(image.len())?.blank()))?;
        Some(Self { image, layout })
    }

    /// The size of a cluster, and the bytes that all the clusters hold.
    pub fn capacity(&self) -> (usize, usize) {
        (self.layout.cluster, self.image.len() - self.layout.data)
    }

    /// The files of the root folder.
    pub fn root(&self) -> impl Iterator<Item = Entry> {
        self.folder("").into_iter()
    }

    /// The files of the folder at `path`, whose names are joined by `/`.
    pub fn folder(&self, path: &str) -> Vec<Entry> {
        const MAX_FOLDER: usize = 512 * DIRECTORY_ENTRY;
        let mut listing = self.image[self.layout.root..self.layout.data].to_vec();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let folder = entries(&listing).find(|entry| entry.is_folder && entry.name.eq_ignore_ascii_case(name));
            listing = folder.map(|folder| self.contents(&Entry { size: MAX_FOLDER, ..folder })).unwrap_or_default();
        }
        entries(&listing).filter(|entry| !entry.is_folder).collect()
    }

    /// The contents of the file at `path`.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        self.folder(folder).iter().find(|entry| entry.name.eq_ignore_ascii_case(name)).map(|entry| self.contents(entry))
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
