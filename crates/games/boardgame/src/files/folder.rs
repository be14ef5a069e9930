//! The files in the folder of saves, and how one is replaced without ever being half written.
//!
//! DOS cannot rename over a file. So the new bytes go to `NAME.NEW`; the file steps aside as
//! `NAME.OLD`; and the new one takes its name. A reader that finds no file takes `NAME.OLD`, and one that
//! finds an empty file takes `NAME.NEW`.
//!
//! The game in progress is written far more often, so it has two copies that are written over in turn. That takes
//! fewer sectors, and leaves the disk's allocation table alone unless the file grows.

use super::envelope::Buffer;
use super::{Fault, Stored, renamed};
use arrayvec::ArrayVec;

/// The folder of saves. Names are 8.3 and in capitals. They are our own, or ones that [`list`](Self::list) has reported.
pub trait Disk {
    /// Reads as much of a file as fits, and returns the count.
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault>;

    /// Makes or empties a file, and the folder if need be, writes `bytes` and closes it. It may fail halfway.
    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault>;

    /// Like [`write`](Self::write), but a file that exists may keep its place on the disk and its bytes past these.
    fn overwrite(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        self.write(name, bytes)
    }

    /// Renames a file. It fails if `to` exists.
    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault>;

    /// Deletes a file.
    fn remove(&mut self, name: &[u8]) -> Result<(), Fault>;

    /// Reports the name of every file: none, if there is no folder yet.
    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault>;
}

/// The place of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(super) u16);

pub(super) type FileName = ArrayVec<u8, 12>;

pub(super) const OLD: &[u8; 3] = b"OLD";
pub(super) const NEW: &[u8; 3] = b"NEW";
const BAD: &[u8; 3] = b"BAD";

impl Slot {
    /// The game in progress, and its second copy.
    pub(super) const RESUME: Self = Self(0);
    pub(super) const BACKUP: Self = Self(100);
    /// The saves of the player are 1 to this. Foreign saves have their number plus 100.
    pub(super) const LAST_OWN: u16 = 99;
    pub(super) const PROFILE: Self = Self(200);
    /// From here on are the saves with names of the player's own: see [`renamed`].
    pub(super) const FIRST_RENAMED: Self = Self(256);

    /// One more than the highest slot that a numbered save of `G` can have.
    pub(super) fn end<G: Stored>() -> u16 {
        Self::BACKUP.0 + 1 + G::file_spec().foreign_saves.map_or(0, |saves| saves.count.into())
    }

    /// Whether this is a save of another program.
    pub fn is_foreign(self) -> bool {
        self.0 > Self::BACKUP.0 && self.0 < Self::PROFILE.0
    }

    /// Whether this is a save whose file has a name of the player's own, and so no number.
    pub fn is_renamed(self) -> bool {
        self.0 >= Self::FIRST_RENAMED.0
    }

    /// The number in the name of its file.
    pub fn number(self) -> u8 {
        (self.0 % 100) as u8
    }

    /// The save that a file may hold, judging by its name.
    pub(super) fn of<G: Stored>(name: &[u8]) -> Option<Self> {
        let [.., tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'.', _, _, _] = *name else { return None };
        let number = u16::from((tens - b'0') * 10 + (ones - b'0'));
        let (own, foreign) = (Self(number), Self(number + 100));
        if *name == *own.name::<G>(None) || *name == *own.name::<G>(Some(OLD)) {
            Some(own)
        } else {
            (number > 0 && foreign.0 < Self::end::<G>() && *name == *foreign.name::<G>(None)).then_some(foreign)
        }
    }

    /// Whether the game gives this name to a save of its own, or to a copy of one.
    pub(super) fn is_own_name<G: Stored>(name: &[u8]) -> bool {
        matches!(name.strip_prefix(G::file_spec().stem), Some([b'0'..=b'9', b'0'..=b'9', b'.', extension @ ..])
            if matches!(extension, b"GAM" | b"OLD" | b"NEW" | b"BAD") || name.ends_with(b"00.BAK"))
    }

    fn name<G: Stored>(self, extension: Option<&[u8; 3]>) -> FileName {
        let digits = [b'0' + self.number() / 10, b'0' + self.number() % 10];
        let (stem, digits, usual): (&[u8], &[u8], _) = match (self, G::file_spec().foreign_saves) {
            (Self::PROFILE, _) => (G::file_spec().stem, &[], b"CFG"),
            (Self::BACKUP, _) => (G::file_spec().stem, &digits, b"BAK"),
            (_, Some(foreign)) if self.is_foreign() => (foreign.stem, &digits, foreign.extension),
            _ => (G::file_spec().stem, &digits, b"GAM"),
        };
        let mut name = FileName::new();
        for part in [stem, digits, b".", extension.unwrap_or(usual)] {
            part.iter().for_each(|&byte| name.push(byte));
        }
        name
    }

    pub(super) fn read<G: Stored>(self, disk: &mut impl Disk, buffer: &mut Buffer) -> Result<(), Fault> {
        if self.is_renamed() {
            buffer.length = renamed::name_of(disk, self).and_then(|name| disk.read(&name, &mut buffer.bytes))?;
            return Ok(());
        }
        buffer.length = match disk.read(&self.name::<G>(None), &mut buffer.bytes) {
            Err(Fault::Missing) if !self.is_foreign() && self != Self::BACKUP => {
                disk.read(&self.name::<G>(Some(OLD)), &mut buffer.bytes)
            }
            // DOS 2 begins a renaming by making an empty file. The new one is whole by then.
            Ok(0) if !self.is_foreign() => match disk.read(&self.name::<G>(Some(NEW)), &mut buffer.bytes) {
                Err(Fault::Missing) => Ok(0),
                read => read,
            },
            read => read,
        }?;
        Ok(())
    }

    pub(super) fn replace<G: Stored>(self, disk: &mut impl Disk, buffer: &Buffer) -> Result<(), Fault> {
        self.write_draft::<G>(disk, buffer)?;
        self.commit::<G>(disk)
    }

    /// The first half of [`replace`](Self::replace), which leaves the file as it is.
    pub(super) fn write_draft<G: Stored>(self, disk: &mut impl Disk, buffer: &Buffer) -> Result<(), Fault> {
        let written = disk.write(&self.name::<G>(Some(NEW)), buffer.as_bytes());
        written.inspect_err(|&fault| self.drop_draft::<G>(disk, fault))
    }

    #[inline(never)] // It holds a `Buffer`.
    pub(super) fn draft_stamp<G: Stored>(self, disk: &mut impl Disk) -> Result<u16, Fault> {
        let mut buffer = Buffer::EMPTY;
        buffer.length = disk.read(&self.name::<G>(Some(NEW)), &mut buffer.bytes)?;
        Ok(buffer.stamp())
    }

    /// The second half.
    pub(super) fn commit<G: Stored>(self, disk: &mut impl Disk) -> Result<(), Fault> {
        let (name, old, new) = (self.name::<G>(None), self.name::<G>(Some(OLD)), self.name::<G>(Some(NEW)));
        let mut steps = || {
            // Without the file, an old one that an earlier cut left is the only copy, and has to stay for now.
            if found(disk.read(&name, &mut []).map(drop))? {
                found(disk.remove(&old))?;
                disk.rename(&name, &old)?;
            }
            disk.rename(&new, &name)
        };
        // Whichever is left over is never read, so failing to remove it loses nothing.
        steps().inspect_err(|&fault| self.drop_draft::<G>(disk, fault))?;
        _ = disk.remove(&old);
        Ok(())
    }

    /// A drive that refuses all writing is not asked again, since it takes seconds to refuse.
    pub(super) fn drop_draft<G: Stored>(self, disk: &mut impl Disk, cause: Fault) {
        if !matches!(cause, Fault::WriteProtected | Fault::NotReady) {
            _ = disk.remove(&self.name::<G>(Some(NEW)));
        }
    }

    pub(super) fn overwrite<G: Stored>(self, disk: &mut impl Disk, buffer: &Buffer) -> Result<(), Fault> {
        disk.overwrite(&self.name::<G>(None), buffer.as_bytes())
    }

    /// Renames a file that is of no use to `NAME.BAD`, so that a new one does not destroy it.
    pub(super) fn set_aside<G: Stored>(self, disk: &mut impl Disk) -> Result<(), Fault> {
        let (name, bad) = (self.name::<G>(None), self.name::<G>(Some(BAD)));
        found(disk.remove(&bad))?;
        found(disk.rename(&name, &bad)).map(drop)
    }

    pub(super) fn remove<G: Stored>(self, disk: &mut impl Disk) -> Result<(), Fault> {
        if self.is_renamed() {
            return renamed::name_of(disk, self).and_then(|name| disk.remove(&name));
        }
        let (name, new) = (self.name::<G>(None), self.name::<G>(Some(NEW)));
        // The old one goes first, or a cut would bring it back.
        found(disk.remove(&self.name::<G>(Some(OLD))))?;
        found(disk.remove(&new))?;
        // Under this name, a file that a cut leaves half deleted is found by `tidy`.
        match disk.rename(&name, &new) {
            Ok(()) => disk.remove(&new).inspect_err(|_| _ = disk.rename(&new, &name)),
            // Renaming may need room in the folder, which is what the player wants to make.
            Err(Fault::Missing | Fault::Denied | Fault::DiskFull) => found(disk.remove(&name)).map(drop),
            Err(fault) => Err(fault),
        }
    }
}

/// Whether a call found its file.
pub(super) fn found(result: Result<(), Fault>) -> Result<bool, Fault> {
    match result {
        Ok(()) => Ok(true),
        Err(Fault::Missing) => Ok(false),
        Err(fault) => Err(fault),
    }
}
