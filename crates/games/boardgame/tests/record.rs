//! Undo, redo and the draw rules.

use boardgame::{Game, GameResult, IllegalMove, Random, Record, Side};
use twoeat_core::{Position, Rules, endings, parse_move};

fn new_record() -> Record<Position> {
    Record::new(Position::start(Rules::Normal, true))
}

fn play(record: &mut Record<Position>, moves: &str) {
    for step in moves.split(' ') {
        record.play(parse_move(step).unwrap()).unwrap();
    }
}

/// Plays on through positions not seen before, and captures only when `wants_capture` says so.
fn wander(record: &mut Record<Position>, plies: usize, wants_capture: impl Fn(usize) -> bool) -> Vec<Position> {
    let mut random = Random::new(3);
    let mut seen = vec![*record.position()];
    while seen.len() <= plies {
        let position = *record.position();
        let victim = position.to_move().other();
        let fits = |after: Position| {
            let captures = after.count(victim) < position.count(victim);
            captures == wants_capture(seen.len()) && !seen.contains(&after) && after.result().is_none()
        };
        let moves: Vec<_> = record.legal_moves().filter(|&step| fits(position.play(step))).collect();
        if moves.is_empty() {
            for _ in 0..3.min(seen.len() - 1) {
                record.undo(None);
                seen.pop();
            }
        } else {
            record.play(moves[usize::from(random.below(moves.len() as u16))]).unwrap();
            seen.push(*record.position());
        }
    }
    seen
}

#[test]
fn the_third_occurrence_draws() {
    let mut record = new_record();
    play(&mut record, "a1-a2 d4-d3 a2-a1 d3-d4 b1-b2 d4-d3 b2-b1");
    assert_eq!(record.result(), None);
    play(&mut record, "d3-d4");
    assert_eq!(record.result(), Some(GameResult { winner: None, ending: endings::REPETITION }));
    assert_eq!(record.play(parse_move("a1-a2").unwrap()), Err(IllegalMove));
    assert!(record.undo(None));
    assert_eq!(record.result(), None);
}

#[test]
fn two_hundred_plies_without_a_capture_draw() {
    let mut record = new_record();
    wander(&mut record, 200, |_| false);
    assert_eq!(record.result(), Some(GameResult { winner: None, ending: endings::NO_CAPTURE }));
    record.undo(None);
    assert_eq!(record.result(), None);
}

#[test]
fn a_capture_restarts_the_count() {
    let mut record = new_record();
    wander(&mut record, 350, |ply| ply == 150);
    assert_eq!(record.result().map(|result| result.ending), Some(endings::NO_CAPTURE));
    record.undo(None);
    assert_eq!(record.result(), None);
}

#[test]
fn undo_and_redo_reach_through_a_very_long_game() {
    let mut record = new_record();
    let positions = wander(&mut record, 590, |ply| ply % 199 == 0);
    for position in positions.iter().rev().skip(1) {
        assert!(record.undo(None));
        assert_eq!(record.position(), position);
    }
    assert!(!record.undo(None));
    for position in &positions[1..] {
        assert!(record.redo());
        assert_eq!(record.position(), position);
    }
    assert!(!record.redo());
}

#[test]
fn only_a_legal_move_forgets_what_was_taken_back() {
    let mut record = new_record();
    play(&mut record, "a1-a2 d4-d3");
    assert!(record.undo(Some(Side::White)));
    for illegal in ["a1-a3", "a1-b2", "a1-b1", "a4-a3", "b2-b3", "a1-a1"] {
        assert_eq!(record.play(parse_move(illegal).unwrap()), Err(IllegalMove), "{illegal}");
    }
    assert!(record.can_redo());
    play(&mut record, "b1-b2");
    assert!(!record.can_redo());
}
