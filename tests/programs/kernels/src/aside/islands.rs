//! Finds the islands on a map as its land rises, with a forest of disjoint sets.

use crate::{mix, next};

const WIDTH: usize = 24;
const CELLS: usize = WIDTH * 20;

#[derive(Clone, Copy)]
enum Cell {
    Sea,
    Root { area: u16 },
    Child { parent: usize },
}

struct Map {
    cells: [Cell; CELLS],
    islands: u16,
    largest: u16,
}

impl Map {
    /// Returns the root and area of a cell's island, and points the cells on the way at that root.
    fn find(&mut self, mut cell: usize) -> Option<(usize, u16)> {
        let mut root = cell;
        let area = loop {
            match self.cells[root] {
                Cell::Sea => return None,
                Cell::Root { area } => break area,
                Cell::Child { parent } => root = parent,
            }
        };
        while let Cell::Child { parent } = &mut self.cells[cell] {
            cell = core::mem::replace(parent, root);
        }
        Some((root, area))
    }

    fn join(&mut self, cell: usize, neighbour: usize) {
        let Some((other, other_area)) = self.find(neighbour) else { return };
        let Some((root, area)) = self.find(cell) else { return };
        if root != other {
            let (big, small) = if area > other_area { (root, other) } else { (other, root) };
            self.cells[small] = Cell::Child { parent: big };
            self.cells[big] = Cell::Root { area: area + other_area };
            self.islands -= 1;
            self.largest = self.largest.max(area + other_area);
        }
    }

    fn raise(&mut self, cell: usize) {
        if !matches!(self.cells[cell], Cell::Sea) {
            return;
        }
        self.cells[cell] = Cell::Root { area: 1 };
        self.islands += 1;
        self.largest = self.largest.max(1);
        let column = cell % WIDTH;
        if column > 0 {
            self.join(cell, cell - 1);
        }
        if column + 1 < WIDTH {
            self.join(cell, cell + 1);
        }
        if cell >= WIDTH {
            self.join(cell, cell - WIDTH);
        }
        if cell + WIDTH < CELLS {
            self.join(cell, cell + WIDTH);
        }
    }
}

/// Raises land at random, until one island covers half of the map.
pub fn run(mut seed: u16) -> u16 {
    let mut checksum = 0;
    for _ in 0..5 {
        let mut map = Map { cells: [Cell::Sea; CELLS], islands: 0, largest: 0 };
        while usize::from(map.largest) < CELLS / 2 {
            seed = next(seed);
            map.raise(usize::from(seed) % CELLS);
            checksum = mix(checksum, map.islands);
        }
        checksum = mix(checksum, map.largest);
    }
    checksum
}
