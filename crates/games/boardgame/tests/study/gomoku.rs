//! Gomoku's numbered stones, and what its analysis sees.

use super::*;
use boardgame::{Flaw, Score, Value};

fn analysed(moves: &str) -> Sheet {
    let mut table = two_players::<Gomoku>(moves);
    act(&mut table, &[Action::Analysis]);
    while table.is_thinking() && sheet(&table).depth < 3 {
        table.think(None);
    }
    sheet(&table)
}

#[test]
fn every_stone_has_its_own_number() {
    let mut table = two_players::<Gomoku>("a15 b15 c15");
    let numbers = |table: &Controller<Gomoku>| [0, 1, 2, 3].map(|cell| Scene::of(table).look(Cell(cell)).number);
    assert_eq!(numbers(&table), [0; 4]);
    table.handle(Event::ToggleOption(Gomoku::NUMBERING_OPTION.unwrap()));
    assert_eq!(numbers(&table), [1, 2, 3, 0]);
    act(&mut table, &[Action::Back]);
    assert_eq!((numbers(&table), notation::move_number::<Gomoku>(3)), ([1, 2, 0, 0], 3));
}

#[test]
fn analysis_sees_fives_fours_and_threes() {
    for (moves, score) in [
        ("h8 a1 i8 a3 j8 a5", Value::Win(3)),
        ("h8 a1 i8 a3 j8 a5 k8", Value::Win(2)),
        ("h8 a1 i8 a3 j8 a5 k8 g8", Value::Win(1)),
    ] {
        let found = analysed(moves);
        assert_eq!(found.score.and_then(Score::value), Some(score), "{moves}");
        let end = found.line.iter().fold(*two_players::<Gomoku>(moves).record().position(), |at, &step| at.play(step));
        assert_eq!(end.result().and_then(|result| result.winner), Some(Side::Black), "{moves}");
    }
    assert_eq!(names::<Gomoku>(&analysed("h8 g8 i8 a3 j8 a5 k8").line[..1]), "l8");
    let opening = analysed("h8 h9");
    assert!(opening.candidates.len() >= 6 && matches!(opening.score, Some(Score::Estimate(_))));
    assert_eq!(names::<Gomoku>(&analysed("").line[..1]), "h8");
}

#[test]
fn the_review_finds_the_three_that_was_left_open_and_calls_that_an_estimate() {
    let mut table = two_players::<Gomoku>("h8 h9 i8 i9 j8 a1 k8 g8 l8");
    act(&mut table, &[Action::ReviewGame]);
    finish(&mut table, None);
    act(&mut table, &[Action::PreviousMistake]);
    let found = sheet(&table);
    let mistake = found.mistake.unwrap();
    assert_eq!((found.ply, mistake.flaw, names::<Gomoku>(&[mistake.played])), (5, Flaw::Blunder, "a1".into()));
    assert!(["g8", "k8"].contains(&names::<Gomoku>(&[mistake.better]).as_str()));
    assert!(!found.score.unwrap().is_exact());
    assert_eq!(found.graph.last().unwrap().height, Score::TOP);
}

#[test]
fn the_review_of_a_game_full_of_fours_takes_minutes_on_an_xt_and_not_hours() {
    use boardgame::{Engine, Level, Progress, Random};
    let (mut table, mut engine, mut random) =
        (two_players::<Gomoku>(""), <Gomoku as Game>::Engine::default(), Random::new(1));
    while table.record().result().is_none() {
        engine.begin(table.record().position(), Level::Hard);
        let Some(Progress::Done(step)) = (0..).map(|_| engine.think(&mut random)).find(|it| *it != Progress::Thinking)
        else {
            break;
        };
        click(&mut table, step.unwrap());
    }
    act(&mut table, &[Action::ReviewGame]);
    assert!(finish(&mut table, None) < 200 * table.record().moves().len());
}
