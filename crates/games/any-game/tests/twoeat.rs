//! A process can choose only one game, so each has a test program of its own.

mod common;

#[test]
fn it_plays_as_the_game_itself_does() {
    common::compare::<twoeat::TwoEatOne>();
}

#[test]
fn a_repetition_draws() {
    use boardgame::{Game, Record};
    any_game::choose::<twoeat::TwoEatOne>();
    let mut record = Record::new(any_game::Position::start(Default::default(), true));
    for step in ["a1-a2", "a4-a3", "a2-a1", "a3-a4"].repeat(2) {
        record.play(twoeat_core::parse_move(step).unwrap()).unwrap();
    }
    assert_eq!(record.result().map(|result| result.ending), Some(twoeat_core::endings::REPETITION));
}
