//! Gives the same events to a game and to its wrapped form.

use any_game::{Position, Variant, choose};
use boardgame::files::Stored;
use boardgame::{Cell, Controller, Event, Game, Level, Random, Switch};
use picture::Art;

/// The event numbered `choice`. Most are clicks that make a legal move.
fn events<G: Stored>(controller: &Controller<G>, choice: u16, pick: u16) -> Vec<Event<G::Rules>> {
    let (rules, moves) = (G::file_spec().rules, Vec::from_iter(controller.record().legal_moves()));
    let pick = usize::from(pick);
    match choice {
        0 => vec![Event::NewGame(rules[pick % rules.len()])],
        1 => vec![Event::SetLevel([Level::Easy, Level::Perfect][pick % 2])],
        2 => vec![Event::Undo],
        3 => vec![Event::Hint, Event::MoveNow],
        4 => vec![Event::Toggle(Switch::Verdict)],
        5 => vec![Event::Lesson],
        _ if moves.is_empty() => vec![Event::PauseOver],
        _ => {
            let step = moves[pick % moves.len()];
            let from = G::spec().pieces_move.then_some(Event::Press(step.from));
            from.into_iter().chain([Event::Press(step.to), Event::PauseOver, Event::MoveNow]).collect()
        }
    }
}

/// All that comes of a long run of events.
fn story<G: Stored>(tables: &[Vec<u8>]) -> Vec<String> {
    let (mut controller, mut random, mut story) = (Controller::<G>::new(7), Random::new(11), Vec::new());
    for _ in 0..400 {
        for event in events(&controller, random.below(40), random.below(1000)) {
            story.push(format!("{:?}", controller.handle(event)));
        }
        while controller.is_thinking() {
            let effects = match tables.get(usize::from(G::number(controller.record().position().rules()))) {
                Some(table) => G::with_oracle(&table.as_slice(), |oracle| controller.think(Some(oracle))),
                None => controller.think(None),
            };
            story.push(format!("{effects:?}"));
            controller.handle(Event::MoveNow);
        }
        let (record, position) = (controller.record(), controller.record().position());
        let cells = Vec::from_iter(Cell::all::<G>().map(|it| (position.piece(it), position.is_in_winning_line(it))));
        let last = record.last_move().map(|(step, _)| G::notation(step));
        story.push(format!("{cells:?} {last:?} {:?} {}", record.result(), G::number(position.rules())));
    }
    story
}

pub fn compare<A: Art<Game: Variant> + 'static>() {
    choose::<A>();
    assert_eq!(Position::spec(), A::Game::spec());
    assert_eq!(A::Game::number(Default::default()), 0, "the default of `RuleSet`");
    let tables = if A::Game::SOLVED { twoeat_solver::shipped_tables().unwrap() } else { Vec::new() };
    let tables = Vec::from_iter(tables.into_iter().map(|(_, bytes)| bytes));
    let own = story::<A::Game>(&tables);
    assert!(own.iter().any(|line| line.contains("GameResult")), "no game came to an end");
    assert!(story::<Position>(&tables) == own);
}
