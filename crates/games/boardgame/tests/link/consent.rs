//! Games of Flip in which a player has a say, against a far end of this release and of the first.

use boardgame::link::{Line, News, Offer, Request};
use boardgame::{Cell, Controller, Ending, Event, GameResult, Move, Opponent, Scene, Side};
use flip_core::Position;

use crate::cable::End;
use crate::pair::{Pair, Program};
use crate::released::Released;

type Flip = Pair<Position>;

const BLACK: usize = 0;
const WHITE: usize = 1;
const WHITE_RESIGNED: Option<GameResult> = Some(GameResult { winner: Some(Side::Black), ending: Ending::Resignation });
const BLACK_RESIGNED: Option<GameResult> = Some(GameResult { winner: Some(Side::White), ending: Ending::Resignation });
const DRAW: Event<()> = Event::Ask(Request::Draw);

impl Flip {
    /// The game after d3 c3 c4, with White to move. `released` is the end that runs the first release, if one does.
    fn opened(released: Option<usize>) -> Self {
        let program = |end: usize, seed: u16| -> Box<dyn Program<Position>> {
            if released == Some(end) { Box::new(Released::new(seed)) } else { Box::new(End::new(seed)) }
        };
        let mut lots = (1..).map(|seed| Self::linked([program(BLACK, seed), program(WHITE, 0)], 0));
        let mut pair = lots.find(|pair| pair.ends[BLACK].side() == Some(Side::Black)).unwrap();
        pair.play(&[(BLACK, "d3"), (WHITE, "c3"), (BLACK, "c4")]);
        pair.assert_game(3, None);
        pair
    }

    fn play(&mut self, moves: &[(usize, &str)]) {
        for &(end, name) in moves {
            let cell = Cell((name.as_bytes()[1] - b'1') * 8 + name.as_bytes()[0] - b'a');
            self.ends[end].click(Move { from: cell, to: cell });
            self.run(5);
        }
    }

    fn send(&mut self, end: usize, events: &[Event<()>]) {
        events.iter().for_each(|&event| self.ends[end].handle(event));
        self.run(20);
    }

    fn controller(&self, end: usize) -> &Controller<Position> {
        &self.ends[end].current().unwrap().controller
    }

    fn game(&self, end: usize) -> (usize, Option<GameResult>) {
        (self.ends[end].record().played().len(), self.ends[end].result())
    }

    /// Both have this game, and neither is being asked anything.
    #[track_caller]
    fn assert_game(&mut self, plies: usize, result: Option<GameResult>) {
        assert_eq!([self.game(BLACK), self.game(WHITE)], [(plies, result); 2]);
        assert!(self.agrees());
        assert!(self.ends.iter_mut().all(|end| end.take_news().is_none_or(|news| news == News::Refused)));
    }

    /// Links again, and has `end` answer `offer`. Its game must not change before that.
    #[track_caller]
    fn call_and_answer(&mut self, end: usize, offer: Offer, yes: bool) {
        let before = self.game(end);
        self.call();
        assert_eq!((self.ends[end].take_news(), self.controller(end).offer()), (Some(News::AsksToJoin), Some(offer)));
        assert_eq!(self.game(end), before);
        self.send(end, &[Event::Answer(yes)]);
        assert!(yes || self.game(end) == before && self.ends[end].line().is_none());
    }

    /// White resigns, hangs up, presses Q and R, and plays on alone.
    fn reopened(released: Option<usize>) -> Self {
        let mut pair = Self::opened(released);
        pair.send(WHITE, &[Event::Resign]);
        pair.send(WHITE, &[Event::HangUp, Event::Undo, Event::Redo]);
        pair.play(&[(WHITE, "c5"), (WHITE, "b2"), (WHITE, "e3")]);
        pair
    }
}

#[test]
fn a_resigned_game_cannot_be_reopened_alone() {
    for released in [None, Some(BLACK)] {
        let mut pair = Flip::reopened(released);
        assert_eq!(pair.game(WHITE), (3, WHITE_RESIGNED));
        pair.send(WHITE, &[Event::Undo]);
        pair.play(&[(WHITE, "c4"), (WHITE, "c5")]);
        assert!(pair.controller(WHITE).is_adjourned());
        pair.call();
        pair.assert_game(3, WHITE_RESIGNED);
    }
}

#[test]
fn a_game_that_the_first_release_has_reopened_is_taken_only_on_a_yes() {
    for yes in [false, true] {
        let mut pair = Flip::reopened(Some(WHITE));
        assert_eq!([pair.game(BLACK), pair.game(WHITE)], [(3, WHITE_RESIGNED), (6, None)]);
        pair.call_and_answer(BLACK, Offer::OtherResult, yes);
        if yes {
            pair.assert_game(6, None);
        }
    }
}

#[test]
fn of_moves_made_alone_only_the_far_players_own_is_taken_unasked() {
    let mut pair = Flip::opened(Some(WHITE));
    pair.hang_up(WHITE);
    pair.play(&[(WHITE, "c5")]);
    pair.call();
    pair.assert_game(4, None);
    pair.hang_up(WHITE);
    pair.play(&[(WHITE, "b2")]);
    pair.call_and_answer(BLACK, Offer::OwnMoves, false);
}

#[test]
fn a_shorter_copy_takes_nothing_back_and_a_different_one_needs_a_yes() {
    let mut pair = Flip::opened(Some(WHITE));
    pair.send(WHITE, &[Event::Resign]);
    pair.send(WHITE, &[Event::HangUp, Event::Undo, Event::Undo]);
    pair.call();
    pair.assert_game(3, WHITE_RESIGNED);
    pair.send(WHITE, &[Event::HangUp, Event::Undo, Event::Undo]);
    pair.play(&[(WHITE, "e3")]);
    pair.call_and_answer(BLACK, Offer::OtherGame, false);
}

#[test]
fn an_old_copy_is_asked_about_only_if_it_lacks_something_of_its_players() {
    for released in [None, Some(WHITE)] {
        let mut pair = Flip::opened(released);
        pair.ends[BLACK].store();
        pair.play(&[(WHITE, "c5")]);
        pair.ends[BLACK].start();
        pair.call();
        pair.assert_game(4, None);

        pair.play(&[(BLACK, "b2")]);
        pair.ends[BLACK].start();
        pair.call_and_answer(BLACK, Offer::OwnMoves, true);
        pair.assert_game(5, None);

        pair.ends[BLACK].store();
        pair.send(BLACK, &[Event::Resign]);
        pair.ends[BLACK].start();
        pair.call_and_answer(BLACK, Offer::OwnMoves, true);
        pair.assert_game(5, BLACK_RESIGNED);
    }
}

#[test]
fn a_result_makes_way_for_a_new_game_only_on_a_yes() {
    for yes in [false, true] {
        for newcomer in [Box::new(End::new(9)) as Box<dyn Program<Position>>, Box::new(Released::new(9))] {
            let mut pair = Flip::opened(None);
            pair.send(WHITE, &[Event::Resign]);
            pair.ends[WHITE] = newcomer;
            pair.call_and_answer(BLACK, Offer::NewGame, yes);
            if yes {
                pair.assert_game(0, None);
            }
        }
    }
}

#[test]
fn a_game_that_goes_on_without_the_link_is_no_longer_offered() {
    let mut pair = Flip::opened(Some(BLACK));
    pair.send(WHITE, &[Event::HangUp, Event::SetOpponent(Opponent::Human)]);
    pair.play(&[(WHITE, "c5"), (WHITE, "b2")]);
    assert_eq!(pair.game(WHITE), (5, None));
    pair.call_and_answer(WHITE, Offer::OwnMoves, true);
    pair.assert_game(3, None);
}

#[test]
fn a_result_survives_being_looked_through_and_stored() {
    let mut pair = Flip::opened(None);
    pair.send(WHITE, &[Event::Resign]);
    pair.send(BLACK, &[Event::HangUp, Event::Undo, Event::Undo]);
    pair.ends[BLACK].store();
    pair.ends[BLACK].start();
    assert_eq!(pair.game(BLACK), (1, None));
    pair.send(BLACK, &[Event::Redo, Event::Redo]);
    assert_eq!(pair.game(BLACK), (3, WHITE_RESIGNED));
}

#[test]
fn a_withdrawn_request_cannot_be_granted() {
    for released in [None, Some(BLACK)] {
        for request in [DRAW, Event::Undo, Event::NewGame(())] {
            let mut pair = Flip::opened(released);
            pair.send(WHITE, &[request]);
            assert!(pair.ends[BLACK].take_news().is_some_and(News::is_question));
            pair.send(WHITE, &[Event::Withdraw]);
            pair.send(BLACK, &[Event::Answer(true)]);
            pair.play(&[(WHITE, "c5")]);
            pair.assert_game(4, None);
        }
    }
}

#[test]
fn a_yes_that_crosses_a_withdrawal_is_put_to_the_asker() {
    let mut pair = Flip::opened(None);
    pair.send(WHITE, &[DRAW]);
    pair.ends[BLACK].take_news();
    pair.ends[BLACK].handle(Event::Answer(true));
    pair.ends[WHITE].handle(Event::Withdraw);
    pair.call_and_answer(WHITE, Offer::OwnMoves, false);
}

#[test]
fn resigning_works_while_asking_while_asked_and_without_a_line() {
    let hindrances = [(WHITE, DRAW), (BLACK, DRAW), (WHITE, Event::HangUp), (BLACK, Event::HangUp)];
    for released in [None, Some(BLACK)] {
        for ((end, event), pulled) in hindrances.into_iter().flat_map(|case| [(case, false), (case, true)]) {
            let mut pair = Flip::opened(released);
            pair.send(end, &[event]);
            pair.pulled = pulled;
            pair.run(50);
            pair.send(WHITE, &[Event::Resign]);
            assert_eq!(pair.game(WHITE), (3, WHITE_RESIGNED));
            pair.pulled = false;
            pair.call();
            pair.assert_game(3, WHITE_RESIGNED);
        }
    }
}

#[test]
fn a_resignation_just_before_hanging_up_arrives_and_stays_in_sight() {
    for released in [None, Some(BLACK)] {
        for (asking, crossed) in [(false, false), (true, false), (false, true)] {
            let mut pair = Flip::opened(released);
            pair.play(&[(WHITE, "c5")]);
            pair.send(WHITE, &[DRAW][..usize::from(asking)]);
            if crossed {
                let step = pair.ends[BLACK].record().legal_moves().next().unwrap();
                pair.ends[BLACK].click(step);
            }
            pair.ends[WHITE].handle(Event::Resign);
            pair.hang_up(WHITE);
            pair.run(50);
            assert_eq!([pair.game(BLACK), pair.game(WHITE)], [(4 + usize::from(crossed), WHITE_RESIGNED); 2]);
            assert_eq!(pair.ends[BLACK].line(), Some(Line::Down));
            assert!(released.is_some() || Scene::of(pair.controller(BLACK)).status().concluded);
        }
    }
}

#[test]
fn the_first_frame_is_as_it_was_recorded_from_the_first_release() {
    let start = [0x7E, 1, 2, 0xF5, 0x70, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0];
    let recorded = [&start[..], &[0; 12], &[0xCD, 0x33, 0x71, 0x37, 0x7E]].concat();
    for mut end in [Box::new(End::new(1)) as Box<dyn Program<Position>>, Box::new(Released::new(1))] {
        end.handle(Event::Call);
        assert_eq!(end.exchange(&[], 0), recorded);
    }
}
