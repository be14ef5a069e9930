//! The game's files, and the saves of Xia Yuanyuan's program.

use crate::{Position, Rules, table};
use boardgame::files::table::Table;
use boardgame::files::{Fault, ForeignSaves, Saved, Stored};
use boardgame::{FirstMove, Game, Name, Opponent, Oracle, Side};
use core::ffi::CStr;

const ORIGINAL_LENGTH: usize = 92;
/// They are the first of our skins.
const ORIGINAL_BACKGROUNDS: u8 = 3;

impl Stored for Position {
    const STEM: &'static [u8] = b"TWOEAT";
    const NUMBER: u8 = 1;
    const RULES: &'static [Rules] = &[Rules::Normal, Rules::Challenge];
    const RULE_NAMES: &'static [&'static [u8]] = &[b"Normal", b"Challenge"];
    const FOREIGN_SAVES: Option<ForeignSaves> = Some(ForeignSaves { stem: b"SAVE", extension: b"SAV", count: 20 });
    const TABLE_VERSION: u8 = table::VERSION;

    fn arrange(rules: Rules, to_move: Side, cells: &[u8]) -> Option<Self> {
        let mut boards = [0u16; 3];
        for (index, &cell) in cells.first_chunk::<16>()?.iter().enumerate() {
            *boards.get_mut(usize::from(cell))? |= 1 << index;
        }
        let position = Self::new(boards[1], boards[2], to_move, rules)?;
        // The game ends as soon as one side is short of pieces.
        (position.count(Side::White) > 1 || position.count(Side::Black) > 1).then_some(position)
    }

    fn import(bytes: &[u8], saved: &mut Saved<Self>) -> Result<(), Fault> {
        let Some(file @ [b'T', b'E', b'O', b'1', ..]) = bytes.first_chunk::<ORIGINAL_LENGTH>() else {
            return Err(Fault::Damaged);
        };
        // Up to the name there are only words, all of them small.
        let mut fields = [0; 26];
        for (field, &[low, high]) in fields.iter_mut().zip(file[4..].as_chunks().0) {
            *field = if high == 0 { low } else { u8::MAX };
        }
        match fields[0] {
            0 => return Err(Fault::Damaged),
            1 => saved.name = Name::new(&file[56..88]),
            _ => return Err(Fault::Newer),
        }
        read_original(&fields, saved).ok_or(Fault::Impossible)
    }

    fn table_name(rules: Rules) -> Option<&'static CStr> {
        Some(if rules == Rules::Normal { c"TWOEATN.TAB" } else { c"TWOEATC.TAB" })
    }

    fn probe(&self, table: &impl Table) -> Option<u8> {
        Self::with_oracle(table, |oracle| oracle(self))
    }

    fn with_oracle<R>(table: &impl Table, work: impl FnOnce(Oracle<Self>) -> R) -> R {
        let reader = table::Reader::new(table);
        work(&|position| reader.probe(position.own, position.enemy))
    }
}

fn read_original(fields: &[u8; 26], saved: &mut Saved<Position>) -> Option<()> {
    let [_, rules, ref cells @ .., to_move, white, black, opener, first_move, two_players, background, winner] =
        *fields;
    if !matches!((to_move, opener, two_players, winner), (1..=2, 1..=2, 0..=1, 0..=2)) {
        return None;
    }
    // In a finished game the original leaves the turn with the winner.
    let white_to_move = if winner == 0 { to_move == 1 } else { winner == 2 };
    let to_move = if white_to_move { Side::White } else { Side::Black };
    let start = Position::arrange(*Position::RULES.get(usize::from(rules))?, to_move, cells)?;
    let true_winner = start.result().and_then(|end| end.winner).map_or(0, |side| side as u8 + 1);
    let counted = start.count(Side::White) == white && start.count(Side::Black) == black;
    saved.start = start;
    saved.player_opened = opener == 1;
    saved.settings.first_move = *FirstMove::ALL.get(usize::from(first_move))?;
    saved.settings.opponent = if two_players == 0 { Opponent::Computer } else { Opponent::Human };
    saved.settings.skin = background;
    (counted && winner == true_winner && background < ORIGINAL_BACKGROUNDS).then_some(())
}
