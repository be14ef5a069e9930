//! Keeps the window's picture the same as the session.

use crate::picture::{self, Area, Art, Layout, Phrase, xy};
use crate::screen::Screen;
use boardgame::{Cell, Game, Move, Scene, Session};
use win16::gdi::WindowDc;
use win16::{Dc, Point, Rect, Size, Window};

pub(crate) struct View<A: Art> {
    /// What the window shows, or will once Windows has asked for it.
    scene: Scene<A::Game>,
    layout: Layout,
    screen: Screen,
}

impl<A: Art> View<A> {
    pub(crate) fn new(session: &Session<A::Game>, phrase: fn(Phrase) -> u16) -> win16::Result<Self> {
        let screen = Screen::new(&*WindowDc::screen()?, phrase)?;
        let layout = Layout::new(screen.display(), xy(0, 0), A::Game::SIZE);
        Ok(Self { scene: Scene::of(session), layout, screen })
    }

    pub(crate) fn resize(&mut self, size: Size) {
        let layout = Layout::new(self.screen.display(), xy(size.width, size.height), A::Game::SIZE);
        if core::mem::replace(&mut self.layout, layout).cell_size() != layout.cell_size() {
            self.screen.forget_shapes();
        }
    }

    pub(crate) fn cell_at(&self, point: Point) -> Option<Cell> {
        let (column, row) = self.layout.locate(xy(point.x, point.y))?;
        Cell::at::<A::Game>(column, row)
    }

    /// Repaints each change by itself. Windows would merge them into one large rectangle.
    pub(crate) fn show(&mut self, window: Window, session: &Session<A::Game>, _played: Option<Move>) {
        let scene = Scene::of(session);
        let Self { scene: shown, layout, screen } = self;
        match window.dc() {
            _ if window.is_icon() => {}
            Ok(dc) => {
                picture::changes(layout, shown, &scene, &mut |area| repaint::<A>(screen, &dc, area, layout, &scene))
            }
            Err(_) => window.invalidate_all(),
        }
        *shown = scene;
    }

    pub(crate) fn paint(&mut self, dc: &Dc, Rect { left, top, right, bottom }: Rect) {
        repaint::<A>(&mut self.screen, dc, Area { left, top, right, bottom }, &self.layout, &self.scene);
    }
}

fn repaint<A: Art>(screen: &mut Screen, dc: &Dc, area: Area, layout: &Layout, scene: &Scene<A::Game>) {
    screen.show(dc, area, &|surface, clip| picture::paint::<A>(surface, clip, layout, scene));
}
