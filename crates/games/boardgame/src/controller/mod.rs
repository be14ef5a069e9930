//! Everything a player can do, as a function from a state and an event to a new state and effects.

mod queries;
mod studying;
mod teaching;

use crate::coach::Coach;
use crate::files::Stored;
use crate::input::Input;
use crate::lesson::Lesson;
use crate::link::{Link, News};
use crate::session::{Session, Snapshot};
use crate::study::Study;
use crate::{AddedSkin, Effects, Event, Game, IllegalMove, Name, Notice, Oracle, Settings, Switch};

/// All the state of a game program, apart from its screen and its files.
///
/// It holds the game in progress and, beside that, the player's input, the coach, the link and the review. It passes each event to
/// the part that it concerns.
pub struct Controller<G: Game> {
    input: Input,
    /// The session's game and turn that the input and the coach know of.
    game_number: u8,
    turn_number: u16,
    /// Whether the last slice of thought that wanted a table had none.
    lacks_table: bool,
    coach: Coach<G>,
    lesson: Option<Lesson<G>>,
    link: Link<G>,
    pub(crate) session: Session<G>,
    pub(crate) study: Study<G>,
}

impl<G: Game> Controller<G> {
    /// A first game against the computer, which the player opens. The same seed and events give the same games.
    pub fn new(seed: u16) -> Self {
        Self {
            input: Input::new::<G>(),
            game_number: 0,
            turn_number: 0,
            lacks_table: false,
            coach: Coach::new(),
            lesson: None,
            link: Link::new(0),
            session: Session::new(seed),
            study: Study::new(G::start(G::Rules::default(), true)),
        }
    }

    /// Takes one event. An event that makes no sense now changes nothing.
    pub fn handle(&mut self, event: Event<G::Rules>) -> Effects {
        if let Some(effects) = self.handle_in_study(event) {
            self.follow_session();
            return effects;
        }
        if !self.allows(event) {
            return Effects::default();
        }
        let effects = self.teach(event).or_else(|| self.link.handle(&mut self.session, event));
        let effects = effects.unwrap_or_else(|| self.handle_locally(event));
        self.follow_session();
        effects
    }

    /// Whether the link and the lesson leave room for `event`.
    fn allows(&self, event: Event<G::Rules>) -> bool {
        self.link.allows(&self.session, event) && self.lesson().is_none_or(|lesson| lesson.allows(event))
    }

    fn handle_locally(&mut self, event: Event<G::Rules>) -> Effects {
        let Self { session, coach, input, .. } = self;
        match event {
            Event::NewGame(rules) => return session.new_game(rules),
            Event::Undo => return session.undo(),
            Event::Redo => return session.redo(),
            Event::Resign => return session.resign(),
            Event::MoveNow if session.is_computers_turn() || coach.owes_hint(session) => session.hurry(),
            Event::SetOpponent(opponent) => return session.set_opponent(opponent),
            Event::SetLevel(level) => return session.set_level(level),
            Event::Think => return self.think(None),
            Event::PauseOver => {
                session.pausing = false;
                return Effects::default();
            }
            Event::Press(_) | Event::Release(_) | Event::Choose => return self.choose_cell(event),
            Event::Arrow(direction) => input.move_cursor::<G>(direction),
            Event::Cancel => input.deselect(),
            Event::Hint => coach.request_hint(session),
            Event::NewPuzzle(grade) => coach.request_puzzle(session, grade),
            Event::Toggle(Switch::Verdict) => {
                session.settings.apply::<G>(event);
                coach.forget_verdict();
                return session.begin_turn();
            }
            _ => session.settings.apply::<G>(event),
        }
        Effects::CHANGED
    }

    /// Takes an event that chooses a cell, and plays the move that this completes.
    fn choose_cell(&mut self, event: Event<G::Rules>) -> Effects {
        let record = self.study.shown(&self.session);
        let turn = (self.is_players_turn() && record.result().is_none()).then_some(record.position());
        match self.input.take(event, turn) {
            Some(step) if self.study.is_open() => self.study.try_move(&mut self.session, step),
            Some(step) => self.session.play(step, None),
            None if matches!(event, Event::Release(_)) => Effects::default(),
            None => {
                let foul = turn.and_then(|position| self.input.foul(event, position));
                Effects { notice: foul.map(Notice::Foul), ..Effects::CHANGED }
            }
        }
    }

    /// Thinks for a moment. Without an oracle moves come from search, and there are no verdicts or puzzles.
    pub fn think(&mut self, oracle: Option<Oracle<G>>) -> Effects {
        if self.lesson().is_some() {
            return Effects::default();
        }
        let (oracle, lacked_table) = (oracle.filter(|_| G::spec().solved), self.lacks_table);
        if self.wants_table() {
            self.lacks_table = oracle.is_none();
        }
        let mut effects = Effects::default();
        if self.study.is_open() {
            if self.study.is_thinking() {
                effects = self.study.think(&mut self.session, oracle);
            }
        } else if self.coach.is_thinking(&self.session) {
            effects = self.coach.think(&mut self.session, oracle);
        } else if self.session.is_replying() {
            effects = self.session.reply(oracle);
        } else if let Some(oracle) = oracle.filter(|_| self.session.can_ponder()) {
            self.session.ponder(oracle);
        }
        self.follow_session();
        effects.changed |= lacked_table != self.lacks_table;
        effects
    }

    /// Whether [`think`](Self::think) could use the player's time to prepare a perfect reply. Nothing waits for that, and
    /// the game is the same without it.
    pub fn is_pondering(&self) -> bool {
        self.session.can_ponder() && !self.lacks_table && !self.study.is_open() && self.lesson().is_none()
    }

    /// Names the player.
    pub fn set_name(&mut self, name: &[u8]) {
        self.session.settings.name = Name::of_player(name);
    }

    /// Names the second player at this computer.
    pub fn set_second_name(&mut self, name: &[u8]) {
        self.session.settings.second_name = Name::of_player(name);
    }

    /// Changes to a skin that came from a file.
    pub fn set_added_skin(&mut self, skin: &AddedSkin) {
        self.session.settings.added_skin = Some(*skin);
    }

    /// The next thing to tell the player about the link. A question is given once, and is answered before the next call.
    pub fn take_news(&mut self) -> Option<News> {
        self.link.take_news(&self.session)
    }

    /// What to tell the player about the link before any [news](Self::take_news).
    pub fn take_link_notice(&mut self) -> Option<Notice> {
        self.link.take_notice()
    }

    /// Begins the first game again, under `settings`.
    pub(crate) fn start_with(&mut self, settings: &Settings) {
        self.session.settings = *settings;
        self.session.new_game(G::Rules::default());
        self.session.pausing = false;
        self.follow_session();
    }

    /// Takes over a saved game and hangs up, unless one of its moves is illegal.
    pub(crate) fn restore(&mut self, game: &Snapshot<G>) -> Result<(), IllegalMove> {
        self.session.restore(game)?;
        self.follow_session();
        Ok(())
    }

    /// Has the other parts drop what belonged to an earlier turn or game.
    fn follow_session(&mut self) {
        if self.game_number != self.session.game_number() {
            self.game_number = self.session.game_number();
            self.coach.forget_verdict();
            self.lesson = None;
        }
        if self.turn_number != self.session.turn_number() {
            self.turn_number = self.session.turn_number();
            self.input.deselect();
            self.coach.begin_turn();
            self.study.follow_session(&self.session);
        }
        self.link.follow_session(&self.session);
    }
}

impl<G: Stored> Controller<G> {
    /// One tick of an open link: takes the bytes `received` since the last, and may `send` some.
    ///
    /// `clock` is anything that differs from one computer to another. It only parts two ends that drew the same number.
    pub fn exchange(&mut self, received: &[u8], clock: u8, send: &mut dyn FnMut(&[u8])) -> Effects {
        let effects = self.link.exchange(&mut self.session, received, clock, send);
        self.follow_session();
        effects
    }
}
