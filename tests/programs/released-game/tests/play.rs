//! The game is played through the first release's names.

use boardgame::files::Keeper;
use boardgame::link::Line;
use boardgame::{Cell, Event, Level, Opponent, Outcome, Reason, Scene, Session, Side};
use released_game::Position;

/// A released program may match every reason, and cast it to a number.
fn is_by_the_rules(reason: Reason) -> bool {
    use Reason::*;
    match reason {
        TooFewPieces | NoMove | Repetition | NoCapture | Count | Line | FullBoard => true,
        Resigned | Agreed => false,
    }
}

#[test]
fn two_players_reach_each_ending() {
    let line = Outcome { winner: Some(Side::Black), reason: Reason::Line };
    let full = Outcome { winner: None, reason: Reason::FullBoard };
    for (cells, outcome, number) in [(&[0, 3, 1, 4, 2][..], line, 5), (&[0, 1, 2, 4, 3, 5, 7, 6, 8], full, 6)] {
        let mut session = Session::<Position>::new(1);
        session.handle(Event::SetOpponent(Opponent::Human));
        cells.iter().for_each(|&cell| assert!(session.handle(Event::Press(Cell(cell))).played.is_some()));
        assert_eq!([session.record().outcome(), Scene::of(&session).status().outcome], [Some(outcome); 2]);
        assert!(is_by_the_rules(outcome.reason) && outcome.reason as u8 == number);
    }
}

#[test]
fn the_computer_beats_a_player_who_takes_the_first_square() {
    let mut session = Session::<Position>::new(1);
    session.handle(Event::SetLevel(Level::Hard));
    let result = loop {
        let first = session.offered_moves().next();
        session.handle(Event::PauseOver);
        if let Some(result) = session.handle(first.map_or(Event::Think, |step| Event::Press(step.to))).result {
            break result;
        }
    };
    assert_eq!(result, (Level::Hard, boardgame::Worth::Losing));
    Keeper::default().count(result.0, result.1);
}

#[test]
fn a_resignation_crosses_the_link() {
    let mut ends = [1, 2].map(Session::<Position>::new);
    let run = |ends: &mut [Session<Position>; 2]| {
        let mut line = Vec::new();
        for turn in 0..60 {
            ends[turn % 2].exchange(&std::mem::take(&mut line), 0, &mut |bytes| line.extend(bytes));
        }
    };
    ends.iter_mut().for_each(|end| _ = end.handle(Event::Call));
    run(&mut ends);
    assert_eq!((ends[1].line(), ends[1].take_news()), (Some(Line::Up), None));
    ends[0].handle(Event::Resign);
    run(&mut ends);
    assert_eq!(ends[1].record().outcome(), Some(Outcome { winner: ends[0].far_side(), reason: Reason::Resigned }));
}
