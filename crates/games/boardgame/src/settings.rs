//! What the player has chosen.

use crate::{Event, Game};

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

    /// As much of `text` as a player's name may have.
    pub(crate) fn of_player(text: &[u8]) -> Self {
        Self::new(text.get(..Settings::NAME_LENGTH).unwrap_or(text))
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

/// The inks of a skin that came from a file. The settings hold them whole, so a game starts without reading that file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddedSkin(pub [u16; 14]);

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// [`Settings::slide`].
    Slide,
    /// [`Settings::sound`].
    Sound,
    /// [`Settings::verdict`].
    Verdict,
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
    /// Which of the built-in skins was last chosen: below [`SKINS`](Self::SKINS).
    pub skin: u8,
    /// The skin that shows in its place, if any does.
    pub added_skin: Option<AddedSkin>,
    /// Whether a piece slides to its new place.
    pub slide: bool,
    /// Whether moves make a sound.
    pub sound: bool,
    /// Whether the result with best play shows, and what each move does to it.
    pub verdict: bool,
    /// The player's name, which may be empty.
    pub name: Name,
    /// The name of the second player at this computer, which may be empty.
    pub second_name: Name,
    /// A bit for each of the game's own options, set if the player has changed it from what it was at first.
    pub(crate) changed_options: u8,
}

impl Settings {
    /// How many skins are built in.
    pub const SKINS: u8 = 6;
    /// The most characters of the player's name that a front end has to show.
    pub const NAME_LENGTH: usize = 12;

    /// Whether the game's own [option](Game::OPTIONS) with this number is on.
    pub fn option<G: Game>(&self, number: u8) -> bool {
        G::spec()
            .options
            .get(usize::from(number))
            .is_some_and(|&at_first| at_first != (self.changed_options >> number & 1 == 1))
    }

    /// How long a [pause](crate::Effects::pause) lasts. A player who has turned the slide off is in a hurry.
    pub fn pause_milliseconds(&self) -> u16 {
        if self.slide { 330 } else { 110 }
    }

    /// Takes an event that concerns nothing but the settings, and ignores any other.
    pub(crate) fn apply<G: Game>(&mut self, event: Event<G::Rules>) {
        match event {
            Event::SetFirstMove(first_move) => self.first_move = first_move,
            Event::SetSkin(skin) => self.set_skin(skin.min(Self::SKINS - 1)),
            Event::NextSkin => self.set_skin((self.skin + 1) % Self::SKINS),
            Event::PreviousSkin => self.set_skin(self.skin.checked_sub(1).unwrap_or(Self::SKINS - 1)),
            Event::Toggle(Switch::Slide) => self.slide ^= true,
            Event::Toggle(Switch::Sound) => self.sound ^= true,
            Event::Toggle(Switch::Verdict) => self.verdict ^= true,
            Event::ToggleOption(number) if usize::from(number) < G::spec().options.len() => {
                self.changed_options ^= 1 << number
            }
            _ => {}
        }
    }

    fn set_skin(&mut self, skin: u8) {
        (self.skin, self.added_skin) = (skin, None);
    }

    /// Whether the two show the same skin.
    pub fn has_skin_of(&self, other: &Self) -> bool {
        self.skin == other.skin && self.added_skin == other.added_skin
    }

    /// Whether `event` asks for a setting that is in force, or would turn one off.
    pub(crate) fn is_in_force<G: Game>(&self, event: Event<G::Rules>) -> bool {
        match event {
            Event::SetFirstMove(first_move) => first_move == self.first_move,
            Event::SetSkin(skin) => skin == self.skin && self.added_skin.is_none(),
            Event::Toggle(Switch::Slide) => self.slide,
            Event::Toggle(Switch::Sound) => self.sound,
            Event::ToggleOption(number) => self.option::<G>(number),
            _ => false,
        }
    }

    /// Takes over each choice in which `new` differs from `old`, and keeps the others.
    pub(crate) fn merge(&mut self, old: &Self, new: &Self) {
        macro_rules! merge {
            ($($field:ident),*) => {
                // The pattern makes the compiler refuse a list that leaves a field out.
                let Self { $($field,)* changed_options: _, skin: _, added_skin: _ } = self;
                $(if new.$field != old.$field {
                    *$field = new.$field;
                })*
            };
        }
        merge!(opponent, first_move, level, slide, sound, verdict, name, second_name);
        if !new.has_skin_of(old) {
            (self.skin, self.added_skin) = (new.skin, new.added_skin);
        }
        let toggled = old.changed_options ^ new.changed_options;
        self.changed_options = self.changed_options & !toggled | new.changed_options & toggled;
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            opponent: Opponent::Computer,
            first_move: FirstMove::Alternate,
            level: Level::Classic,
            skin: 0,
            added_skin: None,
            slide: true,
            sound: true,
            verdict: false,
            name: Name::default(),
            second_name: Name::default(),
            changed_options: 0,
        }
    }
}
