//! Games as text: what is written, what is read, and what is refused.

mod ggf;
mod gomoku;
mod move_lists;

use boardgame::exchange::{self, Format, MAX_LENGTH, Problem, Remark, quote};
use boardgame::files::{Fault, Stored};
use boardgame::{Cell, Controller, Event, Game, Opponent, Random, Side};
use flip_core::Position as Flip;
use gomoku_core::rules::Position as Gomoku;
use proptest::prelude::*;
use twoeat_core::Position as TwoEat;

/// Pastes `text` over the game of `controller`.
fn paste<G: Stored>(controller: &mut Controller<G>, mut text: &[u8]) -> Result<Option<Remark>, Problem> {
    let mut transcript = controller.blank_transcript();
    let source = &mut |buffer: &mut [u8]| Ok(std::io::Read::read(&mut text, buffer).unwrap());
    let start = exchange::read::<G>(source, &mut transcript)?;
    controller.import(start, &transcript);
    Ok(transcript.remark)
}

fn open<G: Stored>(text: impl AsRef<[u8]>) -> Controller<G> {
    let (mut controller, shown) = (Controller::new(1), String::from_utf8_lossy(text.as_ref()));
    assert_eq!(paste(&mut controller, text.as_ref()), Ok(None), "{shown}");
    controller
}

fn problem<G: Stored>(text: &str) -> Problem {
    paste(&mut Controller::<G>::new(1), text.as_bytes()).expect_err(text)
}

fn illegal(number: u16, text: &str) -> Problem {
    Problem::IllegalMove(number, quote(text.as_bytes()))
}

fn unreadable(line: u16, text: &str) -> Problem {
    Problem::Unreadable(line, quote(text.as_bytes()))
}

fn write<G: Stored>(controller: &Controller<G>, format: &Format) -> String {
    let (mut transcript, mut text) = (controller.blank_transcript(), Vec::new());
    controller.transcribe(&mut transcript);
    transcript.write(format, &mut |piece| text.extend(piece));
    String::from_utf8(text).unwrap()
}

fn copy<G: Stored>(controller: &Controller<G>) -> String {
    write(controller, &G::FORMATS[0])
}

fn moves<G: Stored>(controller: &Controller<G>) -> String {
    let name = |&step| String::from_utf8(G::notation(step).to_vec()).unwrap();
    Vec::from_iter(controller.record().moves().iter().map(name)).join(" ")
}

fn play_at_random<G: Stored>(controller: &mut Controller<G>, random: &mut Random, plies: u16) {
    controller.handle(Event::SetOpponent(Opponent::Human));
    for _ in 0..plies {
        let legal = Vec::from_iter(controller.record().legal_moves());
        let Some(step) = legal.get(usize::from(random.below(legal.len().max(1) as u16))) else { return };
        controller.handle(Event::Press(step.from));
        if G::PIECES_MOVE {
            controller.handle(Event::Press(step.to));
        }
    }
}

fn check_round_trips<G: Stored>() {
    for seed in 0..30 {
        let (mut game, mut random) = (Controller::<G>::new(seed), Random::new(seed));
        game.handle(Event::NewGame(G::RULES[usize::from(seed) % G::RULES.len()]));
        if seed % 2 == 1 {
            // The position that some moves lead to becomes the first one.
            play_at_random(&mut game, &mut random, 3 * seed);
            let (position, blank) = (*game.record().position(), game.blank_transcript());
            game.import(position, &blank);
        }
        play_at_random(&mut game, &mut random, seed * seed / 4);
        for format in G::FORMATS.iter().chain([&Format::MOVE_LIST]) {
            let text = write(&game, format);
            let [sent, received] = [&game, &open::<G>(&text)].map(|controller| {
                let record = controller.record();
                (*record.start(), record.moves().to_vec(), *record.position(), record.result())
            });
            assert!(sent == received, "{text}");
        }
    }
}

#[test]
fn games_from_any_first_position_come_back_whole_in_every_format() {
    check_round_trips::<TwoEat>();
    check_round_trips::<Flip>();
    check_round_trips::<Gomoku>();
}

fn check_ways_of_saving<G: Stored>(text: &str) {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    let (expected, marked) = (copy(&open::<G>(text)), format!("\u{FEFF}{text}"));
    for saved in [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{A0}").into(),
        utf_16(&marked.replace(' ', "\u{3000}"), u16::to_le_bytes),
        text.trim_end().into(),
        text.to_uppercase().into(),
        text.to_lowercase().into(),
        format!("\n\n{}{text}\x1Az9 (", " ".repeat(700)).into(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
        utf_16(&text.replace('九', ""), u16::to_le_bytes),
        marked.into(),
    ] {
        assert_eq!(copy(&open::<G>(saved)), expected);
    }
}

/// In UTF-16, 九 has a byte that looks like `]`.
#[test]
fn a_text_gives_the_same_game_however_it_was_saved() {
    check_ways_of_saving::<Flip>("# A game\n1. f5 d6 {九}\n2. c3\n");
    check_ways_of_saving::<Flip>("(;GM[Othello] PB[九 B[a1\\] )]\nB[F5//1.2] W[D6];)\n");
    check_ways_of_saving::<TwoEat>("[Rules \"Challenge\"]\n[Position \"bb../..../..w./w... b\"]\n1. a4-a3 c2-c3\n");
    check_ways_of_saving::<Gomoku>("(;GM[4] RU[Renju]\nC[九 B[aa\\] )]\n;B[hh];W[ih])\n");
    check_ways_of_saving::<Gomoku>("Piskvorky 15x15, 11:11, 0\n8,8,0\n9, 8, 15\nA.zip\nB.zip\n-1\n1,Renju\n");
}

#[test]
fn an_imported_game_waits_for_the_player_and_can_be_taken_back() {
    let mut game = open::<Flip>("f5d6c3");
    assert_eq!((game.computer(), game.is_thinking()), (Some(Side::Black), false));
    game.handle(Event::Undo);
    assert_eq!((game.record().played().len(), &*copy(&game)), (1, "f5d6c3\r\n"));
    let over = open::<Flip>("e6f4e3f6g5d6e7f5c5");
    assert_eq!((over.record().position().count(Side::White), over.computer()), (0, None));
}

#[test]
fn a_transcript_is_blank_again_after_an_error() {
    let mut game = Controller::<TwoEat>::new(1);
    let mut transcript = game.blank_transcript();
    let mut read = |mut text: &[u8]| {
        exchange::read::<TwoEat>(&mut |buffer| Ok(std::io::Read::read(&mut text, buffer).unwrap()), &mut transcript)
    };
    assert_eq!(read(b"[Rules Challenge] a1-a2 a1-a2").err(), Some(illegal(1, "a1-a2")));
    let start = read(b"b1-b2").unwrap();
    game.import(start, &transcript);
    assert_eq!((&*moves(&game), start.rules()), ("b1-b2", twoeat_core::Rules::Normal));
    assert_eq!(game.record().position().piece(Cell(9)), Some(Side::White));
}

#[test]
fn a_long_text_is_read_up_to_the_limit() {
    let commented = |length| format!("f5 {{{}}} d6", "x".repeat(length - 8));
    assert_eq!(moves(&open::<Flip>(commented(MAX_LENGTH as usize))), "f5 d6");
    assert_eq!(problem::<Flip>(&commented(MAX_LENGTH as usize + 1)), Problem::TooLong);
    let collection = "[Event \"One of many\"]\nf5 d6\n".repeat(20_000);
    assert_eq!(paste(&mut Controller::<Flip>::new(1), collection.as_bytes()), Ok(Some(Remark::FirstOfSeveral)));
}

#[test]
fn a_file_that_fails_halfway_gives_no_game() {
    let mut pieces = [Ok(()), Err(Fault::Drive)].into_iter();
    let source = &mut |buffer: &mut [u8]| {
        buffer.fill(b' ');
        buffer[..2].copy_from_slice(b"f5");
        pieces.next().unwrap().map(|()| buffer.len())
    };
    let read = exchange::read::<Flip>(source, &mut Controller::<Flip>::new(1).blank_transcript());
    assert_eq!(read.err(), Some(Problem::Fault(Fault::Drive)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_accepted_can_be_written_and_read_again(
        text in r"(\(;|Piskvorky 20x9|\[Position |\[Rules )?([a-dfhx][0-6]|;?A?[BWE]\[[ahz]{2}(:hh)?\]|SZ\[9\]|[0-9]{1,3},|Setup 3|[wb./]{18} |[ -~\n]){0,24}\)?"
    ) {
        fn check<G: Stored>(text: &str) {
            let mut game = Controller::<G>::new(1);
            _ = paste(&mut game, text.as_bytes());
            assert_eq!(copy(&open::<G>(copy(&game))), copy(&game));
        }
        check::<TwoEat>(&text);
        check::<Flip>(&text);
        check::<Gomoku>(&text);
    }
}
