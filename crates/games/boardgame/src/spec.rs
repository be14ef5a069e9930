//! A game's constants as values.
//!
//! Code that serves any game reads these, and never the constants themselves. For one game the compiler makes the
//! same code of either. But it lets one type stand for a game that is chosen while the program runs.

use crate::exchange::Format;
use crate::files::{ForeignSaves, Stored};
use crate::{Engine, Game};
use core::ops::RangeInclusive;

/// The constants of a [`Game`] and its [`Engine`], each under its name in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Spec {
    pub columns: u8,
    pub rows: u8,
    pub options: &'static [bool],
    pub solved: bool,
    pub puzzle_plies: [RangeInclusive<u8>; 3],
    pub trap_replies: u16,
    pub pieces_move: bool,
    pub marks_targets: bool,
    pub ranks_from_top: bool,
    pub exercises: u8,
    pub can_be_set_up: bool,
    pub numbering_option: Option<u8>,
    pub max_depth: u8,
    pub review_depth: u8,
}

impl Spec {
    /// Those of `G`.
    pub const fn of<G: Game>() -> Self {
        assert!(G::COLUMNS <= 15 && G::ROWS <= 15, "a board has at most 15 rows and 15 columns");
        assert!(G::OPTIONS.len() <= 8, "a game has at most eight options");
        Self {
            columns: G::COLUMNS,
            rows: G::ROWS,
            options: G::OPTIONS,
            solved: G::SOLVED,
            puzzle_plies: G::PUZZLE_PLIES,
            trap_replies: G::TRAP_REPLIES,
            pieces_move: G::PIECES_MOVE,
            marks_targets: G::MARKS_TARGETS,
            ranks_from_top: G::RANKS_FROM_TOP,
            exercises: G::EXERCISES,
            can_be_set_up: G::CAN_BE_SET_UP,
            numbering_option: G::NUMBERING_OPTION,
            max_depth: G::Engine::MAX_DEPTH,
            review_depth: G::Engine::REVIEW_DEPTH,
        }
    }
}

/// The constants of a [`Stored`] game whose rule sets have the type `R`, each under its name in lower case.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct FileSpec<R: 'static> {
    pub stem: &'static [u8],
    pub number: u8,
    pub rules: &'static [R],
    pub first_rule_sets: u8,
    pub rule_names: &'static [&'static [u8]],
    pub formats: &'static [Format],
    pub foreign_saves: Option<ForeignSaves>,
    pub table_version: u8,
}

impl<R> FileSpec<R> {
    /// Those of `G`, with `rules` standing for its [`RULES`](Stored::RULES).
    pub const fn of<G: Stored>(rules: &'static [R]) -> Self {
        assert!(!matches!(G::FOREIGN_SAVES, Some(ForeignSaves { count: 100.., .. })), "too many foreign saves");
        assert!(!G::SOLVED || G::RULES.len() <= 2, "a solved game has at most two rule sets");
        Self {
            stem: G::STEM,
            number: G::NUMBER,
            rules,
            first_rule_sets: G::FIRST_RULE_SETS,
            rule_names: G::RULE_NAMES,
            formats: G::FORMATS,
            foreign_saves: G::FOREIGN_SAVES,
            table_version: G::TABLE_VERSION,
        }
    }
}
