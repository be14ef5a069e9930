//! The rules, against published figures and against a plain restatement of them.

use boardgame::files::Stored;
use boardgame::{Cell, Game, GameResult, Move, Random, Side};
use flip_core::Position;

/// These tests also run on the 8086, which has time for less.
const IS_SLOW: bool = cfg!(target_os = "dos");

fn start() -> Position {
    Position::start((), true)
}

fn cells(position: &Position) -> Vec<u8> {
    Cell::all::<Position>().map(|cell| position.piece(cell).map_or(0, |side| side as u8 + 1)).collect()
}

/// Rows from the top, of `.`, `w` and `b`. Rows that are left out at the bottom are empty.
fn arrange(rows: &str, to_move: Side) -> Option<Position> {
    let mut cells: Vec<_> = rows.chars().filter_map(|mark| ".wb".find(mark)).map(|content| content as u8).collect();
    cells.resize(64, 0);
    Position::arrange((), to_move, &cells)
}

/// A pass counts as a ply, and a finished game as one path.
fn paths(position: &Position, plies: u8) -> u32 {
    if plies == 0 || position.result().is_some() {
        return 1;
    }
    let through =
        |next: Position| paths(&next, (plies - 1).saturating_sub((next.to_move() == position.to_move()).into()));
    position.moves().map(|step| through(position.play(step))).sum()
}

#[test]
fn move_paths_are_those_that_aart_bik_counted() {
    let deepest = if IS_SLOW { 6 } else { 9 };
    let counts: Vec<_> = (1..=deepest).map(|plies| paths(&start(), plies)).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288][..deepest.into()]);
}

#[test]
fn black_opens_on_d3_c4_f5_or_e6() {
    for player_opens in [false, true] {
        let start = Position::start((), player_opens);
        assert_eq!(start.to_move(), Side::Black);
        assert!(start.moves().eq([19, 26, 37, 44].map(|cell| Move { from: Cell(cell), to: Cell(cell) })));
    }
}

/// The cells that `side` would turn from `cell`, found by walking the board.
fn turned(cells: &[u8], cell: u8, side: Side) -> Vec<usize> {
    let (own, mut turned) = (side as u8 + 1, Vec::new());
    for (right, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
        let ray: Vec<usize> = (1..8)
            .map(|distance| (i32::from(cell % 8) + distance * right, i32::from(cell / 8) + distance * down))
            .take_while(|(column, row)| (0..8).contains(column) && (0..8).contains(row))
            .map(|(column, row)| (8 * row + column) as usize)
            .collect();
        if let Some(end) = ray.iter().position(|&at| cells[at] != 3 - own)
            && cells[ray[end]] == own
            && cells[usize::from(cell)] == 0
        {
            turned.extend(&ray[..end]);
        }
    }
    turned
}

#[test]
fn random_games_follow_the_rules_and_every_position_can_be_saved() {
    let (mut random, mut passes) = (Random::new(1), 0);
    let legal = |cells: &[u8], side| (0..64).filter(|&cell| !turned(cells, cell, side).is_empty()).collect::<Vec<_>>();
    let games = if IS_SLOW { 3 } else { 60 };
    for _ in 0..games {
        let mut position = start();
        while let Some(step) = position.moves().min_by_key(|_| random.below(1000)) {
            let (mut expected, mover) = (cells(&position), position.to_move());
            assert_eq!(position.result(), None);
            assert_eq!(position.moves().map(|step| step.to.0).collect::<Vec<_>>(), legal(&expected, mover));
            for at in turned(&expected, step.to.0, mover).into_iter().chain([step.to.0.into()]) {
                expected[at] = mover as u8 + 1;
            }
            position = position.play(step);
            assert_eq!(cells(&position), expected);
            let must_pass = legal(&expected, mover.other()).is_empty() && !legal(&expected, mover).is_empty();
            assert_eq!(position.to_move() == mover, must_pass);
            passes += u32::from(must_pass);
            assert_eq!(Position::arrange((), position.to_move(), &expected), Some(position));
        }
        let cells = cells(&position);
        let [white, black] = [1, 2].map(|disc| cells.iter().filter(|&&content| content == disc).count() as u8);
        assert_eq!([position.count(Side::White), position.count(Side::Black)], [white, black]);
        assert!(legal(&cells, Side::White).is_empty() && legal(&cells, Side::Black).is_empty());
        let winner = (white != black).then_some(if white > black { Side::White } else { Side::Black });
        assert_eq!(position.result(), Some(GameResult { winner, ending: flip_core::endings::DISC_COUNT }));
    }
    assert!(passes > games / 6, "only {passes} passes");
}

#[test]
fn equal_counts_are_a_draw() {
    let full = arrange(&("w".repeat(32) + &"b".repeat(32)), Side::Black).unwrap();
    assert_eq!(full.result(), Some(GameResult { winner: None, ending: flip_core::endings::DISC_COUNT }));
}

#[test]
fn impossible_positions_are_refused() {
    let middle = |rows: &str, side| arrange(&(".".repeat(16) + rows), side);
    assert_eq!(middle("......../...wb.../...bw...", Side::Black), Some(start()));
    assert!(middle("...b..../...bb.../...bw...", Side::White).is_some());
    assert!(middle("......../...bwww./...ww...", Side::Black).is_some());
    for (rows, side, why) in [
        ("", Side::Black, "no discs"),
        ("......../...wb.../...bw...", Side::White, "White opens"),
        ("......../...bw.../...wb...", Side::Black, "another start"),
        ("...bb.../...bw.../...b....", Side::White, "a hole in the centre"),
        ("b......./...wb.../...bw...", Side::White, "a disc by itself"),
        ("...b.b../...bb.../...bw...//......../b", Side::White, "a disc by itself, among others that can arise"),
        ("......../...wwwwb/...ww...", Side::White, "the side to move has to pass"),
    ] {
        assert_eq!(middle(rows, side), None, "{why}");
    }
    let mut cells = cells(&start());
    assert_eq!(Position::arrange((), Side::Black, &cells[..63]), None);
    cells[19] = 3;
    assert_eq!(Position::arrange((), Side::Black, &cells), None);
}
