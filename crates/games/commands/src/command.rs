//! What each command does, and its state.

use boardgame::files::Stored;
use boardgame::link::Request;
use boardgame::study::Action;
use boardgame::{Controller, Event, FirstMove, Grade, Level, Opponent, Switch};

/// A dialog that a command opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// The list of saves, with a place for a name.
    Save,
    /// The list of saves.
    Load,
    /// All the settings together.
    Settings,
    /// The list of the skins that files add.
    Skins,
    /// The list of languages.
    Language,
    /// Wins, draws and losses.
    Statistics,
    /// The rules and the keys.
    Help,
    /// The game's name and licence.
    About,
}

/// A way to take a game to another program, or to bring one from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// To the clipboard.
    Copy,
    /// From the clipboard.
    Paste,
    /// From a file.
    Import,
    /// To a file.
    Export,
}

/// Something that a menu item or its key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Begin a game under the rule set that has this index in [`Stored::RULES`].
    NewGame(u8),
    /// Begin a puzzle.
    NewPuzzle(Grade),
    /// Take back a move.
    Undo,
    /// Play it again.
    Redo,
    /// Suggest a move.
    Hint,
    /// Begin the lesson, or leave it.
    Lesson,
    /// Have the computer move without more thought.
    MoveNow,
    /// Go through the game, analyse it, or set up a position.
    Study(Action),
    /// Choose the opponent.
    SetOpponent(Opponent),
    /// Choose who opens.
    SetFirstMove(FirstMove),
    /// Choose how well the computer plays.
    SetLevel(Level),
    /// Choose a skin.
    SetSkin(u8),
    /// Change to the following skin.
    NextSkin,
    /// Change to the skin before.
    PreviousSkin,
    /// Turn a setting on or off.
    Toggle(Switch),
    /// Turn on or off the option that has this index in [`Game::OPTIONS`](boardgame::Game::OPTIONS).
    ToggleOption(u8),
    /// Open a link on the serial port with this number.
    Link(u8),
    /// Close the link.
    HangUp,
    /// Ask something of the player at the other end.
    Ask(Request),
    /// Take that request back.
    Withdraw,
    /// Give up the game.
    Resign,
    /// Exchange a game with another program.
    Exchange(Transfer),
    /// Show a dialog.
    Open(Dialog),
    /// End the program.
    Exit,
}

impl Command {
    /// The event to send to the controller. There is none if the front end has to act, or `G` lacks the rule set or the
    /// option.
    pub fn event<G: Stored>(self) -> Option<Event<G::Rules>> {
        Some(match self {
            Self::NewGame(index) => Event::NewGame(*G::file_spec().rules.get(usize::from(index))?),
            Self::NewPuzzle(grade) => Event::NewPuzzle(grade),
            Self::Undo => Event::Undo,
            Self::Redo => Event::Redo,
            Self::Hint => Event::Hint,
            Self::Lesson => Event::Lesson,
            Self::MoveNow => Event::MoveNow,
            Self::Study(action) => Event::Study(action),
            Self::SetOpponent(opponent) => Event::SetOpponent(opponent),
            Self::SetFirstMove(first_move) => Event::SetFirstMove(first_move),
            Self::SetLevel(level) => Event::SetLevel(level),
            Self::SetSkin(skin) => Event::SetSkin(skin),
            Self::NextSkin => Event::NextSkin,
            Self::PreviousSkin => Event::PreviousSkin,
            Self::Toggle(switch) => Event::Toggle(switch),
            Self::ToggleOption(index) => {
                G::spec().options.get(usize::from(index)).map(|_| Event::ToggleOption(index))?
            }
            Self::HangUp => Event::HangUp,
            Self::Ask(request) => Event::Ask(request),
            Self::Withdraw => Event::Withdraw,
            Self::Resign => Event::Resign,
            Self::Link(_) | Self::Exchange(_) | Self::Open(_) | Self::Exit => return None,
        })
    }

    /// Whether it is one of several choices for a setting, of which one is in force.
    pub fn is_choice(self) -> bool {
        matches!(self, Self::SetOpponent(_) | Self::SetFirstMove(_) | Self::SetLevel(_) | Self::SetSkin(_))
    }

    /// Whether it changes a setting, and so may be in the Settings dialog too.
    pub fn is_setting(self) -> bool {
        self.is_choice() || matches!(self, Self::Toggle(_) | Self::ToggleOption(_))
    }

    /// Whether the two are choices for the same setting.
    pub fn shares_group_with(self, other: Self) -> bool {
        self.is_choice() && core::mem::discriminant(&self) == core::mem::discriminant(&other)
    }

    /// Whether its item has a tick now, or `None` if it never has one. `port` is the one that was linked last.
    pub fn is_ticked<G: Stored>(self, controller: &Controller<G>, port: u8) -> Option<bool> {
        if let Self::Link(number) = self {
            return Some(controller.line().is_some() && number == port);
        }
        let chooses_rules = matches!(self, Self::NewGame(_)) && G::file_spec().rules.len() > 1;
        let is_mode = matches!(self, Self::Lesson | Self::Study(Action::MoveList | Action::Analysis | Action::SetUp));
        if !chooses_rules && !self.is_setting() && !is_mode {
            return None;
        }
        self.event::<G>().map(|event| controller.is_in_force(event))
    }

    /// The event that puts a setting as a dialog has it, unless it is so already.
    pub fn event_to_tick<G: Stored>(self, is_ticked: bool, controller: &Controller<G>) -> Option<Event<G::Rules>> {
        // Clearing a choice is part of ticking another.
        self.event::<G>()
            .filter(|&event| controller.is_in_force(event) != is_ticked && (is_ticked || !self.is_choice()))
    }

    /// Whether it can be chosen now.
    pub fn is_enabled<G: Stored>(self, controller: &Controller<G>) -> bool {
        match self {
            // Loading a game would hang up.
            Self::Link(_) | Self::Open(Dialog::Load) | Self::Exchange(Transfer::Paste | Transfer::Import) => {
                controller.line().is_none()
            }
            // They would take the game that waits behind the board that is being set up.
            Self::Open(Dialog::Save) | Self::Exchange(Transfer::Copy | Transfer::Export) => {
                !controller.is_in_force(Event::Study(Action::SetUp))
            }
            _ => self.event::<G>().is_none_or(|event| controller.is_available(event)),
        }
    }
}
