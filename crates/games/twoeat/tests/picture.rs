//! The picture, painted into memory.

use boardgame::{Cell, Direction, Event, Game, Opponent, Random, Scene, Session};
use shell::picture::{self, Area, Display, Ink, Layout, Pair, Phrase, Stencil, Surface, Text, xy};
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
    stencils: Vec<(Stencil, Vec<u8>)>,
}

fn points(area: Area) -> impl Iterator<Item = Pair> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| xy(x, y)))
}

impl Sheet {
    fn new(size: Pair) -> Self {
        let pixels = vec![None; size.x as usize * size.y as usize];
        Self { width: size.x, clip: Area::default(), pixels, stencils: Vec::new() }
    }

    fn index(&self, at: Pair) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    fn paint(&mut self, clip: Area, layout: &Layout, scene: &Scene<Position>) {
        self.clip = clip;
        picture::paint::<TwoEatOne>(self, clip, layout, scene);
    }
}

impl Surface for Sheet {
    fn fill(&mut self, area: Area, ink: Ink) {
        assert!(self.clip.covers(&area));
        for y in area.top..area.bottom {
            let row = self.index(xy(area.left, y))..self.index(xy(area.right, y));
            self.pixels[row].fill(Some(ink));
        }
    }

    fn stamp(&mut self, area: Area, stencil: Stencil, origin: Pair, ink: Ink) {
        assert!(self.clip.covers(&area) && Area::new(origin, stencil.size).covers(&area));
        let known = self.stencils.iter().position(|(known, _)| *known == stencil).unwrap_or_else(|| {
            self.stencils.push((stencil, stencil.render(&mut [0; Stencil::MAX_BYTES]).to_vec()));
            self.stencils.len() - 1
        });
        for at in points(area) {
            let (x, y, index) = ((at.x - origin.x) as usize, (at.y - origin.y) as usize, self.index(at));
            if self.stencils[known].1[y * stencil.stride() + x / 8] & (0x80 >> (x % 8)) == 0 {
                self.pixels[index] = Some(ink);
            }
        }
    }

    /// Each character is a pixel of an ink of its own.
    fn write(&mut self, area: Area, text: &[u8], ink: Ink) {
        for (x, &grey) in (area.left..area.right).zip(text) {
            if let Some(pixel) = Area::new(xy(x, area.centre().y), xy(1, 1)).overlap(&self.clip) {
                self.fill(pixel, Ink { grey, ..ink });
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
        window.tile(xy(90, 37), &mut |tile| patched.paint(tile.overlap(&window).unwrap(), &layout, &scene));
        let mut endings = 0;
        while endings < 1 + u8::from(size != full) {
            let event = some_event(&session, &mut random);
            session.handle(event);
            endings += u8::from(session.record().outcome().is_some());
            let old = std::mem::replace(&mut scene, Scene::of(&session));
            let mut changed = false;
            picture::changes(&layout, &old, &scene, &mut |area| {
                area.overlap(&window).into_iter().for_each(|area| patched.paint(area, &layout, &scene));
                changed = true;
            });
            if changed || event != Event::Think {
                whole.paint(window, &layout, &scene);
                assert!(patched.pixels == whole.pixels, "{event:?} in {size:?}");
            }
        }
    }
}

#[test]
fn selecting_a_piece_repaints_only_its_cell_and_its_target() {
    let (display, size) = displays()[0];
    let layout = Layout::new(display, size, 4);
    let mut session = Session::<Position>::new(0);
    let (before, mut areas) = (Scene::of(&session), Vec::new());
    session.handle(Event::Press(Cell(13)));
    picture::changes(&layout, &before, &Scene::of(&session), &mut |area| areas.push(area));
    assert_eq!(areas, [layout.cell(1, 2), layout.cell(1, 3)]);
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
            points(area).map(|at| sheet.pixels[sheet.index(at)].unwrap().grey).collect()
        });
    }
    assert!(seen.len() > 30, "only {} looks came up", seen.len());
    for ((one, first), (other, second)) in seen.iter().flat_map(|one| seen.iter().map(move |other| (one, other))) {
        let differing = first.iter().zip(second).filter(|(a, b)| a.abs_diff(**b) >= 8).count();
        assert!(one == other || differing >= 20, "{one:?} and {other:?} differ in {differing} pixels");
    }
}
