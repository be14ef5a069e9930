//! A hash table of short names, with open addressing.

use crate::{mix, next};

const SLOTS: usize = 251;

type Name = [u8; 4];

#[derive(Clone, Copy)]
enum Slot {
    Empty,
    Removed,
    Used { name: Name, value: u16 },
}

struct Table {
    slots: [Slot; SLOTS],
    count: u16,
}

fn hash(name: &Name) -> usize {
    usize::from(name.iter().fold(5381u16, |hash, &letter| hash.wrapping_mul(33) ^ u16::from(letter))) % SLOTS
}

impl Table {
    /// The slot that holds `name`, or else the one where it belongs. Some slot is always empty.
    fn find(&self, wanted: &Name) -> Result<usize, usize> {
        let (mut index, mut free) = (hash(wanted), None);
        loop {
            match &self.slots[index] {
                Slot::Empty => return Err(free.unwrap_or(index)),
                Slot::Removed => free = free.or(Some(index)),
                Slot::Used { name, .. } if name == wanted => return Ok(index),
                Slot::Used { .. } => {}
            }
            index = if index + 1 == SLOTS { 0 } else { index + 1 };
        }
    }

    fn get(&self, name: &Name) -> Option<u16> {
        match self.slots[self.find(name).ok()?] {
            Slot::Used { value, .. } => Some(value),
            _ => None,
        }
    }

    fn insert(&mut self, name: Name, value: u16) {
        let index = self.find(&name).unwrap_or_else(|free| {
            self.count += 1;
            free
        });
        self.slots[index] = Slot::Used { name, value };
    }

    fn remove(&mut self, name: &Name) {
        if let Ok(index) = self.find(name) {
            self.slots[index] = Slot::Removed;
            self.count -= 1;
        }
    }
}

/// Adds, looks up and removes names, of which there are 128.
pub fn run(mut seed: u16) -> u16 {
    let mut table = Table { slots: [Slot::Empty; SLOTS], count: 0 };
    let mut checksum = 0;
    for round in 0..3000 {
        seed = next(seed);
        let name = [b'a' + (seed & 7) as u8, b'e' + (seed >> 3 & 3) as u8, b'r' + (seed >> 5 & 3) as u8, b's'];
        match seed >> 13 {
            0..=2 => table.insert(name, round),
            3 => table.remove(&name),
            _ => checksum = mix(checksum, table.get(&name).unwrap_or(7)),
        }
    }
    mix(checksum, table.count)
}
