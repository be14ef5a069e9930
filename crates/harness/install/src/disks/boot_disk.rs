//! The user's DOS disks. One that can boot is known by its three system files, whoever made it.

use disk_image::BootDisk;

use super::search::Found;

/// What IBM and Compaq call the BIOS and the kernel, and what other makers do.
const SYSTEM_FILES: [[&str; 2]; 2] = [["IBMBIO.COM", "IBMDOS.COM"], ["IO.SYS", "MSDOS.SYS"]];
const SHELL: &str = "COMMAND.COM";

pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
    SYSTEM_FILES.into_iter().flatten().chain([SHELL])
}

/// Each different DOS among the files. `incomplete` hears of a disk that lacks one of the three.
pub(super) fn gather(found: &[Found], mut incomplete: impl FnMut(String)) -> Vec<BootDisk> {
    let mut disks: Vec<BootDisk> = Vec::new();
    for bios in found {
        let Some([_, kernel]) = SYSTEM_FILES.into_iter().find(|names| names[0] == bios.name) else { continue };
        let beside = |name| {
            let copy = found.iter().find(|copy| copy.name == name && copy.source == bios.source);
            copy.map(|copy| copy.contents.clone()).ok_or(name)
        };
        match beside(kernel).and_then(|kernel| Ok((kernel, beside(SHELL)?))) {
            Ok((kernel, shell)) => {
                let disk = BootDisk { source: bios.source.clone(), bios: bios.contents.clone(), kernel, shell };
                if !disks.iter().any(|other| contents(other) == contents(&disk)) {
                    disks.push(disk);
                }
            }
            Err(name) => incomplete(format!("{}: a DOS disk, but it has no {name}", bios.source)),
        }
    }
    disks
}

fn contents(disk: &BootDisk) -> [&[u8]; 3] {
    [&disk.bios, &disk.kernel, &disk.shell]
}
