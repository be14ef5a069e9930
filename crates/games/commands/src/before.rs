//! What a front end does before it sends an event to the controller.

use boardgame::study::Action;
use boardgame::{Controller, Event, Game, Level, Switch};
use texts::{TextId, question, wording};

/// Whether `event` would put the game aside. The front end then makes sure that any save of it is still there, before
/// it asks for the [question](question_before).
pub fn replaces_game<G: Game>(controller: &Controller<G>, event: Event<G::Rules>) -> bool {
    matches!(event, Event::NewGame(_) | Event::NewPuzzle(_) | Event::Call) || controller.would_replace_game(event)
}

/// What to ask the player first, if `event` would lose or resign the game, or lose a position that is being set up.
pub fn question_before<G: Game>(controller: &Controller<G>, event: Event<G::Rules>) -> Option<TextId> {
    Some(match event {
        Event::Resign => {
            wording::resignation(controller.second_player().map(|_| controller.record().position().to_move()))
        }
        _ if controller.would_abandon(event) => question::ABANDON,
        _ if controller.would_drop_moves(event) => question::DROP_MOVES,
        _ if controller.would_drop_board(event) => question::DROP_BOARD,
        _ => return None,
    })
}

/// Whether `event` asks for something that needs a table, so that one which could not be had is worth another try.
pub fn asks_for_table<R>(event: &Event<R>) -> bool {
    matches!(
        event,
        Event::NewPuzzle(_)
            | Event::SetLevel(Level::Perfect)
            | Event::Toggle(Switch::Verdict)
            | Event::Study(Action::Analysis | Action::ReviewGame)
    )
}
