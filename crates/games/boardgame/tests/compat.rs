//! A program written for the first release may play our games, and expects that release's names for their endings.

use boardgame::{Ending, Reason};

#[test]
fn each_ending_of_the_three_games_keeps_its_name() {
    use twoeat_core::endings::*;
    assert_eq!(
        [TOO_FEW_PIECES, NO_MOVE, REPETITION, NO_CAPTURE].map(Reason::of::<twoeat_core::Position>),
        [Reason::TooFewPieces, Reason::NoMove, Reason::Repetition, Reason::NoCapture]
    );
    assert_eq!(
        [flip_core::endings::DISC_COUNT, Ending::Resignation, Ending::Agreement].map(Reason::of::<flip_core::Position>),
        [Reason::Count, Reason::Resigned, Reason::Agreed]
    );
    assert_eq!(
        [gomoku_core::endings::FIVE_IN_A_ROW, gomoku_core::endings::FULL_BOARD]
            .map(Reason::of::<gomoku_core::Position>),
        [Reason::Line, Reason::FullBoard]
    );
}
