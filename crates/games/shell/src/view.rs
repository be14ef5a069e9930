//! Keeps the window's picture in step with the controller.

use crate::screen::Screen;
use boardgame::study::Action;
use boardgame::{Cell, Controller, Game, Move, Scene};
use picture::{Area, Art, Change, Layout, Slide, xy};
use win16::{Dc, Point, Rect, Size, Window};

pub(crate) struct View<A: Art> {
    /// What the window shows, or will once Windows has asked for it.
    scene: Option<Scene<A::Game>>,
    layout: Layout,
    screen: Screen,
    /// Whether the marks of a move have been made for this layout.
    has_marks: bool,
}

impl<A: Art> View<A> {
    pub(crate) fn new(screen: Screen) -> Self {
        let layout = Layout::of::<A::Game>(screen.display(), xy(0, 0));
        Self { scene: None, layout, screen, has_marks: false }
    }

    /// Takes the first scene, before there is a window.
    #[inline(never)] // The scene passes through this frame, which must not last as long as the caller's.
    pub(crate) fn begin(&mut self, controller: &Controller<A::Game>) {
        self.scene = Some(Scene::of(controller));
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let size = xy(size.width, size.height);
        if size != self.layout.size() {
            self.layout = Layout::of::<A::Game>(self.screen.display(), size);
            self.screen.forget_sprites();
            self.has_marks = false;
        }
    }

    /// Frees the memory of the sprites.
    pub(crate) fn clear_cache(&mut self) {
        self.screen.release_memory();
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
    #[inline(never)] // Keeps the new scene out of the frame of its caller, which Windows may re-enter.
    pub(crate) fn show(&mut self, window: Window, controller: &Controller<A::Game>, played: Option<Move>) {
        let scene = Scene::of(controller);
        if self.scene.as_ref().is_some_and(|shown| shown.settings().skin != scene.settings().skin) {
            self.screen.forget_sprites();
        }
        let Self { scene: Some(shown), layout, screen, .. } = self else { return };
        match window.dc() {
            _ if window.is_icon() => {}
            Ok(dc) => {
                if let Some(step) = played.filter(|_| A::Game::spec().pieces_move && scene.settings().slide) {
                    slide::<A>(screen, &dc, step, layout, shown, &scene);
                }
                picture::changes::<A>(layout, shown, &scene, &mut |area, change| {
                    apply::<A>(screen, &dc, area, change, layout, &scene);
                });
            }
            Err(_) => window.invalidate_all(),
        }
        *shown = scene;
    }

    pub(crate) fn paint(&mut self, dc: &Dc, Rect { left, top, right, bottom }: Rect) {
        let Self { scene: Some(scene), layout, screen, has_marks } = self else { return };
        apply::<A>(screen, dc, &Area { left, top, right, bottom }, Change::Repaint, layout, scene);
        if !core::mem::replace(has_marks, true) {
            let cell = layout.cell(0, 0);
            screen.show(None, &cell, &|surface, _| picture::preload_marks::<A::Game>(surface, &cell, layout));
        }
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

/// Shows the piece on its way, each picture for at least what is left of a tick of the clock, and then at its goal.
fn slide<A: Art>(
    screen: &mut Screen,
    dc: &Dc,
    step: Move,
    layout: &Layout,
    old: &Scene<A::Game>,
    new: &Scene<A::Game>,
) {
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
    apply::<A>(screen, dc, &area, Change::Repaint, layout, new);
}
