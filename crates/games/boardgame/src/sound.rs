//! Which moves can be heard.

use crate::{Controller, Effects, Game};

/// What a move sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sound {
    /// A short click.
    Move,
    /// A call that brings a player back to the board, because the far player has moved.
    FarMove,
    /// A piece was taken, by either player.
    Capture,
}

impl Sound {
    /// The pitch of each note, in semitones from 1 or else 0 for a rest, and its length: 32 is a thirty-second
    /// note. They are short, because under Windows the computer does not think while one plays.
    pub fn notes(self) -> &'static [[u8; 2]] {
        const REST: u8 = 0;
        match self {
            Self::Capture => &[[44, 32], [37, 32], [REST, 32]],
            Self::FarMove => &[[49, 32], [56, 16], [REST, 64]],
            Self::Move => &[[32, 64], [REST, 64]],
        }
    }
}

impl<G: Game> Controller<G> {
    /// The sound that goes with `effects`, which have just been reported, unless the player has turned sound off.
    pub fn sound(&self, effects: &Effects) -> Option<Sound> {
        effects.played.filter(|_| self.settings().sound)?;
        let mover = self.record().last_move().map(|(_, before)| before.to_move());
        Some(match self.far_side() {
            _ if G::spec().pieces_move && effects.captured => Sound::Capture,
            Some(side) if mover == Some(side) => Sound::FarMove,
            _ => Sound::Move,
        })
    }
}
