//! The events that a review takes for itself, and what a front end can ask about it.

use super::Controller;
use crate::study::Action;
use crate::{Effects, Event, Game, Record};

impl<G: Game> Controller<G> {
    /// The line that shows: during a review the one that is being looked at, and otherwise the game in progress.
    pub fn shown(&self) -> &Record<G> {
        self.study.shown(&self.session)
    }

    /// Whether a review is open or a position is being set up. The game stands still meanwhile.
    pub fn is_studying(&self) -> bool {
        self.study.is_open()
    }

    /// Whether the player should be asked before `event`, because it would drop moves of the game that no save holds.
    pub fn would_drop_moves(&self, event: Event<G::Rules>) -> bool {
        let cuts = event == Event::Study(Action::PlayFromHere) && self.study.cuts_game(&self.session);
        cuts && self.session.saved.is_none() && self.is_available(event)
    }

    /// Whether the player should be asked before `event`, because it would drop a board that has been set up by hand.
    pub fn would_drop_board(&self, event: Event<G::Rules>) -> bool {
        let leaves = matches!(
            event,
            Event::Study(Action::SetUp) | Event::NewGame(_) | Event::NewPuzzle(_) | Event::Lesson | Event::Call
        );
        leaves && self.study.has_edited_board()
    }

    /// Whether `event` would make the position that is being studied the game in progress.
    pub fn would_replace_game(&self, event: Event<G::Rules>) -> bool {
        matches!(event, Event::Study(action) if action == Action::PlayFromHere || self.study.begins_game(action))
    }

    /// What `event` means to the review, if it is one of its own. Undo and Redo leave the game alone there.
    pub(super) fn study_action(&self, event: Event<G::Rules>) -> Option<Action> {
        match event {
            Event::Study(action) => Some(action),
            _ if !self.study.is_open() => None,
            Event::Undo => Some(Action::Back),
            Event::Redo => Some(Action::Forward),
            _ => None,
        }
    }

    pub(super) fn allows_study(&self, action: Action) -> bool {
        self.lesson().is_none() && self.study.allows(&self.session, action)
    }

    /// Handles `event` if it is the review's.
    pub(super) fn handle_in_study(&mut self, event: Event<G::Rules>) -> Option<Effects> {
        if let Some(action) = self.study_action(event) {
            if !self.allows_study(action) {
                return Some(Effects::default());
            }
            self.input.deselect();
            return Some(self.study.handle(&mut self.session, action));
        }
        match event {
            _ if !self.study.is_open() => return None,
            // Small cells are easily left before the button is up, so only pieces that move in play can be dragged.
            Event::Release(_) if !G::spec().pieces_move => return None,
            Event::Press(_) | Event::Release(_) | Event::Choose if self.study.is_setting_up() => {
                // With no turn, this only shows or hides the cursor.
                self.input.take::<G>(event, None);
                self.study.edit(event, self.input.cursor());
            }
            Event::Cancel if self.study.is_setting_up() => {
                self.study.edit(event, None);
                return None;
            }
            Event::Hint | Event::MoveNow => {}
            Event::NewPuzzle(_) | Event::Lesson | Event::Resign if self.is_available(event) => {
                self.study.close();
                return None;
            }
            _ => return None,
        }
        Some(Effects::CHANGED)
    }

    /// What the key that backs out of things stands for now: it puts a piece down, drops the moves that were tried, or
    /// closes the review, whichever comes first.
    pub fn escape(&self) -> Event<G::Rules> {
        let way_out = [Action::GameLine, Action::MoveList, Action::SetUp];
        let action = way_out.into_iter().find(|&action| self.study.allows(&self.session, action));
        action.filter(|_| self.study.is_open() && self.selection().is_none()).map_or(Event::Cancel, Event::Study)
    }
}
