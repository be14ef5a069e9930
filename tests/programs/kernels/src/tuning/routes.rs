//! Dijkstra's shortest paths, with a binary heap.

use crate::{mix, next};

const TOWNS: usize = 100;
const ROADS: usize = 4;
const UNREACHED: u16 = 30000;

#[derive(Clone, Copy, Default)]
struct Road {
    to: u8,
    length: u8,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    distance: u16,
    town: usize,
}

struct Heap {
    visits: [Visit; TOWNS * ROADS + 1],
    length: usize,
}

impl Heap {
    fn push(&mut self, visit: Visit) {
        let mut at = self.length;
        self.length += 1;
        while at > 0 && self.visits[(at - 1) / 2].distance > visit.distance {
            self.visits[at] = self.visits[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        self.visits[at] = visit;
    }

    fn pop(&mut self) -> Option<Visit> {
        self.length = self.length.checked_sub(1)?;
        let (nearest, last) = (self.visits[0], self.visits[self.length]);
        let mut at = 0;
        loop {
            let mut child = 2 * at + 1;
            if child + 1 < self.length && self.visits[child + 1].distance < self.visits[child].distance {
                child += 1;
            }
            if child >= self.length || self.visits[child].distance >= last.distance {
                break;
            }
            self.visits[at] = self.visits[child];
            at = child;
        }
        self.visits[at] = last;
        Some(nearest)
    }
}

fn distances_from(start: usize, map: &[[Road; ROADS]; TOWNS]) -> [u16; TOWNS] {
    let mut distances = [UNREACHED; TOWNS];
    let mut heap = Heap { visits: [Visit::default(); _], length: 0 };
    distances[start] = 0;
    heap.push(Visit { distance: 0, town: start });
    while let Some(visit) = heap.pop() {
        if visit.distance > distances[visit.town] {
            continue;
        }
        for road in &map[visit.town] {
            let (town, distance) = (usize::from(road.to), visit.distance + u16::from(road.length));
            if distance < distances[town] {
                distances[town] = distance;
                heap.push(Visit { distance, town });
            }
        }
    }
    distances
}

/// Makes up a map, and measures it from several towns.
pub fn run(mut seed: u16) -> u16 {
    let mut map = [[Road::default(); ROADS]; TOWNS];
    for road in map.iter_mut().flatten() {
        seed = next(seed);
        *road = Road { to: (seed % TOWNS as u16) as u8, length: 1 + (seed >> 10) as u8 };
    }
    (0..14).fold(0, |checksum, start| distances_from(start, &map).into_iter().fold(checksum, mix))
}
