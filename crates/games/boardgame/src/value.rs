//! What a position is worth when both sides play their best.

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
