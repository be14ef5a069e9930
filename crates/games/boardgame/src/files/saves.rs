//! The player's saves: listing, saving, loading and deleting them, beside other instances that do the same.

use super::envelope::{Buffer, Kind, begins_save};
use super::save::{NAME, Saved, Time, decode, encode};
use super::{Disk, Fault, Slot, Stored, renamed};
use crate::session::Session;
use crate::{Controller, Name, Settings};

/// A line of the list of saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Where the save is.
    pub slot: Slot,
    /// Tells this save from any other that takes its place later.
    pub stamp: u16,
    /// What the player called it, as far as that can be read.
    pub name: Name,
    /// When it was made. A foreign save has no time.
    pub time: Option<Time>,
    /// Why it cannot be loaded, as far as that shows without playing through it.
    pub fault: Option<Fault>,
    /// The name of its file, if that is one of the player's own.
    pub file: Option<Name>,
}

/// The most saves that [`list`] reports: the player's numbered ones, and as many others.
pub const MAX_SAVES: usize = 2 * Slot::LAST_OWN as usize;

/// The stamp of a file that could not be read.
const UNREADABLE: u16 = 0;

#[inline(never)] // It holds a `Buffer`.
pub(super) fn describe<G: Stored>(disk: &mut impl Disk, slot: Slot) -> Entry {
    let mut buffer = Buffer::EMPTY;
    let read = slot.read::<G>(disk, &mut buffer);
    let stamp = read.map_or(UNREADABLE, |()| buffer.stamp());
    let mut entry = Entry { slot, stamp, name: Name::default(), time: None, fault: None, file: None };
    let mut fill = || {
        read?;
        if slot.is_foreign() {
            entry.name = Saved::<G>::import(buffer.as_bytes(), &Settings::default())?.name;
        } else {
            let (name, rest) = buffer.open::<G>(Kind::Save)?.split_first_chunk::<NAME>().ok_or(Fault::Impossible)?;
            (entry.name, entry.time) = (Name::new(name), rest.first_chunk().copied());
        }
        Ok(())
    };
    entry.fault = fill().err();
    entry
}

/// Reports every save, readable or not: the player's own by their numbers, then the foreign ones, and then those whose
/// files have other names.
///
/// # Errors
/// If the folder cannot be searched, or its disk is taken out.
pub fn list<G: Stored>(disk: &mut impl Disk, found: &mut dyn FnMut(&Entry)) -> Result<(), Fault> {
    let mut count = 0;
    list_numbered::<G>(disk, &mut |entry| {
        count += 1;
        found(entry);
    })?;
    renamed::search(disk, Slot::is_own_name::<G>, begins_save::<G>, &mut |disk, slot, file| {
        if count < MAX_SAVES {
            count += 1;
            found(&Entry { file: Some(Name::new(file)), ..describe::<G>(disk, slot) });
        }
    })
}

fn list_numbered<G: Stored>(disk: &mut impl Disk, found: &mut dyn FnMut(&Entry)) -> Result<(), Fault> {
    let mut present = [false; Slot::PROFILE.0 as usize];
    disk.list(&mut |name| {
        if let Some(place) = Slot::of::<G>(name).and_then(|slot| present.get_mut(usize::from(slot.0))) {
            *place = true;
        }
    })?;
    for (number, &present) in present.iter().enumerate() {
        if present && number > 0 {
            let entry = describe::<G>(disk, Slot(number as u16));
            match entry.fault {
                Some(Fault::Missing) => {}
                Some(Fault::NotReady) => return Err(Fault::NotReady),
                _ => found(&entry),
            }
        }
    }
    Ok(())
}

/// The player's numbered save called `name`, in any letter case, with its stamp. Failing that, or for no name, the first
/// free slot. A save that cannot be read keeps its slot.
///
/// # Errors
/// [`Fault::NoFreeSlot`], or if the folder cannot be searched.
pub fn place_for<G: Stored>(disk: &mut impl Disk, name: Option<&Name>) -> Result<(Slot, Option<u16>), Fault> {
    let (mut free, mut same) = (1, None);
    list_numbered::<G>(disk, &mut |entry| {
        free += u16::from(entry.slot.0 == free);
        if entry.time.is_some() && name.is_some_and(|name| name.matches(&entry.name)) {
            same = Some((entry.slot, Some(entry.stamp)));
        }
    })?;
    same.or((free <= Slot::LAST_OWN).then_some((Slot(free), None))).ok_or(Fault::NoFreeSlot)
}

/// Fails unless `slot` still holds the save that `stamp` came from, or for `None` is still free.
pub(super) fn check_unchanged<G: Stored>(disk: &mut impl Disk, slot: Slot, stamp: Option<u16>) -> Result<(), Fault> {
    let entry = describe::<G>(disk, slot);
    match entry.fault {
        // A save on a bad sector has been listed as unreadable, and the player must be able to be rid of it.
        Some(Fault::Drive) if stamp == Some(UNREADABLE) => Ok(()),
        Some(fault) if fault.is_of_drive() => Err(fault),
        fault if stamp == (fault != Some(Fault::Missing)).then_some(entry.stamp) => Ok(()),
        _ => Err(Fault::Changed),
    }
}

/// Also fails unless `slot` may be changed.
fn check_writable<G: Stored>(disk: &mut impl Disk, slot: Slot, stamp: Option<u16>) -> Result<(), Fault> {
    if slot.is_foreign() { Err(Fault::Foreign) } else { check_unchanged::<G>(disk, slot, stamp) }
}

/// Writes the game without a look at what `slot` holds, and returns its stamp. One of the player's saves is only
/// drafted, and has yet to be committed.
#[inline(never)] // An entry into the games' segment FILES.
pub(super) fn write_to<G: Stored>(
    disk: &mut impl Disk,
    slot: Slot,
    session: &Session<G>,
    name: &Name,
    time: &Time,
) -> Result<u16, Fault> {
    let mut buffer = Buffer::EMPTY;
    let in_progress = matches!(slot, Slot::RESUME | Slot::BACKUP);
    encode(&mut buffer, session, name, time, session.saved.filter(|_| in_progress));
    if in_progress { slot.overwrite::<G>(disk, &buffer) } else { slot.write_draft::<G>(disk, &buffer) }?;
    Ok(buffer.stamp())
}

/// Saves the whole game in a place that [`place_for`] gave.
///
/// # Errors
/// Whatever was in the slot is still there then.
pub fn save<G: Stored>(
    disk: &mut impl Disk,
    place: (Slot, Option<u16>),
    controller: &mut Controller<G>,
    name: &Name,
    time: &Time,
) -> Result<(), Fault> {
    if place.0.is_renamed() {
        return Err(Fault::Denied);
    }
    check_writable::<G>(disk, place.0, place.1)?;
    let stamp = write_to(disk, place.0, &controller.session, name, time)?;
    place.0.commit::<G>(disk)?;
    controller.session.set_saved(Some((place.0, stamp)));
    Ok(())
}

/// Like [`save`], for a file that the player takes away. It does not count as a save that holds the game, and one that
/// did still does.
///
/// # Errors
/// As for [`save`].
pub fn save_copy<G: Stored>(
    disk: &mut impl Disk,
    place: (Slot, Option<u16>),
    controller: &mut Controller<G>,
    name: &Name,
    time: &Time,
) -> Result<(), Fault> {
    let saved = controller.session.saved;
    save(disk, place, controller, name, time).map(|()| controller.session.set_saved(saved))
}

/// Whether a save is known to be gone, changed or unreadable. One on a floppy that has been taken out is trusted.
pub(super) fn is_lost<G: Stored>(disk: &mut impl Disk, (slot, stamp): (Slot, u16)) -> bool {
    !matches!(check_unchanged::<G>(disk, slot, Some(stamp)), Ok(()) | Err(Fault::NotReady))
}

/// Replaces the game of `controller` with a save. With a `stamp`, it has to be the save that was listed. The game goes on
/// with its own opponent and level, and the settings stay as they are.
///
/// # Errors
/// The game is as it was then.
pub fn load<G: Stored>(
    disk: &mut impl Disk,
    slot: Slot,
    listed_stamp: Option<u16>,
    controller: &mut Controller<G>,
) -> Result<(), Fault> {
    let stamp = read(disk, slot, listed_stamp, controller)?;
    controller.session.set_saved(Some((slot, stamp)));
    Ok(())
}

/// Like [`load`], but the file does not count as a save that holds the game. Returns its stamp.
#[inline(never)] // It holds a `Buffer`.
pub(super) fn read<G: Stored>(
    disk: &mut impl Disk,
    slot: Slot,
    listed_stamp: Option<u16>,
    controller: &mut Controller<G>,
) -> Result<u16, Fault> {
    let mut buffer = Buffer::EMPTY;
    slot.read::<G>(disk, &mut buffer)?;
    let stamp = buffer.stamp();
    if listed_stamp.is_some_and(|listed| listed != stamp) {
        return Err(Fault::Changed);
    }
    let game = if slot.is_foreign() {
        Saved::import(buffer.as_bytes(), controller.settings())?.snapshot()
    } else {
        decode(buffer.open::<G>(Kind::Save)?).ok_or(Fault::Impossible)?
    };
    controller.restore(&game).map_err(|_| Fault::Impossible)?;
    Ok(stamp)
}

/// Deletes a save that was listed with `stamp`.
///
/// # Errors
/// If the save is foreign or has changed, or the disk refuses.
pub fn delete<G: Stored>(disk: &mut impl Disk, slot: Slot, stamp: u16) -> Result<(), Fault> {
    check_writable::<G>(disk, slot, Some(stamp))?;
    slot.remove::<G>(disk)
}
