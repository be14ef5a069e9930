//! Keeps the window's picture in step with the controller.

use crate::screen::Screen;
use arrayvec::ArrayVec;
use boardgame::study::Action;
use boardgame::{Cell, Controller, Game, Move, Scene};
use picture::{Area, Art, Change, Layout, Slide, xy};
use win16::{Dc, Point, Rect, Size, Window};

pub(crate) struct View<A: Art> {
    /// What the window shows, or will once Windows has asked for it.
    scene: Option<Scene<A::Game>>,
    layout: Layout,
    screen: Screen,
    /// Whether the marks of a move are still to be made for this layout.
    lacks_marks: bool,
}

impl<A: Art> View<A> {
    pub(crate) fn new(screen: Screen) -> Self {
        let layout = Layout::of::<A::Game>(screen.display(), xy(0, 0));
        Self { scene: None, layout, screen, lacks_marks: false }
    }

    /// Takes the first scene, before there is a window.
    pub(crate) fn begin(&mut self, controller: &Controller<A::Game>) {
        Scene::make_in(&mut self.scene, controller);
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let size = xy(size.width, size.height);
        if size != self.layout.size() {
            self.lay_out(size);
        }
    }

    /// Follows a change of language, whose lines may be higher.
    pub(crate) fn lay_out_again(&mut self) {
        self.lay_out(self.layout.size());
    }

    fn lay_out(&mut self, size: picture::Pair) {
        self.layout = Layout::of::<A::Game>(self.screen.display(), size);
        self.screen.forget_sprites();
        self.lacks_marks = true;
    }

    /// Frees the memory of the sprites.
    pub(crate) fn clear_cache(&mut self) {
        self.screen.release_memory();
    }

    pub(crate) fn is_too_small(&self) -> bool {
        self.layout.is_too_small()
    }

    pub(crate) fn cell_at(&self, point: Point) -> Option<Cell> {
        let (column, row) = self.layout.locate(xy(point.x, point.y))?;
        Cell::at::<A::Game>(column, row)
    }

    /// What a click on the panels of a review asks for.
    pub(crate) fn action_at(&self, point: Point) -> Option<Action> {
        picture::action_at::<A>(&self.layout, self.scene.as_ref()?, xy(point.x, point.y))
    }

    /// Repaints each change by itself. Windows would merge them into one large rectangle.
    #[inline(never)] // Keeps the changes out of the frame of its caller, which Windows may re-enter.
    pub(crate) fn show(&mut self, window: Window, controller: &Controller<A::Game>, played: Option<Move>) {
        let Self { scene: Some(scene), layout, screen, .. } = self else { return };
        if !scene.settings().has_skin_of(controller.settings()) {
            screen.forget_sprites();
        }
        let (dc, changes) = (window.dc().ok().filter(|_| !window.is_icon()), &mut Changes::new());
        let slides = A::Game::spec().pieces_move && controller.settings().slide && !layout.is_too_small();
        if let (Some(dc), Some(step), true) = (&dc, played, slides) {
            changes.push((slide::<A>(screen, dc, step, layout, scene), Change::Repaint));
        }
        follow::<A>(scene, controller, layout, changes);
        match &dc {
            Some(dc) => changes.iter().for_each(|(area, change)| apply::<A>(screen, dc, area, *change, layout, scene)),
            None if window.is_icon() => {}
            None => window.invalidate_all(),
        }
    }

    pub(crate) fn paint(&mut self, dc: &Dc, Rect { left, top, right, bottom }: Rect) {
        let Self { scene: Some(scene), layout, screen, .. } = self else { return };
        apply::<A>(screen, dc, &Area { left, top, right, bottom }, Change::Repaint, layout, scene);
    }

    /// Makes the marks of a move, so that the first click does not wait for them. Returns false if they are there.
    pub(crate) fn preload_marks(&mut self) -> bool {
        let Self { layout, screen, lacks_marks, .. } = self;
        let is_due = core::mem::take(lacks_marks);
        if is_due {
            let cell = layout.cell(0, 0);
            screen.show(None, &cell, &|surface, _| picture::preload_marks::<A::Game>(surface, &cell, layout));
        }
        is_due
    }
}

/// The areas that are out of date.
type Changes = ArrayVec<(Area, Change), 40>;

/// Makes `shown` the scene of `controller`, and adds what differs to `changes`.
#[inline(never)] // It holds a second scene, which must be gone before anything is painted.
fn follow<A: Art>(
    shown: &mut Scene<A::Game>,
    controller: &Controller<A::Game>,
    layout: &Layout,
    changes: &mut Changes,
) {
    let place = &mut None;
    let scene = Scene::make_in(place, controller);
    picture::changes::<A>(layout, shown, scene, &mut |area, change| {
        let is_covered = changes.first().is_some_and(|(first, how)| *how == Change::Repaint && first.covers(area));
        if !is_covered && !area.is_empty() && changes.try_push((*area, change)).is_err() {
            // So many take less time all at once.
            let all = changes.iter().fold(*area, |all, (area, _)| all.joined(area));
            changes.clear();
            changes.push((all, Change::Repaint));
        }
    });
    shown.clone_from(scene);
    // The player is looking at the piece that has been picked up, so its ring comes before the marks of its moves.
    let ring = controller.selection().map(Change::Choose);
    if let Some(index) = changes.iter().position(|(_, change)| Some(*change) == ring) {
        changes.swap(0, index);
    }
}

fn apply<A: Art>(screen: &mut Screen, dc: &Dc, area: &Area, change: Change, layout: &Layout, scene: &Scene<A::Game>) {
    if change == Change::Invert { screen.invert(dc, area) } else { repaint::<A>(screen, dc, area, layout, scene, None) }
}

/// Paints `area` afresh, with a sliding piece if there is a `frame` of one.
fn repaint<A: Art>(
    screen: &mut Screen,
    dc: &Dc,
    area: &Area,
    layout: &Layout,
    scene: &Scene<A::Game>,
    frame: Option<&Slide>,
) {
    screen.show(Some(dc), area, &|surface, clip| match frame {
        Some(frame) if A::Game::spec().pieces_move => frame.paint::<A>(surface, clip, layout, scene),
        _ => picture::paint::<A>(surface, clip, Change::Repaint, layout, scene),
    });
}

/// Shows the piece on its way, each picture for at least what is left of a tick of the clock. Returns the area of that.
fn slide<A: Art>(screen: &mut Screen, dc: &Dc, step: Move, layout: &Layout, old: &Scene<A::Game>) -> Area {
    const FRAME_MILLISECONDS: u16 = 40;
    /// The clock stands still while any program has the speaker.
    const MOST_CLOCK_READINGS: u16 = 20_000;
    let now = || win16::system::milliseconds() as u16;
    let mut area = Area::default();
    for frame in Slide::frames(step) {
        let start = now();
        area = frame.area::<A::Game>(layout);
        repaint::<A>(screen, dc, &area, layout, old, Some(&frame));
        (0..MOST_CLOCK_READINGS).find(|_| now().wrapping_sub(start) >= FRAME_MILLISECONDS);
    }
    area
}
