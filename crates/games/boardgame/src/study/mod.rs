//! Studying a game: going through its moves, trying others, analysis, and setting up a position.
//!
//! A review works on a copy of the game's moves. The game itself stands still meanwhile, and is what saves hold, so
//! nothing that is tried can lose it. Only [`Action::PlayFromHere`] and a position that has been set up replace it.

mod action;
mod appraiser;
mod candidates;
mod editor;
mod findings;
mod sheet;
mod think;

pub use action::Action;
pub use candidates::BestLine;
pub use editor::Objection;
pub use sheet::{Bar, Entry, Mistake, Sheet, Summary};

use crate::record::Concession;
use crate::session::{Mode, Session, Setup};
use crate::{Cell, Effects, Event, Game, Move, Record, Side};
use appraiser::Appraiser;
use candidates::Candidates;
use editor::Editor;
use findings::Findings;
use think::Client;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Closed,
    Reviewing,
    SettingUp,
}

/// The review of the session's game.
pub(crate) struct Study<G> {
    state: State,
    analysing: bool,
    /// The plies that the line which shows has in common with the game, if moves have been tried.
    branch: Option<u16>,
    /// The session's game, how many of its moves stood played, how many it had and whether it was over, when it
    /// was last looked at.
    subject: (u8, usize, usize, bool),
    /// Whether the game's last position is a draw only because of what went before.
    is_drawn_by_history: bool,
    job: Option<(Client, Appraiser<G>)>,
    /// The position of the game that the review has come to, and the plies before it.
    reviewed: (u16, G),
    candidates: Candidates,
    editor: Editor,
    findings: Option<Findings>,
    /// The line that shows.
    record: Record<G>,
}

/// Nobody gets help against a far player, even while the line is closed.
fn is_live_linked_game<G: Game>(session: &Session<G>) -> bool {
    (session.online || session.setup.is_linked()) && !session.is_over()
}

fn is_on_board<G: Game>(cell: Cell) -> bool {
    cell.0 < G::spec().columns * G::spec().rows
}

impl<G: Game> Study<G> {
    pub(crate) fn new(start: G) -> Self {
        Self {
            state: State::Closed,
            analysing: false,
            branch: None,
            subject: (0, 0, 0, false),
            is_drawn_by_history: false,
            job: None,
            reviewed: (0, start),
            candidates: Candidates::new(),
            editor: Editor::new(),
            findings: None,
            record: Record::new(start),
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.state != State::Closed
    }

    pub(crate) fn is_setting_up(&self) -> bool {
        self.state == State::SettingUp
    }

    /// The line that shows.
    pub(crate) fn shown<'a>(&'a self, session: &'a Session<G>) -> &'a Record<G> {
        if self.is_open() { &self.record } else { &session.record }
    }

    fn ply(&self) -> u16 {
        self.record.played().len() as u16
    }

    /// Whether moves may be tried now.
    pub(crate) fn takes_moves(&self, session: &Session<G>) -> bool {
        self.state == State::Reviewing && !is_live_linked_game(session)
    }

    /// Closes the review and forgets its findings, if the turn that has begun is one of another game or position.
    pub(crate) fn follow_session(&mut self, session: &Session<G>) {
        let record = &session.record;
        let subject = (session.game_number(), record.played().len(), record.moves().len(), session.is_over());
        if core::mem::replace(&mut self.subject, subject) != subject || session.online {
            self.findings = None;
            self.close();
        }
    }

    pub(crate) fn close(&mut self) {
        (self.state, self.analysing, self.branch, self.job) = (State::Closed, false, None, None);
    }

    /// Whether `action` would do anything now.
    pub(crate) fn allows(&self, session: &Session<G>, action: Action) -> bool {
        let (record, helps) = (self.shown(session), !is_live_linked_game(session));
        let appraises = helps && G::spec().max_depth > 0;
        if self.is_setting_up() {
            return match action {
                Action::PlayFromHere => self.editor.objection.is_none(),
                Action::Analysis => appraises && self.editor.objection.is_none(),
                Action::SwitchSide => self.editor.has_choice_of_side,
                Action::ChangeBack(cell) => is_on_board::<G>(cell),
                _ => matches!(action, Action::SetUp | Action::Start | Action::Clear),
            };
        }
        match action {
            Action::MoveList => true,
            Action::Start | Action::Back => !record.played().is_empty(),
            Action::Forward | Action::End => record.can_redo(),
            Action::GoTo(ply) => usize::from(ply) <= record.moves().len(),
            Action::GoToInGame(ply) => usize::from(ply) <= session.record.moves().len(),
            Action::GameLine => self.branch.is_some(),
            Action::PlayFromHere => self.is_open() && helps && !session.online && record.result().is_none(),
            Action::Analysis => appraises,
            Action::ReviewGame => appraises && !session.record.moves().is_empty(),
            Action::NextMistake | Action::PreviousMistake => self.mistake(action).is_some(),
            Action::SetUp => G::spec().can_be_set_up && helps && !session.online,
            Action::Clear | Action::SwitchSide | Action::ChangeBack(_) => false,
        }
    }

    /// Whether `action` would turn something off.
    pub(crate) fn is_in_force(&self, action: Action) -> bool {
        match action {
            Action::MoveList => self.state == State::Reviewing,
            Action::Analysis => self.analysing,
            Action::SetUp => self.is_setting_up(),
            _ => false,
        }
    }

    /// Whether `action` would begin a game from the position that has been set up.
    pub(crate) fn begins_game(&self, action: Action) -> bool {
        self.is_setting_up()
            && self.editor.objection.is_none()
            && matches!(action, Action::PlayFromHere | Action::Analysis)
    }

    /// Whether playing on from the position that shows would drop moves of the game, or the concession that ended it.
    pub(crate) fn cuts_game(&self, session: &Session<G>) -> bool {
        let drops_moves = usize::from(self.shared_plies()) < session.record.moves().len();
        self.state == State::Reviewing && (drops_moves || session.record.stop().1 != Concession::None)
    }

    /// How many of the moves before the position that shows are the game's own.
    fn shared_plies(&self) -> u16 {
        self.branch.unwrap_or(u16::MAX).min(self.ply())
    }

    fn mistake(&self, action: Action) -> Option<u16> {
        let findings = self.findings.as_ref()?;
        findings
            .mistake_from(if self.is_open() { self.shared_plies() } else { u16::MAX }, action == Action::NextMistake)
    }

    /// Takes an action that it [allows](Self::allows).
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn handle(&mut self, session: &mut Session<G>, action: Action) -> Effects {
        if self.is_setting_up() {
            return self.handle_in_editor(session, action);
        }
        let (was_open, mistake) = (self.is_open(), self.mistake(action));
        if !was_open {
            self.open(session);
        }
        match action {
            Action::MoveList if was_open => self.close(),
            Action::Start => self.show_game(session, 0),
            Action::Back => self.go_to(session, self.ply() - 1),
            Action::Forward => self.go_to(session, self.ply() + 1),
            Action::End => self.go_to(session, self.record.moves().len() as u16),
            Action::GoTo(ply) => self.go_to(session, ply),
            Action::GoToInGame(ply) => self.show_game(session, ply),
            Action::GameLine => self.show_game(session, self.shared_plies()),
            Action::PlayFromHere => return self.play_from_here(session),
            Action::Analysis => {
                self.analysing ^= true;
                self.restart_analysis();
                session.note_study();
            }
            Action::ReviewGame => self.review_game(session),
            Action::NextMistake | Action::PreviousMistake => self.show_game(session, mistake.unwrap_or(0)),
            Action::SetUp => {
                self.close();
                self.state = State::SettingUp;
                self.editor.open(self.record.position());
                self.check_position();
            }
            Action::MoveList | Action::Clear | Action::SwitchSide | Action::ChangeBack(_) => {}
        }
        Effects::CHANGED
    }

    fn open(&mut self, session: &Session<G>) {
        self.follow_session(session);
        self.state = State::Reviewing;
        self.show_game(session, session.record.played().len() as u16);
    }

    fn show_game(&mut self, session: &Session<G>, ply: u16) {
        self.record.copy_line(&session.record, ply.into());
        self.branch = None;
        self.restart_analysis();
    }

    /// Moves that were tried last until a position shows that comes before the one in which they began.
    fn go_to(&mut self, session: &Session<G>, ply: u16) {
        if self.branch.is_some_and(|branch| ply < branch) {
            return self.show_game(session, ply);
        }
        if ply == self.ply() + 1 {
            self.record.redo();
        } else {
            self.record.seek(ply.into());
        }
        self.restart_analysis();
    }

    fn restart_analysis(&mut self) {
        self.candidates = Candidates::new();
        self.job.take_if(|(client, _)| *client == Client::Analysis);
    }

    /// Plays a legal move in the position that shows. The game keeps its own.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn try_move(&mut self, session: &mut Session<G>, step: Move) -> Effects {
        let ply = self.ply();
        let follows = |record: &Record<G>| record.moves().get(usize::from(ply)) == Some(&step);
        if follows(&self.record) {
            self.go_to(session, ply + 1);
        } else if self.branch == Some(ply) && follows(&session.record) {
            self.show_game(session, ply + 1);
        } else if self.record.play(step).is_ok() {
            self.branch = Some(self.branch.unwrap_or(ply));
            self.restart_analysis();
            session.note_study();
        } else {
            return Effects::CHANGED;
        }
        Effects { played: Some(step), ..Effects::CHANGED }
    }

    fn review_game(&mut self, session: &mut Session<G>) {
        let (ply, plies) = (self.shared_plies(), session.record.moves().len() as u16);
        self.show_game(session, plies);
        self.is_drawn_by_history = self.record.result().is_some() && self.record.position().result().is_none();
        self.go_to(session, ply);
        (self.job, self.reviewed) = (None, (0, *session.record.start()));
        self.findings = Some(Findings::new(plies, ply));
        session.note_study();
    }

    fn play_from_here(&mut self, session: &mut Session<G>) -> Effects {
        if self.branch.is_some() {
            session.saved = None;
        }
        if session.setup.is_linked() {
            session.setup.mode = Mode::Local;
        }
        if self.record.played() != session.record.played() {
            session.note_study();
        }
        session.record.copy_line(&self.record, self.ply().into());
        self.findings = None;
        self.close();
        session.begin_turn()
    }
}

/// Setting up a position.
impl<G: Game> Study<G> {
    /// The piece on `cell` of the board that is being set up.
    pub(crate) fn piece_set_up(&self, cell: Cell) -> Option<Side> {
        self.editor.piece(cell)
    }

    /// The side to move there, and how many pieces White and Black have.
    pub(crate) fn turn_and_counts_set_up(&self) -> (Side, [u8; 2]) {
        (self.editor.to_move, [self.editor.count(Side::White), self.editor.count(Side::Black)])
    }

    /// Whether leaving now would lose pieces that the player has set up.
    pub(crate) fn has_edited_board(&self) -> bool {
        self.is_setting_up() && self.editor.is_edited
    }

    /// Takes a click, the end of a drag, or the key that chooses the cell under the `cursor`.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn edit(&mut self, event: Event<G::Rules>, cursor: Option<Cell>) {
        match (event, cursor) {
            (Event::Press(cell), _) if is_on_board::<G>(cell) => self.editor.change(cell),
            (Event::Release(cell), _) if is_on_board::<G>(cell) => self.editor.drop_on(cell),
            (Event::Choose, Some(cell)) => {
                self.editor.change(cell);
                self.editor.end_drag();
            }
            _ => self.editor.end_drag(),
        }
        self.check_position();
    }

    fn check_position(&mut self) -> Option<G> {
        self.editor.check(self.record.start().rules())
    }

    fn handle_in_editor(&mut self, session: &mut Session<G>, action: Action) -> Effects {
        self.editor.end_drag();
        match action {
            Action::SetUp => self.close(),
            Action::Clear if G::spec().pieces_move => self.editor.clear(),
            // Pieces that are there before the first move never leave the board.
            Action::Start | Action::Clear => self.editor.copy(&G::start(self.record.start().rules(), true)),
            Action::SwitchSide => self.editor.switch_side(),
            Action::ChangeBack(cell) => self.editor.change_back(cell),
            _ => {}
        }
        let Some(start) = self.check_position().filter(|_| self.begins_game(action)) else { return Effects::CHANGED };
        let setup = Setup { mode: Mode::Local, player: start.to_move(), player_opened: true, rated: None };
        let effects = session.begin_game(start, setup);
        self.close();
        if action == Action::Analysis {
            self.open(session);
            self.analysing = true;
        }
        effects
    }
}
