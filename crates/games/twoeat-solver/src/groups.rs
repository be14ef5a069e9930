//! Sorts the positions into groups, and each group into an order in which like values stand together.

use crate::Solution;
use crate::pairs::Wanted;
use boardgame::Value;
use std::collections::BTreeMap;
use twoeat_core::table::Order;

/// How often every two cells of a group are tried in each other's place. More passes gain little.
const PASSES: usize = 2;

/// The enemy's pieces, and half the plies to the mover's loss or 0 for any other value.
type Entry = (u16, u8);

/// The positions with one placing of the mover's pieces.
pub(crate) struct Group {
    pub(crate) own: u16,
    /// The other cells, in the order that numbers the positions.
    pub(crate) cells: Vec<u8>,
    /// The value at each place. Mirror images and finished games are never asked for.
    pub(crate) values: Vec<Wanted>,
}

/// Every group, in rising order.
pub(crate) fn groups(solution: &Solution) -> Vec<Group> {
    let mut groups = BTreeMap::<_, Vec<Entry>>::new();
    for (own, enemy, value) in solution.distinct() {
        let entries = groups.entry(own).or_default();
        match value {
            Value::Loss(0) => {}
            Value::Loss(plies) => entries.push((enemy, plies / 2)),
            Value::Draw | Value::Win(_) => entries.push((enemy, 0)),
        }
    }
    let group = |(own, entries): (u16, Vec<Entry>)| {
        let cells = good_order(own, &entries);
        Group { own, values: values(&entries, &cells), cells }
    };
    groups.into_iter().map(group).collect()
}

fn values(entries: &[Entry], cells: &[u8]) -> Vec<Wanted> {
    let (order, mut values) = (Order::new(cells.iter().copied()), Vec::new());
    for &(enemy, value) in entries {
        let place = usize::from(order.place(enemy));
        if values.len() <= place {
            values.resize(place + 1, None);
        }
        values[place] = Some(value);
    }
    values
}

/// An order of the cells beside `own` in which the value seldom changes from one position to the next.
fn good_order(own: u16, entries: &[Entry]) -> Vec<u8> {
    let losses_in_thousand = |&cell: &u8| {
        let with_cell = || entries.iter().filter(|(enemy, _)| enemy >> cell & 1 != 0);
        1000 * with_cell().filter(|&&(_, value)| value != 0).count() / with_cell().count().max(1)
    };
    let changes = |cells: &[u8]| {
        let values: Vec<_> = values(entries, cells).into_iter().flatten().collect();
        values.array_windows().filter(|[one, next]| one != next).count()
    };
    // A piece on an early cell moves most often, so the cells that hurt the mover least are a good start.
    let mut cells: Vec<_> = (0..16).filter(|cell| own >> cell & 1 == 0).collect();
    cells.sort_by_cached_key(losses_in_thousand);
    let mut fewest = changes(&cells);
    for _ in 0..PASSES {
        for (one, other) in (0..cells.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            cells.swap(one, other);
            match changes(&cells) {
                count if count < fewest => fewest = count,
                _ => cells.swap(one, other),
            }
        }
    }
    cells
}
