//! The types that the menus are made of.

use boardgame::files::Stored;
use texts::TextId;

use crate::{Command, MENUS};

/// A title on the menu bar, and what drops down from it.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    /// The title.
    pub title: TextId,
    /// The items, in groups with a line between them. A game leaves out a group of which it has no item.
    pub groups: &'static [&'static [Item]],
}

/// A key that gives a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The key of this capital letter, pressed alone.
    Letter(char),
    /// Whatever types this character.
    Character(char),
    /// The Home key.
    Home,
    /// The End key.
    End,
    /// The Page Up key.
    PageUp,
    /// The Page Down key.
    PageDown,
    /// The Delete key.
    Delete,
    /// F1, F2 and so on.
    Function(u8),
    /// The Insert key.
    Insert,
}

/// The games that have an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Games {
    /// Every game.
    All,
    /// Those with [`Game::SOLVED`](boardgame::Game::SOLVED).
    Solved,
    /// Those without it.
    Unsolved,
    /// Those with [`Game::PIECES_MOVE`](boardgame::Game::PIECES_MOVE).
    WithMovingPieces,
    /// Those with only one rule set.
    WithOneRuleSet,
    /// Those with more than one.
    WithSeveralRuleSets,
    /// Those with an option of their own.
    WithAnOption,
    /// Those with two.
    WithTwoOptions,
    /// Those with at least this many rule sets.
    WithRuleSets(u8),
    /// Those with at least this many options of their own.
    WithOptions(u8),
    /// Those with [`Game::EXERCISES`](boardgame::Game::EXERCISES).
    WithLesson,
}

impl Games {
    /// Whether `G` is one of them.
    pub fn include<G: Stored>(self) -> bool {
        let (spec, rule_sets) = (G::spec(), G::file_spec().rules.len());
        match self {
            Self::All => true,
            Self::Solved => spec.solved,
            Self::Unsolved => !spec.solved,
            Self::WithMovingPieces => spec.pieces_move,
            Self::WithOneRuleSet => rule_sets == 1,
            Self::WithSeveralRuleSets => rule_sets > 1,
            Self::WithAnOption => !spec.options.is_empty(),
            Self::WithTwoOptions => spec.options.len() > 1,
            Self::WithRuleSets(count) => rule_sets >= count.into(),
            Self::WithOptions(count) => spec.options.len() >= count.into(),
            Self::WithLesson => spec.exercises > 0,
        }
    }
}

/// A command, and the number that a front end knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The number. It never changes, since games' resource scripts and other programs may rely on it.
    pub id: u16,
    /// The command.
    pub command: Command,
}

/// One line of a menu.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// What it does.
    pub binding: Binding,
    /// A name for the binding's id. A resource script has it after `IDM_`.
    pub name: &'static str,
    /// What it says.
    pub label: TextId,
    /// Its keys. The menu shows the first.
    pub keys: &'static [Key],
    /// The games that have it.
    pub games: Games,
}

impl Item {
    pub(crate) const fn keys(self, keys: &'static [Key]) -> Self {
        Self { keys, ..self }
    }

    pub(crate) const fn only(self, games: Games) -> Self {
        Self { games, ..self }
    }
}

pub(crate) const fn item(id: u16, name: &'static str, label: TextId, command: Command) -> Item {
    Item { binding: Binding { id, command }, name, label, keys: &[], games: Games::All }
}

/// Each command of [`MENUS`] once. A program whose menus were built beforehand needs only this while it runs.
pub static BINDINGS: [Binding; COLLECTED.1] = *COLLECTED.0.first_chunk().unwrap();

/// The bindings, in an array with room to spare, and their number. A constant cannot use iterators.
const COLLECTED: ([Binding; 256], usize) = {
    let (mut bindings, mut count) = ([Binding { id: 0, command: Command::Exit }; _], 0);
    let mut menus = MENUS;
    while let [menu, other_menus @ ..] = menus {
        let mut groups = menu.groups;
        while let [group, other_groups @ ..] = groups {
            let mut items = *group;
            while let [item, other_items @ ..] = items {
                if !has_id(bindings.split_at(count).0, item.binding.id) {
                    bindings[count] = item.binding;
                    count += 1;
                }
                items = other_items;
            }
            groups = other_groups;
        }
        menus = other_menus;
    }
    (bindings, count)
};

const fn has_id(bindings: &[Binding], id: u16) -> bool {
    matches!(bindings, [first, others @ ..] if first.id == id || has_id(others, id))
}
