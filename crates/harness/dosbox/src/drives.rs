//! The disks of a machine in DOSBox, as the host sees and handles them.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use boot::SECTOR;
use boot::drive::{INSERTED, JOURNAL_SECTORS, POWER_FAILED, PROTECTED, STATUS_SECTOR, SWITCHES_SECTOR, USES};
use boot::hard_disk::{CYLINDERS, HEADS, TRACK};
use disk_image::{Files, HardDisk, Volume, file_in};
use harness_common::{At, Error, Result, replace_file};

use crate::DosBox;

const HARD_DISK: &str = "c.img";
const FLOPPY: &str = "a.img";
/// The one that is not in the drive.
const OTHER_FLOPPY: &str = "other.img";

/// Where the programs' files are.
enum Place {
    /// A folder of the host.
    Folder(PathBuf),
    /// This folder of the hard disk's image.
    HardDisk(String),
    Floppy,
}

/// A machine's disks.
pub struct Drives {
    /// It holds the images.
    folder: PathBuf,
    place: Place,
    has_real_dos: bool,
}

impl Drives {
    /// For DOSBox's own DOS, with the programs in a folder of the host.
    pub fn mounted(folder: &Path, programs: PathBuf) -> Self {
        Self { folder: folder.to_owned(), place: Place::Folder(programs), has_real_dos: false }
    }

    /// For DOSBox's own DOS, with the programs on `floppy`.
    pub fn mount_floppy(dosbox: &mut DosBox, folder: &Path, floppy: &[u8]) -> Result<Self> {
        dosbox.insert_floppy(floppy)?;
        Ok(Self { folder: folder.to_owned(), place: Place::Floppy, has_real_dos: false })
    }

    /// Has `dosbox` boot from `hard_disk`. The programs are on `floppy`, or else in the folder `programs`.
    pub fn boot(
        dosbox: &mut DosBox,
        folder: &Path,
        hard_disk: &HardDisk,
        floppy: Option<&[u8]>,
        programs: &str,
    ) -> Result<Self> {
        let place = if floppy.is_some() { Place::Floppy } else { Place::HardDisk(programs.to_owned()) };
        let drives = Self { folder: folder.to_owned(), place, has_real_dos: true };
        replace_file(&Self::hard_disk_path(folder), hard_disk.image())?;
        if let Some(floppy) = floppy {
            replace_file(&folder.join(FLOPPY), floppy)?;
            replace_file(&folder.join(OTHER_FLOPPY), floppy)?;
            dosbox.run(&[&format!("imgmount 0 {FLOPPY} -t floppy -fs none")]);
        }
        drives.set_inserted(floppy.is_some())?;
        let mount = format!("imgmount 2 {HARD_DISK} -size {SECTOR},{TRACK},{HEADS},{CYLINDERS} -t hdd -fs none");
        dosbox.run(&[&mount, "boot -l c"]);
        Ok(drives)
    }

    /// Where the machine in `folder` keeps the image of its hard disk.
    pub fn hard_disk_path(folder: &Path) -> PathBuf {
        folder.join(HARD_DISK)
    }

    /// The hard disk of the machine in `folder`, if it has one yet.
    pub fn hard_disk(folder: &Path) -> Result<Option<HardDisk>> {
        let path = Self::hard_disk_path(folder);
        if !path.exists() {
            return Ok(None);
        }
        let damaged = || Error::Package(format!("{} is damaged: move it away to get a new disk", path.display()));
        HardDisk::from_image(fs::read(&path).at(&path)?).ok_or_else(damaged).map(Some)
    }

    /// The file system that holds the programs.
    pub fn volume(&self) -> Result<Vec<u8>> {
        let volume = match self.place {
            Place::Folder(_) => None,
            Place::HardDisk(_) => Self::hard_disk(&self.folder)?.map(|disk| disk.partition().to_vec()),
            Place::Floppy => Some(fs::read(self.folder.join(FLOPPY)).at(self.folder.join(FLOPPY))?),
        };
        volume.ok_or_else(|| Error::Script("the programs are not on a disk image".into()))
    }

    /// The contents of a file beside the programs, if it is there.
    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(match &self.place {
            Place::Folder(folder) => file_in(folder, name)?,
            Place::HardDisk(folder) => {
                Self::hard_disk(&self.folder)?.and_then(|disk| disk.file(&format!("{folder}/{name}")))
            }
            Place::Floppy => Volume::open(&self.volume()?).and_then(|volume| volume.file(name)),
        })
    }

    /// The files in a folder beside the programs, which must be on an image.
    pub fn files_in(&self, name: &str) -> Result<Files> {
        let path = if let Place::HardDisk(folder) = &self.place { format!("{folder}/{name}") } else { name.to_owned() };
        let image = self.volume()?;
        let volume = Volume::open(&image).ok_or_else(|| Error::Package("the disk's boot sector is damaged".into()))?;
        let mut files = Files::new();
        volume.folder(&path).iter().try_for_each(|entry| files.insert(&entry.name, volume.contents(entry)))?;
        Ok(files)
    }

    /// What the guest has written into the [journal](boot::drive).
    pub fn journal(&self) -> Result<String> {
        let mut bytes = vec![0; JOURNAL_SECTORS.len() * SECTOR];
        self.at_offset(JOURNAL_SECTORS.start * SECTOR, |disk| disk.read_exact(&mut bytes))?;
        Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned())
    }

    /// Whether the power has failed at the write for which the guest asked.
    pub fn has_lost_power(&self) -> Result<bool> {
        let mut flag = [0];
        self.at_offset(STATUS_SECTOR * SECTOR + POWER_FAILED, |disk| disk.read_exact(&mut flag))?;
        Ok(flag != [0])
    }

    /// Forgets the status and the journal, while the machine is off.
    pub fn reset(&self) -> Result<()> {
        let blank = vec![0; (JOURNAL_SECTORS.end - STATUS_SECTOR) * SECTOR];
        if self.has_real_dos { self.at_offset(STATUS_SECTOR * SECTOR, |disk| disk.write_all(&blank)) } else { Ok(()) }
    }

    /// Puts the floppy in, or takes it out.
    pub fn set_inserted(&self, inserted: bool) -> Result<()> {
        self.set_switch(INSERTED, inserted)
    }

    /// Write-protects the floppy, or undoes that.
    pub fn set_protected(&self, protected: bool) -> Result<()> {
        self.set_switch(PROTECTED, protected)
    }

    /// A number that changes whenever DOS tries drive A.
    pub fn floppy_uses(&self) -> Result<u16> {
        let mut word = [0; 2];
        self.at_offset(STATUS_SECTOR * SECTOR + USES, |disk| disk.read_exact(&mut word))?;
        Ok(u16::from_le_bytes(word))
    }

    /// Leaves no free cluster on the floppy.
    pub fn fill_floppy(&self) -> Result<()> {
        let path = self.folder.join(FLOPPY);
        let mut image = fs::read(&path).at(&path)?;
        disk_image::fill(&mut image).at(&path)?;
        self.put_in_drive(&image)
    }

    /// Exchanges the floppy for the second one.
    pub fn swap_floppy(&self) -> Result<()> {
        let path = self.folder.join(OTHER_FLOPPY);
        let other = fs::read(&path).at(&path)?;
        replace_file(&path, &self.volume()?)?;
        self.put_in_drive(&other)
    }

    /// DOSBox has the file open, so it is changed in place.
    fn put_in_drive(&self, image: &[u8]) -> Result<()> {
        let path = self.folder.join(FLOPPY);
        File::options().write(true).open(&path).and_then(|mut file| file.write_all(image)).at(&path)
    }

    fn set_switch(&self, switch: u8, on: bool) -> Result<()> {
        let mut switches = [0];
        self.at_offset(SWITCHES_SECTOR * SECTOR, |disk| disk.read_exact(&mut switches))?;
        let switches = if on { switches[0] | switch } else { switches[0] & !switch };
        self.at_offset(SWITCHES_SECTOR * SECTOR, |disk| disk.write_all(&[switches]))
    }

    fn at_offset(&self, offset: usize, access: impl FnOnce(&mut File) -> std::io::Result<()>) -> Result<()> {
        if !self.has_real_dos {
            return Err(Error::Script("only a real DOS has a drive that can fail".into()));
        }
        let path = Self::hard_disk_path(&self.folder);
        let mut disk = File::options().read(true).write(true).open(&path).at(&path)?;
        disk.seek(SeekFrom::Start(offset as u64)).and_then(|_| access(&mut disk)).at(&path)
    }
}
