//! The plaques beside the board: the two players, the rules, and what is going on.

use super::words::{Line, push_decimal};
use super::{Area, Art, Canvas, Change, Ink, Layout, Phrase, Sprite, Text};
use boardgame::{Game, Name, Scene, Side, Status};

const BANNER: Ink = Ink::new([0, 0, 16], 0);
const SIDES: [Side; 2] = [Side::White, Side::Black];

/// A player's title is lit on that side's turn, and at the end for the winner.
fn is_lit(status: &Status, side: Side) -> bool {
    status.outcome.map_or(Some(status.to_move), |outcome| outcome.winner) == Some(side)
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
    let mut area = body(layout, &layout.places.message);
    *if index == 0 { &mut area.bottom } else { &mut area.top } = area.centre().y;
    area
}

fn player(layout: &Layout, side: Side) -> &Area {
    if side == Side::White { &layout.places.white } else { &layout.places.black }
}

/// Paints a line of text on its ground.
fn label<G: Game>(canvas: &mut Canvas, area: &Area, line: &Line, ground: Ink, ink: Ink) {
    if canvas.touches(area) {
        canvas.fill(area, ground);
        let text = line.text::<G>(canvas.surface);
        canvas.write(area, &text, ink);
    }
}

fn title_inks(lit: bool) -> (Ink, Ink) {
    if lit { (Ink::GOLD, Ink::BLACK) } else { (Ink::BLACK, Ink::GOLD) }
}

/// Paints a plaque and its title, and says whether any of it shows.
fn plaque<G: Game>(canvas: &mut Canvas, layout: &Layout, area: &Area, line: &Line, lit: bool) -> bool {
    let whole = Area { left: area.left - 1, top: area.top - 1, right: area.right + 5, bottom: area.bottom + 7 };
    if area.is_empty() || !canvas.touches(&whole) {
        return false;
    }
    let (top, (ground, ink)) = (title(layout, area), title_inks(lit));
    if !top.covers(&canvas.clip) {
        canvas.sprite(Sprite::Plaque, &whole, &|canvas| {
            canvas.fill(&whole, canvas.skin.table);
            canvas.slab(area, 3, 4);
            canvas.fill(&top.inset(0, -1).moved(0, 1), Ink::BLACK);
            canvas.fill(&body(layout, area), canvas.skin.board);
        });
    }
    label::<G>(canvas, &top, line, ground, ink);
    true
}

pub(super) fn paint<A: Art>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<A::Game>) {
    let (status, places) = (scene.status(), &layout.places);
    for &side in &SIDES {
        let (area, lit) = (player(layout, side), is_lit(status, side));
        let (name, otherwise) = match status.computer.or(status.far_side) {
            None => (None, Phrase::Name(side)),
            Some(opponent) if opponent != side => (Some(&scene.settings().name), Phrase::You),
            Some(_) if status.computer.is_some() => (None, Phrase::Computer(status.level)),
            Some(_) => (Some(scene.far_name()), Phrase::Name(side)),
        };
        let name = name.map_or(&[][..], Name::as_bytes);
        let named = !name.is_empty();
        let line = if named { Line::default() } else { Line::of(otherwise) };
        let line = line.or_second(status.without_table && status.computer == Some(side));
        if plaque::<A::Game>(canvas, layout, area, &line, lit) {
            if named {
                canvas.write(&title(layout, area), &name[..name.len().min(15)], title_inks(lit).1);
            }
            A::paint_count(canvas, &body(layout, area), side, status.count(side));
        }
    }
    if plaque::<A::Game>(canvas, layout, &places.rules, &Line::of(A::name(scene.rules())), false) {
        A::paint_rules(canvas, &body(layout, &places.rules), scene.rules());
    }
    paint_message(canvas, layout, scene);
    canvas.stamp_indented(&places.emblem.moved(2, 2), 0, A::draw_emblem, Ink::BLACK);
    canvas.stamp_indented(&places.emblem, 0, A::draw_emblem, canvas.skin.letters);
    if canvas.touches(&places.strip) {
        paint_strip::<A::Game>(canvas, &places.strip, status);
    }
}

pub(super) fn paint_message<G: Game>(canvas: &mut Canvas, layout: &Layout, scene: &Scene<G>) {
    let (status, area) = (scene.status(), &layout.places.message);
    let (over, lines) = (status.outcome.is_some(), &body(layout, area));
    if !lines.covers(&canvas.clip) {
        plaque::<G>(canvas, layout, area, &Line::headline(status), over);
    }
    if !area.is_empty() && canvas.touches(lines) {
        let (ground, ink) = if over { (BANNER, Ink::WHITE) } else { (Ink::WHITE, Ink::BLACK) };
        for (index, line) in Line::details(status).0.iter().enumerate() {
            label::<G>(canvas, &detail(layout, index), line, ground, ink);
        }
    }
}

/// Advice or the headline, between the two counts, each in its side's colours.
fn paint_strip<G: Game>(canvas: &mut Canvas, area: &Area, status: &Status) {
    let (inside, (ground, ink)) = (area.inset(2, 2), title_inks(status.outcome.is_some()));
    let (lines, advised) = Line::details(status);
    canvas.fill(area, Ink::BLACK);
    canvas.fill(&area.inset(1, 1), canvas.skin.dark_board);
    label::<G>(canvas, &inside, &if advised { lines[0] } else { Line::headline(status) }, ground, ink);
    let width = 3 * canvas.display().character.x;
    if inside.size().x < 7 * width {
        return;
    }
    let (mut badge, mut ground, mut ink) = (inside.columns(0, width), Ink::WHITE, Ink::BLACK);
    for &side in &SIDES {
        let mut count = Text::new();
        push_decimal(&mut count, status.count(side).into());
        canvas.fill(&badge, ground);
        canvas.bevel(&badge, ink, ink);
        canvas.write(&badge, &count, ink);
        (badge, ground, ink) = (inside.columns(inside.size().x - width, width), ink, ground);
    }
}

/// Reports what differs between two states of one game.
pub(super) fn changes<G: Game>(
    layout: &Layout,
    old: &Scene<G>,
    new: &Scene<G>,
    changed: &mut dyn FnMut(&Area, Change),
) {
    let renamed = old.settings().name != new.settings().name || old.far_name() != new.far_name();
    let (old, new) = (old.status(), new.status());
    let renamed = renamed || old.computer != new.computer || old.far_side != new.far_side || old.level != new.level;
    let renamed = renamed || old.without_table != new.without_table;
    let (before, after) = (Line::details(old).0, Line::details(new).0);
    let ended = old.outcome.is_some() != new.outcome.is_some();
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
    report(
        ended || Line::headline(old) != Line::headline(new),
        &title(layout, &layout.places.message),
        Change::Repaint,
    );
    for index in 0..2 {
        report(ended || before[index] != after[index], &detail(layout, index), Change::Repaint);
    }
    if any {
        changed(&layout.places.strip, Change::Repaint);
    }
}
