//! Keeps track of the stencils and sprites that a raster has in its memory.

use super::Sheet;
use crate::{Area, Row, Sprite, Stencil, xy};
use arrayvec::ArrayVec;
use core::ops::Range;

/// The most rows of a sprite, and the most bytes in each, which is as many as an 8086 front end fills at once.
const LONGEST_SIDE: u16 = 255;

/// A sprite, and the sheet that it was first painted on.
pub(super) struct Kept {
    pub sprite: Sprite,
    /// The columns of the sheet before the sprite's first.
    pub indent: u8,
    /// `None` if it holds text, which a sheet cannot keep.
    pub sheet: Option<Sheet>,
}

/// The contents of a part of a [`Memory`](super::Memory). The stencils come first there, and the sprites after them.
#[derive(Default)]
pub struct Cache {
    stencil_room: Range<u16>,
    next_stencil: u16,
    stencils: ArrayVec<(Stencil, u16), 32>,
    sprite_room: Range<u16>,
    sprites: ArrayVec<Kept, 20>,
}

impl Cache {
    /// The bytes without which nothing can be stamped: the largest stencil, and the byte after it that a word may reach.
    pub const LEAST: u16 = Stencil::LIMIT.y as u16 * size_of::<Row>() as u16 + 2;
    /// The bytes that hold all that a game shows on an EGA.
    pub const AMPLE: u16 = Self::AMPLE_FOR_STENCILS + 18 * 1024;
    const AMPLE_FOR_STENCILS: u16 = 8 * 1024;

    /// Forgets everything, and from now on keeps to `room`, which has at least [`LEAST`](Self::LEAST) bytes.
    pub fn reset(&mut self, room: Range<u16>) {
        let end = room.end - 2;
        let middle = end.min(room.start + Self::AMPLE_FOR_STENCILS);
        (self.stencil_room, self.sprite_room.end) = (room.start..middle, end);
        self.forget_stencils();
        self.forget_sprites();
    }

    /// Forgets the sprites, as is due when the skin or the layout changes.
    pub fn forget_sprites(&mut self) {
        self.sprites.clear();
        self.sprite_room.start = self.stencil_room.end;
    }

    fn forget_stencils(&mut self) {
        self.stencils.clear();
        self.next_stencil = self.stencil_room.start;
    }

    pub(super) fn stencil(&self, stencil: &Stencil) -> Option<u16> {
        self.stencils.iter().rev().find(|(known, _)| known == stencil).map(|&(_, start)| start)
    }

    /// The place for `bytes` that are needed only for a moment.
    pub(super) fn scratch(&mut self, bytes: u16) -> u16 {
        if self.stencil_room.end - self.next_stencil < bytes || self.stencils.is_full() {
            self.forget_stencils();
        }
        self.next_stencil
    }

    /// The place for a new stencil. All the others make way if there is no other room.
    pub(super) fn add_stencil(&mut self, stencil: &Stencil, bytes: u16) -> u16 {
        let start = self.scratch(bytes);
        self.next_stencil += bytes;
        _ = self.stencils.try_push((*stencil, start));
        start
    }

    /// The copy of `sprite` that has this `indent`, or else any other.
    pub(super) fn sprite(&self, sprite: Sprite, indent: u8) -> Option<&Kept> {
        let mut found = None;
        for kept in self.sprites.iter().filter(|kept| kept.sprite == sprite) {
            found = Some(kept);
            if kept.indent == indent {
                break;
            }
        }
        found
    }

    /// A sheet of `planes` for a sprite in `area`, if there is room.
    pub(super) fn new_sheet(&mut self, area: &Area, planes: u8) -> Option<Sheet> {
        let origin = xy(area.left & -8, area.top);
        let step = (area.right - origin.x + 7) as u16 / 8;
        let rows = area.size().y as u16;
        let (start, plane) = (self.sprite_room.start, step.checked_mul(rows)?);
        let end = start.checked_add(plane.checked_mul(planes.into())?)?;
        if end > self.sprite_room.end || step.max(rows) > LONGEST_SIDE || self.sprites.is_full() {
            return None;
        }
        self.sprite_room.start = end;
        Some(Sheet { origin, start, row_step: step, plane_step: plane })
    }

    pub(super) fn add_sprite(&mut self, kept: Kept) {
        _ = self.sprites.try_push(kept);
    }
}
