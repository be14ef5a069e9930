use boardgame::{Cell, Move};

pub fn place(cell: u8) -> Move {
    Move { from: Cell(cell), to: Cell(cell) }
}

/// The cells of each line, in the order of their spacing and then of the first.
pub fn lines_of_five() -> Vec<[u8; 5]> {
    let mut lines = Vec::new();
    for (step, columns) in [(1, 0..11), (14, 4..15), (15, 0..15), (16, 0..11)] {
        let firsts = (0..225 - 4 * step).filter(|first| columns.contains(&(first % 15)));
        lines.extend(firsts.map(|first| [0, 1, 2, 3, 4].map(|index| first + index * step)));
    }
    lines
}

/// A full board without a line, as in files.
pub fn drawn_board() -> Vec<u8> {
    (0..225u8).map(|cell| 2 - (cell % 15 + cell / 15 * 2) / 2 % 2).collect()
}
