//! The game in progress: its moves, who plays which side, and the computer's replies.

mod computer;
mod ponder;
mod setup;

pub(crate) use setup::{Mode, Setup, Snapshot};

use crate::files::Slot;
use crate::record::Concession;
use crate::{
    Effects, FirstMove, Game, IllegalMove, Level, Move, Opponent, Oracle, Random, Record, Settings, Side, Worth,
};
use computer::Computer;
use ponder::Ponder;

/// One game after another, under the player's settings.
pub(crate) struct Session<G: Game> {
    pub(crate) setup: Setup,
    /// Who plays this game and how well: as in the settings, unless it came from a save.
    pub(crate) opponent: Opponent,
    pub(crate) level: Level,
    /// Whether another computer may take part. The engine does not play meanwhile.
    pub(crate) online: bool,
    /// Whether the computer may think, but not move yet.
    pub(crate) pausing: bool,
    /// Whether the player has had help, or has taken back a move.
    pub(crate) helped: bool,
    /// Whether the game has stopped counting since it was begun or loaded, because it was studied.
    pub(crate) studied: bool,
    /// The save that holds every move, and its stamp.
    pub(crate) saved: Option<(Slot, u16)>,
    /// The stamp of this game's first save, or 0 before there is one.
    pub(crate) identity: u16,
    game_number: u8,
    turn_number: u16,
    revision: u16,
    pub(crate) random: Random,
    pub(crate) settings: Settings,
    pub(crate) computer: Computer<G>,
    ponder: Option<Ponder<G>>,
    pub(crate) record: Record<G>,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(seed: u16) -> Self {
        let (start, settings) = (G::start(G::Rules::default(), true), Settings::default());
        Self {
            setup: Setup::new(start.to_move(), true),
            opponent: settings.opponent,
            level: settings.level,
            online: false,
            pausing: false,
            helped: false,
            studied: false,
            saved: None,
            identity: 0,
            game_number: 0,
            turn_number: 0,
            revision: 0,
            random: Random::new(seed),
            settings,
            computer: Computer::new(start),
            ponder: None,
            record: Record::new(start),
        }
    }

    /// Changes when another game begins or is loaded.
    pub(crate) fn game_number(&self) -> u8 {
        self.game_number
    }

    /// Changes with each [`begin_turn`](Self::begin_turn). That tells the other parts when to drop their work.
    pub(crate) fn turn_number(&self) -> u16 {
        self.turn_number
    }

    /// Changes with anything that a save of the game would record.
    pub(crate) fn revision(&self) -> u16 {
        self.revision
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record.result().is_some()
    }

    pub(crate) fn computer_side(&self) -> Option<Side> {
        let plays = match self.setup.mode {
            Mode::Local => self.opponent == Opponent::Computer,
            Mode::Puzzle(_) => true,
            Mode::Linked => false,
        };
        (plays && !self.online).then(|| self.setup.player.other())
    }

    pub(crate) fn far_side(&self) -> Option<Side> {
        (self.online && self.setup.is_linked()).then(|| self.setup.player.other())
    }

    pub(crate) fn computer_level(&self) -> Level {
        if self.setup.puzzle_plies().is_some() { Level::Perfect } else { self.level }
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.computer_side() == Some(self.record.position().to_move())
    }

    /// Whether another game would throw away an unfinished one that the player has moved in, and that no save holds.
    pub(crate) fn is_at_stake(&self) -> bool {
        let unfinished = !self.is_over() && self.setup.puzzle_plies().is_none();
        self.saved.is_none() && unfinished && (self.includes_own_move(self.record.moves()) || self.is_set_up())
    }

    /// Whether the game begins from a position of its own.
    fn is_set_up(&self) -> bool {
        let start = self.record.start();
        [true, false].iter().all(|&player_opens| *start != G::start(start.rules(), player_opens))
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.includes_own_move(self.record.played())
    }

    /// Whether one of `moves`, which begin the game, was made by a person at this computer.
    fn includes_own_move(&self, moves: &[Move]) -> bool {
        let opponent = self.far_side().or(self.computer_side());
        moves.len() > usize::from(opponent == Some(self.record.start().to_move()))
    }

    pub(crate) fn new_game(&mut self, rules: G::Rules) -> Effects {
        let player_opens = self.player_opens_next();
        let start = G::start(rules, player_opens);
        self.begin_game(start, Setup::new(start.to_move(), player_opens))
    }

    fn player_opens_next(&self) -> bool {
        let Setup { player, player_opened, .. } = self.setup;
        match (self.settings.first_move, self.record.result()) {
            (FirstMove::Player, _) => true,
            (FirstMove::Opponent, _) => false,
            (FirstMove::Alternate, Some(result)) if self.setup.puzzle_plies().is_none() => {
                result.winner == Some(player.other()) || !player_opened
            }
            (FirstMove::Alternate, _) => player_opened,
        }
    }

    pub(crate) fn begin_game(&mut self, start: G, setup: Setup) -> Effects {
        self.record.restart(start);
        (self.setup, self.saved, self.identity, self.helped) = (setup, None, 0, false);
        self.studied = false;
        self.game_number = self.game_number.wrapping_add(1);
        self.follow_settings();
        self.begin_turn()
    }

    /// Takes over a saved game and goes offline, unless one of its moves is illegal. The computer needs no pause
    /// afterwards.
    pub(crate) fn restore(&mut self, game: &Snapshot<G>) -> Result<(), IllegalMove> {
        self.record.restore(game.start, game.moves, game.plies, game.stop)?;
        (self.setup, self.opponent, self.level) = (game.setup, game.opponent, game.level);
        (self.saved, self.identity, self.helped) = (game.saved, game.identity, game.helped || self.record.can_redo());
        self.studied = false;
        self.game_number = self.game_number.wrapping_add(1);
        self.online = false;
        self.begin_turn();
        self.pausing = false;
        Ok(())
    }

    /// Lets the game be played by the opponent and at the level of the settings.
    pub(crate) fn follow_settings(&mut self) {
        (self.opponent, self.level) = (self.settings.opponent, self.settings.level);
    }

    /// Drops all that belonged to the previous turn.
    pub(crate) fn begin_turn(&mut self) -> Effects {
        self.pausing = self.is_computers_turn();
        self.computer.restart(*self.record.position());
        self.turn_number = self.turn_number.wrapping_add(1);
        self.revise();
        Effects { pause: self.pausing, ..Effects::CHANGED }
    }

    fn begin_turn_if(&mut self, changed: bool) -> Effects {
        if changed { self.begin_turn() } else { Effects::CHANGED }
    }

    pub(crate) fn undo(&mut self) -> Effects {
        let undone = self.record.undo(self.computer_side().map(Side::other));
        if undone {
            self.note_help();
        }
        self.begin_turn_if(undone)
    }

    pub(crate) fn redo(&mut self) -> Effects {
        let redone = self.record.redo();
        while self.is_computers_turn() && self.record.redo() {}
        self.begin_turn_if(redone)
    }

    /// A linked game becomes a local one.
    pub(crate) fn set_opponent(&mut self, opponent: Opponent) -> Effects {
        let changed = opponent != self.opponent || self.setup.is_linked();
        (self.opponent, self.settings.opponent) = (opponent, opponent);
        if self.setup.is_linked() {
            self.setup.mode = Mode::Local;
        }
        self.begin_turn_if(changed)
    }

    pub(crate) fn set_level(&mut self, level: Level) -> Effects {
        let changed = level != self.level;
        (self.level, self.settings.level) = (level, level);
        self.begin_turn_if(changed)
    }

    /// Plays a move of the computer at `level`, or for `None` of a person. An illegal one has no effect.
    pub(crate) fn play(&mut self, step: Move, level: Option<Level>) -> Effects {
        let before = *self.record.position();
        if self.record.play(step).is_err() {
            return Effects::default();
        }
        let enemy = before.to_move().other();
        if enemy == self.setup.player {
            self.setup.rated = self.setup.rated.min(level);
        }
        self.saved = None;
        let captured = G::spec().pieces_move && self.record.position().count(enemy) < before.count(enemy);
        let result = self.take_rated_result();
        Effects { played: Some(step), captured, result, helped: self.helped, ..self.begin_turn() }
    }

    /// Gives up a game that is not linked: for the player if the computer plays, and otherwise for the side to move.
    pub(crate) fn resign(&mut self) -> Effects {
        let computer = self.computer_side();
        // A game that the player has not moved in does not count. In any other the computer has at least begun to think.
        let counts = computer.is_some() && self.includes_own_move(self.record.moves());
        self.setup.rated = self.setup.rated.min(counts.then_some(self.level));
        let loser = computer.map_or(self.record.position().to_move(), Side::other);
        self.record.stop_here(Concession::resignation(loser));
        self.saved = None;
        Effects { result: self.take_rated_result(), helped: self.helped, ..self.begin_turn() }
    }

    /// Ends the computer's pause, and cuts its search short. A move that it has not thought through helps the player.
    pub(crate) fn hurry(&mut self) {
        self.pausing = false;
        if self.computer.hurry() {
            self.note_help();
        }
    }

    /// The player's result and the level that it counts against, the first time that the game is over.
    fn take_rated_result(&mut self) -> Option<(Level, Worth)> {
        let worth = match self.record.result()?.winner {
            None => Worth::Drawing,
            Some(winner) if winner == self.setup.player => Worth::Winning,
            Some(_) => Worth::Losing,
        };
        Some((self.setup.rated.take()?, worth))
    }

    /// Works for one slice towards the best move in the position, whoever is to make it.
    pub(crate) fn think(&mut self, level: Level, oracle: Option<Oracle<G>>) -> Option<Move> {
        self.computer.think(self.record.position(), level, oracle, &mut self.random);
        self.computer.best_move()
    }

    /// Whether [`reply`](Self::reply) has work to do.
    pub(crate) fn is_replying(&self) -> bool {
        self.is_computers_turn() && (self.computer.best_move().is_none() || !self.pausing)
    }

    /// Works for one slice on the computer's move, and plays it once it is known and the pause is over.
    pub(crate) fn reply(&mut self, oracle: Option<Oracle<G>>) -> Effects {
        let level = self.computer_level();
        let oracle = oracle.filter(|_| level == Level::Perfect);
        let played_as = if G::spec().solved && oracle.is_none() { level.min(Level::Hard) } else { level };
        if G::spec().solved && oracle.is_some() {
            self.take_pondered_reply();
        }
        match self.think(level, oracle) {
            Some(step) if !self.pausing => self.play(step, Some(played_as)),
            _ => Effects::default(),
        }
    }

    /// Whether [`ponder`](Self::ponder) has work to do.
    pub(crate) fn can_ponder(&self) -> bool {
        let position = self.record.position();
        let waits = self.computer_side() == Some(position.to_move().other()) && !self.is_over();
        let is_done = |ponder: &Ponder<G>| ponder.is_done() && ponder.is_for(position, self.random);
        G::spec().solved
            && waits
            && self.computer_level() == Level::Perfect
            && !self.ponder.as_ref().is_some_and(is_done)
    }

    /// Works for a moment on the perfect replies to the player's moves.
    pub(crate) fn ponder(&mut self, oracle: Oracle<G>) {
        match &mut self.ponder {
            Some(ponder) if ponder.is_for(self.record.position(), self.random) => ponder.think(oracle),
            ponder => *ponder = Some(Ponder::new(self.record.position(), self.random)),
        }
    }

    fn take_pondered_reply(&mut self) {
        if let (Some(ponder), Some((step, before)), None) =
            (&self.ponder, self.record.last_move(), self.computer.best_move())
            && ponder.is_for(before, self.random)
            && let Some(reply) = ponder.reply_to(step)
        {
            self.random = reply.random;
            self.computer.adopt(reply.step);
        }
    }

    /// Remembers that a win in this game is not the player's alone.
    pub(crate) fn note_help(&mut self) {
        if !core::mem::replace(&mut self.helped, true) {
            self.revise();
        }
    }

    /// Keeps the game out of the statistics, unless it is in them already.
    pub(crate) fn note_study(&mut self) {
        if self.setup.rated.take().is_some() {
            self.studied = true;
            self.revise();
        }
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
}
