//! Everything a player can do, as a function from a state and an event to a new state and effects.

mod event;
mod thought;

pub use event::{Effects, Event, Grade, Switch};

use crate::files::Slot;
use crate::link::{Link, Request};
use crate::{Cell, FirstMove, Game, Level, Move, Name, Opponent, Random, Record, Settings, Side, Verdict, Worth};
use thought::Thought;

/// What belongs to one game besides its moves.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) player: Side,
    pub(crate) player_opened: bool,
    /// The weakest level that has moved. `None` once the game has been counted, or if it never will be.
    pub(crate) rated: Option<Level>,
    /// The plies in which a puzzle has to be won, or 0 in an ordinary game.
    pub(crate) puzzle_plies: u8,
    /// Whether the game was begun over a link. The computer keeps out of it, so that it can go on over one.
    pub(crate) linked: bool,
}

impl Terms {
    fn new(opener: Side, player_opened: bool) -> Self {
        let player = if player_opened { opener } else { opener.other() };
        Self { player, player_opened, rated: Some(Level::Perfect), puzzle_plies: 0, linked: false }
    }
}

/// A sitting at the board: the game in progress, the settings, and the move being put together.
// In this order, because the 8086 has shorter instructions for the first 128 bytes.
#[repr(C)]
pub struct Session<G: Game> {
    pub(crate) terms: Terms,
    revision: u16,
    pub(crate) link: Link<G::Rules>,
    settings: Settings,
    /// Who plays this game and how well: as in the settings, unless it came from a save.
    pub(crate) opponent: Opponent,
    pub(crate) level: Level,
    /// Whether the player has had a hint or a verdict, or has taken back a move.
    pub(crate) helped: bool,
    /// Whether the last thought that wanted a table had none.
    lacks_table: bool,
    selection: Option<Cell>,
    /// Whether the mouse button has been down since it selected a piece.
    dragging: bool,
    cursor: Cell,
    cursor_shown: bool,
    /// The latest verdict, and whether it left a puzzle to be won in time.
    judged: Option<(Verdict, bool)>,
    /// The save that holds every move, and its stamp.
    pub(crate) saved: Option<(Slot, u16)>,
    /// The stamp of this game's first save, or 0 before there is one.
    pub(crate) identity: u16,
    pub(crate) random: Random,
    thought: Thought<G>,
    engine: G::Engine,
    pub(crate) record: Record<G>,
}

impl<G: Game> Session<G> {
    /// A first game against the computer, which the player opens. The same seed and events give the same games.
    #[inline(never)]
    pub fn new(seed: u16) -> Self {
        let start = G::start(G::Rules::default(), true);
        let settings = Settings::default();
        Self {
            settings,
            opponent: settings.opponent,
            level: settings.level,
            helped: false,
            lacks_table: false,
            terms: Terms::new(start.to_move(), true),
            selection: None,
            dragging: false,
            cursor: Cell(if G::PIECES_MOVE { G::SIZE * (G::SIZE - 1) } else { G::SIZE / 2 * (G::SIZE + 1) }),
            cursor_shown: false,
            judged: None,
            saved: None,
            identity: 0,
            revision: 0,
            random: Random::new(seed),
            link: Link::default(),
            thought: Thought::new(start, false),
            engine: G::Engine::default(),
            record: Record::new(start),
        }
    }

    /// The game in progress.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// What the player has chosen. A loaded game keeps its own [level](Self::level) and [opponent](Self::computer).
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Names the player.
    pub fn set_name(&mut self, name: &[u8]) {
        self.settings.name = Name::new(name.get(..Settings::NAME_LENGTH).unwrap_or(name));
    }

    /// The side that the computer plays, if it plays. It always defends a puzzle.
    pub fn computer(&self) -> Option<Side> {
        let plays = self.opponent == Opponent::Computer || self.terms.puzzle_plies > 0;
        (plays && !self.terms.linked && !self.link.open).then(|| self.terms.player.other())
    }

    /// How well the computer plays in this game.
    pub fn level(&self) -> Level {
        if self.terms.puzzle_plies > 0 { Level::Perfect } else { self.level }
    }

    /// The cell whose piece has been picked up.
    pub fn selection(&self) -> Option<Cell> {
        self.selection
    }

    /// The keyboard's cursor. It shows from the first key until the next click.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor_shown.then_some(self.cursor)
    }

    /// Whether another game would throw away an unfinished one that the player has moved in, and that no save holds.
    /// Moves that were taken back count, since they can be played again.
    pub fn is_at_stake(&self) -> bool {
        let unfinished = self.record.outcome().is_none() && self.terms.puzzle_plies == 0;
        self.saved.is_none() && unfinished && self.includes_own_move(self.record.moves())
    }

    /// Whether the player should be asked before `event`, because it would lose a game that is at stake.
    pub fn would_abandon(&self, event: Event<G::Rules>) -> bool {
        let replaces = match event {
            Event::NewGame(_) | Event::NewPuzzle(_) => true,
            Event::Call => !self.terms.linked,
            _ => false,
        };
        replaces && !self.link.open && self.is_at_stake()
    }

    /// The moves that choosing one more cell would make.
    pub fn offered_moves(&self) -> impl Iterator<Item = Move> {
        let players_turn = self.is_players_turn();
        self.record.legal_moves().filter(move |step| players_turn && step.from == self.selection.unwrap_or(step.to))
    }

    /// Whether `event` asks for what is in force already, or would turn something off, so that its menu item has a tick.
    pub fn is_in_force(&self, event: Event<G::Rules>) -> bool {
        let settings = &self.settings;
        match event {
            Event::NewGame(rules) => rules == self.record.position().rules(),
            Event::SetOpponent(opponent) => opponent == self.opponent && !self.terms.linked,
            Event::SetFirstMove(first_move) => first_move == settings.first_move,
            Event::SetLevel(level) => level == settings.level,
            Event::SetSkin(skin) => skin == settings.skin,
            Event::Toggle(Switch::Slide) => settings.slide,
            Event::Toggle(Switch::Sound) => settings.sound,
            Event::Toggle(Switch::Verdict) => self.shows_verdicts(),
            _ => false,
        }
    }

    /// Whether `event` is worth offering in a menu now.
    pub fn is_available(&self, event: Event<G::Rules>) -> bool {
        match event {
            _ if !self.link_allows(event) => false,
            Event::Undo | Event::Ask(Request::Undo) => self.can_undo(),
            Event::Redo => self.record.can_redo(),
            Event::Hint => self.record.outcome().is_none() && !self.is_computers_turn(),
            _ => true,
        }
    }

    /// Takes one event. An event that makes no sense now changes nothing.
    pub fn handle(&mut self, event: Event<G::Rules>) -> Effects {
        if event == Event::Think { self.think(None) } else { self.act(event) }
    }

    fn act(&mut self, event: Event<G::Rules>) -> Effects {
        if !self.link_allows(event) {
            return Effects::default();
        }
        if let Some(effects) = self.act_on_link(event) {
            return effects;
        }
        let mut played = None;
        let mut turn_changed = false;
        let settings = &mut self.settings;
        match event {
            Event::NewGame(rules) => return self.new_game(rules),
            Event::NewPuzzle(grade) => self.thought.quest = Some((grade, G::start(self.record.start().rules(), true))),
            Event::Undo => {
                turn_changed = self.record.undo(self.computer().map(Side::other));
                self.note_help(turn_changed);
            }
            Event::Redo => {
                turn_changed = self.record.redo();
                while self.is_computers_turn() && self.record.redo() {}
            }
            Event::Hint => {
                self.thought.hint_wanted = self.is_available(event);
                self.note_help(self.thought.hint_wanted);
            }
            Event::SetOpponent(opponent) => {
                settings.opponent = opponent;
                turn_changed = core::mem::replace(&mut self.opponent, opponent) != opponent;
                turn_changed |= core::mem::take(&mut self.terms.linked);
            }
            Event::SetFirstMove(first_move) => settings.first_move = first_move,
            Event::SetLevel(level) => {
                settings.level = level;
                turn_changed = core::mem::replace(&mut self.level, level) != level;
            }
            Event::SetSkin(skin) => settings.skin = skin.min(Settings::SKINS - 1),
            Event::NextSkin => settings.skin = (settings.skin + 1) % Settings::SKINS,
            Event::PreviousSkin => settings.skin = settings.skin.checked_sub(1).unwrap_or(Settings::SKINS - 1),
            Event::Toggle(Switch::Slide) => settings.slide ^= true,
            Event::Toggle(Switch::Sound) => settings.sound ^= true,
            Event::Toggle(Switch::Verdict) => {
                settings.verdict ^= true;
                (self.judged, turn_changed) = (None, true);
            }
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
            Event::Call | Event::HangUp | Event::Ask(_) | Event::Withdraw | Event::Answer(_) | Event::Resign => {}
            Event::Think | Event::PauseOver => {
                self.thought.pausing = false;
                return Effects::default();
            }
        }
        match played {
            Some(step) => self.play(step, None),
            None if turn_changed => self.begin_turn(),
            None => Effects { changed: true, ..Effects::default() },
        }
    }

    /// Differs after anything that a save of the game would record.
    pub(crate) fn revision(&self) -> u16 {
        self.revision
    }

    pub(crate) fn set_saved(&mut self, saved: Option<(Slot, u16)>) {
        self.saved = saved;
        if let (0, Some((_, stamp))) = (self.identity, saved) {
            self.identity = stamp;
        }
        self.revise();
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Remembers, if `helped`, that a win in this game is not the player's alone.
    fn note_help(&mut self, helped: bool) {
        if helped && !core::mem::replace(&mut self.helped, true) {
            self.revise();
        }
    }

    /// Begins the first game again, under `settings`.
    pub(crate) fn start_with(&mut self, settings: &Settings) {
        self.settings = *settings;
        self.new_game(G::Rules::default());
        self.thought.pausing = false;
    }

    /// Takes over a saved game, unless one of its moves is illegal, and hangs up. The computer needs no pause
    /// afterwards.
    pub(crate) fn restore(
        &mut self,
        start: G,
        moves: &[[u8; 2]],
        plies: usize,
        terms: Terms,
        (opponent, level): (Opponent, Level),
    ) -> Option<()> {
        self.record.restore(start, moves, plies).ok()?;
        (self.terms, self.opponent, self.level) = (terms, opponent, level);
        (self.judged, self.saved, self.identity, self.helped) = (None, None, 0, self.record.can_redo());
        self.link.open = false;
        self.begin_turn();
        self.thought.pausing = false;
        Some(())
    }

    /// Lets the game be played by the opponent and at the level of the settings.
    pub(crate) fn follow_settings(&mut self) {
        (self.opponent, self.level) = (self.settings.opponent, self.settings.level);
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.includes_own_move(self.record.played())
    }

    /// Whether one of `moves`, which begin the game, was made by a person at this computer.
    fn includes_own_move(&self, moves: &[Move]) -> bool {
        let opponent = self.far_side().or(self.computer());
        moves.len() > usize::from(opponent == Some(self.record.start().to_move()))
    }

    fn new_game(&mut self, rules: G::Rules) -> Effects {
        let Terms { player, player_opened, puzzle_plies, .. } = self.terms;
        let player_opens = match (self.settings.first_move, self.record.outcome()) {
            (FirstMove::Player, _) => true,
            (FirstMove::Opponent, _) => false,
            (FirstMove::Alternate, Some(end)) if puzzle_plies == 0 => {
                end.winner == Some(player.other()) || !player_opened
            }
            (FirstMove::Alternate, _) => player_opened,
        };
        let start = G::start(rules, player_opens);
        self.begin_game(start, Terms::new(start.to_move(), player_opens))
    }

    pub(crate) fn begin_game(&mut self, start: G, terms: Terms) -> Effects {
        self.record.restart(start);
        (self.terms, self.judged, self.saved, self.identity, self.helped) = (terms, None, None, 0, false);
        self.follow_settings();
        self.begin_turn()
    }

    fn is_computers_turn(&self) -> bool {
        self.record.outcome().is_none() && self.computer() == Some(self.record.position().to_move())
    }

    fn is_players_turn(&self) -> bool {
        !self.is_computers_turn() && !self.waits_for_link()
    }

    /// Nobody gets help against a far player.
    fn shows_verdicts(&self) -> bool {
        self.settings.verdict && !self.link.open
    }

    /// Drops all that belonged to the previous turn.
    pub(crate) fn begin_turn(&mut self) -> Effects {
        let pause = self.is_computers_turn();
        self.selection = None;
        self.revise();
        self.link.hurry();
        self.thought = Thought::new(*self.record.position(), pause);
        Effects { changed: true, pause, ..Effects::default() }
    }

    /// Plays a move of the computer at `level`, or for `None` of a person.
    pub(crate) fn play(&mut self, step: Move, level: Option<Level>) -> Effects {
        let before = *self.record.position();
        if self.record.play(step).is_err() {
            return Effects::default();
        }
        let (player, victim) = (self.terms.player, before.to_move().other());
        if victim == player {
            self.terms.rated = self.terms.rated.min(level);
        }
        self.saved = None;
        let result = self.record.outcome().and_then(|end| {
            let worth =
                end.winner.map_or(Worth::Drawing, |side| if side == player { Worth::Winning } else { Worth::Losing });
            Some((self.terms.rated.take()?, worth))
        });
        let captured = G::PIECES_MOVE && self.record.position().count(victim) < before.count(victim);
        Effects { played: Some(step), captured, result, helped: self.helped, ..self.begin_turn() }
    }

    fn move_to(&mut self, cell: Cell) -> Option<Move> {
        let step = self.offered_moves().find(|step| step.to == cell)?;
        self.cursor = cell;
        Some(step)
    }

    /// Returns the move that choosing `cell` completes. Failing that, picks up its piece or puts it down.
    fn choose(&mut self, cell: Cell) -> Option<Move> {
        let step = self.move_to(cell);
        let can_move =
            G::PIECES_MOVE && self.is_players_turn() && self.record.legal_moves().any(|step| step.from == cell);
        self.selection = (step.is_none() && can_move && self.selection != Some(cell)).then_some(cell);
        self.cursor = self.selection.unwrap_or(self.cursor);
        step
    }
}
