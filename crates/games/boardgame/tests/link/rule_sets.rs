//! Gomoku between a build with three rule sets and one with only the first.

use boardgame::link::{Line, News};
use boardgame::{Cell, Event, Game, Move, Notice, Sound};
use gomoku_core::rules::{Position as Gomoku, Rules};

use crate::cable::{Cable, End};
use crate::pair::Program;
use crate::released::Released;

/// The far end is the model of the first release, and panics if it is sent a rule set that it lacks.
struct Mixed {
    near: End<Gomoku>,
    far: Released<gomoku_core::Position>,
}

impl Mixed {
    fn calling(mut near: End<Gomoku>, seed: u16) -> Self {
        let mut far = Released::new(seed);
        near.handle(Event::Call);
        far.handle(Event::Call);
        let mut mixed = Self { near, far };
        mixed.run();
        mixed
    }

    fn run(&mut self) {
        let mut reply = Vec::new();
        for clock in 0..40 {
            reply = self.far.exchange(&self.near.exchange(&reply, clock), clock);
        }
    }

    fn assert_plays_free_style(&mut self) {
        assert_eq!((self.near.take_news(), self.far.take_news()), (None, None));
        assert_eq!([self.near.line(), self.far.line()], [Some(Line::Up); 2]);
        for cell in [0, 0, 1, 1] {
            self.near.click(Move::placement(Cell(cell)));
            self.far.click(Move::placement(Cell(cell)));
            self.run();
        }
        let record = self.near.record();
        assert_eq!((record.start().rules(), record.played().len()), (Rules::FreeStyle, 2));
        assert_eq!(record.played(), self.far.record().played());
    }
}

#[test]
fn a_player_of_renju_is_told_and_gets_free_style_whoever_wins_the_lot() {
    for seed in 10..30 {
        let mut near = End::new(seed + 100);
        near.handle(Event::NewGame(Rules::Renju));
        let mut mixed = Mixed::calling(near, seed);
        assert_eq!(mixed.near.controller.take_link_notice(), Some(Notice::LacksRules));
        mixed.assert_plays_free_style();
    }
}

#[test]
fn a_rematch_under_rules_that_the_far_end_lacks_is_not_proposed() {
    let mut mixed = Mixed::calling(End::new(1), 2);
    mixed.near.handle(Event::NewGame(Rules::ExactlyFive));
    mixed.run();
    assert_eq!(mixed.near.controller.take_link_notice(), Some(Notice::LacksRules));
    mixed.assert_plays_free_style();
    mixed.near.handle(Event::NewGame(Rules::FreeStyle));
    mixed.run();
    assert_eq!(mixed.far.take_news(), Some(News::AsksForRematch));
}

/// Two ends of this release with one move of Renju, which end 1 has made.
fn renju() -> Cable<Gomoku> {
    let mut cable = Cable::<Gomoku>::linked();
    cable.ends[0].handle(Event::NewGame(Rules::Renju));
    cable.run(10);
    assert_eq!(cable.news(), [None, Some(News::AsksForRematch)]);
    cable.ends[1].handle(Event::Answer(true));
    cable.run(10);
    cable.ends[1].click(Move::placement(Cell(112)));
    cable.run(10);
    assert!(cable.agrees() && cable.ends[0].record().start().rules() == Rules::Renju);
    cable
}

#[test]
fn an_unfinished_game_of_renju_gives_way_only_if_its_player_agrees() {
    for yes in [false, true] {
        let [mut near, _] = renju().ends;
        near.handle(Event::HangUp);
        let mut mixed = Mixed::calling(near, 7);
        assert_eq!(mixed.near.controller.take_link_notice(), Some(Notice::LacksRules));
        assert_eq!(mixed.near.take_news(), Some(News::AsksToJoin));
        mixed.near.handle(Event::Answer(yes));
        mixed.run();
        if yes {
            mixed.assert_plays_free_style();
        } else {
            assert_eq!((mixed.near.line(), mixed.near.record().played().len()), (None, 1));
        }
    }
}

#[test]
fn the_far_players_move_has_a_sound_of_its_own() {
    let [mut near, mut far] = renju().ends;
    let own = near.controller.handle(Event::Press(Cell(0)));
    assert_eq!(near.controller.sound(&own), Some(Sound::Move));
    let arrived = far.controller.exchange(&near.exchange(&[], 0), 0, &mut |_| {});
    assert_eq!(far.controller.sound(&arrived), Some(Sound::FarMove));
}

#[test]
fn a_game_that_was_resigned_before_the_link_opened_is_nothing_to_the_far_end() {
    let mut cable = Cable::<Gomoku>::between([1, 2]);
    cable.ends[0].handle(Event::Resign);
    cable.call();
    assert!(cable.agrees() && cable.news() == [None; 2] && cable.ends[0].result().is_none());
}
