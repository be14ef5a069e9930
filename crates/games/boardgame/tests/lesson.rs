//! Two Eat One's lesson, and the game that waits for it.

use boardgame::{Cell, Controller, Effects, Event, Exercise, Game, Move, Notice, Scene, Side, Trace};
use twoeat_core::{Position, Rules, parse_move};

type Table = Controller<Position>;

fn drag(table: &mut Table, step: Move) -> Effects {
    table.handle(Event::Press(step.from));
    table.handle(Event::Release(step.to))
}

fn pieces(table: &Table) -> Vec<Option<Side>> {
    Cell::all::<Position>().map(|cell| Scene::of(table).look(cell).piece).collect()
}

fn captures(position: &Position, step: Move) -> u8 {
    position.count(Side::Black) - position.play(step).count(Side::Black)
}

#[test]
fn each_exercise_shows_what_its_words_say() {
    use Rules::{Challenge, Normal};
    let expected = [(Normal, 1), (Normal, 1), (Normal, 0), (Normal, 2), (Challenge, 1), (Challenge, 0)];
    assert_eq!((Position::EXERCISES, Position::exercise(6)), (6, None));
    for (number, (rules, taken)) in (0..).zip(expected) {
        let (start, solution) = Position::exercise(number).unwrap();
        let after = start.play(solution);
        assert!(start.is_legal(solution) && after.result().is_none(), "{number}");
        assert_eq!(
            (start.rules(), captures(&start, solution), after.count(Side::White)),
            (rules, taken, 4),
            "{number}"
        );
        // No other move does as much, so none is called wrong unfairly.
        assert!(start.moves().all(|step| step == solution || captures(&start, step) < taken.max(1)), "{number}");
    }
    let row = |number, step: &str, rank: usize| {
        let after = Position::exercise(number).unwrap().0.play(parse_move(step).unwrap());
        after.to_string()[5 * (4 - rank)..][..4].to_owned()
    };
    assert_eq!([row(1, "b1-b2", 2), row(2, "c2-c3", 3), row(5, "b2-b3", 3)], ["wwbb", "bbw.", "bwb."]);
}

#[test]
fn the_lesson_runs_to_its_end_while_the_game_waits_for_the_computers_move() {
    let mut table = Table::new(1);
    drag(&mut table, parse_move("a1-a2").unwrap());
    let game = pieces(&table);
    let mut effects = table.handle(Event::Lesson);
    table.handle(Event::PauseOver);
    for number in 0..Position::EXERCISES {
        let (start, solution) = Position::exercise(number).unwrap();
        assert_eq!((effects.notice, Scene::of(&table).rules()), (Some(Notice::Exercise(number)), start.rules()));
        assert_eq!(Scene::of(&table).status().hint, None);

        drag(&mut table, start.moves().find(|&step| step != solution).unwrap());
        assert_eq!(Scene::of(&table).status().exercise, Some(Exercise::Missed));
        assert_eq!(table.handle(Event::Choose).notice, Some(Notice::Exercise(number)));
        assert_eq!(Scene::of(&table).status().hint, Some(solution));

        assert_eq!(drag(&mut table, solution).captured, captures(&start, solution) > 0);
        let scene = Scene::of(&table);
        let crosses = Cell::all::<Position>().filter(|&cell| scene.look(cell).trace == Some(Trace::Captured));
        assert_eq!(
            (scene.status().exercise, crosses.count() as u8),
            (Some(Exercise::Solved), captures(&start, solution))
        );

        for event in [Event::Undo, Event::Redo, Event::Resign, Event::MoveNow, Event::Think] {
            assert!(!table.is_available(event) && table.handle(event) == Effects::default(), "{event:?}");
        }
        assert!(!table.is_thinking() && table.think(None) == Effects::default());
        effects = table.handle(Event::Press(Cell(0)));
    }
    assert_eq!((effects.notice, pieces(&table), table.record().played().len()), (Some(Notice::LessonOver), game, 1));
    while table.is_thinking() {
        effects = table.think(None);
    }
    assert_eq!((table.record().played().len(), effects.helped), (2, false));
}

#[test]
fn the_lesson_can_be_left_and_cannot_begin_over_a_link() {
    let mut table = Table::new(1);
    let game = pieces(&table);
    for leave in [Event::Lesson, Event::NewGame(Rules::Normal), Event::Call] {
        table.handle(Event::Lesson);
        assert!(table.is_in_force(Event::Lesson) && pieces(&table) != game);
        table.handle(leave);
        assert!(!table.is_in_force(Event::Lesson) && pieces(&table) == game, "{leave:?}");
    }
    assert!(!table.is_available(Event::Lesson));
    assert!(!Controller::<flip_core::Position>::new(1).is_available(Event::Lesson));
}
