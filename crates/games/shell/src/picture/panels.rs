//! The plaques beside the board: the two players, the rules, and what is going on.

use super::{Area, Art, Canvas, Ink, Layout, Text, xy};
use boardgame::{Cell, Game, Outcome, Reason, Scene, Side, Status};

const BANNER: Ink = Ink::new([0, 0, 16], 0);

/// A few words from the program's string table. A line holds at most 15 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// The name of a side.
    Name(Side),
    /// The player who faces the computer.
    You,
    /// The computer.
    Computer,
    /// It is that player's turn.
    YourMove,
    /// It is the computer's turn.
    Thinking,
    /// Whose turn it is, between two players.
    ToMove(Side),
    /// The player has beaten the computer.
    YouWin,
    /// The computer has won.
    YouLose,
    /// Which of two players has won.
    Wins(Side),
    /// Neither side has won.
    Draw,
    /// Why the game ended, in two lines.
    Because(Reason),
    /// How to make the first move, in two lines.
    HowToMove,
    /// The heading of the last move.
    LastMove,
    /// A phrase of the game's own, by its number among them.
    Own(u8),
}

/// A number's digits. This keeps `core::fmt` out of the program.
pub(super) fn decimal(number: u16) -> Text {
    let mut text = if number >= 10 { decimal(number / 10) } else { Text::new() };
    text.push(b'0' + (number % 10) as u8);
    text
}

fn headline(status: &Status) -> Phrase {
    match (status.outcome.map(|outcome| outcome.winner), status.computer) {
        (None, None) => Phrase::ToMove(status.to_move),
        (None, Some(computer)) if computer == status.to_move => Phrase::Thinking,
        (None, Some(_)) => Phrase::YourMove,
        (Some(None), _) => Phrase::Draw,
        (Some(Some(winner)), None) => Phrase::Wins(winner),
        (Some(Some(winner)), Some(computer)) if computer == winner => Phrase::YouLose,
        (Some(Some(_)), Some(_)) => Phrase::YouWin,
    }
}

/// The words at the top of a plaque, which are lit up to draw the eye.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Title {
    phrase: Phrase,
    lit: bool,
}

impl Title {
    /// Lit for the side to move, and at the end for the winner.
    fn of_player(status: &Status, side: Side) -> Self {
        let phrase = match status.computer {
            None => Phrase::Name(side),
            Some(computer) if computer == side => Phrase::Computer,
            Some(_) => Phrase::You,
        };
        Self { phrase, lit: status.outcome.map_or(Some(status.to_move), |outcome| outcome.winner) == Some(side) }
    }

    fn of_message(status: &Status) -> Self {
        Self { phrase: headline(status), lit: status.outcome.is_some() }
    }

    fn paint(self, canvas: &mut Canvas, area: Area) {
        canvas.fill(area, if self.lit { Ink::GOLD } else { Ink::BLACK });
        canvas.say(area, self.phrase, if self.lit { Ink::BLACK } else { Ink::WHITE });
    }
}

/// The parts of a plaque inside its frame: the title, and the rest.
fn parts(layout: &Layout, plaque: Area) -> (Area, Area) {
    let inside = plaque.inset(3, 2);
    let title = inside.rows(0, layout.title_height());
    (title, Area { top: title.bottom + 1, ..inside })
}

/// Paints a plaque if it shows. Returns the area under its title then.
fn plaque(canvas: &mut Canvas, layout: &Layout, area: Area, title: Title, ground: Ink) -> Option<Area> {
    if area.is_empty() || !canvas.touches(area.inset(-6, -8)) {
        return None;
    }
    let (top, body) = parts(layout, area);
    if !canvas.is_within(area.inset(3, 2)) {
        canvas.slab(area, 3);
    }
    title.paint(canvas, top);
    canvas.fill(Area { top: top.bottom, bottom: body.top, ..top }, Ink::BLACK);
    canvas.fill(body, ground);
    Some(body)
}

fn players(layout: &Layout) -> [(Side, Area); 2] {
    [(Side::Black, layout.places.black), (Side::White, layout.places.white)]
}

pub(super) fn paint<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>) {
    let (status, places) = (scene.status(), &layout.places);
    for (side, area) in players(layout) {
        if let Some(body) = plaque(canvas, layout, area, Title::of_player(status, side), Ink::WOOD) {
            A::paint_count(canvas, body, side, status.count(side));
        }
    }
    let title = Title { phrase: A::name(scene.rules()), lit: false };
    if let Some(body) = plaque(canvas, layout, places.rules, title, Ink::WOOD) {
        A::paint_rules(canvas, body, scene.rules());
    }
    let ground = if status.outcome.is_some() { BANNER } else { Ink::WHITE };
    if let Some(body) = plaque(canvas, layout, places.message, Title::of_message(status), ground) {
        paint_detail::<A::Game>(canvas, body.inset(0, 1), status);
    }
    canvas.stamp(places.emblem.moved(3, 2), A::draw_emblem, Ink::BLACK);
    canvas.stamp(places.emblem, A::draw_emblem, Ink::GOLD);
    paint_strip(canvas, places.strip, status);
}

fn paint_detail<G: Game>(canvas: &mut Canvas, area: Area, status: &Status) {
    match (status.outcome, status.last_move) {
        (Some(Outcome { reason, .. }), _) => canvas.say(area, Phrase::Because(reason), Ink::WHITE),
        (None, None) => canvas.say(area, Phrase::HowToMove, Ink::BLACK),
        (None, Some(step)) => {
            let mut text = decimal(status.plies.div_ceil(2));
            text.push(b'.');
            let mut name = |joint: u8, cell: Cell| {
                text.extend([joint, b'a' + cell.column::<G>()]);
                text.extend(decimal(u16::from(G::SIZE - cell.row::<G>())));
            };
            name(b' ', step.from);
            if step.to != step.from {
                name(b'-', step.to);
            }
            let line = area.size().y / 2;
            canvas.say(area.rows(0, line), Phrase::LastMove, Ink::BLACK);
            canvas.write(area.rows(line, line), &text, Ink::BLACK);
        }
    }
}

/// The headline between the two counts, each in its side's colours.
fn paint_strip(canvas: &mut Canvas, area: Area, status: &Status) {
    if !canvas.touches(area) {
        return;
    }
    canvas.slab(area.inset(1, 1), 0);
    let inside = area.inset(3, 2);
    Title::of_message(status).paint(canvas, inside);
    let width = 3 * canvas.display().character.x;
    if inside.size().x < 7 * width {
        return;
    }
    for (side, left, ground, ink) in
        [(Side::White, 0, Ink::WHITE, Ink::BLACK), (Side::Black, inside.size().x - width, Ink::BLACK, Ink::WHITE)]
    {
        let badge = inside.columns(left, width);
        canvas.fill(badge, ground);
        canvas.bevel(badge, xy(1, 1), ink, ink);
        canvas.write(badge, &decimal(status.count(side).into()), ink);
    }
}

/// Reports the areas that differ between two states of one game.
pub(super) fn changes(layout: &Layout, old: &Status, new: &Status, changed: &mut dyn FnMut(Area)) {
    for (side, area) in players(layout) {
        let (title, body) = parts(layout, area);
        if Title::of_player(old, side) != Title::of_player(new, side) {
            changed(title);
        }
        if old.count(side) != new.count(side) {
            changed(body);
        }
    }
    if old != new {
        changed(layout.places.message.inset(3, 2));
        changed(layout.places.strip);
    }
}
