//! The picture of a review, and clicks on it.

mod sheet;

use boardgame::study::Action::{self, *};
use boardgame::{Cell, Controller, Direction, Event, Game, Opponent, Random, Scene};
use picture::{Area, Art, Display, Layout, Pair, xy};
use sheet::{Sheet, points};

/// EGA, CGA, and a window too narrow for the panels.
fn windows() -> [(Display, Pair); 3] {
    let (ega, cga) = (Display::new(xy(38, 48), xy(8, 12), true), Display::new(xy(5, 12), xy(8, 8), false));
    [(ega, xy(640, 284)), (cga, xy(640, 162)), (ega, xy(200, 150))]
}

fn play_any<G: Game>(controller: &mut Controller<G>, random: &mut Random) {
    let moves = Vec::from_iter(controller.shown().legal_moves());
    if let Some(step) = moves.get(usize::from(random.below(moves.len().max(1) as u16))) {
        controller.handle(Event::Press(step.from));
        if step.to != step.from {
            controller.handle(Event::Press(step.to));
        }
    }
}

fn game_of<G: Game>(plies: u16, random: &mut Random) -> Controller<G> {
    let mut controller = Controller::new(0);
    controller.handle(Event::SetOpponent(Opponent::Human));
    controller.handle(Event::ToggleOption(0));
    (0..plies).for_each(|_| play_any(&mut controller, random));
    controller
}

/// Every action, and between them the cursor, moves and thought.
fn repaint_changes<A: Art>() {
    const ACTIONS: [Action; 22] = [
        MoveList,
        Back,
        Analysis,
        Back,
        Back,
        GameLine,
        ReviewGame,
        Start,
        NextMistake,
        Analysis,
        NextMistake,
        End,
        PreviousMistake,
        GoTo(7),
        MoveList,
        Back,
        SetUp,
        SwitchSide,
        Clear,
        Start,
        Analysis,
        PlayFromHere,
    ];
    for (seed, (display, size)) in (0..).zip(windows()) {
        let (window, layout) = (Area::new(xy(0, 0), size), Layout::of::<A::Game>(display, size));
        let mut random = Random::new(seed);
        let mut controller = game_of::<A::Game>(24, &mut random);
        let (mut scene, mut patched, mut whole) = (Scene::of(&controller), Sheet::new(size), Sheet::new(size));
        patched.paint::<A>(window, &layout, &scene);
        let (mut saw_scores, mut saw_mistake) = (false, false);
        for (action, stage) in ACTIONS.into_iter().flat_map(|action| (0..4).map(move |stage| (action, stage))) {
            match stage {
                0 => _ = controller.handle(Event::Study(action)),
                1 | 2 => (0..[3, 150][stage - 1]).for_each(|_| _ = controller.handle(Event::Think)),
                _ if action == Back => play_any(&mut controller, &mut random),
                _ if action == Clear => _ = controller.handle(Event::Press(Cell(1))),
                _ => {
                    _ = controller.handle(Event::Arrow([Direction::Up, Direction::Left][usize::from(random.below(2))]))
                }
            }
            let old = std::mem::replace(&mut scene, Scene::of(&controller));
            picture::changes::<A>(&layout, &old, &scene, &mut |area, change| {
                area.overlap(&window).into_iter().for_each(|area| patched.apply::<A>(area, change, &layout, &scene));
            });
            whole.paint::<A>(window, &layout, &scene);
            let wrong = || points(window).find(|&at| patched.pixels[whole.index(at)] != whole.pixels[whole.index(at)]);
            assert!(patched.pixels == whole.pixels, "stage {stage} of {action:?} at {:?} in {layout:?}", wrong());
            saw_scores |= scene.sheet().is_some_and(|sheet| !sheet.candidates.is_empty());
            saw_mistake |= scene.sheet().is_some_and(|sheet| sheet.mistake.is_some());
        }
        assert!(saw_scores && saw_mistake, "{saw_scores} {saw_mistake} in {size:?}");
    }
}

#[test]
fn repainting_the_changes_of_a_review_gives_the_same_picture_as_repainting_everything() {
    repaint_changes::<twoeat::TwoEatOne>();
    repaint_changes::<flip::Flip>();
    repaint_changes::<gomoku::Gomoku>();
}

/// Each action that some click asks for.
fn clickable<A: Art>(layout: &Layout, controller: &Controller<A::Game>) -> Vec<Action> {
    let (scene, mut actions) = (Scene::of(controller), Vec::new());
    for point in points(Area::new(xy(0, 0), layout.size())).filter(|point| point.y % 4 == 0) {
        if let Some(action) = picture::action_at::<A>(layout, &scene, point).filter(|it| !actions.contains(it)) {
            assert_eq!(layout.locate(point), None, "{action:?} lies on the board");
            actions.push(action);
        }
    }
    actions
}

#[test]
fn every_move_and_button_can_be_clicked() {
    type Flip = flip::Flip;
    for (display, size) in &windows()[..2] {
        let layout = Layout::of::<<Flip as Art>::Game>(*display, *size);
        let mut controller = game_of(8, &mut Random::new(1));
        assert_eq!(clickable::<Flip>(&layout, &controller), []);
        let mut expect = |action, wanted: Vec<Action>| {
            controller.handle(Event::Study(action));
            let found = clickable::<Flip>(&layout, &controller);
            assert!(found.len() == wanted.len() && wanted.iter().all(|it| found.contains(it)), "{action:?}: {found:?}");
        };
        let list = || (0..=8).map(GoTo).chain([Start, Back, Forward, End, MoveList, Analysis]);
        expect(MoveList, list().chain([ReviewGame]).collect());
        expect(ReviewGame, list().chain((0..=8).map(GoToInGame)).collect());
        expect(SetUp, vec![PlayFromHere, Analysis, SwitchSide, Clear, Start, SetUp]);
    }
}
