//! The first release's way to start a game, with its state on the stack and its own ids for the "New" commands.

use crate::ids::*;
use crate::start;
use crate::state::{Setup, Shell};
use arrayvec::ArrayVec;
use boardgame::files::Stored;
use boardgame::link::Request;
use boardgame::{Event, FirstMove, Grade, Level, Opponent, Switch};
use commands::{BINDINGS, Binding, Command};
use core::ffi::CStr;
use picture::{Art, RulesOf};
use win16::Ui;

pub use ::picture;

/// The shared commands, and a game's own "New" commands.
pub(crate) const MOST_BINDINGS: usize = BINDINGS.len() + 16;

/// What [`run`] has to be told about a game's resources, besides those whose ids are in `shell.h`.
pub struct Resources<R: 'static> {
    /// The name of its window class.
    pub class: &'static CStr,
    /// The id of each "New" command, and the [`Event::NewGame`] that it stands for.
    pub new_game: &'static [(u16, Event<R>)],
    /// What [`events`] gives, which only a game can keep in a static.
    pub events: &'static [(u16, Event<R>)],
}

/// Like [`play`](crate::play), for a game that describes its resources and keeps its state on the stack.
///
/// # Errors
/// If a resource is missing, or Windows refuses the window.
pub fn run<A: Art<Game: Stored>>(ui: &mut Ui, resources: &'static Resources<RulesOf<A>>) -> win16::Result<()> {
    let Some(options) = start::check(ui)? else { return Ok(()) };
    let setup = start::prepare(ui, options)?;
    new_shell::<A>(setup, &bindings::<A::Game>(resources)).run(ui, resources.class)
}

#[inline(never)] // The parts pass through this frame, which must not last as long as the caller's.
fn new_shell<A: Art<Game: Stored>>(setup: Setup, bindings: &[Binding]) -> Shell<'_, A> {
    Shell::new(setup, bindings)
}

/// The shared commands, with the game's own "New" commands in place of the shared ones.
fn bindings<G: Stored>(resources: &Resources<G::Rules>) -> ArrayVec<Binding, MOST_BINDINGS> {
    let own = resources.new_game.iter().filter_map(|&(id, event)| {
        let Event::NewGame(rules) = event else { return None };
        Some(Binding { id, command: Command::NewGame(G::number(rules)) })
    });
    BINDINGS.iter().copied().filter(|binding| !matches!(binding.command, Command::NewGame(_))).chain(own).collect()
}

/// What each item asks for, apart from the game's own "New" items.
pub const fn events<R>() -> [(u16, Event<R>); 31] {
    [
        (IDM_UNDO.0, Event::Undo),
        (IDM_REDO.0, Event::Redo),
        (IDM_HINT.0, Event::Hint),
        (IDM_COMPUTER.0, Event::SetOpponent(Opponent::Computer)),
        (IDM_TWO_PLAYERS.0, Event::SetOpponent(Opponent::Human)),
        (IDM_ALTERNATE.0, Event::SetFirstMove(FirstMove::Alternate)),
        (IDM_ALWAYS_FIRST.0, Event::SetFirstMove(FirstMove::Player)),
        (IDM_ALWAYS_SECOND.0, Event::SetFirstMove(FirstMove::Opponent)),
        (IDM_EASY.0, Event::SetLevel(Level::Easy)),
        (IDM_CLASSIC.0, Event::SetLevel(Level::Classic)),
        (IDM_HARD.0, Event::SetLevel(Level::Hard)),
        (IDM_PERFECT.0, Event::SetLevel(Level::Perfect)),
        (IDM_SKIN_1.0, Event::SetSkin(0)),
        (IDM_SKIN_2.0, Event::SetSkin(1)),
        (IDM_SKIN_3.0, Event::SetSkin(2)),
        (IDM_SKIN_4.0, Event::SetSkin(3)),
        (IDM_SKIN_5.0, Event::SetSkin(4)),
        (IDM_SKIN_6.0, Event::SetSkin(5)),
        (IDM_NEXT_SKIN.0, Event::NextSkin),
        (IDM_PREVIOUS_SKIN.0, Event::PreviousSkin),
        (IDM_SLIDE.0, Event::Toggle(Switch::Slide)),
        (IDM_SOUND.0, Event::Toggle(Switch::Sound)),
        (IDM_VERDICT.0, Event::Toggle(Switch::Verdict)),
        (IDM_PUZZLE_SHORT.0, Event::NewPuzzle(Grade::Short)),
        (IDM_PUZZLE_MEDIUM.0, Event::NewPuzzle(Grade::Medium)),
        (IDM_PUZZLE_LONG.0, Event::NewPuzzle(Grade::Long)),
        (IDM_HANG_UP.0, Event::HangUp),
        (IDM_ASK_UNDO.0, Event::Ask(Request::Undo)),
        (IDM_ASK_DRAW.0, Event::Ask(Request::Draw)),
        (IDM_ASK_REMATCH.0, Event::Ask(Request::Rematch)),
        (IDM_RESIGN.0, Event::Resign),
    ]
}
