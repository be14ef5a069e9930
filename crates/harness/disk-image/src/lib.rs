//! The files of a DOS disk, and the FAT12 images of floppies and hard disks that hold them.

mod files;
mod floppy;
mod hard_disk;
mod volume;

pub use files::{Files, dos_name, dos_path, file_in};
pub use floppy::{Floppy, zip};
pub use hard_disk::{BootDisk, HardDisk};
pub use volume::{Entry, Volume, fill};
