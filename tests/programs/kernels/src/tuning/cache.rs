//! A cache of a disk's sectors, in sets of four, which evicts the line that was used longest ago.

use crate::{mix, next};

const SETS: usize = 16;
const WAYS: usize = 4;
const SECTORS: usize = 256;
const WORDS: usize = 4;

type Sector = [u16; WORDS];

#[derive(Clone, Copy, Default)]
struct Line {
    sector: Option<usize>,
    is_dirty: bool,
    last_use: u16,
    data: Sector,
}

impl Line {
    fn write_back(&mut self, disk: &mut [Sector]) {
        if let (Some(sector), true) = (self.sector, self.is_dirty) {
            disk[sector] = self.data;
            self.is_dirty = false;
        }
    }
}

#[derive(Default)]
struct Cache {
    sets: [[Line; WAYS]; SETS],
    clock: u16,
    misses: u16,
}

impl Cache {
    fn line(&mut self, disk: &mut [Sector], sector: usize) -> &mut Line {
        let set = &mut self.sets[sector % SETS];
        let way = set.iter().position(|line| line.sector == Some(sector)).unwrap_or_else(|| {
            let oldest = (0..WAYS).min_by_key(|&way| set[way].last_use).unwrap_or(0);
            let line = &mut set[oldest];
            line.write_back(disk);
            (line.sector, line.data) = (Some(sector), disk[sector]);
            self.misses += 1;
            oldest
        });
        self.clock += 1;
        set[way].last_use = self.clock;
        &mut set[way]
    }

    fn read(&mut self, disk: &mut [Sector], address: usize) -> u16 {
        self.line(disk, address / WORDS).data[address % WORDS]
    }

    fn write(&mut self, disk: &mut [Sector], address: usize, value: u16) {
        let line = self.line(disk, address / WORDS);
        line.data[address % WORDS] = value;
        line.is_dirty = true;
    }

    fn flush(&mut self, disk: &mut [Sector]) {
        for line in self.sets.iter_mut().flatten() {
            line.write_back(disk);
        }
    }
}

/// Reads and writes words, mostly near the last one.
pub fn run(mut seed: u16) -> u16 {
    let (mut disk, mut cache) = ([[0; WORDS]; SECTORS], Cache::default());
    let (mut address, mut checksum) = (0, 0);
    for _ in 0..8 {
        for _ in 0..400 {
            seed = next(seed);
            let stride = if seed & 7 == 0 { seed >> 6 } else { seed >> 14 };
            address = (address + usize::from(stride)) % (SECTORS * WORDS);
            if seed & 0x30 == 0 {
                cache.write(&mut disk, address, seed);
            } else {
                checksum = mix(checksum, cache.read(&mut disk, address));
            }
        }
        cache.flush(&mut disk);
        checksum = mix(checksum, cache.misses);
    }
    disk.iter().flatten().fold(checksum, |sum, &word| mix(sum, word))
}
