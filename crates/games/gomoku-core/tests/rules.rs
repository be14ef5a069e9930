//! Lines of five, the full board, and positions from files.

mod common;

use boardgame::files::Stored;
use boardgame::{Cell, Game, GameResult, Random, Side};
use common::{drawn_board, lines_of_five, place};
use gomoku_core::rules::Position;
use gomoku_core::rules::Rules::FreeStyle;

fn cells(position: &Position) -> Vec<u8> {
    Cell::all::<Position>().map(|cell| position.piece(cell).map_or(0, |side| side as u8 + 1)).collect()
}

fn winning_line(position: &Position) -> Vec<u8> {
    (0..225).filter(|&cell| position.is_in_winning_line(Cell(cell))).collect()
}

/// Black plays `black`, and White in between on scattered cells.
fn after_black(black: &[u8]) -> Position {
    let mut white = (0..225).step_by(23).filter(|cell| !black.contains(cell));
    let moves: Vec<_> = black.iter().flat_map(|&cell| [white.next().unwrap(), cell]).skip(1).collect();
    moves.iter().fold(Position::start(FreeStyle, true), |position, &cell| position.play(place(cell)))
}

#[test]
fn just_572_runs_of_evenly_spaced_cells_win() {
    let mut winning = Vec::new();
    for step in 1..=32 {
        for first in 0..225 - 4 * step {
            let run = [0, 1, 2, 3, 4].map(|index| first + index * step);
            let end = after_black(&[run[4], run[0], run[1], run[3], run[2]]);
            if let Some(result) = end.result() {
                assert_eq!(
                    result,
                    GameResult { winner: Some(Side::Black), ending: gomoku_core::endings::FIVE_IN_A_ROW }
                );
                assert_eq!((winning_line(&end), end.moves().count()), (run.to_vec(), 0));
                winning.push(run);
            }
        }
    }
    assert_eq!(winning.len(), 572);
    assert_eq!(winning, lines_of_five());
}

#[test]
fn a_longer_line_wins_and_so_do_two_at_once() {
    assert_eq!(winning_line(&after_black(&[1, 2, 3, 5, 6, 4])), [1, 2, 3, 4, 5, 6]);
    assert_eq!(winning_line(&after_black(&[2, 3, 4, 5, 16, 31, 46, 61, 1])), [1, 2, 3, 4, 5, 16, 31, 46, 61]);
}

#[test]
fn a_full_board_is_a_draw() {
    let full = Position::arrange(FreeStyle, Side::White, &drawn_board()).unwrap();
    assert_eq!(full.result(), Some(GameResult { winner: None, ending: gomoku_core::endings::FULL_BOARD }));
    assert_eq!((full.count(Side::Black), full.count(Side::White), full.moves().count()), (113, 112, 0));
}

#[test]
fn random_games_end_at_the_first_five_and_every_position_can_be_saved() {
    let (mut random, lines) = (Random::new(1), lines_of_five());
    for _ in 0..10 {
        let (mut position, mut expected) = (Position::start(FreeStyle, false), vec![0; 225]);
        for mover in [Side::Black, Side::White].into_iter().cycle() {
            let Some(step) = position.moves().min_by_key(|_| random.below(1000)) else { break };
            assert_eq!(position.to_move(), mover);
            assert!(position.moves().eq((0..225).filter(|&cell| expected[usize::from(cell)] == 0).map(place)));
            position = position.play(step);
            expected[usize::from(step.to.0)] = mover as u8 + 1;
            assert_eq!(cells(&position), expected);
            let five = lines.iter().any(|line| line.iter().all(|&cell| position.piece(Cell(cell)) == Some(mover)));
            assert_eq!(position.result().and_then(|result| result.winner), five.then_some(mover));
            assert_eq!(Position::arrange(FreeStyle, mover.other(), &expected), Some(position));
        }
    }
}

#[test]
fn impossible_positions_are_refused() {
    let arrange = |black: &[u8], white: &[u8], to_move| {
        let content = |cell| 2 * u8::from(black.contains(&cell)) + u8::from(white.contains(&cell));
        Position::arrange(FreeStyle, to_move, &(0..225).map(content).collect::<Vec<_>>())
    };
    let scattered: Vec<u8> = (100..220).step_by(11).collect();
    assert!(arrange(&[0, 1, 2, 3, 4], &scattered[..4], Side::White).is_some());
    for (black, white, to_move, why) in [
        (&[][..], &[][..], Side::White, "White opens"),
        (&[], &[0], Side::White, "White has opened"),
        (&[0], &[], Side::Black, "Black is to move again"),
        (&[0, 1], &[], Side::Black, "Black has moved twice"),
        (&[0, 1], &[0], Side::Black, "a cell holds 3"),
        (&[0, 1, 2, 3, 4], &scattered[..5], Side::Black, "White moved after the end"),
        (&[0, 1, 2, 3, 4, 50], &[15, 16, 17, 18, 19], Side::White, "both have won"),
        (&[0, 1, 2, 3, 4, 30, 31, 32, 33, 34], &scattered[..9], Side::White, "Black has won twice"),
        (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], &scattered[..9], Side::White, "ten in a row had five before"),
    ] {
        assert_eq!(arrange(black, white, to_move), None, "{why}");
    }
    assert_eq!(Position::arrange(FreeStyle, Side::Black, &[0; 224]), None);
}
