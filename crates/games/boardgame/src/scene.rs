//! What there is to see. A front end compares one scene with the next, and repaints what differs.

use crate::lesson::Lesson;
use crate::link::Line;
use crate::study::Sheet;
use crate::{
    Cell, Controller, Event, Exercise, Game, GameResult, Level, Move, Name, Puzzle, Settings, Side, Verdict, Worth,
};
use arrayvec::ArrayVec;

/// The largest board that a [`Game`] may have.
pub(crate) const MAX_CELLS: usize = 15 * 15;

/// What the last move did to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    /// The piece went away from here.
    Left,
    /// The piece came here.
    Arrived,
    /// An enemy piece here was captured.
    Captured,
}

/// The part of a cell in the move that the player is putting together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Its piece has been picked up.
    Selected,
    /// Choosing it makes a move.
    Target,
}

/// The part of a cell in the move that a hint suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Its piece should move.
    From,
    /// The piece should go here.
    To,
}

/// Everything that shows on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The piece that stands here.
    pub piece: Option<Side>,
    /// The mark of the last move.
    pub trace: Option<Trace>,
    /// The mark of the coming move.
    pub choice: Option<Choice>,
    /// On a [`Choice::Target`], while verdicts show: what the move is worth to its mover.
    pub worth: Option<Worth>,
    /// On a [`Choice::Target`], in a game whose pieces are put down: whose piece that would be.
    pub mover: Option<Side>,
    /// The mark of a hint.
    pub hint: Option<Hint>,
    /// Whether the keyboard's cursor is here.
    pub cursor: bool,
    /// Whether the piece is part of the line that has won.
    pub winning: bool,
    /// Whether the rules keep the side to move off this cell.
    pub forbidden: bool,
    /// Whether the last move turned the piece over.
    pub turned: bool,
    /// The number of the move that put the piece here, while pieces are numbered. Otherwise it is 0.
    pub number: u8,
}

/// Everything that shows beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whose turn it is.
    pub to_move: Side,
    /// The side that the computer plays, if it plays.
    pub computer: Option<Side>,
    /// The side of the far player, in a game over a link.
    pub far_side: Option<Side>,
    /// The side of the second player at this computer, if there is one.
    pub second_player: Option<Side>,
    /// How things stand with the far end, while a link is open.
    pub line: Option<Line>,
    /// Whether the game is a linked one that is over, with no request waiting. Its result then matters more than the line.
    pub concluded: bool,
    /// Whether the computer is working on its move or on a hint.
    pub thinking: bool,
    /// The side that has had to pass since it last moved.
    pub passed: Option<Side>,
    /// The result, once the game is over.
    pub result: Option<GameResult>,
    /// The first release's form of the result.
    #[doc(hidden)]
    pub outcome: Option<crate::Outcome>,
    /// The move just played.
    pub last_move: Option<Move>,
    /// How many moves have been played, by both sides together.
    pub plies: u16,
    /// How well the computer plays, if it plays.
    pub level: Level,
    /// Whether [`Level::Perfect`] lacks its table, and searches as [`Level::Hard`] does.
    pub without_table: bool,
    /// The move that a hint suggests.
    pub hint: Option<Move>,
    /// The verdict on an unfinished game, while verdicts show.
    pub verdict: Option<Verdict>,
    /// The state of the puzzle, if the game is one.
    pub puzzle: Option<Puzzle>,
    /// How far the lesson has come, while it has the board.
    pub exercise: Option<Exercise>,
    counts: [u8; 2],
}

impl Status {
    /// How many pieces `side` has.
    pub fn count(&self, side: Side) -> u8 {
        self.counts[side as usize]
    }

    fn of<G: Game>(controller: &Controller<G>) -> Self {
        let (session, record) = (&controller.session, controller.shown());
        let position = record.position();
        Self {
            to_move: position.to_move(),
            computer: controller.computer(),
            far_side: controller.far_side(),
            second_player: controller.second_player(),
            line: controller.line(),
            concluded: session.is_over() && session.setup.is_linked() && !controller.is_available(Event::Withdraw),
            thinking: controller.is_awaited(),
            passed: record.passed(),
            result: record.result(),
            outcome: record.outcome(),
            last_move: record.played().last().copied(),
            plies: record.played().len() as u16,
            level: controller.level(),
            without_table: controller.is_without_table(),
            hint: controller.hint(),
            verdict: controller.verdict(),
            puzzle: controller.puzzle(),
            exercise: None,
            counts: [position.count(Side::White), position.count(Side::Black)],
        }
    }

    /// Puts the lesson in the place of all that is about the game.
    fn show_lesson<G: Game>(&mut self, lesson: &Lesson<G>) {
        let position = lesson.position();
        (self.to_move, self.computer, self.second_player) = (lesson.start.to_move(), None, None);
        (self.thinking, self.passed, self.result, self.outcome) = (false, None, None, None);
        (self.last_move, self.plies) = (lesson.played, lesson.played.is_some().into());
        (self.hint, self.verdict, self.puzzle, self.exercise) = (lesson.hint(), None, None, Some(lesson.exercise()));
        self.counts = [position.count(Side::White), position.count(Side::Black)];
    }
}

/// A game as the player sees it.
pub struct Scene<G: Game> {
    rules: G::Rules,
    settings: Settings,
    status: Status,
    far_name: Name,
    looks: ArrayVec<Look, MAX_CELLS>,
    sheet: Option<Sheet>,
}

impl<G: Game> Clone for Scene<G> {
    fn clone(&self) -> Self {
        Self { looks: self.looks.clone(), sheet: self.sheet.clone(), ..*self }
    }

    /// Copies only what is in use, which on a small board is a tenth of it.
    fn clone_from(&mut self, source: &Self) {
        let Self { rules, settings, status, far_name, looks, sheet } = source;
        (self.rules, self.settings, self.status, self.far_name) = (*rules, *settings, *status, *far_name);
        self.looks.clear();
        _ = self.looks.try_extend_from_slice(looks);
        self.sheet.clone_from(sheet);
    }
}

impl<G: Game> Scene<G> {
    /// The scene of `controller` now.
    pub fn of(controller: &Controller<G>) -> Self {
        let mut scene = Self::without_cells(controller);
        scene.add_all(controller);
        scene
    }

    /// Makes the same scene in `place`. A scene takes over 3 KB, and returning one may put a second on the stack.
    pub fn make_in<'a>(place: &'a mut Option<Self>, controller: &Controller<G>) -> &'a Self {
        let scene = place.insert(Self::without_cells(controller));
        scene.add_all(controller);
        scene
    }

    #[inline(always)] // Otherwise it is made in one frame and copied to another.
    fn without_cells(controller: &Controller<G>) -> Self {
        Self {
            rules: controller.record().position().rules(),
            settings: *controller.settings(),
            status: Status::of(controller),
            far_name: *controller.far_name(),
            looks: ArrayVec::new(),
            sheet: None,
        }
    }

    #[inline(never)]
    fn add_all(&mut self, controller: &Controller<G>) {
        if let Some(lesson) = controller.lesson() {
            self.rules = lesson.start.rules();
            self.status.show_lesson(lesson);
            self.add_pieces(&lesson.position(), Some(&lesson.start));
        } else {
            let record = controller.shown();
            self.add_pieces(record.position(), record.last_move().map(|(_, before)| before));
            if G::spec().numbering_option.is_some_and(|option| self.settings.option::<G>(option)) {
                self.number_pieces(record.played());
            }
        }
        if controller.is_studying() {
            self.add_study(controller);
        }
        self.add_marks(controller);
    }

    /// `before` is the position in which the last move was played.
    fn add_pieces(&mut self, position: &G, before: Option<&G>) {
        let over = self.status.result.is_some();
        for cell in Cell::all::<G>() {
            let piece = position.piece(cell);
            let was = before.map_or(piece, |before| before.piece(cell));
            let trace = (G::spec().pieces_move && was != piece).then_some(Trace::Captured);
            let (winning, turned) =
                (over && position.is_in_winning_line(cell), was.is_some() && piece.is_some() && was != piece);
            self.looks.push(Look { piece, trace, winning, turned, ..Look::default() });
        }
        if !over {
            position.fouls(&mut |cell, _| self.look_mut(cell).forbidden = true);
        }
    }

    fn number_pieces(&mut self, moves: &[Move]) {
        for (number, step) in (1..=u8::MAX).zip(moves) {
            self.look_mut(step.to).number = number;
        }
    }

    #[inline(never)] // An entry into the games' segment STUDY.
    fn add_study(&mut self, controller: &Controller<G>) {
        let (study, status, sheet) = (&controller.study, &mut self.status, self.sheet.insert(Sheet::default()));
        study.fill(sheet, &controller.session);
        status.hint = sheet.mistake.map(|mistake| mistake.better);
        if study.is_setting_up() {
            (status.to_move, status.counts) = study.turn_and_counts_set_up();
            (status.last_move, status.passed, status.result, status.outcome) = (None, None, None, None);
            for (cell, look) in Cell::all::<G>().zip(&mut self.looks) {
                *look = Look { piece: study.piece_set_up(cell), ..Look::default() };
            }
        }
    }

    fn add_marks(&mut self, controller: &Controller<G>) {
        // A placement is a move from a cell to itself, so the mark of the goal comes second.
        if let Some(step) = self.status.last_move {
            self.look_mut(step.from).trace = Some(Trace::Left);
            self.look_mut(step.to).trace = Some(Trace::Arrived);
        }
        if let Some(step) = self.status.hint {
            self.look_mut(step.from).hint = Some(Hint::From);
            self.look_mut(step.to).hint = Some(Hint::To);
        }
        if let Some(cell) = controller.selection() {
            self.look_mut(cell).choice = Some(Choice::Selected);
        }
        if let Some(cell) = controller.cursor() {
            self.look_mut(cell).cursor = true;
        }
        if G::spec().marks_targets {
            let mover = (!G::spec().pieces_move).then_some(self.status.to_move);
            for step in controller.offered_moves() {
                let look = self.look_mut(step.to);
                (look.choice, look.worth, look.mover) = (Some(Choice::Target), controller.worth(step), mover);
            }
        }
    }

    fn look_mut(&mut self, cell: Cell) -> &mut Look {
        &mut self.looks[usize::from(cell.0)]
    }

    /// The rule set in force.
    pub fn rules(&self) -> G::Rules {
        self.rules
    }

    /// The skin, the player's name and whether pieces slide.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The name of whoever plays `side`. It is empty for the computer, and for a player who has given none.
    pub fn player_name(&self, side: Side) -> &[u8] {
        let Status { computer, far_side, second_player, .. } = self.status;
        match Some(side) {
            it if it == far_side => self.far_name.as_bytes(),
            it if it == second_player => self.settings.second_name.as_bytes(),
            _ if computer.or(far_side).or(second_player) == Some(side.other()) => self.settings.name.as_bytes(),
            _ => &[],
        }
    }

    /// The name of the far player, which may be empty.
    pub fn far_name(&self) -> &Name {
        &self.far_name
    }

    /// What shows beside the board.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// What shows of a review, while one is open.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref()
    }

    /// What shows on each cell, in the order of their numbers.
    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    /// What shows on `cell`.
    pub fn look(&self, cell: Cell) -> Look {
        self.looks.get(usize::from(cell.0)).copied().unwrap_or_default()
    }
}
