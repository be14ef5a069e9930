//! The table of commands, and their states in a game.

use boardgame::files::Stored;
use boardgame::study::Action;
use boardgame::{Controller, Event, FirstMove, Level, Opponent, Settings, Switch};
use commands::Command::{self, *};
use commands::{BINDINGS, Dialog, MENUS, Transfer};

type TwoEatOne = twoeat_core::Position;
type Flip = flip_core::Position;

fn all() -> impl Iterator<Item = Command> {
    BINDINGS.iter().map(|binding| binding.command)
}

fn ticked<G: Stored>(controller: &Controller<G>) -> Vec<Command> {
    all().filter(|command| command.is_ticked(controller, 2) == Some(true)).collect()
}

#[test]
fn a_dialog_changes_only_the_settings_that_differ() {
    let controller = Controller::<flip_core::Position>::new(1);
    let event = |command: Command, is_ticked| command.event_to_tick(is_ticked, &controller);
    let (sound, hard) = (Command::Toggle(boardgame::Switch::Sound), Command::SetLevel(boardgame::Level::Hard));
    assert_eq!([event(sound, true), event(hard, false)], [None, None]);
    assert_eq!(event(Command::SetLevel(boardgame::Level::Classic), false), None);
    assert_eq!(event(sound, false), sound.event::<flip_core::Position>());
    assert_eq!(event(hard, true), hard.event::<flip_core::Position>());
}

#[test]
fn an_id_a_name_and_a_key_each_stand_for_one_command() {
    let items = Vec::from_iter(MENUS.iter().flat_map(|menu| menu.groups).copied().flatten());
    for (one, other) in items.iter().flat_map(|one| items.iter().map(move |other| (one, other))) {
        let same = one.binding.command == other.binding.command;
        assert_eq!((one.binding.id == other.binding.id, one.name == other.name), (same, same), "{one:?} {other:?}");
        assert!(same || one.keys.iter().all(|key| !other.keys.contains(key)), "{one:?} {other:?}");
        assert_eq!(BINDINGS.iter().filter(|&&binding| binding == one.binding).count(), 1);
    }
    assert!((0..Settings::SKINS).all(|skin| all().any(|command| command == SetSkin(skin))));
}

#[test]
fn the_defaults_are_ticked_and_a_lone_rule_set_is_not() {
    let settings = [
        SetOpponent(Opponent::Computer),
        SetFirstMove(FirstMove::Alternate),
        SetLevel(Level::Classic),
        Toggle(Switch::Slide),
        Toggle(Switch::Sound),
        SetSkin(0),
    ];
    assert_eq!(ticked(&Controller::<Flip>::new(0)), settings);
    assert_eq!(ticked(&Controller::<TwoEatOne>::new(0)), [&[NewGame(0)][..], &settings].concat());
    assert_eq!(NewGame(1).event::<Flip>(), None);
}

#[test]
fn a_choice_takes_the_tick_from_the_rest_of_its_group() {
    let mut controller = Controller::<TwoEatOne>::new(0);
    for choice in all().filter(|command| command.is_choice()) {
        controller.handle(choice.event::<TwoEatOne>().unwrap());
        let in_group = ticked(&controller).into_iter().filter(|&other| choice.shares_group_with(other));
        assert_eq!(Vec::from_iter(in_group), [choice]);
    }
    assert!(!Toggle(Switch::Slide).shares_group_with(Toggle(Switch::Sound)));
}

#[test]
fn a_link_ticks_its_port_and_greys_what_would_break_it() {
    let mut controller = Controller::<Flip>::new(0);
    let watched = [Link(1), Link(2), Open(Dialog::Load), Hint, HangUp, Open(Dialog::Save), Exit];
    assert_eq!(watched.map(|command| command.is_enabled(&controller)), [true, true, true, true, false, true, true]);
    controller.handle(Event::Call);
    assert_eq!(watched.map(|command| command.is_enabled(&controller)), [false, false, false, false, true, true, true]);
    assert_eq!([Link(1), Link(2), HangUp].map(|it| it.is_ticked(&controller, 2)), [Some(false), Some(true), None]);
}

#[test]
fn a_board_that_is_being_set_up_is_not_taken_for_the_game() {
    let mut controller = Controller::<Flip>::new(1);
    let writers = [Open(Dialog::Save), Exchange(Transfer::Copy), Exchange(Transfer::Export)];
    assert!(writers.iter().all(|command| command.is_enabled(&controller)));
    controller.handle(Event::Study(Action::SetUp));
    assert!(!writers.iter().any(|command| command.is_enabled(&controller)));
}
