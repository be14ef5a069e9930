//! What is written on the board: the scores of the candidate moves.

use super::list::{annotation, append};
use super::{Page, WIDTH};
use crate::{Area, Canvas, Ink, Layout};
use arrayvec::ArrayVec;
use boardgame::{Cell, Move, Score, Value};
use texts::{Digits, decimal};

/// What one move has written on the board.
#[derive(PartialEq, Eq)]
pub(super) struct Card {
    pub(super) area: Area,
    text: ArrayVec<u8, WIDTH>,
    is_best: bool,
}

/// As chess players write it: `+4` for a lead, `#3` for a win in three moves, `-#3` for a loss and `=` for a draw.
fn write_score(text: &mut ArrayVec<u8, WIDTH>, score: Score, move_number: fn(u16) -> u16) {
    let (sign, number): (&[u8], _) = match (score.value(), score.points()) {
        (Some(Value::Draw), _) => return text.push(b'='),
        (Some(Value::Win(plies)), _) => (b"#", move_number(plies.into())),
        (Some(Value::Loss(plies)), _) => (b"-#", move_number(plies.into())),
        (None, 0) => (b"", 0),
        (None, points) => (if points > 0 { b"+" } else { b"-" }, points.unsigned_abs().into()),
    };
    append(text, sign);
    append(text, decimal(number, &mut Digits::default()));
}

fn cell_area(layout: &Layout, Cell(cell): Cell) -> Area {
    layout.cell(cell % layout.grid().columns, cell / layout.grid().columns)
}

impl Page<'_> {
    /// A card lies in the cell that its move reaches, at the edge that the piece crosses.
    fn card_area(&self, step: Move, text: &[u8]) -> Area {
        let (from, to) = (cell_area(self.layout, step.from), cell_area(self.layout, step.to));
        let card = to.middle(Canvas::card_size(self.layout.display.character, to.size(), text)).inset(-1, -1);
        let across = (from.left - to.left).signum() * (card.left - to.left - 1);
        let down = (from.top - to.top).signum() * (card.top - to.top - 1);
        card.moved(across, down)
    }

    /// The card with this `index`: one for each candidate, and then one for a mistake that is none of them.
    fn card(&self, index: usize) -> Option<Card> {
        let (sheet, mut text) = (self.sheet, ArrayVec::new());
        let step = if let Some(&(step, score)) = sheet.candidates.get(index) {
            write_score(&mut text, score, self.move_number);
            step
        } else {
            let mistake = sheet.mistake.filter(|_| index == sheet.candidates.len())?;
            append(&mut text, annotation(mistake.flaw));
            sheet.candidates.iter().all(|&(step, _)| step != mistake.played).then_some(mistake.played)?
        };
        Some(Card { area: self.card_area(step, &text), text, is_best: sheet.line.first() == Some(&step) })
    }

    pub(super) fn each_score(&self, visit: &mut dyn FnMut(&Card)) {
        (0..).map_while(|index| self.card(index)).for_each(|card| visit(&card));
    }

    pub(super) fn score_changes(&self, new: &Self, changed: &mut dyn FnMut(&Area)) {
        for index in 0..=self.sheet.candidates.len().max(new.sheet.candidates.len()) {
            match (self.card(index), new.card(index)) {
                (was, is) if was == is => {}
                (Some(was), Some(is)) if is.area.covers(&was.area) => changed(&is.area),
                (was, is) => was.iter().chain(&is).for_each(|card| changed(&card.area)),
            }
        }
    }

    /// Paints the scores. They lie on top of the cells and their marks.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn paint_scores(&self, canvas: &mut Canvas) {
        let played = self.sheet.mistake.map(|mistake| mistake.played);
        for (index, step) in self.sheet.candidates.iter().map(|&(step, _)| step).chain(played).enumerate() {
            if canvas.touches(&cell_area(self.layout, step.to))
                && let Some(card) = self.card(index)
            {
                let (ground, ink) = if card.is_best { (Ink::BLACK, Ink::GOLD) } else { (Ink::WHITE, Ink::BLACK) };
                canvas.within(&cell_area(self.layout, step.to), &|canvas| {
                    canvas.fill(&card.area, Ink::BLACK);
                    canvas.card(&card.area.inset(1, 1), &card.text, ground, ink);
                });
            }
        }
    }
}
