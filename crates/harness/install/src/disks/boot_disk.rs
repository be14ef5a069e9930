//! The user's DOS disks. One that can boot is known by its three system files, whoever made it.

use super::search::Found;

/// What IBM and Compaq call the BIOS and the kernel, and what other makers do.
const SYSTEM_FILES: [[&str; 2]; 2] = [["IBMBIO.COM", "IBMDOS.COM"], ["IO.SYS", "MSDOS.SYS"]];
const SHELL: &str = "COMMAND.COM";

/// The system files of one disk.
#[derive(Debug, Clone)]
pub(crate) struct BootDisk {
    /// The image or folder that holds them.
    pub source: String,
    pub bios: Vec<u8>,
    pub kernel: Vec<u8>,
    pub shell: Vec<u8>,
}

impl BootDisk {
    pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
        SYSTEM_FILES.into_iter().flatten().chain([SHELL])
    }

    /// Each different DOS among the files. `incomplete` hears of a disk that lacks one of the three.
    pub(super) fn gather(found: &[Found], mut incomplete: impl FnMut(String)) -> Vec<Self> {
        let mut disks: Vec<Self> = Vec::new();
        for bios in found {
            let Some([_, kernel]) = SYSTEM_FILES.into_iter().find(|names| names[0] == bios.name) else { continue };
            let beside = |name| {
                let copy = found.iter().find(|copy| copy.name == name && copy.source == bios.source);
                copy.map(|copy| copy.contents.clone()).ok_or(name)
            };
            match beside(kernel).and_then(|kernel| Ok((kernel, beside(SHELL)?))) {
                Ok((kernel, shell)) => {
                    let disk = Self { source: bios.source.clone(), bios: bios.contents.clone(), kernel, shell };
                    if !disks.iter().any(|other| other.contents() == disk.contents()) {
                        disks.push(disk);
                    }
                }
                Err(name) => incomplete(format!("{}: a DOS disk, but it has no {name}", bios.source)),
            }
        }
        disks
    }

    fn contents(&self) -> [&[u8]; 3] {
        [&self.bios, &self.kernel, &self.shell]
    }
}
