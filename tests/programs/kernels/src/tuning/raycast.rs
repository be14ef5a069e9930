//! Casts rays through a maze in fixed point, and finds the height and shade of each column of the view.

use crate::{mix, next};

const SIZE: usize = 16;
const COLUMNS: usize = 64;
const HEIGHT: u16 = 200;

type Maze = [[u8; SIZE]; SIZE];

/// In 256ths of a cell.
#[derive(Clone, Copy)]
struct Vector {
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Default)]
struct Column {
    height: u8,
    shade: u8,
}

/// A ray's progress along one axis. Distances are in 64ths of a cell.
struct Axis {
    cell: i16,
    step: i16,
    /// From the eye to the next line of the grid.
    distance: u16,
    /// From one line to the next.
    spacing: u16,
}

impl Axis {
    fn new(position: i16, direction: i16) -> Self {
        let spacing = 16384 / direction.unsigned_abs().max(1);
        let within = (position & 255) as u16;
        let (step, ahead) = if direction < 0 { (-1, within) } else { (1, 256 - within) };
        Self { cell: position >> 8, step, distance: ((u32::from(ahead) * u32::from(spacing)) >> 8) as u16, spacing }
    }

    /// Crosses the next line, and returns its distance.
    fn advance(&mut self) -> u16 {
        let crossed = self.distance;
        self.cell += self.step;
        self.distance += self.spacing;
        crossed
    }
}

fn cast(maze: &Maze, eye: Vector, ray: Vector) -> Column {
    let (mut x, mut y) = (Axis::new(eye.x, ray.x), Axis::new(eye.y, ray.y));
    loop {
        let is_side = x.distance < y.distance;
        let distance = if is_side { x.advance() } else { y.advance() };
        let wall = maze[y.cell as usize][x.cell as usize];
        if wall != 0 {
            return Column { height: (HEIGHT * 64 / distance.max(64)) as u8, shade: 2 * wall + u8::from(is_side) };
        }
    }
}

fn render(maze: &Maze, eye: Vector, facing: Vector, view: &mut [Column; COLUMNS]) {
    for (offset, column) in (-(COLUMNS as i16) / 2..).zip(view) {
        let ray = Vector { x: facing.x - facing.y * offset / 48, y: facing.y + facing.x * offset / 48 };
        *column = cast(maze, eye, ray);
    }
}

/// Turns about in the middle of a hall with pillars.
pub fn run(mut seed: u16) -> u16 {
    let mut maze = [[1; SIZE]; SIZE];
    for row in &mut maze[1..SIZE - 1] {
        for cell in &mut row[1..SIZE - 1] {
            seed = next(seed);
            *cell = if seed & 15 == 0 { 2 + (seed >> 14) as u8 } else { 0 };
        }
    }
    let (mut facing, mut view, mut checksum) = (Vector { x: 256, y: 0 }, [Column::default(); COLUMNS], 0);
    for _ in 0..26 {
        seed = next(seed);
        let eye = Vector { x: 0x800 + (seed & 255) as i16, y: 0x700 + (seed >> 8) as i16 };
        render(&maze, eye, facing, &mut view);
        for column in &view {
            checksum = mix(mix(checksum, column.height.into()), column.shade.into());
        }
        facing.x -= facing.y >> 2;
        facing.y += facing.x >> 2;
    }
    checksum
}
