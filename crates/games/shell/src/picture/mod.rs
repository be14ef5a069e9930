//! The picture in the window, drawn on any [`Surface`]. Nothing here calls Windows.

mod canvas;
mod furniture;
mod geometry;
mod layout;
mod panels;
mod sketch;
mod stones;

pub use canvas::{Canvas, Display, Ink, Sprite, Surface, Text};
pub use geometry::{Area, Pair, xy};
pub use layout::Layout;
pub use panels::Phrase;
pub use sketch::{SOLID, Sketch, Stencil, Touch};

use boardgame::{Cell, Game, Scene, Side};

/// The rule sets of the game that `A` draws.
pub type RulesOf<A> = <<A as Art>::Game as Game>::Rules;

/// The parts of the picture that belong to one game.
pub trait Art {
    /// The game.
    type Game: Game;

    /// The name of a rule set.
    fn name(rules: RulesOf<Self>) -> Phrase;

    /// Paints the lines or squares on the bare wood of the [`field`](Layout::field).
    fn paint_field(canvas: &mut Canvas, layout: &Layout, rules: RulesOf<Self>);

    /// Paints a reminder of the rules in `area`.
    fn paint_rules(canvas: &mut Canvas, area: Area, rules: RulesOf<Self>);

    /// Shows in `area` that `side` has `count` pieces.
    fn paint_count(canvas: &mut Canvas, area: Area, side: Side, count: u8);

    /// Draws the game's sign, three times as tall as it is wide.
    fn draw_emblem(sketch: &mut Sketch);
}

fn area_of<G: Game>(layout: &Layout, cell: Cell) -> Area {
    layout.cell(cell.column::<G>(), cell.row::<G>())
}

/// Paints every pixel of `clip`. It may also paint text outside it.
pub fn paint<A: Art>(surface: &mut dyn Surface, clip: Area, layout: &Layout, scene: &Scene<A::Game>) {
    let canvas = &mut Canvas::new(surface, clip, layout.display);
    let on_field = canvas.is_within(layout.field());
    if !on_field {
        canvas.table(layout.window);
    }
    if canvas.touches(layout.frame().inset(-16, -24)) {
        canvas.board(layout);
    }
    if canvas.touches(layout.field()) {
        A::paint_field(canvas, layout, scene.rules());
        for cell in Cell::all::<A::Game>().filter(|&cell| scene.look(cell) != Default::default()) {
            let area = area_of::<A::Game>(layout, cell);
            if canvas.touches(area) {
                canvas.cell(area, scene.look(cell));
            }
        }
    }
    if !on_field {
        panels::paint::<A>(canvas, layout, scene);
    }
}

/// Reports every area that looks different in the `new` scene. Some may be empty.
pub fn changes<G: Game>(layout: &Layout, old: &Scene<G>, new: &Scene<G>, changed: &mut dyn FnMut(Area)) {
    if old.rules() == new.rules() {
        for cell in Cell::all::<G>().filter(|&cell| old.look(cell) != new.look(cell)) {
            changed(area_of::<G>(layout, cell));
        }
    } else {
        changed(layout.field());
        changed(layout.places.rules);
    }
    panels::changes(layout, old.status(), new.status(), changed);
}
