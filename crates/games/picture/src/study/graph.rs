//! The graph of a game: black rises from the middle where Black stands better, and white falls from it where White does.

use super::Page;
use crate::stones::RED_OR_BLACK;
use crate::{Area, Canvas, Ink};
use boardgame::Score;
use boardgame::study::{Action, Summary};

const GROUND: Ink = Ink::new([0, 0, 16], 8);
/// The rows under the bars, for the marks of mistakes and of the position that shows.
const MARGIN: i16 = 6;

impl Page<'_> {
    /// The part of the graph that belongs to the position after `ply` plies. In a long game it may be shared.
    fn column(&self, summary: &Summary, ply: u16) -> Area {
        let area = self.graph_area();
        let edge = |index: u16| area.left + (index * area.size().x as u16 / (summary.last + 1 - summary.first)) as i16;
        if !(summary.first..=summary.last).contains(&ply) {
            return Area::default();
        }
        let left = edge(ply - summary.first);
        Area { left, right: edge(ply + 1 - summary.first).max(left + 1), ..area }
    }

    /// Where the line that shows is in the game, or leaves it.
    fn marked_ply(&self) -> u16 {
        self.sheet.ply.min(self.sheet.branch.unwrap_or(u16::MAX))
    }

    fn pointer(&self, summary: &Summary) -> Area {
        let column = self.column(summary, self.marked_ply());
        column.inset(-2, 0).overlap(&self.graph_area()).unwrap_or_default()
    }

    pub(super) fn paint_graph(&self, canvas: &mut Canvas) {
        let area = self.graph_area();
        let Some(summary) = self.sheet.summary.as_ref().filter(|_| canvas.touches(&area)) else { return };
        let plot = Area { bottom: area.bottom - MARGIN, ..area };
        let (middle, reach) = (plot.centre().y, plot.size().y / 2 - 1);
        canvas.fill(&plot, GROUND);
        for (ply, bar) in (summary.first..).zip(&self.sheet.graph) {
            let column = self.column(summary, ply);
            if canvas.touches(&column) {
                let end = middle - i16::from(bar.height) * reach / i16::from(Score::TOP);
                let ink = if end < middle { Ink::BLACK } else { Ink::WHITE };
                canvas.fill(&Area { top: end.min(middle), bottom: end.max(middle), ..column }, ink);
                if bar.is_flawed {
                    canvas.fill(&Area { top: plot.bottom, bottom: plot.bottom + 3, ..column }, RED_OR_BLACK);
                }
            }
        }
        canvas.fill(&Area { top: middle, bottom: middle + 1, ..plot }, Ink::BLACK);
        canvas.bevel(&plot, Ink::BLACK, Ink::BLACK);
        let (pointer, left) = (self.pointer(summary), self.column(summary, self.marked_ply()).centre().x);
        canvas.fill(&Area { top: pointer.bottom - 2, ..pointer }, Ink::BLACK);
        // Two inks, so that it shows on the bars of both sides.
        for (left, ink) in [(left, RED_OR_BLACK), (left + 1, Ink::WHITE)] {
            canvas.fill(&Area { left, right: left + 1, ..plot }.overlap(&pointer).unwrap_or_default(), ink);
        }
    }

    pub(super) fn graph_changes(&self, new: &Self, changed: &mut dyn FnMut(&Area)) {
        let span = |page: &Self| page.sheet.summary.map(|summary| (summary.first, summary.last));
        if span(self) != span(new) || new.sheet.graph.len() < self.sheet.graph.len() {
            return changed(&self.graph_area());
        }
        let Some(summary) = &new.sheet.summary else { return };
        for (index, bar) in new.sheet.graph.iter().enumerate() {
            if self.sheet.graph.get(index) != Some(bar) {
                changed(&self.column(summary, summary.first + index as u16));
            }
        }
        if self.marked_ply() != new.marked_ply() {
            changed(&self.pointer(summary));
            changed(&new.pointer(summary));
        }
    }

    /// A click on the graph goes to that position of the game.
    pub(super) fn graph_action(&self, spot: &Area) -> Option<Action> {
        let summary = self.sheet.summary.as_ref()?;
        (summary.first..=summary.last).find(|&ply| self.column(summary, ply).covers(spot)).map(Action::GoToInGame)
    }
}
