//! Gives the board to the lesson, and back to the game.

use super::Controller;
use crate::lesson::Lesson;
use crate::{Effects, Event, Game, Notice};

impl<G: Game> Controller<G> {
    /// The lesson, while it has the board. The test leaves all its code out of a game that has none.
    pub(crate) fn lesson(&self) -> Option<&Lesson<G>> {
        self.lesson.as_ref().filter(|_| G::spec().exercises > 0)
    }

    /// Handles `event` if it is the lesson's. It has to be [allowed](Self::allows).
    pub(super) fn teach(&mut self, event: Event<G::Rules>) -> Option<Effects> {
        if G::spec().exercises == 0 {
            return None;
        }
        let Some(lesson) = &mut self.lesson else {
            return (event == Event::Lesson).then(|| self.show_exercise(Lesson::at(0)));
        };
        match event {
            Event::Lesson | Event::NewGame(_) | Event::NewPuzzle(_) | Event::Call => {
                self.lesson = None;
                self.input.deselect();
                (event == Event::Lesson).then_some(Effects::CHANGED)
            }
            Event::Hint => {
                lesson.give_hint();
                Some(Effects::CHANGED)
            }
            Event::Press(_) | Event::Choose | Event::Cancel if lesson.played.is_some() => {
                let next = lesson.next();
                Some(self.show_exercise(next))
            }
            Event::Press(_) | Event::Release(_) | Event::Choose => {
                let step = self.input.take(event, lesson.played.is_none().then_some(&lesson.start));
                Some(step.map_or(Effects::CHANGED, |step| lesson.play(step)))
            }
            _ => None,
        }
    }

    fn show_exercise(&mut self, lesson: Option<Lesson<G>>) -> Effects {
        self.lesson = lesson;
        self.input.deselect();
        Effects { notice: Some(lesson.map_or(Notice::LessonOver, |lesson| lesson.notice())), ..Effects::CHANGED }
    }
}
