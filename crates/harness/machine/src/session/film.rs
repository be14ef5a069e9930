//! Films a guest's answer to one input, to time it.

use std::time::Duration;

use harness_common::{Frame, Point, Result};

use super::{Button, Key, Session};

/// Less than a frame of any display.
const BETWEEN_SHOTS: Duration = Duration::from_millis(8);
/// Time enough for an XT to redraw the pointer.
const POINTER_AT_REST: Duration = Duration::from_millis(700);

/// What starts a film.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Input {
    /// A click of the left button.
    Click(Point),
    /// A key, pressed and released.
    Strike(Key),
}

/// A picture of the whole screen, and when it appeared, counted from the input.
#[non_exhaustive]
pub struct Shot {
    /// It had not appeared by this time.
    pub after: Duration,
    /// It had by this time.
    pub by: Duration,
    /// The picture.
    pub frame: Frame,
}

impl Session {
    /// Gives `input`, and returns the screen before it and each new picture after it, until there has been none for
    /// `quiet`. A picture that comes back, as a blinking caret does, is not new.
    ///
    /// DOSBox stands still while each picture is taken, so the host's load shows only as a wider gap between
    /// [`after`](Shot::after) and [`by`](Shot::by).
    pub fn film(&mut self, input: &Input, quiet: Duration) -> Result<Vec<Shot>> {
        if let Input::Click(point) = *input {
            self.move_to(point)?;
            self.sleep(POINTER_AT_REST)?;
        }
        // At an XT's speed Windows loses a key that comes up at once, so each shot sends one press or release.
        let keys = if let Input::Strike(key) = input { self.screen.key_events(key)? } else { Vec::new() };
        let mut keys = keys.into_iter();
        let mut next_key = |session: &Self| session.screen.send(keys.next(), Point { x: 0, y: 0 });
        let (start, frame) = self.frozen(|session| {
            let before = session.look()?;
            match input {
                Input::Click(_) => session.screen.work_button(Button::Left, &[true, false])?,
                Input::Strike(_) => next_key(session)?,
            }
            Ok(before)
        })?;
        let mut shots = vec![Shot { after: Duration::ZERO, by: Duration::ZERO, frame }];
        let (mut looked, mut news) = (Duration::ZERO, Duration::ZERO);
        while looked < news + quiet {
            self.sleep(BETWEEN_SHOTS)?;
            let (now, frame) = self.frozen(Self::look)?;
            next_key(self)?;
            let after = std::mem::replace(&mut looked, now - start);
            if shots.iter().rev().all(|shot| shot.frame != frame) {
                news = looked;
                shots.push(Shot { after, by: looked, frame });
            }
        }
        Ok(shots)
    }

    fn look(&mut self) -> Result<(Duration, Frame)> {
        let frame = self.capture(self.whole_screen())?;
        Ok((self.now()?, frame))
    }

    fn frozen<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.guest.freeze(true);
        let result = work(self);
        self.guest.freeze(false);
        result
    }
}
