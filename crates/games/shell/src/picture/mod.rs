//! The picture in the window, drawn on any [`Surface`]. Nothing here calls Windows.

mod canvas;
mod furniture;
mod geometry;
mod layout;
mod panels;
mod sketch;
mod stones;
mod words;

pub use canvas::{Canvas, Display, Ink, Sprite, Surface, Text};
pub use geometry::{Area, Pair, xy};
pub use layout::Layout;
pub use sketch::{Glow, Row, SOLID, Sketch, Stencil, Touch, brushwork};
pub use words::Phrase;

use boardgame::{Cell, Choice, Game, Look, Move, Scene, Side};
use stones::{SMALL_MARKS, STONE, with_shadow};

/// The rule sets of the game that `A` draws.
pub type RulesOf<A> = <<A as Art>::Game as Game>::Rules;

/// The parts of the picture that belong to one game.
pub trait Art {
    /// The game.
    type Game: Game;

    /// The name of a rule set.
    fn name(rules: RulesOf<Self>) -> Phrase;

    /// Whether `cell` is of dark wood.
    fn is_dark(cell: Cell, rules: RulesOf<Self>) -> bool;

    /// Paints the black lines of `cell`, which fills `area`. They must keep off the `stone` that stands there.
    fn paint_lines(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<&Area>, rules: RulesOf<Self>);

    /// Paints a reminder of the rules in `area`.
    fn paint_rules(canvas: &mut Canvas, area: &Area, rules: RulesOf<Self>);

    /// Shows in `area` that `side` has `count` pieces.
    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8);

    /// Draws the game's sign, which is 64 pixels wide and looks 155 high.
    fn draw_emblem(sketch: &mut Sketch);
}

/// The quickest way to bring an area up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Paint it afresh, layer by layer. That belongs off the screen.
    Repaint,
    /// Add the mark of the coming move to this cell.
    Choose(Cell),
    /// Light a title, or put it out.
    Invert,
}

fn area_of<G: Game>(layout: &Layout, cell: Cell) -> Area {
    layout.cell(cell.column::<G>(), cell.row::<G>())
}

/// Makes `change` in `clip`. [`Change::Repaint`] paints every pixel there, and may also paint text outside it.
#[inline(never)]
pub fn paint<A: Art>(surface: &mut dyn Surface, clip: &Area, change: Change, layout: &Layout, scene: &Scene<A::Game>) {
    let canvas = &mut Canvas::new(surface, *clip, &layout.display);
    match change {
        Change::Invert => canvas.surface.invert(clip),
        Change::Choose(cell) => canvas.choice(&area_of::<A::Game>(layout, cell), &scene.look(cell)),
        Change::Repaint => {
            if layout.places.message.covers(clip) {
                return panels::paint_message(canvas, layout, scene);
            }
            if !layout.field().covers(clip) {
                if !layout.places.white.covers(clip) && !layout.places.black.covers(clip) {
                    canvas.ground(layout, scene.settings().background);
                }
                panels::paint::<A>(canvas, layout, scene);
            }
            paint_cells::<A>(canvas, layout, scene, None);
        }
    }
}

/// Paints the cells. The piece on `lifted` is left out.
#[inline(never)]
fn paint_cells<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>, lifted: Option<Cell>) {
    let Some(part) = canvas.clip.overlap(&layout.field()) else { return };
    let corners = (layout.locate(part.origin()), layout.locate(xy(part.right - 1, part.bottom - 1)));
    let (Some((left, top)), Some((right, bottom))) = corners else { return };
    for row in top..bottom + 1 {
        for column in left..right + 1 {
            let (cell, area) = (Cell(row * A::Game::SIZE + column), &layout.cell(column, row));
            let look = if lifted == Some(cell) { Look::default() } else { scene.look(cell) };
            let (dark, stone) = (A::is_dark(cell, scene.rules()), &layout.display.share(area, STONE));
            match look.piece {
                None => canvas.wood(area, dark),
                Some(side) => canvas.sprite(Sprite::Cell(dark, look.piece), area, &|canvas| {
                    canvas.wood(area, dark);
                    canvas.stone(stone, side);
                }),
            }
            A::paint_lines(canvas, cell, area, look.piece.map(|_| stone), scene.rules());
            canvas.marks(area, &look);
            canvas.choice(area, &look);
        }
    }
}

/// Paints the marks of a move into `clip`, which is a cell off the screen, to have them ready for the first click.
pub fn rehearse(surface: &mut dyn Surface, clip: &Area, layout: &Layout) {
    Canvas::new(surface, *clip, &layout.display).rehearse(clip);
}

/// A piece on its way from one cell to another.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    step: Move,
    frame: i16,
}

impl Slide {
    /// The places in which the piece shows between its two cells.
    const STOPS: i16 = 2;

    /// The pictures of `step`, in order.
    pub fn frames(step: Move) -> impl Iterator<Item = Self> {
        (1..Self::STOPS + 1).map(move |frame| Self { step, frame })
    }

    /// The two cells, which each frame repaints.
    pub fn area<G: Game>(&self, layout: &Layout) -> Area {
        let Move { from, to } = self.step;
        let last = area_of::<G>(layout, Cell(from.0.max(to.0)));
        Area { right: last.right, bottom: last.bottom, ..area_of::<G>(layout, Cell(from.0.min(to.0))) }
    }

    /// Paints `clip` in this frame. `scene` is the one before the move.
    pub fn paint<A: Art>(&self, surface: &mut dyn Surface, clip: &Area, layout: &Layout, scene: &Scene<A::Game>) {
        let canvas = &mut Canvas::new(surface, *clip, &layout.display);
        paint_cells::<A>(canvas, layout, scene, Some(self.step.from));
        let (from, to) = (area_of::<A::Game>(layout, self.step.from), area_of::<A::Game>(layout, self.step.to));
        let part = |distance: i16| distance * self.frame / (Self::STOPS + 1);
        let place = from.moved(part(to.left - from.left), part(to.top - from.top));
        if let Some(side) = scene.look(self.step.from).piece {
            canvas.stone(&layout.display.share(&place, STONE), side);
        }
    }
}

/// Reports every area that looks different in the `new` scene. Some may be empty.
#[inline(never)]
pub fn changes<G: Game>(layout: &Layout, old: &Scene<G>, new: &Scene<G>, changed: &mut dyn FnMut(&Area, Change)) {
    if old.rules() != new.rules() || old.settings().background != new.settings().background {
        return changed(&layout.window, Change::Repaint);
    }
    for cell in Cell::all::<G>() {
        let (mut was, is) = (old.look(cell), new.look(cell));
        if was == is {
            continue;
        }
        let area = area_of::<G>(layout, cell);
        let halo = was.choice == Some(Choice::Selected) || is.choice == Some(Choice::Selected);
        let unmarked = was.choice.is_none();
        (was.choice, was.worth) = (is.choice, is.worth);
        if unmarked && was == is {
            changed(&area, Change::Choose(cell));
        } else if halo || was.hint != is.hint || was.cursor != is.cursor {
            changed(&area, Change::Repaint);
        } else if was.piece == is.piece {
            changed(&layout.display.share(&area, SMALL_MARKS), Change::Repaint);
        } else if let Some(stone) = &with_shadow(&layout.display.share(&area, STONE)).overlap(&area) {
            changed(stone, Change::Repaint);
        }
    }
    panels::changes(layout, old, new, changed);
}
