//! What a player can do in the games whose pieces are put on the board.

mod common;

use boardgame::files::{self, Fault, Stored};
use boardgame::{Cell, Choice, Controller, Event, FirstMove, Game, Level, Name, Opponent, Random, Scene, Side, Trace};
use common::{FakeDisk, Mishap};

type Flip = flip_core::Position;
type Gomoku = gomoku_core::rules::Position;

/// Two players put pieces on cells such as `c4`.
fn after<G: Game>(moves: &str) -> Controller<G> {
    let mut controller = Controller::new(1);
    controller.handle(Event::SetOpponent(Opponent::Human));
    for name in moves.split_whitespace() {
        let called = |cell: &Cell| name == format!("{}{}", char::from(b'a' + cell.column::<G>()), cell.rank::<G>());
        assert!(controller.handle(Event::Press(Cell::all::<G>().find(called).unwrap())).played.is_some(), "{name}");
    }
    controller
}

fn cells_with<G: Game>(controller: &Controller<G>, wanted: impl Fn(boardgame::Look) -> bool) -> Vec<u8> {
    let scene = Scene::of(controller);
    Cell::all::<G>().filter(|&cell| wanted(scene.look(cell))).map(|cell| cell.0).collect()
}

#[test]
fn flip_marks_the_legal_moves_and_the_last_one_and_nothing_as_captured() {
    let controller = after::<Flip>("e6");
    assert_eq!(cells_with(&controller, |look| look.choice == Some(Choice::Target)), [29, 43, 45]);
    assert_eq!(cells_with(&controller, |look| look.trace.is_some()), [44]);
    assert_eq!(Scene::of(&controller).look(Cell(44)).trace, Some(Trace::Arrived));
}

#[test]
fn a_pass_is_told_until_the_side_that_passed_has_moved_again() {
    const UNTIL_THE_PASS: &str = "d3 c3 f5 d2 c2 e3 b2 b4 e2 a1 a2 a3 b3 c1 b1 e1 d1 f2 g1 g3 f1 h1 b5";
    let status = |more: &str| {
        let status = *Scene::of(&after::<Flip>(&format!("{UNTIL_THE_PASS} {more}"))).status();
        (status.to_move, status.passed)
    };
    assert_eq!(status(""), (Side::White, None));
    assert_eq!(status("c4"), (Side::White, Some(Side::Black)));
    assert_eq!(status("c4 a4 c5 a5 e6"), (Side::Black, Some(Side::Black)));
    assert_eq!(status("c4 a4 c5 a5 e6 d7"), (Side::White, None));
}

#[test]
fn gomoku_marks_only_the_last_move_and_the_winning_line() {
    let mut controller = after::<Gomoku>("a15 a1 b15 a2 c15 a3 d15 a4 e15");
    assert_eq!(cells_with(&controller, |look| look.winning), [0, 1, 2, 3, 4]);
    controller.handle(Event::Undo);
    assert_eq!(cells_with(&controller, |look| look.winning || look.choice.is_some() || look.trace.is_some()), [165]);
}

#[test]
fn a_player_who_does_not_open_has_white() {
    let mut controller = Controller::<Gomoku>::new(1);
    assert_eq!(controller.computer(), Some(Side::White));
    controller.handle(Event::SetFirstMove(FirstMove::Opponent));
    assert!(controller.handle(Event::NewGame(Default::default())).pause);
    assert_eq!(controller.computer(), Some(Side::Black));
}

#[test]
fn whole_games_are_saved_and_undone_and_belong_to_their_own_program() {
    for seed in 0..20 {
        let mut disk = FakeDisk::default();
        play_save_and_load::<Flip>(seed, &mut disk);
        play_save_and_load::<Gomoku>(seed, &mut disk);
        let flips = disk.files["FLIP01.GAM"].clone();
        disk.files.insert("GOMOKU01.GAM".into(), flips);
        let mut faults = Vec::new();
        files::list::<Gomoku>(&mut disk, &mut |entry| faults.push(entry.fault)).unwrap();
        assert_eq!(faults, [Some(Fault::Damaged)]);
    }
}

fn play_save_and_load<G: Stored>(seed: u16, disk: &mut FakeDisk) {
    let (mut controller, mut random) = (Controller::<G>::new(seed), Random::new(seed));
    controller.handle(Event::SetLevel(Level::Easy));
    let mut turns = Vec::new();
    while controller.record().result().is_none() {
        let moves: Vec<_> = controller.offered_moves().collect();
        if moves.is_empty() {
            controller.handle(Event::PauseOver);
            controller.handle(Event::Think);
        } else {
            turns.push(*controller.record().position());
            controller.handle(Event::Press(moves[usize::from(random.below(moves.len() as u16))].to));
        }
    }
    let place = files::place_for::<G>(disk, None).unwrap();
    let mut save =
        |disk: &mut FakeDisk| files::save(disk, place, &mut controller, &Name::new(b"Whole"), &[6, 8, 24, 0, 0]);
    for mishap in [Mishap::Cut, Mishap::Fails(Fault::NotReady)] {
        let mut failing = disk.with(0, mishap);
        assert!(save(&mut failing).is_err() && failing.recover() && failing.files == disk.files);
    }
    save(disk).unwrap();
    let mut loaded = Controller::<G>::new(0);
    files::load(disk, place.0, None, &mut loaded).unwrap();
    assert_eq!(loaded.record().result(), controller.record().result());
    while let Some(turn) = turns.pop() {
        loaded.handle(Event::Undo);
        assert!(*loaded.record().position() == turn);
    }
    assert!(!loaded.is_available(Event::Undo));
}
