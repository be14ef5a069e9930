//! The picture, painted into memory.

use boardgame::{Cell, Direction, Event, Game, Opponent, Random, Scene, Session};
use shell::picture::{
    self, Area, Change, Display, Ink, Layout, Pair, Phrase, Row, Slide, Sprite, Stencil, Surface, Text, xy,
};
use std::collections::HashMap;
use twoeat::TwoEatOne;
use twoeat_core::{Position, Rules};

/// EGA, CGA, Hercules and Wine, each with the size of a full window.
fn displays() -> [(Display, Pair); 4] {
    [
        (Display::new(xy(38, 48), xy(8, 12), true), xy(640, 284)),
        (Display::new(xy(5, 12), xy(8, 8), false), xy(640, 162)),
        (Display::new(xy(11, 16), xy(8, 12), false), xy(720, 282)),
        (Display::new(xy(36, 36), xy(7, 16), true), xy(760, 530)),
    ]
}

/// The ink on each pixel.
struct Sheet {
    width: i16,
    clip: Area,
    pixels: Vec<Option<Ink>>,
    stencils: Vec<(Stencil, Vec<Row>)>,
    copies: bool,
    /// Each sprite as it was first painted, and where.
    sprites: Vec<(Sprite, Area, Vec<Option<Ink>>)>,
}

fn points(area: Area) -> impl Iterator<Item = Pair> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| xy(x, y)))
}

impl Sheet {
    fn new(size: Pair) -> Self {
        let pixels = vec![None; size.x as usize * size.y as usize];
        Self { width: size.x, clip: Area::default(), pixels, stencils: Vec::new(), copies: false, sprites: Vec::new() }
    }

    fn index(&self, at: Pair) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    fn paint(&mut self, clip: Area, layout: &Layout, scene: &Scene<Position>) {
        self.apply(clip, Change::Repaint, layout, scene);
    }

    fn apply(&mut self, clip: Area, change: Change, layout: &Layout, scene: &Scene<Position>) {
        self.clip = clip;
        picture::paint::<TwoEatOne>(self, &clip, change, layout, scene);
    }
}

impl Surface for Sheet {
    fn fill(&mut self, &area: &Area, ink: Ink) {
        assert!(self.clip.covers(&area));
        for y in area.top..area.bottom {
            let row = self.index(xy(area.left, y))..self.index(xy(area.right, y));
            self.pixels[row].fill(Some(ink));
        }
    }

    fn stamp(&mut self, &area: &Area, &stencil: &Stencil, origin: Pair, ink: Ink) {
        assert!(self.clip.covers(&area) && Area::new(origin, stencil.size).covers(&area));
        let known = self.stencils.iter().position(|(known, _)| *known == stencil).unwrap_or_else(|| {
            stencil.render(&mut |rows| self.stencils.push((stencil, rows.to_vec())));
            self.stencils.len() - 1
        });
        for at in points(area) {
            let (x, y, index) =
                ((at.x - origin.x + stencil.indent) as usize, (at.y - origin.y) as usize, self.index(at));
            if self.stencils[known].1[y][x / 8] & (0x80 >> (x % 8)) == 0 {
                self.pixels[index] = Some(ink);
            }
        }
    }

    fn invert(&mut self, &area: &Area) {
        for at in points(area) {
            let index = self.index(at);
            assert!([Some(Ink::GOLD), Some(Ink::BLACK)].contains(&self.pixels[index]));
            self.pixels[index] = Some(if self.pixels[index] == Some(Ink::GOLD) { Ink::BLACK } else { Ink::GOLD });
        }
    }

    fn copy(&mut self, &area: &Area, sprite: Sprite, &whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        if !self.copies || whole.left < 0 || whole.top < 0 {
            return false;
        }
        if self.sprites.iter().all(|(known, ..)| *known != sprite) {
            let mut sheet = Self { clip: whole, ..Self::new(xy(whole.right, whole.bottom)) };
            paint(&mut sheet);
            self.sprites.push((sprite, whole, points(whole).map(|at| sheet.pixels[sheet.index(at)]).collect()));
        }
        let (_, first, pixels) = self.sprites.iter().find(|(known, ..)| *known == sprite).unwrap();
        assert!(
            first.size() == whole.size() && (first.left ^ whole.left | first.top ^ whole.top) & 1 == 0,
            "{sprite:?}"
        );
        for at in points(area) {
            let index = at.y as usize * self.width as usize + at.x as usize;
            self.pixels[index] =
                pixels[(at.y - whole.top) as usize * whole.size().x as usize + (at.x - whole.left) as usize];
        }
        true
    }

    /// Each character is a column of pixels that spell its low bits.
    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        for (x, &byte) in (area.left..area.right).zip(text) {
            for bit in (0..5).filter(|bit| byte >> bit & 1 == 1) {
                if let Some(pixel) = &Area::new(xy(x, area.centre().y - 2 + bit), xy(1, 1)).overlap(&self.clip) {
                    self.fill(pixel, ink);
                }
            }
        }
    }

    fn words(&self, phrase: Phrase) -> Text {
        format!("{phrase:?}").bytes().collect()
    }
}

/// Mostly the next step of a legal move, so that games run to their end.
fn some_event(session: &Session<Position>, random: &mut Random) -> Event<Rules> {
    let moves: Vec<_> = session.record().legal_moves().collect();
    match random.below(24) {
        _ if moves.is_empty() => Event::NewGame([Rules::Normal, Rules::Challenge][usize::from(random.below(2))]),
        0 => Event::Undo,
        1 => Event::SetOpponent([Opponent::Human, Opponent::Computer][usize::from(random.below(2))]),
        2..6 => Event::Arrow([Direction::Up, Direction::Left][usize::from(random.below(2))]),
        _ if session.is_thinking() => Event::Think,
        _ if session.computer() == Some(session.record().position().to_move()) => Event::PauseOver,
        _ => {
            let step = moves[usize::from(random.below(moves.len() as u16))];
            Event::Press(session.offered_moves().next().map_or(step.from, |offered| offered.to))
        }
    }
}

#[test]
fn repainting_the_changes_gives_the_same_picture_as_repainting_everything() {
    let [(ega, _), (cga, full), ..] = displays();
    for (seed, (display, size)) in (0..).zip([(cga, full), (ega, xy(500, 126)), (ega, xy(200, 150))]) {
        let (window, layout) = (Area::new(xy(0, 0), size), Layout::new(display, size, 4));
        let (mut session, mut random) = (Session::new(seed), Random::new(seed));
        let (mut scene, mut patched, mut whole) = (Scene::of(&session), Sheet::new(size), Sheet::new(size));
        patched.copies = true;
        window.tile(xy(90, 37), &mut |tile| patched.paint(tile.overlap(&window).unwrap(), &layout, &scene));
        let mut endings = 0;
        while endings < 1 + u8::from(size != full) {
            let event = some_event(&session, &mut random);
            session.handle(event);
            endings += u8::from(session.record().outcome().is_some());
            let old = std::mem::replace(&mut scene, Scene::of(&session));
            let mut changed = false;
            picture::changes::<TwoEatOne>(&layout, &old, &scene, &mut |area, change| {
                area.overlap(&window).into_iter().for_each(|area| patched.apply(area, change, &layout, &scene));
                changed = true;
            });
            if changed || event != Event::Think {
                whole.paint(window, &layout, &scene);
                let wrong =
                    || points(window).find(|&at| patched.pixels[whole.index(at)] != whole.pixels[whole.index(at)]);
                assert!(patched.pixels == whole.pixels, "{event:?} at {:?} in {layout:?}", wrong());
            }
        }
    }
}

#[test]
fn selecting_a_piece_only_adds_marks_to_its_cell_and_its_target() {
    let (display, size) = displays()[0];
    let layout = Layout::new(display, size, 4);
    let mut session = Session::<Position>::new(0);
    let (before, mut areas) = (Scene::of(&session), Vec::new());
    session.handle(Event::Press(Cell(13)));
    picture::changes::<TwoEatOne>(&layout, &before, &Scene::of(&session), &mut |_, change| areas.push(change));
    assert_eq!(areas, [Change::Choose(Cell(9)), Change::Choose(Cell(13))]);
}

#[test]
fn a_window_of_any_size_is_painted_all_over() {
    let mut session = Session::new(0);
    for event in [Event::Choose, Event::Arrow(Direction::Up)] {
        session.handle(event);
    }
    let scene = Scene::of(&session);
    for (display, _) in displays() {
        let small = [1, 9, 40, 70, 130].into_iter().flat_map(|x| [1, 7, 30, 60, 110].map(|y| xy(x, y)));
        for size in small.chain([xy(640, 20), xy(30, 400), xy(1300, 900)]) {
            let mut sheet = Sheet::new(size);
            sheet.paint(Area::new(xy(0, 0), size), &Layout::new(display, size, 4), &scene);
            assert!(sheet.pixels.iter().all(Option::is_some), "{size:?}");
        }
    }
}

#[test]
fn no_two_looks_are_alike_in_black_and_white() {
    let (display, size) = displays()[1];
    let layout = Layout::new(display, size, 4);
    let (cell, area) = (Cell(5), layout.cell(1, 1));
    let (mut session, mut random, mut sheet) = (Session::new(0), Random::new(0), Sheet::new(size));
    let mut seen: HashMap<_, Vec<u8>> = HashMap::new();
    for _ in 0..20_000 {
        session.handle(some_event(&session, &mut random));
        let scene = Scene::of(&session);
        seen.entry((format!("{:?}", scene.look(cell)), scene.rules() == Rules::Normal)).or_insert_with(|| {
            sheet.paint(area, &layout, &scene);
            points(area).map(|at| sheet.pixels[sheet.index(at)].unwrap().grey()).collect()
        });
    }
    assert!(seen.len() > 30, "only {} looks came up", seen.len());
    for ((one, first), (other, second)) in seen.iter().flat_map(|one| seen.iter().map(move |other| (one, other))) {
        let differing = first.iter().zip(second).filter(|(a, b)| a.abs_diff(**b) >= 8).count();
        assert!(one == other || differing >= 20, "{one:?} and {other:?} differ in {differing} pixels");
    }
}

#[test]
fn a_sliding_piece_shows_somewhere_new_in_each_frame_and_stays_on_its_two_cells() {
    let (display, size) = displays()[0];
    let (layout, session) = (Layout::new(display, size, 4), Session::<Position>::new(0));
    let (scene, step) = (Scene::of(&session), session.record().legal_moves().next().unwrap());
    let mut sheet = Sheet::new(size);
    sheet.paint(layout.field(), &layout, &scene);
    let mut seen = vec![sheet.pixels.clone()];
    for frame in Slide::frames(step) {
        let area = frame.area::<Position>(&layout);
        sheet.clip = area;
        frame.paint::<TwoEatOne>(&mut sheet, &area, &layout, &scene);
        assert!(
            area == layout.cell(step.to.0 % 4, 2).rows(0, 2 * layout.cell_size().y) && !seen.contains(&sheet.pixels)
        );
        seen.push(sheet.pixels.clone());
    }
}
