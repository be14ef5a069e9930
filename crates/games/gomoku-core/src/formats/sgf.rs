//! The Smart Game Format: `(;FF[4]GM[4]SZ[15]RU[Renju];B[hh];W[ih])`.
//!
//! The game's own line is the first variation at every branch, so it is all that comes before the first `)`.

use arrayvec::ArrayVec;
use boardgame::exchange::{Input, Output, Problem, Remark, Transcript, Word, quote};
use boardgame::{Ending, GameResult, Side};

use super::stones::{Point, SIZE, Stones, point_of, points_of};
use super::{RULE_NAMES, rule_set};

const VALUES_PER_LINE: usize = 10;

/// The beginning of what stands between `[` and `]`, in small letters and without spaces.
type Value = ArrayVec<u8, 32>;

/// The character sets in which a byte that looks like `]` or `\` can be the second half of a character.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Charset {
    Other,
    Chinese,
    ShiftJis,
}

struct Reader<'a, 'b> {
    input: &'a mut Input<'b>,
    transcript: &'a mut Transcript,
    charset: Charset,
    /// Whether `GM` names another game. Gomoku programs write 1, 2 and 5 as well as 4, so our board's size overrules it.
    is_called_otherwise: bool,
    /// Whether `SZ` has named our board.
    is_on_our_board: bool,
    /// The side that `PL` gives the first move to.
    opener: Option<Side>,
    stones: Stones,
}

pub(super) fn begins(text: &[u8]) -> bool {
    matches!(text, [b'(', rest @ ..] if rest.trim_ascii_start().starts_with(b";"))
}

pub(super) fn read(input: &mut Input, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut reader = Reader {
        input,
        transcript,
        charset: Charset::Other,
        is_called_otherwise: false,
        is_on_our_board: false,
        opener: None,
        stones: Stones::new(),
    };
    let open_variations = reader.read_main_line()?;
    if !reader.stones.has_moves() {
        reader.check_start()?;
    }
    if reader.is_followed_by_game(open_variations) {
        reader.transcript.remark = Some(Remark::FirstOfSeveral);
    }
    reader.stones.copy_to(reader.transcript)
}

impl Reader<'_, '_> {
    /// Returns how many brackets are still open at its end.
    fn read_main_line(&mut self) -> Result<u32, Problem> {
        let (mut depth, mut name) = (0, Word::new());
        loop {
            if self.input.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
                name = self.read_name();
            }
            match self.input.take().ok_or(Problem::CutShort)? {
                b'(' => depth += 1,
                b')' => return Ok(depth - 1),
                b';' => name.clear(),
                b'[' => {
                    let value = self.read_value().ok_or(Problem::CutShort)?;
                    self.apply(&name, &value)?;
                }
                _ => {}
            }
        }
    }

    fn is_followed_by_game(&mut self, mut depth: u32) -> bool {
        while let Some(byte) = self.input.take() {
            match byte {
                b'(' if depth == 0 => return true,
                b'(' => depth += 1,
                b')' if depth > 0 => depth -= 1,
                b'[' if depth > 0 => _ = self.read_value(),
                ..=b' ' => {}
                _ if depth == 0 => break,
                _ => {}
            }
        }
        false
    }

    /// Older files spell `AB` as `AddBlack`, and people type `ab`.
    fn read_name(&mut self) -> Word {
        let mut name = Word::new();
        self.input.take_while(u8::is_ascii_alphabetic, &mut name);
        if name.len() > 2 && name.iter().any(u8::is_ascii_uppercase) {
            name = name.into_iter().filter(u8::is_ascii_uppercase).collect();
        }
        name.make_ascii_uppercase();
        name
    }

    /// Reads from after the `[`.
    fn read_value(&mut self) -> Option<Value> {
        let mut value = Value::new();
        loop {
            let byte = match self.input.take()? {
                b']' => return Some(value),
                b'\\' => self.input.take()?,
                byte => byte,
            };
            match (byte, self.charset) {
                (b'!'..=b'~', _) => _ = value.try_push(byte.to_ascii_lowercase()),
                (0x81.., Charset::Chinese) | (0x81..=0x9F | 0xE0.., Charset::ShiftJis) => _ = self.input.take(),
                _ => {}
            }
        }
    }

    fn apply(&mut self, name: &[u8], value: &[u8]) -> Result<(), Problem> {
        match name {
            b"B" => self.play(Side::Black, value)?,
            b"W" => self.play(Side::White, value)?,
            b"AB" => self.set_up(Some(Side::Black), name, value)?,
            b"AW" => self.set_up(Some(Side::White), name, value)?,
            b"AE" => self.set_up(None, name, value)?,
            b"RU" => self.transcript.rules = rule_set(value)?.unwrap_or(self.transcript.rules),
            b"RE" => self.transcript.result = result(value),
            b"CA" if !self.input.is_unicode() => self.charset = charset(value),
            _ if self.stones.has_moves() => {}
            b"PL" => self.opener = Some(if matches!(value, [b'w' | b'2', ..]) { Side::White } else { Side::Black }),
            b"SZ" => {
                self.stones.size = size(value).ok_or_else(|| self.unreadable(value))?;
                self.is_on_our_board = self.stones.size == [SIZE; 2];
            }
            b"GM" => self.is_called_otherwise = !matches!(value, b"4" | b"gomoku" | b"renju"),
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, side: Side, value: &[u8]) -> Result<(), Problem> {
        match value {
            // There are no passes here, so a move that follows one is out of turn.
            b"" | b"pass" | b"swap" => return Ok(()),
            b"tt" if self.stones.size[0] < 20 => return Ok(()),
            b"resign" => {
                self.transcript.result = Some(GameResult { winner: Some(side.other()), ending: Ending::Resignation });
                return Ok(());
            }
            _ if !self.stones.has_moves() => self.check_start()?,
            _ => {}
        }
        let point = self.point(value).ok_or_else(|| self.unreadable(value))?;
        self.stones.play(point, side, value)
    }

    fn check_start(&self) -> Result<(), Problem> {
        if self.is_called_otherwise && !self.is_on_our_board {
            return Err(Problem::OtherGame);
        }
        // Some programs give `PL` the side to move at the end.
        self.stones.check_turns(self.opener.filter(|_| self.stones.set_up > 0))
    }

    /// The value is a point, or two corners of a rectangle.
    fn set_up(&mut self, stone: Option<Side>, name: &[u8], value: &[u8]) -> Result<(), Problem> {
        if value.is_empty() {
            return Ok(());
        } else if self.stones.has_moves() {
            return Err(self.unreadable(name));
        }
        let (first, last) = halves(value);
        let corners = self.point(first).zip(self.point(last));
        let ([left, top], [right, bottom]) = corners.ok_or_else(|| self.unreadable(value))?;
        for row in top.min(bottom)..=top.max(bottom) {
            (left.min(right)..=left.max(right)).try_for_each(|column| self.stones.set([column, row], stone))?;
        }
        Ok(())
    }

    /// `hh`, or `h8` as players write it.
    fn point(&self, text: &[u8]) -> Option<Point> {
        match *text {
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some([column - b'a', row - b'a']),
            [column @ b'a'..=b'z', ref rank @ ..] => {
                Some([column - b'a', self.stones.size[1].checked_sub(number(rank)?)?])
            }
            _ => None,
        }
    }

    fn unreadable(&self, text: &[u8]) -> Problem {
        Problem::Unreadable(self.input.line(), quote(text))
    }
}

/// The two sides of a colon. Without one, both are the whole value.
fn halves(value: &[u8]) -> (&[u8], &[u8]) {
    value.iter().position(|&byte| byte == b':').map_or((value, value), |colon| (&value[..colon], &value[colon + 1..]))
}

fn number(digits: &[u8]) -> Option<u8> {
    match *digits {
        [ones @ b'1'..=b'9'] => Some(ones - b'0'),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
        _ => None,
    }
}

fn size(value: &[u8]) -> Option<Point> {
    let (width, height) = halves(value);
    Some([number(width)?, number(height)?])
}

/// GB2312 needs no care, since both halves of its characters are past ASCII.
fn charset(name: &[u8]) -> Charset {
    match name {
        b"gbk" | b"gb18030" | b"big5" => Charset::Chinese,
        b"shift_jis" | b"shift-jis" | b"sjis" => Charset::ShiftJis,
        _ => Charset::Other,
    }
}

/// A win in any other way shows on the board, or has no counterpart here.
fn result(value: &[u8]) -> Option<GameResult> {
    let (winner, ending) = match value {
        [b'b', b'+', b'r', ..] => (Some(Side::Black), Ending::Resignation),
        [b'w', b'+', b'r', ..] => (Some(Side::White), Ending::Resignation),
        b"0" | b"draw" => (None, Ending::Agreement),
        _ => return None,
    };
    Some(GameResult { winner, ending })
}

fn letter(side: Side) -> u8 {
    if side == Side::Black { b'B' } else { b'W' }
}

fn write_point([column, row]: Point, output: &mut Output) {
    output.text(&[b'[', b'a' + column, b'a' + row, b']']);
}

pub(super) fn write(transcript: &Transcript, output: &mut Output) {
    output.text(b"(;FF[4]GM[4]SZ[15]RU[").text(RULE_NAMES[usize::from(transcript.rules)]).byte(b']');
    if let Some(GameResult { winner, ending }) = transcript.result {
        output.text(b"RE[");
        match winner {
            Some(side) => output.byte(letter(side)).text(if ending == Ending::Resignation { b"+R]" } else { b"+]" }),
            None => output.text(b"0]"),
        };
    }
    let mut to_move = Side::Black;
    if let Some(start) = &transcript.start {
        to_move = start.to_move;
        output.text(&[b'P', b'L', b'[', letter(to_move), b']']);
        for side in [Side::Black, Side::White] {
            for (index, point) in points_of(start, side).enumerate() {
                match index {
                    0 => _ = output.text(&[b'\n', b'A', letter(side)]),
                    _ if index % VALUES_PER_LINE == 0 => _ = output.byte(b'\n'),
                    _ => {}
                }
                write_point(point, output);
            }
        }
    }
    for (ply, step) in transcript.moves().enumerate() {
        if ply % VALUES_PER_LINE == 0 {
            output.byte(b'\n');
        }
        write_point(point_of(step.to), output.byte(b';').byte(letter(to_move)));
        to_move = to_move.other();
    }
    output.text(b")\n");
}
