//! The user's installed copies of DOS.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use disk_image::{BootDisk, Files, Floppy, HardDisk};
use dosbox::{DosBox, Drives};
use harness_common::{At, Dos, Error, Result, data_folder, replace_file, scratch_folder};
use host_tools::poll;

/// In the host's time. An idle host needs a second.
const BOOT_TIMEOUT: Duration = Duration::from_secs(30);
const NAMES: [&str; 3] = ["IBMBIO.COM", "IBMDOS.COM", "COMMAND.COM"];

/// What a DOS says that it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    major: u8,
    minor: u8,
}

impl Version {
    /// Boots `disk` and asks it, which also shows that it works in DOSBox.
    pub fn of(disk: &BootDisk) -> Result<Self> {
        let mut files = Files::new();
        files.insert("VERSION.COM", boot::programs::version())?;
        let mut hard_disk = HardDisk::blank();
        hard_disk.install(disk, &["version > VERSION".into()])?;
        hard_disk.write("", &files)?;

        let folder = scratch_folder()?;
        let mut dosbox = DosBox::new(folder.path(), dosbox::DOS)?;
        dosbox.set("cpu", "cycles", "fixed 20000");
        let drives = Drives::boot(&mut dosbox, folder.path(), &hard_disk, None, "")?;
        let mut process = dosbox.start_unseen()?;
        let answer = poll(BOOT_TIMEOUT, || {
            process.check_running()?;
            Ok(drives.file("VERSION")?.and_then(|bytes| <[u8; 2]>::try_from(bytes).ok()))
        })?;
        let [major, minor] = answer.ok_or_else(|| Error::Package("it does not boot in DOSBox".into()))?;
        Ok(Self { major, minor })
    }

    /// The system that it is installed as, if it is DOS 2 or 3.
    pub fn dos(self) -> Option<Dos> {
        Dos::ALL.into_iter().find(|&dos| dos as u8 == self.major)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DOS {}.{:02}", self.major, self.minor)
    }
}

/// The place where a DOS is or would be installed: one floppy image, which a single rename replaces.
pub struct DosInstall {
    dos: Dos,
    path: PathBuf,
}

impl DosInstall {
    /// The place in the user's data folder.
    pub fn locate(dos: Dos) -> Result<Self> {
        Ok(Self { dos, path: data_folder()?.join("dos").join(format!("{}.img", dos.name())) })
    }

    /// The image that holds the install.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the image is there.
    pub fn is_installed(&self) -> bool {
        self.path.is_file()
    }

    /// Keeps the system files of `disk`, in place of any earlier ones.
    pub fn install(&self, disk: &BootDisk) -> Result<()> {
        let mut files = Files::new();
        for (name, contents) in NAMES.into_iter().zip([&disk.bios, &disk.kernel, &disk.shell]) {
            files.insert(name, contents.as_slice())?;
        }
        replace_file(&self.path, &Floppy::K360.image(&files)?)
    }

    /// The installed system files.
    pub fn read(&self) -> Result<BootDisk> {
        if !self.is_installed() {
            return Err(Error::DosNotInstalled(self.dos));
        }
        let source = self.path.display().to_string();
        let files = Floppy::read(&fs::read(&self.path).at(&self.path)?).and_then(Result::ok).unwrap_or_default();
        match NAMES.map(|name| files.get(name).map(<[u8]>::to_vec)) {
            [Some(bios), Some(kernel), Some(shell)] => Ok(BootDisk { source, bios, kernel, shell }),
            _ => Err(Error::Package(format!("{source} is damaged: install {} again", self.dos))),
        }
    }
}
