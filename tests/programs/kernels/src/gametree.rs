//! Noughts and crosses, by negamax with alpha-beta pruning.

const LINES: [[u8; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

struct Search {
    board: [i8; 9],
    nodes: u16,
}

impl Search {
    fn has_won(&self, side: i8) -> bool {
        let owns = |square: u8| self.board[usize::from(square)] == side;
        LINES.iter().any(|line| owns(line[0]) && owns(line[1]) && owns(line[2]))
    }

    fn negamax(&mut self, side: i8, empty: i16, mut alpha: i16, beta: i16) -> i16 {
        self.nodes += 1;
        if self.has_won(-side) {
            return -1 - empty;
        }
        if empty == 0 {
            return 0;
        }
        for square in 0..9 {
            if self.board[square] == 0 {
                self.board[square] = side;
                let score = -self.negamax(-side, empty - 1, -beta, -alpha);
                self.board[square] = 0;
                if score > alpha {
                    alpha = score;
                    if alpha >= beta {
                        break;
                    }
                }
            }
        }
        alpha
    }
}

/// Solves the game after a few first moves.
pub fn run(seed: u16) -> u16 {
    let mut search = Search { board: [0; 9], nodes: 0 };
    let mut total = 0;
    for square in 0..usize::from(seed % 8) + 1 {
        search.board[square] = 1;
        total += search.negamax(-1, 8, -100, 100);
        search.board[square] = 0;
    }
    search.nodes.wrapping_add(total as u16)
}
