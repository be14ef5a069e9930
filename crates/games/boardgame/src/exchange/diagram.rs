//! A position as text: one character for each cell, row by row from the top, and then the side to move.

use super::{Diagram, Notation, Output, Problem};
use crate::{Cell, Side};

/// How a position is spelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `bbbb/..../..../wwww w`.
    Rows,
    /// `---XO--- ... X`, which Othello programs take.
    Unbroken,
}

fn piece(sign: u8) -> Option<Option<Side>> {
    match sign.to_ascii_lowercase() {
        b'x' | b'b' | b'*' => Some(Some(Side::Black)),
        b'o' | b'w' => Some(Some(Side::White)),
        b'-' | b'.' => Some(None),
        _ => None,
    }
}

/// Reads the position that `text` begins with, in either style, and returns its length. There is none unless most
/// of a board follows, since prose and ruled lines are made of the same characters.
pub(super) fn read(text: &[u8], notation: &Notation, diagram: &mut Diagram) -> Result<Option<usize>, Problem> {
    let (mut rest, mut count) = (text, 0);
    // Whether there has been an empty cell, a white piece and a black one.
    let mut seen = [false; 3];
    while let [sign, after @ ..] = rest {
        match piece(*sign) {
            Some(_) if count == notation.cells() => break,
            Some(piece) => {
                diagram.put(Cell(count as u8), piece);
                seen[piece.map_or(0, |side| side as usize + 1)] = true;
                count += 1;
            }
            None if count > 0 && (sign.is_ascii_whitespace() || *sign == b'/') => {}
            None => break,
        }
        rest = after;
    }
    let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_side = length <= 1 || [b"black", b"white"].iter().any(|name| name.eq_ignore_ascii_case(&rest[..length]));
    let is_apart = rest.get(length.max(1)).is_none_or(|&next| piece(next).is_none());
    let is_ruled_line =
        seen.iter().filter(|&&seen| seen).count() < 2 && !text[..text.len() - rest.len()].contains(&b'/');
    match rest.first().and_then(|&sign| piece(sign)) {
        Some(Some(side)) if is_side && is_apart && !is_ruled_line => {
            diagram.to_move = side;
            Ok(Some(text.len() - rest.len() + length.max(1)))
        }
        _ if count >= notation.cells() * 3 / 4 && seen[1] && seen[2] => Err(Problem::ImpossiblePosition),
        _ => Ok(None),
    }
}

pub(super) fn write(diagram: &Diagram, notation: &Notation, style: Style, output: &mut Output) {
    let [white, black, empty] = *if style == Style::Rows { b"wb." } else { b"OX-" };
    let sign = |side| if side == Side::White { white } else { black };
    for cell in 0..notation.cells() as u8 {
        if style == Style::Rows && cell > 0 && cell % notation.columns == 0 {
            output.byte(b'/');
        }
        output.byte(diagram.piece(Cell(cell)).map_or(empty, sign));
    }
    output.byte(b' ').byte(sign(diagram.to_move));
}
