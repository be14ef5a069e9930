//! The plaques beside the board: the two players, the rules, and what is going on.

use crate::layout::Places;
use crate::lines::{self, Details, Line, push_decimal};
use crate::{Area, Art, Canvas, Change, Ink, Layout, Sprite, Text};
use boardgame::{Game, Scene, Side, Status};

const BANNER: Ink = Ink::new([0, 0, 16], 0);
/// The characters of a name that fit a plaque.
const NAME_WIDTH: usize = 15;
const SIDES: [Side; 2] = [Side::White, Side::Black];

/// A player's title is lit on that side's turn, and at the end for the winner.
fn is_lit(status: &Status, side: Side) -> bool {
    status.result.map_or(Some(status.to_move), |result| result.winner) == Some(side)
}

/// The part of a plaque that holds its title.
fn title(layout: &Layout, plaque: &Area) -> Area {
    plaque.inset(3, 2).rows(0, layout.title_height())
}

/// The part of a plaque under its title.
fn body(layout: &Layout, plaque: &Area) -> Area {
    Area { top: plaque.top + layout.title_height() + 3, ..plaque.inset(3, 2) }
}

/// One of the two lines of the message, which together fill the body of its plaque.
fn detail(layout: &Layout, index: usize) -> Area {
    let area = body(layout, &layout.places.message);
    if index == 0 { Area { bottom: area.centre().y, ..area } } else { Area { top: area.centre().y, ..area } }
}

fn player(layout: &Layout, side: Side) -> &Area {
    if side == Side::White { &layout.places.white } else { &layout.places.black }
}

/// Paints a line of text on its ground.
fn label<G: Game>(canvas: &mut Canvas, area: &Area, line: &Line, ground: Ink, ink: Ink) {
    canvas.fill(area, ground);
    write::<G>(canvas, area, line, ink);
}

fn write<G: Game>(canvas: &mut Canvas, area: &Area, line: &Line, ink: Ink) {
    if canvas.touches(area) {
        let text = line.text::<G>(canvas.surface);
        canvas.write(area, &text, ink);
    }
}

fn title_inks(lit: bool) -> (Ink, Ink) {
    if lit { (Ink::GOLD, Ink::BLACK) } else { (Ink::BLACK, Ink::GOLD) }
}

/// A plaque with its outline, its front edge and its shadow.
fn with_edges(plaque: &Area) -> Area {
    Area { left: plaque.left - 1, top: plaque.top - 1, right: plaque.right + 7, bottom: plaque.bottom + 7 }
}

/// Paints a plaque and its title, and says whether any of it shows.
fn plaque<G: Game>(canvas: &mut Canvas, layout: &Layout, area: &Area, line: &Line, lit: bool) -> bool {
    let whole = with_edges(area);
    if area.is_empty() || !canvas.touches(&whole) {
        return false;
    }
    let (top, (ground, ink)) = (title(layout, area), title_inks(lit));
    let is_title_alone = top.covers(&canvas.clip);
    if !is_title_alone {
        canvas.sprite(Sprite::Plaque, &whole, &|canvas| {
            canvas.fill(&Area { left: area.right, ..whole }, canvas.skin.table);
            canvas.fill(&Area { top: area.bottom, ..whole }, canvas.skin.table);
            canvas.raised_block(area, 3, 4);
            canvas.fill(&top.inset(0, -1).moved(0, 1), Ink::BLACK);
            canvas.fill(&body(layout, area), canvas.skin.board);
        });
    }
    if lit || is_title_alone {
        canvas.fill(&top, ground);
    }
    write::<G>(canvas, &top, line, ink);
    true
}

pub(crate) fn paint<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>) {
    let places = &layout.places;
    for &side in &SIDES {
        paint_player::<A>(canvas, layout, scene, side);
    }
    if plaque::<A::Game>(canvas, layout, &places.rules, &Line::First(A::rules_name(scene.rules())), false) {
        A::paint_rules(canvas, &body(layout, &places.rules), scene.rules());
    }
    paint_message::<A>(canvas, layout, scene);
    canvas.stamp_over(&places.emblem, A::draw_emblem, canvas.skin.letters, canvas.skin.table);
    if canvas.touches(&places.strip) {
        paint_strip::<A>(canvas, &places.strip, scene.status());
    }
}

/// Paints all of a window that is too small for the board.
pub(crate) fn paint_without_board<A: Art>(canvas: &mut Canvas, layout: &Layout, status: &Status) {
    let Places { strip, zoom, .. } = &layout.places;
    canvas.fill(&layout.window, canvas.skin.table);
    paint_strip::<A>(canvas, strip, status);
    canvas.fill(zoom, Ink::BLACK);
    label::<A::Game>(canvas, &zoom.inset(2, 1), &Line::First(texts::plaque::ZOOM), Ink::WHITE, Ink::BLACK);
}

/// The name of whoever plays `side`, and the text that stands in if that is empty.
fn player_name<G: Game>(scene: &Scene<G>, side: Side) -> (&[u8], texts::TextId) {
    let status = scene.status();
    let otherwise = match status.computer.or(status.far_side) {
        Some(opponent) if opponent != side => texts::plaque::YOU,
        _ if status.computer.is_some() => lines::computer_name::<G>(status),
        _ => lines::side_name(side),
    };
    (scene.player_name(side), otherwise)
}

fn paint_player<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>, side: Side) {
    let area = player(layout, side);
    if !canvas.touches(&with_edges(area)) {
        return;
    }
    let lit = is_lit(scene.status(), side);
    let (name, otherwise) = player_name(scene, side);
    let line = if name.is_empty() { Line::First(otherwise) } else { Line::Blank };
    if plaque::<A::Game>(canvas, layout, area, &line, lit) {
        if !name.is_empty() {
            canvas.write(&title(layout, area), &name[..name.len().min(NAME_WIDTH)], title_inks(lit).1);
        }
        let inside = &body(layout, area);
        if canvas.touches(inside) {
            A::paint_count(canvas, inside, side, scene.status().count(side));
        }
    }
}

pub(crate) fn paint_message<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>) {
    let (status, area) = (scene.status(), &layout.places.message);
    let (over, inside) = (status.result.is_some(), &body(layout, area));
    if !inside.covers(&canvas.clip) {
        plaque::<A::Game>(canvas, layout, area, &Line::First(lines::headline(status)), over);
    }
    if !area.is_empty() && canvas.touches(inside) {
        let (ground, ink) = if over { (BANNER, Ink::WHITE) } else { (Ink::WHITE, Ink::BLACK) };
        for (index, line) in Details::of::<A>(status).lines.iter().enumerate() {
            label::<A::Game>(canvas, &detail(layout, index), line, ground, ink);
        }
    }
}

/// Advice or the headline, between the two counts, each in its side's colours.
fn paint_strip<A: Art>(canvas: &mut Canvas, area: &Area, status: &Status) {
    let (inside, (ground, ink)) = (area.inset(2, 2), title_inks(status.result.is_some()));
    let details = Details::of::<A>(status);
    let line = if details.has_advice { details.lines[0] } else { Line::First(lines::headline(status)) };
    canvas.fill(area, Ink::BLACK);
    canvas.fill(&area.inset(1, 1), canvas.skin.dark_board);
    label::<A::Game>(canvas, &inside, &line, ground, ink);
    let width = 3 * canvas.display().character.x;
    if inside.size().x >= 7 * width {
        let (left, right) = (inside.columns(0, width), inside.columns(inside.size().x - width, width));
        canvas.number_card(&left, status.count(Side::White), Ink::WHITE, Ink::BLACK);
        canvas.number_card(&right, status.count(Side::Black), Ink::BLACK, Ink::WHITE);
    }
}

impl Canvas<'_> {
    /// Paints a number in a frame.
    pub(crate) fn number_card(&mut self, area: &Area, number: u8, ground: Ink, ink: Ink) {
        let mut digits = Text::new();
        push_decimal(&mut digits, number);
        self.fill(area, ground);
        self.bevel(area, ink, ink);
        self.write(area, &digits, ink);
    }
}

/// Whether a player's plaque may have another title in the `new` scene.
fn is_renamed<G: Game>(old: &Scene<G>, new: &Scene<G>) -> bool {
    let (was, is) = (old.status(), new.status());
    SIDES.iter().any(|&side| old.player_name(side) != new.player_name(side))
        || was.computer != is.computer
        || was.far_side != is.far_side
        || was.level != is.level
        || was.without_table != is.without_table
}

/// Reports what differs between two states of one game.
pub(crate) fn changes<A: Art>(
    layout: &Layout,
    old: &Scene<A::Game>,
    new: &Scene<A::Game>,
    changed: &mut dyn FnMut(&Area, Change),
) {
    let renamed = is_renamed(old, new);
    let (old, new) = (old.status(), new.status());
    if !renamed && old == new {
        return;
    }
    let (before, after) = (Details::of::<A>(old).lines, Details::of::<A>(new).lines);
    let ended = old.result.is_some() != new.result.is_some();
    let mut any = false;
    let mut report = |differs: bool, area: &Area, change| {
        any |= differs;
        if differs && layout.places.strip.is_empty() && !area.is_empty() {
            changed(area, change);
        }
    };
    for &side in &SIDES {
        let area = player(layout, side);
        let change = if renamed { Change::Repaint } else { Change::Invert };
        report(renamed || is_lit(old, side) != is_lit(new, side), &title(layout, area), change);
        report(old.count(side) != new.count(side), &body(layout, area), Change::Repaint);
    }
    let headline = &title(layout, &layout.places.message);
    report(ended || lines::headline(old) != lines::headline(new), headline, Change::Repaint);
    let [first, second] = [0, 1].map(|index| ended || before[index] != after[index]);
    // Two lines take less time together than one by one.
    let lines = if first && second { body(layout, &layout.places.message) } else { detail(layout, second.into()) };
    report(first || second, &lines, Change::Repaint);
    if any {
        changed(&layout.places.strip, Change::Repaint);
    }
}
