//! Chinese characters, written with a brush while the program is compiled.

/// A point on the path of a brush: across, down, and the brush's width there.
pub type Touch = [u8; 3];

/// A picture for [`Sketch::picture`](crate::Sketch::picture), which is a game's emblem.
///
/// It is 64 units wide and 155 high. Its rows are those of an EGA, so 4 of them hold 5 units.
pub type Emblem = [[u8; 8]; 123];

/// An emblem with nothing on it.
pub const BLANK: Emblem = [[0xFF; _]; _];

/// An emblem with 棋 at its foot, in which the names of most board games end.
pub const QI: Emblem = brushwork(
    BLANK,
    &[
        &[[5, 117, 3], [14, 116, 2], [23, 114, 3]],
        &[[15, 104, 4], [15, 125, 3], [15, 149, 3]],
        &[[14, 118, 2], [10, 129, 2], [4, 138, 1]],
        &[[17, 124, 1], [23, 129, 3]],
        &[[27, 113, 3], [42, 111, 2], [57, 110, 3]],
        &[[34, 104, 3], [34, 135, 2]],
        &[[49, 102, 4], [49, 134, 2]],
        &[[35, 120, 1], [46, 119, 2]],
        &[[35, 128, 1], [46, 127, 2]],
        &[[23, 137, 3], [42, 135, 2], [59, 135, 4]],
        &[[36, 141, 4], [31, 146, 2], [25, 149, 1]],
        &[[47, 140, 1], [55, 147, 5]],
    ],
);

/// Adds `strokes` to an emblem.
pub const fn brushwork(mut rows: Emblem, strokes: &[&[Touch]]) -> Emblem {
    const DABS: i32 = 24;
    const fn between(path: &[Touch], dab: usize, axis: usize) -> i32 {
        let (from, share) = (dab / DABS as usize, dab as i32 % DABS);
        path[from][axis] as i32 * (DABS - share) + path[from + 1][axis] as i32 * share
    }
    let mut stroke = 0;
    while stroke < strokes.len() {
        let (path, mut dab) = (strokes[stroke], 0);
        while dab < (path.len() - 1) * DABS as usize {
            let (x, y, radius) = (between(path, dab, 0), between(path, dab, 1), (between(path, dab, 2) + DABS) / 2);
            // The compiler interprets this slowly, so it looks only at the box around the dab.
            let mut row = (y - radius) * 4 / 5 / DABS;
            while row * DABS * 5 / 4 <= y + radius {
                let (down, mut column) = (row * DABS * 5 / 4 - y, (x - radius + DABS - 1) / DABS);
                let room = radius * radius - down * down;
                while column * DABS <= x + radius {
                    let across = column * DABS - x;
                    if across * across <= room {
                        rows[row as usize][column as usize / 8] &= !(0x80 >> (column % 8));
                    }
                    column += 1;
                }
                row += 1;
            }
            dab += 1;
        }
        stroke += 1;
    }
    rows
}
