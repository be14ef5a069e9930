//! What a player can do.

use boardgame::{
    Cell, Choice, Controller, Direction, Event, FirstMove, Game, Level, Look, Opponent, Random, Scene, Side, Switch,
    Trace,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twoeat_core::{MoveName, Position, Rules, parse_move};

type Table = Controller<Position>;

fn cell(name: &str) -> Cell {
    parse_move(&format!("{name}-{name}")).unwrap().to
}

fn click(table: &mut Table, cell: Cell) {
    table.handle(Event::Press(cell));
    table.handle(Event::Release(cell));
}

fn play(table: &mut Table, moves: &str) {
    for name in moves.split(' ') {
        let step = parse_move(name).unwrap();
        click(table, step.from);
        click(table, step.to);
        assert_eq!(table.record().played().last(), Some(&step), "{name}");
    }
}

fn let_computer_move(table: &mut Table) {
    table.handle(Event::PauseOver);
    while table.is_thinking() {
        table.handle(Event::Think);
    }
}

fn two_players() -> Table {
    let mut table = Table::new(1);
    table.handle(Event::SetOpponent(Opponent::Human));
    table
}

fn plies(table: &Table) -> usize {
    table.record().played().len()
}

fn cells_where(table: &Table, wanted: impl Fn(Look) -> bool) -> Vec<Cell> {
    let scene = Scene::of(table);
    Cell::all::<Position>().filter(|&cell| wanted(scene.look(cell))).collect()
}

#[test]
fn selecting_shows_the_targets_and_only_own_pieces_can_be_selected() {
    let mut table = two_players();
    play(&mut table, "b1-b2 b4-b3");
    click(&mut table, cell("b2"));
    assert_eq!(cells_where(&table, |look| look.choice == Some(Choice::Selected)), [cell("b2")]);
    assert_eq!(cells_where(&table, |look| look.choice == Some(Choice::Target)), ["a2", "c2", "b1"].map(cell));
    click(&mut table, cell("d1"));
    assert_eq!(table.selection(), Some(cell("d1")));
    for elsewhere in [cell("b3"), cell("d3"), Cell(200)] {
        click(&mut table, elsewhere);
        assert_eq!((table.selection(), plies(&table)), (None, 2));
    }
}

#[test]
fn dragging_moves_but_a_stray_release_does_not() {
    let mut table = two_players();
    table.handle(Event::Press(cell("b1")));
    assert_eq!(table.handle(Event::Release(cell("b2"))).played, parse_move("b1-b2").ok());
    click(&mut table, cell("b4"));
    assert_eq!(table.handle(Event::Release(cell("b3"))), boardgame::Effects::default());
}

#[test]
fn the_keyboard_plays_and_its_cursor_stays_on_the_board() {
    let mut table = two_players();
    assert_eq!(table.cursor(), None);
    for direction in [Direction::Left, Direction::Down, Direction::Right] {
        table.handle(Event::Arrow(direction));
    }
    table.handle(Event::Choose);
    table.handle(Event::Choose);
    assert_eq!((table.cursor(), table.selection()), (Some(cell("b1")), None));
    table.handle(Event::Choose);
    table.handle(Event::Arrow(Direction::Up));
    assert_eq!(table.handle(Event::Choose).played, parse_move("b1-b2").ok());
    click(&mut table, cell("a4"));
    assert_eq!(table.cursor(), None);
}

#[test]
fn the_scene_shows_the_last_move_and_its_capture() {
    let mut table = two_players();
    play(&mut table, "a1-a2 a4-a3 a2-b2 a3-a2 c1-c2");
    for (trace, name) in [(Trace::Left, "c1"), (Trace::Arrived, "c2"), (Trace::Captured, "a2")] {
        assert_eq!(cells_where(&table, |look| look.trace == Some(trace)), [cell(name)]);
    }
    let status = *Scene::of(&table).status();
    assert_eq!((status.count(Side::White), status.count(Side::Black), status.to_move), (4, 3, Side::Black));
}

#[test]
fn the_computer_moves_after_both_its_search_and_the_pause() {
    let mut table = Table::new(1);
    click(&mut table, cell("b1"));
    assert!(table.handle(Event::Press(cell("b2"))).pause);
    click(&mut table, cell("a4"));
    assert_eq!(table.selection(), None, "the computer's pieces are not the player's");
    while table.is_thinking() {
        assert_eq!(table.handle(Event::Think).played, None);
    }
    table.handle(Event::PauseOver);
    assert!(table.handle(Event::Think).played.is_some());
    assert_eq!(plies(&table), 2);
}

#[test]
fn undo_before_the_reply_takes_back_one_move_and_the_reply_never_comes() {
    let mut table = Table::new(1);
    play(&mut table, "b1-b2");
    let_computer_move(&mut table);
    let before = *table.record().position();
    play(&mut table, "a1-a2");
    table.handle(Event::Think);
    table.handle(Event::Undo);
    let_computer_move(&mut table);
    assert_eq!((plies(&table), *table.record().position()), (2, before));
}

#[test]
fn undo_and_redo_go_from_one_turn_of_the_player_to_another() {
    let mut table = Table::new(1);
    table.handle(Event::SetFirstMove(FirstMove::Opponent));
    assert!(table.handle(Event::NewGame(Rules::Challenge)).pause);
    let_computer_move(&mut table);
    assert!(!table.is_available(Event::Undo));
    table.handle(Event::Undo);
    assert_eq!(plies(&table), 1, "the computer's opening stays");
    play(&mut table, "b1-b2");
    let_computer_move(&mut table);
    table.handle(Event::Undo);
    assert_eq!(plies(&table), 1);
    assert!(!table.handle(Event::Redo).pause);
    assert_eq!(plies(&table), 3);
}

#[test]
fn a_new_game_or_a_second_player_stops_the_search() {
    for (event, left) in [(Event::NewGame(Rules::Normal), 0), (Event::SetOpponent(Opponent::Human), 1)] {
        let mut table = Table::new(1);
        play(&mut table, "b1-b2");
        table.handle(Event::Think);
        table.handle(event);
        let_computer_move(&mut table);
        assert_eq!(plies(&table), left);
        assert!(table.is_in_force(event));
    }
}

/// Plays random games from the start until one ends with `winner`.
fn finish(table: &mut Table, winner: Option<Side>) {
    let mut random = Random::new(5);
    loop {
        let moves: Vec<_> = table.record().legal_moves().collect();
        match table.record().result() {
            Some(result) if result.winner == winner => return,
            Some(_) => (0..plies(table)).for_each(|_| _ = table.handle(Event::Undo)),
            None => play(table, &MoveName(moves[usize::from(random.below(moves.len() as u16))]).to_string()),
        }
    }
}

#[test]
fn moves_that_were_taken_back_are_at_stake() {
    for mut table in [two_players(), Table::new(1)] {
        assert!(!table.would_abandon(Event::NewGame(Rules::Normal)));
        play(&mut table, "b1-b2");
        table.handle(Event::Undo);
        assert_eq!((plies(&table), table.would_abandon(Event::NewGame(Rules::Normal))), (0, true));
    }
    let mut table = Table::new(1);
    table.handle(Event::SetFirstMove(FirstMove::Opponent));
    table.handle(Event::NewGame(Rules::Normal));
    let_computer_move(&mut table);
    assert_eq!((plies(&table), table.is_at_stake()), (1, false), "only the computer has moved");
}

#[test]
fn a_hint_a_verdict_or_undo_is_help_for_the_rest_of_the_game() {
    let next_move_is_helped = |table: &mut Table| {
        let step = table.record().legal_moves().next().unwrap();
        table.handle(Event::Press(step.from));
        table.handle(Event::Press(step.to)).helped
    };
    let verdicts = Event::Toggle(Switch::Verdict);
    for (events, helped) in [
        (&[Event::Redo, Event::SetLevel(Level::Easy)][..], false),
        (&[Event::Hint], true),
        (&[Event::Undo, Event::Redo], true),
        (&[verdicts, verdicts], true),
    ] {
        let mut table = two_players();
        play(&mut table, "b1-b2");
        for &event in events {
            table.handle(event);
            while table.is_thinking() {
                table.think(Some(&|_| None));
            }
        }
        assert_eq!([(); 2].map(|()| next_move_is_helped(&mut table)), [helped; 2], "{events:?}");
        table.handle(Event::NewGame(Rules::Normal));
        assert!(!next_move_is_helped(&mut table));
    }
}

#[test]
fn the_scene_says_when_perfect_has_no_table() {
    let mut table = Table::new(1);
    table.handle(Event::SetLevel(Level::Perfect));
    let without_table = |table: &Table| Scene::of(table).status().without_table;
    assert!(!without_table(&table));
    assert!(table.think(None).changed && without_table(&table));
    table.handle(Event::SetLevel(Level::Hard));
    assert!(!without_table(&table));
    table.handle(Event::SetLevel(Level::Perfect));
    assert!(table.think(Some(&|_| None)).changed && !without_table(&table));
}

#[test]
fn who_opens() {
    use FirstMove::{Alternate, Opponent, Player};
    use Side::{Black, White};
    let mut table = two_players();
    for (setting, winner, next_opener) in [
        (Alternate, Some(Black), White),
        (Alternate, Some(White), Black),
        (Alternate, Some(White), White),
        (Alternate, None, Black),
        (Alternate, None, White),
        (Opponent, Some(Black), Black),
        (Alternate, Some(Black), White),
        (Player, Some(White), White),
    ] {
        table.handle(Event::SetFirstMove(setting));
        finish(&mut table, winner);
        // The second new game follows an unfinished one, which changes nothing.
        for _ in 0..2 {
            table.handle(Event::NewGame(Rules::Normal));
            assert_eq!(table.record().position().to_move(), next_opener, "{setting:?} after {winner:?}");
        }
    }
}

fn any_event() -> impl Strategy<Value = Event<Rules>> {
    use Direction::{Down, Left, Right, Up};
    prop_oneof![
        40 => (0..17u8).prop_map(|index| Event::Press(Cell(index))),
        20 => (0..17u8).prop_map(|index| Event::Release(Cell(index))),
        20 => prop::sample::select(&[Left, Up, Right, Down][..]).prop_map(Event::Arrow),
        40 => prop::sample::select(&[Event::Choose, Event::Think, Event::Think, Event::PauseOver][..]),
        3 => prop::sample::select(&[Event::Undo, Event::Redo, Event::Cancel][..]),
        1 => prop::sample::select(&[
            Event::NewGame(Rules::Normal),
            Event::NewGame(Rules::Challenge),
            Event::SetOpponent(Opponent::Human),
            Event::SetOpponent(Opponent::Computer),
            Event::SetFirstMove(FirstMove::Opponent),
            Event::SetFirstMove(FirstMove::Alternate),
        ][..]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_run_of_events_breaks_the_game(seed: u16, events in prop::collection::vec(any_event(), 0..1500)) {
        let mut table = Table::new(seed);
        for event in events {
            let (before, available) = (plies(&table), table.is_available(event));
            table.handle(event);
            if matches!(event, Event::Undo | Event::Redo) {
                prop_assert_eq!(plies(&table) != before, available);
            }
            let record = table.record();
            let replayed = record.played().iter().try_fold(*record.start(), |position, &step| {
                position.moves().any(|legal| legal == step).then(|| position.play(step))
            });
            prop_assert_eq!(replayed, Some(*record.position()));
            if let Some(selected) = table.selection() {
                prop_assert_eq!(record.position().piece(selected), Some(record.position().to_move()));
                prop_assert_ne!(record.position().piece(selected), table.computer());
            }
        }
        let_computer_move(&mut table);
        let record = table.record();
        prop_assert!(record.result().is_some() || table.computer() != Some(record.position().to_move()));
    }
}
