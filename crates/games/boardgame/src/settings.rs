//! What the player has chosen, and how the player has fared.

/// Who plays the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The program.
    Computer,
    /// A second player at the same keyboard and mouse.
    Human,
}

/// Who opens a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstMove {
    /// The player opens the first game and after a loss. A win or a draw hands the opening to whoever did not have it.
    Alternate,
    /// Always the player.
    Player,
    /// Always the opponent.
    Opponent,
}

impl FirstMove {
    /// Every choice, in the order in which files number them.
    pub const ALL: [Self; 3] = [Self::Alternate, Self::Player, Self::Opponent];
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A beginner can win.
    Easy,
    /// A short search.
    Classic,
    /// A deeper search.
    Hard,
    /// From the tables of a solved game, and in any other the longest search.
    Perfect,
}

impl Level {
    /// Every level, from the weakest, which is also the order in which files number them.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Classic, Self::Hard, Self::Perfect];
}

/// The name of a player or of a save: at most 31 characters of the Windows character set, none of them a control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Name {
    length: u8,
    bytes: [u8; Self::MAX_LENGTH],
}

impl Name {
    /// The most characters that a name holds.
    pub const MAX_LENGTH: usize = 31;

    /// As much of `text` as fits, up to any NUL, with controls as spaces and no space at either end.
    pub fn new(text: &[u8]) -> Self {
        let mut name = Self::default();
        let letters = text.iter().take_while(|&&byte| byte != 0).skip_while(|&&byte| byte <= b' ');
        for (index, (place, &byte)) in (1..).zip(name.bytes.iter_mut().zip(letters)) {
            *place = byte.max(b' ');
            if byte > b' ' {
                name.length = index;
            }
        }
        name.bytes.iter_mut().skip(name.length.into()).for_each(|place| *place = 0);
        name
    }

    /// Whether the two are the same but for the case of the letters A to Z.
    pub fn matches(&self, other: &Self) -> bool {
        self.bytes.iter().zip(&other.bytes).all(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
    }

    /// The characters, and NULs after them.
    pub(crate) fn padded(&self) -> &[u8] {
        &self.bytes
    }

    /// The characters.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }
}

/// The choices that outlast a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Who plays the other side.
    pub opponent: Opponent,
    /// Who opens a new game.
    pub first_move: FirstMove,
    /// How well the computer plays.
    pub level: Level,
    /// Which skin shows: below [`SKINS`](Self::SKINS).
    pub skin: u8,
    /// Whether a piece slides to its new place.
    pub slide: bool,
    /// Whether a capture makes a sound.
    pub sound: bool,
    /// Whether the result with best play shows, and what each move does to it.
    pub verdict: bool,
    /// The player's name, which may be empty.
    pub name: Name,
}

impl Settings {
    /// How many skins there are.
    pub const SKINS: u8 = 6;
    /// The most characters of the player's name that a front end has to show.
    pub const NAME_LENGTH: usize = 12;

    /// Takes over each choice in which `new` differs from `old`, and keeps the others.
    pub(crate) fn merge(&mut self, old: &Self, new: &Self) {
        macro_rules! merge {
            ($($field:ident),*) => {
                // The pattern makes the compiler refuse a list that leaves a field out.
                let Self { $($field),* } = self;
                $(if new.$field != old.$field {
                    *$field = new.$field;
                })*
            };
        }
        merge!(opponent, first_move, level, skin, slide, sound, verdict, name);
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            opponent: Opponent::Computer,
            first_move: FirstMove::Alternate,
            level: Level::Classic,
            skin: 0,
            slide: true,
            sound: true,
            verdict: false,
            name: Name::default(),
        }
    }
}
