//! What a game supplies for itself: endings, draw rules, notation, options and foreign saves.

#[allow(dead_code, reason = "these tests need no faults")]
mod common;

use boardgame::files::{self, Fault, ForeignSaves, Saved, Storage, Stored};
use boardgame::{Cell, Controller, Direction, Ending, Evaluate, Event, Game, GameResult, Move, Name, Opponent, Record};
use boardgame::{Search, Side, notation};
use common::FakeDisk;

const REPEATED: Ending = Ending::Rule(0);

/// Both sides push one token up or down a board of 2 by 12. With `DRAWS`, the first repetition ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Token<const DRAWS: bool>(Cell, Side);

impl<const DRAWS: bool> Game for Token<DRAWS> {
    const COLUMNS: u8 = 2;
    const ROWS: u8 = 12;
    const ENDINGS: u8 = 1;
    const OPTIONS: &[bool] = &[false, true];
    const PIECES_MOVE: bool = true;
    type Engine = Search<Self>;
    type Rules = ();
    type Moves = std::vec::IntoIter<Move>;

    fn start((): (), _: bool) -> Self {
        Self(Cell(5), Side::White)
    }
    fn rules(&self) {}
    fn to_move(&self) -> Side {
        self.1
    }
    fn piece(&self, cell: Cell) -> Option<Side> {
        (cell == self.0).then_some(Side::White)
    }
    fn count(&self, side: Side) -> u8 {
        (side == Side::White).into()
    }
    fn moves(&self) -> Self::Moves {
        let goals = [Direction::Up, Direction::Down].map(|direction| self.0.neighbour::<Self>(direction));
        Vec::from_iter(goals.into_iter().flatten().map(|to| Move { from: self.0, to })).into_iter()
    }
    fn play(&self, step: Move) -> Self {
        Self(step.to, self.1.other())
    }
    fn result(&self) -> Option<GameResult> {
        None
    }
    fn draw(record: &Record<Self>) -> Option<Ending> {
        (DRAWS && record.occurrences() > 1).then_some(REPEATED)
    }
}

impl<const DRAWS: bool> Evaluate for Token<DRAWS> {
    const DEPTHS: [u8; 4] = [1, 2, 3, 4];
    const NODES_PER_SLICE: u16 = 10;

    fn evaluate(&self) -> i16 {
        0
    }
}

impl<const DRAWS: bool> Stored for Token<DRAWS> {
    const STEM: &[u8] = b"TOKEN";
    const NUMBER: u8 = 99;
    const RULES: &[()] = &[()];
    const FOREIGN_SAVES: Option<ForeignSaves> =
        Some(ForeignSaves { stem: b"OLD", extension: b"TOK", count: if DRAWS { 50 } else { 99 } });

    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        Some(Self(Cell(cells.iter().position(|&cell| cell == 1)? as u8), to_move))
    }

    fn import(bytes: &[u8], saved: &mut Saved<Self>) -> Result<(), Fault> {
        let [cell @ ..24, name @ ..] = bytes else { return Err(Fault::Damaged) };
        (saved.start.0, saved.name) = (Cell(*cell), Name::new(name));
        Ok(())
    }
}

fn play<G: Game>(record: &mut Record<G>, moves: &str) {
    for text in moves.split_whitespace() {
        record.play(notation::parse(record.position(), text).expect(text)).unwrap();
    }
}

#[test]
fn only_the_games_own_draw_rules_apply() {
    let mut drawn = Record::new(Token::<true>::start((), true));
    play(&mut drawn, "b10-b9 B9-B10");
    assert_eq!(drawn.result(), Some(GameResult { winner: None, ending: REPEATED }));

    let mut endless = Record::new(Token::<false>::start((), true));
    play(&mut endless, &"b10-b9 b9-b10 ".repeat(150));
    assert_eq!((endless.result(), endless.quiet_plies(), endless.occurrences()), (None, 300, 151));
}

#[test]
fn a_games_options_are_stored_and_two_instances_keep_each_others_changes() {
    type G = Token<true>;
    let start = |disk: &mut FakeDisk| {
        let (mut storage, mut controller) = (Storage::default(), Controller::<G>::new(1));
        storage.read_settings(disk, &mut controller).unwrap();
        (storage, controller)
    };
    let options = |controller: &Controller<G>| [0, 1, 2, 200].map(|it| controller.is_in_force(Event::ToggleOption(it)));
    let mut disk = FakeDisk::default();
    assert_eq!(options(&start(&mut disk).1), [false, true, false, false]);
    for (option, (mut storage, mut controller)) in (0..).zip([(); 3].map(|()| start(&mut disk))) {
        controller.handle(Event::ToggleOption(option));
        storage.store_profile::<G>(&mut disk, controller.settings()).unwrap();
    }
    assert_eq!(options(&start(&mut disk).1), [true, false, false, false]);
    assert_eq!(disk.files["TOKEN.CFG"][71], 0b11);
}

#[test]
fn only_the_games_own_foreign_saves_are_listed() {
    let names = ["OLD50.TOK", "OLD51.TOK", "OLD00.TOK", "SAVE01.SAV"];
    let mut disk = FakeDisk { files: names.map(|name| (name.into(), b"\x07Old".into())).into(), ..FakeDisk::default() };
    let mut entries = Vec::new();
    files::list::<Token<true>>(&mut disk, &mut |entry| entries.push(*entry)).unwrap();
    let [entry] = entries[..] else { panic!("{entries:?}") };
    assert_eq!((entry.slot.is_foreign(), entry.slot.number(), entry.name), (true, 50, Name::new(b"Old")));

    let mut controller = Controller::<Token<true>>::new(1);
    controller.handle(Event::SetOpponent(Opponent::Human));
    files::load(&mut disk, entry.slot, Some(entry.stamp), &mut controller).unwrap();
    assert_eq!(controller.record().position().0, Cell(7));

    // A game that has none does not list them.
    files::list::<flip_core::Position>(&mut disk, &mut |entry| panic!("{entry:?}")).unwrap();
}

#[test]
fn the_longest_list_of_saves_is_as_long_as_front_ends_are_told() {
    let names = (0..100).flat_map(|number| [format!("TOKEN{number:02}.GAM"), format!("OLD{number:02}.TOK")]);
    let mut disk = FakeDisk { files: names.map(|name| (name, b"\x07Old".into())).collect(), ..FakeDisk::default() };
    let mut count = 0;
    files::list::<Token<false>>(&mut disk, &mut |_| count += 1).unwrap();
    assert_eq!(count, files::MAX_SAVES);
}
