//! Numbers on the board, where a cell may be too small for the display's own characters.

use crate::stones::{RED, RED_OR_BLACK};
use crate::{Area, Canvas, Ink, Pair, xy};
use boardgame::{Look, Side};
use texts::{Digits, decimal};

/// The size of a small figure, and the step from one to the next.
const SIZE: Pair = xy(4, 7);
const ADVANCE: i16 = SIZE.x + 1;
/// How many small figures make one call of [`Canvas::bits`].
const MOST: usize = 3;

const CHARACTERS: &[u8; 15] = b"0123456789+-#=?";
/// Each of those, with one hexadecimal digit for a row, from the top.
const SHAPES: [u32; 15] = [
    0x699_9996, 0x262_2227, 0x691_248F, 0xE11_611E, 0x999_F111, 0xF8E_1196, 0x688_E996, 0xF12_2444, 0x699_6996,
    0x699_7116, 0x022_7220, 0x000_7000, 0x0AF_AFA0, 0x00F_0F00, 0x691_2202,
];

impl Canvas<'_> {
    /// The size of a card that holds `text` in a `cell` of this size: in the display's characters if three of them fit,
    /// and otherwise in small ones.
    pub(crate) fn card_size(character: Pair, cell: Pair, text: &[u8]) -> Pair {
        if cell.x >= 3 * character.x + 4 && cell.y >= character.y + 4 {
            xy(text.len() as i16 * character.x + 2, character.y)
        } else {
            xy(text.len().min(MOST) as i16 * ADVANCE + 1, SIZE.y + 2)
        }
    }

    /// Paints `text`, which has only digits and the signs of scores, on a card of its [size](Self::card_size).
    pub(crate) fn card(&mut self, area: &Area, text: &[u8], ground: Ink, ink: Ink) {
        if !self.touches(area) {
            return;
        }
        self.fill(area, ground);
        if area.size().x >= text.len() as i16 * self.display().character.x {
            return self.write(area, text, ink);
        }
        let mut rows = [0; SIZE.y as usize];
        // What is cut off is the number of moves to a loss, of which a part would mislead.
        for (place, character) in (0..).zip(&text[..if text.len() > MOST { 2 } else { text.len() }]) {
            let mut shape = CHARACTERS.iter().position(|known| known == character).map_or(0, |index| SHAPES[index]);
            for row in rows.iter_mut().rev() {
                *row |= (shape as u16) << 12 >> (place * ADVANCE);
                shape >>= 4;
            }
        }
        self.bits(xy(area.left + 1, area.top + (area.size().y - SIZE.y) / 2), &rows, ink);
    }

    /// Writes the number of its move on the stone in `cell`. That of the last move has a frame.
    pub(crate) fn stone_number(&mut self, cell: &Area, look: &Look) {
        let room = &mut Digits::default();
        let digits = decimal(look.number.into(), room);
        let card = cell.middle(Self::card_size(self.display().character, cell.size(), digits));
        let (ground, ink, frame) = match look.piece {
            Some(Side::White) => (Ink::WHITE, Ink::BLACK, RED_OR_BLACK),
            _ => (Ink::BLACK, Ink::WHITE, RED),
        };
        self.within(cell, &|canvas| {
            // A stone may be hardly higher than its number, and must keep its outline.
            canvas.card(&card.inset(0, 1), digits, ground, ink);
            if look.trace.is_some() {
                canvas.bevel(&card.inset(-1, 0), frame, frame);
            }
        });
    }
}
