//! Play over a link.

mod cable;
mod consent;
#[allow(dead_code, reason = "these tests need no disk that fails")]
#[path = "../common/mod.rs"]
mod disk;
mod faults;
mod meddlers;
mod pair;
mod released;
mod rule_sets;
mod strangers;

use boardgame::link::{Line, News, Request};
use boardgame::{Ending, Event, Game, GameResult, Opponent, Side, Switch};
use twoeat_core::{Position, Rules, parse_move};

type Cable = cable::Cable<Position>;

const UP: [Option<Line>; 2] = [Some(Line::Up); 2];

impl Cable {
    /// Has `end` play, and lets no time pass.
    fn step(&mut self, end: usize, step: &str) {
        self.ends[end].click(parse_move(step).unwrap());
    }

    /// A linked game of two plies. White is at end 0.
    fn opened() -> Self {
        let mut cable = Self::linked();
        for (end, step) in [(0, "a1-a2"), (1, "d4-d3")] {
            cable.step(end, step);
            cable.run(2);
        }
        cable.assert_plies(2);
        cable
    }

    fn send(&mut self, end: usize, event: Event<Rules>) {
        self.ends[end].controller.handle(event);
    }

    /// Lets time pass until `end` has been asked `question`, and answers it.
    fn answer(&mut self, end: usize, question: News, yes: bool) {
        self.run(30);
        assert_eq!(self.ends[end].controller.take_news(), Some(question));
        assert_eq!(self.news(), [None; 2]);
        self.send(end, Event::Answer(yes));
        self.run(30);
    }

    #[track_caller]
    fn assert_plies(&self, plies: usize) {
        assert!(self.agrees());
        assert_eq!((self.plies(0), self.lines()), (plies, UP));
    }

    fn plies(&self, end: usize) -> usize {
        self.ends[end].controller.record().played().len()
    }

    fn result(&self, end: usize) -> Option<GameResult> {
        self.ends[end].controller.record().result()
    }
}

#[test]
fn two_ends_meet_learn_their_names_and_move_only_in_turn() {
    let mut cable = Cable::between([1, 2]);
    cable.ends[0].controller.set_name(b"Twelve chars");
    cable.ends[1].controller.set_name(b"\x7E\x7D\xE9");
    cable.send(0, Event::NewGame(Rules::Challenge));
    cable.call();
    cable.assert_plies(0);
    assert_eq!(cable.ends[0].controller.far_name().as_bytes(), b"\x7E\x7D\xE9");
    assert_eq!(cable.ends[1].controller.far_name().as_bytes(), b"Twelve chars");

    let mut cable = Cable::opened();
    cable.step(1, "a2-a3");
    cable.step(1, "d3-d2");
    cable.ends[1].controller.set_name(b"Bo");
    cable.run(10);
    cable.assert_plies(2);
    assert_eq!(cable.ends[0].controller.far_name().as_bytes(), b"Bo");
}

#[test]
fn a_pulled_cable_shows_and_the_game_goes_on_where_it_stopped() {
    let mut cable = Cable::opened();
    cable.pulled = true;
    cable.run(50);
    assert_eq!(cable.lines(), [Some(Line::Down); 2]);
    cable.step(0, "b1-b2");
    cable.run(1000);
    assert_eq!((cable.plies(0), cable.plies(1)), (3, 2));
    cable.pulled = false;
    cable.run(10);
    cable.assert_plies(3);
    assert_eq!(cable.news(), [None; 2]);
}

#[test]
fn a_request_does_nothing_until_it_is_granted() {
    let mut cable = Cable::opened();
    cable.send(0, Event::Undo);
    cable.step(0, "b1-b2");
    assert_eq!(cable.lines()[0], Some(Line::Asking));
    cable.answer(1, News::AsksToUndo, false);
    assert_eq!(cable.news(), [Some(News::Refused), None]);
    cable.assert_plies(2);

    cable.send(1, Event::Ask(Request::Undo));
    cable.answer(0, News::AsksToUndo, true);
    cable.assert_plies(1);
    assert!(!cable.ends[1].controller.is_available(Event::Undo));

    cable.send(1, Event::Ask(Request::Draw));
    cable.answer(0, News::AsksForDraw, true);
    cable.assert_plies(1);
    assert_eq!(cable.result(0), Some(GameResult { winner: None, ending: Ending::Agreement }));

    cable.send(1, Event::NewGame(Rules::Challenge));
    cable.answer(0, News::AsksForRematch, true);
    cable.assert_plies(0);
    assert_eq!(cable.ends[0].controller.record().position().rules(), Rules::Challenge);
    assert!(cable.ends[1].is_to_move());
}

#[test]
fn of_two_requests_that_cross_whites_stands() {
    let mut cable = Cable::opened();
    cable.send(0, Event::Ask(Request::Draw));
    cable.send(1, Event::Ask(Request::Rematch));
    cable.answer(1, News::AsksForDraw, false);
    assert_eq!(cable.news(), [Some(News::Refused), None]);
    cable.assert_plies(2);
}

#[test]
fn a_request_that_crosses_a_move_lapses_but_a_resignation_stands() {
    let mut cable = Cable::opened();
    cable.step(0, "b1-b2");
    cable.send(1, Event::Undo);
    cable.run(10);
    assert_eq!(cable.news(), [None, Some(News::Crossed)]);
    cable.assert_plies(3);

    cable.step(1, "c4-c3");
    cable.send(0, Event::Resign);
    cable.run(10);
    cable.assert_plies(4);
    assert_eq!(cable.result(1), Some(GameResult { winner: Some(Side::Black), ending: Ending::Resignation }));
}

#[test]
fn a_resignation_and_an_agreed_draw_survive_a_save() {
    for ending in [Event::Resign, Event::Ask(Request::Draw)] {
        let mut cable = Cable::opened();
        cable.send(1, ending);
        cable.run(5);
        cable.news();
        cable.send(0, Event::Answer(true));
        cable.run(5);
        let result = cable.result(1);
        cable.ends[1].store();
        cable.ends[1].start();
        assert!(result.is_some());
        assert_eq!(cable.result(1), result);
    }
}

#[test]
fn the_game_goes_on_after_either_end_starts_again_and_only_one_without_a_copy_is_asked() {
    for (end, stored, pulled) in (0..8).map(|case| (case & 1, case & 2 > 0, case & 4 > 0)) {
        let mut cable = Cable::opened();
        cable.pulled = pulled;
        cable.step(0, "b1-b2");
        cable.run(3);
        if stored {
            cable.ends[end].store();
        }
        cable.ends[end].start();
        assert!(!cable.ends[end].controller.is_thinking());
        cable.pulled = false;
        cable.call();
        if !stored {
            cable.answer(end, News::AsksToJoin, true);
        }
        // A move is lost only if it never left a computer that kept nothing.
        cable.assert_plies(if end == 0 && pulled && !stored { 2 } else { 3 });
        assert_eq!((cable.news(), cable.ends[0].controller.far_side()), ([None; 2], Some(Side::Black)));
    }
}

#[test]
fn another_linked_game_is_given_up_only_when_its_player_says_so() {
    for yes in [false, true] {
        let (mut cable, mut other) = (Cable::opened(), Cable::linked());
        other.step(0, "d1-d2");
        other.send(0, Event::HangUp);
        std::mem::swap(&mut cable.ends[1], &mut other.ends[0]);
        cable.call();
        cable.answer(1, News::AsksToJoin, yes);
        if yes {
            cable.assert_plies(2);
        } else {
            assert_eq!((cable.plies(0), cable.plies(1), cable.lines()), (2, 1, [Some(Line::Calling), None]));
        }
    }
}

#[test]
fn an_answer_to_a_question_that_has_lapsed_does_nothing() {
    let mut cable = Cable::opened();
    cable.send(0, Event::Ask(Request::Draw));
    cable.run(5);
    assert_eq!(cable.news()[1], Some(News::AsksForDraw));
    cable.ends[0].store();
    cable.ends[0].start();
    cable.call();
    cable.send(0, Event::Ask(Request::Rematch));
    cable.run(5);
    cable.send(1, Event::Answer(true));
    cable.answer(1, News::AsksForRematch, false);
    cable.assert_plies(2);
}

#[test]
fn the_player_is_asked_first_only_if_calling_would_lose_a_game() {
    let mut alone = cable::End::<Position>::new(1);
    assert!(!alone.controller.would_abandon(Event::Call));
    alone.click(parse_move("a1-a2").unwrap());
    assert!(alone.controller.would_abandon(Event::Call));

    let (mut cable, new_game) = (Cable::opened(), Event::NewGame(Rules::Normal));
    assert!(!cable.ends[0].controller.would_abandon(new_game));
    cable.send(0, Event::HangUp);
    assert_eq!([Event::Call, new_game].map(|event| cable.ends[0].controller.would_abandon(event)), [false, true]);
}

#[test]
fn a_finished_game_is_not_pressed_on_a_newcomer() {
    let mut cable = Cable::opened();
    cable.send(0, Event::Resign);
    cable.ends[1] = cable::End::new(9);
    cable.call();
    cable.answer(0, News::AsksToJoin, true);
    cable.assert_plies(0);
}

#[test]
fn nobody_gets_help_and_the_computer_keeps_out_until_it_is_asked_in() {
    let mut cable = Cable::opened();
    cable.step(0, "b1-b2");
    let controller = &mut cable.ends[0].controller;
    let computer = Event::SetOpponent(Opponent::Computer);
    for event in [Event::Hint, Event::Redo, Event::Toggle(Switch::Verdict), computer, Event::Call] {
        assert!(!controller.is_available(event) && !controller.handle(event).changed, "{event:?}");
    }
    controller.handle(Event::HangUp);
    assert_eq!((controller.computer(), controller.is_in_force(computer)), (None, false));
    assert!(controller.handle(computer).pause);
    assert_eq!(controller.computer(), Some(Side::Black));
}
