//! Saves that the player has given names of their own, such as `FRIEND.GAM`.
//!
//! They are known by their first bytes, since all the games share the folder. The slot of one is its place among the
//! folder's files, so only its stamp can tell whether a slot that was listed still means the same save.

use super::folder::FileName;
use super::{Disk, Fault, Slot};
use arrayvec::ArrayVec;

/// The name of the file in `slot`.
pub(super) fn name_of(disk: &mut impl Disk, slot: Slot) -> Result<FileName, Fault> {
    let (mut place, mut found) = (Slot::FIRST_RENAMED, None);
    disk.list(&mut |name| {
        if place == slot {
            found = FileName::try_from(name).ok();
        }
        place.0 += 1;
    })?;
    found.ok_or(Fault::Missing)
}

/// Reports each file whose first bytes pass `is_signature`, apart from those that `is_own_name` knows.
pub(super) fn search<D: Disk>(
    disk: &mut D,
    is_own_name: fn(&[u8]) -> bool,
    is_signature: fn(&[u8]) -> bool,
    found: &mut dyn FnMut(&mut D, Slot, &[u8]),
) -> Result<(), Fault> {
    // No file can be read while the folder is being listed, so the names are gathered a few at a time.
    let mut first = Slot::FIRST_RENAMED;
    loop {
        let (mut names, mut place) = (ArrayVec::<(Slot, FileName), 16>::new(), Slot::FIRST_RENAMED);
        disk.list(&mut |name| {
            if place.0 >= first.0 && !name.starts_with(b".") && !is_own_name(name) {
                _ = FileName::try_from(name).map(|name| names.try_push((place, name)));
            }
            place.0 += 1;
        })?;
        for (slot, name) in &names {
            let mut start = [0; 8];
            match disk.read(name, &mut start) {
                Ok(_) if is_signature(&start) => found(disk, *slot, name),
                Err(Fault::NotReady) => return Err(Fault::NotReady),
                _ => {}
            }
            first = Slot(slot.0 + 1);
        }
        if !names.is_full() {
            return Ok(());
        }
    }
}
