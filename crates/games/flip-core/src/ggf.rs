//! The Generic Game Format of NBoard and the Othello servers: `(;GM[Othello]BO[8 ... *]B[F5//0.01]W[D6];)`.
//!
//! Othello games in SGF differ only in how they give the first position, and are read too.

use arrayvec::ArrayVec;
use boardgame::exchange::{Diagram, Format, Input, Output, Problem, Remark, Transcript, Word, quote};
use boardgame::files::Stored;
use boardgame::{Cell, Game, Move, Side};

use crate::Position;

pub(crate) const FORMAT: Format = Format { extension: b"GGF", begins, read, write };

/// The beginning of what stands between `[` and `]`, in small letters and without spaces. It has room for a board.
type Value = ArrayVec<u8, 67>;

fn begins(text: &[u8]) -> bool {
    text.starts_with(b"(;")
}

/// The game's own line is all that comes before the first `)`.
fn read(input: &mut Input, transcript: &mut Transcript) -> Result<(), Problem> {
    let mut name = Word::new();
    loop {
        if input.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            name.clear();
            input.take_while(u8::is_ascii_alphabetic, &mut name);
            name.make_ascii_uppercase();
        }
        match input.take().ok_or(Problem::CutShort)? {
            b')' => break,
            b'[' => {
                let value = read_value(input).ok_or(Problem::CutShort)?;
                apply(&name, &value, input.line(), transcript)?;
            }
            _ => {}
        }
    }
    input.skip_while(u8::is_ascii_whitespace);
    if input.ahead().starts_with(b"(;GM") {
        transcript.remark = Some(Remark::FirstOfSeveral);
    }
    if transcript.start.is_none() && transcript.moves().len() == 0 { Err(Problem::NoGame) } else { Ok(()) }
}

fn read_value(input: &mut Input) -> Option<Value> {
    let mut value = Value::new();
    loop {
        match input.take()? {
            b']' => return Some(value),
            b'\\' => _ = input.take(),
            byte @ b'!'.. => _ = value.try_push(byte.to_ascii_lowercase()),
            _ => {}
        }
    }
}

fn apply(name: &[u8], value: &[u8], line: u16, transcript: &mut Transcript) -> Result<(), Problem> {
    // A score and a time may follow a move.
    let cell = match *value {
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] | [column @ b'a'..=b'h', row @ b'1'..=b'8', b'/', ..] => {
            Ok(Cell((row - b'1') * 8 + (column - b'a')))
        }
        _ => Err(Problem::Unreadable(line, quote(value))),
    };
    let has_moves = transcript.moves().len() > 0;
    match (name, value) {
        (b"GM", b"2" | b"othello" | b"reversi") | (b"SZ", b"8") => {}
        (b"GM" | b"SZ", _) => return Err(Problem::OtherGame),
        (b"B" | b"W", [] | [b'p', b'a', ..]) => {
            // A position may name the side that has to pass as the one to move.
            if let Some(start) = transcript.start.as_mut().filter(|_| !has_moves) {
                start.to_move = start.to_move.other();
            }
        }
        (b"B" | b"W", _) => transcript.push(Move::placement(cell?))?,
        (b"BO" | b"AB" | b"AW", _) if has_moves => return Err(Problem::Unreadable(line, quote(name))),
        (b"BO", [b'8', board @ .., to_move]) if board.len() == 64 => {
            let start = first_position(transcript);
            (0..).zip(board).for_each(|(cell, &sign)| start.put(Cell(cell), side_of(sign)));
            start.to_move = side_of(*to_move).ok_or(Problem::ImpossiblePosition)?;
        }
        (b"BO", _) => return Err(Problem::ImpossiblePosition),
        ([b'A', colour @ (b'B' | b'W')], _) => first_position(transcript).put(cell?, side_of(*colour)),
        (b"PL", b"w") if !has_moves => first_position(transcript).to_move = Side::White,
        _ => {}
    }
    Ok(())
}

#[inline(never)] // It holds a `Diagram`.
fn first_position(transcript: &mut Transcript) -> &mut Diagram {
    transcript.start.get_or_insert(Diagram::empty(Side::Black))
}

fn side_of(sign: u8) -> Option<Side> {
    match sign {
        b'*' | b'x' | b'B' => Some(Side::Black),
        b'o' | b'W' => Some(Side::White),
        _ => None,
    }
}

fn write(transcript: &Transcript, output: &mut Output) {
    let set_up = transcript.start.as_ref().and_then(|start| Position::arrange((), start.to_move, start.cells()));
    let mut position = set_up.unwrap_or(Position::start((), true));
    let sign = |side| if side == Side::Black { b'*' } else { b'O' };
    output.text(b"(;GM[Othello]TY[8]BO[8");
    for cell in 0..64 {
        if cell % 8 == 0 {
            output.byte(b' ');
        }
        output.byte(position.piece(Cell(cell)).map_or(b'-', sign));
    }
    let mut turn = position.to_move();
    output.text(&[b' ', sign(turn), b']']);
    let mut write_move = |side, [first, second]: [u8; 2]| {
        output.text(&[if side == Side::Black { b'B' } else { b'W' }, b'[', first, second, b']']);
    };
    for step in transcript.moves() {
        if turn != position.to_move() {
            write_move(turn, *b"PA");
        }
        write_move(position.to_move(), [b'A' + step.to.0 % 8, b'1' + step.to.0 / 8]);
        (turn, position) = (position.to_move().other(), position.play(step));
    }
    output.text(b";)\n");
}
