//! Resigning, hurrying the computer, fouls, names and sounds.

#[allow(dead_code, reason = "these tests need no disk that fails")]
mod common;

use boardgame::files::{Storage, Stored};
use boardgame::{
    Cell, Controller, Effects, Ending, Event, Game, GameResult, Level, Name, Notice, Opponent, Scene, Side, Sound,
    Switch, Worth,
};
use common::FakeDisk;
use gomoku_core::rules::{Position as Gomoku, Rules};

type TwoEatOne = twoeat_core::Position;
type Flip = flip_core::Position;

fn play_any<G: Game>(controller: &mut Controller<G>) -> Effects {
    let moves = Vec::from_iter(controller.record().legal_moves());
    let step = moves[moves.len() / 2];
    let pressed = controller.handle(Event::Press(step.from));
    if pressed.played.is_some() { pressed } else { controller.handle(Event::Release(step.to)) }
}

/// Returns how many slices that took, and the effects of the last.
fn think<G: Game>(controller: &mut Controller<G>) -> (usize, Effects) {
    let slices = std::iter::from_fn(|| controller.is_thinking().then(|| controller.think(None)));
    slices.fold((0, Effects::default()), |(count, _), effects| (count + 1, effects))
}

/// The controller of the program's next run.
fn restarted<G: Stored>(controller: &mut Controller<G>) -> Controller<G> {
    let (mut disk, mut storage, mut next) = (FakeDisk::default(), Storage::default(), Controller::new(2));
    storage.resume(&mut disk, &mut Controller::<G>::new(3)).unwrap();
    storage.store_profile::<G>(&mut disk, controller.settings()).unwrap();
    storage.write_game(&mut disk, controller, &Name::default(), &[0; 5]).unwrap();
    let mut storage = Storage::default();
    storage.read_settings(&mut disk, &mut next).unwrap();
    storage.resume(&mut disk, &mut next).unwrap();
    next
}

fn resigned_by(side: Side) -> Option<GameResult> {
    Some(GameResult { winner: Some(side.other()), ending: Ending::Resignation })
}

fn resigns<G: Stored>() {
    let mut controller = Controller::<G>::new(1);
    let player = controller.record().position().to_move();
    assert_eq!(controller.handle(Event::Resign).result, None, "a game without a move of the player's counts");
    controller.handle(Event::NewGame(G::Rules::default()));

    play_any(&mut controller);
    assert_eq!(controller.handle(Event::Resign).result, Some((Level::Classic, Worth::Losing)));
    assert!(!controller.is_thinking() && !controller.is_available(Event::Resign) && !controller.is_at_stake());
    assert_eq!(restarted(&mut controller).record().result(), resigned_by(player));
    controller.handle(Event::Undo);
    play_any(&mut controller);
    assert_eq!(controller.handle(Event::Resign).result, None, "the game counts twice");

    controller.handle(Event::SetOpponent(Opponent::Human));
    controller.handle(Event::NewGame(G::Rules::default()));
    play_any(&mut controller);
    assert_eq!(controller.handle(Event::Resign).result, None, "a game of two players counts");
    assert_eq!(controller.record().result(), resigned_by(player.other()));
}

#[test]
fn the_player_or_the_side_to_move_resigns_and_a_loss_counts_once() {
    resigns::<TwoEatOne>();
    resigns::<Flip>();
    resigns::<Gomoku>();
}

fn moves_now<G: Game>() {
    for slices_before in [0, 1, 4] {
        let mut controller = Controller::<G>::new(1);
        controller.handle(Event::SetLevel(Level::Perfect));
        assert!(!controller.is_available(Event::MoveNow));
        controller.handle(Event::MoveNow);
        play_any(&mut controller);
        controller.handle(Event::PauseOver);
        let (full, effects) = think(&mut controller);
        assert!(full > 20 && !effects.helped, "{full}");

        play_any(&mut controller);
        (0..slices_before).for_each(|_| _ = controller.think(None));
        assert!(controller.is_available(Event::MoveNow));
        controller.handle(Event::MoveNow);
        let (hurried, effects) = think(&mut controller);
        assert!(hurried <= 4 && effects.played.is_some() && effects.helped, "{hurried}");

        controller.handle(Event::Hint);
        controller.handle(Event::MoveNow);
        assert!(think(&mut controller).0 <= 4 && controller.hint().is_some());
    }
}

#[test]
fn move_now_ends_the_pause_and_the_search_within_four_slices() {
    moves_now::<TwoEatOne>();
    moves_now::<Flip>();
    moves_now::<Gomoku>();
}

#[test]
fn a_forbidden_point_is_marked_and_says_why_to_a_click_or_a_key() {
    let mut controller = Controller::<Gomoku>::new(1);
    controller.handle(Event::SetOpponent(Opponent::Human));
    controller.handle(Event::NewGame(Rules::Renju));
    // Black's stones surround the centre, and the last move leaves the cursor below it.
    for cell in [111, 0, 113, 2, 97, 4, 127, 172] {
        controller.handle(Event::Press(Cell(cell)));
    }
    let marked = |controller: &Controller<Gomoku>| {
        let scene = Scene::of(controller);
        Vec::from_iter(Cell::all::<Gomoku>().filter(|&cell| scene.look(cell).forbidden))
    };
    assert_eq!(marked(&restarted(&mut controller)), [Cell(112)]);
    (0..4).for_each(|_| _ = controller.handle(Event::Arrow(boardgame::Direction::Up)));
    for event in [Event::Choose, Event::Press(Cell(112))] {
        let effects = controller.handle(event);
        assert_eq!((effects.played, effects.notice), (None, Some(Notice::Foul(gomoku_core::fouls::DOUBLE_THREE))));
    }
    controller.handle(Event::Press(Cell(224)));
    assert_eq!(marked(&controller), []);
    assert!(controller.handle(Event::Press(Cell(112))).played.is_some(), "White may play there");
}

#[test]
fn the_second_players_name_is_stored_and_shows_only_while_two_play() {
    let mut controller = Controller::<Flip>::new(1);
    controller.set_name(b"Ann");
    controller.set_second_name(b"Bartholomew Jr");
    let mut controller = restarted(&mut controller);
    let names = |controller: &Controller<Flip>| {
        [Side::Black, Side::White]
            .map(|side| String::from_utf8(Scene::of(controller).player_name(side).into()).unwrap())
    };
    assert_eq!(names(&controller), ["Ann", ""]);
    controller.handle(Event::SetOpponent(Opponent::Human));
    assert_eq!(names(&controller), ["Ann", "Bartholomew"]);
    controller.handle(Event::SetFirstMove(boardgame::FirstMove::Opponent));
    controller.handle(Event::NewGame(()));
    assert_eq!(names(&controller), ["Bartholomew", "Ann"]);
}

#[test]
fn a_move_sounds_unless_sound_is_off() {
    let mut controller = Controller::<Gomoku>::new(1);
    let effects = play_any(&mut controller);
    assert_eq!(controller.sound(&effects), Some(Sound::Move));
    let undone = controller.handle(Event::Undo);
    assert_eq!(controller.sound(&undone), None);
    controller.handle(Event::Toggle(Switch::Sound));
    let effects = play_any(&mut controller);
    assert_eq!(controller.sound(&effects), None);
}
