//! What analysis says of a position, and how sure it is.

use crate::{GameResult, Move, Side, Value};

/// How good a position or a move is for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// What a search expects, in [`POINT`](Self::POINT)s.
    Estimate(i16),
    /// A win or a loss that a search has found. It is no proof, since the search may have left moves out.
    Forced(Value),
    /// The result with best play.
    Solved(Value),
    /// The final lead in pieces with best play, in a game that is won by counting them.
    Lead(i8),
}

/// What an [`Engine`](crate::Engine) makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// The score for the side to move.
    pub score: Score,
    /// The move that earns it, unless the game is over.
    pub best: Option<Move>,
}

/// How much harm a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It gave away a good part of the position's worth.
    Mistake,
    /// It changed the result, or is likely to have.
    Blunder,
}

/// The points that a mistake and a blunder lose.
const MISTAKE: i16 = 6;
const BLUNDER: i16 = 14;
/// With a lead of this many points a game is as good as decided, so a larger one counts for no more.
const DECISIVE: i16 = 24;

impl Score {
    /// The unit in which estimates are shown. A lead of 6 points is a clear one, and a lead of 24 decides the game.
    pub const POINT: i16 = 16;
    /// The [`height`](Self::height) of a won game.
    pub const TOP: i8 = 32;

    /// The score of a finished game for `side`.
    pub fn of_result(result: GameResult, side: Side) -> Self {
        Self::Solved(match result.winner {
            None => Value::Draw,
            Some(winner) if winner == side => Value::Win(0),
            Some(_) => Value::Loss(0),
        })
    }

    /// The score of a search that found a win in `plies`, or a loss if it is not `winning`.
    pub fn forced(winning: bool, plies: u8) -> Self {
        Self::Forced(if winning { Value::Win(plies) } else { Value::Loss(plies) })
    }

    /// Whether it is proven.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Solved(_) | Self::Lead(_))
    }

    /// The result and the plies until it, if the score is of that kind.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Forced(value) | Self::Solved(value) => Some(value),
            Self::Estimate(_) | Self::Lead(_) => None,
        }
    }

    /// The lead in whole points, from -99 to 99. A win counts as the most.
    pub fn points(self) -> i8 {
        let rank = self.rank();
        let points = ((rank.abs() + Self::POINT / 2) / Self::POINT).min(99) as i8;
        if rank < 0 { -points } else { points }
    }

    /// Its place in a graph, between plus and minus [`TOP`](Self::TOP), which only a won game reaches.
    pub fn height(self) -> i8 {
        let limit = if self.value().is_some() { Self::TOP } else { DECISIVE as i8 };
        self.points().max(-limit).min(limit)
    }

    /// Higher for a better score.
    pub fn rank(self) -> i16 {
        const BEYOND_ESTIMATES: i16 = 30_000;
        match self {
            Self::Estimate(estimate) => estimate.clamp(-BEYOND_ESTIMATES, BEYOND_ESTIMATES),
            Self::Lead(lead) => i16::from(lead) * Self::POINT,
            Self::Forced(value) | Self::Solved(value) => value.rank() + value.rank().signum() * BEYOND_ESTIMATES,
        }
    }

    /// The same score as the other side sees it, if `other` is set, and as it was `earlier` plies before.
    #[must_use]
    pub(crate) fn seen_by(self, other: bool, earlier: u8) -> Self {
        let convert = |value| match (value, other) {
            (Value::Draw, _) => Value::Draw,
            (Value::Win(plies), false) | (Value::Loss(plies), true) => Value::Win(plies.saturating_add(earlier)),
            (Value::Win(plies), true) | (Value::Loss(plies), false) => Value::Loss(plies.saturating_add(earlier)),
        };
        match self {
            Self::Forced(value) => Self::Forced(convert(value)),
            Self::Solved(value) => Self::Solved(convert(value)),
            Self::Estimate(estimate) if other => Self::Estimate(estimate.saturating_neg()),
            Self::Lead(lead) if other => Self::Lead(-lead),
            Self::Estimate(_) | Self::Lead(_) => self,
        }
    }

    /// What is wrong with a move that scores `played`, where the best one scores `self`.
    pub(crate) fn flaw_of(self, played: Self) -> Option<Flaw> {
        let exact = self.is_exact() && played.is_exact();
        match i16::from(self.height() - played.height()) {
            _ if exact && played.rank().signum() < self.rank().signum() => Some(Flaw::Blunder),
            BLUNDER.. if !exact => Some(Flaw::Blunder),
            MISTAKE.. => Some(Flaw::Mistake),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Score::*;
    use super::*;

    #[test]
    fn an_exact_blunder_changes_the_result_and_an_estimated_one_loses_much() {
        let points = |points| Estimate(points * Score::POINT);
        for (best, played, flaw) in [
            (Lead(2), Lead(0), Some(Flaw::Blunder)),
            (Lead(20), Lead(2), Some(Flaw::Mistake)),
            (Lead(-2), Lead(-6), None),
            (Solved(Value::Win(3)), Solved(Value::Win(21)), None),
            (Solved(Value::Draw), Solved(Value::Loss(40)), Some(Flaw::Blunder)),
            (points(2), points(-3), None),
            (points(2), points(-4), Some(Flaw::Mistake)),
            (points(2), points(-12), Some(Flaw::Blunder)),
            (points(60), points(25), None),
            (points(0), Forced(Value::Loss(6)), Some(Flaw::Blunder)),
        ] {
            assert_eq!(best.flaw_of(played), flaw, "{best:?} {played:?}");
        }
    }
}
