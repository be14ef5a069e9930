//! A process can choose only one game, so each has a test program of its own.

mod common;

#[test]
fn it_plays_as_the_game_itself_does() {
    common::compare::<gomoku::Gomoku>();
}
