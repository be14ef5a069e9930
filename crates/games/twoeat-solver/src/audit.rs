//! Checks a table, and the play that comes from it, in every position.

use crate::solve::piece_sets;
use crate::{Solution, analyse, positions};
use boardgame::files::Stored;
use boardgame::{Game, Value};
use twoeat_core::Position;

/// What [`audit`] found among all positions with one side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// Positions that the table gives as won.
    pub wins: u32,
    /// Positions that the table gives as drawn.
    pub draws: u32,
    /// Positions that the table gives as lost.
    pub losses: u32,
    /// Positions whose value from the table is not the solution's.
    pub wrong_values: u32,
    /// Positions in which the move of the Perfect level does not keep the solution's value, to the ply.
    pub wrong_moves: u32,
}

/// Plays a move of the Perfect level in every position, from `table`, and compares it with `solution`.
pub fn audit(solution: &Solution, table: &[u8]) -> Audit {
    let sets = piece_sets();
    let mut ranks = vec![0; 1 << 16];
    sets.iter().enumerate().for_each(|(rank, &set)| ranks[usize::from(set)] = rank);
    let index = |position: &Position| {
        let rank = |side| ranks[usize::from(position.pieces(side))];
        rank(position.to_move()) * sets.len() + rank(position.to_move().other())
    };
    // Choosing a move asks about a hundred positions, so each is probed once and remembered.
    let mut losses = vec![None; sets.len() * sets.len()];
    Position::with_oracle(&table, |oracle| {
        positions(solution.rules()).for_each(|position| losses[index(&position)] = oracle(&position));
    });

    let mut audit = Audit::default();
    for (seed, position) in (0..=u16::MAX).cycle().zip(positions(solution.rules())) {
        let (value, step) = analyse(position, &|position| losses[index(position)], seed);
        *match value {
            Value::Win(_) => &mut audit.wins,
            Value::Draw => &mut audit.draws,
            Value::Loss(_) => &mut audit.losses,
        } += 1;
        let truth = solution.value(&position);
        let kept = step.map_or(Value::Loss(0), |step| solution.value(&position.play(step)).for_last_mover());
        audit.wrong_values += u32::from(value != truth);
        audit.wrong_moves += u32::from(kept != truth);
    }
    audit
}
