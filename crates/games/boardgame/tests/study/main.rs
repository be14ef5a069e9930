//! Studying a game: going through it, trying moves, setting up positions, and what all that leaves of the game.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "these tests need only a sound disk")]
mod common;
mod exact;
mod gomoku;

use boardgame::files::{Storage, Stored};
use boardgame::study::{Action, Objection, Sheet};
use boardgame::{Cell, Controller, Event, Game, Move, Name, Opponent, Oracle, Scene, Side, notation};
use common::FakeDisk;
use fastrand::Rng;

type Flip = flip_core::Position;
type TwoEat = twoeat_core::Position;
type Gomoku = gomoku_core::rules::Position;

fn act<G: Game>(table: &mut Controller<G>, actions: &[Action]) {
    for &action in actions {
        assert!(table.is_available(Event::Study(action)), "{action:?}");
        table.handle(Event::Study(action));
    }
}

fn click<G: Game>(table: &mut Controller<G>, step: Move) -> boardgame::Effects {
    if G::PIECES_MOVE {
        table.handle(Event::Press(step.from));
    }
    table.handle(Event::Press(step.to))
}

fn play<G: Game>(table: &mut Controller<G>, moves: &str) {
    for name in moves.split_whitespace() {
        let step = notation::parse(table.shown().position(), name).expect(name);
        assert_eq!(click(table, step).played, Some(step));
    }
}

fn two_players<G: Game>(moves: &str) -> Controller<G> {
    let mut table = Controller::new(1);
    table.handle(Event::SetOpponent(Opponent::Human));
    play(&mut table, moves);
    table
}

fn names<G: Game>(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&step| String::from_utf8(G::notation(step).to_vec()).unwrap())).join(" ")
}

fn sheet<G: Game>(table: &Controller<G>) -> Sheet {
    Scene::of(table).sheet().expect("a review is open").clone()
}

/// Thinks until there is nothing left to do, and returns how many slices that took.
fn finish<G: Game>(table: &mut Controller<G>, oracle: Option<Oracle<G>>) -> usize {
    let slices = (0..1_000_000).take_while(|_| table.is_thinking() && table.think(oracle).played.is_none()).count();
    assert!(!table.is_thinking());
    slices
}

/// Clicks until the board that is being set up has the pieces of `wanted`.
fn set_up<G: Game>(table: &mut Controller<G>, wanted: impl Fn(Cell) -> Option<Side>) {
    for cell in Cell::all::<G>() {
        while Scene::of(table).look(cell).piece != wanted(cell) {
            table.handle(Event::Press(cell));
        }
    }
}

/// The game that the next start finds.
fn restarted<G: Stored>(table: &mut Controller<G>) -> Controller<G> {
    let (mut disk, mut storage, mut next) = (FakeDisk::default(), Storage::default(), Controller::new(2));
    storage.resume(&mut disk, &mut Controller::<G>::new(1)).unwrap();
    storage.write_game(&mut disk, table, &Name::default(), &[6, 8, 24, 12, 0]).unwrap();
    Storage::default().resume(&mut disk, &mut next).unwrap();
    next
}

#[test]
fn the_computer_keeps_still_while_the_game_is_gone_through_and_replies_afterwards() {
    let mut table = two_players::<Flip>("f5 d6 c3 d3 c4");
    table.handle(Event::SetOpponent(Opponent::Computer));
    table.handle(Event::PauseOver);
    use Action::*;
    for (action, ply) in [(Back, 4), (Back, 3), (Start, 0), (Forward, 1), (End, 5), (GoTo(2), 2)] {
        act(&mut table, &[action]);
        assert_eq!((table.shown().played().len(), sheet(&table).ply), (ply, ply as u16));
        assert!(!table.is_thinking() && table.handle(Event::Think).played.is_none());
    }
    table.handle(Event::Undo);
    assert_eq!((table.shown().played().len(), table.record().played().len()), (1, 5));
    assert!(!table.is_available(Event::Study(GoTo(6))));
    table.handle(table.escape());
    assert!((0..100).any(|_| table.handle(Event::Think).played.is_some()));
    assert_eq!(table.record().played().len(), 6);
}

#[test]
fn tried_moves_leave_the_game_and_its_save_alone_until_play_goes_on_from_them() {
    let mut table = two_players::<Flip>("f5 d6 c3 d3 c4");
    act(&mut table, &[Action::GoTo(1)]);
    play(&mut table, "f6 e6");
    let list = sheet(&table);
    assert_eq!((list.branch, list.plies), (Some(1), 3));
    assert_eq!([1, 2, 3].map(|ply| list.entry(ply).unwrap().is_tried), [false, true, true]);
    assert_eq!(names::<Flip>(restarted(&mut table).record().played()), "f5 d6 c3 d3 c4");

    table.handle(table.escape());
    assert_eq!((names::<Flip>(table.shown().moves()), sheet(&table).ply), ("f5 d6 c3 d3 c4".into(), 1));
    play(&mut table, "f4");
    act(&mut table, &[Action::Back]);
    play(&mut table, "d6");
    assert_eq!((sheet(&table).branch, sheet(&table).plies), (None, 5), "the game's own move leads back into it");

    play(&mut table, "c5");
    assert!(table.would_drop_moves(Event::Study(Action::PlayFromHere)));
    act(&mut table, &[Action::PlayFromHere]);
    assert!(!table.is_studying());
    assert_eq!(names::<Flip>(restarted(&mut table).record().moves()), "f5 d6 c5");
}

/// Plays on against the computer to the end, and returns whether that counted.
#[test]
fn the_player_is_asked_before_playing_on_undoes_a_resignation() {
    let mut table = two_players::<Flip>("f5 d6 c3");
    table.handle(Event::Resign);
    act(&mut table, &[Action::MoveList]);
    assert!(table.would_drop_moves(Event::Study(Action::PlayFromHere)));
}

fn counts(table: &mut Controller<Flip>) -> bool {
    loop {
        table.handle(Event::PauseOver);
        let first = table.offered_moves().next();
        let effects = first.map_or_else(|| Event::Think, |step| Event::Press(step.to));
        let effects = table.handle(effects);
        if table.record().result().is_some() {
            return effects.result.is_some();
        }
    }
}

#[test]
fn looking_back_lets_a_game_count_but_analysis_trying_and_setting_up_do_not() {
    use Action::*;
    for (actions, tried, counted) in [
        (&[Start, End][..], "", true),
        (&[SetUp, Clear, SetUp], "", true),
        (&[Analysis], "", false),
        (&[ReviewGame], "", false),
        (&[Start], "d3", false),
        (&[SetUp, PlayFromHere], "", false),
    ] {
        let mut table = Controller::<Flip>::new(1);
        table.handle(Event::SetLevel(boardgame::Level::Easy));
        play(&mut table, "f5");
        act(&mut table, actions);
        play(&mut table, tried);
        assert_eq!(counts(&mut restarted(&mut table)), counted, "{actions:?}");
    }
}

#[test]
fn a_live_linked_game_can_be_looked_through_but_not_analysed_even_after_hanging_up() {
    let mut ends = [1, 2].map(Controller::<Flip>::new);
    let run = |ends: &mut [Controller<Flip>; 2]| {
        let mut bytes = Vec::new();
        for tick in 0..60 {
            let received = std::mem::take(&mut bytes);
            ends[tick % 2].exchange(&received, tick as u8, &mut |sent| bytes.extend(sent));
        }
    };
    ends.iter_mut().for_each(|end| _ = end.handle(Event::Call));
    run(&mut ends);
    ends.sort_by_key(|end| end.far_side() == Some(Side::Black));
    play(&mut ends[0], "f5");
    run(&mut ends);
    let refuses = |end: &mut Controller<Flip>| {
        act(end, &[Action::Start]);
        for action in [Action::Analysis, Action::ReviewGame, Action::SetUp, Action::PlayFromHere] {
            assert!(!end.handle(Event::Study(action)).changed, "{action:?}");
        }
        assert_eq!(end.offered_moves().count(), 0);
    };
    refuses(&mut ends[0]);
    play(&mut ends[1], "d6");
    run(&mut ends);
    assert!(!ends[0].is_studying(), "the far player's move has to show");
    ends[0].handle(Event::HangUp);
    refuses(&mut ends[0]);
    ends[1].handle(Event::Resign);
    act(&mut ends[1], &[Action::Analysis]);
}

fn every_position_of_a_game_can_be_set_up<G: Stored + std::fmt::Debug>(every: usize) {
    let (mut position, mut chance) = (G::start(G::Rules::default(), true), Rng::with_seed(7));
    for ply in 0..60 {
        if ply % every == 1 {
            let mut table = two_players::<G>("");
            act(&mut table, &[Action::SetUp, Action::Clear]);
            set_up(&mut table, |cell| position.piece(cell));
            if Scene::of(&table).status().to_move != position.to_move() {
                act(&mut table, &[Action::SwitchSide]);
            }
            act(&mut table, &[Action::PlayFromHere]);
            assert!(table.is_at_stake());
            assert_eq!(*restarted(&mut table).record().position(), position);
        }
        position = position.play(chance.choice(Vec::from_iter(position.moves())).unwrap());
        if position.result().is_some() {
            return assert!(ply > every);
        }
    }
}

#[test]
fn a_position_that_is_set_up_becomes_a_game_that_the_next_start_finds() {
    every_position_of_a_game_can_be_set_up::<Flip>(5);
    every_position_of_a_game_can_be_set_up::<TwoEat>(3);
    every_position_of_a_game_can_be_set_up::<Gomoku>(19);
}

fn objection<G: Game>(black: &[u8], white: &[u8]) -> Option<Objection> {
    let mut table = two_players::<G>("");
    act(&mut table, &[Action::SetUp]);
    set_up(&mut table, |Cell(cell)| {
        black.contains(&cell).then_some(Side::Black).or(white.contains(&cell).then_some(Side::White))
    });
    let objection = sheet(&table).objection;
    assert_eq!(table.handle(Event::Study(Action::PlayFromHere)).changed, objection.is_none());
    objection
}

#[test]
fn a_position_that_cannot_be_played_is_refused_with_its_reason() {
    use Objection::*;
    assert_eq!(objection::<TwoEat>(&[0, 1], &[14, 15]), None);
    assert_eq!(objection::<TwoEat>(&[0, 1, 2, 3, 4], &[14, 15]), Some(TooManyPieces));
    assert_eq!(objection::<TwoEat>(&[0, 1], &[15]), Some(TooFewPieces));
    assert_eq!(objection::<TwoEat>(&[2, 4, 5], &[0, 1]), Some(Finished));
    assert_eq!(objection::<Flip>(&[0, 28, 35], &[27, 36]), Some(Detached));
    assert_eq!(objection::<Flip>(&[26, 27, 28, 35, 36], &[]), Some(Finished));
    assert_eq!(objection::<Gomoku>(&[0, 1], &[]), Some(Uneven));
    assert_eq!(objection::<Gomoku>(&[0, 1, 2, 3, 4], &[30, 31, 32, 33]), Some(Finished));
}

#[test]
fn the_player_is_asked_before_a_board_that_was_set_up_by_hand_is_dropped() {
    let mut table = two_players::<Flip>("");
    let asks = |table: &Controller<Flip>| [table.escape(), Event::NewGame(())].map(|it| table.would_drop_board(it));
    act(&mut table, &[Action::SetUp]);
    assert_eq!(asks(&table), [false; 2]);
    table.handle(Event::Press(Cell(26)));
    assert_eq!(asks(&table), [true; 2]);
    assert!(!table.would_drop_board(Event::Study(Action::PlayFromHere)));
    act(&mut table, &[Action::Clear]);
    assert_eq!(asks(&table), [false; 2]);
    act(&mut table, &[Action::ChangeBack(Cell(26))]);
    assert_eq!(asks(&table), [true; 2]);
    act(&mut table, &[Action::SetUp]);
    assert_eq!(asks(&table), [false; 2]);
}

#[test]
fn a_piece_that_is_set_up_can_be_dragged_and_changed_in_both_directions() {
    let mut table = two_players::<TwoEat>("");
    let pieces = |table: &Controller<TwoEat>, cells: [u8; 2]| cells.map(|it| Scene::of(table).look(Cell(it)).piece);
    act(&mut table, &[Action::SetUp]);
    for (from, to, expected) in [
        (13, 6, [None, Some(Side::White)]),
        (0, 5, [None, Some(Side::Black)]),
        (1, 1, [Some(Side::White); 2]),
        (8, 9, [Some(Side::Black), None]),
    ] {
        table.handle(Event::Press(Cell(from)));
        table.handle(Event::Release(Cell(to)));
        assert_eq!(pieces(&table, [from, to]), expected);
    }
    act(&mut table, &[Action::ChangeBack(Cell(10)), Action::ChangeBack(Cell(5))]);
    table.handle(Event::Release(Cell(10)));
    assert_eq!(pieces(&table, [10, 5]), [Some(Side::White), None]);

    // A drag that left the board is not ended by a later one that begins beside it.
    for (from, beside) in [(2, Event::Cancel), (3, Event::Study(Action::SwitchSide))] {
        for event in [Event::Press(Cell(from)), beside, Event::Release(Cell(5))] {
            table.handle(event);
        }
        assert_eq!(pieces(&table, [from, 5]), [Some(Side::White), None]);
    }
}

#[test]
fn the_side_to_move_is_offered_only_where_the_pieces_do_not_decide_it() {
    fn is_offered<G: Game>() -> bool {
        let mut table = two_players::<G>("");
        act(&mut table, &[Action::SetUp]);
        table.is_available(Event::Study(Action::SwitchSide))
    }
    assert_eq!([is_offered::<TwoEat>(), is_offered::<Flip>(), is_offered::<Gomoku>()], [true, true, false]);
}

#[test]
fn flip_shows_the_discs_that_have_just_turned() {
    let scene = Scene::of(&two_players::<Flip>("e6 f4 e3 f6 g5 d6"));
    let turned = Vec::from_iter(Cell::all::<Flip>().filter(|&cell| scene.look(cell).turned).map(Move::placement));
    assert_eq!(names::<Flip>(&turned), "d5 e6");
}

/// No events make a review panic, or change the game before the player says so.
fn survives_chance<G: Game>(seed: u64) {
    use Action::*;
    let (mut table, mut chance) = (two_players::<G>(""), Rng::with_seed(seed));
    for _ in 0..1500 {
        let (game, was_open) = (table.record().moves().to_vec(), table.is_studying());
        let actions = [
            MoveList,
            Start,
            Back,
            Forward,
            End,
            GoTo(chance.u16(..40)),
            GameLine,
            PlayFromHere,
            Analysis,
            ReviewGame,
            NextMistake,
            PreviousMistake,
            SetUp,
            Clear,
            SwitchSide,
        ];
        let event = match chance.u8(..20) {
            0..6 => Event::Study(chance.choice(actions).unwrap()),
            6..12 => {
                let step = chance.choice(Vec::from_iter(table.shown().legal_moves()));
                step.inspect(|step| _ = G::PIECES_MOVE.then(|| table.handle(Event::Press(step.from))))
                    .map_or(Event::NewGame(G::Rules::default()), |step| Event::Press(step.to))
            }
            12 => table.escape(),
            13 => chance.choice([Event::Undo, Event::Redo, Event::Hint]).unwrap(),
            _ => Event::Think,
        };
        let replaces = matches!(event, Event::NewGame(_) | Event::Study(PlayFromHere | Analysis));
        (0..if event == Event::Think { 6 } else { 1 }).for_each(|_| _ = table.handle(event));
        assert!(!was_open || replaces || table.record().moves() == game);
        for (step, _) in Scene::of(&table).sheet().iter().flat_map(|sheet| &sheet.candidates) {
            assert!(table.shown().legal_moves().any(|legal| legal == *step));
        }
    }
}

#[test]
fn random_events_never_lose_the_game() {
    for seed in 0..3 {
        survives_chance::<Flip>(seed);
        survives_chance::<TwoEat>(seed);
        survives_chance::<Gomoku>(seed);
    }
}

#[test]
fn a_review_tells_of_a_resignation_only_where_the_game_ended() {
    let mut table = two_players::<Flip>("f5 d6");
    table.handle(Event::Resign);
    let winner = |table: &Controller<Flip>| Scene::of(table).sheet().unwrap().conceded.and_then(|result| result.winner);
    act(&mut table, &[Action::MoveList]);
    assert_eq!(winner(&table), Some(Side::White));
    act(&mut table, &[Action::Back]);
    assert_eq!(winner(&table), None);
    play(&mut table, "f4");
    assert_eq!(winner(&table), None);
}
