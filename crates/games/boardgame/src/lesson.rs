//! A game's lesson: a few positions, in each of which the player has to find one move.
//!
//! The lesson has a position of its own, and never touches the session. So the game in progress waits unchanged, and is
//! what gets stored meanwhile.

use crate::{Effects, Event, Game, Move, Notice, Switch};

/// How far the player has come with the lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// The exercise with this number is waiting for its move.
    Open(u8),
    /// The right move has been played. The next exercise follows.
    Solved,
    /// Another move has been played. The exercise comes again, with a hint.
    Missed,
}

/// One exercise of a lesson that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Lesson<G> {
    number: u8,
    solution: Move,
    hinted: bool,
    pub(crate) played: Option<Move>,
    pub(crate) start: G,
}

impl<G: Game> Lesson<G> {
    /// The exercise with this number, unless the lesson ends before it.
    pub(crate) fn at(number: u8) -> Option<Self> {
        G::exercise(number).map(|(start, solution)| Self { number, solution, hinted: false, played: None, start })
    }

    /// Whether `event` makes sense during a lesson. What would change the hidden game's moves does not.
    pub(crate) fn allows(&self, event: Event<G::Rules>) -> bool {
        use Event::*;
        match event {
            Hint => self.played.is_none(),
            Toggle(switch) => switch != Switch::Verdict,
            Lesson | NewGame(_) | NewPuzzle(_) | Call | PauseOver => true,
            Press(_) | Release(_) | Arrow(_) | Choose | Cancel => true,
            SetOpponent(_) | SetFirstMove(_) | SetLevel(_) => true,
            SetSkin(_) | NextSkin | PreviousSkin | ToggleOption(_) => true,
            _ => false,
        }
    }

    pub(crate) fn position(&self) -> G {
        self.played.map_or(self.start, |step| self.start.play(step))
    }

    pub(crate) fn exercise(&self) -> Exercise {
        match self.played {
            None => Exercise::Open(self.number),
            Some(step) if step == self.solution => Exercise::Solved,
            Some(_) => Exercise::Missed,
        }
    }

    pub(crate) fn give_hint(&mut self) {
        self.hinted = true;
    }

    pub(crate) fn hint(&self) -> Option<Move> {
        (self.hinted && self.played.is_none()).then_some(self.solution)
    }

    /// Plays the player's move, right or wrong, so that the board shows what it does.
    pub(crate) fn play(&mut self, step: Move) -> Effects {
        self.played = Some(step);
        let enemy = self.start.to_move().other();
        let captured = G::spec().pieces_move && self.position().count(enemy) < self.start.count(enemy);
        Effects { played: Some(step), captured, ..Effects::CHANGED }
    }

    /// What follows the player's move: the next exercise, the same one again, or the end.
    pub(crate) fn next(self) -> Option<Self> {
        if self.played == Some(self.solution) {
            Self::at(self.number + 1)
        } else {
            Some(Self { hinted: true, played: None, ..self })
        }
    }

    /// What introduces the exercise.
    pub(crate) fn notice(&self) -> Notice {
        Notice::Exercise(self.number)
    }
}
