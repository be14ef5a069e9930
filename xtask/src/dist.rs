//! The two floppy images and the zip that the games ship in.

use std::path::Path;

use anyhow::{Context, Result};
use disk_image::Floppy;

use crate::project::{Build, Games, dos_text, write};

pub const ZIP_NAME: &str = "TWOEAT.ZIP";
const README: &str = include_str!("readme.txt");
const CHINESE_README: &str = include_str!("readme.zh.txt");
const FONT_LICENCE: &str = include_str!("../../crates/games/texts/fonts/FONT.TXT");
/// The only language besides English that the 360K floppy has room for.
const SMALL_DISK_LANGUAGE: &str = "ZH.LNG";

#[derive(Clone, Copy, PartialEq)]
pub enum Disk {
    /// 360K, on which the games share their code.
    Small,
    /// 720K, with everything, and games that stand alone. The zip has the same files.
    Large,
}

impl Disk {
    pub const ALL: [Disk; 2] = [Disk::Small, Disk::Large];

    pub fn image_name(self) -> &'static str {
        if self == Disk::Small { "TWOEAT.IMG" } else { "TWOEAT72.IMG" }
    }

    pub fn format(self) -> Floppy {
        if self == Disk::Small { Floppy::K360 } else { Floppy::K720 }
    }

    pub fn contents(self, games: &Games) -> Result<Build> {
        let mut build = if self == Disk::Small { games.build_together()? } else { games.build()? };
        build.files.insert("MOUSE.DRV", mouse::driver())?;
        build.files.retain(|name, _| self == Disk::Large || !name.ends_with(".LNG") || name == SMALL_DISK_LANGUAGE);
        // The mark tells an editor that the text is UTF-8.
        let chinese = format!("\u{FEFF}{CHINESE_README}");
        for (name, text) in [("README.TXT", README), ("READMEZH.TXT", &chinese), ("FONT.TXT", FONT_LICENCE)] {
            build.files.insert(name, dos_text(text))?;
        }
        Ok(build)
    }
}

pub fn write_all(games: &Games, folder: &Path) -> Result<()> {
    write(&folder.join(ZIP_NAME), &disk_image::zip(&Disk::Large.contents(games)?.files)?)?;
    for disk in [Disk::Large, Disk::Small] {
        let image = disk.format().image(&disk.contents(games)?.files);
        write(&folder.join(disk.image_name()), &image.with_context(|| format!("cannot make {}", disk.image_name()))?)?;
    }
    Ok(())
}
