//! Games as text, to take to other programs and to bring back. `docs/exchange.md` describes the formats.
//!
//! A [`Format`] turns text into a [`Transcript`] and back, and knows no rules. [`read`] then plays through the moves,
//! and [`Controller::import`] takes over the game that it has found legal.

mod diagram;
mod input;
mod move_list;
mod output;
mod tags;
mod transcript;

pub use input::{Input, MAX_LENGTH, Source};
pub use output::{Output, Sink};
pub use transcript::{Diagram, Remark, Transcript};

use crate::files::{Fault, Stored};
use crate::session::{Mode, Setup, Snapshot};
use crate::{Cell, Controller, Game, Move, Opponent, Record, Spec};
use arrayvec::ArrayVec;

/// The beginning of a word of the text, to quote to the player.
pub type Word = ArrayVec<u8, 12>;

/// As much of `text` as a [`Word`] holds.
pub fn quote(text: &[u8]) -> Word {
    let mut word = Word::new();
    text.iter().for_each(|&byte| _ = word.try_push(byte));
    word
}

/// Why a text gave no game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// The file could not be read.
    Fault(Fault),
    /// The text has neither a move nor a position.
    NoGame,
    /// The first game does not end within [`MAX_LENGTH`] bytes.
    TooLong,
    /// The text ends before a bracket is closed.
    CutShort,
    /// On the line with this number there is a word that makes no sense in its place.
    Unreadable(u16, Word),
    /// The move with this number, as players count, is not legal.
    IllegalMove(u16, Word),
    /// The first position is not whole, or cannot arise.
    ImpossiblePosition,
    /// The text names rules that the game does not have.
    UnknownRules(Word),
    /// The text says that it is about another kind of game.
    OtherGame,
    /// The game was played on a larger board, and its moves lie too far apart for this one.
    BoardTooLarge,
}

/// One way to write a game down.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What the names of its files end in.
    pub extension: &'static [u8; 3],
    /// Whether a game in this format begins just here.
    pub begins: fn(&[u8]) -> bool,
    /// Reads one game from there.
    pub read: fn(&mut Input, &mut Transcript) -> Result<(), Problem>,
    /// Writes one game.
    pub write: fn(&Transcript, &mut Output),
}

impl Format {
    /// The moves one after another, as in `f5d6c3` or `1. b1-b2 c4-c3`. Every game reads it.
    pub const MOVE_LIST: Self =
        Self { extension: b"TXT", begins: |_| false, read: move_list::read, write: move_list::write };

    /// The one of `formats` that the name of a file asks for, or else the first.
    pub fn for_file<'a>(formats: &'a [Self], name: &[u8]) -> &'a Self {
        let extension = name.iter().rposition(|&byte| byte == b'.').map_or(&[][..], |dot| &name[dot + 1..]);
        formats.iter().find(|format| format.extension.eq_ignore_ascii_case(extension)).unwrap_or(&formats[0])
    }
}

/// What the formats have to know about a game.
#[derive(Clone, Copy, Debug)]
struct Notation {
    columns: u8,
    rows: u8,
    ranks_from_top: bool,
    pieces_move: bool,
    rule_sets: u8,
    rule_names: &'static [&'static [u8]],
    formats: &'static [Format],
}

impl Notation {
    fn of<G: Stored>() -> Self {
        let (&Spec { columns, rows, ranks_from_top, pieces_move, .. }, files) = (G::spec(), G::file_spec());
        let (rule_sets, rule_names, formats) = (files.rules.len() as u8, files.rule_names, files.formats);
        Self { columns, rows, ranks_from_top, pieces_move, rule_sets, rule_names, formats }
    }

    fn cells(&self) -> usize {
        usize::from(self.columns * self.rows)
    }

    /// The number that players give to `row`.
    fn rank(&self, row: u8) -> u8 {
        if self.ranks_from_top { row + 1 } else { self.rows - row }
    }

    /// The cell that players call by `letter` and `rank`.
    fn cell(&self, letter: u8, rank: u16) -> Option<Cell> {
        let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
        let row = (0..self.rows).find(|&row| u16::from(self.rank(row)) == rank)?;
        (column < self.columns).then(|| Cell(row * self.columns + column))
    }
}

/// Reads the first game of a text into `transcript`, whose rule set stays unless the text names another. Returns the
/// game's first position.
///
/// # Errors
/// If there is no game, or it is not legal from start to end. The transcript is blank again then.
#[inline(never)] // An entry into the games' segment EXCHANGE.
pub fn read<G: Stored>(source: Source, transcript: &mut Transcript) -> Result<G, Problem> {
    let rules = transcript.rules;
    let start = parse(source, transcript).and_then(|()| first_position::<G>(transcript));
    start.and_then(|start| play_through(start, transcript).map(|()| start)).inspect_err(|_| transcript.clear(rules))
}

#[inline(never)] // It holds an `Input`.
fn parse(source: Source, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut input = Input::new(source);
    let read = move_list::read(&mut input, transcript);
    input.take_failure().map_or(read, Err)
}

fn first_position<G: Stored>(transcript: &Transcript) -> Result<G, Problem> {
    let rules = G::file_spec().rules[usize::from(transcript.rules)];
    if let Some(diagram) = &transcript.start {
        let cells = &diagram.cells[..transcript.notation.cells()];
        return G::arrange(rules, diagram.to_move, cells).ok_or(Problem::ImpossiblePosition);
    }
    // Where either colour may open, the first move tells which did.
    let usual = G::start(rules, true);
    let opener = transcript.moves().next().and_then(|step| usual.piece(step.from));
    Ok(G::start(rules, opener != Some(usual.to_move().other())))
}

/// Checks every move. The result that the text gives counts only if the rules give none.
#[inline(never)] // It holds a `Record`.
fn play_through<G: Game>(start: G, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut record = Record::new(start);
    for (ply, step) in transcript.moves().enumerate() {
        record.play(step).map_err(|_| transcript.illegal_move(ply, step))?;
    }
    transcript.result = record.result().or(transcript.result);
    Ok(())
}

impl<G: Stored> Controller<G> {
    /// A transcript without moves, under the rules in force, to [`read`] or [`transcribe`](Self::transcribe) a game into.
    pub fn blank_transcript(&self) -> Transcript {
        Transcript::new(Notation::of::<G>(), G::number(self.record().start().rules()))
    }

    /// Puts the whole game into a blank transcript, with any moves that were taken back.
    #[inline(never)] // An entry into the games' segment EXCHANGE.
    pub fn transcribe(&self, transcript: &mut Transcript) {
        let (record, start) = (self.record(), self.record().start());
        if *start != G::start(start.rules(), true) || record.moves().is_empty() || G::spec().pieces_move {
            let diagram = transcript.start.insert(Diagram::empty(start.to_move()));
            Cell::all::<G>().for_each(|cell| diagram.put(cell, start.piece(cell)));
        }
        let mut end = *start;
        for &step in record.moves() {
            _ = transcript.push(step);
            end = end.play(step);
        }
        transcript.result = end.result().or(record.stop().1.result());
    }

    /// Takes over the game that [`read`] has accepted, at its last move. It does not count in the statistics.
    ///
    /// The player has the side to move, so that the computer waits. A game that is over is shown as two people's.
    #[inline(never)] // An entry into the games' segment EXCHANGE.
    pub fn import(&mut self, start: G, transcript: &Transcript) {
        let play = |position: G, step: Move| position.play(step);
        let (player, plies) = (transcript.moves().fold(start, play).to_move(), transcript.moves.len());
        let settings = self.settings();
        let game = Snapshot {
            start,
            moves: &transcript.moves,
            plies,
            stop: (plies, transcript.concession()),
            setup: Setup { mode: Mode::Local, player, player_opened: player == start.to_move(), rated: None },
            opponent: if transcript.result.is_some() { Opponent::Human } else { settings.opponent },
            level: settings.level,
            helped: false,
            identity: 0,
            saved: None,
        };
        _ = self.restore(&game);
    }
}
