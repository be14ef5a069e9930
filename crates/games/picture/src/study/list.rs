//! The right panel: the moves with buttons to go through them, or the buttons for setting up a position.

use super::{Page, Panel, Row, WIDTH, Words};
use crate::Area;
use crate::lines::Line;
use arrayvec::ArrayVec;
use boardgame::Flaw;
use boardgame::study::{Action, Sheet};
use texts::{Digits, TextId, decimal, plaque};

/// The last is what Esc does.
const STEPS: [(&[u8], Action); 5] = [
    (b"|<", Action::Start),
    (b"<", Action::Back),
    (b">", Action::Forward),
    (b">|", Action::End),
    (b"x", Action::MoveList),
];

const SETTING_UP: [(TextId, Action); 6] = [
    (plaque::PLAY, Action::PlayFromHere),
    (plaque::ANALYSE, Action::Analysis),
    (plaque::OTHER_SIDE, Action::SwitchSide),
    (plaque::CLEAR, Action::Clear),
    (plaque::START, Action::Start),
    (plaque::CANCEL, Action::SetUp),
];

/// What players write after a bad move.
pub(super) fn annotation(flaw: Flaw) -> &'static [u8] {
    if flaw == Flaw::Blunder { b"??" } else { b"?" }
}

/// What does not fit is left out.
pub(super) fn append(text: &mut ArrayVec<u8, WIDTH>, bytes: &[u8]) {
    bytes.iter().for_each(|&byte| _ = text.try_push(byte));
}

impl Page<'_> {
    pub(super) fn list_row(&self, index: i16) -> Option<(Area, Row)> {
        let (body, button_height) = (self.body(Panel::List), self.row_height() + 4);
        if self.sheet.is_setting_up {
            let &(text, action) = SETTING_UP.get(index as usize)?;
            let pitch = (body.size().y / SETTING_UP.len() as i16).clamp(self.row_height(), 2 * button_height);
            let area = body.rows(index * pitch, pitch).inset(4, ((pitch - button_height) / 3).max(0));
            let is_barred = match action {
                Action::PlayFromHere | Action::Analysis => self.sheet.objection.is_some(),
                _ => action == Action::SwitchSide && !self.sheet.has_choice_of_side,
            };
            return body
                .covers(&area)
                .then(|| (area, if is_barred { Row::text(Line::Blank) } else { Row::button(text, action) }));
        }
        let rows = ((body.size().y - button_height) / self.row_height()).min(Sheet::REACH as i16);
        if index < rows {
            let area = body.rows(index * self.row_height(), self.row_height());
            return Some((area, self.move_row(self.first_listed(rows as u16) + index as u16)));
        }
        let (&(sign, action), width) = (STEPS.get((index - rows) as usize)?, body.size().x / STEPS.len() as i16);
        let area = Area { top: body.bottom - button_height, ..body }.columns((index - rows) * width + 1, width);
        let action = if action == Action::MoveList && self.sheet.branch.is_some() { Action::GameLine } else { action };
        let mut text = ArrayVec::new();
        append(&mut text, sign);
        Some((area, Row { action: Some(action), ..Row::new(Words::Moves(text)) }))
    }

    /// The list turns by pages, so that most steps repaint two rows. The first and last row of a page belong to its
    /// neighbours, and a click there turns to them.
    fn first_listed(&self, rows: u16) -> u16 {
        if rows < 3 {
            return self.sheet.ply;
        }
        let first = self.sheet.ply.saturating_sub(1) / (rows - 2) * (rows - 2);
        first.min((self.sheet.plies + 1).saturating_sub(rows))
    }

    /// The row of the move that makes `ply` plies. One that was only tried is in brackets.
    pub(super) fn move_row(&self, ply: u16) -> Row {
        let row = |words| Row { words, is_lit: ply == self.sheet.ply, action: Some(Action::GoTo(ply)) };
        let Some(entry) = self.sheet.entry(ply) else {
            return if ply == 0 { row(Words::Text(Line::First(plaque::START))) } else { Row::text(Line::Blank) };
        };
        let (number, room, mut text) = ((self.move_number)(ply), &mut Digits::default(), ArrayVec::new());
        let digits = decimal(number, room);
        append(&mut text, &b"  "[(digits.len() - 1).min(2)..]);
        append(&mut text, digits);
        append(&mut text, if number == (self.move_number)(ply - 1) { b"..." } else { b".  " });
        append(&mut text, if entry.is_tried { b"(" } else { b" " });
        append(&mut text, &(self.notation)(entry.step));
        append(&mut text, if entry.is_tried { b")" } else { entry.flaw.map_or(b"", annotation) });
        // Text is centred, so only rows of one length line up.
        append(&mut text, &[b' '; WIDTH]);
        row(Words::Moves(text))
    }
}
