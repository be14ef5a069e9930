//! Floppy images and zips whose bytes depend only on the files in them.

use std::io::{Cursor, Write};

use boot::{CODE_OFFSET, SECTOR};
use byteorder::{ByteOrder, LittleEndian};
use harness_common::{Error, Result};

use crate::files::Files;
use crate::volume::{DATE, Format, Volume, write_files};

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

impl Floppy {
    const ALL: [Self; 5] = [Self::K360, Self::K720, Self::K1200, Self::K1440, Self::K2880];

    /// What DOS's FORMAT chooses. Old DOS goes by the media byte alone, so nothing here is free to vary.
    fn geometry(self) -> Format {
        let (sectors, sectors_per_track, sectors_per_cluster, sectors_per_fat, root_entries, media) = match self {
            Self::K360 => (720, 9, 2, 2, 112, 0xFD),
            Self::K720 => (1440, 9, 2, 3, 112, 0xF9),
            Self::K1200 => (2400, 15, 1, 7, 224, 0xF9),
            Self::K1440 => (2880, 18, 1, 9, 224, 0xF0),
            Self::K2880 => (5760, 36, 2, 9, 240, 0xF0),
        };
        Format {
            sectors,
            sectors_before: 0,
            heads: 2,
            sectors_per_track,
            sectors_per_cluster,
            sectors_per_fat,
            root_entries,
            media,
        }
    }

    /// The size of an image in bytes.
    pub fn size(self) -> usize {
        usize::from(self.geometry().sectors) * SECTOR
    }

    /// The smallest common format that holds `files`, or else the largest.
    pub fn smallest_for(files: &Files) -> Self {
        [Self::K360, Self::K720, Self::K1200].into_iter().find(|it| it.image(files).is_ok()).unwrap_or(Self::K1440)
    }

    /// The format whose images have this many bytes.
    pub fn of_size(size: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.size() == size)
    }

    /// A FAT12 image of `files`. Its boot sector says which programs they are.
    ///
    /// # Errors
    /// If the files do not fit.
    pub fn image(self, files: &Files) -> Result<Vec<u8>> {
        let mut image = self.blank();
        let (cluster, room) = Volume::open(&image).expect("a standard format").capacity();
        let kilobytes = self.size() / 1024;
        let (count, most) = (files.iter().count(), self.geometry().root_entries);
        if count > most.into() {
            return Err(Error::Package(format!("a {kilobytes}K floppy holds {most} files, and there are {count}")));
        }
        let needed: usize = files.iter().map(|(_, contents)| contents.len().next_multiple_of(cluster)).sum();
        if needed > room {
            return Err(Error::Package(format!(
                "the files take {needed} bytes, and a {kilobytes}K floppy holds {room}"
            )));
        }
        let code = boot::notice::code(&notice(files));
        image[CODE_OFFSET..][..code.len()].copy_from_slice(&code);
        write_files(&mut image, "", files)
            .map_err(|cause| Error::Package(format!("cannot write the floppy: {cause}")))?;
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

    pub(crate) fn blank(self) -> Vec<u8> {
        self.geometry().blank(b"WIN16   ")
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

/// What a PC shows when it is started with a disk of `files` in its drive.
fn notice(files: &Files) -> String {
    const MOST_NAMED: usize = 5;
    let is_for_windows = |exe: &[u8]| windows_flags(exe).is_some();
    let is_library = |exe: &[u8]| windows_flags(exe).is_some_and(|flags| flags & 0x8000 != 0);
    let is_program = |(name, exe): &(&str, &[u8])| name.ends_with(".EXE") && !name.contains('/') && !is_library(exe);
    let programs: Vec<_> = files.iter().filter(is_program).collect();
    let names: Vec<_> = programs.iter().map(|(name, _)| name.trim_end_matches(".EXE")).collect();
    let system = if programs.iter().any(|(_, exe)| is_for_windows(exe)) { "Microsoft Windows" } else { "DOS" };
    let contents = match &names[..] {
        [] => "files".to_owned(),
        [only] => format!("the program {only}"),
        [others @ .., last] if names.len() <= MOST_NAMED => format!("{} and {last}", others.join(", ")),
        _ => format!("{} programs", names.len()),
    };
    format!(
        "\r\nThis disk holds {contents} for {system}.\r\n\
         It cannot start the computer. Take it out, and press a key.\r\n"
    )
}

/// The flags in the header of a Windows module.
fn windows_flags(exe: &[u8]) -> Option<u16> {
    let header = exe.get(LittleEndian::read_u16(exe.get(0x3C..0x3E)?).into()..)?;
    header.strip_prefix(b"NE")?.get(0x0A..0x0C).map(LittleEndian::read_u16)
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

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
            assert_eq!(Floppy::read(&image).unwrap().unwrap(), sample());
            let root = image[(1 + 2 * usize::from(format.geometry().sectors_per_fat)) * SECTOR..][..SECTOR].chunks(32);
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
    fn a_filled_disk_keeps_its_files_and_folders_and_takes_no_more() {
        let mut files = sample();
        files.insert("save/deep/one.gam", "mine").unwrap();
        let mut image = Floppy::K360.image(&files).unwrap();
        (0..2).for_each(|_| crate::volume::fill(&mut image).unwrap());
        let volume = Volume::open(&image).unwrap();
        assert!(files.iter().all(|(name, contents)| volume.file(name).unwrap() == contents));
        let mut more = Files::new();
        more.insert("more", "x").unwrap();
        assert!(write_files(&mut image, "", &more).is_err());
    }

    #[test]
    fn the_notice_names_the_programs_and_their_system() {
        let mut files = sample();
        assert!(notice(&files).contains("holds the program GAME for DOS."));
        let windows = [&[0; 0x3C][..], b"\x40\0\0\0NE", &[0; 12]].concat();
        files.insert("library.exe", [&windows[..0x4D], b"\x80"].concat()).unwrap();
        ["a.exe", "b.exe"].into_iter().for_each(|name| files.insert(name, windows.clone()).unwrap());
        assert!(notice(&files).contains("holds A, B and GAME for Microsoft Windows."));
        (0..100).for_each(|n| files.insert(&format!("LONG{n:04}.EXE"), "").unwrap());
        assert!(notice(&files).contains("holds 103 programs for"));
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
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1986), failure_persistence: None, ..Default::default() })]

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
