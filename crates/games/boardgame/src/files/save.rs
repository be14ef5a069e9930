//! Saved games.

use super::envelope::{Buffer, Kind, crc};
use super::{Disk, Fault, Slot, Stored};
use crate::record::Ending;
use crate::session::Terms;
use crate::{Cell, Level, Name, Opponent, Session, Settings, Side};

/// A local time: the years since 1980, the month, day, hour and minute.
pub type Time = [u8; 5];

/// A save as it is being read. It starts as a new game under the settings in force, and [`Stored::import`] changes
/// what its file says.
#[non_exhaustive]
pub struct Saved<G> {
    /// What the player called it.
    pub name: Name,
    /// The position before the first move that the file holds.
    pub start: G,
    /// The settings to play on with.
    pub settings: Settings,
    /// The side of the player.
    pub player: Side,
    /// Whether the player opened the game.
    pub player_opened: bool,
}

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
    /// When it was made. A save of the earlier program has no time.
    pub time: Option<Time>,
    /// Why it cannot be loaded, as far as that shows without playing through it.
    pub fault: Option<Fault>,
}

const NAME: usize = Name::MAX_LENGTH + 1;
/// The bytes of a body that come before its cells.
const FIXED: usize = NAME + 18;

fn encode<G: Stored>(buffer: &mut Buffer, session: &Session<G>, name: &Name, time: &Time) {
    let (record, settings, terms) = (session.record(), session.settings(), &session.terms);
    let start = record.start();
    buffer.begin();
    buffer.extend(name.padded());
    buffer.push(0);
    buffer.extend(time);
    buffer.extend(&[
        G::number(start.rules()),
        settings.opponent as u8,
        settings.level as u8,
        terms.player as u8,
        terms.player_opened.into(),
        terms.rated.map_or(0, |level| level as u8 + 1),
        terms.puzzle_plies,
        start.to_move() as u8,
        G::SIZE,
    ]);
    buffer.push_word(record.played().len() as u16);
    buffer.push_word(record.moves().len() as u16);
    for cell in Cell::all::<G>() {
        buffer.push(start.piece(cell).map_or(0, |side| side as u8 + 1));
    }
    for step in record.moves() {
        buffer.extend(&[step.from.0, step.to.0]);
    }
    buffer.extend(&[terms.linked.into(), record.ending() as u8]);
    buffer.seal::<G>(Kind::Save);
}

/// Changes nothing, and returns `None`, unless the whole body makes sense.
fn decode<G: Stored>(body: &[u8], session: &mut Session<G>) -> Option<()> {
    let (fixed, rest) = body.split_first_chunk::<FIXED>()?;
    let [.., rules, opponent, level, player, opened, rated, puzzle_plies, to_move, size, a, b, c, d] = *fixed;
    if size != G::SIZE || opponent | player | opened | to_move > 1 || level > 3 || rated > 4 {
        return None;
    }
    let side = |number| if number == 0 { Side::White } else { Side::Black };
    let (cells, rest) = rest.split_at_checked(usize::from(G::SIZE * G::SIZE))?;
    let (moves, rest) = rest.as_chunks().0.split_at_checked(usize::from(u16::from_le_bytes([c, d])))?;
    let [linked, ending] = rest.first().copied().unwrap_or_default();
    let ending = Ending::of(ending)?;
    let start = G::arrange(*G::RULES.get(usize::from(rules))?, side(to_move), cells)?;
    // The far end would know nothing of another first position.
    if linked > u8::from(puzzle_plies | rated == 0 && start == G::start(start.rules(), true)) {
        return None;
    }
    let mut settings = *session.settings();
    settings.opponent = if opponent == 0 { Opponent::Computer } else { Opponent::Human };
    settings.level = Level::ALL[usize::from(level)];
    let rated = Level::ALL.get(usize::from(rated).wrapping_sub(1)).copied();
    let terms = Terms { player: side(player), player_opened: opened == 1, rated, puzzle_plies, linked: linked == 1 };
    session.restore(start, moves, u16::from_le_bytes([a, b]).into(), terms, &settings)?;
    session.record.end(ending);
    Some(())
}

fn import<G: Stored>(bytes: &[u8], settings: &Settings) -> Result<Saved<G>, Fault> {
    let start = G::start(G::Rules::default(), true);
    let mut saved =
        Saved { name: Name::default(), start, settings: *settings, player: start.to_move(), player_opened: true };
    G::import(bytes, &mut saved)?;
    Ok(saved)
}

/// A CRC of the bytes. A file that ends in its own CRC with the low byte first does not make this constant.
fn stamp(read: Result<(), Fault>, buffer: &Buffer) -> u16 {
    read.map_or(0, |()| crc(buffer.as_bytes()))
}

#[inline(never)]
fn describe<G: Stored>(disk: &mut impl Disk, slot: Slot) -> Entry {
    let mut buffer = Buffer::EMPTY;
    let read = slot.read::<G>(disk, &mut buffer);
    let mut entry = Entry { slot, stamp: stamp(read, &buffer), name: Name::default(), time: None, fault: None };
    let mut fill = || {
        read?;
        if slot.is_foreign() {
            entry.name = import::<G>(buffer.as_bytes(), &Settings::default())?.name;
        } else {
            let (name, rest) = buffer.open::<G>(Kind::Save)?.split_first_chunk::<NAME>().ok_or(Fault::Impossible)?;
            (entry.name, entry.time) = (Name::new(name), rest.first_chunk().copied());
        }
        Ok(())
    };
    entry.fault = fill().err();
    entry
}

/// Reports every save, readable or not: the player's own by their numbers, then those of the earlier program.
///
/// # Errors
/// If the folder cannot be searched.
pub fn list<G: Stored>(disk: &mut impl Disk, found: &mut dyn FnMut(&Entry)) -> Result<(), Fault> {
    let mut present = [false; Slot::COUNT];
    disk.list(&mut |name| {
        if let Some(place) = Slot::of::<G>(name).and_then(|slot| present.get_mut(usize::from(slot.0))) {
            *place = true;
        }
    })?;
    for (number, &present) in present.iter().enumerate() {
        if present && number > 0 {
            let entry = describe::<G>(disk, Slot(number as u8));
            if entry.fault != Some(Fault::Missing) {
                found(&entry);
            }
        }
    }
    Ok(())
}

/// The player's save called `name`, in any letter case, with its stamp. Failing that, or for no name, the first free
/// slot. A save that cannot be read keeps its slot.
///
/// # Errors
/// [`Fault::NoFreeSlot`], or if the folder cannot be searched.
pub fn place_for<G: Stored>(disk: &mut impl Disk, name: Option<&Name>) -> Result<(Slot, Option<u16>), Fault> {
    let (mut free, mut same) = (1, None);
    list::<G>(disk, &mut |entry| {
        free += u8::from(entry.slot.0 == free);
        if entry.time.is_some() && name.is_some_and(|name| name.matches(&entry.name)) {
            same = Some((entry.slot, Some(entry.stamp)));
        }
    })?;
    same.or((free <= Slot::LAST_OWN).then_some((Slot(free), None))).ok_or(Fault::NoFreeSlot)
}

/// Fails unless `slot` may be changed and still holds the save that `stamp` came from, or for `None` is still free.
fn claim<G: Stored>(disk: &mut impl Disk, slot: Slot, stamp: Option<u16>) -> Result<(), Fault> {
    if slot.is_foreign() {
        return Err(Fault::Foreign);
    }
    let entry = describe::<G>(disk, slot);
    match entry.fault {
        Some(fault @ (Fault::NotReady | Fault::Denied | Fault::Drive)) if stamp != Some(0) => Err(fault),
        fault if stamp == (fault != Some(Fault::Missing)).then_some(entry.stamp) => Ok(()),
        _ => Err(Fault::Changed),
    }
}

#[inline(never)]
pub(super) fn write<G: Stored>(
    disk: &mut impl Disk,
    slot: Slot,
    session: &Session<G>,
    name: &Name,
    time: &Time,
) -> Result<(), Fault> {
    let mut buffer = Buffer::EMPTY;
    encode(&mut buffer, session, name, time);
    slot.replace::<G>(disk, &buffer)
}

/// Saves the whole game in a place that [`place_for`] gave.
///
/// # Errors
/// Whatever was in the slot is still there then.
pub fn save<G: Stored>(
    disk: &mut impl Disk,
    (slot, stamp): (Slot, Option<u16>),
    session: &mut Session<G>,
    name: &Name,
    time: &Time,
) -> Result<(), Fault> {
    claim::<G>(disk, slot, stamp)?;
    write(disk, slot, session, name, time)?;
    session.set_saved(true);
    Ok(())
}

/// Replaces the game of `session` with a save. With a `stamp`, it has to be the save that was listed.
///
/// # Errors
/// The session is as it was then.
#[inline(never)]
pub fn load<G: Stored>(
    disk: &mut impl Disk,
    slot: Slot,
    listed_stamp: Option<u16>,
    session: &mut Session<G>,
) -> Result<(), Fault> {
    let mut buffer = Buffer::EMPTY;
    slot.read::<G>(disk, &mut buffer)?;
    if listed_stamp.is_some_and(|listed| listed != stamp(Ok(()), &buffer)) {
        return Err(Fault::Changed);
    }
    let restored = if slot.is_foreign() {
        let Saved { start, settings, player, player_opened, .. } = import::<G>(buffer.as_bytes(), session.settings())?;
        let terms = Terms { player, player_opened, rated: None, puzzle_plies: 0, linked: false };
        session.restore(start, &[], 0, terms, &settings)
    } else {
        decode(buffer.open::<G>(Kind::Save)?, session)
    };
    restored.ok_or(Fault::Impossible)
}

/// Deletes a save that was listed with `stamp`.
///
/// # Errors
/// If the save is the earlier program's or has changed, or the disk refuses.
pub fn delete<G: Stored>(disk: &mut impl Disk, slot: Slot, stamp: u16) -> Result<(), Fault> {
    claim::<G>(disk, slot, Some(stamp))?;
    slot.remove::<G>(disk)
}
