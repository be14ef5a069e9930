//! The names of the first release, for programs that were written against it.

use boardgame::{Ending, Game, Level, Reason, Side, link};
use texts::{Number, TextId, detail, game, plaque};

use crate::{Art, Display, Layout, Pair, RulesOf, Surface, Text, lines};

pub use crate::preload_marks as rehearse;

/// A few words from the program's string table. A line holds at most 15 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// The name of a side.
    Name(Side),
    /// The player who faces the computer or a far player.
    You,
    /// The computer, by how well it plays.
    Computer(Level),
    /// It is that player's turn.
    YourMove,
    /// The computer is working on its move or on a hint.
    Thinking,
    /// Whose turn it is, between two players.
    ToMove(Side),
    /// The player has beaten the computer or the far player.
    YouWin,
    /// The computer has won.
    YouLose,
    /// Which of two players has won.
    Wins(Side),
    /// Neither side has won.
    Draw,
    /// Why the game ended, in two lines.
    Because(Reason),
    /// How to make the first move, in two lines.
    HowToMove,
    /// That a side has had to pass, and why, in two lines.
    Passed(Side),
    /// The heading of the last move.
    LastMove,
    /// What comes before the move that a hint suggests.
    Hint,
    /// What comes before the number of moves in which a side wins, if that is one digit.
    WinsIn(Side),
    /// The same, short enough for two digits.
    WinsLater(Side),
    /// Best play leads to a draw.
    Even,
    /// What comes before the number of moves that a puzzle has left.
    WinIn,
    /// The puzzle can no longer be solved.
    Missed,
    /// The puzzle has been solved.
    Solved,
    /// What keeps a game over a link waiting.
    Line(link::Line),
    /// That no far end has been met yet, in two lines.
    Awaited,
    /// A phrase of the game's own, by its number among them.
    Own(u8),
}

/// The endings that a resource script words itself, as strings from [`FIRST_ENDING`] on. `shell`'s `compat.h` has the
/// same numbers.
const ENDINGS: [Reason; 7] = [
    Reason::TooFewPieces,
    Reason::NoMove,
    Reason::Repetition,
    Reason::NoCapture,
    Reason::Count,
    Reason::Line,
    Reason::FullBoard,
];
const FIRST_ENDING: u16 = 176;
const FIRST_OWN: u16 = 200;

/// Whether an [`Art`] for `G` may be one of the first release, which has its words in a string table of its own. That is
/// so for a game of that release, and for its three games, such as Flip:
///
/// ```
/// # use {boardgame::*, picture::*};
/// # struct Bare;
/// # impl Art for Bare {
/// #     type Game = <flip::Flip as Art>::Game;
/// #     const STONE: i16 = 12;
/// #     fn paint_cell(_: &mut Canvas, _: Cell, _: &Area, _: Option<(Side, &Area)>, (): ()) {}
/// #     fn paint_rules(_: &mut Canvas, _: &Area, (): ()) {}
/// #     fn paint_count(_: &mut Canvas, _: &Area, _: Side, _: u8) {}
/// #     fn draw_emblem(_: &mut Sketch) {}
/// # }
/// assert_eq!([Bare::rules_name(()).number(), Bare::ending(Ending::Rule(0)).number()], [200, 180]);
/// ```
///
/// The `Art` of any other game, such as Connect Four, cannot leave out either method:
///
/// ```compile_fail,E0080
/// # use {boardgame::*, picture::*};
/// # struct Bare;
/// # impl Art for Bare {
/// #     type Game = <connect_four::ConnectFour as Art>::Game;
/// #     const STONE: i16 = 12;
/// #     fn paint_cell(_: &mut Canvas, _: Cell, _: &Area, _: Option<(Side, &Area)>, (): ()) {}
/// #     fn paint_rules(_: &mut Canvas, _: &Area, (): ()) {}
/// #     fn paint_count(_: &mut Canvas, _: &Area, _: Side, _: u8) {}
/// #     fn draw_emblem(_: &mut Sketch) {}
/// # }
/// Bare::rules_name(());
/// ```
///
/// ```compile_fail,E0080
/// # use {boardgame::*, picture::*};
/// # struct Bare;
/// # impl Art for Bare {
/// #     type Game = <connect_four::ConnectFour as Art>::Game;
/// #     const STONE: i16 = 12;
/// #     fn paint_cell(_: &mut Canvas, _: Cell, _: &Area, _: Option<(Side, &Area)>, (): ()) {}
/// #     fn paint_rules(_: &mut Canvas, _: &Area, (): ()) {}
/// #     fn paint_count(_: &mut Canvas, _: &Area, _: Side, _: u8) {}
/// #     fn draw_emblem(_: &mut Sketch) {}
/// # }
/// Bare::ending(Ending::Rule(0));
/// ```
const fn was_released<G: Game>() -> bool {
    !G::REASONS.is_empty()
}

pub(crate) fn rules_name<A: Art + ?Sized>(rules: RulesOf<A>) -> TextId {
    const { assert!(was_released::<A::Game>(), "a game must implement `Art::rules_name`") };
    A::name(rules).text()
}

pub(crate) fn ending<G: Game>(ending: Ending) -> TextId {
    const { assert!(was_released::<G>(), "a game must implement `Art::ending`") };
    reason_text(Reason::of::<G>(ending))
}

fn reason_text(reason: Reason) -> TextId {
    match ENDINGS.iter().position(|&known| known == reason) {
        Some(index) => TextId::numbered(FIRST_ENDING + index as u16),
        None if reason == Reason::Resigned => detail::RESIGNED,
        None => detail::AGREED,
    }
}

impl Phrase {
    pub(crate) fn text(self) -> TextId {
        let counted = |text: TextId<Number>| text.with(0).text();
        match self {
            Self::Name(side) => lines::side_name(side),
            Self::You => plaque::YOU,
            Self::Computer(Level::Easy) => plaque::LEVEL_EASY,
            Self::Computer(Level::Classic) => plaque::LEVEL_CLASSIC,
            Self::Computer(Level::Hard) => plaque::LEVEL_HARD,
            Self::Computer(Level::Perfect) => plaque::LEVEL_MASTER,
            Self::YourMove | Self::Line(link::Line::Up) => plaque::YOUR_MOVE,
            Self::Thinking => plaque::THINKING,
            Self::ToMove(side) => lines::to_move(side),
            Self::YouWin => plaque::YOU_WIN,
            Self::YouLose => plaque::COMPUTER_WINS,
            Self::Wins(side) => lines::wins(side),
            Self::Draw => plaque::DRAW,
            Self::Because(reason) => reason_text(reason),
            Self::HowToMove => game::HOW_TO_MOVE,
            Self::Passed(side) => lines::passed(side),
            Self::LastMove => plaque::LAST_MOVE,
            Self::Hint => plaque::HINT.with(&[]).text(),
            Self::WinsIn(Side::White) => counted(plaque::COACH_WHITE_WINS_IN),
            Self::WinsIn(Side::Black) => counted(plaque::COACH_BLACK_WINS_IN),
            Self::WinsLater(Side::White) => counted(plaque::COACH_WHITE_IN),
            Self::WinsLater(Side::Black) => counted(plaque::COACH_BLACK_IN),
            Self::Even => plaque::COACH_DRAWN,
            Self::WinIn => counted(plaque::COACH_WIN_IN),
            Self::Missed => plaque::COACH_MISSED,
            Self::Solved => plaque::COACH_SOLVED,
            Self::Line(link::Line::Calling) => plaque::CALLING,
            Self::Line(link::Line::Down) => plaque::LINE_DOWN,
            Self::Line(link::Line::Asking) => plaque::ASKING,
            Self::Awaited => detail::AWAITING_LINK,
            Self::Own(index) => TextId::numbered(FIRST_OWN + u16::from(index)),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        use Phrase::*;
        let plain = [You, YourMove, Thinking, YouWin, YouLose, Draw, HowToMove, LastMove, Hint, Awaited];
        let sided = [Name, ToMove, Wins, Passed, WinsIn, WinsLater].map(|of| [of(Side::White), of(Side::Black)]);
        (plain.into_iter().chain([Even, WinIn, Missed, Solved]).chain(sided.into_iter().flatten()))
            .chain(Level::ALL.map(Computer))
            .chain(ENDINGS.into_iter().chain([Reason::Resigned, Reason::Agreed]).map(Because))
            .chain([link::Line::Calling, link::Line::Down, link::Line::Asking].map(Line))
            .chain((0..=u8::MAX).map(Own))
    }
}

/// The template of `text` on a surface that has only [`Surface::words`], which leaves out any value at the end.
pub(crate) fn template(surface: &(impl Surface + ?Sized), text: TextId) -> Text {
    let (english, is_top_level) = (text.english(), text == plaque::COACH_LEVEL_PERFECT);
    let same = if is_top_level { plaque::LEVEL_MASTER } else { text };
    let Some(phrase) = Phrase::all().find(|phrase| phrase.text() == same) else {
        return english.iter().copied().collect();
    };
    // The first release put this between the words and their value.
    let separator: &[u8] = if phrase == Phrase::Hint { b": " } else { b"" };
    let placeholders = english.iter().filter(|&&byte| byte.is_ascii_control() && byte != b'\n');
    let mut words = surface.words(phrase);
    separator.iter().chain(placeholders).for_each(|&byte| _ = words.try_push(byte));
    words
}

impl Layout {
    /// Lays out a board of `cells` by `cells` in a window of `size`.
    pub fn new(display: Display, size: Pair, cells: u8) -> Self {
        Self::with_grid(display, size, crate::Grid { columns: cells, rows: cells })
    }

    /// The number of columns, and on a square board of rows.
    pub fn cells(&self) -> u8 {
        self.grid().columns
    }
}
