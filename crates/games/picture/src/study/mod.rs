//! The picture of a review: two tall panels in place of the plaques, and scores on the board.
//!
//! The left panel says what is known of the position, above the graph of the game. The right one lists the moves.

mod graph;
mod list;
mod report;
mod scores;

use crate::lines::{self, Line};
use crate::{Area, Art, Canvas, Change, Ink, Layout, Pair, Surface, Text};
use arrayvec::ArrayVec;
use boardgame::notation::{MoveText, move_number};
use boardgame::study::{Action, Sheet};
use boardgame::{Game, Move, Scene, Side, Status};
use texts::{TextId, plaque};

/// The characters in a row of a panel.
const WIDTH: usize = 15;

/// What a row of a panel says, in a form that is quick to compare.
#[derive(Clone, PartialEq, Eq)]
enum Words {
    Text(Line),
    /// Moves and their numbers, which no language changes.
    Moves(ArrayVec<u8, WIDTH>),
}

/// A row of a panel, or a button.
#[derive(Clone, PartialEq, Eq)]
struct Row {
    words: Words,
    is_lit: bool,
    /// What a click on it asks for.
    action: Option<Action>,
}

impl Row {
    fn new(words: Words) -> Self {
        Self { words, is_lit: false, action: None }
    }

    fn text(line: Line) -> Self {
        Self::new(Words::Text(line))
    }

    fn button(text: TextId, action: Action) -> Self {
        Self { action: Some(action), ..Self::text(Line::First(text)) }
    }
}

/// A scene with a review in it, and what the panels need to know of its game.
pub(crate) struct Page<'a> {
    sheet: &'a Sheet,
    status: &'a Status,
    layout: &'a Layout,
    /// Why the game is over, if it is.
    ending: Option<TextId>,
    notation: fn(Move) -> MoveText,
    move_number: fn(u16) -> u16,
    text: fn(&Line, &dyn Surface) -> Text,
}

/// The two panels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Panel {
    Report,
    List,
}

impl<'a> Page<'a> {
    pub(crate) fn of<A: Art>(layout: &'a Layout, scene: &'a Scene<A::Game>) -> Option<Self> {
        Some(Self {
            sheet: scene.sheet()?,
            status: scene.status(),
            layout,
            ending: scene.status().result.map(|result| lines::ending::<A>(result.ending)),
            notation: A::Game::notation,
            move_number: move_number::<A::Game>,
            text: Line::text::<A::Game>,
        })
    }

    /// Each takes the height of the plaques on the left. It is empty if there are none.
    fn panel(&self, panel: Panel) -> Area {
        let places = &self.layout.places;
        let column = if panel == Panel::Report { places.black } else { places.message };
        Area { top: places.black.top, bottom: places.white.bottom, ..column }
    }

    fn title_area(&self, panel: Panel) -> Area {
        self.panel(panel).inset(3, 2).rows(0, self.layout.title_height())
    }

    /// All under the title.
    fn body(&self, panel: Panel) -> Area {
        Area { top: self.title_area(panel).bottom + 1, ..self.panel(panel).inset(3, 2) }
    }

    fn row_height(&self) -> i16 {
        self.layout.display.line
    }

    fn title(&self, panel: Panel) -> TextId {
        match (panel, self.status.result.or(self.sheet.conceded).map(|result| result.winner)) {
            (Panel::Report, None) => lines::to_move(self.status.to_move),
            (Panel::Report, Some(winner)) => winner.map_or(plaque::DRAW, lines::wins),
            (Panel::List, _) if self.sheet.is_setting_up => plaque::SETTING_UP,
            (Panel::List, _) if self.sheet.branch.is_some() => plaque::VARIATION,
            (Panel::List, _) => plaque::MOVES,
        }
    }

    /// The place of the row with this `index` in `panel`, and what it holds, until there are no more.
    fn row(&self, panel: Panel, index: i16) -> Option<(Area, Row)> {
        if panel == Panel::Report { self.report_row(index) } else { self.list_row(index) }
    }

    /// Calls `visit` with each row of each panel, and with its index.
    fn each_row(&self, wanted: &Area, visit: &mut dyn FnMut(Panel, i16, &Area, &Row)) {
        for panel in [Panel::Report, Panel::List] {
            let mut index = 0;
            while let Some((area, row)) = wanted.meets(&self.body(panel)).then(|| self.row(panel, index)).flatten() {
                visit(panel, index, &area, &row);
                index += 1;
            }
        }
    }

    fn paint_row(&self, canvas: &mut Canvas, area: &Area, row: &Row) {
        if canvas.touches(area) {
            let (ground, ink) = if row.is_lit { (Ink::BLACK, Ink::GOLD) } else { (Ink::WHITE, Ink::BLACK) };
            canvas.fill(area, ground);
            if area.size().y > self.row_height() + 2 && row.action.is_some() {
                canvas.bevel(area, Ink::BLACK, Ink::BLACK);
            }
            match &row.words {
                Words::Text(Line::Blank) => {}
                Words::Text(line) => canvas.write(area, &(self.text)(line, canvas.surface), ink),
                Words::Moves(moves) => canvas.write(area, moves, ink),
            }
        }
    }

    /// Whether the panels hide all of `area`.
    pub(crate) fn covers(&self, area: &Area) -> bool {
        self.panel(Panel::Report).covers(area) || self.panel(Panel::List).covers(area)
    }

    /// Paints the panels, or the strip that a narrow window has instead.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn paint(&self, canvas: &mut Canvas) {
        let strip = &self.layout.places.strip;
        if self.panel(Panel::List).is_empty() {
            canvas.fill(strip, Ink::BLACK);
            return self.paint_row(canvas, &strip.inset(1, 2), &self.summary_row());
        }
        for panel in [Panel::Report, Panel::List] {
            let (title, body) = (self.title_area(panel), self.body(panel));
            if !body.covers(&canvas.clip) {
                canvas.raised_block(&self.panel(panel), 3, 4);
                canvas.fill(&Area { bottom: body.top, ..title }, Ink::BLACK);
                self.paint_row(canvas, &title, &Row { is_lit: true, ..Row::text(Line::First(self.title(panel))) });
            }
            canvas.fill(&body, Ink::WHITE);
        }
        self.each_row(&{ canvas.clip }, &mut |_, _, area, row| self.paint_row(canvas, area, row));
        for (side, ground, ink) in [(Side::Black, Ink::BLACK, Ink::WHITE), (Side::White, Ink::WHITE, Ink::BLACK)] {
            canvas.number_card(&self.count_area(side), self.status.count(side), ground, ink);
        }
        self.paint_graph(canvas);
    }

    /// Reports what looks different in the `new` page.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn changes(&self, new: &Self, changed: &mut dyn FnMut(&Area, Change)) {
        let mut report = |differs: bool, area: &Area| {
            if differs {
                changed(area, Change::Repaint);
            }
        };
        self.score_changes(new, &mut |area| report(true, area));
        if self.panel(Panel::List).is_empty() {
            return report(self.summary_row() != new.summary_row(), &self.layout.places.strip);
        }
        for panel in [Panel::Report, Panel::List] {
            report(self.title(panel) != new.title(panel), &self.title_area(panel));
        }
        for side in [Side::Black, Side::White] {
            report(self.status.count(side) != new.status.count(side), &self.count_area(side));
        }
        self.graph_changes(new, &mut |area| report(true, area));
        let is_rearranged = self.sheet.is_setting_up != new.sheet.is_setting_up;
        report(is_rearranged, &self.body(Panel::List));
        // Rows that change together are repainted together.
        let mut run = Area::default();
        let is_list_same = self.sheet.has_same_list(new.sheet) && self.sheet.objection == new.sheet.objection;
        let compared = if is_list_same || is_rearranged { self.body(Panel::Report) } else { self.layout.window };
        new.each_row(&compared, &mut |panel, index, area, row| {
            if self.row(panel, index).is_some_and(|(_, old)| (&old.words, old.is_lit) != (&row.words, row.is_lit)) {
                let joins = (run.left, run.right, run.bottom) == (area.left, area.right, area.top);
                report(!joins && !run.is_empty(), &run);
                run = Area { top: if joins { run.top } else { area.top }, ..*area };
            }
        });
        report(!run.is_empty(), &run);
    }

    /// Reports what differs between this page and the same board without a review.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn all_areas(&self, changed: &mut dyn FnMut(&Area, Change)) {
        self.each_score(&mut |card| changed(&card.area, Change::Repaint));
        changed(&self.layout.places.strip, Change::Repaint);
        for area in [self.panel(Panel::Report), self.panel(Panel::List)].iter().filter(|area| !area.is_empty()) {
            let with_shadow =
                Area { left: area.left - 1, top: area.top - 1, right: area.right + 5, bottom: area.bottom + 7 };
            changed(&with_shadow, Change::Repaint);
        }
    }

    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn action_at(&self, point: Pair) -> Option<Action> {
        let (spot, mut action) = (&Area::new(point, crate::xy(1, 1)), None);
        self.each_row(spot, &mut |_, _, area, row| action = action.or(row.action.filter(|_| area.covers(spot))));
        action.or_else(|| self.graph_action(spot))
    }
}
