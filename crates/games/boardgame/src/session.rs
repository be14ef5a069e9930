//! Everything a player can do, as a function from a state and an event to a new state and effects.

use crate::{Cell, Direction, FirstMove, Game, Move, Opponent, Progress, Random, Record, Search, Settings, Side};

/// How far the computer looks ahead.
const SEARCH_PLIES: u8 = 3;
/// The positions searched for one [`Event::Think`]: a few hundredths of a second on an XT.
const SLICE_NODES: u16 = 32;

/// Something that happened. `R` is the game's [`Rules`](Game::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<R> {
    /// Begin a game under these rules.
    NewGame(R),
    /// Take back a move; against the computer, go back to the player's last turn.
    Undo,
    /// Play again what [`Undo`](Self::Undo) took back.
    Redo,
    /// Change the opponent. The game goes on.
    SetOpponent(Opponent),
    /// Change who opens, from the next game on.
    SetFirstMove(FirstMove),
    /// The mouse button went down on a cell.
    Press(Cell),
    /// The mouse button came up on a cell, which ends a drag.
    Release(Cell),
    /// Move the keyboard's cursor.
    Arrow(Direction),
    /// Choose the cell under the keyboard's cursor.
    Choose,
    /// Put the selected piece down again.
    Cancel,
    /// There is time for a slice of search: see [`Session::is_thinking`].
    Think,
    /// The pause that [`Effects::pause`] asked for has gone by.
    PauseOver,
}

/// What the front end has to do after an event, besides showing the new [`Scene`](crate::Scene).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// A move was played.
    pub played: Option<Move>,
    /// The computer's turn has begun. Leave the player a moment to see the board, then send [`Event::PauseOver`].
    /// This replaces any pause still running.
    pub pause: bool,
}

/// The computer's turn. It searches during the pause, and moves when both are over.
struct Reply<G: Game> {
    search: Search<G>,
    progress: Progress,
    pausing: bool,
}

/// A sitting at the board: the game in progress, the settings, and the move being put together.
pub struct Session<G: Game> {
    record: Record<G>,
    settings: Settings,
    player_opened: bool,
    selection: Option<Cell>,
    /// Whether the mouse button has been down since it selected a piece.
    dragging: bool,
    cursor: Cell,
    cursor_shown: bool,
    reply: Option<Reply<G>>,
    random: Random,
}

impl<G: Game> Session<G> {
    /// A first game against the computer, which the player opens. The same seed and events give the same games.
    pub fn new(seed: u16) -> Self {
        Self {
            record: Record::new(G::start(G::Rules::default(), true)),
            settings: Settings::default(),
            player_opened: true,
            selection: None,
            dragging: false,
            cursor: Cell(G::SIZE * (G::SIZE - 1)),
            cursor_shown: false,
            reply: None,
            random: Random::new(seed),
        }
    }

    /// The game in progress.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// What the player has chosen.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The side that the computer plays, if it plays.
    pub fn computer(&self) -> Option<Side> {
        (self.settings.opponent == Opponent::Computer).then(|| self.player().other())
    }

    /// The cell whose piece has been picked up.
    pub fn selection(&self) -> Option<Cell> {
        self.selection
    }

    /// The keyboard's cursor. It shows from the first key until the next click.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor_shown.then_some(self.cursor)
    }

    /// Whether the computer wants [`Event::Think`].
    pub fn is_thinking(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.progress == Progress::Thinking)
    }

    /// The moves that choosing one more cell would make.
    pub fn offered_moves(&self) -> impl Iterator<Item = Move> {
        self.record.legal_moves().filter(|step| self.reply.is_none() && step.from == self.selection.unwrap_or(step.to))
    }

    /// Whether `event` asks for what is in force already, so that its menu item has a tick.
    pub fn is_in_force(&self, event: Event<G::Rules>) -> bool {
        match event {
            Event::NewGame(rules) => rules == self.record.position().rules(),
            Event::SetOpponent(opponent) => opponent == self.settings.opponent,
            Event::SetFirstMove(first_move) => first_move == self.settings.first_move,
            _ => false,
        }
    }

    /// Whether `event` is worth offering in a menu now.
    pub fn is_available(&self, event: Event<G::Rules>) -> bool {
        match event {
            Event::Undo => self.record.played().len() > usize::from(self.computer().is_some() && !self.player_opened),
            Event::Redo => self.record.can_redo(),
            _ => true,
        }
    }

    /// Takes one event. An event that makes no sense now changes nothing.
    pub fn handle(&mut self, event: Event<G::Rules>) -> Effects {
        let mut played = None;
        let mut turn_changed = false;
        match event {
            Event::NewGame(rules) => {
                self.player_opened = self.player_opens_next();
                self.record.restart(G::start(rules, self.player_opened));
                turn_changed = true;
            }
            Event::Undo => turn_changed = self.record.undo(self.computer().map(Side::other)),
            Event::Redo => {
                turn_changed = self.record.redo();
                while self.is_computers_turn() && self.record.redo() {}
            }
            Event::SetOpponent(opponent) => {
                turn_changed = core::mem::replace(&mut self.settings.opponent, opponent) != opponent
            }
            Event::SetFirstMove(first_move) => self.settings.first_move = first_move,
            Event::Press(cell) => {
                self.cursor_shown = false;
                // Pressing the selected piece again keeps it in hand, since a drag may follow.
                self.selection = self.selection.filter(|&selected| selected != cell);
                played = self.choose(cell);
                self.dragging = self.selection.is_some();
            }
            Event::Release(cell) => {
                if core::mem::take(&mut self.dragging) {
                    played = self.move_to(cell);
                }
            }
            Event::Arrow(direction) => {
                self.cursor = self.cursor.neighbour::<G>(direction).unwrap_or(self.cursor);
                self.cursor_shown = true;
            }
            Event::Choose => {
                self.cursor_shown = true;
                played = self.choose(self.cursor);
            }
            Event::Cancel => self.selection = None,
            Event::Think | Event::PauseOver => played = self.advance_reply(event == Event::PauseOver),
        }
        let played = played.filter(|&step| self.record.play(step).is_ok());
        let pause = (turn_changed || played.is_some()) && self.begin_turn();
        Effects { played, pause }
    }

    fn player(&self) -> Side {
        let opener = self.record.start().to_move();
        if self.player_opened { opener } else { opener.other() }
    }

    fn player_opens_next(&self) -> bool {
        match (self.settings.first_move, self.record.outcome()) {
            (FirstMove::Player, _) => true,
            (FirstMove::Opponent, _) => false,
            (FirstMove::Alternate, None) => self.player_opened,
            (FirstMove::Alternate, Some(end)) => end.winner == Some(self.player().other()) || !self.player_opened,
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.record.outcome().is_none() && self.computer() == Some(self.record.position().to_move())
    }

    /// Drops all that belonged to the previous turn. Returns whether this one is the computer's.
    fn begin_turn(&mut self) -> bool {
        self.selection = None;
        self.reply = self.is_computers_turn().then(|| Reply {
            search: Search::new(*self.record.position(), SEARCH_PLIES),
            progress: Progress::Thinking,
            pausing: true,
        });
        self.reply.is_some()
    }

    fn advance_reply(&mut self, pause_over: bool) -> Option<Move> {
        let reply = self.reply.as_mut()?;
        if pause_over {
            reply.pausing = false;
        } else {
            reply.progress = reply.search.run(SLICE_NODES, &mut self.random);
        }
        match reply.progress {
            Progress::Done(step) if !reply.pausing => step,
            _ => None,
        }
    }

    fn move_to(&mut self, cell: Cell) -> Option<Move> {
        let step = self.offered_moves().find(|step| step.to == cell)?;
        self.cursor = cell;
        Some(step)
    }

    /// Returns the move that choosing `cell` completes. Failing that, picks up its piece or puts it down.
    fn choose(&mut self, cell: Cell) -> Option<Move> {
        let step = self.move_to(cell);
        let can_move = self.reply.is_none() && self.record.legal_moves().any(|step| step.from == cell);
        self.selection = (step.is_none() && can_move && self.selection != Some(cell)).then_some(cell);
        self.cursor = self.selection.unwrap_or(self.cursor);
        step
    }
}
