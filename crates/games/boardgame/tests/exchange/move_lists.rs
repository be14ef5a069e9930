//! Othello transcripts, and the notation of Two Eat One.

use super::*;
use boardgame::{Ending, GameResult};

const FLIP_START: &str = "---------------------------OX------XO---------------------------";

#[test]
fn a_transcript_is_read_as_people_write_it() {
    for text in [
        "f5d6c3d3",
        "F5 d6 C3 d3",
        "1. f5 2. d6 3.c3 4)d3",
        "1 F5 D6\n2 C3 D3 *",
        "+f5-d6+c3-d3: +04 10",
        "f5, d6; c3 / d3",
        "[\"f5\", \"d6\", \"c3\", \"d3\"]",
        "Game #12, table Z9: Ann's opening\n----------------\nMoves: f5d6c3d3\nBlack wins on time, 34-30.",
        "[Event \"The a1 [b2] cup\"]\n[Result \"1-0\"]\n\n1. f5 d6! {not (f6} 2. c3 (2. c5 (2. c4 {)}) f4) d3?! $2 1-0",
        "f5 d6 ; f6 is sharper\n# c4\n% c5\nc3 // c6\nd3 [good]\n[Result \"*\"]",
        "1. Black f5\n2. White d6\nBc3 Wd3",
        "1. 黑 f5\u{A0}2. 白 d6 — c3 … d3",
        "https://example.org/?moves=f5d6c3d3",
        "https://example.org/#f5d6c3d3",
        "Ｆ５　ｄ６ c3（也可以下c5）ｄ３",
        &format!("{FLIP_START} X f5d6c3d3"),
    ] {
        assert_eq!(copy(&open::<Flip>(text)), "f5d6c3d3\r\n", "{text}");
    }
}

#[test]
fn half_a_character_of_big5_is_not_a_word() {
    assert_eq!(moves(&open::<Flip>(b"f5 \xA6n\xB4\xD1 d6 \xA6n")), "f5 d6");
}

#[test]
fn a_wide_letter_may_lie_across_two_reads() {
    for spaces in 250..260 {
        assert_eq!(moves(&open::<TwoEat>(format!("{{{}}}ｂ１-b2", " ".repeat(spaces)))), "b1-b2");
    }
}

#[test]
fn a_pass_may_be_written_or_left_out_and_has_no_number() {
    for pass in ["", "pa", "PS", " pass ", "--"] {
        let text = format!("d3c3b3b2f5a3a1c1{pass}e3");
        assert_eq!(copy(&open::<Flip>(&text)), "d3c3b3b2f5a3a1c1e3\r\n");
        assert_eq!(problem::<Flip>(&(text + "h8")), illegal(10, "h8"));
    }
}

#[test]
fn only_the_first_of_several_games_is_read() {
    for text in [
        "f5d6c3d3c4\nf5f6e6f4e3",
        "[Black \"A\"]\nf5 d6 c3\nd3 c4 32-32\n\n[Black \"B\"]\nf5 f6",
        &format!("{FLIP_START} X f5d6c3d3c4\n{FLIP_START} X"),
    ] {
        let mut game = Controller::<Flip>::new(1);
        assert_eq!(paste(&mut game, text.as_bytes()), Ok(Some(Remark::FirstOfSeveral)), "{text}");
        assert_eq!(moves(&game), "f5 d6 c3 d3 c4");
    }
}

#[test]
fn a_position_is_read_as_othello_programs_write_it() {
    let board = "---------------------------OX------XXX--------------------------";
    let rows = String::from_iter(board.as_bytes().chunks(8).map(|row| format!("{}\n", str::from_utf8(row).unwrap())));
    for text in [format!("{board} O; d6:+0;"), format!("{}o", board.replace('X', "*")), format!("{rows}White to move")]
    {
        assert_eq!(copy(&open::<Flip>(text)), format!("{board} O\r\n"));
    }
    for text in [board, &format!("{} O", &board[2..]), &format!("-{board} O"), &format!("X{} O", &board[1..])] {
        assert_eq!(problem::<Flip>(text), Problem::ImpossiblePosition, "{text}");
    }
}

#[test]
fn a_mistake_is_named_and_the_game_stays() {
    for (text, expected) in [
        ("f5d6a1d3", illegal(3, "a1")),
        ("f5 d6\nf5", illegal(3, "f5")),
        ("f5 d9", illegal(2, "d9")),
        ("e6f4e3f6g5d6e7f5c5 a1", illegal(10, "a1")),
        ("f5\r\nd6\r\ncx", unreadable(3, "cx")),
        ("f5 d6\nthen c3", unreadable(2, "then")),
        ("f5 d6 {c3", Problem::CutShort),
        ("", Problem::NoGame),
        ("Dear Ann, no game today.", Problem::NoGame),
        ("MZ\x01\x02 f5", Problem::NoGame),
    ] {
        let mut game = open::<Flip>("c4e3");
        assert_eq!((paste(&mut game, text.as_bytes()), &*moves(&game)), (Err(expected), "c4 e3"), "{text}");
    }
}

#[test]
fn two_eat_one_is_written_with_its_rules_and_first_position() {
    let text = "[Rules \"Challenge\"]\r\n[Position \"bbbb/..../..../wwww w\"]\r\n[Termination \"Black resigned\"]\r\n\
                1. a1-a2 a4-a3 2. b1-b2 b4-b3 3. c1-c2 c4-c3 4. d1-d2 d4-d3\r\n5. a2-a1\r\n";
    let game = open::<TwoEat>(text);
    assert_eq!(game.record().result(), Some(GameResult { winner: Some(Side::White), ending: Ending::Resignation }));
    assert_eq!((game.record().start().rules(), &*copy(&game)), (twoeat_core::Rules::Challenge, text));
}

#[test]
fn two_eat_one_needs_nothing_but_the_moves() {
    for text in ["b1-b2 c4-c3", "1. B1B2 C4xC3", "b1 – b2, c4 - c3", "bbbb/..../..../wwww w\nb1b2c4c3"] {
        assert_eq!(moves(&open::<TwoEat>(text)), "b1-b2 c4-c3");
    }
    assert_eq!(open::<TwoEat>("1... c4-c3 2. b1-b2").record().start().to_move(), Side::Black);
    let mut game = open::<TwoEat>("[Rules \"Challenge\"] a1-a2");
    paste(&mut game, b"b1-b2").unwrap();
    assert_eq!(game.record().start().rules(), twoeat_core::Rules::Challenge, "the rules in force stay");
}

#[test]
fn two_eat_one_numbers_a_move_and_its_reply_together() {
    assert_eq!(problem::<TwoEat>("b1-b2 c4-c3 b2-b3 c3-a3"), illegal(2, "c3-a3"));
    assert_eq!(problem::<TwoEat>(&"a1-a2 a4-a3 a2-a1 a3-a4 ".repeat(3)), illegal(5, "a1-a2"), "after a repetition");
    assert_eq!(problem::<TwoEat>("b1-b2\nc4"), unreadable(2, "c4"));
    assert_eq!(problem::<TwoEat>("[Rules \"Giveaway\"]"), Problem::UnknownRules(quote(b"Giveaway")));
    assert_eq!(problem::<TwoEat>("[Position \"bbbb/b.../..../wwww w\"]"), Problem::ImpossiblePosition);
    assert_eq!(problem::<TwoEat>("bbbb/..../..../wwww\nb1-b2"), Problem::ImpossiblePosition);
}
