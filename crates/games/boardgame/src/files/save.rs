//! A saved game as bytes.

use super::envelope::{Buffer, Kind};
use super::{Fault, Slot, Stored};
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
    /// The opponent and the level to play on with. The other settings stay as the player has them.
    pub settings: Settings,
    /// The side of the player.
    pub player: Side,
    /// Whether the player opened the game.
    pub player_opened: bool,
}

pub(super) const NAME: usize = Name::MAX_LENGTH + 1;
/// The bytes of a body that come before its cells.
const FIXED: usize = NAME + 18;
/// The bytes that may follow its moves. Those that a file lacks are 0.
const TAIL: usize = 12;

/// `saved` is the save that the game in progress is known to have.
pub(super) fn encode<G: Stored>(
    buffer: &mut Buffer,
    session: &Session<G>,
    name: &Name,
    time: &Time,
    saved: Option<(Slot, u16)>,
) {
    let (record, terms) = (session.record(), &session.terms);
    let start = record.start();
    buffer.begin();
    buffer.extend(name.padded());
    buffer.push(0);
    buffer.extend(time);
    buffer.extend(&[
        G::number(start.rules()),
        session.opponent as u8,
        session.level as u8,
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
    let (slot, [low, high]) = saved.map_or((0, [0; 2]), |(slot, stamp)| (slot.0, stamp.to_le_bytes()));
    let (stop, ending) = record.stop();
    let away = if terms.linked { stop.wrapping_sub(record.played().len()) as u16 } else { 0 };
    let ([e, f], stop_ending) = (away.to_le_bytes(), if away == 0 { 0 } else { ending as u8 });
    let ([g, h], linked, helped) = (session.identity.to_le_bytes(), terms.linked.into(), session.helped.into());
    let tail: [u8; TAIL] = [linked, record.ending() as u8, helped, slot, low, high, e, f, stop_ending, 0, g, h];
    buffer.extend(if tail[2..] == [0; TAIL - 2] { &tail[..2] } else { &tail });
    buffer.seal::<G>(Kind::Save);
}

/// Changes nothing, and returns `None`, unless the whole body makes sense.
pub(super) fn decode<G: Stored>(body: &[u8], session: &mut Session<G>) -> Option<()> {
    let (fixed, rest) = body.split_first_chunk::<FIXED>()?;
    let [.., rules, opponent, level, player, opened, rated, puzzle_plies, to_move, size, a, b, c, d] = *fixed;
    if size != G::SIZE || opponent | player | opened | to_move > 1 || level > 3 || rated > 4 {
        return None;
    }
    let side = |number| if number == 0 { Side::White } else { Side::Black };
    let (cells, rest) = rest.split_at_checked(usize::from(G::SIZE * G::SIZE))?;
    let (moves, rest) = rest.as_chunks().0.split_at_checked(usize::from(u16::from_le_bytes([c, d])))?;
    let mut tail = [0; TAIL];
    tail.iter_mut().zip(rest.as_flattened()).for_each(|(field, &byte)| *field = byte);
    let [linked, ending, helped, slot, low, high, e, f, stop_ending, _, g, h] = tail;
    let (plies, away) = (u16::from_le_bytes([a, b]), if linked == 1 { u16::from_le_bytes([e, f]) } else { 0 });
    let stop = Some(usize::from(plies.wrapping_add(away))).filter(|&stop| stop <= moves.len())?;
    let ending = Ending::of(if away == 0 { ending } else { stop_ending })?;
    let start = G::arrange(*G::RULES.get(usize::from(rules))?, side(to_move), cells)?;
    // The far end would know nothing of another first position.
    if linked > u8::from(puzzle_plies | rated == 0 && start == G::start(start.rules(), true)) {
        return None;
    }
    let opponent = if opponent == 0 { Opponent::Computer } else { Opponent::Human };
    let level = Level::ALL[usize::from(level)];
    let rated = Level::ALL.get(usize::from(rated).wrapping_sub(1)).copied();
    let terms = Terms { player: side(player), player_opened: opened == 1, rated, puzzle_plies, linked: linked == 1 };
    session.restore(start, moves, plies.into(), terms, (opponent, level))?;
    session.record.set_stop(stop, ending);
    session.helped |= helped != 0;
    session.identity = u16::from_le_bytes([g, h]);
    session.saved = (1..Slot::COUNT).contains(&slot.into()).then_some((Slot(slot), u16::from_le_bytes([low, high])));
    Some(())
}

/// Reads a save of the earlier program.
pub(super) fn import<G: Stored>(bytes: &[u8], settings: &Settings) -> Result<Saved<G>, Fault> {
    let start = G::start(G::Rules::default(), true);
    let mut saved =
        Saved { name: Name::default(), start, settings: *settings, player: start.to_move(), player_opened: true };
    G::import(bytes, &mut saved)?;
    Ok(saved)
}

/// Gives `session` the game that [`import`] has read.
pub(super) fn take_over<G: Stored>(saved: &Saved<G>, session: &mut Session<G>) -> Option<()> {
    let Saved { start, ref settings, player, player_opened, .. } = *saved;
    let terms = Terms { player, player_opened, rated: None, puzzle_plies: 0, linked: false };
    session.restore(start, &[], 0, terms, (settings.opponent, settings.level))
}
