//! A saved game as bytes.

use super::envelope::{Buffer, Kind};
use super::{Fault, Slot, Stored};
use crate::record::Concession;
use crate::session::{Mode, Session, Setup, Snapshot};
use crate::{Cell, Game, Level, Name, Opponent, Settings, Side};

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

/// The byte that says what board a save is for.
fn board_shape<G: Game>() -> u8 {
    if G::spec().rows == G::spec().columns { G::spec().columns } else { G::spec().rows << 4 | G::spec().columns }
}

/// `saved` is the save that the game in progress is known to have.
pub(super) fn encode<G: Stored>(
    buffer: &mut Buffer,
    session: &Session<G>,
    name: &Name,
    time: &Time,
    saved: Option<(Slot, u16)>,
) {
    let (record, setup) = (&session.record, &session.setup);
    let start = record.start();
    buffer.begin();
    buffer.extend(name.padded());
    buffer.push(0);
    buffer.extend(time);
    buffer.extend(&[
        G::number(start.rules()),
        session.opponent as u8,
        session.level as u8,
        setup.player as u8,
        setup.player_opened.into(),
        setup.rated.map_or(0, |level| level as u8 + 1),
        setup.puzzle_plies().unwrap_or(0),
        start.to_move() as u8,
        board_shape::<G>(),
    ]);
    buffer.push_word(record.played().len() as u16);
    buffer.push_word(record.moves().len() as u16);
    for cell in Cell::all::<G>() {
        buffer.push(start.piece(cell).map_or(0, |side| side as u8 + 1));
    }
    for step in record.moves() {
        buffer.extend(&[step.from.0, step.to.0]);
    }
    let tail = encode_tail(session, saved);
    buffer.extend(if tail[2..] == [0; TAIL - 2] { &tail[..2] } else { &tail });
    buffer.seal::<G>(Kind::Save);
}

fn encode_tail<G: Game>(session: &Session<G>, saved: Option<(Slot, u16)>) -> [u8; TAIL] {
    let (record, linked) = (&session.record, session.setup.is_linked());
    let (slot, stamp) = saved.map_or((0, 0), |(slot, stamp)| (u8::try_from(slot.0).unwrap_or(0), stamp));
    let (stop, stop_concession) = record.stop();
    let to_stop = if linked { stop.wrapping_sub(record.played().len()) as u16 } else { 0 };
    let [stamp, offset, identity] = [stamp.to_le_bytes(), to_stop.to_le_bytes(), session.identity.to_le_bytes()];
    [
        linked.into(),
        record.concession() as u8,
        session.helped.into(),
        slot,
        stamp[0],
        stamp[1],
        offset[0],
        offset[1],
        if to_stop == 0 { 0 } else { stop_concession as u8 },
        0,
        identity[0],
        identity[1],
    ]
}

/// The game in a save's body, unless one of its fields is out of range.
pub(super) fn decode<G: Stored>(body: &[u8]) -> Option<Snapshot<'_, G>> {
    let (fixed, rest) = body.split_first_chunk::<FIXED>()?;
    let [.., rules, opponent, level, player, opened, rated, puzzle_plies, to_move, shape, _, _, _, _] = *fixed;
    if shape != board_shape::<G>() || opponent | player | opened | to_move > 1 || rated > 4 {
        return None;
    }
    let (plies, move_count) = (word_at(fixed, FIXED - 4), word_at(fixed, FIXED - 2));
    let (cells, rest) = rest.split_at_checked(usize::from(G::spec().columns * G::spec().rows))?;
    let (moves, rest) = rest.as_chunks().0.split_at_checked(move_count.into())?;
    let start = G::arrange(*G::file_spec().rules.get(usize::from(rules))?, side(to_move), cells)?;

    let mut tail = [0; TAIL];
    tail.iter_mut().zip(rest.as_flattened()).for_each(|(field, &byte)| *field = byte);
    let [linked, concession, helped, slot, _, _, _, _, stop_concession, ..] = tail;
    let (stamp, identity) = (word_at(&tail, 4), word_at(&tail, 10));
    let to_stop = if linked == 1 { word_at(&tail, 6) } else { 0 };
    let concession = Concession::from_number(if to_stop == 0 { concession } else { stop_concession })?;

    let mode = match (linked, puzzle_plies) {
        (0, 0) => Mode::Local,
        (0, plies) => Mode::Puzzle(plies),
        // The far end would know nothing of another first position.
        (1, 0) if rated == 0 && start == G::start(start.rules(), true) => Mode::Linked,
        _ => return None,
    };
    let rated = Level::ALL.get(usize::from(rated).wrapping_sub(1)).copied();
    Some(Snapshot {
        start,
        moves,
        plies: plies.into(),
        stop: (plies.wrapping_add(to_stop).into(), concession),
        setup: Setup { mode, player: side(player), player_opened: opened == 1, rated },
        opponent: if opponent == 0 { Opponent::Computer } else { Opponent::Human },
        level: *Level::ALL.get(usize::from(level))?,
        helped: helped != 0,
        identity,
        saved: (1..Slot::end::<G>()).contains(&slot.into()).then_some((Slot(slot.into()), stamp)),
    })
}

fn word_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn side(number: u8) -> Side {
    if number == 0 { Side::White } else { Side::Black }
}

impl<G: Stored> Saved<G> {
    /// The same save with another first position, which may be of another type.
    pub fn with_start<H>(&self, start: H) -> Saved<H> {
        let Self { name, settings, player, player_opened, .. } = *self;
        Saved { name, start, settings, player, player_opened }
    }

    /// Reads a foreign save.
    pub(super) fn import(bytes: &[u8], settings: &Settings) -> Result<Self, Fault> {
        let start = G::start(G::Rules::default(), true);
        let mut saved =
            Self { name: Name::default(), start, settings: *settings, player: start.to_move(), player_opened: true };
        G::import(bytes, &mut saved)?;
        Ok(saved)
    }

    /// It is a game without moves, which does not count.
    pub(super) fn snapshot(&self) -> Snapshot<'static, G> {
        Snapshot {
            start: self.start,
            moves: &[],
            plies: 0,
            stop: (0, Concession::None),
            setup: Setup { mode: Mode::Local, player: self.player, player_opened: self.player_opened, rated: None },
            opponent: self.settings.opponent,
            level: self.settings.level,
            helped: false,
            identity: 0,
            saved: None,
        }
    }
}
