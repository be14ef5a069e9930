//! A buddy allocator, whose tree holds the largest free block under each node.

use crate::{mix, next};

const PAGES: usize = 256;
const OWNERS: usize = 32;

#[derive(Clone, Copy)]
struct Block {
    start: usize,
    size: usize,
}

/// The root is node 1, and the children of node `n` are `2n` and `2n + 1`.
struct Allocator {
    largest: [usize; 2 * PAGES],
}

impl Allocator {
    fn new() -> Self {
        let mut largest = [PAGES; 2 * PAGES];
        for node in 2..largest.len() {
            largest[node] = largest[node / 2] / 2;
        }
        Self { largest }
    }

    /// Sets what is free in a node of `size` pages, and corrects the nodes above it.
    fn set(&mut self, mut node: usize, mut size: usize, free: usize) {
        self.largest[node] = free;
        while node > 1 {
            node /= 2;
            size *= 2;
            let (left, right) = (self.largest[2 * node], self.largest[2 * node + 1]);
            self.largest[node] = if left + right == size { size } else { left.max(right) };
        }
    }

    fn allocate(&mut self, pages: usize) -> Option<Block> {
        let wanted = pages.next_power_of_two();
        if self.largest[1] < wanted {
            return None;
        }
        let (mut node, mut block) = (1, Block { start: 0, size: PAGES });
        while block.size > wanted {
            block.size /= 2;
            node *= 2;
            if self.largest[node] < wanted {
                node += 1;
                block.start += block.size;
            }
        }
        self.set(node, block.size, 0);
        Some(block)
    }

    fn free(&mut self, block: Block) {
        self.set((PAGES + block.start) / block.size, block.size, block.size);
    }
}

/// Lets owners take and give back blocks at random.
pub fn run(mut seed: u16) -> u16 {
    let (mut allocator, mut owned, mut checksum) = (Allocator::new(), [None; OWNERS], 0);
    for _ in 0..1600 {
        seed = next(seed);
        let slot = &mut owned[usize::from(seed) % OWNERS];
        if let Some(block) = slot.take() {
            allocator.free(block);
        } else {
            *slot = allocator.allocate(1 + usize::from(seed >> 8) % 20);
            checksum = mix(checksum, slot.map_or(PAGES, |block| block.start) as u16);
        }
    }
    mix(checksum, allocator.largest[1] as u16)
}
