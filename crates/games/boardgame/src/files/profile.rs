//! The file of settings and statistics.

use super::envelope::{Buffer, Kind};
use super::history::History;
use super::{Disk, Fault, Slot, Stored};
use crate::{AddedSkin, FirstMove, Level, Name, Opponent, Settings, Worth};

/// The player's wins, draws and losses against each level. Wins with a hint, a verdict or undo are counted apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics([u16; 16]);

/// Where the wins with help begin.
const HELPED: usize = 12;
/// Where the fields that follow the history begin in the body. A file has them only if one of them is not 0.
const LATER_FIELDS: usize = 136;

impl Statistics {
    /// How many games against `level` the player ended with `result`. Wins with help are not among them.
    pub fn games(&self, level: Level, result: Worth) -> u16 {
        self.0[Self::index(level, result)]
    }

    /// How many games against `level` the player won with help.
    pub fn helped_wins(&self, level: Level) -> u16 {
        self.0[HELPED + level as usize]
    }

    /// The wins without help, draws and losses against each level in turn, from the weakest.
    pub fn counts(&self) -> &[u16; 12] {
        &self.0.as_chunks().0[0]
    }

    /// How many in a hundred of the games against `level` the player won without help, rounded down, if
    /// there were any.
    pub fn win_percentage(&self, level: Level) -> Option<u16> {
        let [won, drawn, lost] = self.0.as_chunks().0[level as usize].map(u32::from);
        (100 * won)
            .checked_div(won + drawn + lost + u32::from(self.helped_wins(level)))
            .map(|percentage| percentage as u16)
    }

    fn index(level: Level, result: Worth) -> usize {
        3 * level as usize + 2 - result as usize
    }

    pub(super) fn count(&mut self, level: Level, result: Worth, helped: bool) {
        let apart = helped && result == Worth::Winning;
        let games = &mut self.0[if apart { HELPED + level as usize } else { Self::index(level, result) }];
        *games = games.saturating_add(1);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(games, more)| *games = games.saturating_add(*more));
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    pub(super) settings: Settings,
    pub(super) statistics: Statistics,
    pub(super) history: History,
}

impl Profile {
    /// Changes nothing if it fails. Having no file is no failure.
    #[inline(never)] // It holds a `Buffer`.
    pub(super) fn read<G: Stored>(&mut self, disk: &mut impl Disk) -> Result<(), Fault> {
        let mut buffer = Buffer::EMPTY;
        match Slot::PROFILE.read::<G>(disk, &mut buffer) {
            Err(Fault::Missing) => Ok(()),
            read => read.and_then(|()| self.decode(buffer.open::<G>(Kind::Profile)?).ok_or(Fault::Impossible)),
        }
    }

    fn decode(&mut self, body: &[u8]) -> Option<()> {
        let later = body.get(LATER_FIELDS..).unwrap_or_default();
        let (body, tail) = body.split_first_chunk::<64>()?;
        let [.., opponent, first_move, level, skin, slide, sound, verdict, changed_options] = *body;
        if opponent | slide | sound | verdict > 1 || skin >= Settings::SKINS {
            return None;
        }
        self.settings = Settings {
            opponent: if opponent == 0 { Opponent::Computer } else { Opponent::Human },
            first_move: *FirstMove::ALL.get(usize::from(first_move))?,
            level: *Level::ALL.get(usize::from(level))?,
            skin,
            added_skin: added_skin(later.get(Settings::NAME_LENGTH..).unwrap_or_default()),
            slide: slide == 1,
            sound: sound == 1,
            verdict: verdict == 1,
            name: Name::of_player(body),
            second_name: Name::of_player(later),
            changed_options,
        };
        let (counts, apart) = self.statistics.0.split_at_mut(HELPED);
        read_words(counts, &body[32..]);
        let (helped_wins, history) = tail.split_at(tail.len().min(2 * apart.len()));
        read_words(apart, helped_wins);
        read_words(&mut self.history.0, history);
        Some(())
    }

    #[inline(never)] // It holds a `Buffer`.
    pub(super) fn write<G: Stored>(&self, disk: &mut impl Disk) -> Result<(), Fault> {
        let Settings { opponent, first_move, level, skin, slide, sound, verdict, ref name, changed_options, .. } =
            self.settings;
        let mut buffer = Buffer::EMPTY;
        buffer.begin();
        buffer.extend(name.padded());
        buffer.push(0);
        let (counts, helped_wins) = self.statistics.0.split_at(HELPED);
        counts.iter().for_each(|&games| buffer.push_word(games));
        buffer.extend(&[opponent as u8, first_move as u8, level as u8, skin]);
        buffer.extend(&[slide.into(), sound.into(), verdict.into(), changed_options]);
        helped_wins.iter().for_each(|&games| buffer.push_word(games));
        let later = &self.settings.second_name.padded()[..Settings::NAME_LENGTH];
        let has_later = self.settings.added_skin.is_some() || later.iter().any(|&byte| byte != 0);
        self.history.0.iter().filter(|&&entry| entry != 0 || has_later).for_each(|&entry| buffer.push_word(entry));
        if has_later {
            buffer.extend(later);
        }
        if let Some(AddedSkin(inks)) = &self.settings.added_skin {
            buffer.push(1);
            inks.iter().for_each(|&ink| buffer.push_word(ink));
        }
        buffer.seal::<G>(Kind::Profile);
        Slot::PROFILE.replace::<G>(disk, &buffer)
    }
}

fn added_skin(bytes: &[u8]) -> Option<AddedSkin> {
    let [1, inks @ ..] = bytes else { return None };
    let mut skin = AddedSkin([0; _]);
    read_words(&mut skin.0, inks);
    Some(skin)
}

/// Fills as many of `words` as there are `bytes` for, and the rest with 0.
fn read_words(words: &mut [u16], bytes: &[u8]) {
    words.fill(0);
    words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, &bytes)| *word = u16::from_le_bytes(bytes));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_percentage_counts_draws_as_games_and_survives_the_largest_counts() {
        const MAX: u16 = u16::MAX;
        let statistics = Statistics([0, 0, 0, 2, 1, 0, 199, 0, 1, MAX, MAX, MAX, 0, 0, 0, MAX]);
        assert_eq!(Level::ALL.map(|level| statistics.win_percentage(level)), [None, Some(66), Some(99), Some(25)]);
    }
}
