//! What a front end can ask about the state.

use super::Controller;
use crate::link::{Line, Offer, Request};
use crate::session::Session;
use crate::{Cell, Event, Game, Level, Move, Name, Puzzle, Record, Settings, Side, Switch, Verdict, Worth, coach};

/// The game and the settings.
impl<G: Game> Controller<G> {
    /// The game in progress.
    pub fn record(&self) -> &Record<G> {
        &self.session.record
    }

    /// What the player has chosen. A loaded game keeps its own [level](Self::level) and [opponent](Self::computer).
    pub fn settings(&self) -> &Settings {
        &self.session.settings
    }

    /// The side that the computer plays, if it plays. It always defends a puzzle.
    pub fn computer(&self) -> Option<Side> {
        self.session.computer_side()
    }

    /// The side of the second player at this computer, if there is one.
    pub fn second_player(&self) -> Option<Side> {
        let Session { setup, online, .. } = &self.session;
        (self.computer().is_none() && !setup.is_linked() && !online).then(|| setup.player.other())
    }

    /// How well the computer plays in this game.
    pub fn level(&self) -> Level {
        self.session.computer_level()
    }

    /// Whether another game would throw away an unfinished one that the player has moved in, and that no save holds.
    /// Moves that were taken back count, since they can be played again.
    pub fn is_at_stake(&self) -> bool {
        self.session.is_at_stake()
    }
}

/// Menus.
impl<G: Game> Controller<G> {
    /// Whether the player should be asked before `event`, because it would lose a game that is at stake.
    pub fn would_abandon(&self, event: Event<G::Rules>) -> bool {
        let replaces = match event {
            Event::NewGame(_) | Event::NewPuzzle(_) => true,
            Event::Study(action) => self.study.begins_game(action),
            Event::Call => !self.session.setup.is_linked(),
            _ => false,
        };
        replaces && !self.session.online && self.is_at_stake()
    }

    /// Whether `event` asks for what is in force already, or would turn something off, so that its menu item has a tick.
    pub fn is_in_force(&self, event: Event<G::Rules>) -> bool {
        let session = &self.session;
        match event {
            Event::Lesson => self.lesson().is_some(),
            Event::NewGame(rules) => rules == session.record.position().rules(),
            Event::SetOpponent(opponent) => opponent == session.opponent && !session.setup.is_linked(),
            Event::SetLevel(level) => level == session.level,
            Event::Study(action) => self.study.is_in_force(action),
            Event::Toggle(Switch::Verdict) => coach::shows_verdicts(session),
            _ => session.settings.is_in_force::<G>(event),
        }
    }

    /// Whether `event` is worth offering in a menu now.
    pub fn is_available(&self, event: Event<G::Rules>) -> bool {
        if let Some(action) = self.study_action(event) {
            return self.allows_study(action);
        }
        match event {
            _ if !self.allows(event) => false,
            Event::Lesson => G::spec().exercises > 0,
            Event::MoveNow => self.is_awaited(),
            Event::Undo | Event::Ask(Request::Undo) => self.session.can_undo(),
            Event::Redo => self.session.record.can_redo(),
            Event::Hint => self.lesson().is_some() || coach::can_hint(&self.session) && !self.study.is_open(),
            _ => true,
        }
    }
}

/// The move that the player is putting together.
impl<G: Game> Controller<G> {
    /// The cell whose piece has been picked up.
    pub fn selection(&self) -> Option<Cell> {
        self.input.selection()
    }

    /// The keyboard's cursor. It shows from the first key until the next click.
    pub fn cursor(&self) -> Option<Cell> {
        self.input.cursor()
    }

    /// The moves that choosing one more cell would make.
    pub fn offered_moves(&self) -> impl Iterator<Item = Move> {
        let (position, players_turn) = match self.lesson() {
            Some(lesson) => (&lesson.start, lesson.played.is_none()),
            None => (self.shown().position(), self.is_players_turn() && self.shown().result().is_none()),
        };
        position.moves().filter(move |&step| players_turn && self.input.offers(step))
    }

    pub(super) fn is_players_turn(&self) -> bool {
        if self.study.is_open() {
            return self.study.takes_moves(&self.session);
        }
        !self.session.is_computers_turn() && self.link.allows_move(&self.session)
    }
}

/// The computer and the coach.
impl<G: Game> Controller<G> {
    /// Whether [`think`](Self::think) has work to do.
    pub fn is_thinking(&self) -> bool {
        if self.study.is_open() {
            return self.study.is_thinking();
        }
        self.lesson().is_none() && (self.session.is_replying() || self.coach.is_thinking(&self.session))
    }

    /// Whether the player is waiting for the computer's move or for a hint.
    pub fn is_awaited(&self) -> bool {
        !self.study.is_open() && (self.session.is_computers_turn() || self.coach.owes_hint(&self.session))
    }

    /// Whether [`think`](Self::think) needs the table of the rules in force, now or at the computer's next turn.
    pub fn wants_table(&self) -> bool {
        let perfect = self.computer().is_some() && self.level() == Level::Perfect;
        G::spec().solved && (perfect || self.study.is_thinking() || self.coach.wants_table(&self.session))
    }

    /// Whether Perfect is choosing its moves by search, because it was last asked to think without its table.
    pub(crate) fn is_without_table(&self) -> bool {
        self.lacks_table && self.level() == Level::Perfect
    }

    /// The move that a hint suggests.
    pub fn hint(&self) -> Option<Move> {
        self.coach.hint(&self.session).filter(|_| !self.study.is_open())
    }

    /// What `step` is worth to its mover, while verdicts show.
    pub fn worth(&self, step: Move) -> Option<Worth> {
        coach::worth(&self.session, step).filter(|_| self.lesson().is_none() && !self.study.is_open())
    }

    /// The verdict on an unfinished game, while verdicts show. After a move the last one stays for a moment, until the
    /// next is known.
    pub fn verdict(&self) -> Option<Verdict> {
        self.coach.verdict(&self.session).filter(|_| !self.study.is_open())
    }

    /// The state of the puzzle, if the game is one.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.coach.puzzle(&self.session).filter(|_| !self.study.is_open())
    }
}

/// The link.
impl<G: Game> Controller<G> {
    /// How things stand with the far end, while a link is open.
    pub fn line(&self) -> Option<Line> {
        self.link.line(&self.session)
    }

    /// The side of the far player, while a link is open and the game is one of its own.
    pub fn far_side(&self) -> Option<Side> {
        self.session.far_side()
    }

    /// The far player's name, which may be empty.
    pub fn far_name(&self) -> &Name {
        self.link.far_name()
    }

    /// The rules that go with the question.
    pub fn proposed_rules(&self) -> G::Rules {
        self.link.proposed_rules()
    }

    /// What [`News::AsksToJoin`](crate::link::News::AsksToJoin) is about.
    pub fn offer(&self) -> Option<Offer> {
        self.link.offer()
    }

    /// Whether the game takes no moves, because it was begun over a link that is closed now.
    pub fn is_adjourned(&self) -> bool {
        self.session.setup.is_linked() && !self.session.online && !self.session.is_over() && self.lesson().is_none()
    }

    /// Whether the game has a result that the far end has yet to confirm. A front end should go on with
    /// [`exchange`](Self::exchange) for up to [`PARTING_TICKS`](crate::link::PARTING_TICKS) before it hangs up or closes.
    pub fn owes_result(&self) -> bool {
        self.link.owes_result(&self.session)
    }
}
