//! A board game's picture: the board, the stones, the marks on them and the plaques beside them.
//!
//! A front end supplies a [`Surface`] to paint on, and a game supplies its [`Art`]. [`Layout`] says where things go,
//! [`paint`] paints any part of a scene, and [`changes`] finds the parts in which two scenes differ.
#![no_std]
#![forbid(unsafe_code)]

mod board;
mod brush;
mod canvas;
mod compat;
mod coordinates;
mod figures;
mod geometry;
mod layout;
mod lines;
mod panels;
pub mod raster;
mod sketch;
mod skin;
mod stones;
mod study;

pub use brush::{BLANK, Emblem, QI, Touch, brushwork};
pub use canvas::{Canvas, Display, Ink, Sprite, Surface, Text};
pub use compat::{Phrase, rehearse};
pub use geometry::{Area, Pair, xy};
pub use layout::{Grid, Layout};
pub use lines::notice;
pub use sketch::{Glow, Row, SOLID, Sketch, Stencil};
pub use skin::{MAX_SKIN_FILE_BYTES, Skin, SkinChoice, SkinError, SkinList};

use boardgame::study::{Action, Sheet};
use boardgame::{Cell, Choice, Ending, Foul, Game, Look, Move, Scene, Settings, Side};
use stones::{RING_WIDTH, SMALL_MARKS, TARGET_WIDTH, with_shadow};
use study::Page;
use texts::TextId;

/// The rule sets of the game that `A` draws.
pub type RulesOf<A> = <<A as Art>::Game as Game>::Rules;

/// The parts of the picture that belong to one game.
pub trait Art {
    /// The game.
    type Game: Game;

    /// The width of a stone, in sixteenths of its cell's.
    const STONE: i16;

    /// That width, as the code that serves every game reads it. A game leaves this as it is.
    #[inline(always)]
    fn stone_width() -> i16 {
        Self::STONE
    }

    /// The name of a rule set: a `plaque` text of the game's catalogue. Every new game must give it.
    fn rules_name(rules: RulesOf<Self>) -> TextId {
        compat::rules_name::<Self>(rules)
    }

    /// The words for one of the game's own endings: a `detail` text of its catalogue. Every new game must give them.
    fn ending(ending: Ending) -> TextId {
        compat::ending::<Self::Game>(ending)
    }

    /// Why a cell is forbidden: a `notice` text. A game that has [fouls](Game::fouls) gives it.
    fn foul(_foul: Foul) -> TextId {
        texts::notice::FORBIDDEN
    }

    /// The words for an [exercise](Game::exercise): the `notice` that introduces it, and a `detail` text for its task.
    fn exercise(_number: u8) -> (TextId, TextId) {
        (texts::plaque::LESSON, texts::game::HOW_TO_MOVE)
    }

    /// The first release's form of [`rules_name`](Self::rules_name).
    #[doc(hidden)]
    fn name(_rules: RulesOf<Self>) -> Phrase {
        Phrase::Own(0)
    }

    /// Paints what is quicker to paint for the whole board than cell by cell. It comes before the cells.
    fn paint_board(_canvas: &mut Canvas, _layout: &Layout) {}

    /// Paints `cell`, which fills `area`, and the stone that has its place there.
    fn paint_cell(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: RulesOf<Self>);

    /// Paints over `cell` whatever the game's own [options](Game::OPTIONS) add to it. The marks of moves come later.
    fn paint_options(_canvas: &mut Canvas, _cell: Cell, _area: &Area, _settings: &Settings) {}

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
pub fn paint<A: Art>(surface: &mut dyn Surface, clip: &Area, change: Change, layout: &Layout, scene: &Scene<A::Game>) {
    let canvas = &mut Canvas::new(surface, *clip, &layout.display, scene.settings());
    match change {
        Change::Invert => canvas.surface.invert(clip),
        Change::Choose(cell) => canvas.choice_mark::<A::Game>(&area_of::<A::Game>(layout, cell), &scene.look(cell)),
        Change::Repaint => repaint::<A>(canvas, layout, scene),
    }
}

/// Paints only the layers that show in the canvas's clip.
fn repaint<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>) {
    let (clip, places) = (canvas.clip, &layout.places);
    if layout.is_too_small() {
        return panels::paint_without_board::<A>(canvas, layout, scene.status());
    }
    if let Some(page) = &Page::of::<A>(layout, scene) {
        return repaint_review::<A>(canvas, layout, scene, page);
    }
    if places.message.covers(&clip) {
        return panels::paint_message::<A>(canvas, layout, scene);
    }
    if !layout.field().covers(&clip) {
        if !places.white.covers(&clip) && !places.black.covers(&clip) {
            canvas.background::<A::Game>(layout);
        }
        panels::paint::<A>(canvas, layout, scene);
    }
    paint_cells::<A>(canvas, layout, scene, None);
}

/// The same with the panels of a review in place of the plaques.
fn repaint_review<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>, page: &Page) {
    if !layout.field().covers(&canvas.clip) {
        if !page.covers(&canvas.clip) {
            canvas.background::<A::Game>(layout);
        }
        page.paint(canvas);
    }
    paint_cells::<A>(canvas, layout, scene, None);
    page.paint_scores(canvas);
}

/// What a click at `point` asks for, if that is on the panels of a review.
pub fn action_at<A: Art>(layout: &Layout, scene: &Scene<A::Game>, point: Pair) -> Option<Action> {
    Page::of::<A>(layout, scene)?.action_at(point)
}

/// Paints the cells. The piece on `lifted` is left out.
fn paint_cells<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>, lifted: Option<Cell>) {
    let Some(part) = canvas.clip.overlap(&layout.field()) else { return };
    let corners = (layout.locate(part.origin()), layout.locate(xy(part.right - 1, part.bottom - 1)));
    let (Some((left, top)), Some((right, bottom))) = corners else { return };
    A::paint_board(canvas, layout);
    let stone = layout.display.circle_in(&Area::new(xy(0, 0), layout.cell_size()), A::stone_width());
    for row in top..bottom + 1 {
        for column in left..right + 1 {
            let (cell, area) = (layout.grid().cell(column, row), &layout.cell(column, row));
            let look = if lifted == Some(cell) { Look::default() } else { scene.look(cell) };
            A::paint_cell(canvas, cell, area, look.piece.zip(Some(&stone.moved(area.left, area.top))), scene.rules());
            A::paint_options(canvas, cell, area, scene.settings());
            canvas.marks::<A::Game>(area, &look);
            if A::Game::spec().numbering_option.is_some() && look.number > 0 {
                canvas.stone_number(area, &look);
            }
            canvas.choice_mark::<A::Game>(area, &look);
        }
    }
}

/// Paints the marks of a move into `clip`, which is a cell off the screen, to have them ready for the first click.
pub fn preload_marks<G: Game>(surface: &mut dyn Surface, clip: &Area, layout: &Layout) {
    // One pixel of each is enough to have its stencil drawn.
    Canvas::new(surface, clip.middle(xy(1, 1)), &layout.display, &boardgame::Settings::default())
        .common_marks::<G>(clip);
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

    /// The smallest area that holds the two cells. Each frame repaints it.
    pub fn area<G: Game>(&self, layout: &Layout) -> Area {
        area_of::<G>(layout, self.step.from).joined(&area_of::<G>(layout, self.step.to))
    }

    /// Paints `clip` in this frame. `scene` is the one before the move.
    pub fn paint<A: Art>(&self, surface: &mut dyn Surface, clip: &Area, layout: &Layout, scene: &Scene<A::Game>) {
        let canvas = &mut Canvas::new(surface, *clip, &layout.display, scene.settings());
        paint_cells::<A>(canvas, layout, scene, Some(self.step.from));
        let (from, to) = (area_of::<A::Game>(layout, self.step.from), area_of::<A::Game>(layout, self.step.to));
        let part = |distance: i16| distance * self.frame / (Self::STOPS + 1);
        let place = from.moved(part(to.left - from.left), part(to.top - from.top));
        if let Some(side) = scene.look(self.step.from).piece {
            canvas.stone(&layout.display.circle_in(&place, A::stone_width()), side);
        }
    }
}

/// Reports every area that looks different in the `new` scene. Some may be empty.
pub fn changes<A: Art>(
    layout: &Layout,
    old: &Scene<A::Game>,
    new: &Scene<A::Game>,
    changed: &mut dyn FnMut(&Area, Change),
) {
    if is_restyled::<A::Game>(old.settings(), new.settings()) {
        return changed(&layout.window, Change::Repaint);
    }
    if layout.is_too_small() {
        return panels::changes::<A>(layout, old, new, changed);
    }
    let has_new_rules = old.rules() != new.rules();
    if has_new_rules {
        changed(&layout.field(), Change::Repaint);
        changed(&layout.places.rules, Change::Repaint);
    } else {
        cell_changes::<A>(layout, old, new, changed);
    }
    match (&Page::of::<A>(layout, old), &Page::of::<A>(layout, new)) {
        (None, None) => panels::changes::<A>(layout, old, new, changed),
        (Some(old), Some(new)) => old.changes(new, changed),
        (Some(page), None) | (None, Some(page)) => page.all_areas(changed),
    }
}

/// Whether the two settings give the board different looks.
fn is_restyled<G: Game>(old: &Settings, new: &Settings) -> bool {
    !old.has_skin_of(new)
        || (0..G::spec().options.len() as u8).any(|index| old.option::<G>(index) != new.option::<G>(index))
}

fn cell_changes<A: Art>(
    layout: &Layout,
    old: &Scene<A::Game>,
    new: &Scene<A::Game>,
    changed: &mut dyn FnMut(&Area, Change),
) {
    let (mut cell, mut old_looks) = (Cell(0), old.looks().iter());
    for is in new.looks() {
        if let Some(was) = old_looks.next().filter(|&was| !was.eq(is)) {
            if was.number > 0 || is.number > 0 || new.sheet().is_some_and(Sheet::has_scores) {
                // What is written there lies on top of the marks.
                changed(&area_of::<A::Game>(layout, cell), Change::Repaint);
            } else {
                cell_change::<A>(layout, cell, was, is, changed);
            }
        }
        cell.0 += 1;
    }
}

/// Reports the least that must be painted to turn a cell from one look into another.
fn cell_change<A: Art>(layout: &Layout, cell: Cell, was: &Look, is: &Look, changed: &mut dyn FnMut(&Area, Change)) {
    let area = area_of::<A::Game>(layout, cell);
    let mut chosen = *was;
    (chosen.choice, chosen.worth, chosen.mover) = (is.choice, is.worth, is.mover);
    let has_ring = was.choice == Some(Choice::Selected) || is.choice == Some(Choice::Selected);
    let is_added = was.choice.is_none() && chosen == *is;
    let reaches_edge = was.hint != is.hint || was.cursor != is.cursor || was.winning != is.winning;
    let part = if reaches_edge || has_ring && was.piece != is.piece {
        area
    } else if has_ring {
        layout.display.circle_in(&area, RING_WIDTH)
    } else if was.piece == is.piece {
        layout.display.circle_in(&area, if is_added && is.worth.is_none() { TARGET_WIDTH } else { SMALL_MARKS })
    } else {
        with_shadow(&layout.display.circle_in(&area, A::stone_width()))
    };
    // Whole bytes are quicker to copy than parts of them.
    if let Some(part) = &area.overlap(&Area { left: part.left & -8, right: (part.right + 7) & -8, ..part }) {
        changed(part, if is_added { Change::Choose(cell) } else { Change::Repaint });
    }
}
