//! The one kind of frame: all that an end has to say about itself. `docs/link.md` explains each field.

pub(super) const VERSION: u8 = 1;
/// A game that has gained rule sets adds one more byte, which says how many it has.
pub(super) const LENGTH: usize = 34;
/// The bytes that hold moves, or the name when there are no moves to send.
pub(super) const PAYLOAD: usize = 12;

/// What an end is waiting to have answered.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ask {
    #[default]
    Nothing,
    /// "Play my game", which both ends ask when they meet.
    Join,
    Undo,
    Draw,
    Rematch,
}

impl Ask {
    /// The request of a player that has this number in a frame.
    pub fn request(number: u8) -> Option<Self> {
        [Self::Undo, Self::Draw, Self::Rematch].into_iter().find(|&ask| ask as u8 == number)
    }

    /// Whether a player asks it.
    pub fn is_request(self) -> bool {
        !matches!(self, Self::Nothing | Self::Join)
    }
}

/// What an end said to the last request that it answered.
pub(super) mod answer {
    /// It has yet to hear a frame that was meant for it.
    pub const NONE: u8 = 0;
    pub const NO: u8 = 1;
    pub const YES: u8 = 2;
    /// To a `Join`: neither has a game to go on with, so both begin one.
    pub const NEW_GAME: u8 = 3;
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a>(pub &'a [u8; LENGTH]);

macro_rules! fields {
    ($($at:literal $name:ident: $type:ty,)*) => {
        impl Frame<'_> {
            $(pub fn $name(self) -> $type {
                self.0[$at..].first_chunk().map_or(0, |&bytes| <$type>::from_le_bytes(bytes))
            })*
        }

        /// What a frame is made of, but for its payload.
        pub(super) struct Fields {
            $(pub $name: $type,)*
        }

        impl Fields {
            pub fn encode(&self, game: u8) -> [u8; LENGTH] {
                let mut bytes = [0; LENGTH];
                (bytes[0], bytes[1]) = (VERSION, game);
                $(bytes[$at..][..size_of::<$type>()].copy_from_slice(&self.$name.to_le_bytes());)*
                bytes
            }
        }
    };
}

fields! {
    2 sender: u16,
    4 receiver: u16,
    6 round: u8,
    7 answer: u8,
    8 ask: u8,
    9 rules: u8,
    10 side: u8,
    11 priority: u8,
    12 concession: u8,
    13 count: u8,
    14 plies: u16,
    16 from: u16,
    18 check: u32,
}

impl<'a> Frame<'a> {
    pub fn payload(self) -> &'a [u8] {
        &self.0[LENGTH - PAYLOAD..]
    }

    /// The moves that follow the ply `from`, unless there are more than the payload can hold.
    pub fn moves(self) -> Option<&'a [[u8; 2]]> {
        self.payload().as_chunks().0.get(..self.count().into())
    }

    pub fn is_join(self) -> bool {
        self.ask() == Ask::Join as u8
    }
}
