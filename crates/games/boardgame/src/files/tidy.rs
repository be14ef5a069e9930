//! Clears up after a power cut.
//!
//! DOS takes several writes to delete or rename a file. A cut between them can leave a `.NEW` or `.OLD` name whose
//! clusters are free already, and deleting it later would free those of another file. DOS 2 renames by making an empty
//! file, giving it the same clusters, and removing the first name, so there a cut can leave either stage as well.

use super::envelope::Buffer;
use super::folder::{FileName, NEW, OLD, found};
use super::{Disk, Fault, Stored};
use arrayvec::ArrayVec;

/// See [`Stored::STEM`].
const LONGEST_STEM: usize = 6;

/// Deletes the leftovers of all the games that share the folder. Call it at the start, before anything is written.
///
/// # Errors
/// If the disk refuses.
pub fn tidy_for<G: Stored>(disk: &mut impl Disk) -> Result<(), Fault> {
    clear_all(disk, Some(G::file_spec().stem))
}

/// Like [`tidy_for`], but takes any name of the right form for a game's, even `FRIEND01.OLD`.
///
/// # Errors
/// If the disk refuses.
pub fn tidy(disk: &mut impl Disk) -> Result<(), Fault> {
    clear_all(disk, None)
}

fn clear_all(disk: &mut impl Disk, own_stem: Option<&[u8]>) -> Result<(), Fault> {
    let mut leftovers = ArrayVec::<FileName, 16>::new();
    disk.list(&mut |name| {
        if matches!(name.last_chunk(), Some(b".NEW" | b".OLD")) && stem_of(name).len() <= LONGEST_STEM {
            _ = FileName::try_from(name).map(|name| leftovers.try_push(name));
        }
    })?;
    for leftover in &leftovers {
        let stem = stem_of(leftover);
        if own_stem.is_none_or(|own| own == stem) || has_been_played(disk, stem)? {
            found(clear(disk, leftover))?;
        }
    }
    Ok(())
}

/// What comes before the number, if there is one, and the extension.
fn stem_of(name: &[u8]) -> &[u8] {
    match name {
        [stem @ .., b'0'..=b'9', b'0'..=b'9', b'.', _, _, _] | [stem @ .., b'.', _, _, _] => stem,
        _ => name,
    }
}

/// Whether a game whose files begin with `stem` has left its settings or a game in progress.
fn has_been_played(disk: &mut impl Disk, stem: &[u8]) -> Result<bool, Fault> {
    let mut is_there = false;
    disk.list(&mut |name| is_there |= matches!(name.strip_prefix(stem), Some(b".CFG" | b"00.GAM" | b"00.BAK")))?;
    Ok(is_there)
}

#[inline(never)] // It holds a `Buffer`.
fn clear(disk: &mut impl Disk, leftover: &FileName) -> Result<(), Fault> {
    let mut buffer = Buffer::EMPTY;
    buffer.length = disk.read(leftover, &mut buffer.bytes)?;
    let is_save = matches!(leftover[..], [.., b'0'..=b'9', b'0'..=b'9', b'.', _, _, _]);
    if buffer.length > 0 && !buffer.as_bytes().starts_with(b"BG") || !is_save && buffer.as_bytes().starts_with(b"BGS") {
        // It is a file of the player's.
        return Ok(());
    }
    let (stamp, is_new) = (buffer.stamp(), leftover.ends_with(NEW));
    let file = with_extension(leftover, if is_save { b"GAM" } else { b"CFG" });
    if !found(disk.read(&file, &mut buffer.bytes).map(|length| buffer.length = length))? {
        // An old one is then the only copy.
        return if is_new { disk.remove(leftover) } else { Ok(()) };
    }
    if buffer.length == 0 {
        disk.remove(&file)?;
        return disk.rename(leftover, &file);
    }
    if buffer.stamp() != stamp {
        return disk.remove(leftover);
    }
    // The two may be one file with two names, so both go, and a copy takes their place.
    let copy = with_extension(leftover, if is_new { OLD } else { NEW });
    disk.write(&copy, buffer.as_bytes())?;
    disk.remove(leftover)?;
    disk.remove(&file)?;
    disk.rename(&copy, &file)
}

fn with_extension(name: &FileName, extension: &[u8; 3]) -> FileName {
    let mut name = name.clone();
    name.iter_mut().rev().zip(extension.iter().rev()).for_each(|(letter, &new)| *letter = new);
    name
}
