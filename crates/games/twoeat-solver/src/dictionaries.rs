//! Learns several dictionaries, each for rows of one kind, such as those with few losses.

use crate::pairs::{Dictionary, Row, Wanted};

/// More would take more room than they save.
const COUNT: usize = 4;
/// How often the rows change dictionaries and the dictionaries change symbols.
const ROUNDS: usize = 6;
/// The symbols of a dictionary that are chosen afresh in each round.
const RENEWED: usize = 48;

/// One row as a table holds it.
#[derive(Default)]
pub(crate) struct Spelling {
    /// The number of its dictionary.
    pub(crate) dictionary: u8,
    pub(crate) symbols: Vec<u8>,
}

/// The dictionaries for `rows` of values, and the spelling of each row.
pub(crate) fn compress(rows: &[&[Wanted]]) -> (Vec<Dictionary>, Vec<Spelling>) {
    let greatest = rows.iter().copied().flatten().flatten().copied().max().unwrap_or(0);
    let mut dictionaries: Vec<_> = (0..COUNT).map(|_| Dictionary::new(greatest)).collect();
    let mut choices = first_choices(rows);
    let rows: Vec<_> = rows.iter().map(|row| Row::new(row, greatest)).collect();
    for _ in 0..ROUNDS {
        for (number, dictionary) in dictionaries.iter_mut().enumerate() {
            let users: Vec<_> =
                rows.iter().zip(&choices).filter_map(|(row, &it)| (it == number).then_some(row)).collect();
            dictionary.prune(&users, RENEWED);
            dictionary.fill(&users);
        }
        let cheapest = |row| (0..COUNT).min_by_key(|&number| dictionaries[number].cost(row)).unwrap_or(0);
        choices = rows.iter().map(cheapest).collect();
    }
    let spell =
        |(row, number): (_, usize)| Spelling { dictionary: number as u8, symbols: dictionaries[number].spell(row) };
    let spellings = rows.iter().zip(choices).map(spell).collect();
    (dictionaries, spellings)
}

/// Deals the rows out to the dictionaries by their share of losses, so that each has about as much to spell.
fn first_choices(rows: &[&[Wanted]]) -> Vec<usize> {
    let losses_in_thousand = |row: &[Wanted]| {
        1000 * row.iter().flatten().filter(|&&value| value != 0).count() / row.iter().flatten().count().max(1)
    };
    let changes = |row: &[Wanted]| row.chunk_by(|a, b| a == b).count();
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&index| losses_in_thousand(rows[index]));
    let total: usize = rows.iter().map(|row| changes(row)).sum();
    let (mut choices, mut dealt) = (vec![0; rows.len()], 0);
    for index in order {
        choices[index] = dealt * COUNT / total;
        dealt += changes(rows[index]);
    }
    choices
}
