//! Where everything goes, for any size of window and shape of pixel.

use boardgame::{Cell, Game};

use crate::coordinates::SmallType;
use crate::{Area, Display, Pair, xy};

/// The widest cell. It keeps a stone's stencil within its limit.
const MAX_CELL: i16 = 144;
/// The fewest rows that a cell should have. To keep them, the frame gives up its large letters and its depth.
const LEGIBLE_CELL: i16 = 14;
/// The smallest cell that can be played on.
const LEAST_CELL: Pair = xy(10, 6);
/// The characters across a plaque.
const PLAQUE_CHARACTERS: i16 = 16;
/// The size of the emblem where pixels are square.
const EMBLEM: Pair = xy(64, 155);

/// The shape of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of cells across.
    pub columns: u8,
    /// The number of cells down.
    pub rows: u8,
}

impl Grid {
    /// The board of `G`.
    pub const fn of<G: Game>() -> Self {
        Self { columns: G::COLUMNS, rows: G::ROWS }
    }

    pub(crate) fn cell(self, column: u8, row: u8) -> Cell {
        Cell(row * self.columns + column)
    }
}

/// The places of the plaques and the emblem. One that does not fit is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Places {
    pub black: Area,
    pub rules: Area,
    pub white: Area,
    pub emblem: Area,
    pub message: Area,
    /// One line under the board, for a window too narrow for the others.
    pub strip: Area,
    /// The offer to zoom, in a window too small for the board.
    pub zoom: Area,
}

/// The board in the middle of a window, and what stands around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(crate) display: Display,
    pub(crate) window: Area,
    pub(crate) places: Places,
    grid: Grid,
    cell_size: Pair,
    field: Area,
    frame: Area,
    depth: i16,
    /// Whether the frame has room for the display's own characters.
    pub(crate) is_lettered: bool,
}

impl Layout {
    /// Lays out the board of `G` in a window of `size`.
    pub fn of<G: Game>(display: Display, size: Pair) -> Self {
        Self::with_grid(display, size, Grid { columns: G::spec().columns, rows: G::spec().rows })
    }

    /// Lays out a board of any shape: between the plaques if that leaves it large enough, or else above a strip.
    /// A window that has no room for that [is too small](Self::is_too_small).
    pub fn with_grid(display: Display, size: Pair, grid: Grid) -> Self {
        let window = Area::new(xy(0, 0), size);
        let plaque_width = PLAQUE_CHARACTERS * display.character.x;
        let beside = plaque_width + 16;
        let strip_height = display.line + 6;

        let wide = Self::board_in(window.inset(beside, 0), window, display, grid);
        let below = strip_height + 4;
        let mut narrow = Self::board_in(window.rows(0, size.y - below), window, display, grid);
        let plaques_fit = size.y >= 2 * wide.plaque_height() + 14 && wide.frame.left >= beside;
        if plaques_fit && wide.is_playable() && 4 * wide.cell_size.x >= 3 * narrow.cell_size.x {
            return Self { places: wide.plaques(plaque_width), ..wide };
        }
        let width = (plaque_width + 10 * display.character.x).max(narrow.frame.size().x).min(size.x - 4);
        if !narrow.is_playable() {
            return narrow.without_board(xy(width, strip_height));
        }
        let top = (narrow.frame.bottom + narrow.depth + below / 2).min(size.y - below + 2);
        narrow.places.strip = window.rows(top, strip_height).middle(xy(width, strip_height));
        narrow
    }

    /// Like [`of`](Self::of), but a tall window, such as a phone's, has the plaques in two columns under the board.
    pub fn upright<G: Game>(display: Display, size: Pair) -> Self {
        let usual = Self::of::<G>(display, size);
        // On a wider plaque the small stones would not be round.
        let (height, width) = (usual.plaque_height(), (size.x / 2 - 16).min(19 * display.character.x) & -8);
        let least_drop = (height + 12) & -4;
        let rows = (size.y - least_drop - height - 16).min(size.x + 4);
        // The many points of a large board need the room more than its coordinates do.
        let is_lettered = usual.is_lettered && usual.grid.columns <= 8;
        let board = Self::framed(usual.window.rows(0, rows), usual.window, display, usual.grid, is_lettered, 4);
        let fits = width >= PLAQUE_CHARACTERS * display.character.x && board.is_playable();
        if !fits || !usual.places.message.is_empty() || 4 * board.cell_size.x < 3 * usual.cell_size.x {
            return usual;
        }
        let drop = (size.y - rows - height - 20).clamp(least_drop, 2 * least_drop) & -4;
        let (across, top) = ((size.x / 2) & -8, (rows + size.y - drop - height - 10) / 2);
        let left = (((size.x - across - width) / 2) & -8) + 1;
        let plaque = |x, y| Area::new(xy(left + x, top + y), xy(width, height));
        let (black, white, rules, message) = (plaque(0, 0), plaque(0, drop), plaque(across, 0), plaque(across, drop));
        Self { places: Places { black, white, rules, message, ..Places::default() }, ..board }
    }

    fn is_playable(&self) -> bool {
        self.cell_size.x >= LEAST_CELL.x && self.cell_size.y >= LEAST_CELL.y
    }

    /// Only a strip of `size`, and the offer to zoom: under it if there is room, and else beside it.
    fn without_board(self, size: Pair) -> Self {
        let room = self.window.size();
        let (size, step) = if room.y >= 2 * size.y + 2 {
            (size, xy(0, size.y + 2))
        } else {
            let width = size.x.min(room.x / 2 - 2);
            (xy(width, size.y), xy(width + 2, 0))
        };
        let strip = self.window.middle(size).moved(-step.x / 2, -step.y / 2);
        let places = Places { strip, zoom: strip.moved(step.x, step.y), ..Places::default() };
        Self { places, field: Area::default(), frame: Area::default(), ..self }
    }

    /// Whether the window is too small to play in. It then shows no board, but the status and an offer to zoom.
    pub fn is_too_small(&self) -> bool {
        self.field.is_empty()
    }

    /// The board alone in `room`, in the fullest frame that leaves its cells legible.
    fn board_in(room: Area, window: Area, display: Display, grid: Grid) -> Self {
        let size = room.size();
        let lettered = size.y >= 16 * display.character.y && size.x >= 32 * display.character.x;
        let full = Self::framed(room, window, display, grid, lettered, (size.y / 40).clamp(1, 9));
        if full.cell_size.y >= LEGIBLE_CELL { full } else { Self::framed(room, window, display, grid, false, 1) }
    }

    fn framed(room: Area, window: Area, display: Display, grid: Grid, lettered: bool, depth: i16) -> Self {
        let (size, count) = (room.size(), xy(grid.columns.into(), grid.rows.into()));
        // The frame at the left and the bottom has the coordinates. The thinnest has next to none opposite them.
        let (written, plain) = if lettered {
            let width = 2 * display.character.x + 4;
            let border = xy(width, display.rows_for(width).max(display.character.y + 3));
            (border, border)
        } else {
            let margin = SmallType::of(&display).margin(grid.rows);
            (margin, xy((3 * depth).min(margin.x), (2 * depth).min(margin.y)))
        };
        let edges = xy(2 * depth + 2, 3 * depth + if depth > 1 { 2 } else { 0 });
        let spare = xy(size.x - written.x - plain.x - edges.x, size.y - written.y - plain.y - edges.y);
        let cell_size = largest_cell(display, xy(spare.x / count.x, spare.y / count.y), lettered);
        let field = Area { left: room.left + written.x - plain.x, bottom: room.bottom - written.y + plain.y, ..room }
            .middle(xy(count.x * cell_size.x, count.y * cell_size.y));
        let aligned = field.left & alignment_mask(cell_size.x);
        let field = field.moved(if aligned > room.left + written.x { aligned - field.left } else { 0 }, -depth / 2);
        let frame =
            Area { left: field.left - written.x, bottom: field.bottom + written.y, ..field.inset(-plain.x, -plain.y) };
        Self { display, window, places: Places::default(), grid, cell_size, field, frame, depth, is_lettered: lettered }
    }

    /// The height of the title on a plaque.
    pub(crate) fn title_height(&self) -> i16 {
        self.display.line.max(self.display.character.y + 2)
    }

    /// The height of a plaque with a row of small stones, or two lines of text, under its title.
    fn plaque_height(&self) -> i16 {
        3 * self.title_height() + 6
    }

    /// Plaques are copies too, and bring some of the background with them, whose pattern repeats every 4 pixels.
    fn plaques(&self, width: i16) -> Places {
        let height = self.plaque_height();
        let drop = (self.frame.size().y + self.depth - 3 - height).max(height + 9) & -4;
        // To make room for the third, the plaques may reach above and below the board.
        let for_three = 2 * ((height + 11) & -4);
        let drop = if for_three + height + 8 <= self.window.bottom { drop.max(for_three) } else { drop };
        // With its outline, a plaque starts on a byte of the screen.
        let left = ((self.frame.left - width - ((self.frame.left - width) / 2).min(width / 4)) & -8) + 1;
        let top = (self.window.bottom - drop - height) / 2 - 1;
        let across = (self.frame.right + self.frame.left - width - 2 * left + 4) & -8;
        let plaque = |x, y| Area::new(xy(left + x, top + y), xy(width, height));
        let emblem = xy(EMBLEM.x, self.display.rows_for(EMBLEM.y).min(EMBLEM.y));
        let sign =
            Area::new(xy((left + across + (width - emblem.x) / 2 + 4) & -8, top + (drop - emblem.y) / 2), emblem);
        Places {
            black: plaque(0, 0),
            rules: if (drop / 2) & -4 >= height + 8 { plaque(0, (drop / 2) & -4) } else { Area::default() },
            white: plaque(0, drop),
            emblem: if drop >= emblem.y + 8 { sign } else { Area::default() },
            message: plaque(across, drop),
            ..Places::default()
        }
    }

    /// The size of the window.
    pub fn size(&self) -> Pair {
        self.window.size()
    }

    /// The shape of the board.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The size of a cell, which looks square.
    pub fn cell_size(&self) -> Pair {
        self.cell_size
    }

    /// All the cells together.
    pub fn field(&self) -> Area {
        self.field
    }

    /// The cell in `column` and `row`.
    pub fn cell(&self, column: u8, row: u8) -> Area {
        Area::new(self.field.origin(), self.cell_size)
            .moved(i16::from(column) * self.cell_size.x, i16::from(row) * self.cell_size.y)
    }

    /// The column and row of the cell that holds `point`.
    pub fn locate(&self, point: Pair) -> Option<(u8, u8)> {
        let Area { left, top, right, bottom } = self.field;
        let inside = (left..right).contains(&point.x) && (top..bottom).contains(&point.y);
        inside.then(|| (((point.x - left) / self.cell_size.x) as u8, ((point.y - top) / self.cell_size.y) as u8))
    }

    pub(crate) fn frame(&self) -> Area {
        self.frame
    }

    /// The height of the board's front edge.
    pub(crate) fn depth(&self) -> i16 {
        self.depth
    }
}

/// Cells are copies of one another, so they keep to the steps that sprites want: 8 pixels if they can, or else 2.
fn alignment_mask(cell_width: i16) -> i16 {
    if cell_width >= 32 { -8 } else { -2 }
}

/// The largest cell within `limit` that looks square. In a frame with small letters a tiny one may be a little higher.
fn largest_cell(display: Display, limit: Pair, lettered: bool) -> Pair {
    let width_by_height = limit.y.clamp(0, MAX_CELL) * display.pixel.y / display.pixel.x;
    let width = limit.x.min(width_by_height).clamp(1, MAX_CELL);
    let width = (width & alignment_mask(width)).max(2);
    let height = display.rows_for(width);
    let height = height + i16::from(!lettered && height < LEGIBLE_CELL && height < limit.y);
    xy(width, height.clamp(2, MAX_CELL) & -2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn grid(columns: u8, rows: u8) -> Grid {
        Grid { columns, rows }
    }

    const GRIDS: [Grid; 6] = [grid(4, 4), grid(8, 8), grid(15, 15), grid(7, 6), grid(3, 9), grid(15, 2)];

    fn layouts() -> impl Iterator<Item = Layout> {
        let displays = [(38, 48, 12), (5, 12, 8), (11, 16, 12), (1000, 1000, 16)]
            .map(|(x, y, line)| Display::new(xy(x, y), xy(8, line), true));
        let lengths = || (0..800).step_by(13).chain([1920, 8000]);
        let sizes = move || lengths().flat_map(move |x| lengths().map(move |y| xy(x, y)));
        displays.into_iter().flat_map(move |display| {
            sizes().flat_map(move |size| GRIDS.map(|grid| Layout::with_grid(display, size, grid)))
        })
    }

    #[test]
    fn the_board_is_centred_and_its_cells_look_square() {
        for Layout { window, field, cell_size, display: Display { pixel, .. }, .. } in
            layouts().filter(|it| !it.is_too_small())
        {
            assert!((field.centre().x - window.centre().x).abs() <= 8, "{window:?}");
            assert!((field.centre().y - window.centre().y).abs() <= 20, "{window:?}");
            assert!((cell_size.x * pixel.x - cell_size.y * pixel.y).abs() <= 2 * pixel.y, "{window:?}");
        }
    }

    #[test]
    fn everything_is_inside_the_window_and_nothing_hides_the_board() {
        for layout in layouts().filter(|layout| layout.window.right >= 40 && layout.window.bottom >= 70) {
            let Places { black, rules, white, emblem, message, strip, zoom } = layout.places;
            assert_eq!(zoom.is_empty(), !layout.is_too_small(), "{layout:?}");
            assert!(message.is_empty() != strip.is_empty(), "the result has one place in {layout:?}");
            let areas = [layout.frame, black, rules, white, emblem, message, strip, zoom];
            for (index, area) in areas.iter().enumerate().filter(|(_, area)| !area.is_empty()) {
                assert!(layout.window.covers(area), "{index} in {layout:?}");
                assert!(areas[..index].iter().all(|other| other.overlap(area).is_none()), "{index} in {layout:?}");
            }
        }
    }

    #[test]
    fn a_tall_window_has_its_plaques_under_the_board() {
        let upright = |size| Layout::upright::<twoeat_core::Position>(Display::new(xy(1, 1), xy(8, 14), true), size);
        assert!(upright(xy(390, 560)).places.strip.is_empty());
        for layout in (200..900).step_by(7).flat_map(|x| (300..1200).step_by(11).map(move |y| upright(xy(x, y)))) {
            let Places { black, rules, white, message, .. } = layout.places;
            let areas = [layout.frame, black, rules, white, message];
            for (index, area) in areas.iter().enumerate().filter(|(_, area)| !area.is_empty()) {
                assert!(layout.window.covers(area), "{index} in {layout:?}");
                assert!(areas[..index].iter().all(|other| other.overlap(area).is_none()), "{index} in {layout:?}");
            }
        }
    }

    #[test]
    fn gomoku_keeps_its_cells_on_a_cga_and_gives_way_to_the_status_in_half_of_it() {
        let in_window = |size| Layout::with_grid(Display::new(xy(5, 12), xy(8, 8), false), size, grid(15, 15));
        assert_eq!(in_window(xy(640, 162)).field().size().y, 150);
        let half = in_window(xy(640, 72));
        assert!(half.is_too_small() && half.locate(xy(320, 36)).is_none());
    }

    #[test]
    fn a_click_finds_its_own_cell_and_a_far_one_finds_none() {
        let layout = Layout::with_grid(Display::new(xy(38, 48), xy(8, 12), true), xy(640, 284), grid(7, 6));
        assert_eq!(layout.field().size(), xy(7 * layout.cell_size.x, 6 * layout.cell_size.y));
        let far = [i16::MIN, -256, i16::MAX];
        for x in (-300..1000).chain(far) {
            for y in (-100..600).chain(far) {
                let holds = |area: Area| (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y);
                match layout.locate(xy(x, y)) {
                    Some((column, row)) => assert!(column < 7 && row < 6 && holds(layout.cell(column, row))),
                    None => assert!(!holds(layout.field())),
                }
            }
        }
    }
}
