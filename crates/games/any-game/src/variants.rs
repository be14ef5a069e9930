//! The types that have room for any of the games.

use boardgame::files::Stored;
use boardgame::{Ending, Game, Record};

/// A rule set of the chosen game, by its number in files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet(pub(crate) u8);

/// One of the games. Unwrapping another game's value is a panic.
#[allow(missing_docs)]
pub trait Variant: Stored {
    fn wrap(self) -> Position;
    fn unwrap(position: &Position) -> &Self;
    fn wrap_moves(moves: Self::Moves) -> Moves;
    fn unwrap_moves(moves: &mut Moves) -> &mut Self::Moves;
    fn unwrap_engine(engine: &Engine) -> Option<&Self::Engine>;
    /// Makes the game's own engine, the first time.
    fn unwrap_engine_mut(engine: &mut Engine) -> &mut Self::Engine;
    /// Its [`Game::draw`], which cannot be given a record of wrapped positions.
    const DRAW: fn(&Record<Position>) -> Option<Ending>;
}

macro_rules! variants {
    ($($name:ident($game:ty), draw: $draw:expr;)*) => {
        /// A position of the chosen game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum Position { $($name($game)),* }

        /// Its legal moves.
        #[allow(missing_docs)]
        pub enum Moves { $($name(<$game as Game>::Moves)),* }

        /// The engine of the chosen game.
        #[allow(missing_docs, clippy::large_enum_variant, reason = "there is one, and no heap")]
        #[derive(Default)]
        pub enum Engine {
            /// A whole engine would come from the chosen game by way of the stack, which has no room for it.
            #[default]
            Unused,
            $($name(<$game as Game>::Engine)),*
        }

        $(impl Variant for $game {
            const DRAW: fn(&Record<Position>) -> Option<Ending> = $draw;

            fn wrap(self) -> Position {
                Position::$name(self)
            }

            fn unwrap(position: &Position) -> &Self {
                if let Position::$name(own) = position { own } else { unreachable!() }
            }

            fn wrap_moves(moves: Self::Moves) -> Moves {
                Moves::$name(moves)
            }

            fn unwrap_moves(moves: &mut Moves) -> &mut Self::Moves {
                if let Moves::$name(own) = moves { own } else { unreachable!() }
            }

            fn unwrap_engine(engine: &Engine) -> Option<&Self::Engine> {
                if let Engine::$name(own) = engine { Some(own) } else { None }
            }

            fn unwrap_engine_mut(engine: &mut Engine) -> &mut Self::Engine {
                #[inline(never)] // What it holds must be gone during a search.
                fn make(engine: &mut Engine) {
                    *engine = Engine::$name(Default::default());
                }
                if matches!(engine, Engine::Unused) {
                    make(engine);
                }
                if let Engine::$name(own) = engine { own } else { unreachable!() }
            }
        })*
    };
}

variants! {
    TwoEatOne(twoeat_core::Position), draw: twoeat_core::draw_by_history;
    Flip(flip_core::Position), draw: |_| None;
    Gomoku(gomoku_core::rules::Position), draw: |_| None;
}
