//! The picture of each game, painted into memory.

mod sheet;

use boardgame::files::Stored;
use boardgame::{Cell, Controller, Direction, Event, Game, Level, Move, Opponent, Random, Scene, Settings};
use connect_four::ConnectFour;
use flip::Flip;
use gomoku::Gomoku;
use picture::{Area, Art, Change, Display, Layout, Pair, SkinChoice, SkinList, Slide, xy};
use sheet::{Sheet, points};
use std::collections::HashMap;
use twoeat::TwoEatOne;
use twoeat_core::Position;

/// EGA, CGA, Hercules and Wine, each with the size of a full window.
fn displays() -> [(Display, Pair); 4] {
    [
        (Display::new(xy(38, 48), xy(8, 12), true), xy(640, 284)),
        (Display::new(xy(5, 12), xy(8, 8), false), xy(640, 162)),
        (Display::new(xy(11, 16), xy(8, 12), false), xy(720, 282)),
        (Display::new(xy(36, 36), xy(7, 16), true), xy(760, 530)),
    ]
}

/// Mostly the next step of a legal move, so that games run to their end.
fn some_event<G: Stored>(controller: &Controller<G>, random: &mut Random) -> Event<G::Rules> {
    let moves: Vec<_> = controller.record().legal_moves().collect();
    match random.below(24) {
        _ if moves.is_empty() => Event::NewGame(G::RULES[usize::from(random.below(2)) % G::RULES.len()]),
        0 => Event::Undo,
        1 => Event::SetOpponent([Opponent::Human, Opponent::Computer][usize::from(random.below(2))]),
        2 if !G::OPTIONS.is_empty() => Event::ToggleOption(0),
        2..6 => Event::Arrow([Direction::Up, Direction::Left][usize::from(random.below(2))]),
        _ if controller.is_thinking() => Event::Think,
        _ if controller.computer() == Some(controller.record().position().to_move()) => Event::PauseOver,
        _ => {
            let step = moves[usize::from(random.below(moves.len() as u16))];
            Event::Press(controller.offered_moves().find(|_| G::PIECES_MOVE).map_or(step.from, |offered| offered.to))
        }
    }
}

/// A controller whose computer is quick.
fn easy<G: Game>(seed: u16) -> Controller<G> {
    let mut controller = Controller::new(seed);
    controller.handle(Event::SetLevel(Level::Easy));
    controller
}

#[test]
fn repainting_the_changes_gives_the_same_picture_as_repainting_everything() {
    repaint_changes::<TwoEatOne>();
}

#[test]
fn so_it_does_in_flip() {
    repaint_changes::<Flip>();
}

#[test]
fn so_it_does_in_gomoku() {
    repaint_changes::<Gomoku>();
}

#[test]
fn so_it_does_on_a_board_that_is_not_square() {
    repaint_changes::<ConnectFour>();
}

fn repaint_changes<A: Art<Game: Stored<Rules: std::fmt::Debug>>>() {
    let [(ega, _), (cga, full), ..] = displays();
    for (seed, (display, size)) in
        (0..).zip([(cga, full), (ega, xy(500, 126)), (ega, xy(200, 170)), (ega, xy(200, 44))])
    {
        let (window, layout) = (Area::new(xy(0, 0), size), Layout::of::<A::Game>(display, size));
        let (mut controller, mut random) = (easy(seed), Random::new(seed));
        controller.handle(Event::SetSkin(2 * seed as u8));
        let (mut scene, mut patched, mut whole) = (Scene::of(&controller), Sheet::new(size), Sheet::new(size));
        patched.copies = true;
        window.tile(xy(90, 37), &mut |tile| patched.paint::<A>(tile.overlap(&window).unwrap(), &layout, &scene));
        let mut endings = 0;
        while endings < 1 + u8::from(size != full) {
            let event = some_event(&controller, &mut random);
            controller.handle(event);
            endings += u8::from(controller.record().result().is_some());
            let old = std::mem::replace(&mut scene, Scene::of(&controller));
            let mut changed = false;
            picture::changes::<A>(&layout, &old, &scene, &mut |area, change| {
                area.overlap(&window).into_iter().for_each(|area| patched.apply::<A>(area, change, &layout, &scene));
                changed = true;
            });
            if changed || event != Event::Think {
                whole.paint::<A>(window, &layout, &scene);
                let wrong =
                    || points(window).find(|&at| patched.pixels[whole.index(at)] != whole.pixels[whole.index(at)]);
                assert!(patched.pixels == whole.pixels, "{event:?} at {:?} in {layout:?}", wrong());
            }
        }
    }
}

#[test]
fn selecting_a_piece_only_adds_marks_to_its_cell_and_its_target() {
    let (display, size) = displays()[0];
    let layout = Layout::of::<Position>(display, size);
    let mut controller = Controller::<Position>::new(0);
    let (before, mut areas) = (Scene::of(&controller), Vec::new());
    controller.handle(Event::Press(Cell(13)));
    picture::changes::<TwoEatOne>(&layout, &before, &Scene::of(&controller), &mut |_, change| areas.push(change));
    assert_eq!(areas, [Change::Choose(Cell(9)), Change::Choose(Cell(13))]);
}

#[test]
fn a_window_of_any_size_is_painted_all_over() {
    paint_all_sizes::<TwoEatOne>();
    paint_all_sizes::<Flip>();
    paint_all_sizes::<Gomoku>();
    paint_all_sizes::<ConnectFour>();
}

fn paint_all_sizes<A: Art>() {
    let mut controller = Controller::new(0);
    for event in [Event::Choose, Event::Arrow(Direction::Up)] {
        controller.handle(event);
    }
    let scene = Scene::of(&controller);
    for (display, _) in displays() {
        let small = [1, 9, 40, 70, 130].into_iter().flat_map(|x| [1, 7, 30, 60, 110].map(|y| xy(x, y)));
        for size in small.chain([xy(640, 20), xy(30, 400), xy(1300, 900)]) {
            let mut sheet = Sheet::new(size);
            sheet.paint::<A>(Area::new(xy(0, 0), size), &Layout::of::<A::Game>(display, size), &scene);
            assert!(sheet.pixels.iter().all(Option::is_some), "{size:?}");
        }
    }
}

#[test]
fn no_two_looks_are_alike_in_black_and_white() {
    let (display, size) = displays()[1];
    let layout = Layout::of::<Position>(display, size);
    let (cell, area) = (Cell(5), layout.cell(1, 1));
    let (mut controller, mut random, mut sheet) = (Controller::new(0), Random::new(0), Sheet::new(size));
    let mut seen: HashMap<_, Vec<u8>> = HashMap::new();
    for _ in 0..20_000 {
        controller.handle(some_event(&controller, &mut random));
        let scene = Scene::of(&controller);
        seen.entry((format!("{:?}", scene.look(cell)), Position::number(scene.rules()))).or_insert_with(|| {
            sheet.paint::<TwoEatOne>(area, &layout, &scene);
            points(area).map(|at| sheet.pixels[sheet.index(at)].unwrap().grey()).collect()
        });
    }
    assert!(seen.len() > 30, "only {} looks came up", seen.len());
    for ((one, first), (other, second)) in seen.iter().flat_map(|one| seen.iter().map(move |other| (one, other))) {
        let differing = first.iter().zip(second).filter(|(a, b)| a.abs_diff(**b) >= 8).count();
        assert!(
            one == other || one.1 != other.1 || differing >= 20,
            "{one:?} and {other:?} differ in {differing} pixels"
        );
    }
}

#[test]
fn every_skin_has_its_own_table_board_and_stones_with_nothing_square_around_them() {
    compare_skins::<TwoEatOne>(Cell(0), Cell(8));
    compare_skins::<Flip>(Cell(28), Cell(0));
    compare_skins::<Gomoku>(Cell(112), Cell(20));
}

/// Looks at a stone on `taken`, after a press there, and at an empty cell of the same kind.
fn compare_skins<A: Art>(taken: Cell, empty: Cell) {
    let (display, size) = displays()[0];
    let layout = Layout::of::<A::Game>(display, size);
    let area = |cell: Cell| layout.cell(cell.column::<A::Game>(), cell.row::<A::Game>());
    let (mut controller, mut seen) = (Controller::<A::Game>::new(0), Vec::new());
    controller.handle(Event::Press(taken));
    let (mut added, mut text) = (SkinList::default(), SkinList::SHIPPED.as_bytes());
    added.read(&mut |bytes| Ok(std::io::Read::read(&mut text, bytes).unwrap())).unwrap();
    for _ in 0..12 {
        let mut sheet = Sheet::new(size);
        sheet.paint::<A>(Area::new(xy(0, 0), size), &layout, &Scene::of(&controller));
        let inks = |area| points(area).map(|at| sheet.pixels[sheet.index(at)]).collect::<Vec<_>>();
        let corner = |cell| inks(Area::new(area(cell).moved(1, 1).origin(), xy(1, 1)));
        assert_eq!(corner(taken), corner(empty));
        let middle = area(taken).middle(layout.cell_size().sixteenths(8));
        seen.push([inks(Area::new(xy(0, 0), xy(1, 1))), inks(area(empty)), inks(middle)]);
        match added.step(controller.settings(), true) {
            SkinChoice::BuiltIn(number) => _ = controller.handle(Event::SetSkin(number)),
            SkinChoice::Added(skin) => controller.set_added_skin(skin),
        }
    }
    assert!(controller.settings().has_skin_of(&Settings::default()));
    for (index, skin) in seen.iter().enumerate() {
        // The eight colours of an EGA do not make twelve good pairs of stones.
        let parts = if index < Settings::SKINS.into() { 3 } else { 2 };
        assert!(
            seen[..index].iter().all(|other| other.iter().zip(&skin[..parts]).all(|(a, b)| a != b)),
            "skin {index}"
        );
    }
}

#[test]
fn a_sliding_piece_shows_somewhere_new_in_each_frame_and_stays_on_its_two_cells() {
    let (display, size) = displays()[0];
    let (layout, controller) = (Layout::of::<Position>(display, size), Controller::<Position>::new(0));
    let (scene, step) = (Scene::of(&controller), controller.record().legal_moves().next().unwrap());
    let mut sheet = Sheet::new(size);
    sheet.paint::<TwoEatOne>(layout.field(), &layout, &scene);
    let mut seen = vec![sheet.pixels.clone()];
    for frame in Slide::frames(step) {
        let area = frame.area::<Position>(&layout);
        sheet.clip = area;
        frame.paint::<TwoEatOne>(&mut sheet, &area, &layout, &scene);
        assert!(
            area == layout.cell(step.to.0 % 4, 2).rows(0, 2 * layout.cell_size().y) && !seen.contains(&sheet.pixels)
        );
        seen.push(sheet.pixels.clone());
    }
}

#[test]
fn a_slide_along_either_diagonal_repaints_the_square_between_its_cells() {
    let (display, size) = displays()[0];
    let layout = Layout::of::<Position>(display, size);
    let last = layout.cell(2, 2);
    let square = Area { right: last.right, bottom: last.bottom, ..layout.cell(1, 1) };
    for (from, to) in [(5, 10), (10, 5), (6, 9), (9, 6)] {
        let frame = Slide::frames(Move { from: Cell(from), to: Cell(to) }).next().unwrap();
        assert_eq!(frame.area::<Position>(&layout), square, "{from} to {to}");
    }
}

#[test]
fn flip_s_marks_have_the_colour_of_the_side_to_move() {
    let (display, size) = displays()[0];
    let layout = Layout::of::<<Flip as Art>::Game>(display, size);
    let mut controller = Controller::new(0);
    controller.handle(Event::SetOpponent(Opponent::Human));
    for ink in [picture::Ink::BLACK, picture::Ink::WHITE] {
        let (target, mut sheet) = (controller.offered_moves().next().unwrap().to, Sheet::new(size));
        sheet.paint::<Flip>(layout.field(), &layout, &Scene::of(&controller));
        assert_eq!(sheet.pixels[sheet.index(layout.cell(target.0 % 8, target.0 / 8).centre())], Some(ink));
        controller.handle(Event::Press(target));
    }
}

/// The first release let a game keep the skin.
const _: for<'a> fn(&picture::Canvas<'a>) -> &'static picture::Skin = |canvas| canvas.skin;

#[test]
fn a_skin_from_a_file_paints_as_the_built_in_one_with_its_colours() {
    fn check<A: Art>() {
        let ((display, size), mut list, mut text) = (displays()[0], SkinList::default(), &b"[A]\nlike=Ocean"[..]);
        list.read(&mut |buffer| Ok(std::io::Read::read(&mut text, buffer).unwrap())).unwrap();
        let (layout, mut controller) = (Layout::of::<A::Game>(display, size), easy::<A::Game>(1));
        let painted = |controller: &Controller<A::Game>| {
            let mut sheet = Sheet::new(size);
            sheet.paint::<A>(Area::new(xy(0, 0), size), &layout, &Scene::of(controller));
            sheet.pixels
        };
        controller.set_added_skin(list.get(0).unwrap());
        let added = painted(&controller);
        controller.handle(Event::SetSkin(3));
        assert!(controller.settings().added_skin.is_none() && painted(&controller) == added);
    }
    check::<TwoEatOne>();
    check::<Flip>();
}
