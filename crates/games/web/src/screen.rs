//! The picture as pixels for a canvas, and its text as lines for the page to lay over them.

use crate::catalogue::Catalogue;
use crate::protocol::{Line, Picture};
use crate::{Controller, Event, Scene, speech};
use alloc::vec;
use alloc::vec::Vec;
use any_game::{AnyArt, Position};
use boardgame::{Cell, Game};
use picture::raster::{Cache, Raster, Sheet};
use picture::{Area, Change, Display, Ink, Layout, Pair, Slide, Sprite, Stencil, Surface, Text, xy};
use texts::TextId;

/// The page's font: the size of a Latin character, the width of any other, and the height of a line's box.
const CHARACTER: Pair = xy(8, 14);
const WIDE_CHARACTER: i16 = 12;
const LINE_BOX: i16 = 16;
/// The layout's sums hold for a window up to this size.
const LONGEST_SIDE: i16 = 2040;
/// A raster's memory has one band of the picture, and after it the cache.
const BAND_BYTES: u16 = 24 * 1024;

pub struct Screen {
    layout: Layout,
    memory: Vec<u8>,
    cache: Cache,
    pixels: Vec<[u8; 4]>,
}

/// An EGA's colour for red, green and blue in the low three bits. Its dark parts are a third lit, except in black.
fn ega_colour(bits: u8) -> [u8; 4] {
    let part = |bit: u8| if bits & bit != 0 { 0xFF } else { 0x55 * u8::from(bits != 0) };
    [part(1), part(2), part(4), 0xFF]
}

fn layout(size: Pair) -> Layout {
    Layout::upright::<Position>(Display::new(xy(1, 1), CHARACTER, true), size)
}

impl Screen {
    pub fn new() -> Self {
        let mut cache = Cache::default();
        cache.reset(BAND_BYTES..u16::MAX);
        Self { layout: layout(xy(0, 0)), memory: vec![0; u16::MAX.into()], cache, pixels: Vec::new() }
    }

    pub fn resize(&mut self, width: i16, height: i16) {
        let size = xy(width.clamp(1, LONGEST_SIDE), height.clamp(1, LONGEST_SIDE));
        self.layout = layout(size);
        self.pixels = vec![[0; 4]; size.x as usize * size.y as usize];
    }

    pub fn cell_at(&self, x: i16, y: i16) -> Option<Cell> {
        let (column, row) = self.layout.locate(xy(x, y))?;
        Cell::at::<Position>(column, row)
    }

    pub fn event_at(&self, x: i16, y: i16, scene: &Scene) -> Event {
        let action = || picture::action_at::<AnyArt>(&self.layout, scene, xy(x, y));
        self.cell_at(x, y).map(Event::Press).or_else(|| action().map(Event::Study)).unwrap_or(Event::Cancel)
    }

    /// Paints all of `scene`, with a sliding piece if there is a `frame` of one. Gives nothing before it has a size.
    pub fn paint(
        &mut self,
        scene: &Scene,
        frame: Option<&Slide>,
        controller: &Controller,
        words: &Catalogue,
    ) -> Option<Picture> {
        if self.pixels.is_empty() {
            return None;
        }
        self.paint_pixels(scene, frame);
        let (size, field) = (self.layout.size(), self.layout.field());
        let mut writer = Writer { words, lines: Vec::new() };
        picture::paint::<AnyArt>(&mut writer, &Area::new(xy(0, 0), size), Change::Repaint, &self.layout, scene);
        let cells = Vec::from_iter(Cell::all::<Position>().map(|cell| speech::of_cell(cell, scene, words)));
        let places_stones = !Position::spec().marks_targets && !scene.sheet().is_some_and(|it| it.is_setting_up);
        Some(Picture {
            address: self.pixels.as_ptr().expose_provenance(),
            size: [size.x, size.y],
            lines: writer.lines.into_iter().map(|(_, line)| line).collect(),
            field: [field.left, field.top, field.size().x, field.size().y],
            cells: cells.chunks(Position::spec().columns.into()).map(<[_]>::to_vec).collect(),
            cursor: controller.cursor().map(|cell| cell.0),
            takes_aim: places_stones && scene.status().result.is_none(),
        })
    }

    fn paint_pixels(&mut self, scene: &Scene, frame: Option<&Slide>) {
        let Self { layout, memory, cache, pixels } = self;
        let (size, palette) = (layout.size(), [0, 1, 2, 3, 4, 5, 6, 7].map(ega_colour));
        let row_step = (size.x as u16).div_ceil(8);
        let rows = (BAND_BYTES - 2) / 3 / row_step;
        let (window, plane_step) = (Area::new(xy(0, 0), size), rows * row_step);
        cache.forget_sprites();
        window.tile(xy(size.x, rows as i16), &mut |band| {
            let Some(band) = &band.overlap(&window) else { return };
            let sheet = Sheet { origin: band.origin(), start: 0, row_step, plane_step };
            let raster = &mut Raster::new(&mut memory[..], cache, sheet, true);
            picture::paint::<AnyArt>(raster, band, Change::Repaint, layout, scene);
            if let Some(frame) = frame
                && let Some(part) = &frame.area::<Position>(layout).overlap(band)
            {
                frame.paint::<AnyArt>(raster, part, layout, scene);
            }
            let lines = pixels.chunks_mut(size.x as usize).take(band.bottom as usize).skip(band.top as usize);
            for (line, start) in lines.zip((0..).step_by(row_step.into())) {
                for (eight, at) in line.chunks_mut(8).zip(start..) {
                    let plane = |index: usize| memory[at + index * usize::from(plane_step)];
                    let (red, green, blue) = (plane(0), plane(1), plane(2));
                    for (pixel, shift) in eight.iter_mut().zip((0..8).rev()) {
                        let bits = red >> shift & 1 | (green >> shift & 1) << 1 | (blue >> shift & 1) << 2;
                        *pixel = palette[usize::from(bits)];
                    }
                }
            }
        });
    }
}

/// A surface that keeps only the text.
struct Writer<'a> {
    words: &'a Catalogue,
    lines: Vec<(Area, Line)>,
}

impl Surface for Writer<'_> {
    fn fill(&mut self, area: &Area, _: Ink) {
        self.lines.retain(|(place, _)| !area.covers(place));
    }

    fn invert(&mut self, _: &Area) {}

    fn stamp(&mut self, _: &Area, _: &Stencil, _: Pair, _: Ink) {}

    fn bits(&mut self, _: &Area, _: &[u16], _: Pair, _: Ink) {}

    fn copy(&mut self, _: &Area, _: Sprite, _: &Area, _: &dyn Fn(&mut dyn Surface)) -> bool {
        false
    }

    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        let text = self.words.decode(text);
        let width = text.chars().map(|it| if it > 'ÿ' { WIDE_CHARACTER } else { CHARACTER.x }).sum();
        let Area { left: x, top: y, .. } = area.middle(xy(width, LINE_BOX));
        let [red, green, blue] = ink.colour().map(|part| u8::from(part > 8));
        let [colour @ .., _] = ega_colour(red | green << 1 | blue << 2);
        if !text.is_empty() {
            self.lines.push((*area, Line { x, y, text, colour }));
        }
    }

    fn template(&self, text: TextId) -> Text {
        Text::try_from(&self.words.template(text)[..]).unwrap_or_default()
    }
}
