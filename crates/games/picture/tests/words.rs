//! What is written in the picture.

use boardgame::{Cell, Controller, Event, Opponent, Scene};
use picture::{Area, Art, Change, Display, Ink, Layout, Pair, Phrase, Sprite, Stencil, Surface, Text, xy};
use texts::TextId;

/// Collects the lines that are written.
#[derive(Default)]
struct Transcript {
    catalogue: &'static [(u16, &'static [u8])],
    lines: Vec<String>,
}

/// The same surface, as the first release had it written.
struct Released(Transcript);

macro_rules! paints_nothing {
    () => {
        fn fill(&mut self, _: &Area, _: Ink) {}
        fn invert(&mut self, _: &Area) {}
        fn stamp(&mut self, _: &Area, _: &Stencil, _: Pair, _: Ink) {}
        fn copy(&mut self, _: &Area, _: Sprite, _: &Area, _: &dyn Fn(&mut dyn Surface)) -> bool {
            true
        }
    };
}

impl Surface for Transcript {
    paints_nothing!();

    fn write(&mut self, _: &Area, text: &[u8], _: Ink) {
        self.lines.push(text.escape_ascii().to_string());
    }

    fn template(&self, text: TextId) -> Text {
        let mut known = texts::ENGLISH.iter().chain(self.catalogue);
        known.find(|(number, _)| *number == text.number()).expect("a text is missing").1.iter().copied().collect()
    }
}

impl Surface for Released {
    paints_nothing!();

    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        self.0.write(area, text, ink);
    }

    fn words(&self, phrase: Phrase) -> Text {
        format!("<{phrase:?}>").bytes().collect()
    }
}

fn paint<A: Art>(surface: &mut dyn Surface, controller: &Controller<A::Game>) {
    let layout = Layout::of::<A::Game>(Display::new(xy(38, 48), xy(8, 12), true), xy(640, 284));
    picture::paint::<A>(surface, &Area::new(xy(0, 0), layout.size()), Change::Repaint, &layout, &Scene::of(controller));
}

fn written<A: Art>(catalogue: &'static [(u16, &[u8])], controller: &Controller<A::Game>) -> String {
    let mut transcript = Transcript { catalogue, lines: Vec::new() };
    paint::<A>(&mut transcript, controller);
    transcript.lines.join("|")
}

/// Two Eat One between two players, after b1-b2 and with a hint for Black.
fn hinted() -> Controller<twoeat_core::Position> {
    let mut controller = Controller::new(0);
    for event in [Event::SetOpponent(Opponent::Human), Event::Press(Cell(13)), Event::Press(Cell(9)), Event::Hint] {
        controller.handle(event);
    }
    while controller.is_thinking() {
        controller.handle(Event::Think);
    }
    controller
}

#[test]
fn a_game_s_own_texts_stand_among_the_shared_ones() {
    assert_eq!(
        written::<twoeat::TwoEatOne>(twoeat::catalogue::ENGLISH, &Controller::new(0)),
        "a|b|c|d|4|3|2|1|You|Level: Classic|Normal|Your move|Pick a piece,|then a point"
    );
    let flip = written::<flip::Flip>(flip::catalogue::ENGLISH, &Controller::new(0));
    assert!(flip.ends_with("|8|Level: Classic|2|You|2|Enclose to flip|Your move|Choose a|marked square"), "{flip}");
}

#[test]
fn a_hint_pushes_the_last_move_down() {
    let lines = written::<twoeat::TwoEatOne>(twoeat::catalogue::ENGLISH, &hinted());
    assert!(lines.contains("|White|Black|Normal|Black to move|Hint: ") && lines.ends_with("3|1. b1-b2"), "{lines}");
}

#[test]
fn a_move_is_written_in_the_game_s_notation_beside_a_board_of_its_shape() {
    let mut controller = Controller::new(0);
    for event in [Event::SetOpponent(Opponent::Human), Event::Press(Cell(6))] {
        controller.handle(event);
    }
    let lines = written::<connect_four::ConnectFour>(connect_four::catalogue::ENGLISH, &controller);
    assert!(lines.starts_with("a|b|c|d|e|f|g|6|5|4|3|2|1|White") && lines.ends_with("|Last move|1. g"), "{lines}");
}

#[test]
fn a_surface_of_the_first_release_is_still_asked_for_phrases() {
    let mut surface = Released(Transcript::default());
    paint::<twoeat::TwoEatOne>(&mut surface, &hinted());
    let lines = surface.0.lines.join("|");
    assert!(lines.contains("|<Name(Black)>|<Own(0)>|<ToMove(Black)>|<Hint>: "), "{lines}");
    assert!(lines.ends_with("3|1. b1-b2"), "{lines}");
}
