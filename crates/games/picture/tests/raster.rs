//! The planes that a raster makes, against the inks that a plain surface is given.

#[allow(dead_code, reason = "each test program uses a part")]
mod sheet;

use boardgame::{Cell, Controller, Direction, Event, Opponent, Scene, Settings};
use picture::raster::{self, Cache, Raster};
use picture::{Area, Art, Change, Display, Ink, Layout, Pair, Surface, xy};
use sheet::{Sheet, points};

const BAND: Pair = xy(264, 37);
const ROW: u16 = BAND.x as u16 / 8;
const PLANE: u16 = ROW * BAND.y as u16;

/// Whether a plane with `part` of an ink is lit at a place. `None` for a pattern that a sprite may carry out of step.
fn is_lit(part: u8, at: Pair) -> Option<bool> {
    part.is_multiple_of(4).then(|| [[0, 8], [12, 4]][at.y as usize % 2][at.x as usize % 2] < part)
}

/// Paints `area` in bands, and requires each pixel to have the ink that it has on `expected`.
fn compare(expected: &Sheet, area: Area, colour: bool, cache_bytes: u16, paint: &dyn Fn(&mut dyn Surface, &Area)) {
    let (mut memory, mut cache) = (vec![0xA5; usize::from(3 * PLANE + cache_bytes)], Cache::default());
    cache.reset(3 * PLANE..3 * PLANE + cache_bytes);
    Area { left: area.left & -8, ..area }.tile(BAND, &mut |band| {
        let (part, origin) = (band.overlap(&area).unwrap(), band.origin());
        let sheet = raster::Sheet { origin, start: 0, row_step: ROW, plane_step: PLANE };
        paint(&mut Raster::new(&mut memory[..], &mut cache, sheet, colour), &part);
        for at in points(part) {
            let ink = expected.pixels[expected.index(at)].unwrap();
            let parts = if colour { &ink.colour()[..] } else { &[ink.grey()] };
            for (plane, &part) in (0..).zip(parts) {
                let byte = plane * PLANE + (at.y - origin.y) as u16 * ROW + (at.x - origin.x) as u16 / 8;
                let lit = memory[usize::from(byte)] << (at.x % 8) >= 0x80;
                assert!(is_lit(part, at).is_none_or(|it| it == lit), "plane {plane} of {ink:?} at {at:?} in {area:?}");
            }
        }
    });
}

fn compare_game<A: Art>(presses: &[u8]) {
    let (ega, cga) = (Display::new(xy(38, 48), xy(8, 12), true), Display::new(xy(5, 12), xy(8, 8), false));
    let mut controller = Controller::<A::Game>::new(0);
    controller.handle(Event::SetOpponent(Opponent::Human));
    presses.iter().for_each(|&cell| _ = controller.handle(Event::Press(Cell(cell))));
    controller.handle(Event::Arrow(Direction::Up));
    let windows = [(ega, xy(640, 284)), (cga, xy(640, 162)), (ega, xy(251, 203))];
    for (skin, (display, size)) in (0..Settings::SKINS).zip(windows.into_iter().cycle()) {
        controller.handle(Event::SetSkin(skin));
        let (scene, layout) = (Scene::of(&controller), Layout::of::<A::Game>(display, size));
        let (mut expected, window) = (Sheet::new(size), Area::new(xy(0, 0), size));
        expected.writes = false;
        expected.paint::<A>(window, &layout, &scene);
        let (area, cache_bytes) = if skin < 3 { (window, Cache::AMPLE) } else { (window.inset(13, 7), Cache::LEAST) };
        compare(&expected, area, display.has_colour(), cache_bytes, &|surface, clip| {
            picture::paint::<A>(surface, clip, Change::Repaint, &layout, &scene);
        });
    }
}

#[test]
fn each_game_gets_its_inks_in_colour_and_without_and_with_any_room_for_sprites() {
    compare_game::<twoeat::TwoEatOne>(&[13, 9, 2]);
    compare_game::<flip::Flip>(&[19, 18]);
    compare_game::<gomoku::Gomoku>(&[112, 113, 114, 115, 0, 224]);
}

#[test]
fn small_pictures_and_inversions_keep_to_their_pixels_at_any_indent() {
    let window = Area::new(xy(0, 0), xy(64, 8));
    for (left, colour) in (0..17).flat_map(|left| [(left, true), (left, false)]) {
        let paint = |surface: &mut dyn Surface, _: &Area| {
            surface.fill(&window, Ink::BLACK);
            let rows = [0x8001, 0xFFFF, 0x1234, 0xA5C3];
            surface.bits(&Area::new(xy(left + 1, 2), xy(15, 3)), &rows, xy(left, 1), Ink::GOLD);
            surface.invert(&Area::new(xy(left + 3, 3), xy(2 * left + 1, 4)));
        };
        let mut expected = Sheet::new(window.size());
        expected.clip = window;
        paint(&mut expected, &window);
        compare(&expected, window, colour, Cache::LEAST, &paint);
    }
}

#[test]
fn a_mask_paints_its_clear_bits_inside_the_area_with_the_nearest_solid_ink() {
    assert_eq!(Ink::new([10, 8, 16], 0).solid(), Ink::new([16, 0, 16], 0));
    let (mut memory, mut cache) = (vec![0; usize::from(PLANE + Cache::LEAST)], Cache::default());
    cache.reset(PLANE..PLANE + Cache::LEAST);
    let sheet = raster::Sheet { origin: xy(0, 0), start: 0, row_step: ROW, plane_step: PLANE };
    let (area, ink) = (Area::new(xy(12, 1), xy(9, 1)), Ink::new([0; 3], 10).solid());
    Raster::new(&mut memory[..], &mut cache, sheet, false).mask(&area, &[0, 0, 0x05, 0x30], 2, xy(10, 0), ink);
    let lit = memory[..PLANE.into()].iter().zip(0..).filter(|(byte, _)| **byte != 0);
    assert_eq!(Vec::from_iter(lit), [(&0x0A, ROW + 1), (&0xC8, ROW + 2)]);
}
