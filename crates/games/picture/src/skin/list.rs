//! The skins that files have added, and the order in which a player steps through all of them.

use arrayvec::ArrayVec;
use boardgame::{AddedSkin, Settings};

/// The skins of all the files that have been [read](Self::read), with their names.
#[derive(Default)]
pub struct SkinList {
    pub(super) skins: ArrayVec<(ArrayVec<u8, 20>, AddedSkin), 32>,
}

/// A skin to change to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkinChoice<'a> {
    /// The one that is built in under this number.
    BuiltIn(u8),
    /// One from a file.
    Added(&'a AddedSkin),
}

impl SkinList {
    /// The skins that every copy of the games has in `MORE.SKN`, with the line ends of the source.
    pub const SHIPPED: &'static str = include_str!("../../more.skn");

    /// The names, in ASCII.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.skins.iter().map(|(name, _)| name.as_slice())
    }

    /// The skin that has this place among the names.
    pub fn get(&self, index: usize) -> Option<&AddedSkin> {
        self.skins.get(index).map(|(_, skin)| skin)
    }

    /// The place of the skin that shows under `settings`, if it is here.
    pub fn position(&self, settings: &Settings) -> Option<usize> {
        let shown = settings.added_skin.as_ref()?;
        self.skins.iter().position(|(_, skin)| skin == shown)
    }

    /// Whether a [`step`](Self::step) could lead to an added skin. If not, an empty list gives the same step.
    pub fn is_needed(settings: &Settings, forwards: bool) -> bool {
        settings.added_skin.is_some() || settings.skin == if forwards { Settings::SKINS - 1 } else { 0 }
    }

    /// The next skin or the one before, in a ring of the built-in skins and these. One that repeats an earlier one is
    /// passed over, and one that is no longer here counts as the start of them.
    pub fn step(&self, settings: &Settings, forwards: bool) -> SkinChoice<'_> {
        let built_in = usize::from(Settings::SKINS);
        let count = built_in + self.skins.len();
        let mut place = match (self.position(settings), settings.added_skin) {
            (Some(index), _) => built_in + index,
            (None, Some(_)) => built_in - usize::from(forwards),
            (None, None) => settings.skin.into(),
        };
        loop {
            place = (place + if forwards { 1 } else { count - 1 }) % count;
            let Some(index) = place.checked_sub(built_in) else { return SkinChoice::BuiltIn(place as u8) };
            if let Some([earlier @ .., (_, skin)]) = self.skins.get(..=index)
                && earlier.iter().all(|(_, other)| other != skin)
            {
                return SkinChoice::Added(skin);
            }
        }
    }
}
