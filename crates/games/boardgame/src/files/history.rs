//! What has happened to saved games since they were saved, which loading one again must not undo.

/// The latest games, known by the stamp of their first save, that were helped or counted after it. Bit 0 tells which.
#[derive(Clone, Copy, Default)]
pub(super) struct History(pub(super) [u16; 32]);

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Helped,
    Counted,
}

/// It is never 0, which is a free place.
fn entry(game: u16, mark: Mark) -> u16 {
    game.max(2) & !1 | mark as u16
}

impl History {
    pub(super) fn has(&self, game: u16, mark: Mark) -> bool {
        self.0.contains(&entry(game, mark))
    }

    /// Forgets the oldest entry to make room.
    pub(super) fn add(&mut self, game: u16, mark: Mark) {
        self.push(entry(game, mark));
    }

    /// Adds the entries of `later`, from its oldest.
    pub(super) fn merge(&mut self, later: &Self) {
        later.0.iter().rev().for_each(|&entry| self.push(entry));
    }

    fn push(&mut self, mut entry: u16) {
        if entry != 0 && !self.0.contains(&entry) {
            self.0.iter_mut().for_each(|place| entry = core::mem::replace(place, entry));
        }
    }
}
