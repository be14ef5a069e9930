//! The first release's writer, which makes tables of version 1.

mod pairs;

use boardgame::Value;
use boardgame::files::table::{checksum, header};
use pairs::{Dictionary, Wanted};
use std::collections::BTreeMap;
use twoeat_core::Position;
use twoeat_core::table::{BLOCK, GROUP_COUNT, GROUPS, place};
use twoeat_solver::Solution;

/// For each placing of the mover's pieces, half the plies of each loss and 0 for any other value. Mirror images and
/// finished games are never asked for.
fn groups(solution: &Solution) -> BTreeMap<u16, Vec<Wanted>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (own, enemy, value) in solution.distinct() {
        let (group, place) = (groups.entry(own).or_default(), usize::from(place(own, enemy)));
        group.resize(group.len().max(place + 1), None);
        group[place] = match value {
            Value::Loss(0) => None,
            Value::Loss(plies) => Some(plies / 2),
            Value::Draw | Value::Win(_) => Some(0),
        };
    }
    groups
}

fn offset(offset: usize) -> u16 {
    u16::try_from(offset).expect("a table fits one segment")
}

/// The bytes of the table file.
pub(crate) fn table(solution: &Solution) -> Vec<u8> {
    let groups = groups(solution);
    assert_eq!(groups.len(), GROUP_COUNT.into());
    let blocks: Vec<_> = groups.values().flat_map(|group| group.chunks(BLOCK.into())).collect();
    let dictionary = Dictionary::learn(&blocks);

    let mut body: Vec<u8> = dictionary.runs.iter().map(|run| (run.len() - 1) as u8).collect();
    for half in 0..2 {
        body.extend(dictionary.halves.iter().map(|halves| halves[half]));
    }
    let mut address = usize::from(GROUPS + 4 * GROUP_COUNT);
    for (own, group) in &groups {
        body.extend(own.to_le_bytes().into_iter().chain(offset(address).to_le_bytes()));
        address += 2 * group.len().div_ceil(BLOCK.into());
    }
    let mut symbols = Vec::new();
    for block in blocks {
        body.extend(offset(address + symbols.len()).to_le_bytes());
        symbols.extend(dictionary.spell(block));
    }
    symbols.resize(symbols.len().next_multiple_of(2), 0);

    let end = address + symbols.len();
    let mut table = [&header::<Position>(solution.rules(), offset(end + 2)), &body[..], &symbols].concat();
    table.extend(checksum(&table.as_slice(), offset(end)).to_le_bytes());
    table
}
