//! What a position is worth when both sides play their best.

use crate::Game;

/// The result for one side, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// The side loses.
    Losing,
    /// Neither side can force a win.
    Drawing,
    /// The side wins.
    Winning,
}

/// Knows the lost positions of a solved game in which the sides take turns: for an unfinished position, the plies that
/// the side to move can hold out, or `None` if it need not lose. Every other value follows from these.
pub type Oracle<'a, G> = &'a dyn Fn(&G) -> Option<u8>;

/// The result for the side to move, and the plies until it, ignoring the draw rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// It loses, however it plays.
    Loss(u8),
    /// Neither side can force a win.
    Draw,
    /// It can force a win.
    Win(u8),
}

impl Value {
    /// The value of `position`. It asks `oracle` about the position, and once for each move.
    pub fn of<G: Game>(position: &G, oracle: Oracle<G>) -> Self {
        let mut value = Self::if_lost(position, oracle);
        if value == Self::Draw {
            for step in position.moves() {
                match Self::if_lost(&position.play(step), oracle) {
                    lost @ Self::Loss(_) if lost.for_last_mover().rank() > value.rank() => {
                        value = lost.for_last_mover()
                    }
                    _ => {}
                }
            }
        }
        value
    }

    /// The value of a position that is finished or lost, and `Draw` for any other.
    pub(crate) fn if_lost<G: Game>(position: &G, oracle: Oracle<G>) -> Self {
        match position.result().map(|result| result.winner) {
            None => oracle(position).map_or(Self::Draw, Self::Loss),
            Some(None) => Self::Draw,
            Some(Some(winner)) if winner == position.to_move() => Self::Win(0),
            Some(Some(_)) => Self::Loss(0),
        }
    }

    /// The value of the move that led to a position of this value.
    #[must_use]
    pub fn for_last_mover(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
        }
    }

    /// The result alone.
    pub fn worth(self) -> Worth {
        match self {
            Self::Loss(_) => Worth::Losing,
            Self::Draw => Worth::Drawing,
            Self::Win(_) => Worth::Winning,
        }
    }

    /// Higher for a quicker win and for a slower loss, 0 for a draw.
    pub fn rank(self) -> i16 {
        match self {
            Self::Loss(plies) => i16::from(plies) - 256,
            Self::Draw => 0,
            Self::Win(plies) => 256 - i16::from(plies),
        }
    }
}

impl core::fmt::Display for Value {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Loss(plies) => write!(f, "loss {plies}"),
            Self::Draw => f.write_str("draw"),
            Self::Win(plies) => write!(f, "win {plies}"),
        }
    }
}
