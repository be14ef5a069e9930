//! What happens when the far end is not what it should be.

use boardgame::files::Stored;
use boardgame::link::{Line, News, Packet, Receiver, Request};
use boardgame::{Controller, Event};
use twoeat_core::{Position, parse_move};

use crate::Cable;
use crate::cable::End;

fn tick<G: Stored>(controller: &mut Controller<G>, received: &[u8]) -> Vec<u8> {
    let mut sent = Vec::new();
    controller.exchange(received, 0, &mut |bytes| sent.extend(bytes));
    sent
}

/// The next frame of `controller`, after `change`, with a good checksum.
fn forged(controller: &mut Controller<Position>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut receiver = Receiver::default();
    let sent = std::iter::repeat_with(|| tick(controller, &[])).find(|bytes| !bytes.is_empty()).unwrap();
    let mut frame = sent.into_iter().find_map(|byte| receiver.push(byte).map(<[u8]>::to_vec)).unwrap();
    change(&mut frame);
    Packet::new(&frame).as_bytes().to_vec()
}

/// Lets an end with a game against the computer hear `far` for a minute, and returns all that its player is told.
fn told_of(mut far: impl FnMut(&[u8]) -> Vec<u8>) -> Vec<News> {
    let mut end = End::<Position>::new(1);
    end.click(parse_move("a1-a2").unwrap());
    let (controller, mut received, mut news) = (&mut end.controller, Vec::new(), Vec::new());
    controller.handle(Event::Call);
    for _ in 0..550 {
        received = far(&tick(controller, &received));
        news.extend(controller.take_news());
        assert_eq!(controller.line(), Some(Line::Calling));
    }
    assert!(controller.handle(Event::HangUp).pause);
    assert_eq!(controller.record().played().len(), 1);
    news
}

#[test]
fn another_game_is_reported_once_at_both_ends() {
    let mut flip = Controller::<flip_core::Position>::new(2);
    flip.handle(Event::Call);
    assert_eq!(told_of(|bytes| tick(&mut flip, bytes)), [News::OtherGame]);
    assert_eq!(flip.take_news(), Some(News::OtherGame));
}

#[test]
fn a_newer_version_is_reported_whatever_its_frames_hold() {
    for length in [2, 34, 60] {
        let frame = [&[2, Position::NUMBER][..], &[0xAA; 58][..length - 2]].concat();
        assert_eq!(told_of(|_| Packet::new(&frame).as_bytes().to_vec()), [News::Newer]);
    }
}

#[test]
fn a_cable_that_loops_back_is_reported_however_late_its_echo() {
    for delay in 0..12 {
        let mut line = std::collections::VecDeque::from(vec![Vec::new(); delay]);
        let echo = |bytes: &[u8]| {
            line.push_back(bytes.to_vec());
            line.pop_front().unwrap()
        };
        assert_eq!(told_of(echo), [News::Echo], "{delay}");
    }
}

#[test]
fn two_ends_with_the_same_seed_meet() {
    for seed in 0..200 {
        let mut cable = Cable::between([seed; 2]);
        cable.call();
        cable.assert_plies(0);
        assert_eq!(cable.news(), [None; 2]);
    }
}

#[test]
fn what_the_rules_forbid_hangs_up_and_changes_nothing() {
    // Offsets are those of docs/link.md. Cell 13 is b1, 9 is b2 and 5 is b3.
    let forgeries: [(usize, &[(usize, u8)]); 8] = [
        (0, &[(13, 1), (14, 3), (22, 13), (23, 5)]),    // two steps at once
        (0, &[(13, 1), (14, 3), (22, 255), (23, 255)]), // off the board
        (1, &[(13, 1), (14, 3), (22, 13), (23, 9)]),    // the other player's move
        (0, &[(13, 7)]),                                // more moves than a frame holds
        (0, &[(12, 2)]),                                // the other player's resignation
        (0, &[(12, 3)]),                                // a draw that nobody agreed to
        (0, &[(6, 2), (7, 2)]),                         // an answer to no request
        (0, &[(8, 4), (9, 2)]),                         // unknown rules
    ];
    for (forger, changes) in forgeries {
        let mut cable = Cable::opened();
        let change = |frame: &mut Vec<u8>| changes.iter().for_each(|&(offset, byte)| frame[offset] = byte);
        let bytes = forged(&mut cable.ends[forger].controller, change);
        let controller = &mut cable.ends[1 - forger].controller;
        tick(controller, &bytes);
        assert_eq!((controller.take_news(), controller.line()), (Some(News::Illegal), None), "{changes:?}");
        assert_eq!((cable.plies(1 - forger), cable.result(1 - forger)), (2, None));
    }
}

#[test]
fn no_frame_takes_back_a_move_unasked() {
    let mut chance = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut cable = Cable::opened();
        let moves = cable.ends[1].controller.record().played().to_vec();
        cable.send(0, [Event::Cancel, Event::Ask(Request::Rematch)][chance.usize(..2)]);
        let bytes = forged(&mut cable.ends[0].controller, |frame| {
            for _ in 0..chance.u8(1..4) {
                frame[chance.usize(..34)] = if chance.bool() { chance.u8(..5) } else { chance.u8(..) };
            }
        });
        cable.ends[1].incoming.extend(bytes);
        cable.run(20);
        assert!(cable.ends[1].controller.record().played().starts_with(&moves));
    }
}

#[test]
fn a_yes_covers_only_the_game_that_was_offered() {
    // White's third move, and a draw, after an offer of two plies to a White that has lost its copy.
    for changes in [&[(13, 3), (14, 3), (26, 13), (27, 9)][..], &[(12, 3)]] {
        let mut cable = Cable::opened();
        cable.ends[0].start();
        cable.call();
        assert_eq!(cable.news(), [Some(News::AsksToJoin), None]);
        cable.send(0, Event::Answer(true));
        cable.tick(0);
        let [near, far] = &mut cable.ends;
        tick(&mut far.controller, far.incoming.make_contiguous());
        let change = |frame: &mut Vec<u8>| changes.iter().for_each(|&(offset, byte)| frame[offset] = byte);
        tick(&mut near.controller, &forged(&mut far.controller, change));
        assert_eq!((cable.news()[0], cable.plies(0), cable.result(0)), (Some(News::Illegal), 2, None));
    }
}

#[test]
fn no_move_follows_the_far_players_resignation() {
    let mut cable = Cable::opened();
    cable.send(0, Event::Resign);
    cable.run(5);
    let result = cable.result(1);
    let change = |frame: &mut Vec<u8>| [frame[12], frame[13], frame[14], frame[22], frame[23]] = [0, 1, 3, 13, 9];
    let bytes = forged(&mut cable.ends[0].controller, change);
    tick(&mut cable.ends[1].controller, &bytes);
    assert!(result.is_some());
    assert_eq!((cable.news()[1], cable.plies(1), cable.result(1)), (Some(News::Illegal), 2, result));
}
