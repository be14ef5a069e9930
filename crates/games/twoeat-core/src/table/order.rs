//! The order of the positions in a group.

const CELLS: usize = 16;

/// `CHOICES[n][k]` is the number of ways to choose `k + 1` points from `n`.
const CHOICES: [[u16; 4]; CELLS] = {
    let mut rows = [[0; 4]; CELLS];
    let mut n = 1;
    while n < rows.len() {
        let [a, b, c, d] = rows[n - 1];
        rows[n] = [a + 1, b + a, c + b, d + c];
        n += 1;
    }
    rows
};

/// The cells without a piece of the mover, in some order. It gives each placing of the enemy's pieces a number.
#[derive(Default)]
pub struct Order {
    /// The bit of each cell.
    points: [u16; CELLS],
    count: usize,
}

impl Order {
    /// The order of `cells`, of which there are at most 15.
    pub fn new(cells: impl IntoIterator<Item = u8>) -> Self {
        let mut order = Self::default();
        for (point, cell) in order.points.iter_mut().zip(cells) {
            *point = 1 << (cell % 16);
            order.count += 1;
        }
        order
    }

    /// The cells beside `own`, from the top left. Version 1 has no other order.
    pub fn plain(own: u16) -> Self {
        Self::new((0..16).filter(|cell| own >> cell & 1 == 0))
    }

    /// The place of `enemy` among the ways to put two, then three, then four pieces on these cells.
    #[inline(never)] // The loop needs all the registers.
    pub fn place(&self, enemy: u16) -> u16 {
        let count = self.count % CELLS;
        let (mut place, mut pieces) = (0, 0);
        for (point, choices) in self.points[..count].iter().zip(&CHOICES) {
            if enemy & point != 0 {
                place += choices[pieces % 4];
                pieces += 1;
            }
        }
        let [_, pairs, triples, _] = CHOICES[count];
        match pieces {
            ..=2 => place,
            3 => place + pairs,
            _ => place + pairs + triples,
        }
    }
}

/// The place of `enemy` among the ways to put two, then three, then four pieces beside `own`, in the plain order.
pub fn place(own: u16, enemy: u16) -> u16 {
    Order::plain(own).place(enemy)
}
