//! The image of a hard disk from which a real DOS boots.

use std::ops::Range;

use boot::hard_disk::{BIOS_SIZE, CLUSTER, CYLINDERS, FAT, HEADS, MEDIA, PARTITION_SECTORS, PARTITION_START};
use boot::hard_disk::{ROOT_ENTRIES, TRACK};
use boot::{CODE_OFFSET, SECTOR};
use harness_common::{Error, Result};

use crate::files::Files;
use crate::volume::{Format, Volume, write_files};

const SIZE: usize = CYLINDERS * HEADS * TRACK * SECTOR;
const PARTITION: Range<usize> = PARTITION_START * SECTOR..(PARTITION_START + PARTITION_SECTORS) * SECTOR;
const KERNEL_SIZE: usize = 40 * 1024;
/// The kernel of DOS 2 has about 17K, and that of DOS 3 at least 27K.
const DOS_3_KERNEL: usize = 22 * 1024;

/// The system files of a disk that boots DOS.
#[derive(Debug, Clone)]
pub struct BootDisk {
    /// The image or folder that holds them.
    pub source: String,
    /// IBMBIO.COM or IO.SYS.
    pub bios: Vec<u8>,
    /// IBMDOS.COM or MSDOS.SYS.
    pub kernel: Vec<u8>,
    /// COMMAND.COM.
    pub shell: Vec<u8>,
}

/// The 10 MB hard disk of an XT.
pub struct HardDisk(Vec<u8>);

impl HardDisk {
    /// A disk with one formatted, empty partition.
    pub fn blank() -> Self {
        let format = Format {
            sectors: PARTITION_SECTORS as u16,
            sectors_before: PARTITION_START as u16,
            heads: HEADS as u16,
            sectors_per_track: TRACK as u16,
            sectors_per_cluster: CLUSTER as u8,
            sectors_per_fat: FAT as u16,
            root_entries: ROOT_ENTRIES as u16,
            media: MEDIA,
        };
        let mut image = vec![0; SIZE];
        // DOS 3 believes the parameters only if it can read a version here.
        image[PARTITION].copy_from_slice(&format.blank(b"IBM  2.0"));
        Self(image)
    }

    /// `None` if this is not an image that [`blank`](Self::blank) began.
    pub fn from_image(image: Vec<u8>) -> Option<Self> {
        (image.len() == SIZE && Volume::open(&image[PARTITION]).is_some()).then_some(Self(image))
    }

    /// The bytes of the whole disk.
    pub fn image(&self) -> &[u8] {
        &self.0
    }

    /// The bytes of its file system.
    pub fn partition(&self) -> &[u8] {
        &self.0[PARTITION]
    }

    /// The contents of the file at `path`, whose names are joined by `/`.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        Volume::open(self.partition())?.file(path)
    }

    /// Makes the disk boot `dos` and run `commands`. On a blank disk this must come before any other file.
    pub fn install(&mut self, dos: &BootDisk, commands: &[String]) -> Result<()> {
        self.0[..SECTOR].copy_from_slice(&boot::drive::master_boot_record());
        let loader = boot::hard_disk::dos_loader(dos.kernel.len() < DOS_3_KERNEL);
        self.0[PARTITION][CODE_OFFSET..][..loader.len()].copy_from_slice(&loader);

        // Both have a fixed size, so that another version fits in the same place and stays in one piece.
        let mut system = Files::new();
        for (name, contents, size) in [("IBMBIO.COM", &dos.bios, BIOS_SIZE), ("IBMDOS.COM", &dos.kernel, KERNEL_SIZE)] {
            let too_large = || Error::Package("its system files are larger than those of any DOS 2 or 3".into());
            let padding = size.checked_sub(contents.len()).ok_or_else(too_large)?;
            system.insert(name, [contents.as_slice(), &vec![0; padding]].concat())?;
        }
        self.write("", &system)?;

        let mut others = Files::new();
        others.insert("COMMAND.COM", dos.shell.as_slice())?;
        others.insert("AUTOEXEC.BAT", format!("echo off\r\n{}\r\n", commands.join("\r\n")))?;
        self.write("", &others)
    }

    /// Writes files into `folder`, and leaves the disk's other files alone.
    pub fn write(&mut self, folder: &str, files: &Files) -> Result<()> {
        write_files(&mut self.0[PARTITION], folder, files)
            .map_err(|cause| Error::Package(format!("cannot write to the hard disk's image: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dos(mark: u8, size: usize) -> BootDisk {
        BootDisk { source: String::new(), bios: vec![mark; size], kernel: vec![!mark; size], shell: vec![mark] }
    }

    #[test]
    fn a_larger_dos_takes_the_place_of_a_smaller_and_the_saves_stay() {
        let mut disk = HardDisk::blank();
        disk.install(&dos(1, 5000), &[]).unwrap();
        let mut saves = Files::new();
        saves.insert("save/one.gam", "mine").unwrap();
        disk.write("GAME", &saves).unwrap();
        disk.install(&dos(2, 23_000), &[]).unwrap();

        let data = &disk.partition()[(1 + 2 * FAT) * SECTOR + ROOT_ENTRIES * 32..];
        assert!(data.starts_with(&[2; 23_000]) && data[BIOS_SIZE..].starts_with(&[!2; 23_000]));
        assert_eq!(disk.file("GAME/SAVE/ONE.GAM").unwrap(), b"mine");
        assert!(disk.install(&dos(3, 33_000), &[]).is_err());
    }
}
