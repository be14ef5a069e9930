//! A game as the list of its moves: an Othello transcript such as `f5d6c3`, or `1. b1-b2 c4-c3`.
//!
//! People put all sorts of things around the moves, so the reader looks for the names of cells, and passes over numbers,
//! signs, comments and variations. It hands the text to one of the game's own formats if that begins before any move.

use super::diagram::{self, Style};
use super::{Diagram, Input, Output, Problem, Remark, Transcript, Word, quote, tags};
use crate::{Cell, Move, Side};
use core::ops::ControlFlow::{self, Break, Continue};

/// The side that has to pass is known from the rules, so these say nothing new.
const PASSES: [&[u8]; 4] = [b"pa", b"ps", b"pass", b"passes"];
/// Nor do these, which may also be joined to a cell's name, as in `b1xb2` or `Bf5`.
const FILLERS: [&[u8]; 7] = [b"x", b"o", b"b", b"w", b"black", b"white", b"move"];
/// A shorter word is more likely a mistyped move than prose.
const SHORTEST_PROSE: usize = 3;
/// So many with their numbers fit a line of Notepad's window.
const PLIES_PER_LINE: usize = 8;

struct Reader<'a, 'b> {
    input: &'a mut Input<'b>,
    transcript: &'a mut Transcript,
    /// The last character that was not part of a word, or a letter in place of a word.
    previous: u8,
    /// The lines of the first and the latest name of a cell, and of the latest prose.
    first_line: u16,
    latest_line: u16,
    prose_line: u16,
    /// The cell that a piece leaves, until the one that it reaches has come.
    origin: Option<Cell>,
    /// Prose after a move. It is an error only if another move follows.
    prose: Option<Problem>,
    /// Whether a tag or a position has come after the moves, so that any more are another game's.
    is_over: bool,
}

pub(super) fn read(input: &mut Input, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut reader = Reader {
        input,
        transcript,
        previous: b'\n',
        first_line: 0,
        latest_line: 0,
        prose_line: 0,
        origin: None,
        prose: None,
        is_over: false,
    };
    while let Some(byte) = reader.input.peek() {
        if reader.transcript.moves.is_empty() {
            let ahead = reader.input.ahead();
            if let Some(format) = reader.transcript.notation.formats.iter().find(|format| (format.begins)(ahead)) {
                reader.transcript.start = None;
                return (format.read)(reader.input, reader.transcript);
            }
        }
        if reader.read_item(byte)?.is_break() {
            reader.transcript.remark = Some(Remark::FirstOfSeveral);
            break;
        }
    }
    reader.finish()
}

impl Reader<'_, '_> {
    /// Reads what begins with `byte`, and breaks off where a second game does.
    fn read_item(&mut self, byte: u8) -> Result<ControlFlow<()>, Problem> {
        let previous = core::mem::replace(&mut self.previous, byte);
        if previous <= b' ' && byte > b' ' || previous >= 0x80 {
            let has_begun = self.has_begun() || self.transcript.start.is_some();
            if self.read_diagram(has_begun)? {
                return Ok(if has_begun { Break(()) } else { Continue(()) });
            }
        }
        if byte.is_ascii_alphabetic() {
            // In Big5 and the like, the second half of a character can look like a letter.
            let stands_alone = self.input.ahead().get(1).is_none_or(|next| !next.is_ascii_alphanumeric());
            if previous.is_ascii() || !stands_alone {
                return self.read_word();
            }
        }
        self.input.take();
        let next = self.input.peek().unwrap_or(b'\n');
        match byte {
            b'{' | b'(' => self.skip_brackets(byte)?,
            b'[' if self.input.ahead().get(..2).is_some_and(|name| name.iter().all(u8::is_ascii_alphabetic)) => {
                self.is_over |= self.has_begun() && self.input.line() != self.latest_line;
                tags::read(self.input, self.transcript)?;
            }
            // These are not comments in `f5; d6`, `#12`, `http://` or `example.org/#h8i9`.
            b';' if !previous.is_ascii_alphabetic() => self.input.skip_line(),
            b'#' if !next.is_ascii_digit() && previous != b'/' => self.input.skip_line(),
            b'/' if next == b'/' && previous != b':' => self.input.skip_line(),
            b'%' if previous == b'\n' => self.input.skip_line(),
            // Only a file that is not text has these.
            ..0x09 | 0x0E..0x1B => return Err(Problem::NoGame),
            _ => {}
        }
        Ok(Continue(()))
    }

    fn has_begun(&self) -> bool {
        self.first_line != 0
    }

    /// Returns whether a position comes next. It is the first position, unless the game `has_begun`.
    #[inline(never)] // It holds a `Diagram`.
    fn read_diagram(&mut self, has_begun: bool) -> Result<bool, Problem> {
        let mut diagram = Diagram::empty(Side::White);
        match diagram::read(self.input.ahead(), &self.transcript.notation, &mut diagram) {
            Ok(None) => Ok(false),
            read if has_begun => Ok(read.is_ok()),
            read => {
                (0..read?.unwrap_or(0)).for_each(|_| _ = self.input.take());
                (self.transcript.start, self.previous) = (Some(diagram), b' ');
                Ok(true)
            }
        }
    }

    /// Passes over a `{comment}`, or a `(variation)` with any comments and variations within it.
    fn skip_brackets(&mut self, opening: u8) -> Result<(), Problem> {
        let (mut in_comment, mut depth) = (opening == b'{', u32::from(opening == b'('));
        while in_comment || depth > 0 {
            match self.input.take().ok_or(Problem::CutShort)? {
                b'}' => in_comment = false,
                _ if in_comment => {}
                b'{' => in_comment = true,
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads some letters, and any digits after them.
    fn read_word(&mut self) -> Result<ControlFlow<()>, Problem> {
        let mut word = Word::new();
        self.input.take_while(u8::is_ascii_alphabetic, &mut word);
        let letters = word.len();
        let rank = self.input.take_number(&mut word);
        let (prefix, name) = word.split_at(if rank.is_some() { letters - 1 } else { letters });
        let is_among = |words: &[&[u8]]| words.iter().any(|known| known.eq_ignore_ascii_case(prefix));
        if is_among(&PASSES) {
            self.pass();
        } else if !prefix.is_empty() && !is_among(&FILLERS) {
            return self.read_prose(word, rank.is_none()).map(Continue);
        }
        let Some(rank) = rank else { return Ok(Continue(())) };
        match self.transcript.notation.cell(name[0], rank) {
            Some(cell) => self.add_cell(cell),
            None if self.is_over || !self.has_begun() && self.prose_line == self.input.line() => Ok(Continue(())),
            None => {
                let number = self.transcript.move_number(self.transcript.moves.len());
                Err(self.prose.take().unwrap_or(Problem::IllegalMove(number, quote(name))))
            }
        }
    }

    /// A position may name the side that has to pass as the one to move.
    fn pass(&mut self) {
        let has_begun = self.has_begun();
        if let Some(start) = self.transcript.start.as_mut().filter(|_| !has_begun) {
            start.to_move = start.to_move.other();
        }
    }

    /// Titles before the moves and remarks after them are passed over.
    fn read_prose(&mut self, mut word: Word, is_all_letters: bool) -> Result<(), Problem> {
        self.input.take_while(u8::is_ascii_alphanumeric, &mut word);
        self.prose_line = self.input.line();
        if self.has_begun() && self.prose.is_none() && !self.is_over {
            let is_prose = is_all_letters && word.len() >= SHORTEST_PROSE;
            let problem = Problem::Unreadable(self.prose_line, word);
            if !is_prose {
                return Err(problem);
            }
            self.prose = Some(problem);
        }
        Ok(())
    }

    fn add_cell(&mut self, cell: Cell) -> Result<ControlFlow<()>, Problem> {
        let (line, pieces_move) = (self.input.line(), self.transcript.notation.pieces_move);
        // Collections of transcripts have a game on each line.
        let follows_whole_line = line != self.first_line && self.latest_line == self.first_line;
        let moves = &self.transcript.moves;
        if self.is_over || follows_whole_line && moves.len() > 4 && moves[..4].contains(&[cell.0; 2]) {
            return Ok(Break(()));
        }
        self.prose.take().map_or(Ok(()), Err)?;
        if !self.has_begun() {
            self.first_line = line;
        }
        self.latest_line = line;
        match self.origin.take() {
            None if pieces_move => self.origin = Some(cell),
            from => self.transcript.push(Move { from: from.unwrap_or(cell), to: cell })?,
        }
        Ok(Continue(()))
    }

    fn finish(self) -> Result<(), Problem> {
        if let Some(origin) = self.origin {
            let text = self.transcript.move_text(Move::placement(origin));
            return Err(Problem::Unreadable(self.latest_line, quote(&text[..text.len() / 2])));
        }
        if self.has_begun() || self.transcript.start.is_some() { Ok(()) } else { Err(Problem::NoGame) }
    }
}

pub(super) fn write(transcript: &Transcript, output: &mut Output) {
    let notation = transcript.notation;
    // Othello programs take nothing but a position and the moves.
    if notation.pieces_move || notation.rule_sets > 1 {
        tags::write(transcript, output);
    } else if let Some(start) = &transcript.start {
        diagram::write(start, &notation, Style::Unbroken, output);
        output.byte(b'\n');
    }
    for (ply, step) in transcript.moves().enumerate() {
        if notation.pieces_move && ply > 0 {
            output.byte(if ply % PLIES_PER_LINE == 0 { b'\n' } else { b' ' });
        }
        if notation.pieces_move && ply % 2 == 0 {
            output.number(transcript.move_number(ply)).text(b". ");
        }
        output.text(&transcript.move_text(step));
    }
    if !transcript.moves.is_empty() {
        output.byte(b'\n');
    }
}
