//! The left panel: who stands better, how sure that is, the mistake that was made here, and the best line.

use super::list::append;
use super::{Page, Panel, Row, Words};
use crate::Area;
use crate::lines::{self, Line, for_side};
use arrayvec::ArrayVec;
use boardgame::study::{Action, Objection};
use boardgame::{Flaw, Score, Side, Value};
use texts::{TextId, detail, plaque};

const MOST_ROWS: i16 = 8;

/// `score` is Black's.
fn verdict(score: Score, move_number: fn(u16) -> u16) -> Line {
    let leader = if score.rank() > 0 { Side::Black } else { Side::White };
    match (score.value(), score.points().unsigned_abs()) {
        (Some(Value::Win(plies) | Value::Loss(plies)), _) => match move_number(plies.into()) as u8 {
            moves @ ..10 => Line::WithCount(for_side(leader, plaque::WHITE_WINS_IN, plaque::BLACK_WINS_IN), moves),
            moves => Line::WithCount(for_side(leader, plaque::WHITE_IN, plaque::BLACK_IN), moves),
        },
        (_, 0) => Line::First(if score.is_exact() { plaque::BEST_PLAY_DRAWS } else { plaque::EVEN }),
        (_, lead) => Line::WithCount(for_side(leader, plaque::WHITE_LEADS, plaque::BLACK_LEADS), lead),
    }
}

fn explanation(objection: Option<Objection>) -> TextId {
    match objection {
        None => detail::HOW_TO_SET_UP,
        Some(Objection::TooManyPieces) => detail::TOO_MANY_TO_PLAY,
        Some(Objection::TooFewPieces) => detail::TOO_FEW_TO_PLAY,
        Some(Objection::Uneven) => detail::UNEVEN,
        Some(Objection::Detached) => detail::DETACHED,
        Some(Objection::Finished) => detail::ALREADY_OVER,
        Some(_) => detail::UNREACHABLE,
    }
}

impl Page<'_> {
    pub(super) fn count_area(&self, side: Side) -> Area {
        let top = self.body(Panel::Report).rows(0, self.row_height() + 2);
        top.columns(if side == Side::Black { 0 } else { top.size().x / 2 }, top.size().x / 2)
    }

    /// How many rows of text there are. They leave a quarter of the panel to the graph.
    fn report_rows(&self) -> i16 {
        let height = self.body(Panel::Report).size().y;
        ((height - height / 4 - 3) / self.row_height() - 1).clamp(0, MOST_ROWS)
    }

    fn report_row_area(&self, index: i16) -> Area {
        self.body(Panel::Report).rows((index + 1) * self.row_height() + 3, self.row_height())
    }

    pub(super) fn graph_area(&self) -> Area {
        Area { top: self.report_row_area(self.report_rows()).top, ..self.body(Panel::Report) }
    }

    pub(super) fn report_row(&self, index: i16) -> Option<(Area, Row)> {
        let rows = self.report_rows();
        let row = || match (self.progress(), self.sheet.mistake) {
            // Where rows are few, a mistake needs the last one too.
            (Some(progress), mistake) if index == rows - 1 && (index >= 4 || mistake.is_none()) => progress,
            _ => self.finding(index as usize).unwrap_or(Row::text(Line::Blank)),
        };
        (index < rows).then(|| (self.report_row_area(index), row()))
    }

    /// How far the review of the game has come, or the key that begins it.
    fn progress(&self) -> Option<Row> {
        let Some(summary) = self.sheet.summary else {
            return (self.sheet.may_analyse && self.sheet.plies > 0)
                .then(|| Row::button(plaque::OFFER_REVIEW, Action::ReviewGame));
        };
        Some(match summary.percent {
            100 => Row {
                action: Some(Action::NextMistake),
                ..Row::text(Line::WithCount(plaque::MISTAKES, summary.mistakes))
            },
            percent => Row::text(Line::WithCount(plaque::REVIEWING, percent)),
        })
    }

    /// The row with this `index` of what there is to say of the position.
    fn finding(&self, index: usize) -> Option<Row> {
        let sheet = self.sheet;
        if let Some(text) = if sheet.is_setting_up { Some(explanation(sheet.objection)) } else { self.ending } {
            return match index {
                0 => Some(Row::text(Line::First(text))),
                1 => Some(Row::text(Line::Second(text))),
                _ => None,
            };
        }
        if sheet.may_analyse
            && !sheet.is_analysing
            && index as i16 == (self.report_rows() - 2).max(if sheet.mistake.is_some() { 4 } else { 2 })
        {
            return Some(Row::button(plaque::OFFER_ANALYSIS, Action::Analysis));
        }
        let Some(score) = sheet.score else {
            return match index {
                0 if sheet.is_analysing => Some(Row::text(Line::First(plaque::THINKING))),
                0 => self.status.passed.map(|side| Row::text(Line::First(lines::passed(side)))),
                _ => None,
            };
        };
        let line = match (index, sheet.mistake) {
            (0, _) => verdict(score, self.move_number),
            (1, _) => Line::First(if score.is_exact() { plaque::EXACT } else { plaque::ESTIMATE }),
            (2, Some(_)) => return self.mistake_row(),
            (3, Some(mistake)) => Line::WithMove(plaque::BETTER, mistake.better),
            (_, mistake) => return self.best_line_row(index - if mistake.is_some() { 4 } else { 2 }),
        };
        Some(Row::text(line))
    }

    fn mistake_row(&self) -> Option<Row> {
        let mistake = self.sheet.mistake?;
        let text = if mistake.flaw == Flaw::Blunder { plaque::BLUNDER } else { plaque::MISTAKE };
        Some(Row { is_lit: true, ..Row::text(Line::WithMove(text, mistake.played)) })
    }

    /// The heading of the best line, and then as many of its moves in each row as fit.
    fn best_line_row(&self, index: usize) -> Option<Row> {
        let sheet = self.sheet;
        if index == 0 && !sheet.line.is_empty() {
            let is_final = sheet.score.is_some_and(Score::is_exact);
            return Some(Row::text(if is_final {
                Line::First(plaque::BEST_LINE)
            } else {
                Line::WithCount(plaque::BEST_AT_DEPTH, sheet.depth)
            }));
        }
        let (mut text, mut row) = (ArrayVec::new(), 1);
        for &step in &sheet.line {
            let name = (self.notation)(step);
            if name.len() >= text.remaining_capacity() {
                if row == index {
                    break;
                }
                (text, row) = (ArrayVec::new(), row + 1);
            }
            if !text.is_empty() {
                text.push(b' ');
            }
            append(&mut text, &name);
        }
        (row == index).then(|| Row::new(Words::Moves(text)))
    }

    /// The one row that a narrow window shows.
    pub(super) fn summary_row(&self) -> Row {
        let sheet = self.sheet;
        match sheet.score {
            _ if sheet.objection.is_some() => Row::text(Line::First(plaque::NOT_PLAYABLE)),
            _ if sheet.is_setting_up || self.ending.is_some() => Row::text(Line::First(self.title(Panel::Report))),
            Some(score) => self.mistake_row().unwrap_or(Row::text(verdict(score, self.move_number))),
            None => self.move_row(sheet.ply),
        }
    }
}
