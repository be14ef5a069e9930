//! Reads chess positions in Forsyth and Edwards's notation, and weighs their pieces.

use crate::{mix, next};

const POSITIONS: [&[u8]; 3] = [
    b"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3",
    b"r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NB1N2/PP3PPP/R1BQK2R w KQ -",
    b"8/5pk1/6p1/R7/5P2/r5PK/8/8 w - -",
];
const LETTERS: &[u8] = b"pnbrqk";
const VALUES: [i16; 6] = [100, 300, 320, 500, 900, 0];

#[derive(Clone, Copy)]
enum Error {
    Piece = 1,
    Rank,
    Side,
    Castling,
    Square,
}

#[derive(Clone, Copy)]
struct Piece {
    kind: u8,
    is_white: bool,
}

struct Position {
    board: [[Option<Piece>; 8]; 8],
    white_moves: bool,
    castling: u8,
    passing_file: Option<u8>,
}

fn piece(letter: u8) -> Result<Piece, Error> {
    let kind = LETTERS.iter().position(|&known| known == letter.to_ascii_lowercase()).ok_or(Error::Piece)?;
    Ok(Piece { kind: kind as u8, is_white: letter.is_ascii_uppercase() })
}

/// Fills a rank, and returns what follows the byte that ends it.
fn rank<'a>(mut text: &'a [u8], squares: &mut [Option<Piece>; 8], end: u8) -> Result<&'a [u8], Error> {
    let mut file = 0;
    while file < 8 {
        let (&byte, rest) = text.split_first().ok_or(Error::Rank)?;
        if let b'1'..=b'8' = byte {
            file += usize::from(byte - b'0');
        } else {
            squares[file] = Some(piece(byte)?);
            file += 1;
        }
        text = rest;
    }
    match text {
        [byte, rest @ ..] if file == 8 && *byte == end => Ok(rest),
        _ => Err(Error::Rank),
    }
}

fn parse(mut text: &[u8]) -> Result<Position, Error> {
    let mut board = [[None; 8]; 8];
    for (row, squares) in board.iter_mut().enumerate() {
        text = rank(text, squares, if row == 7 { b' ' } else { b'/' })?;
    }
    let [side @ (b'w' | b'b'), b' ', rest @ ..] = text else { return Err(Error::Side) };
    let (mut bytes, mut castling) = (rest.iter(), 0);
    loop {
        match bytes.next() {
            Some(b'K') => castling |= 1,
            Some(b'Q') => castling |= 2,
            Some(b'k') => castling |= 4,
            Some(b'q') => castling |= 8,
            Some(b'-') => {}
            Some(b' ') => break,
            _ => return Err(Error::Castling),
        }
    }
    let passing_file = match bytes.as_slice() {
        [b'-'] => None,
        [file @ b'a'..=b'h', b'3' | b'6'] => Some(file - b'a'),
        _ => return Err(Error::Square),
    };
    Ok(Position { board, white_moves: *side == b'w', castling, passing_file })
}

impl Position {
    /// The lead of the side that moves.
    fn material(&self) -> i16 {
        let mut lead = 0;
        for piece in self.board.iter().flatten().flatten() {
            let value = VALUES[usize::from(piece.kind)];
            lead += if piece.is_white == self.white_moves { value } else { -value };
        }
        lead
    }
}

/// Reads positions, of which some have one character mistyped.
pub fn run(mut seed: u16) -> u16 {
    let (mut buffer, mut checksum) = ([0; 64], 0);
    for round in 0..180 {
        let original = POSITIONS[round % 3];
        let text = &mut buffer[..original.len()];
        text.copy_from_slice(original);
        seed = next(seed);
        if let Some(byte) = text.get_mut(usize::from(seed % 128)) {
            *byte += 1;
        }
        checksum = match parse(text) {
            Ok(position) => {
                let rights = position.castling + 16 * position.passing_file.unwrap_or(8);
                mix(mix(checksum, position.material() as u16), rights.into())
            }
            Err(error) => mix(checksum, error as u16),
        };
    }
    checksum
}
